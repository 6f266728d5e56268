//! The small images that the figures copy, stretch and blend.

use blitcade::raster::{Canvas, Color, Image};

use super::pen::{BLUE, GREEN, INK, RED, pale};

/// No mark has this colour, so every mark shows on the ghost.
const GOLD: Color = Color::rgb(0xf5bc1c);

const SHAPES: [&str; 8] = [
    "                  ####  ",
    " ##  ##    ##    ###### ",
    "#o######  #o##  #oo##oo#",
    "########  ####  #ox##ox#",
    " ######  ###o## ########",
    "  ####   ###### ########",
    "   ##      xx   ########",
    "           xx   ## ## ##",
];

/// An image with something drawn on it, unsmoothed.
pub fn layer(w: i32, h: i32, draw: impl FnOnce(&mut Canvas)) -> Image {
    let mut image = Image::new(w as usize, h as usize).expect("a small size");
    image.canvas().scoped(|c| {
        c.set_image_smoothing(false);
        draw(c);
    });
    image
}

pub fn painted(w: i32, h: i32, color: impl Fn(usize, usize) -> Color) -> Image {
    Image::from_fn(w as usize, h as usize, color).expect("a small size")
}

/// Six opaque sprites of 8x8, so that the edge of each copy shows.
pub fn sheet() -> Image {
    painted(24, 16, |x, y| match SHAPES[y % 8].as_bytes()[x] {
        b'#' => [[RED, GREEN, BLUE], [BLUE, RED, GOLD]][y / 8][x / 8].mixed(Color::WHITE, 70),
        b'o' => Color::WHITE,
        b'x' => INK,
        _ => pale(BLUE).mixed(Color::WHITE, [0, 110][(x / 8 + y / 8) % 2]),
    })
}

pub fn ghost() -> Image {
    layer(8, 8, |c| c.draw_image_at(&sheet(), -16., -8.))
}

/// The rim fades over one pixel, as a canvas has no arcs.
pub fn disc(radius: i32, color: Color) -> Image {
    let radius_f = f64::from(radius);
    painted(2 * radius, 2 * radius, |x, y| {
        let distance = (x as f64 + 0.5 - radius_f).hypot(y as f64 + 0.5 - radius_f);
        color.with_alpha(((radius_f + 0.5 - distance).clamp(0., 1.) * 255.) as u8)
    })
}
