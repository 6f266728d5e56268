//! The dino's rules, its controls and its pilot.

use std::io::{BufRead, BufReader};

use blitcade::cabinet::Cabinet;
use blitcade::game::{Button, Game, Input, Key, Signal};
use blitcade::games::dino::{Action, Art, Dino, Event, Kind, Phase, Pose, Setup};
use blitcade::raster::{Call, Color, Image, Rect};
use blitcade::replay::Replay;
use blitcade::sprites::DrawList;
use serde_json::{Value, json};

use crate::player::Player;
use crate::support::{files_in, piloted};

#[test]
fn every_tick_is_as_it_was_in_chrome() {
    for path in files_in("tests/dino-runs", ".replay.json") {
        let mut cabinet = Cabinet::<Dino>::load(Replay::load(&path).unwrap());
        let trace =
            std::fs::File::open(path.to_string_lossy().replace(".replay.json", ".trace.jsonl.gz"))
                .unwrap();
        for (tick, line) in BufReader::new(flate2::read::GzDecoder::new(trace)).lines().enumerate()
        {
            let mut expected: Value = serde_json::from_str(&line.unwrap()).unwrap();
            expected["speed"] = expected["speed"].as_f64().into();
            let name = |signal: &Signal| {
                if let Signal::Sound(sound) = signal { Some(sound.name) } else { None }
            };
            let sounds: Vec<_> = cabinet.step().iter().filter_map(name).collect();
            let mut actual = json!(cabinet.game().report());
            (actual["tick"], actual["sounds"]) = (tick.into(), sounds.into());
            assert_eq!(actual, expected, "{}", path.display());
        }
        assert_eq!(cabinet.ticks(), cabinet.replay().ticks);
    }
}

fn passes(setup: Setup, points: u32) -> bool {
    piloted(setup, |game| game.phase() == Phase::Crashed || game.score() > points).game().score()
        > points
}

#[test]
fn the_pilot_passes_ten_thousand_points() {
    let passed = (0..100).filter(|&seed| passes(Setup::new(seed), 10_000)).count();
    assert_eq!(passed, 100);
}

#[test]
fn slow_mode_can_be_played_to_its_top_speed_with_low_pterodactyls_only() {
    assert!((0..20).all(|seed| passes(Setup { slow: true, ..Setup::new(seed) }, 3000)));
    let high =
        |game: &Dino| game.obstacles().iter().any(|it| it.kind == Kind::Ptero && it.y != 100);
    let run =
        piloted(Setup { slow: true, ..Setup::new(1) }, |game| high(game) || game.score() > 3000);
    assert!((9.0..9.001).contains(&json!(run.game().report())["speed"].as_f64().unwrap()));
}

/// The dino after each tick of what was played.
fn history<T>(player: Player, look: impl Fn(&Dino) -> T) -> Vec<T> {
    let mut cabinet = player.recording::<Dino>();
    let ticks = cabinet.replay().ticks;
    let look = |_| {
        cabinet.step();
        look(cabinet.game())
    };
    (0..ticks).map(look).collect()
}

/// A dino that has just begun to run, with three seconds of open ground ahead.
fn running() -> Player {
    let mut player = Player::dino();
    player.tap(&[Key::Space]).wait(1100);
    player
}

#[test]
fn a_held_jump_is_higher_than_a_short_one() {
    let rise = |held_ms| {
        let mut player = running();
        player
            .send(&[Input::KeyDown(Key::Up)])
            .wait(held_ms)
            .send(&[Input::KeyUp(Key::Up)])
            .wait(600);
        93 - history(player, |game| game.runner().y)[66..].iter().min().unwrap()
    };
    // Four ticks of 11, 10, 9 and 9 pixels, then 23 more from the cut. Chrome's full jump is 91.
    assert_eq!([rise(70), rise(400)], [62, 91]);
}

#[test]
fn a_held_space_jumps_again_on_landing() {
    let mut player = running();
    player.send(&[Input::KeyDown(Key::Space)]).wait(1500);
    assert_eq!(player.sounds(), ["jump"; 4]);
}

#[test]
fn down_held_from_mid_jump_drops_and_then_stays_ducked() {
    for delay in (20..500).step_by(17) {
        let mut player = running();
        player.tap(&[Key::Space]).wait(delay);
        // The keyboard repeats a held key as more presses.
        (0..50).for_each(|_| _ = player.send(&[Input::KeyDown(Key::Down)]).wait(30));
        let poses = history(player, |game| game.runner().pose);
        assert_eq!(poses[poses.len() - 70..], [Pose::Ducking; 70], "after {delay} ms");
    }
}

#[test]
fn a_jump_key_held_through_a_crash_does_not_restart() {
    let mut player = Player::dino();
    player
        .send(&[Input::KeyDown(Key::Space)])
        .wait(60_000)
        .send(&[Input::KeyUp(Key::Space)])
        .wait(100);
    assert_eq!(player.outcome::<Dino>().phase(), Phase::Crashed);
}

