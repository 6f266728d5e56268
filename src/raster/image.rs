//! An image that owns its pixels.

use std::fmt;
use std::num::NonZeroUsize;
use std::ptr::NonNull;
use std::sync::Arc;

use super::aligned::AlignedBuffer;
use super::fast::Crops;
use super::{Canvas, Color, Rect, Size};

/// The greatest width or height of an image or canvas.
pub const MAX_SIDE: usize = 16_383;
/// The most pixels in an image or canvas: those of 8192x8192, which take 256 MiB.
pub const MAX_PIXELS: usize = 8192 * 8192;

/// The zeros after an image's pixels, so that a vector or two can be loaded from any of them.
const PADDING: usize = 32;

/// Why there can be no image or canvas of some size.
#[derive(Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum SizeError {
    /// A side is zero, or the size is past [`MAX_SIDE`] or [`MAX_PIXELS`].
    OutOfRange(usize, usize),
    /// The system would not give the memory for this width and height.
    Memory(usize, usize),
    /// The buffer does not fit the size given for it.
    Buffer {
        /// The buffer's length, in pixels.
        len: usize,
        /// The width asked for.
        width: usize,
        /// The height asked for.
        height: usize,
        /// The distance between rows asked for.
        stride: usize,
    },
}

impl fmt::Display for SizeError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::OutOfRange(w, h) => write!(
                f,
                "{w}x{h} pixels is outside the limits: 1 to {MAX_SIDE} a side, \
                 and no more pixels than 8192x8192"
            ),
            Self::Memory(w, h) => write!(f, "there is not enough memory for {w}x{h} pixels"),
            Self::Buffer { len, width, height, stride } => write!(
                f,
                "a buffer of {len} pixels does not fit {width}x{height} with rows {stride} apart"
            ),
        }
    }
}

impl std::error::Error for SizeError {}

