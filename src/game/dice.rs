//! Random numbers that are the same on every machine and in every release.

use rand::{Rng, SeedableRng, rngs::Xoshiro256PlusPlus};

/// A seeded stream of random numbers.
///
/// Only the raw bits come from `rand`, which may change how it makes ranges and shuffles in a
/// minor release. That would spoil every replay.
#[derive(Clone, Debug)]
pub struct Dice(Xoshiro256PlusPlus);

impl Dice {
    /// The stream for this seed.
    pub fn new(seed: u64) -> Self {
        Self(Xoshiro256PlusPlus::seed_from_u64(seed))
    }

    /// The next 64 bits.
    #[inline]
    pub fn bits(&mut self) -> u64 {
        self.0.next_u64()
    }

    /// A number from 0 up to, but not including, 1.
    #[inline]
    pub fn roll(&mut self) -> f64 {
        (self.bits() >> 11) as f64 / (1_u64 << 53) as f64
    }

    /// A whole number from `low` to `high`, both included. It takes one roll.
    #[inline]
    pub fn int(&mut self, low: i32, high: i32) -> i32 {
        let choices = f64::from(high) - f64::from(low) + 1.0;
        (i64::from(low) + (self.roll() * choices) as i64) as i32
    }

    /// An index into a list of `len` items, which is not empty. It takes one roll.
    #[inline]
    pub fn index(&mut self, len: usize) -> usize {
        (self.roll() * len as f64) as usize
    }

    /// Shuffles a fair choice of `count` items to the front, and returns them.
    pub fn choose<'a, T>(&mut self, items: &'a mut [T], count: usize) -> &'a [T] {
        let count = count.min(items.len());
        for n in 0..count {
            items.swap(n, n + self.index(items.len() - n));
        }
        &items[..count]
    }
}

/// The seed of the round after the one with this seed.
pub(crate) fn next_seed(seed: u64) -> u64 {
    seed_from(Dice::new(!seed).bits())
}

/// A seed with few enough of these bits to survive a JSON reader that has only doubles.
pub(crate) fn seed_from(bits: u64) -> u64 {
    bits >> (u64::BITS - f64::MANTISSA_DIGITS)
}
