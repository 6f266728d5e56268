//! What a game tells the world besides its picture.

use std::fmt;

use serde::{Deserialize, Serialize};

/// Something that happened in a game.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Signal {
    /// Play this.
    Sound(&'static Sound),
    /// Another round begins. The first needs no signal.
    RoundStarted,
    /// The round is over, with a result that may stand as a record.
    RoundEnded(Option<Record>),
}

/// A result, and the table that it competes in.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Record {
    /// The game, level and mode, in lower-case letters, digits and hyphens.
    pub table: String,
    /// The result.
    pub score: Score,
}

/// The measure of a round.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Score {
    /// More is better.
    Points(u32),
    /// Milliseconds: fewer is better.
    Ms(u32),
}

impl Score {
    /// Whether it is better than `other`. Points and times never beat each other.
    pub fn beats(self, other: Self) -> bool {
        match (self, other) {
            (Self::Points(new), Self::Points(old)) => new > old,
            (Self::Ms(new), Self::Ms(old)) => new < old,
            _ => false,
        }
    }

    /// The better of the two, or this one if neither is.
    pub(crate) fn or_better(self, other: Self) -> Self {
        if other.beats(self) { other } else { self }
    }

    /// Its points or its milliseconds.
    pub(crate) fn amount(self) -> u32 {
        let (Self::Points(amount) | Self::Ms(amount)) = self;
        amount
    }
}

impl fmt::Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Points(points) => write!(f, "{points}"),
            Self::Ms(ms) => write!(f, "{}.{:03} s", ms / 1000, ms % 1000),
        }
    }
}

/// The samples per second of [`Sound::samples`].
pub const SAMPLE_RATE: u32 = 44_100;

/// A sound effect, as the recipe for it.
#[derive(Debug, PartialEq)]
pub struct Sound {
    /// Its name in a trace.
    pub name: &'static str,
    /// The peak of one note, as a share of full scale.
    pub volume: f32,
    /// Its notes. They may overlap.
    pub notes: &'static [Note],
}

/// One tone of a [`Sound`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Note {
    /// Its timbre.
    pub wave: Wave,
    /// Its pitch, in cycles a second.
    pub hz: f32,
    /// When it begins, in milliseconds from the start of the sound.
    pub start_ms: u32,
    /// How long it lasts, in milliseconds.
    pub length_ms: u32,
    /// How loud it ends, as a share of how loud it began.
    pub fade_to: f32,
}

/// The shape of a [`Note`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wave {
    /// Between a sine and a triangle.
    Soft,
    /// A buzz.
    Square,
    /// A new random level in each cycle.
    Noise,
}

impl Note {
    /// A note that does not fade.
    pub const fn new(wave: Wave, hz: f32, start_ms: u32, length_ms: u32) -> Self {
        Self { wave, hz, start_ms, length_ms, fade_to: 1.0 }
    }

    /// The same note, fading steadily to this share of its volume.
    pub const fn fading_to(self, fade_to: f32) -> Self {
        Self { fade_to, ..self }
    }
}

impl Wave {
    /// The level, from -1 to 1, this many cycles in.
    fn level(self, cycles: f32) -> f32 {
        match self {
            Self::Soft => {
                let triangle = 1.0 - 4.0 * ((cycles + 0.25).fract() - 0.5).abs();
                (triangle + (cycles * std::f32::consts::TAU).sin()) / 2.0
            }
            Self::Square => 1_f32.copysign(0.5 - cycles.fract()),
            Self::Noise => super::Dice::new(cycles as u64).roll() as f32 * 2.0 - 1.0,
        }
    }
}

impl Sound {
    /// Synthesises it: one channel, at [`SAMPLE_RATE`].
    pub fn samples(&self) -> Vec<i16> {
        // A note that began or ended at full volume would click.
        const RAMP_SAMPLES: f32 = 64.0;
        let to_samples = |ms: u32| ms as usize * SAMPLE_RATE as usize / 1000;
        let mut mix = Vec::new();
        for note in self.notes {
            let (start, len) = (to_samples(note.start_ms), to_samples(note.length_ms));
            mix.resize(mix.len().max(start + len), 0.0);
            for (n, sample) in mix[start..start + len].iter_mut().enumerate() {
                let ramp = (n.min(len - 1 - n) as f32 / RAMP_SAMPLES).min(1.0);
                let fade = 1.0 + (note.fade_to - 1.0) * n as f32 / len as f32;
                *sample += note.wave.level(n as f32 * note.hz / SAMPLE_RATE as f32) * ramp * fade;
            }
        }
        mix.iter().map(|level| (level * self.volume * f32::from(i16::MAX)) as i16).collect()
    }
}
