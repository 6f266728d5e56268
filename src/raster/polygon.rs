//! The outline of a turned rectangle, and how much of each pixel lies inside it.
//!
//! Walk along a scanline from the left. Each side that you pass adds its height if it runs down,
//! and takes it away if it runs up. What you hold at a pixel is the area covered there.

use std::ops::Range;

use arrayvec::ArrayVec;

use super::transform::Edges;
use super::{Rect, chromium};

/// Cutting a quadrilateral to a rectangle leaves at most eight corners. The rest is for rounding.
type Corners = ArrayVec<[f64; 2], 12>;
const MOST_SIDES: usize = 24;

/// A side that is not horizontal.
#[derive(Clone, Copy, Debug)]
pub(super) struct Side {
    pub top: f32,
    pub bottom: f32,
    pub x_at_top: f32,
    /// How far right it moves for each pixel down.
    pub slope: f32,
    /// 1 if the outline runs down it, and -1 if up.
    pub direction: f32,
}

/// A turned or skewed rectangle, perhaps with another as its hole.
#[derive(Clone, Copy)]
pub(super) struct Quad {
    pub corners: [[f32; 2]; 4],
    pub hole: Option<[[f32; 2]; 4]>,
    /// The box around it, within the clip.
    pub bounds: Rect,
    pub clip: Rect,
}

impl Quad {
    #[inline]
    pub fn new(corners: [[f32; 2]; 4], hole: Option<[[f32; 2]; 4]>, clip: Rect) -> Self {
        let [[left, right], [top, bottom]] = Edges::around(corners).0;
        let (left, top) = ((left as i32).max(clip.x), (top as i32).max(clip.y));
        let bounds = Rect::from_edges(left, top, ceil(right), ceil(bottom)).clipped(clip);
        Self { corners, hole, bounds, clip }
    }
}

/// The sides of a [`Quad`] that has been cut to its clip.
#[derive(Default)]
pub(super) struct Polygon {
    pub sides: ArrayVec<Side, MOST_SIDES>,
}

impl Polygon {
    /// Adds the sides of a quad, ready for anti-aliasing.
    pub fn add_snapped(&mut self, quad: &Quad) {
        if let Some(hole) = quad.hole {
            self.add(&cut(hole, quad.clip), chromium::snap_to_quarter, -1.0);
        }
        self.add(&cut(quad.corners, quad.clip), chromium::snap_to_quarter, 1.0);
    }

    /// Adds them just as they are.
    pub fn add_exact(&mut self, quad: &Quad) {
        self.add(&cut(quad.corners, quad.clip), |y| y, 1.0);
    }

    /// Adds the sides of an outline.
    #[inline]
    fn add(&mut self, corners: &Corners, snap: impl Fn(f32) -> f32, sign: f32) {
        let point = |&[x, y]: &[f64; 2]| [x as f32, snap(y as f32)];
        let Some(mut from) = corners.last().map(point) else { return };
        for to in corners.iter().map(point) {
            if from[1] != to[1] {
                let (upper, lower, direction) =
                    if from[1] < to[1] { (from, to, sign) } else { (to, from, -sign) };
                let slope = (lower[0] - upper[0]) / (lower[1] - upper[1]);
                self.sides.push(Side {
                    top: upper[1],
                    bottom: lower[1],
                    x_at_top: upper[0],
                    slope,
                    direction,
                });
            }
            from = to;
        }
    }

    /// The pieces of its sides that lie in the row `y`.
    #[inline]
    pub fn scanline(&self, y: i32) -> Scanline {
        let piece = |side: &Side| {
            let (top, bottom) = (side.top.max(y as f32), side.bottom.min(y as f32 + 1.0));
            let [a, b] = [top, bottom].map(|y| side.x_at_top + (y - side.top) * side.slope);
            let (left, width) = (a.min(b), (a - b).abs().max(Piece::LEAST_WIDTH));
            (top < bottom).then(|| Piece {
                left,
                width,
                weight: side.direction * (bottom - top) / width,
            })
        };
        Scanline(self.sides.iter().filter_map(piece).collect())
    }

