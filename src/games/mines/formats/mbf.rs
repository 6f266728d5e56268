//! MBF: width, height, a big-endian count of mines, then each mine's x and y. As bytes or as hex.

use super::bytes::Bytes;
use super::text::lines;
use super::{FormatError, Place};
use crate::games::mines::{Grid, Minefield};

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
    let mut bytes = Bytes::at(bytes, 4, "the mines");
    bytes.mines(grid, mines, |[x, y]| [x.into(), y.into()])
}

/// A board's mines as an MBF file.
pub fn to_mbf(field: &Minefield) -> Vec<u8> {
    let (grid, [high, low]) = (field.grid(), (field.mines() as u16).to_be_bytes());
    let mines = grid.cells().filter(|&cell| field.is_mine(cell)).flat_map(<[u8; 2]>::from);
    [grid.width(), grid.height(), high, low].into_iter().chain(mines).collect()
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
