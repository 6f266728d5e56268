//! Every round that a person has played, and the records that come of them.
//!
//! Each game has a log with a line of JSON for each round. Lines are only ever added: a later line
//! with the same `id` takes the place of an earlier one. So a kill can spoil at most the last
//! line, and two copies of the program can share the log.

mod import;
mod log;
mod names;
mod summary;

use std::sync::atomic::{AtomicU64, Ordering::SeqCst};
use std::time::SystemTime;

use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

pub(super) use import::{EndingOf, ending_of};
pub(super) use log::{Keeping, Log};
pub(super) use names::{best_file, harmless};
pub(super) use summary::{Summary, TOP};

use super::{Outcome, Standing};
use crate::game::Score;

/// The version of a line that this release writes.
const FORMAT: u32 = 1;
/// An id is a time in milliseconds, and below that this many bits to tell apart rounds that share it.
const ID_SPARE_BITS: u32 = 10;

/// One round, as the history has it.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Round {
    pub(super) format: u32,
    /// It differs from round to round, and grows with the time at which each began.
    pub id: u64,
    /// The table of records that it belongs to.
    pub table: String,
    /// When it was last played.
    pub date: Timestamp,
    /// How it ended, if it did.
    pub result: Outcome,
    /// Whether it could set a record.
    pub ranked: bool,
    /// What it earned.
    pub score: Option<Score>,
    /// The game's own figures, as a JSON object of numbers.
    pub measures: Box<RawValue>,
    /// The name of its replay in the store, if that is kept.
    pub replay: Option<String>,
    /// The player has struck it out of the records.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub struck: bool,
    /// It was left unfinished with a ranked score, and then carried on as another round.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub continued: bool,
}

impl Round {
    pub(super) fn new(id: u64, date: SystemTime, standing: &Standing, ranked: bool) -> Self {
        // Whole numbers are written as such, and others to three places.
        let number = |value: f64| match value as i64 {
            whole if whole as f64 == value => whole.into(),
            _ => serde_json::Value::from((value * 1000.0).round() / 1000.0),
        };
        let measures = standing.measures.iter().map(|&(name, value)| (name.into(), number(value)));
        let seconds = ms_since_1970(date) / 1000;
        Self {
            format: FORMAT,
            id,
            table: standing.table.to_string(),
            date: Timestamp::from_second(seconds as i64).unwrap_or_default(),
            result: standing.outcome,
            ranked: ranked && standing.fair,
            score: standing.score,
            measures: serde_json::value::to_raw_value(&measures.collect::<serde_json::Map<_, _>>())
                .expect("numbers are JSON"),
            replay: None,
            struck: false,
            continued: false,
        }
    }

    /// The rule for records: the score with which it competes in its table, if it does.
    pub fn ranked_score(&self) -> Option<Score> {
        self.competing_score().filter(|_| !self.struck)
    }

    /// The same, even if it has been struck out.
    pub(super) fn competing_score(&self) -> Option<Score> {
        self.score.filter(|&score| self.ranked && score != Score::Points(0))
    }

    /// Whether it can be played on.
    pub fn can_resume(&self) -> bool {
        self.result == Outcome::Unfinished && !self.continued && self.replay.is_some()
    }

    /// Its measures, by name.
    pub fn measure_values(&self) -> std::collections::BTreeMap<String, f64> {
        serde_json::from_str(self.measures.get()).unwrap_or_default()
    }
}

/// An id for a round that begins at `date`. Its low bits tell copies of the program apart.
pub(super) fn new_id(date: SystemTime) -> u64 {
    static LATEST_MS: AtomicU64 = AtomicU64::new(0);
    // Rounds that begin in the same millisecond take those after it.
    LATEST_MS.fetch_max(ms_since_1970(date), SeqCst);
    // The largest prime that fits, since on Windows process ids are multiples of 4.
    let process = u64::from(std::process::id() % 1021);
    LATEST_MS.fetch_add(1, SeqCst) << ID_SPARE_BITS | process
}

fn ms_since_1970(date: SystemTime) -> u64 {
    date.duration_since(SystemTime::UNIX_EPOCH).map_or(0, |it| it.as_millis() as u64)
}