    /// The pixels of row `y` whose centres are inside. The polygon is convex.
    pub fn centres_inside(&self, y: i32) -> Range<i32> {
        let centre = y as f32 + 0.5;
        let crossings = self.sides.iter().filter(|side| (side.top..side.bottom).contains(&centre));
        let columns =
            crossings.map(|side| ceil(side.x_at_top + (centre - side.top) * side.slope - 0.5));
        columns.clone().min().unwrap_or(0)..columns.max().unwrap_or(0)
    }
}

/// The part of a side within one row of pixels.
#[derive(Clone, Copy, Debug)]
pub(super) struct Piece {
    pub left: f32,
    pub width: f32,
    /// Its signed height, over its width.
    pub weight: f32,
}

impl Piece {
    /// A vertical piece is given this width, so that it needs no formula of its own.
    pub const LEAST_WIDTH: f32 = 1.0 / 4096.0;

    /// The signed area of the pixel `x` that lies to the right of the piece.
    fn area(self, x: i32) -> f32 {
        let reach = x as f32 + 1.0 - self.left;
        // So much of the piece lies left of the pixel, and so much left of its right side.
        let (before, within) = ((reach - 1.0).clamp(0.0, self.width), reach.clamp(0.0, self.width));
        (before + (within - before) * (reach - (before + within) * 0.5)) * self.weight
    }
}

pub(super) struct Scanline(ArrayVec<Piece, MOST_SIDES>);

impl Scanline {
    /// The pixels that may be covered at all.
    pub fn columns(&self) -> Range<i32> {
        let left = self.0.iter().map(|piece| piece.left as i32).min();
        let right = self.0.iter().map(|piece| ceil(piece.left + piece.width)).max();
        left.unwrap_or(0)..right.unwrap_or(0)
    }

    pub fn coverage(&self, x: i32) -> u8 {
        let area = self.0.iter().fold(0.0, |sum, piece| sum + piece.area(x));
        (area.abs().min(1.0) * 255.0 + 0.5) as u8
    }
}

/// `f32::ceil`, which on older processors is a call to the C library.
#[inline]
fn ceil(value: f32) -> i32 {
    (value as i32).saturating_add(i32::from((value as i32 as f32) < value))
}

/// Cuts a quadrilateral to the clip, by one of its four sides after another. This is Sutherland
/// and Hodgman's method.
#[inline]
fn cut(quadrilateral: [[f32; 2]; 4], clip: Rect) -> Corners {
    let mut corners: Corners = quadrilateral.iter().map(|it| it.map(f64::from)).collect();
    let limits =
        [(0, clip.x, 1.0), (0, clip.right(), -1.0), (1, clip.y, 1.0), (1, clip.bottom(), -1.0)];
    for (axis, limit, inwards) in limits {
        let depth = |corner: [f64; 2]| (corner[axis] - f64::from(limit)) * inwards;
        if corners.iter().all(|&corner| depth(corner) >= 0.0) {
            continue;
        }
        let mut kept = Corners::new();
        for (n, &to) in corners.iter().enumerate() {
            let from = corners[(n + corners.len() - 1) % corners.len()];
            if (depth(from) >= 0.0) != (depth(to) >= 0.0) {
                let share = depth(from) / (depth(from) - depth(to));
                let mut crossing = [0, 1].map(|n| from[n] + (to[n] - from[n]) * share);
                crossing[axis] = limit.into();
                _ = kept.try_push(crossing);
            }
            if depth(to) >= 0.0 {
                _ = kept.try_push(to);
            }
        }
        corners = kept;
    }
    // Rounding can leave a crossing of a huge shape far from where it belongs.
    let [x, y, w, h] = clip.to_array();
    corners.iter().map(|it| [it[0].max(x).min(x + w), it[1].max(y).min(y + h)]).collect()
}
