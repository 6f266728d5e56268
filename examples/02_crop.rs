//! Chapter 2: every sprite is a rectangle of one sheet.

use blitcade::raster::Image;

const WIDTH: usize = 600;
const HEIGHT: usize = 100;

fn blit(buffer: &mut [u32], sheet: &Image, [sx, sy, w, h]: [usize; 4], dx: usize, dy: usize) {
    for y in 0..h {
        for x in 0..w {
            let pixel = sheet.pixel(sx + x, sy + y);
            if pixel >> 24 != 0 {
                buffer[(dy + y) * WIDTH + (dx + x)] = pixel;
            }
        }
    }
}

pub(crate) fn picture() -> Image {
    let sheet = Image::load("assets/dino.png").unwrap();
    let mut buffer = vec![0xdff3fa; WIDTH * HEIGHT];
    blit(&mut buffer, &sheet, [2, 52, 600, 12], 0, 77); // the ground
    blit(&mut buffer, &sheet, [86, 2, 46, 14], 200, 12); // a cloud
    blit(&mut buffer, &sheet, [357, 2, 50, 50], 330, 40); // two cacti
    blit(&mut buffer, &sheet, [134, 2, 46, 40], 490, 14); // a pterodactyl
    blit(&mut buffer, &sheet, [848, 2, 44, 47], 50, 43); // the dino
    Image::from_0rgb(&buffer, WIDTH, HEIGHT).unwrap()
}

fn main() -> std::io::Result<()> {
    picture().save("02_crop.png")
}
