//! Step 2 of a draw: which image pixels show at each pixel of the canvas.
//!
//! Nothing rotates, so every row reads the same columns, and one table of them serves the whole
//! draw. Each image row that is needed is stretched through that table once (see `stretch`),
//! however many canvas rows then use it.

use std::cell::RefCell;
use std::ops::Range;

use fearless_simd::{f32x16, i32x16, prelude::*};

use super::image::AlignedBuffer;
use super::rows::{Rows, Target};
use super::simd::{Kernel, Lanes};
use super::stretch::{Batch, Stretch, WIDEST};
use super::transform::Linear;
use super::{Rect, Style};

/// How a position between pixels becomes a colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Filter {
    /// The pixel it lies in.
    Nearest,
    /// A weighted mean of the four pixels around it.
    Bilinear,
}

/// The way from the canvas back to the image.
#[derive(Clone, Copy, Debug)]
pub(super) struct Mapping {
    pub x: Reader,
    pub y: Reader,
    pub filter: Filter,
}

/// One axis of a mapping. It reads `len` pixels from `first` on, numbering them from 0.
#[derive(Clone, Copy, Debug)]
pub(super) struct Reader {
    pub first: i32,
    pub len: i32,
    pub to_image: Linear,
}

/// A position in the image, in 32.32 fixed point.
type Position = i64;

/// Beyond any image, and small enough to be multiplied by the width of any canvas.
const FAR: f32 = 65536.0;

fn fixed(value: f32) -> Position {
    (value.clamp(-FAR, FAR) * (1_u64 << 32) as f32) as Position
}

impl Filter {
    /// What Skia takes off each position.
    fn bias(self) -> Position {
        match self {
            // A centre exactly between two pixels takes the one with the lower index.
            Self::Nearest => 1 << 16,
            // A pixel's colour sits at its own centre, half a pixel in.
            Self::Bilinear => 1 << 31,
        }
    }

    /// The image rows that one canvas row reads.
    pub fn taps(self) -> usize {
        if self == Self::Bilinear { 2 } else { 1 }
    }
}

impl Reader {
    /// The last pixel that can be read. Beyond the readable part, its edge repeats.
    pub fn last(self) -> u32 {
        (self.first + self.len - 1) as u32
    }

    /// Lists what each canvas column from `left` on sees, in sixteenths of an image pixel.
    ///
    /// Skia finds the first position of a run afresh, and the rest by adding a step.
    #[inline(always)]
    fn list_columns(self, left: i32, filter: Filter, table: &mut [u32]) {
        let run_len = if filter == Filter::Bilinear { 127 } else { table.len() };
        let step = fixed(self.to_image.scale);
        for (run, x) in table.chunks_mut(run_len).zip((left..).step_by(run_len)) {
            let mut position = fixed(self.to_image.apply(x as f32 + 0.5)) - filter.bias();
            for entry in run {
                *entry = (self.first * 16
                    + (position >> 28).min((self.len as i64 - 1) * 16).max(0) as i32)
                    as u32;
                position += step;
            }
        }
    }

    /// Likewise for the rows from `top` on. Each finds its position afresh, and for that sixteen
    /// bits of fraction are as good as 32.
    #[inline(always)]
    fn list_rows<S: Simd>(self, simd: S, top: i32, filter: Filter, table: &mut [u32]) {
        let mut centres = f32x16::from_fn(simd, |n| n as f32 + 0.5) + top as f32;
        for entries in table.chunks_exact_mut(WIDEST) {
            let seen =
                (centres * self.to_image.scale + self.to_image.offset).min(FAR / 4.0).max(0.0);
            let position = i32x16::truncate_from(seen * 65536.0) - (filter.bias() >> 16) as i32;
            let sixteenths = (position >> 12).min((self.len - 1) * 16).max(0) + self.first * 16;
            sixteenths.cast_unsigned().store_slice(entries);
            centres += WIDEST as f32;
        }
    }
}

/// What is kept between draws, so that a draw allocates nothing once warm.
#[derive(Default)]
struct Scratch {
    /// For each canvas column and row, a position in sixteenths of an image pixel.
    columns: Vec<u32>,
    rows: Vec<u32>,
    /// Where the image rows of the current batch begin.
    row_starts: Vec<u32>,
    stretched: AlignedBuffer,
}

thread_local!(static SCRATCH: RefCell<Scratch> = RefCell::default());

/// A batch of stretched rows is about this many pixels, so that it stays in the first cache.
const BATCH_PIXELS: usize = 6144;
/// However wide the rows, a batch has enough of them to repay setting it up.
const BATCH_MIN_ROWS: usize = 16;

