//! The vector half of sampling: stretches image rows to the width of the draw, and serves the
//! stretched rows to the blender.

use fearless_simd::prelude::*;

use super::SimdLevel;
use super::blend::{Channels, in_both_halves};
use super::rows::{Rows, Source, SourceRow};
use super::sample::Filter;
use super::simd::{Kernel, Lanes};

/// Tables and stretched rows are padded to a multiple of this, the pixels in the widest vector.
pub(super) const WIDEST: usize = 16;

/// For each canvas column of a draw, the image columns that it reads.
#[derive(Default)]
pub(super) struct Columns {
    pub left: Vec<u32>,
    right: Vec<u32>,
    /// The share of `right`, in sixteenths. Nearest sampling reads only `left`.
    weight: Vec<u32>,
}

impl Columns {
    /// The three tables, each `len` long.
    pub fn resize(&mut self, len: usize) -> [&mut [u32]; 3] {
        [&mut self.left, &mut self.right, &mut self.weight].map(|table| {
            table.resize(len, 0);
            &mut table[..len]
        })
    }
}

/// The stretched rows that a canvas row reads, by their offsets in the batch.
#[derive(Clone, Copy)]
pub(super) struct RowTap {
    pub upper: u32,
    pub lower: u32,
    /// The share of `lower`, in sixteenths. Nearest sampling reads only `upper`.
    pub weight: u16,
}

/// Stretches each of `image_rows` through `columns`, into consecutive rows of `out`.
pub(super) fn stretch(
    level: SimdLevel,
    filter: Filter,
    image: Rows,
    image_rows: &[u32],
    columns: &Columns,
    out: &mut [u32],
) {
    level.run(WIDEST, Stretch { filter, image, image_rows, columns, out });
}

struct Stretch<'a> {
    filter: Filter,
    image: Rows<'a>,
    image_rows: &'a [u32],
    columns: &'a Columns,
    out: &'a mut [u32],
}

impl Kernel for Stretch<'_> {
    /// Works down the rows, one vector of columns at a time, so that the way to pick those
    /// columns is settled once and stays in registers.
    #[inline(always)]
    fn run<L: Lanes>(mut self, lanes: L) {
        let Columns { left, right, .. } = self.columns;
        for x in (0..left.len()).step_by(L::WIDTH) {
            let (left, right) = (lanes.load(&left[x..]), lanes.load(&right[x..]));
            match Shuffle::new(lanes, left).zip(Shuffle::new(lanes, right)) {
                Some((left, right)) => self.strip(lanes, x, left, right),
                None => self.strip(lanes, x, Gather::<L>(left), Gather::<L>(right)),
            }
        }
    }
}

