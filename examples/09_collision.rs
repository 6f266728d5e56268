//! Chapter 9: a rough box first, and then a few that fit.

use blitcade::raster::{Color, Image, Rect, Size};
use blitcade::sprites::{DrawList, Sheet, theme};

/// A body's boxes, from the corner of its sprite.
struct Shape {
    outer: Rect,
    inner: &'static [Rect],
}

const DINO: Shape = Shape {
    outer: Rect::new(1, 1, 42, 45),
    inner: &[Rect::new(23, 1, 17, 16), Rect::new(2, 19, 30, 11), Rect::new(10, 30, 16, 14)],
};
const CACTUS: Shape = Shape {
    outer: Rect::new(1, 1, 23, 48),
    inner: &[Rect::new(1, 13, 22, 36), Rect::new(9, 1, 7, 12)],
};

fn overlap(a: Rect, b: Rect) -> bool {
    a.x < b.x + b.w && b.x < a.x + a.w && a.y < b.y + b.h && b.y < a.y + a.h
}

/// The dino is `dx` to the right of the cactus, and `dy` below it.
fn verdict(dx: i32, dy: i32) -> &'static str {
    if !overlap(DINO.outer.moved(dx, dy), CACTUS.outer) {
        return "far apart";
    }
    let touches = |part: &Rect| CACTUS.inner.iter().any(|&it| overlap(part.moved(dx, dy), it));
    if DINO.inner.iter().any(touches) { "a crash" } else { "a near miss" }
}

pub(crate) fn picture() -> Image {
    let sheet = Sheet::new(Image::load("assets/dino.png").unwrap());
    let sprites = [Rect::new(332, 2, 25, 50), Rect::new(848, 2, 44, 47)].map(|it| sheet.sprite(it));
    let (size, mut list) = (Size::new(300, 110), DrawList::new());
    list.fill(size.at(0, 0), Color::rgb(0xdff3fa));
    for (x, dx, dy) in [(66, -58, 3), (156, -33, -28), (256, -34, 3)] {
        for (sprite, shape, x, y) in
            [(&sprites[0], CACTUS, x, 40), (&sprites[1], DINO, x + dx, 40 + dy)]
        {
            list.set_alpha(130);
            list.sprite(sprite, x, y);
            list.outline(shape.outer.moved(x, y), Color::rgb(0x3d8bff));
            shape.inner.iter().for_each(|it| list.outline(it.moved(x, y), Color::rgb(0xe0004a)));
        }
        list.set_alpha(255);
        theme::DARK.draw_centered(&mut list, verdict(dx, dy), Rect::new(x - 60, 95, 100, 10));
    }
    list.to_enlarged_image(size, 2).unwrap()
}

fn main() -> std::io::Result<()> {
    picture().save("09_collision.png")
}
