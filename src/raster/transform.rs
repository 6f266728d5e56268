//! Affine transforms, and the rectangles that they move.
//!
//! Chromium does its geometry in `f32`, and which pixel an edge lands on can hang on the last
//! bit. So it is `f32` here too, and the order of the operations matters.

use super::{Rect, chromium};

/// Rounds to the nearest whole number, with halves going up: -2.5 gives -2.
#[inline]
pub(super) fn round(value: f32) -> i32 {
    // A sum this large has no fraction, and its low bits are the answer. That is several times as
    // quick as `floor`, which older processors lack.
    const LARGE: f64 = (3_u64 << 51) as f64;
    // Too small to carry any `f32` but a half across one.
    const TIE_BREAK: f64 = 1.0 / (1_u64 << 30) as f64;
    (f64::from(value).clamp(-2e9, 2e9) + TIE_BREAK + LARGE).to_bits() as i32
}

/// Narrows an argument, keeping a huge one finite.
#[inline]
pub(super) fn narrow(value: f64) -> f32 {
    value.clamp(f32::MIN.into(), f32::MAX.into()) as f32
}

/// An affine transform. It sends (x, y) to (`a`x + `c`y + `e`, `b`x + `d`y + `f`).
#[derive(Clone, Copy, Debug, PartialEq)]
#[allow(missing_docs, reason = "the formula above explains the six")]
pub struct Transform {
    pub a: f32,
    pub b: f32,
    pub c: f32,
    pub d: f32,
    pub e: f32,
    pub f: f32,
}

impl Transform {
    /// The transform that moves nothing.
    pub const IDENTITY: Self = Self::translation(0.0, 0.0);

    pub(super) const fn translation(e: f32, f: f32) -> Self {
        Self { a: 1.0, b: 0.0, c: 0.0, d: 1.0, e, f }
    }

    /// Its six numbers, in the order that `setTransform` takes them.
    pub fn to_array(self) -> [f32; 6] {
        [self.a, self.b, self.c, self.d, self.e, self.f]
    }

    /// Where a point goes.
    #[inline]
    pub fn apply(self, [x, y]: [f32; 2]) -> [f32; 2] {
        [self.a * x + self.c * y + self.e, self.b * x + self.d * y + self.f]
    }

    /// The transform that does `first`, and then this one.
    #[inline]
    pub fn after(self, first: Self) -> Self {
        let Self { a, b, c, d, e, f } = self;
        Self {
            a: a * first.a + c * first.b,
            b: b * first.a + d * first.b,
            c: a * first.c + c * first.d,
            d: b * first.c + d * first.d,
            e: a * first.e + (c * first.f + e),
            f: b * first.e + (d * first.f + f),
        }
    }

    /// The transform that undoes this one, if there is one.
    #[inline(always)]
    pub fn inverse(self) -> Option<Self> {
        let inverse = if self.is_upright() {
            let (a, d) = (1.0 / self.a, 1.0 / self.d);
            Self { a, b: 0.0, c: 0.0, d, e: -self.e * a, f: -self.f * d }
        } else {
            let [a, b, c, d, e, f] = self.to_array().map(f64::from);
            let over_determinant = 1.0 / (a * d - b * c);
            let [a, b, c, d, e, f] = [d, -b, -c, a, c * f - d * e, b * e - a * f]
                .map(|it| (it * over_determinant) as f32);
            Self { a, b, c, d, e, f }
        };
        inverse.to_array().iter().all(|it| it.is_finite()).then_some(inverse)
    }

    /// Whether x and y stay apart: it only moves, scales and mirrors. Such a draw is *separable*.
    #[inline]
    pub fn is_upright(self) -> bool {
        self.b == 0.0 && self.c == 0.0
    }

    /// Whether rectangles stay level: it is upright, or has a quarter turn as well.
    #[inline]
    pub(super) fn keeps_axes(self) -> bool {
        self.is_upright() || self.a == 0.0 && self.d == 0.0
    }

    /// Where the corners of a rectangle go, in order round it.
    #[inline]
    pub(super) fn corners(self, [x, y]: [Interval; 2]) -> [[f32; 2]; 4] {
        [[x.start, y.start], [x.end(), y.start], [x.end(), y.end()], [x.start, y.end()]]
            .map(|corner| self.apply(corner))
    }

    /// The level box around a rectangle, once it is transformed.
    #[inline(always)]
    pub(super) fn bounds(self, rect @ [x, y]: [Interval; 2]) -> Edges {
        if self.is_upright() {
            let ends = |along: Interval, scale: f32, offset: f32| {
                let (a, b) = (along.start * scale + offset, along.end() * scale + offset);
                if b < a { [b, a] } else { [a, b] }
            };
            return Edges([ends(x, self.a, self.e), ends(y, self.d, self.f)]);
        }
        Edges::around(self.corners(rect))
    }
}

/// One axis of a rectangle.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Interval {
    pub start: f32,
    pub len: f32,
}

impl Interval {
    /// The two axes of the arguments x, y, w and h, or `None` if one is not finite.
    #[inline(always)]
    pub fn pair([x, y, w, h]: [f64; 4]) -> Option<[Self; 2]> {
        // A negative length counts back from the start. It never mirrors.
        let along = |start: f64, len: f64| Self {
            start: narrow(if len < 0.0 { start + len } else { start }),
            len: narrow(len.abs()),
        };
        [x, y, w, h].iter().all(|it| it.is_finite()).then(|| [along(x, w), along(y, h)])
    }

    #[inline]
    pub fn end(self) -> f32 {
        self.start + self.len
    }

    #[inline]
    pub fn is_empty(self) -> bool {
        !chromium::is_significant(self.len)
    }
}

/// A level rectangle on the canvas, whose edges may lie inside pixels: left and right, then top
/// and bottom.
#[derive(Clone, Copy, Debug)]
pub(super) struct Edges(pub [[f32; 2]; 2]);

impl Edges {
    #[inline]
    pub fn around(corners: [[f32; 2]; 4]) -> Self {
        Self([0, 1].map(|axis| {
            let [a, b, c, d] = corners.map(|corner| corner[axis]);
            [a.min(b).min(c.min(d)), a.max(b).max(c.max(d))]
        }))
    }

    /// Whether all four lie between pixels.
    #[inline]
    pub fn are_whole(self) -> bool {
        self.0.as_flattened().iter().all(|&edge| edge == edge as i32 as f32)
    }

    /// The pixels inside `clip` that it covers if it is *hard*: each edge snaps to the nearest
    /// pixel boundary.
    #[inline(always)]
    pub fn snapped(self, clip: Rect) -> Rect {
        let [[left, right], [top, bottom]] = self.0;
        let (left, right) = (round(left).max(clip.x), round(right).min(clip.right()));
        let (top, bottom) = (round(top).max(clip.y), round(bottom).min(clip.bottom()));
        let area = Rect::from_edges(left, top, right, bottom);
        if area.is_empty() { Rect::default() } else { area }
    }
}
