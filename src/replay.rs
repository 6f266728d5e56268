//! A recording: how a game began, and what the player did on which tick.
//!
//! ```json
//! {"format":1,"game":"dino","seed":7,"ticks":600,"events":[[30,"down","jump"],[45,"up","jump"]]}
//! ```

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::{fmt, io};

use serde::de::{DeserializeOwned, Error};
use serde::{Deserialize, Serialize, Serializer};
use serde_json::{Value, value::RawValue};

use crate::game::{Game, Score};
use crate::{files, json};

/// The version of the format that this release writes.
pub const FORMAT: u32 = 1;
/// The longest replay: over nine days of play.
pub const MAX_TICKS: u32 = 50_000_000;
/// The largest replay file, in MiB: about two million events.
pub const MAX_FILE_MIB: u64 = 64;

/// Why a replay could not be read.
#[derive(thiserror::Error)]
#[non_exhaustive]
pub enum ReplayError {
    /// Something is wrong with the file at this path.
    #[error("{}: {}", files::shown(.0), .1)]
    File(PathBuf, Box<dyn std::error::Error + Send + Sync>),
    /// It has a field that the game does not know. Playing on could give another result.
    #[error("the field {0:?} is unknown; letter case matters in the names of fields")]
    UnknownField(String),
    /// It is not JSON of the right shape.
    #[error("not a replay: {0}")]
    Json(serde_json::Error),
    /// It has a format that this release does not know.
    #[error("replay format {0} is unknown: this release of blitcade reads format {FORMAT}")]
    Format(u64),
    /// It is a replay of another game.
    #[error("a replay of {0:?}, which is not a game that this program plays")]
    Game(String),
    /// It is of the first game, where one of the second was wanted.
    #[error("a replay of {0:?}, not of {1:?}")]
    OtherGame(String, &'static str),
    /// It is past [`MAX_TICKS`].
    #[error("{0} ticks is more than the limit of {MAX_TICKS}")]
    TooLong(u64),
    /// An event is wrong.
    #[error("event {number}: {problem}")]
    Event {
        /// Which event, counting from 1.
        number: usize,
        /// What is wrong with it.
        problem: String,
    },
}

impl fmt::Debug for ReplayError {
    /// This is what `unwrap` and a failing `main` show.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl From<serde_json::Error> for ReplayError {
    fn from(error: serde_json::Error) -> Self {
        Self::Json(error)
    }
}

/// All that is needed to play a game again, tick for tick.
#[derive(Clone)]
pub struct Replay<G: Game> {
    /// How the game began.
    pub setup: G::Setup,
    /// How many ticks it lasts.
    pub ticks: u32,
    /// The tick from which it is worth watching: where the round that it was saved for begins.
    pub start: u32,
    /// The record that its last round set, if it is kept for that.
    pub record: Option<Score>,
    /// Each event with its tick, in order. An event comes before its tick's update.
    pub events: Vec<(u32, G::Event)>,
}

/// A replay as it is written.
#[derive(Serialize)]
struct File<'a, Setup, Events> {
    format: u32,
    game: &'a str,
    #[serde(flatten)]
    setup: Setup,
    ticks: u32,
    #[serde(skip_serializing_if = "is_zero")]
    start: u32,
    #[serde(skip_serializing_if = "Option::is_none")]
    record: Option<Score>,
    events: Events,
}

/// The fields of a file that are not the game's own.
const RESERVED: [&str; 6] = ["format", "game", "ticks", "start", "record", "events"];

fn is_zero(number: &u32) -> bool {
    *number == 0
}

/// What can be read of a replay without knowing its game.
pub(crate) struct Head<'a> {
    pub game: String,
    pub record: Option<Score>,
    ticks: u32,
    start: u32,
    setup: Value,
    events: &'a RawValue,
}

impl<'a> Head<'a> {
    pub fn is_of(&self, game: &str) -> bool {
        self.game.trim().eq_ignore_ascii_case(game)
    }

