//! The board: a tile for each cell, the marks laid over them, and the flourish at the end.

use super::{frame, odds};
use crate::app::{FLOURISH_MS, View};
use crate::games::mines::art::{FRAMES, Glyph, Tile, Tiles};
use crate::games::mines::solver::{Hint, Verdict};
use crate::games::mines::{Cell, Cover, Mines, Move, PerCell, Status};
use crate::raster::{Color, Rect};
use crate::sprites::{DrawList, theme};

const PROOF: Color = Color::rgb(0x1f8bff);
/// A wave from the last move crosses the board in this time, and lifts each flag for this long.
const WAVE_MS: u32 = FLOURISH_MS * 2 / 3;
const HOP_MS: u32 = FLOURISH_MS / 4;
const BLAST_FRAME_MS: u32 = 80;

pub(super) fn draw(game: &Mines, tiles: &Tiles, view: View<Mines>, list: &mut DrawList) {
    let (board, layout, hint) = (&game.board, &game.layout, game.coach.hint());
    let pending = game.mouse.pending().map(|it| game.or_chord(it, game.setup.left_chord));
    let odds = game.coach.odds.as_ref().and_then(|odds| odds.as_ref().ok());
    let is_won = board.status() == Status::Won;
    for (cell, tile) in layout.tiles() {
        let (wave, chance) = (wave_at(game, view, cell), odds.and_then(|odds| odds.chances[cell]));
        let is_hopping =
            is_won && board.field().is_mine(cell) && wave.is_some_and(|ms| ms < HOP_MS);
        let is_hinted = hint.is_some_and(|hint| hint.cell == cell);
        // The odds, a hint and a wave that has yet to come all show a cell as it was in play.
        let shows_ending = chance.is_none() && !is_hinted && wave.is_some();
        let look =
            if is_hopping { Tile::Hovered } else { look_of(game, pending, shows_ending, cell) };
        list.sprite_scaled(tiles.sprite(look), tile);
        if let (Some(chance), Some(odds)) = (chance, odds)
            && (chance == 0.0 || look != Tile::Flag)
        {
            let is_far = board.grid().neighbours(cell).all(|it| odds.chances[it].is_some());
            odds::draw(chance, odds.is_safest(chance), is_far, tile, tiles, list);
            if matches!(look, Tile::Flag | Tile::HitMine) {
                frame(tile, 2 * tiles.edge(), Color::rgb(0xd0202c), list);
            }
        }
    }

    if let Some(hint) = hint {
        draw_hint(game, hint, tiles, list);
    }
    if let Some(tile) =
        layout.tile(game.cursor).filter(|_| game.cursor_shown && board.status() == Status::Playing)
    {
        draw_cursor(tile, tiles, list);
    }
    if let Some(since) = view.since_end_ms {
        draw_flourish(game, tiles, view, since, list);
    }
}

fn draw_hint(game: &Mines, hint: &Hint, tiles: &Tiles, list: &mut DrawList) {
    let layout = &game.layout;
    hint.proof
        .iter()
        .filter_map(|&cell| layout.tile(cell))
        .for_each(|tile| frame(tile, 2 * tiles.edge(), PROOF, list));
    let (glyph, color) = match hint.verdict {
        Verdict::Safe => (Glyph::Safe, theme::GREEN),
        Verdict::Mine => (Glyph::Warning, theme::RED),
        Verdict::Guess { .. } => (Glyph::Guess, theme::ACCENT),
    };
    if let Some(tile) = layout.tile(hint.cell) {
        let (sprite, place) = tiles.glyph(glyph, tile);
        frame(tile, 2 * tiles.edge(), color, list);
        list.sprite_scaled(&sprite, place);
    }
}

/// How long ago the wave at the game's end reached a cell. `None` if it has not yet.
fn wave_at(game: &Mines, view: View<Mines>, cell: Cell) -> Option<u32> {
    let (Some(since), Some(first)) = (view.since_end_ms, game.reveals.first()) else {
        return Some(u32::MAX);
    };
    let ((dx, dy), shown) =
        ((cell.x.abs_diff(first.cell.x), cell.y.abs_diff(first.cell.y)), game.layout.view());
    let distance = (u32::from(dx).pow(2) + u32::from(dy).pow(2)).isqrt();
    since.checked_sub((distance * WAVE_MS / shown.w.max(shown.h) as u32).min(WAVE_MS))
}

