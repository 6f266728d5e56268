//! A recording: how a game began, and what the player did on which tick.
//!
//! ```json
//! {"format":1,"game":"dino","seed":7,"ticks":600,"events":[[30,"down","jump"],[45,"up","jump"]]}
//! ```

use std::io;
use std::path::Path;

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
#[derive(Debug, thiserror::Error)]
pub enum ReplayError {
    /// It is not JSON of the right shape.
    #[error("not a replay: {0}")]
    Json(serde_json::Error),
    /// It has a format that this release does not know.
    #[error("replay format {0} is unknown: this release of blitcade reads format {FORMAT}")]
    Format(u64),
    /// It is a replay of another game.
    #[error("a replay of {0:?}, which is not a game that this program plays")]
    Game(String),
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

#[derive(Serialize, Deserialize)]
struct File<Setup, Events> {
    format: u32,
    game: String,
    #[serde(flatten)]
    setup: Setup,
    ticks: u32,
    #[serde(default, skip_serializing_if = "is_zero")]
    start: u32,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    record: Option<Score>,
    events: Events,
}

fn is_zero(number: &u32) -> bool {
    *number == 0
}

/// What can be read of a replay without knowing its game.
#[derive(Clone, Debug, Deserialize)]
pub struct Head<'a> {
    /// The [`Game::NAME`].
    pub game: String,
    /// How long it is.
    pub ticks: u64,
    /// The record that it set, if it is kept for that.
    pub record: Option<Score>,
    #[serde(borrow)]
    events: &'a RawValue,
}

impl<'a> Head<'a> {
    /// Whether it is a replay of this game.
    pub fn is_of<G: Game>(&self) -> bool {
        self.game.trim().eq_ignore_ascii_case(G::NAME)
    }

    /// Reads the head, and checks that the format and the length are ones that we can play.
    pub fn parse(text: &'a str) -> Result<Self, ReplayError> {
        match format_of(text)? {
            format if format == u64::from(FORMAT) => {}
            other => return Err(ReplayError::Format(other)),
        }
        match serde_json::from_str(text)? {
            Self { ticks, .. } if ticks > MAX_TICKS.into() => Err(ReplayError::TooLong(ticks)),
            head => Ok(json::check_head(text, head.events).map(|()| head)?),
        }
    }
}

/// The `format` of any JSON file that we store. Other versions may differ in all else.
pub(crate) fn format_of(json: &str) -> serde_json::Result<u64> {
    #[derive(Deserialize)]
    #[serde(expecting = "an object with a format")]
    struct Versioned {
        format: u64,
    }
    serde_json::from_str(json).map(|Versioned { format }| format)
}

impl<G: Game> Replay<G> {
    /// A replay in which nothing has happened yet.
    pub fn new(setup: G::Setup) -> Self {
        Self { setup, ticks: 0, start: 0, record: None, events: Vec::new() }
    }

    /// Reads and checks a replay of this game.
    pub fn parse(text: &str) -> Result<Self, ReplayError> {
        let head = Head::parse(text)?;
        if !head.is_of::<G>() {
            return Err(ReplayError::Game(head.game));
        }
        let file: File<G::Setup, &RawValue> = serde_json::from_str(text)?;
        let File { setup, ticks, start, record, .. } = file;
        let mut replay = Self { setup, ticks, start: start.min(ticks), record, events: Vec::new() };
        json::for_each_item(file.events, |line| replay.push_line(line))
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
    pub fn load(path: impl AsRef<Path>) -> io::Result<Self> {
        let bytes = files::read(path.as_ref(), MAX_FILE_MIB)?;
        Self::parse(&files::text(&bytes)).map_err(io::Error::other)
    }

    /// The replay as one line of JSON, unless it is too long to be read again.
    pub fn to_json(&self) -> io::Result<String> {
        let events = self.events.iter().map(|(tick, event)| Line(*tick, event)).collect::<Vec<_>>();
        let Self { ref setup, ticks, start, record, .. } = *self;
        let file =
            File { format: FORMAT, game: G::NAME.into(), setup, ticks, start, record, events };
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
        // A game's own spelling comes first, since it may have capitals.
        let event =
            E::deserialize(&event).or_else(|error| E::deserialize(tidied(event)).or(Err(error)))?;
        Ok(Self(tick, event))
    }
}

/// The value with its words in lower case, and no spaces around them.
fn tidied(value: Value) -> Value {
    let tidy = |word: String| word.trim().to_lowercase();
    match value {
        Value::String(word) => tidy(word).into(),
        Value::Array(items) => items.into_iter().map(tidied).collect(),
        Value::Object(fields) => {
            fields.into_iter().map(|(name, value)| (tidy(name), tidied(value))).collect()
        }
        other => other,
    }
}