    /// Reads the head, and checks that the format and the length are ones that we can play.
    pub fn parse(text: &'a str) -> Result<Self, ReplayError> {
        fn read<T: DeserializeOwned>(field: &RawValue) -> serde_json::Result<T> {
            serde_json::from_str(field.get())
        }
        let mut fields: BTreeMap<String, &RawValue> = json::fields(text)?;
        let mut required =
            |name| fields.remove(name).ok_or_else(|| serde_json::Error::missing_field(name));
        // The format comes first: in another one, any other field may be missing.
        let format: u64 = read(required("format")?)?;
        if format != u64::from(FORMAT) {
            return Err(ReplayError::Format(format));
        }
        let events = required("events")?;
        json::check_head(text, events)?;
        let game = read(required("game")?)?;
        let ticks: u64 = read(required("ticks")?)?;
        let start = fields.remove("start").map_or(Ok(0), read)?;
        let record = fields.remove("record").map_or(Ok(None), read)?;
        if ticks > MAX_TICKS.into() {
            return Err(ReplayError::TooLong(ticks));
        }
        let setup = fields.into_iter().map(|(name, value)| Ok((name, read::<Value>(value)?)));
        let setup = setup.collect::<serde_json::Result<_>>()?;
        Ok(Self { game, record, ticks: ticks as u32, start, setup, events })
    }
}

impl<G: Game> fmt::Debug for Replay<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Replay({}, {} ticks, {} events)", G::NAME, self.ticks, self.events.len())
    }
}

impl<G: Game> Replay<G> {
    /// A replay in which nothing has happened yet.
    pub fn new(setup: G::Setup) -> Self {
        Self { setup, ticks: 0, start: 0, record: None, events: Vec::new() }
    }

    /// Reads and checks a replay of this game.
    pub fn parse(text: &str) -> Result<Self, ReplayError> {
        Self::from_head(Head::parse(text)?)
    }

    pub(crate) fn from_head(head: Head) -> Result<Self, ReplayError> {
        if !head.is_of(G::NAME) {
            return Err(ReplayError::OtherGame(head.game, G::NAME));
        }
        let Head { record, ticks, start, setup, events, .. } = head;
        let mut unknown = None;
        let mut read = |setup: &Value| {
            serde_ignored::deserialize(setup, |path| unknown = Some(path.to_string()))
        };
        // A game's own spelling comes first, since it may have capitals.
        let setup =
            read(&setup).or_else(|error| read(&tidied(setup, Words::Values)).or(Err(error)));
        if let Some(field) = unknown {
            return Err(ReplayError::UnknownField(field));
        }
        let mut replay =
            Self { setup: setup?, ticks, start: start.min(ticks), record, events: Vec::new() };
        json::for_each_item(events, |line| replay.push_line(line))
            .map_err(|(number, problem)| ReplayError::Event { number, problem })?;
        Ok(replay)
    }

    fn push_line(&mut self, line: Value) -> Result<(), String> {
        let Line(tick, event) = Line::parse(line).map_err(|error| error.to_string())?;
        match self.events.last() {
            Some(&(before, _)) if tick < before => Err(format!("tick {tick} comes after {before}")),
            _ if tick >= self.ticks => Err(format!("tick {tick} is past the {} ticks", self.ticks)),
            _ => G::check(&self.setup, &event).map(|()| self.events.push((tick, event))),
        }
    }

