//! The statistics screen: for each table, its top ten, its figures and a chart.

mod chart;
mod digest;
mod view;

use std::io;

use jiff::tz::TimeZone;

use super::background::{POLL_MS, Task};
use super::help::Help;
use super::history::Round;
use super::listing::Use;
use super::screen::{Next, Screen, Shared};
use super::{Listing, Tone, cycle, ui};
use crate::game::{Button, Input, Key};
use crate::sprites::DrawList;
use digest::{Digest, List};
use view::{Layout, Target};

const ROWS_TO_A_PAGE: usize = 10;
const ROWS_TO_A_NOTCH: isize = 3;

pub(super) struct Statistics {
    title: Listing,
    digests: Vec<Digest>,
    loading: Option<Task<io::Result<Vec<Digest>>>>,
    /// The table on show, which of its lists, and which row of that.
    table: String,
    list: List,
    row: usize,
    first_shown: usize,
    zone: TimeZone,
}

impl Statistics {
    pub fn new(title: Listing, table: &str, shared: &mut Shared) -> Self {
        let digests = vec![Digest::empty(table)];
        let zone = shared.host.time_zone();
        let mut screen = Self {
            title,
            digests,
            loading: None,
            table: table.into(),
            list: List::Top,
            row: 0,
            first_shown: 0,
            zone,
        };
        screen.load(shared);
        screen
    }

    fn load(&mut self, shared: &mut Shared) {
        let (table, bests, launched) =
            (self.table.clone(), self.title.0.about().bests, shared.launched);
        let work = move |rounds| digest::all(rounds, &table, bests, launched);
        self.loading = Some(shared.archive.study(&*shared.host, self.title.0.game(), work));
        shared.archive.wait_briefly();
    }

    fn index(&self) -> usize {
        self.digests.iter().position(|digest| digest.table == self.table).unwrap_or(0)
    }

    fn digest(&self) -> &Digest {
        &self.digests[self.index()]
    }

    fn rounds(&self) -> &[Round] {
        self.digest().list(self.list)
    }

    /// Strikes a round out of the records, or puts it back.
    fn strike(&mut self, round: Round, shared: &mut Shared) {
        let struck = !round.struck;
        shared.archive.amend(&*shared.host, self.title.0.game(), Round { struck, ..round });
        let text =
            if struck { "Struck out. The same key brings it back" } else { "It counts again" };
        shared.say(Tone::Plain, text);
        self.load(shared);
    }

    fn key(&mut self, key: Key, shared: &mut Shared) -> Next {
        let round = self.rounds().get(self.row).cloned();
        let mut open = |purpose| {
            round.as_ref().map_or(Next::Stay, |round| self.title.0.open(round, purpose, shared))
        };
        match key {
            // `advance` brings the row back within the list.
            Key::Up => self.row = self.row.saturating_sub(1),
            Key::Down => self.row += 1,
            Key::PageUp => self.row = self.row.saturating_sub(ROWS_TO_A_PAGE),
            Key::PageDown => self.row += ROWS_TO_A_PAGE,
            Key::Left | Key::Right => {
                let next =
                    self.index() + if key == Key::Right { 1 } else { self.digests.len() - 1 };
                (self.table, self.row) = (self.digests[next % self.digests.len()].table.clone(), 0);
            }
            Key::Tab => (self.list, self.row) = (cycle(&List::ALL, self.list, 1), 0),
            Key::Enter | Key::Space => return open(Use::Watch),
            Key::F(2) | Key::Char('r') if round.as_ref().is_some_and(Round::can_resume) => {
                return open(Use::Resume);
            }
            Key::F(1) | Key::Char('g') if self.title.0.about().has_ghost => return open(Use::Race),
            Key::Delete | Key::Backspace | Key::Char('x')
                if let Some(round) = round.clone().filter(|round| round.ranked) =>
            {
                self.strike(round, shared);
            }
            Key::F(12) | Key::Char('/' | '?') => {
                return Next::Open(Box::new(Help::of_game(&self.title.0.about(), shared)));
            }
            Key::Escape => return Next::Leave,
            _ => return Next::Ignored,
        }
        Next::Stay
    }
}

impl Screen for Statistics {
    fn input(&mut self, input: Input, _: u64, shared: &mut Shared) -> Next {
        match (input, Layout::new(shared).target(self, shared.pointer)) {
            (
                Input::KeyDown(key)
                | Input::KeyRepeat(key @ (Key::Up | Key::Down | Key::PageUp | Key::PageDown)),
                _,
            ) => {
                return self.key(key, shared);
            }
            (Input::Wheel(_, down), _) => {
                self.row = self.row.saturating_add_signed(ROWS_TO_A_NOTCH * down as isize)
            }
            (Input::Pointer(..), Some(Target::Row(row, _))) => self.row = row,
            (Input::Press(Button::Left), Some(Target::Row(row, key))) => {
                self.row = row;
                return Next::Press(key);
            }
            (Input::Press(Button::Left), Some(Target::List(list))) => {
                (self.list, self.row) = (list, 0)
            }
            (Input::Press(Button::Left), Some(Target::Key(key))) => return Next::Press(key),
            _ => {}
        }
        Next::Stay
    }

    fn advance(&mut self, _: u64, shared: &mut Shared) {
        if let Some(loaded) = self.loading.as_ref().and_then(Task::take) {
            self.loading = None;
            match loaded {
                Ok(digests) => self.digests = digests,
                Err(error) => shared.say(Tone::Bad, format!("The history cannot be read: {error}")),
            }
        }
        let (len, shown) = (self.rounds().len(), Layout::new(shared).rows_shown());
        self.row = self.row.min(len.saturating_sub(1));
        self.first_shown = ui::scrolled(self.first_shown, shown, len, Some(self.row));
    }

    fn draw(&self, shared: &Shared, list: &mut DrawList) {
        view::draw(self, shared, list);
    }

    fn wake_at(&self, shared: &Shared) -> Option<u64> {
        self.loading.as_ref().map(|_| shared.now + POLL_MS)
    }
}
