//! `.mine` positions: `WxHxMINES`, then rows of `0`-`8` (open), `H` (covered), `F` (flagged)
//! and `?` or `M` (a covered mine).

use super::text::{Rows, lines};
use super::{FormatError, Place};
use crate::games::mines::solver::Position;
use crate::games::mines::{Board, Cover, Grid, PerCell};

const MINES: &str = "F?M";

/// Reads a `.mine` file as the player would see it: flags and mines are just covered cells.
pub fn parse_position(text: &str) -> Result<Position, FormatError> {
    parse(text).map(|(position, _)| position)
}

pub(super) fn parse_head(line: &str) -> Option<[usize; 3]> {
    let numbers: Option<Vec<usize>> =
        line.splitn(4, ['x', 'X']).map(|it| it.trim().parse().ok()).collect();
    numbers?.try_into().ok()
}

/// The position, and its board or the reason why it cannot be played.
pub(super) fn parse(text: &str) -> Result<(Position, Result<Board, FormatError>), FormatError> {
    let mut lines = lines(text);
    let (place, head) =
        lines.next().map_or((Place::Line(1), None), |line| (line.place, parse_head(line.text)));
    let [width, height, mines] =
        head.ok_or_else(|| place.error("expected WIDTHxHEIGHTxMINES, such as 30x16x99"))?;
    let grid = Grid::new(width, height).map_err(|error| place.error(error))?;
    let rows = Rows::read(lines, place)?;
    if rows.grid != grid {
        return Err(place
            .error(format!("the board should be {grid}, but the rows below make {}", rows.grid)));
    }
    rows.allow("012345678HF?M", "0 to 8, H, F, ? or M")?;

    let numbers = PerCell::from_fn(grid, |cell| rows.letter(cell).to_digit(10).map(|it| it as u8));
    let covers = PerCell::from_fn(grid, |cell| match rows.letter(cell) {
        'F' => Cover::Flagged,
        _ if numbers[cell].is_some() => Cover::Open,
        _ => Cover::Covered,
    });
    let board = match grid.cells().filter(|&cell| MINES.contains(rows.letter(cell))).count() {
        known if known == mines => {
            rows.field(MINES, "012345678").map(|field| Board::with_covers(field, covers))
        }
        known => Err(place.error(format!(
            "there are {mines} mines, but F, ? and M mark {known}, so it cannot be played"
        ))),
    };
    Ok((Position { numbers, mines }, board))
}