/// The number of pixels in an image of this size, if it is allowed.
pub(crate) fn checked_area(width: usize, height: usize) -> Result<usize, SizeError> {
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
///
/// Clones are cheap: they share their pixels until one of them is changed.
#[derive(Clone)]
pub struct Image {
    size: Size,
    shared: Arc<Shared>,
}

struct Shared {
    buffer: AlignedBuffer,
    opacity: Opacity,
    /// What the shortcuts have learnt of its sprites. `None` unless it is classified.
    crops: Option<Crops>,
}

impl Clone for Shared {
    /// The copy is about to be changed, so nothing that is known of its pixels will hold.
    fn clone(&self) -> Self {
        Self { buffer: self.buffer.clone(), opacity: Opacity::Soft, crops: None }
    }
}

impl Image {
    /// A transparent image.
    pub fn new(width: usize, height: usize) -> Result<Self, SizeError> {
        let buffer = AlignedBuffer::zeroed(checked_area(width, height)? + PADDING)
            .ok_or(SizeError::Memory(width, height))?;
        let shared = Arc::new(Shared { buffer, opacity: Opacity::Soft, crops: None });
        Ok(Self { size: Size::new(width as i32, height as i32), shared })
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

    fn from_items<T>(
        items: &[T],
        width: usize,
        height: usize,
        color: impl Fn(&T) -> Color,
    ) -> Result<Self, SizeError> {
        if items.len() != checked_area(width, height)? {
            return Err(SizeError::Buffer { len: items.len(), width, height, stride: width });
        }
        Self::from_fn(width, height, |x, y| color(&items[y * width + x]))
    }

    /// An opaque copy of a buffer in minifb's `0x00RRGGBB` form. The top byte is ignored.
    pub fn from_0rgb(pixels: &[u32], width: usize, height: usize) -> Result<Self, SizeError> {
        Self::from_items(pixels, width, height, |&pixel| Color::rgb(pixel))
    }

    /// An image from straight-alpha red, green, blue and alpha bytes, as in an `ImageData`.
    pub fn from_rgba(bytes: &[u8], width: usize, height: usize) -> Result<Self, SizeError> {
        Self::from_items(bytes.as_chunks().0, width, height, |&[r, g, b, a]| Color { r, g, b, a })
    }

    /// Likewise from premultiplied bytes, such as those of tiny-skia's `Pixmap::data`.
    pub fn from_premultiplied_rgba(
        bytes: &[u8],
        width: usize,
        height: usize,
    ) -> Result<Self, SizeError> {
        Self::from_items(bytes.as_chunks().0, width, height, |&[r, g, b, a]| {
            Color::from_premultiplied(u32::from_be_bytes([a, r, g, b]))
        })
    }

    /// Its straight-alpha red, green, blue and alpha bytes, as `getImageData` gives them.
    pub fn to_rgba(&self) -> Vec<u8> {
        let mut bytes = Vec::with_capacity(4 * self.pixels().len());
        (0..self.height()).for_each(|y| super::png::append_rgba(self.row(y), &mut bytes));
        bytes
    }

    /// A copy with every colour passed through `change`.
    pub fn recolored(&self, change: impl Fn(Color) -> Color) -> Self {
        let mut image = self.clone();
        for pixel in image.pixels_mut().iter_mut().filter(|pixel| **pixel != 0) {
            *pixel = change(Color::from_premultiplied(*pixel)).premultiply();
        }
        image.classified()
    }

    /// Says that the image is finished, so that it is worth learning how to draw it quickly.
    ///
    /// Images from files and functions come classified. One that has been drawn on does not.
    pub fn classified(mut self) -> Self {
        self.classify();
        self
    }

    pub(crate) fn classify(&mut self) {
        if self.shared.crops.is_none() {
            let (opacity, area) = (Opacity::of(self.pixels()), self.pixels().len());
            let shared = Arc::make_mut(&mut self.shared);
            (shared.opacity, shared.crops) = (opacity, Some(Crops::new(area)));
        }
    }

    /// The class found by [`classified`](Self::classified), or `Soft` if it changed since.
    #[inline]
    pub fn opacity(&self) -> Opacity {
        self.shared.opacity
    }

    /// Width in pixels.
    #[inline]
    pub fn width(&self) -> usize {
        self.size.w as usize
    }

    /// Height in pixels.
    #[inline]
    pub fn height(&self) -> usize {
        self.size.h as usize
    }

    /// Its width and height.
    #[inline]
    pub fn size(&self) -> Size {
        self.size
    }

    /// The whole image as a rectangle.
    #[inline]
    pub fn bounds(&self) -> Rect {
        self.size.at(0, 0)
    }

    /// All pixels. Those of an opaque image can go to minifb as they are.
    #[inline]
    pub fn pixels(&self) -> &[u32] {
        &self.padded_pixels()[..self.width() * self.height()]
    }

    /// All pixels, to change. No colour channel should exceed its pixel's alpha.
    pub fn pixels_mut(&mut self) -> &mut [u32] {
        let (area, shared) = (self.width() * self.height(), Arc::make_mut(&mut self.shared));
        (shared.opacity, shared.crops) = (Opacity::Soft, None);
        &mut shared.buffer[..area]
    }

    /// The pixels of row `y`.
    ///
    /// # Panics
    /// If there is no such row.
    #[inline]
    pub fn row(&self, y: usize) -> &[u32] {
        &self.pixels()[y * self.width()..][..self.width()]
    }

    /// The pixel at (`x`, `y`).
    ///
    /// # Panics
    /// If that is outside the image.
    #[inline]
    pub fn pixel(&self, x: usize, y: usize) -> u32 {
        self.row(y)[x]
    }

    /// A canvas that draws on this image: an offscreen canvas, or a layer.
    pub fn canvas(&mut self) -> Canvas<'_> {
        let (width, height) = (self.width(), self.height());
        Canvas::new(self.pixels_mut(), width, height)
            .expect("an image has a valid size")
            .with_alpha()
    }

    /// The box around the pixels in `rect` that are not empty, if there are any.
    pub fn ink_in(&self, rect: Rect) -> Option<Rect> {
        let (rect, inked) = (rect.intersection(self.bounds())?, |pixel: &u32| *pixel != 0);
        let span = |y: i32| {
            let row = &self.row(y as usize)[rect.x as usize..rect.right() as usize];
            let (left, right) = (row.iter().position(inked)?, row.iter().rposition(inked)? + 1);
            Some(Rect::new(rect.x + left as i32, y, (right - left) as i32, 1))
        };
        (rect.y..rect.bottom()).filter_map(span).reduce(Rect::union)
    }

    /// Whether the two are clones, and neither has changed since.
    #[inline]
    pub(crate) fn shares_pixels_with(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.shared, &other.shared)
    }

    /// A number that only its clones share, for as long as one of them lives unchanged.
    #[inline]
    pub(crate) fn identity(&self) -> NonZeroUsize {
        NonNull::from(&*self.shared).addr()
    }

    /// Whether changing it would cost a copy.
    pub(crate) fn is_shared(&self) -> bool {
        Arc::strong_count(&self.shared) > 1
    }

    /// The pixels, and enough zeros after them for a vector to start at any of them.
    #[inline]
    pub(super) fn padded_pixels(&self) -> &[u32] {
        &self.shared.buffer
    }

    #[inline]
    pub(super) fn crops(&self) -> Option<&Crops> {
        self.shared.crops.as_ref()
    }
}

impl PartialEq for Image {
    fn eq(&self, other: &Self) -> bool {
        self.shares_pixels_with(other) || self.size == other.size && self.pixels() == other.pixels()
    }
}

impl Eq for Image {}

impl fmt::Debug for Image {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Image({}x{}, {:?})", self.size.w, self.size.h, self.opacity())
    }
}
