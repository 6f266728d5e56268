//! `blitcade replay`.

use std::io::Write;

use anyhow::{Result, anyhow};
use serde::Serialize;

use super::{InFile, animate, args, json_line, output, play, titles, wrong_call};
use crate::app::Title;
use crate::cabinet::Cabinet;
use crate::files;
use crate::game::{Game, Signal};
use crate::games::dino::Dino;
use crate::replay::{self, Head, MAX_FILE_MIB, Replay, ReplayError};

pub const NOT_A_REPLAY: &str =
    "not a replay: it is none of ours, and no AVF, EVF, MVF, RMV or RAWVF file with a board";

/// A replay file whose game is not yet known.
enum Source<'a> {
    /// The head is here until some title takes it.
    Ours(Option<Head<'a>>),
    Foreign {
        bytes: &'a [u8],
        extension: String,
    },
}

impl Source<'_> {
    /// `None` if it is not of this title.
    fn read<T: Title>(&mut self) -> Option<Result<Replay<T::Game>>> {
        match self {
            Self::Ours(head) => {
                let head = head.take_if(|head| head.is_of(T::Game::NAME))?;
                Some(Replay::from_head(head).map_err(Into::into))
            }
            Self::Foreign { bytes, extension } => {
                Some(T::import(bytes, extension)?.map_err(|why| anyhow!(why)))
            }
        }
    }
}

/// Offers the file to each title, and does the command with the first that takes it.
struct Offer<'a, W> {
    source: Source<'a>,
    args: &'a args::Replay,
    out: &'a mut W,
    outcome: Option<Result<()>>,
}

impl<W: Write> titles::Visitor for Offer<'_, W> {
    fn visit<T: Title>(&mut self, title: T) {
        if self.outcome.is_none()
            && let Some(read) = self.source.read::<T>()
        {
            let replay = read.in_file(&self.args.file);
            self.outcome = Some(replay.and_then(|it| present(title, it, self.args, self.out)));
        }
    }
}

pub fn run(args: &args::Replay, out: &mut impl Write) -> Result<()> {
    let path = &args.file;
    if let Some(output) = &args.output {
        output::check(output, args.sprites.iter().chain([path]))?;
    }
    let bytes = files::read(path, MAX_FILE_MIB).in_file(path)?;
    let text = replay::looks_like_ours(&bytes).then(|| files::text(&bytes));
    let source = match &text {
        Some(text) => Source::Ours(Some(Head::parse(text).in_file(path)?)),
        None => Source::Foreign { bytes: &bytes, extension: output::extension(path) },
    };
    let mut offer = Offer { source, args, out, outcome: None };
    titles::all(titles::dino(args.sprites.as_deref())?, &mut offer);
    offer.outcome.unwrap_or_else(|| match offer.source {
        Source::Ours(Some(head)) => Err(ReplayError::Game(head.game)).in_file(path),
        _ => Err(anyhow!(NOT_A_REPLAY)).in_file(path),
    })
}

#[derive(Serialize)]
struct TraceLine<'a, Report> {
    tick: u32,
    #[serde(flatten)]
    report: Report,
    sounds: &'a [&'static str],
}

#[derive(Serialize)]
struct Ending<Report> {
    game: &'static str,
    ticks: u32,
    #[serde(flatten)]
    report: Report,
}

fn present<T: Title>(
    title: T,
    replay: Replay<T::Game>,
    args: &args::Replay,
    out: &mut impl Write,
) -> Result<()> {
    if args.sprites.is_some() && T::Game::NAME != Dino::NAME {
        return Err(wrong_call(format!(
            "--sprites is for the dino, but this is a replay of {}",
            T::ABOUT.name
        )));
    }
    if !args.trace && !args.json && args.output.is_none() {
        return play::watch(title, replay, args);
    }
    let end = ticks_to_run(args.tick, replay.ticks).in_file(&args.file)?;
    let mut cabinet = Cabinet::load(replay).with_art(title.art(&Default::default()));
    match &args.output {
        None if args.trace => trace(&mut cabinet, end, out),
        None => {
            cabinet.seek(end);
            let report = cabinet.game().report();
            json_line(out, &Ending { game: T::Game::NAME, ticks: end, report })
        }
        Some(path) if args.animate => animate::write(&mut cabinet, args, end, path),
        Some(path) => {
            cabinet.seek(end);
            let (size, scale) = (cabinet.game().size(), args.window.scale.unwrap_or(1));
            cabinet.frame().to_enlarged_image(size, scale)?.save(path).in_file(path)
        }
    }
}

/// How many ticks lead to the end of tick `last`, or else to the end of a replay this long.
fn ticks_to_run(last: Option<u32>, length: u32) -> Result<u32> {
    match last {
        None => Ok(length),
        Some(tick) if tick < length => Ok(tick + 1),
        Some(tick) => Err(wrong_call(format!(
            "there is no tick {tick}: the replay has {length}, counted from 0"
        ))),
    }
}

fn trace<G: Game>(cabinet: &mut Cabinet<G>, end: u32, out: &mut impl Write) -> Result<()> {
    let mut sounds = Vec::new();
    for tick in 0..end {
        sounds.clear();
        let name = |signal: &Signal| {
            if let Signal::Sound(sound) = signal { Some(sound.name) } else { None }
        };
        sounds.extend(cabinet.step().iter().filter_map(name));
        json_line(out, &TraceLine { tick, report: cabinet.game().report(), sounds: &sounds })?;
    }
    Ok(())
}
