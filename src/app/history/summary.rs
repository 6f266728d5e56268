//! The little of a history that the menu needs. It is built up a line at a time.

use std::collections::BTreeMap;

use super::Round;
use crate::game::Score;

/// How many of a table's best rounds are listed.
pub(in crate::app) const TOP: usize = 10;
/// The statistics list the rest.
const MOST_UNFINISHED: usize = 64;

#[derive(Clone, Debug, Default)]
pub(in crate::app) struct Summary {
    /// Each table's best rounds, best first. Of equals, the earlier stands.
    tops: BTreeMap<String, Vec<Round>>,
    pub last: Option<Round>,
    /// Rounds that can be resumed, the latest played last.
    pub unfinished: Vec<Round>,
}

impl Summary {
    pub fn top(&self, table: &str) -> &[Round] {
        self.tops.get(table).map_or(&[], Vec::as_slice)
    }

    pub fn record(&self, table: &str) -> Option<Score> {
        self.top(table).first()?.score
    }

    pub(super) fn tables(&self) -> impl Iterator<Item = &str> {
        self.tops.keys().map(String::as_str)
    }

    /// The place that a round would take in its table's top ten.
    pub(super) fn rank_of(&self, round: &Round) -> Option<usize> {
        let score = round.ranked_score()?;
        let is_behind = |other: &Round| {
            other.score.is_some_and(|it| score.beats(it) || score == it && round.id < other.id)
        };
        let others = self.top(&round.table).iter().filter(|other| other.id != round.id);
        Some(others.take_while(|other| !is_behind(other)).count()).filter(|&rank| rank < TOP)
    }

    /// Takes in a line. Returns false if that has left a gap in a top ten, which only reading all
    /// the lines again can fill.
    pub(super) fn add(&mut self, round: Round) -> bool {
        let rank = self.rank_of(&round);
        let mut is_whole = true;
        if let Some(top) = self.tops.get_mut(&round.table)
            && let Some(old) = top.iter().position(|it| it.id == round.id)
        {
            is_whole = rank.is_some_and(|rank| rank <= old);
            top.remove(old);
        }
        if let Some(rank) = rank {
            let top = self.tops.entry(round.table.clone()).or_default();
            top.insert(rank, round.clone());
            top.truncate(TOP);
        }
        self.unfinished.retain(|it| it.id != round.id);
        if round.can_resume() {
            self.unfinished.push(round.clone());
            self.unfinished.drain(..self.unfinished.len().saturating_sub(MOST_UNFINISHED));
        }
        if self.last.as_ref().is_none_or(|last| {
            last.id == round.id || (last.date, last.id) <= (round.date, round.id)
        }) {
            self.last = Some(round);
        }
        is_whole
    }
}
