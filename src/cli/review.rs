//! `blitcade review`.

use std::io::Write;

use anyhow::{Result, anyhow};
use serde_json::{Value, json};

use super::{InFile, args, export, json_line};
use crate::game::Score;
use crate::games::mines::Status;
use crate::games::mines::review::{RoundReview, Verdict, review};

pub fn run(args::Review { game, json }: &args::Review, out: &mut impl Write) -> Result<()> {
    let mut rounds = review(export::load(game)?, || true);
    let number = rounds.len();
    let round = rounds
        .pop()
        .ok_or(anyhow!("there is nothing to review, since no cell was opened"))
        .in_file(&game.file)?;
    if *json {
        return json_line(out, &to_json(&round, number));
    }
    let (report, measures) = (&round.report, &round.report.measures);
    let result = match report.result {
        Status::Won => "won in",
        Status::Lost => "lost after",
        Status::Playing => "unfinished after",
    };
    let which = if number > 1 { format!("Game {number}: ") } else { String::new() };
    writeln!(
        out,
        "{which}{}x{}/{}, {result} {}, 3BV {} of {}\n",
        measures.width,
        measures.height,
        measures.mines,
        Score::Ms(report.time_ms),
        report.solved_3bv,
        measures.bbbv
    )?;
    for (_, time_ms, cell, text) in moments(&round) {
        writeln!(out, "{:>11}  {cell:<10} {text}", Score::Ms(time_ms).to_string())?;
    }
    Ok(writeln!(
        out,
        "\nMoves proven safe: {} of {}. {}",
        round.count(Some(Verdict::Safe)),
        round.moves.len(),
        round.summary()
    )?)
}

/// All that is worth a line, in order: its event, time, place and description.
fn moments(round: &RoundReview) -> Vec<(usize, u32, String, String)> {
    let mut all: Vec<_> = round
        .pauses
        .iter()
        .map(|it| {
            (
                it.event,
                it.time_ms + it.length_ms,
                String::new(),
                format!("The end of a pause of {}", Score::Ms(it.length_ms)),
            )
        })
        .collect();
    for opening in
        round.moves.iter().filter(|it| it.judgement.is_none_or(|it| it.verdict != Verdict::Safe))
    {
        let riskiest =
            opening.cells.iter().max_by(|a, b| a.1.unwrap_or(0.0).total_cmp(&b.1.unwrap_or(0.0)));
        let text = opening
            .judgement
            .map_or("Not judged: the position is past the solver's limit".into(), |it| {
                it.to_string()
            });
        all.push((
            opening.event,
            opening.time_ms,
            riskiest.map_or(String::new(), |it| it.0.to_string()),
            text,
        ));
    }
    all.sort_by_key(|it| it.0);
    // Fast players waste hundreds, so those between two other lines share one.
    let wasted: Vec<_> = round
        .wasted
        .chunk_by(|a, b| !all.iter().any(|it| (a.event..b.event).contains(&it.0)))
        .collect();
    all.extend(wasted.into_iter().map(|run| match run {
        [only] => (
            only.event,
            only.time_ms,
            only.cell.map_or(String::new(), |cell| cell.to_string()),
            "A wasted click".into(),
        ),
        _ => (
            run[0].event,
            run[0].time_ms,
            String::new(),
            format!("The first of {} wasted clicks", run.len()),
        ),
    }));
    all.sort_by_key(|it| it.0);
    all
}

fn to_json(round: &RoundReview, number: usize) -> Value {
    let moves = round.moves.iter().flat_map(|opening| {
        let (time_ms, judgement) = (opening.time_ms, opening.judgement);
        let verdict = judgement.map_or(json!("not-judged"), |it| json!(it.verdict));
        opening.cells.iter().map(move |(cell, p)| json!({"cell": cell, "p": p, "least_p": judgement.map(|it| it.least), "verdict": verdict, "time_ms": time_ms}))
    });
    let mut fields = json!(round.report);
    fields["round"] = number.into();
    fields["survival"] = round.survival().into();
    fields["moves"] = moves.collect();
    fields["wasted"] = json!(round.wasted);
    fields["pauses"] = json!(round.pauses);
    fields
}
