//! The board: one frame of the sheet for each cell, and the marks laid over them.

use crate::games::mines::art::{Frames, Mark, Tile};
use crate::games::mines::coach::Advice;
use crate::games::mines::solver::Verdict;
use crate::games::mines::{Cell, Cover, Mines, Move, PerCell, Status};
use crate::raster::{Color, Rect};
use crate::sprites::{DrawList, Sprite, theme};
use crate::text;

/// Laid over the cells that a loss uncovers, to tell them from the ones that the player opened.
const DIM: Color = theme::BACKDROP.with_alpha(96);
const SAFE: Color = Color::rgb(0x6fdc8c).with_alpha(215);
const MINED: Color = Color::rgb(0xff6b6b).with_alpha(215);

pub(super) fn draw(game: &Mines, frames: &Frames, list: &mut DrawList) {
    let lost = game.board.status() == Status::Lost;
    let pending = game.mouse.pending().map(|it| game.or_chord(it, game.setup.left_chord));
    for (cell, tile) in visible_tiles(game) {
        list.sprite_scaled(sprite(game, frames, pending, cell), tile);
        if lost && game.board.cover(cell).can_open() {
            list.fill(tile, DIM);
        }
        if let Some(Ok(odds)) = &game.coach.odds
            && let Some(chance) = odds[cell]
        {
            draw_chance(chance, game.board.cover(cell), tile, list);
        }
    }

    let mut mark = |mark: Mark, cell| draw_mark(game, frames, mark, cell, list);
    if let Advice::Hint(hint) = &game.coach.advice {
        hint.proof.iter().for_each(|&cell| mark(Mark::Proof, cell));
        match hint.verdict {
            Verdict::Safe => mark(Mark::Safe, hint.cell),
            Verdict::Mine => mark(Mark::Mine, hint.cell),
            Verdict::Guess { .. } if lost => {}
            Verdict::Guess { .. } => mark(Mark::Guess, hint.cell),
        }
    }
    if game.cursor_shown {
        mark(Mark::Cursor, game.cursor);
    }
}

fn visible_tiles(game: &Mines) -> impl Iterator<Item = (Cell, Rect)> {
    game.layout.visible_cells().filter_map(|cell| Some((cell, game.layout.tile(cell)?)))
}

fn draw_mark(game: &Mines, frames: &Frames, mark: Mark, cell: Cell, list: &mut DrawList) {
    if let Some(tile) = game.layout.tile(cell) {
        list.sprite_scaled(&frames.marks[mark as usize], tile);
    }
}

fn sprite<'a>(game: &Mines, frames: &'a Frames, pending: Option<Move>, cell: Cell) -> &'a Sprite {
    let (board, field) = (&game.board, game.board.field());
    let sunken = match pending {
        Some(Move::Reveal(target)) => target == cell,
        Some(Move::Chord(target)) => target.distance(cell) <= 1,
        _ => false,
    };
    let tile = match (board.status(), board.cover(cell), field.is_mine(cell)) {
        (_, Cover::Open, true) => Tile::HitMine,
        (Status::Lost, Cover::Flagged, false) => Tile::WrongFlag,
        (_, Cover::Flagged, _) | (Status::Won, _, true) => Tile::Flag,
        (_, Cover::Open, false) | (Status::Lost, _, false) => {
            return &frames.numbers[usize::from(field.number(cell))];
        }
        (Status::Lost, _, true) => Tile::Mine,
        (_, Cover::Questioned, _) if sunken => Tile::PressedQuestion,
        (_, Cover::Questioned, _) => Tile::Question,
        _ if sunken => Tile::Pressed,
        _ if game.mouse.pointer == Some(cell) => Tile::Hovered,
        _ => Tile::Covered,
    };
    &frames.tiles[tile as usize]
}

/// Writes a covered cell's chance of a mine in percent, on a tint that reddens with it. Only a
/// certainty shows as 0 or `!`.
fn draw_chance(chance: f64, cover: Cover, tile: Rect, list: &mut DrawList) {
    let percent = (chance * 100.0).round().clamp(1.0, 99.0) as u8;
    let (label, font, tint) = match chance {
        0.0 => (text!("0"), &theme::DARK, SAFE),
        1.0 if cover == Cover::Flagged => return,
        1.0 => (text!("!"), &theme::DARK, MINED),
        _ => (
            text!("{percent}"),
            &theme::TEXT,
            Color { r: 20 + 2 * percent, g: 28, b: 60 - percent / 4, a: 150 },
        ),
    };
    theme::rounded(list, tile.inset(1), tint);
    font.draw_centered(list, &label, tile);
}

/// The board when `step` cells of the latest move were open. The cell whose neighbours are
/// being opened has the cursor, and those that wait in the queue behind it are framed.
pub(super) fn draw_flood(game: &Mines, frames: &Frames, step: usize, list: &mut DrawList) {
    if step >= game.reveals.len() {
        return draw(game, frames, list);
    }
    let (done, to_come) = game.reveals.split_at(step);
    let mut open =
        PerCell::from_fn(game.board.grid(), |cell| game.board.cover(cell) == Cover::Open);
    to_come.iter().for_each(|reveal| open[reveal.cell] = false);
    for (cell, tile) in visible_tiles(game) {
        let cover =
            if game.board.cover(cell) == Cover::Flagged { Tile::Flag } else { Tile::Covered };
        let sprite = if open[cell] {
            sprite(game, frames, None, cell)
        } else {
            &frames.tiles[cover as usize]
        };
        list.sprite_scaled(sprite, tile);
    }

    let Some(current) = done.last().map(|reveal| reveal.from) else { return };
    let behind = done.iter().skip_while(|reveal| reveal.cell != current).skip(1);
    for waiting in behind.filter(|reveal| game.board.field().is_zero(reveal.cell)) {
        draw_mark(game, frames, Mark::Proof, waiting.cell, list);
    }
    draw_mark(game, frames, Mark::Cursor, current, list);
}
