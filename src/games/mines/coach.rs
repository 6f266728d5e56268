//! The solver's help during a game: hints, odds, and the verdict after a loss.

use std::sync::Arc;

use super::review::{self, Judgement};
use super::solver::{self, Budget, Hint, Position, Unsolved};
use super::{Board, Cell, Cover, Move, PerCell, Reveal, Status};

/// Chances this close are the same but for rounding.
const SAME_CHANCE: f64 = 1e-9;

/// Each covered cell's chance of a mine, and the lowest of them.
#[derive(Debug)]
pub(super) struct Odds {
    pub chances: PerCell<Option<f64>>,
    pub least: f64,
}

impl Odds {
    pub fn of(position: &Position) -> Result<Self, Unsolved> {
        let chances = solver::probabilities(position, Budget::INTERACTIVE)?;
        Ok(Self { least: chances.rows().flatten().flatten().copied().fold(1.0, f64::min), chances })
    }

    /// Whether no cell has a lower chance than this.
    pub fn is_safest(&self, chance: f64) -> bool {
        chance <= self.least + SAME_CHANCE
    }
}

/// What the coach has to say.
#[derive(Clone, Debug, Default)]
pub(super) enum Advice {
    #[default]
    Nothing,
    FirstClickIsSafe,
    /// For the position on the board or, after a loss, the one before the fatal move.
    Hint(Hint),
    TooHard,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Coach {
    pub advice: Advice,
    /// The odds, while they are on show.
    pub odds: Option<Result<Arc<Odds>, Unsolved>>,
    /// After a loss, the odds before the fatal move and what they say of it.
    pub verdict: Option<(Arc<Odds>, Judgement)>,
    /// Mines that hints have pointed out. The next hint moves on, flagged or not.
    mines_told: Vec<Cell>,
    helped: bool,
}

impl Coach {
    pub fn has_helped(&self) -> bool {
        self.helped
    }

    pub fn hint(&self) -> Option<&Hint> {
        if let Advice::Hint(hint) = &self.advice { Some(hint) } else { None }
    }

    pub fn say_first_click_is_safe(&mut self) {
        self.advice = Advice::FirstClickIsSafe;
    }

    pub fn give_hint(&mut self, board: &Board, near: Cell) {
        self.helped = true;
        // Flags only spare the player a hint that they have no use for. They prove nothing.
        let is_known =
            |cell| board.cover(cell) == Cover::Flagged || self.mines_told.contains(&cell);
        let hint = solver::hint(&Position::of(board), near, is_known);
        self.mines_told
            .extend(hint.iter().filter(|it| it.verdict == solver::Verdict::Mine).map(|it| it.cell));
        self.advice = hint.map_or(Advice::TooHard, Advice::Hint);
    }

    /// Proves a safe cell `near` the one that was guessed at, if there is any.
    pub fn prove_safe_move(&mut self, position: &Position, near: Cell, board: &Board) {
        let hint = solver::hint(position, near, |cell| board.cover(cell) == Cover::Flagged)
            .ok()
            .filter(|hint| hint.verdict == solver::Verdict::Safe);
        self.advice = hint.map_or(Advice::Nothing, Advice::Hint);
    }

    pub fn toggle_odds(&mut self, board: &Board) {
        self.helped = true;
        self.advice = Advice::Nothing;
        self.odds = self.odds.is_none().then(|| Odds::of(&Position::of(board)).map(Arc::new));
    }

    /// After a loss the odds are no help, and are those that the fatal move was made at.
    pub fn toggle_last_odds(&mut self) {
        self.odds = self
            .odds
            .is_none()
            .then(|| self.verdict.as_ref().map(|it| it.0.clone()).ok_or(Unsolved::TooHard));
    }

    /// Responds to a move that opened cells.
    pub fn respond(&mut self, board: &Board, chosen: Move, reveals: &[Reveal]) {
        self.advice = Advice::Nothing;
        let shows_odds = board.status() == Status::Playing && self.odds.is_some();
        self.odds = shows_odds.then(|| Odds::of(&Position::of(board)).map(Arc::new));
        if let Some(fatal) = reveals.iter().find(|it| board.field().is_mine(it.cell)) {
            let before = review::position_before(board, reveals);
            let Ok(odds) = Odds::of(&before) else {
                self.advice = Advice::TooHard;
                return;
            };
            let judgement =
                Judgement::of(&before, &odds, &review::opened_directly(chosen, reveals));
            if odds.least == 0.0 {
                self.prove_safe_move(&before, fatal.cell, board);
            }
            self.verdict = judgement.map(|judgement| (Arc::new(odds), judgement));
        }
    }
}
