//! Which rectangle goes where. Sources are blue, and destinations orange.

use blitcade::raster::{Canvas, Rect};

use super::art::{ghost, layer, sheet};
use super::{grid::Grid, pen::*};

pub fn crop(c: &mut Canvas) {
    let (from, to) = (Grid::at((114, 110), 14), Grid::at((490, 110), 14));
    from.show(c, &sheet());
    to.show(c, &layer(17, 16, |c| c.draw_image(&sheet(), 16., 8., 8., 8., 6., 3., 8., 8.)));
    from.locate(c, Rect::new(16, 8, 8, 8), ["sx = 16", "sy = 8", "sw = 8", "sh = 8"], 100, BLUE);
    to.locate(c, Rect::new(6, 3, 8, 8), ["dx = 6", "dy = 3", "sw", "sh"], 742, ORANGE);
    arrow(c, from.point([24., 12.]), to.point([6., 7.]), INK);
    text(c, "sheet", (282, 360), BLUE);
    text(c, "canvas", (609, 360), ORANGE);
}

pub fn clip(c: &mut Canvas) {
    let (from, to) = (Grid::at((100, 110), 24), Grid::at((500, 158), 24));
    let (ghost, place) = (ghost(), Rect::new(-3, -2, 8, 8));
    let canvas = layer(12, 8, |c| c.draw_image_at(&ghost, -3., -2.));
    let visible = place.clipped(canvas.bounds());
    let source = visible.moved(-place.x, -place.y);
    for grid in [from, Grid::at(to.point([-3., -2.]), 24)] {
        grid.show(c, &ghost);
        for lost in [Rect::new(0, 0, 8, 2), Rect::new(0, 2, 3, 6)] {
            c.fill(grid.rect(lost), PAPER.with_alpha(175));
        }
    }
    to.show(c, &canvas);
    from.locate(c, source, ["3", "2", "5", "6"], 86, BLUE);
    to.mark(c, visible, ORANGE);
    arrow(c, from.point([8., 5.]), to.point([0., 3.]), INK);
    text(c, "drawn at (-3, -2)", (524, 84), GREY);
    text(c, "canvas", (752, 140), GREY);
    text(c, "source: shifted by (3, 2)\n(3, 2, 5, 6)", (196, 396), BLUE);
    text(c, "destination: the intersection\n(0, 0, 5, 6)", (610, 396), ORANGE);
}

pub fn nine(c: &mut Canvas) {
    let (asked, wanted) = (Rect::new(2, 2, 9, 8), Rect::new(3, 2, 18, 16));
    let ([sx, sy, sw, sh], [dx, dy, dw, dh]) = (asked.to_array(), wanted.to_array());
    text(c, "drawImage", (90, 92), INK);
    card(c, Rect::new(160, 66, 84, 52), "image", GREY);
    let names = ["sx", "sy", "sw", "sh", "dx", "dy", "dw", "dh"];
    for ((n, name), value) in (0..).zip(names).zip([sx, sy, sw, sh, dx, dy, dw, dh]) {
        let place = Rect::new(260 + n * 66 + n / 4 * 16, 66, 66, 52);
        card(c, place, &format!("{name}\n{value}"), if n < 4 { BLUE } else { ORANGE });
    }
    let (from, to) = (Grid::at((120, 210), 20), Grid::at((410, 180), 15));
    let canvas = layer(22, 19, |c| c.draw_image(&ghost(), sx, sy, sw, sh, dx, dy, dw, dh));
    from.show(c, &ghost());
    to.show(c, &canvas);
    let (kept, drawn) = (asked.clipped(ghost().bounds()), Rect { w: 12, h: 12, ..wanted });
    for (grid, whole, part, side, color) in
        [(from, asked, kept, 106, BLUE), (to, wanted, drawn, 754, ORANGE)]
    {
        let Rect { x, y, w, h } = grid.rect(whole);
        let corners = [(x, y), (x + w, y), (x + w, y + h), (x, y + h)];
        (0..4).for_each(|n| dashes(c, corners[n], corners[(n + 1) % 4], color));
        let numbers = part.to_array().map(|n| n.to_string());
        grid.locate(c, part, numbers.each_ref().map(String::as_str), side, color);
    }
    arrow(c, from.point([8., 4.]), to.point([3., 110. / 15.]), INK);
    text(c, "image: asked for 9 × 8 (dashed),\ntrimmed to 6 × 6", (210, 510), BLUE);
    text(c, "canvas: 18 * 6/9 = 12 wide,\n16 * 6/8 = 12 high", (575, 510), ORANGE);
}
