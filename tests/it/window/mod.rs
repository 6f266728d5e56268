//! The real program in a real window. These need an X server and some tools, so they run only
//! with `cargo test -- --ignored`; `.ci/run` installs what they need.

mod clicks;
mod desk;
mod screens;
mod sound;

use blitcade::game::Score;
use blitcade::games::dino::{Action, Dino, Event, Phase, Pose};
use blitcade::games::mines::Mines;
use blitcade::raster::{Image, Size};
use blitcade::replay::Replay;
use blitcade::scene::Scene;

use desk::{Desk, eventually, pause};

#[test]
#[ignore = "needs Xvfb"]
fn a_game_of_dino_survives_taps_focus_and_covering_and_replays_to_the_same_score() {
    let desk = Desk::new();
    let (game, id) = desk.play("dino --record run.json");
    assert_eq!(desk.size(&id), Size::new(1200, 468));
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
    desk.tap("space");
    eventually("it crashes", || desk.file("run.json").exists().then_some(()));
    desk.close(game, &id);
    let best = Replay::<Dino>::load(desk.file("blitcade/best-dino.json")).unwrap();
    let (mut cabinet, mut poses) = (blitcade::cabinet::Cabinet::load(best.clone()), Vec::new());
    while cabinet.ticks() < best.ticks {
        cabinet.step();
        poses.push(cabinet.game().runner().pose);
    }
    poses.dedup();
    use Pose::*;
    assert_eq!(poses, [Waiting, Jumping, Running, Jumping, Running, Ducking, Running, Crashed]);
    assert_eq!(Some(Score::Points(desk.outcome::<Dino>().score())), best.record);

    let (game, id) = desk.play("dino --record run.json");
    desk.close(game, &id);
    assert_eq!(Some(Score::Points(desk.recording::<Dino>().replay().setup.hi)), best.record);
    assert_eq!(
        Replay::<Dino>::load(desk.file("run.old.json")).unwrap().events.len(),
        best.events.len(),
        "the first recording survives"
    );
}

#[test]
#[ignore = "needs Xvfb"]
fn a_data_folder_of_format_1_is_upgraded_and_leftovers_are_cleared() {
    let desk = Desk::new();
    crate::store::copy_format_1(&desk.file("blitcade"));
    std::fs::write(desk.file("blitcade/.blitcade-killed.tmp"), "half").unwrap();
    pause(100);
    let (game, id) = desk.play("");
    desk.tap("Return space");
    pause(500);
    desk.close(game, &id);
    let history = desk.run("blitcade history");
    assert!(
        ["4.272 s", " 47 ", "mines-30x20-130-no-guess"].iter().all(|it| history.contains(it)),
        "{history}"
    );
    assert!(!desk.file("blitcade/.blitcade-killed.tmp").exists());
}

#[test]
#[ignore = "needs Xvfb and strace"]
fn rounds_are_saved_where_there_are_no_locks() {
    let desk = Desk::new();
    let game = desk.start(&format!(
        "strace -f -o /dev/null -e inject=flock:error=ENOLCK {} mines",
        crate::cli::PROGRAM
    ));
    let id = desk.window("--name ^blitcade$");
    pause(500);
    desk.tap("space");
    desk.close(game, &id);
    assert_eq!(desk.history().len(), 1);
}

#[test]
#[ignore = "needs Xvfb"]
fn slow_deals_can_be_left() {
    let desk = Desk::new();
    let (mut game, _) = desk.play("mines --size 255x255 --mines 30000 --no-guess");
    desk.tap(&"space Right ".repeat(400));
    game.signal("-TERM");
    assert_eq!(game.ending(), (Some(0), String::new()));
}

#[test]
#[ignore = "needs Xvfb"]
fn the_library_opens_one_window_after_another_and_leaves_no_trace() {
    if std::env::var_os("BLITCADE_TEST_CHILD").is_some() {
        let handlers = || {
            std::fs::read_to_string("/proc/self/status")
                .unwrap()
                .lines()
                .find(|it| it.starts_with("SigCgt"))
                .unwrap()
                .to_owned()
        };
        let before = handlers();
        for seed in [1, 2] {
            blitcade::platform::play::<Dino>(
                blitcade::games::dino::Setup::new(seed),
                blitcade::games::dino::Pilot,
            )
            .unwrap();
        }
        return assert_eq!(
            (handlers(), std::env::var("XMODIFIERS").unwrap()),
            (before, "@im=ibus".into())
        );
    }
    let mut desk = Desk::new();
    desk.variables = vec![("BLITCADE_TEST_CHILD", "1".into()), ("XMODIFIERS", "@im=ibus".into())];
    let mut child = desk.start(&format!(
        "{} --ignored --exact {}",
        std::env::current_exe().unwrap().display(),
        std::thread::current().name().unwrap()
    ));
    for _ in 0..2 {
        let id = desk.window("--name blitcade$");
        pause(700);
        desk.run(&format!("xdotool windowfocus {id} key F6 sleep 0.2 windowclose {id} sleep 0.5"));
    }
    assert_eq!(child.ending().0, Some(0));
    assert!(
        desk.file("blitcade/settings-dino.json").exists()
            && !desk.file("blitcade/settings.json").exists()
    );
}

#[test]
#[ignore = "needs Xvfb"]
fn the_menu_has_an_icon_fits_a_netbook_and_leads_to_both_games() {
    let desk = Desk::bare("1024x600x24");
    let (mut game, id) = desk.play("");
    assert!(
        desk.run(&format!("xprop -id {id} -notype -len 16 32c _NET_WM_ICON")).contains("= 32, 32")
    );
    let menu = desk.size(&id);
    for (keys, is_menu) in
        [("Return", false), ("Escape", true), ("Tab Return", false), ("Escape", true)]
    {
        desk.tap(keys);
        eventually("the window follows", || ((desk.size(&id) == menu) == is_menu).then_some(()));
        assert!(Size::new(1024, 600).at(0, 0).encloses(desk.size(&id).at(0, 0)));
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
    let files = crate::support::files_in(desk.folder.path().to_str().unwrap(), ".json");
    let scene = files.iter().find(|path| path.parent() == Some(desk.folder.path())).unwrap();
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
        desk.tap("41 Escape Down Down 13 19");
        desk.close(game, &id);
        assert_eq!(desk.outcome::<Mines>().board().flags(), 1, "{layout}");
        let settings: serde_json::Value =
            serde_json::from_slice(&std::fs::read(desk.file("blitcade/settings.json")).unwrap())
                .unwrap();
        assert_eq!(settings["games"]["mines"]["custom"][0], 40, "{layout}");
    }
}

#[test]
#[ignore = "needs Xvfb"]
fn it_plays_on_at_one_pixel_and_at_full_screen() {
    let desk = Desk::new();
    let (game, id) = desk.play("dino --autoplay --seed 1");
    desk.resize(&id, Size::new(1, 1));
    desk.tap("alt+Return");
    let full = eventually("it fills the screen", || {
        Some(desk.screenshot(&id)).filter(|it| it.width() == 1400 && it.pixel(1399, 1049) << 8 != 0)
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
    let lid = crate::mouse::beginner().screenshot().pixel(230, 200);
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
