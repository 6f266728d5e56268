//! A window on macOS and other systems where we do not hook its events.
//!
//! Keys come in order through minifb's callback. Of the mouse it keeps only the present state,
//! so a click shorter than the polling interval is lost.

use std::sync::mpsc::{self, Receiver, Sender};
use std::time::Duration;

use minifb::{InputCallback, Key as Code, MouseButton, MouseMode};

use super::show::Clock;
use super::{Stop, WindowError, window};
use crate::app::{Presenter, Status};
use crate::game::{Button, Input, Key};
use crate::raster::{Canvas, Size};
use crate::sprites::Damage;

/// minifb cannot tell the display's size, so windows open small enough for a small laptop.
const ASSUMED_DISPLAY: Size = Size::new(1200, 700);
/// The mouse is looked at more often while it is over the window.
const FAST_POLL_MS: u64 = 4;
const SLOW_POLL_MS: u64 = 16;
const BUTTONS: [(MouseButton, Button); 3] = [
    (MouseButton::Left, Button::Left),
    (MouseButton::Middle, Button::Middle),
    (MouseButton::Right, Button::Right),
];

/// minifb cannot resize it, so each screen fits itself to the size that there is.
pub(super) struct Window<'a> {
    minifb: minifb::Window,
    /// minifb reads it again on later paints, so it is dropped after the window.
    frame: Vec<u32>,
    size: Size,
    clock: Clock,
    keys: Receiver<(Code, bool)>,
    pointer: (i32, i32),
    held: [bool; 3],
    stop: Option<&'a Stop>,
}

struct KeyQueue(Sender<(Code, bool)>);

impl InputCallback for KeyQueue {
    fn add_char(&mut self, _: u32) {}

    fn set_key_state(&mut self, code: Code, down: bool) {
        _ = self.0.send((code, down));
    }
}

impl<'a> Window<'a> {
    /// `size_for` is told the room that there is.
    pub fn open(
        title: &str,
        size_for: impl FnOnce(Size) -> Size,
        stop: Option<&'a Stop>,
    ) -> Result<Self, WindowError> {
        let (size, (sender, keys)) = (size_for(ASSUMED_DISPLAY), mpsc::channel());
        let mut minifb = window::open(title, size, false)?;
        minifb.set_input_callback(Box::new(KeyQueue(sender)));
        Ok(Self {
            minifb,
            frame: Vec::new(),
            size,
            clock: Clock::start(),
            keys,
            pointer: (-1, -1),
            held: [false; 3],
            stop,
        })
    }

    fn poll_mouse(&mut self, push: &mut impl FnMut(Input)) {
        let window = &self.minifb;
        let inside = window.get_unscaled_mouse_pos(MouseMode::Discard);
        let pointer = inside.map_or((-1, -1), |(x, y)| (x as i32, y as i32));
        if std::mem::replace(&mut self.pointer, pointer) != pointer {
            push(Input::Pointer(pointer.0, pointer.1));
        }
        for (held, (code, button)) in self.held.iter_mut().zip(BUTTONS) {
            let down = window.get_mouse_down(code);
            // A release outside the window can be missed. So leaving lets go, off the board,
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
}

impl Presenter for Window<'_> {
    type Error = WindowError;

    fn wait(
        &mut self,
        until: Option<u64>,
        inputs: &mut Vec<(u64, Input)>,
    ) -> Result<Status, WindowError> {
        let interval = if self.pointer == (-1, -1) { SLOW_POLL_MS } else { FAST_POLL_MS };
        std::thread::sleep(Duration::from_millis(
            self.clock.left(until).map_or(interval, |left| left.min(interval)),
        ));
        self.minifb.update();
        let now = self.clock.now();
        let key =
            |(code, is_down)| key_of(code).map(if is_down { Input::KeyDown } else { Input::KeyUp });
        inputs.extend(self.keys.try_iter().filter_map(key).map(|input| (now, input)));
        self.poll_mouse(&mut |input| inputs.push((now, input)));
        self.size = window::size_of(&self.minifb).unwrap_or(self.size);
        let is_closed = !self.minifb.is_open() || self.stop.is_some_and(Stop::is_set);
        Ok(Status { now, size: self.size, is_filling: false, is_exposed: false, is_closed })
    }

    fn present(&mut self, _: &Damage, paint: &dyn Fn(&mut Canvas)) -> Result<(), WindowError> {
        window::present_whole(&mut self.minifb, &mut self.frame, self.size, paint)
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
        Code::Delete => Key::Delete,
        Code::LeftCtrl | Code::RightCtrl => Key::Ctrl,
        Code::LeftAlt | Code::RightAlt => Key::Alt,
        Code::Comma => Key::Char(','),
        Code::Period => Key::Char('.'),
        Code::Slash => Key::Char('/'),
        Code::Equal => Key::Char('='),
        Code::NumPadPlus => Key::Char('+'),
        Code::Minus | Code::NumPadMinus => Key::Char('-'),
        Code::LeftShift | Code::RightShift => Key::Shift,
        _ if let Some(n) = in_run(Code::F1, Code::F12) => Key::F(n + 1),
        _ if let Some(n) = in_run(Code::A, Code::Z) => letter(b'a', n),
        _ => letter(b'0', in_run(Code::Key0, Code::Key9).or(in_run(Code::NumPad0, Code::NumPad9))?),
    })
}
