//! Which texels a pixel sees.

use blitcade::raster::{Canvas, Color, Rect};

use super::art::{ghost, layer, painted};
use super::{grid::Grid, pen::*};

const TEXELS: [(&str, Color); 3] = [("A", BLUE), ("B", ORANGE), ("C", GREEN)];
/// Where a row of texels or pixels begins, and a width that 2, 3 and 7 all divide.
const LEFT: i32 = 170;
const SPAN: i32 = 630;

/// A row of cells, each of which shows one of the `TEXELS`.
fn row(c: &mut Canvas, name: &str, y: i32, texels: &[usize]) {
    let width = SPAN / texels.len() as i32;
    text(c, name, (94, y + 24), INK);
    for (n, &texel) in (0..).zip(texels) {
        card(
            c,
            Rect::new(LEFT + n * width + 2, y, width - 4, 48),
            TEXELS[texel].0,
            TEXELS[texel].1,
        );
    }
}

/// Stretches texels over pixels on a real canvas, and shows which each pixel took.
fn stretch(c: &mut Canvas, texels: i32, pixels: i32, name: &str) {
    let source = painted(texels, 1, |x, _| TEXELS[x].1);
    let drawn = layer(pixels, 1, |c| c.draw_image_scaled(&source, 0., 0., pixels.into(), 1.));
    let origin = |pixel| source.pixels().iter().position(|texel| texel == pixel);
    let taken: Vec<usize> = drawn.pixels().iter().filter_map(origin).collect();
    row(c, "texels", 96, &Vec::from_iter(0..texels as usize));
    row(c, name, 256, &taken);
    (0..=texels).for_each(|u| text(c, &u.to_string(), (LEFT + u * SPAN / texels, 78), GREY));
    text(c, "u", (94, 78), GREY);
    text(c, "lands at u", (94, 202), GREY);
    text(c, "x + 0.5", (94, 324), GREY);
    for (n, texel) in (0..).zip(taken) {
        let (x, centre) = (LEFT + (2 * n + 1) * SPAN / (2 * pixels), f64::from(n) + 0.5);
        let tie = (2 * n + 1) * texels % (2 * pixels) == 0;
        let color = if tie { RED } else { TEXELS[texel].1 };
        line(c, (x, 256), (x, 218), color);
        arrow(c, (x, 186), (x, 144), color);
        [144, 256].into_iter().for_each(|y| dot(c, (x, y), 5, color));
        let u = centre * f64::from(texels) / f64::from(pixels);
        text(c, &format!("{u:.2}"), (x, 202), color);
        text(c, &centre.to_string(), (x, 324), GREY);
    }
}

pub fn centres(c: &mut Canvas) {
    stretch(c, 3, 7, "pixels");
    text(c, "u = (x + 0.5) * 3/7", (485, 362), INK);
}

pub fn tie(c: &mut Canvas) {
    stretch(c, 2, 3, "Chromium");
    row(c, "floor(u)", 344, &[0, 1, 2].map(|x| (2 * x + 1) * 2 / 6));
    text(c, "At u = 1, Chromium takes the left texel and floor(u) the right.", (420, 418), RED);
}

pub fn bilinear(c: &mut Canvas) {
    let (grid, fx, fy) = (Grid::at((140, 130), 20), 4, 10);
    let corners =
        [("top left", BLUE), ("top right", ORANGE), ("bottom left", GREEN), ("bottom right", RED)];
    let place = |n: i32| (n % 2 * 16, n / 2 * 16);
    for (n, (name, color)) in (0..).zip(corners) {
        let (x, y) = place(3 - n);
        let area = Rect::from_edges(fx.min(x), fy.min(y), fx.max(x), fy.max(y));
        card(c, grid.rect(area), &area.area().to_string(), color);
        let sum = format!("{name} texel\n{} * {} = {}", area.w, area.h, area.area());
        dot(c, (560, 160 + n * 64), 12, color);
        text(c, &sum, (690, 160 + n * 64), color);
    }
    for (n, (_, color)) in (0..).zip(corners) {
        dot(c, grid.point([place(n).0 as f32, place(n).1 as f32]), 12, color);
    }
    measure(c, (140, 102), (220, 102), "fx = 4/16", (0, -20), INK);
    measure(c, (220, 102), (460, 102), "12/16", (0, -20), GREY);
    measure(c, (112, 130), (112, 330), "fy =\n10/16", (-42, 0), INK);
    measure(c, (112, 330), (112, 450), "6/16", (-42, 0), GREY);
    let sample = grid.point([fx as f32, fy as f32]);
    dot(c, sample, 7, INK);
    text(c, "sample", (sample.0 + 48, sample.1 - 20), INK);
    line(c, (546, 394), (800, 394), RULE);
    text(c, "weights, out of\n16 * 16 = 256", (690, 428), INK);
}

pub fn inverse(c: &mut Canvas) {
    let (canvas, source) = (Grid::at((40, 90), 20), Grid::at((580, 186), 25));
    let turn = |c: &mut Canvas| {
        c.translate(8., 8.);
        c.rotate(30_f64.to_radians());
        c.scale(1.25, 1.25);
        c.translate(-4., -4.);
    };
    // The sprite is drawn at the page's resolution, to show the true shape under the grid.
    c.scoped(|c| {
        c.transform(20., 0., 0., 20., 40., 90.);
        turn(c);
        c.draw_image_at(&ghost(), 0., 0.);
        c.set_stroke_color(BLUE);
        c.set_line_width(0.08);
        c.stroke_rect(0., 0., 8., 8.);
    });
    let matrix = c.scoped(|c| {
        turn(c);
        c.get_transform()
    });
    let back = matrix.inverse().expect("a turn can be undone");
    canvas.show(c, &layer(16, 16, |_| {}));
    canvas.mark(c, Rect::new(1, 1, 14, 14), ORANGE);
    source.show(c, &ghost());
    card(c, source.cell(6, 4), "", GREEN);
    for (x, y, verdict, color) in
        [(14, 1, "outside: skipped", RED), (10, 10, "texel (6, 4)", GREEN)]
    {
        let centre = [x as f32 + 0.5, y as f32 + 0.5];
        let [u, v] = back.apply(centre);
        let (from, to) = (canvas.point(centre), source.point([u, v]));
        card(c, canvas.cell(x, y), "", color);
        arrow(c, from, to, color);
        [from, to].into_iter().for_each(|at| dot(c, at, 4, color));
        let words = format!("({}, {}) to\n({u:.1}, {v:.1})", centre[0], centre[1]);
        text(c, &words, (470, from.1 - 32), color);
        text(c, verdict, (470, from.1 + 22), color);
    }
    text(c, "canvas, with the\nsprite's bounding box", (200, 448), ORANGE);
    text(c, "through the\ninverse matrix", (470, 448), GREY);
    text(c, "source", (680, 448), BLUE);
}
