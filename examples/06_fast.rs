//! Chapter 6: three ways to draw the same herd, each faster than the last.

use std::time::Instant;

use blitcade::game::Dice;
use blitcade::raster::{Canvas, Image};

const WIDTH: usize = 600;
const HEIGHT: usize = 200;
/// The running dino's rectangle on the sheet.
const DINO: [usize; 4] = [936, 2, 44, 47];

type Blit = fn(&mut [u32], &Image, usize, usize);

fn by_pixel(buffer: &mut [u32], sheet: &Image, dx: usize, dy: usize) {
    let [sx, sy, w, h] = DINO;
    for y in 0..h {
        for x in 0..w {
            let pixel = sheet.pixel(sx + x, sy + y);
            if pixel != 0 {
                buffer[(dy + y) * WIDTH + (dx + x)] = pixel;
            }
        }
    }
}

fn by_row(buffer: &mut [u32], sheet: &Image, dx: usize, dy: usize) {
    let [sx, sy, w, h] = DINO;
    for y in 0..h {
        let source = &sheet.row(sy + y)[sx..sx + w];
        let target = &mut buffer[(dy + y) * WIDTH + dx..][..w];
        for (below, &above) in target.iter_mut().zip(source) {
            let keep = if above == 0 { u32::MAX } else { 0 };
            *below = above | (*below & keep);
        }
    }
}

fn by_canvas(buffer: &mut [u32], sheet: &Image, dx: usize, dy: usize) {
    let [sx, sy, w, h] = DINO.map(|n| n as f64);
    let mut canvas = Canvas::new(buffer, WIDTH, HEIGHT).unwrap();
    canvas.draw_image(sheet, sx, sy, w, h, dx as f64, dy as f64, w, h);
}

fn herd(blit: Blit, sheet: &Image, count: usize) -> Vec<u32> {
    let (mut buffer, mut dice) = (vec![0xfbe7b9; WIDTH * HEIGHT], Dice::new(6));
    for n in 0..count {
        blit(&mut buffer, sheet, dice.index(WIDTH - 44), n * (HEIGHT - 47) / count);
    }
    buffer
}

pub(crate) fn picture() -> Image {
    let sheet = Image::load("assets/dino.png").unwrap();
    Image::from_0rgb(&herd(by_row, &sheet, 70), WIDTH, HEIGHT).unwrap()
}

fn main() -> std::io::Result<()> {
    let sheet = Image::load("assets/dino.png").unwrap();
    let expected = herd(by_pixel, &sheet, 100_000);
    let ways: [(&str, Blit); 3] =
        [("by pixel", by_pixel), ("by row", by_row), ("Canvas", by_canvas)];
    for (name, blit) in ways {
        let start = Instant::now();
        let pixels = herd(blit, &sheet, 100_000);
        println!("{name:>8}: {:.1?} a dino", start.elapsed() / 100_000);
        assert!(pixels == expected, "a fast answer must still be the right one");
    }
    picture().save("06_fast.png")
}
