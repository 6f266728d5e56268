//! No game is lost, and no record is false.

use blitcade::app::{Origin, Outcome};
use blitcade::game::Key::{self, Char, Delete, Down, Enter, Escape, F, Space, Tab, Up};
use blitcade::game::{Button, Score};
use blitcade::games::dino::{Dino, DinoRun, Phase};
use blitcade::games::mines::{Cell, FirstClick, Level, Mines, Minesweeper, Status};

use crate::mouse::{START, beginner, win};
use crate::player::Player;

const BEGINNER: &str = "mines-9x9-10-opening";

/// A mine of the Beginner board with this seed.
fn a_mine(seed: u64) -> Cell {
    let field = Level::BEGINNER.deal(FirstClick::Opening, seed, START).unwrap();
    field.grid().cells().find(|&it| field.is_mine(it)).unwrap()
}

fn results(player: &Player) -> Vec<(&'static str, bool)> {
    player.history().iter().map(|round| (round.result.name(), round.ranked)).collect()
}

#[test]
fn a_high_score_is_kept_at_the_crash_and_shown_next_time() {
    let mut player = Player::dino();
    player.tap(&[Space]).wait(10_000);
    assert_eq!(player.record("dino"), Some(Score::Points(46)));
    let next = Player::launch(player.store, crate::player::titles(), |it| {
        it.start(DinoRun::default(), Origin::Fresh, false)
    });
    assert_eq!(next.recording::<Dino>().replay().setup.hi, 46);
}

#[test]
fn a_run_that_is_left_keeps_its_score() {
    let mut closing = Player::dino();
    closing.tap(&[Space]).wait(4000);
    let mut killed_behind_the_menu = Player::dino();
    killed_behind_the_menu.tap(&[Space]).wait(4000).tap(&[Escape]);
    for player in [closing.closed(), killed_behind_the_menu] {
        let game: Dino = player.ending_of(&player.history()[0]);
        assert_eq!(
            (player.record("dino"), game.phase()),
            (Some(Score::Points(game.score())), Phase::Running)
        );
    }
}

#[test]
fn a_clean_run_counts_after_a_better_one_that_was_inspected() {
    let mut player = Player::dino();
    player.tap(&[F(7), F(7), Space]).wait(1500).tap(&[F(7), F(7), Space]).wait(9000);
    let inspected = player.history().pop().unwrap();
    player.tap(&[Enter]).wait(2500);
    let record = player.closed().record("dino").unwrap();
    assert!(
        !inspected.ranked
            && inspected.score.unwrap().beats(record)
            && record.beats(Score::Points(15)),
        "{record}"
    );
}

#[test]
fn a_game_is_saved_within_two_seconds_and_can_be_resumed_after_a_kill() {
    let mut player = beginner();
    player.click(Button::Left, START).wait(2000);
    let mut again = player.relaunched();
    win(again.tap(&[Tab, Enter]), 1, 100);
    assert_eq!(results(&again), [("won", false)], "its replay was there to be studied");
}

#[test]
fn a_slip_on_n_or_r_loses_nothing_even_after_another_click() {
    for (slip, then, way_back) in [
        ('n', &[][..], &[Enter][..]),
        ('r', &[], &[Enter]),
        ('n', &[Space], &[Up, Up, Up, Up, Enter]),
    ] {
        let mut player = beginner();
        player.click(Button::Left, START).tap(&[Char(slip)]).tap(then).tap(&[Escape]).tap(way_back);
        win(&mut player, 1, 100);
        assert_eq!(
            player.history().iter().filter(|it| it.result == Outcome::Won).count(),
            1,
            "{slip} {then:?}"
        );
    }
}

#[test]
fn a_seed_that_was_given_sets_no_record_in_any_round() {
    let mut mines = Player::new(|player| player.start(Minesweeper, Origin::Seed(5), false));
    mines.mines = beginner().mines;
    win(&mut mines, 5, 100);
    mines.tap(&[F(2), Space]);
    let mut dino = Player::new(|player| player.start(DinoRun::default(), Origin::Seed(5), false));
    dino.tap(&[Space]).wait(10_000).tap(&[Enter]).wait(10_000);
    assert_eq!(
        [results(&mines.closed()), results(&dino)],
        [[("won", false), ("unfinished", false)], [("crashed", false); 2]]
    );
}

#[test]
fn a_board_that_was_seen_whole_sets_no_record_however_time_is_turned_back() {
    for restart in [&[][..], &[F(3)], &[F(3), F(3)]] {
        let mut player = beginner();
        player.wait(500).click(Button::Left, START).wait(500).click(Button::Left, a_mine(1));
        player.tap(&[F(7)]).tap(&[Key::PageUp; 9]).tap(&[F(7)]).tap(restart);
        win(&mut player, 1, 50);
        assert_eq!(player.record(BEGINNER), None, "{restart:?}");
    }
}

#[test]
fn a_look_in_the_inspector_before_the_first_click_costs_no_record() {
    let mut player = beginner();
    win(player.tap(&[F(7), Down, F(7)]), 1, 100);
    assert!(player.record(BEGINNER).is_some());
}

#[test]
fn each_round_is_dealt_afresh_and_its_replay_stands_alone() {
    let mut player = beginner();
    player.click(Button::Left, START).wait(3000).tap(&[F(2)]);
    win(&mut player, 2, 150);
    let report = player.ending_of::<Mines>(&player.history()[1]).summary();
    assert_eq!(
        (report.result, player.record(BEGINNER)),
        (Status::Won, Some(Score::Ms(report.time_ms)))
    );
}

#[test]
fn a_record_can_be_struck_out_and_the_next_best_stands() {
    let mut player = beginner();
    win(&mut player, 1, 500);
    let slower = player.record(BEGINNER);
    win(player.tap(&[F(2)]), 2, 10);
    assert_ne!(player.record(BEGINNER), slower);
    player.tap(&[Escape, Up, Up, Up, Enter, Delete]);
    assert_eq!(player.relaunched().record(BEGINNER), slower);
}

#[test]
fn a_race_against_a_ghost_has_its_course_and_is_not_ranked() {
    let mut player = Player::dino();
    player
        .tap(&[Space])
        .wait(10_000)
        .tap(&[Escape, Down, Down, Down, Down, Enter, Space])
        .wait(10_000);
    assert_eq!(
        player.history().iter().map(|it| (it.score, it.ranked)).collect::<Vec<_>>(),
        [true, false].map(|ranked| (Some(Score::Points(46)), ranked))
    );
}

#[test]
fn the_replays_of_every_win_and_of_the_last_thousand_losses_are_kept() {
    let mut player = beginner();
    win(&mut player, 1, 10);
    for seed in 2..1300 {
        player.tap(&[F(2)]).click(Button::Left, START).click(Button::Left, a_mine(seed));
    }
    let history = player.history();
    let opens = |round: &&blitcade::app::Round| {
        round.replay.as_ref().is_some_and(|name| player.store.open(name, 0).is_ok())
    };
    assert_eq!(history.len(), 1299);
    assert!(history.iter().rev().take(1000).chain(&history[..1]).all(|round| opens(&round)));
    assert!(
        history.iter().filter(opens).count() < 1299
            && history.iter().all(|round| opens(&round) == round.replay.is_some())
    );
}
