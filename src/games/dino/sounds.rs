//! The dino's sound effects.

use crate::game::{Note, Sound, Wave};

/// A blip, at each take-off and restart.
pub static JUMP: Sound =
    Sound { name: "jump", volume: 0.12, notes: &[Note::new(Wave::Soft, 519.0, 35, 40)] };

/// Two rising notes, at every hundred points.
pub static SCORE: Sound = Sound {
    name: "score",
    volume: 0.07,
    notes: &[
        Note::new(Wave::Square, 519.0, 15, 80),
        Note::new(Wave::Square, 776.0, 95, 235).fading_to(0.5),
    ],
};

/// Two low buzzes.
pub static CRASH: Sound = Sound {
    name: "crash",
    volume: 0.09,
    notes: &[Note::new(Wave::Square, 65.0, 15, 40), Note::new(Wave::Square, 65.0, 85, 85)],
};
