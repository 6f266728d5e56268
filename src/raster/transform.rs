//! From the numbers a caller gives to edges on the canvas.
//!
//! Chromium does its geometry in `f32`, and which pixel an edge lands on can hang on the last
//! bit. So it is `f32` here too, and the order of the operations matters.

use super::Rect;

/// Blink counts a length this small, 2^-20, as zero.
const TINY: f32 = 8.0 * f32::EPSILON;
/// Skia drops a rectangle that reaches further than this.
const FURTHEST: f32 = f32::MAX / 4.0;

/// Rounds to the nearest whole number, with halves going up: -2.5 gives -2.
#[inline]
pub(super) fn round(value: f32) -> i32 {
    let value = f64::from(value) + 0.5;
    let towards_zero = value as i32;
    towards_zero.saturating_sub(i32::from(f64::from(towards_zero) > value))
}

/// Narrows an argument, keeping a huge one finite.
#[inline]
pub(super) fn narrow(value: f64) -> f32 {
    value.clamp(f32::MIN.into(), f32::MAX.into()) as f32
}

/// `length`, unless it is too small to count.
#[inline]
pub(super) fn significant(length: f32) -> Option<f32> {
    (length > TINY).then_some(length)
}

/// One axis of a rectangle.
#[derive(Clone, Copy, Debug)]
pub(super) struct Span {
    pub start: f32,
    pub len: f32,
}

impl Span {
    /// The span that two arguments describe, or `None` if they draw nothing.
    #[inline]
    pub fn from_args(start: f64, len: f64) -> Option<Self> {
        if !(start.is_finite() && len.is_finite()) {
            return None;
        }
        // A negative length counts back from the start. It never mirrors.
        let (start, len) = if len < 0.0 { (start + len, -len) } else { (start, len) };
        Some(Self { start: narrow(start), len: significant(narrow(len))? })
    }

    #[inline]
    pub fn end(self) -> f32 {
        self.start + self.len
    }
}

/// One axis of a transform: it sends `v` to `v * scale + offset`.
#[derive(Clone, Copy, Debug)]
pub(super) struct Linear {
    pub scale: f32,
    pub offset: f32,
}

impl Linear {
    pub const IDENTITY: Self = Self { scale: 1.0, offset: 0.0 };

    #[inline]
    pub fn apply(self, value: f32) -> f32 {
        value * self.scale + self.offset
    }

    /// Where the two ends of `span` land, the lower first.
    #[inline]
    pub fn edges(self, span: Span) -> [f32; 2] {
        let (a, b) = (self.apply(span.start), self.apply(span.end()));
        if b < a { [b, a] } else { [a, b] }
    }
}

/// A rectangle on the canvas, whose edges may lie inside pixels.
#[derive(Clone, Copy, Debug)]
pub(super) struct Edges {
    /// Left and right.
    pub x: [f32; 2],
    /// Top and bottom.
    pub y: [f32; 2],
}

impl Edges {
    /// Transforms a rectangle, whatever comes of it.
    #[inline]
    pub fn of(transform: [Linear; 2], [x, y]: [Span; 2]) -> Self {
        Self { x: transform[0].edges(x), y: transform[1].edges(y) }
    }

    /// These edges, unless one is too far out to draw.
    #[inline]
    pub fn drawable(self) -> Option<Self> {
        [self.x, self.y].as_flattened().iter().all(|edge| edge.abs() <= FURTHEST).then_some(self)
    }

    /// The pixels inside `clip` that a hard rectangle covers: its edges snap to the nearest
    /// pixel boundary.
    #[inline]
    pub fn hard(self, clip: Rect) -> Option<Rect> {
        let (left, right) = (round(self.x[0]).max(clip.x), round(self.x[1]).min(clip.right()));
        let (top, bottom) = (round(self.y[0]).max(clip.y), round(self.y[1]).min(clip.bottom()));
        Some(Rect::from_edges(left, top, right, bottom)).filter(|area| !area.is_empty())
    }
}
