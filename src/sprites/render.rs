//! Draws a list on a canvas.
//!
//! Sprites scattered over a large canvas miss the cache at every turn. So a long list is sorted
//! into horizontal bands, and each band is finished while its pixels are still at hand. Within a
//! band the calls keep their order, so the picture is the same.

use std::cell::RefCell;

use super::DrawList;
use super::draw_list::{Entry, Paint};
use crate::raster::{Canvas, Image, Rect, Size, SizeError};

/// A band has about this many pixels, to fit the second-level cache beside the sprites.
const BAND_PIXELS: i32 = 96 * 1024;
/// Fewer calls than this do not repay sorting.
const CALLS_WORTH_SORTING: usize = 256;

thread_local! {
    /// For each band, the indices of the calls that touch it.
    static BANDS: RefCell<Vec<Vec<u32>>> = const { RefCell::new(Vec::new()) };
}

impl DrawList {
    /// Makes the list's calls on `canvas`, under its transform and clip.
    ///
    /// The calls bring their own colour, alpha and smoothing. The pixels are those that the
    /// same `fill_rect` and `draw_image` calls would give.
    pub fn render(&self, canvas: &mut Canvas) {
        match canvas.pixel_grid() {
            Some((clip, (_, origin_y)))
                if self.len() >= CALLS_WORTH_SORTING && !clip.is_empty() =>
            {
                self.render_in_bands(canvas, clip, origin_y);
            }
            _ => self.entries.iter().for_each(|entry| self.make_call(canvas, entry)),
        }
    }

    /// Renders the list on a new, transparent image.
    pub fn to_image(&self, size: Size) -> Result<Image, SizeError> {
        let mut image = Image::new(size.w.max(0) as usize, size.h.max(0) as usize)?;
        self.render(&mut image.canvas());
        Ok(image)
    }

    fn render_in_bands(&self, canvas: &mut Canvas, clip: Rect, origin_y: i32) {
        // A power of two, so that finding a band is a shift.
        let shift = (BAND_PIXELS / clip.w).max(32).ilog2();
        let band_count = ((clip.h - 1) >> shift) as usize + 1;
        BANDS.with_borrow_mut(|bands| {
            bands.resize_with(band_count.max(bands.len()), Vec::new);
            for (index, entry) in self.entries.iter().enumerate() {
                let rows = entry.destination.moved(0, origin_y - clip.y);
                let (top, bottom) = (rows.y.max(0), rows.bottom().min(clip.h));
                if top < bottom {
                    for band in top >> shift..=(bottom - 1) >> shift {
                        bands[band as usize].push(index as u32);
                    }
                }
            }
            for (n, band) in bands[..band_count].iter_mut().enumerate() {
                let area = Rect { y: clip.y + ((n as i32) << shift), h: 1 << shift, ..clip };
                canvas.within(area, |canvas| {
                    for index in band.drain(..) {
                        self.make_call(canvas, &self.entries[index as usize]);
                    }
                });
            }
        });
    }

    #[inline(always)]
    fn make_call(&self, canvas: &mut Canvas, &Entry { destination: to, paint }: &Entry) {
        match paint {
            Paint::Color(color) => canvas.fill([to.x, to.y, to.w, to.h].map(f64::from), color),
            Paint::Sprite { sheet, source, ink, style } => {
                let image = self.sheets[sheet as usize].image();
                canvas.draw_sprite(image, source.unpack(), ink.unpack(), to, style);
            }
        }
    }
}
