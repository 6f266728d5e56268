//! Step 2 of a draw: which image pixels show at each pixel of the canvas.
//!
//! Nothing rotates, so every row reads the same columns, and one table of them serves the whole
//! draw. Each image row that is needed is stretched through that table once (see `stretch`),
//! however many canvas rows then use it.

use std::cell::RefCell;

use super::image::AlignedBuffer;
use super::rows::{Rows, Target};
use super::stretch::{Between, Columns, Repeated, RowTap, WIDEST, stretch};
use super::transform::Linear;
use super::{Opacity, Rect};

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

fn fixed(value: f32) -> Position {
    (value * (1_u64 << 32) as f32) as Position
}

impl Reader {
    /// What the centre of canvas pixel `at` sees.
    fn position(self, at: i32, filter: Filter) -> Position {
        let bias = match filter {
            // A centre exactly between two pixels takes the one with the lower index.
            Filter::Nearest => 1 << 16,
            // A pixel's colour sits at its own centre, half a pixel in.
            Filter::Bilinear => 1 << 31,
        };
        fixed(self.to_image.apply(at as f32 + 0.5)).saturating_sub(bias)
    }

    /// The pixel that `position` lies in, the next one, and the way between them in sixteenths.
    /// Beyond the readable part, its edge repeats.
    fn tap(self, position: Position) -> (u32, u32, u32) {
        let pixel =
            |index: i64| (self.first + index.min(i64::from(self.len) - 1).max(0) as i32) as u32;
        (pixel(position >> 32), pixel((position >> 32) + 1), (position >> 28) as u32 & 15)
    }
}

/// Tables and rows that are kept between draws, so that a draw allocates nothing once warm.
#[derive(Default)]
struct Scratch {
    columns: Columns,
    /// The image rows in the current batch.
    image_rows: Vec<u32>,
    /// For each canvas row in the batch, which of those it shows.
    row_taps: Vec<RowTap>,
    stretched: AlignedBuffer,
}

thread_local!(static SCRATCH: RefCell<Scratch> = RefCell::default());

/// A batch of stretched rows is about this many pixels, so that it stays in the first cache.
const BATCH_PIXELS: usize = 4096;
/// However wide the rows, a batch has enough of them to repay setting it up.
const BATCH_MIN_ROWS: usize = 8;

impl Mapping {
    /// Draws `area` of the canvas, which is `target`, from `image`.
    pub fn draw(self, image: Rows, area: Rect, mut target: Target, opacity: Opacity, alpha: u8) {
        SCRATCH.with_borrow_mut(|scratch| {
            self.list_columns(area, &mut scratch.columns);
            let padded_width = scratch.columns.left.len();
            // A bilinear row keeps 16 bits a channel until the rows are mixed too.
            let row_len = padded_width * if self.filter == Filter::Bilinear { 2 } else { 1 };
            let batch_rows = (BATCH_PIXELS / row_len).max(BATCH_MIN_ROWS);
            let mut done = 0;
            while done < target.height {
                self.list_rows(area.y + done as i32..area.bottom(), batch_rows, row_len, scratch);
                let Scratch { columns, image_rows, row_taps, stretched } = scratch;
                let pixels = stretched.reserve(batch_rows * row_len);
                stretch(target.level, self.filter, image, image_rows, columns, pixels);
                let band = target.band(done, row_taps.len());
                match self.filter {
                    Filter::Nearest => band.draw(Repeated { pixels, row_taps }, opacity, alpha),
                    Filter::Bilinear => {
                        let between = Between { pixels, row_taps, padded_width };
                        band.draw(between, opacity.smoothed(), alpha);
                    }
                }
                done += row_taps.len();
            }
        });
    }

    fn list_columns(self, area: Rect, columns: &mut Columns) {
        // Skia finds the first position of a run afresh, and the rest by adding a step.
        let run_len = if self.filter == Filter::Bilinear { 127 } else { area.w };
        let step = fixed(self.x.to_image.scale);
        let width = area.w as usize;
        let [left, right, weight] = columns.resize(width.next_multiple_of(WIDEST));
        for run_start in (0..width).step_by(run_len as usize) {
            let mut position = self.x.position(area.x + run_start as i32, self.filter);
            for x in run_start..width.min(run_start + run_len as usize) {
                (left[x], right[x], weight[x]) = self.x.tap(position);
                position = position.saturating_add(step);
            }
        }
        for table in [left, right, weight] {
            let last = table[width - 1];
            table[width..].fill(last);
        }
    }

    /// Takes as many of `rows` as can be drawn from `batch_rows` rows of the image.
    fn list_rows(
        self,
        rows: std::ops::Range<i32>,
        batch_rows: usize,
        row_len: usize,
        Scratch { image_rows, row_taps, .. }: &mut Scratch,
    ) {
        image_rows.clear();
        row_taps.clear();
        for y in rows {
            if image_rows.len() + 2 > batch_rows {
                break;
            }
            // Rows come in order, so one that is in the batch already is near its end.
            let mut offset_of = |row: u32| {
                let slot = match image_rows[..] {
                    [.., last] if last == row => image_rows.len() - 1,
                    [.., previous, _] if previous == row => image_rows.len() - 2,
                    _ => {
                        image_rows.push(row);
                        image_rows.len() - 1
                    }
                };
                (slot * row_len) as u32
            };
            let (upper, lower, weight) = self.y.tap(self.y.position(y, self.filter));
            let upper = offset_of(upper);
            let lower = if self.filter == Filter::Bilinear { offset_of(lower) } else { upper };
            row_taps.push(RowTap { upper, lower, weight: weight as u16 });
        }
    }
}

impl Opacity {
    /// The class of a mean of such pixels.
    fn smoothed(self) -> Self {
        if self == Self::Opaque { self } else { Self::Soft }
    }
}
