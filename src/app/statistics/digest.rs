//! Works out a table's figures from its rounds.

use std::collections::BTreeMap;
use std::time::SystemTime;

use jiff::Timestamp;

use crate::app::history::{Round, TOP};
use crate::app::{Best, Outcome};
use crate::game::Score;

/// The lists of recent and of unfinished rounds stop here. `blitcade history` has them all.
const LONGEST_LIST: usize = 1000;
const MOST_POINTS: usize = 240;

/// All that the screen shows of one table.
#[derive(Default)]
pub(super) struct Digest {
    pub table: String,
    /// The top ten with any struck-out rounds that would be in it, the latest rounds, and those
    /// that can be resumed.
    pub lists: [Vec<Round>; 3],
    pub figures: Vec<(&'static str, String)>,
    /// Scores in the order that they were made, each with the record at the time.
    pub chart: Vec<(Score, Option<Score>)>,
    /// The dates of the first and the last of those.
    pub period: Option<(Timestamp, Timestamp)>,
}

pub(super) fn amount(score: Score) -> u32 {
    let (Score::Points(amount) | Score::Ms(amount)) = score;
    amount
}

fn better(a: Score, b: Score) -> Score {
    if b.beats(a) { b } else { a }
}

/// A digest for each table, and for `chosen` even if it has no rounds.
pub(super) fn all(
    rounds: Vec<Round>,
    chosen: &str,
    bests: &[Best],
    launched: SystemTime,
) -> Vec<Digest> {
    let mut tables = BTreeMap::from([(chosen.to_owned(), Vec::new())]);
    rounds.into_iter().for_each(|round| tables.entry(round.table.clone()).or_default().push(round));
    let launched = Timestamp::try_from(launched).map_or(0, Timestamp::as_second);
    tables.into_iter().map(|(table, rounds)| Digest::new(table, &rounds, bests, launched)).collect()
}

impl Digest {
    fn new(table: String, rounds: &[Round], bests: &[Best], launched: i64) -> Self {
        let mut ranked: Vec<_> = rounds
            .iter()
            .filter(|it| it.ranked && it.score.is_some_and(|score| score != Score::Points(0)))
            .collect();
        ranked.sort_by_key(|round| match round.score {
            Some(Score::Ms(ms)) => (i64::from(ms), round.id),
            score => (-i64::from(score.map_or(0, amount)), round.id),
        });
        let tenth = ranked
            .iter()
            .enumerate()
            .filter(|(_, round)| !round.struck)
            .nth(TOP - 1)
            .map(|(index, _)| index);
        let top = ranked
            .iter()
            .take(tenth.map_or(LONGEST_LIST, |index| index + 1))
            .map(|&round| round.clone())
            .collect();
        let latest = |is_wanted: fn(&Round) -> bool| {
            rounds.iter().rev().filter(|it| is_wanted(it)).take(LONGEST_LIST).cloned().collect()
        };

        let scored: Vec<_> =
            rounds.iter().filter_map(|round| Some((round, round.ranked_score()?))).collect();
        let mut record = None;
        let points = scored.iter().map(|&(_, score)| {
            record = Some(record.map_or(score, |record| better(record, score)));
            (score, record)
        });
        let every = scored.len().div_ceil(MOST_POINTS).max(1);
        let chart = points
            .enumerate()
            .filter(|(n, _)| (scored.len() - 1 - n) % every == 0)
            .map(|(_, point)| point)
            .collect();
        Self {
            table,
            lists: [top, latest(|_| true), latest(Round::can_resume)],
            figures: figures(rounds, &scored, bests, launched),
            chart,
            period: scored
                .first()
                .zip(scored.last())
                .map(|(first, last)| (first.0.date, last.0.date)),
        }
    }
}

/// Only ranked rounds count towards any figure but the first.
fn figures(
    rounds: &[Round],
    scored: &[(&Round, Score)],
    bests: &[Best],
    launched: i64,
) -> Vec<(&'static str, String)> {
    let shown = |value: Option<String>| value.unwrap_or("-".into());
    let mut figures = vec![("Games", rounds.iter().filter(|it| !it.continued).count().to_string())];
    // A round that was walked away from is not won. The latest may still be in play.
    let can_be_won = rounds.iter().any(|it| matches!(it.result, Outcome::Won | Outcome::Lost));
    let is_open = |round: &Round| {
        round.result == Outcome::Unfinished && rounds.last().is_some_and(|last| last.id == round.id)
    };
    let decided = rounds.iter().filter(|it| can_be_won && it.ranked && !it.struck && !is_open(it));
    let (mut games, mut wins, mut streak, mut longest) = (0, 0, 0, 0);
    for is_won in decided.map(|round| round.result == Outcome::Won) {
        streak = if is_won { streak + 1 } else { 0 };
        (games, wins, longest) = (games + 1, wins + u32::from(is_won), streak.max(longest));
    }
    if games > 0 {
        figures.push((
            "Won",
            format!("{wins} of {games}, {:.0}%", f64::from(wins) * 100.0 / f64::from(games)),
        ));
        figures.push(("Streak", format!("{streak}, at best {longest}")));
    }
    let mean = |since: i64| {
        let scores = || scored.iter().filter(|it| it.0.date.as_second() >= since).map(|it| it.1);
        let mean = (scores().map(|it| f64::from(amount(it))).sum::<f64>() / scores().count() as f64)
            .round() as u32;
        scores().next().map(|first| {
            if let Score::Ms(_) = first { Score::Ms(mean) } else { Score::Points(mean) }.to_string()
        })
    };
    figures.extend([("Average", shown(mean(i64::MIN))), ("This session", shown(mean(launched)))]);

    let (mut scores, mut values) = (vec![None; bests.len()], vec![None::<f64>; bests.len()]);
    for &(round, score) in scored.iter().filter(|_| !bests.is_empty()) {
        let measures = round.measure_values();
        for (n, best) in bests
            .iter()
            .enumerate()
            .filter(|(_, best)| best.without.is_none_or(|it| measures.get(it) == Some(&0.0)))
        {
            match best.measure.map(|name| measures.get(name)) {
                None => scores[n] = Some(scores[n].map_or(score, |old| better(old, score))),
                Some(Some(&value)) => {
                    values[n] = Some(values[n].map_or(value, |old| old.max(value)))
                }
                Some(None) => {}
            }
        }
    }
    for ((best, score), value) in bests.iter().zip(scores).zip(values) {
        figures.push((
            best.label,
            shown(score.map(|it| it.to_string()).or(value.map(|it| format!("{it:.2}")))),
        ));
    }
    figures
}
