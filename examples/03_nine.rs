//! Chapter 3: the nine arguments, and clipping.

use blitcade::raster::{Canvas, Image, Rect};

const WIDTH: usize = 600;
const HEIGHT: usize = 160;
const DINO: Rect = Rect::new(848, 2, 44, 47);
const PLACES: [Rect; 5] = [
    Rect::new(-40, 40, 88, 94),
    Rect::new(90, 87, 44, 47),
    Rect::new(170, -50, 132, 141),
    Rect::new(330, 87, 132, 47),
    Rect::new(480, 30, 220, 235),
];

fn draw_image(buffer: &mut [u32], sheet: &Image, from: Rect, to: Rect) {
    let (left, right) = (to.x.max(0), (to.x + to.w).min(WIDTH as i32));
    let (top, bottom) = (to.y.max(0), (to.y + to.h).min(HEIGHT as i32));
    for y in top..bottom {
        for x in left..right {
            let sx = from.x + (x - to.x) * from.w / to.w;
            let sy = from.y + (y - to.y) * from.h / to.h;
            let pixel = sheet.pixel(sx as usize, sy as usize);
            if pixel >> 24 != 0 {
                buffer[y as usize * WIDTH + x as usize] = pixel;
            }
        }
    }
}

fn with_canvas(buffer: &mut [u32], sheet: &Image) {
    let mut canvas = Canvas::new(buffer, WIDTH, HEIGHT).unwrap();
    canvas.set_image_smoothing(false);
    for to in PLACES {
        let [dx, dy, dw, dh] = [to.x, to.y, to.w, to.h].map(f64::from);
        canvas.draw_image(sheet, 848., 2., 44., 47., dx, dy, dw, dh);
    }
}

pub(crate) fn picture() -> Image {
    let sheet = Image::load("assets/dino.png").unwrap();
    let mut ours = vec![0xdff3fa; WIDTH * HEIGHT];
    let mut real = ours.clone();
    for to in PLACES {
        draw_image(&mut ours, &sheet, DINO, to);
    }
    with_canvas(&mut real, &sheet);
    println!("The same as Canvas: {}", ours == real);
    Image::from_0rgb(&ours, WIDTH, HEIGHT).unwrap()
}

fn main() -> std::io::Result<()> {
    picture().save("03_nine.png")
}
