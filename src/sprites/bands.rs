//! Sorts a list's calls into horizontal bands, when they leap about a canvas that outgrows the
//! cache. Each band is then finished while its pixels are at hand.
//!
//! Within a band the calls keep their order, so the picture is the same.

use std::cell::RefCell;

use super::draw_list::{Paint, Recording};
use crate::raster::{PackedCall, Rect, Style};

/// Sorting pays for this many calls, on this many pixels.
const FEWEST_CALLS: usize = 256;
const FEWEST_PIXELS: u64 = 1_500_000;
/// A band is about this large, to fit the second-level cache beside the sprites.
const BAND_PIXELS: i32 = 170_000;

// They are kept between frames, so that a frame allocates nothing once warm.
thread_local!(static BANDS: RefCell<Vec<Vec<PackedCall>>> = const { RefCell::new(Vec::new()) });

/// Gives `draw` each band of `area` with the calls that may touch it, or else all of both at once.
/// The list is drawn within the `outer` style.
pub(super) fn with_bands(
    list: &Recording,
    outer: &Style,
    area: Rect,
    mut draw: impl FnMut(Rect, &[PackedCall]),
) {
    if list.calls.len() < FEWEST_CALLS
        || area.area() < FEWEST_PIXELS
        || !is_scattered(list)
        || list.draws_on_itself()
    {
        return draw(area, &list.calls);
    }
    // The height is a power of two, so that finding a band is a shift.
    let shift = (BAND_PIXELS / area.w).max(64).ilog2();
    let count = ((area.h - 1) >> shift) as usize + 1;
    BANDS.with_borrow_mut(|bands| {
        bands.resize_with(count.max(bands.len()), Vec::new);
        for calls in list.calls.chunk_by(|a, b| a.batch == b.batch) {
            let batch = list.batch_of(&calls[0]);
            let style = list.styles[batch.style as usize].within(outer);
            for call in calls {
                let [top, bottom] = match batch.paint {
                    Paint::Stroke(_) => [area.y, area.bottom()],
                    _ => style.rows_reached(call.destination),
                };
                let (top, bottom) = (top.max(area.y) - area.y, bottom.min(area.bottom()) - area.y);
                for band in top >> shift..(bottom + (1 << shift) - 1) >> shift {
                    bands[band as usize].push(*call);
                }
            }
        }
        for (y, calls) in (area.y..).step_by(1 << shift).zip(&mut bands[..count]) {
            draw(Rect { y, h: 1 << shift, ..area }.clipped(area), calls);
            calls.clear();
        }
    });
}

/// A few dozen neighbours, from all along the list, tell well enough.
fn is_scattered(list: &Recording) -> bool {
    let pairs = list.calls.windows(2).step_by(list.calls.len() / 32);
    pairs.filter(|pair| (pair[0].destination[1] - pair[1].destination[1]).abs() > 64.0).count()
        >= 16
}
