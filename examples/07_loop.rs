//! Chapter 7: a window, and a tick that does not depend on it.

use std::time::{Duration, Instant};

use blitcade::raster::{Canvas, Color, Image};

const WIDTH: usize = 600;
const HEIGHT: usize = 160;
const GROUND: f64 = 100.0;

#[derive(Default)]
struct World {
    x: f64,
    height: f64,
    velocity: f64,
}

impl World {
    /// One sixtieth of a second. It never asks what time it is.
    fn tick(&mut self) {
        self.x = (self.x + 6.0) % WIDTH as f64;
        self.velocity = if self.height == 0.0 { 10.0 } else { self.velocity - 0.6 };
        self.height = (self.height + self.velocity).max(0.0);
    }

    fn draw(&self, canvas: &mut Canvas, sheet: &Image) {
        let y = GROUND - self.height.round();
        canvas.draw_image(sheet, 848., 2., 44., 47., self.x, y, 44., 47.);
    }
}

fn clear(canvas: &mut Canvas, sheet: &Image) {
    canvas.set_fill_color(Color::rgb(0xdff3fa));
    canvas.fill_rect(0., 0., WIDTH as f64, HEIGHT as f64);
    canvas.draw_image(sheet, 2., 52., 600., 12., 0., GROUND + 34., 600., 12.);
}

/// Every fifth tick, on one picture.
pub(crate) fn picture() -> Image {
    let sheet = Image::load("assets/dino.png").unwrap();
    let (mut picture, mut world) = (Image::new(WIDTH, HEIGHT).unwrap(), World::default());
    let mut canvas = picture.canvas();
    clear(&mut canvas, &sheet);
    for frame in 1..=19 {
        canvas.set_global_alpha(f64::from(frame) / 19.0);
        world.draw(&mut canvas, &sheet);
        (0..5).for_each(|_| world.tick());
    }
    picture
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    picture().save("07_loop.png")?;
    let sheet = Image::load("assets/dino.png")?;
    let mut window = minifb::Window::new("Chapter 7", WIDTH, HEIGHT, Default::default())?;
    window.set_target_fps(144);
    let (mut buffer, mut world) = (vec![0; WIDTH * HEIGHT], World::default());

    let mut next_tick = Instant::now();
    while window.is_open() && !window.is_key_down(minifb::Key::Escape) {
        while next_tick <= Instant::now() {
            world.tick();
            next_tick += Duration::from_secs(1) / 60;
        }
        let mut canvas = Canvas::new(&mut buffer, WIDTH, HEIGHT)?;
        clear(&mut canvas, &sheet);
        world.draw(&mut canvas, &sheet);
        window.update_with_buffer(&buffer, WIDTH, HEIGHT)?;
    }
    Ok(())
}
