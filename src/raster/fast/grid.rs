//! Tells, without the general geometry, when a rectangle lands on whole pixels.

use crate::raster::sample::{Filter, Sampler};
use crate::raster::{Rect, Transform};

/// The most that the general path's rounding can add, for each unit of the numbers that it uses.
pub(super) const ERROR: f32 = 1.0 / (1 << 20) as f32;

/// The values as integers, if all are integers small enough that `f32` sums of them are exact.
#[inline(always)]
pub(super) fn whole<const N: usize>(values: [f64; N]) -> Option<[i32; N]> {
    // From 2^52 up, floats count in ones. So adding this rounds a value and leaves it in the low
    // bits, far quicker than `as` would, and with no branch until the end.
    const BIAS: i32 = 1 << 19;
    const BASE: f64 = (1_u64 << 52) as f64;
    let (mut fractions, mut bits, mut integers) = (0, 0, [0; N]);
    for (integer, value) in integers.iter_mut().zip(values) {
        let sum = value + (BASE + BIAS as f64);
        fractions |= (sum - (BASE + BIAS as f64) - value).to_bits() << 1;
        bits |= sum.to_bits() ^ BASE.to_bits();
        *integer = (sum.to_bits() as i32).wrapping_sub(BIAS);
    }
    (fractions | (bits >> 20) == 0).then_some(integers)
}

#[inline(always)]
pub(super) fn is_power_of_two(value: f32) -> bool {
    // Past the sign and the exponent, no bit is set.
    value.to_bits() << 9 == 0
}

/// The texels that show on `area`, if a sampler just moves them there by whole pixels.
pub(super) fn unscaled_source(sampler: &Sampler, area: Rect) -> Option<Rect> {
    let Sampler { readable, to_image, filter, .. } = *sampler;
    let [x, y] = whole([to_image.e.into(), to_image.f.into()])?;
    let source = area.moved(readable.x + x, readable.y + y);
    let is_exact = filter == Filter::Nearest || x.abs().max(y.abs()) < 1 << 16;
    (to_image == Transform::translation(to_image.e, to_image.f)
        && is_exact
        && readable.encloses(source))
    .then_some(source)
}
