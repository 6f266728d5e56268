//! Colours as people write them, and pixels as the blitter stores them.
//!
//! A pixel is a `u32`, `0xAARRGGBB`, whose red, green and blue are already multiplied by its
//! alpha. That makes blending one multiplication per channel.

use std::{fmt, str::FromStr};

/// A colour with straight alpha, as in CSS or a PNG file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Color {
    /// Red.
    pub r: u8,
    /// Green.
    pub g: u8,
    /// Blue.
    pub b: u8,
    /// Alpha: 0 is invisible, 255 opaque.
    pub a: u8,
}

impl Color {
    /// Opaque black.
    pub const BLACK: Self = Self::rgb(0x000000);
    /// Opaque white.
    pub const WHITE: Self = Self::rgb(0xffffff);
    /// No colour at all.
    pub const TRANSPARENT: Self = Self::BLACK.with_alpha(0);

    /// The opaque colour `0xRRGGBB`. The top byte is ignored.
    #[inline]
    pub const fn rgb(hex: u32) -> Self {
        let [_, r, g, b] = hex.to_be_bytes();
        Self { r, g, b, a: 255 }
    }

    /// The same colour with another alpha.
    #[inline]
    pub const fn with_alpha(self, a: u8) -> Self {
        Self { a, ..self }
    }

    /// The colour that lies `share` 255ths of the way to `other`.
    pub const fn mixed(self, other: Self, share: u8) -> Self {
        const fn mix(from: u8, to: u8, share: u8) -> u8 {
            ((from as u16 * (255 - share as u16) + to as u16 * share as u16 + 127) / 255) as u8
        }
        Self {
            r: mix(self.r, other.r, share),
            g: mix(self.g, other.g, share),
            b: mix(self.b, other.b, share),
            a: mix(self.a, other.a, share),
        }
    }

    /// The premultiplied pixel for this colour.
    #[inline]
    pub const fn premultiply(self) -> u32 {
        let Self { r, g, b, a } = self;
        u32::from_be_bytes([a, mul255(r, a), mul255(g, a), mul255(b, a)])
    }

    /// The colour of a premultiplied pixel, as `getImageData` reports it.
    #[inline]
    pub fn from_premultiplied(pixel: u32) -> Self {
        // Chromium divides in f32, which settles exact halves otherwise than integers would.
        const UNIT: f32 = 1.0 / 255.0;
        // Floats this large have no fraction, so adding it rounds to the nearest even number.
        const ROUNDER: f32 = (1 << 23) as f32;
        let [a, r, g, b] = pixel.to_be_bytes();
        let boost = if a == 0 { 0.0 } else { 1.0 / (f32::from(a) * UNIT) };
        let [r, g, b] = [r, g, b]
            .map(|c| ((f32::from(c) * UNIT * boost).min(1.0) * 255.0 + ROUNDER).to_bits() as u8);
        Self { r, g, b, a }
    }
}

/// `a * b / 255`, to the nearest whole number.
#[inline]
const fn mul255(a: u8, b: u8) -> u8 {
    ((a as u16 * b as u16 + 127) / 255) as u8
}

/// A pixel's alpha, red, green and blue, with room to multiply them.
#[inline(always)]
pub(super) fn channels(pixel: u32) -> [i32; 4] {
    [pixel >> 24, pixel >> 16 & 255, pixel >> 8 & 255, pixel & 255].map(|it| it as i32)
}

/// Packs channels into a pixel again. One that has passed 255 stays there.
#[inline(always)]
pub(super) fn from_channels([a, r, g, b]: [i32; 4]) -> u32 {
    let byte = |channel: i32| channel.clamp(0, 255) as u32;
    byte(a) << 24 | byte(r) << 16 | byte(g) << 8 | byte(b)
}

/// Combines two pixels, one channel at a time.
#[inline(always)]
pub(super) fn each_channel(a: u32, b: u32, combine: impl Fn(i32, i32) -> i32) -> u32 {
    let (a, b) = (channels(a), channels(b));
    from_channels([
        combine(a[0], b[0]),
        combine(a[1], b[1]),
        combine(a[2], b[2]),
        combine(a[3], b[3]),
    ])
}

/// Each channel of one pixel times that of the other, as fractions of 255.
#[inline]
pub(super) fn multiply(a: u32, b: u32) -> u32 {
    each_channel(a, b, |a, b| mul255(a as u8, b as u8).into())
}

/// The text was not a colour.
#[derive(Debug)]
pub struct ParseColorError(String);

impl fmt::Display for ParseColorError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "expected a CSS colour, such as #rrggbb, red or rgb(0 0 0 / 50%), found {:?}",
            self.0
        )
    }
}

impl std::error::Error for ParseColorError {}

impl FromStr for Color {
    type Err = ParseColorError;

    /// Reads a CSS colour: hex, a name, `rgb()`, `hsl()` and the like, in either letter case.
    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let parsed = color::parse_color(text.trim())
            .map_err(|_| ParseColorError(text.chars().take(40).collect()))?;
        let color::Rgba8 { r, g, b, a } = parsed.to_alpha_color::<color::Srgb>().to_rgba8();
        Ok(Self { r, g, b, a })
    }
}

impl fmt::Display for Color {
    /// Writes `#rrggbbaa`.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "#{:02x}{:02x}{:02x}{:02x}", self.r, self.g, self.b, self.a)
    }
}
