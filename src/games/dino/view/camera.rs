//! Fits the field of play into a picture of any size.

use crate::game::Game;
use crate::games::dino::{Dino, SCREEN};
use crate::raster::{Rect, Size};
use crate::sprites::{DrawList, Font, Sprite};

/// The share of any spare height that goes to the sky.
const SKY_SHARE: f64 = 0.7;

/// From the field's own pixels to the picture's. The field is as large as will fit. Its right edge
/// is the picture's, since obstacles appear just beyond that.
#[derive(Clone, Copy)]
pub(super) struct Camera {
    size: Size,
    scale: f64,
    /// Where the field's corner is in the picture.
    x: f64,
    y: f64,
}

impl Camera {
    pub fn of(game: &Dino) -> Self {
        let size = game.size();
        let (w, h) = (f64::from(size.w.max(1)), f64::from(size.h.max(1)));
        let scale = (w / f64::from(SCREEN.w)).min(h / f64::from(SCREEN.h));
        let (x, y) =
            (w - f64::from(SCREEN.w) * scale, (h - f64::from(SCREEN.h) * scale) * SKY_SHARE);
        Self { size, scale, x: x.round(), y: y.round() }
    }

    /// The same, moved by so many of the field's pixels.
    pub fn shaken(self, dx: f64, dy: f64) -> Self {
        Self {
            x: self.x + (dx * self.scale).round(),
            y: self.y + (dy * self.scale).round(),
            ..self
        }
    }

    /// Has the list's later calls count in the field's pixels.
    pub fn enter_field(self, list: &mut DrawList) {
        list.translate(self.x, self.y);
        list.scale(self.scale, self.scale);
    }

    pub fn window(self) -> Rect {
        self.size.at(0, 0)
    }

    /// The picture's left, top and bottom edges, in the field's pixels. A sliver of a window is not
    /// followed far.
    pub fn left(self) -> f64 {
        (-self.x / self.scale).max(-6000.0)
    }

    pub fn top(self) -> f64 {
        (-self.y / self.scale).max(-2000.0)
    }

    pub fn bottom(self) -> f64 {
        ((f64::from(self.size.h) - self.y) / self.scale).min(1000.0)
    }

    /// The picture's column at the field's `x`, and its row at `y`.
    pub fn column(self, x: f64) -> i32 {
        (self.x + x * self.scale).round() as i32
    }

    pub fn row(self, y: f64) -> i32 {
        (self.y + y * self.scale).round() as i32
    }

    /// Draws a sprite that takes this `size` on the field.
    ///
    /// At a fractional scale some of its pixels are wider than others. It always gets the same
    /// size and a whole position, so those are always the same ones, and it does not shimmer.
    pub fn put(self, sprite: &Sprite, size: Size, x: f64, y: f64, list: &mut DrawList) {
        let [w, h] = [size.w, size.h].map(|side| (f64::from(side) * self.scale - 1e-9).ceil());
        let (x, y) = (f64::from(self.column(x)), f64::from(self.row(y)));
        if x + w <= 0.0 || x >= self.size.w.into() {
            return;
        }
        // A centre that fell exactly between two texels could go either way. This moves it off.
        let nudge =
            |side: i32| if self.scale.fract() == 0.0 { 0.0 } else { 0.25 / f64::from(side) };
        list.draw_sprite(sprite, x + nudge(sprite.size().w), y + nudge(sprite.size().h), w, h);
    }

    /// How many times text is enlarged: the scale, rounded up only if it is nearly there.
    pub fn zoom(self) -> i32 {
        (self.scale + 0.3).clamp(1.0, 30.0) as i32
    }

    /// Writes a line across the middle of the picture, about the field's row `y`.
    pub fn write(self, font: &Font, size: u8, text: &str, y: f64, list: &mut DrawList) {
        font.scaled(size * self.zoom() as u8).draw_centered(
            list,
            text,
            Rect::new(0, self.row(y), self.size.w, 0),
        );
    }
}
