//! Allocations and wake-ups, which unlike times are the same on every machine.

use std::io::{self, BufRead};
use std::sync::Arc;

use allocation_counter::measure;
use blitcade::app::{Origin, Start, Store};
use blitcade::game::{Button, Dice, Input, Key};
use blitcade::games::dino::DinoRun;
use blitcade::games::mines::{FirstClick, Level, Minesweeper, Setup};
use blitcade::raster::{CompositeMode, Image, Size};

use crate::blitter::noise;
use crate::mouse::{START, beginner};
use crate::player::{Player, titles};

#[test]
fn a_draw_allocates_nothing_once_warm() {
    let (image, mut frame) = (noise(50, 50, 2), noise(200, 100, 0));
    let mut draw = || {
        let mut canvas = frame.canvas();
        for (w, h) in [(50.0, 50.0), (170.0, 90.0), (9.0, 7.0), (0.4, 60.0)] {
            canvas.draw_image_scaled(&image, 3.0, 3.0, w, h);
            canvas.draw_self(0.0, 0.0, 60.0, 60.0, 5.5, 5.0, w, h);
            canvas.fill_rect(0.5, 0.5, w, h);
            canvas.stroke_rect(9.0, 9.0, w, h);
            canvas.rotate(0.1);
            canvas.set_composite_mode(if w < 10.0 {
                CompositeMode::Multiply
            } else {
                CompositeMode::Lighter
            });
        }
    };
    draw();
    assert_eq!(measure(draw).count_total, 0);
}

/// The allocations in `frames` turns of the loop, once it has had as many to warm up.
fn allocations(mut player: Player, frames: i32, input: impl Fn(i32) -> Option<Input>) -> u64 {
    player.window.frame = Some(Image::new(1, 1).unwrap());
    let mut play = || {
        for frame in 0..frames {
            player.window.now += 50;
            player.send(input(frame).as_slice());
        }
    };
    play();
    measure(play).count_total
}

#[test]
fn frames_in_play_allocate_next_to_nothing() {
    // A recording doubles its room now and then, and a sprite's first draw makes its copy.
    let pilot = Player::new(|player| player.start(DinoRun::default(), Origin::Fresh, true));
    let mut mines = Player::mines(Setup::new(Level::EXPERT, FirstClick::Opening, 1));
    mines.tap(&[Key::Space]);
    let counts = [
        allocations(pilot, 3000, |_| None),
        allocations(mines, 1000, |frame| Some(Input::Pointer(100 + frame % 300, 100))),
    ];
    assert!(counts.iter().all(|&count| count < 100), "{counts:?}");
}

#[test]
fn a_still_screen_sleeps_and_a_running_clock_presents_once_a_second() {
    let mut paused = Player::dino();
    paused.tap(&[Key::Space]).wait(500).tap(&[Key::F(5)]).wait(10_000);
    let mut crashed = Player::dino();
    crashed.tap(&[Key::Space]).wait(25_000);
    let mut waiting = Player::dino();
    waiting.wait(90_000);
    for player in [Player::menu(), beginner(), paused, crashed, waiting] {
        assert_eq!(player.app.wake_at(), None);
    }

    let mut ticking = beginner();
    ticking.click(Button::Left, START).wait(1500);
    (ticking.window.frames, ticking.window.wakes) = (0, 0);
    ticking.wait(100_000);
    assert_eq!(ticking.window.frames, 100);
    assert!(ticking.window.wakes <= 200, "{}", ticking.window.wakes);
}

pub fn random_input(dice: &mut Dice, window: Size) -> Input {
    use Key::*;
    const KEYS: [Key; 22] = [
        Space,
        Space,
        Space,
        Up,
        Down,
        Left,
        Right,
        Enter,
        Tab,
        Shift,
        Backspace,
        PageUp,
        PageDown,
        Home,
        End,
        F(1),
        F(2),
        F(3),
        F(4),
        F(5),
        F(8),
        Char('7'),
    ];
    let (key, button) = (
        KEYS[dice.index(KEYS.len())],
        [Button::Left, Button::Right, Button::Middle][dice.index(3)],
    );
    match dice.index(1000) {
        0 => Input::Blur,
        1..4 => Input::KeyDown(F(7)),
        4..30 => Input::KeyUp(F(7)),
        30..50 => Input::Wheel(dice.int(-1, 1), dice.int(-1, 1)),
        50..200 => Input::KeyDown(key),
        200..500 => Input::KeyUp(key),
        500..600 => Input::Press(button),
        600..750 => Input::Release(button),
        _ => Input::Pointer(dice.int(-20, window.w + 20), dice.int(-20, window.h + 20)),
    }
}

/// It keeps nothing, so whatever grows is the app's.
struct Forgetful;

impl Store for Forgetful {
    fn open(&self, _: &str, _: u64) -> io::Result<Box<dyn BufRead>> {
        Err(io::ErrorKind::NotFound.into())
    }

    fn write(&self, _: &str, _: &[u8]) -> io::Result<()> {
        Ok(())
    }

    fn append(&self, _: &str, _: &[u8]) -> io::Result<()> {
        Ok(())
    }

    fn remove(&self, _: &str) -> io::Result<()> {
        Ok(())
    }

    fn list(&self, _: &str) -> Vec<String> {
        Vec::new()
    }
}

/// Half an hour of twenty inputs a second, in windows of all sizes, keeps no more than an event of
/// 24 bytes for each input. A leak of as little on every turn would show.
fn soak(open: fn(&mut Player), escapes: bool) {
    const TURNS: i64 = 36_000;
    let (mut player, mut dice) =
        (Player::launch(Arc::new(Forgetful), titles(), open), Dice::new(1));
    let mut play = |turns: i64| {
        for turn in 0..turns {
            if turn % 500 == 0 {
                player.window.size =
                    [Size::new(1, 1), Size::new(dice.int(1, 900), dice.int(1, 700))]
                        [usize::from(turn % 5000 > 0)];
            }
            player.window.now += 50;
            player
                .send(&[random_input(&mut dice, player.window.size)])
                .tap(&[Key::Escape][..usize::from(escapes && turn % 70 == 0)]);
            if !player.is_open {
                player = Player::launch(Arc::new(Forgetful), titles(), open);
            } else if turn % 200 == 0 {
                player.screenshot();
            }
            player.heard.take();
        }
    };
    play(4000);
    let gained = measure(|| play(TURNS)).bytes_current;
    assert!(gained < 24 * TURNS, "{gained}");
}

#[test]
fn random_input_in_the_dino_keeps_only_its_recording() {
    soak(|player| player.app.play(DinoRun::default(), Start::default()), false);
}

#[test]
fn random_input_in_minesweeper_keeps_only_its_recording() {
    soak(|player| player.app.play(Minesweeper, Start::default()), false);
}

#[test]
fn random_input_from_the_menu_keeps_next_to_nothing() {
    soak(|_| {}, true);
}
