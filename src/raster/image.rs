//! An image that owns its pixels.

use std::fmt;

use super::{Canvas, Color, Rect, source::Rows};

/// The greatest width or height of an image or canvas.
pub const MAX_SIDE: usize = 16_383;
/// The most pixels in an image or canvas: those of 8192x8192, which take 256 MiB.
pub const MAX_PIXELS: usize = 8192 * 8192;

/// A size that no image or canvas can have.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum SizeError {
    /// A side is zero, or the size is past [`MAX_SIDE`] or [`MAX_PIXELS`].
    #[error(
        "{0}x{1} pixels is outside the limits: 1 to {MAX_SIDE} a side, \
         and no more pixels than 8192x8192"
    )]
    OutOfRange(usize, usize),
    /// The buffer does not fit the size given for it.
    #[error("a buffer of {len} pixels does not fit {width}x{height} with rows {stride} apart")]
    Buffer {
        /// The buffer's length.
        len: usize,
        /// The width asked for.
        width: usize,
        /// The height asked for.
        height: usize,
        /// The distance between rows asked for.
        stride: usize,
    },
}

/// The number of pixels in an image of this size, if it is allowed.
pub(super) fn checked_area(width: usize, height: usize) -> Result<usize, SizeError> {
    let sides = 1..=MAX_SIDE;
    let allowed = sides.contains(&width) && sides.contains(&height) && width * height <= MAX_PIXELS;
    allowed.then(|| width * height).ok_or(SizeError::OutOfRange(width, height))
}

/// What kinds of alpha some pixels have. The fewer, the cheaper they are to draw.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Opacity {
    /// All are opaque, so drawing is copying.
    Opaque,
    /// Each is opaque or empty, so drawing is choosing.
    Cutout,
    /// Some may be translucent, so drawing is blending.
    Soft,
}

impl Opacity {
    /// The class of these pixels.
    pub fn of(pixels: &[u32]) -> Self {
        let (mut empty, mut soft) = (false, false);
        for &pixel in pixels {
            empty |= pixel == 0;
            soft |= pixel != 0 && pixel >> 24 != 255;
        }
        match (soft, empty) {
            (true, _) => Self::Soft,
            (false, true) => Self::Cutout,
            (false, false) => Self::Opaque,
        }
    }
}

/// A rectangle of premultiplied `0xAARRGGBB` pixels, row by row.
pub struct Image {
    width: usize,
    height: usize,
    buffer: AlignedBuffer,
    opacity: Opacity,
}

impl Image {
    /// A transparent image.
    pub fn new(width: usize, height: usize) -> Result<Self, SizeError> {
        let mut buffer = AlignedBuffer::default();
        buffer.reserve(checked_area(width, height)?);
        Ok(Self { width, height, buffer, opacity: Opacity::Soft })
    }

    /// An image whose pixel at (x, y) has the colour `color_at(x, y)`.
    pub fn from_fn(
        width: usize,
        height: usize,
        mut color_at: impl FnMut(usize, usize) -> Color,
    ) -> Result<Self, SizeError> {
        let mut image = Self::new(width, height)?;
        for (y, row) in image.pixels_mut().chunks_exact_mut(width).enumerate() {
            for (x, pixel) in row.iter_mut().enumerate() {
                *pixel = color_at(x, y).premultiply();
            }
        }
        Ok(image.classified())
    }

    /// An opaque copy of a buffer in minifb's `0x00RRGGBB` form. The top byte is ignored.
    pub fn from_0rgb(pixels: &[u32], width: usize, height: usize) -> Result<Self, SizeError> {
        if pixels.len() != checked_area(width, height)? {
            return Err(SizeError::Buffer { len: pixels.len(), width, height, stride: width });
        }
        Self::from_fn(width, height, |x, y| Color::rgb(pixels[y * width + x]))
    }

