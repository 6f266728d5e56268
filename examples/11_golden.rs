//! The same input gives the same pixels, and the golden kit shows what other input changes.
//!
//! `cargo run --example 11_golden` writes that picture as `11_golden.png`, and the first run as
//! `11_golden.json`, which `blitcade replay` plays.

use blitcade::cabinet::Cabinet;
use blitcade::games::dino::{Action, Dino, Event, Setup};
use blitcade::golden;
use blitcade::raster::Image;

/// Starts a game, jumps on `jump_tick`, and stops after 318 ticks.
fn run(jump_tick: u32) -> Cabinet<Dino> {
    let mut cabinet = Cabinet::new(Setup::new(1));
    cabinet.feed(Event::down(Action::Jump));
    cabinet.seek(jump_tick);
    cabinet.feed(Event::down(Action::Jump));
    cabinet.seek(318);
    cabinet
}

fn count_differences(a: &Image, b: &Image) -> usize {
    a.pixels().iter().zip(b.pixels()).filter(|(a, b)| a != b).count()
}

pub(crate) fn picture() -> Image {
    let (on_time, late) = (run(300).picture(), run(310).picture());
    println!("The same input: {} pixels differ", count_differences(&on_time, &run(300).picture()));
    println!("A later jump: {} pixels differ", count_differences(&on_time, &late));
    println!("The kit says: {}", golden::compare(&on_time, &late, 0).unwrap());

    let corner = |frame: &Image| {
        let mut corner = Image::new(200, 150).unwrap();
        corner.canvas().draw_image_at(frame, 0., 0.);
        corner
    };
    golden::side_by_side(&corner(&on_time), &corner(&late), 0)
}

fn main() -> std::io::Result<()> {
    run(300).replay().save("11_golden.json")?;
    picture().save("11_golden.png")
}
