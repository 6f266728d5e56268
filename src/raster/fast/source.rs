//! What the row loop can draw from: pixels in memory, or one colour.

use std::ops::Range;

use super::simd::Lanes;
use crate::raster::Image;

/// Something that supplies a rectangle of pixels, a row at a time.
pub(super) trait Source: Copy {
    type Row: SourceRow;
    /// Whether it is drawn in every way often enough for each to be worth a loop of its own.
    const IS_COMMON: bool = false;

    /// The next row, which is row `y` of `height`. `None` after the last.
    fn next_row(&mut self, y: u32, height: u32, width: usize) -> Option<Self::Row>;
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
    fn next_row(&mut self, y: u32, height: u32, width: usize) -> Option<&'a [u32]> {
        (y < height).then_some(())?;
        let start = y as usize * self.stride as usize;
        check_row(start, width, self.pixels.len());
        Some(&self.pixels[start..][..width])
    }
}

/// Just the rows to draw, each straight after the last. They need no counting.
#[derive(Clone, Copy)]
pub(super) struct Packed<'a>(pub &'a [u32]);

impl<'a> Source for Packed<'a> {
    type Row = &'a [u32];
    const IS_COMMON: bool = true;

    #[inline(always)]
    fn next_row(&mut self, _y: u32, _height: u32, width: usize) -> Option<&'a [u32]> {
        self.0.split_off(..width)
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
    fn next_row(&mut self, y: u32, height: u32, _width: usize) -> Option<Self> {
        (y < height).then_some(*self)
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

/// Checks that a row from `start` on lies within `len` pixels. In a loop this comes to one
/// comparison, and it spares the indexing its own.
#[inline(always)]
pub(super) fn check_row(start: usize, width: usize, len: usize) {
    assert!(len.checked_sub(width).is_some_and(|last| start <= last), "a row is among the pixels");
}

/// Where row `y` lies. Offsets have 32 bits, so that the end cannot overflow and one comparison
/// checks the bounds.
#[inline(always)]
pub(super) fn row_span(y: u32, stride: u32, width: usize) -> Range<usize> {
    let start = (y * stride) as usize;
    start..start + width
}