impl Stretch<'_> {
    #[inline(always)]
    fn strip<L: Lanes>(&mut self, lanes: L, x: usize, left: impl Pick<L>, right: impl Pick<L>) {
        let Rows { pixels, stride } = self.image;
        let width = self.columns.left.len();
        let rows = self.image_rows.iter().map(|&y| &pixels[y as usize * stride..]);
        match self.filter {
            Filter::Nearest => {
                for (row, out) in rows.zip(self.out.chunks_exact_mut(width)) {
                    lanes.store(&mut out[x..], left.pick(lanes, row));
                }
            }
            Filter::Bilinear => {
                let weight = in_both_halves::<L>(lanes.load(&self.columns.weight[x..]));
                for (row, out) in rows.zip(self.out.chunks_exact_mut(2 * width)) {
                    let left = Channels::of(left.pick(lanes, row));
                    let right = Channels::of(right.pick(lanes, row));
                    let mean = weighted(lanes, left, right, weight);
                    lanes.store(&mut out[x..], mean.blue_red.bitcast());
                    lanes.store(&mut out[width + x..], mean.green_alpha.bitcast());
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

/// A way to fetch the same few columns from any row.
trait Pick<L: Lanes>: Copy {
    fn pick(self, lanes: L, row: &[u32]) -> L::Pixels;
}

/// Fetches the columns one by one. This works for any of them.
#[derive(Clone, Copy)]
struct Gather<L: Lanes>(L::Pixels);

impl<L: Lanes> Pick<L> for Gather<L> {
    #[inline(always)]
    fn pick(self, lanes: L, row: &[u32]) -> L::Pixels {
        L::Pixels::from_fn(
            lanes.simd(),
            #[inline(always)]
            |lane| row[self.0[lane] as usize],
        )
    }
}

/// Loads one vector and reorders it. This works when the columns lie close together, as they
/// do in any draw that does not shrink.
#[derive(Clone, Copy)]
struct Shuffle<L: Lanes> {
    first: usize,
    /// For each byte of the result, the byte of the loaded vector to take.
    order: L::Pixels,
    columns: Gather<L>,
}

impl<L: Lanes> Shuffle<L> {
    #[inline(always)]
    fn new(lanes: L, columns: L::Pixels) -> Option<Self> {
        // Columns only rise or only fall, so the extremes are at the ends.
        let ends = [columns[0], columns[L::WIDTH - 1]];
        let first = ends[0].min(ends[1]);
        let close = (ends[0].abs_diff(ends[1]) as usize) < L::WIDTH;
        let order = (columns - first) * 0x0404_0404 + u32::from_ne_bytes([0, 1, 2, 3]);
        (lanes.can_shuffle() && close).then_some(Self {
            first: first as usize,
            order,
            columns: Gather(columns),
        })
    }
}

impl<L: Lanes> Pick<L> for Shuffle<L> {
    #[inline(always)]
    fn pick(self, lanes: L, row: &[u32]) -> L::Pixels {
        match row.get(self.first..self.first + L::WIDTH) {
            Some(window) => lanes.load(window).swizzle_dyn(self.order.to_bytes()),
            // A whole vector would run past the end of the image's last row.
            None => self.columns.pick(lanes, row),
        }
    }
}

/// Nearest sampling down the page: each canvas row repeats one stretched row.
#[derive(Clone, Copy)]
pub(super) struct Repeated<'a> {
    pub pixels: &'a [u32],
    pub row_taps: &'a [RowTap],
}

impl<'a> Source for Repeated<'a> {
    type Row = &'a [u32];

    #[inline(always)]
    fn row(self, y: usize, width: usize) -> &'a [u32] {
        &self.pixels[self.row_taps[y].upper as usize..][..width]
    }
}

/// Bilinear sampling down the page: each canvas row lies between two stretched rows.
#[derive(Clone, Copy)]
pub(super) struct Between<'a> {
    pub pixels: &'a [u32],
    pub row_taps: &'a [RowTap],
    pub padded_width: usize,
}

#[derive(Clone, Copy)]
pub(super) struct RowBetween<'a> {
    upper: [&'a [u32]; 2],
    lower: [&'a [u32]; 2],
    weight: u16,
}

impl<'a> Source for Between<'a> {
    type Row = RowBetween<'a>;

    #[inline(always)]
    fn row(self, y: usize, width: usize) -> RowBetween<'a> {
        let RowTap { upper, lower, weight } = self.row_taps[y];
        let plane = |offset: usize| &self.pixels[offset..][..width];
        let planes = |row: u32| [plane(row as usize), plane(row as usize + self.padded_width)];
        RowBetween { upper: planes(upper), lower: planes(lower), weight }
    }
}

impl SourceRow for RowBetween<'_> {
    #[inline(always)]
    fn load<L: Lanes>(self, lanes: L, x: usize) -> L::Pixels {
        let (upper, lower) = (channels(lanes, self.upper, x), channels(lanes, self.lower, x));
        weighted(lanes, upper, lower, lanes.splat_halves(self.weight)).over_256()
    }
}

#[inline(always)]
fn channels<L: Lanes>(lanes: L, [blue_red, green_alpha]: [&[u32]; 2], x: usize) -> Channels<L> {
    Channels {
        blue_red: blue_red.load(lanes, x).bitcast(),
        green_alpha: green_alpha.load(lanes, x).bitcast(),
    }
}
