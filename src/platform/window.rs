//! The window, and the one loop.

use std::time::Instant;

use minifb::{ScaleMode, UseGPU, Window, WindowOptions};

#[cfg(not(target_os = "linux"))]
use super::polling::Events;
#[cfg(target_os = "linux")]
use super::x11::Events;
use crate::app::{App, Host};
use crate::raster::{Canvas, Size};

/// What a window manager's frame and a task bar take from the display.
const DECORATIONS: Size = Size::new(16, 64);
/// Of a window larger than this, the rest stays blank.
const LARGEST_SIDE: usize = 8192;

/// Why there is no window, or no longer one.
#[derive(Debug, thiserror::Error)]
pub enum WindowError {
    /// There is no display to open one on.
    #[error("no display to open a window on ({0})")]
    NoDisplay(String),
    /// The display has a colour depth that minifb cannot draw in.
    #[error("the display has {0}-bit colour, but 24-bit is needed")]
    Depth(i32),
    /// The display went away.
    #[error("the connection to the display was lost")]
    Lost,
    /// minifb refused.
    #[error("cannot use a window: {0}")]
    Minifb(String),
}

impl From<minifb::Error> for WindowError {
    fn from(error: minifb::Error) -> Self {
        Self::Minifb(error.to_string())
    }
}

/// Milliseconds since the window opened.
#[derive(Clone, Copy)]
pub(super) struct Clock(Instant);

impl Clock {
    pub fn now(self) -> u64 {
        self.0.elapsed().as_millis() as u64
    }
}

/// Shows `app` in a window until either ends.
///
/// Call it from the main thread, before starting any other: on Linux it must change the
/// `XMODIFIERS` environment variable. There it also takes SIGINT, SIGTERM and SIGHUP as a
/// request to close the window.
pub fn run(app: &mut App<impl Host>, title: &str) -> Result<(), WindowError> {
    let display = Events::prepare()?;
    let room = Size::new(display.w - DECORATIONS.w, display.h - DECORATIONS.h);
    let mut asked = app.wanted_size(room);
    // We scale for ourselves: minifb's scaler is uneven, and its mouse positions ignore it.
    let options = WindowOptions {
        resize: true,
        scale_mode: ScaleMode::UpperLeft,
        use_gpu: UseGPU::Disabled,
        ..WindowOptions::default()
    };
    // Windows reads the buffer again on later paints, so it must outlive the window.
    let mut buffer = Vec::new();
    let mut window = Window::new(title, asked.w as usize, asked.h as usize, options)?;
    // Its limiter sleeps inside every update, and lets lateness add up.
    window.set_target_fps(0);

    let clock = Clock(Instant::now());
    let mut events = Events::attach(&mut window, clock, display)?;
    let mut inputs = Vec::with_capacity(64);
    let mut resized_by_hand = false;
    let mut last_size = asked;
    loop {
        let (width, height) = window.get_size();
        let (width, height) = (width.clamp(1, LARGEST_SIDE), height.clamp(1, LARGEST_SIDE));
        let size = Size::new(width as i32, height as i32);
        resized_by_hand |=
            std::mem::replace(&mut last_size, size) != size && !events.has_asked_for(size);

        inputs.clear();
        let exposed = events.drain(&mut window, &mut inputs);
        app.resize(size);
        app.update(&inputs, clock.now());
        // Only now, so that the input which came just before the end is not lost.
        if events.is_closed()? || !window.is_open() || app.is_finished() {
            return Ok(());
        }

        // The window follows the menu and the games, until the player sizes it.
        let wanted = app.wanted_size(room);
        if std::mem::replace(&mut asked, wanted) != wanted && !resized_by_hand {
            events.ask_size(wanted);
        }
        let before = window.get_size();
        if app.redraw() || exposed {
            buffer.resize(width * height, 0);
            app.paint(&mut Canvas::new(&mut buffer, width, height).expect("the size is clamped"));
            window.update_with_buffer(&buffer, width, height)?;
        }
        // Presenting reads events too, and those must not wait for the next.
        if window.is_open() && window.get_size() == before {
            events.wait(&mut window, app.wake_at(), app.needs_every_click());
        }
    }
}
