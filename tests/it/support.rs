//! Small things that many tests share.

use std::fs;
use std::path::PathBuf;

use blitcade::cabinet::Cabinet;
use blitcade::game::Controls;
use blitcade::games::dino::{self, Dino, Pilot};
use blitcade::games::mines::formats::BoardFile;
use blitcade::games::mines::{Board, Cell, Cover, Move, PerCell};
use blitcade::raster::{Color, Image};
use proptest::test_runner::{Config, RngSeed};

/// The same cases in every run. `PROPTEST_CASES` and `PROPTEST_RNG_SEED` ask for more, or others.
pub fn seeded(cases: u32) -> Config {
    let given = Config::default();
    Config {
        cases: if std::env::var_os("PROPTEST_CASES").is_some() { given.cases } else { cases },
        rng_seed: if given.rng_seed == RngSeed::Random {
            RngSeed::Fixed(1)
        } else {
            given.rng_seed
        },
        failure_persistence: None,
        ..given
    }
}

/// An image spelt with `R`, `G`, `B`, `K` (black), `W` (white) and `.` (empty).
pub fn grid(rows: &[&str]) -> Image {
    let color = |x: usize, y: usize| match rows[y].as_bytes()[x] {
        b'R' => Color::rgb(0xff0000),
        b'G' => Color::rgb(0x00ff00),
        b'B' => Color::rgb(0x0000ff),
        b'K' => Color::BLACK,
        b'W' => Color::WHITE,
        _ => Color::TRANSPARENT,
    };
    Image::from_fn(rows[0].len(), rows.len(), color).unwrap()
}

#[track_caller]
pub fn assert_grid(image: &Image, rows: &[&str]) {
    assert_eq!(image.pixels(), grid(rows).pixels(), "expected {rows:?}");
}

/// The files under `folder` whose names end with `suffix`. There must be some.
pub fn files_in(folder: &str, suffix: &str) -> Vec<PathBuf> {
    let (mut found, mut folders) = (Vec::new(), vec![PathBuf::from(folder)]);
    while let Some(folder) = folders.pop() {
        for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
            if path.is_dir() {
                folders.push(path);
            } else if path.to_string_lossy().ends_with(suffix) {
                found.push(path);
            }
        }
    }
    assert!(!found.is_empty(), "no {suffix} files in {folder}");
    found.sort();
    found
}

/// A board from a text grid or a `.mine` position, with spaces between its rows.
pub fn board(rows: &str) -> Board {
    BoardFile::parse(rows.replace(' ', "\n").as_bytes(), "").unwrap().into_board().unwrap()
}

/// The board after these moves.
pub fn played(mut board: Board, moves: &[Move]) -> Board {
    moves.iter().for_each(|&chosen| board.play(chosen, &mut Vec::new()));
    board
}

/// What a player sees, with spaces between the rows: `#` covered, `F`, `?`, a number or `*`.
pub fn seen(board: &Board) -> String {
    let letters = PerCell::from_fn(board.grid(), |cell| match board.cover(cell) {
        Cover::Covered => '#',
        Cover::Flagged => 'F',
        Cover::Questioned => '?',
        Cover::Open if board.field().is_mine(cell) => '*',
        Cover::Open => char::from(b'0' + board.field().number(cell)),
    });
    letters.rows().map(String::from_iter).collect::<Vec<_>>().join(" ")
}

pub fn at(x: u8, y: u8) -> Cell {
    Cell::new(x, y)
}

/// Lets the pilot play until `stop` says so.
pub fn piloted(setup: dino::Setup, stop: impl Fn(&Dino) -> bool) -> Cabinet<Dino> {
    let (mut cabinet, mut events) = (Cabinet::new(setup), Vec::new());
    loop {
        cabinet.step();
        if stop(cabinet.game()) {
            return cabinet;
        }
        assert!(cabinet.ticks() < 200_000, "what the test waits for never came");
        Pilot.after_tick(cabinet.game(), &mut events);
        events.drain(..).for_each(|event| _ = cabinet.feed(event));
    }
}
