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
mod text;

use std::path::Path;
use std::{fmt, io};

pub use export::{ExportError, to_evf};
pub use mbf::to_mbf;
pub use position::parse_position;
pub use rawvf::parse_rawvf;

use super::solver::Position;
use super::{Board, Mines, Source};
use crate::files;
use crate::game::Game;
use crate::replay::{self, Replay};
use text::lines;

/// The largest board or position file, in MiB. The largest board, as hex, takes 0.4.
/// A replay may be [larger](replay::MAX_FILE_MIB).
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
        let head = &bytes[..bytes.len().min(1 << 16)];
        if bytes.starts_with(rmv::SIGNATURE) {
            Some(Self::Rmv)
        } else if rawvf::looks_like(&files::text(head)) {
            Some(Self::Rawvf)
        } else if named.is_some() || mbf::parse(bytes).is_ok() {
            // The signs below are weak, and a board in MBF could show them by chance.
            named
        } else if bytes.starts_with(mvf::SIGNATURE) {
            Some(Self::Mvf)
        } else if avf::looks_like(bytes) {
            Some(Self::Avf)
        } else {
            evf::parse(bytes).is_ok().then_some(Self::Evf)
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

/// Reads one of our own replays, or else whatever [`parse_recording`] does.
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
        let is_binary = text.contains(|letter| letter < '\t');
        let first_line = lines(&text).next().map_or("", |line| line.text);
        let field = if let Some(field) = grid::parse_ones_and_zeros(&text).filter(|_| !named("hex"))
        {
            field?
        } else if mbf::looks_like_hex(&text) || named("hex") {
            mbf::parse_hex(&text)?
        } else if named("mbf") || named("abf") || is_binary {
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
