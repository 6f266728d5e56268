//! The palette and the marks that give all the figures one style.

use blitcade::raster::{Canvas, Color, Rect};
use blitcade::sprites::Font;

use super::{WIDTH, art};

pub const PAPER: Color = Color::rgb(0xfbfaf7);
pub const RULE: Color = Color::rgb(0xd9dce3);
pub const GREY: Color = Color::rgb(0x687187);
pub const INK: Color = Color::rgb(0x232a3a);
pub const BLUE: Color = Color::rgb(0x2a6bd0);
pub const ORANGE: Color = Color::rgb(0xd66f0a);
pub const GREEN: Color = Color::rgb(0x1f8f58);
pub const RED: Color = Color::rgb(0xd23c4b);

pub type Point = (i32, i32);

/// Light enough to write on.
pub fn pale(color: Color) -> Color {
    color.mixed(Color::WHITE, 200)
}

pub fn middle(rect: Rect) -> Point {
    (rect.x + rect.w / 2, rect.y + rect.h / 2)
}

pub fn around((x, y): Point, w: i32, h: i32) -> Rect {
    Rect::new(x - w / 2, y - h / 2, w, h)
}

pub fn font(color: Color) -> Font {
    Font::new(color).scaled(2)
}

/// One or more lines, centred on a point.
pub fn text(c: &mut Canvas, words: &str, at: Point, color: Color) {
    font(color).draw_centered(c, words, around(at, WIDTH, 0));
}

/// The line astride the edge lets neighbours share a border.
pub fn frame(c: &mut Canvas, rect: Rect, color: Color) {
    c.outline(rect, color);
    c.outline(rect.inset(-1), color);
}

pub fn card(c: &mut Canvas, rect: Rect, words: &str, color: Color) {
    c.fill(rect, pale(color));
    frame(c, rect, color);
    text(c, words, middle(rect), INK);
}

pub fn dot(c: &mut Canvas, (x, y): Point, radius: i32, color: Color) {
    for (radius, color) in [(radius + 2, Color::WHITE), (radius, color)] {
        c.draw_image_at(&art::disc(radius, color), (x - radius).into(), (y - radius).into());
    }
}

/// Lays the x axis from one point to the other, so that any stroke is a level rectangle.
fn along(c: &mut Canvas, from: Point, to: Point, color: Color, draw: fn(&mut Canvas, f64)) {
    let (dx, dy) = (f64::from(to.0 - from.0), f64::from(to.1 - from.1));
    c.scoped(|c| {
        c.set_fill_color(color);
        c.translate(from.0.into(), from.1.into());
        c.rotate(dy.atan2(dx));
        draw(c, dx.hypot(dy));
    });
}

pub fn line(c: &mut Canvas, from: Point, to: Point, color: Color) {
    along(c, from, to, color, |c, length| c.fill_rect(0., -1., length, 2.));
}

pub fn dashes(c: &mut Canvas, from: Point, to: Point, color: Color) {
    along(c, from, to, color, |c, length| {
        for x in (0..length as i32).step_by(10).map(f64::from) {
            c.fill_rect(x, -1., (length - x).min(5.), 2.);
        }
    });
}

/// Stops short of `to`, which leaves room for a dot there.
pub fn arrow(c: &mut Canvas, from: Point, to: Point, color: Color) {
    along(c, from, to, color, |c, length| {
        c.fill_rect(0., -1., length - 9., 2.);
        c.translate(length - 8., 0.);
        for turn in [0.5, -1.0] {
            c.rotate(turn);
            c.fill_rect(-12., -1., 12.5, 2.);
        }
    });
}

/// A dimension line, with its label `aside` from its middle.
pub fn measure(c: &mut Canvas, from: Point, to: Point, words: &str, aside: Point, color: Color) {
    along(c, from, to, color, |c, length| {
        c.fill_rect(0., -1., length, 2.);
        c.fill_rect(-1., -5., 2., 10.);
        c.fill_rect(length - 1., -5., 2., 10.);
    });
    text(c, words, ((from.0 + to.0) / 2 + aside.0, (from.1 + to.1) / 2 + aside.1), color);
}
