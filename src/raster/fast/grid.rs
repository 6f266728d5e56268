//! Tells, without the general geometry, when a rectangle lands on whole pixels.

use crate::raster::sample::{Filter, Sampler};
use crate::raster::{Rect, Transform};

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

/// The most that a transform or a draw may enlarge by, and still be reasoned about here.
pub(super) const LARGEST_SCALE: i32 = 16;

/// Where a rectangle of whole numbers lands, under a transform of whole numbers. A negative size
/// is kept, and means that it is mirrored.
#[inline(always)]
pub(super) fn exactly(transform: &Transform, rect: [f64; 4]) -> Option<Rect> {
    let Transform { a, d, e, f, .. } = *transform;
    let ([x, y, w, h], [a, d, e, f]) =
        (whole(rect)?, whole([a.into(), d.into(), e.into(), f.into()])?);
    let small = a.abs() <= LARGEST_SCALE / 2 && d.abs() <= LARGEST_SCALE / 2;
    (transform.is_upright() && small && w > 0 && h > 0)
        .then(|| Rect::new(x * a + e, y * d + f, w * a, h * d))
}

/// Just short of half a pixel, and the most that rounding can add for each unit of the numbers used.
pub(super) const TIE: f64 = 0.499;
pub(super) const ERROR: f64 = 1.0 / (1 << 20) as f64;

/// Likewise for any position, which snaps to the nearest pixel. It must be further from a tie
/// than the general path's rounding could carry it, on its way through numbers up to `through`.
#[inline(always)]
pub(super) fn snapped(transform: &Transform, [x, y, w, h]: [f64; 4], through: f64) -> Option<Rect> {
    const ROUNDER: f64 = (3_u64 << 51) as f64;
    let Transform { a, d, e, f, .. } = *transform;
    let (a, d, e, f) = (f64::from(a), f64::from(d), f64::from(e), f64::from(f));
    let (left, top) = (x * a + e, y * d + f);
    let (snapped_left, snapped_top) = (left + ROUNDER - ROUNDER, top + ROUNDER - ROUNDER);
    let magnitude =
        (x * a).abs() + (y * d).abs() + e.abs() + f.abs() + (w * a).abs() + (h * d).abs();
    let limit = TIE - (magnitude + through) * ERROR;
    let clear = (left - snapped_left).abs() < limit && (top - snapped_top).abs() < limit;
    let [x, y, across, down] = whole([snapped_left, snapped_top, w * a, h * d])?;
    (clear && transform.is_upright() && w > 1e-3 && h > 1e-3)
        .then_some(Rect::new(x, y, across, down))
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
