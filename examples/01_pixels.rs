//! Chapter 1: a picture is a list of numbers.

use blitcade::raster::Image;

const WIDTH: usize = 600;
const HEIGHT: usize = 200;

fn rgb(red: usize, green: usize, blue: usize) -> u32 {
    (red << 16 | green << 8 | blue) as u32
}

fn sunset() -> Vec<u32> {
    let mut buffer = vec![0; WIDTH * HEIGHT];
    for y in 0..HEIGHT {
        for x in 0..WIDTH {
            let in_sun = x.abs_diff(420).pow(2) + y.abs_diff(130).pow(2) < 50 * 50;
            buffer[y * WIDTH + x] = if y >= 160 {
                rgb(60, 35, 70)
            } else if in_sun {
                rgb(255, 225, 130)
            } else {
                rgb(90 + y, 60 + y / 2, 150 - y / 4)
            };
        }
    }
    buffer
}

pub(crate) fn picture() -> Image {
    Image::from_0rgb(&sunset(), WIDTH, HEIGHT).unwrap()
}

fn main() -> std::io::Result<()> {
    picture().save("01_pixels.png")
}
