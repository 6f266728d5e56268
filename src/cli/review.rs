//! `blitcade review`.

use std::io::Write;

use anyhow::{Result, anyhow};
use serde_json::{Value, json};

use super::{InFile, args, json_line, mines_game};
use crate::game::Score;
use crate::games::mines::review::{JudgedMove, Pause, RoundReview, Verdict, WastedClick, review};
use crate::games::mines::{Cell, Measures, Report, Status};

pub fn run(args::Review { game, json }: &args::Review, out: &mut impl Write) -> Result<()> {
    let rounds = review(mines_game::load(game)?, || true);
    let Some(round) = rounds.last() else {
        return Err(anyhow!("there is nothing to review, since no cell was opened"))
            .in_file(&game.file);
    };
    let number = rounds.len();
    if *json {
        return json_line(out, &to_json(round, number));
    }
    if number > 1 {
        write!(out, "Game {number}: ")?;
    }
    writeln!(out, "{}\n", heading(&round.report))?;
    for Moment { time_ms, cell, text, .. } in moments(round) {
        let cell = cell.map_or(String::new(), |cell| cell.to_string());
        writeln!(out, "{:>11}  {cell:<10} {text}", Score::Ms(time_ms).to_string())?;
    }
    let (safe, all) = (round.count(Some(Verdict::Safe)), round.moves.len());
    Ok(writeln!(out, "\nMoves proven safe: {safe} of {all}. {}", round.summary())?)
}

fn heading(report: &Report) -> String {
    let Measures { width, height, mines, bbbv, .. } = report.measures;
    let result = match report.result {
        Status::Won => "won in",
        Status::Lost => "lost after",
        Status::Playing => "unfinished after",
    };
    let (time, solved) = (Score::Ms(report.time_ms), report.solved_3bv);
    format!("{width}x{height}/{mines}, {result} {time}, 3BV {solved} of {bbbv}")
}

/// Something that is worth a line.
struct Moment {
    /// The index of its event in the replay.
    event: usize,
    time_ms: u32,
    cell: Option<Cell>,
    text: String,
}

impl Moment {
    fn of_pause(&Pause { event, time_ms, length_ms }: &Pause) -> Self {
        let text = format!("The end of a pause of {}", Score::Ms(length_ms));
        Self { event, time_ms: time_ms + length_ms, cell: None, text }
    }

    /// `None` for a move that was proven safe. A chord is placed at its riskiest cell.
    fn of_guess(opening: &JudgedMove) -> Option<Self> {
        let text = match opening.judgement {
            Some(judgement) if judgement.verdict == Verdict::Safe => return None,
            Some(judgement) => judgement.to_string(),
            None => "Not judged: the position is past the solver's limit".into(),
        };
        let risks = opening.cells.iter().map(|&(cell, risk)| (cell, risk.unwrap_or(0.0)));
        let cell = risks.max_by(|(_, a), (_, b)| a.total_cmp(b)).map(|(cell, _)| cell);
        Some(Self { event: opening.event, time_ms: opening.time_ms, cell, text })
    }

    fn of_wasted(clicks: &[WastedClick]) -> Self {
        let WastedClick { event, time_ms, cell } = clicks[0];
        let (cell, text) = match clicks.len() {
            1 => (cell, "A wasted click".into()),
            count => (None, format!("The first of {count} wasted clicks")),
        };
        Self { event, time_ms, cell, text }
    }
}

/// A game's pauses, guesses and wasted clicks, in order.
fn moments(round: &RoundReview) -> Vec<Moment> {
    let mut all: Vec<Moment> = round.pauses.iter().map(Moment::of_pause).collect();
    all.extend(round.moves.iter().filter_map(Moment::of_guess));
    // Fast players waste hundreds, so those between two other lines share one.
    let wasted: Vec<Moment> = round
        .wasted
        .chunk_by(|a, b| !all.iter().any(|it| (a.event..b.event).contains(&it.event)))
        .map(Moment::of_wasted)
        .collect();
    all.extend(wasted);
    all.sort_by_key(|it| it.event);
    all
}

fn to_json(round: &RoundReview, number: usize) -> Value {
    let moves = round.moves.iter().flat_map(|JudgedMove { time_ms, cells, judgement, .. }| {
        cells.iter().map(move |(cell, p)| {
            json!({
                "cell": cell,
                "p": p,
                "least_p": judgement.map(|it| it.least),
                "verdict": judgement.map_or(json!("not-judged"), |it| json!(it.verdict)),
                "time_ms": time_ms,
            })
        })
    });
    let mut fields = json!(round.report);
    fields["round"] = number.into();
    fields["survival"] = round.survival().into();
    fields["moves"] = moves.collect();
    fields["wasted"] = json!(round.wasted);
    fields["pauses"] = json!(round.pauses);
    fields
}
