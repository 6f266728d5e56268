//! Numbers for counting layouts.
//!
//! Counts are only added and multiplied, so floating point loses no more than its last digits,
//! and a count is zero only when it truly is. The danger is range: a 100x100 board can have
//! 10^2000 layouts.

use std::ops::{Add, Mul};

pub(super) trait Count: Copy + Add<Output = Self> + Mul<Output = Self> {
    const ZERO: Self;
    /// The steps of the budget that one multiplication and addition takes.
    const STEPS: usize;

    fn from_f64(value: f64) -> Self;
    fn is_zero(self) -> bool;
    /// `self / whole`, where `self` is no greater.
    fn share_of(self, whole: Self) -> f64;

    /// The chance of a mine, from the layouts with one and those without. Rounding must not
    /// make a certainty of what is only very likely.
    fn chance(mined: Self, clear: Self) -> f64 {
        match (mined.is_zero(), clear.is_zero()) {
            (true, _) => 0.0,
            (_, true) => 1.0,
            _ => mined.share_of(mined + clear).clamp(f64::MIN_POSITIVE, 1_f64.next_down()),
        }
    }
}

/// With this many unknown cells there are at most 2^1000 layouts, which an `f64` can hold.
pub(super) const MOST_CELLS_FOR_F64: usize = 1000;

impl Count for f64 {
    const ZERO: Self = 0.0;
    const STEPS: usize = 1;

    #[inline]
    fn from_f64(value: f64) -> Self {
        value
    }

    fn is_zero(self) -> bool {
        self == 0.0
    }

    fn share_of(self, whole: Self) -> f64 {
        self / whole
    }
}

/// `digits * BASE^exponent`, with `digits` from 1 up to `BASE`, or zero. It cannot overflow.
#[derive(Clone, Copy, Debug)]
pub(super) struct Wide {
    digits: f64,
    exponent: i32,
}

/// 2^400, so that the product of two `digits` still fits an `f64`.
const BASE: f64 = f64::from_bits((1023 + 400) << 52);

impl Wide {
    #[inline]
    fn new(digits: f64, exponent: i32) -> Self {
        match digits {
            0.0 => Self::ZERO,
            ..1.0 => Self { digits: digits * BASE, exponent: exponent - 1 },
            BASE.. => Self { digits: digits / BASE, exponent: exponent + 1 },
            _ => Self { digits, exponent },
        }
    }

    /// Its digits, were it written with an `exponent` no lower than its own.
    #[inline]
    fn digits_at(self, exponent: i32) -> f64 {
        match exponent - self.exponent {
            0 => self.digits,
            1 => self.digits / BASE,
            _ => 0.0,
        }
    }
}

impl Add for Wide {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        let exponent = self.exponent.max(other.exponent);
        Self::new(self.digits_at(exponent) + other.digits_at(exponent), exponent)
    }
}

impl Mul for Wide {
    type Output = Self;

    #[inline]
    fn mul(self, other: Self) -> Self {
        Self::new(self.digits * other.digits, self.exponent + other.exponent)
    }
}

impl Count for Wide {
    const ZERO: Self = Self { digits: 0.0, exponent: i32::MIN / 4 };
    const STEPS: usize = 4;

    #[inline]
    fn from_f64(value: f64) -> Self {
        Self::new(value, 0)
    }

    fn is_zero(self) -> bool {
        self.digits == 0.0
    }

    fn share_of(self, whole: Self) -> f64 {
        self.digits_at(whole.exponent) / whole.digits
    }
}
