//! Text grids: `*` is a mine, and a safe cell is `.`, `0` or its number.

use super::text::{Line, Rows, lines};
use super::{FormatError, Place, mbf};
use crate::games::mines::Minefield;

/// Lines that start with `# ` may come before the rows, as `blitcade deal` prints them.
pub(super) fn parse(text: &str) -> Result<Minefield, FormatError> {
    let is_heading = |line: &Line| line.text.starts_with("# ");
    let rows = lines(text).skip_while(is_heading);
    match rows.clone().find(is_heading) {
        Some(heading) => {
            Err(heading.place.error("a second board begins here, but a file holds only one"))
        }
        None => parse_rows(rows, Place::Line(1)),
    }
}

pub(super) fn parse_rows<'a>(
    lines: impl Iterator<Item = Line<'a>>,
    start: Place,
) -> Result<Minefield, FormatError> {
    let rows = Rows::read(lines, start)?;
    rows.allow("*.012345678", "* for a mine, or . or a number for a safe cell")?;
    // Some programs write 0 for every safe cell.
    rows.field("*", "12345678")
}

/// A grid in which 1 is a mine and 0 is safe, if that is what the text is.
pub(super) fn parse_ones_and_zeros(text: &str) -> Option<Result<Minefield, FormatError>> {
    let rows = Rows::read(lines(text), Place::Line(1))
        .ok()
        .filter(|rows| rows.allow("01", "").is_ok() && text.contains('1'))?;
    Some(match mbf::parse_hex(text) {
        // One line of pairs is how hex is written.
        Ok(_) if rows.grid.height() == 1 => return None,
        Ok(_) => Err(Place::Line(1).error(
            "this is either MBF hex or a grid of 0 and 1: name it .hex, or write * for each mine",
        )),
        Err(_) => rows.field("1", ""),
    })
}
