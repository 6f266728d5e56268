//! One game's log and its replays, in the store. Callers that write hold the store's lock.

use std::collections::{HashMap, HashSet};
use std::io::{self, BufRead, ErrorKind, Read};
use std::sync::Arc;

use super::names::{Shelf, best_file, last_file, log_file};
use super::{EndingOf, FORMAT, Round, Summary, import};
use crate::app::host::is_absent;
use crate::app::{Outcome, Store};
use crate::game::Score;
use crate::replay::{Head, ReplayError};

/// Of rounds that are not won, unfinished or in a top ten, at least this many keep their replays.
const RECENT_REPLAYS: usize = 1000;
/// A longer line is not one of ours.
const LONGEST_LINE: u64 = 1 << 16;
/// A line for each move would swamp the log, so a round in play gets one only this often.
const SECONDS_BETWEEN_LINES: i64 = 60;

pub(in crate::app) struct Log {
    game: &'static str,
    store: Arc<dyn Store>,
    ending_of: EndingOf,
    pub summary: Summary,
    /// How much of the file is in the summary, and whether it stops in the middle of a line.
    read_to: u64,
    is_torn: bool,
    /// Rounds that could not be written. They count until the program ends.
    unsaved: Vec<Round>,
    has_imported: bool,
}

/// A round to be kept.
pub(in crate::app) struct Keeping {
    pub round: Round,
    /// Its replay as JSON, with this as its `record`.
    pub replay: Box<dyn Fn(Option<Score>) -> io::Result<String> + Send>,
    /// Whether play goes on, so that it will soon be kept again.
    pub is_passing: bool,
}

impl Log {
    pub fn new(game: &'static str, store: Arc<dyn Store>, ending_of: EndingOf) -> Self {
        let summary = Summary::default();
        Self {
            game,
            store,
            ending_of,
            summary,
            read_to: 0,
            is_torn: false,
            unsaved: Vec::new(),
            has_imported: false,
        }
    }

