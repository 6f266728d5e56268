//! The statistics screen's picture, and what lies under each point of it.

use super::Statistics;
use super::digest::{Digest, amount};
use crate::app::history::Round;
use crate::app::screen::Shared;
use crate::app::ui::{self, INK, Page};
use crate::app::{Icon, Outcome, Tone};
use crate::game::{Key, Score};
use crate::raster::{Color, Rect, Size};
use crate::sprites::theme::{self, BRIGHT, MUTED, TEXT};
use crate::sprites::{DrawList, Font};
use crate::text;

const LEAST: Size = Size::new(600, 330);
const ROW_HEIGHT: i32 = 20;
const LISTS: [&str; 3] = ["Top ten", "Recent", "Unfinished"];

pub(super) enum Target {
    /// A row, and the key that a click at this point of it stands for.
    Row(usize, Key),
    List(usize),
    Key(Key),
}

pub(super) struct Layout {
    page: Page,
    head: Rect,
    rounds: Rect,
    figures: Rect,
    chart: Rect,
}

impl Layout {
    pub fn new(shared: &Shared) -> Self {
        let page = Page::at_least(LEAST, shared.window);
        let whole = page
            .size
            .at(0, 0)
            .centered(Size::new(page.size.w.min(900), page.size.h.min(520)))
            .inset(12);
        let body = Rect::from_edges(whole.x, whole.y + 30, whole.right(), whole.bottom() - 14);
        let rounds = Rect { w: body.w * 54 / 100, ..body };
        let figures = Rect::from_edges(rounds.right() + 10, body.y, body.right(), body.y + 108);
        let chart = Rect::from_edges(figures.x, figures.bottom() + 10, body.right(), body.bottom());
        Self { page, head: Rect { h: 22, ..whole }, rounds, figures, chart }
    }

    pub fn rows_shown(&self) -> usize {
        ((self.rounds.h - 30) / ROW_HEIGHT).max(1) as usize
    }

