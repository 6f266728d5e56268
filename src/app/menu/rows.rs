//! The rows of the menu: what each says, and what changing it does to the settings.

use crate::app::Settings;
use crate::game::Score;
use crate::games::dino;
use crate::games::mines::{FirstClick, Level};
use crate::sprites::ShortText;
use crate::text;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Card {
    Dino,
    Mines,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Row {
    Play,
    Pilot,
    Best,
    Last,
    Sound,
    Pace,
    Level,
    Width,
    Height,
    Mines,
    FirstClick,
    QuestionMarks,
    LeftChord,
}

impl Card {
    pub const BOTH: [Self; 2] = [Self::Dino, Self::Mines];

    pub fn other(self) -> Self {
        if self == Self::Dino { Self::Mines } else { Self::Dino }
    }

    pub fn rows(self) -> &'static [Row] {
        use Row::*;
        match self {
            Self::Dino => &[Play, Pace, Sound, Best, Last, Pilot],
            Self::Mines => &[
                Play,
                Level,
                Width,
                Height,
                Mines,
                FirstClick,
                QuestionMarks,
                LeftChord,
                Best,
                Last,
            ],
        }
    }

    pub fn record_table(self, settings: &Settings) -> String {
        match self {
            Self::Dino => dino::record_table(settings.slow).into(),
            Self::Mines => settings.chosen_level().record_table(settings.first_click),
        }
    }
}

/// The choice `step` places after `current`, going round.
fn cycle<T: Copy + PartialEq>(choices: &[T], current: T, step: i32) -> T {
    let index = choices.iter().position(|&choice| choice == current).unwrap_or(0);
    choices[(index as i32 + step).rem_euclid(choices.len() as i32) as usize]
}

impl Row {
    pub fn is_option(self) -> bool {
        !matches!(self, Self::Play | Self::Pilot | Self::Best | Self::Last)
    }

    pub fn is_number(self) -> bool {
        self.custom_index().is_some()
    }

    fn custom_index(self) -> Option<usize> {
        [Self::Width, Self::Height, Self::Mines].iter().position(|&row| row == self)
    }

    pub fn label(self, card: Card) -> &'static str {
        match (self, card) {
            (Self::Play, Card::Dino) => "Play Dino Run",
            (Self::Play, Card::Mines) => "Play Minesweeper",
            (Self::Pilot, _) => "Let the pilot play",
            (Self::Best, Card::Dino) => "Watch the high score",
            (Self::Best, Card::Mines) => "Watch the best time",
            (Self::Last, _) => "Watch the last game",
            (Self::Sound, _) => "Sound",
            (Self::Pace, _) => "Pace",
            (Self::Level, _) => "Level",
            (Self::Width, _) => "Width",
            (Self::Height, _) => "Height",
            (Self::Mines, _) => "Mines",
            (Self::FirstClick, _) => "Board",
            (Self::QuestionMarks, _) => "Question marks",
            (Self::LeftChord, _) => "Left click chords",
        }
    }

    pub fn value(self, settings: &Settings, muted: bool, record: Option<Score>) -> ShortText {
        let switch = |on| if on { "On" } else { "Off" };
        let word = match self {
            Self::Best if let Some(record) = record => return text!("{record}"),
            _ if let Some(index) = self.custom_index() => {
                return text!("{}", <[usize; 3]>::from(settings.chosen_level())[index]);
            }
            Self::Best => "none yet",
            Self::Sound => switch(!muted),
            Self::Pace if settings.slow => "Slow",
            Self::Pace => "Normal",
            Self::Level => settings.level.map_or("Custom", Level::name),
            Self::FirstClick => match settings.first_click {
                FirstClick::Opening => "Opens an area",
                FirstClick::NoGuess => "No guessing",
                FirstClick::Classic => "Classic",
            },
            Self::QuestionMarks => switch(settings.question_marks),
            Self::LeftChord => switch(settings.left_chord),
            _ => "",
        };
        text!("{word}")
    }

    /// Moves an option on by `step`.
    pub fn step(self, settings: &mut Settings, step: i32) {
        match self {
            Self::Pace => settings.slow ^= true,
            Self::QuestionMarks => settings.question_marks ^= true,
            Self::LeftChord => settings.left_chord ^= true,
            Self::Level => {
                let [a, b, c, d] = Level::NAMED.map(|(_, level)| Some(level));
                settings.level = cycle(&[a, b, c, d, None], settings.level, step);
            }
            Self::FirstClick => {
                let choices = [FirstClick::Opening, FirstClick::NoGuess, FirstClick::Classic];
                settings.first_click = cycle(&choices, settings.first_click, step);
            }
            _ => self.set_number(settings, |shown| shown + step),
        }
    }

    /// Changes the width, the height or the mines from what is shown, which makes the level a
    /// custom one.
    pub fn set_number(self, settings: &mut Settings, change: impl FnOnce(i32) -> i32) {
        let Some(index) = self.custom_index() else { return };
        let shown = <[usize; 3]>::from(settings.chosen_level()).map(|number| number as u16);
        if settings.level.take().is_some() {
            settings.custom = shown;
        }
        settings.custom[index] = change(shown[index].into()).clamp(0, u16::MAX.into()) as u16;
    }
}
