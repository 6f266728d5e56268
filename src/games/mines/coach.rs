//! The solver's help during a game: hints, odds, and the verdict after a loss.

use super::solver::{self, Hint, Position, Unsolved};
use super::{Board, Cell, Cover, PerCell, Reveal, Status};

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
    /// Each cell's chance of a mine, while the overlay is on.
    pub odds: Option<Result<PerCell<Option<f64>>, Unsolved>>,
    /// Mines that hints have pointed out. The next hint moves on, flagged or not.
    mines_told: Vec<Cell>,
    helped: bool,
}

impl Coach {
    pub fn has_helped(&self) -> bool {
        self.helped
    }

    /// The cell that the advice is about.
    pub fn marked(&self) -> Option<Cell> {
        if let Advice::Hint(hint) = &self.advice { Some(hint.cell) } else { None }
    }

    pub fn say_first_click_is_safe(&mut self) {
        self.advice = Advice::FirstClickIsSafe;
    }

    pub fn give_hint(&mut self, board: &Board, near: Cell) {
        self.helped = true;
        // Flags only spare the player a hint that they have no use for. They prove nothing.
        let old_news =
            |cell| board.cover(cell) == Cover::Flagged || self.mines_told.contains(&cell);
        let hint = solver::hint(&Position::of(board), near, old_news);
        self.mines_told
            .extend(hint.iter().filter(|it| it.verdict == solver::Verdict::Mine).map(|it| it.cell));
        self.advice = hint.map_or(Advice::TooHard, Advice::Hint);
    }

    pub fn toggle_odds(&mut self, board: &Board) {
        self.helped = true;
        self.advice = Advice::Nothing;
        self.odds = self.odds.is_none().then(|| odds(board));
    }

    /// Responds to a move that opened cells.
    pub fn respond(&mut self, board: &Board, reveals: &[Reveal]) {
        self.advice = Advice::Nothing;
        let playing = board.status() == Status::Playing;
        self.odds = (playing && self.odds.is_some()).then(|| odds(board));
        if let Some(fatal) = reveals.iter().find(|it| !playing && board.field().is_mine(it.cell)) {
            let mut before = Position::of(board);
            reveals.iter().for_each(|reveal| before.numbers[reveal.cell] = None);
            self.advice = solver::hint(&before, fatal.cell, |cell| cell != fatal.cell)
                .map_or(Advice::TooHard, Advice::Hint);
        }
    }
}

fn odds(board: &Board) -> Result<PerCell<Option<f64>>, Unsolved> {
    solver::probabilities(&Position::of(board), solver::Budget::INTERACTIVE)
}
