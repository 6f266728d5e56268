//! The arithmetic of `shade` and `composite`, on a whole vector of pixels at once.

use fearless_simd::prelude::*;

use super::simd::Lanes;
use crate::raster::chromium::Formula;
use crate::raster::composite::Blend;
use crate::raster::sample::Filter;
use crate::raster::{Color, CompositeMode};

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

    /// Likewise with `chromium::div255_up`.
    #[inline(always)]
    fn over_255_up(self) -> L::Pixels {
        Self { blue_red: self.blue_red + 255, green_alpha: self.green_alpha + 255 }.over_256()
    }

    /// Likewise with `chromium::div255`.
    #[inline(always)]
    fn over_255(self) -> L::Pixels {
        let (a, b) = (self.blue_red + 128, self.green_alpha + 128);
        Self { blue_red: a + (a >> 8), green_alpha: b + (b >> 8) }.over_256()
    }
}

/// `a * (16 - weight) + b * weight`. Twice over, across and then down, that just fills 16 bits.
#[inline(always)]
pub(super) fn weighted<L: Lanes>(
    lanes: L,
    a: Channels<L>,
    b: Channels<L>,
    weight: L::Halves,
) -> Channels<L> {
    a.times(lanes.splat_halves(16) - weight).plus(b.times(weight))
}

/// Adds channel to channel, stopping at 255.
#[inline(always)]
fn add<L: Lanes>(a: L::Pixels, b: L::Pixels) -> L::Pixels {
    a.to_bytes().saturating_add(b.to_bytes()).bitcast()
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
        add::<L>(source, below)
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
pub(super) struct AlphaTest;

impl Rule for AlphaTest {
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
pub(super) struct FadedAlphaTest(pub u8);

impl Rule for FadedAlphaTest {
    #[inline(always)]
    fn apply<L: Lanes>(self, lanes: L, source: L::Pixels, below: L::Pixels) -> L::Pixels {
        let showing =
            Channels::<L>::of(below).times(lanes.splat_halves(256 - u16::from(self.0))).over_256();
        source.simd_eq(lanes.splat(0)).select(below, add::<L>(fade(lanes, source, self.0), showing))
    }
}

/// `lighter`, after fading the source by a global alpha.
#[derive(Clone, Copy)]
pub(super) struct Add(pub u8);

impl Rule for Add {
    #[inline(always)]
    fn apply<L: Lanes>(self, lanes: L, source: L::Pixels, below: L::Pixels) -> L::Pixels {
        add::<L>(
            Channels::<L>::of(source).times(lanes.splat_halves(self.0.into())).over_255_up(),
            below,
        )
    }
}

/// Any way of drawing source-over or `lighter`. As a rule it can stand for all those above, at
/// the cost of a few branches that always go the same way. An empty source changes nothing.
#[derive(Clone, Copy)]
pub(super) struct Brush {
    pub alpha: u8,
    pub formula: Formula,
    pub adds: bool,
    /// Premultiplied.
    pub tint: u32,
}

impl Brush {
    pub const PLAIN: Self =
        Self { alpha: 255, formula: Formula::Sprite, adds: false, tint: u32::MAX };

    /// `None` in the other modes.
    #[inline(always)]
    pub fn new(Blend { mode, alpha, formula }: Blend, tint: Color) -> Option<Self> {
        let tint = if tint == Color::WHITE { u32::MAX } else { tint.premultiply() };
        let adds = mode == CompositeMode::Lighter;
        (adds || mode == CompositeMode::SourceOver).then_some(Self { alpha, formula, adds, tint })
    }

    #[inline(always)]
    pub fn is_tinted(self) -> bool {
        self.tint != u32::MAX
    }

    pub fn untinted(self) -> Self {
        Self { tint: u32::MAX, ..self }
    }

    /// Whether it can work on samples. A tint belongs to the texels, before they are mixed.
    pub fn can_follow(self, filter: Filter) -> bool {
        !self.is_tinted() || filter == Filter::Nearest
    }

    /// Whether [`Faded`] is all there is to it.
    #[inline(always)]
    pub fn is_usual(self) -> bool {
        !self.is_tinted()
            && (self.formula == Formula::Sprite
                || self.formula == Formula::PlainCopy && self.alpha == 255)
    }

    /// All that a usual brush does.
    #[inline(always)]
    pub fn fade_over<L: Lanes>(self, lanes: L, source: L::Pixels, below: L::Pixels) -> L::Pixels {
        Over.apply(
            lanes,
            if self.alpha == 255 { source } else { fade(lanes, source, self.alpha) },
            below,
        )
    }

    #[inline(always)]
    pub fn shade<L: Lanes>(self, lanes: L, mut sample: L::Pixels) -> L::Pixels {
        if self.is_tinted() {
            let (texels, tint) =
                (Channels::<L>::of(sample), Channels::<L>::of(lanes.splat(self.tint)));
            let (blue_red, green_alpha) =
                (texels.blue_red * tint.blue_red, texels.green_alpha * tint.green_alpha);
            sample = Channels::<L> { blue_red, green_alpha }.over_255();
        }
        match self.formula {
            _ if self.alpha == 255 => sample,
            Formula::General => {
                Channels::<L>::of(sample).times(lanes.splat_halves(self.alpha.into())).over_255_up()
            }
            Formula::Sprite | Formula::Fill => fade(lanes, sample, self.alpha),
            Formula::PlainCopy => sample,
        }
    }

    /// Fades the edge pixels of a turned shape by their `coverage`.
    #[inline(always)]
    pub fn cover<L: Lanes>(self, _: L, source: L::Pixels, coverage: L::Halves) -> L::Pixels {
        match self.formula {
            Formula::General => Channels::<L>::of(source).times(coverage).over_255_up(),
            _ => Channels::<L>::of(source).times(coverage + 1).over_256(),
        }
    }

    #[inline(always)]
    pub fn composite<L: Lanes>(self, lanes: L, source: L::Pixels, below: L::Pixels) -> L::Pixels {
        match self.formula {
            _ if self.adds => add::<L>(source, below),
            Formula::General => {
                let showing = in_both_halves::<L>(!source >> 24);
                add::<L>(source, Channels::<L>::of(below).times(showing).over_255())
            }
            Formula::PlainCopy if self.alpha < 255 => {
                let weight = lanes.splat_halves(u16::from(self.alpha) + 1);
                let hidden: L::Pixels = ((source >> 24).bitcast::<L::Halves>() * weight).bitcast();
                let showing = lanes.splat(65535) - hidden;
                let below = Channels::<L>::of(below)
                    .times(in_both_halves::<L>((showing + (showing >> 8)) >> 8));
                Channels::<L>::of(source).times(weight).plus(below).over_256()
            }
            _ => Over.apply(lanes, source, below),
        }
    }
}

impl Rule for Brush {
    #[inline(always)]
    fn apply<L: Lanes>(self, lanes: L, source: L::Pixels, below: L::Pixels) -> L::Pixels {
        self.composite(lanes, self.shade(lanes, source), below)
    }
}
