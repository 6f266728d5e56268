//! For a smoothed image at its own size, between pixels.
//!
//! Every pixel mixes its four texels with the same weights. So a vector of them needs only
//! unaligned loads, and each row's mix across serves again for the row below.

use super::blend::{Brush, Channels, weighted};
use super::rows::Target;
use super::simd::{Kernel, Lanes};
use super::texels::Texels;
use super::{Shortcut, SimdLevel};
use crate::raster::chromium::run_start;
use crate::raster::sample::{Filter, Sampler};
use crate::raster::{Opacity, Rect, Surface};

/// Columns are walked down this many rows at a time, which stay in the cache for the next.
const BAND: u32 = 48;

#[inline(always)]
pub(super) fn draw(
    surface: &mut Surface,
    level: SimdLevel,
    area: Rect,
    sampler: &Sampler,
    texels: &Texels,
    brush: Brush,
) -> Option<Shortcut> {
    let Sampler { to_image, filter: Filter::Bilinear, .. } = *sampler else { return None };
    if [to_image.a, to_image.d] != [1.0; 2] {
        return None;
    }
    let (dx, across) = steady_position(area.x, area.right(), to_image.e)?;
    let (dy, down) = steady_position(area.y, area.bottom(), to_image.f)?;
    let inked =
        Rect::new(texels.ink.x - dx - 1, texels.ink.y - dy - 1, texels.ink.w + 1, texels.ink.h + 1);
    let Some(area) = area.clipped(inked).intersection(surface.scissor) else {
        return Some(Shortcut::Shift);
    };
    let read = Rect::new(area.x + dx, area.y + dy, area.w + 1, area.h + 1);
    if !texels.area.encloses(read) {
        return None;
    }
    let start = (read.y - texels.area.y) * texels.area.w + (read.x - texels.area.x);
    level.run(Shift {
        target: surface.rows(area, level),
        texels: &texels.pixels[start as usize..],
        stride: texels.area.w as u32,
        weights: [across, down],
        replaces: texels.opacity == Opacity::Opaque && brush.alpha == 255,
        brush,
    });
    Some(Shortcut::Shift)
}

/// How far each pixel's texel is from it, and the sixteenths left over, if rounding cannot make
/// those differ along the axis.
#[inline]
fn steady_position(first: i32, past: i32, offset: f32) -> Option<(i32, u16)> {
    const SIXTEENTH: i64 = 1 << 28;
    let position = run_start(first, 1.0, offset, Filter::Bilinear) - (i64::from(first) << 32);
    // A sum under 2^14 is rounded by at most 2^-11, and not at all if it has no finer bits.
    let is_small = [first, past].iter().all(|&at| (at as f32 + offset).abs() < 16_384.0);
    let is_exact = (offset * 1024.0) as i32 as f32 == offset * 1024.0;
    let is_clear = (1 << 22..SIXTEENTH - (1 << 22)).contains(&(position & (SIXTEENTH - 1)));
    (is_small && (is_exact || is_clear))
        .then_some(((position >> 32) as i32, (position >> 28) as u16 & 15))
}

struct Shift<'a> {
    target: Target<'a>,
    texels: &'a [u32],
    stride: u32,
    weights: [u16; 2],
    replaces: bool,
    brush: Brush,
}

impl Kernel for Shift<'_> {
    #[inline(always)]
    fn width(&self) -> usize {
        (self.target.width as usize).next_power_of_two().max(4)
    }

    #[inline(always)]
    fn run<L: Lanes>(self, lanes: L) {
        let Self { target, texels, stride, weights: [across, down], replaces, brush } = self;
        let (across, down) = (lanes.splat_halves(across), lanes.splat_halves(down));
        for top in (0..target.height).step_by(BAND as usize) {
            for x in (0..target.width).step_by(L::WIDTH) {
                let inside = lanes.first(target.width - x);
                let mut upper = mixed_across(lanes, texels, top * stride + x, across);
                for y in top..target.height.min(top + BAND) {
                    let lower = mixed_across(lanes, texels, (y + 1) * stride + x, across);
                    let source = weighted(lanes, upper, lower, down).over_256();
                    let at = (y * target.stride + x) as usize;
                    let below = lanes.load_at(target.pixels, at);
                    let blended = match replaces {
                        true => source & inside | below & !inside,
                        false => brush.fade_over(lanes, source & inside, below),
                    };
                    lanes.store_at(target.pixels, at, blended);
                    upper = lower;
                }
            }
        }
    }
}

#[inline(always)]
fn mixed_across<L: Lanes>(lanes: L, texels: &[u32], at: u32, weight: L::Halves) -> Channels<L> {
    let window = &texels[at as usize..at as usize + L::WIDTH + 1];
    weighted(
        lanes,
        Channels::of(lanes.load(window)),
        Channels::of(lanes.load(&window[1..])),
        weight,
    )
}
