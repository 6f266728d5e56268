//! A [`Title`] with its types hidden, so that games of all kinds can share one list.

use std::fmt;
use std::rc::Rc;

use super::history::{EndingOf, Round, ending_of};
use super::player::Player;
use super::screen::{Next, Shared};
use super::session::{Session, Start};
use super::settings::fields_of;
use super::{About, Change, Title, Tone};
use crate::game::Game;
use crate::raster::Rect;
use crate::replay::Replay;
use crate::sprites::{DrawList, ShortText};

/// A title in the app's list.
#[derive(Clone)]
pub struct Listing(pub(super) Rc<dyn AnyTitle>);

impl Listing {
    /// Lists a title.
    pub fn new(title: impl Title) -> Self {
        Self(Rc::new(title))
    }
}

impl fmt::Debug for Listing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Listing({})", self.0.game())
    }
}

/// What one of a card's settings shows.
pub(super) struct SettingText {
    pub label: &'static str,
    pub value: ShortText,
    pub help: &'static str,
    pub is_number: bool,
}

/// A change to a setting.
#[derive(Clone, Copy)]
pub(super) enum Adjustment {
    /// By so many places.
    Step(i32),
    /// To the number that has been typed.
    Type(i32),
}

/// What to do with a saved round.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Use {
    Watch,
    Resume,
    Race,
}

pub(super) trait AnyTitle {
    fn game(&self) -> &'static str;
    fn about(&self) -> About;
    fn has_pilot(&self) -> bool;
    fn option_names(&self) -> Vec<String>;
    fn ending_of(&self) -> EndingOf;
    fn draw_poster(&self, area: Rect, list: &mut DrawList);
    /// The table that is chosen, and the settings.
    fn card(&self, shared: &Shared) -> (ShortText, Vec<SettingText>);
    fn adjust(&self, setting: usize, adjustment: Adjustment, shared: &mut Shared);
    fn start(&self, by_pilot: bool, shared: &mut Shared) -> Next;
    fn open(&self, round: &Round, purpose: Use, shared: &mut Shared) -> Next;
}

impl<T: Title> AnyTitle for T {
    fn game(&self) -> &'static str {
        T::Game::NAME
    }

    fn about(&self) -> About {
        T::ABOUT
    }

    fn has_pilot(&self) -> bool {
        self.pilot().is_some()
    }

    fn option_names(&self) -> Vec<String> {
        fields_of(&T::Options::default()).into_iter().map(|(name, _)| name).collect()
    }

    fn ending_of(&self) -> EndingOf {
        ending_of::<T>
    }

    fn draw_poster(&self, area: Rect, list: &mut DrawList) {
        list.scoped(|list| {
            list.clip(area);
            self.poster(area, list);
        });
    }

    fn card(&self, shared: &Shared) -> (ShortText, Vec<SettingText>) {
        let options = shared.options::<T>();
        let texts = T::SETTINGS.iter().map(|setting| {
            let (value, help) = (setting.show)(&options);
            SettingText {
                label: setting.label,
                value,
                help,
                is_number: matches!(setting.change, Change::Number { .. }),
            }
        });
        (T::table(&options), texts.collect())
    }

    fn adjust(&self, setting: usize, adjustment: Adjustment, shared: &mut Shared) {
        let mut options = shared.options::<T>();
        match (&T::SETTINGS[setting].change, adjustment) {
            (Change::Step(step), Adjustment::Step(by)) => step(&mut options, by),
            (Change::Number { get, set }, Adjustment::Step(by)) => {
                let number = get(&options).saturating_add(by);
                set(&mut options, number);
            }
            (Change::Number { set, .. }, Adjustment::Type(number)) => set(&mut options, number),
            (Change::Step(_), Adjustment::Type(_)) => {}
        }
        shared.choose::<T>(&options, true);
    }

    fn start(&self, by_pilot: bool, shared: &mut Shared) -> Next {
        shared.remember(&["last_game"], T::Game::NAME);
        Next::Play(Box::new(Session::start(
            self.clone(),
            Start { by_pilot, ..Start::default() },
            shared,
        )))
    }

    fn open(&self, round: &Round, purpose: Use, shared: &mut Shared) -> Next {
        let text = shared.archive.replay(T::Game::NAME, round);
        let parsed = text.and_then(|text| Replay::parse(&text).map_err(|error| error.to_string()));
        let (title, replay) = match parsed {
            Ok(replay) => (self.clone(), replay),
            Err(why) => {
                shared.say(Tone::Bad, format!("That replay cannot be opened: {why}"));
                return Next::Stay;
            }
        };
        match purpose {
            Use::Watch => Next::Watch(Box::new(Player::new(title, replay, shared))),
            Use::Resume => {
                Next::Play(Box::new(Session::resume(title, replay, Some(round), shared)))
            }
            Use::Race => Next::Play(Box::new(Session::race(title, replay, shared))),
        }
    }
}
