//! How a new pixel combines with an old one. The canvas itself works out each result.

use blitcade::raster::{Canvas, Color, CompositeMode, Image, Rect};

use super::art::{disc, layer, painted};
use super::pen::*;

/// Shows an image's transparency by what lies behind it.
fn on_chequers(c: &mut Canvas, image: &Image, area: Rect) {
    let board = painted(area.w, area.h, |x, y| [Color::WHITE, RULE][(x / 10 + y / 10) % 2]);
    let [x, y, w, h] = area.to_array();
    c.draw_image_at(&board, x, y);
    c.draw_image_scaled(image, x, y, w, h);
    frame(c, area, GREY);
}

fn bars(c: &mut Canvas, name: &str, (x, y): Point, [a, r, g, b]: [u8; 4], swatch: &Image) {
    text(c, name, (x + 90, y), INK);
    on_chequers(c, swatch, Rect::new(x + 4, y + 18, 172, 20));
    let channels = [("R", r, RED), ("G", g, GREEN), ("B", b, BLUE), ("A", a, GREY)];
    for (x, (letter, value, color)) in (x + 4..).step_by(46).zip(channels) {
        let height = i32::from(value) * 2 / 5;
        c.fill(Rect::new(x, y + 50, 34, 102), pale(color));
        c.fill(Rect::new(x, y + 152 - height, 34, height), color);
        text(c, &format!("{letter}\n{value}"), (x + 17, y + 180), color);
    }
}

pub fn premultiply(c: &mut Canvas) {
    let (orange, blue) = (Color::rgb(0xff8000).with_alpha(128), Color::rgb(0x0000ff));
    let [src, dst] = [orange, blue].map(|color| painted(1, 1, |_, _| color));
    let [rest, out] = [CompositeMode::DestinationOut, CompositeMode::SourceOver]
        .map(|mode| layer(1, 1, |c| composite(c, (&dst, 0.), mode, (&src, 0.))));
    bars(c, "straight", (30, 78), [orange.a, orange.r, orange.g, orange.b], &src);
    for (name, at, image) in [
        ("src, premultiplied", (330, 78), &src),
        ("dst", (30, 316), &dst),
        ("dst * (1 - a)", (330, 316), &rest),
        ("out", (630, 197), &out),
    ] {
        bars(c, name, at, image.pixel(0, 0).to_be_bytes(), image);
    }
    for (y, factor, turn) in [(179, "RGB times\n128/255", 278), (417, "all times\n127/255", 318)] {
        arrow(c, (222, y), (326, y), INK);
        text(c, factor, (270, y - 32), GREY);
        arrow(c, (520, y), (566, turn), INK);
    }
    dot(c, (574, 298), 16, INK);
    text(c, "+", (574, 298), Color::WHITE);
    arrow(c, (590, 298), (632, 298), INK);
}

/// Draws one image and then another in some mode, each so far down the diagonal.
fn composite(c: &mut Canvas, below: (&Image, f64), mode: CompositeMode, above: (&Image, f64)) {
    c.draw_image_at(below.0, below.1, below.1);
    c.set_composite_mode(mode);
    c.draw_image_at(above.0, above.1, above.1);
}

pub fn modes(c: &mut Canvas) {
    use CompositeMode::*;
    let (square, disc) = (painted(90, 90, |_, _| ORANGE), disc(48, BLUE));
    let modes = [SourceOver, SourceIn, SourceAtop, DestinationOut, Xor, Lighter, Multiply, Screen];
    for (n, mode) in (0..).zip(modes) {
        let area = Rect::new(40 + n % 4 * 200, 70 + n / 4 * 208, 160, 160);
        on_chequers(
            c,
            &layer(160, 160, |c| composite(c, (&square, 15.), mode, (&disc, 52.))),
            area,
        );
        text(c, mode.name(), (middle(area).0, area.bottom() + 20), INK);
    }
}
