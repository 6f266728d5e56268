//! The menu's picture, and what lies under each point of it.

use super::card::{Card, Row};
use super::{Focus, GLOBALS, Global, Menu};
use crate::app::Tone;
use crate::app::screen::Shared;
use crate::app::ui::{self, Page};
use crate::raster::{Rect, Size};
use crate::sprites::theme::{self, BRIGHT, MUTED, TEXT};
use crate::sprites::{DrawList, Font, ShortText};
use crate::text;

const POSTER: Size = Size::new(272, 72);
const CARD_WIDTH: i32 = POSTER.w + 8;
const CARD_GAP: i32 = 12;
const BUTTON_HEIGHT: i32 = 19;
const ROW_HEIGHT: i32 = 13;
const VALUE_WIDTH: i32 = 112;
/// The room above the cards, and below them.
const HEAD: i32 = 42;
const FOOT: i32 = 44;
/// The height of a card that has only its poster and its buttons.
const CARD_TOP: i32 = 4 + POSTER.h + 4 + BUTTON_HEIGHT + 3;

pub(super) struct Layout {
    page: Page,
    /// How many cards there is room for.
    pub shown: usize,
    /// The box around those.
    cards: Rect,
    row_height: i32,
    /// The room left over above and below.
    slack: i32,
}

fn is_button(row: &Row) -> bool {
    matches!(row, Row::Resume | Row::Play)
}

fn most_rows(menu: &Menu) -> i32 {
    menu.cards
        .iter()
        .map(|card| card.rows.iter().filter(|row| !is_button(row)).count())
        .max()
        .unwrap_or(0) as i32
}

impl Layout {
    pub fn least_size(menu: &Menu) -> Size {
        Size::new(600, HEAD + CARD_TOP + most_rows(menu) * ROW_HEIGHT + 4 + FOOT)
    }

    pub fn new(menu: &Menu, shared: &Shared) -> Self {
        let (least, rows) = (Self::least_size(menu), most_rows(menu).max(1));
        let page = Page::at_least(least, shared.window);
        let shown =
            (((page.size.w - 16) / (CARD_WIDTH + CARD_GAP)) as usize).clamp(1, menu.cards.len());
        // Rows take what they can use of a taller window.
        let row_height = ROW_HEIGHT + ((page.size.h - least.h) / 2 / rows).clamp(0, 6);
        let size = Size::new(
            shown as i32 * (CARD_WIDTH + CARD_GAP) - CARD_GAP,
            CARD_TOP + rows * row_height + 4,
        );
        let slack = (page.size.h - HEAD - FOOT - size.h).max(0);
        Self {
            page,
            shown,
            cards: size.at((page.size.w - size.w) / 2, HEAD + slack / 2),
            row_height,
            slack,
        }
    }

    fn visible<'a>(
        &self,
        menu: &'a Menu,
    ) -> impl Iterator<Item = (usize, &'a Card, Rect)> + use<'a> {
        let (cards, first) = (self.cards, menu.first_shown);
        let area = move |index: usize| Rect {
            x: cards.x + (index - first) as i32 * (CARD_WIDTH + CARD_GAP),
            w: CARD_WIDTH,
            ..cards
        };
        menu.cards
            .iter()
            .enumerate()
            .skip(first)
            .take(self.shown)
            .map(move |(index, card)| (index, card, area(index)))
    }

    fn rows<'a>(&self, card: &'a Card, area: Rect) -> impl Iterator<Item = (Row, Rect)> + use<'a> {
        let (buttons, height) =
            (card.rows.iter().filter(|row| is_button(row)).count() as i32, self.row_height);
        let button_width = (POSTER.w + 4) / buttons;
        (0..).zip(&card.rows).map(move |(n, &row)| match n < buttons {
            true => (
                row,
                Rect::new(
                    area.x + 4 + n * button_width,
                    area.y + POSTER.h + 8,
                    button_width - 4,
                    BUTTON_HEIGHT,
                ),
            ),
            false => (
                row,
                Rect::new(area.x + 4, area.y + CARD_TOP + (n - buttons) * height, POSTER.w, height),
            ),
        })
    }

    fn globals(&self) -> impl Iterator<Item = (Global, Rect)> + use<> {
        let bar = Rect::new(0, self.page.size.h - 24, self.page.size.w, 24)
            .centered(Size::new(4 * 96 - 6, 16));
        (0..)
            .zip(GLOBALS)
            .map(move |(n, global)| (global, Rect { x: bar.x + n * 96, w: 90, ..bar }))
    }

    /// The card and the focus at a point of the window, and which way a click there steps an option.
    pub fn target(&self, menu: &Menu, pointer: (i32, i32)) -> Option<(usize, Focus, i32)> {
        let (x, y) = self.page.point(pointer);
        let on_card = self.visible(menu).find_map(|(index, card, area)| {
            let poster = (card.likeliest, POSTER.at(area.x + 4, area.y + 4));
            let (row, place) =
                self.rows(card, area).chain([poster]).find(|(_, place)| place.contains(x, y))?;
            let value = value_area(place);
            Some((
                index,
                Focus::Row(row),
                if (value.x - 8..value.x + 24).contains(&x) { -1 } else { 1 },
            ))
        });
        on_card.or_else(|| {
            Some((menu.current, Focus::Global(self.globals().find(|it| it.1.contains(x, y))?.0), 1))
        })
    }

    /// The cards just out of view on either side, and the arrows that lead to them.
    fn neighbours(&self, menu: &Menu) -> impl Iterator<Item = (usize, &'static str, Rect)> + use<> {
        let (before, after) = (menu.first_shown.checked_sub(1), menu.first_shown + self.shown);
        let before =
            before.map(|card| (card, "<", Rect { x: self.cards.x - 14, w: 14, ..self.cards }));
        let after = (after < menu.cards.len()).then_some((
            after,
            ">",
            Rect { x: self.cards.right(), w: 14, ..self.cards },
        ));
        before.into_iter().chain(after)
    }

    pub fn neighbour(&self, menu: &Menu, pointer: (i32, i32)) -> Option<usize> {
        let (x, y) = self.page.point(pointer);
        self.neighbours(menu).find(|it| it.2.contains(x, y)).map(|it| it.0)
    }
}

