//! All that `save` keeps.

use super::transform::{Interval, narrow, round};
use super::{Color, CompositeMode, Rect, Transform};

/// The part of a context's state that tends to hold for many calls.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Style {
    /// From the caller's coordinates to pixels.
    pub transform: Transform,
    /// The pixels that may be drawn on.
    pub clip: Rect,
    /// How new pixels combine with the old.
    pub mode: CompositeMode,
    /// Whether images are sampled bilinearly.
    pub smoothing: bool,
    /// What images are multiplied by.
    pub tint: Color,
}

/// The state of a [`Context`](super::Context), as its [`Target`](super::Target) sees it.
#[derive(Clone, Copy, Debug)]
pub struct State {
    pub(crate) style: Style,
    pub(crate) fill_color: Color,
    pub(crate) stroke_color: Color,
    pub(crate) line_width: f64,
    pub(crate) global_alpha: f64,
    /// `global_alpha` as a byte.
    pub(super) alpha: u8,
    /// A transform has squashed the plane to a line, so nothing draws.
    pub(crate) flat: bool,
}

impl State {
    pub(crate) fn new(clip: Rect, smoothing: bool) -> Self {
        let (transform, mode, tint) =
            (Transform::IDENTITY, CompositeMode::SourceOver, Color::WHITE);
        Self {
            style: Style { transform, clip, mode, smoothing, tint },
            fill_color: Color::BLACK,
            stroke_color: Color::BLACK,
            line_width: 1.0,
            global_alpha: 1.0,
            alpha: 255,
            flat: false,
        }
    }

    #[inline]
    pub(crate) fn set_global_alpha(&mut self, alpha: f64) {
        if (0.0..=1.0).contains(&alpha) {
            (self.global_alpha, self.alpha) = (alpha, round(alpha as f32 * 255.0) as u8);
        }
    }

    /// Multiplies the transform by these six numbers, unless one is not finite.
    #[inline]
    pub(super) fn transform(&mut self, numbers: [f64; 6]) {
        if !self.flat && numbers.iter().all(|it| it.is_finite()) {
            let [a, b, c, d, e, f] = numbers.map(narrow);
            self.flat = f64::from(a) * f64::from(d) == f64::from(b) * f64::from(c);
            self.style.transform = self.style.transform.after(Transform { a, b, c, d, e, f });
        }
    }

    pub(crate) fn clip(&mut self, rect @ [x, y, w, h]: [f64; 4]) {
        let Style { transform, clip, .. } = self.style;
        let along = |start, len| Interval { start: narrow(start), len: narrow(len) };
        self.style.clip = match rect.iter().all(|it| it.is_finite()) {
            _ if self.flat => clip,
            true => transform.bounds([along(x, w), along(y, h)]).snapped(clip),
            // The browser adds no such rectangle to the path, and an empty path clips all away.
            false => Rect::default(),
        };
    }
}

impl Style {
    /// The pixels that a draw on `rect` could change, with one to spare for rounding.
    pub(crate) fn reach(&self, rect: [f64; 4]) -> Rect {
        let Some(rect) = Interval::pair(rect).filter(|_| !self.mode.is_unbounded()) else {
            return self.clip;
        };
        let mut edges = self.transform.bounds(rect);
        let is_whole = edges.0.as_flattened().iter().all(|&edge| edge == edge as i32 as f32);
        if !(is_whole && self.transform.is_upright()) {
            edges.0 = edges.0.map(|[low, high]| [low - 1.5, high + 1.5]);
        }
        edges.snapped(self.clip)
    }
}
