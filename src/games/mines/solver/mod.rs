//! One exact solver, which sees only what the player sees. It deals no-guess boards, gives
//! hints and works out probabilities.
//!
//! It goes from cheap to dear:
//!
//! 1. `knowledge` settles what one number, or two side by side, can prove.
//! 2. `frontier` splits the rest into groups of cells that numbers tie together.
//! 3. `order` and `sweep` turn each group into a graph whose paths are its layouts.
//! 4. `odds` counts those paths, with the total number of mines taken into account.
//!
//! ```
//! use blitcade::games::mines::{Cell, formats, solver};
//!
//! let position = formats::parse_position("3x2x1\nHHH\n111\n")?;
//! let odds = solver::probabilities(&position, solver::Budget::ANALYSIS)?;
//! assert_eq!(odds[Cell::new(0, 0)], Some(0.0));
//! assert_eq!(odds[Cell::new(1, 0)], Some(1.0));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod count;
mod frontier;
mod hint;
mod knowledge;
mod no_guess;
mod odds;
mod order;
mod repair;
mod sweep;

pub use hint::{Hint, Verdict, hint};
pub(super) use no_guess::deal_no_guess;
pub use no_guess::needs_no_guess;

use super::{Board, Cell, Cover, PerCell};
use knowledge::{Fact, Knowledge};

/// What a player can see. Flags are only opinions, so they are not part of it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Position {
    /// The number on each open cell.
    pub numbers: PerCell<Option<u8>>,
    /// The total number of mines.
    pub mines: usize,
}

impl Position {
    /// What can be seen of a board.
    pub fn of(board: &Board) -> Self {
        let field = board.field();
        let shown = |cell| {
            (board.cover(cell) == Cover::Open && !field.is_mine(cell)).then(|| field.number(cell))
        };
        Self { numbers: PerCell::from_fn(board.grid(), shown), mines: field.mines() }
    }
}

/// Why a position has no answer. Cells are (column, row), from 0 at the top left.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Unsolved {
    /// A number is larger than the covered cells around it.
    #[error("impossible: the {number} at {cell} touches only {covered} covered cells")]
    NumberTooBig {
        /// Where it is.
        cell: Cell,
        /// What it says.
        number: u8,
        /// The covered cells around it.
        covered: u8,
    },
    /// No layout satisfies this number together with those near it.
    #[error("impossible: the number at {0} contradicts the numbers near it")]
    NumbersDisagree(Cell),
    /// The numbers need more mines than there are.
    #[error("impossible: the numbers need at least {needed} mines, but the total is {total}")]
    TooFewMines {
        /// The fewest that fit.
        needed: usize,
        /// The position's total.
        total: usize,
    },
    /// There are more mines than the numbers leave room for.
    #[error(
        "impossible: the numbers leave room for at most {room} mines, but the total is {total}"
    )]
    TooManyMines {
        /// The most that fit.
        room: usize,
        /// The position's total.
        total: usize,
    },
    /// Layouts with fewer mines fit, and layouts with more, but none with this total.
    #[error("impossible: no layout that fits the numbers has exactly {0} mines")]
    NoSuchTotal(usize),
    /// The [`Budget`] ran out.
    #[error("too many cells are tied together: an exact answer is beyond the work limit")]
    TooHard,
}

/// A bound on the solver's work. It counts steps, not time, so every machine gets as far.
#[derive(Clone, Copy, Debug)]
pub struct Budget(u64);

impl Budget {
    /// For use between two frames: some tens of milliseconds.
    pub const INTERACTIVE: Self = Self(80_000_000);
    /// For a command: under a second, and some hundreds of megabytes.
    pub const ANALYSIS: Self = Self(600_000_000);

    /// A step is about as much work as one multiplication and addition.
    fn spend(&mut self, steps: usize) -> Result<(), Unsolved> {
        self.0 = self.0.checked_sub(steps as u64).ok_or(Unsolved::TooHard)?;
        Ok(())
    }
}

/// Each covered cell's chance of a mine, all layouts that fit being equally likely.
///
/// A chance is exactly 0 or 1 only when it is certain. Open cells have `None`.
pub fn probabilities(
    position: &Position,
    mut budget: Budget,
) -> Result<PerCell<Option<f64>>, Unsolved> {
    let knowledge = Knowledge::of(position)?;
    let sweeps = sweep::all(&knowledge, &mut budget)?;
    odds::chances(&knowledge, &sweeps, &mut budget)
}

/// The chance that none of these covered cells has a mine, as for a chord that opens them all.
/// They must be on the board.
pub fn chance_all_safe(
    position: &Position,
    cells: &[Cell],
    mut budget: Budget,
) -> Result<f64, Unsolved> {
    let (mut knowledge, mut chance) = (Knowledge::of(position)?, 1.0);
    // Each cell's chance is taken on the footing that those before it were safe.
    for &cell in cells {
        let sweeps = sweep::all(&knowledge, &mut budget)?;
        chance *= 1.0 - odds::chances(&knowledge, &sweeps, &mut budget)?[cell].unwrap_or(0.0);
        if chance == 0.0 {
            break;
        }
        if knowledge.cells[cell].fact == Fact::Unknown {
            knowledge.settle(cell, Fact::Safe, [cell; 2]);
            knowledge.apply_quick_rules()?;
        }
    }
    Ok(chance)
}
