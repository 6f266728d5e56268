//! The words beside the toolbar's buttons: advice, a verdict, or the name of the board.

use crate::app::Tone;
use crate::games::mines::coach::Advice;
use crate::games::mines::review::Percent;
use crate::games::mines::solver::{Hint, Verdict};
use crate::games::mines::{FirstClick, Mines, Source, Status};
use crate::sprites::ShortText;
use crate::text;

pub(in crate::games::mines) fn caption(game: &Mines) -> (Tone, ShortText) {
    const AGAIN: &str = "F2 deals anew, F3 retries and F8 reviews.";
    let coach = &game.coach;
    let is_no_guess =
        matches!(game.setup.board, Source::Dealt { first_click: FirstClick::NoGuess, .. });
    match (game.board.status(), &coach.advice) {
        (Status::Won, _) => (Tone::Plain, text!("{AGAIN}")),
        (Status::Lost, _) => match &coach.verdict {
            Some((_, judgement)) => (Tone::Plain, text!("{judgement}.\n{AGAIN}")),
            None => (Tone::Plain, text!("Too tangled to tell if a move was safe.\n{AGAIN}")),
        },
        // The search begins at the release, and on a dense board it takes a moment.
        _ if is_no_guess && !game.is_laid() && game.mouse.pending().is_some() => {
            (Tone::Plain, text!("Finding a board that needs no guess..."))
        }
        _ if game.failed_start.is_some() => (
            Tone::Bad,
            text!("Found no board that needs no guess. Try another cell, or fewer mines."),
        ),
        (_, Advice::Hint(hint)) => (Tone::Plain, explain(hint)),
        (_, Advice::FirstClickIsSafe) => {
            (Tone::Plain, text!("Open any cell: the first is always safe."))
        }
        (_, advice) if matches!(advice, Advice::TooHard) || matches!(coach.odds, Some(Err(_))) => {
            (Tone::Bad, text!("This position is too tangled to work out in time."))
        }
        _ if coach.odds.is_some() => (
            Tone::Plain,
            text!(
                "Chances of a mine, in percent. A tick is safe; if none is, the safest have a white frame."
            ),
        ),
        _ if game.flag_mode => (Tone::Warning, text!("Flag mode: a click places a flag.")),
        _ => (Tone::Quiet, name(game)),
    }
}

fn name(game: &Mines) -> ShortText {
    match game.setup.board {
        Source::Dealt { level, .. } if game.retried.is_some() => {
            text!("{} {level}, again", level.name())
        }
        Source::Dealt { level, first_click: FirstClick::Opening } => {
            text!("{} {level}", level.name())
        }
        Source::Dealt { level, first_click } => {
            text!("{} {level}, {}", level.name(), first_click.name())
        }
        Source::Given(_) => text!("A given board, {}/{}", game.board.grid(), game.mines()),
    }
}

fn explain(hint: &Hint) -> ShortText {
    let reason = match hint.proof.len() {
        0 => "The count of mines left proves it.",
        _ if hint.needs_count => "The frames and the count of mines prove it.",
        1 => "The framed number proves it.",
        _ => "The framed numbers prove it.",
    };
    match hint.verdict {
        Verdict::Safe => text!("The ticked cell is safe.\n{reason}"),
        Verdict::Mine => text!("No cell is safe, but the marked one is a mine.\n{reason}"),
        Verdict::Guess { risk } => {
            text!(
                "No cell is sure to be safe. The marked one is the best guess, at {} for a mine.",
                Percent(risk)
            )
        }
    }
}
