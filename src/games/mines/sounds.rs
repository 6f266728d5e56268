//! Minesweeper's sound effects. An expert makes five moves a second, so those are brief.

use crate::game::{Note, Sound, Wave};

const fn pluck(hz: f32, start_ms: u32, length_ms: u32) -> Note {
    Note::new(Wave::Soft, hz, start_ms, length_ms).fading_to(0.0)
}

/// A tick, when a few cells open.
pub static OPEN: Sound = Sound { name: "open", volume: 0.08, notes: &[pluck(880.0, 0, 30)] };

/// A ripple, when an area opens.
pub static FLOOD: Sound = Sound {
    name: "flood",
    volume: 0.08,
    notes: &[pluck(587.0, 0, 45), pluck(740.0, 35, 45), pluck(880.0, 70, 70)],
};

/// A knock, when a flag goes in or comes out.
pub static FLAG: Sound = Sound { name: "flag", volume: 0.1, notes: &[pluck(330.0, 0, 45)] };

/// A fanfare.
pub static WIN: Sound = Sound {
    name: "win",
    volume: 0.11,
    notes: &[
        pluck(523.0, 0, 140),
        pluck(659.0, 100, 140),
        pluck(784.0, 200, 140),
        pluck(1047.0, 300, 420),
    ],
};

/// A crack and a rumble.
pub static BOOM: Sound = Sound {
    name: "boom",
    volume: 0.08,
    notes: &[
        Note::new(Wave::Noise, 2600.0, 0, 120).fading_to(0.0),
        Note::new(Wave::Noise, 320.0, 0, 520).fading_to(0.0),
    ],
};
