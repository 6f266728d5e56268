//! The forms in which a program can hand over its pixels.

use super::frame::Frame;
use crate::raster::{Image, Size, checked_area};

/// Something that can be compared with a reference: an [`&Image`](Image), a [`Buffer`] or [`Frames`].
pub trait Picture {
    /// Its frames, of which a still picture has one, or what is wrong with it. For a type of your
    /// own, hand this on to an `Image` or a `Frames` that it holds.
    fn frames(&self) -> Result<Vec<Frame<'_>>, String>;
}

impl Picture for Image {
    fn frames(&self) -> Result<Vec<Frame<'_>>, String> {
        Ok(vec![Frame::of(self).checked()?])
    }
}

impl<P: Picture> Picture for &P {
    fn frames(&self) -> Result<Vec<Frame<'_>>, String> {
        P::frames(self)
    }
}

/// A program's own pixels, row by row with no gaps. It must hold exactly `width * height` of them.
#[derive(Clone, Copy, Debug)]
pub struct Buffer<'a> {
    data: Data<'a>,
    width: usize,
    height: usize,
}

#[derive(Clone, Copy, Debug)]
enum Data<'a> {
    Xrgb(&'a [u32]),
    Rgba(&'a [u8]),
    PremultipliedRgba(&'a [u8]),
    Rgb(&'a [u8]),
    Rgb565(&'a [u16]),
    Rgb565Bytes(&'a [u8], fn([u8; 2]) -> u16),
}

impl<'a> Buffer<'a> {
    /// Opaque `0x00RRGGBB`, as minifb and softbuffer have it. The top byte is ignored.
    pub fn new(pixels: &'a [u32], width: usize, height: usize) -> Self {
        Self { data: Data::Xrgb(pixels), width, height }
    }

    /// Bytes of red, green, blue and straight alpha, as `image` and `pixels` have them.
    pub fn rgba(bytes: &'a [u8], width: usize, height: usize) -> Self {
        Self { data: Data::Rgba(bytes), width, height }
    }

    /// The same bytes premultiplied, as tiny-skia has them.
    pub fn premultiplied_rgba(bytes: &'a [u8], width: usize, height: usize) -> Self {
        Self { data: Data::PremultipliedRgba(bytes), width, height }
    }

    /// Bytes of red, green and blue.
    pub fn rgb(bytes: &'a [u8], width: usize, height: usize) -> Self {
        Self { data: Data::Rgb(bytes), width, height }
    }

    /// Five bits of red, six of green and five of blue, as small displays have them.
    pub fn rgb565(pixels: &'a [u16], width: usize, height: usize) -> Self {
        Self { data: Data::Rgb565(pixels), width, height }
    }

    /// The same as bytes, with the low one first.
    pub fn rgb565_le(bytes: &'a [u8], width: usize, height: usize) -> Self {
        Self { data: Data::Rgb565Bytes(bytes, u16::from_le_bytes), width, height }
    }

    /// The same as bytes, with the high one first.
    pub fn rgb565_be(bytes: &'a [u8], width: usize, height: usize) -> Self {
        Self { data: Data::Rgb565Bytes(bytes, u16::from_be_bytes), width, height }
    }

    /// Turns each `N` items into a pixel.
    fn convert<T: Copy, const N: usize>(
        &self,
        items: &[T],
        pixel: impl Fn([T; N]) -> u32,
    ) -> Result<Vec<u32>, String> {
        let Self { width, height, .. } = *self;
        let needed = N * checked_area(width, height).map_err(|error| error.to_string())?;
        if items.len() != needed {
            let unit = if size_of::<T>() == 1 { "bytes" } else { "pixels" };
            return Err(format!(
                "{width}x{height} needs {needed} {unit}, but the buffer has {}",
                items.len()
            ));
        }
        Ok(items.as_chunks().0.iter().copied().map(pixel).collect())
    }
}

/// Each channel's top bits are repeated below it, so that white stays white.
fn widen_565(pixel: u16) -> u32 {
    let [r, g, b] = [pixel >> 11, pixel >> 5 & 63, pixel & 31].map(|level| level as u8);
    u32::from_be_bytes([255, r << 3 | r >> 2, g << 2 | g >> 4, b << 3 | b >> 2])
}

impl Picture for Buffer<'_> {
    fn frames(&self) -> Result<Vec<Frame<'_>>, String> {
        let pixels = match self.data {
            Data::Xrgb(pixels) => self.convert(pixels, |[pixel]| pixel | 0xff00_0000),
            Data::Rgba(bytes) | Data::PremultipliedRgba(bytes) => {
                self.convert(bytes, |[r, g, b, a]| u32::from_be_bytes([a, r, g, b]))
            }
            Data::Rgb(bytes) => self.convert(bytes, |[r, g, b]| u32::from_be_bytes([255, r, g, b])),
            Data::Rgb565(pixels) => self.convert(pixels, |[pixel]| widen_565(pixel)),
            Data::Rgb565Bytes(bytes, read) => self.convert(bytes, |pair| widen_565(read(pair))),
        };
        let frame = Frame::straight(Size::new(self.width as i32, self.height as i32), pixels?);
        Ok(vec![
            Frame { is_premultiplied: matches!(self.data, Data::PremultipliedRgba(_)), ..frame }
                .checked()?,
        ])
    }
}

/// An animation. Its reference is an animated PNG, which any browser plays.
///
/// ```no_run
/// # use blitcade::golden::{Buffer, Frames, assert_matches};
/// let (mut pixels, mut frames) = (vec![0; 32 * 32], Frames::new());
/// for step in 0..32 {
///     pixels[step * 33] = 0xffffff;
///     frames.push(Buffer::new(&pixels, 32, 32), 40);
/// }
/// assert_matches(frames, "tests/golden/line.png");
/// ```
#[derive(Clone, Debug, Default)]
pub struct Frames {
    frames: Vec<Frame<'static>>,
    problem: Option<String>,
}

impl Frames {
    /// An animation with no frames yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a copy of a picture, which stays up for `ms` milliseconds.
    pub fn push(&mut self, picture: impl Picture, ms: u16) {
        match picture.frames() {
            Ok(frames) => self.frames.extend(frames.into_iter().map(|it| Frame {
                pixels: it.pixels.into_owned().into(),
                ms: Some(ms.into()),
                ..it
            })),
            Err(problem) => {
                _ = self
                    .problem
                    .get_or_insert(format!("frame {}: {problem}", self.frames.len() + 1))
            }
        }
    }
}

impl Picture for Frames {
    fn frames(&self) -> Result<Vec<Frame<'_>>, String> {
        match (&self.problem, self.frames.first()) {
            (Some(problem), _) => Err(problem.clone()),
            (_, None) => Err("the animation has no frames".into()),
            (_, Some(first)) if self.frames.iter().any(|it| it.size != first.size) => {
                Err("its frames are not all of one size".into())
            }
            _ => Ok(self.frames.iter().map(Frame::borrowed).collect()),
        }
    }
}
