//! Tells when a sprite looks the same wherever it lands, so that one copy of it can serve.
//!
//! The general path rounds as it goes, and its errors depend on the position. They change nothing
//! in two cases. Either each pixel's centre is further from the edge of a texel than they could
//! carry it, or the numbers are whole and the scales are powers of two, so that nothing is rounded.

use super::blend::Brush;
use super::crops::Budget;
use super::grid::{ERROR, is_power_of_two};
use super::summary::{Exactness, Summary};
use crate::raster::{Rect, Size};

/// The most that a copy may enlarge or shrink by.
const LARGEST_RATIO: i32 = 16;
/// In pixels, this is more than the bias with which nearest sampling breaks a tie.
const BIAS: f32 = 0.001;

/// What it takes for a crop, at one size, to look as it does anywhere else.
#[derive(Clone, Copy)]
pub(super) struct Tolerance {
    /// How far from whole pixels it may land, with the summary's error. Negative if there is a tie.
    slack: f32,
    needs: Exactness,
    pub budget: Budget,
    /// Chromium fades a plain copy in its own way.
    pub is_plain_copy: bool,
}

impl Tolerance {
    /// `None` if it never does. `size` is negative where it is mirrored.
    pub fn of(source: Rect, size: Size, image: Size, smoothing: bool) -> Option<Self> {
        let axes = [(source.w, size.w.abs()), (source.h, size.h.abs())];
        let is_moderate =
            |&(from, to): &(i32, i32)| to <= from * LARGEST_RATIO && from <= to * LARGEST_RATIO;
        axes.iter().all(is_moderate).then_some(())?;
        if size == source.size() {
            return Some(Self::own_size((source.x, source.y) == (0, 0), size, image, smoothing));
        }
        let needs = match axes.iter().all(|&(from, to)| is_power_of_two(to as f32 / from as f32)) {
            true => Exactness::PowersOfTwo,
            false if smoothing => return None,
            false => Exactness::AnySize,
        };
        // Say that n texels become m pixels, in lowest terms. If n is even, some centre lies on the
        // edge of a texel. If it is odd, none is nearer to one than 1/2n of a pixel.
        let [across, down] = axes.map(|(from, to)| from / greatest_common_divisor(from, to));
        // The largest numbers that the crop adds to the general path's sums.
        let through = |first: i32, (from, to): (i32, i32)| (first * to / from + 2 * to) as f32;
        let error = ERROR * (through(source.x, axes[0]) + through(source.y, axes[1]));
        let slack = match smoothing || across % 2 == 0 || down % 2 == 0 {
            true => -1.0,
            false => 0.5 / across.max(down) as f32 - BIAS - error,
        };
        let budget = match needs {
            Exactness::AnySize if [across, down] != [1, 1] => Budget::OddRatio,
            _ => Budget::SimpleRatio,
        };
        (slack > 0.0 || needs < Exactness::AnySize).then_some(Self {
            slack,
            needs,
            budget,
            is_plain_copy: false,
        })
    }

    /// Likewise for a crop at its own size.
    #[inline(always)]
    pub fn own_size(is_in_corner: bool, size: Size, image: Size, smoothing: bool) -> Self {
        let slack = 0.5 - BIAS - 2.0 * ERROR * (image.w + image.h) as f32;
        Self {
            slack: if smoothing { -1.0 } else { slack },
            needs: Exactness::OwnSize,
            budget: Budget::OwnSize,
            is_plain_copy: is_in_corner && (!smoothing || size == image),
        }
    }

    /// Whether a draw that lands so far astray looks like any other.
    #[inline(always)]
    pub fn allows(&self, summary: &Summary, stray: f32) -> bool {
        stray.to_bits() == 0 && self.needs <= summary.exactness
            || stray + summary.error < self.slack
    }

    /// The summary's brush, as it draws this crop. At alpha 0 even a plain copy leaves no trace.
    #[inline(always)]
    pub fn brush(&self, summary: &Summary, alpha: u8) -> Brush {
        let formula = summary.brush.formula;
        let formula =
            if self.is_plain_copy && alpha > 0 { formula.for_plain_copy() } else { formula };
        Brush { alpha, formula, ..summary.brush }
    }

    #[inline(always)]
    pub fn is_resized(&self) -> bool {
        self.budget != Budget::OwnSize
    }
}

fn greatest_common_divisor(a: i32, b: i32) -> i32 {
    if b == 0 { a } else { greatest_common_divisor(b, a % b) }
}
