//! Judges each move of a game by the exact odds just before it.
//!
//! ```
//! use blitcade::games::mines::review::{Verdict, review};
//! use blitcade::games::mines::formats::parse_rawvf;
//!
//! let game = "Board:\n0*00\n0.0 lc (8 8)\n0.0 lr (8 8)\n1.0 lc (56 8)\n1.0 lr (56 8)\n";
//! let rounds = review(parse_rawvf(game)?, || true);
//! assert_eq!(rounds[0].moves[0].judgement.unwrap().verdict, Verdict::Safe);
//! # Ok::<(), blitcade::games::mines::formats::FormatError>(())
//! ```

use std::fmt;

use arrayvec::ArrayVec;
use serde::Serialize;

use super::coach::Odds;
use super::solver::{self, Budget, Position};
use super::{Action, Board, Cell, Event, Mines, Move, Report, Reveal};
use crate::game::{Game, Signal};
use crate::replay::Replay;

/// This many of a game's pauses are marked, if they are this long.
const MOST_PAUSES: usize = 3;
const SHORTEST_PAUSE_MS: u32 = 1000;

/// What kind of move it was.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Verdict {
    /// The numbers proved it safe.
    Safe,
    /// No cell was safe, and none was safer.
    BestGuess,
    /// No cell was safe, but some were safer.
    WorseGuess,
    /// It was a guess, though some cell was safe.
    NeedlessGuess,
}

/// What the odds say of a move.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Judgement {
    /// What kind of move it was.
    pub verdict: Verdict,
    /// The chance that it would open a mine.
    pub risk: f64,
    /// The lowest chance of a mine in any covered cell, just before it.
    pub least: f64,
}

impl Judgement {
    const SAFE: Self = Self { verdict: Verdict::Safe, risk: 0.0, least: 0.0 };

    /// Judges opening these `cells` at once. `None` if that is past the solver's limit.
    pub(super) fn of(position: &Position, odds: &Odds, cells: &[Cell]) -> Option<Self> {
        let doubtful: ArrayVec<Cell, 8> =
            cells.iter().copied().filter(|&cell| odds.chances[cell] != Some(0.0)).collect();
        let risk = match doubtful[..] {
            [] => return Some(Self::SAFE),
            [only] => odds.chances[only]?,
            _ => 1.0 - solver::chance_all_safe(position, &doubtful, Budget::INTERACTIVE).ok()?,
        };
        let verdict = match odds.least {
            0.0 => Verdict::NeedlessGuess,
            _ if odds.is_safest(risk) => Verdict::BestGuess,
            _ => Verdict::WorseGuess,
        };
        Some(Self { verdict, risk, least: odds.least })
    }
}

/// A chance in percent. Only a certainty shows as 0 or 100.
pub(super) struct Percent(pub f64);

impl fmt::Display for Percent {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            0.0 | 1.0 => write!(f, "{}%", self.0 * 100.0),
            chance => write!(f, "{}%", (chance * 1000.0).round().clamp(1.0, 999.0) / 10.0),
        }
    }
}

impl fmt::Display for Judgement {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (risk, least) = (Percent(self.risk), Percent(self.least));
        match self.verdict {
            Verdict::Safe => write!(f, "Proven safe"),
            Verdict::BestGuess => write!(f, "A forced guess at {risk}, and the safest there was"),
            _ if self.risk == 1.0 && self.least == 0.0 => {
                write!(f, "A sure mine, while a safe cell was there")
            }
            _ if self.risk == 1.0 => write!(f, "A sure mine. The safest guess was {least}"),
            Verdict::WorseGuess => {
                write!(f, "A forced guess at {risk}, but the safest was {least}")
            }
            Verdict::NeedlessGuess => {
                write!(f, "A needless guess at {risk}: a safe cell was there")
            }
        }
    }
}

