//! Blends rows of source pixels onto rows of the canvas.

use std::ops::Range;

use super::SimdLevel;
use super::blend::{AlphaTest, Brush, Faded, Over, Replace, Rule};
use super::simd::{Kernel, Lanes};
use super::source::{Solid, Source, SourceRow, row_span};
use crate::raster::{Opacity, Rect, Surface};

/// The rectangle that a draw changes. It is clipped already, and starts at `pixels[0]`.
pub(super) struct Target<'a> {
    pub pixels: &'a mut [u32],
    pub stride: u32,
    pub width: u32,
    pub height: u32,
    pub level: SimdLevel,
}

impl Surface<'_> {
    /// The pixels of `area`, which is on the canvas and not empty.
    #[inline(always)]
    pub(super) fn rows(&mut self, area: Rect, level: SimdLevel) -> Target<'_> {
        let (start, width, height) = (self.offset(area.x, area.y), area.w as u32, area.h as u32);
        Target { pixels: &mut self.pixels[start..], stride: self.stride, width, height, level }
    }
}

impl Target<'_> {
    /// Draws by the cheapest rule that gives the brush's bytes.
    pub fn draw(self, source: impl Source, opacity: Opacity, brush: Brush) {
        match (opacity, brush.alpha) {
            _ if !brush.is_usual() => self.blend(source, brush),
            (Opacity::Opaque, 255) => self.blend(source, Replace),
            (Opacity::Cutout, 255) => self.blend(source, AlphaTest),
            (Opacity::Soft, 255) => self.blend(source, Over),
            (_, alpha) => self.blend(source, Faded(alpha)),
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
        self.level.run(BlendRows { target: self, source, rule });
    }

    /// Some of its rows.
    #[inline(always)]
    pub fn part(&mut self, rows: Range<usize>) -> Target<'_> {
        let pixels = &mut self.pixels[rows.start * self.stride as usize..];
        Target { pixels, height: rows.len() as u32, ..*self }
    }
}

struct BlendRows<'a, S, R> {
    target: Target<'a>,
    source: S,
    rule: R,
}

impl<S: Source, R: Rule> Kernel for BlendRows<'_, S, R> {
    const FEWEST_LANES: usize = 1;

    #[inline(always)]
    fn width(&self) -> usize {
        self.target.width as usize
    }

    /// All the arms do the same. But in each the compiler knows how many vectors make a row, and
    /// drops the inner loop, which would cost a small sprite more than its pixels do.
    #[inline(always)]
    fn run<L: Lanes>(self, lanes: L) {
        match self.width() {
            width if width == L::WIDTH => self.rows(lanes, L::WIDTH, 0),
            width if width <= 2 * L::WIDTH => self.rows(lanes, width, L::WIDTH),
            width if width <= 3 * L::WIDTH => self.rows(lanes, width, 2 * L::WIDTH),
            width if width <= 4 * L::WIDTH => self.rows(lanes, width, 3 * L::WIDTH),
            width => self.rows(lanes, width, width - L::WIDTH),
        }
    }
}

impl<S: Source, R: Rule> BlendRows<'_, S, R> {
    #[inline(always)]
    fn rows<L: Lanes>(self, lanes: L, width: usize, leading: usize) {
        let Self { target: Target { pixels, stride, height, .. }, source, rule } = self;
        for y in 0..height {
            blend_row(
                lanes,
                rule,
                source.row(y, width),
                &mut pixels[row_span(y, stride, width)],
                leading,
            );
        }
    }
}

/// Blends whole vectors until `leading` pixels are done, and then one that ends with the row.
///
/// A row is seldom a whole number of vectors, so that last one overlaps its neighbour. It is
/// worked out first and stored last: the shared pixels are written twice, but blended only once.
#[inline(always)]
fn blend_row<L: Lanes, R: Rule>(
    lanes: L,
    rule: R,
    source: impl SourceRow,
    below: &mut [u32],
    leading: usize,
) {
    let last_x = below.len() - L::WIDTH;
    let mut last = blended(lanes, rule, source, below, last_x);
    let mut x = 0;
    // Four at a time while they last, so that narrow vectors do not spend their time counting.
    while x + 3 * L::WIDTH < leading {
        let (source, below) = (source.part(x, 4 * L::WIDTH), &mut below[x..x + 4 * L::WIDTH]);
        for n in 0..4 {
            let vector = blended(lanes, rule, source, below, n * L::WIDTH);
            lanes.store(&mut below[n * L::WIDTH..], vector);
        }
        x += 4 * L::WIDTH;
    }
    while x < leading {
        let vector = blended(lanes, rule, source, below, x);
        lanes.store(&mut below[x..], vector);
        x += L::WIDTH;
    }
    if R::is_repeatable::<L>() {
        // Then the first go is dropped, and a store that follows its load can be a masked one.
        last = blended(lanes, rule, source, below, last_x);
    }
    lanes.store(&mut below[last_x..], last);
}

#[inline(always)]
fn blended<L: Lanes>(
    lanes: L,
    rule: impl Rule,
    source: impl SourceRow,
    below: &[u32],
    x: usize,
) -> L::Pixels {
    rule.apply(lanes, source.load(lanes, x), lanes.load(&below[x..]))
}
