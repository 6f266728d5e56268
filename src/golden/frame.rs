//! Pixels just as a program or a file had them, so that no difference is rounded away.

use std::borrow::Cow;

use crate::raster::{Color, Image, Size, SizeError};

/// A still picture, or one frame of an animation. Only a [`Picture`](super::Picture) gives them out.
#[derive(Clone, Debug)]
pub struct Frame<'a> {
    pub(super) size: Size,
    /// `0xAARRGGBB`, row by row.
    pub(super) pixels: Cow<'a, [u32]>,
    pub(super) is_premultiplied: bool,
    /// The low bytes of each pixel, if its file has 16 bits a channel.
    pub(super) low_bytes: Vec<u32>,
    /// How long it stays up, in an animation.
    pub(super) ms: Option<f64>,
}

impl<'a> Frame<'a> {
    pub(super) fn straight(size: Size, pixels: Vec<u32>) -> Self {
        Self {
            size,
            pixels: pixels.into(),
            is_premultiplied: false,
            low_bytes: Vec::new(),
            ms: None,
        }
    }

    pub(super) fn of(image: &'a Image) -> Self {
        Self {
            pixels: image.pixels().into(),
            is_premultiplied: true,
            ..Self::straight(image.size(), Vec::new())
        }
    }

    /// The same pixels, as a still.
    #[cfg(feature = "cli")]
    pub(crate) fn still(self) -> Self {
        Self { ms: None, ..self }
    }

    pub(super) fn borrowed(&self) -> Frame<'_> {
        Frame { pixels: self.pixels[..].into(), low_bytes: self.low_bytes.clone(), ..*self }
    }

    fn premultiplied(&self, index: usize) -> u32 {
        let [a, r, g, b] = self.pixels[index].to_be_bytes();
        if self.is_premultiplied { self.pixels[index] } else { Color { r, g, b, a }.premultiply() }
    }

    /// A pixel as a PNG file holds it.
    pub(super) fn rgba(&self, index: usize) -> [u8; 4] {
        let pixel = self.pixels[index];
        if self.is_premultiplied && pixel >> 24 != 255 {
            let Color { r, g, b, a } = Color::from_premultiplied(pixel);
            return [r, g, b, a];
        }
        pixel.rotate_left(8).to_be_bytes()
    }

    /// How far apart two pixels are: their largest difference in a premultiplied channel. If both
    /// are known more finely than that and differ there, it is at least 1.
    pub(super) fn distance(&self, index: usize, other: &Frame, other_index: usize) -> u8 {
        let channels = self
            .premultiplied(index)
            .to_ne_bytes()
            .into_iter()
            .zip(other.premultiplied(other_index).to_ne_bytes());
        // At 16 bits, an 8-bit level is that byte twice.
        let exact = |frame: &Frame, index: usize| {
            (frame.pixels[index], *frame.low_bytes.get(index).unwrap_or(&frame.pixels[index]))
        };
        let differs = !self.is_premultiplied
            && !other.is_premultiplied
            && exact(self, index) != exact(other, other_index);
        channels.fold(differs.into(), |worst, (a, b)| worst.max(a.abs_diff(b)))
    }

    /// A quick way to know that a row has no differences. The frames must be of one size.
    pub(super) fn has_same_row(&self, other: &Frame, y: usize) -> bool {
        let row = y * self.size.w as usize..(y + 1) * self.size.w as usize;
        let pixels = &self.pixels[row.clone()];
        // Straight and premultiplied pixels are alike only where they are opaque.
        let means_the_same = || {
            self.is_premultiplied == other.is_premultiplied
                || pixels.iter().fold(!0, |all, pixel| all & pixel) >> 24 == 255
        };
        *pixels == other.pixels[row.clone()]
            && self.low_bytes.get(row.clone()) == other.low_bytes.get(row)
            && means_the_same()
    }

    pub(super) fn to_image(&self) -> Result<Image, SizeError> {
        let mut image = Image::new(self.size.w as usize, self.size.h as usize)?;
        for (index, pixel) in image.pixels_mut().iter_mut().enumerate() {
            *pixel = self.premultiplied(index);
        }
        Ok(image)
    }

    /// Refuses premultiplied pixels that are not, since no PNG file could hold them.
    pub(super) fn checked(self) -> Result<Self, String> {
        let is_too_bright =
            |pixel: &u32| pixel.to_be_bytes().into_iter().max() > Some((pixel >> 24) as u8);
        match self
            .pixels
            .iter()
            .position(|pixel| self.is_premultiplied && pixel >> 24 != 255 && is_too_bright(pixel))
        {
            Some(index) => {
                let (x, y) = (index as i32 % self.size.w, index as i32 / self.size.w);
                Err(format!(
                    "the pixel at ({x}, {y}) has more colour than alpha, so it is not premultiplied"
                ))
            }
            None => Ok(self),
        }
    }
}
