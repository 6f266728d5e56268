//! Follows a person's rounds: which are ranked, and when each is saved.

use super::history::{Keeping, Round, new_id};
use super::screen::Shared;
use super::{Outcome, Standing};
use crate::game::{Game, Record, Score};
use crate::replay::Replay;
use crate::sprites::ShortText;
use crate::text;

/// A move is saved this long after it is made, together with any that follow it.
const SAVE_DELAY_MS: u64 = 1000;

/// What is known of the current round.
pub(super) struct Journal {
    /// Its id, once it has been saved.
    id: Option<u64>,
    /// False if the player could have known how it would go, or has turned back time in it.
    pub ranked: bool,
    /// The record as it was before the round.
    pub record: Option<Score>,
    /// Its table, once it has been saved.
    pub table: Option<ShortText>,
    /// Whether it was last saved with a score that competes.
    competes: bool,
    pub has_ended: bool,
    /// The game's `progress` when it was last saved, and when the next save is due.
    saved_progress: Option<u32>,
    pub due_at: Option<u64>,
}

/// The standing of a game that tells only of a round's end.
pub(super) fn standing_by_signal(game: &str, record: Option<&Record>) -> Standing {
    let score = record.map(|record| record.score);
    Standing {
        table: text!("{}", record.map_or(game, |record| &record.table)),
        outcome: match score {
            Some(Score::Ms(_)) => Outcome::Won,
            Some(Score::Points(_)) => Outcome::Crashed,
            None => Outcome::Lost,
        },
        score,
        fair: true,
        progress: 0,
        measures: Default::default(),
    }
}

impl Journal {
    pub fn new(ranked: bool, record: Option<Score>) -> Self {
        Self {
            id: None,
            ranked,
            record,
            table: None,
            competes: false,
            has_ended: false,
            saved_progress: None,
            due_at: None,
        }
    }

    /// The journal of a saved round that is taken up again. Its replay has been open to study.
    pub fn resuming(round: &Round, game: &'static str, shared: &Shared) -> Self {
        let record = shared.archive.record(game, &round.table);
        let competes = round.ranked && round.score.is_some();
        let mut journal = Self { id: Some(round.id), competes, ..Self::new(true, record) };
        journal.unrank(game, shared);
        journal
    }

    /// From here on the round sets no record. A score that it had earned fairly stays as it was
    /// saved, and play goes on as another round.
    pub fn unrank(&mut self, game: &'static str, shared: &Shared) {
        if let (true, Some(id)) = (self.competes, self.id) {
            shared.archive.mark_continued(&*shared.host, game, id);
            self.id = None;
        }
        (self.ranked, self.competes, self.saved_progress) = (false, false, None);
    }

    /// Notes where the round stands, if it is under way, and says whether it is time to save it.
    pub fn is_due(&mut self, standing: Option<&Standing>, now: u64) -> bool {
        if standing.is_none_or(|it| self.saved_progress == Some(it.progress)) {
            self.due_at = None;
            return false;
        }
        now >= *self.due_at.get_or_insert(now + SAVE_DELAY_MS)
    }

    /// Saves the round. If `is_passing`, play goes on.
    pub fn keep<G: Game>(
        &mut self,
        standing: &Standing,
        replay: Replay<G>,
        is_passing: bool,
        shared: &Shared,
    ) {
        let date = shared.host.date();
        let round =
            Round::new(*self.id.get_or_insert_with(|| new_id(date)), date, standing, self.ranked);
        (self.table, self.saved_progress, self.due_at) =
            (Some(standing.table), Some(standing.progress), None);
        (self.competes, self.has_ended) =
            (round.ranked_score().is_some(), standing.outcome != Outcome::Unfinished);
        if self.has_ended {
            // If the inspector turns back time, what follows is another round.
            (self.id, self.competes) = (None, false);
        }
        let replay = Box::new(move |record| Replay { record, ..replay.clone() }.to_json());
        shared.archive.keep(&*shared.host, G::NAME, Keeping { round, replay, is_passing });
    }
}
