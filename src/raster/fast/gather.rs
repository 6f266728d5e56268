//! For an upright image that is shrunk or tiny, with the tables of `scaled`.
//!
//! Neighbouring pixels share few texels then, so there is nothing to prepare. Each vector fetches
//! its own, a pair of neighbours in one load.

use super::blend::{Brush, Channels, in_both_halves, weighted};
use super::crops::Texels;
use super::rows::Target;
use super::scaled::Tables;
use super::simd::{Kernel, Lanes};
use crate::raster::Opacity;
use crate::raster::sample::Filter;

#[inline]
pub(super) fn draw(target: Target, tables: Tables, texels: Texels, brush: Brush) {
    target.level.run(Gather { target, tables, texels, brush });
}

struct Gather<'a> {
    target: Target<'a>,
    tables: Tables<'a>,
    texels: Texels<'a>,
    brush: Brush,
}

/// Columns are walked down this many rows at a time, which stay in the cache for the next.
const BAND: usize = 16;

impl Kernel for Gather<'_> {
    /// The places of more lanes than this would not stay in registers.
    const MOST_LANES: usize = 8;

    #[inline(always)]
    fn width(&self) -> usize {
        if self.target.width > 4 { 8 } else { 4 }
    }

    #[inline(always)]
    fn run<L: Lanes>(self, lanes: L) {
        let Self { target, tables, texels, brush } = self;
        let replaces = texels.opacity == Opacity::Opaque && brush.alpha == 255 && brush.is_usual();
        // A pair that begins in the last column ends in the next row or the padding, at weight 0.
        let (stride, len) = (texels.area.w as u32, tables.last[0] as usize + 2);
        let window = |row: u32| &texels.pixels[(row * stride) as usize..][..len];
        for (top, rows) in (0..).step_by(BAND).zip(tables.rows.chunks(BAND)) {
            for x in (0..target.width).step_by(L::WIDTH) {
                let (entries, inside) =
                    (&tables.columns[x as usize..], lanes.first(target.width - x));
                let across = in_both_halves::<L>(lanes.load(entries) & 15);
                let mut columns = [0; 8];
                for (column, entry) in columns.iter_mut().zip(&entries[..L::WIDTH]) {
                    *column = (*entry as usize >> 4).min(len - 2);
                }
                for (y, &row) in (top..).zip(rows) {
                    let source = match tables.filter {
                        Filter::Nearest => lanes.gather(window(row >> 4), |lane| columns[lane % 8]),
                        Filter::Bilinear => {
                            let upper = mixed_across(lanes, window(row >> 4), &columns, across);
                            let lower =
                                mixed_across(lanes, window((row + 15) >> 4), &columns, across);
                            weighted(lanes, upper, lower, lanes.splat_halves(row as u16 & 15))
                                .over_256()
                        }
                    };
                    let at = (y * target.stride + x) as usize;
                    let below = lanes.load_at(target.pixels, at);
                    let blended = match replaces {
                        true => source & inside | below & !inside,
                        false => brush.composite(lanes, brush.shade(lanes, source & inside), below),
                    };
                    lanes.store_at(target.pixels, at, blended);
                }
            }
        }
    }
}

#[inline(always)]
fn mixed_across<L: Lanes>(
    lanes: L,
    window: &[u32],
    columns: &[usize; 8],
    weight: L::Halves,
) -> Channels<L> {
    let (left, right) = lanes.gather_pairs(window, |lane| columns[lane % 8]);
    weighted(lanes, Channels::of(left), Channels::of(right), weight)
}