/// A click or a chord that opened cells.
#[derive(Clone, Debug)]
pub struct JudgedMove {
    /// The index of its event in the replay.
    pub event: usize,
    /// The time on the clock.
    pub time_ms: u32,
    /// The cells that it opened itself, and not by a flood, each with its chance of a mine.
    pub cells: ArrayVec<(Cell, Option<f64>), 8>,
    /// `None` if the position was past the solver's limit.
    pub judgement: Option<Judgement>,
}

/// A click that changed nothing.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct WastedClick {
    /// The index of its event in the replay.
    #[serde(skip)]
    pub event: usize,
    /// The time on the clock.
    pub time_ms: u32,
    /// Where it was, if that was on the board.
    pub cell: Option<Cell>,
}

/// A long wait between two moves.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Pause {
    /// The index of the event that ended it.
    #[serde(skip)]
    pub event: usize,
    /// The time on the clock when it began.
    pub time_ms: u32,
    /// How long it lasted.
    pub length_ms: u32,
}

/// The review of one game.
#[derive(Clone, Debug)]
pub struct RoundReview {
    /// Its result and measures.
    pub report: Report,
    /// Each move that opened cells, but for one on a board with none open yet.
    pub moves: Vec<JudgedMove>,
    /// Its wasted clicks.
    pub wasted: Vec<WastedClick>,
    /// Its longest pauses, in order of time.
    pub pauses: Vec<Pause>,
    /// The indices of all events that changed the board, flags included.
    pub changes: Vec<usize>,
}

impl RoundReview {
    /// The chance of coming through all the guesses that were judged, a fatal one included.
    pub fn survival(&self) -> f64 {
        self.moves.iter().filter_map(|it| it.judgement).map(|it| 1.0 - it.risk).product()
    }

    /// How many moves got this verdict, or with `None` were not judged.
    pub fn count(&self, verdict: Option<Verdict>) -> usize {
        self.moves.iter().filter(|it| it.judgement.map(|it| it.verdict) == verdict).count()
    }

    /// A sentence or two on the whole game.
    pub fn summary(&self) -> String {
        let counted = |count: usize, one: &str, many: &str| {
            format!("{count} {}", if count == 1 { one } else { many })
        };
        let (worse, needless) =
            (self.count(Some(Verdict::WorseGuess)), self.count(Some(Verdict::NeedlessGuess)));
        let mut text = match self.count(Some(Verdict::BestGuess)) + worse + needless {
            0 => "No guesses.".to_owned(),
            guesses => {
                let flaws = [(needless, "needless"), (worse, "not the safest")]
                    .into_iter()
                    .filter(|it| it.0 > 0);
                let flaws: String =
                    flaws.map(|(count, flaw)| format!(", {count} {flaw}")).collect();
                format!(
                    "{}{flaws}. The chance of surviving was {}.",
                    counted(guesses, "guess", "guesses"),
                    Percent(self.survival())
                )
            }
        };
        text += &format!(" {} wasted.", counted(self.wasted.len(), "click", "clicks"));
        if let unjudged @ 1.. = self.count(None) {
            text += &format!(" {} not judged.", counted(unjudged, "move", "moves"));
        }
        text
    }
}

/// What could be seen before these cells were opened.
pub(super) fn position_before(board: &Board, reveals: &[Reveal]) -> Position {
    let mut position = Position::of(board);
    reveals.iter().for_each(|reveal| position.numbers[reveal.cell] = None);
    position
}

/// The cells that a move would have opened even if none had flooded.
pub(super) fn opened_directly(chosen: Move, reveals: &[Reveal]) -> ArrayVec<Cell, 8> {
    match chosen {
        Move::Chord(center) => {
            reveals.iter().map(|it| it.cell).filter(|cell| cell.distance(center) == 1).collect()
        }
        Move::Reveal(cell) | Move::Flag(cell) => [cell].into_iter().collect(),
    }
}

