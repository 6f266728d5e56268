//! Step 2 of a draw: which image pixels show at each pixel of the canvas.
//!
//! Nothing rotates, so every row reads the same columns, and one table of them serves the whole
//! draw. Each image row that is needed is stretched through that table once (see `stretch`),
//! however many canvas rows then use it.

use std::cell::RefCell;

use super::image::AlignedBuffer;
use super::mapping::{FAR, Mapping, Tabulate};
use super::rows::Target;
use super::simd::WIDEST;
use super::source::Rows;
use super::stretch::{Batch, Stretch};
use super::{Rect, Style};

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
