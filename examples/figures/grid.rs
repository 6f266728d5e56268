//! Pixels enlarged until they can be counted.

use blitcade::raster::{Canvas, Color, Image, Rect};

use super::pen::{GREY, INK, Point, frame, measure};

#[derive(Clone, Copy)]
pub struct Grid {
    /// Where pixel (0, 0) is on the page.
    origin: Point,
    /// The side of one pixel.
    zoom: i32,
}

impl Grid {
    pub fn at(origin: Point, zoom: i32) -> Self {
        Self { origin, zoom }
    }

    pub fn rect(self, pixels: Rect) -> Rect {
        let (left, top) = self.origin;
        pixels.scaled(self.zoom).moved(left, top)
    }

    pub fn cell(self, x: i32, y: i32) -> Rect {
        self.rect(Rect::new(x, y, 1, 1))
    }

    pub fn point(self, [x, y]: [f32; 2]) -> Point {
        let scale = |n: f32| (n * self.zoom as f32).round() as i32;
        let (left, top) = self.origin;
        (left + scale(x), top + scale(y))
    }

    /// Draws an image with lines between its pixels.
    pub fn show(self, c: &mut Canvas, image: &Image) {
        let area = self.rect(image.bounds());
        let [x, y, w, h] = area.to_array();
        c.draw_image_scaled(image, x, y, w, h);
        for n in (self.zoom..area.w).step_by(self.zoom as usize) {
            c.fill(Rect::new(area.x + n, area.y, 1, area.h), INK.with_alpha(32));
        }
        for n in (self.zoom..area.h).step_by(self.zoom as usize) {
            c.fill(Rect::new(area.x, area.y + n, area.w, 1), INK.with_alpha(32));
        }
        frame(c, area, GREY);
    }

    /// A frame heavy enough to stand out from the picture.
    pub fn mark(self, c: &mut Canvas, pixels: Rect, color: Color) {
        frame(c, self.rect(pixels), color);
        frame(c, self.rect(pixels).inset(-1), color);
    }

    /// Marks a rectangle, and measures its x, y, width and height along the top and at `side`.
    pub fn locate(self, c: &mut Canvas, pixels: Rect, names: [&str; 4], side: i32, color: Color) {
        let ((left, top), rect) = (self.origin, self.rect(pixels));
        let (above, beside) = ((0, -18), (if side < left { -42 } else { 42 }, 0));
        measure(c, (left, top - 14), (rect.x, top - 14), names[0], above, GREY);
        measure(c, (side, top), (side, rect.y), names[1], beside, GREY);
        measure(c, (rect.x, top - 14), (rect.right(), top - 14), names[2], above, color);
        measure(c, (side, rect.y), (side, rect.bottom()), names[3], beside, color);
        self.mark(c, pixels, color);
    }
}
