//! Times no-guess dealing beside sgt-mines, and probabilities beside ms_toollib.

use std::path::PathBuf;
use std::process::Command;

use blitcade::game::Dice;
use blitcade::games::mines::solver::{self, Budget, Position};
use blitcade::games::mines::{
    Board, Cell, FirstClick, Level, Measures, Minefield, Move, Status, formats,
};
use blitcade_peers::cpu_time;
use clap::Parser;

#[derive(Parser)]
struct Arguments {
    /// `.mine` files to time as well
    positions: Vec<PathBuf>,
}

const BOARDS: u64 = 300;
const BATCH: u64 = 30;
const BOARDS_FOR_SKEW: usize = 5000;

fn main() {
    dealing();
    skew();
    probabilities();
    for path in Arguments::parse().positions {
        let position = formats::parse_position(&std::fs::read_to_string(&path).unwrap()).unwrap();
        let time = cpu_time(|| solver::probabilities(&position, Budget::ANALYSIS).unwrap());
        println!("{:8.2} ms  {}", time / 1e3, path.file_name().unwrap().display());
    }
}

/// The median, the mean and the greatest.
fn summary(mut values: Vec<f64>) -> [f64; 3] {
    values.sort_by(f64::total_cmp);
    [
        values[values.len() / 2],
        values.iter().sum::<f64>() / values.len() as f64,
        values[values.len() - 1],
    ]
}

/// Both start from a random cell, and take turns in batches.
fn dealing() {
    println!("No-guess dealing, ms as median / mean / worst of {BOARDS} boards\n");
    println!("| board | sgt-mines | blitcade | times as fast, median / mean |\n|---|---|---|---|");
    let mut dice = Dice::new(1);
    for level in [Level::EXPERT, Level::EVIL, Level::new(30, 16, 170).unwrap()] {
        let (mut theirs, mut ours, grid) = (Vec::new(), Vec::new(), level.grid());
        for _ in 0..BOARDS / BATCH {
            let arguments = [
                "--generate",
                &BATCH.to_string(),
                "--time-generation",
                &format!("{grid}n{}", level.mines()),
            ];
            let output =
                Command::new("sgt-mines").args(arguments).output().expect("sgt-mines is installed");
            let seconds = |line: &str| line.rsplit(' ').next().unwrap().parse::<f64>().unwrap();
            theirs.extend(
                String::from_utf8_lossy(&output.stdout).lines().map(|line| seconds(line) * 1e3),
            );
            for _ in 0..BATCH {
                let (seed, start) =
                    (dice.bits(), grid.cells().nth(dice.index(grid.area())).unwrap());
                ours.push(cpu_time(|| level.deal(FirstClick::NoGuess, seed, start).unwrap()) / 1e3);
            }
        }
        let ([a, b, c], [x, y, z]) = (summary(theirs), summary(ours));
        println!(
            "| {level} | {a:.2} / {b:.2} / {c:.1} | {x:.2} / {y:.2} / {z:.1} | {:.1} / {:.1} |",
            a / x,
            b / y
        );
    }
}

