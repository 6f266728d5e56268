//! Where the mines are, and the numbers that they make.

use super::{Cell, Grid, PerCell};

/// A layout of mines.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Minefield {
    mined: PerCell<bool>,
    numbers: PerCell<u8>,
    mines: usize,
}

impl Minefield {
    /// A field with mines in these cells, which are on the board.
    pub fn new(grid: Grid, mines: impl IntoIterator<Item = Cell>) -> Self {
        let (mined, numbers) = (PerCell::filled(grid, false), PerCell::filled(grid, 0));
        let mut field = Self { mined, numbers, mines: 0 };
        mines.into_iter().for_each(|cell| field.set_mine(cell, true));
        field
    }

    /// Lays or lifts a mine.
    ///
    /// No cell ever counts the mines around it. Each mine raises its neighbours' numbers as it
    /// is laid, and there are far fewer mines than cells.
    #[inline]
    pub fn set_mine(&mut self, cell: Cell, mined: bool) {
        if std::mem::replace(&mut self.mined[cell], mined) != mined {
            let change = if mined { 1 } else { -1 };
            self.mines = self.mines.wrapping_add_signed(change.into());
            for neighbour in self.grid().neighbours(cell) {
                self.numbers[neighbour] = self.numbers[neighbour].wrapping_add_signed(change);
            }
        }
    }

    /// Its shape.
    #[inline]
    pub fn grid(&self) -> Grid {
        self.mined.grid()
    }

    /// How many mines there are.
    pub fn mines(&self) -> usize {
        self.mines
    }

    /// Whether `cell` has a mine.
    #[inline]
    pub fn is_mine(&self, cell: Cell) -> bool {
        self.mined[cell]
    }

    /// How many mines touch `cell`.
    #[inline]
    pub fn number(&self, cell: Cell) -> u8 {
        self.numbers[cell]
    }

    /// Whether `cell` is safe and touches no mine, so that opening it floods.
    #[inline]
    pub fn is_zero(&self, cell: Cell) -> bool {
        self.numbers[cell] == 0 && !self.mined[cell]
    }

    /// The field as text, a row at a time: `*` for a mine and `.` for a safe cell.
    pub fn rows(&self) -> Vec<String> {
        let symbol = |&mined: &bool| if mined { '*' } else { '.' };
        self.mined.rows().map(|row| row.iter().map(symbol).collect()).collect()
    }
}
