//! No click may be lost.
//!
//! There is no window manager here. One freezes the pointer at each press, and the server then
//! mixes up the positions of a burst this fast before any program sees them.

use blitcade::app::Viewport;
use blitcade::cabinet::Cabinet;
use blitcade::games::mines::{Cell, Cover, FirstClick, Layout, Level, Mines, Setup, Status};
use blitcade::raster::Size;

use super::desk::Desk;
use crate::support::at;

const SCREEN: &str = "1400x1050x24";

fn layout(level: Level) -> Layout {
    Cabinet::<Mines>::new(Setup::new(level, FirstClick::Opening, 0)).game().layout()
}

/// Clicks the cells in one burst, each for `held_ms`.
fn click(desk: &Desk, id: &str, layout: Layout, cells: &[Cell], held_ms: u32) {
    let Viewport { area, scale } = Viewport::new(layout.size(), desk.size(id));
    let hold =
        if held_ms == 0 { String::new() } else { format!("sleep {}", f64::from(held_ms) / 1000.0) };
    let click = |&cell: &Cell| {
        // The corners of a tile show a slip of one pixel.
        let (tile, corner) =
            (layout.tile(cell).unwrap(), i32::from(cell.x % 4 == 0) * (16 * scale as i32 - 1));
        let (x, y) =
            (area.x + tile.x * scale as i32 + corner, area.y + tile.y * scale as i32 + corner);
        format!(" mousemove --window {id} {x} {y} mousedown 1 {hold} mouseup 1")
    };
    desk.run(&format!("xdotool{}", cells.iter().map(click).collect::<String>()));
}

#[test]
#[ignore = "needs Xvfb"]
fn a_hundred_instant_clicks_land_on_the_right_cells_also_after_a_resize() {
    // A chequerboard, so that a click opens one cell, and a slip opens a mine.
    let (desk, level) = (Desk::bare(SCREEN), Level::new(24, 10, 120).unwrap());
    std::fs::write(
        desk.file("board.txt"),
        format!("{}\n{}\n", ".*".repeat(12), "*.".repeat(12)).repeat(5),
    )
    .unwrap();
    let cells: Vec<Cell> =
        level.grid().cells().filter(|cell| (cell.x + cell.y) % 2 == 0).take(100).collect();
    for (held_ms, size) in [
        (0, None),
        (0, Some(Size::new(1313, 850))),
        (0, Some(Size::new(611, 333))),
        (5, None),
        (20, None),
    ] {
        let (game, id) = desk.play("mines --board board.txt --record run.json");
        size.inspect(|&size| desk.resize(&id, size));
        click(&desk, &id, layout(level), &cells, held_ms);
        desk.close(game, &id);
        let outcome = desk.outcome::<Mines>();
        let opened: Vec<Cell> = level
            .grid()
            .cells()
            .filter(|&cell| outcome.board().cover(cell) == Cover::Open)
            .collect();
        assert_eq!(
            (opened, outcome.summary().clicks.left),
            (cells.clone(), 100),
            "{held_ms} ms, {size:?}"
        );
    }
}

#[test]
#[ignore = "needs Xvfb"]
fn a_beginner_game_is_won_by_mouse_and_another_by_keyboard() {
    let (desk, start) = (Desk::bare(SCREEN), at(4, 4));
    let field = Level::BEGINNER.deal(FirstClick::Opening, 7, start).unwrap();
    let cells: Vec<Cell> = [start]
        .into_iter()
        .chain(field.grid().cells().filter(|&cell| !field.is_mine(cell)))
        .collect();
    for by_mouse in [true, false] {
        let (game, id) = desk.play("mines --level beginner --seed 7 --record run.json");
        if by_mouse {
            click(&desk, &id, layout(Level::BEGINNER), &cells, 0);
        } else {
            let walk = |cell: &Cell| {
                format!(
                    "Home Prior {}{}space ",
                    "Right ".repeat(cell.x.into()),
                    "Down ".repeat(cell.y.into())
                )
            };
            desk.tap(&cells.iter().map(walk).collect::<String>());
        }
        desk.close(game, &id);
        assert_eq!(desk.outcome::<Mines>().board().status(), Status::Won);
        assert!(desk.file("blitcade/best-mines-9x9-10-opening.json").exists());
    }
}
