//! Minesweeper's rules and measures.

use blitcade::games::mines::Move::{Chord, Flag, Reveal};
use blitcade::games::mines::{
    Board, Cell, Cover, DealError, FirstClick, Grid, Level, Measures, Minefield, Status,
};
use proptest::prelude::*;

use crate::support::{at, board, played, seeded, seen};

#[test]
fn neighbours_stop_at_the_edges() {
    let grid = Grid::new(255, 255).unwrap();
    assert_eq!(grid.neighbours(at(0, 0)).collect::<Vec<_>>(), [at(1, 0), at(0, 1), at(1, 1)]);
    assert_eq!(
        [at(254, 254), at(254, 9), at(9, 9)].map(|cell| grid.neighbours(cell).count()),
        [3, 5, 8]
    );
    assert_eq!(seen(&played(board("..*. ..*. ..*."), &[Reveal(at(0, 0))])), "02## 03## 02##");
}

#[test]
fn a_flood_reports_its_cells_breadth_first() {
    let mut reveals = Vec::new();
    board("......*").play(Reveal(at(2, 0)), &mut reveals);
    let order: Vec<_> = reveals.iter().map(|reveal| (reveal.cell.x, reveal.from.x)).collect();
    assert_eq!(order, [(2, 2), (1, 2), (3, 2), (0, 1), (4, 3), (5, 4)]);
}

#[test]
fn a_flood_needs_little_stack() {
    let (empty, maze) = (Grid::new(255, 255).unwrap(), Grid::new(99, 99).unwrap());
    let wall =
        |cell: &Cell| cell.y % 4 == 3 && if cell.y % 8 == 3 { cell.x < 96 } else { cell.x > 2 };
    let fields = [Minefield::new(empty, []), Minefield::new(maze, maze.cells().filter(wall))];
    let open = || fields.map(|field| played(Board::new(field), &[Reveal(at(0, 0))]).status());
    let statuses = std::thread::Builder::new().stack_size(64 << 10).spawn(open).unwrap().join();
    assert_eq!(statuses.unwrap(), [Status::Won; 2]);
}

#[test]
fn a_click_on_a_flag_changes_nothing() {
    let flagged = played(board("*.."), &[Flag(at(0, 0))]);
    assert_eq!(played(flagged.clone(), &[Reveal(at(0, 0)), Chord(at(0, 0))]), flagged);
}

#[test]
fn a_flood_leaves_a_wrong_flag_and_the_game_can_still_be_won() {
    let flooded = played(board("...* .... ...."), &[Flag(at(0, 0)), Reveal(at(0, 2))]);
    assert_eq!((seen(&flooded).as_str(), flooded.status()), ("F01# 0011 0000", Status::Playing));
    for finish in [Reveal(at(0, 0)), Chord(at(1, 1))] {
        assert_eq!(
            played(flooded.clone(), &[Flag(at(0, 0)), finish]).status(),
            Status::Won,
            "{finish:?}"
        );
    }
}

#[test]
fn a_chord_needs_exactly_its_number_of_flags_and_loses_on_a_wrong_one() {
    let after = |flags: &[_]| {
        let moves: Vec<_> = [Reveal(at(1, 1))]
            .into_iter()
            .chain(flags.iter().copied().map(Flag))
            .chain([Chord(at(1, 1))])
            .collect();
        let board = played(board("*..* .... ...*"), &moves);
        (seen(&board), board.status())
    };
    assert_eq!(after(&[]), ("#### #1## ####".into(), Status::Playing));
    assert_eq!(after(&[at(0, 0), at(1, 0)]), ("FF## #1## ####".into(), Status::Playing));
    assert_eq!(after(&[at(0, 0)]), ("F11# 112# 001#".into(), Status::Playing));
    assert_eq!(after(&[at(1, 0)]), ("*F1# 112# 001#".into(), Status::Lost));
}

