//! From the game's state to its picture.

mod caption;
mod header;
mod odds;
mod pointer;
mod tiles;

pub(super) use caption::caption;

use super::{Art, Mines};
use crate::app::View;
use crate::raster::{Color, Rect};
use crate::sprites::{DrawList, theme};

/// `app` is what the app knows, if that is who asks. With a `step`, it shows the latest move when
/// only so many of its cells were open.
pub(super) fn draw(
    game: &Mines,
    art: &Art,
    app: Option<View<Mines>>,
    step: Option<usize>,
    list: &mut DrawList,
) {
    let view = app.unwrap_or_default();
    let (layout, tiles) = (&game.layout, art.tiles(game.layout.cell_size));
    list.fill(layout.size().at(0, 0), theme::BACKDROP);
    list.fill(layout.frame(), theme::PANEL);
    header::draw(game, app, step.is_some(), list);
    list.fill(layout.board().inset(-layout.zoom), theme::WELL);
    match step {
        // The board is hidden, so that a pause gives no time to think.
        _ if view.paused => list.fill(layout.board(), theme::RAISED),
        Some(step) => tiles::draw_flood(game, &tiles, step, list),
        None => tiles::draw(game, &tiles, view, list),
    }
    for bar in layout.scroll_bars() {
        list.fill(bar.track, theme::WELL);
        list.fill(bar.thumb, theme::ACCENT);
    }
    if view.watching {
        pointer::draw(game, list);
    }
}

/// A line this `thick` around the inside of a rectangle.
fn frame(area: Rect, thick: i32, color: Color, list: &mut DrawList) {
    let sides = Rect { y: area.y + thick, w: thick, h: area.h - 2 * thick, ..area };
    list.fill(Rect { h: thick, ..area }, color);
    list.fill(Rect { y: area.bottom() - thick, h: thick, ..area }, color);
    list.fill(sides, color);
    list.fill(Rect { x: area.right() - thick, ..sides }, color);
}
