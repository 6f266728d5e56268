//! `blitcade history`.

use std::collections::BTreeSet;
use std::io::{self, Write};
use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, Result};
use jiff::Timestamp;
use jiff::tz::TimeZone;
use serde::Serialize;
use serde_json::value::RawValue;

use super::{InFile, args, json_line, titles, warn};
use crate::app::{self, Outcome, Round};
use crate::files;
use crate::game::Score;
use crate::platform::{Desktop, Folder};

/// A round as `--json` and `--csv` give it.
#[derive(Serialize)]
struct Line<'a> {
    game: &'a str,
    table: &'a str,
    date: Timestamp,
    result: Outcome,
    ranked: bool,
    struck: bool,
    score: Option<Score>,
    measures: &'a RawValue,
    replay: Option<String>,
}

pub fn run(args: &args::History, out: &mut impl Write) -> Result<()> {
    let folder = Desktop::data_folder().context("this system has no folder for a user's data")?;
    let folder = std::path::absolute(folder)?;
    // Only looking should not make the folder.
    let rounds = if folder.exists() {
        let (store, titles) =
            (Arc::new(Folder::new(&folder)), titles::listings(Default::default()));
        app::history(store, &titles, |text| warn(&text)).in_file(&folder)?
    } else {
        Vec::new()
    };
    match (args.json, args.csv) {
        (true, _) => {
            rounds.iter().try_for_each(|(game, round)| json_line(out, &line(game, round, &folder)))
        }
        (_, true) => Ok(write_csv(&rounds, &folder, out)?),
        _ => Ok(write_table(&rounds, out)?),
    }
}

fn line<'a>(game: &'a str, round: &'a Round, folder: &Path) -> Line<'a> {
    let Round { ref table, date, result, ranked, struck, score, ref measures, ref replay, .. } =
        *round;
    let replay = replay.as_ref().map(|name| folder.join(name).to_string_lossy().into_owned());
    Line { game, table, date, result, ranked, struck, score, measures, replay }
}

fn write_table(rounds: &[(&str, Round)], out: &mut impl Write) -> io::Result<()> {
    if rounds.is_empty() {
        return writeln!(out, "No rounds have been played yet.");
    }
    let zone = TimeZone::system();
    let longest = rounds.iter().map(|(_, round)| round.table.len()).max();
    let width = longest.unwrap_or(0).clamp("table".len(), 40);
    writeln!(
        out,
        "{:<16}  {:<width$}  {:<10}  {:>11}  ranked",
        "date", "table", "result", "score"
    )?;
    for (_, round) in rounds {
        let (date, table) =
            (zone.to_datetime(round.date).strftime("%F %R"), files::escaped(&round.table));
        let score = round.score.map_or("-".into(), |score| score.to_string());
        let ranked = if round.struck {
            "struck out"
        } else if round.ranked {
            "yes"
        } else {
            "no"
        };
        writeln!(
            out,
            "{date}  {table:<width$}  {:<10}  {score:>11}  {ranked}",
            round.result.name()
        )?;
    }
    Ok(())
}

/// A spreadsheet would run text that begins like a formula.
fn as_text(text: &str) -> String {
    if text.trim_start_matches(' ').starts_with(['=', '+', '-', '@', '\t', '\r']) {
        format!("'{text}")
    } else {
        text.into()
    }
}

fn write_csv(rounds: &[(&str, Round)], folder: &Path, out: &mut impl Write) -> io::Result<()> {
    let measures: BTreeSet<String> =
        rounds.iter().flat_map(|(_, round)| round.measure_values().into_keys()).collect();
    let mut csv = csv::Writer::from_writer(out);
    let columns = ["game", "table", "date", "result", "ranked", "struck", "score", "replay"];
    // The dino has a measure called "score", and a reader that goes by name would keep only one.
    let measure_heads = measures.iter().map(|name| match columns.contains(&name.as_str()) {
        true => format!("measure_{name}"),
        false => as_text(name),
    });
    csv.write_record(columns.map(String::from).into_iter().chain(measure_heads))
        .map_err(to_io_error)?;
    for (game, round) in rounds {
        let (line, values) = (line(game, round, folder), round.measure_values());
        let score = match line.score {
            Some(Score::Ms(number) | Score::Points(number)) => number.to_string(),
            None => String::new(),
        };
        let texts = [
            game,
            line.table,
            &line.date.to_string(),
            line.result.name(),
            &line.ranked.to_string(),
            &line.struck.to_string(),
            &score,
            &line.replay.unwrap_or_default(),
        ];
        let numbers =
            measures.iter().map(|name| values.get(name).map_or(String::new(), f64::to_string));
        csv.write_record(texts.into_iter().map(as_text).chain(numbers)).map_err(to_io_error)?;
    }
    csv.flush()
}

/// csv's own conversion would hide a closed pipe.
fn to_io_error(error: csv::Error) -> io::Error {
    match error.kind() {
        csv::ErrorKind::Io(inner) => inner.kind().into(),
        _ => io::Error::other(error),
    }
}
