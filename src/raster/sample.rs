//! Stage 3, sample: the colour that a pixel of the canvas sees in the image.
//!
//! The image's pixels are called *texels*, to tell them from the canvas's. A draw works backwards:
//! it sends the centre of each pixel through the inverse transform, and looks at where that lands.

use super::chromium::{self, Formula};
use super::pixel::{channels, from_channels, multiply};
use super::spans::Span;
use super::{Color, Image, Rect, Surface, Transform};

/// How a position between texels becomes a colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Filter {
    /// The texel that it lies in.
    Nearest,
    /// A mean of the four texels around it, each weighted by how near it is.
    Bilinear,
}

/// The way from the canvas back to the image.
#[derive(Clone, Copy, Debug)]
pub(super) struct Sampler {
    /// The texels that may be read. Beyond them, their edge repeats.
    pub readable: Rect,
    /// From the canvas to a position measured from the corner of `readable`.
    pub to_image: Transform,
    pub filter: Filter,
    pub formula: Formula,
}

/// Texels, and what is done to each as it is read.
pub(super) struct Texture<'a> {
    pixels: &'a [u32],
    stride: usize,
    forced_alpha: u32,
    tint: u32,
}

impl<'a> Texture<'a> {
    pub fn of_image(image: &'a Image, tint: Color) -> Self {
        Self {
            pixels: image.pixels(),
            stride: image.width(),
            forced_alpha: 0,
            tint: tint.premultiply(),
        }
    }

    pub fn of_surface(surface: &'a Surface, tint: Color) -> Self {
        let (stride, forced_alpha) = (surface.stride as usize, surface.forced_alpha);
        Self { pixels: surface.pixels, stride, forced_alpha, tint: tint.premultiply() }
    }

    fn texel(&self, x: usize, y: usize) -> u32 {
        let texel = self.pixels[y * self.stride + x] | self.forced_alpha;
        if self.tint == u32::MAX { texel } else { multiply(texel, self.tint) }
    }
}

impl Sampler {
    /// The colour at the pixel `x` of a span.
    pub fn sample(&self, texture: &Texture, span: Span, x: i32) -> u32 {
        // Both have 16 bits of fraction. For bilinear they count from the centre of a texel.
        let [u, v] = chromium::position(self, span.origin, x, span.y);
        let texel = |right: i64, down: i64| {
            let Rect { x, y, w, h } = self.readable;
            let column = ((u >> 16) + right).clamp(0, i64::from(w) - 1) + i64::from(x);
            let row = ((v >> 16) + down).clamp(0, i64::from(h) - 1) + i64::from(y);
            texture.texel(column as usize, row as usize)
        };
        match self.filter {
            Filter::Nearest => texel(0, 0),
            Filter::Bilinear => {
                let block = [texel(0, 0), texel(1, 0), texel(0, 1), texel(1, 1)].map(channels);
                let fractions = [u, v].map(|it| (it & 0xffff) as i32);
                let mean = match self.formula {
                    Formula::General => chromium::fine_bilinear,
                    _ => bilinear,
                };
                from_channels([0, 1, 2, 3].map(|n| mean(block.map(|texel| texel[n]), fractions)))
            }
        }
    }
}

/// One channel of a block of four texels, mixed across and then down, in sixteenths.
fn bilinear(
    [top_left, top_right, bottom_left, bottom_right]: [i32; 4],
    fractions: [i32; 2],
) -> i32 {
    let [across, down] = fractions.map(|fraction| fraction >> 12);
    let top = top_left * (16 - across) + top_right * across;
    let bottom = bottom_left * (16 - across) + bottom_right * across;
    (top * (16 - down) + bottom * down) >> 8
}
