//! The rules: what opening, flagging and chording do. They know no pixels, keys or clocks.

use serde::Serialize;

use super::{Cell, Grid, Minefield, PerCell};

/// What lies on a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cover {
    /// A plain lid.
    Covered,
    /// A flag, which stops a click, a chord and a flood alike.
    Flagged,
    /// A question mark, which stops nothing.
    Questioned,
    /// Nothing.
    Open,
}

impl Cover {
    /// Whether the cell can be opened.
    #[inline]
    pub fn can_open(self) -> bool {
        matches!(self, Self::Covered | Self::Questioned)
    }
}

/// Something to do to a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Move {
    /// Open the cell, and flood if it touches no mine.
    Reveal(Cell),
    /// Put a flag on the cell, or take it off.
    Flag(Cell),
    /// If the open cell has as many flags around it as its number, open its other neighbours.
    Chord(Cell),
}

impl Move {
    /// The cell that it is made on.
    #[inline]
    pub fn cell(self) -> Cell {
        let (Self::Reveal(cell) | Self::Flag(cell) | Self::Chord(cell)) = self;
        cell
    }
}

/// A cell was opened. The board reports these in order, and the rest of the game responds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Reveal {
    /// The cell.
    pub cell: Cell,
    /// The empty cell whose flood reached it, or the cell itself if the player chose it.
    pub from: Cell,
}

/// Where a game stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Status {
    /// There are safe cells left to open.
    Playing,
    /// Every safe cell is open. Flags play no part.
    Won,
    /// A mine was opened.
    Lost,
}

/// A minefield, and what covers it.
///
/// ```
/// use blitcade::games::mines::{Board, Cell, Grid, Minefield, Move, Status};
///
/// let mut board = Board::new(Minefield::new(Grid::new(4, 1)?, [Cell::new(3, 0)]));
/// let mut reveals = Vec::new();
/// board.play(Move::Reveal(Cell::new(0, 0)), &mut reveals);
/// assert_eq!(reveals.len(), 3);
/// assert_eq!(board.status(), Status::Won);
/// # Ok::<(), blitcade::games::mines::GridError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Board {
    field: Minefield,
    covers: PerCell<Cover>,
    opened: usize,
    flags: usize,
    exploded: bool,
    /// Whether taking a flag off leaves a question mark.
    pub question_marks: bool,
}

impl Board {
    /// A board with every cell covered.
    pub fn new(field: Minefield) -> Self {
        let covers = PerCell::filled(field.grid(), Cover::Covered);
        Self { field, covers, opened: 0, flags: 0, exploded: false, question_marks: false }
    }

    /// A board in mid-game. The covers must be for the field's grid, and no mine may be open.
    pub fn with_covers(field: Minefield, covers: PerCell<Cover>) -> Self {
        let count = |cover| field.grid().cells().filter(|&cell| covers[cell] == cover).count();
        let (opened, flags) = (count(Cover::Open), count(Cover::Flagged));
        Self { field, covers, opened, flags, exploded: false, question_marks: false }
    }

    /// Slides the mines under a board that has only flags on it yet.
    pub(super) fn lay(&mut self, field: Minefield) {
        self.field = field;
    }

    /// Its mines.
    pub fn field(&self) -> &Minefield {
        &self.field
    }

    /// Its shape.
    pub fn grid(&self) -> Grid {
        self.field.grid()
    }

    /// What lies on `cell`.
    pub fn cover(&self, cell: Cell) -> Cover {
        self.covers[cell]
    }

    /// How many safe cells are open.
    pub fn opened(&self) -> usize {
        self.opened
    }

    /// How many flags stand.
    pub fn flags(&self) -> usize {
        self.flags
    }

    /// Whether it is won, lost or neither.
    pub fn status(&self) -> Status {
        if self.exploded {
            Status::Lost
        } else if self.opened + self.field.mines() == self.grid().area() {
            Status::Won
        } else {
            Status::Playing
        }
    }

    /// Makes a move, and adds each cell that it opens to `reveals`. A move off the board, or
    /// after the end, does nothing.
    pub fn play(&mut self, chosen: Move, reveals: &mut Vec<Reveal>) {
        let cell = chosen.cell();
        if self.status() == Status::Playing && self.grid().contains(cell) {
            match chosen {
                Move::Reveal(_) => self.reveal(cell, reveals),
                Move::Flag(_) => self.flag(cell),
                Move::Chord(_) => self.chord(cell, reveals),
            }
        }
    }

    fn reveal(&mut self, cell: Cell, reveals: &mut Vec<Reveal>) {
        if self.open(cell, cell, reveals) {
            self.grid().flood(cell, |neighbour, from| self.open(neighbour, from, reveals));
        }
    }

    /// Opens one cell if it can be opened, and says whether a flood goes on from it.
    #[inline]
    fn open(&mut self, cell: Cell, from: Cell, reveals: &mut Vec<Reveal>) -> bool {
        if !self.covers[cell].can_open() {
            return false;
        }
        self.covers[cell] = Cover::Open;
        reveals.push(Reveal { cell, from });
        if self.field.is_mine(cell) {
            self.exploded = true;
        } else {
            self.opened += 1;
        }
        self.field.is_zero(cell)
    }

    fn flag(&mut self, cell: Cell) {
        let before = self.covers[cell];
        let after = match before {
            Cover::Covered => Cover::Flagged,
            Cover::Flagged if self.question_marks => Cover::Questioned,
            Cover::Flagged | Cover::Questioned => Cover::Covered,
            Cover::Open => Cover::Open,
        };
        self.covers[cell] = after;
        self.flags += usize::from(after == Cover::Flagged);
        self.flags -= usize::from(before == Cover::Flagged);
    }

    fn chord(&mut self, cell: Cell, reveals: &mut Vec<Reveal>) {
        let neighbours = self.grid().neighbours(cell);
        let flags = neighbours.clone().filter(|&it| self.covers[it] == Cover::Flagged).count();
        if self.covers[cell] == Cover::Open && flags == usize::from(self.field.number(cell)) {
            neighbours.for_each(|neighbour| self.reveal(neighbour, reveals));
        }
    }
}
