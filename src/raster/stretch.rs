//! The vector half of sampling: stretches image rows to the width of the draw, and serves the
//! stretched rows to the blender.

use fearless_simd::prelude::*;

use super::blend::{Channels, in_both_halves};
use super::mapping::{Filter, Mapping};
use super::rows::Target;
use super::simd::{Kernel, Lanes, WIDEST};
use super::source::{Source, SourceRow, row_span};
use super::{Opacity, Style};

/// Stretches some rows of `image` through `columns`, into consecutive rows of `out`.
pub(super) struct Stretch<'a> {
    pub mapping: Mapping,
    pub image: &'a [u32],
    pub row_starts: &'a [u32],
    /// For each canvas column, a position in sixteenths of an image pixel.
    pub columns: &'a [u32],
    pub out: &'a mut [u32],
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
        let last_row = self.row_starts[0].max(self.row_starts[self.row_starts.len() - 1]);
        let last_column = self.mapping.x.last();
        for (x, columns) in (0..).step_by(L::WIDTH).zip(self.columns.chunks_exact(L::WIDTH)) {
            let left = lanes.load(columns) >> 4;
            let right = (left + 1).min(last_column);
            let weight = in_both_halves::<L>(lanes.load(columns) & 15);

            let first = columns[0].min(columns[L::WIDTH - 1]) >> 4;
            let close = || (left - first).simd_lt(L::WIDTH as u32).all_true();
            let in_bounds = || (last_row + first) as usize + L::WIDTH < self.image.len();
            if lanes.can_shuffle() && close() && in_bounds() {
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
        match self.mapping.filter {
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

/// `a * (16 - weight) + b * weight`. Twice over, across and then down, that just fills 16 bits.
#[inline(always)]
fn weighted<L: Lanes>(lanes: L, a: Channels<L>, b: Channels<L>, weight: L::Halves) -> Channels<L> {
    a.times(lanes.splat_halves(16) - weight).plus(b.times(weight))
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
        // The `min` changes nothing, but unlike a bounds check it can be lifted out of the loop.
        let last = window.len() - 1;
        L::Pixels::from_fn(
            lanes.simd(),
            #[inline(always)]
            |lane| window[last.min(self.0[lane] as usize)],
        )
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
pub(super) struct Batch<'a> {
    pub pixels: &'a [u32],
    pub row_len: u32,
    pub first: u32,
    /// For each canvas row, a position in sixteenths of a stretched row.
    pub rows: &'a [u32],
}

impl Batch<'_> {
    #[inline(always)]
    pub fn draw(self, target: Target, filter: Filter, Style { opacity, alpha, .. }: Style) {
        match filter {
            Filter::Nearest => target.draw(self, opacity, alpha),
            // A mean of opaque and empty pixels is neither.
            Filter::Bilinear if opacity == Opacity::Opaque => {
                target.draw(Between(self), Opacity::Opaque, alpha)
            }
            Filter::Bilinear => target.draw(Between(self), Opacity::Soft, alpha),
        }
    }
}

impl<'a> Source for Batch<'a> {
    type Row = &'a [u32];

    #[inline(always)]
    fn row(self, y: u32, width: usize) -> &'a [u32] {
        &self.pixels[row_span((self.rows[y as usize] >> 4) - self.first, self.row_len, width)]
    }
}

/// A batch sampled bilinearly: each canvas row lies between two stretched rows.
#[derive(Clone, Copy)]
struct Between<'a>(Batch<'a>);

#[derive(Clone, Copy)]
struct RowBetween<'a> {
    /// The blue and red of the first row, its green and alpha, and the same for the second.
    planes: [&'a [u32]; 4],
    weight: u16,
}

impl<'a> Source for Between<'a> {
    type Row = RowBetween<'a>;

    #[inline(always)]
    fn row(self, y: u32, width: usize) -> RowBetween<'a> {
        let plane_len = self.0.row_len as usize / 2;
        let both = self.0.row(y, 4 * plane_len);
        let plane = |n: usize| &both[n * plane_len..][..width];
        RowBetween {
            planes: [plane(0), plane(1), plane(2), plane(3)],
            weight: self.0.rows[y as usize] as u16 & 15,
        }
    }
}

impl SourceRow for RowBetween<'_> {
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