    fn buttons(&self) -> [(&'static str, Key, Rect); 3] {
        let (head, x) = (self.head, self.figures.x);
        let button = |x, w| Rect::new(x, head.y + 2, w, 18);
        [
            ("Back", Key::Escape, button(head.x, 44)),
            ("<", Key::Left, button(x, 18)),
            (">", Key::Right, button(head.right() - 18, 18)),
        ]
    }

    fn tab(&self, index: usize) -> Rect {
        let width = (self.rounds.w - 4) / 3;
        Rect::new(self.rounds.x + 4 + index as i32 * width, self.rounds.y + 4, width - 4, 18)
    }

    fn rows<'a>(
        &self,
        screen: &'a Statistics,
    ) -> impl Iterator<Item = (usize, &'a Round, Rect)> + use<'a> {
        let (rounds, first) = (self.rounds, screen.first_shown);
        let area = move |n: usize| {
            Rect::new(
                rounds.x + 4,
                rounds.y + 27 + (n - first) as i32 * ROW_HEIGHT,
                rounds.w - 8,
                ROW_HEIGHT,
            )
        };
        screen
            .rounds()
            .iter()
            .enumerate()
            .skip(first)
            .take(self.rows_shown())
            .map(move |(n, round)| (n, round, area(n)))
    }

    pub fn target(&self, screen: &Statistics, pointer: (i32, i32)) -> Option<Target> {
        let (x, y) = self.page.point(pointer);
        let row = self.rows(screen).find(|row| row.2.contains(x, y)).map(|(index, round, area)| {
            Target::Row(
                index,
                actions(screen, round, area)
                    .find(|it| it.2.contains(x, y))
                    .map_or(Key::Enter, |it| it.1),
            )
        });
        row.or((0..3).find(|&index| self.tab(index).contains(x, y)).map(Target::List)).or(self
            .buttons()
            .into_iter()
            .find(|it| it.2.contains(x, y))
            .map(|it| Target::Key(it.1)))
    }
}

/// The small buttons at the end of a row, from the right.
fn actions(
    screen: &Statistics,
    round: &Round,
    row: Rect,
) -> impl Iterator<Item = (Icon, Key, Rect)> + use<> {
    let offered = [
        (round.ranked, if round.struck { Icon::Retry } else { Icon::Strike }, Key::Delete),
        (round.replay.is_some() && screen.title.0.about().has_ghost, Icon::Ghost, Key::F(1)),
        (round.can_resume(), Icon::PlayFromHere, Key::F(2)),
        (round.replay.is_some(), Icon::Play, Key::Enter),
    ];
    let place =
        move |(n, (_, icon, key))| (icon, key, Rect { x: row.right() - 2 - 17 * n, w: 17, ..row });
    (1..).zip(offered.into_iter().filter(|it| it.0)).map(place)
}

pub(super) fn draw(screen: &Statistics, shared: &Shared, list: &mut DrawList) {
    let (layout, about, digest) = (Layout::new(shared), screen.title.0.about(), screen.digest());
    let (head, (x, y)) = (layout.head, layout.page.point(shared.pointer));
    list.fill(shared.window.at(0, 0), theme::BACKDROP);
    layout.page.draw(list, |list| {
        layout
            .buttons()
            .into_iter()
            .for_each(|(label, _, area)| ui::button(label, area, area.contains(x, y), list));
        BRIGHT.scaled(2).draw(list, about.name, head.x + 54, head.y + 4);
        let name =
            Rect::from_edges(layout.figures.x + 20, head.y, head.right() - 20, head.bottom());
        TEXT.draw_centered(list, &(about.table_name)(&digest.table), name);
        [layout.rounds, layout.figures, layout.chart]
            .into_iter()
            .for_each(|area| theme::rounded(list, area, theme::PANEL));

        LISTS.iter().enumerate().for_each(|(index, label)| {
            ui::button(label, layout.tab(index), index == screen.list, list)
        });
        layout
            .rows(screen)
            .for_each(|(index, round, area)| draw_row(screen, index, round, area, (x, y), list));
        if screen.rounds().is_empty() {
            MUTED.draw_centered(
                list,
                if screen.loading.is_some() {
                    "Reading the history..."
                } else {
                    "Nothing here yet"
                },
                layout.rounds,
            );
        }
        let figures = layout.figures.inset(8);
        for (n, (label, value)) in (0..).zip(&digest.figures) {
            MUTED.draw(list, label, figures.x, figures.y + 1 + n * 14);
            TEXT.draw_right(list, value, figures.right(), figures.y + 1 + n * 14);
        }
        draw_chart(screen, digest, layout.chart.inset(8), list);

        let foot = Rect { y: layout.rounds.bottom() + 4, h: 16, ..head };
        let keys = [
            ("Left Right", "table"),
            ("Tab", "list"),
            ("Enter", "watch"),
            ("R", "resume"),
            ("Delete", "strike out"),
            ("G", "race"),
        ];
        match shared.message() {
            Some((tone, text)) => tone.font().draw_centered(list, text, foot),
            None => theme::legend(list, &keys[..keys.len() - usize::from(!about.has_ghost)], foot),
        }
    });
}

fn draw_row(
    screen: &Statistics,
    index: usize,
    round: &Round,
    area: Rect,
    (x, y): (i32, i32),
    list: &mut DrawList,
) {
    let (top, is_chosen) = (area.y + (area.h - Font::CAP_HEIGHT) / 2, index == screen.row);
    if is_chosen {
        theme::rounded(list, area, theme::RAISED);
        for (icon, _, place) in actions(screen, round, area) {
            icon.draw(place, if place.contains(x, y) { theme::ACCENT } else { INK }, list);
        }
    }
    if screen.list == 0 && !round.struck {
        let rank = screen.rounds()[..=index].iter().filter(|it| !it.struck).count();
        MUTED.draw_right(list, &text!("{rank}"), area.x + 16, top);
    }
    let tone = match round.result {
        _ if round.struck || !round.ranked => Tone::Quiet,
        _ if screen.list == 0 => Tone::Warning,
        Outcome::Won => Tone::Good,
        _ => Tone::Plain,
    };
    let result = round.score.map_or(text!("{}", round.result.name()), |score| text!("{score}"));
    let left = tone.font().draw_right(list, &result, area.x + 80, top);
    if round.struck {
        list.fill(Rect::from_edges(left - 2, top + 3, area.x + 82, top + 4), theme::RED);
    }
    let after = MUTED.draw(
        list,
        &text!("{}", screen.zone.to_datetime(round.date).strftime("%Y-%m-%d  %H:%M")),
        area.x + 94,
        top,
    );
    if !is_chosen && !round.ranked {
        MUTED.draw(list, "not ranked", after + 12, top);
    }
}

/// Each ranked score as a dot, and the record as a line. Better is always higher.
fn draw_chart(screen: &Statistics, digest: &Digest, area: Rect, list: &mut DrawList) {
    let Some((first, last)) = digest.period else {
        return MUTED.draw_centered(list, "Your results will be charted here", area);
    };
    let scores =
        || digest.chart.iter().flat_map(|&(score, record)| [Some(score), record]).flatten();
    let best = scores().reduce(|a, b| if b.beats(a) { b } else { a }).unwrap_or(Score::Points(0));
    let worst = scores().reduce(|a, b| if a.beats(b) { b } else { a }).unwrap_or(best);
    let margin = MUTED.width(&text!("{best}")).max(MUTED.width(&text!("{worst}"))) + 6;
    let plot = Rect::from_edges(area.x + margin, area.y, area.right(), area.bottom() - 12);
    list.fill(plot, theme::WELL);
    BRIGHT.draw_right(list, &text!("{best}"), plot.x - 5, plot.y + 2);
    MUTED.draw_right(list, &text!("{worst}"), plot.x - 5, plot.bottom() - 9);
    let day = |date| text!("{}", screen.zone.to_datetime(date).date());
    MUTED.draw(list, &day(first), plot.x, area.bottom() - 7);
    MUTED.draw_right(list, &day(last), plot.right(), area.bottom() - 7);

    let (inner, range) = (plot.inset(5), amount(best).abs_diff(amount(worst)).max(1));
    let y_of = |score| {
        inner.y
            + (i64::from(amount(best).abs_diff(amount(score))) * i64::from(inner.h)
                / i64::from(range)) as i32
    };
    let x_of =
        |n: usize| inner.x + (n * inner.w.max(0) as usize / (digest.chart.len() - 1).max(1)) as i32;
    for (n, pair) in digest.chart.windows(2).enumerate() {
        let [from, to] = [pair[0], pair[1]].map(|(score, record)| y_of(record.unwrap_or(score)));
        list.fill(Rect::from_edges(x_of(n), from, x_of(n + 1) + 1, from + 1), theme::ACCENT);
        list.fill(Rect::from_edges(x_of(n + 1), to, x_of(n + 1) + 1, from), theme::ACCENT);
    }
    for (n, &(score, record)) in digest.chart.iter().enumerate() {
        let color = if Some(score) == record { theme::ACCENT } else { Color::rgb(0x8fdcff) };
        list.fill(Rect::new(x_of(n) - 1, y_of(score) - 1, 3, 3), color);
    }
}
