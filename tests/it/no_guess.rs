//! Boards that need no guess.

use blitcade::games::mines::solver::{Budget, needs_no_guess};
use blitcade::games::mines::{DealError, FirstClick, Level};

use crate::simple_solver::clears;
use crate::support::at;

#[test]
fn a_separate_solver_clears_every_board_dealt() {
    for (width, height, mines, boards) in [
        (9, 9, 10, 100),
        (16, 16, 40, 30),
        (30, 16, 99, 15),
        (30, 20, 130, 5),
        (30, 16, 170, 10),
        (9, 9, 35, 60),
        (9, 9, 55, 20),
        (8, 8, 54, 20),
        (4, 4, 6, 60),
        (1, 2, 1, 2),
        (30, 1, 3, 20),
        (2, 20, 8, 30),
        (50, 40, 450, 2),
    ] {
        let level = Level::new(width, height, mines).unwrap();
        for (seed, start) in (0..boards).zip(level.grid().cells().cycle().step_by(7)) {
            let field = level
                .deal(FirstClick::NoGuess, seed, start)
                .unwrap_or_else(|error| panic!("seed {seed}: {error}"));
            assert!(field.mines() == mines && clears(&field, start), "{level}, seed {seed}");
        }
    }
}

#[test]
fn the_two_solvers_agree_on_which_ordinary_boards_need_a_guess() {
    let (level, start) = (Level::new(8, 7, 12).unwrap(), at(3, 3));
    let fields = (0..400).map(|seed| level.deal(FirstClick::Opening, seed, start).unwrap());
    let agreed = |field| {
        let verdict = clears(&field, start);
        assert_eq!(
            needs_no_guess(&field, start, Budget::ANALYSIS),
            Ok(verdict),
            "{:?}",
            field.rows()
        );
        verdict
    };
    assert!((100..300).contains(&fields.map(agreed).filter(|&cleared| cleared).count()));
}

#[test]
fn the_largest_board_can_be_dealt() {
    let level = Level::new(255, 255, 13_000).unwrap();
    let field = level.deal(FirstClick::NoGuess, 1, at(9, 9)).unwrap();
    assert_eq!(needs_no_guess(&field, at(9, 9), Budget::ANALYSIS), Ok(true));
}

#[test]
fn a_dealer_that_gives_up_says_so() {
    // Whichever of three cells has the mine, the first click shows a 1.
    let level = Level::new(2, 2, 1).unwrap();
    assert_eq!(
        level.deal(FirstClick::NoGuess, 1, at(0, 0)),
        Err(DealError::NoGuessNotFound(level))
    );
}
