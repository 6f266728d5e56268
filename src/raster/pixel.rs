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

/// The text was not a colour.
#[derive(Debug, thiserror::Error)]
#[error("expected a colour as #rgb, #rgba, #rrggbb or #rrggbbaa, found {0:?}")]
pub struct ParseColorError(String);

impl FromStr for Color {
    type Err = ParseColorError;

    /// Reads `#rgb`, `#rgba`, `#rrggbb` or `#rrggbbaa`, in either letter case.
    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let error = || ParseColorError(text.chars().take(40).collect());
        let hex = text.trim().strip_prefix('#').ok_or_else(error)?;
        let digits: Option<Vec<u8>> = hex.chars().map(|c| Some(c.to_digit(16)? as u8)).collect();
        let digits = digits.ok_or_else(error)?;
        let digits_per_channel = match digits.len() {
            3 | 4 => 1,
            6 | 8 => 2,
            _ => return Err(error()),
        };
        let mut channels = [255; 4];
        for (channel, digits) in channels.iter_mut().zip(digits.chunks(digits_per_channel)) {
            *channel = digits[0] * 16 + digits[digits_per_channel - 1];
        }
        let [r, g, b, a] = channels;
        Ok(Self { r, g, b, a })
    }
}

impl fmt::Display for Color {
    /// Writes `#rrggbbaa`.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "#{:02x}{:02x}{:02x}{:02x}", self.r, self.g, self.b, self.a)
    }
}
