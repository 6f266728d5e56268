//! What shows the app and gives it input, and the one loop that joins the two.

use super::App;
use crate::game::Input;
use crate::raster::{Canvas, Size};
use crate::sprites::Damage;

/// The state of a presenter after a wait.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Status {
    /// The time, in milliseconds on the same steady clock as the inputs.
    pub now: u64,
    /// The size of the window.
    pub size: Size,
    /// Whether it is maximised or full screen, so that the size is not the player's own choice.
    pub is_filling: bool,
    /// Whether its pixels have been lost, as when it was covered.
    pub is_exposed: bool,
    /// Whether it has been closed, or the program has been asked to end.
    pub is_closed: bool,
}

/// A window, or a whole screen.
pub trait Presenter {
    /// Why it can fail.
    type Error;

    /// Sleeps until there is input or the clock reaches `until`, and adds what has happened.
    fn wait(
        &mut self,
        until: Option<u64>,
        inputs: &mut Vec<(u64, Input)>,
    ) -> Result<Status, Self::Error>;

    /// Has `paint` bring the `damage` up to date on a canvas of the latest size, and shows that.
    /// The canvas keeps its pixels from call to call while its size stays.
    fn present(&mut self, damage: &Damage, paint: &dyn Fn(&mut Canvas)) -> Result<(), Self::Error>;

    /// Asks for another size, about the same centre.
    fn ask_size(&mut self, _size: Size) {}

    /// Asks to fill the screen, or to stop. The calls take turns, beginning with `true`.
    fn set_full_screen(&mut self, _on: bool) {}
}

/// Shows `app` until it or the presenter ends.
pub fn run<P: Presenter>(app: &mut App, presenter: &mut P) -> Result<(), P::Error> {
    let (mut inputs, mut until) = (Vec::with_capacity(64), Some(0));
    while turn(app, presenter, until, &mut inputs)? {
        until = app.wake_at();
    }
    Ok(())
}

/// One turn of the loop, which waits no longer than `until`. Says whether to go on. `inputs` is
/// only room to work in.
pub fn turn<P: Presenter>(
    app: &mut App,
    presenter: &mut P,
    until: Option<u64>,
    inputs: &mut Vec<(u64, Input)>,
) -> Result<bool, P::Error> {
    inputs.clear();
    let status = presenter.wait(until, inputs)?;
    app.update(inputs, status);
    // Only now, so that the input which came just before the end is not lost.
    if status.is_closed || app.is_finished() {
        return Ok(false);
    }
    let (size, full_screen) = app.take_requests();
    if let Some(on) = full_screen {
        presenter.set_full_screen(on);
    }
    if let Some(size) = size {
        presenter.ask_size(size);
    }
    let damage = app.redraw(status.is_exposed);
    if !damage.is_empty() {
        presenter.present(&damage, &|canvas| app.paint(canvas, &damage))?;
    }
    Ok(true)
}
