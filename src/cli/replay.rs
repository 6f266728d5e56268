//! `blitcade replay`.

use std::io::Write;

use anyhow::Result;
use blitcade::cabinet::Cabinet;
use blitcade::files;
use blitcade::game::{Game, Signal};
use blitcade::games::dino::Dino;
use blitcade::games::mines::{Mines, formats};
use blitcade::replay::{Head, MAX_FILE_MIB, Replay};
use serde::Serialize;

use super::{InFile, animate, args, json_line, play, wrong_call};

pub fn run(args: &args::Replay, out: &mut impl Write) -> Result<()> {
    let path = &args.file;
    let bytes = files::read(path, MAX_FILE_MIB).in_file(path)?;
    let text = files::text(&bytes);
    let is_json = text.trim_start().starts_with('{');
    if is_json && Head::parse(&text).in_file(path)?.is_of::<Dino>() {
        let cabinet = Cabinet::<Dino>::load(Replay::parse(&text).in_file(path)?);
        return present(cabinet.with_art(play::dino_art(args.sprites.as_deref())?), args, out);
    }
    let replay = if is_json {
        Replay::<Mines>::parse(&text).in_file(path)
    } else {
        formats::parse_rawvf(&text).in_file(path)
    };
    let cabinet = Cabinet::load(replay?);
    if args.sprites.is_some() {
        return Err(wrong_call("--sprites is for the dino, but this is a replay of Minesweeper"));
    }
    present(cabinet, args, out)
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

fn present<G: Game>(
    mut cabinet: Cabinet<G>,
    args: &args::Replay,
    out: &mut impl Write,
) -> Result<()> {
    let length = cabinet.replay().ticks;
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
        None if args.json => {
            cabinet.seek(end);
            json_line(out, &Ending { game: G::NAME, ticks: end, report: cabinet.game().report() })
        }
        None => play::watch(cabinet, &args.window),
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
