//! `blitcade bench`: what the games cost on this machine, short of presenting them.

use std::hint::black_box;
use std::io::Write;
use std::time::{Duration, Instant};

use anyhow::Result;

use super::camera::Camera;
use crate::cabinet::Cabinet;
use crate::game::{Controls, Game, TICKS_PER_SECOND};
use crate::games::dino::{self, Dino, Pilot};
use crate::games::mines::solver::{self, Budget, Position};
use crate::games::mines::{Action, Board, Event, FirstClick, Level, Minefield, Mines, Setup};
use crate::raster::SimdLevel;
use crate::replay::Replay;
use crate::sprites::DrawList;

/// Long enough for nights, pterodactyls and top speed.
const DINO_TICKS: u32 = 10_000;
/// How many boards the dealer and the solver are timed on.
const BOARDS: u64 = 300;

pub fn run(out: &mut impl Write) -> Result<()> {
    writeln!(out, "SIMD level: {}\n", SimdLevel::best().name())?;
    writeln!(out, "{:<44}{:>10}{:>12}", "microseconds", "median", "99th pct")?;
    let dino_run = pilot_run();
    for scale in [1, 2] {
        let times = frame_times(Cabinet::load(dino_run.clone()), scale, DINO_TICKS)?;
        row(out, &format!("dino frame at scale {scale}"), times)?;
    }
    for scale in [1, 2] {
        let times = frame_times(opened_expert(1), scale, 1000)?;
        row(out, &format!("Expert frame at scale {scale}"), times)?;
    }
    row(out, "open and draw an empty 255x255 board", flood_times()?)?;
    row(out, "deal an Expert board that needs no guess", (0..BOARDS).map(deal_time).collect())?;
    row(out, "odds after an Expert board's first click", (0..BOARDS).map(odds_time).collect())?;

    let millions = ticks_per_second(&dino_run) / 1e6;
    writeln!(out, "\nThe dino runs {millions:.1} million ticks a second without drawing.")?;
    let budget = 1_000_000 / TICKS_PER_SECOND;
    Ok(writeln!(out, "A frame may take {budget} microseconds, presenting included.")?)
}

fn row(out: &mut impl Write, what: &str, mut times: Vec<Duration>) -> Result<()> {
    times.sort();
    let at = |percent: usize| times[(times.len() - 1) * percent / 100].as_secs_f64() * 1e6;
    Ok(writeln!(out, "{what:<44}{:>10.1}{:>12.1}", at(50), at(99))?)
}

/// An Expert game just after its first click.
fn opened_expert(seed: u64) -> Cabinet<Mines> {
    let mut cabinet = Cabinet::new(Setup::new(Level::EXPERT, FirstClick::Opening, seed));
    cabinet.feed(Event(0, Action::Open(Level::EXPERT.grid().center())));
    cabinet
}

fn deal_time(seed: u64) -> Duration {
    let start = Level::EXPERT.grid().center();
    time(|| Level::EXPERT.deal(FirstClick::NoGuess, seed, start))
}

fn odds_time(seed: u64) -> Duration {
    let position = Position::of(opened_expert(seed).game().board());
    time(|| solver::probabilities(&position, Budget::INTERACTIVE))
}

/// In the fastest of twenty runs.
fn ticks_per_second(run: &Replay<Dino>) -> f64 {
    let cabinets = (0..20).map(|_| Cabinet::load(run.clone()));
    let fastest = cabinets.map(|mut cabinet| time(|| cabinet.seek(DINO_TICKS))).min();
    f64::from(DINO_TICKS) / fastest.unwrap_or_default().as_secs_f64()
}

fn time<T>(work: impl FnOnce() -> T) -> Duration {
    let start = Instant::now();
    black_box(work());
    start.elapsed()
}

fn pilot_run() -> Replay<Dino> {
    let (mut cabinet, mut events) = (Cabinet::<Dino>::new(dino::Setup::new(1)), Vec::new());
    while cabinet.ticks() < DINO_TICKS {
        cabinet.step();
        Pilot.after_tick(cabinet.game(), &mut events);
        events.drain(..).for_each(|event| _ = cabinet.feed(event));
    }
    cabinet.replay().clone()
}

/// Ticks, describes the frame and draws it, `count` times.
fn frame_times<G: Game>(mut cabinet: Cabinet<G>, scale: u8, count: u32) -> Result<Vec<Duration>> {
    let (mut camera, mut list) =
        (Camera::new(cabinet.game().size(), Some(scale))?, DrawList::new());
    let mut frame = || {
        cabinet.step();
        list.clear();
        cabinet.draw(&mut list);
        black_box(camera.shoot(&list));
    };
    Ok((0..count).map(|_| time(&mut frame)).collect())
}

/// From the click to the pixels of as much of the board as fits 1280x720.
fn flood_times() -> Result<Vec<Duration>> {
    let grid = Level::new(255, 255, 0)?.grid();
    let setup = Setup::on(Board::new(Minefield::new(grid, [])).try_into()?);
    let mut cabinet = Cabinet::<Mines>::new(setup);
    let (mut camera, mut list) = (Camera::new(cabinet.game().size(), None)?, DrawList::new());
    let once = |_| {
        cabinet.feed(Event(0, Action::New));
        time(|| {
            cabinet.feed(Event(0, Action::Open(grid.center())));
            list.clear();
            cabinet.draw(&mut list);
            black_box(camera.shoot(&list));
        })
    };
    Ok((0..100).map(once).collect())
}
