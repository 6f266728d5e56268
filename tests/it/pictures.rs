//! Golden images of every screen.

use blitcade::cabinet::Cabinet;
use blitcade::game::Button::{Left, Right};
use blitcade::game::Input;
use blitcade::game::Key::{self, Down, F, Space, Tab, Up};
use blitcade::games::dino::{self, Dino, DinoRun, Kind, Pose};
use blitcade::games::mines::{Action, Event, FirstClick, Level, Mines, Setup};
use blitcade::golden::assert_matches;
use blitcade::raster::{Image, Size};

use crate::mouse::{START, beginner, win};
use crate::player::Player;
use crate::support::{at, board, piloted};

#[track_caller]
fn check(image: Image, name: &str) {
    assert_matches(&image, format!("tests/golden/{name}.png"));
}

fn dino_when(stop: impl Fn(&Dino) -> bool) -> Cabinet<Dino> {
    piloted(dino::Setup { hi: 1234, ..dino::Setup::new(1) }, stop)
}

#[test]
fn the_dino_by_day() {
    let near = |game: &Dino, kind, range: std::ops::Range<i32>| {
        game.obstacles().iter().any(|it| it.kind == kind && range.contains(&it.x))
    };
    check(Cabinet::<Dino>::new(dino::Setup::new(1)).picture(), "dino/waiting");
    check(dino_when(|game| game.runner().x == 8).picture(), "dino/intro");
    check(
        dino_when(|game| {
            game.score() > 150
                && game.runner().pose == Pose::Running
                && near(game, Kind::Large, 300..400)
        })
        .picture(),
        "dino/running",
    );
    check(
        dino_when(|game| game.runner().pose == Pose::Ducking && near(game, Kind::Ptero, 50..70))
            .picture(),
        "dino/ducking",
    );
    check(
        dino_when(|game| game.runner().pose == Pose::Jumping && near(game, Kind::Ptero, 20..40))
            .picture(),
        "dino/pterodactyl",
    );
    let mut veteran = Cabinet::<Dino>::new(dino::Setup { hi: 123_456, ..dino::Setup::new(2) });
    veteran.feed(dino::Event::Down(dino::Action::Jump));
    veteran.seek(500);
    check(veteran.picture(), "dino/game-over");
}

#[test]
fn the_dino_through_the_night() {
    // None of these is in the flash that follows a hundred, which blinks the score off.
    for (score, name) in [(690, "sunset"), (790, "night"), (935, "dawn")] {
        check(dino_when(|game| game.score() == score).picture(), &format!("dino/{name}"));
    }
    for (score, name) in [(160, "day"), (760, "night")] {
        check(
            dino_when(|game| game.score() == score).with_art(dino::Art::plain()).picture(),
            &format!("dino/plain-{name}"),
        );
    }
}

#[test]
fn a_crash_a_ghost_and_help() {
    let mut player = Player::dino();
    player.tap(&[Space]).wait(3600).send(&[Input::KeyDown(Up)]).wait(400).send(&[Input::KeyUp(Up)]);
    while !player.sounds().contains(&"crash") {
        player.wait(17);
    }
    check(player.wait(250).screenshot(), "dino/crash");
    check(player.wait(9000).tap(&[F(12)]).screenshot(), "dino/help");
    check(
        player
            .tap(&[Key::Escape, Key::Escape, Down, Down, Down, Down, Key::Enter, Space])
            .wait(2750)
            .screenshot(),
        "dino/ghost",
    );
}

#[test]
fn the_dino_paused_in_windows_of_odd_sizes() {
    let mut player = Player::dino();
    player.tap(&[Space]).wait(4800).tap(&[F(5)]);
    for (w, h) in [(1260, 340), (420, 150)] {
        check(player.resize(Size::new(w, h)).screenshot(), &format!("dino/paused-{w}x{h}"));
    }
}

#[test]
fn the_icon() {
    assert_matches(blitcade::app::window_icon(), "packaging/icon.png");
}

#[test]
fn the_menu() {
    let mut player = Player::menu();
    check(player.screenshot(), "menu/first");
    check(player.tap(&[Tab, Down, Key::Left, Down, Down]).screenshot(), "menu/custom");
}

#[test]
fn a_game_of_minesweeper() {
    let mut player = beginner();
    check(player.screenshot(), "mines/fresh");
    check(player.send(&[player.over(START), Input::Press(Left)]).screenshot(), "mines/pressed");
    player.send(&[Input::Release(Left)]).wait(12_000).click(Right, at(8, 8));
    check(player.send(&[player.over(at(0, 8))]).screenshot(), "mines/mid-game");
    check(player.tap(&[F(5)]).screenshot(), "mines/paused");
    player.tap(&[F(5)]).click(Right, at(8, 8));
    win(&mut player, 1, 321);
    check(player.wait(300).screenshot(), "mines/wave");
    check(player.wait(9000).screenshot(), "mines/won");
    check(player.tap(&[F(12)]).screenshot(), "mines/help");
}

