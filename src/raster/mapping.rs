//! The way from a pixel of the canvas back to a position in the image.

use fearless_simd::{f32x16, i32x16, prelude::*};

use super::Rect;
use super::simd::{Kernel, Lanes, WIDEST};
use super::transform::Linear;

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
pub(super) const FAR: f32 = 65536.0;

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
        let (step, last) = (fixed(self.to_image.scale), (self.len - 1) * 16);
        for (run, x) in table.chunks_mut(run_len).zip((left..).step_by(run_len)) {
            let mut position = fixed(self.to_image.apply(x as f32 + 0.5)) - filter.bias();
            for entry in run {
                let sixteenths = (position >> 28).min(last.into()).max(0) as i32;
                *entry = (self.first * 16 + sixteenths) as u32;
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

/// Fills in what each column and row of `area` sees.
pub(super) struct Tabulate<'a> {
    pub mapping: Mapping,
    pub area: Rect,
    pub columns: &'a mut [u32],
    pub rows: &'a mut [u32],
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
