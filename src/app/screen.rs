//! What all the screens have in common, so that the app can show any of them.

use std::time::SystemTime;

use serde::Serialize;

use super::archive::Archive;
use super::settings::{Settings, fields_of};
use super::{Host, Title, Tone};
use crate::game::{Game, Input, Key, Sound};
use crate::raster::Size;
use crate::sprites::DrawList;

/// A notice stays this long.
const NOTICE_MS: u64 = 4000;
/// Long work stops after this, so that the window can show that it is busy and read its input.
const SLICE_MS: u64 = 150;

/// What outlives any one screen.
pub(super) struct Shared {
    pub host: Box<dyn Host>,
    pub archive: Archive,
    pub settings: Settings,
    /// It may differ from the settings, after `--mute`.
    pub muted: bool,
    pub motion: bool,
    pub full_screen: bool,
    pub launched: SystemTime,
    /// The largest window that the display has room for.
    pub room: Size,
    /// How many times text and buttons are enlarged, in a window with room for that.
    pub zoom: i32,
    /// Whether the command line chose that, and with it the size of the window.
    pub is_zoom_given: bool,
    pub window: Size,
    /// Where the pointer is in the window.
    pub pointer: (i32, i32),
    /// Whether it has been clicked since it last moved.
    pub has_clicked: bool,
    pub ctrl: bool,
    /// The time at which this turn of the loop began, by the inputs' clock and by the host's.
    pub now: u64,
    pub turn_began: u64,
    /// Whether work is left over from this turn.
    pub busy: bool,
    /// A message, and when it goes.
    pub notice: Option<(Tone, String, u64)>,
}

impl Shared {
    /// Shows a message for a few seconds.
    pub fn say(&mut self, tone: Tone, text: impl Into<String>) {
        self.notice = Some((tone, text.into(), self.now + NOTICE_MS));
    }

    /// The message that comes before any screen's own.
    pub fn message(&self) -> Option<(Tone, &str)> {
        let notice = self.notice.as_ref().map(|(tone, text, _)| (*tone, text.as_str()));
        if self.busy { Some((Tone::Warning, "Working... Esc leaves")) } else { notice }
    }

    pub fn has_time(&self) -> bool {
        self.host.clock_ms() - self.turn_began < SLICE_MS
    }

    pub fn play(&mut self, sound: &'static Sound) {
        if !self.muted {
            self.host.play(sound);
        }
    }

    /// Changes a setting, and saves it if that is a change.
    pub fn remember(&mut self, path: &[&str], value: impl Serialize) {
        let value = serde_json::to_value(value).unwrap_or_default();
        if self.settings.get::<serde_json::Value>(path).unwrap_or_default() != value {
            self.settings.set(path, value.clone());
            self.archive.save_setting(&*self.host, path, value);
        }
    }

    pub fn options<T: Title>(&self) -> T::Options {
        self.settings.options(T::Game::NAME)
    }

    /// Changes a title's options, and saves those that differ if they are to last.
    pub fn choose<T: Title>(&mut self, options: &T::Options, lasting: bool) {
        let before = fields_of(&self.options::<T>());
        for (name, value) in
            fields_of(options).into_iter().filter(|(name, value)| before.get(name) != Some(value))
        {
            let path = ["games", T::Game::NAME, &name];
            self.settings.set(&path, value.clone());
            if lasting {
                self.archive.save_setting(&*self.host, &path, value);
            }
        }
    }

    /// The zoom for the toolbar and a game's own text, in the window as it is.
    pub fn window_zoom(&self) -> i32 {
        self.zoom.min(self.window.w / 300).min(self.window.h / 160).max(1)
    }
}

/// Where an input leads.
pub(super) enum Next {
    Stay,
    /// The screen had no use for it.
    Ignored,
    /// A button was clicked, which stands for this key.
    Press(Key),
    Leave,
    /// Another screen opens over this one.
    Open(Box<dyn Screen>),
    /// Likewise, but it shows a saved round, so a game that is waiting is put away first.
    Watch(Box<dyn Screen>),
    /// A game takes the place of all but the menu.
    Play(Box<dyn Screen>),
    /// The game that is waiting behind the menu goes on.
    Continue,
}

pub(super) trait Screen {
    fn input(&mut self, input: Input, at: u64, shared: &mut Shared) -> Next;

    /// Describes the whole window, beginning with an opaque fill.
    fn draw(&self, shared: &Shared, list: &mut DrawList);

    /// Lets time run on, and catches up with the window's size.
    fn advance(&mut self, _to: u64, _shared: &mut Shared) {}

    /// When its picture may next change without any input.
    fn wake_at(&self, _shared: &Shared) -> Option<u64> {
        None
    }

    /// The window that suits it, and a name under which the player's own size for it is kept.
    /// `None` keeps the window as it is.
    fn wanted_size(&self, _shared: &Shared) -> Option<(Size, Option<&str>)> {
        None
    }

    fn resized_by_hand(&mut self, _shared: &mut Shared) {}

    /// The name of its game, if a person is in the middle of a round.
    fn game_in_play(&self) -> Option<&'static str> {
        None
    }

    fn close(&mut self, _shared: &mut Shared) {}
}
