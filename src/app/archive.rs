//! The app's side of saved data. It asks for things to be written, and hears how that went. The
//! writing happens elsewhere, so that it never delays a frame.

use std::collections::BTreeMap;
use std::io;
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::Duration;

use serde_json::Value;

use super::background::{Queue, Task};
use super::history::{EndingOf, Keeping, Log, Round, Summary, best_file};
use super::settings::{Settings, SettingsFile};
use super::{Host, Outcome, Store};
use crate::game::Score;
use crate::replay::Head;

/// How long a frame may be held back for work that is nearly done.
const BRIEF_WAIT_MS: u32 = 30;

/// Something that the player should hear of.
pub(super) enum News {
    Record(Score),
    Message(String),
    Trouble(String),
}

/// What the writer sends back.
enum Report {
    Summary(&'static str, Summary),
    News(News),
}

pub(super) struct Archive {
    store: Arc<dyn Store>,
    queue: Queue<Writer>,
    reports: Receiver<Report>,
    summaries: BTreeMap<&'static str, Summary>,
    news: Vec<News>,
    /// It counts the changes to the summaries.
    pub version: u32,
}

/// The other side, on which the jobs run.
struct Writer {
    store: Arc<dyn Store>,
    settings: SettingsFile,
    logs: BTreeMap<&'static str, Log>,
    reports: Sender<Report>,
    has_complained: bool,
}

impl Writer {
    fn tell(&self, news: News) {
        _ = self.reports.send(Report::News(news));
    }

    /// Works on the store under its lock. Only the first failure is told: the rest would nag.
    fn locked(&mut self, work: impl FnOnce(&mut Self, &mut dyn FnMut(String)) -> io::Result<()>) {
        let (mut work, mut result, reports) = (Some(work), Ok(()), self.reports.clone());
        let mut warn = |text| _ = reports.send(Report::News(News::Trouble(text)));
        self.store
            .clone()
            .locked(&mut || result = work.take().map_or(Ok(()), |work| work(self, &mut warn)));
        if let (Err(error), false) = (result, self.has_complained) {
            self.has_complained = true;
            self.tell(News::Trouble(format!("Playing on without saving: {error}")));
        }
    }

