//! Carries out a placement: clips it, and sends it on to be sampled and blended.

use std::cell::RefCell;

use super::blend::{Mix, Replace, fade_pixel};
use super::coverage::patches;
use super::placement::{Placement, Unscaled};
use super::rows::{Rows, Target};
use super::sample::Mapping;
use super::transform::Edges;
use super::{Opacity, Rect, SimdLevel};

/// How an image is drawn, apart from where.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Style {
    pub alpha: u8,
    pub smoothing: bool,
    /// The class of the pixels that the draw can read.
    pub opacity: Opacity,
}

/// The pixels of a canvas. Every `clip` and `area` given to it lies within them.
pub(super) struct Surface<'a> {
    pub pixels: &'a mut [u32],
    pub stride: usize,
    pub level: SimdLevel,
}

thread_local! {
    /// Holds a draw's samples when they cannot go straight to the canvas.
    static SAMPLES: RefCell<Vec<u32>> = const { RefCell::new(Vec::new()) };
}

impl Surface<'_> {
    #[inline(always)]
    pub fn target(&mut self, area: Rect) -> Target<'_> {
        let start = area.y as usize * self.stride + area.x as usize;
        let (width, height) = (area.w as usize, area.h as usize);
        let Self { stride, level, .. } = *self;
        Target { pixels: &mut self.pixels[start..], stride, width, height, level }
    }

    /// Fills a rectangle with soft edges.
    pub fn fill(&mut self, edges: Edges, clip: Rect, pixel: u32) {
        for (patch, coverage) in patches(edges, clip) {
            self.target(patch).fill(fade_pixel(pixel, coverage));
        }
    }

    #[inline(always)]
    pub fn draw_unscaled(&mut self, image: Rows, unscaled: Unscaled, clip: Rect, style: Style) {
        if let Some((area, source)) = visible_part(image, unscaled, clip) {
            lay(self.target(area), source, style, unscaled.plain);
        }
    }

    /// Draws from another image.
    pub fn draw(&mut self, image: Rows, placement: Placement, clip: Rect, style: Style) {
        match placement {
            Placement::Unscaled(unscaled) => self.draw_unscaled(image, unscaled, clip, style),
            Placement::Sampled(edges, mapping) => {
                if let Some(area) = edges.hard(clip) {
                    mapping.draw(image, area, self.target(area), style.opacity, style.alpha);
                }
            }
            Placement::Thin(..) => self.draw_buffered(Some(image), placement, clip, style),
        }
    }

    /// Draws from `image`, or from the surface itself if that is `None`.
    ///
    /// Every sample is taken before any pixel changes. For a canvas drawn on itself that equals
    /// copying it first, but costs only as much as is visible.
    pub fn draw_buffered(
        &mut self,
        image: Option<Rows>,
        placement: Placement,
        clip: Rect,
        style: Style,
    ) {
        SAMPLES.with_borrow_mut(|samples| {
            let level = self.level;
            let image = image.unwrap_or(Rows { pixels: self.pixels, stride: self.stride });
            samples.clear();
            for (patch, _) in placement.patches(clip) {
                let (width, height, start) = (patch.w as usize, patch.h as usize, samples.len());
                samples.resize(start + width * height, 0);
                let pixels = &mut samples[start..];
                placement.sample(
                    image,
                    patch,
                    Target { pixels, stride: width, width, height, level },
                );
            }

            let plain = matches!(placement, Placement::Unscaled(Unscaled { plain: true, .. }));
            let mut pixels = &samples[..];
            for (patch, coverage) in placement.patches(clip) {
                let source = Rows { pixels, stride: patch.w as usize };
                match coverage {
                    255 => lay(self.target(patch), source, style, plain),
                    weight => self.target(patch).blend(source, Mix { alpha: style.alpha, weight }),
                }
                pixels = &pixels[(patch.w * patch.h) as usize..];
            }
        });
    }
}

impl Placement {
    /// The visible rectangles, each with its coverage.
    fn patches(self, clip: Rect) -> impl Iterator<Item = (Rect, u8)> {
        let (hard, soft) = match self {
            Self::Unscaled(unscaled) => (unscaled.area().intersection(clip), None),
            Self::Sampled(edges, _) => (edges.hard(clip), None),
            Self::Thin(edges, _) => (None, Some(patches(edges, clip))),
        };
        hard.map(|area| (area, 255)).into_iter().chain(soft.into_iter().flatten())
    }

    /// Overwrites `out` with the samples for one of its patches.
    fn sample(self, image: Rows, patch: Rect, out: Target) {
        match self {
            Self::Unscaled(unscaled) => out.blend(unscaled.source_for(image, patch), Replace),
            Self::Sampled(_, mapping) | Self::Thin(_, mapping) => {
                Mapping::draw(mapping, image, patch, out, Opacity::Opaque, 255);
            }
        }
    }
}

impl Unscaled {
    #[inline(always)]
    fn area(self) -> Rect {
        self.source.size().at(self.x, self.y)
    }

    /// The pixels of `image` that land on `area`.
    #[inline(always)]
    fn source_for(self, image: Rows, area: Rect) -> Rows {
        image.from(self.source.x + (area.x - self.x), self.source.y + (area.y - self.y))
    }
}

#[inline(always)]
fn visible_part(image: Rows, unscaled: Unscaled, clip: Rect) -> Option<(Rect, Rows)> {
    let area = unscaled.area().intersection(clip)?;
    Some((area, unscaled.source_for(image, area)))
}

#[inline(always)]
fn lay(target: Target, source: Rows, style: Style, plain: bool) {
    match style.alpha {
        0 => {}
        weight if plain && weight < 255 => target.blend(source, Mix { alpha: 255, weight }),
        alpha => target.draw(source, style.opacity, alpha),
    }
}
