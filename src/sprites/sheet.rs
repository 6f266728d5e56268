//! A sheet is one image that holds many sprites.

use std::fmt;

use crate::raster::{Color, Image, Rect, Size};

/// An image to crop sprites from. Clones share the pixels.
#[derive(Clone, Debug, PartialEq)]
pub struct Sheet(Image);

/// A rectangle does not lie wholly on a sheet.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct OffSheet {
    /// The rectangle.
    pub rect: Rect,
    /// The sheet's size.
    pub sheet: Size,
}

impl fmt::Display for OffSheet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { rect: Rect { x, y, w, h }, sheet } = *self;
        write!(f, "{w}x{h} at ({x}, {y}) is off a sheet of {}x{}", sheet.w, sheet.h)
    }
}

impl std::error::Error for OffSheet {}

impl Sheet {
    /// Makes a sheet of an image.
    pub fn new(image: Image) -> Self {
        Self(image.classified())
    }

    /// A sheet from a PNG built into the program with `include_bytes!`.
    ///
    /// # Panics
    /// If the bytes are not a PNG.
    pub fn embedded(png: &'static [u8]) -> Self {
        Self(Image::from_png(png).expect("an embedded sheet is a valid PNG"))
    }

    /// The whole sheet.
    #[inline]
    pub fn image(&self) -> &Image {
        &self.0
    }

    /// The sprite in `rect`, which must lie wholly on the sheet.
    pub fn try_sprite(&self, rect: Rect) -> Result<Sprite, OffSheet> {
        match self.0.bounds().encloses(rect) && rect.w >= 0 && rect.h >= 0 {
            true => Ok(Sprite {
                image: self.0.clone(),
                source: rect,
                offset: (0, 0),
                size: rect.size(),
            }),
            false => Err(OffSheet { rect, sheet: self.0.size() }),
        }
    }

    /// The sprite in the part of `rect` that lies on the sheet. If no part does, it is a magenta
    /// chequerboard, so that the mistake shows.
    pub fn sprite(&self, rect: Rect) -> Sprite {
        if rect.is_empty() || rect.overlaps(self.0.bounds()) {
            return self.try_sprite(rect.clipped(self.0.bounds())).expect("it is cut to the sheet");
        }
        let square = |x: usize, y: usize| Color::rgb([0xff00ff, 0x000000][(x / 4 + y / 4) % 2]);
        let image = Image::from_fn(rect.w.min(256) as usize, rect.h.min(256) as usize, square);
        Sprite::from(image.expect("it is small"))
    }

    /// `N` sprites side by side, each the size of the `first`.
    pub fn strip<const N: usize>(&self, first: Rect) -> [Sprite; N] {
        std::array::from_fn(|n| self.sprite(first.moved(n as i32 * first.w, 0)))
    }
}

/// A rectangle of a sheet. Clones are cheap.
#[derive(Clone, Debug)]
pub struct Sprite {
    image: Image,
    source: Rect,
    /// Where `source` lies within `size`, if a packer has trimmed its margins.
    pub(super) offset: (i32, i32),
    size: Size,
}

impl From<Image> for Sprite {
    /// The whole image as a sprite.
    fn from(image: Image) -> Self {
        Self {
            source: image.bounds(),
            offset: (0, 0),
            size: image.size(),
            image: image.classified(),
        }
    }
}

impl Sprite {
    /// Its sheet.
    #[inline]
    pub fn image(&self) -> &Image {
        &self.image
    }

    /// Where it lies on its sheet.
    #[inline]
    pub fn source(&self) -> Rect {
        self.source
    }

    /// Its size, with any margins that were trimmed.
    #[inline]
    pub fn size(&self) -> Size {
        self.size
    }

    /// The same sprite with empty margins: it lies at (`x`, `y`) in a frame of `size`.
    pub fn untrimmed(self, x: i32, y: i32, size: Size) -> Self {
        Self { offset: (x, y), size, ..self }
    }

    /// Its mirror image, on a new sheet of its own. Do this when loading, not in every frame.
    pub fn mirrored(&self) -> Self {
        let (Rect { w, .. }, (x, y)) = (self.source, self.offset);
        self.rearranged(self.source.size(), |x, y| (w - 1 - x, y)).untrimmed(
            self.size.w - w - x,
            y,
            self.size,
        )
    }

    /// A sprite of `size`, whose pixel (x, y) is this one's pixel `from(x, y)`.
    pub(super) fn rearranged(&self, size: Size, from: impl Fn(i32, i32) -> (i32, i32)) -> Self {
        let color = |x: usize, y: usize| {
            let (x, y) = from(x as i32, y as i32);
            Color::from_premultiplied(
                self.image.pixel((self.source.x + x) as usize, (self.source.y + y) as usize),
            )
        };
        Image::from_fn(size.w as usize, size.h as usize, color)
            .map_or_else(|_| self.clone(), Self::from)
    }

    /// The box around its visible pixels, measured from its own corner.
    pub fn ink(&self) -> Rect {
        let (x, y) = (self.offset.0 - self.source.x, self.offset.1 - self.source.y);
        self.image.ink_in(self.source).map_or_else(Rect::default, |ink| ink.moved(x, y))
    }
}
