//! From the kernel's key codes to our keys.

use evdev::KeyCode as Code;

use crate::game::Key;
use crate::platform::linux::typing_key;

/// The keypad, from 7 at its top left.
const KEYPAD: &[u8] = b"789-456+1230";

/// The key with this code. `typed` tells what it types without Shift, or with it.
pub(super) fn key_of(code: u8, typed: impl Fn(bool) -> Option<char>) -> Option<Key> {
    let from = |first: Code| code - first.0 as u8;
    Some(match Code(code.into()) {
        Code::KEY_UP => Key::Up,
        Code::KEY_DOWN => Key::Down,
        Code::KEY_LEFT => Key::Left,
        Code::KEY_RIGHT => Key::Right,
        Code::KEY_SPACE => Key::Space,
        Code::KEY_ENTER | Code::KEY_KPENTER => Key::Enter,
        Code::KEY_ESC => Key::Escape,
        Code::KEY_TAB => Key::Tab,
        Code::KEY_BACKSPACE => Key::Backspace,
        Code::KEY_DELETE => Key::Delete,
        Code::KEY_PAGEUP => Key::PageUp,
        Code::KEY_PAGEDOWN => Key::PageDown,
        Code::KEY_HOME => Key::Home,
        Code::KEY_END => Key::End,
        Code::KEY_LEFTSHIFT | Code::KEY_RIGHTSHIFT => Key::Shift,
        Code::KEY_LEFTCTRL | Code::KEY_RIGHTCTRL => Key::Ctrl,
        Code::KEY_LEFTALT | Code::KEY_RIGHTALT => Key::Alt,
        Code::KEY_F11 => Key::F(11),
        Code::KEY_F12 => Key::F(12),
        it if (Code::KEY_F1..=Code::KEY_F10).contains(&it) => Key::F(from(Code::KEY_F1) + 1),
        it if (Code::KEY_KP7..=Code::KEY_KP0).contains(&it) => {
            Key::Char(KEYPAD[usize::from(from(Code::KEY_KP7))].into())
        }
        _ => typing_key(code.into(), typed(false), typed(true))?,
    })
}
