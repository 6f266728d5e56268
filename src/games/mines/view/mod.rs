//! From the game's state to its picture.

mod caption;
mod header;
mod odds;
mod pointer;
mod tiles;

pub(super) use caption::caption;

use super::{Art, Mines};
use crate::app::View;
use crate::sprites::{DrawList, theme};

/// With a `step`, it shows the latest move when only so many of its cells were open.
pub(super) fn draw(
    game: &Mines,
    art: &Art,
    view: View<Mines>,
    step: Option<usize>,
    list: &mut DrawList,
) {
    let (layout, tiles) = (&game.layout, art.tiles(game.layout.cell_size));
    list.fill(layout.size().at(0, 0), theme::BACKDROP);
    list.fill(layout.frame(), theme::PANEL);
    header::draw(game, view, step.is_some(), list);
    list.fill(layout.board().inset(-layout.zoom), theme::WELL);
    match step {
        // The board is hidden, so that a pause gives no time to think.
        _ if view.paused => list.fill(layout.board(), theme::RAISED),
        Some(step) => tiles::draw_flood(game, &tiles, step, list),
        None => tiles::draw(game, &tiles, view, list),
    }
    for (track, thumb) in layout.scroll_bars().into_iter().flatten() {
        list.fill(track, theme::WELL);
        list.fill(thumb, theme::ACCENT);
    }
    if view.watching {
        pointer::draw(game, list);
    }
}
