//! Step 1 of a draw: from the nine arguments to where the image lands.

use super::mapping::{Filter, Mapping, Reader};
use super::transform::{Edges, Linear, Span, round, significant};
use super::{Rect, Size};

/// Where an image lands on the canvas, before clipping.
#[derive(Clone, Copy, Debug)]
pub(super) enum Placement {
    /// Pixel for pixel.
    Unscaled(Unscaled),
    /// Through a mapping, with edges that snap to whole pixels.
    Sampled(Edges, Mapping),
    /// Likewise, but under a pixel wide or high. Its edges are soft, or it could vanish.
    Thin(Edges, Mapping),
}

/// The `source` rectangle of an image, with its corner put at (`x`, `y`).
#[derive(Clone, Copy, Debug)]
pub(super) struct Unscaled {
    pub source: Rect,
    pub x: i32,
    pub y: i32,
    /// Chromium makes a plain copy of it, which fades by another formula.
    pub plain: bool,
}

/// Whether Chromium can treat this whole-pixel crop as an image in its own right.
#[inline]
pub(super) fn is_plain(source: Rect, image: Size, smoothing: bool) -> bool {
    source.x == 0 && source.y == 0 && (!smoothing || source.size() == image)
}

/// The values as integers, if all are integers small enough that `f32` geometry on them is exact.
#[inline(always)]
pub(super) fn whole<const N: usize>(values: [f64; N]) -> Option<[i32; N]> {
    // From 2^52 up, floats count in ones. So adding this rounds a value and leaves it in the low
    // bits, far quicker than `as` would, and with no branch until the end.
    const BIAS: i32 = 1 << 15;
    const BASE: f64 = (1_u64 << 52) as f64;
    let sums = values.map(|value| value + (BASE + BIAS as f64));
    let (mut fractions, mut bits) = (0, 0);
    for (sum, value) in sums.into_iter().zip(values) {
        fractions |= (sum - (BASE + BIAS as f64) - value).to_bits();
        bits |= sum.to_bits() ^ BASE.to_bits();
    }
    (fractions | (bits >> 16) == 0).then(|| sums.map(|sum| sum.to_bits() as i32 - BIAS))
}

impl Unscaled {
    /// The placement of the commonest call, found without the general geometry: whole numbers,
    /// equal sizes, and a source inside the image. `origin` is the canvas's translation.
    #[inline(always)]
    pub fn from_args(
        [sx, sy, sw, sh, dx, dy, dw, dh]: [f64; 8],
        image: Size,
        origin: (i32, i32),
        smoothing: bool,
    ) -> Option<Self> {
        if sw != dw || sh != dh {
            return None;
        }
        let [sx, sy, w, h, dx, dy] = whole([sx, sy, sw, sh, dx, dy])?;
        let (source, x, y) = (Rect::new(sx, sy, w, h), dx + origin.0, dy + origin.1);
        let inside = (source.x >= 0 && source.x + source.w <= image.w)
            && (source.y >= 0 && source.y + source.h <= image.h);
        (inside && !source.is_empty()).then(|| Self {
            source,
            x,
            y,
            plain: is_plain(source, image, smoothing),
        })
    }
}

impl Placement {
    /// The placement of any call, or `None` if it draws nothing.
    #[inline(always)]
    pub fn from_args(
        [sx, sy, sw, sh, dx, dy, dw, dh]: [f64; 8],
        image: Size,
        transform: [Linear; 2],
        smoothing: bool,
    ) -> Option<Self> {
        let mut x = Crop::from_args([sx, sw, dx, dw], image.w)?;
        let mut y = Crop::from_args([sy, sh, dy, dh], image.h)?;
        if x.overhangs() || y.overhangs() {
            (x, y) = (x.cut_to_image()?, y.cut_to_image()?);
        }
        let edges = Edges::of(transform, [x.destination, y.destination]).drawable()?;
        let thin = x.is_thin(transform[0]) || y.is_thin(transform[1]);
        let axes = [x.placed(transform[0], smoothing)?, y.placed(transform[1], smoothing)?];

        let whole_source = x.whole_source().zip(y.whole_source());
        let plain_source = whole_source.map(|(w, h)| Rect::new(0, 0, w, h));
        if let Some(source) = plain_source.filter(|&source| is_plain(source, image, smoothing))
            && lands_unscaled(axes, smoothing, thin)
        {
            let [x, y] = axes.map(|axis| round(axis.to_canvas.offset));
            return Some(Self::Unscaled(Unscaled { source, x, y, plain: true }));
        }
        let mapping = invert(axes, smoothing)?;
        Some(if thin { Self::Thin(edges, mapping) } else { Self::Sampled(edges, mapping) })
    }
}

