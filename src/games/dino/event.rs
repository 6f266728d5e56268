//! What can happen in a game of the dino: the stuff of its replays.

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// Something that the player does. In a replay it is a pair, such as `"down", "jump"`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Event {
    /// A key goes down.
    Down(Action),
    /// It comes up.
    Up(Action),
    /// Another life begins, on the course with this seed.
    Course(u64),
}

impl Event {
    /// The same as [`Event::Down`].
    pub const fn down(action: Action) -> Self {
        Self::Down(action)
    }

    /// The same as [`Event::Up`].
    pub const fn up(action: Action) -> Self {
        Self::Up(action)
    }
}

/// What a key is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Action {
    /// Jump, and higher if held.
    Jump,
    /// Duck, or drop if in the air.
    Duck,
    /// Run again after a crash.
    Restart,
}

/// The first of an event's pair.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Tag {
    Down,
    Up,
    Course,
}

impl Serialize for Event {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Down(action) => (Tag::Down, action).serialize(out),
            Self::Up(action) => (Tag::Up, action).serialize(out),
            Self::Course(seed) => (Tag::Course, seed).serialize(out),
        }
    }
}

impl<'de> Deserialize<'de> for Event {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        let (tag, detail) = <(Tag, serde_json::Value)>::deserialize(input)?;
        let event = match tag {
            Tag::Down => Action::deserialize(detail).map(Self::Down),
            Tag::Up => Action::deserialize(detail).map(Self::Up),
            Tag::Course => u64::deserialize(detail).map(Self::Course),
        };
        event.map_err(Error::custom)
    }
}
