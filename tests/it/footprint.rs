//! Allocations and wake-ups, which unlike times are the same on every machine.

use allocation_counter::measure;
use blitcade::app::{App, Host, Session, dino_session};
use blitcade::cabinet::Cabinet;
use blitcade::game::{Button, Dice, Input, Key};
use blitcade::games::dino::{self, Dino};
use blitcade::games::mines::{FirstClick, Hands, Level, Mines, Setup};
use blitcade::raster::{Image, Size};

use crate::blitter::noise;
use crate::mouse::{START, beginner};
use crate::player::Player;

/// It keeps nothing, so whatever grows is the app's.
struct Forgetful;

impl Host for Forgetful {
    fn fresh_seed(&mut self) -> u64 {
        1
    }
}

#[test]
fn a_draw_allocates_nothing_once_warm() {
    let (image, mut frame) = (noise(50, 50, 2), noise(200, 100, 0));
    let mut draw = || {
        let mut canvas = frame.canvas();
        for (w, h) in [(50.0, 50.0), (170.0, 90.0), (9.0, 7.0), (0.4, 60.0)] {
            canvas.draw_image_scaled(&image, 3.0, 3.0, w, h);
            canvas.draw_self(0.0, 0.0, 60.0, 60.0, 5.5, 5.0, w, h);
            canvas.fill_rect(0.5, 0.5, w, h);
        }
    };
    draw();
    assert_eq!(measure(draw).count_total, 0);
}

/// The allocations in `frames` turns of the loop, once it has had as many to warm up.
fn allocations(mut app: App<Forgetful>, frames: u64, input: impl Fn(u64) -> Option<Input>) -> u64 {
    let mut window = Image::new(1200, 300).unwrap();
    app.resize(Size::new(1200, 300));
    let mut play = |frames: std::ops::Range<u64>| {
        for frame in frames {
            let now = frame * 17;
            app.update(input(frame).map(|input| (now, input)).as_slice(), now);
            if app.redraw() && frame % 8 == 0 {
                app.paint(&mut window.canvas());
            }
        }
    };
    play(0..frames);
    measure(|| play(frames..2 * frames)).count_total
}

#[test]
fn a_frame_in_play_allocates_nothing() {
    let pilot = dino_session(&mut Forgetful, 1, false, true, dino::Art::default());
    assert_eq!(allocations(App::alone(Forgetful, pilot), 7000, |_| None), 0);

    let mines = Session::play(
        Cabinet::<Mines>::new(Setup::new(Level::EXPERT, FirstClick::Opening, 1)),
        Hands::default(),
    );
    let hover = |frame| {
        Some(if frame == 0 {
            Input::KeyDown(Key::Space)
        } else {
            Input::Pointer(400 + frame as i32 % 300, 100)
        })
    };
    assert_eq!(allocations(App::alone(Forgetful, mines), 500, hover), 0);
}

#[test]
fn a_still_screen_sleeps_and_a_running_clock_presents_once_a_second() {
    let mut paused = Player::dino(1);
    paused.tap(&[Key::Space]).wait(500).tap(&[Key::F(5)]);
    let mut crashed = Player::dino(1);
    crashed.tap(&[Key::Space]).wait(15_000);
    let mut waiting = Player::dino(1);
    waiting.wait(90_000);
    for player in [crate::app::menu(), beginner(1), paused, crashed, waiting] {
        assert_eq!(player.app.wake_at(), None);
    }

    let mut ticking = beginner(1);
    ticking.click(Button::Left, START).wait(500);
    (ticking.frames, ticking.wakes) = (0, 0);
    ticking.wait(100_000);
    assert_eq!(ticking.frames, 100);
    assert!(ticking.wakes <= 200, "{}", ticking.wakes);
}

fn random_input(dice: &mut Dice, window: Size) -> Input {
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

/// An hour of twenty inputs a second, in windows of all sizes. Returns the memory gained.
fn soak(mut app: App<Forgetful>, escapes: bool) -> i64 {
    let (mut dice, mut size) = (Dice::new(1), Size::new(600, 400));
    let mut play = |turns: std::ops::Range<u64>| {
        for turn in turns {
            let now = turn * 50;
            if turn % 500 == 0 {
                size = [Size::new(1, 1), Size::new(dice.int(1, 900), dice.int(1, 700))]
                    [usize::from(turn % 5000 > 0)];
            }
            let escape = (escapes && turn % 70 == 0)
                .then_some([Input::KeyDown(Key::Escape), Input::KeyUp(Key::Escape)]);
            app.resize(size);
            app.update(&[(now, random_input(&mut dice, size))], now);
            escape.into_iter().flatten().for_each(|input| app.update(&[(now, input)], now));
            match turn % 200 {
                0 => drop(app.screenshot()),
                n if n % 10 == 0 => _ = app.redraw(),
                _ => {}
            }
        }
    };
    play(0..4000);
    measure(|| play(4000..76_000)).bytes_current
}

/// An event of 12 bytes for each input. A leak of as little on every turn would show.
const LARGEST_RECORDING: i64 = 72_000 * 12;

#[test]
fn an_hour_of_random_input_in_the_dino_keeps_only_its_recording() {
    let session = Session::play(Cabinet::<Dino>::new(dino::Setup::new(1)), dino::Keys::default());
    assert!(soak(App::alone(Forgetful, session), false) < LARGEST_RECORDING);
}

#[test]
fn an_hour_of_random_input_in_minesweeper_keeps_only_its_recording() {
    let session = Session::play(
        Cabinet::<Mines>::new(Setup::new(Level::INTERMEDIATE, FirstClick::Opening, 1)),
        Hands::default(),
    );
    assert!(soak(App::alone(Forgetful, session), false) < LARGEST_RECORDING);
}

#[test]
fn an_hour_of_random_input_from_the_menu_keeps_next_to_nothing() {
    assert!(soak(App::menu(Forgetful), true) < LARGEST_RECORDING);
}
