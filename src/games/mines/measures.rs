//! How much work a board is, and how much of it is done.

use serde::Serialize;

use super::{Cell, Minefield, PerCell};

/// The measures that players compare boards by.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Measures {
    /// Columns.
    pub width: u8,
    /// Rows.
    pub height: u8,
    /// Mines.
    pub mines: usize,
    /// 3BV, the fewest left clicks that win: one for each opening, and one for each number that
    /// no flood reaches.
    #[serde(rename = "3bv")]
    pub bbbv: usize,
    /// Connected groups of cells that touch no mine.
    pub openings: usize,
    /// Connected groups of the numbers that no flood reaches.
    pub islands: usize,
}

impl Measures {
    /// Measures a field.
    pub fn of(field: &Minefield) -> Self {
        Progress::new(field).measures
    }
}

/// Follows a game's reveals, to know how much of its 3BV is solved.
#[derive(Clone, Debug)]
pub(super) struct Progress {
    pub measures: Measures,
    pub solved: usize,
    /// A unit of 3BV is an opening, or a number that no flood reaches.
    unit_of: PerCell<u16>,
    /// For each unit, how many of its cells are still covered.
    cells_left: Vec<u16>,
}

/// Mines, and numbers on the rim of an opening, belong to no unit.
const NO_UNIT: u16 = u16::MAX;
const UNSEEN: u16 = u16::MAX - 1;

impl Progress {
    pub fn new(field: &Minefield) -> Self {
        let grid = field.grid();
        let mut unit_of =
            PerCell::from_fn(grid, |cell| if field.is_mine(cell) { NO_UNIT } else { UNSEEN });
        let mut cells_left = Vec::new();

        grid.cells().for_each(|start| {
            if unit_of[start] == UNSEEN && field.is_zero(start) {
                let (unit, mut zeros) = (cells_left.len() as u16, 1);
                unit_of[start] = unit;
                grid.flood(start, |cell, _| {
                    if unit_of[cell] != UNSEEN {
                        return false;
                    }
                    let zero = field.is_zero(cell);
                    unit_of[cell] = if zero { unit } else { NO_UNIT };
                    zeros += u16::from(zero);
                    zero
                });
                cells_left.push(zeros);
            }
        });
        let openings = cells_left.len();

        // What no opening reached is a unit of its own.
        let mut claim = |cell| {
            let unseen = unit_of[cell] == UNSEEN;
            if unseen {
                unit_of[cell] = cells_left.len() as u16;
                cells_left.push(1);
            }
            unseen
        };
        let mut islands = 0;
        grid.cells().for_each(|start| {
            if claim(start) {
                islands += 1;
                grid.flood(start, |cell, _| claim(cell));
            }
        });

        let (width, height, mines) = (grid.width(), grid.height(), field.mines());
        let measures = Measures { width, height, mines, bbbv: cells_left.len(), openings, islands };
        Self { measures, solved: 0, unit_of, cells_left }
    }

    /// Responds to a cell being opened.
    pub fn reveal(&mut self, cell: Cell) {
        if let Some(left) = self.cells_left.get_mut(usize::from(self.unit_of[cell])) {
            *left -= 1;
            self.solved += usize::from(*left == 0);
        }
    }
}
