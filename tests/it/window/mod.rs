//! The real program in a real window. These need an X server and some tools, so they run only
//! with `cargo test -- --ignored`; `.ci/run` installs what they need.

mod clicks;
mod desk;
mod sound;

use blitcade::game::Score;
use blitcade::games::dino::{Action, Dino, Event, Phase, Pose};
use blitcade::games::mines::Mines;
use blitcade::raster::{Image, Size};
use blitcade::replay::Replay;
use blitcade::scene::Scene;
use blitcade::sprites::DrawList;

use desk::{Desk, eventually, pause};

#[test]
#[ignore = "needs Xvfb"]
fn a_game_of_dino_survives_taps_focus_and_covering_and_replays_to_the_same_score() {
    let desk = Desk::new();
    let (game, id) = desk.play("dino --seed 1 --record run.json");
    assert_eq!(desk.size(&id), Size::new(1200, 300));
    desk.tap("space");
    pause(1200);
    desk.run("xdotool key --delay 0 Up sleep 0.7 keydown Down sleep 0.2");

    // Another window takes the focus while Down is held, and covers the game.
    let cover = desk.start("xmessage -title cover -geometry 1400x1000+0+0 cover");
    desk.window("--name ^cover$");
    desk.run("xdotool keyup Down sleep 6");
    assert!(!desk.file("run.json").exists(), "the game waits");
    drop(cover);
    desk.focus(&id);
    eventually("the game is painted again", || {
        (desk.screenshot(&id).pixel(5, 5) == 0xffff_ffff).then_some(())
    });

    desk.tap("space");
    let best = eventually("it crashes", || {
        Replay::<Dino>::load(desk.file("blitcade/best-dino.json")).ok()
    });
    // Once the notice has gone, the window shows just what the replay does.
    let (mut cabinet, mut list, mut poses) =
        (blitcade::cabinet::Cabinet::load(best.clone()), DrawList::new(), Vec::new());
    while cabinet.ticks() < best.ticks {
        cabinet.step();
        poses.push(cabinet.game().runner().pose);
    }
    cabinet.draw(&mut list);
    let expected = list.to_enlarged_image(Size::new(600, 150), 2).unwrap();
    eventually("the window equals the replay", || (desk.screenshot(&id) == expected).then_some(()));
    desk.close(game, &id);

    poses.dedup();
    use Pose::*;
    assert_eq!(poses, [Waiting, Jumping, Running, Jumping, Running, Ducking, Running, Crashed]);
    assert_eq!(Some(Score::Points(desk.outcome::<Dino>().score())), best.record);

    let (game, id) = desk.play("dino --record run.json");
    desk.close(game, &id);
    assert_eq!(Some(Score::Points(desk.recording::<Dino>().replay().setup.hi)), best.record);
}

#[test]
#[ignore = "needs Xvfb"]
fn the_menu_has_an_icon_fits_a_netbook_and_leads_to_both_games() {
    let desk = Desk::bare("1024x600x24");
    let (mut game, id) = desk.play("");
    assert!(
        desk.run(&format!("xprop -id {id} -notype -len 16 32c _NET_WM_ICON")).contains("= 32, 32")
    );
    for (keys, size) in [
        ("Return", (600, 150)),
        ("Escape", (600, 348)),
        ("Tab Return", (432, 480)),
        ("Escape", (600, 348)),
    ] {
        desk.tap(keys);
        eventually("the window follows", || {
            (desk.size(&id) == Size::new(size.0, size.1)).then_some(())
        });
    }
    desk.tap("Escape");
    assert_eq!(game.ending(), (Some(0), String::new()));
}

#[test]
#[ignore = "needs Xvfb"]
fn the_inspector_saves_a_frame_and_a_scene_that_draws_it() {
    let desk = Desk::new();
    let (game, id) = desk.play("dino --autoplay --seed 1");
    pause(1500);
    desk.tap("F7 Left Left Right F8 F9 Up F7");
    desk.close(game, &id);
    let scene = &crate::support::files_in(desk.folder.path().to_str().unwrap(), ".json")[0];
    assert_eq!(Scene::draw_file(scene).unwrap(), Image::load(scene.with_extension("png")).unwrap());
}

#[test]
#[ignore = "needs Xvfb"]
fn letters_and_digits_work_on_french_and_russian_keyboards() {
    // Key codes: 41 is F's place, 13 and 19 are those of 4 and 0.
    for layout in ["fr", "ru"] {
        let desk = Desk::new();
        desk.tap("Shift_L");
        desk.run(&format!("setxkbmap {layout}"));
        let (game, id) = desk.play("mines --record run.json");
        desk.tap("41 Escape Tab Down Down 13 19");
        desk.close(game, &id);
        assert_eq!(desk.outcome::<Mines>().board().flags(), 1, "{layout}");
        let settings: serde_json::Value =
            serde_json::from_slice(&std::fs::read(desk.file("blitcade/settings.json")).unwrap())
                .unwrap();
        assert_eq!(settings["custom"][0], 40, "{layout}");
    }
}

