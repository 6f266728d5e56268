//! Lists the texels that each column and each row of an upright draw sees.
//!
//! Such a draw is separable: every row reads the same columns. So one table of columns and one of
//! rows serve all of it.

use std::ops::Range;

use fearless_simd::prelude::*;

use super::simd::{Kernel, Lanes, WIDEST};
use crate::raster::Rect;
use crate::raster::chromium::{BILINEAR_RUN, fixed, run_start};
use crate::raster::sample::{Filter, Sampler};

/// What each column and row of a draw sees: a position in sixteenths of a texel, counted from
/// the corner of its `Texels`.
pub(super) struct Tables<'a> {
    /// It goes on past the draw's last column, for long enough to fill the widest vector.
    pub columns: &'a [u32],
    pub rows: &'a [u32],
    /// The last column and the last row that may be read.
    pub last: [u32; 2],
    pub filter: Filter,
}

impl Tables<'_> {
    /// Those for some of the columns and rows.
    pub fn part(&self, columns: Range<usize>, rows: Range<usize>) -> Self {
        Self { columns: &self.columns[columns.start..], rows: &self.rows[rows], ..*self }
    }
}

/// The way from the canvas back to the texels, along one axis.
#[derive(Clone, Copy)]
pub(super) struct AxisMap {
    pub scale: f32,
    pub offset: f32,
    pub filter: Filter,
    /// Added to a position in sixteenths, which is then kept within the `limits`.
    shift: i32,
    pub limits: [i32; 2],
}

impl AxisMap {
    /// Both axes of a sampler that reads only `read`, counted from the corner of `texels`.
    #[inline(always)]
    pub fn both(sampler: &Sampler, read: Rect, texels: Rect) -> [Self; 2] {
        let Sampler { readable, to_image, filter, .. } = *sampler;
        let axis = |scale, offset, readable: i32, read: i32, len: i32| Self {
            scale,
            offset,
            filter,
            shift: 16 * readable,
            limits: [16 * read, 16 * (read + len - 1)],
        };
        [
            axis(to_image.a, to_image.e, readable.x - texels.x, read.x - texels.x, read.w),
            axis(to_image.d, to_image.f, readable.y - texels.y, read.y - texels.y, read.h),
        ]
    }

    /// The entries of a table for positions in sixteenths.
    #[inline(always)]
    fn entries<L: Lanes>(&self, sixteenths: L::Ints) -> L::Pixels {
        (sixteenths + self.shift).min(self.limits[1]).max(self.limits[0]).bitcast()
    }

    /// The entry of a table for a [`fixed`] position.
    #[inline(always)]
    pub fn entry(self, position: i64) -> u32 {
        let [low, high] = self.limits;
        ((position >> 28) + i64::from(self.shift)).min(high.into()).max(low.into()) as u32
    }
}

pub(super) struct ListTables<'a> {
    pub axes: [&'a AxisMap; 2],
    /// The pixel that the first entries are for.
    pub corner: [i32; 2],
    /// It has room for the widest vector after the last column.
    pub columns: &'a mut [u32],
    pub rows: &'a mut [u32],
}

impl Kernel for ListTables<'_> {
    #[inline(always)]
    fn width(&self) -> usize {
        WIDEST
    }

    #[inline(always)]
    fn run<L: Lanes>(self, lanes: L) {
        let Self { axes: [x, y], corner: [left, top], columns, rows } = self;
        list_columns(lanes, x, left, columns);
        list_rows(lanes, y, top, rows);
    }
}

/// A position is too long for a lane, so its sixteenths and its lower bits are summed apart.
#[inline(always)]
fn list_columns<L: Lanes>(lanes: L, axis: &AxisMap, left: i32, table: &mut [u32]) {
    const LOW: i64 = (1 << 28) - 1;
    let (width, step) = (table.len() - WIDEST, fixed(axis.scale));
    let run_len = if axis.filter == Filter::Bilinear { BILINEAR_RUN as usize } else { width };
    let counts = L::Pixels::from_fn(lanes.simd(), |lane| lane as u32);
    let (highs, lows) = (counts * (step >> 28) as u32, counts * (step & LOW) as u32);
    let mut first = 0;
    while first < width {
        let mut position = run_start(left + first as i32, axis.scale, axis.offset, axis.filter);
        for x in (first..width.min(first + run_len)).step_by(L::WIDTH) {
            let sixteenths =
                highs + (position >> 28) as u32 + ((lows + (position & LOW) as u32) >> 28);
            lanes.store(&mut table[x..], axis.entries::<L>(sixteenths.bitcast()));
            position += step * L::WIDTH as i64;
        }
        first += run_len;
    }
}

/// Each row finds its position afresh, and for that sixteen bits of fraction are as good as 32.
#[inline(always)]
fn list_rows<L: Lanes>(lanes: L, axis: &AxisMap, top: i32, table: &mut [u32]) {
    let bias = (-run_start(0, 0.0, 0.0, axis.filter) >> 16) as i32;
    let mut centres = lanes.counting_from(top) + 0.5;
    for entries in table.chunks_exact_mut(L::WIDTH) {
        let seen = (centres * axis.scale + axis.offset).min(16_384.0).max(0.0);
        lanes.store(entries, axis.entries::<L>((lanes.truncate(seen * 65536.0) - bias) >> 12));
        centres += L::WIDTH as f32;
    }
}
