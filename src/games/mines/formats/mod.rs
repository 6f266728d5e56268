//! The files that Minesweeper players exchange.
//!
//! Text is read as people save it: any line ends, a byte order mark, blank lines, stray spaces
//! and either letter case make no difference.

mod grid;
mod mbf;
mod position;
mod ptt;
mod rawvf;

use std::path::Path;
use std::{fmt, io};

pub use position::parse_position;
pub use rawvf::parse_rawvf;

use super::solver::Position;
use super::{Board, Cell, Grid, Minefield};
use crate::files;

/// The largest board or position file, in MiB. The largest board, as hex, takes 0.4.
pub const MAX_FILE_MIB: u64 = 4;

/// What is wrong with a file, and where.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{place}: {problem}")]
pub struct FormatError {
    /// Where.
    pub place: Place,
    /// What.
    pub problem: String,
}

/// A place in a file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Place {
    /// A line of text, counting from 1.
    Line(usize),
    /// A byte of an MBF board, counting from 0.
    Byte(usize),
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Line(number) => write!(f, "line {number}"),
            Self::Byte(offset) => write!(f, "byte {offset}"),
        }
    }
}

impl Place {
    fn error(self, problem: impl fmt::Display) -> FormatError {
        FormatError { place: self, problem: problem.to_string() }
    }
}

/// What a board file holds.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum BoardFile {
    /// A layout of mines, all covered.
    Layout(Board),
    /// A `.mine` position, and its board if the file tells where every mine is.
    Position(Position, Result<Board, FormatError>),
}

impl BoardFile {
    /// Reads a text grid, MBF, MBF hex, a PTT link or a `.mine` position, going by what the
    /// bytes look like. `extension` is the file's, if it has one.
    pub fn parse(bytes: &[u8], extension: &str) -> Result<Self, FormatError> {
        let named = |name: &str| extension.eq_ignore_ascii_case(name);
        let text = files::text(bytes);
        let first_line = lines(&text).next().map_or("", |line| line.text);
        let field = if mbf::looks_like_hex(&text) || named("hex") {
            mbf::parse_hex(&text)?
        } else if named("mbf") || named("abf") || text.contains(|c| c < '\t') {
            mbf::parse(bytes)?
        } else if named("ptt") || first_line.contains('=') && !first_line.starts_with('#') {
            ptt::parse(&text)?
        } else if named("mine") || position::parse_head(first_line).is_some() {
            return position::parse(&text).map(|(position, board)| Self::Position(position, board));
        } else {
            grid::parse(&text)?
        };
        Ok(Self::Layout(Board::new(field)))
    }

    /// Reads the file at `path`.
    pub fn load(path: &Path) -> io::Result<Self> {
        let extension = path.extension().unwrap_or_default().to_string_lossy();
        Self::parse(&files::read(path, MAX_FILE_MIB)?, &extension).map_err(io::Error::other)
    }

    /// The board, if the file tells where every mine is.
    pub fn into_board(self) -> Result<Board, FormatError> {
        match self {
            Self::Layout(board) => Ok(board),
            Self::Position(_, board) => board,
        }
    }
}

/// A line that is not blank, without the spaces around it.
#[derive(Clone, Copy)]
struct Line<'a> {
    place: Place,
    text: &'a str,
}

fn lines(text: &str) -> impl Iterator<Item = Line<'_>> + Clone {
    let unbroken = text.lines().flat_map(|line| line.split('\r'));
    (1..)
        .zip(unbroken)
        .map(|(n, line)| Line { place: Place::Line(n), text: line.trim() })
        .filter(|it| !it.text.is_empty())
}

/// A rectangle of letters, each with the line that it came from.
struct Rows {
    grid: Grid,
    rows: Vec<(Place, Vec<char>)>,
}

impl Rows {
    /// Reads one row from each line. `start` is where to report that there are none.
    fn read<'a>(lines: impl Iterator<Item = Line<'a>>, start: Place) -> Result<Self, FormatError> {
        let mut rows: Vec<(Place, Vec<char>)> = Vec::new();
        let mut grid = Err(start.error("expected the rows of a board, found nothing"));
        for Line { place, text } in lines {
            let letters = || text.chars().filter(|c| !c.is_whitespace());
            let width = letters().count();
            if let Some((first, row)) = rows.first().filter(|(_, row)| row.len() != width) {
                return Err(place
                    .error(format!("expected {} cells, as on {first}, found {width}", row.len())));
            }
            grid = Ok(Grid::new(width, rows.len() + 1).map_err(|error| place.error(error))?);
            rows.push((place, letters().map(|c| c.to_ascii_uppercase()).collect()));
        }
        Ok(Self { grid: grid?, rows })
    }

    fn letter(&self, cell: Cell) -> char {
        self.rows[usize::from(cell.y)].1[usize::from(cell.x)]
    }

    fn error(&self, cell: Cell, problem: impl fmt::Display) -> FormatError {
        self.rows[usize::from(cell.y)]
            .0
            .error(format!("cell {}: {problem}", usize::from(cell.x) + 1))
    }

    /// Checks that every letter is one of `allowed`, which `described` puts into words.
    fn allow(&self, allowed: &str, described: &str) -> Result<(), FormatError> {
        match self.grid.cells().find(|&cell| !allowed.contains(self.letter(cell))) {
            Some(cell) => {
                Err(self
                    .error(cell, format!("expected {described}, found {:?}", self.letter(cell))))
            }
            None => Ok(()),
        }
    }

    /// The field with a mine under each of `mines`, once the digits from `lowest` up are seen
    /// to agree with it.
    fn field(&self, mines: &str, lowest: u32) -> Result<Minefield, FormatError> {
        let field = Minefield::new(
            self.grid,
            self.grid.cells().filter(|&it| mines.contains(self.letter(it))),
        );
        for cell in self.grid.cells() {
            let (shown, around) = (self.letter(cell).to_digit(10), field.number(cell));
            if let Some(shown) = shown.filter(|&it| it >= lowest && it != u32::from(around)) {
                return Err(self.error(
                    cell,
                    format!("it shows {shown}, but the mines around it make {around}"),
                ));
            }
        }
        Ok(field)
    }
}
