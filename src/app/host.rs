//! What the app needs of the machine, besides a window.

use std::io;

use super::Settings;
use crate::game::{Score, Sound};
use crate::raster::Size;
use crate::sprites::DrawList;

/// A place for one saved replay.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Slot {
    /// The latest round of the game with this name.
    Last(&'static str),
    /// The round that holds the record in this table.
    Best(String),
}

/// A finished round, to be kept.
pub struct SavedRound {
    /// Its replay, or why there can be none.
    pub json: io::Result<String>,
    /// Tells whether the text of a file is a sound replay of the same game.
    pub is_sound: fn(&str) -> bool,
}

/// The form in which the inspector saves a frame.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FrameFile {
    /// Its pixels.
    Png,
    /// Its calls, for `blitcade draw`.
    Scene,
}

/// Sound, chance and saved data. Nothing here can fail: trouble becomes a notice, and play goes
/// on. The defaults are those of a silent machine that remembers nothing.
pub trait Host: 'static {
    /// A seed for a new game.
    fn fresh_seed(&mut self) -> u64;

    /// Starts a sound, without waiting.
    fn play(&mut self, _sound: &'static Sound) {}

    /// The remembered choices.
    fn settings(&mut self) -> Settings {
        Settings::default()
    }

    /// Remembers these choices.
    fn save_settings(&mut self, _settings: &Settings) {}

    /// The record in a table.
    fn record(&mut self, _table: &str) -> Option<Score> {
        None
    }

    /// Keeps a round as the latest of its game.
    fn save_last(&mut self, _game: &'static str, _round: SavedRound) {}

    /// Keeps a round as the best in its table, if `score` beats the record. Says whether it did.
    fn save_best(&mut self, _table: &str, _score: Score, _round: SavedRound) -> bool {
        false
    }

    /// The text of a saved replay.
    fn saved_replay(&mut self, _slot: &Slot) -> Option<String> {
        None
    }

    /// Writes the recording of a session that was asked to make one.
    fn save_recording(&mut self, _json: io::Result<String>) {}

    /// Saves a frame under a name that begins with `stem`.
    fn save_frame(&mut self, _stem: &str, _list: &DrawList, _size: Size, _form: FrameFile) {}

    /// Something that the player should be told, once.
    fn take_notice(&mut self) -> Option<String> {
        None
    }
}
