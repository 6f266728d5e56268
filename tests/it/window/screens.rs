//! What is really on the screen is the frame that the app draws with no window.

use std::process::Stdio;

use blitcade::game::{Game, Key};
use blitcade::games::mines::{FirstClick, Level, Mines, Setup};
use blitcade::golden::compare;
use blitcade::raster::{Image, Size};

use super::desk::{Desk, Process, eventually, pause};
use crate::player::Player;

const GAME: &str = "mines --level intermediate --seed 3 --mute";

/// The same game after the same keys. Flags and the cursor leave the clock alone.
fn headless(size: Size, keys: &[Key]) -> Image {
    let mut player = Player::new(|player| {
        player.app.mute();
        player.start(
            blitcade::games::mines::Minesweeper,
            blitcade::app::Origin::Given(Setup::new(Level::INTERMEDIATE, FirstClick::Opening, 3)),
            false,
        );
    });
    player.resize(size).tap(keys).screenshot()
}

#[test]
#[ignore = "needs Xvfb"]
fn it_is_right_after_patches_covering_and_resizing_with_or_without_shared_memory() {
    for screen in ["1190x900x24", "1190x900x24 -extension MIT-SHM"] {
        let desk = Desk::bare(screen);
        desk.run("xdotool mousemove 1189 899");
        let (game, id) = desk.play(GAME);
        let is_right = |keys: &[Key]| {
            let expected = headless(desk.size(&id), keys);
            eventually("the window shows the frame", || {
                (desk.screenshot(&id) == expected).then_some(())
            });
        };
        desk.tap("Tab Left Up Tab");
        let keys = [Key::Tab, Key::Left, Key::Up, Key::Tab, Key::Left, Key::Tab];
        is_right(&keys[..4]);
        let cover = desk.start("xmessage -geometry 500x400+300+200 cover");
        pause(500);
        drop(cover);
        is_right(&keys[..4]);
        desk.resize(&id, Size::new(733, 517));
        desk.tap("Left Tab");
        is_right(&keys);
        desk.close(game, &id);
    }
}

/// Plays full screen, and waits until `screenshot` is within `tolerance` of the frame.
fn assert_screen(desk: &Desk, tolerance: u8, screenshot: &str) {
    desk.run("xdotool mousemove 700 0");
    let _game = desk.start(&format!("blitcade {GAME}"));
    desk.window("--name ^blitcade$");
    desk.run("xdotool sleep 0.5 key F11 sleep 0.5 key Tab Left");
    let expected = headless(Size::new(800, 600), &[Key::Tab, Key::Left]);
    eventually("the screen shows the frame", || {
        let mut screen =
            Image::from_png(&desk.command(screenshot).output().unwrap().stdout).ok()?;
        // Xvfb draws the pointer into its file.
        screen.canvas().draw_image(&expected, 680., 0., 40., 24., 680., 0., 40., 24.);
        compare(&expected, &screen, tolerance).is_none().then_some(())
    });
}

#[test]
#[ignore = "needs Xvfb"]
fn sixteen_and_thirty_bit_screens_show_the_right_colours() {
    for (depth, tolerance) in [(16, 8), (30, 1)] {
        let folder = tempfile::tempdir().unwrap();
        let desk = Desk::bare(&format!("800x600x{depth} -fbdir {}", folder.path().display()));
        assert_screen(
            &desk,
            tolerance,
            &format!("convert xwd:{}/Xvfb_screen0 png24:-", folder.path().display()),
        );
    }
    let (status, text) = Desk::bare("800x600x8").start("blitcade").ending();
    assert!(status == Some(1) && text.contains("8-bit colour"), "{text}");
}

#[test]
#[ignore = "needs TigerVNC"]
fn a_bgr_screen_shows_the_right_colours() {
    let mut desk = Desk::bare("64x64x24");
    let mut server = desk.command("Xtigervnc -displayfd 1 -noreset -geometry 800x600 -depth 24 -pixelformat bgr888 -rfbport -1 -rfbunixpath vnc");
    let mut server = Process(server.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap());
    desk.display = super::desk::display_of(&mut server);
    assert_screen(&desk, 0, "import -silent -window root png24:-");
}

#[test]
#[ignore = "needs Xvfb"]
fn a_win_is_timed_truly_after_the_servers_clock_falls_behind() {
    const EARLY_EVENT: &str = "import ctypes as c, sys, time
x = c.CDLL('libX11.so.6'); x.XOpenDisplay.restype = c.c_void_p
display, window = c.c_void_p(x.XOpenDisplay(None)), int(sys.argv[1])
motion = (c.c_long * 24)(6, 0, 0, 0, window, 0, 0, int(time.monotonic() * 1000) + 60000)
x.XSendEvent(display, c.c_ulong(window), 0, c.c_long(0), motion); x.XCloseDisplay(display)";
    let desk = Desk::bare("800x600x24");
    std::fs::write(desk.file("board.txt"), ".*.").unwrap();
    let (game, id) = desk.play("mines --board board.txt --record run.json");
    assert!(desk.command("python3 -c").args([EARLY_EVENT, &id]).status().unwrap().success());
    desk.run("xdotool key Home space sleep 2 key End space");
    desk.close(game, &id);
    let game = desk.outcome::<Mines>();
    assert!(
        !game.in_play() && (2000..20_000).contains(&game.summary().time_ms),
        "{:?}",
        game.summary()
    );
}
