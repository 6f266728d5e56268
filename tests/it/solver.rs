//! Exact probabilities.

use blitcade::game::Dice;
use blitcade::games::mines::formats::parse_position;
use blitcade::games::mines::solver::{Budget, Position, Unsolved, probabilities};
use blitcade::games::mines::{Cell, FirstClick, Level, Minefield, PerCell};
use proptest::prelude::*;

use crate::support::{at, files_in, seeded};

pub fn position(rows: &str) -> Position {
    parse_position(&rows.replace(' ', "\n")).unwrap()
}

/// A random field, with a random share of its safe cells open.
pub fn scattered(level: Level, share: f64, seed: u64) -> (Minefield, Position) {
    let (field, mut dice) =
        (level.deal(FirstClick::Classic, seed, at(0, 0)).unwrap(), Dice::new(!seed));
    let shown = |cell| (dice.roll() < share && !field.is_mine(cell)).then(|| field.number(cell));
    let position =
        Position { numbers: PerCell::from_fn(field.grid(), shown), mines: field.mines() };
    (field, position)
}

/// Tries every layout. `None` if none fits.
pub fn brute_force(position: &Position) -> Option<PerCell<Option<f64>>> {
    let grid = position.numbers.grid();
    let covered: Vec<Cell> =
        grid.cells().filter(|&cell| position.numbers[cell].is_none()).collect();
    let (mut layouts, mut mined) = (0.0, PerCell::filled(grid, 0.0));
    for bits in
        (0_u32..1 << covered.len()).filter(|bits| bits.count_ones() as usize == position.mines)
    {
        let mines =
            || (0..).zip(&covered).filter(|(n, _)| bits >> n & 1 == 1).map(|(_, &cell)| cell);
        let touching = |cell: Cell| mines().filter(|mine| mine.distance(cell) == 1).count();
        if grid.cells().all(|cell| {
            position.numbers[cell].is_none_or(|number| touching(cell) == usize::from(number))
        }) {
            layouts += 1.0;
            mines().for_each(|cell| mined[cell] += 1.0);
        }
    }
    (layouts > 0.0).then(|| {
        PerCell::from_fn(grid, |cell| {
            position.numbers[cell].is_none().then(|| mined[cell] / layouts)
        })
    })
}

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn probabilities_agree_with_brute_force(
        (width, height) in prop_oneof![Just((4, 4)), Just((6, 3)), Just((9, 2)), Just((16, 1))],
        mines in 0..10_usize,
        share in 0.15..0.7,
        seed: u64,
        mistake in proptest::option::weighted(0.3, (0..16_usize, 0..4_u8, 0..10_usize)),
    ) {
        let (_, mut position) = scattered(Level::new(width, height, mines).unwrap(), share, seed);
        let grid = position.numbers.grid();
        if let Some((n, number, total)) = mistake {
            position.numbers[grid.cells().nth(n).unwrap()] = Some(number);
            position.mines = total;
        }
        match (probabilities(&position, Budget::ANALYSIS), brute_force(&position)) {
            (Ok(ours), Some(truth)) => for cell in grid.cells() {
                let (ours, truth) = (ours[cell].unwrap_or(-1.0), truth[cell].unwrap_or(-1.0));
                prop_assert!((ours - truth).abs() < 1e-12);
                prop_assert_eq!((ours == 0.0, ours == 1.0), (truth == 0.0, truth == 1.0));
            },
            (Err(error), None) => prop_assert_ne!(error, Unsolved::TooHard),
            (ours, truth) => prop_assert!(false, "{ours:?}, but brute force says {truth:?}"),
        }
    }
}

/// The chances around each number add up to it, and all together to the total.
#[track_caller]
fn assert_adds_up(position: &Position) {
    let (odds, grid) =
        (probabilities(position, Budget::ANALYSIS).unwrap(), position.numbers.grid());
    assert!(
        (grid.cells().filter_map(|cell| odds[cell]).sum::<f64>() - position.mines as f64).abs()
            < 1e-6
    );
    for cell in grid.cells() {
        let around: f64 = grid.neighbours(cell).filter_map(|it| odds[it]).sum();
        assert!(
            position.numbers[cell].is_none_or(|number| (around - f64::from(number)).abs() < 1e-9),
            "at {cell}"
        );
    }
}

#[test]
fn hard_and_huge_positions_add_up() {
    for path in files_in("tests/positions", ".mine") {
        assert_adds_up(&parse_position(&std::fs::read_to_string(path).unwrap()).unwrap());
    }
    (0..20).for_each(|seed| assert_adds_up(&scattered(Level::EXPERT, 0.3, seed).1));
    // These have far more layouts than an f64 can count.
    assert_adds_up(&scattered(Level::new(255, 255, 13_000).unwrap(), 0.02, 1).1);
    assert_adds_up(&scattered(Level::new(100, 100, 2000).unwrap(), 0.7, 1).1);
}

#[test]
fn one_spare_mine_on_a_huge_board_leaves_nothing_certain() {
    // Each of 200 pairs of ones has a mine between them, or one each.
    let mut position = Position {
        numbers: PerCell::filled(Level::new(255, 255, 0).unwrap().grid(), None),
        mines: 201,
    };
    for n in 0..200_u8 {
        let (x, y) = (n % 20 * 8 + 2, n / 20 * 4 + 2);
        (position.numbers[at(x, y)], position.numbers[at(x + 2, y)]) = (Some(1), Some(1));
    }
    let odds = probabilities(&position, Budget::ANALYSIS).unwrap();
    assert!(odds.rows().flatten().flatten().all(|&chance| 0.0 < chance && chance < 1.0));
    position.mines = 200;
    assert_eq!(probabilities(&position, Budget::ANALYSIS).unwrap()[at(250, 250)], Some(0.0));
}

#[test]
fn an_impossible_position_is_told_its_contradiction() {
    let error = |rows| probabilities(&position(rows), Budget::ANALYSIS).unwrap_err();
    assert_eq!(
        error("2x2x3 4H HH"),
        Unsolved::NumberTooBig { cell: at(0, 0), number: 4, covered: 3 }
    );
    assert!(matches!(error("2x2x1 HH 12"), Unsolved::NumbersDisagree(Cell { y: 1, .. })));
    assert_eq!(error("7x1x1 H1HHH1H"), Unsolved::TooFewMines { needed: 2, total: 1 });
    assert_eq!(error("3x3x6 H1H HHH HHH"), Unsolved::TooManyMines { room: 4, total: 6 });
}

#[test]
fn a_position_beyond_the_work_limit_is_refused() {
    let (field, mut lattice) = scattered(Level::new(60, 60, 1200).unwrap(), 0.0, 1);
    for cell in
        field.grid().cells().filter(|&it| it.x % 2 == 1 && it.y % 2 == 1 && !field.is_mine(it))
    {
        lattice.numbers[cell] = Some(field.number(cell));
    }
    assert_eq!(probabilities(&lattice, Budget::INTERACTIVE), Err(Unsolved::TooHard));
}
