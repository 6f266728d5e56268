//! Each ranked score as a dot, and the record as a line. Better is always higher.

use jiff::tz::TimeZone;

use super::digest::Point;
use crate::app::ui::SKY_BLUE;
use crate::game::Score;
use crate::raster::Rect;
use crate::sprites::theme::{self, BRIGHT, MUTED};
use crate::sprites::{DrawList, Font};
use crate::text;

/// The room below the plot, for the dates.
const FOOT: i32 = 12;
/// The dots keep this far from the plot's edges.
const PADDING: i32 = 5;

pub(super) fn draw(points: &[Point], zone: &TimeZone, area: Rect, list: &mut DrawList) {
    let (Some(first), Some(last)) = (points.first(), points.last()) else {
        return MUTED.draw_centered(list, "Your results will be charted here", area);
    };
    let best = last.record;
    let scores = points.iter().map(|point| point.score);
    let worst = scores.fold(best, |worst, score| if worst.beats(score) { score } else { worst });
    let margin = MUTED.width(&text!("{best}")).max(MUTED.width(&text!("{worst}"))) + 6;
    let plot = Rect::from_edges(area.x + margin, area.y, area.right(), area.bottom() - FOOT);
    list.fill(plot, theme::WELL);

    let inner = plot.inset(PADDING);
    let below_best = |score: Score| best.amount().abs_diff(score.amount()).into();
    let x_of = |n: usize| inner.x + along(inner.w, n as i64, points.len() as i64 - 1);
    let y_of = |score| inner.y + along(inner.h, below_best(score), below_best(worst));

    let mut label = |font: &Font, score: Score, y| {
        font.draw_right(list, &text!("{score}"), plot.x - 5, y);
    };
    label(&BRIGHT, best, y_of(best) - Font::CAP_HEIGHT / 2);
    if worst != best {
        label(&MUTED, worst, inner.bottom() - 4);
    }
    let day = |point: &Point| text!("{}", zone.to_datetime(point.date).date());
    let dates = Rect { y: area.bottom() - Font::CAP_HEIGHT, h: Font::CAP_HEIGHT, ..plot };
    if points.len() == 1 {
        MUTED.draw_centered(list, &day(first), dates);
        list.fill(Rect { y: y_of(best), h: 1, ..inner }, theme::RAISED);
    } else {
        MUTED.draw(list, &day(first), dates.x, dates.y);
        MUTED.draw_right(list, &day(last), dates.right(), dates.y);
    }

    for (n, pair) in points.windows(2).enumerate() {
        let (left, right) = (x_of(n), x_of(n + 1));
        let (from, to) = (y_of(pair[0].record), y_of(pair[1].record));
        list.fill(Rect::from_edges(left, from, right + 1, from + 1), theme::ACCENT);
        list.fill(Rect::from_edges(right, to, right + 1, from), theme::ACCENT);
    }
    for (n, point) in points.iter().enumerate() {
        let color = if point.score == point.record { theme::ACCENT } else { SKY_BLUE };
        list.fill(Rect::new(x_of(n) - 1, y_of(point.score) - 1, 3, 3), color);
    }
}

/// Where `value` lies on an axis of this length that runs from 0 to `range`. With no range, it
/// lies in the middle.
fn along(length: i32, value: i64, range: i64) -> i32 {
    (value * i64::from(length)).checked_div(range).map_or(length / 2, |at| at as i32)
}
