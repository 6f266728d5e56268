//! Replays, the cabinet, and the dice that they depend on.

use blitcade::cabinet::Cabinet;
use blitcade::game::{Dice, Game};
use blitcade::games::dino::{self, Dino};
use blitcade::games::mines::{FirstClick, GivenBoard, Level, Mines, Setup};
use blitcade::replay::Replay;
use serde_json::json;

use crate::player::at_its_end;
use crate::support::{at, piloted};

#[test]
fn the_dice_never_change() {
    let mut dice = Dice::new(42);
    assert_eq!([dice.bits(), dice.bits()], [0xd076_4d4f_4476_689f, 0x519e_4174_576f_3791]);
    let mut dice = Dice::new(1);
    assert_eq!([dice.roll(), dice.roll()], [0.8116121588818848, 0.7471047161582187]);
    // The same two rolls again.
    let mut dice = Dice::new(1);
    assert_eq!([dice.int(100, 400), dice.int(-5, 4)], [344, 2]);
    assert_eq!(Dice::new(1).choose(&mut [0, 1, 2, 3, 4], 2), [4, 3]);
}

/// A replay holds only its seed and first click, so a change to any dealer would spoil it.
#[test]
fn the_same_seed_and_click_deal_the_same_board_for_ever() {
    let mut boards = String::new();
    for (width, height, mines) in
        [(9, 9, 10), (30, 16, 99), (30, 16, 170), (9, 9, 55), (60, 60, 800)]
    {
        for first_click in [FirstClick::Classic, FirstClick::Opening, FirstClick::NoGuess] {
            let level = Level::new(width, height, mines).unwrap();
            let mut sum = flate2::Crc::new();
            (0..40).for_each(|seed| {
                sum.update(
                    level.deal(first_click, seed, at(3, 3)).unwrap().rows().concat().as_bytes(),
                )
            });
            boards += &format!("{level} {} {:08x}\n", first_click.name(), sum.sum());
        }
    }
    assert_eq!(
        boards,
        std::fs::read_to_string("tests/stored/format-1/deals.txt").unwrap().replace('\r', "")
    );
}

fn ending<G: Game>(name: &str) -> serde_json::Value {
    let replay = Replay::<G>::load(format!("tests/stored/format-1/{name}.json")).unwrap();
    json!(at_its_end(Cabinet::load(replay)).report())
}

#[test]
fn replays_of_format_1_still_play_to_the_same_end() {
    let dino = ending::<Dino>("best-dino");
    assert_eq!((&dino["phase"], &dino["score"]), (&json!("crashed"), &json!(47)));
    let won = ending::<Mines>("best-mines-9x9-10-no-guess");
    assert_eq!((&won["result"], &won["time_ms"]), (&json!("won"), &json!(4272)));
    let every_action = ending::<Mines>("last-mines");
    assert_eq!(
        (&every_action["result"], &every_action["time_ms"], &every_action["opened"]),
        (&json!("lost"), &json!(900), &json!(2))
    );
}

#[test]
fn a_replay_survives_being_saved_and_seeking_back_and_forth() {
    let live = piloted(dino::Setup { slow: true, hi: 7, ..dino::Setup::new(u64::MAX) }, |game| {
        game.score() == 500
    });
    let mut again =
        Cabinet::<Dino>::load(Replay::parse(&live.replay().to_json().unwrap()).unwrap());
    again.seek(1000);
    let early = again.picture();
    for (tick, expected) in [(live.ticks(), live.picture()), (1000, early.clone()), (1000, early)] {
        again.seek(tick + 700);
        again.seek(tick + 1);
        again.seek(tick);
        assert_eq!(again.picture(), expected);
    }
}

#[test]
fn a_wrong_replay_is_told_why() {
    let good = r#"{"format":1,"game":"dino","seed":1,"ticks":9,"events":[[1,"down","jump"],[2,"up","jump"]]}"#;
    let saved = |text: &str| Replay::<Dino>::parse(text).unwrap().to_json().unwrap();
    assert_eq!(saved(&good.replace("dino", "Dino ").replace("jump", " JUMP")), saved(good));
    for (old, new, message) in [
        ("\"format\":1", "\"format\":2", "format 2 is unknown"),
        ("dino", "pong", "a replay of \"pong\""),
        ("\"ticks\":9", "\"ticks\":99999999999", "more than the limit of 50000000"),
        ("\"seed\":1,", "", "missing field `seed`"),
        ("[2,", "[0,", "event 2: tick 0 comes after 1"),
        ("[2,", "[9,", "event 2: tick 9 is past the 9 ticks"),
        (
            "\"up\"",
            "\"sideways\"",
            "event 2: unknown variant `sideways`, expected one of `down`, `up`",
        ),
        ("\"seed\":1,", "\"seed\":1,\"Slow\":true,", "the field \"Slow\" is unknown"),
        ("]]}", "]", "line 1 column"),
    ] {
        let error = Replay::<Dino>::parse(&good.replace(old, new)).err().unwrap().to_string();
        assert!(error.contains(message), "{error}");
    }
    let off = std::fs::read_to_string("tests/stored/format-1/last-mines.json")
        .unwrap()
        .replace("[3,1]", "[4,1]");
    assert!(
        Replay::<Mines>::parse(&off)
            .err()
            .unwrap()
            .to_string()
            .contains("(4, 1) is not on a board of 4x2")
    );
}

#[test]
fn a_stray_capital_in_a_given_board_is_an_error_and_moves_no_mine() {
    let board = GivenBoard::try_from(vec!["F.o".to_string(), "...".into()]).unwrap();
    let json = Cabinet::<Mines>::new(Setup::on(board)).replay().to_json().unwrap();
    assert!(Replay::<Mines>::parse(&json).is_ok());
    let error = Replay::<Mines>::parse(&json.replace("F.o", "F.O")).unwrap_err().to_string();
    assert!(error.contains("row 1 of the board"), "{error}");
    let error = Replay::<Dino>::parse(&json).unwrap_err().to_string();
    assert_eq!(error, r#"a replay of "mines", not of "dino""#);
}
