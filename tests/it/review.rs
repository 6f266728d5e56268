//! The review's verdicts, against a solver that shares nothing with the real one.

use blitcade::cabinet::Cabinet;
use blitcade::game::Dice;
use blitcade::games::mines::review::{Verdict, review};
use blitcade::games::mines::solver::Position;
use blitcade::games::mines::{Action, Cell, Event, FirstClick, Level, Mines, Setup, Status};
use proptest::prelude::*;

use crate::simple_solver::Search;
use crate::support::seeded;

/// Each covered cell's share of all the layouts that fit, by trying every one.
fn chances(position: &Position) -> Vec<(Cell, f64)> {
    let grid = position.numbers.grid();
    let covered: Vec<Cell> =
        grid.cells().filter(|&cell| position.numbers[cell].is_none()).collect();
    let around = |cell: Cell| {
        (0..covered.len()).filter(|&n| covered[n].distance(cell) == 1).map(|n| 1 << n).sum::<u32>()
    };
    let clues: Vec<_> = grid
        .cells()
        .filter_map(|cell| Some((around(cell), u32::from(position.numbers[cell]?))))
        .collect();
    let fits = |layout: &u32| {
        layout.count_ones() as usize == position.mines
            && clues.iter().all(|(cells, number)| (layout & cells).count_ones() == *number)
    };
    let layouts: Vec<u32> = (0..1 << covered.len()).filter(fits).collect();
    covered
        .iter()
        .enumerate()
        .map(|(n, &cell)| {
            (
                cell,
                layouts.iter().filter(|&it| it >> n & 1 == 1).count() as f64 / layouts.len() as f64,
            )
        })
        .collect()
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn each_move_is_judged_by_the_odds_just_before_it(seed: u64) {
        let (level, mut dice, mut before) = (Level::new(4, 4, 4).unwrap(), Dice::new(seed), Vec::new());
        let mut cabinet = Cabinet::<Mines>::new(Setup::new(level, FirstClick::Classic, seed));
        cabinet.feed(Event(0, Action::Open(Cell::new(0, 0))));
        while cabinet.game().board().status() == Status::Playing {
            let (board, is_lucky) = (cabinet.game().board(), dice.roll() < 0.9);
            let cells: Vec<Cell> = level.grid().cells().filter(|&it| board.cover(it).can_open() && !(is_lucky && board.field().is_mine(it))).collect();
            let cell = cells[dice.index(cells.len())];
            before.push((cell, Position::of(board)));
            cabinet.feed(Event(0, Action::Open(cell)));
        }
        let round = review(cabinet.replay().clone(), || true).remove(0);
        prop_assert_eq!(round.moves.len(), before.len());
        let mut survival = 1.0;
        for (opening, (cell, position)) in round.moves.iter().zip(before) {
            let (all, mut search) = (chances(&position), Search::new(&position, true));
            let (risk, least) = (all.iter().find(|it| it.0 == cell).unwrap().1, all.iter().map(|it| it.1).fold(1.0, f64::min));
            let verdict = match (search.allows(cell, true), all.iter().all(|it| search.allows(it.0, true))) {
                (false, _) => Verdict::Safe,
                (_, false) => Verdict::NeedlessGuess,
                _ if risk == least => Verdict::BestGuess,
                _ => Verdict::WorseGuess,
            };
            let judged = opening.judgement.unwrap();
            prop_assert!(judged.verdict == verdict && (judged.risk - risk).abs() < 1e-9 && (judged.least - least).abs() < 1e-9, "{judged:?}, not {verdict:?}");
            survival *= 1.0 - risk;
        }
        prop_assert!((round.survival() - survival).abs() < 1e-9);
    }
}
