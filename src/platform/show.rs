//! Shows an app on whichever presenter this machine has.

use std::fmt;
use std::time::Instant;

#[cfg(not(any(target_os = "linux", windows)))]
use super::polling::Window;
#[cfg(windows)]
use super::win32::Window;
use super::{Desktop, Stop};
#[cfg(target_os = "linux")]
use super::{console::Console, x11::Window};
use crate::app::{self, App, Listing, Plain, Start};
use crate::game::{Controls, Game};
use crate::replay::Replay;

/// Why there is no window, or no longer one.
#[derive(thiserror::Error)]
#[non_exhaustive]
pub enum WindowError {
    /// There is no display to open one on.
    #[error("no display to open a window on ({0})")]
    NoDisplay(String),
    /// The X server's screen has a colour depth that cannot be drawn in.
    #[error(
        "the display has {0}-bit colour; that needs 24 bits, or 16 with the Composite extension"
    )]
    Depth(i32),
    /// The display went away.
    #[error("the connection to the display was lost")]
    Lost,
    /// The system refused.
    #[error("cannot use a window: {0}")]
    Refused(String),
    /// This is the Linux console, but it cannot be drawn on.
    #[error("cannot play on this console: {0}")]
    Console(String),
}

impl fmt::Debug for WindowError {
    /// This is what a failing `main` shows.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// Milliseconds since a presenter opened.
#[derive(Clone, Copy)]
pub(super) struct Clock(Instant);

impl Clock {
    pub fn start() -> Self {
        Self(Instant::now())
    }

    pub fn now(self) -> u64 {
        self.0.elapsed().as_millis() as u64
    }

    /// The milliseconds that are left until a time.
    pub fn left(self, until: Option<u64>) -> Option<u64> {
        until.map(|until| until.saturating_sub(self.now()))
    }
}

/// Shows `app` until it ends, its window is closed or `stop` is set. On a Linux virtual terminal
/// with no `DISPLAY`, it takes the whole screen instead.
///
/// On macOS it must be called from the main thread.
pub fn run(app: &mut App, title: &str, stop: Option<&Stop>) -> Result<(), WindowError> {
    #[cfg(target_os = "linux")]
    if let Some(mut console) = Console::open(stop)? {
        app.first_size(console.size());
        return app::run(app, &mut console);
    }
    let mut window = Window::open(title, |room| app.first_size(room), stop)?;
    app::run(app, &mut window)
}

/// Plays a game of your own in a window, until Esc or the close button.
///
/// It gets the fixed tick, pause, sound, the inspector and saved records, just as ours do. For a
/// menu, options and help as well, make it a [`Title`](app::Title).
pub fn play<G: Game>(
    setup: G::Setup,
    controls: impl Controls<G> + 'static,
) -> Result<(), WindowError> {
    alone(Plain::new(setup, controls), |app, title| app.play(title, Start::default()))
}

/// Like [`play`], but shows a replay of your game.
pub fn watch<G: Game>(replay: Replay<G>) -> Result<(), WindowError> {
    alone(Plain::new(replay.setup.clone(), |_| None), |app, title| app.watch(title, replay))
}

fn alone<G: Game>(
    title: Plain<G>,
    open: impl FnOnce(&mut App, Plain<G>),
) -> Result<(), WindowError> {
    let mut app = App::alone(Desktop::new(), Listing::new(title.clone()));
    open(&mut app, title);
    let ending = run(&mut app, &format!("{} - blitcade", G::NAME), None);
    app.close();
    ending
}
