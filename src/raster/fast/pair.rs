//! Two small numbers in one word, so that one addition moves both and one test checks them.

use std::ops::{Add, Sub};

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, f32x4, i64x2};

use crate::raster::Size;

/// Adding this rounds a float to a whole number, and leaves that in its low bits.
pub(super) const ROUNDER: f32 = (3 << 22) as f32;

/// `x + y * 2^32`.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Pair(pub i64);

impl Pair {
    #[inline(always)]
    pub fn new(x: i32, y: i32) -> Self {
        Self(i64::from(x)) + Self(i64::from(y) << 32)
    }

    /// The bits of two floats, as numbers.
    #[inline(always)]
    pub fn of_bits([x, y]: [f32; 2]) -> Self {
        Self((u64::from(x.to_bits()) | u64::from(y.to_bits()) << 32) as i64)
    }

    /// The nearest whole numbers. Those beyond four million come out as others that are.
    #[inline(always)]
    pub fn rounded([x, y]: [f32; 2]) -> Self {
        Self::of_bits([x + ROUNDER, y + ROUNDER]) - Self::of_bits([ROUNDER; 2])
    }

    /// The same, if they are whole already.
    #[inline(always)]
    pub fn whole([x, y]: [f32; 2]) -> Option<Self> {
        let bits = Self::of_bits([x, y]);
        // Left to itself, the compiler takes the two apart, which slows a row of small tiles.
        dispatch!(Level::baseline(), simd => {
            let sum = i64x2::simd_from(simd, [bits.0, 0]).bitcast::<f32x4<_>>() + ROUNDER;
            let pair = |floats: f32x4<_>| Self(floats.bitcast::<i64x2<_>>()[0]);
            (pair(sum - ROUNDER) == bits).then_some(pair(sum) - Self::of_bits([ROUNDER; 2]))
        })
    }

    /// Its numbers, if the first is not negative.
    #[inline(always)]
    pub fn halves(self) -> [i32; 2] {
        [self.0 as i32, (self.0 >> 32) as i32]
    }

    #[inline(always)]
    pub fn size(self) -> Size {
        let [w, h] = self.halves();
        Size::new(w, h)
    }

    /// Its numbers, whatever their signs.
    #[inline(always)]
    pub fn split(self) -> [i32; 2] {
        let x = self.0 as i32;
        [x, (self.0.wrapping_sub(x.into()) >> 32) as i32]
    }

    /// Whether a rectangle with this corner and `size` lies within one of the size `room`.
    #[inline(always)]
    pub fn fits(self, size: Self, room: Self) -> bool {
        // No side reaches 65536, and a number that is negative has the higher bits set too.
        const HIGH_BITS: i64 = !0xffff_0000_ffff;
        (self.0 | size.0 | (room - self - size).0) & HIGH_BITS == 0
    }
}

impl Add for Pair {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self(self.0.wrapping_add(other.0))
    }
}

impl Sub for Pair {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        Self(self.0.wrapping_sub(other.0))
    }
}