#[test]
fn a_win_outside_the_app_claims_no_record_and_its_long_measures_clear_the_face() {
    let level = Level::new(16, 16, 60).unwrap();
    let mut cabinet = Cabinet::<Mines>::new(Setup::new(level, FirstClick::Opening, 1));
    for (ms, cell) in (0..).step_by(250).zip(level.grid().cells()) {
        let board = cabinet.game().board();
        if board.cover(cell).can_open() && !board.field().is_mine(cell) {
            cabinet.feed(Event(ms, Action::Open(cell)));
        }
    }
    check(cabinet.picture(), "mines/won-outside-the-app");
}

#[test]
fn a_review_and_the_statistics() {
    let mut player = beginner();
    for (seed, ms) in (1..).zip([700, 520, 610, 300, 480, 350]) {
        win(&mut player, seed, ms);
        player.tap(&[F(2)]);
    }
    let field = Level::BEGINNER.deal(FirstClick::Opening, 7, START).unwrap();
    player
        .click(Left, START)
        .wait(2200)
        .click(Left, START)
        .wait(900)
        .click(Left, field.grid().cells().find(|&it| field.is_mine(it)).unwrap());
    check(player.wait(170).screenshot(), "mines/blast");
    check(player.wait(9000).tap(&[F(8), Key::PageUp]).screenshot(), "mines/review");
    check(
        player.tap(&[Key::Escape, Key::Escape, Up, Up, Up, Key::Enter]).wait(9000).screenshot(),
        "menu/statistics",
    );
    check(player.tap(&[Key::Enter]).wait(1000).screenshot(), "mines/player");
}

#[test]
fn a_loss_shows_the_whole_board_and_the_move_that_was_safe() {
    let rows = "9x5x8 001?HHHH? 0012?HHHH 00011H?HH 11101HHH? H?101?HH?";
    let mut player =
        Player::mines(Setup { question_marks: true, ..Setup::on(board(rows).try_into().unwrap()) });
    player
        .click(Right, at(3, 0))
        .click(Right, at(5, 0))
        .click(Right, at(7, 2))
        .click(Right, at(7, 2));
    check(
        player.click(Left, at(5, 2)).wait(2500).click(Left, at(4, 1)).wait(2000).screenshot(),
        "mines/lost",
    );
}

#[test]
fn a_loss_with_no_safe_move_tells_bad_luck_from_a_blunder() {
    for (name, x) in [("blunder", 1), ("bad-luck", 4)] {
        let mut player = Player::mines(Setup::on(board("6x1x2 1?HH?H").try_into().unwrap()));
        check(
            player.click(Left, at(x, 0)).wait(2000).screenshot(),
            &format!("mines/lost-by-{name}"),
        );
    }
}

#[test]
fn hints_and_odds() {
    let mut player = Player::mines(Setup::new(Level::INTERMEDIATE, FirstClick::Opening, 3));
    check(player.tap(&[Space, F(1)]).screenshot(), "mines/hint");
    check(player.tap(&[F(4)]).screenshot(), "mines/odds");
    for (name, rows) in [("guess", "2x2x1 H? 1H"), ("count", "5x2x1 H?HHH 1HHHH")] {
        let mut player = Player::mines(Setup::on(board(rows).try_into().unwrap()));
        check(player.tap(&[F(1)]).screenshot(), &format!("mines/hint-{name}"));
    }
}

#[test]
fn boards_at_the_extremes() {
    let mut huge =
        Player::mines(Setup::new(Level::new(255, 255, 9000).unwrap(), FirstClick::Opening, 1));
    check(huge.resize(Size::new(400, 300)).tap(&[Space]).screenshot(), "mines/scrolling");
    let mut hopeless =
        Player::mines(Setup::new(Level::new(2, 2, 1).unwrap(), FirstClick::NoGuess, 1));
    check(hopeless.tap(&[Tab, Up, Tab, Key::Left, Space]).screenshot(), "mines/no-board-found");
}

#[test]
fn the_inspector() {
    let mut crash = Player::dino();
    crash.tap(&[Space]).wait(15_000).tap(&[F(7)]);
    check(crash.screenshot(), "inspector/hit-boxes");

    let replay = dino_when(|game| game.score() == 150).replay().clone();
    let mut watcher = Player::new(|player| player.app.watch(DinoRun::default(), replay));
    check(watcher.tap(&[Key::End, F(7), Up]).wait(5000).screenshot(), "inspector/call");
    check(watcher.tap(&[Key::Home, Down]).screenshot(), "inspector/second-call");

    check(
        beginner().click(Left, START).tap(&[F(7)]).tap(&[Space; 16]).screenshot(),
        "inspector/flood",
    );
}
