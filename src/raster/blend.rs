//! How a source pixel and the pixel below it become one, with Chromium's rounding.
//!
//! Every rule works on a whole vector of pixels and has no branches.

use fearless_simd::prelude::*;

use super::simd::Lanes;

/// The four channels of some pixels, with 16 bits each so that they can be multiplied.
#[derive(Clone, Copy)]
pub(super) struct Channels<L: Lanes> {
    pub blue_red: L::Halves,
    pub green_alpha: L::Halves,
}

impl<L: Lanes> Channels<L> {
    #[inline(always)]
    pub fn of(pixels: L::Pixels) -> Self {
        let halves: L::Halves = pixels.bitcast();
        Self { blue_red: halves & 0x00ff, green_alpha: halves >> 8 }
    }

    #[inline(always)]
    pub fn times(self, factor: L::Halves) -> Self {
        Self { blue_red: self.blue_red * factor, green_alpha: self.green_alpha * factor }
    }

    #[inline(always)]
    pub fn plus(self, other: Self) -> Self {
        Self {
            blue_red: self.blue_red + other.blue_red,
            green_alpha: self.green_alpha + other.green_alpha,
        }
    }

    /// Divides by 256 and packs the channels into pixels again.
    #[inline(always)]
    pub fn over_256(self) -> L::Pixels {
        ((self.blue_red >> 8) | (self.green_alpha & 0xff00)).bitcast()
    }
}

/// Copies a small number from each pixel's lane into both of its halves.
#[inline(always)]
pub(super) fn in_both_halves<L: Lanes>(numbers: L::Pixels) -> L::Halves {
    (numbers | (numbers << 16)).bitcast()
}

/// `pixel * (amount + 1) / 256`: the `+ 1` lets 255 change nothing, with no division by 255.
#[inline(always)]
fn fade<L: Lanes>(lanes: L, pixels: L::Pixels, amount: u8) -> L::Pixels {
    Channels::<L>::of(pixels).times(lanes.splat_halves(u16::from(amount) + 1)).over_256()
}

/// A way to combine pixels.
pub(super) trait Rule: Copy {
    /// Whether applying it twice to a pixel does no harm, and costs no wait for the first store.
    #[inline(always)]
    fn is_repeatable<L: Lanes>() -> bool {
        false
    }

    fn apply<L: Lanes>(self, lanes: L, source: L::Pixels, below: L::Pixels) -> L::Pixels;
}

/// Source-over: `source + below * (256 - source.alpha) / 256`.
#[derive(Clone, Copy)]
pub(super) struct Over;

impl Rule for Over {
    #[inline(always)]
    fn apply<L: Lanes>(self, lanes: L, source: L::Pixels, below: L::Pixels) -> L::Pixels {
        let showing = lanes.splat_halves(256) - in_both_halves::<L>(source >> 24);
        let below = Channels::<L>::of(below).times(showing).over_256();
        source + below
    }
}

/// What [`Over`] comes to when the source is opaque.
#[derive(Clone, Copy)]
pub(super) struct Replace;

impl Rule for Replace {
    #[inline(always)]
    fn is_repeatable<L: Lanes>() -> bool {
        true
    }

    #[inline(always)]
    fn apply<L: Lanes>(self, _: L, source: L::Pixels, _below: L::Pixels) -> L::Pixels {
        source
    }
}

/// What [`Over`] comes to when each source pixel is opaque or zero.
#[derive(Clone, Copy)]
pub(super) struct Choose;

impl Rule for Choose {
    #[inline(always)]
    fn is_repeatable<L: Lanes>() -> bool {
        L::MASKED_STORES
    }

    #[inline(always)]
    fn apply<L: Lanes>(self, lanes: L, source: L::Pixels, below: L::Pixels) -> L::Pixels {
        let empty = source.simd_eq(lanes.splat(0));
        // The compiler makes the first form a masked store, which need not read `below` at all.
        // That gains a quarter with AVX-512, but is several times slower with AVX2.
        if L::MASKED_STORES {
            empty.select(below, source)
        } else {
            source | empty.select(below, lanes.splat(0))
        }
    }
}

/// [`Over`], after fading the source by a global alpha.
#[derive(Clone, Copy)]
pub(super) struct Faded(pub u8);

impl Rule for Faded {
    #[inline(always)]
    fn apply<L: Lanes>(self, lanes: L, source: L::Pixels, below: L::Pixels) -> L::Pixels {
        Over.apply(lanes, fade(lanes, source, self.0), below)
    }
}

/// What [`Faded`] comes to when each source pixel is opaque or zero: all that are drawn at all
/// let the same share of the pixel below show through.
#[derive(Clone, Copy)]
pub(super) struct FadedChoice(pub u8);

impl Rule for FadedChoice {
    #[inline(always)]
    fn apply<L: Lanes>(self, lanes: L, source: L::Pixels, below: L::Pixels) -> L::Pixels {
        let showing =
            Channels::<L>::of(below).times(lanes.splat_halves(256 - u16::from(self.0))).over_256();
        source.simd_eq(lanes.splat(0)).select(below, fade(lanes, source, self.0) + showing)
    }
}

/// A weighted sum that rounds once where [`Faded`] rounds twice, so they differ by up to 2.
///
/// Chromium uses it to fade a plain copy, and for the soft edges of a thin image.
#[derive(Clone, Copy)]
pub(super) struct Mix {
    pub alpha: u8,
    pub weight: u8,
}

impl Rule for Mix {
    #[inline(always)]
    fn apply<L: Lanes>(self, lanes: L, source: L::Pixels, below: L::Pixels) -> L::Pixels {
        let source = fade(lanes, source, self.alpha);
        let weight = lanes.splat_halves(u16::from(self.weight) + 1);
        let hidden: L::Pixels = ((source >> 24).bitcast::<L::Halves>() * weight).bitcast();
        let showing = lanes.splat(65535) - hidden;
        let showing = in_both_halves::<L>((showing + (showing >> 8)) >> 8);
        let below = Channels::<L>::of(below).times(showing);
        Channels::<L>::of(source).times(weight).plus(below).over_256()
    }
}

/// A solid pixel faded by its `coverage`, for the soft edges of a fill.
pub(super) fn fade_pixel(pixel: u32, coverage: u8) -> u32 {
    let fade = |channel| ((u16::from(channel) * (u16::from(coverage) + 1)) >> 8) as u8;
    u32::from_ne_bytes(pixel.to_ne_bytes().map(fade))
}
