//! Hints that teach: the simplest certain move, with the numbers that prove it.

use super::frontier::{self, Group};
use super::knowledge::{Fact, Knowledge};
use super::sweep::{self, Sweep};
use super::{Budget, Position, Unsolved, odds};
use crate::games::mines::{Cell, PerCell};

/// What a [`Hint`] says of its cell.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Verdict {
    /// It is certainly safe.
    Safe,
    /// It is certainly a mine, and no cell is certainly safe.
    Mine,
    /// No cell is certainly safe, and this is the safest.
    Guess {
        /// Its chance of a mine.
        risk: f64,
    },
}

/// Advice about one cell.
#[derive(Clone, Debug, PartialEq)]
pub struct Hint {
    /// The cell.
    pub cell: Cell,
    /// What is known of it.
    pub verdict: Verdict,
    /// Open cells whose numbers prove the verdict, with no help from any other unless it
    /// `needs_count`. A guess has none.
    pub proof: Vec<Cell>,
    /// Whether the proof needs the count of mines left as well: the total, less those that other
    /// numbers have placed.
    pub needs_count: bool,
}

/// Of the cells that the quick rules settle, this many of the nearest compete to be the hint.
const CANDIDATES: usize = 16;
/// A place that is later than that of any finding of the quick rules.
const AFTER_ALL_FINDINGS: u16 = u16::MAX;
/// Grouping a clue and ordering its bundles costs about this many steps of the [`Budget`].
const STEPS_PER_CLUE: usize = 500;

/// The best advice for a position, by preference about a cell `near` the player's attention.
///
/// It is a safe cell if there is one. Otherwise it is a mine that the player does not know, by
/// `is_known`, and failing that the safest guess. A position with no covered cell is an error.
pub fn hint(
    position: &Position,
    near: Cell,
    is_known: impl Fn(Cell) -> bool,
) -> Result<Hint, Unsolved> {
    let knowledge = &Knowledge::of(position)?;
    let mut prover = Prover::new(knowledge, near);
    let is_new = |cell| !is_known(cell);
    if let Some(hint) = prover
        .by_quick_rules(Fact::Safe, is_new)
        .or_else(|| prover.by_quick_rules(Fact::Safe, |_| true))
    {
        return Ok(hint);
    }
    let mut sweeps = Vec::new();
    for group in sweep::groups(knowledge) {
        let sweep = Sweep::new(group, &mut prover.budget)?;
        if let Some(hint) = prover.by_group(&sweep, Fact::Safe, |_| true) {
            return Ok(hint);
        }
        sweeps.push(sweep);
    }
    let chances = odds::chances(knowledge, &sweeps, &mut prover.budget)?;
    prover
        .by_count(&chances, Fact::Safe, |_| true)
        .or_else(|| prover.by_quick_rules(Fact::Mine, is_new))
        .or_else(|| sweeps.iter().find_map(|sweep| prover.by_group(sweep, Fact::Mine, is_new)))
        .or_else(|| prover.by_count(&chances, Fact::Mine, is_new))
        .or_else(|| prover.best_guess(&chances))
        .ok_or(Unsolved::TooManyMines { room: 0, total: position.mines })
}

struct Prover<'a> {
    knowledge: &'a Knowledge,
    /// For each cell that the quick rules settled, its place among their findings.
    found_at: PerCell<Option<u16>>,
    near: Cell,
    budget: Budget,
}

impl<'a> Prover<'a> {
    fn new(knowledge: &'a Knowledge, near: Cell) -> Self {
        let mut found_at = PerCell::filled(knowledge.grid(), None);
        (0..=u16::MAX)
            .zip(&knowledge.findings)
            .for_each(|(n, finding)| found_at[finding.cell] = Some(n));
        Self { knowledge, found_at, near, budget: Budget::INTERACTIVE }
    }

    fn nearest(&self, cells: impl Iterator<Item = Cell>) -> Option<Cell> {
        cells.min_by_key(|cell| cell.distance(self.near))
    }

    fn by_quick_rules(&self, fact: Fact, wanted: impl Fn(Cell) -> bool) -> Option<Hint> {
        let findings = (0..=u16::MAX).zip(&self.knowledge.findings);
        let mut found: Vec<_> = findings
            .filter(|(_, it)| self.knowledge.cells[it.cell].fact == fact && wanted(it.cell))
            .collect();
        // The earliest finding rests on the least, so it always competes.
        found.get_mut(1..)?.sort_by_key(|(_, finding)| finding.cell.distance(self.near));
        let hints = found.iter().take(CANDIDATES).map(|&(n, finding)| {
            certain(finding.cell, fact, self.with_grounds(finding.by.map(|clue| (clue, n))), false)
        });
        hints.min_by_key(|hint| (hint.proof.len(), hint.cell.distance(self.near)))
    }

