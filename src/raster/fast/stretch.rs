//! For an upright image that is enlarged, by `tables`.
//!
//! Each row of texels is stretched to the width of the draw once, however many rows of the canvas
//! then use it. The texels for a vector lie close together, so a shuffle fetches them.

use std::cell::RefCell;

use fearless_simd::prelude::*;

use super::blend::{Brush, Channels, in_both_halves, weighted};
use super::rows::Target;
use super::simd::{Kernel, Lanes, WIDEST};
use super::source::{Source, SourceRow, row_span};
use super::tables::Tables;
use super::texels::Texels;
use crate::raster::Opacity;
use crate::raster::aligned::AlignedBuffer;
use crate::raster::sample::Filter;

/// A batch of stretched rows is about this many pixels, so that it stays in the first cache.
const BATCH_PIXELS: usize = 6144;
/// However wide the rows, a batch has enough of them to repay setting it up.
const BATCH_MIN_ROWS: usize = 16;

// Where the texel rows of a batch begin, their new numbers, and the stretched rows. All are kept between draws.
thread_local!(static SCRATCH: RefCell<(Vec<u32>, Vec<u32>, AlignedBuffer)> = RefCell::default());

/// `step` is how many rows of texels pass for each row of the canvas.
#[inline(always)]
pub(super) fn draw(target: &mut Target, tables: &Tables, step: f32, texels: &Texels, brush: Brush) {
    let Tables { columns, rows, last, filter } = *tables;
    let columns = &columns[..(target.width as usize).next_multiple_of(WIDEST)];
    // A bilinear row keeps 16 bits a channel until the rows are mixed too.
    let taps = if filter == Filter::Bilinear { 2 } else { 1 };
    let (row_len, stride) = (columns.len() * taps as usize, texels.area.w as u32);
    let batch_height =
        (BATCH_PIXELS / row_len).max(BATCH_MIN_ROWS) as f32 / step.abs().clamp(1e-4, taps as f32);
    SCRATCH.with_borrow_mut(|(row_starts, renumbered, stretched)| {
        let mut top = 0;
        for rows in rows.chunks(batch_height as usize) {
            let (rows, first) = list_texel_rows(
                rows,
                taps,
                |row| row.min(last[1]) * stride,
                row_starts,
                renumbered,
            );
            let pixels = stretched.reserve(row_starts.len() * row_len);
            let image = texels.pixels;
            target.level.run(Stretch {
                filter,
                last_column: last[0],
                image,
                row_starts,
                columns,
                out: pixels,
            });

            let (batch, part) = (
                Batch { pixels, row_len: row_len as u32, first, rows },
                target.part(0..target.width as usize, top..top + rows.len()),
            );
            match filter {
                // A layer that has been drawn on has no class, but a look at it is cheap by now.
                Filter::Nearest
                    if texels.opacity == Opacity::Soft && rows.len() >= 3 * row_starts.len() =>
                {
                    part.draw(batch, Opacity::of(pixels), brush);
                }
                Filter::Nearest => part.draw(batch, texels.opacity, brush),
                Filter::Bilinear if texels.opacity == Opacity::Opaque => {
                    part.draw(BilinearRows(batch), Opacity::Opaque, brush)
                }
                // A mean of opaque and empty texels is neither.
                Filter::Bilinear => part.draw(BilinearRows(batch), Opacity::Soft, brush),
            }
            top += rows.len();
        }
    });
}

