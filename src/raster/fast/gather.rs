//! For an upright image that is shrunk, by `tables`.
//!
//! Neighbouring pixels share few texels then. So a plain loop first copies each pixel's own side by
//! side, a pair of neighbours in one load, and a second loop mixes and blends them.

use super::batch::{PIXELS, with_scratch};
use super::blend::{Brush, Channels, in_both_halves, weighted};
use super::rows::Target;
use super::simd::{Kernel, Lanes};
use super::tables::Tables;
use super::texels::Texels;
use crate::raster::Opacity;
use crate::raster::sample::Filter;

#[inline(always)]
pub(super) fn draw(target: Target, tables: &Tables, texels: &Texels, brush: Brush) {
    with_scratch(|scratch| {
        target.level.run(Gather { target, tables, texels, brush, fetched: &mut scratch.texels })
    });
}

struct Gather<'a> {
    target: Target<'a>,
    tables: &'a Tables<'a>,
    texels: &'a Texels<'a>,
    brush: Brush,
    fetched: &'a mut [u32; 4 * PIXELS],
}

impl Kernel for Gather<'_> {
    #[inline(always)]
    fn width(&self) -> usize {
        (self.target.width as usize).next_power_of_two().max(4)
    }

    #[inline(always)]
    fn run<L: Lanes>(self, lanes: L) {
        let Self { target, tables, texels, brush, fetched } = self;
        let replaces = texels.opacity == Opacity::Opaque && brush.alpha == 255 && brush.is_usual();
        let (upper, lower) = fetched.split_at_mut(2 * PIXELS);
        // A pair that begins in the last column ends in the next row or the padding, at weight 0.
        let window = |row: u32| {
            &texels.pixels[(row * texels.area.w as u32) as usize..][..tables.last[0] as usize + 2]
        };
        for left in (0..target.width).step_by(PIXELS) {
            let (columns, width) =
                (&tables.columns[left as usize..], (target.width - left).min(PIXELS as u32));
            // As many rows as there is room for are fetched at once, so that no load waits for a store.
            let pitch = 2 * (width as usize).next_power_of_two().max(L::WIDTH);
            let group = (2 * PIXELS) >> pitch.trailing_zeros();
            for (top, rows) in (0..).step_by(group).zip(tables.rows.chunks(group)) {
                for (n, &row) in rows.iter().enumerate() {
                    fetch(
                        &columns[..width as usize],
                        [window(row >> 4), window((row + 15) >> 4)],
                        [&mut upper[n * pitch..], &mut lower[n * pitch..]],
                    );
                }
                for (n, &row) in rows.iter().enumerate() {
                    let down = lanes.splat_halves(row as u16 & 15);
                    let pairs = upper[n * pitch..]
                        .chunks_exact(2 * L::WIDTH)
                        .zip(lower[n * pitch..].chunks_exact(2 * L::WIDTH));
                    for (x, (columns, (upper, lower))) in
                        (0..width).step_by(L::WIDTH).zip(columns.chunks_exact(L::WIDTH).zip(pairs))
                    {
                        let source = match tables.filter {
                            Filter::Nearest => lanes.load_pairs(upper).0,
                            Filter::Bilinear => {
                                let across = in_both_halves::<L>(lanes.load(columns) & 15);
                                weighted(
                                    lanes,
                                    mixed(lanes, upper, across),
                                    mixed(lanes, lower, across),
                                    down,
                                )
                                .over_256()
                            }
                        };
                        let at = ((top + n as u32) * target.stride + left + x) as usize;
                        if replaces && x + L::WIDTH as u32 <= width {
                            lanes.store(&mut target.pixels[at..], source);
                        } else {
                            let color = brush.shade(lanes, source & lanes.first(width - x));
                            lanes.store_at(
                                target.pixels,
                                at,
                                brush.composite(lanes, color, lanes.load_at(target.pixels, at)),
                            );
                        }
                    }
                }
            }
        }
    }
}

#[inline(always)]
fn mixed<L: Lanes>(lanes: L, pairs: &[u32], weight: L::Halves) -> Channels<L> {
    let (left, right) = lanes.load_pairs(pairs);
    weighted(lanes, Channels::of(left), Channels::of(right), weight)
}

/// For each column, copies a pair of texels from each of two rows.
#[inline(never)]
fn fetch(columns: &[u32], [upper, lower]: [&[u32]; 2], [to_upper, to_lower]: [&mut [u32]; 2]) {
    let (lower, pairs) = (
        &lower[..upper.len()],
        to_upper.as_chunks_mut::<2>().0.iter_mut().zip(to_lower.as_chunks_mut::<2>().0),
    );
    for (&column, (to_upper, to_lower)) in columns.iter().zip(pairs) {
        let pair = (column >> 4) as usize..(column >> 4) as usize + 2;
        to_upper.copy_from_slice(&upper[pair.clone()]);
        to_lower.copy_from_slice(&lower[pair]);
    }
}
