//! Blends rows of source pixels onto rows of the canvas.

use std::ops::Range;

use super::SimdLevel;
use super::blend::{Add, AlphaTest, Brush, Faded, FadedAlphaTest, Over, Replace, Rule};
use super::simd::{Kernel, Lanes, WIDEST};
use super::source::{Solid, Source, SourceRow, check_row};
use crate::raster::{Opacity, Rect, Size, Surface};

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
        self.rows_at(self.offset(area.x, area.y) as u32, area.size(), level)
    }

    /// Likewise from a place in the buffer.
    #[inline(always)]
    pub(super) fn rows_at(&mut self, start: u32, size: Size, level: SimdLevel) -> Target<'_> {
        let (pixels, width, height) =
            (&mut self.pixels[start as usize..], size.w as u32, size.h as u32);
        Target { pixels, stride: self.stride, width, height, level }
    }
}

impl Target<'_> {
    /// Draws by the cheapest rule that gives the brush's bytes.
    #[inline(always)]
    pub fn draw<S: Source>(self, source: S, opacity: Opacity, brush: Brush) {
        match (opacity, brush.alpha) {
            (_, alpha) if const { S::IS_COMMON } && brush.adds && !brush.is_tinted() => {
                self.blend(source, Add(alpha))
            }
            _ if !brush.is_usual() => self.blend(source, brush),
            (Opacity::Opaque, 255) => self.blend(source, Replace),
            (Opacity::Cutout, 255) => self.blend(source, AlphaTest),
            (Opacity::Soft, 255) => self.blend(source, Over),
            (Opacity::Opaque | Opacity::Cutout, alpha) if const { S::IS_COMMON } => {
                self.blend(source, FadedAlphaTest(alpha))
            }
            (_, alpha) => self.blend(source, Faded(alpha)),
        }
    }

    /// Sets every pixel to `pixel`, whatever its alpha.
    #[inline(always)]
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

pub(super) struct BlendRows<'a, S, R> {
    pub target: Target<'a>,
    pub source: S,
    pub rule: R,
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
            width if const { !S::IS_COMMON || L::WIDTH == WIDEST } => {
                self.rows(lanes, width, width - L::WIDTH)
            }
            // With narrower vectors, a sprite of a usual size needs more of them.
            width if width <= 5 * L::WIDTH => self.rows(lanes, width, 4 * L::WIDTH),
            width if width <= 6 * L::WIDTH => self.rows(lanes, width, 5 * L::WIDTH),
            width if width <= 7 * L::WIDTH => self.rows(lanes, width, 6 * L::WIDTH),
            width if width <= 8 * L::WIDTH => self.rows(lanes, width, 7 * L::WIDTH),
            width => self.rows(lanes, width, width - L::WIDTH),
        }
    }
}

impl<S: Source, R: Rule> BlendRows<'_, S, R> {
    #[inline(always)]
    fn rows<L: Lanes>(self, lanes: L, width: usize, leading: usize) {
        let Self { target: Target { pixels, stride, height, .. }, mut source, rule } = self;
        let (mut y, mut start) = (0, 0);
        while let Some(row) = source.next_row(y, height, width) {
            check_row(start, width, pixels.len());
            blend_row(lanes, rule, row, &mut pixels[start..][..width], leading);
            (y, start) = (y + 1, start + stride as usize);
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
