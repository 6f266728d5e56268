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
/// Words keep this far from the middle, where the face is.
const CLEAR_OF_FACE: i32 = 14;

/// A line of the result. An empty one takes no room.
type Line = (&'static Font, ShortText);

pub(super) fn draw(
    game: &Mines,
    app: Option<View<Mines>>,
    is_retelling: bool,
    list: &mut DrawList,
) {
    let (layout, status) = (&game.layout, game.board.status());
    let (header, zoom) = (layout.header(), layout.zoom);
    let face = match status {
        _ if app.is_some_and(|view| view.paused) => Face::Asleep,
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
                TEXT.draw_centered(list, caption, Rect { w: area.w / 2 - CLEAR_OF_FACE, ..area });
            }
            Status::Playing => draw_counters(game, area, list),
            Status::Won | Status::Lost => draw_result(game, app, area, list),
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

/// The result takes the counters' place, so that it hides none of the board.
fn draw_result(game: &Mines, app: Option<View<Mines>>, area: Rect, list: &mut DrawList) {
    let report = game.summary();
    let [headline, remark] = outcome(game, &report, app.unwrap_or_default());
    let best = app.map_or((&MUTED, text!("")), |view| beside_best(game, &report, view));
    for (y, (font, line)) in stacked(&[headline, remark, best], area) {
        font.draw(list, line, PADDING, y);
    }
    let width = area.w / 2 - CLEAR_OF_FACE - PADDING;
    for (y, (font, line)) in stacked(&measures(&report, width), area) {
        font.draw_right(list, line, area.w - PADDING, y);
    }
}

/// Each line with its y, so that together they are in the middle of `area`.
fn stacked(lines: &[Line], area: Rect) -> impl Iterator<Item = (i32, &Line)> {
    let lines = lines.iter().filter(|(_, line)| !line.is_empty());
    let top = (area.h + 2 - lines.clone().count() as i32 * LINE_HEIGHT) / 2;
    (top..).step_by(LINE_HEIGHT as usize).zip(lines)
}

/// Won or lost, and a remark on that.
fn outcome(game: &Mines, report: &Report, view: View<Mines>) -> [Line; 2] {
    let &Report { measures, result, time_ms, solved_3bv, .. } = report;
    let headline = match result {
        Status::Won => (&GOOD, text!("Cleared in {}", Score::Ms(time_ms))),
        _ => (&BAD, text!("Lost after {}", Score::Ms(time_ms))),
    };
    let remark = match result {
        Status::Won if view.watching || view.ranked && game.is_fair() => text!(""),
        Status::Won if game.coach.has_helped() => text!("Helped, so not ranked"),
        Status::Won => text!("Not ranked"),
        _ if solved_3bv == 0 || time_ms == 0 => text!(""),
        _ => {
            let seconds = f64::from(time_ms) / 1000.0 * measures.bbbv as f64 / solved_3bv as f64;
            text!("On course for {seconds:.1} s")
        }
    };
    [headline, (&MUTED, remark)]
}

/// How the time stands beside the player's best.
fn beside_best(game: &Mines, report: &Report, view: View<Mines>) -> Line {
    let counts = report.result == Status::Won && view.ranked && game.is_fair();
    let time = Score::Ms(report.time_ms);
    match view.record {
        _ if view.watching => (&MUTED, text!("")),
        Some(best) if counts && time.beats(best) => (&BRIGHT, text!("New best! It was {best}")),
        Some(best) => (&TEXT, text!("Your best is {best}")),
        None if counts => (&BRIGHT, text!("Your first best time!")),
        None => (&MUTED, text!("")),
    }
}

/// The 3BV, the clicks and the efficiency. The first is shortened if it would pass `width`.
fn measures(report: &Report, width: i32) -> [Line; 3] {
    let &Report { measures, solved_3bv, clicks, .. } = report;
    let done = text!("3BV {solved_3bv}/{}", measures.bbbv);
    let work = report.speed().map_or(done, |speed| {
        let in_full = text!("{done} at {speed:.2} a second");
        if TEXT.width(&in_full) <= width { in_full } else { text!("{done} at {speed:.2}/s") }
    });
    let efficiency = solved_3bv as f64 * 100.0 / f64::from(clicks.total().max(1));
    [
        (&TEXT, work),
        (&MUTED, text!("{} left, {} right, {} chord", clicks.left, clicks.right, clicks.chord)),
        (&MUTED, text!("{efficiency:.0}% efficiency")),
    ]
}