#[test]
#[ignore = "needs Xvfb"]
fn it_plays_on_at_one_pixel_and_at_full_screen() {
    let desk = Desk::new();
    let (game, id) = desk.play("dino --autoplay --seed 1");
    desk.resize(&id, Size::new(1, 1));
    desk.run(&format!("wmctrl -i -r {id} -b add,fullscreen"));
    let full = eventually("it fills the screen", || {
        Some(desk.screenshot(&id))
            .filter(|it| it.width() == 1400 && it.pixel(1399, 1049) == 0xffff_ffff)
    });
    eventually("it moves", || (desk.screenshot(&id) != full).then_some(()));
    desk.close(game, &id);
}

#[test]
#[ignore = "needs Xvfb"]
fn a_stopped_process_resumes_where_it_was() {
    let desk = Desk::new();
    let (game, id) = desk.play("dino --seed 1 --record run.json");
    desk.tap("space");
    pause(300);
    game.signal("-STOP");
    pause(7000);
    game.signal("-CONT");
    pause(300);
    desk.close(game, &id);
    assert!(matches!(
        desk.outcome::<Dino>().phase(),
        Phase::Starting | Phase::Intro | Phase::Running
    ));
}

#[test]
#[ignore = "needs Xvfb"]
fn the_recording_is_written_however_the_window_goes() {
    let lost = (Some(1), "blitcade: the connection to the display was lost\n".to_owned());
    for (way, ending) in [
        ("server", lost.clone()),
        ("kill", lost),
        ("destroy", (Some(0), String::new())),
        ("signal", (Some(0), String::new())),
    ] {
        let desk = Desk::bare("1280x720x24");
        let (mut game, id) = desk.play("dino --record run.json");
        desk.tap("space");
        pause(300);
        match way {
            "server" => desk.server.signal("-KILL"),
            "kill" => drop(desk.run(&format!("xdotool windowkill {id}"))),
            "destroy" => drop(desk.run(&format!("xdotool windowclose {id}"))),
            _ => game.signal("-TERM"),
        }
        assert_eq!(game.ending(), ending, "{way}");
        assert_eq!(
            desk.recording::<Dino>().replay().events[0].1,
            Event::down(Action::Jump),
            "{way}"
        );
    }
}

#[test]
#[ignore = "needs Xvfb"]
fn a_sixteen_bit_screen_is_explained() {
    let desk = Desk::bare("800x600x16");
    let (status, text) = desk.start("blitcade").ending();
    assert!(status == Some(1) && text.contains("16-bit colour"), "{text}");
}

#[test]
#[ignore = "needs Xvfb and weston"]
fn it_plays_under_xwayland() {
    let desk = Desk::bare("1400x1050x24");
    // Weston learns where the pointer is only when it enters.
    desk.run("xdotool mousemove 1390 1040");
    let _weston = desk.start("weston --backend=x11-backend.so --use-pixman --xwayland --width=1200 --height=900 --log=weston.log");
    let inner = eventually("Xwayland listens", || {
        let log = std::fs::read_to_string(desk.file("weston.log")).ok()?;
        Some(log.split_once("xserver listening on display ")?.1.split_once('\n')?.0.to_owned())
    });
    let mut game = desk::Process(
        desk.command("blitcade mines --record run.json").env("DISPLAY", inner).spawn().unwrap(),
    );
    desk.window("--class Weston");
    // Weston puts the window where it likes, so look for the colour of the covered tiles.
    let lid = Image::load("assets/mines.png").unwrap().pixel(8, 24);
    let (x, y) = eventually("the board shows", || {
        let screen = desk.screenshot("root");
        let n = screen.pixels().windows(12).rposition(|run| run == [lid; 12])?;
        Some((n % screen.width(), n / screen.width() - 8))
    });
    desk.run(&format!("xdotool mousemove {x} {y} sleep 0.5 click --delay 0 3 sleep 0.3 key --delay 0 Left Tab sleep 0.5"));
    game.signal("-TERM");
    assert_eq!(game.ending(), (Some(0), String::new()));
    assert_eq!(
        desk.outcome::<Mines>().summary().flags,
        2,
        "{:?}",
        desk.recording::<Mines>().replay().events
    );
}