    /// A copy with every colour passed through `change`.
    pub fn recolored(&self, change: impl Fn(Color) -> Color) -> Self {
        let mut image = self.clone();
        for pixel in image.pixels_mut().iter_mut().filter(|pixel| **pixel != 0) {
            *pixel = change(Color::from_premultiplied(*pixel)).premultiply();
        }
        image.classified()
    }

    /// Looks at every pixel once, so that later draws can take the cheapest way.
    ///
    /// Images from files and functions come classified. One that has been drawn on does not.
    pub fn classified(mut self) -> Self {
        self.opacity = Opacity::of(self.pixels());
        self
    }

    /// The class found by [`classified`](Self::classified), or `Soft` if it changed since.
    #[inline]
    pub fn opacity(&self) -> Opacity {
        self.opacity
    }

    /// Width in pixels.
    #[inline]
    pub fn width(&self) -> usize {
        self.width
    }

    /// Height in pixels.
    #[inline]
    pub fn height(&self) -> usize {
        self.height
    }

    /// The whole image as a rectangle.
    #[inline]
    pub fn bounds(&self) -> Rect {
        Rect::new(0, 0, self.width as i32, self.height as i32)
    }

    /// All pixels. Those of an opaque image can go to minifb as they are.
    #[inline]
    pub fn pixels(&self) -> &[u32] {
        self.buffer.get(self.width * self.height)
    }

    /// All pixels, to change. No colour channel should exceed its pixel's alpha.
    pub fn pixels_mut(&mut self) -> &mut [u32] {
        self.opacity = Opacity::Soft;
        self.buffer.reserve(self.width * self.height)
    }

    /// The pixels of row `y`.
    ///
    /// # Panics
    /// If there is no such row.
    #[inline]
    pub fn row(&self, y: usize) -> &[u32] {
        &self.pixels()[y * self.width..][..self.width]
    }

    /// The pixel at (`x`, `y`).
    ///
    /// # Panics
    /// If that is outside the image.
    #[inline]
    pub fn pixel(&self, x: usize, y: usize) -> u32 {
        self.row(y)[x]
    }

    /// A canvas that draws on this image.
    pub fn canvas(&mut self) -> Canvas<'_> {
        let (width, height) = (self.width, self.height);
        Canvas::new(self.pixels_mut(), width, height).expect("an image has a valid size")
    }

    #[inline]
    pub(super) fn rows(&self) -> Rows<'_> {
        Rows { pixels: self.pixels(), stride: self.width as u32 }
    }
}

impl Clone for Image {
    fn clone(&self) -> Self {
        let mut buffer = AlignedBuffer::default();
        buffer.reserve(self.pixels().len()).copy_from_slice(self.pixels());
        Self { buffer, ..*self }
    }
}

impl PartialEq for Image {
    fn eq(&self, other: &Self) -> bool {
        self.width == other.width && self.pixels() == other.pixels()
    }
}

impl Eq for Image {}

impl fmt::Debug for Image {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Image({}x{}, {:?})", self.width, self.height, self.opacity)
    }
}

/// Pixels that begin on a cache line, so that a vector of them straddles no more than it must.
#[derive(Default)]
pub(super) struct AlignedBuffer {
    storage: Vec<u32>,
    start: usize,
}

impl AlignedBuffer {
    const CACHE_LINE: usize = 64;

    /// The first `len` pixels. If there are fewer, all are replaced by zeros.
    #[inline]
    pub fn reserve(&mut self, len: usize) -> &mut [u32] {
        if self.storage.len() < self.start + len {
            self.storage = vec![0; len + Self::CACHE_LINE / size_of::<u32>()];
            let bytes_to_skip = self.storage.as_ptr().addr().wrapping_neg() % Self::CACHE_LINE;
            self.start = bytes_to_skip / size_of::<u32>();
        }
        &mut self.storage[self.start..][..len]
    }

    #[inline]
    fn get(&self, len: usize) -> &[u32] {
        &self.storage[self.start..][..len]
    }
}
