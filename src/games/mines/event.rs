//! What can happen in a game of Minesweeper: the events of its replay.

use serde::{Deserialize, Serialize};

use super::{Cell, Grid};
use crate::game::Button;

/// Something that the player did, with its time stamp in milliseconds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Event(pub u32, pub Action);

/// Where the pointer is, in 256ths of a cell from the board's top left corner. It may be off the
/// board.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Point(pub i32, pub i32);

impl Point {
    /// The side of a cell.
    pub(super) const CELL: i32 = 256;
    /// A point is taken to be no further off than this, so that its pixel fits an `i32`.
    const FARTHEST: i32 = 1 << 24;

    /// The point at a pixel, on a board whose cells are `cell_size` pixels wide: 1 or more.
    pub fn at_pixel(x: i32, y: i32, cell_size: i32) -> Self {
        let (side, cell_size) = (i64::from(Self::CELL), i64::from(cell_size));
        let along = |pixel: i64| {
            // Rounding up lets the pixel be found again, but must not take it out of its cell.
            let rounded_up = (pixel * side + cell_size - 1).div_euclid(cell_size);
            let last_in_cell = (pixel.div_euclid(cell_size) + 1) * side - 1;
            let farthest = i64::from(Self::FARTHEST);
            rounded_up.min(last_in_cell).clamp(-farthest, farthest) as i32
        };
        Self(along(x.into()), along(y.into()))
    }

    /// The middle of a cell.
    pub fn center_of(cell: Cell) -> Self {
        let along = |at: u8| i32::from(at) * Self::CELL + Self::CELL / 2;
        Self(along(cell.x), along(cell.y))
    }

    /// Its pixel, on a board whose cells are `cell_size` pixels wide.
    pub fn pixel(self, cell_size: i32) -> (i32, i32) {
        let along = |at: i32| {
            let at = i64::from(at.clamp(-Self::FARTHEST, Self::FARTHEST));
            (at * i64::from(cell_size)).div_euclid(Self::CELL.into()) as i32
        };
        (along(self.0), along(self.1))
    }

    /// Its column and row, which may be off the board.
    pub(super) fn column_and_row(self) -> (i32, i32) {
        (self.0.div_euclid(Self::CELL), self.1.div_euclid(Self::CELL))
    }

    /// The cell that it is in, if that is on the board.
    pub fn cell(self, grid: Grid) -> Option<Cell> {
        let (column, row) = self.column_and_row();
        grid.cell(column, row)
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
    /// Whether it clears the board for another game.
    pub(super) fn restarts(self) -> bool {
        matches!(self, Self::New | Self::Retry)
    }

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
