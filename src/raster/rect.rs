//! Sizes and rectangles in whole pixels. The origin is the top left, and y runs down.

/// A width and a height.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Size {
    /// Width.
    pub w: i32,
    /// Height.
    pub h: i32,
}

impl Size {
    /// A size of `w` by `h`.
    pub const fn new(w: i32, h: i32) -> Self {
        Self { w, h }
    }

    /// The size `factor` times as large.
    #[inline]
    pub const fn scaled(self, factor: i32) -> Self {
        Self::new(self.w.saturating_mul(factor), self.h.saturating_mul(factor))
    }

    /// A rectangle of this size with its top left corner at (`x`, `y`).
    #[inline]
    pub const fn at(self, x: i32, y: i32) -> Rect {
        Rect::new(x, y, self.w, self.h)
    }
}

/// The pixels from (`x`, `y`) up to, but not including, (`x + w`, `y + h`).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Rect {
    /// The leftmost column.
    pub x: i32,
    /// The top row.
    pub y: i32,
    /// Width.
    pub w: i32,
    /// Height.
    pub h: i32,
}

impl Rect {
    /// Its edges are far off any canvas, yet exact in `f32`.
    pub(crate) const UNBOUNDED: Self = Self::new(-(1 << 23), -(1 << 23), 1 << 24, 1 << 24);

    /// A rectangle from its corner and size.
    #[inline]
    pub const fn new(x: i32, y: i32, w: i32, h: i32) -> Self {
        Self { x, y, w, h }
    }

    /// A rectangle from its four edges.
    #[inline]
    pub const fn from_edges(left: i32, top: i32, right: i32, bottom: i32) -> Self {
        Self::new(left, top, right.saturating_sub(left), bottom.saturating_sub(top))
    }

    /// The first column to the right of the rectangle.
    #[inline]
    pub const fn right(self) -> i32 {
        self.x.saturating_add(self.w)
    }

    /// The first row below the rectangle.
    #[inline]
    pub const fn bottom(self) -> i32 {
        self.y.saturating_add(self.h)
    }

    /// Its width and height.
    #[inline]
    pub const fn size(self) -> Size {
        Size::new(self.w, self.h)
    }

    /// Whether it covers no pixel.
    #[inline]
    pub const fn is_empty(self) -> bool {
        self.w <= 0 || self.h <= 0
    }

    /// Whether it covers the pixel (`x`, `y`).
    #[inline]
    pub const fn contains(self, x: i32, y: i32) -> bool {
        self.x <= x && x < self.right() && self.y <= y && y < self.bottom()
    }

    /// The pixels that both cover, if there are any.
    #[inline]
    pub fn intersection(self, other: Self) -> Option<Self> {
        let along = |a: i32, a_len: i32, b: i32, b_len: i32| {
            let end = (i64::from(a) + i64::from(a_len)).min(i64::from(b) + i64::from(b_len));
            let len = end - i64::from(a.max(b));
            (len > 0).then_some((a.max(b), len as i32))
        };
        let (x, w) = along(self.x, self.w, other.x, other.w)?;
        let (y, h) = along(self.y, self.h, other.y, other.h)?;
        Some(Self::new(x, y, w, h))
    }

    /// The part of it inside `clip`. If there is none, an empty rectangle at the origin.
    #[inline]
    pub fn clipped(self, clip: Self) -> Self {
        self.intersection(clip).unwrap_or_default()
    }

    /// Whether it covers every pixel of `other`.
    #[inline]
    pub fn encloses(self, other: Self) -> bool {
        (self.x <= other.x && other.right() <= self.right())
            && (self.y <= other.y && other.bottom() <= self.bottom())
    }

    /// The number of pixels that it covers.
    #[inline]
    pub fn area(self) -> u64 {
        self.w.max(0) as u64 * self.h.max(0) as u64
    }

    /// The same rectangle with no negative size. Such a size counts back from the corner.
    pub fn normalized(self) -> Self {
        let size = Size::new(self.w.saturating_abs(), self.h.saturating_abs());
        size.at(self.x.min(self.right()), self.y.min(self.bottom()))
    }

    /// The rectangle `factor` times as large and as far from the origin.
    #[inline]
    pub const fn scaled(self, factor: i32) -> Self {
        self.size().scaled(factor).at(self.x.saturating_mul(factor), self.y.saturating_mul(factor))
    }

    /// Its x, y, width and height, as a canvas takes them.
    #[inline]
    pub fn to_array(self) -> [f64; 4] {
        [self.x.into(), self.y.into(), self.w.into(), self.h.into()]
    }

    /// Whether they share a pixel. Touching is not enough.
    #[inline]
    pub fn overlaps(self, other: Self) -> bool {
        self.intersection(other).is_some()
    }

    /// The smallest rectangle around both.
    pub fn union(self, other: Self) -> Self {
        Self::from_edges(
            self.x.min(other.x),
            self.y.min(other.y),
            self.right().max(other.right()),
            self.bottom().max(other.bottom()),
        )
    }

    /// The same rectangle, moved right by `dx` and down by `dy`.
    #[inline]
    pub const fn moved(self, dx: i32, dy: i32) -> Self {
        self.size().at(self.x.saturating_add(dx), self.y.saturating_add(dy))
    }

    /// The rectangle with `margin` taken off every side. A negative margin grows it.
    pub const fn inset(self, margin: i32) -> Self {
        Self::new(self.x + margin, self.y + margin, self.w - 2 * margin, self.h - 2 * margin)
    }

    /// A rectangle of `size` in the middle of this one.
    pub const fn centered(self, size: Size) -> Self {
        size.at(self.x + (self.w - size.w) / 2, self.y + (self.h - size.h) / 2)
    }
}
