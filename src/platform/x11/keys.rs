//! From X11's codes and symbols to our keys and buttons.

use x11_dl::keysym::*;

use crate::game::{Button, Input, Key};
use crate::platform::linux::typing_key;

/// X11 adds this to the kernel's key codes.
const CODE_OFFSET: u32 = 8;

/// The key with this code, whose symbols are `plain` and, with Shift, `shifted`.
#[allow(non_upper_case_globals, reason = "Xlib's names")]
pub(super) fn key_of(code: u32, [plain, shifted]: [u32; 2]) -> Option<Key> {
    Some(match plain {
        _ if (XK_KP_0..=XK_KP_9).contains(&shifted) => {
            Key::Char(char::from_digit(shifted - XK_KP_0, 10)?)
        }
        XK_KP_Add => Key::Char('+'),
        XK_KP_Subtract => Key::Char('-'),
        XK_F1..=XK_F12 => Key::F((plain - XK_F1 + 1) as u8),
        XK_Up => Key::Up,
        XK_Down => Key::Down,
        XK_Left => Key::Left,
        XK_Right => Key::Right,
        XK_space => Key::Space,
        XK_Return | XK_KP_Enter => Key::Enter,
        XK_Escape => Key::Escape,
        XK_Tab => Key::Tab,
        XK_BackSpace => Key::Backspace,
        XK_Delete => Key::Delete,
        XK_Page_Up => Key::PageUp,
        XK_Page_Down => Key::PageDown,
        XK_Home => Key::Home,
        XK_End => Key::End,
        XK_Shift_L | XK_Shift_R => Key::Shift,
        XK_Control_L | XK_Control_R => Key::Ctrl,
        XK_Alt_L | XK_Alt_R => Key::Alt,
        _ => typing_key(
            code.checked_sub(CODE_OFFSET)?,
            char::from_u32(plain),
            char::from_u32(shifted),
        )?,
    })
}

pub(super) fn button_input(code: u32, is_down: bool) -> Option<Input> {
    let button = match code {
        1 => Button::Left,
        2 => Button::Middle,
        3 => Button::Right,
        // Each notch of a wheel is a click of one of these.
        4 => return is_down.then_some(Input::Wheel(0, -1)),
        5 => return is_down.then_some(Input::Wheel(0, 1)),
        6 => return is_down.then_some(Input::Wheel(-1, 0)),
        7 => return is_down.then_some(Input::Wheel(1, 0)),
        _ => return None,
    };
    Some(if is_down { Input::Press(button) } else { Input::Release(button) })
}
