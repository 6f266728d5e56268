//! The menu, the viewport, records and the inspector, with no window.

use blitcade::app::{App, FrameFile, Session, Settings, Slot, Viewport, dino_session};
use blitcade::cabinet::Cabinet;
use blitcade::game::Key::{Char, Down, Enter, Escape, F, Left, Right, Space, Tab, Up};
use blitcade::game::{Button, Input, Key, Score};
use blitcade::games::dino::{self, Dino, Phase};
use blitcade::games::mines::{FirstClick, Level, Mines, Status, next_seed};
use blitcade::raster::{Rect, Size};
use blitcade::replay::Replay;

use crate::mouse::{START, beginner, win};
use crate::player::{Memory, Player};
use crate::support::piloted;

pub fn menu() -> Player {
    Player::new(App::menu(Memory::default()))
}

#[test]
fn a_picture_is_enlarged_by_a_whole_number_and_centred() {
    let fit = |w, h| Viewport::new(Size::new(600, 150), Size::new(w, h));
    assert_eq!(fit(1900, 1000).area, Rect::new(50, 275, 1800, 450));
    assert_eq!(fit(300, 300).area, Rect::new(0, 112, 300, 75));
    assert_eq!(
        [(50, 275), (49, 277), (1849, 724)].map(|(x, y)| fit(1900, 1000).to_picture(x, y)),
        [(0, 0), (-1, 0), (599, 149)]
    );
}

#[test]
fn every_screen_fits_a_netbook_and_doubles_where_there_is_room() {
    let evil = blitcade::games::mines::Setup::new(Level::EVIL, FirstClick::Opening, 1);
    let sizes = |room| {
        [menu(), Player::dino(1), Player::mines(evil.clone())]
            .map(|player| player.app.wanted_size(room))
    };
    assert_eq!(
        sizes(Size::new(1008, 536)),
        [Size::new(600, 348), Size::new(600, 150), Size::new(496, 416)]
    );
    assert_eq!(
        sizes(Size::new(1904, 1016)),
        [Size::new(1200, 696), Size::new(1200, 300), Size::new(992, 832)]
    );
}

#[test]
fn the_menu_works_by_keyboard_and_remembers() {
    let mut player = menu();
    player.tap(&[
        Down,
        Right,
        Tab,
        Down,
        Right,
        Right,
        Down,
        Char('4'),
        Char('0'),
        Down,
        Down,
        Key::PageUp,
        Down,
        Right,
    ]);
    let settings = player.app.host().settings;
    assert_eq!(
        settings,
        Settings {
            slow: true,
            level: None,
            custom: [40, 16, 109],
            first_click: FirstClick::NoGuess,
            ..Settings::default()
        }
    );

    let mut again = Player::new(App::menu(Memory { settings, ..Memory::default() }));
    again.tap(&[Tab, Enter]);
    assert_eq!(again.app.viewport().area.w, 40 * 16 + 16);
    assert!(again.app.host().settings.prefers_mines);
}

#[test]
fn the_menu_works_by_mouse() {
    let mut player = menu();
    let mut click = |x, y| {
        _ = player.send(&[
            player.on(x, y),
            Input::Press(Button::Left),
            Input::Release(Button::Left),
        ])
    };
    click(572, 158);
    click(572, 158);
    click(472, 158);
    click(400, 90);
    assert_eq!(player.app.host().settings.level, Some(Level::INTERMEDIATE));
    assert_eq!(player.app.viewport().area.w, 16 * 16 + 16);
}

#[test]
fn escape_leads_to_the_menu_and_back_to_a_game_in_play() {
    let mut player = Player::dino(1);
    player.tap(&[Space]).wait(2000).tap(&[Escape]);
    assert_eq!(player.app.viewport().area.h, 348);
    player.wait(60_000).tap(&[Escape, Space]).wait(500);
    assert_eq!(player.outcome::<Dino>().phase(), Phase::Running);

    let mut idle = Player::dino(1);
    assert!(!idle.tap(&[Escape]).app.is_finished() && idle.tap(&[Escape]).app.is_finished());
}

#[test]
fn a_high_score_is_kept_at_the_crash_and_shown_next_time() {
    let mut player = Player::dino(1);
    player.tap(&[Space]).wait(10_000);
    let mut host = player.app.close();
    assert_eq!(host.records["dino"], Score::Points(46));
    let session = dino_session(&mut host, 1, false, false, dino::Art::default());
    assert_eq!(Player::of(session).recording::<Dino>().replay().setup.hi, 46);
}

#[test]
fn the_pilot_ignores_the_focus_and_sets_no_record() {
    let mut player =
        Player::of(dino_session(&mut Memory::default(), 1, false, true, dino::Art::default()));
    player.wait(1000).send(&[Input::Blur]).tap(&[Down]).wait(20_000);
    assert!(player.app.host().sounds.contains(&"score"));
    let mut host = player.app.close();
    // Set down in front of a cactus, even the pilot crashes.
    let mut doomed = Cabinet::<Dino>::new(dino::Setup::new(1));
    doomed.feed(dino::Event::down(dino::Action::Jump));
    while doomed.game().phase() != Phase::Crashed {
        doomed.step();
    }
    doomed.seek(doomed.ticks() - 1);
    host.sounds.clear();
    let mut player = Player::new(App::menu(host).playing(Session::play(doomed, dino::Pilot)));
    let host = player.wait(3000).app.host();
    assert!(host.sounds.contains(&"crash") && host.records.is_empty() && host.replays.is_empty());
}

