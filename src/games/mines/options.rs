//! What the player can choose, and the menu's rows for it.

use serde::{Deserialize, Serialize};

use super::{FirstClick, Level, Setup};
use crate::app::{Change, Setting, cycle};
use crate::sprites::ShortText;
use crate::text;

// The places of the three numbers in `Options::custom`.
const WIDTH: usize = 0;
const HEIGHT: usize = 1;
const MINES: usize = 2;

/// What the player can choose.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Options {
    /// A standard level, or `None` for the custom one.
    pub level: Option<Level>,
    /// The custom width, height and mines as typed. The mines may be too many for now, in the
    /// middle of a change of size.
    pub custom: [u16; 3],
    /// What the first click is promised.
    pub first_click: FirstClick,
    /// Whether the right button cycles through a question mark.
    pub question_marks: bool,
    /// Whether a left click on a number chords.
    pub left_chord: bool,
}

impl Default for Options {
    fn default() -> Self {
        let (level, first_click) = (Some(Level::BEGINNER), FirstClick::default());
        Self { level, custom: [24, 20, 80], first_click, question_marks: false, left_chord: true }
    }
}

impl Options {
    /// The chosen level, with custom numbers brought within the limits.
    pub fn chosen_level(&self) -> Level {
        self.level.unwrap_or_else(|| {
            let [width, height, mines] = self.custom.map(usize::from);
            let width = width.clamp(1, 255);
            let height = height.clamp(if width == 1 { 2 } else { 1 }, 255);
            Level::new(width, height, mines.min(width * height - 1))
                .expect("all three are in range")
        })
    }

    /// Chooses a level, standard or not.
    pub fn choose_level(&mut self, level: Level) {
        self.level = Some(level).filter(|level| Level::NAMED.iter().any(|it| it.1 == *level));
        if self.level.is_none() {
            self.custom = <[usize; 3]>::from(level).map(|number| number as u16);
        }
    }

    /// A setup with the player's habits for the mouse.
    pub fn applied_to(&self, setup: Setup) -> Setup {
        Setup { question_marks: self.question_marks, left_chord: self.left_chord, ..setup }
    }

    /// The width, the height or the mines, as shown.
    fn number(&self, index: usize) -> i32 {
        <[usize; 3]>::from(self.chosen_level())[index] as i32
    }

    /// Changing any of the three makes the level a custom one.
    fn set_number(&mut self, index: usize, number: i32) {
        if self.level.is_some() {
            (self.custom, self.level) =
                ([WIDTH, HEIGHT, MINES].map(|index| self.number(index) as u16), None);
        }
        self.custom[index] = number.clamp(0, u16::MAX.into()) as u16;
    }
}

const fn number_row<const INDEX: usize>(label: &'static str) -> Setting<Options> {
    Setting {
        label,
        show: |options| {
            (
                text!("{}", options.number(INDEX)),
                "Type a number, or step by ten with Page Up and Page Down. A side can be up to 255.",
            )
        },
        change: Change::Number {
            get: |options| options.number(INDEX),
            set: |options, number| options.set_number(INDEX, number),
        },
    }
}

fn on_or_off(is_on: bool) -> ShortText {
    text!("{}", if is_on { "On" } else { "Off" })
}

pub(super) const SETTINGS: &[Setting<Options>] = &[
    Setting {
        label: "Level",
        show: |options| {
            (
                text!("{}", options.level.map_or("Custom", Level::name)),
                "Each size, number of mines and kind of board has its own records.",
            )
        },
        change: Change::Step(|options, step| {
            let [a, b, c, d] = Level::NAMED.map(|(_, level)| Some(level));
            options.level = cycle(&[a, b, c, d, None], options.level, step);
        }),
    },
    number_row::<WIDTH>("Width"),
    number_row::<HEIGHT>("Height"),
    number_row::<MINES>("Mines"),
    Setting {
        label: "First click",
        show: |options| match options.first_click {
            FirstClick::Opening => (
                text!("Opens an area"),
                "Your first click has no mine in or beside it. Later you may have to guess.",
            ),
            FirstClick::NoGuess => (
                text!("No guessing"),
                "From your first click, the whole board can be worked out with no guess.",
            ),
            FirstClick::Classic => {
                (text!("Classic"), "Your first click is safe, but may open only one number.")
            }
        },
        change: Change::Step(|options, step| {
            options.first_click = cycle(
                &[FirstClick::Opening, FirstClick::NoGuess, FirstClick::Classic],
                options.first_click,
                step,
            );
        }),
    },
    Setting {
        label: "Question marks",
        show: |options| {
            (
                on_or_off(options.question_marks),
                "A second right click turns a flag into a question mark, as a note to yourself.",
            )
        },
        change: Change::Step(|options, _| options.question_marks ^= true),
    },
    Setting {
        label: "Left click chords",
        show: |options| {
            (
                on_or_off(options.left_chord),
                "A click on a number that has all its flags opens its other neighbours. Both buttons always do.",
            )
        },
        change: Change::Step(|options, _| options.left_chord ^= true),
    },
];
