//! What the menu and a session have in common, so that the app can show either.

use super::{Host, Settings};
use crate::game::Input;
use crate::games::dino;
use crate::raster::{Color, Size};
use crate::sprites::{DrawList, theme};

/// What outlives any one screen.
pub(super) struct Context<H> {
    pub host: H,
    pub settings: Settings,
    /// May differ from the settings, after `--mute`.
    pub muted: bool,
    pub notice: Option<String>,
    /// The sprites of `--sprites`, for games begun from the menu too.
    pub dino_art: Option<dino::Art>,
}

impl<H: Host> Context<H> {
    pub fn new(mut host: H) -> Self {
        let settings = host.settings();
        Self { host, muted: settings.muted, settings, notice: None, dino_art: None }
    }

    /// Shows a message for a few seconds.
    pub fn say(&mut self, text: impl Into<String>) {
        self.notice = Some(text.into());
    }

    pub fn change_settings(&mut self, change: impl FnOnce(&mut Settings)) {
        let before = self.settings;
        change(&mut self.settings);
        if self.settings != before {
            self.host.save_settings(&self.settings);
        }
    }

    pub fn toggle_sound(&mut self) {
        let muted = !self.muted;
        self.muted = muted;
        self.change_settings(|settings| settings.muted = muted);
    }
}

/// Where an input leads.
pub(super) enum Next<H> {
    Stay,
    Leave,
    Begin(Box<dyn Screen<H>>),
}

pub(super) trait Screen<H> {
    fn input(&mut self, input: Input, at: u64, context: &mut Context<H>) -> Next<H>;
    fn draw(&self, context: &Context<H>, list: &mut DrawList);
    fn size(&self) -> Size;

    /// Its size with all the room in the world.
    fn full_size(&self) -> Size {
        self.size()
    }

    /// Its size with no room at all.
    fn least_size(&self) -> Size {
        self.size()
    }

    fn fit(&mut self, _room: Size) {}

    fn backdrop(&self) -> Color {
        theme::BACKDROP
    }

    fn enter(&mut self, _context: &mut Context<H>) {}
    fn close(&mut self, _context: &mut Context<H>) {}

    /// Called first in each turn of the loop, with the time at which that turn began.
    fn wake(&mut self, _now: u64) {}
    fn advance(&mut self, _to: u64, _context: &mut Context<H>) {}

    fn wake_at(&self) -> Option<u64> {
        None
    }

    /// The name of its game, if a person is in the middle of a round.
    fn game_in_play(&self) -> Option<&'static str> {
        None
    }

    fn needs_every_click(&self) -> bool {
        false
    }
}
