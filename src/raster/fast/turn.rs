//! For a turned image or fill, and for any other sampled image that gets Chromium's general
//! formulas, source-over or added.
//!
//! It is the general path, a vector at a time. The pieces of the outline are worked out for a
//! vector of scanlines at once.

use fearless_simd::prelude::*;

use super::batch::{Batch, Mix, Vector, with_scratch};
use super::blend::Brush;
use super::crops::Texels;
use super::simd::{Kernel, Lanes, WIDEST};
use super::{Shortcut, SimdLevel};
use crate::raster::polygon::{Piece, Side};
use crate::raster::sample::{Filter, Sampler};
use crate::raster::spans::Shape;
use crate::raster::{Rect, Surface, Transform};

/// An outline has more sides than this only if it has a hole and is clipped.
const MOST_SIDES: usize = 8;

pub(super) fn fill(
    surface: &mut Surface,
    level: SimdLevel,
    shape: &Shape,
    pixel: u32,
    brush: Brush,
) -> Option<Shortcut> {
    run(surface, level, shape, Source::Color(pixel), brush.untinted())
}

pub(super) fn draw(
    surface: &mut Surface,
    level: SimdLevel,
    shape: &Shape,
    sampler: &Sampler,
    texels: Texels,
    brush: Brush,
) -> Option<Shortcut> {
    // Beyond this a product could overflow, and vectors and scalars treat that differently.
    sampler.to_image.to_array().iter().all(|it| it.abs() < 1e30).then_some(())?;
    let read = sampler.readable.intersection(texels.area)?;
    run(surface, level, shape, Source::Image { sampler, texels, read }, brush)
}

#[inline]
fn run(
    surface: &mut Surface,
    level: SimdLevel,
    shape: &Shape,
    source: Source,
    brush: Brush,
) -> Option<Shortcut> {
    let sides = match shape {
        Shape::Turned(polygon) => Some(&polygon.sides[..]),
        _ => None,
    };
    sides.is_none_or(|sides| sides.len() <= MOST_SIDES).then_some(())?;
    let area = shape.bounds().intersection(surface.scissor)?;
    let (mix, texels) = match source {
        Source::Color(pixel) => (Mix::Color(pixel), &[][..]),
        Source::Image { sampler, texels, .. } => (
            if sampler.filter == Filter::Nearest { Mix::Nearest } else { Mix::Bilinear },
            texels.pixels,
        ),
    };
    with_scratch(|scratch| {
        let batch = Batch { scratch, canvas: surface.pixels, texels, mix, brush };
        level.run(Turn { batch, stride: surface.stride, area, sides, source });
    });
    Some(Shortcut::Turn)
}

#[derive(Clone, Copy)]
enum Source<'a> {
    Color(u32),
    /// `read` is the part of the texels that may be read.
    Image {
        sampler: &'a Sampler,
        texels: Texels<'a>,
        read: Rect,
    },
}

struct Turn<'a> {
    batch: Batch<'a>,
    stride: u32,
    area: Rect,
    /// `None` if all of `area` is covered.
    sides: Option<&'a [Side]>,
    source: Source<'a>,
}

/// The outline, on each of a vector of scanlines.
struct Scanlines {
    /// For each side, the `left`, `width` and `weight` of its piece. The weight is 0 if it has none.
    pieces: [[[f32; WIDEST]; 3]; MOST_SIDES],
    /// The first pixel that may be covered, and the first past those.
    ends: [[i32; WIDEST]; 2],
}

impl Kernel for Turn<'_> {
    #[inline(always)]
    fn width(&self) -> usize {
        (self.area.w as usize).next_power_of_two().max(4)
    }

    #[inline(always)]
    fn run<L: Lanes>(self, lanes: L) {
        let Self { mut batch, stride, area, sides, source } = self;
        let ends = [[area.x; WIDEST], [area.right(); WIDEST]];
        let mut scanlines = Scanlines { pieces: [[[0.0; WIDEST]; 3]; MOST_SIDES], ends };
        let (mut y, mut x, mut right) = (area.y - 1, 0, 0);
        while y < area.bottom() {
            let mut count = 0;
            while count < batch.capacity::<L>() {
                if x >= right {
                    y += 1;
                    let n = (y - area.y) as usize % L::WIDTH;
                    match sides {
                        _ if y == area.bottom() => break,
                        Some(sides) if n == 0 => scanlines.cut(lanes, sides, y, area),
                        _ => {}
                    }
                    (x, right) = (scanlines.ends[0][n], scanlines.ends[1][n]);
                    continue;
                }
                let (columns, mut coverage) =
                    (lanes.counting_from(x), lanes.first((right - x) as u32) & 255);
                if let Some(sides) = sides {
                    coverage &= scanlines.coverage(
                        lanes,
                        sides.len(),
                        (y - area.y) as usize % L::WIDTH,
                        columns,
                    );
                }
                let [upper, lower, weights] = source.places(lanes, columns + 0.5, y as f32 + 0.5);
                batch.set(
                    lanes,
                    count,
                    Vector {
                        target: y as u32 * stride + x as u32,
                        upper,
                        lower,
                        weights,
                        coverage,
                    },
                );
                (x, count) = (x + L::WIDTH as i32, count + 1);
            }
            batch.draw(lanes, count);
        }
    }
}

