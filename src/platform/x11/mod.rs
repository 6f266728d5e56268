//! Input on X11: one ordered stream of events, each with its own time and position.
//!
//! minifb keeps only the level of each button, so it misses a touchpad's tap altogether. It
//! never repaints, and it cannot sleep until something happens. So we listen in on its
//! connection; `hook` has all the `unsafe` that takes.

mod hook;
mod keys;

use minifb::{Icon, Window};
use x11_dl::xlib;

use super::window::{Clock, WindowError};
use crate::game::{Button, Input};
use crate::raster::{Color, Size};
use hook::{Connection, Raw};

const ANY_BUTTON: u32 = xlib::Button1Mask | xlib::Button2Mask | xlib::Button3Mask;

pub(super) struct Events {
    connection: Connection,
    clock: Clock,
    display: Size,
    /// What to add to the server's time stamps to get our own clock.
    stamp_offset: Option<u32>,
    raw: Vec<Raw>,
    asked_sizes: Vec<Size>,
    destroyed: bool,
}

impl Events {
    /// Heads off the crashes in minifb's start-up, and returns the size of the display.
    pub fn prepare() -> Result<Size, WindowError> {
        hook::disable_input_method();
        match hook::probe_display().map_err(WindowError::NoDisplay)? {
            (size, 24 | 32) => Ok(size),
            (_, depth) => Err(WindowError::Depth(depth)),
        }
    }

    pub fn attach(window: &mut Window, clock: Clock, display: Size) -> Result<Self, WindowError> {
        let connection = Connection::attach(window).map_err(WindowError::Minifb)?;
        set_icon(window);
        let raw = Vec::with_capacity(64);
        Ok(Self {
            connection,
            clock,
            display,
            stamp_offset: None,
            raw,
            asked_sizes: Vec::new(),
            destroyed: false,
        })
    }

    /// Adds what has happened since the last call, and says whether the window needs painting.
    pub fn drain(&mut self, _: &mut Window, inputs: &mut Vec<(u64, Input)>) -> bool {
        self.connection.take_events(&mut self.raw);
        let (now, mut exposed) = (self.clock.now(), false);
        for event in self.raw.drain(..) {
            // An event with no stamp takes its turn after the one before.
            let at = stamp(&mut self.stamp_offset, event.time, now)
                .or(inputs.last().map(|it| it.0))
                .unwrap_or(now);
            let mut push = |input| inputs.push((at, input));
            match event.kind {
                xlib::KeyPress | xlib::KeyRelease => {
                    let key = keys::key_of(event.code, self.connection.keysyms(event.code));
                    key.map(if event.kind == xlib::KeyPress {
                        Input::KeyDown
                    } else {
                        Input::KeyUp
                    })
                    .map(push);
                }
                xlib::ButtonPress | xlib::ButtonRelease => {
                    push(Input::Pointer(event.x, event.y));
                    button_input(event.code, event.kind == xlib::ButtonPress).map(push);
                }
                xlib::MotionNotify => push(Input::Pointer(event.x, event.y)),
                // During a drag, motion goes on being reported from outside.
                xlib::LeaveNotify if event.code & ANY_BUTTON != 0 => {}
                xlib::LeaveNotify => push(Input::Pointer(-1, -1)),
                xlib::FocusOut => push(Input::Blur),
                xlib::DestroyNotify => self.destroyed = true,
                _ => exposed = true,
            }
        }
        exposed
    }

    /// Sleeps until there is an event or the clock reaches `until`.
    pub fn wait(&mut self, window: &mut Window, until: Option<u64>, _fast: bool) {
        if self.connection.wait(until.map(|until| until.saturating_sub(self.clock.now()))) {
            window.update();
        }
    }

    pub fn is_closed(&self) -> Result<bool, WindowError> {
        if hook::is_connection_lost() {
            Err(WindowError::Lost)
        } else {
            Ok(self.destroyed || hook::was_signalled())
        }
    }

    pub fn ask_size(&mut self, size: Size) {
        if !self.has_asked_for(size) {
            self.asked_sizes.push(size);
        }
        self.connection.resize(size, self.display);
    }

    pub fn has_asked_for(&self, size: Size) -> bool {
        self.asked_sizes.contains(&size)
    }
}

/// Brings a server's time stamp to our clock. The event that took least time to arrive sets the
/// offset, so the intervals between events stay the server's own, however late we read them.
fn stamp(offset: &mut Option<u32>, server_ms: u32, now: u64) -> Option<u64> {
    if server_ms == 0 {
        return None;
    }
    let if_instant = (now as u32).wrapping_sub(server_ms);
    let age = offset.map_or(0, |offset| if_instant.wrapping_sub(offset) as i32);
    if age <= 0 {
        *offset = Some(if_instant);
    }
    Some(now.saturating_sub(age.max(0) as u64))
}

fn button_input(code: u32, down: bool) -> Option<Input> {
    let button = match code {
        1 => Button::Left,
        2 => Button::Middle,
        3 => Button::Right,
        // Each notch of a wheel is a click of one of these.
        4..=7 if down => {
            return Some(
                [(0, -1), (0, 1), (-1, 0), (1, 0)].map(|(x, y)| Input::Wheel(x, y))
                    [code as usize - 4],
            );
        }
        _ => return None,
    };
    Some(if down { Input::Press(button) } else { Input::Release(button) })
}

fn set_icon(window: &mut Window) {
    let icon = crate::app::icon();
    let straight = |&pixel: &u32| {
        let Color { r, g, b, a } = Color::from_premultiplied(pixel);
        u32::from_be_bytes([a, r, g, b])
    };
    let words = [icon.width() as u32, icon.height() as u32]
        .into_iter()
        .chain(icon.pixels().iter().map(straight));
    // Xlib takes these as C longs, whatever their size. The icon only points at them.
    let longs: Vec<std::ffi::c_ulong> = words.map(Into::into).collect();
    window.set_icon(Icon::Buffer(longs.as_ptr().cast(), longs.len() as u32));
}
