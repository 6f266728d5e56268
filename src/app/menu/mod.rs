//! The menu: a card for each title, with its options and records, and the app's own options below.

mod card;
mod layout;
mod view;

use super::help::Help;
use super::listing::{Adjustment, Use};
use super::screen::{Next, Screen, Shared};
use super::statistics::Statistics;
use super::{Listing, Tone, cycle, ui};
use crate::game::{Button, Input, Key};
use crate::raster::Size;
use crate::sprites::DrawList;
use card::{Card, Row};
use layout::{Layout, Target};

/// The options that belong to no game.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Global {
    Sound,
    Motion,
    FullScreen,
    Quit,
}

const GLOBALS: [Global; 4] = [Global::Sound, Global::Motion, Global::FullScreen, Global::Quit];

#[derive(Clone, Copy, Debug, PartialEq)]
enum Focus {
    /// The current card's likeliest button, which can change as its history is read.
    Default,
    Row(Row),
    Global(Global),
}

pub(super) struct Menu {
    cards: Vec<Card>,
    current: usize,
    /// The leftmost card that shows, when not all fit.
    first_shown: usize,
    /// Likewise the top row of a card's list.
    first_row: usize,
    focus: Focus,
    /// The digits typed so far into the row in focus.
    typed: i32,
    /// The game that is waiting behind the menu.
    waiting: Option<&'static str>,
    /// The version of the archive that the cards were made from.
    version: Option<u32>,
}

impl Menu {
    pub fn new(titles: &[Listing], shared: &Shared) -> Self {
        let last: Option<String> = shared.settings.get(&["last_game"]);
        let current =
            titles.iter().position(|title| Some(title.0.game()) == last.as_deref()).unwrap_or(0);
        let cards = titles.iter().map(|title| Card::new(title, false, shared)).collect();
        Self {
            cards,
            current,
            first_shown: 0,
            first_row: 0,
            focus: Focus::Default,
            typed: 0,
            waiting: None,
            version: None,
        }
    }

    /// Comes into view, with the focus on the card of the game `from`.
    pub fn arrive(
        &mut self,
        from: Option<&str>,
        waiting: Option<&'static str>,
        shared: &mut Shared,
    ) {
        if let Some(index) = self.cards.iter().position(|card| Some(card.title.0.game()) == from) {
            (self.current, self.focus) = (index, Focus::Default);
        }
        for card in &self.cards {
            shared.archive.refresh(&*shared.host, card.title.0.game());
        }
        shared.archive.wait_briefly();
        (self.waiting, self.version) = (waiting, None);
    }

    /// The row in focus, unless a global option is.
    fn row(&self) -> Option<Row> {
        let card = &self.cards[self.current];
        match self.focus {
            Focus::Row(row) if card.rows.contains(&row) => Some(row),
            Focus::Global(_) => None,
            _ => Some(card.likeliest),
        }
    }

    fn move_to(&mut self, card: usize, focus: Focus) {
        if (self.current, self.focus) != (card, focus) {
            (self.current, self.focus, self.typed) = (card, focus, 0);
        }
    }

    /// Goes up or down through the current card's rows and the global options, and round.
    fn move_by(&mut self, step: i32) {
        let rows = self.cards[self.current].rows.iter().map(|&row| Focus::Row(row));
        let stops: Vec<_> = rows.chain([Focus::Global(GLOBALS[0])]).collect();
        let here = self.row().map_or(Focus::Global(GLOBALS[0]), Focus::Row);
        self.move_to(self.current, cycle(&stops, here, step));
    }

    fn move_to_card(&mut self, step: i32) {
        self.move_to(
            (self.current as i32 + step).rem_euclid(self.cards.len() as i32) as usize,
            Focus::Default,
        );
    }

    fn adjust(&mut self, setting: usize, adjustment: Adjustment, shared: &mut Shared) -> Next {
        self.cards[self.current].title.0.adjust(setting, adjustment, shared);
        self.typed = if let Adjustment::Type(number) = adjustment { number } else { 0 };
        self.version = None;
        Next::Stay
    }

    /// Does what the focus is on. An option moves by `step`.
    fn activate(&mut self, step: i32, shared: &mut Shared) -> Next {
        let card = &self.cards[self.current];
        let (title, game) = (card.title.clone(), card.title.0.game());
        let mut open = |round, purpose| match round {
            Some(round) => title.0.open(round, purpose, shared),
            None => {
                shared.say(Tone::Plain, "Play a game first");
                Next::Stay
            }
        };
        match (self.row(), self.focus) {
            (Some(Row::Resume), _) if self.waiting == Some(game) => Next::Continue,
            (Some(Row::Resume), _) => open(card.unfinished.as_ref(), Use::Resume),
            (Some(Row::Earlier), _) => open(card.earlier.as_ref(), Use::Resume),
            (Some(Row::Best), _) => open(card.best.as_ref(), Use::Watch),
            (Some(Row::Race), _) => open(card.best.as_ref().or(card.last.as_ref()), Use::Race),
            (Some(Row::Last), _) => open(card.last.as_ref(), Use::Watch),
            (Some(row @ (Row::Play | Row::Pilot)), _) => title.0.start(row == Row::Pilot, shared),
            (Some(Row::Setting(index)), _) => self.adjust(index, Adjustment::Step(step), shared),
            (Some(Row::Statistics), _) => {
                Next::Open(Box::new(Statistics::new(title, &card.table, shared)))
            }
            (Some(Row::Help), _) => Next::Open(Box::new(Help::of_game(&title.0.about(), shared))),
            (None, Focus::Global(Global::Sound)) => Next::Press(Key::F(6)),
            (None, Focus::Global(Global::FullScreen)) => Next::Press(Key::F(11)),
            (None, Focus::Global(Global::Motion)) => {
                shared.motion ^= true;
                shared.remember(&["motion"], shared.motion);
                Next::Stay
            }
            (None, _) => Next::Leave,
        }
    }