    /// Works on a game's log once it is up to date, and reports its summary.
    fn with_log(&mut self, game: &'static str, work: impl FnOnce(&mut Log) -> io::Result<()>) {
        self.locked(|writer, warn| {
            let Some(log) = writer.logs.get_mut(game) else { return Ok(()) };
            let result = log.catch_up(warn).and(work(log));
            _ = writer.reports.send(Report::Summary(game, log.summary.clone()));
            result
        });
    }
}

impl Archive {
    /// Reads the settings. The histories are read only when they are needed.
    pub fn open(
        store: Arc<dyn Store>,
        file: SettingsFile,
        games: impl Iterator<Item = (&'static str, EndingOf)>,
    ) -> (Self, Settings) {
        let (sender, reports) = mpsc::channel();
        let logs = games
            .map(|(game, ending_of)| (game, Log::new(game, store.clone(), ending_of)))
            .collect();
        let mut news = Vec::new();
        let loaded = file.load(&*store, &mut |text| news.push(News::Trouble(text)));
        let writer = Writer {
            store: store.clone(),
            settings: file,
            logs,
            reports: sender,
            has_complained: loaded.is_err(),
        };
        let settings = loaded.unwrap_or_else(|error| {
            news.push(News::Trouble(format!("Playing on without your settings: {error}")));
            Settings::default()
        });
        let (queue, summaries) = (Queue::new(writer), BTreeMap::new());
        (Self { store, queue, reports, summaries, news, version: 0 }, settings)
    }

    /// Asks for a game's summary afresh.
    pub fn refresh(&self, host: &dyn Host, game: &'static str) {
        let is_first = !self.summaries.contains_key(game);
        self.queue.push(host, move |writer| {
            writer.with_log(game, |log| if is_first { log.mend_best_files() } else { Ok(()) })
        });
    }

    /// Gives work that is under way a moment to end, so that the next frame can show it.
    pub fn wait_briefly(&mut self) {
        for _ in 0..BRIEF_WAIT_MS {
            if !self.queue.is_busy() {
                break;
            }
            std::thread::sleep(Duration::from_millis(1));
        }
        self.collect();
    }

    pub fn summary(&self, game: &str) -> Option<&Summary> {
        self.summaries.get(game)
    }

    /// A table's record. Until a long history has been read, the copy of its replay tells.
    pub fn record(&self, game: &str, table: &str) -> Option<Score> {
        match self.summary(game) {
            Some(summary) => summary.record(table),
            None => Head::parse(&self.store.read(&best_file(table)).ok()??).ok()?.record,
        }
    }

    /// The text of a round's replay, once all that is on its way has been written.
    pub fn replay(&mut self, game: &str, round: &Round) -> Result<String, String> {
        self.finish();
        // It may have been finished since, and so have moved.
        let latest =
            self.summary(game).and_then(|it| it.last.as_ref()).filter(|last| last.id == round.id);
        let text = match &latest.unwrap_or(round).replay {
            Some(name) => self.store.read(name).map_err(|error| error.to_string())?,
            None => None,
        };
        text.ok_or_else(|| "it is no longer kept".into())
    }

    /// Saves a round, and tells the player if it has ended on a record.
    pub fn keep(&self, host: &dyn Host, game: &'static str, keeping: Keeping) {
        let final_score =
            keeping.round.score.filter(|_| keeping.round.result != Outcome::Unfinished);
        self.queue.push(host, move |writer| {
            let mut is_record = false;
            writer.with_log(game, |log| {
                let written;
                (is_record, written) = log.keep(keeping);
                written
            });
            if is_record && let Some(score) = final_score {
                writer.tell(News::Record(score));
            }
        });
    }

    pub fn amend(&self, host: &dyn Host, game: &'static str, round: Round) {
        self.queue.push(host, move |writer| writer.with_log(game, |log| log.amend(round)));
    }

    /// Marks an unfinished round as carried on under another id.
    pub fn mark_continued(&self, host: &dyn Host, game: &'static str, id: u64) {
        self.queue.push(host, move |writer| {
            writer.with_log(game, |log| {
                match log.rounds()?.into_iter().rfind(|round| round.id == id) {
                    Some(round) => log.amend(Round { continued: true, ..round }),
                    None => Ok(()),
                }
            });
        });
    }

    /// Works something out from all of a game's rounds.
    pub fn study<T: Send + 'static>(
        &self,
        host: &dyn Host,
        game: &'static str,
        work: impl FnOnce(Vec<Round>) -> T + Send + 'static,
    ) -> Task<io::Result<T>> {
        let (task, slot) = Task::new();
        self.queue.push(host, move |writer| {
            writer.with_log(game, |_| Ok(()));
            slot.fill(writer.logs.get(game).map_or(Ok(Vec::new()), Log::rounds).map(work));
        });
        task
    }

    pub fn save_setting(&self, host: &dyn Host, path: &[&str], value: Value) {
        let path: Vec<String> = path.iter().map(|&name| name.into()).collect();
        self.queue.push(host, move |writer| {
            writer.locked(|writer, warn| writer.settings.save(&*writer.store, &path, value, warn))
        });
    }

    /// Does some other writing in its turn. The job may have something to tell the player.
    pub fn later(&self, host: &dyn Host, job: impl FnOnce() -> Option<String> + Send + 'static) {
        self.queue.push(host, move |writer| {
            if let Some(text) = job() {
                writer.tell(News::Message(text));
            }
        });
    }

    pub fn is_busy(&self) -> bool {
        self.queue.is_busy()
    }

    /// Waits until all has been written.
    pub fn finish(&mut self) {
        self.queue.finish();
        self.collect();
    }

    fn collect(&mut self) {
        while let Ok(report) = self.reports.try_recv() {
            match report {
                Report::News(news) => self.news.push(news),
                Report::Summary(game, summary) => {
                    self.summaries.insert(game, summary);
                    self.version += 1;
                }
            }
        }
    }

    /// Takes in what has been done since the last call.
    pub fn news(&mut self) -> Vec<News> {
        self.collect();
        std::mem::take(&mut self.news)
    }
}
