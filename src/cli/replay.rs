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

/// A replay file, until some title takes it.
pub enum Source<'a> {
    Ours(Option<Head<'a>>),
    Foreign { bytes: &'a [u8], extension: String },
}

impl Source<'_> {
    pub fn read<T: Title>(&mut self) -> Option<Result<Replay<T::Game>>> {
        Some(match self {
            Self::Ours(head) => Replay::from_head(head.take_if(|head| head.is_of(T::Game::NAME))?)
                .map_err(Into::into),
            Self::Foreign { bytes, extension } => {
                T::import(bytes, extension)?.map_err(|why| anyhow!(why))
            }
        })
    }
}

pub const NOT_A_REPLAY: &str =
    "not a replay: it is none of ours, and no AVF, EVF, MVF, RMV or RAWVF file with a board";

pub fn run(args: &args::Replay, out: &mut impl Write) -> Result<()> {
    let path = &args.file;
    if let Some(output) = &args.output {
        output::check(output, args.sprites.iter().chain([path]))?;
    }
    let bytes = files::read(path, MAX_FILE_MIB).in_file(path)?;
    let text = replay::looks_like_ours(&bytes).then(|| files::text(&bytes));
    let mut source = match &text {
        Some(text) => Source::Ours(Some(Head::parse(text).in_file(path)?)),
        None => Source::Foreign { bytes: &bytes, extension: output::extension(path) },
    };
    let done = titles::all(titles::dino(args.sprites.as_deref())?)
        .iter()
        .find_map(|title| title.replay(&mut source, args, out));
    done.unwrap_or_else(|| match source {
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

pub fn present<T: Title>(
    title: &T,
    replay: Replay<T::Game>,
    args: &args::Replay,
    out: &mut dyn Write,
) -> Result<()> {
    if args.sprites.is_some() && T::Game::NAME != Dino::NAME {
        return Err(wrong_call(format!(
            "--sprites is for the dino, but this is a replay of {}",
            T::ABOUT.name
        )));
    }
    if !args.trace && !args.json && args.output.is_none() {
        return play::watch(title.clone(), replay, args);
    }
    let length = replay.ticks;
    let mut cabinet = Cabinet::load(replay).with_art(title.art(&Default::default()));
    let end = match args.tick {
        Some(tick) if tick >= length => {
            return Err(wrong_call(format!(
                "there is no tick {tick}: the replay has {length}, counted from 0"
            )))
            .in_file(&args.file);
        }
        tick => tick.map_or(length, |tick| tick + 1),
    };
    if args.trace {
        return trace(&mut cabinet, end, out);
    }
    match &args.output {
        Some(path) if args.animate => animate::write(&mut cabinet, args, end, path),
        Some(path) => {
            cabinet.seek(end);
            cabinet
                .frame()
                .to_enlarged_image(cabinet.game().size(), args.window.scale.unwrap_or(1))?
                .save(path)
                .in_file(path)
        }
        None => {
            cabinet.seek(end);
            json_line(
                out,
                &Ending { game: T::Game::NAME, ticks: end, report: cabinet.game().report() },
            )
        }
    }
}

fn trace<G: Game>(cabinet: &mut Cabinet<G>, end: u32, out: &mut dyn Write) -> Result<()> {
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
