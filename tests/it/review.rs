//! The review's verdicts, against a solver that shares nothing with the real one.

use blitcade::cabinet::Cabinet;
use blitcade::game::Dice;
use blitcade::games::mines::review::{Judgement, Verdict, review};
use blitcade::games::mines::solver::Position;
use blitcade::games::mines::{Action, Cell, Event, FirstClick, Level, Mines, Setup, Status};
use proptest::prelude::*;

use crate::simple_solver::Search;
use crate::solver::brute_force;
use crate::support::seeded;

/// What should be said of opening `cell`.
fn judged_by_brute_force(position: &Position, cell: Cell) -> Judgement {
    let (chances, mut search) = (brute_force(position).unwrap(), Search::new(position, true));
    let covered = || chances.grid().cells().filter(|&it| chances[it].is_some());
    let risk = chances[cell].unwrap();
    let least = covered().filter_map(|it| chances[it]).fold(1.0, f64::min);
    let verdict = match (search.allows(cell, true), covered().all(|it| search.allows(it, true))) {
        (false, _) => Verdict::Safe,
        (_, false) => Verdict::NeedlessGuess,
        _ if risk == least => Verdict::BestGuess,
        _ => Verdict::WorseGuess,
    };
    Judgement { verdict, risk, least }
}

/// A game of random clicks that are mostly lucky, and what should be said of each but the first.
fn lucky_game(seed: u64) -> (Cabinet<Mines>, Vec<Judgement>) {
    let (level, mut dice, mut expected) =
        (Level::new(4, 4, 4).unwrap(), Dice::new(seed), Vec::new());
    let mut cabinet = Cabinet::<Mines>::new(Setup::new(level, FirstClick::Classic, seed));
    cabinet.feed(Event(0, Action::Open(Cell::new(0, 0))));
    while cabinet.game().board().status() == Status::Playing {
        let (board, is_lucky) = (cabinet.game().board(), dice.roll() < 0.9);
        let may_open =
            |&it: &Cell| board.cover(it).can_open() && !(is_lucky && board.field().is_mine(it));
        let cells: Vec<Cell> = level.grid().cells().filter(may_open).collect();
        let cell = cells[dice.index(cells.len())];
        expected.push(judged_by_brute_force(&Position::of(board), cell));
        cabinet.feed(Event(0, Action::Open(cell)));
    }
    (cabinet, expected)
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn each_move_is_judged_by_the_odds_just_before_it(seed: u64) {
        let (cabinet, expected) = lucky_game(seed);
        let round = review(cabinet.replay().clone(), || true).remove(0);
        prop_assert_eq!(round.moves.len(), expected.len());
        for (judged, expected) in round.moves.iter().zip(&expected) {
            let Judgement { verdict, risk, least } = judged.judgement.unwrap();
            prop_assert_eq!(verdict, expected.verdict);
            prop_assert!((risk - expected.risk).abs() < 1e-9);
            prop_assert!((least - expected.least).abs() < 1e-9);
        }
        let survival: f64 = expected.iter().map(|it| 1.0 - it.risk).product();
        prop_assert!((round.survival() - survival).abs() < 1e-9);
    }
}
