//! Chapter 8: the dino runs on the spot, and the world goes by.

use blitcade::raster::{AnimatedPng, Color, Image, Rect, Size};
use blitcade::sprites::{DrawList, Sheet, Sprite};

const SIZE: Size = Size::new(600, 100);

struct Art {
    legs: [Sprite; 2],
    ground: Sprite,
    cloud: Sprite,
}

fn load_art() -> Art {
    let sheet = Sheet::new(Image::load("assets/dino.png").unwrap());
    Art {
        legs: sheet.strip(Rect::new(936, 2, 44, 47)),
        ground: sheet.sprite(Rect::new(602, 52, 600, 12)),
        cloud: sheet.sprite(Rect::new(86, 2, 46, 14)),
    }
}

/// Repeats a sprite every `spacing` pixels, moved left by `distance`.
fn scroll(list: &mut DrawList, sprite: &Sprite, y: i32, spacing: i32, distance: i32) {
    for x in (-(distance % spacing)..SIZE.w).step_by(spacing as usize) {
        list.sprite(sprite, x, y);
    }
}

fn frame(art: &Art, tick: i32) -> Image {
    let mut list = DrawList::new();
    list.fill(SIZE.at(0, 0), Color::rgb(0xdff3fa));
    scroll(&mut list, &art.cloud, 14, 200, 2 * tick);
    scroll(&mut list, &art.ground, 77, 600, 6 * tick);
    list.sprite(&art.legs[(tick / 5 % 2) as usize], 50, 43);
    list.to_image(SIZE).unwrap()
}

pub(crate) fn animation() -> std::io::Result<Vec<u8>> {
    let (art, mut file) = (load_art(), Vec::new());
    let mut png = AnimatedPng::new(&mut file, SIZE, 100)?;
    for tick in 0..100 {
        png.add_frame(&frame(&art, tick), 1, 60)?;
    }
    png.finish()?;
    Ok(file)
}

fn main() -> std::io::Result<()> {
    std::fs::write("08_animation.png", animation()?)
}
