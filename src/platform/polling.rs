//! Input on systems where we do not hook the window's events.
//!
//! Keys come in order through minifb's callback. Of the mouse it keeps only the present state,
//! so a click shorter than the polling interval is lost.

use std::sync::mpsc::{self, Receiver, Sender};
use std::time::Duration;

use minifb::{InputCallback, Key as Code, MouseButton, MouseMode, Window};

use super::window::{Clock, WindowError};
use crate::game::{Button, Input, Key};
use crate::raster::Size;

/// minifb cannot tell the display's size, so windows open small enough for a netbook.
const ASSUMED_DISPLAY: Size = Size::new(1024, 600);
const FAST_POLL_MS: u64 = 4;
const SLOW_POLL_MS: u64 = 16;
const BUTTONS: [(MouseButton, Button); 3] = [
    (MouseButton::Left, Button::Left),
    (MouseButton::Middle, Button::Middle),
    (MouseButton::Right, Button::Right),
];

pub(super) struct Events {
    clock: Clock,
    keys: Receiver<(Code, bool)>,
    pointer: (i32, i32),
    held: [bool; 3],
    alt: bool,
    active: bool,
    closed: bool,
}

struct KeyQueue(Sender<(Code, bool)>);

impl InputCallback for KeyQueue {
    fn add_char(&mut self, _: u32) {}

    fn set_key_state(&mut self, code: Code, down: bool) {
        _ = self.0.send((code, down));
    }
}

impl Events {
    pub fn prepare() -> Result<Size, WindowError> {
        Ok(ASSUMED_DISPLAY)
    }

    pub fn attach(window: &mut Window, clock: Clock, _display: Size) -> Result<Self, WindowError> {
        let (sender, keys) = mpsc::channel();
        window.set_input_callback(Box::new(KeyQueue(sender)));
        Ok(Self {
            clock,
            keys,
            pointer: (-1, -1),
            held: [false; 3],
            alt: false,
            active: false,
            closed: false,
        })
    }

    /// Adds what has happened since the last call. These systems repaint a window by themselves.
    pub fn drain(&mut self, window: &mut Window, inputs: &mut Vec<(u64, Input)>) -> bool {
        let now = self.clock.now();
        let mut push = |input| inputs.push((now, input));
        for (code, down) in self.keys.try_iter() {
            match (code, key_of(code)) {
                (Code::LeftAlt | Code::RightAlt, _) => self.alt = down,
                // minifb swallows Alt+F4 on Windows.
                (Code::F4, _) if self.alt => self.closed = true,
                (_, Some(key)) => push(if down { Input::KeyDown(key) } else { Input::KeyUp(key) }),
                _ => {}
            }
        }
        self.poll_mouse(window, &mut push);
        // On macOS, minifb reports focus the wrong way round or not at all.
        let active = cfg!(target_os = "macos") || window.is_active();
        if std::mem::replace(&mut self.active, active) && !active {
            self.alt = false;
            push(Input::Blur);
        }
        false
    }

    fn poll_mouse(&mut self, window: &Window, push: &mut impl FnMut(Input)) {
        let inside = window.get_unscaled_mouse_pos(MouseMode::Discard);
        let pointer = inside.map_or((-1, -1), |(x, y)| (x as i32, y as i32));
        if std::mem::replace(&mut self.pointer, pointer) != pointer {
            push(Input::Pointer(pointer.0, pointer.1));
        }
        for (held, (code, button)) in self.held.iter_mut().zip(BUTTONS) {
            let down = window.get_mouse_down(code);
            // Windows misses a release outside the window. So leaving lets go, off the board,
            // and the button stays ignored until it is seen to be up.
            if *held && (!down || inside.is_none()) {
                push(Input::Release(button));
            } else if !*held && down && inside.is_some() {
                push(Input::Pointer(pointer.0, pointer.1));
                push(Input::Press(button));
            }
            *held = down;
        }
        if let Some((x, y)) = window.get_scroll_wheel() {
            // The size of a notch differs from system to system.
            let notch = |amount: f32| i32::from(amount < 0.0) - i32::from(amount > 0.0);
            push(Input::Wheel(notch(x), notch(y)));
        }
    }

    pub fn wait(&mut self, window: &mut Window, until: Option<u64>, fast: bool) {
        let interval = if fast && self.active { FAST_POLL_MS } else { SLOW_POLL_MS };
        let left = until.map_or(interval, |until| until.saturating_sub(self.clock.now()));
        std::thread::sleep(Duration::from_millis(left.min(interval)));
        window.update();
    }

    pub fn is_closed(&self) -> Result<bool, WindowError> {
        Ok(self.closed)
    }

    /// minifb cannot resize a window, so each screen is letterboxed in the one there is.
    pub fn ask_size(&mut self, _size: Size) {}

    pub fn has_asked_for(&self, _size: Size) -> bool {
        false
    }
}

fn key_of(code: Code) -> Option<Key> {
    // minifb numbers the digits, the letters, the function keys and the keypad in runs.
    let in_run =
        |first: Code, last: Code| (first..=last).contains(&code).then(|| code as u8 - first as u8);
    let letter = |base: u8, offset: u8| Key::Char((base + offset).into());
    Some(match code {
        Code::Up => Key::Up,
        Code::Down => Key::Down,
        Code::Left => Key::Left,
        Code::Right => Key::Right,
        Code::Space => Key::Space,
        Code::Enter | Code::NumPadEnter => Key::Enter,
        Code::Escape => Key::Escape,
        Code::Tab => Key::Tab,
        Code::Backspace => Key::Backspace,
        Code::PageUp => Key::PageUp,
        Code::PageDown => Key::PageDown,
        Code::Home => Key::Home,
        Code::End => Key::End,
        Code::LeftShift | Code::RightShift => Key::Shift,
        _ if let Some(n) = in_run(Code::F1, Code::F12) => Key::F(n + 1),
        _ if let Some(n) = in_run(Code::A, Code::Z) => letter(b'a', n),
        _ => letter(b'0', in_run(Code::Key0, Code::Key9).or(in_run(Code::NumPad0, Code::NumPad9))?),
    })
}
