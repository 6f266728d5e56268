//! The statistics screen's picture, and what lies under each point of it.

use super::digest::List;
use super::{Statistics, chart};
use crate::app::history::Round;
use crate::app::screen::Shared;
use crate::app::ui::{self, INK, Page};
use crate::app::{Icon, Outcome, Tone};
use crate::game::Key;
use crate::raster::{Rect, Size};
use crate::sprites::theme::{self, BRIGHT, MUTED, TEXT};
use crate::sprites::{DrawList, Font};
use crate::text;

const LEAST: Size = Size::new(600, 330);
/// In a larger page the panels stop growing.
const LARGEST: Size = Size::new(900, 520);
const ROW_HEIGHT: i32 = 20;

pub(super) enum Target {
    /// A row, and the key that a click at this point of it stands for.
    Row(usize, Key),
    List(List),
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
            .centered(Size::new(page.size.w.min(LARGEST.w), page.size.h.min(LARGEST.h)))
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

    fn tabs(&self) -> impl Iterator<Item = (List, Rect)> + use<> {
        let (Rect { x, y, .. }, width) =
            (self.rounds, (self.rounds.w - 4) / List::ALL.len() as i32);
        (0..)
            .zip(List::ALL)
            .map(move |(n, list)| (list, Rect::new(x + 4 + n * width, y + 4, width - 4, 18)))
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
        if let Some((index, round, row)) = self.rows(screen).find(|(.., area)| area.contains(x, y))
        {
            let action = actions(screen, round, row).find(|(.., area)| area.contains(x, y));
            return Some(Target::Row(index, action.map_or(Key::Enter, |(_, key, _)| key)));
        }
        if let Some((list, _)) = self.tabs().find(|(_, area)| area.contains(x, y)) {
            return Some(Target::List(list));
        }
        let (_, key, _) = self.buttons().into_iter().find(|(.., area)| area.contains(x, y))?;
        Some(Target::Key(key))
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
        for (label, _, area) in layout.buttons() {
            ui::button(label, area, area.contains(x, y), list);
        }
        BRIGHT.scaled(2).draw(list, about.name, head.x + 54, head.y + 4);
        let name =
            Rect::from_edges(layout.figures.x + 20, head.y, head.right() - 20, head.bottom());
        TEXT.draw_centered(list, &(about.table_name)(&digest.table), name);
        for area in [layout.rounds, layout.figures, layout.chart] {
            theme::rounded(list, area, theme::PANEL);
        }

        for (tab, area) in layout.tabs() {
            ui::button(tab.label(), area, tab == screen.list, list);
        }
        for (index, round, area) in layout.rows(screen) {
            draw_row(screen, index, round, area, (x, y), list);
        }
        if screen.rounds().is_empty() {
            let is_loading = screen.loading.is_some();
            let text = if is_loading { "Reading the history..." } else { "Nothing here yet" };
            MUTED.draw_centered(list, text, layout.rounds);
        }
        let figures = layout.figures.inset(8);
        for (n, (label, value)) in (0..).zip(&digest.figures) {
            MUTED.draw(list, label, figures.x, figures.y + 1 + n * 14);
            TEXT.draw_right(list, value, figures.right(), figures.y + 1 + n * 14);
        }
        chart::draw(&digest.chart, &screen.zone, layout.chart.inset(8), list);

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
    if screen.list == List::Top && !round.struck {
        let rank = screen.rounds()[..=index].iter().filter(|it| !it.struck).count();
        MUTED.draw_right(list, &text!("{rank}"), area.x + 16, top);
    }
    let tone = match round.result {
        _ if round.struck || !round.ranked => Tone::Quiet,
        _ if screen.list == List::Top => Tone::Warning,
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
