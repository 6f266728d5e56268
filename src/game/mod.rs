//! What a game must be to run in the cabinet.
//!
//! A game is pure: events and ticks go in, a [`DrawList`] and [`Signal`]s come out. It never
//! sees a clock, a key or a file. So a seed and a list of events are a whole recording, and the
//! window, a replay and a test all get the same pixels.

mod dice;
mod input;
mod signal;

use serde::{Deserialize, Serialize, de::DeserializeOwned};

pub use dice::Dice;
pub(crate) use dice::next_seed;
#[cfg(feature = "desktop")]
pub(crate) use dice::seed_from;
pub use input::{Button, Controls, Input, Key};
pub use signal::{Note, Record, SAMPLE_RATE, Score, Signal, Sound, Wave};

use crate::raster::Size;
use crate::sprites::DrawList;

/// Games advance in steps of exactly this many to the second, whatever the display does.
pub const TICKS_PER_SECOND: u32 = 60;

/// The time that `ticks` take, rounded up to the millisecond.
pub fn ticks_to_ms(ticks: u32) -> u64 {
    (u64::from(ticks) * 1000).div_ceil(TICKS_PER_SECOND.into())
}

/// The number of whole ticks in `ms` milliseconds.
pub fn ms_to_ticks(ms: u64) -> u32 {
    (ms.saturating_mul(TICKS_PER_SECOND.into()) / 1000).try_into().unwrap_or(u32::MAX)
}

/// How long a game's picture will stay as it is, if no event comes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rest {
    /// It may change on every tick. If the machine stalls, the game waits for it.
    Busy,
    /// It next changes on this many ticks from now. Until then the loop sleeps, and every
    /// moment counts, even in a stall.
    Ticks(u32),
    /// It will not change.
    Forever,
}

/// The [`Game::Setup`] of a game that has no options.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Seeded {
    /// The seed for its [`Dice`].
    pub seed: u64,
}

/// The part of a window that a game may fill.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Room {
    /// Its size in the window's pixels.
    pub size: Size,
    /// How many times text and buttons are enlarged in this window.
    pub zoom: i32,
    /// The size of a cell or tile, if the player has chosen one.
    pub cell_size: Option<i32>,
    /// The point that should stay still if that changes.
    pub anchor: Option<(i32, i32)>,
}

impl Room {
    /// A room in which the player has chosen nothing.
    pub fn new(size: Size, zoom: i32) -> Self {
        Self { size, zoom, cell_size: None, anchor: None }
    }
}

/// A game's rules and looks. Only the items without a default are needed.
pub trait Game: Clone + 'static {
    /// Names the game in its replays.
    const NAME: &'static str;
    /// All that decides how the game begins, its seed included: a struct with named fields,
    /// which become the head of a replay. So none may be called `format`, `game`, `ticks`, `start`,
    /// `record` or `events`. [`Seeded`] is the simplest.
    type Setup: Clone + Send + Serialize + DeserializeOwned;
    /// Something that the player does, in the game's own words.
    type Event: Clone + Send + Serialize + DeserializeOwned;
    /// Its sprites, loaded once. `()` if it has none.
    type Art: Default;

    /// A game at its beginning.
    fn new(setup: &Self::Setup) -> Self;

    /// Reacts to the player.
    fn apply(&mut self, event: &Self::Event, signals: &mut Vec<Signal>);

    /// Lets one tick pass.
    fn tick(&mut self, signals: &mut Vec<Signal>);

    /// The size of its picture.
    fn size(&self) -> Size;

    /// Describes the whole picture, from back to front.
    fn draw(&self, art: &Self::Art, list: &mut DrawList);

    /// Its state for `replay --json` and `--trace`: a struct with named fields.
    fn report(&self) -> impl Serialize {}

    /// Lets the loop sleep while nothing moves.
    fn rest(&self) -> Rest {
        Rest::Busy
    }

    /// Whether a round is under way, so that there is something to pause.
    fn in_play(&self) -> bool {
        self.rest() != Rest::Forever
    }

    /// Asks the game to take the size of a room, or with `None` its own again. This must not affect
    /// its rules. A game that keeps its size is enlarged by a whole number instead.
    fn fit(&mut self, _room: Option<Room>) {}

    /// Says why an event in a replay file cannot belong to a game with this setup.
    fn check(_setup: &Self::Setup, _event: &Self::Event) -> Result<(), String> {
        Ok(())
    }

    /// Asked as a round begins: a setup that begins with that round, if rounds are independent. A
    /// saved round then need not carry all those before it.
    fn round_setup(&self) -> Option<Self::Setup> {
        None
    }

    /// The picture with its workings shown, such as hit boxes, for the inspector. A game that can
    /// retell its latest move shows it as far as `step`.
    fn draw_explained(&self, art: &Self::Art, _step: usize, list: &mut DrawList) {
        self.draw(art, list);
    }
}