#[test]
fn a_question_mark_counts_as_a_covered_cell() {
    let mut marked = board("..*.");
    marked.question_marks = true;
    let marked = played(
        marked,
        &[Flag(at(1, 0)), Flag(at(1, 0)), Flag(at(3, 0)), Flag(at(3, 0)), Flag(at(3, 0))],
    );
    assert_eq!((seen(&marked).as_str(), marked.flags()), ("#?##", 0));
    assert_eq!(seen(&played(marked, &[Reveal(at(0, 0))])), "01##");
}

#[test]
fn measures_count_openings_and_the_numbers_that_no_flood_reaches() {
    let measures = |rows| {
        let Measures { bbbv, openings, islands, .. } = Measures::of(board(rows).field());
        [bbbv, openings, islands]
    };
    assert_eq!(measures("..*.*.."), [3, 2, 1]);
    assert_eq!(measures("... .*. ..."), [8, 0, 1]);
    assert_eq!(measures("..* ... *.."), [2, 2, 0], "two openings that share a number are two");
    assert_eq!(measures("** **"), [0, 0, 0]);
}

#[test]
fn the_first_click_is_safe_on_every_cell_up_to_a_full_board() {
    for mines in 0..20 {
        let level = Level::new(5, 4, mines).unwrap();
        for (seed, start) in (0..200).zip(level.grid().cells().cycle()) {
            let [classic, opening] = [FirstClick::Classic, FirstClick::Opening]
                .map(|it| level.deal(it, seed, start).unwrap());
            assert!(
                [&classic, &opening]
                    .iter()
                    .all(|field| !field.is_mine(start) && field.mines() == mines)
            );
            assert!(opening.is_zero(start) || mines + level.grid().neighbours(start).count() >= 20);
        }
    }
}

#[test]
fn a_dense_board_is_dealt_or_refused_in_every_mode() {
    for mines in 71..=82 {
        for first_click in [FirstClick::Classic, FirstClick::Opening, FirstClick::NoGuess] {
            match Level::new(9, 9, mines).and_then(|level| level.deal(first_click, 1, at(4, 4))) {
                Ok(field) => assert_eq!(field.mines(), mines),
                Err(DealError::NoGuessNotFound(_)) => {
                    assert!(first_click == FirstClick::NoGuess && (73..80).contains(&mines))
                }
                Err(error) => assert!(mines >= 81, "{error}"),
            }
        }
    }
    assert!(
        Level::new(1, 2, 1).is_ok()
            && Level::new(1, 1, 0).is_err()
            && Level::new(256, 2, 1).is_err()
    );
}

#[test]
fn dealt_boards_have_the_published_mean_3bv() {
    let bbbv =
        |seed| Measures::of(&Level::EXPERT.deal(FirstClick::Classic, seed, at(0, 0)).unwrap()).bbbv;
    let mean = (0..3000).map(bbbv).sum::<usize>() as f64 / 3000.0;
    // 173.8, with a standard deviation of 19.3: this allows three standard errors.
    assert!((mean - 173.8).abs() < 1.1, "{mean}");
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn a_game_is_won_exactly_when_all_safe_cells_are_open(
        seed: u64,
        mines in 0..6_usize,
        moves in proptest::collection::vec((0..4_usize, 0..6_u8, 0..4_u8), 0..60),
    ) {
        let level = Level::new(5, 3, mines).unwrap();
        let mut board = Board::new(level.deal(FirstClick::Classic, seed, at(0, 0)).unwrap());
        for (kind, x, y) in moves {
            board.play([Reveal, Reveal, Flag, Chord][kind](at(x, y)), &mut Vec::new());
            let open_cells = || level.grid().cells().filter(|&it| board.cover(it) == Cover::Open);
            let open = |mined| open_cells().filter(|&it| board.field().is_mine(it) == mined).count();
            prop_assert_eq!(board.status() == Status::Won, open(false) == 15 - mines);
            prop_assert_eq!(board.status() == Status::Lost, open(true) > 0);
        }
    }
}
