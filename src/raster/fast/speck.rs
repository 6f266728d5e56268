//! For an upright image that lands on only a few pixels, such as a spark.
//!
//! Setting up `tables` would take longer than drawing it. So it reads the image where
//! it is, four columns at a time.

use std::hint::black_box;

use super::blend::{Brush, Channels, in_both_halves, weighted};
use super::rows::Target;
use super::simd::{Kernel, Lanes};
use super::tables::AxisMap;
use super::{Shortcut, SimdLevel};
use crate::raster::chromium::{fixed, run_start};
use crate::raster::sample::{Filter, Sampler};
use crate::raster::{Image, Rect, Surface};

/// The most pixels across and down.
pub(super) const SIDE: i32 = 8;
const LANES: usize = 4;

#[inline(always)]
pub(super) fn draw(
    surface: &mut Surface,
    level: SimdLevel,
    area: Rect,
    image: &Image,
    sampler: &Sampler,
    brush: Brush,
) -> Option<Shortcut> {
    let shown = area.intersection(surface.scissor)?;
    let [x, y] = AxisMap::both(sampler, sampler.readable, image.bounds());
    let step = fixed(x.scale);
    let start = run_start(area.x, x.scale, x.offset, x.filter) + i64::from(shown.x - area.x) * step;
    level.run(Speck {
        target: surface.rows(shown, level),
        image,
        x,
        y,
        start,
        step,
        top: shown.y,
        brush,
    });
    Some(Shortcut::Speck)
}

struct Speck<'a> {
    target: Target<'a>,
    image: &'a Image,
    x: AxisMap,
    y: AxisMap,
    /// Where the first column lands, and how much further each of the next.
    start: i64,
    step: i64,
    top: i32,
    brush: Brush,
}

impl Kernel for Speck<'_> {
    const MOST_LANES: usize = LANES;

    #[inline(always)]
    fn width(&self) -> usize {
        LANES
    }

    #[inline(always)]
    fn run<L: Lanes>(self, lanes: L) {
        let Self { target, image, x: across, y: down, start, step, top, brush } = self;
        // The nearest texel is a mean in which the others have no weight.
        let fraction = if across.filter == Filter::Bilinear { 15 } else { 0 };
        let (texels, stride) = (image.padded_pixels(), image.width());
        // The rows are seldom in the cache. Asking for all of them now lets them come together.
        for y in 0..SIDE as u32 {
            black_box(target.pixels[(y.min(target.height - 1) * target.stride) as usize]);
        }
        for left in (0..target.width).step_by(LANES) {
            let mut columns = [0; LANES];
            for (column, x) in columns.iter_mut().zip(left..) {
                *column = across.entry(start + i64::from(x) * step);
            }
            let weights = in_both_halves::<L>(lanes.load(&columns) & fraction);
            let (places, inside) =
                (columns.map(|it| it as usize >> 4), lanes.first(target.width - left));
            for y in 0..target.height {
                let row =
                    down.entry(run_start(top + y as i32, down.scale, down.offset, down.filter));
                // A pair that begins in the last column ends in the next row or the padding, at weight 0.
                let upper = &texels[(row >> 4) as usize * stride..][..stride + 1];
                let lower = &texels[((row + fraction) >> 4) as usize * stride..][..stride + 1];
                let (upper, lower) =
                    (mixed(lanes, upper, places, weights), mixed(lanes, lower, places, weights));
                let sample =
                    weighted(lanes, upper, lower, lanes.splat_halves((row & fraction) as u16));
                let (color, at) = (
                    brush.shade(lanes, sample.over_256() & inside),
                    (y * target.stride + left) as usize,
                );
                lanes.store_at(
                    target.pixels,
                    at,
                    brush.composite(lanes, color, lanes.load_at(target.pixels, at)),
                );
            }
        }
    }
}

/// The texel at each place in a row, mixed with the next.
#[inline(always)]
fn mixed<L: Lanes>(
    lanes: L,
    row: &[u32],
    places: [usize; LANES],
    weights: L::Halves,
) -> Channels<L> {
    let [a, b, c, d] = places;
    let [a, b, c, d] = [&row[a..a + 2], &row[b..b + 2], &row[c..c + 2], &row[d..d + 2]];
    let (left, right) = lanes.load_pairs(&[a[0], a[1], b[0], b[1], c[0], c[1], d[0], d[1]]);
    weighted(lanes, Channels::of(left), Channels::of(right), weights)
}