#[test]
fn space_enter_and_a_click_each_restart() {
    let click = [Input::Press(Button::Left), Input::Release(Button::Left)];
    for inputs in [Key::Space, Key::Enter]
        .map(|key| [Input::KeyDown(key), Input::KeyUp(key)])
        .into_iter()
        .chain([click])
    {
        let mut player = running();
        player.wait(8000).send(&inputs).wait(500);
        let game = player.outcome::<Dino>();
        assert_eq!((game.phase(), game.score()), (Phase::Running, 5));
    }
}

#[test]
fn a_pause_a_lost_focus_and_a_stall_change_nothing() {
    let arc = |interrupt: fn(&mut Player)| {
        let mut player = running();
        player.send(&[Input::KeyDown(Key::Space)]).wait(100).send(&[]);
        interrupt(&mut player);
        player.wait(450);
        history(player, |game| (game.runner().y, game.score()))[..95].to_vec()
    };
    let undisturbed = arc(|_| {});
    assert_eq!(
        arc(|player| _ = player.tap(&[Key::F(5)]).wait(9000).tap(&[Key::Char('p')])),
        undisturbed
    );
    assert_eq!(
        arc(|player| _ = player.send(&[Input::Blur]).wait(9000).tap(&[Key::Space])),
        undisturbed
    );
    assert_eq!(arc(|player| player.window.now += 9000), undisturbed);
}

#[test]
fn a_slow_machine_drops_frames_and_not_speed() {
    let ticks_at = |frame_ms: u64| {
        let mut player = running();
        for _ in 0..2400 / frame_ms {
            player.window.now += frame_ms;
            player.send(&[]);
        }
        player.recording::<Dino>().replay().ticks
    };
    assert_eq!([4, 16, 100, 200].map(ticks_at), [210; 4]);
}

#[test]
fn no_crash_comes_while_the_sprites_are_clearly_apart() {
    let mut crashes = 0;
    for jump_tick in 270..330 {
        let mut cabinet = Cabinet::<Dino>::new(Setup::new(u64::from(jump_tick) % 7));
        for until in [jump_tick, 420] {
            cabinet.feed(Event::Down(Action::Jump));
            cabinet.seek(until);
        }
        let (game, mut list) = (cabinet.game(), DrawList::new());
        cabinet.draw(&mut list);
        let ink_at = |x, y| {
            let at_corner = |it: blitcade::sprites::Recorded<'_>| match it.call {
                Call::Image { image, source, destination }
                    if destination[..2] == [x, y].map(f64::from) =>
                {
                    Some((image.clone(), source.map(|it| it as i32)))
                }
                _ => None,
            };
            let (sheet, [sx, sy, w, h]) = list.calls().find_map(at_corner).expect("it is drawn");
            let source = Rect::new(sx, sy, w, h);
            let pixels = (0..source.h).flat_map(|dy| (0..source.w).map(move |dx| (dx, dy)));
            let inked = pixels.filter(|(dx, dy)| {
                sheet.pixel((source.x + dx) as usize, (source.y + dy) as usize) != 0
            });
            inked.map(|(dx, dy)| Rect::new(x + dx, y + dy, 1, 1)).collect::<Vec<_>>()
        };
        if game.phase() == Phase::Crashed {
            let (dino, obstacle) = (
                ink_at(game.runner().x, game.runner().y),
                ink_at(game.obstacles()[0].x, game.obstacles()[0].y),
            );
            assert!(
                dino.iter().any(|a| obstacle.iter().any(|b| a.inset(-4).overlaps(*b))),
                "jump at {jump_tick}"
            );
            crashes += 1;
        }
    }
    assert!(crashes > 20);
}

#[test]
fn a_double_size_sheet_is_cropped_at_its_own_origins() {
    // Only the standing dino's rectangle is painted.
    let red = |x, y| {
        if Rect::new(1678, 2, 88, 94).contains(x as i32, y as i32) {
            Color::rgb(0xff0000)
        } else {
            Color::TRANSPARENT
        }
    };
    let art = Art::from_image(Image::from_fn(2446, 194, red).unwrap()).unwrap();
    let picture = Cabinet::<Dino>::new(Setup::new(1)).with_art(art).picture();
    assert_eq!(picture.pixels().iter().filter(|&&pixel| pixel == 0xffff_0000).count(), 44 * 47);
    assert_eq!(picture.pixel(0, 93), 0xffff_0000);
}

#[test]
fn a_sheet_of_another_size_is_told_the_sizes_accepted() {
    let message = Art::from_image(Image::new(10, 20).unwrap()).unwrap_err().to_string();
    assert_eq!(
        message,
        "a dino sprite sheet is 1233x100 or 1233x68 (1x), or 2446x194 or 2441x130 (2x), but this is 10x20"
    );
}
