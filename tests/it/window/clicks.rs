//! No click may be lost.
//!
//! There is no window manager here. One freezes the pointer at each press, and the server then
//! mixes up the positions of a burst this fast before any program sees them.

use blitcade::game::{Game, Room};
use blitcade::games::mines::{Cell, Cover, FirstClick, Level, Mines, Setup, Status};
use blitcade::raster::Size;

use super::desk::{Desk, eventually, pause};
use crate::support::at;

/// On this screen the app enlarges nothing.
const SCREEN: &str = "1190x900x24";

/// Clicks the cells in one burst, each for `held_ms`. Returns the size of a cell.
fn click(
    desk: &Desk,
    id: &str,
    level: Level,
    cell_size: Option<i32>,
    cells: &[Cell],
    held_ms: u32,
) -> i32 {
    let (mut game, window) =
        (Mines::new(&Setup::new(level, FirstClick::Opening, 0)), desk.size(id));
    game.fit(Some(Room { cell_size, ..Room::new(Size::new(window.w, window.h - 24), 1) }));
    let hold =
        if held_ms == 0 { String::new() } else { format!("sleep {}", f64::from(held_ms) / 1000.0) };
    let click = |&cell: &Cell| {
        // The corners of a tile show a slip of one pixel.
        let tile = game.tile(cell).unwrap();
        let corner = i32::from(cell.x % 4 == 0) * (tile.w - 1);
        format!(
            " mousemove --window {id} {} {} mousedown 1 {hold} mouseup 1",
            tile.x + corner,
            tile.y + corner
        )
    };
    desk.run(&format!("xdotool{}", cells.iter().map(click).collect::<String>()));
    game.tile(at(0, 0)).unwrap().w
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
    for (held_ms, size, cell) in [
        (0, None, None),
        (0, Some(Size::new(1113, 850)), None),
        (0, Some(Size::new(611, 333)), None),
        (0, None, Some(23)),
        (5, None, None),
        (20, None, None),
    ] {
        let option = cell.map_or(String::new(), |size| format!("--cell {size}"));
        let (game, id) = desk.play(&format!("mines --board board.txt --record run.json {option}"));
        size.inspect(|&size| desk.resize(&id, size));
        let cell_size = click(&desk, &id, level, cell, &cells, held_ms);
        assert_eq!(cell.unwrap_or(cell_size), cell_size);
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
            click(&desk, &id, Level::BEGINNER, None, &cells, 0);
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
    }
    assert_eq!(
        desk.history(),
        [("won".into(), false), ("won".into(), false)],
        "the seed was known"
    );
}

#[test]
#[ignore = "needs Xvfb"]
fn a_game_that_is_killed_is_resumed_from_the_menu() {
    let desk = Desk::bare(SCREEN);
    let (game, _) = desk.play("mines --level expert");
    desk.tap("space");
    pause(2000);
    drop(game);
    assert_eq!(desk.history(), [("unfinished".into(), true)]);

    let (game, id) = desk.play("");
    desk.tap("Tab Return");
    pause(500);
    desk.tap(&format!(
        "Home Prior {}",
        "space Right Down ".repeat(15) + &"space Right Up ".repeat(15) + &"space Left ".repeat(30)
    ));
    eventually("the same round is lost", || {
        (desk.history() == [("lost".into(), false)]).then_some(())
    });
    desk.close(game, &id);
}
