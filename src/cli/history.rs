//! `blitcade history`.

use std::borrow::Cow;
use std::collections::BTreeSet;
use std::io::{self, Write};
use std::path::Path;
use std::sync::Arc;

use anyhow::{Result, anyhow};
use jiff::Timestamp;
use jiff::tz::TimeZone;
use serde::Serialize;
use serde_json::value::RawValue;

use super::{InFile, args, json_line, titles, warn};
use crate::app::{self, Outcome, Round};
use crate::files;
use crate::game::Score;
use crate::platform::{Desktop, Folder};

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
    let folder = std::path::absolute(
        Desktop::data_folder().ok_or(anyhow!("this system has no folder for a user's data"))?,
    )?;
    // Only looking should not make the folder.
    let rounds = match folder.exists() {
        true => app::history(
            Arc::new(Folder::new(&folder)),
            &titles::listings(Default::default()),
            |text| warn(&text),
        )
        .in_file(&folder)?,
        false => Vec::new(),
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
    let (zone, width) = (
        TimeZone::system(),
        rounds.iter().map(|it| it.1.table.len()).max().unwrap_or(0).clamp(5, 40),
    );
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
fn as_text(text: &str) -> Cow<'_, str> {
    if text.trim_start_matches(' ').starts_with(['=', '+', '-', '@', '\t', '\r']) {
        format!("'{text}").into()
    } else {
        text.into()
    }
}

fn write_csv(rounds: &[(&str, Round)], folder: &Path, out: &mut impl Write) -> io::Result<()> {
    let measures: BTreeSet<String> =
        rounds.iter().flat_map(|it| it.1.measure_values().into_keys()).collect();
    let mut csv = csv::Writer::from_writer(out);
    let mut write = |own: [&str; 8], rest: &mut dyn Iterator<Item = String>| {
        let fields = own.into_iter().map(|field| as_text(field).into_owned()).chain(rest);
        // A closed pipe must stay recognisable.
        csv.write_record(fields).map_err(|error| {
            if let csv::ErrorKind::Io(error) = error.kind() {
                error.kind().into()
            } else {
                io::Error::other(error)
            }
        })
    };
    write(
        ["game", "table", "date", "result", "ranked", "struck", "score", "replay"],
        &mut measures.iter().map(|name| as_text(name).into_owned()),
    )?;
    for (game, round) in rounds {
        let (line, values) = (line(game, round, folder), round.measure_values());
        let score =
            line.score.map_or(String::new(), |(Score::Ms(number) | Score::Points(number))| {
                number.to_string()
            });
        let own = [
            game,
            line.table,
            &line.date.to_string(),
            line.result.name(),
            &line.ranked.to_string(),
            &line.struck.to_string(),
            &score,
            &line.replay.unwrap_or_default(),
        ];
        write(
            own,
            &mut measures.iter().map(|name| values.get(name).map_or(String::new(), f64::to_string)),
        )?;
    }
    csv.flush()
}
