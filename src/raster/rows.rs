//! Step 3 of a draw: lays rows of source pixels on rows of the canvas. The one inner loop.

use super::blend::{Choose, Faded, Over, Replace, Rule};
use super::simd::{Kernel, Lanes};
use super::{Opacity, SimdLevel};

/// Something that supplies a rectangle of pixels, a row at a time.
pub(super) trait Source: Copy {
    type Row: SourceRow;
    fn row(self, y: usize, width: usize) -> Self::Row;
}

/// Something that supplies a row of pixels, a vector at a time.
pub(super) trait SourceRow: Copy {
    fn load<L: Lanes>(self, lanes: L, x: usize) -> L::Pixels;
}

/// Pixels in memory, with `stride` pixels from the start of one row to the next.
#[derive(Clone, Copy)]
pub(super) struct Rows<'a> {
    pub pixels: &'a [u32],
    pub stride: usize,
}

impl Rows<'_> {
    /// The part whose top left corner is (`x`, `y`).
    #[inline(always)]
    pub fn from(self, x: i32, y: i32) -> Self {
        Self { pixels: &self.pixels[y as usize * self.stride + x as usize..], ..self }
    }
}

impl<'a> Source for Rows<'a> {
    type Row = &'a [u32];

    #[inline(always)]
    fn row(self, y: usize, width: usize) -> &'a [u32] {
        &self.pixels[y * self.stride..][..width]
    }
}

impl SourceRow for &[u32] {
    #[inline(always)]
    fn load<L: Lanes>(self, lanes: L, x: usize) -> L::Pixels {
        lanes.load(&self[x..])
    }
}

/// The same pixel everywhere.
#[derive(Clone, Copy)]
struct Solid(u32);

impl Source for Solid {
    type Row = Self;

    #[inline(always)]
    fn row(self, _y: usize, _width: usize) -> Self {
        self
    }
}

impl SourceRow for Solid {
    #[inline(always)]
    fn load<L: Lanes>(self, lanes: L, _x: usize) -> L::Pixels {
        lanes.splat(self.0)
    }
}

/// The rectangle that a draw changes. It is clipped already, and starts at `pixels[0]`.
pub(super) struct Target<'a> {
    pub pixels: &'a mut [u32],
    pub stride: usize,
    pub width: usize,
    pub height: usize,
    pub level: SimdLevel,
}

impl Target<'_> {
    /// Source-over, by the cheapest rule that gives the same bytes.
    #[inline(always)]
    pub fn draw(self, source: impl Source, opacity: Opacity, alpha: u8) {
        match (opacity, alpha) {
            (Opacity::Opaque, 255) => self.blend(source, Replace),
            (Opacity::Cutout, 255) => self.blend(source, Choose),
            (Opacity::Soft, 255) => self.blend(source, Over),
            (_, alpha) => self.blend(source, Faded(alpha)),
        }
    }

    /// Source-over with one premultiplied pixel.
    pub fn fill(self, pixel: u32) {
        match pixel >> 24 {
            255 => self.overwrite(pixel),
            _ => self.blend(Solid(pixel), Over),
        }
    }

    /// Sets every pixel to `pixel`, whatever its alpha.
    pub fn overwrite(mut self, pixel: u32) {
        if self.width == self.stride {
            (self.width, self.height) = (self.width * self.height, 1);
        }
        self.blend(Solid(pixel), Replace);
    }

    #[inline(always)]
    pub fn blend(self, source: impl Source, rule: impl Rule) {
        self.level.run(self.width, BlendRows { target: self, source, rule });
    }

    /// `height` rows of this target, from row `top` down.
    #[inline(always)]
    pub fn band(&mut self, top: usize, height: usize) -> Target<'_> {
        Target { pixels: &mut self.pixels[top * self.stride..], height, ..*self }
    }
}

struct BlendRows<'a, S, R> {
    target: Target<'a>,
    source: S,
    rule: R,
}

impl<S: Source, R: Rule> Kernel for BlendRows<'_, S, R> {
    #[inline(always)]
    fn run<L: Lanes>(self, lanes: L) {
        let Self { target: Target { pixels, stride, width, height, .. }, source, rule } = self;
        for y in 0..height {
            let below = &mut pixels[y * stride..][..width];
            blend_row(lanes, below, source.row(y, width), rule);
        }
    }
}

/// Blends one row, which is at least one vector wide.
///
/// A row is seldom a whole number of vectors, so the last vector ends with the row and overlaps
/// its neighbour. It is worked out first and stored last: the shared pixels are written twice,
/// but blended only once.
#[inline(always)]
fn blend_row<L: Lanes>(lanes: L, below: &mut [u32], source: impl SourceRow, rule: impl Rule) {
    let last_x = below.len() - L::WIDTH;
    let last = rule.apply(lanes, source.load(lanes, last_x), lanes.load(&below[last_x..]));
    let mut x = 0;
    while x < last_x {
        let blended = rule.apply(lanes, source.load(lanes, x), lanes.load(&below[x..]));
        lanes.store(&mut below[x..], blended);
        x += L::WIDTH;
    }
    lanes.store(&mut below[last_x..], last);
}