fn value_area(row: Rect) -> Rect {
    Rect { x: row.right() - VALUE_WIDTH - 4, w: VALUE_WIDTH, ..row }
}

/// A global option's label, and a sentence about it.
fn global_text(global: Global, shared: &Shared) -> (ShortText, &'static str) {
    let switch = |on| if on { "on" } else { "off" };
    match global {
        Global::Sound => (text!("Sound {}", switch(!shared.muted)), "F6 or M does this anywhere."),
        Global::Motion => (
            text!("Motion {}", switch(shared.motion)),
            "With motion off there are no blasts, waves, shakes, dust or drifting hills.",
        ),
        Global::FullScreen => (
            text!("Full screen {}", switch(shared.full_screen)),
            "F11 or Alt+Enter does this anywhere.",
        ),
        Global::Quit => (text!("Quit"), "An unfinished game is kept for next time."),
    }
}

pub(super) fn draw(menu: &Menu, shared: &Shared, list: &mut DrawList) {
    let layout = Layout::new(menu, shared);
    let Layout { page, cards, slack, .. } = layout;
    list.fill(shared.window.at(0, 0), theme::BACKDROP);
    page.draw(list, |list| {
        let logo = ui::logo();
        list.sprite(&logo, (page.size.w - logo.size().w) / 2, 5 + slack * 3 / 8);
        for (index, card, area) in layout.visible(menu) {
            let focus = menu.row().filter(|_| index == menu.current);
            if focus.is_some() {
                theme::rounded(list, area.inset(-1), theme::ACCENT);
            }
            theme::rounded(list, area, theme::PANEL);
            card.title.0.draw_poster(POSTER.at(area.x + 4, area.y + 4), list);
            layout
                .rows(card, area)
                .for_each(|(row, place)| draw_row(card, row, place, focus == Some(row), list));
        }
        layout
            .neighbours(menu)
            .for_each(|(_, arrow, area)| BRIGHT.scaled(2).draw_centered(list, arrow, area));

        list.fill(Rect::new(0, page.size.h - 24, page.size.w, 25), theme::WELL);
        for (global, area) in layout.globals() {
            ui::button(
                &global_text(global, shared).0,
                area,
                menu.focus == Focus::Global(global),
                list,
            );
        }
        let help = match (menu.row(), menu.focus) {
            (None, Focus::Global(global)) => text!("{}", global_text(global, shared).1),
            (Some(row), Focus::Row(_)) => menu.cards[menu.current].text(row).2,
            _ => text!("Arrows move and change, Tab goes to the next game, and Enter chooses."),
        };
        let (tone, text) = shared.message().unwrap_or((Tone::Quiet, &help));
        tone.font().draw_centered(
            list,
            text,
            Rect::new(4, cards.bottom() + 1, page.size.w - 8, 20),
        );
    });
}

fn draw_row(card: &Card, row: Row, area: Rect, is_focused: bool, list: &mut DrawList) {
    let (label, value, _) = card.text(row);
    if is_button(&row) {
        return ui::button(&label, area, is_focused, list);
    }
    if is_focused {
        theme::rounded(list, area, theme::RAISED);
    } else if row == Row::Best && !card.settings.is_empty() {
        list.fill(Rect::new(area.x + 6, area.y, area.w - 12, 1), theme::RAISED);
    }
    let (y, value_area) = (area.y + (area.h - Font::CAP_HEIGHT) / 2, value_area(area));
    TEXT.draw(list, &label, area.x + 6, y);
    let is_setting = matches!(row, Row::Setting(_));
    let font = if !is_setting && value.starts_with(char::is_alphabetic) { &MUTED } else { &BRIGHT };
    font.draw_centered(list, &value, value_area);
    if is_setting {
        let arrows = if is_focused { &TEXT } else { &MUTED };
        arrows.draw(list, "<", value_area.x + 4, y);
        arrows.draw_right(list, ">", value_area.right() - 4, y);
    }
}
