//! Adds up the sounds that are playing, for an output that takes one stream.

use crate::game::SAMPLE_RATE;

pub(super) struct Mixer {
    /// How many of a sound's samples go by for each of the output's.
    step: f64,
    /// Each sound that is playing, and how many of its samples have gone.
    voices: Vec<(Vec<i16>, f64)>,
}

impl Mixer {
    pub fn new(sample_rate: u32) -> Self {
        Self { step: f64::from(SAMPLE_RATE) / f64::from(sample_rate), voices: Vec::new() }
    }

    pub fn start(&mut self, samples: Vec<i16>) {
        self.voices.push((samples, 0.0));
    }

    /// The next sample, or `None` once every sound is over.
    pub fn next_sample(&mut self) -> Option<i16> {
        self.voices.retain(|(samples, at)| (*at as usize) < samples.len());
        let levels = self
            .voices
            .iter_mut()
            .map(|(samples, at)| samples[std::mem::replace(at, *at + self.step) as usize]);
        levels.reduce(i16::saturating_add)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sounds_overlap_at_the_outputs_rate_and_clip() {
        let mut mixer = Mixer::new(2 * SAMPLE_RATE);
        mixer.start(vec![1, 30_000, 3]);
        mixer.start(vec![10, 30_000]);
        assert_eq!(
            std::iter::from_fn(|| mixer.next_sample()).collect::<Vec<_>>(),
            [11, 11, i16::MAX, i16::MAX, 3, 3]
        );
    }
}
