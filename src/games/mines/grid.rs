//! Cells, their neighbours, and the flood that spreads through them.

use std::collections::VecDeque;
use std::fmt;
use std::ops::{Index, IndexMut};

use serde::{Deserialize, Serialize};

/// A cell's column and row, from 0 at the top left.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(from = "[u8; 2]", into = "[u8; 2]")]
pub struct Cell {
    /// The column.
    pub x: u8,
    /// The row.
    pub y: u8,
}

impl Cell {
    /// The cell in column `x` of row `y`.
    pub const fn new(x: u8, y: u8) -> Self {
        Self { x, y }
    }

    /// The king's moves that it takes to reach `other`.
    pub fn distance(self, other: Self) -> u8 {
        self.x.abs_diff(other.x).max(self.y.abs_diff(other.y))
    }
}

impl From<[u8; 2]> for Cell {
    fn from([x, y]: [u8; 2]) -> Self {
        Self { x, y }
    }
}

impl From<Cell> for [u8; 2] {
    fn from(cell: Cell) -> Self {
        [cell.x, cell.y]
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "({}, {})", self.x, self.y)
    }
}

/// A board cannot have this width and height.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error("a board of {0}x{1} is outside the limits: 1 to 255 cells a side")]
pub struct GridError(pub usize, pub usize);

/// The shape of a board: 1 to 255 cells a side.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "[usize; 2]", into = "[usize; 2]")]
pub struct Grid {
    width: u8,
    height: u8,
}

const DIRECTIONS: [(i8, i8); 8] =
    [(-1, -1), (0, -1), (1, -1), (-1, 0), (1, 0), (-1, 1), (0, 1), (1, 1)];

impl Grid {
    /// A grid of `width` columns and `height` rows.
    pub const fn new(width: usize, height: usize) -> Result<Self, GridError> {
        match (width, height) {
            (1..=255, 1..=255) => Ok(Self { width: width as u8, height: height as u8 }),
            _ => Err(GridError(width, height)),
        }
    }

    /// The number of columns.
    pub const fn width(self) -> u8 {
        self.width
    }

    /// The number of rows.
    pub const fn height(self) -> u8 {
        self.height
    }

    /// The number of cells.
    pub const fn area(self) -> usize {
        self.width as usize * self.height as usize
    }

    /// The cell in the middle.
    pub const fn center(self) -> Cell {
        Cell::new(self.width / 2, self.height / 2)
    }

    /// Whether `cell` is on the board.
    #[inline]
    pub const fn contains(self, cell: Cell) -> bool {
        cell.x < self.width && cell.y < self.height
    }

    /// The cell at these coordinates, if they are on the board.
    pub fn cell(self, x: i32, y: i32) -> Option<Cell> {
        Some(Cell::new(x.try_into().ok()?, y.try_into().ok()?)).filter(|&cell| self.contains(cell))
    }

    /// Every cell, in reading order.
    #[inline]
    pub fn cells(self) -> impl Iterator<Item = Cell> + Clone {
        (0..self.height).flat_map(move |y| (0..self.width).map(move |x| Cell::new(x, y)))
    }

    /// The cells that touch `cell`, in reading order: eight, or fewer at an edge.
    ///
    /// Numbering, flood, chord and solver all come here, so none can get the edges wrong.
    #[inline]
    pub fn neighbours(self, cell: Cell) -> impl Iterator<Item = Cell> + Clone {
        // A step back from 0 wraps to 255, which no board reaches.
        let step = move |&(dx, dy)| {
            Cell::new(cell.x.wrapping_add_signed(dx), cell.y.wrapping_add_signed(dy))
        };
        DIRECTIONS.iter().map(step).filter(move |&neighbour| self.contains(neighbour))
    }

    /// Spreads breadth-first from `start`. Each neighbour of a cell in the queue is offered to
    /// `enter`, together with that cell, and joins the queue if the answer is true.
    ///
    /// The queue is on the heap. Recursion would overflow the stack on a large, empty board.
    #[inline]
    pub fn flood(self, start: Cell, mut enter: impl FnMut(Cell, Cell) -> bool) {
        let mut queue = VecDeque::from([start]);
        while let Some(from) = queue.pop_front() {
            for neighbour in self.neighbours(from) {
                if enter(neighbour, from) {
                    queue.push_back(neighbour);
                }
            }
        }
    }
}

impl TryFrom<[usize; 2]> for Grid {
    type Error = GridError;

    fn try_from([width, height]: [usize; 2]) -> Result<Self, GridError> {
        Self::new(width, height)
    }
}

impl From<Grid> for [usize; 2] {
    fn from(grid: Grid) -> Self {
        [grid.width.into(), grid.height.into()]
    }
}

impl fmt::Display for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.width, self.height)
    }
}

/// A value for each cell of a grid. Index it with a [`Cell`] that is on the board.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PerCell<T> {
    grid: Grid,
    values: Vec<T>,
}

impl<T> PerCell<T> {
    /// The same value for every cell.
    pub fn filled(grid: Grid, value: T) -> Self
    where
        T: Clone,
    {
        Self { grid, values: vec![value; grid.area()] }
    }

    /// The value that `value_of` gives for each cell.
    pub fn from_fn(grid: Grid, mut value_of: impl FnMut(Cell) -> T) -> Self {
        let mut values = Vec::with_capacity(grid.area());
        for y in 0..grid.height {
            values.extend((0..grid.width).map(|x| value_of(Cell::new(x, y))));
        }
        Self { grid, values }
    }

    /// Its grid.
    #[inline]
    pub fn grid(&self) -> Grid {
        self.grid
    }

    /// The values, a row at a time.
    pub fn rows(&self) -> impl Iterator<Item = &[T]> {
        self.values.chunks(self.grid.width.into())
    }

    #[inline]
    fn offset(&self, cell: Cell) -> usize {
        usize::from(cell.y) * usize::from(self.grid.width) + usize::from(cell.x)
    }
}

impl<T> Index<Cell> for PerCell<T> {
    type Output = T;

    #[inline]
    fn index(&self, cell: Cell) -> &T {
        &self.values[self.offset(cell)]
    }
}

impl<T> IndexMut<Cell> for PerCell<T> {
    #[inline]
    fn index_mut(&mut self, cell: Cell) -> &mut T {
        let offset = self.offset(cell);
        &mut self.values[offset]
    }
}
