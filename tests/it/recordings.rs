//! Other programs' recordings. `.ci/run` also plays real ones.

use blitcade::cabinet::Cabinet;
use blitcade::game::Dice;
use blitcade::games::mines::formats::{parse_rawvf, parse_recording, to_evf};
use blitcade::games::mines::review::review;
use blitcade::games::mines::{Action, Event, FirstClick, Level, Mines, Setup, Status};
use proptest::prelude::*;

use crate::player::at_its_end;
use crate::support::{at, seeded};

/// In each format, the board `.*.`, won by a click on each end 1.5 s apart.
pub fn samples() -> [(&'static str, Vec<u8>); 4] {
    // The second, the hundredths, whether the button is down, and x. y is 8.
    let clicks: [(u8, u8, bool, u8); 4] =
        [(0, 0, true, 8), (0, 0, false, 8), (1, 40, true, 40), (1, 50, false, 40)];
    let events = |event: &dyn Fn(u8, u8, bool, u8) -> Vec<u8>| {
        clicks.iter().flat_map(|&(s, h, is_down, x)| event(s, h, is_down, x)).collect::<Vec<u8>>()
    };

    let avf =
        events(&|s, h, is_down, x| vec![if is_down { 3 } else { 5 }, 0, s + 1, x, h, 0, 0, 8]);
    let avf = [
        b"4....\x06\x02\x00\x00\x01\x01\x02..\x7f\x05[3|B2]\x09\x09\x09",
        &avf[..],
        &[0; 8],
        b"cs=0123456789abcdef",
    ]
    .concat();

    let mvf = events(&|s, h, is_down, x| vec![s, h, is_down.into(), 0, x, 0, 8, 0]);
    let mvf =
        [&[3, 1, 0, 1, 1, 0, 0, 0], &mvf[..], &[0, 1, 50], &[b' '; 100], &[0], &[7; 20], &[0]]
            .concat();

    let rmv = events(&|s, h, is_down, x| {
        let [high, low] = (u16::from(s) * 1000 + u16::from(h) * 10).to_be_bytes();
        vec![if is_down { 2 } else { 3 }, 0, high, low, 0, 0, x + 12, 0, 8 + 56]
    });
    let lengths = [0, 0, 0, 0, 0, 0, 0, 10, 0, 0, 0, 3, 0, 0, 0, rmv.len() as u8 + 1, 0, 0];
    let rmv =
        [b"*rmv\x00\x01....", &lengths[..], b"....\x03\x01\x00\x01\x01\x00", &[0; 3], &rmv, &[16]]
            .concat();

    let rawvf = "Board:\n0*0\n0.0 lc (8 8)\n0.0 lr (8 8)\n1.4 lc (40 8)\n1.5 lr (40 8)\n";
    [
        ("avf", avf),
        ("mvf", mvf),
        ("rmv", rmv),
        ("evf", to_evf(&parse_rawvf(rawvf).unwrap()).unwrap()),
    ]
}

fn ending(bytes: &[u8], extension: &str) -> Result<Mines, String> {
    let replay = parse_recording(bytes, extension)
        .ok_or("not a recording")?
        .map_err(|error| error.to_string())?;
    Ok(at_its_end(Cabinet::load(replay)))
}

#[test]
fn each_format_plays_and_a_file_that_is_cut_short_gives_no_other_result() {
    for (extension, bytes) in samples() {
        let report = ending(&bytes, &extension.to_uppercase()).unwrap().summary();
        assert_eq!(
            (report.result, report.time_ms, report.clicks.left),
            (Status::Won, 1500, 2),
            "{extension}"
        );
        for len in 0..bytes.len() {
            assert!(
                ending(&bytes[..len], extension).ok().is_none_or(|game| game.summary() == report),
                "{extension} cut to {len}"
            );
        }
    }
}

#[test]
fn a_mode_whose_rules_we_lack_is_refused_by_name() {
    const MODE_BYTE: usize = 40;
    let (_, mut rmv) = samples().into_iter().find(|&(extension, _)| extension == "rmv").unwrap();
    rmv[MODE_BYTE] = 11;
    assert!(ending(&rmv, "rmv").err().unwrap().contains("mode"));
}

#[test]
fn a_flag_that_a_retry_cleared_before_the_first_click_is_neither_exported_nor_reviewed() {
    let mut cabinet = Cabinet::<Mines>::new(Setup::new(Level::BEGINNER, FirstClick::Opening, 1));
    for action in [Action::Flag(at(4, 4)), Action::Retry, Action::Open(at(4, 4))] {
        cabinet.feed(Event(0, action));
    }
    let back = ending(&to_evf(cabinet.replay()).unwrap(), "evf").unwrap();
    assert_eq!(back.board(), cabinet.game().board());
    assert_eq!(review(cabinet.replay().clone(), || true)[0].changes, [2]);
}

#[test]
fn an_old_mvf_may_end_with_digits_and_no_name() {
    let (_, mvf) = samples().into_iter().find(|&(extension, _)| extension == "mvf").unwrap();
    let up_to_the_name = &mvf[..mvf.len() - 122];
    for name in [&[][..], &[b' '; 100]] {
        let file = [up_to_the_name, name, b"0123456789"].concat();
        assert_eq!(ending(&file, "mvf").unwrap().summary().time_ms, 1500);
    }
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn a_game_played_by_keyboard_comes_back_from_evf_the_same(seed: u64) {
        let (level, mut dice) = (Level::BEGINNER, Dice::new(seed));
        let mut cabinet = Cabinet::<Mines>::new(Setup::new(level, FirstClick::Opening, seed));
        for move_number in 0..80 {
            let cell = level.grid().cells().nth(dice.index(level.grid().area())).unwrap();
            let is_mine = cabinet.game().board().field().is_mine(cell);
            let is_flag = move_number > 0 && is_mine != (dice.roll() < 0.03);
            let action = if is_flag { Action::Flag(cell) } else { Action::Open(cell) };
            cabinet.feed(Event(move_number * 137, action));
        }
        let back = ending(&to_evf(cabinet.replay()).unwrap(), "evf").unwrap();
        prop_assert_eq!(back.board(), cabinet.game().board());
        if back.board().status() != Status::Playing {
            prop_assert_eq!(back.summary().time_ms, cabinet.game().summary().time_ms);
        }
    }
}
