//! Your blitter.

use crate::types::*;

/// Fills a rectangle with a colour: red, green, blue and straight alpha.
pub fn fill_rect(canvas: &mut Bitmap, rect: Rect, color: [u8; 4]) {
    // Chapter 1.
}

/// Draws the `from` part of an image in the `to` part of the canvas.
pub fn draw_image(canvas: &mut Bitmap, image: &Bitmap, from: Rect, to: Rect, style: &Style) {
    // Chapters 2 to 9.
}

/// A shortcut from `draw_image`, for whole numbers, the sprite's own size and the plain style.
pub fn blit(canvas: &mut Bitmap, image: &Bitmap, from: Rect, dx: i32, dy: i32) {
    // Chapter 10.
}
