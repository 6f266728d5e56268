//! Hints must be true, and their proofs enough.

use blitcade::game::{Button, Key};
use blitcade::games::mines::formats::parse_position;
use blitcade::games::mines::solver::{Budget, Hint, Position, Verdict, hint, probabilities};
use blitcade::games::mines::{Level, Setup};
use proptest::prelude::*;

use crate::player::Player;
use crate::simple_solver::Search;
use crate::solver::{position, scattered};
use crate::support::{at, board, files_in, seeded};

/// Whether the hint's numbers force its verdict, with all other open cells known only as safe.
fn is_proved(position: &Position, hint: &Hint) -> bool {
    let (mut only_proof, grid) = (position.clone(), position.numbers.grid());
    grid.cells()
        .filter(|cell| !hint.proof.contains(cell))
        .for_each(|cell| only_proof.numbers[cell] = None);
    let mut search = Search::new(&only_proof, false);
    grid.cells()
        .filter(|&cell| position.numbers[cell].is_some())
        .for_each(|cell| search.decided[cell] = Some(false));
    !search.allows(hint.cell, hint.verdict == Verdict::Safe)
}

proptest! {
    #![proptest_config(seeded(1000))]

    #[test]
    fn a_hint_is_the_best_there_is_and_its_proof_is_enough(
        seed: u64,
        mines in 4..16_usize,
        share in 0.05..0.6,
    ) {
        let (_, position) = scattered(Level::new(7, 6, mines).unwrap(), share, seed);
        let hint = hint(&position, at(3, 3), |_| false).unwrap();
        let odds = probabilities(&position, Budget::ANALYSIS).unwrap();
        let least = odds.rows().flatten().flatten().copied().fold(1.0, f64::min);
        match hint.verdict {
            Verdict::Safe => prop_assert_eq!(odds[hint.cell], Some(0.0)),
            Verdict::Mine => prop_assert!(odds[hint.cell] == Some(1.0) && least > 0.0),
            Verdict::Guess { risk } => {
                prop_assert!(least > 0.0 && risk - least < 1e-9 && odds[hint.cell] == Some(risk));
                return Ok(());
            }
        }
        prop_assert_eq!(is_proved(&position, &hint), !hint.needs_count);
    }
}

#[test]
fn when_only_the_count_decides_the_hint_says_so() {
    for path in files_in("tests/positions", ".mine")
        .iter()
        .filter(|path| path.to_string_lossy().contains("count"))
    {
        let position = parse_position(&std::fs::read_to_string(path).unwrap()).unwrap();
        let hint = hint(&position, at(0, 0), |_| false).unwrap();
        assert_eq!((hint.verdict, hint.needs_count), (Verdict::Safe, true));
        assert_eq!(probabilities(&position, Budget::ANALYSIS).unwrap()[hint.cell], Some(0.0));
    }
}

#[test]
fn a_known_mine_gives_way_to_the_safest_guess() {
    let position = position("6x1x2 1HHHHH");
    assert_eq!(hint(&position, at(0, 0), |_| false).unwrap().verdict, Verdict::Mine);
    let guess = hint(&position, at(0, 0), |cell| cell == at(1, 0)).unwrap();
    assert_eq!((guess.cell, guess.verdict), (at(5, 0), Verdict::Guess { risk: 0.25 }));
}

#[test]
fn a_wrong_flag_does_not_sway_a_hint() {
    let hinted = |flag| {
        let mut player = Player::mines(Setup::on(board("4x2x2 H?H? 112H").try_into().unwrap()));
        // The flag comes off again only after the hint is given.
        let toggle = |player: &mut Player| {
            _ = player.click(if flag { Button::Right } else { Button::Middle }, at(0, 0))
        };
        toggle(&mut player);
        toggle(player.tap(&[Key::F(1)]));
        player.screenshot()
    };
    assert_eq!(hinted(true), hinted(false));
}
