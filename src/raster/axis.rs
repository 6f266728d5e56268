//! Stage 1 for an image, one axis at a time: which texels can be read, and where they land.

use super::transform::Interval;
use super::{Size, chromium};

/// The arguments of `drawImage` along one axis.
#[derive(Clone, Copy)]
pub(super) struct Axis {
    source: Interval,
    pub destination: Interval,
    image_len: i32,
}

/// `len` texels can be read, from `first` on. The nth of them lands at `origin + n * zoom`.
pub(super) struct Fit {
    pub first: i32,
    pub len: i32,
    pub zoom: f32,
    pub origin: f32,
}

impl Axis {
    /// Both axes of a call on an image of this `size`, cut to that. `None` if the call is dropped.
    #[inline(always)]
    pub fn pair(source: [f64; 4], destination: [f64; 4], size: Size) -> Option<[Self; 2]> {
        let ([sx, sy], [dx, dy]) = (Interval::pair(source)?, Interval::pair(destination)?);
        if sx.is_empty() || sy.is_empty() || destination[2] == 0.0 || destination[3] == 0.0 {
            return None;
        }
        let x = Self { source: sx, destination: dx, image_len: size.w };
        let y = Self { source: sy, destination: dy, image_len: size.h };
        Some(if x.overhangs() || y.overhangs() {
            [x.cut_to_image()?, y.cut_to_image()?]
        } else {
            [x, y]
        })
    }

    #[inline]
    fn overhangs(self) -> bool {
        self.source.start < 0.0 || self.source.end() > self.image_len as f32
    }

    /// Cuts the source to the image, and the destination in proportion, so the scale holds.
    #[inline(always)]
    fn cut_to_image(self) -> Option<Self> {
        let zoom = self.destination.len / self.source.len;
        let origin = self.destination.start - self.source.start * zoom;
        let start = self.source.start.max(0.0);
        let source = Interval { start, len: self.source.end().min(self.image_len as f32) - start };
        let counts = chromium::is_significant(zoom) && !self.destination.is_empty();
        let destination = Interval {
            start: start * zoom + origin,
            len: if counts { source.len * zoom } else { 0.0 },
        };
        (!source.is_empty()).then_some(Self { source, destination, ..self })
    }

    /// Whether the source is all that can be read, from the image's own corner.
    #[inline]
    pub fn is_whole(self, smoothing: bool) -> bool {
        let Interval { start, len } = self.source;
        start == 0.0 && len == if smoothing { self.image_len } else { len as i32 } as f32
    }

    #[inline(always)]
    pub fn fitted(self, smoothing: bool) -> Option<Fit> {
        let Self { source, destination, image_len } = self;
        let zoom = (destination.end() - destination.start) / (source.end() - source.start);
        let origin = destination.start - source.start * zoom;
        // Smoothing may read the whole image, so it bleeds neighbouring sprites into a crop.
        if smoothing {
            return Some(Fit { first: 0, len: image_len, zoom, origin });
        }
        let (first, past) = (source.start as i32, source.end() as i32);
        let len = (past + i32::from((past as f32) < source.end())).min(image_len) - first;
        (len > 0).then_some(Fit { first, len, zoom, origin: origin + zoom * first as f32 })
    }
}
