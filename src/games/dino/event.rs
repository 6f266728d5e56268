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
    /// The key goes down.
    pub const fn down(action: Action) -> Self {
        Self::Down(action)
    }

    /// The key comes up.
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

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Kind {
    Down,
    Up,
    Course,
}

impl Serialize for Event {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Down(action) => (Kind::Down, action).serialize(out),
            Self::Up(action) => (Kind::Up, action).serialize(out),
            Self::Course(seed) => (Kind::Course, seed).serialize(out),
        }
    }
}

impl<'de> Deserialize<'de> for Event {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        let (kind, detail) = <(Kind, serde_json::Value)>::deserialize(input)?;
        let event = match kind {
            Kind::Down => Action::deserialize(detail).map(Self::Down),
            Kind::Up => Action::deserialize(detail).map(Self::Up),
            Kind::Course => u64::deserialize(detail).map(Self::Course),
        };
        event.map_err(Error::custom)
    }
}