/// Lists where the texel rows that `rows` read begin. Returns `rows`, perhaps renumbered, and the
/// number by which they know the first of those.
#[inline(always)]
fn list_texel_rows<'a>(
    rows: &'a [u32],
    taps: u32,
    start_of: impl Fn(u32) -> u32,
    starts: &mut Vec<u32>,
    renumbered: &'a mut Vec<u32>,
) -> (&'a [u32], u32) {
    let (top, bottom) = (rows[0] >> 4, rows[rows.len() - 1] >> 4);
    starts.clear();
    if top.abs_diff(bottom) < rows.len() as u32 * taps {
        starts.extend((top.min(bottom)..top.max(bottom) + taps).map(start_of));
        return (rows, top.min(bottom));
    }
    // Squashing skips most rows, so each canvas row gets its own.
    renumbered.clear();
    for &row in rows {
        renumbered.push((starts.len() as u32) << 4 | row & 15);
        starts.extend((row >> 4..(row >> 4) + taps).map(&start_of));
    }
    (renumbered, 0)
}

/// Stretches some rows of `image` through `columns`, into consecutive rows of `out`.
struct Stretch<'a> {
    filter: Filter,
    last_column: u32,
    image: &'a [u32],
    row_starts: &'a [u32],
    columns: &'a [u32],
    out: &'a mut [u32],
}

impl Kernel for Stretch<'_> {
    #[inline(always)]
    fn width(&self) -> usize {
        WIDEST
    }

    /// Works down the rows, one vector of columns at a time, so that the way to pick those
    /// columns is settled once and stays in registers.
    #[inline(always)]
    fn run<L: Lanes>(mut self, lanes: L) {
        let last_column = self.last_column;
        for (x, columns) in (0..).step_by(L::WIDTH).zip(self.columns.chunks_exact(L::WIDTH)) {
            let left = lanes.load(columns) >> 4;
            let right = (left + 1).min(last_column);
            let weight = in_both_halves::<L>(lanes.load(columns) & 15);

            let first = columns[0].min(columns[L::WIDTH - 1]) >> 4;
            let close = || (left - first).simd_lt(L::WIDTH as u32).all_true();
            if lanes.can_shuffle() && close() {
                let picks = [
                    Shuffle::new(left - first, 0),
                    Shuffle::new(right - first, u32::from(first < last_column)),
                ];
                self.strip(lanes, x, first, L::WIDTH + 1, picks, weight);
            } else {
                self.strip(
                    lanes,
                    x,
                    0,
                    last_column as usize + 1,
                    [Gather::<L>(left), Gather::<L>(right)],
                    weight,
                );
            }
        }
    }
}

impl Stretch<'_> {
    /// Fills the vector at `x` of each row, from a window of `len` image pixels at `first`.
    #[inline(always)]
    fn strip<L: Lanes>(
        &mut self,
        lanes: L,
        x: usize,
        first: u32,
        len: usize,
        [left, right]: [impl Pick<L>; 2],
        weight: L::Halves,
    ) {
        let (image, width, out) =
            (&self.image[first as usize..], self.columns.len() as u32, &mut self.out[x..]);
        let windows = self.row_starts.iter().map(|&start| &image[row_span(start, 1, len)]);
        match self.filter {
            Filter::Nearest => {
                for (n, window) in (0..).zip(windows) {
                    lanes.store(&mut out[row_span(n, width, L::WIDTH)], left.pick(lanes, window));
                }
            }
            Filter::Bilinear => {
                for (n, window) in (0..).zip(windows) {
                    let (left, right) = (left.pick(lanes, window), right.pick(lanes, window));
                    let mean = weighted(lanes, Channels::of(left), Channels::of(right), weight);
                    let planes = &mut out[row_span(n, 2 * width, width as usize + L::WIDTH)];
                    lanes.store(planes, mean.blue_red.bitcast());
                    lanes.store(&mut planes[width as usize..], mean.green_alpha.bitcast());
                }
            }
        }
    }
}

/// A way to fetch the same few columns from a window on any row.
trait Pick<L: Lanes>: Copy {
    fn pick(self, lanes: L, window: &[u32]) -> L::Pixels;
}

/// Fetches the columns one by one. This works for any of them.
#[derive(Clone, Copy)]
struct Gather<L: Lanes>(L::Pixels);

