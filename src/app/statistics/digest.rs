//! Works out a table's figures from its rounds.

use std::collections::BTreeMap;
use std::time::SystemTime;

use jiff::Timestamp;

use crate::app::history::{Round, TOP};
use crate::app::{Best, Outcome};
use crate::game::Score;

/// The lists of recent and of unfinished rounds stop here. `blitcade history` has them all.
const LONGEST_LIST: usize = 1000;
/// A chart of more results shows only every so many.
const MOST_POINTS: usize = 240;

/// One of a table's lists of rounds.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum List {
    /// The top ten, with any struck-out rounds that would be in it.
    Top,
    Recent,
    /// Those that can be resumed.
    Unfinished,
}

impl List {
    pub const ALL: [Self; 3] = [Self::Top, Self::Recent, Self::Unfinished];

    pub fn label(self) -> &'static str {
        match self {
            Self::Top => "Top ten",
            Self::Recent => "Recent",
            Self::Unfinished => "Unfinished",
        }
    }
}

/// A ranked result, and the record once it had been made.
#[derive(Clone, Copy)]
pub(super) struct Point {
    pub date: Timestamp,
    pub score: Score,
    pub record: Score,
}

/// All that the screen shows of one table.
#[derive(Default)]
pub(super) struct Digest {
    pub table: String,
    top: Vec<Round>,
    recent: Vec<Round>,
    unfinished: Vec<Round>,
    pub figures: Vec<(&'static str, String)>,
    /// The oldest first.
    pub chart: Vec<Point>,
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
    pub fn empty(table: &str) -> Self {
        Self { table: table.into(), ..Self::default() }
    }

    fn new(table: String, rounds: &[Round], bests: &[Best], launched: i64) -> Self {
        let latest = |is_wanted: fn(&Round) -> bool| {
            rounds.iter().rev().filter(|it| is_wanted(it)).take(LONGEST_LIST).cloned().collect()
        };
        let scored: Vec<_> =
            rounds.iter().filter_map(|round| Some((round, round.ranked_score()?))).collect();
        let shown = |value: Option<String>| value.unwrap_or("-".into());
        // Only ranked rounds count towards any figure but the first.
        let games = rounds.iter().filter(|it| !it.continued).count();
        let mut figures = vec![("Games", games.to_string())];
        figures.extend(wins_and_streak(rounds).into_iter().flatten());
        for (label, since) in [("Average", i64::MIN), ("This session", launched)] {
            figures.push((label, shown(mean(&scored, since).map(|it| it.to_string()))));
        }
        figures.extend(bests.iter().map(|best| (best.label, shown(best_of(&scored, best)))));
        Self {
            table,
            top: top(rounds),
            recent: latest(|_| true),
            unfinished: latest(Round::can_resume),
            figures,
            chart: chart(&scored),
        }
    }

    pub fn list(&self, list: List) -> &[Round] {
        match list {
            List::Top => &self.top,
            List::Recent => &self.recent,
            List::Unfinished => &self.unfinished,
        }
    }
}

fn top(rounds: &[Round]) -> Vec<Round> {
    let mut ranked: Vec<_> =
        rounds.iter().filter_map(|round| Some((round, round.competing_score()?))).collect();
    ranked.sort_by_key(|&(round, score)| match score {
        Score::Ms(ms) => (i64::from(ms), round.id),
        Score::Points(points) => (-i64::from(points), round.id),
    });
    let mut standing = ranked.iter().enumerate().filter(|(_, (round, _))| !round.struck);
    let len = standing.nth(TOP - 1).map_or(LONGEST_LIST, |(index, _)| index + 1);
    ranked.into_iter().take(len).map(|(round, _)| round.clone()).collect()
}

fn chart(scored: &[(&Round, Score)]) -> Vec<Point> {
    let mut best = None::<Score>;
    let points = scored.iter().map(|&(round, score)| {
        let record = *best.insert(best.map_or(score, |best| best.or_better(score)));
        Point { date: round.date, score, record }
    });
    // They are counted from the latest, so that it is always among them.
    let every = scored.len().div_ceil(MOST_POINTS);
    let is_shown = |n: usize| (scored.len() - 1 - n).is_multiple_of(every);
    points.enumerate().filter(|&(n, _)| is_shown(n)).map(|(_, point)| point).collect()
}

/// `None` for a game that cannot be won, or has no decided round.
fn wins_and_streak(rounds: &[Round]) -> Option<[(&'static str, String); 2]> {
    rounds.iter().find(|it| matches!(it.result, Outcome::Won | Outcome::Lost))?;
    // A round that was walked away from is not won, but the latest may still be in play.
    let is_in_play = rounds.last()?.result == Outcome::Unfinished;
    let decided = &rounds[..rounds.len() - usize::from(is_in_play)];
    let (mut games, mut wins, mut streak, mut longest) = (0, 0, 0, 0);
    for round in decided.iter().filter(|it| it.ranked && !it.struck) {
        let is_won = round.result == Outcome::Won;
        streak = if is_won { streak + 1 } else { 0 };
        (games, wins, longest) = (games + 1, wins + u32::from(is_won), streak.max(longest));
    }
    (games > 0).then(|| {
        let percent = f64::from(wins) * 100.0 / f64::from(games);
        [
            ("Won", format!("{wins} of {games}, {percent:.0}%")),
            ("Streak", format!("{streak}, at best {longest}")),
        ]
    })
}

/// The mean of the scores from the second `since` on.
fn mean(scored: &[(&Round, Score)], since: i64) -> Option<Score> {
    let recent = scored.iter().filter(|(round, _)| round.date.as_second() >= since);
    let mut scores = recent.map(|&(_, score)| score);
    let total: f64 = scores.clone().map(|it| f64::from(it.amount())).sum();
    let mean = (total / scores.clone().count() as f64).round() as u32;
    Some(match scores.next()? {
        Score::Ms(_) => Score::Ms(mean),
        Score::Points(_) => Score::Points(mean),
    })
}

fn best_of(scored: &[(&Round, Score)], best: &Best) -> Option<String> {
    let measure = |round: &Round, name| round.measure_values().get(name).copied();
    let counts = |round| best.without.is_none_or(|name| measure(round, name) == Some(0.0));
    let counted = scored.iter().filter(|(round, _)| counts(round));
    Some(match best.measure {
        None => counted.map(|&(_, score)| score).reduce(Score::or_better)?.to_string(),
        Some(name) => {
            let values = counted.filter_map(|(round, _)| measure(round, name));
            format!("{:.2}", values.reduce(f64::max)?)
        }
    })
}
