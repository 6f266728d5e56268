//! The menu, sizes, the toolbar, the replay player and the inspector, with no window.

use std::sync::Arc;

use blitcade::app::{FrameFile, Origin, Store, Viewport};
use blitcade::cabinet::Cabinet;
use blitcade::game::Key::{self, Char, Down, Enter, Escape, F, Left, Right, Space, Tab, Up};
use blitcade::game::{Button, Game, Input, Room};
use blitcade::games::dino::{self, Dino, DinoRun, Phase};
use blitcade::games::mines::{self, FirstClick, Level, Mines, Minesweeper, Setup, Status};
use blitcade::golden::assert_matches;
use blitcade::raster::{Rect, Size};

use crate::mouse::{START, beginner, win};
use crate::player::{Player, titles};
use crate::support::{at, piloted};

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

const ROOMS: [Size; 4] =
    [Size::new(1016, 560), Size::new(1358, 688), Size::new(1912, 1040), Size::new(3832, 2120)];

#[test]
fn every_first_window_fits_its_display_and_makes_fair_use_of_it() {
    let expert = Setup::new(Level::EXPERT, FirstClick::Opening, 1);
    for room in ROOMS {
        for mut player in [Player::menu(), Player::dino(), Player::mines(expert.clone())] {
            let size = player.app.first_size(room);
            assert!(
                room.at(0, 0).encloses(size.at(0, 0)) && 5 * size.w >= 2 * room.w,
                "{size:?} in {room:?}"
            );
        }
    }
}

#[test]
fn a_maximised_board_spans_most_of_the_window_in_even_cells() {
    for (room, (_, level)) in
        ROOMS.into_iter().flat_map(|room| Level::NAMED.map(|level| (room, level)))
    {
        let mut game = Mines::new(&Setup::new(level, FirstClick::Opening, 1));
        game.fit(Some(Room::new(room, room.h / 500)));
        let tiles: Vec<Rect> = level.grid().cells().map(|cell| game.tile(cell).unwrap()).collect();
        let span = tiles.iter().fold(game.face(), |span, &tile| span.union(tile));
        assert!(tiles.iter().all(|tile| tile.size() == Size::new(tiles[0].w, tiles[0].w)));
        assert!(
            100 * span.w >= 85 * room.w || 100 * span.h >= 85 * room.h,
            "{level} spans {span:?} of {room:?}"
        );
    }
}

#[test]
fn the_players_own_window_size_is_remembered() {
    let mut player = Player::menu();
    player.resize(Size::new(777, 444)).wait(1000);
    assert_eq!(player.relaunched().window.size, Size::new(777, 444));
}

#[test]
fn a_size_of_cell_is_remembered_for_its_own_level_only() {
    let play = |store: &Arc<dyn Store>, level| {
        let origin = Origin::Given(Setup::new(level, FirstClick::Opening, 1));
        Player::launch(store.clone(), titles(), |player| player.start(Minesweeper, origin, false))
    };
    let store = Player::menu().store;
    let windows = || [Level::BEGINNER, Level::EXPERT].map(|level| play(&store, level).window.size);
    let [before, expert] = windows();
    let chosen = play(&store, Level::BEGINNER).tap(&[Char('+'); 20]).window.size;
    assert_ne!(chosen, before);
    assert_eq!(windows(), [chosen, expert]);
}

#[test]
fn two_presses_of_f11_in_one_turn_leave_the_window_alone() {
    let twice = [Input::KeyDown(F(11)), Input::KeyUp(F(11))].repeat(2);
    let mut player = Player::menu();
    player.send(&twice).tap(&[F(11)]).send(&twice).tap(&[F(11)]);
    assert_eq!(player.window.full_screen, [true, false]);
}

#[test]
fn the_menu_works_by_keyboard_and_remembers() {
    let mut player = Player::menu();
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
    let again = player.relaunched();
    assert!(again.app.options::<DinoRun>().slow);
    assert_eq!(
        again.app.options::<Minesweeper>(),
        mines::Options {
            level: None,
            custom: [40, 16, 109],
            first_click: FirstClick::NoGuess,
            ..Default::default()
        }
    );
}

#[test]
fn two_menus_at_once_keep_each_others_choices() {
    let mut first = Player::menu();
    let mut second = first.relaunched();
    first.tap(&[Down, Right]);
    second.tap(&[Tab, Down, Right]);
    let app = first.relaunched().app;
    assert_eq!(
        (app.options::<DinoRun>().slow, app.options::<Minesweeper>().level),
        (true, Some(Level::INTERMEDIATE))
    );
}

#[test]
fn the_mouse_alone_chooses_plays_flags_and_leaves() {
    let mut player = Player::menu();
    player.click_at(578, 152).click_at(450, 131);
    player.mines = Some(Mines::new(&Setup::new(Level::INTERMEDIATE, FirstClick::Opening, 1)));
    player.click(Button::Left, at(8, 8)).click_tool(5).click(Button::Left, at(0, 0)).click_tool(0);
    let round = &player.history()[0];
    assert_eq!(
        (round.table.as_str(), player.ending_of::<Mines>(round).board().flags()),
        ("mines-16x16-40-opening", 1)
    );
}

