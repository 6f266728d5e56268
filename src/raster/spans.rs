//! Stage 2, spans: which pixels of each scanline a shape covers, and how fully.

use std::ops::Range;

use arrayvec::ArrayVec;

use super::polygon::{Polygon, Quad};
use super::transform::Edges;
use super::{Rect, chromium};

/// A run of pixels on one scanline, all covered alike.
#[derive(Clone, Copy, Debug)]
pub(super) struct Span {
    pub y: i32,
    pub left: i32,
    /// The first pixel past it.
    pub right: i32,
    /// How much of each pixel the shape covers, from 1 to 255. This is the anti-aliasing.
    pub coverage: u8,
    /// Where it would begin if no scissor had cut it. A sampler counts its steps from here.
    pub origin: i32,
}

impl Span {
    pub fn columns(self) -> Range<i32> {
        self.left..self.right
    }
}

/// What a call covers.
pub(super) enum Shape {
    /// Whole pixels.
    Hard(Rect),
    /// A level rectangle or its outline, whose edges may lie inside pixels.
    Soft(SoftRect),
    /// A turned or skewed rectangle or its outline.
    Turned(Quad),
    /// The pixels whose centres lie in a turned rectangle.
    TurnedHard(Quad),
}

impl Shape {
    pub const EMPTY: Self = Self::Hard(Rect::new(0, 0, 0, 0));

    /// The box around all its pixels.
    #[inline]
    pub fn bounds(&self) -> Rect {
        match self {
            Self::Hard(rect) => *rect,
            Self::Soft(soft) => soft.bounds,
            Self::Turned(quad) | Self::TurnedHard(quad) => quad.bounds,
        }
    }

    /// Visits its spans inside `scissor`, from top to bottom and left to right.
    pub fn for_each_span(&self, scissor: Rect, mut visit: impl FnMut(Span)) {
        let area = self.bounds().clipped(scissor);
        let mut polygon = Polygon::default();
        match self {
            Self::Turned(quad) => polygon.add_snapped(quad),
            Self::TurnedHard(quad) => polygon.add_exact(quad),
            _ => {}
        }
        for y in area.y..area.bottom() {
            let mut emit = |Range { start, end }: Range<i32>, coverage: u8| {
                let (left, right) = (start.max(area.x), end.min(area.right()));
                if left < right && coverage > 0 {
                    visit(Span { y, left, right, coverage, origin: start });
                }
            };
            match self {
                Self::Hard(rect) => emit(rect.x..rect.right(), 255),
                Self::Soft(soft) => {
                    soft.runs(0).for_each(|run| emit(run.clone(), soft.coverage(run.start, y)));
                }
                Self::Turned(_) => {
                    let scanline = polygon.scanline(y);
                    scanline.columns().for_each(|x| emit(x..x + 1, scanline.coverage(x)));
                }
                Self::TurnedHard(_) => emit(polygon.centres_inside(y), 255),
            }
        }
    }
}

/// A level rectangle in 256ths of a pixel: left and right, then top and bottom.
pub(super) type FineRect = [[i32; 2]; 2];

pub(super) struct SoftRect {
    outside: FineRect,
    hole: Option<FineRect>,
    bounds: Rect,
}

impl SoftRect {
    pub fn filled(edges: Edges, clip: Rect) -> Self {
        Self::new(chromium::fill_edges(edges, clip), None, clip)
    }

    /// A line along `edges`, which has one width across and another down.
    pub fn stroked(edges: Edges, widths: [f32; 2], clip: Rect) -> Self {
        let (outside, hole) = chromium::stroke_edges(edges, widths);
        Self::new(outside, Some(hole), clip)
    }

    fn new(outside: FineRect, hole: Option<FineRect>, clip: Rect) -> Self {
        let [[left, right], [top, bottom]] = outside.map(|[from, to]| [from >> 8, (to + 255) >> 8]);
        Self { outside, hole, bounds: Rect::from_edges(left, top, right, bottom).clipped(clip) }
    }

    /// Whether it covers all of its pixels wholly.
    pub fn is_whole(&self) -> bool {
        self.hole.is_none() && self.outside.as_flattened().iter().all(|edge| edge & 255 == 0)
    }

    /// Cuts the columns (axis 0) or the rows (axis 1) into runs that are covered alike.
    pub fn runs(&self, axis: usize) -> impl Iterator<Item = Range<i32>> + Clone + use<> {
        let Rect { x, y, w, h } = self.bounds;
        let (first, past) = [(x, x + w), (y, y + h)][axis];
        let mut cuts = ArrayVec::<i32, 8>::new();
        for edge in [Some(self.outside), self.hole].into_iter().flatten().flat_map(|it| it[axis]) {
            cuts.extend([edge >> 8, (edge + 255) >> 8].map(|cut| cut.clamp(first, past)));
        }
        cuts.sort_unstable();
        (1..cuts.len()).map(move |n| cuts[n - 1]..cuts[n]).filter(|run| !run.is_empty())
    }

    /// In essence, the pixel's overlap across times its overlap down.
    pub fn coverage(&self, x: i32, y: i32) -> u8 {
        let overlap = |[across, down]: FineRect| {
            let along = |[from, to]: [i32; 2], at: i32| to.min(at * 256 + 256) - from.max(at * 256);
            Some([along(across, x), along(down, y)]).filter(|both| both.iter().all(|&it| it > 0))
        };
        match (self.hole.zip(self.hole.and_then(overlap)), overlap(self.outside)) {
            (Some((hole, overlap)), _) => chromium::coverage_beside_hole(hole, overlap, [x, y]),
            (None, Some(overlap)) => chromium::coverage(self.outside, overlap),
            (None, None) => 0,
        }
    }
}