/// The arguments along one axis.
#[derive(Clone, Copy)]
struct Crop {
    source: Span,
    destination: Span,
    image_len: f32,
}

impl Crop {
    fn from_args([s, s_len, d, d_len]: [f64; 4], image_len: i32) -> Option<Self> {
        let (source, destination) = (Span::from_args(s, s_len)?, Span::from_args(d, d_len)?);
        Some(Self { source, destination, image_len: image_len as f32 })
    }

    fn overhangs(self) -> bool {
        self.source.start < 0.0 || self.source.end() > self.image_len
    }

    /// Cuts the source to the image, and the destination in proportion, so the scale holds.
    fn cut_to_image(self) -> Option<Self> {
        let zoom = significant(self.destination.len / self.source.len)?;
        let origin = self.destination.start - self.source.start * zoom;
        let start = self.source.start.max(0.0);
        let len = significant(self.source.end().min(self.image_len) - start)?;
        let destination = Span { start: start * zoom + origin, len: significant(len * zoom)? };
        Some(Self { source: Span { start, len }, destination, ..self })
    }

    fn is_thin(self, transform: Linear) -> bool {
        self.destination.len * transform.scale.abs() < 1.0
    }

    /// The source's length, if it starts at 0 and is a whole number of pixels.
    fn whole_source(self) -> Option<i32> {
        (self.source.start == 0.0).then(|| whole([self.source.len.into()]))?.map(|[len]| len)
    }

    fn placed(self, transform: Linear, smoothing: bool) -> Option<Placed> {
        let Self { source, destination, .. } = self;
        let zoom = (destination.end() - destination.start) / (source.end() - source.start);
        let mut origin = destination.start - source.start * zoom;
        // Smoothing may read the whole image, so it bleeds neighbouring sprites into a crop.
        // Without it, only the pixels that the crop touches can be read.
        let (mut first, mut len) = (0, self.image_len as i32);
        if !smoothing {
            first = source.start as i32;
            let past = source.end() as i32;
            len = (past + i32::from((past as f32) < source.end())).min(len) - first;
            origin += zoom * first as f32;
        }
        let to_canvas = Linear { scale: transform.scale * zoom, offset: transform.apply(origin) };
        (len > 0).then_some(Placed { first, len, to_canvas })
    }
}

/// One axis of the readable part of the image, and where that lands.
#[derive(Clone, Copy)]
struct Placed {
    first: i32,
    len: i32,
    to_canvas: Linear,
}

/// Whether the readable part lands so nearly at its own size that Chromium just copies it.
fn lands_unscaled(axes: [Placed; 2], smoothing: bool, thin: bool) -> bool {
    let aligned = |Placed { to_canvas, .. }| {
        to_canvas.scale > 0.0 && (!smoothing || to_canvas.offset.fract() == 0.0)
    };
    let precision = if thin { 16.0 } else { 1.0 };
    let fits = |Placed { len, to_canvas, .. }| {
        let lands_at = |at: i32| i64::from(round(to_canvas.apply(at as f32) * precision));
        let copied_to =
            |at| (i64::from(round(to_canvas.offset)) + i64::from(at)) * precision as i64;
        lands_at(0) == copied_to(0) && lands_at(len) == copied_to(len)
    };
    axes.into_iter().all(aligned)
        && (axes.iter().all(|axis| axis.to_canvas.scale == 1.0) || axes.into_iter().all(fits))
}

/// The mapping from the canvas back to the image, if there is one.
#[inline(always)]
fn invert(axes: [Placed; 2], smoothing: bool) -> Option<Mapping> {
    let mut inverses = axes.map(|Placed { to_canvas, .. }| {
        let scale = 1.0 / to_canvas.scale;
        Linear { scale, offset: -to_canvas.offset * scale }
    });
    if !inverses.iter().all(|inverse| inverse.scale.is_finite() && inverse.offset.is_finite()) {
        return None;
    }
    // Rounding leaves many an unscaled draw a hair away from 1. That must not blur it.
    let unscaled = inverses.iter().all(|inverse| (inverse.scale - 1.0).abs() <= 1.0 / 32768.0);
    if unscaled {
        inverses = inverses.map(|it| Linear { scale: 1.0, offset: it.offset * (1.0 / it.scale) });
    }
    let on_grid = |inverse: &Linear| (inverse.offset - inverse.offset.round()).abs() <= 1.0 / 256.0;
    let sharp = !smoothing || (unscaled && inverses.iter().all(on_grid));
    let reader =
        |n: usize| Reader { first: axes[n].first, len: axes[n].len, to_image: inverses[n] };
    let filter = if sharp { Filter::Nearest } else { Filter::Bilinear };
    Some(Mapping { x: reader(0), y: reader(1), filter })
}