/// Reviews each game in a replay in which any cell was opened. It stops early if `go_on` says no.
pub fn review(replay: Replay<Mines>, mut go_on: impl FnMut() -> bool) -> Vec<RoundReview> {
    let (mut game, mut signals) = (Mines::new(&replay.setup), Vec::new());
    let (mut rounds, mut reviewer) = (Vec::new(), Reviewer::new(&game));
    for (index, (_, event)) in replay.events.iter().enumerate().take_while(|_| go_on()) {
        signals.clear();
        game.apply(event, &mut signals);
        if event.1.restarts() || signals.contains(&Signal::RoundStarted) {
            rounds.extend(std::mem::replace(&mut reviewer, Reviewer::new(&game)).finish());
        } else {
            reviewer.follow(index, *event, &game);
        }
    }
    rounds.extend(reviewer.finish());
    rounds
}

/// Follows one game, event by event.
struct Reviewer {
    review: RoundReview,
    /// The odds when they were last worked out. A cell that was safe then still is.
    odds: Option<Odds>,
    last_change_ms: Option<u32>,
    has_opened: bool,
}

impl Reviewer {
    fn new(game: &Mines) -> Self {
        let (moves, wasted, pauses, changes) = Default::default();
        let review = RoundReview { report: game.summary(), moves, wasted, pauses, changes };
        Self { review, odds: None, last_change_ms: None, has_opened: false }
    }

    fn follow(&mut self, event: usize, Event(_, action): Event, game: &Mines) {
        if matches!(action, Action::Move(_) | Action::Point(_)) {
            return;
        }
        let before = std::mem::replace(&mut self.review.report, game.summary());
        let Report { time_ms, clicks, opened, result, .. } = self.review.report;
        let Some((chosen, true)) = game.latest else {
            if clicks.total() > before.clicks.total() {
                let cell = game.latest.map(|(chosen, _)| chosen.cell());
                self.review.wasted.push(WastedClick { event, time_ms, cell });
            } else if clicks.total() < before.clicks.total() {
                // A right press has turned out to be half of a chord.
                self.review.wasted.pop();
            }
            return;
        };
        self.review.changes.push(event);
        if let Some(since) = self.last_change_ms.replace(time_ms) {
            self.review.pauses.push(Pause {
                event,
                time_ms: since,
                length_ms: time_ms.saturating_sub(since),
            });
        }
        if opened > before.opened || result != before.result {
            self.has_opened = true;
            if before.opened > 0 {
                let judged =
                    self.judge(event, time_ms, &opened_directly(chosen, &game.reveals), game);
                self.review.moves.push(judged);
            }
        }
    }

    fn judge(&mut self, event: usize, time_ms: u32, cells: &[Cell], game: &Mines) -> JudgedMove {
        let is_proven = |odds: &Odds| cells.iter().all(|&cell| odds.chances[cell] == Some(0.0));
        let mut judgement = Some(Judgement::SAFE);
        if !self.odds.as_ref().is_some_and(is_proven) {
            let position = position_before(&game.board, &game.reveals);
            self.odds = Odds::of(&position).ok();
            judgement = self.odds.as_ref().and_then(|odds| Judgement::of(&position, odds, cells));
        }
        let chance = |cell| judgement.and(self.odds.as_ref()).and_then(|odds| odds.chances[cell]);
        JudgedMove {
            event,
            time_ms,
            cells: cells.iter().map(|&cell| (cell, chance(cell))).collect(),
            judgement,
        }
    }

    fn finish(mut self) -> Option<RoundReview> {
        let pauses = &mut self.review.pauses;
        pauses.retain(|pause| pause.length_ms >= SHORTEST_PAUSE_MS);
        pauses.sort_by_key(|pause| std::cmp::Reverse(pause.length_ms));
        pauses.truncate(MOST_PAUSES);
        pauses.sort_by_key(|pause| pause.event);
        self.has_opened.then_some(self.review)
    }
}
