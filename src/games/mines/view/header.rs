//! The strip above the board: the counter, the face and the clock, or at the end the result.

use crate::app::View;
use crate::game::Score;
use crate::games::mines::art::{FRAMES, Face};
use crate::games::mines::{Mines, Report, Status};
use crate::raster::Rect;
use crate::sprites::theme::{self, BAD, BRIGHT, GOOD, MUTED, TEXT};
use crate::sprites::{DrawList, Font, ShortText};
use crate::text;

const PADDING: i32 = 6;
const LINE_HEIGHT: i32 = 10;

pub(super) fn draw(game: &Mines, view: View<Mines>, is_retelling: bool, list: &mut DrawList) {
    let (layout, status) = (&game.layout, game.board.status());
    let (header, zoom) = (layout.header(), layout.zoom);
    let face = match status {
        _ if view.paused => Face::Asleep,
        _ if game.face_pressed => Face::Pushed,
        Status::Won => Face::Won,
        Status::Lost => Face::Dead,
        Status::Playing if game.mouse.pending().is_some() => Face::Surprised,
        Status::Playing => Face::Smile,
    };
    list.scoped(|list| {
        list.clip(header);
        list.translate(header.x.into(), header.y.into());
        list.scale(zoom.into(), zoom.into());
        let area = Rect::new(0, 0, header.w / zoom, header.h / zoom);
        match status {
            _ if is_retelling => {
                let caption =
                    "The cell in yellow opens its neighbours. Framed cells wait in the queue.";
                TEXT.draw_centered(list, caption, Rect { w: area.w / 2 - 14, ..area });
            }
            Status::Playing => draw_counters(game, area, list),
            Status::Won | Status::Lost => draw_result(game, view, area, list),
        }
    });
    list.sprite_scaled(&FRAMES.faces[face as usize], layout.face());
}

fn draw_counters(game: &Mines, area: Rect, list: &mut DrawList) {
    let unflagged = game.mines() as i32 - game.board.flags() as i32;
    let (counter, seconds) = (text!("{unflagged:03}"), text!("{:03}", game.clock.ms() / 1000));
    let digit = FRAMES.minus.size();
    let (y, right) = ((area.h - digit.h) / 2, area.w - PADDING - seconds.len() as i32 * digit.w);
    for (number, x) in [(counter, PADDING), (seconds, right)] {
        theme::rounded(
            list,
            Rect::new(x, y, number.len() as i32 * digit.w, digit.h).inset(-1),
            theme::WELL,
        );
        for (n, symbol) in (0..).zip(number.chars()) {
            let sprite =
                symbol.to_digit(10).map_or(&FRAMES.minus, |it| &FRAMES.digits[it as usize]);
            list.sprite(sprite, x + n * digit.w, y);
        }
    }
}

/// How the time stands beside the player's best.
fn beside_best(game: &Mines, view: View<Mines>, time: Score) -> (&'static Font, ShortText) {
    let counts = game.board.status() == Status::Won && view.ranked && game.is_fair();
    match view.record {
        _ if view.watching => (&MUTED, text!("")),
        Some(best) if counts && time.beats(best) => (&BRIGHT, text!("New best! It was {best}")),
        Some(best) => (&TEXT, text!("Your best is {best}")),
        None if counts => (&BRIGHT, text!("Your first best time!")),
        None => (&MUTED, text!("")),
    }
}

/// The result takes the counters' place, so that it hides none of the board.
fn draw_result(game: &Mines, view: View<Mines>, area: Rect, list: &mut DrawList) {
    let Report { measures, result, time_ms, solved_3bv: solved, clicks, .. } = game.summary();
    let time = Score::Ms(time_ms);
    let (headline, detail) = match result {
        Status::Won if view.watching || view.ranked && game.is_fair() => {
            ((&GOOD, text!("Cleared in {time}")), text!(""))
        }
        Status::Won if game.coach.has_helped() => {
            ((&GOOD, text!("Cleared in {time}")), text!("Helped, so not ranked"))
        }
        Status::Won => ((&GOOD, text!("Cleared in {time}")), text!("Not ranked")),
        _ if solved == 0 || time_ms == 0 => ((&BAD, text!("Lost after {time}")), text!("")),
        _ => {
            let estimate = f64::from(time_ms) / 1000.0 * measures.bbbv as f64 / solved as f64;
            ((&BAD, text!("Lost after {time}")), text!("On course for {estimate:.1} s"))
        }
    };
    let speed = if time_ms == 0 {
        text!("-")
    } else {
        text!("{:.2}", solved as f64 * 1000.0 / f64::from(time_ms))
    };
    let efficiency = solved as f64 * 100.0 / f64::from(clicks.total().max(1));
    let left = [headline, (&MUTED, detail), beside_best(game, view, time)];
    let right = [
        (&TEXT, text!("3BV {solved}/{} at {speed} a second", measures.bbbv)),
        (&MUTED, text!("{} left, {} right, {} chord", clicks.left, clicks.right, clicks.chord)),
        (&MUTED, text!("{efficiency:.0}% efficiency")),
    ];
    for (lines, is_left) in [(left, true), (right, false)] {
        let lines = lines.iter().filter(|line| !line.1.is_empty());
        let top = (area.h + 2 - lines.clone().count() as i32 * LINE_HEIGHT) / 2;
        for (n, (font, line)) in (0..).zip(lines) {
            match is_left {
                true => font.draw(list, line, PADDING, top + n * LINE_HEIGHT),
                false => font.draw_right(list, line, area.w - PADDING, top + n * LINE_HEIGHT),
            };
        }
    }
}