impl<L: Lanes> Pick<L> for Gather<L> {
    #[inline(always)]
    fn pick(self, lanes: L, window: &[u32]) -> L::Pixels {
        lanes.gather(window, |lane| self.0[lane] as usize)
    }
}

/// Loads one vector and reorders it. This works when the columns lie close together, as they
/// do in any draw that does not shrink.
#[derive(Clone, Copy)]
struct Shuffle<L: Lanes> {
    /// Where in the window to load: 0 or 1.
    at: usize,
    /// For each byte of the result, the byte of the loaded vector to take.
    order: L::Pixels,
}

impl<L: Lanes> Shuffle<L> {
    #[inline(always)]
    fn new(columns: L::Pixels, at: u32) -> Self {
        Self {
            at: at as usize,
            order: (columns - at) * 0x0404_0404 + u32::from_ne_bytes([0, 1, 2, 3]),
        }
    }
}

impl<L: Lanes> Pick<L> for Shuffle<L> {
    #[inline(always)]
    fn pick(self, lanes: L, window: &[u32]) -> L::Pixels {
        lanes.load(&window[self.at..]).swizzle_dyn(self.order.to_bytes())
    }
}

/// Stretched rows, numbered from `first`, and the canvas rows that read them. As a source it
/// samples by nearest: each canvas row repeats one of them.
#[derive(Clone, Copy)]
struct Batch<'a> {
    pixels: &'a [u32],
    row_len: u32,
    first: u32,
    /// For each canvas row, a position in sixteenths of a stretched row.
    rows: &'a [u32],
}

impl<'a> Source for Batch<'a> {
    type Row = &'a [u32];

    #[inline(always)]
    fn next_row(&mut self, y: u32, _height: u32, width: usize) -> Option<&'a [u32]> {
        let row = (self.rows.get(y as usize)? >> 4) - self.first;
        Some(&self.pixels[row_span(row, self.row_len, width)])
    }
}

/// A batch sampled bilinearly: each canvas row lies between two stretched rows.
#[derive(Clone, Copy)]
struct BilinearRows<'a>(Batch<'a>);

#[derive(Clone, Copy)]
struct BilinearRow<'a> {
    /// The blue and red of the first row, its green and alpha, and the same for the second.
    planes: [&'a [u32]; 4],
    weight: u16,
}

impl<'a> Source for BilinearRows<'a> {
    type Row = BilinearRow<'a>;

    #[inline(always)]
    fn next_row(&mut self, y: u32, height: u32, width: usize) -> Option<BilinearRow<'a>> {
        let plane_len = self.0.row_len as usize / 2;
        let both = self.0.next_row(y, height, 4 * plane_len)?;
        Some(BilinearRow {
            planes: [
                both.part(0, width),
                both.part(plane_len, width),
                both.part(2 * plane_len, width),
                both.part(3 * plane_len, width),
            ],
            weight: self.0.rows[y as usize] as u16 & 15,
        })
    }
}

impl SourceRow for BilinearRow<'_> {
    #[inline(always)]
    fn load<L: Lanes>(self, lanes: L, x: usize) -> L::Pixels {
        let [a, b, c, d] = self.planes;
        weighted(
            lanes,
            channels(lanes, a, b, x),
            channels(lanes, c, d, x),
            lanes.splat_halves(self.weight),
        )
        .over_256()
    }

    #[inline(always)]
    fn part(self, x: usize, len: usize) -> Self {
        let [a, b, c, d] = self.planes;
        Self { planes: [a.part(x, len), b.part(x, len), c.part(x, len), d.part(x, len)], ..self }
    }
}

#[inline(always)]
fn channels<L: Lanes>(lanes: L, blue_red: &[u32], green_alpha: &[u32], x: usize) -> Channels<L> {
    Channels {
        blue_red: blue_red.load(lanes, x).bitcast(),
        green_alpha: green_alpha.load(lanes, x).bitcast(),
    }
}