/// Compares our no-guess Expert boards with ordinary ones that happen to need no guess.
fn skew() {
    let (level, start) = (Level::EXPERT, Cell::new(3, 3));
    let deal = |first_click| move |seed| level.deal(first_click, seed, start).unwrap();
    let passes =
        |field: &Minefield| solver::needs_no_guess(field, start, Budget::ANALYSIS) == Ok(true);
    let dealt: Vec<_> = (0..).map(deal(FirstClick::NoGuess)).take(BOARDS_FOR_SKEW).collect();
    let sampled: Vec<_> =
        (1 << 32..).map(deal(FirstClick::Opening)).filter(passes).take(BOARDS_FOR_SKEW).collect();

    println!("\n{BOARDS_FOR_SKEW} Expert boards opened at {start}\n");
    println!(
        "| | 3BV mean (s.d.) | % mines in the left, middle, right third | % mines on the rim |\n|---|---|---|---|"
    );
    for (name, fields) in [("dealt", dealt), ("plain rejection", sampled)] {
        let bbbv: Vec<f64> = fields.iter().map(|field| Measures::of(field).bbbv as f64).collect();
        let mean = summary(bbbv.clone())[1];
        let deviation = summary(bbbv.iter().map(|it| (it - mean).powi(2)).collect())[1].sqrt();
        let density = |within: &dyn Fn(Cell) -> bool| {
            let cells = || level.grid().cells().filter(|&cell| within(cell));
            let mines: usize = fields
                .iter()
                .map(|field| cells().filter(|&cell| field.is_mine(cell)).count())
                .sum();
            100.0 * mines as f64 / (cells().count() * fields.len()) as f64
        };
        let [left, middle, right] = [0, 1, 2].map(|third| density(&|cell| cell.x / 10 == third));
        let rim = density(&|cell| level.grid().neighbours(cell).count() < 8);
        println!(
            "| {name} | {mean:.1} ({deviation:.1}) | {left:.1}, {middle:.1}, {right:.1} | {rim:.1} |"
        );
    }
}

/// The positions of 40 Expert games, each played by opening all the safe cells, or else the safest.
fn expert_positions() -> Vec<Position> {
    let mut positions = Vec::new();
    for seed in 0..40 {
        let grid = Level::EXPERT.grid();
        let mut board =
            Board::new(Level::EXPERT.deal(FirstClick::Opening, seed, grid.center()).unwrap());
        board.play(Move::Reveal(grid.center()), &mut Vec::new());
        while board.status() == Status::Playing {
            positions.push(Position::of(&board));
            let odds = solver::probabilities(&Position::of(&board), Budget::ANALYSIS).unwrap();
            let least = grid.cells().filter_map(|cell| odds[cell]).fold(1.0, f64::min);
            let safest = grid.cells().filter(|&cell| odds[cell] == Some(least));
            safest
                .take(if least == 0.0 { usize::MAX } else { 1 })
                .for_each(|it| board.play(Move::Reveal(it), &mut Vec::new()));
        }
    }
    positions
}

fn probabilities() {
    const COVERED: i32 = 10;
    let (mut theirs, mut ours) = (Vec::new(), Vec::new());
    for position in expert_positions() {
        let rows: Vec<Vec<i32>> = position
            .numbers
            .rows()
            .map(|row| row.iter().map(|it| it.map_or(COVERED, i32::from)).collect())
            .collect();
        let by_them = || ms_toollib::cal_probability_onboard(&rows, 99.0).unwrap().0;
        let by_us = || solver::probabilities(&position, Budget::ANALYSIS).unwrap();
        // This also warms both up.
        let (their_odds, our_odds) = (by_them(), by_us());
        for (theirs, ours) in their_odds.iter().flatten().zip(our_odds.rows().flatten()) {
            assert!(ours.is_none_or(|ours| (ours - theirs).abs() < 1e-9), "the two disagree");
        }
        // Its documentation advises marking the easy cells first, so it gets the better of both.
        let marking_first = || {
            let mut rows = rows.clone();
            ms_toollib::mark_board(&mut rows, false).unwrap();
            ms_toollib::cal_probability_onboard(&rows, 99.0)
        };
        theirs.push(cpu_time(by_them).min(cpu_time(marking_first)));
        ours.push(cpu_time(by_us));
    }
    println!(
        "\nProbabilities, microseconds as median / mean / worst of {} Expert positions\n",
        ours.len()
    );
    let ([a, b, c], [x, y, z]) = (summary(theirs), summary(ours));
    println!("| ms_toollib | blitcade | times as fast, median |\n|---|---|---|");
    println!("| {a:.0} / {b:.0} / {c:.0} | {x:.0} / {y:.0} / {z:.0} | {:.1} |\n", a / x);
}
