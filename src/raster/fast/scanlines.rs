//! The outline of a turned shape, as `polygon` works it out, but on a vector of scanlines at once.

use fearless_simd::prelude::*;

use super::simd::{Lanes, WIDEST};
use crate::raster::Rect;
use crate::raster::polygon::{Piece, Side};

/// An outline has more sides than this only if it has a hole and is clipped.
pub(super) const MOST_SIDES: usize = 8;

pub(super) struct Scanlines<'a> {
    /// With none, all of `area` is covered.
    sides: &'a [Side],
    area: Rect,
    top: i32,
    /// For each side, the `left`, `width` and `weight` of its piece. The weight is 0 if it has none.
    pieces: [[[f32; WIDEST]; 3]; MOST_SIDES],
    /// The first pixel that may be covered, and the first past those.
    ends: [[i32; WIDEST]; 2],
}

impl<'a> Scanlines<'a> {
    #[inline(always)]
    pub fn new(sides: &'a [Side], area: Rect) -> Self {
        let ends = [[area.x; WIDEST], [area.right(); WIDEST]];
        Self { sides, area, top: area.y, pieces: [[[0.0; WIDEST]; 3]; MOST_SIDES], ends }
    }

    /// `Polygon::scanline` and `Scanline::columns`, for the rows from `top` on.
    #[inline(always)]
    pub fn cut<L: Lanes>(&mut self, lanes: L, top: i32) {
        let Self { sides, area, .. } = *self;
        self.top = top;
        if sides.is_empty() {
            return;
        }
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

    /// The first pixel of row `y` that may be covered, and the first past those.
    #[inline(always)]
    pub fn ends(&self, y: i32) -> (i32, i32) {
        let n = (y - self.top) as usize % WIDEST;
        (self.ends[0][n], self.ends[1][n])
    }

    /// `Scanline::coverage`, for a vector of pixels from (`x`, `y`) on.
    #[inline(always)]
    pub fn coverage<L: Lanes>(&self, lanes: L, x: i32, y: i32) -> L::Pixels {
        let (x, n) = (lanes.counting_from(x), (y - self.top) as usize % WIDEST);
        let mut area = lanes.splat_float(0.0);
        for [lefts, widths, weights] in &self.pieces[..self.sides.len()] {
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
