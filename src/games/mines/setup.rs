//! How a game of Minesweeper begins, and what can happen in it: the stuff of its replays.

use serde::{Deserialize, Serialize};

use super::{Board, Cell, Cover, FirstClick, Grid, Level, Minefield, PerCell, Status};
use crate::game::Button;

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
    /// A dealt game with the usual options.
    pub fn new(level: Level, first_click: FirstClick, seed: u64) -> Self {
        Self {
            seed,
            board: Source::Dealt { level, first_click },
            question_marks: false,
            left_chord: true,
        }
    }

    /// A game on a given board, with the usual options.
    pub fn on(board: GivenBoard) -> Self {
        Self { seed: 0, board: Source::Given(board), question_marks: false, left_chord: true }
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

/// Something that the player did, with its time stamp in milliseconds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Event(pub u32, pub Action);

/// Where the pointer is, in 256ths of a cell from the board's top left corner. It may be off the
/// board.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Point(pub i32, pub i32);

impl Point {
    /// The point at a pixel, on a board whose cells are `cell_size` pixels wide.
    pub fn at_pixel(x: i32, y: i32, cell_size: i32) -> Self {
        // Rounding up keeps a pixel within its own cell, and lets it be found again.
        let along =
            |at: i32| (i64::from(at) * 256 + i64::from(cell_size) - 1).div_euclid(cell_size.into());
        let within = |at: i32| {
            along(at).min(i64::from(at.div_euclid(cell_size)) * 256 + 255).clamp(-1 << 24, 1 << 24)
                as i32
        };
        Self(within(x), within(y))
    }

    /// The middle of a cell.
    pub fn center_of(cell: Cell) -> Self {
        Self(i32::from(cell.x) * 256 + 128, i32::from(cell.y) * 256 + 128)
    }

    /// Its pixel, on a board whose cells are `cell_size` pixels wide.
    pub fn pixel(self, cell_size: i32) -> (i32, i32) {
        let along =
            |at: i32| ((i64::from(at.clamp(-1 << 24, 1 << 24)) * i64::from(cell_size)) >> 8) as i32;
        (along(self.0), along(self.1))
    }

    /// The cell that it is in, if that is on the board.
    pub fn cell(self, grid: Grid) -> Option<Cell> {
        grid.cell(self.0 >> 8, self.1 >> 8)
    }
}

/// What the player can do.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Action {
    /// The pointer moves to this cell, or off the board.
    Point(Option<Cell>),
    /// The pointer moves to this very point.
    Move(Point),
    /// A mouse button goes down.
    Press(Button),
    /// A mouse button comes up.
    Release(Button),
    /// The buttons are let go without acting.
    Cancel,
    /// The keyboard's cursor moves to this cell.
    Cursor(Cell),
    /// The keyboard opens this cell, or chords on it if it is open.
    Open(Cell),
    /// The keyboard flags this cell.
    Flag(Cell),
    /// The view scrolls to have this cell at its top left.
    Scroll(Cell),
    /// The face is pushed in, or not.
    Face(bool),
    /// Starts the clock before any cell is opened, as another program's recording may.
    StartClock,
    /// Begins a game on the next board.
    New,
    /// Begins a game on the same board.
    Retry,
    /// Has a board that is still to be dealt come from this seed.
    Seed(u64),
    /// Turns question marks on or off.
    QuestionMarks(bool),
    /// Has the left button place flags, as suits a touchpad, or stops that.
    FlagMode(bool),
    /// Asks for a hint.
    Hint,
    /// Shows or hides every cell's chance of a mine.
    Odds,
}

impl Action {
    /// The cell that it names, if any.
    pub(super) fn cell(self) -> Option<Cell> {
        match self {
            Self::Point(cell) => cell,
            Self::Cursor(cell) | Self::Open(cell) | Self::Flag(cell) | Self::Scroll(cell) => {
                Some(cell)
            }
            _ => None,
        }
    }
}