    fn by_group(
        &mut self,
        sweep: &Sweep,
        fact: Fact,
        wanted: impl Fn(Cell) -> bool,
    ) -> Option<Hint> {
        let certain_cells =
            sweep.certainties().filter(|it| it.1 == fact).flat_map(|it| it.0.cells.clone());
        let cell = self.nearest(certain_cells.filter(|&cell| wanted(cell)))?;
        let needed = self.needed_clues(&sweep.group, cell);
        Some(certain(
            cell,
            fact,
            self.with_grounds(needed.into_iter().map(|clue| (clue, AFTER_ALL_FINDINGS))),
            false,
        ))
    }

    /// Leaves out each clue, farthest first, that `cell` is certain without. If the budget runs
    /// out, the proof is just longer than it need be.
    fn needed_clues(&mut self, group: &Group, cell: Cell) -> Vec<Cell> {
        let mut needed: Vec<Cell> = group.clues.iter().map(|clue| clue.cell).collect();
        needed.sort_by_key(|clue| clue.distance(cell));
        for n in (0..needed.len()).rev() {
            let clue = needed.remove(n);
            match self.is_certain(cell, &needed) {
                Ok(true) => {}
                Ok(false) => needed.insert(n, clue),
                Err(_) => return [needed, vec![clue]].concat(),
            }
        }
        needed
    }

    fn is_certain(&mut self, cell: Cell, clues: &[Cell]) -> Result<bool, Unsolved> {
        self.budget.spend(self.knowledge.grid().area() + STEPS_PER_CLUE * clues.len())?;
        let holds_cell =
            |group: &Group| group.bundles.iter().any(|bundle| bundle.cells.contains(&cell));
        let Some(group) = frontier::groups(self.knowledge, clues).into_iter().find(holds_cell)
        else {
            return Ok(false);
        };
        let sweep = Sweep::new(group, &mut self.budget)?;
        Ok(sweep.certainties().any(|(bundle, _)| bundle.cells.contains(&cell)))
    }

    /// Counting the mines left leans on every number that has unknown cells around it.
    fn by_count(
        &self,
        chances: &PerCell<Option<f64>>,
        fact: Fact,
        wanted: impl Fn(Cell) -> bool,
    ) -> Option<Hint> {
        let chance = Some(if fact == Fact::Mine { 1.0 } else { 0.0 });
        let cell =
            self.nearest(chances.grid().cells().filter(|&it| chances[it] == chance && wanted(it)))?;
        Some(certain(cell, fact, self.knowledge.live_clues().collect(), true))
    }

    /// Among equals, a corner or an edge is likelier to open an area.
    fn best_guess(&self, chances: &PerCell<Option<f64>>) -> Option<Hint> {
        let grid = chances.grid();
        let covered = grid.cells().filter_map(|cell| Some((cell, chances[cell]?)));
        // Chances that differ only by rounding rank the same.
        let rank = |&(cell, risk): &(Cell, f64)| {
            ((risk * 1e12) as u64, grid.neighbours(cell).count(), cell.distance(self.near))
        };
        let (cell, risk) = covered.min_by_key(rank)?;
        Some(Hint { cell, verdict: Verdict::Guess { risk }, proof: Vec::new(), needs_count: false })
    }

    /// The given clues, and those that they rest on. A clue that was used for finding `n` rests
    /// on whatever settled its neighbours before then.
    fn with_grounds(&self, clues: impl IntoIterator<Item = (Cell, u16)>) -> Vec<Cell> {
        let grid = self.knowledge.grid();
        let (mut proof, mut traced) = (Vec::new(), PerCell::filled(grid, false));
        let mut to_trace: Vec<_> = clues.into_iter().collect();
        while let Some((clue, used_at)) = to_trace.pop() {
            if !std::mem::replace(&mut traced[clue], true) {
                proof.push(clue);
            }
            for cell in grid.neighbours(clue) {
                if let Some(n) = self.found_at[cell].filter(|&n| n < used_at)
                    && !std::mem::replace(&mut traced[cell], true)
                {
                    to_trace
                        .extend(self.knowledge.findings[usize::from(n)].by.map(|clue| (clue, n)));
                }
            }
        }
        proof
    }
}

fn certain(cell: Cell, fact: Fact, proof: Vec<Cell>, needs_count: bool) -> Hint {
    Hint {
        cell,
        verdict: if fact == Fact::Mine { Verdict::Mine } else { Verdict::Safe },
        proof,
        needs_count,
    }
}
