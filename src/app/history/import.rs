//! Begins a history from a folder that has only each table's best replay, and the latest one.

use std::time::SystemTime;

use super::names::{Shelf, last_file, table_of_best_file};
use super::{ID_SPARE_BITS, Round, ms_since_1970};
use crate::app::journal::standing_by_signal;
use crate::app::{Outcome, Standing, Store, Title};
use crate::cabinet::Cabinet;
use crate::game::{Game, Record, Score};
use crate::replay::{Head, Replay, ReplayError};

/// How a replay ends.
pub(in crate::app) struct Ending {
    standing: Standing,
    /// The replay less its `record`, by which two copies of one round are known.
    json: String,
}

/// [`ending_of`], for one title.
pub(in crate::app) type EndingOf = fn(&str) -> Option<Ending>;

/// Plays a replay through. `None` if it is not a sound replay of the title's game.
pub(in crate::app) fn ending_of<T: Title>(json: &str) -> Option<Ending> {
    let mut cabinet =
        Cabinet::load(Replay { record: None, ..Replay::<T::Game>::parse(json).ok()? });
    cabinet.seek(cabinet.replay().ticks);
    let standing =
        T::standing(cabinet.game()).unwrap_or_else(|| standing_by_signal(T::Game::NAME, None));
    Some(Ending { standing, json: cabinet.replay().to_json().ok()? })
}

/// The rounds in those files, oldest first, each with a copy of its replay.
pub(super) fn rounds(
    store: &(dyn Store + 'static),
    game: &str,
    ending_of: EndingOf,
    warn: &mut dyn FnMut(String),
) -> Vec<Round> {
    let mut names = store.list("");
    names.retain(|name| table_of_best_file(name).is_some());
    names.sort();
    let mut found: Vec<(Round, String)> = Vec::new();
    for name in names.into_iter().chain([last_file(game)]) {
        let Ok(Some(text)) = store.read(&name) else { continue };
        let (record, ending) = match Head::parse(&text) {
            Ok(head) if !head.is_of(game) => continue,
            Err(ReplayError::Format(_)) => continue,
            head => (head.ok().and_then(|head| head.record), ending_of(&text)),
        };
        let Some(Ending { mut standing, json }) = ending else {
            if let Ok(message) = store.set_aside(&name) {
                warn(message);
            }
            continue;
        };
        if found.iter().any(|(_, known)| *known == json) {
            continue;
        }
        // Only a best round is known to have been ranked, and its file has the last word.
        let best = table_of_best_file(&name).zip(record);
        if let Some((table, score)) = best {
            standing = as_record(standing, game, table, score);
        }
        let date = store.modified(&name).unwrap_or(SystemTime::UNIX_EPOCH);
        let id = (ms_since_1970(date) << ID_SPARE_BITS) + found.len() as u64;
        let mut round = Round::new(id, date, &standing, best.is_some());
        let copy = Shelf::Kept.file(game, id);
        round.replay = Some(if store.write(&copy, json.as_bytes()).is_ok() { copy } else { name });
        found.push((round, json));
    }
    found.sort_by_key(|(round, _)| round.id);
    found.into_iter().map(|(round, _)| round).collect()
}

/// How a round stood, given that it set this record.
fn as_record(standing: Standing, game: &str, table: &str, score: Score) -> Standing {
    let outcome = match (standing.score, score) {
        (None, _) => standing_by_signal(game, Some(&Record { table: table.into(), score })).outcome,
        (_, Score::Ms(_)) => Outcome::Won,
        _ => standing.outcome,
    };
    Standing { table: crate::text!("{table}"), outcome, score: Some(score), fair: true, ..standing }
}
