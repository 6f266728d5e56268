//! The lines under the board: keys, advice, or the result.

use super::Mode;
use crate::game::Score;
use crate::games::mines::coach::Advice;
use crate::games::mines::solver::{Hint, Verdict};
use crate::games::mines::{FirstClick, Mines, Report, Source, Status};
use crate::raster::Rect;
use crate::sprites::theme::{self, BAD, GOOD, MUTED, TEXT};
use crate::sprites::{DrawList, Font, ShortText};
use crate::text;

const TOO_HARD: &str = "This position is too tangled to work out in the time of a move.";

pub(super) fn draw(game: &Mines, mode: Mode, list: &mut DrawList) {
    let area = game.layout.footer();
    let line = |n: i32| Rect { y: area.y + n * Font::LINE_HEIGHT, h: Font::LINE_HEIGHT, ..area };
    match (mode, game.board.status()) {
        (Mode::Flood(step), _) if step < game.reveals.len() => {
            let caption =
                "The cell in brackets opens its neighbours. Framed cells wait in the queue.";
            TEXT.draw_centered(list, caption, area);
        }
        (_, Status::Won | Status::Lost) => draw_result(game, line, list),
        (Mode::Play | Mode::Flood(_), _) if let Some((font, message)) = message(game) => {
            font.draw_centered(list, &message, area);
        }
        _ => {
            MUTED.draw_centered(list, &title(game), line(0));
            theme::legend(list, &[("Arrows", "move"), ("Space", "open"), ("Tab", "flag")], line(1));
            theme::legend(
                list,
                &[("F1", "hint"), ("F2", "new"), ("F3", "retry"), ("F4", "odds")],
                line(2),
            );
            theme::legend(list, &[("F5", "pause"), ("F6", "mute"), ("Esc", "menu")], line(3));
        }
    }
}

fn title(game: &Mines) -> ShortText {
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

fn message(game: &Mines) -> Option<(&'static Font, ShortText)> {
    Some(match (&game.coach.advice, &game.coach.odds) {
        _ if game.deal_failed => {
            (&BAD, text!("Found no board that needs no guess. Try another cell, or fewer mines."))
        }
        (Advice::Hint(hint), _) => (&TEXT, explain(hint)),
        (Advice::FirstClickIsSafe, _) => {
            (&TEXT, text!("Open any cell: the first one is always safe."))
        }
        (Advice::TooHard, _) | (_, Some(Err(_))) => (&BAD, text!("{TOO_HARD}")),
        (_, Some(Ok(_))) => (
            &TEXT,
            text!("Chances of a mine, in percent.\n0 is safe and ! is a mine.\nF4 hides them."),
        ),
        (Advice::Nothing, None) => return None,
    })
}

fn explain(hint: &Hint) -> ShortText {
    let reason = match hint.proof.len() {
        0 => "The count of mines left proves it.",
        _ if hint.needs_count => "The count of mines left proves it, with what is framed.",
        1 => "The framed number proves it.",
        _ => "The framed numbers prove it.",
    };
    match hint.verdict {
        Verdict::Safe => text!("The ticked cell is safe.\n{reason}"),
        Verdict::Mine => {
            text!("No cell is sure to be safe, but the marked one is a mine. {reason}")
        }
        Verdict::Guess { risk } => {
            text!(
                "No cell is sure to be safe. The marked one is the best guess, with a {:.1}% chance of a mine.",
                risk * 100.0
            )
        }
    }
}

fn draw_result(game: &Mines, line: impl Fn(i32) -> Rect, list: &mut DrawList) {
    let Report { measures, result, time_ms, solved_3bv: solved, clicks, .. } = game.summary();
    let time = Score::Ms(time_ms);
    match result {
        Status::Won => GOOD.draw_centered(list, &text!("Cleared in {time}"), line(0)),
        _ => BAD.draw_centered(list, &text!("Game over after {time}"), line(0)),
    }

    let speed = if time_ms == 0 {
        text!("-")
    } else {
        text!("{:.2}", solved as f64 * 1000.0 / f64::from(time_ms))
    };
    let efficiency = text!("{:.0}%", solved as f64 * 100.0 / f64::from(clicks.total().max(1)));
    theme::legend(
        list,
        &[(&text!("{solved}/{}", measures.bbbv), "3BV"), (&speed, "3BV/s")],
        line(1),
    );
    theme::legend(
        list,
        &[
            (&text!("{}", clicks.total()), if clicks.total() == 1 { "click" } else { "clicks" }),
            (&efficiency, "efficiency"),
        ],
        line(2),
    );

    let last_word = match &game.coach.advice {
        Advice::Hint(Hint { verdict: Verdict::Safe, .. }) => {
            "There was a safe move: the ticked cell."
        }
        Advice::Hint(Hint { verdict: Verdict::Mine, .. }) => {
            "No move was safe, but that was a sure mine."
        }
        Advice::Hint(_) => "There was no safe move: bad luck.",
        Advice::TooHard => "Too tangled to tell if a move was safe.",
        _ if game.coach.has_helped() => "A helped game sets no record.",
        _ => {
            return theme::legend(
                list,
                &[("F2", "new"), ("F3", "retry"), ("Esc", "menu")],
                line(3),
            );
        }
    };
    TEXT.draw_centered(list, last_word, line(3));
}
