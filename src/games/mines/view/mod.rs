//! From the game's state to its picture.

mod footer;
mod header;
mod tiles;

use super::{Art, Mines};
use crate::sprites::{DrawList, theme};

/// Which picture to draw.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Mode {
    Play,
    /// The board is hidden, so that a pause gives no time to think.
    Paused,
    /// The latest move, when only this many of its cells were open.
    Flood(usize),
}

pub(super) fn draw(game: &Mines, Art(frames): &Art, mode: Mode, list: &mut DrawList) {
    let layout = &game.layout;
    list.fill(layout.size().at(0, 0), theme::BACKDROP);
    header::draw(game, frames, mode, list);
    theme::rounded(list, layout.board().inset(-2), theme::WELL);
    match mode {
        Mode::Play => tiles::draw(game, frames, list),
        Mode::Paused => list.fill(layout.board(), theme::PANEL),
        Mode::Flood(step) => tiles::draw_flood(game, frames, step, list),
    }
    for (track, thumb) in layout.scroll_bars().into_iter().flatten() {
        list.fill(track, theme::PANEL);
        list.fill(thumb, theme::ACCENT);
    }
    footer::draw(game, mode, list);
}