    fn key(&mut self, key: Key, is_repeat: bool, shared: &mut Shared) -> Next {
        let setting = if let Some(Row::Setting(index)) = self.row() { Some(index) } else { None };
        let number = setting.filter(|&index| self.cards[self.current].settings[index].is_number);
        let step = if matches!(key, Key::Left | Key::Up | Key::PageDown) { -1 } else { 1 };
        match key {
            Key::Up | Key::Down => self.move_by(step),
            Key::Left | Key::Right if setting.is_some() => return self.activate(step, shared),
            Key::Left | Key::Right if let Focus::Global(global) = self.focus => {
                self.focus = Focus::Global(cycle(&GLOBALS, global, step));
            }
            Key::Left if self.current == 0 => {}
            Key::Right if self.current + 1 == self.cards.len() => {}
            Key::Left | Key::Right => self.move_to_card(step),
            Key::PageUp | Key::PageDown if number.is_some() => {
                return self.activate(10 * step, shared);
            }
            _ if is_repeat => {}
            Key::Tab => self.move_to_card(1),
            Key::Enter | Key::Space => return self.activate(1, shared),
            Key::Escape => {
                return if self.waiting.is_some() { Next::Continue } else { Next::Leave };
            }
            Key::F(12) | Key::Char('/' | '?') => {
                return Next::Open(Box::new(Help::of_game(
                    &self.cards[self.current].title.0.about(),
                    shared,
                )));
            }
            Key::Backspace if let Some(index) = number => {
                return self.adjust(index, Adjustment::Type(self.typed / 10), shared);
            }
            Key::Char(digit @ '0'..='9') if let Some(index) = number => {
                let digit = digit as i32 - '0' as i32;
                let typed = if self.typed < 10_000 { self.typed * 10 + digit } else { digit };
                return self.adjust(index, Adjustment::Type(typed), shared);
            }
            _ => return Next::Ignored,
        }
        Next::Stay
    }
}

impl Screen for Menu {
    fn input(&mut self, input: Input, _: u64, shared: &mut Shared) -> Next {
        let layout = Layout::new(self, shared);
        let target = layout.target(self, shared.pointer);
        match (input, target) {
            (Input::KeyDown(key), _) => return self.key(key, false, shared),
            (Input::KeyRepeat(key), _) => return self.key(key, true, shared),
            (Input::Pointer(..), Some(Target { card, focus, .. })) => self.move_to(card, focus),
            (Input::Press(Button::Left), Some(Target { card, focus, step })) => {
                self.move_to(card, focus);
                return self.activate(step, shared);
            }
            (Input::Press(Button::Left), None)
                if let Some(card) = layout.neighbour(self, shared.pointer) =>
            {
                self.move_to(card, Focus::Default);
            }
            (Input::Wheel(_, down), _)
                if self.cards[self.current].list().len() > layout.rows_shown =>
            {
                self.first_row = self.first_row.saturating_add_signed(down as isize);
                // A row in focus would hold the list still.
                self.move_to(self.current, Focus::Default);
            }
            (
                Input::Wheel(_, down @ (-1 | 1)),
                Some(Target { card, focus: focus @ Focus::Row(Row::Setting(_)), .. }),
            ) => {
                self.move_to(card, focus);
                return self.activate(-down, shared);
            }
            _ => {}
        }
        Next::Stay
    }

    fn advance(&mut self, _: u64, shared: &mut Shared) {
        if self.version.replace(shared.archive.version) != Some(shared.archive.version) {
            for card in &mut self.cards {
                *card = Card::new(&card.title, self.waiting == Some(card.title.0.game()), shared);
            }
        }
        let Layout { cards_shown, rows_shown, .. } = Layout::new(self, shared);
        let cards = self.cards.len();
        self.first_shown = ui::scrolled(self.first_shown, cards_shown, cards, Some(self.current));
        let rows = self.cards[self.current].list();
        let in_focus = rows.iter().position(|&row| Some(row) == self.row());
        self.first_row = ui::scrolled(self.first_row, rows_shown, rows.len(), in_focus);
    }

    fn draw(&self, shared: &Shared, list: &mut DrawList) {
        view::draw(self, shared, list);
    }

    fn wanted_size(&self, shared: &Shared) -> Option<(Size, Option<&str>)> {
        Some((shared.window_for(Layout::full_size(self)), Some("menu")))
    }
}