impl Mapping {
    /// Draws `area` of the canvas, which is `target`, from `image`.
    pub fn draw(self, image: Rows, area: Rect, mut target: Target, style: Style) {
        SCRATCH.with_borrow_mut(|Scratch { columns, rows, row_starts, stretched }| {
            let (width, height, taps) = (area.w as usize, area.h as usize, self.filter.taps());
            columns.resize(width + WIDEST, 0);
            rows.resize(height.next_multiple_of(WIDEST), 0);
            target.level.run(Tabulate { mapping: self, area, columns, rows });
            let (inked_columns, inked_rows) = match style.margins {
                Some(margins) => margins.inked(&columns[..width], &rows[..height], self.filter),
                None => (0..width, 0..height),
            };
            let columns =
                &columns[inked_columns.start..][..inked_columns.len().next_multiple_of(WIDEST)];
            if columns.is_empty() {
                return;
            }

            // A bilinear row keeps 16 bits a channel until the rows are mixed too.
            let row_len = columns.len() * taps;
            let image_rows_per_row = self.y.to_image.scale.abs().clamp(1.0 / FAR, taps as f32);
            let batch_height =
                ((BATCH_PIXELS / row_len).max(BATCH_MIN_ROWS) as f32 / image_rows_per_row) as usize;
            let mut top = inked_rows.start;
            for rows in rows[inked_rows].chunks_mut(batch_height) {
                let first = self.list_image_rows(rows, image.stride, row_starts);
                let pixels = stretched.reserve(row_starts.len() * row_len);
                target.level.run(Stretch {
                    mapping: self,
                    image: image.pixels,
                    row_starts,
                    columns,
                    out: pixels,
                });

                let batch = Batch { pixels, row_len: row_len as u32, first, rows };
                let part = target.part(inked_columns.clone(), top..top + rows.len());
                batch.draw(part, self.filter, style);
                top += rows.len();
            }
        });
    }

    /// Lists the image rows that `rows` read. Returns the number by which `rows` then know the
    /// first of them.
    fn list_image_rows(self, rows: &mut [u32], stride: u32, starts: &mut Vec<u32>) -> u32 {
        let (taps, start_of) =
            (self.filter.taps() as u32, |row: u32| row.min(self.y.last()) * stride);
        let (top, bottom) = (rows[0] >> 4, rows[rows.len() - 1] >> 4);
        starts.clear();
        if top.abs_diff(bottom) < rows.len() as u32 * taps {
            starts.extend((top.min(bottom)..top.max(bottom) + taps).map(start_of));
            return top.min(bottom);
        }
        // Shrinking skips most rows, so each canvas row gets its own, and they are renumbered.
        for row in rows {
            let (upper, number) = (*row >> 4, starts.len() as u32);
            starts.extend((upper..upper + taps).map(start_of));
            *row = number << 4 | *row & 15;
        }
        0
    }
}

struct Tabulate<'a> {
    mapping: Mapping,
    area: Rect,
    columns: &'a mut [u32],
    rows: &'a mut [u32],
}

impl Kernel for Tabulate<'_> {
    #[inline(always)]
    fn width(&self) -> usize {
        WIDEST
    }

    #[inline(always)]
    fn run<L: Lanes>(self, lanes: L) {
        let Self { mapping: Mapping { x, y, filter }, area, columns, rows } = self;
        x.list_columns(area.x, filter, columns);
        y.list_rows(lanes.simd(), area.y, filter, rows);
    }
}

/// The empty border of a sprite: every pixel within `outer` but not within `ink` is zero.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Margins {
    pub outer: Rect,
    pub ink: Rect,
}

impl Margins {
    /// The entries of the two tables that can read any ink. The rest need not be drawn.
    fn inked(self, columns: &[u32], rows: &[u32], filter: Filter) -> (Range<usize>, Range<usize>) {
        let Self { outer, ink } = self;
        // The first and the last pixel that an entry reads.
        let reach = if filter == Filter::Bilinear { 15 } else { 0 };
        let read = |entry: u32| ((entry >> 4) as i32, ((entry + reach) >> 4) as i32);
        let corners = [0, 1].map(|end| {
            (read(columns[end * (columns.len() - 1)]), read(rows[end * (rows.len() - 1)]))
        });
        if !corners.iter().all(|(x, y)| outer.contains(x.0, y.0) && outer.contains(x.1, y.1)) {
            return (0..columns.len(), 0..rows.len());
        }
        let along = |table: &[u32], start: i32, end: i32| {
            let inked = |&entry: &u32| read(entry).1 >= start && read(entry).0 < end;
            table.iter().position(inked).unwrap_or(0)
                ..table.iter().rposition(inked).map_or(0, |last| last + 1)
        };
        (along(columns, ink.x, ink.right()), along(rows, ink.y, ink.bottom()))
    }
}
