//! Plays the game on your blitter, or with the argument `library` on the library's.

use std::time::Instant;

use minifb::{Key, Scale, Window, WindowOptions};
use tutorial::rules::Clock;
use tutorial::station::{HEIGHT, Station, WIDTH};
use tutorial::types::Bitmap;
use tutorial::{blitter, library};

fn main() -> minifb::Result<()> {
    let draw_image = if std::env::args().any(|it| it == "library") {
        library::draw_image
    } else {
        blitter::draw_image
    };
    let (width, height) = (WIDTH as usize, HEIGHT as usize);
    let mut window = Window::new(
        "Station",
        width,
        height,
        WindowOptions { scale: Scale::X2, ..Default::default() },
    )?;
    window.set_target_fps(60);
    let (mut station, mut canvas, mut clock) =
        (Station::default(), Bitmap::new(WIDTH, HEIGHT), Clock::default());
    let (start, mut before, mut rooms_in_title) = (Instant::now(), 0, None);
    while window.is_open() && !window.is_key_down(Key::Escape) {
        let now = start.elapsed().as_millis() as u32;
        let axis =
            |less, more| f64::from(window.is_key_down(more)) - f64::from(window.is_key_down(less));
        for _ in 0..clock.ticks(now - before) {
            station.tick([axis(Key::Left, Key::Right), axis(Key::Up, Key::Down)]);
        }
        before = now;
        let dark_rooms = station.dark_rooms();
        if rooms_in_title != Some(dark_rooms) {
            rooms_in_title = Some(dark_rooms);
            window.set_title(&match dark_rooms {
                0 => format!("Station: all lit in {} seconds!", now / 1000),
                _ => format!("Station: {dark_rooms} to light. The arrow keys fly"),
            });
        }
        station.draw(&mut canvas, draw_image);
        window.update_with_buffer(&canvas.pixels, width, height)?;
    }
    Ok(())
}
