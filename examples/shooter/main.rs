//! A small shooter that uses the whole sprite canvas: `cargo run --release --example shooter`.
//!
//! Left and Right turn, Up thrusts and Space fires. `view.rs` has all the drawing.

mod game;
mod view;

use blitcade::game::{Input, Key, Seeded};
use blitcade::platform::{self, WindowError};
use game::{Control, Shooter};

fn controls(input: Input) -> Option<(Control, bool)> {
    let (key, is_down) = match input {
        Input::KeyDown(key) => (key, true),
        Input::KeyUp(key) => (key, false),
        Input::Blur => return Some((Control::All, false)),
        _ => return None,
    };
    let control = match key {
        Key::Left => Control::Left,
        Key::Right => Control::Right,
        Key::Up => Control::Thrust,
        Key::Space => Control::Fire,
        _ => return None,
    };
    Some((control, is_down))
}

fn main() -> Result<(), WindowError> {
    platform::play::<Shooter>(Seeded { seed: platform::fresh_seed() }, controls)
}
