//! Calls in whole numbers and sprites, for a canvas and a list alike. Each is short for one of the
//! browser's own.

use super::Sprite;
use crate::raster::{Call, Color, Context, Rect, Target};

impl<T: Target> Context<T> {
    /// [`set_global_alpha`](Self::set_global_alpha) as a byte: 0 is invisible, 255 unfaded.
    #[inline]
    pub fn set_alpha(&mut self, alpha: u8) {
        self.set_global_alpha(f64::from(alpha) / 255.0);
    }

    /// Fills a rectangle with exactly this colour: the global alpha does not fade it.
    pub fn fill(&mut self, rect: Rect, color: Color) {
        if !rect.is_empty() {
            let alpha = self.global_alpha();
            self.set_global_alpha(1.0);
            self.submit(Call::Fill { rect: rect.to_array(), color });
            self.set_global_alpha(alpha);
        }
    }

    /// Likewise, but only a line one pixel wide around its inside.
    pub fn outline(&mut self, rect: Rect, color: Color) {
        self.fill(Rect { h: 1, ..rect }, color);
        self.fill(Rect { y: rect.bottom() - 1, h: 1, ..rect }, color);
        self.fill(Rect::new(rect.x, rect.y + 1, 1, rect.h - 2), color);
        self.fill(Rect::new(rect.right() - 1, rect.y + 1, 1, rect.h - 2), color);
    }

    /// [`clip_rect`](Self::clip_rect) for a [`Rect`].
    pub fn clip(&mut self, rect: Rect) {
        let [x, y, w, h] = rect.to_array();
        self.clip_rect(x, y, w, h);
    }

    /// Draws a sprite at its own size, with its corner at (`x`, `y`).
    #[inline]
    pub fn sprite(&mut self, sprite: &Sprite, x: i32, y: i32) {
        self.sprite_at(sprite, x.into(), y.into());
    }

    /// Likewise at any position.
    #[inline]
    pub fn sprite_at(&mut self, sprite: &Sprite, x: f64, y: f64) {
        let (source @ [_, _, w, h], (dx, dy)) = (sprite.source().to_array(), sprite.offset);
        let destination = [x + f64::from(dx), y + f64::from(dy), w, h];
        self.submit(Call::Image { image: sprite.image(), source, destination });
    }

    /// Draws a sprite stretched over `destination`.
    #[inline]
    pub fn sprite_scaled(&mut self, sprite: &Sprite, destination: Rect) {
        if !destination.is_empty() {
            let [x, y, w, h] = destination.to_array();
            self.draw_sprite(sprite, x, y, w, h);
        }
    }

    /// Likewise over any rectangle. A trimmed sprite keeps the margins that it was drawn with.
    #[inline]
    pub fn draw_sprite(&mut self, sprite: &Sprite, x: f64, y: f64, w: f64, h: f64) {
        let (source, size, mut destination) = (sprite.source(), sprite.size(), [x, y, w, h]);
        if source.size() != size {
            let [dx, dy, dw, dh] = source.size().at(sprite.offset.0, sprite.offset.1).to_array();
            let (across, down) = (w.abs() / f64::from(size.w), h.abs() / f64::from(size.h));
            destination =
                [x + w.min(0.0) + dx * across, y + h.min(0.0) + dy * down, dw * across, dh * down];
        }
        self.submit(Call::Image { image: sprite.image(), source: source.to_array(), destination });
    }
}
