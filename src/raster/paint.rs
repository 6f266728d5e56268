//! Carries out a placement: clips it, and sends it on to be sampled and blended.

use std::cell::RefCell;

use super::blend::{Mix, Replace, fade_pixel};
use super::coverage::patches;
use super::margins::Margins;
use super::placement::{Placement, Unscaled};
use super::rows::Target;
use super::source::{Rows, Tiles};
use super::transform::Edges;
use super::{Opacity, Rect, SimdLevel};

/// How an image is drawn, apart from where.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Style {
    pub alpha: u8,
    pub smoothing: bool,
    /// The class of the pixels that the draw can read.
    pub opacity: Opacity,
    /// What is known to be empty.
    pub margins: Option<Margins>,
}

/// The pixels of a canvas. Every `clip` and `area` given to it lies within them.
pub(super) struct Surface<'a> {
    pub pixels: &'a mut [u32],
    pub stride: u32,
    pub level: SimdLevel,
}

thread_local! {
    /// Holds a draw's samples when they cannot go straight to the canvas.
    static SAMPLES: RefCell<Vec<u32>> = const { RefCell::new(Vec::new()) };
}

impl Surface<'_> {
    #[inline(always)]
    pub fn target(&mut self, area: Rect) -> Target<'_> {
        let start = (area.y as u32 * self.stride + area.x as u32) as usize;
        let (width, height) = (area.w as u32, area.h as u32);
        let Self { stride, level, .. } = *self;
        Target { pixels: &mut self.pixels[start..], stride, width, height, level }
    }

    /// Fills a rectangle with soft edges.
    pub fn fill(&mut self, edges: Edges, clip: Rect, pixel: u32) {
        patches(edges, clip)
            .for_each(|(patch, coverage)| self.target(patch).fill(fade_pixel(pixel, coverage)));
    }

    #[inline(always)]
    pub fn draw_unscaled(&mut self, image: Rows, unscaled: Unscaled, clip: Rect, style: Style) {
        if let Some(area) = unscaled.visible(clip) {
            lay(self.target(area), unscaled.source_for(image, area), style, unscaled.plain);
        }
    }

    /// Draws rectangles of `image` side by side, from `first` rightwards. They begin at `starts`,
    /// and lie within `clip` from left to right.
    pub fn draw_tiles(
        &mut self,
        image: Rows,
        starts: &[u32],
        first: Rect,
        clip: Rect,
        opacity: Opacity,
    ) {
        if let Some(area) = first.intersection(clip) {
            let tiles = Tiles { image: image.from(0, area.y - first.y), starts };
            self.target(area).draw(tiles, opacity, 255);
        }
    }

    /// Draws from another image.
    #[inline]
    pub fn draw(&mut self, image: Rows, placement: Placement, clip: Rect, style: Style) {
        match placement {
            Placement::Unscaled(unscaled) => self.draw_unscaled(image, unscaled, clip, style),
            Placement::Sampled(edges, mapping) => {
                if let Some(area) = edges.hard(clip) {
                    mapping.draw(image, area, self.target(area), style);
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
                let (width, height, start) = (patch.w as u32, patch.h as u32, samples.len());
                samples.resize(start + (width * height) as usize, 0);
                let pixels = &mut samples[start..];
                placement.sample(
                    image,
                    patch,
                    Target { pixels, stride: width, width, height, level },
                );
            }

            let plain = matches!(placement, Placement::Unscaled(Unscaled { plain: true, .. }));
            // Samples of opaque and empty pixels may be neither.
            let style = Style { opacity: Opacity::Soft, ..style };
            let mut pixels = &samples[..];
            for (patch, coverage) in placement.patches(clip) {
                let source = Rows { pixels, stride: patch.w as u32 };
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
            Self::Unscaled(unscaled) => (unscaled.visible(clip), None),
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
                let overwrite =
                    Style { alpha: 255, smoothing: false, opacity: Opacity::Opaque, margins: None };
                mapping.draw(image, patch, out, overwrite);
            }
        }
    }
}

impl Unscaled {
    /// The part that lands inside `clip`. This is `Rect::intersection` for the hottest path: in
    /// 64 bits, no sum needs a guard.
    #[inline(always)]
    fn visible(self, clip: Rect) -> Option<Rect> {
        let along = |at: i32, len: i32, clip_at: i32, clip_len: i32| {
            let (start, end) = (
                at.max(clip_at),
                (i64::from(at) + i64::from(len)).min((clip_at + clip_len).into()),
            );
            (end > start.into()).then_some((start, (end - i64::from(start)) as i32))
        };
        let (x, w) = along(self.x, self.source.w, clip.x, clip.w)?;
        let (y, h) = along(self.y, self.source.h, clip.y, clip.h)?;
        Some(Rect::new(x, y, w, h))
    }

    /// The pixels of `image` that land on `area`.
    #[inline(always)]
    fn source_for(self, image: Rows, area: Rect) -> Rows {
        image.from(self.source.x + (area.x - self.x), self.source.y + (area.y - self.y))
    }
}

#[inline(always)]
fn lay(target: Target, source: Rows, style: Style, plain: bool) {
    match style.alpha {
        255 => target.draw(source, style.opacity, 255),
        0 => {}
        weight if plain => target.blend(source, Mix { alpha: 255, weight }),
        alpha => target.draw(source, style.opacity, alpha),
    }
}