/// The blast on the fatal mine, or the flags that hop as the wave passes.
fn draw_flourish(game: &Mines, tiles: &Tiles, view: View<Mines>, since: u32, list: &mut DrawList) {
    let fatal = game.fatal_cell().and_then(|cell| game.layout.tile(cell));
    if let (Some(tile), Some(blast)) = (fatal, FRAMES.blast.get((since / BLAST_FRAME_MS) as usize))
    {
        list.sprite_scaled(blast, tile.centered(blast.size().scaled((tile.w / 10).max(1))));
    }
    let flags = game.layout.tiles().filter(|&(cell, _)| {
        game.board.status() == Status::Won && game.board.field().is_mine(cell)
    });
    for (cell, tile) in flags {
        if let Some(ms) = wave_at(game, view, cell).filter(|&ms| ms < HOP_MS) {
            // A parabola from 0 up to `HOP_MS` and back, which stands for half a tile.
            let lift = (4 * ms * (HOP_MS - ms) / HOP_MS) as i32;
            let (sprite, place) = tiles.glyph(Glyph::Flag, tile);
            list.sprite_scaled(&sprite, place.moved(0, -tile.h * lift / (2 * HOP_MS as i32)));
        }
    }
}

fn draw_cursor(tile: Rect, tiles: &Tiles, list: &mut DrawList) {
    frame(tile, 2 * tiles.edge(), theme::WELL, list);
    frame(tile, tiles.edge() + tiles.edge() / 2, theme::ACCENT, list);
}

fn look_of(game: &Mines, pending: Option<Move>, shows_ending: bool, cell: Cell) -> Tile {
    let (board, field) = (&game.board, game.board.field());
    let status = if shows_ending { board.status() } else { Status::Playing };
    let sunken = match pending {
        Some(Move::Reveal(target)) => target == cell,
        Some(Move::Chord(target)) => target.distance(cell) <= 1,
        _ => false,
    };
    match (status, board.cover(cell), field.is_mine(cell)) {
        (_, Cover::Open, true) => Tile::HitMine,
        (_, Cover::Open, false) => Tile::Number(field.number(cell)),
        (Status::Lost, Cover::Flagged, false) => Tile::WrongFlag,
        (_, Cover::Flagged, _) | (Status::Won, _, true) => Tile::Flag,
        (Status::Lost, _, false) => Tile::UnopenedNumber(field.number(cell)),
        (Status::Lost, _, true) => Tile::Mine,
        (_, Cover::Questioned, _) if sunken => Tile::PressedQuestion,
        (_, Cover::Questioned, _) => Tile::Question,
        _ if sunken => Tile::Pressed,
        _ if game.mouse.pointer == Some(cell) => Tile::Hovered,
        _ => Tile::Covered,
    }
}

/// The board when `step` cells of the latest move were open. The cell whose neighbours are
/// being opened has the cursor, and those that wait in the queue behind it are framed.
pub(super) fn draw_flood(game: &Mines, tiles: &Tiles, step: usize, list: &mut DrawList) {
    let (done, to_come) = game.reveals.split_at(step);
    let mut is_to_come = PerCell::filled(game.board.grid(), false);
    to_come.iter().for_each(|reveal| is_to_come[reveal.cell] = true);
    for (cell, tile) in game.layout.tiles() {
        let look = if is_to_come[cell] { Tile::Covered } else { look_of(game, None, false, cell) };
        list.sprite_scaled(tiles.sprite(look), tile);
    }

    let Some(current) = done.last().map(|reveal| reveal.from) else { return };
    let behind = done.iter().skip_while(|reveal| reveal.cell != current).skip(1);
    for waiting in behind.filter(|reveal| game.board.field().is_zero(reveal.cell)) {
        game.layout.tile(waiting.cell).inspect(|&tile| frame(tile, 2 * tiles.edge(), PROOF, list));
    }
    game.layout.tile(current).inspect(|&tile| draw_cursor(tile, tiles, list));
}
