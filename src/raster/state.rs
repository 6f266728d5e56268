//! All that `save` keeps.

use super::transform::{Interval, narrow};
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
            (self.global_alpha, self.alpha) = (alpha, alpha_byte(alpha as f32));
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

    pub(super) fn clip(&mut self, rect: [f64; 4]) {
        if !self.flat {
            self.style.clip = self.style.clipped(rect);
        }
    }
}

/// A global alpha from 0 to 1, out of 255.
#[inline(always)]
pub(super) fn alpha_byte(alpha: f32) -> u8 {
    (f64::from(alpha * 255.0) + 0.5) as u8
}

impl Style {
    /// What is left of the clip inside `rect`.
    pub(crate) fn clipped(&self, rect @ [x, y, w, h]: [f64; 4]) -> Rect {
        let along = |start, len| Interval { start: narrow(start), len: narrow(len) };
        match rect.iter().all(|it| it.is_finite()) {
            true => self.transform.bounds([along(x, w), along(y, h)]).snapped(self.clip),
            // The browser adds no such rectangle to the path, and an empty path clips all away.
            false => Rect::default(),
        }
    }

    /// The top and bottom of [`reach`](Self::reach) or more, and quicker to find.
    #[inline]
    pub(crate) fn rows_reached(&self, rect @ [_, y, _, h]: [f32; 4]) -> [i32; 2] {
        let Transform { d, f, .. } = self.transform;
        let (a, b) = (y * d + f, (y + h) * d + f);
        // Numbers this small are rounded by far less than the pixel to spare.
        if self.transform.b == 0.0 && !self.mode.is_unbounded() && a.abs() + b.abs() + f.abs() < 1e5
        {
            return [a.min(b) as i32 - 1, a.max(b) as i32 + 2];
        }
        let reach = self.reach(rect.map(f64::from));
        [reach.y, reach.bottom()]
    }

    /// The pixels that a draw on `rect` could change, with one to spare for rounding.
    pub(crate) fn reach(&self, rect: [f64; 4]) -> Rect {
        let Some(rect) = Interval::pair(rect).filter(|_| !self.mode.is_unbounded()) else {
            return self.clip;
        };
        let mut edges = self.transform.bounds(rect);
        if !(edges.are_whole() && self.transform.is_upright()) {
            edges.0 = edges.0.map(|[low, high]| [low - 1.5, high + 1.5]);
        }
        edges.snapped(self.clip)
    }
}
