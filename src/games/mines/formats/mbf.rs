//! MBF: width, height, a big-endian count of mines, then each mine's x and y. As bytes or as hex.

use super::{FormatError, Place, lines};
use crate::games::mines::{Cell, Grid, Minefield};

pub(super) fn parse(bytes: &[u8]) -> Result<Minefield, FormatError> {
    let end = Place::Byte(bytes.len());
    let &[width, height, high, low, ref pairs @ ..] = bytes else {
        return Err(end.error("the file ends inside the 4 bytes that begin an MBF board"));
    };
    let grid = Grid::new(width.into(), height.into())
        .map_err(|error| Place::Byte(usize::from(width > 0)).error(error))?;
    let mines = usize::from(u16::from_be_bytes([high, low]));
    if pairs.len() != 2 * mines {
        let problem =
            format!("{mines} mines take {} bytes, but there are {}", 4 + 2 * mines, bytes.len());
        return Err(Place::Byte(bytes.len().min(4 + 2 * mines)).error(problem));
    }
    let mut field = Minefield::new(grid, []);
    for (n, &pair) in pairs.as_chunks().0.iter().enumerate() {
        let (cell, place) = (Cell::from(pair), Place::Byte(4 + 2 * n));
        if !grid.contains(cell) {
            return Err(place.error(format!("the mine at {cell} is off a board of {grid}")));
        }
        if field.is_mine(cell) {
            return Err(place.error(format!("the mine at {cell} is listed twice")));
        }
        field.set_mine(cell, true);
    }
    Ok(field)
}

/// A text grid of digits with no mine can only be zeros, so any other digit means hex.
pub(super) fn looks_like_hex(text: &str) -> bool {
    let digits = || text.chars().filter(|c| !c.is_whitespace());
    digits().all(|c| c.is_ascii_hexdigit()) && digits().any(|c| c != '0')
}

pub(super) fn parse_hex(text: &str) -> Result<Minefield, FormatError> {
    let mut bytes = Vec::new();
    for line in lines(text) {
        for word in line.text.split_whitespace() {
            let digits: Option<Vec<u32>> = word.chars().map(|c| c.to_digit(16)).collect();
            let Some((pairs, [])) = digits.as_deref().map(<[u32]>::as_chunks) else {
                return Err(line
                    .place
                    .error(format!("expected pairs of hex digits, found \"{word:.20}\"")));
            };
            bytes.extend(pairs.iter().map(|[high, low]| (high * 16 + low) as u8));
        }
    }
    parse(&bytes)
}