impl Scanlines {
    /// `Polygon::scanline` and `Scanline::columns`, for the rows from `top` on.
    #[inline(always)]
    fn cut<L: Lanes>(&mut self, lanes: L, sides: &[Side], top: i32, area: Rect) {
        let y = lanes.counting_from(top);
        let (mut first, mut past) = (lanes.splat_float(1e9), lanes.splat_float(0.0));
        for (side, [lefts, widths, weights]) in sides.iter().zip(&mut self.pieces) {
            let (top, bottom) = (y.max(side.top), (y + 1.0).min(side.bottom));
            let a = (top - side.top) * side.slope + side.x_at_top;
            let b = (bottom - side.top) * side.slope + side.x_at_top;
            let (left, width) = (a.min(b), (a - b).abs().max(Piece::LEAST_WIDTH));
            let (is_cut, weight) = (top.simd_lt(bottom), (bottom - top) * side.direction / width);
            left.store_slice(&mut lefts[..L::Floats::LEN]);
            width.store_slice(&mut widths[..L::Floats::LEN]);
            is_cut
                .select(weight, lanes.splat_float(0.0))
                .store_slice(&mut weights[..L::Floats::LEN]);
            (first, past) = (
                is_cut.select(first.min(left), first),
                is_cut.select(past.max(left + width), past),
            );
        }
        let ceiling = lanes.splat_ints(1) + lanes.truncate(lanes.just_below(past.max(1e-9)));
        lanes.truncate(first).max(area.x).store_slice(&mut self.ends[0][..L::Floats::LEN]);
        ceiling.min(area.right()).store_slice(&mut self.ends[1][..L::Floats::LEN]);
    }

    /// `Scanline::coverage`, on the `n`th of them.
    #[inline(always)]
    fn coverage<L: Lanes>(&self, lanes: L, sides: usize, n: usize, x: L::Floats) -> L::Pixels {
        let mut area = lanes.splat_float(0.0);
        for [lefts, widths, weights] in &self.pieces[..sides] {
            if weights[n] != 0.0 {
                let reach = x + 1.0 - lefts[n];
                let (before, within) =
                    ((reach - 1.0).max(0.0).min(widths[n]), reach.max(0.0).min(widths[n]));
                area +=
                    (before + (within - before) * (reach - (before + within) * 0.5)) * weights[n];
            }
        }
        lanes.truncate(area.abs().min(1.0) * 255.0 + 0.5).bitcast()
    }
}

impl Source<'_> {
    /// Where `Sampler::sample` reads for the pixels with these centres, and its weights.
    #[inline(always)]
    fn places<L: Lanes>(self, lanes: L, x: L::Floats, y: f32) -> [L::Pixels; 3] {
        let Self::Image { sampler, texels, read } = self else { return [lanes.splat(0); 3] };
        let Transform { a, b, c, d, e, f } = sampler.to_image;
        let (u, v) = (x * a + (y * c + e), x * b + (y * d + f));
        let (readable, stride) = (sampler.readable, texels.area.w);
        let [left, top] = [read.x - readable.x, read.y - readable.y].map(|it| it as f32);
        let (right, bottom) = (left + read.w as f32, top + read.h as f32);
        let corner = (readable.y - texels.area.y) * stride + (readable.x - texels.area.x);
        if sampler.filter == Filter::Nearest {
            // Truncating the float just below a position is `ceil - 1`.
            let column = lanes.truncate(lanes.just_below(u.max(left + 0.5).min(right)));
            let row = lanes.truncate(lanes.just_below(v.max(top + 0.5).min(bottom)));
            return [(row * stride + column + corner).bitcast(); 3];
        }
        // At the edge's own centre the neighbour has no weight, which is what repeating comes to.
        let u = lanes.truncate(u.max(left + 0.5).min(right - 0.5) * 65536.0 + 0.5) - 32768;
        let v = lanes.truncate(v.max(top + 0.5).min(bottom - 0.5) * 65536.0 + 0.5) - 32768;
        let upper = (v >> 16) * stride + (u >> 16) + corner;
        let lower = upper + (((lanes.splat_ints(0) - (v & 0xffff)) >> 31) & stride);
        [upper.bitcast(), lower.bitcast(), (u & 0xffff | v << 16).bitcast()]
    }
}
