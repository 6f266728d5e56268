//! Your `draw_image` again, done by the library.

use crate::types::*;

/// Does what `blitter::draw_image` does.
pub fn draw_image(canvas: &mut Bitmap, image: &Bitmap, from: Rect, to: Rect, style: &Style) {
    // Chapter 15.
}