    /// Hands over each line from `offset` on. Returns where the last whole one ends, and whether
    /// anything follows that. A line that is damaged, or from a newer release, is passed over.
    fn read_from(&self, mut offset: u64, mut take: impl FnMut(Round)) -> io::Result<(u64, bool)> {
        let mut file = match self.store.open(&log_file(self.game), offset) {
            Err(error) if is_absent(&error) && offset == 0 => return Ok((0, false)),
            file => file?,
        };
        let mut line = Vec::new();
        loop {
            line.clear();
            let len = file.by_ref().take(LONGEST_LINE).read_until(b'\n', &mut line)? as u64;
            let round = serde_json::from_slice::<Round>(
                line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&line),
            );
            if let Ok(round @ Round { format: FORMAT, .. }) = round {
                take(round);
            }
            if !line.ends_with(b"\n") && len < LONGEST_LINE {
                return Ok((offset, len > 0));
            }
            offset += len;
        }
    }

    /// Begins the log from the files of a release that had none, if that is still to do.
    pub fn import(&mut self, warn: &mut dyn FnMut(String)) -> io::Result<()> {
        if self.has_imported
            || !self.store.open(&log_file(self.game), 0).is_err_and(|error| is_absent(&error))
        {
            return Ok(());
        }
        self.has_imported = true;
        self.unsaved = import::rounds(&*self.store, self.game, self.ending_of, warn);
        self.unsaved.iter().for_each(|round| _ = self.summary.add(round.clone()));
        if !self.unsaved.is_empty() {
            self.store.write(&log_file(self.game), lines(&self.unsaved)?.as_bytes())?;
            self.unsaved.clear();
        }
        Ok(())
    }

    /// Brings the summary up to date with what any copy of the program has written.
    pub fn catch_up(&mut self, warn: &mut dyn FnMut(String)) -> io::Result<()> {
        self.import(warn)?;
        let (mut summary, mut is_whole) = (std::mem::take(&mut self.summary), true);
        let read = self.read_from(self.read_to, |round| is_whole &= summary.add(round));
        self.summary = summary;
        match read {
            Ok(end) if is_whole => (self.read_to, self.is_torn) = end,
            Err(error) if !is_absent(&error) && error.kind() != ErrorKind::UnexpectedEof => {
                return Err(error);
            }
            // A round has left a top ten, or someone has cut the file short.
            _ => self.read_again()?,
        }
        Ok(())
    }

    /// Reads the log twice, first to learn which line is each round's last.
    fn read_again(&mut self) -> io::Result<()> {
        let (mut lines_left, mut summary) = (HashMap::<u64, u32>::new(), Summary::default());
        self.read_from(0, |round| *lines_left.entry(round.id).or_default() += 1)?;
        (self.read_to, self.is_torn) =
            self.read_from(0, |round| match lines_left.get_mut(&round.id) {
                Some(left @ 2..) => *left -= 1,
                _ => _ = summary.add(round),
            })?;
        self.unsaved.iter().for_each(|round| _ = summary.add(round.clone()));
        self.summary = summary;
        Ok(())
    }

    /// Every round as it last stood, oldest first. One whose replay has gone has `None` for it.
    pub fn rounds(&self) -> io::Result<Vec<Round>> {
        let (mut rounds, mut places) = (Vec::<Round>::new(), HashMap::new());
        let mut take = |round: Round| match *places.entry(round.id).or_insert(rounds.len()) {
            place if place < rounds.len() => rounds[place] = round,
            _ => rounds.push(round),
        };
        self.read_from(0, &mut take)?;
        self.unsaved.iter().cloned().for_each(take);
        rounds.sort_by_key(|round| (round.date, round.id));
        self.forget_missing_replays(&mut rounds);
        Ok(rounds)
    }

    fn forget_missing_replays(&self, rounds: &mut [Round]) {
        // Listing each folder once costs far less than asking after each file.
        let mut folders = HashMap::<String, HashSet<String>>::new();
        for round in rounds {
            round.replay.take_if(|name| {
                let (folder, file) = name.rsplit_once('/').unwrap_or(("", name));
                if !folders.contains_key(folder) {
                    folders.insert(folder.into(), self.store.list(folder).into_iter().collect());
                }
                !folders[folder].contains(file)
            });
        }
    }

    /// Keeps a round and its replay. Says whether it is now the record, and whether all was written.
    pub fn keep(
        &mut self,
        Keeping { mut round, replay, is_passing }: Keeping,
    ) -> (bool, io::Result<()>) {
        let rank = self.summary.rank_of(&round);
        let is_record = rank == Some(0);
        let shelf = match round.result {
            Outcome::Unfinished => Shelf::Unfinished,
            _ if round.result == Outcome::Won || rank.is_some() => Shelf::Kept,
            _ => Shelf::Recent,
        };
        let name = shelf.file(self.game, round.id);
        let stored =
            replay(None).and_then(|json| self.store.write(&name, json.as_bytes()).map(|()| json));
        let listed = self.summary.unfinished.iter().find(|it| it.id == round.id);
        // An older copy of its replay is better than none.
        let has_older_copy = listed.is_some() && shelf == Shelf::Unfinished;
        round.replay = (stored.is_ok() || has_older_copy).then_some(name);
        let is_line_due = listed.is_none_or(|listed| {
            listed.ranked_score() != round.ranked_score()
                || round.date.duration_since(listed.date).as_secs() >= SECONDS_BETWEEN_LINES
        });
        if is_passing && !is_line_due {
            return (false, stored.map(drop));
        }
        // Nothing is removed or copied until the round and its replay are safe.
        let written = self.append(round.clone()).and(stored).and_then(|json| {
            if shelf != Shelf::Unfinished {
                _ = self.store.remove(&Shelf::Unfinished.file(self.game, round.id));
            }
            if shelf == Shelf::Recent {
                self.prune();
            }
            if is_record {
                self.copy(&best_file(&round.table), &replay(round.score)?)?;
            }
            if is_passing { Ok(()) } else { self.copy(&last_file(self.game), &json) }
        });
        (is_record, written)
    }

    /// Adds a line for a round that is already in the log, and has been changed.
    pub fn amend(&mut self, round: Round) -> io::Result<()> {
        let table = round.table.clone();
        let best_id = |log: &Self| log.summary.top(&table).first().map(|it| it.id);
        let before = best_id(self);
        self.append(round)?;
        if best_id(self) != before {
            self.copy_best(&table)?;
        }
        Ok(())
    }

    /// Puts right any copy of a record that a kill or a full disk kept from being written.
    pub fn mend_best_files(&self) -> io::Result<()> {
        for table in self.summary.tables() {
            let Some(record) = self.summary.record(table) else { continue };
            let copy = self.store.read(&best_file(table))?;
            let copied = copy.and_then(|json| Head::parse(&json).ok()?.record);
            if copied.is_none_or(|copied| record.beats(copied)) {
                self.copy_best(table)?;
            }
        }
        Ok(())
    }

    /// Replaces one of the copies with fixed names, unless a newer release has written it.
    fn copy(&self, name: &str, json: &str) -> io::Result<()> {
        let is_newer = self
            .store
            .read(name)?
            .is_some_and(|old| matches!(Head::parse(&old), Err(ReplayError::Format(_))));
        if is_newer { Ok(()) } else { self.store.write(name, json.as_bytes()) }
    }

    /// Copies the replay of a table's record, or removes the copy if there is none.
    fn copy_best(&self, table: &str) -> io::Result<()> {
        let best = self.summary.top(table).first();
        let json = best
            .and_then(|round| round.replay.as_ref())
            .map(|name| self.store.read(name))
            .transpose()?
            .flatten();
        match json.as_deref().and_then(|json| crate::replay::with_record(json, best?.score)) {
            Some(json) => self.copy(&best_file(table), &json),
            None => self
                .store
                .remove(&best_file(table))
                .or_else(|error| if is_absent(&error) { Ok(()) } else { Err(error) }),
        }
    }

    /// Adds a line for `round`, and for any that could not be written before.
    fn append(&mut self, round: Round) -> io::Result<()> {
        self.unsaved.retain(|it| it.id != round.id);
        self.unsaved.push(round.clone());
        let text = format!("{}{}", if self.is_torn { "\n" } else { "" }, lines(&self.unsaved)?);
        let written =
            self.store.append(&log_file(self.game), text.as_bytes()).map(|()| self.unsaved.clear());
        if !self.summary.add(round) {
            self.read_again()?;
        }
        written
    }

    /// Removes the oldest of the recent replays.
    fn prune(&self) {
        let folder = Shelf::Recent.folder(self.game);
        let mut names = self.store.list(&folder);
        names.retain(|name| name.strip_suffix(".json").is_some_and(|id| id.parse::<u64>().is_ok()));
        names.sort_unstable();
        // A round can come into a top ten late, when a better one is struck out.
        let tops = self.summary.tables().flat_map(|table| self.summary.top(table));
        let wanted: HashSet<_> = tops.filter_map(|round| round.replay.as_deref()).collect();
        names.truncate(names.len().saturating_sub(RECENT_REPLAYS));
        for name in names.iter().map(|name| format!("{folder}/{name}")) {
            if !wanted.contains(name.as_str()) {
                _ = self.store.remove(&name);
            }
        }
    }
}

fn lines(rounds: &[Round]) -> io::Result<String> {
    rounds.iter().map(|round| Ok(serde_json::to_string(round)? + "\n")).collect()
}
