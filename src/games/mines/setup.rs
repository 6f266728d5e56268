//! How a game of Minesweeper begins: the head of its replay.

use serde::{Deserialize, Serialize};

use super::{Board, Cover, FirstClick, Grid, Level, Minefield, PerCell, Status};

/// How a game begins.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Setup {
    /// Decides where the mines are dealt.
    pub seed: u64,
    /// Where the mines come from.
    pub board: Source,
    /// Whether the right button cycles through a question mark.
    pub question_marks: bool,
    /// Whether a left click on an open number chords.
    pub left_chord: bool,
}

impl Setup {
    /// A dealt game, with left-click chords and no question marks.
    pub fn new(level: Level, first_click: FirstClick, seed: u64) -> Self {
        Self::usual(seed, Source::Dealt { level, first_click })
    }

    /// A game on a given board, with the same options.
    pub fn on(board: GivenBoard) -> Self {
        Self::usual(0, Source::Given(board))
    }

    fn usual(seed: u64, board: Source) -> Self {
        Self { seed, board, question_marks: false, left_chord: true }
    }
}

/// Where a game's mines come from.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Source {
    /// They are laid at the first click.
    Dealt {
        /// How many, on what board.
        level: Level,
        /// What that click is promised.
        first_click: FirstClick,
    },
    /// They are already there. Such a game sets no record.
    Given(GivenBoard),
}

impl Source {
    /// The board's shape.
    pub fn grid(&self) -> Grid {
        match self {
            Self::Dealt { level, .. } => level.grid(),
            Self::Given(given) => given.0.grid(),
        }
    }
}

/// A board that can be played: it has a safe cell left to open.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "Vec<String>", into = "Vec<String>")]
pub struct GivenBoard(pub(super) Board);

/// A board has no safe cell left to open.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error("this board cannot be played: it has no safe cell left to open")]
pub struct Unplayable;

impl TryFrom<Board> for GivenBoard {
    type Error = Unplayable;

    fn try_from(board: Board) -> Result<Self, Unplayable> {
        if board.status() == Status::Playing { Ok(Self(board)) } else { Err(Unplayable) }
    }
}

/// How a replay spells a cell: its letter, whether it has a mine, and its cover.
const SPELLING: [(u8, bool, Cover); 7] = [
    (b'.', false, Cover::Covered),
    (b'*', true, Cover::Covered),
    (b'o', false, Cover::Open),
    (b'F', true, Cover::Flagged),
    (b'f', false, Cover::Flagged),
    (b'Q', true, Cover::Questioned),
    (b'q', false, Cover::Questioned),
];

impl From<GivenBoard> for Vec<String> {
    fn from(GivenBoard(board): GivenBoard) -> Self {
        let letters = PerCell::from_fn(board.grid(), |cell| {
            let state = (board.field().is_mine(cell), board.cover(cell));
            let spelling = SPELLING.iter().find(|&&(_, mined, cover)| (mined, cover) == state);
            char::from(spelling.expect("no mine is open on a playable board").0)
        });
        letters.rows().map(String::from_iter).collect()
    }
}

impl TryFrom<Vec<String>> for GivenBoard {
    type Error = String;

    fn try_from(rows: Vec<String>) -> Result<Self, String> {
        let rows: Vec<&str> = rows.iter().map(|row| row.trim()).collect();
        let width = rows.first().map_or(0, |row| row.len());
        let grid = Grid::new(width, rows.len()).map_err(|error| error.to_string())?;
        let (mut field, mut covers) =
            (Minefield::new(grid, []), PerCell::filled(grid, Cover::Covered));
        for cell in grid.cells() {
            let row = Some(rows[usize::from(cell.y)].as_bytes()).filter(|row| row.len() == width);
            let spelling =
                row.and_then(|row| SPELLING.iter().find(|it| it.0 == row[usize::from(cell.x)]));
            let &(_, mined, cover) = spelling.ok_or_else(|| {
                format!("row {} of the board is not {width} of .*oFfQq", cell.y + 1)
            })?;
            field.set_mine(cell, mined);
            covers[cell] = cover;
        }
        Board::with_covers(field, covers).try_into().map_err(|error: Unplayable| error.to_string())
    }
}
