//! What the row loop can draw from: pixels in memory, a row of tiles, or one colour.

use std::ops::Range;

use super::simd::Lanes;

/// Something that supplies a rectangle of pixels, a row at a time.
pub(super) trait Source: Copy {
    type Row: SourceRow;
    /// Whether it is simply pixels in memory, as most sprites are.
    const IS_PLAIN: bool = false;

    fn row(self, y: u32, width: usize) -> Self::Row;

    /// How many rectangles it supplies, to go side by side.
    #[inline(always)]
    fn tiles(self) -> usize {
        1
    }

    /// One of those.
    #[inline(always)]
    fn tile(self, _index: usize) -> Self {
        self
    }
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

impl Rows<'_> {
    /// The part whose top left corner is (`x`, `y`).
    #[inline(always)]
    pub fn from(self, x: i32, y: i32) -> Self {
        Self { pixels: &self.pixels[(y as u32 * self.stride + x as u32) as usize..], ..self }
    }
}

impl<'a> Source for Rows<'a> {
    type Row = &'a [u32];
    const IS_PLAIN: bool = true;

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

/// Rectangles of one image, to go side by side. Drawing them a whole canvas row at a time runs
/// straight through memory, where drawing them one by one would hop about in it.
#[derive(Clone, Copy)]
pub(super) struct Tiles<'a> {
    pub image: Rows<'a>,
    /// Where each begins in `image`.
    pub starts: &'a [u32],
}

impl<'a> Source for Tiles<'a> {
    type Row = &'a [u32];

    #[inline(always)]
    fn row(self, y: u32, width: usize) -> &'a [u32] {
        let start = (self.starts[0] + y * self.image.stride) as usize;
        &self.image.pixels[start..start + width]
    }

    #[inline(always)]
    fn tiles(self) -> usize {
        self.starts.len()
    }

    #[inline(always)]
    fn tile(self, index: usize) -> Self {
        Self { starts: &self.starts[index..=index], ..self }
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
