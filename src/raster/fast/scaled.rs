//! The set-up for an upright image with hard edges, source-over.
//!
//! Such a draw is separable: every row reads the same columns. So one table of columns and one of
//! rows serve all of it, for either `stretch` or `gather`.

use std::cell::RefCell;
use std::ops::Range;

use fearless_simd::{f32x16, i32x16, prelude::*};

use super::blend::Brush;
use super::crops::Texels;
use super::simd::{Kernel, Lanes, WIDEST};
use super::{Shortcut, SimdLevel, gather, stretch};
use crate::raster::chromium::{BILINEAR_RUN, fixed, run_start};
use crate::raster::sample::{Filter, Sampler};
use crate::raster::{Rect, Surface};

/// What each column and row of a draw sees: a position in sixteenths of a texel, counted from
/// the corner of its [`Texels`].
pub(super) struct Tables<'a> {
    /// Padded to a whole number of the widest vectors.
    pub columns: &'a [u32],
    pub rows: &'a mut [u32],
    /// The last column and the last row that may be read.
    pub last: [u32; 2],
    pub filter: Filter,
}

// They are kept between draws, so that a draw allocates nothing once warm.
thread_local!(static TABLES: RefCell<[Vec<u32>; 2]> = const { RefCell::new([Vec::new(), Vec::new()]) });

#[inline]
pub(super) fn draw(
    surface: &mut Surface,
    level: SimdLevel,
    area: Rect,
    sampler: &Sampler,
    texels: Texels,
    brush: Brush,
) -> Option<Shortcut> {
    let Sampler { readable, to_image, filter, .. } = *sampler;
    let (shown, read) = (area.intersection(surface.scissor)?, readable.intersection(texels.area)?);
    let axis = |scale, offset, readable: i32, read: i32, len: i32, corner: i32| AxisMap {
        scale,
        offset,
        filter,
        shift: 16 * (readable - corner),
        limits: [16 * (read - corner), 16 * (read + len - 1 - corner)],
    };
    let x = axis(to_image.a, to_image.e, readable.x, read.x, read.w, texels.area.x);
    let y = axis(to_image.d, to_image.f, readable.y, read.y, read.h, texels.area.y);
    let is_tiny = shown.w <= 8 && shown.h <= 8;
    let shortcut =
        if is_tiny || x.scale.abs() > 1.0 { Shortcut::Gather } else { Shortcut::Stretch };

    TABLES.with_borrow_mut(|[columns, rows]| {
        // A column's position depends on where its span begins, so the scissor cuts afterwards.
        let (skipped, width, height) =
            ((shown.x - area.x) as usize, shown.w as usize, shown.h as usize);
        let columns = with_room(columns, skipped + width + WIDEST);
        x.list_columns(area.x, &mut columns[..skipped + width]);
        let (columns, rows) =
            (&mut columns[skipped..], with_room(rows, height.next_multiple_of(WIDEST)));
        level.run(ListRows { axis: y, top: shown.y, table: rows });

        let ink = texels.ink.moved(-texels.area.x, -texels.area.y);
        let across = inked(&columns[..width], ink.x..ink.right(), filter);
        let down = inked(&rows[..height], ink.y..ink.bottom(), filter);
        if across.is_empty() || down.is_empty() {
            return;
        }
        let edge = columns[across.end - 1];
        columns[across.end..][..WIDEST].fill(edge);
        let part = Rect::new(
            across.start as i32,
            down.start as i32,
            across.len() as i32,
            down.len() as i32,
        );
        let tables = Tables {
            columns: &columns[across.start..][..across.len().next_multiple_of(WIDEST)],
            rows: &mut rows[down],
            last: [x.limits[1] as u32 >> 4, y.limits[1] as u32 >> 4],
            filter,
        };
        let target = surface.rows(part.moved(shown.x, shown.y), level);
        match shortcut {
            Shortcut::Gather => gather::draw(target, tables, texels, brush),
            _ => stretch::draw(target, tables, y.scale, texels, brush),
        }
    });
    Some(shortcut)
}

#[inline]
fn with_room(table: &mut Vec<u32>, len: usize) -> &mut [u32] {
    if table.len() < len {
        table.resize(len, 0);
    }
    &mut table[..len]
}

/// The entries of a table that can read any of the texels in `ink`. The rest need not be drawn.
#[inline]
fn inked(table: &[u32], ink: Range<i32>, filter: Filter) -> Range<usize> {
    let reach = if filter == Filter::Bilinear { 15 } else { 0 };
    let is_inked = |&entry: &u32| {
        ((entry + reach) >> 4) as i32 >= ink.start && ((entry >> 4) as i32) < ink.end
    };
    table.iter().position(is_inked).unwrap_or(0)
        ..table.iter().rposition(is_inked).map_or(0, |last| last + 1)
}

/// The way from the canvas back to the texels, along one axis.
#[derive(Clone, Copy)]
struct AxisMap {
    scale: f32,
    offset: f32,
    filter: Filter,
    /// Added to a position in sixteenths, which is then kept within the `limits`.
    shift: i32,
    limits: [i32; 2],
}

impl AxisMap {
    #[inline]
    fn list_columns(self, left: i32, table: &mut [u32]) {
        let run_len =
            if self.filter == Filter::Bilinear { BILINEAR_RUN as usize } else { table.len() };
        let (step, [low, high]) =
            (fixed(self.scale), self.limits.map(|it| i64::from(it - self.shift)));
        for (run, x) in table.chunks_mut(run_len).zip((left..).step_by(run_len)) {
            let mut position = run_start(x, self.scale, self.offset, self.filter);
            for entry in run {
                *entry = ((position >> 28).min(high).max(low) as i32 + self.shift) as u32;
                position += step;
            }
        }
    }
}

/// Each row finds its position afresh, and for that sixteen bits of fraction are as good as 32.
struct ListRows<'a> {
    axis: AxisMap,
    top: i32,
    table: &'a mut [u32],
}

impl Kernel for ListRows<'_> {
    #[inline(always)]
    fn width(&self) -> usize {
        WIDEST
    }

    #[inline(always)]
    fn run<L: Lanes>(self, lanes: L) {
        let AxisMap { scale, offset, filter, shift, limits: [low, high] } = self.axis;
        let bias = (-run_start(0, 0.0, 0.0, filter) >> 16) as i32;
        let mut centres = f32x16::from_fn(lanes.simd(), |n| n as f32 + 0.5) + self.top as f32;
        for entries in self.table.chunks_exact_mut(WIDEST) {
            let seen = (centres * scale + offset).min(16_384.0).max(0.0);
            let sixteenths = (i32x16::truncate_from(seen * 65536.0) - bias) >> 12;
            (sixteenths + shift).min(high).max(low).cast_unsigned().store_slice(entries);
            centres += WIDEST as f32;
        }
    }
}
