//! Time, collisions and search. Each figure runs the rule that it shows.

use std::collections::VecDeque;

use blitcade::raster::{Canvas, Color, Rect};

use super::{art::disc, grid::Grid, pen::*};

pub fn accumulator(c: &mut Canvas) {
    const TICK: i32 = 16;
    let span = |start: i32, ms: i32, y| Rect::new(180 + start * 6 + 1, y, ms * 6 - 2, 36);
    let (mut now, mut owed) = (0, 0);
    text(c, "frames", (96, 98), BLUE);
    arrow(c, (684, 98), (752, 98), GREY);
    text(c, "time", (778, 98), GREY);
    text(c, "accumulator", (96, 150), GREY);
    for (y, ms) in (170..).step_by(54).zip([21, 9, 40, 14]) {
        card(c, span(now, ms, 80), &format!("{ms} ms"), BLUE);
        text(c, &format!("{owed} + {ms} = {}", owed + ms), (96, y + 18), INK);
        (now, owed) = (now + ms, owed + ms);
        let ticks = owed / TICK;
        for _ in 0..ticks {
            card(c, span(now - owed, TICK, y), "16", GREEN);
            owed -= TICK;
        }
        card(c, span(now - owed, owed, y), &owed.to_string(), ORANGE);
        dashes(c, (179 + now * 6, 120), (179 + now * 6, y), BLUE);
        let plural = if ticks == 1 { "" } else { "s" };
        text(c, &format!("{ticks} tick{plural}"), (760, y + 18), GREEN);
    }
    key(c, (170, 402), "a tick of 16 ms", GREEN);
    key(c, (420, 402), "left for the next frame", ORANGE);
}

/// One entry of a legend.
fn key(c: &mut Canvas, (x, y): Point, words: &str, color: Color) {
    card(c, around((x, y), 18, 18), "", color);
    text(c, words, (x + 20 + font(INK).width(words) / 2, y), INK);
}

pub fn frames(c: &mut Canvas) {
    // A bouncing ball: its colour, height on the page and shape in each frame.
    let poses =
        [(BLUE, 104, 44, 44), (GREEN, 134, 38, 52), (ORANGE, 173, 62, 30), (RED, 140, 44, 44)];
    c.set_image_smoothing(true);
    for (n, (color, y, w, h)) in (0..).zip(poses) {
        let x = 32 + n * 185;
        card(c, Rect::new(x + 32, 72, 120, 120), "", color);
        let [left, top, w, h] = around((x + 92, y), w, h).to_array();
        c.draw_image_scaled(&disc(22, color), left, top, w, h);
        measure(c, (x + 3, 238), (x + 182, 238), &format!("frame {n}"), (0, -22), color);
    }
    for tick in 0..=20 {
        let color = poses[tick as usize / 5 % 4].0;
        card(c, Rect::new(34 + tick * 37, 256, 33, 32), &tick.to_string(), color);
    }
    arrow(c, (32, 306), (816, 306), GREY);
    text(c, "ticks: at 20, frame 0 comes round again", (420, 328), GREY);
}

pub fn boxes(c: &mut Canvas) {
    let a = Rect::new(20, 20, 140, 120);
    let cases = [(80, Rect::new(110, 90, 150, 110)), (490, Rect::new(210, 90, 80, 110))];
    for (left, b) in cases {
        let (a, b, floor) = (a.moved(left, 70), b.moved(left, 70), 300);
        line(c, (left, floor), (left + 306, floor), GREY);
        line(c, (left, floor), (left, 84), GREY);
        text(c, "x", (left + 318, floor - 2), GREY);
        text(c, "y", (left, 66), GREY);
        for (rect, color, out) in [(b, ORANGE, 28), (a, BLUE, 14)] {
            for (x, y) in [(rect.x, rect.y), (rect.right(), rect.bottom())] {
                dashes(c, (x, rect.bottom()), (x, floor + out), pale(color));
                dashes(c, (rect.x, y), (left - out, y), pale(color));
            }
            c.fill(Rect::new(rect.x, floor + out - 4, rect.w, 8), color);
            c.fill(Rect::new(left - out - 4, rect.y, 8, rect.h), color);
        }
        card(c, a, "A", BLUE);
        card(c, b, "B", ORANGE);
        let (across, color) = if a.overlaps(b) { ("overlap", GREEN) } else { ("gap", RED) };
        a.intersection(b).into_iter().for_each(|both| card(c, both, "", GREEN));
        measure(c, (b.x, floor + 46), (a.right(), floor + 46), across, (0, 18), color);
        measure(c, (left - 46, b.y), (left - 46, a.bottom()), "", (0, 0), GREEN);
        let verdict =
            if a.overlaps(b) { "Hit: both axes overlap" } else { "Miss: only y overlaps" };
        text(c, verdict, (left + 150, 412), color);
    }
}

pub fn flood(c: &mut Canvas) {
    const MAP: &[u8; 20] = b"abc#defg#hi#jklmno#p";
    let name = |cell: usize| char::from(MAP[cell]).to_string();
    let (mut seen, mut queue, mut taken) = (vec![6], VecDeque::from([6]), 0);
    for (left, until) in (35..).step_by(200).zip([0, 1, 4, 16]) {
        while taken < until
            && let Some(cell) = queue.pop_front()
        {
            for (next, &letter) in MAP.iter().enumerate() {
                let distance = (next % 5).abs_diff(cell % 5) + (next / 5).abs_diff(cell / 5);
                if distance == 1 && letter != b'#' && !seen.contains(&next) {
                    seen.push(next);
                    queue.push_back(next);
                }
            }
            taken += 1;
        }
        text(c, &format!("{taken} taken"), (left + 85, 78), INK);
        for (n, cell) in (0..).zip(0..MAP.len()) {
            let place = Grid::at((left, 100), 34).cell(n % 5, n / 5).inset(2);
            match (MAP[cell], queue.contains(&cell), seen.contains(&cell)) {
                (b'#', ..) => c.fill(place.inset(-1), INK),
                (_, true, _) => card(c, place, &name(cell), ORANGE),
                (_, _, true) => card(c, place, &name(cell), BLUE),
                _ => card(c, place, &name(cell), RULE),
            }
        }
        text(c, if queue.is_empty() { "queue empty" } else { "queue" }, (left + 85, 262), GREY);
        frame(c, Rect::new(left - 2, 280, 174, 38), RULE);
        for (n, &cell) in (0..).zip(&queue) {
            card(c, Grid::at((left, 282), 34).cell(n, 0).inset(2), &name(cell), ORANGE);
        }
    }
    key(c, (150, 360), "not seen", RULE);
    key(c, (320, 360), "queued", ORANGE);
    key(c, (476, 360), "filled", BLUE);
    key(c, (620, 360), "wall", INK);
    c.fill(around((620, 360), 18, 18), INK);
}