    /// Reads the replay file at `path`.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, ReplayError> {
        let in_file = |error| ReplayError::File(path.as_ref().into(), error);
        let bytes =
            files::read(path.as_ref(), MAX_FILE_MIB).map_err(|error| in_file(error.into()))?;
        Self::parse(&files::text(&bytes)).map_err(|error| in_file(error.into()))
    }

    /// The replay as one line of JSON, unless it could not be read again.
    pub fn to_json(&self) -> io::Result<String> {
        let Self { ref setup, ticks, start, record, .. } = *self;
        let fields = serde_json::to_value(setup)?;
        if let Some(name) = RESERVED.iter().find(|&name| fields.get(name).is_some()) {
            return Err(io::Error::other(format!(
                "a game's setup cannot have a field named {name:?}: a replay has its own"
            )));
        }
        let events = self.events.iter().map(|(tick, event)| Line(*tick, event)).collect::<Vec<_>>();
        let file = File { format: FORMAT, game: G::NAME, setup, ticks, start, record, events };
        let json = serde_json::to_string(&file)? + "\n";
        if ticks > MAX_TICKS || json.len() as u64 > MAX_FILE_MIB << 20 {
            return Err(io::Error::other("the recording has outgrown the limits of a replay"));
        }
        Ok(json)
    }

    /// Writes a replay file, whole or not at all.
    pub fn save(&self, path: impl AsRef<Path>) -> io::Result<()> {
        files::write(path.as_ref(), self.to_json()?.as_bytes())
    }
}

/// A tick and an event as one JSON list. An event that is itself a list of two or more items is
/// spliced in: `[30, "down", "jump"]`.
struct Line<E>(u32, E);

impl<E: Serialize> Serialize for Line<E> {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        let parts = match serde_json::to_value(&self.1).map_err(serde::ser::Error::custom)? {
            Value::Array(parts) if parts.len() > 1 => parts,
            whole => vec![whole],
        };
        out.collect_seq(std::iter::once(self.0.into()).chain(parts))
    }
}

impl<E: DeserializeOwned> Line<E> {
    fn parse(line: Value) -> serde_json::Result<Self> {
        let mut parts = match line {
            Value::Array(parts) if parts.len() > 1 => parts,
            _ => return Err(Error::custom("expected a list of a tick and then an event")),
        };
        let tick = u32::deserialize(parts.remove(0))?;
        let event = if parts.len() == 1 { parts.remove(0) } else { Value::Array(parts) };
        let event = E::deserialize(&event)
            .or_else(|error| E::deserialize(tidied(event, Words::ValuesAndNames)).or(Err(error)))?;
        Ok(Self(tick, event))
    }
}

/// The strings of a JSON value in which letter case and spaces are forgiven.
#[derive(Clone, Copy, PartialEq)]
enum Words {
    /// Those of a setup's fields. A list there is data, such as the rows of a board.
    Values,
    /// In an event such as `{"open": [1, 2]}`, the name of a field is a word too.
    ValuesAndNames,
}

/// The value with those words in lower case, and no spaces around them.
fn tidied(value: Value, words: Words) -> Value {
    let tidy = |word: String| word.trim().to_lowercase();
    match value {
        Value::String(word) => tidy(word).into(),
        Value::Array(items) if words == Words::ValuesAndNames => {
            items.into_iter().map(|item| tidied(item, words)).collect()
        }
        Value::Object(fields) => {
            let tidy_name = |name| if words == Words::ValuesAndNames { tidy(name) } else { name };
            fields
                .into_iter()
                .map(|(name, value)| (tidy_name(name), tidied(value, words)))
                .collect()
        }
        other => other,
    }
}

/// The JSON of a replay, with another `record` in its head.
pub(crate) fn with_record(json: &str, record: Option<Score>) -> Option<String> {
    let record = serde_json::value::to_raw_value(&record).ok()?;
    let mut fields = json::fields(json).ok()?;
    fields.insert("record".into(), &record);
    Some(serde_json::to_string(&fields).ok()? + "\n")
}

/// Whether a file's bytes begin as one of our replays does.
pub(crate) fn looks_like_ours(bytes: &[u8]) -> bool {
    // A binary format may begin with the same byte, but goes on with others that no text has.
    let head = files::text(&bytes[..bytes.len().min(1 << 12)]);
    head.trim_start().starts_with('{') && !head.contains(|letter| letter < '\t')
}
