//! The files that Minesweeper players exchange.
//!
//! Text is read as people save it: any line ends, a byte order mark, blank lines, stray spaces
//! and either letter case make no difference.

mod avf;
mod bytes;
mod evf;
mod export;
mod grid;
mod mbf;
mod mvf;
mod position;
mod ptt;
mod rawvf;
mod recording;
mod rmv;

use std::path::Path;
use std::{fmt, io};

pub use export::{ExportError, to_evf};
pub use mbf::to_mbf;
pub use position::parse_position;
pub use rawvf::parse_rawvf;

use super::solver::Position;
use super::{Board, Cell, Grid, Minefield, Mines, Source};
use crate::files;
use crate::game::Game;
use crate::replay::{self, Replay};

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

/// Why a board file could not be loaded.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum BoardError {
    /// It could not be read.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// Something in it is wrong.
    #[error(transparent)]
    Format(#[from] FormatError),
}

/// A place in a file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Place {
    /// A line of text, counting from 1.
    Line(usize),
    /// A byte, counting from 0.
    Byte(usize),
    /// One of our own replays, whose errors name their own places.
    Replay,
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Line(number) => write!(f, "line {number}"),
            Self::Byte(offset) => write!(f, "byte {offset}"),
            Self::Replay => write!(f, "as a replay"),
        }
    }
}

impl Place {
    fn error(self, problem: impl fmt::Display) -> FormatError {
        FormatError { place: self, problem: problem.to_string() }
    }
}

/// The formats in which other programs record games.
#[derive(Clone, Copy, PartialEq)]
enum Foreign {
    Avf,
    Evf,
    Mvf,
    Rmv,
    Rawvf,
}

impl Foreign {
    /// Goes by a file's contents where they are plain, and else by its extension.
    fn of(bytes: &[u8], extension: &str) -> Option<Self> {
        let named = [
            ("avf", Self::Avf),
            ("evf", Self::Evf),
            ("mvf", Self::Mvf),
            ("rmv", Self::Rmv),
            ("rawvf", Self::Rawvf),
        ];
        let named =
            named.into_iter().find(|(name, _)| extension.eq_ignore_ascii_case(name)).map(|it| it.1);
        match bytes {
            [b'*', b'r', b'm', b'v', ..] => Some(Self::Rmv),
            _ if rawvf::looks_like(&files::text(&bytes[..bytes.len().min(1 << 16)])) => {
                Some(Self::Rawvf)
            }
            _ if named.is_some() || mbf::parse(bytes).is_ok() => named,
            [0x11, 0x4d, ..] => Some(Self::Mvf),
            _ if avf::looks_like(bytes) => Some(Self::Avf),
            _ => evf::parse(bytes).is_ok().then_some(Self::Evf),
        }
    }
}

/// Reads another program's recording as a replay of our own: AVF, EVF, MVF, RMV or RAWVF. `None` if
/// it looks like none of those. `extension` is the file's, if it has one.
pub fn parse_recording(
    bytes: &[u8],
    extension: &str,
) -> Option<Result<Replay<Mines>, FormatError>> {
    let recording = match Foreign::of(bytes, extension)? {
        Foreign::Rawvf => return Some(parse_rawvf(&files::text(bytes))),
        Foreign::Avf => avf::parse(bytes),
        Foreign::Evf => evf::parse(bytes),
        Foreign::Mvf => mvf::parse(bytes),
        Foreign::Rmv => rmv::parse(bytes),
    };
    Some(recording.and_then(recording::Recording::into_replay))
}

/// Likewise, or one of our own replays.
pub fn parse_replay(bytes: &[u8], extension: &str) -> Option<Result<Replay<Mines>, FormatError>> {
    match replay::looks_like_ours(bytes) {
        true => {
            Some(Replay::parse(&files::text(bytes)).map_err(|error| Place::Replay.error(error)))
        }
        false => parse_recording(bytes, extension),
    }
}

/// The board of the last game in a replay, as it was before the first move.
pub fn board_of(replay: &Replay<Mines>) -> Result<Board, FormatError> {
    if let Source::Given(given) = &replay.setup.board {
        return Ok(given.0.clone());
    }
    let (mut game, mut field, mut signals) = (Mines::new(&replay.setup), None, Vec::new());
    for (_, event) in &replay.events {
        let was_laid = game.is_laid();
        signals.clear();
        game.apply(event, &mut signals);
        if game.is_laid() && !was_laid {
            field = Some(game.board().field().clone());
        }
    }
    field
        .map(Board::new)
        .ok_or_else(|| Place::Replay.error("it has no board, since no cell was opened"))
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
    /// Reads a text grid, MBF, MBF hex, a PTT link, a `.mine` position or any replay, going by what
    /// the bytes look like. `extension` is the file's, if it has one.
    pub fn parse(bytes: &[u8], extension: &str) -> Result<Self, FormatError> {
        let named = |name: &str| extension.eq_ignore_ascii_case(name);
        if let Some(replay) = parse_replay(bytes, extension) {
            return board_of(&replay?).map(Self::Layout);
        }
        let text = files::text(bytes);
        let first_line = lines(&text).next().map_or("", |line| line.text);
        let field = if let Some(field) = grid::parse_binary(&text).filter(|_| !named("hex")) {
            field?
        } else if mbf::looks_like_hex(&text) || named("hex") {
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
    pub fn load(path: impl AsRef<Path>) -> Result<Self, BoardError> {
        let (path, read) = (path.as_ref(), |limit| files::read(path.as_ref(), limit));
        let extension = path.extension().unwrap_or_default().to_string_lossy();
        let bytes = read(MAX_FILE_MIB).or_else(|error| match error.kind() {
            // Only a replay may be larger.
            io::ErrorKind::FileTooLarge => read(replay::MAX_FILE_MIB)
                .ok()
                .filter(|bytes| {
                    replay::looks_like_ours(bytes) || Foreign::of(bytes, &extension).is_some()
                })
                .ok_or(error),
            _ => Err(error),
        });
        Ok(Self::parse(&bytes?, &extension)?)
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
