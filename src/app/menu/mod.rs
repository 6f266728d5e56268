//! The menu: a card for each game, with its options, records and controls.

mod rows;
mod view;

pub use view::icon;

use super::launch::{dino_session, mines_session};
use super::screen::{Context, Next, Screen};
use super::{Host, Session, Settings, Slot};
use crate::cabinet::Cabinet;
use crate::game::{Button, Game, Input, Key, Score};
use crate::games::dino::Dino;
use crate::games::mines::{self, Mines};
use crate::raster::Size;
use crate::replay::Replay;
use crate::sprites::DrawList;
use rows::{Card, Row};

pub(super) struct Menu {
    /// The card and row in focus. `None` until the settings have been read.
    focus: Option<(Card, usize)>,
    pointer: (i32, i32),
    /// The digits typed so far into the row in focus.
    typed: u16,
    /// Each card's record, for the options that are chosen.
    records: [Option<Score>; 2],
    /// The game that is waiting behind the menu, and the settings when it was left.
    waiting: Option<(Card, Settings)>,
}

impl Menu {
    pub fn new() -> Self {
        Self { focus: None, pointer: (0, 0), typed: 0, records: [None; 2], waiting: None }
    }

    pub fn return_to(&mut self, waiting: Option<&str>, settings: Settings) {
        let card = waiting.map(|name| if name == Dino::NAME { Card::Dino } else { Card::Mines });
        self.waiting = card.map(|card| (card, settings));
        self.focus = card.map(|card| (card, 0)).or(self.focus);
    }

    /// Whether this card's button goes back to the waiting game. Changing an option shows that
    /// a new one is wanted.
    fn resumes(&self, card: Card, settings: Settings) -> bool {
        self.waiting.is_some_and(|(waiting, left_with)| {
            waiting == card && Settings { muted: settings.muted, ..left_with } == settings
        })
    }

    fn focus<H>(&self, context: &Context<H>) -> (Card, usize) {
        self.focus
            .unwrap_or((if context.settings.prefers_mines { Card::Mines } else { Card::Dino }, 0))
    }

    fn move_to(&mut self, card: Card, index: usize) {
        let focus = Some((card, index.min(card.rows().len() - 1)));
        if std::mem::replace(&mut self.focus, focus) != focus {
            self.typed = 0;
        }
    }

    /// Works the row in focus: a step back or forwards for an option, or else what it says.
    fn work<H: Host>(&mut self, step: i32, context: &mut Context<H>) -> Next<H> {
        let (card, index) = self.focus(context);
        let row = card.rows()[index];
        self.typed = 0;
        match row {
            Row::Play if self.resumes(card, context.settings) => return Next::Leave,
            Row::Play | Row::Pilot => {
                context.change_settings(|settings| settings.prefers_mines = card == Card::Mines);
                let (seed, settings) = (context.host.fresh_seed(), context.settings);
                return Next::Begin(match card {
                    Card::Dino => Box::new(dino_session(
                        &mut context.host,
                        seed,
                        settings.slow,
                        row == Row::Pilot,
                        context.dino_art.clone().unwrap_or_default(),
                    )),
                    Card::Mines => {
                        let setup =
                            mines::Setup::new(settings.chosen_level(), settings.first_click, seed);
                        Box::new(mines_session(setup, &settings))
                    }
                });
            }
            Row::Best | Row::Last => {
                let table = (row == Row::Best).then(|| card.record_table(&context.settings));
                return match card {
                    Card::Dino => watch::<Dino, H>(
                        table,
                        context.dino_art.clone().unwrap_or_default(),
                        context,
                    ),
                    Card::Mines => watch::<Mines, H>(table, Default::default(), context),
                };
            }
            Row::Sound => context.toggle_sound(),
            _ => context.change_settings(|settings| row.step(settings, step)),
        }
        Next::Stay
    }

    fn key<H: Host>(&mut self, key: Key, repeated: bool, context: &mut Context<H>) -> Next<H> {
        let (card, index) = self.focus(context);
        let (row, count) = (card.rows()[index], card.rows().len());
        match key {
            Key::Up => self.move_to(card, (index + count - 1) % count),
            Key::Down => self.move_to(card, (index + 1) % count),
            Key::Left if row.is_option() => return self.work(-1, context),
            Key::Right if row.is_option() => return self.work(1, context),
            Key::PageDown if row.is_number() => return self.work(-10, context),
            Key::PageUp if row.is_number() => return self.work(10, context),
            Key::Left => self.move_to(Card::Dino, 0),
            Key::Right => self.move_to(Card::Mines, 0),
            _ if repeated => {}
            Key::Tab => self.move_to(card.other(), 0),
            Key::Enter | Key::Space => return self.work(1, context),
            Key::Escape => return Next::Leave,
            Key::Backspace if row.is_number() => self.type_number(row, self.typed / 10, context),
            Key::Char(digit @ '0'..='9') if row.is_number() => {
                let digit = digit as u16 - u16::from(b'0');
                let longer = self.typed.checked_mul(10).and_then(|tens| tens.checked_add(digit));
                self.type_number(row, longer.unwrap_or(digit), context);
            }
            _ => {}
        }
        Next::Stay
    }

    fn type_number(&mut self, row: Row, number: u16, context: &mut Context<impl Host>) {
        self.typed = number;
        context.change_settings(|settings| row.set_number(settings, |_| number.into()));
    }
}

fn watch<G: Game, H: Host>(
    table: Option<String>,
    art: G::Art,
    context: &mut Context<H>,
) -> Next<H> {
    let saved = context.host.saved_replay(&table.map_or(Slot::Last(G::NAME), Slot::Best));
    match saved.map(|json| Replay::<G>::parse(&json)) {
        Some(Ok(replay)) => {
            return Next::Begin(Box::new(Session::watch(Cabinet::load(replay).with_art(art))));
        }
        Some(Err(error)) => context.say(format!("That replay cannot be played: {error}")),
        None => context.say("There is nothing to watch yet"),
    }
    Next::Stay
}

impl<H: Host> Screen<H> for Menu {
    fn input(&mut self, input: Input, _: u64, context: &mut Context<H>) -> Next<H> {
        if let Input::Pointer(x, y) = input {
            self.pointer = (x, y);
        }
        let target = view::target_at(self.pointer.0, self.pointer.1);
        match (input, target) {
            (Input::KeyDown(key), _) => self.key(key, false, context),
            (Input::KeyRepeat(key), _) => self.key(key, true, context),
            (Input::Pointer(..), Some((card, index, _))) => {
                self.move_to(card, index);
                Next::Stay
            }
            (Input::Press(Button::Left), Some((card, index, step))) => {
                self.move_to(card, index);
                self.work(step, context)
            }
            (Input::Wheel(_, down @ (-1 | 1)), Some((card, index, _)))
                if card.rows()[index].is_option() =>
            {
                self.move_to(card, index);
                self.work(-down, context)
            }
            _ => Next::Stay,
        }
    }

    fn advance(&mut self, _: u64, context: &mut Context<H>) {
        self.records =
            Card::BOTH.map(|card| context.host.record(&card.record_table(&context.settings)));
    }

    fn draw(&self, context: &Context<H>, list: &mut DrawList) {
        view::draw(self, context, list);
    }

    fn size(&self) -> Size {
        view::SIZE
    }
}
