//! Deals boards that deduction alone can clear.
//!
//! First it deals ordinary boards until one passes, which makes every no-guess board equally
//! likely. Where those are too rare, on dense or huge boards, it turns to `repair`.

use super::knowledge::{Fact, Knowledge};
use super::odds::{self, Tally};
use super::sweep::{self, Sweep};
use super::{Budget, Unsolved, repair};
use crate::games::mines::deal::Dealer;
use crate::games::mines::{Cell, Minefield};

/// Fresh boards are dealt until they add up to this many cells: a hundred on Expert.
const CELLS_TO_SAMPLE: usize = 48_000;
const MOST_SAMPLES: usize = 500;

pub(in crate::games::mines) fn deal_no_guess(dealer: &mut Dealer) -> Option<Minefield> {
    let (start, grid) = (dealer.start, dealer.level.grid());
    let mut budget = Budget::INTERACTIVE;
    let blank = Knowledge::blank(grid, dealer.level.mines());
    (0..(CELLS_TO_SAMPLE / grid.area()).min(MOST_SAMPLES))
        .map(|_| dealer.scatter())
        .find(|field| {
            !has_coin_toss(field, start)
                && Player::new(&blank, start).clears(field, &mut budget) == Ok(true)
        })
        .or_else(|| repair::deal(dealer, &blank))
}

/// Whether deduction alone, the mine count included, clears `field` from a click on `start`.
pub fn needs_no_guess(
    field: &Minefield,
    start: Cell,
    mut budget: Budget,
) -> Result<bool, Unsolved> {
    if !field.grid().contains(start) || field.is_mine(start) {
        return Ok(false);
    }
    Player::new(&Knowledge::blank(field.grid(), field.mines()), start).clears(field, &mut budget)
}

/// Whether some mine could swap places with the safe cell beside it and change no number. That
/// dooms most of the boards that fail, and costs far less to see than playing them.
fn has_coin_toss(field: &Minefield, start: Cell) -> bool {
    let grid = field.grid();
    // No safe cell, and so no number, touches `near` without touching `far`.
    let blind_side = |near: Cell, far: Cell| {
        grid.neighbours(near).all(|it| it.distance(far) <= 1 || field.is_mine(it))
    };
    let is_toss = |a: Cell, b: Cell| {
        grid.contains(b)
            && field.is_mine(a) != field.is_mine(b)
            && (a != start && b != start)
            && blind_side(a, b)
            && blind_side(b, a)
    };
    // Away from the edges it takes six mines, which is rare enough to leave to the solver.
    let (right, bottom) = (grid.width() - 1, grid.height() - 1);
    (0..=right).any(|x| {
        is_toss(Cell::new(x, 0), Cell::new(x, 1))
            || is_toss(Cell::new(x, bottom), Cell::new(x, bottom.wrapping_sub(1)))
    }) || (0..=bottom).any(|y| {
        is_toss(Cell::new(0, y), Cell::new(1, y))
            || is_toss(Cell::new(right, y), Cell::new(right.wrapping_sub(1), y))
    })
}

/// Plays a field, opening only what it has proved safe.
pub(super) struct Player {
    pub knowledge: Knowledge,
    /// How many of the findings have been acted on.
    acted_on: usize,
}

impl Player {
    pub fn new(blank: &Knowledge, start: Cell) -> Self {
        let mut knowledge = blank.clone();
        knowledge.settle(start, Fact::Safe, [start; 2]);
        Self { knowledge, acted_on: 0 }
    }

    /// Plays on by the quick rules, and says whether that finished the board.
    pub fn finishes_quickly(&mut self, field: &Minefield) -> bool {
        let knowledge = &mut self.knowledge;
        loop {
            while let Some(finding) = knowledge.findings.get(self.acted_on) {
                self.acted_on += 1;
                if knowledge.cells[finding.cell].fact == Fact::Safe {
                    knowledge.open(finding.cell, field.number(finding.cell));
                }
            }
            let progress = knowledge.apply_singles().expect("a real field is possible")
                || knowledge.apply_a_pair();
            if !progress {
                // With no mines left, or nothing but mines, the count settles the rest.
                let mines_left = knowledge.mines_left();
                return mines_left == 0 || mines_left == knowledge.unknown as isize;
            }
        }
    }

    /// Plays on by every means, and says whether that finished the board.
    fn clears(mut self, field: &Minefield, budget: &mut Budget) -> Result<bool, Unsolved> {
        while !self.finishes_quickly(field) {
            let certain = hard_certainties(&self.knowledge, budget)?;
            if !certain.iter().any(|&(_, fact)| fact == Fact::Safe) {
                return Ok(false);
            }
            certain
                .into_iter()
                .for_each(|(cell, fact)| self.knowledge.settle(cell, fact, [cell; 2]));
        }
        Ok(true)
    }
}

/// Some cells that are certain though the quick rules cannot tell. If any cell is certainly
/// safe, one is among them.
fn hard_certainties(
    knowledge: &Knowledge,
    budget: &mut Budget,
) -> Result<Vec<(Cell, Fact)>, Unsolved> {
    budget.spend(knowledge.grid().area())?;
    let mut sweeps = Vec::new();
    for group in sweep::groups(knowledge) {
        let sweep = Sweep::new(group, budget)?;
        if sweep.certainties().any(|(_, fact)| fact == Fact::Safe) {
            let cells = sweep
                .certainties()
                .flat_map(|(bundle, fact)| bundle.cells.iter().map(move |&it| (it, fact)));
            return Ok(cells.collect());
        }
        sweeps.push(sweep);
    }
    if !Tally::new(knowledge, &sweeps)?.count_matters() {
        return Ok(Vec::new());
    }
    let chances = odds::chances(knowledge, &sweeps, budget)?;
    let safe = knowledge.grid().cells().filter(|&cell| chances[cell] == Some(0.0));
    Ok(safe.map(|cell| (cell, Fact::Safe)).collect())
}