#[test]
fn escape_leads_to_the_menu_and_back_to_a_game_in_play() {
    let mut player = Player::dino();
    player.tap(&[Space]).wait(2000).tap(&[Escape]).wait(60_000).tap(&[Escape, Space]).wait(500);
    assert_eq!(player.outcome::<Dino>().phase(), Phase::Running);

    let mut idle = Player::dino();
    assert!(idle.tap(&[Escape]).is_open && !idle.tap(&[Escape]).is_open);
}

#[test]
fn the_pilot_ignores_the_focus_and_is_in_no_history() {
    let mut player = Player::new(|player| player.start(DinoRun::default(), Origin::Fresh, true));
    player.wait(1000).send(&[Input::Blur]).tap(&[Down]).wait(20_000);
    assert!(player.sounds().contains(&"score") && player.closed().history().is_empty());
}

#[test]
fn the_mute_key_silences_and_is_remembered_but_the_option_is_not() {
    let is_heard = |mut player: Player| !player.tap(&[Enter, Space]).sounds().is_empty();
    let mut player = Player::dino();
    assert!(player.tap(&[F(6), Space]).sounds().is_empty() && !is_heard(player.relaunched()));

    let mut quiet = Player::new(|player| player.app.mute());
    assert!(
        quiet.tap(&[Down, Right, Up, Enter, Space]).sounds().is_empty()
            && is_heard(quiet.relaunched())
    );
}

#[test]
fn the_inspector_steps_through_time_and_saves_what_it_shows() {
    let replay = piloted(dino::Setup::new(1), |game| game.score() == 90).replay().clone();
    let mut player = Player::new(|player| player.app.watch(DinoRun::default(), replay.clone()));
    player.tap(&[Right, F(7), Right, Right, Left, Key::PageDown, F(8), Down, Down, F(9)]);

    let mut expected = Cabinet::load(replay);
    expected.seek(300 + 1 + 60);
    let [(FrameFile::Png, whole, size), (FrameFile::Scene, begun, _)] =
        &player.heard.borrow().frames[..]
    else {
        panic!("two frames")
    };
    assert_eq!((whole.to_image(*size).unwrap(), begun.len()), (expected.picture(), 2));
}

#[test]
fn a_replay_can_be_stepped_back_and_played_on_unranked() {
    let mut player = beginner();
    win(&mut player, 1, 150);
    player.tap(&[F(8), Char(','), F(2)]).wait(100);
    win(&mut player, 1, 0);
    let history = player.history();
    assert_eq!(
        history.iter().map(|it| (it.result.name(), it.ranked)).collect::<Vec<_>>(),
        [("won", true), ("won", false)]
    );
    assert_eq!(player.ending_of::<Mines>(&history[1]).board().status(), Status::Won);
}

#[test]
fn a_replay_plays_at_the_chosen_speed() {
    let replay = piloted(dino::Setup::new(1), |game| game.score() == 200).replay().clone();
    for (keys, ticks) in [(&[][..], 60), (&[Up; 5], 480), (&[Down; 3], 15)] {
        let mut player = Player::new(|player| player.app.watch(DinoRun::default(), replay.clone()));
        player.tap(keys).wait(1001).tap(&[F(7), F(8)]);
        let (mut expected, (_, shown, size)) =
            (Cabinet::load(replay.clone()), player.heard.borrow().frames[0].clone());
        expected.seek(ticks);
        assert_eq!(shown.to_image(size).unwrap(), expected.picture(), "{keys:?}");
    }
}

#[test]
fn a_new_game_needs_no_resuming_first() {
    let mut player = beginner();
    player.click(Button::Left, START).send(&[Input::Blur]).tap(&[F(2), Space]);
    assert_eq!(player.closed().history().len(), 2);
}

#[test]
fn a_lone_result_is_charted_in_the_middle() {
    let mut player = beginner();
    win(&mut player, 1, 300);
    player.tap(&[Escape, Up, Up, Up, Enter]).wait(9000);
    assert_matches(player.screenshot(), "tests/golden/menu/one-result.png");
}

#[test]
fn a_small_menu_leaves_things_out_and_keeps_its_text_whole() {
    let mut player = Player::menu();
    player.tap(&[Tab, Up, Up, Up]);
    for (w, h) in [(400, 300), (320, 240), (420, 150)] {
        let picture = player.resize(Size::new(w, h)).screenshot();
        assert_matches(picture, format!("tests/golden/menu/small-{w}x{h}.png"));
    }
}

#[test]
fn the_wheel_reaches_the_rows_that_a_short_menu_hides() {
    let mut player = Player::menu();
    player.resize(Size::new(320, 130)).tap(&[Tab]).send(&[Input::Wheel(0, 1); 5]).click_at(99, 50);
    let expected = mines::Options { question_marks: true, ..Default::default() };
    assert_eq!(player.app.options::<Minesweeper>(), expected);
}

#[test]
fn a_small_inspector_shrinks_only_the_picture_and_finds_the_call_under_a_click() {
    let mut mines = beginner();
    mines.click(Button::Left, START).resize(Size::new(320, 240)).tap(&[F(7)]).click_at(160, 70);
    assert_matches(mines.screenshot(), "tests/golden/inspector/small-mines.png");
    let mut dino = Player::dino();
    dino.tap(&[Space]).wait(4000).resize(Size::new(460, 170)).tap(&[F(7)]).click_at(115, 54);
    assert_matches(dino.screenshot(), "tests/golden/inspector/small-dino.png");
}
