//! The menu's picture.

use super::card::{Card, Row, RowText};
use super::layout::{Layout, value_area};
use super::{Focus, Global, Menu};
use crate::app::screen::Shared;
use crate::app::{Tone, ui};
use crate::raster::Rect;
use crate::sprites::theme::{self, BRIGHT, MUTED, TEXT};
use crate::sprites::{DrawList, Font, ShortText};
use crate::text;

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
    list.fill(shared.window.at(0, 0), theme::BACKDROP);
    layout.page.draw(list, |list| {
        if let Some(y) = layout.logo_y {
            let logo = ui::logo();
            list.sprite(&logo, (layout.page.size.w - logo.size().w) / 2, y);
        }
        for (index, card, area) in layout.cards(menu) {
            let focus = menu.row().filter(|_| index == menu.current);
            draw_card(menu, &layout, card, area, focus, list);
        }
        for (_, arrow, area) in layout.neighbours(menu) {
            BRIGHT.scaled(2).draw_centered(list, arrow, area);
        }

        // A shrunken page may end a fraction short of the window.
        list.fill(Rect { h: layout.bar().h + 1, ..layout.bar() }, theme::WELL);
        for (global, area) in layout.globals() {
            let (label, _) = global_text(global, shared);
            ui::button(&label, area, menu.focus == Focus::Global(global), list);
        }
        let help = match (menu.row(), menu.focus) {
            (None, Focus::Global(global)) => text!("{}", global_text(global, shared).1),
            (Some(row), Focus::Row(_)) => menu.cards[menu.current].text(row).help,
            _ => text!("Arrows move and change, Tab goes to the next game, and Enter chooses."),
        };
        let (tone, text) = shared.message().unwrap_or((Tone::Quiet, &help));
        tone.font().draw_centered(list, text, layout.help());
    });
}

fn draw_card(
    menu: &Menu,
    layout: &Layout,
    card: &Card,
    area: Rect,
    focus: Option<Row>,
    list: &mut DrawList,
) {
    if focus.is_some() {
        theme::rounded(list, area.inset(-1), theme::ACCENT);
    }
    theme::rounded(list, area, theme::PANEL);
    if layout.has_posters {
        card.title.0.draw_poster(layout.banner(area), list);
    } else {
        BRIGHT.draw_centered(list, card.title.0.about().name, layout.banner(area));
    }
    for (row, place) in layout.rows(menu, card, area) {
        draw_row(card, row, place, focus == Some(row), list);
    }
    if let Some(thumb) = layout.thumb(menu, card, area) {
        list.fill(thumb, theme::GREY);
    }
}

fn draw_row(card: &Card, row: Row, area: Rect, is_focused: bool, list: &mut DrawList) {
    let RowText { label, value, .. } = card.text(row);
    if row.is_button() {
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