#[test]
fn a_saved_round_of_mines_stands_alone_and_the_menu_plays_it() {
    let mut player = beginner(1);
    player.click(Button::Left, START).wait(3000).tap(&[F(2)]);
    win(&mut player, next_seed(1), 150);
    let ending = player.wait(5000).screenshot();

    let best = Replay::<Mines>::parse(
        &player.app.host().replays[&Slot::Best("mines-9x9-10-opening".into())],
    )
    .unwrap();
    let mut cabinet = Cabinet::load(best);
    cabinet.seek(cabinet.replay().ticks);
    let report = cabinet.game().summary();
    assert_eq!(
        (report.result, cabinet.replay().record),
        (Status::Won, Some(Score::Ms(report.time_ms)))
    );

    for row in [&[Up][..], &[Up, Up]] {
        assert_eq!(
            player
                .tap(&[Escape, Tab])
                .tap(&[Right])
                .tap(row)
                .tap(&[Enter])
                .wait(20_000)
                .screenshot(),
            ending
        );
    }
}

#[test]
fn the_mute_key_silences_and_is_remembered_but_the_option_is_not() {
    let mut player = Player::dino(1);
    let host = player.tap(&[F(6), Space]).app.host();
    assert!(host.sounds.is_empty() && host.settings.muted);

    let mut quiet = Player::new(App::menu(Memory::default()).muted(true));
    let host = quiet.tap(&[Down, Right, Up, Enter, Space]).app.host();
    assert!(host.sounds.is_empty() && host.settings.slow && !host.settings.muted);
}

#[test]
fn the_inspector_steps_through_time_and_saves_what_it_shows() {
    let replay = piloted(dino::Setup::new(1), |game| game.score() == 90).replay().clone();
    let mut player = Player::of(Session::watch(Cabinet::load(replay.clone())));
    player.tap(&[Right, F(7), Right, Right, Left, Key::PageDown, F(8), Down, Down, F(9)]);
    let mut expected = Cabinet::load(replay);
    expected.seek(300 + 1 + 60);
    let [(FrameFile::Png, whole, size), (FrameFile::Scene, begun, _)] =
        &player.app.host().frames[..]
    else {
        panic!("two frames")
    };
    assert_eq!((whole.to_image(*size).unwrap(), begun.len()), (expected.picture(), 2));
}

#[test]
fn a_game_rewound_in_the_inspector_goes_on_from_there_and_sets_no_record() {
    let mut player = Player::dino(1);
    player.tap(&[Space]).wait(4000).tap(&[F(7), Key::PageUp, Key::PageUp, F(7), Space]).wait(9000);
    assert!(player.app.host().records.is_empty());
    let after_a_restart = player.tap(&[Enter]).wait(9000).app.host().records.len();
    assert_eq!((after_a_restart, player.outcome::<Dino>().phase()), (1, Phase::Crashed));
}

#[test]
fn the_inspector_cannot_deal_a_board_again_that_has_been_seen() {
    let mut player = beginner(1);
    player.wait(500).tap(&[F(2)]).wait(500);
    win(&mut player, next_seed(1), 150);
    let record = player.app.host().records.clone();
    player.tap(&[F(7)]).tap(&[Key::PageUp; 9]).tap(&[F(7)]);
    win(&mut player, next_seed(1), 50);
    assert_eq!(player.app.host().records, record);
    assert_eq!(
        player.outcome::<Mines>().board().status(),
        Status::Won,
        "it was still the second board"
    );
}

#[test]
fn a_look_in_the_inspector_before_the_first_click_costs_no_record() {
    let mut player = beginner(1);
    win(player.tap(&[F(7), Down, F(7)]), 1, 100);
    assert_eq!(player.app.host().records.len(), 1);
}

#[test]
fn a_high_score_is_kept_when_the_window_closes_in_mid_run() {
    let mut player = Player::dino(1);
    player.tap(&[Space]).wait(4000);
    let host = player.app.close();
    let mut cabinet =
        Cabinet::<Dino>::load(Replay::parse(&host.replays[&Slot::Best("dino".into())]).unwrap());
    cabinet.seek(cabinet.replay().ticks);
    assert_eq!(
        (host.records["dino"], cabinet.game().phase()),
        (Score::Points(cabinet.game().score()), Phase::Running)
    );
}

#[test]
fn enter_in_the_menu_resumes_a_waiting_game_unless_an_option_was_changed() {
    let mut player = beginner(1);
    let paused = player.click(Button::Left, START).tap(&[F(5)]).screenshot();
    assert_eq!(player.tap(&[Escape, Enter]).screenshot(), paused);
    player.tap(&[Escape, Down, Right, Up, Enter]);
    assert_eq!(player.app.viewport().area.w, 16 * 16 + 16);
}

#[test]
fn a_new_game_needs_no_resuming_first() {
    let mut player = beginner(1);
    let fresh = player.screenshot();
    assert_eq!(
        player.click(Button::Left, START).send(&[Input::Blur]).tap(&[F(2)]).screenshot(),
        fresh
    );
}
