//! For a turned image or fill, and for any other sampled image that gets Chromium's general
//! formulas, source-over or added.
//!
//! It is the general path, a vector at a time. The pieces of the outline are worked out for a
//! vector of scanlines at once.

use fearless_simd::prelude::*;

use super::blend::{Brush, in_both_halves};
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
    level.run(Turn { pixels: surface.pixels, stride: surface.stride, area, sides, source, brush });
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
    pixels: &'a mut [u32],
    stride: u32,
    area: Rect,
    /// `None` if all of `area` is covered.
    sides: Option<&'a [Side]>,
    source: Source<'a>,
    brush: Brush,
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
        let Self { pixels, stride, area, sides, source, brush } = self;
        let ends = [[area.x; WIDEST], [area.right(); WIDEST]];
        let mut scanlines = Scanlines { pieces: [[[0.0; WIDEST]; 3]; MOST_SIDES], ends };
        for top in (area.y..area.bottom()).step_by(L::WIDTH) {
            if let Some(sides) = sides {
                scanlines.cut(lanes, sides, top, area);
            }
            for (n, y) in (top..area.bottom()).take(L::WIDTH).enumerate() {
                let (mut x, right) = (scanlines.ends[0][n], scanlines.ends[1][n]);
                while x < right {
                    let columns = lanes.counting_from(x);
                    let sample = source.sample(lanes, columns + 0.5, y as f32 + 0.5);
                    let mut color = brush.shade(lanes, sample & lanes.first((right - x) as u32));
                    if let Some(sides) = sides {
                        let coverage = scanlines.coverage(lanes, sides.len(), n, columns);
                        color = brush.cover(lanes, color, in_both_halves::<L>(coverage));
                    }
                    let at = (y as u32 * stride + x as u32) as usize;
                    let below = lanes.load_at(pixels, at);
                    lanes.store_at(pixels, at, brush.composite(lanes, color, below));
                    x += L::WIDTH as i32;
                }
            }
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
    /// `Sampler::sample`, for the pixels with these centres.
    #[inline(always)]
    fn sample<L: Lanes>(self, lanes: L, x: L::Floats, y: f32) -> L::Pixels {
        let Self::Image { sampler, texels, read } = self else {
            return lanes.splat(if let Self::Color(pixel) = self { pixel } else { 0 });
        };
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
            let places = row * stride + column + corner;
            return lanes.gather(texels.pixels, |lane| places[lane] as u32 as usize);
        }
        // At the edge's own centre the neighbour has no weight, which is what repeating comes to.
        let u = lanes.truncate(u.max(left + 0.5).min(right - 0.5) * 65536.0 + 0.5) - 32768;
        let v = lanes.truncate(v.max(top + 0.5).min(bottom - 0.5) * 65536.0 + 0.5) - 32768;
        let upper = (v >> 16) * stride + (u >> 16) + corner;
        let lower = upper + ((((v & 0xffff) + 0xffff) >> 16) * stride);
        let (a, b) = lanes.gather_pairs(texels.pixels, |lane| upper[lane] as u32 as usize);
        let (c, d) = lanes.gather_pairs(texels.pixels, |lane| lower[lane] as u32 as usize);
        let (across, down) = (u & 0xffff, (v & 0xffff) - 32768);
        let mut mean = lanes.splat_ints(0);
        for shift in [0, 8, 16, 24] {
            let top = fine_mix::<L>(a >> shift, b >> shift, across);
            let bottom = fine_mix::<L>(c >> shift, d >> shift, across);
            mean |= ((top + bottom + ((down * (bottom - top) + 16384) >> 15) + 128) >> 8) << shift;
        }
        mean.bitcast()
    }
}

/// The first half of `chromium::fine_bilinear`, on the low bytes, with its shifts gathered up.
#[inline(always)]
fn fine_mix<L: Lanes>(left: L::Pixels, right: L::Pixels, weight: L::Ints) -> L::Ints {
    let (left, right): (L::Ints, L::Ints) = ((left & 255).bitcast(), (right & 255).bitcast());
    (left << 7) + ((weight * (right - left) + 384) >> 9)
}
