//! Levels, and laying mines at random.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::{Cell, Grid, GridError, Minefield, solver};
use crate::game::Dice;
use crate::sprites::ShortText;
use crate::text;

/// What the first click is promised.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum FirstClick {
    /// It is safe, and may be a number.
    Classic,
    /// It opens an area, unless the board is too full for one.
    #[default]
    Opening,
    /// It opens an area, from which deduction alone clears the board.
    NoGuess,
}

impl FirstClick {
    /// Its name, as in a replay.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Classic => "classic",
            Self::Opening => "opening",
            Self::NoGuess => "no-guess",
        }
    }
}

/// Why there can be no such board.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum DealError {
    /// A side is out of range.
    #[error(transparent)]
    Grid(#[from] GridError),
    /// It has a single cell.
    #[error("the smallest board is 1x2")]
    TooSmall,
    /// No cell would be safe.
    #[error("{mines} mines leave no safe cell: a board of {grid} takes at most {}", .grid.area() - 1)]
    TooManyMines {
        /// The board.
        grid: Grid,
        /// The mines asked for.
        mines: usize,
    },
    /// The first click is off the board.
    #[error("the cell {0} is not on a board of {1}")]
    OffBoard(Cell, Grid),
    /// The search for a no-guess board reached its bound.
    #[error("found no board of {0} that needs no guess: try fewer mines")]
    NoGuessNotFound(Level),
}

/// A board's shape and its number of mines.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "[usize; 3]", into = "[usize; 3]")]
pub struct Level {
    grid: Grid,
    mines: usize,
}

impl Level {
    /// 9x9 with 10 mines.
    pub const BEGINNER: Self = Self::standard(9, 9, 10);
    /// 16x16 with 40 mines.
    pub const INTERMEDIATE: Self = Self::standard(16, 16, 40);
    /// 30x16 with 99 mines.
    pub const EXPERT: Self = Self::standard(30, 16, 99);
    /// 30x20 with 130 mines.
    pub const EVIL: Self = Self::standard(30, 20, 130);
    /// The standard levels with their names, easiest first.
    pub const NAMED: [(&str, Self); 4] = [
        ("Beginner", Self::BEGINNER),
        ("Intermediate", Self::INTERMEDIATE),
        ("Expert", Self::EXPERT),
        ("Evil", Self::EVIL),
    ];

    const fn standard(width: usize, height: usize, mines: usize) -> Self {
        let Ok(grid) = Grid::new(width, height) else { panic!("a standard level is in range") };
        Self { grid, mines }
    }

    /// Any level from 1x2 to 255x255 that leaves a cell safe.
    pub fn new(width: usize, height: usize, mines: usize) -> Result<Self, DealError> {
        match Grid::new(width, height)? {
            grid if grid.area() < 2 => Err(DealError::TooSmall),
            grid if mines >= grid.area() => Err(DealError::TooManyMines { grid, mines }),
            grid => Ok(Self { grid, mines }),
        }
    }

    /// Its shape.
    pub const fn grid(self) -> Grid {
        self.grid
    }

    /// Its number of mines.
    pub const fn mines(self) -> usize {
        self.mines
    }

    /// Its name, or "Custom".
    pub fn name(self) -> &'static str {
        Self::NAMED.iter().find(|(_, level)| *level == self).map_or("Custom", |(name, _)| name)
    }

    /// The table in which its best time is kept.
    pub fn record_table(self, first_click: FirstClick) -> ShortText {
        text!("mines-{}-{}-{}", self.grid, self.mines, first_click.name())
    }

    /// Lays the mines for a game that begins at `start`. The same arguments give the same
    /// field on every machine.
    pub fn deal(
        self,
        first_click: FirstClick,
        seed: u64,
        start: Cell,
    ) -> Result<Minefield, DealError> {
        let Self { grid, mines } = self;
        if !grid.contains(start) {
            return Err(DealError::OffBoard(start, grid));
        }
        let room_for_opening = mines + grid.neighbours(start).count() < grid.area();
        let kept_clear = u8::from(first_click != FirstClick::Classic && room_for_opening);
        let allowed = grid.cells().filter(|cell| cell.distance(start) > kept_clear).collect();
        let mut dealer = Dealer { level: self, start, allowed, dice: Dice::new(seed) };
        match first_click {
            FirstClick::NoGuess => {
                solver::deal_no_guess(&mut dealer).ok_or(DealError::NoGuessNotFound(self))
            }
            _ => Ok(dealer.scatter()),
        }
    }
}

/// Lays fields for one level and first click.
pub(super) struct Dealer {
    pub level: Level,
    pub start: Cell,
    /// The cells that may have a mine.
    pub allowed: Vec<Cell>,
    pub dice: Dice,
}

impl Dealer {
    /// A fresh field. Every layout is equally likely.
    pub fn scatter(&mut self) -> Minefield {
        let mines = self.dice.choose(&mut self.allowed, self.level.mines);
        Minefield::new(self.level.grid, mines.iter().copied())
    }
}

impl TryFrom<[usize; 3]> for Level {
    type Error = DealError;

    fn try_from([width, height, mines]: [usize; 3]) -> Result<Self, DealError> {
        Self::new(width, height, mines)
    }
}

impl From<Level> for [usize; 3] {
    fn from(Level { grid, mines }: Level) -> Self {
        [grid.width().into(), grid.height().into(), mines]
    }
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.grid, self.mines)
    }
}
