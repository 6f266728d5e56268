//! Step 3 of a draw: lays rows of source pixels on rows of the canvas. The one inner loop.

use std::ops::Range;

use super::blend::{Choose, Faded, FadedChoice, Over, Replace, Rule};
use super::simd::{Kernel, Lanes};
use super::source::{Solid, Source, SourceRow, row_span};
use super::{Opacity, SimdLevel};

/// The rectangle that a draw changes. It is clipped already, and starts at `pixels[0]`.
pub(super) struct Target<'a> {
    pub pixels: &'a mut [u32],
    pub stride: u32,
    pub width: u32,
    pub height: u32,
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
            (Opacity::Cutout, alpha) => self.blend(source, FadedChoice(alpha)),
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
        self.level.run(BlendRows { target: self, source, rule });
    }

    /// Some of its columns and rows.
    #[inline(always)]
    pub fn part(&mut self, columns: Range<usize>, rows: Range<usize>) -> Target<'_> {
        let pixels = &mut self.pixels[rows.start * self.stride as usize + columns.start..];
        Target { pixels, width: columns.len() as u32, height: rows.len() as u32, ..*self }
    }
}

struct BlendRows<'a, S, R> {
    target: Target<'a>,
    source: S,
    rule: R,
}

impl<S: Source, R: Rule> Kernel for BlendRows<'_, S, R> {
    #[inline(always)]
    fn width(&self) -> usize {
        self.target.width as usize
    }

    /// All the arms do the same. But in each the compiler knows how many vectors make a row, and
    /// drops the inner loop, which would cost a small sprite more than its pixels do.
    #[inline(always)]
    fn run<L: Lanes>(self, lanes: L) {
        // With only four pixels to a vector, even a 32-pixel sprite needs eight.
        let narrow_and_plain = L::WIDTH == 4 && S::IS_PLAIN;
        match self.width() {
            width if width == L::WIDTH => self.rows(lanes, L::WIDTH, 0),
            width if width <= 2 * L::WIDTH => self.rows(lanes, width, L::WIDTH),
            width if width <= 3 * L::WIDTH => self.rows(lanes, width, 2 * L::WIDTH),
            width if width <= 4 * L::WIDTH => self.rows(lanes, width, 3 * L::WIDTH),
            width @ ..=20 if narrow_and_plain => self.rows(lanes, width, 16),
            width @ ..=24 if narrow_and_plain => self.rows(lanes, width, 20),
            width @ ..=28 if narrow_and_plain => self.rows(lanes, width, 24),
            width @ ..=32 if narrow_and_plain => self.rows(lanes, width, 28),
            width => self.rows(lanes, width, width - L::WIDTH),
        }
    }
}

impl<S: Source, R: Rule> BlendRows<'_, S, R> {
    #[inline(always)]
    fn rows<L: Lanes>(self, lanes: L, width: usize, leading: usize) {
        let Self { target: Target { pixels, stride, height, .. }, source, rule } = self;
        for y in 0..height {
            let row = &mut pixels[row_span(y, stride, width * source.tiles())];
            for tile in 0..source.tiles() {
                let below = &mut row[row_span(tile as u32, width as u32, width)];
                blend_row(lanes, rule, source.tile(tile).row(y, width), below, leading);
            }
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
