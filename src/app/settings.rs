//! The choices that are remembered between launches.

use serde::{Deserialize, Serialize};

use crate::games::mines::{FirstClick, Level};

/// The menu's choices.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Settings {
    /// No sound.
    pub muted: bool,
    /// Whether Minesweeper, and not the dino, was played last.
    pub prefers_mines: bool,
    /// The dino's slow mode.
    pub slow: bool,
    /// A standard level, or `None` for the custom one.
    pub level: Option<Level>,
    /// The custom width, height and mines as typed. The mines may be too many for now, in the
    /// middle of a change of size.
    pub custom: [u16; 3],
    /// What Minesweeper's first click is promised.
    pub first_click: FirstClick,
    /// Whether the right button cycles through a question mark.
    pub question_marks: bool,
    /// Whether a left click on a number chords.
    pub left_chord: bool,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            muted: false,
            prefers_mines: false,
            slow: false,
            level: Some(Level::BEGINNER),
            custom: [24, 20, 80],
            first_click: FirstClick::default(),
            question_marks: false,
            left_chord: true,
        }
    }
}

impl Settings {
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
}
