//! What the row loop can draw from: pixels in memory, or one colour.

use std::ops::Range;

use super::simd::Lanes;
use crate::raster::Image;

/// Something that supplies a rectangle of pixels, a row at a time.
pub(super) trait Source: Copy {
    type Row: SourceRow;

    fn row(self, y: u32, width: usize) -> Self::Row;
}

/// Something that supplies a row of pixels, a vector at a time.
pub(super) trait SourceRow: Copy {
    fn load<L: Lanes>(self, lanes: L, x: usize) -> L::Pixels;
    /// The `len` pixels from `x` on.
    fn part(self, x: usize, len: usize) -> Self;
}

/// Pixels in memory, with `stride` pixels from the start of one row to the next.
#[derive(Clone, Copy)]
pub(super) struct Rows<'a> {
    pub pixels: &'a [u32],
    pub stride: u32,
}

impl<'a> Rows<'a> {
    #[inline(always)]
    pub fn of(image: &'a Image) -> Self {
        Self { pixels: image.padded_pixels(), stride: image.width() as u32 }
    }

    /// The part whose top left corner is (`x`, `y`).
    #[inline(always)]
    pub fn from(self, x: i32, y: i32) -> Self {
        Self { pixels: &self.pixels[(y as u32 * self.stride + x as u32) as usize..], ..self }
    }
}

impl<'a> Source for Rows<'a> {
    type Row = &'a [u32];

    #[inline(always)]
    fn row(self, y: u32, width: usize) -> &'a [u32] {
        &self.pixels[row_span(y, self.stride, width)]
    }
}

impl SourceRow for &[u32] {
    #[inline(always)]
    fn load<L: Lanes>(self, lanes: L, x: usize) -> L::Pixels {
        lanes.load(&self[x..])
    }

    #[inline(always)]
    fn part(self, x: usize, len: usize) -> Self {
        &self[x..x + len]
    }
}

/// The same pixel everywhere.
#[derive(Clone, Copy)]
pub(super) struct Solid(pub u32);

impl Source for Solid {
    type Row = Self;

    #[inline(always)]
    fn row(self, _y: u32, _width: usize) -> Self {
        self
    }
}

impl SourceRow for Solid {
    #[inline(always)]
    fn load<L: Lanes>(self, lanes: L, _x: usize) -> L::Pixels {
        lanes.splat(self.0)
    }

    #[inline(always)]
    fn part(self, _x: usize, _len: usize) -> Self {
        self
    }
}

/// Where row `y` lies. Offsets have 32 bits, so that the end cannot overflow and one comparison
/// checks the bounds.
#[inline(always)]
pub(super) fn row_span(y: u32, stride: u32, width: usize) -> Range<usize> {
    let start = (y * stride) as usize;
    start..start + width
}
