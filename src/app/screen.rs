//! What all the screens have in common, so that the app can show any of them.

use std::collections::BTreeMap;
use std::time::SystemTime;

use serde::Serialize;

use super::archive::Archive;
use super::settings::{Settings, fields_of};
use super::ui::Page;
use super::{Host, Title, Tone, Viewport};
use crate::game::{Game, Input, Key, Sound};
use crate::raster::Size;
use crate::sprites::DrawList;

/// A notice stays this long.
const NOTICE_MS: u64 = 4000;
/// Long work stops after this, so that the window can show that it is busy and read its input.
const SLICE_MS: u64 = 150;
/// The display that is assumed until a presenter tells of its own: a netbook's.
const ASSUMED_ROOM: Size = Size::new(1024, 600);
/// Text and buttons are enlarged only as far as leaves the window this large in their units.
const LEAST_ZOOMED_WINDOW: Size = Size::new(300, 160);

/// A message that shows for a while.
pub(super) struct Notice {
    tone: Tone,
    text: String,
    pub until: u64,
}

/// What outlives any one screen.
pub(super) struct Shared {
    pub host: Box<dyn Host>,
    pub archive: Archive,
    pub settings: Settings,
    /// It may differ from the settings, after `--mute`.
    pub muted: bool,
    /// Whether decoration may move.
    pub motion: bool,
    pub full_screen: bool,
    /// Whether Esc leads from a game to a menu. Otherwise it quits.
    pub has_menu: bool,
    pub launched: SystemTime,
    /// The largest window that the display has room for.
    pub room: Size,
    /// How many times text and buttons are enlarged, in a window with room for that.
    pub zoom: i32,
    /// Whether the command line chose that, and with it the size of the window.
    pub is_zoom_given: bool,
    /// By game, the size of cell that the command line chose, until the player chooses another.
    pub given_cell_sizes: BTreeMap<&'static str, i32>,
    pub window: Size,
    /// Where the pointer is in the window.
    pub pointer: (i32, i32),
    /// Whether it has been clicked since it last moved.
    pub has_clicked: bool,
    /// Whether Ctrl is held.
    pub ctrl: bool,
    /// When this turn of the loop began, by the inputs' clock.
    pub now: u64,
    /// The same moment by the host's clock.
    turn_began: u64,
    /// Whether work is left over from this turn.
    pub busy: bool,
    pub notice: Option<Notice>,
}

impl Shared {
    pub fn new(host: Box<dyn Host>, archive: Archive, settings: Settings) -> Self {
        Self {
            muted: settings.get(&["muted"]).unwrap_or(false),
            motion: settings.get(&["motion"]).unwrap_or(true),
            full_screen: false,
            has_menu: false,
            launched: host.date(),
            room: ASSUMED_ROOM,
            zoom: 1,
            is_zoom_given: false,
            given_cell_sizes: BTreeMap::new(),
            window: ASSUMED_ROOM,
            pointer: (-1, -1),
            has_clicked: false,
            ctrl: false,
            now: 0,
            turn_began: host.clock_ms(),
            busy: false,
            notice: None,
            host,
            archive,
            settings,
        }
    }

    pub fn begin_turn(&mut self, now: u64) {
        (self.now, self.turn_began, self.busy) = (now, self.host.clock_ms(), false);
    }

    /// Shows a message for a few seconds.
    pub fn say(&mut self, tone: Tone, text: impl Into<String>) {
        self.notice = Some(Notice { tone, text: text.into(), until: self.now + NOTICE_MS });
    }

    /// The message that comes before any screen's own.
    pub fn message(&self) -> Option<(Tone, &str)> {
        let notice = self.notice.as_ref().map(|notice| (notice.tone, notice.text.as_str()));
        if self.busy { Some((Tone::Warning, "Working... Esc leaves")) } else { notice }
    }

    /// Whether this turn of the loop may do more work.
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
        let Size { w, h } = LEAST_ZOOMED_WINDOW;
        self.zoom.min(self.window.w / w).min(self.window.h / h).max(1)
    }

    /// The window, at that zoom.
    pub fn page(&self) -> Page {
        Page::zoomed(self.window, self.window_zoom())
    }

    /// The window that shows a picture as enlarged as suits the display.
    pub fn window_for(&self, picture: Size) -> Size {
        Viewport::enlarged(picture, self.room, self.zoom)
    }
}

/// Where an input leads.
pub(super) enum Next {
    Stay,
    /// The screen had no use for it.
    Ignored,
    /// A button was clicked, which stands for this key.
    Press(Key),
    /// This screen closes.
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

/// Something that fills the window: the menu, a game, a replay, help or statistics.
pub(super) trait Screen {
    /// Reacts to an input that came at the time `at`.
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

    /// The player has given the window another size.
    fn resized_by_hand(&mut self, _shared: &mut Shared) {}

    /// The name of its game, if a person is in the middle of a round.
    fn game_in_play(&self) -> Option<&'static str> {
        None
    }

    /// It is about to be dropped, and should save what it must.
    fn close(&mut self, _shared: &mut Shared) {}
}
