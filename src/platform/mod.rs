//! The machine: a window, sound and saved data. It knows no game's rules.

mod desktop;
#[cfg(not(target_os = "linux"))]
mod polling;
mod sound;
mod store;
mod window;
#[cfg(target_os = "linux")]
mod x11;

pub use desktop::Desktop;
pub use store::Store;
pub use window::{WindowError, run};

use crate::app::{App, Session};
use crate::cabinet::Cabinet;
use crate::game::{Controls, Game};
use crate::replay::Replay;

/// Plays a game of your own in a window, until Esc or the close button.
///
/// It gets the fixed tick, pause, sound, the inspector and saved records, just as ours do. See
/// [`run`] for when to call it.
pub fn play<G: Game>(
    setup: G::Setup,
    controls: impl Controls<G> + 'static,
) -> Result<(), WindowError> {
    show(Session::play(Cabinet::new(setup), controls))
}

/// Like [`play`], but shows a replay of your game.
pub fn watch<G: Game>(replay: Replay<G>) -> Result<(), WindowError> {
    show(Session::watch(Cabinet::load(replay)))
}

fn show<G: Game>(session: Session<G>) -> Result<(), WindowError> {
    let mut app = App::alone(Desktop::new(), session);
    let ending = run(&mut app, &format!("{} - blitcade", G::NAME));
    app.close();
    ending
}

/// A seed that differs from launch to launch.
pub fn fresh_seed() -> u64 {
    use rand::TryRng;
    // Few enough bits to survive a JSON reader that has only doubles.
    rand::rngs::SysRng.try_next_u64().expect("the system has random numbers") >> 11
}
