//! Begins a history from a folder that has only each table's best replay, and the latest one.

use std::time::{Duration, SystemTime};

use super::Round;
use super::log::{last_file, replay_file};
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

/// `None` if it is not a sound replay of the title's game.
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
    ending_of: fn(&str) -> Option<Ending>,
    warn: &mut dyn FnMut(String),
) -> Vec<Round> {
    let mut names = store.list("");
    names.retain(|name| name.starts_with("best-") && name.ends_with(".json"));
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
            store.set_aside(&name).into_iter().for_each(&mut *warn);
            continue;
        };
        if found.iter().any(|(_, known)| *known == json) {
            continue;
        }
        // Only a best round is known to have been ranked, and its file has the last word.
        let table = name.strip_prefix("best-").and_then(|rest| rest.strip_suffix(".json"));
        if let (Some(table), Some(score)) = (table, record) {
            let outcome = match (standing.score, score) {
                (None, _) => {
                    standing_by_signal(game, Some(&Record { table: table.into(), score })).outcome
                }
                (_, Score::Ms(_)) => Outcome::Won,
                _ => standing.outcome,
            };
            standing = Standing {
                table: crate::text!("{table}"),
                outcome,
                score: Some(score),
                fair: true,
                ..standing
            };
        }
        let date = store.modified(&name).unwrap_or(SystemTime::UNIX_EPOCH);
        let ms = date.duration_since(SystemTime::UNIX_EPOCH).unwrap_or(Duration::ZERO).as_millis()
            as u64;
        let mut round = Round::new(
            (ms << 10) + found.len() as u64,
            date,
            &standing,
            table.and(record).is_some(),
        );
        let copy = replay_file(game, "kept", round.id);
        round.replay = Some(if store.write(&copy, json.as_bytes()).is_ok() { copy } else { name });
        found.push((round, json));
    }
    found.sort_by_key(|(round, _)| round.id);
    found.into_iter().map(|(round, _)| round).collect()
}
