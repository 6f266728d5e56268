//! The menu's picture, and what lies under each point of it.

use std::sync::LazyLock;

use super::Menu;
use super::rows::{Card, Row};
use crate::app::screen::Context;
use crate::games::dino;
use crate::raster::{Image, Rect, Size};
use crate::sprites::theme::{self, BRIGHT, DARK, MUTED, TEXT};
use crate::sprites::{DrawList, Font, Sheet, Sprite};

pub(super) const SIZE: Size = Size::new(600, 348);
const POSTER: Size = Size::new(272, 72);
const CARD: Size = Size::new(POSTER.w + 8, 276);
const ROW_HEIGHT: i32 = 14;
const VALUE_WIDTH: i32 = 112;

struct Art {
    logo: Sprite,
    icon: Sprite,
    posters: [Sprite; 2],
}

static ART: LazyLock<Art> = LazyLock::new(|| {
    let sheet = Sheet::embedded(include_bytes!("../../../assets/menu.png"));
    Art {
        logo: sheet.sprite(Rect::new(0, 0, 200, 32)),
        icon: sheet.sprite(Rect::new(208, 0, 32, 32)),
        posters: [32, 104].map(|y| sheet.sprite(POSTER.at(0, y))),
    }
});

/// The window's icon.
pub fn icon() -> Image {
    let mut list = DrawList::new();
    list.sprite(&ART.icon, 0, 0);
    list.to_image(ART.icon.source().size()).expect("the icon has a size")
}

fn card_area(card: Card) -> Rect {
    CARD.at(14 + card as i32 * (CARD.w + 12), 48)
}

fn poster_area(card: Card) -> Rect {
    POSTER.at(card_area(card).x + 4, card_area(card).y + 4)
}

/// The first row is the big Play button.
fn row_area(card: Card, index: usize) -> Rect {
    let poster = poster_area(card);
    match index as i32 {
        0 => Rect::new(poster.x, poster.bottom() + 4, poster.w, 19),
        n => Rect::new(poster.x, poster.bottom() + 13 + n * ROW_HEIGHT, poster.w, ROW_HEIGHT),
    }
}

fn value_area(row: Rect) -> Rect {
    Rect { x: row.right() - VALUE_WIDTH - 4, w: VALUE_WIDTH, ..row }
}

/// The card and row at a point, and which way a click there steps an option.
pub(super) fn target_at(x: i32, y: i32) -> Option<(Card, usize, i32)> {
    Card::BOTH.into_iter().find_map(|card| {
        let on_row = (0..card.rows().len()).find(|&index| row_area(card, index).contains(x, y));
        let index = on_row.or(poster_area(card).contains(x, y).then_some(0))?;
        let value = value_area(row_area(card, index));
        Some((card, index, if (value.x - 8..value.x + 24).contains(&x) { -1 } else { 1 }))
    })
}

pub(super) fn draw<H>(menu: &Menu, context: &Context<H>, list: &mut DrawList) {
    list.fill(SIZE.at(0, 0), theme::BACKDROP);
    list.sprite(&ART.logo, (SIZE.w - ART.logo.source().w) / 2, 8);
    let (focused_card, focused_row) = menu.focus(context);
    for card in Card::BOTH {
        if card == focused_card {
            theme::rounded(list, card_area(card).inset(-1), theme::ACCENT);
        }
        theme::rounded(list, card_area(card), theme::PANEL);
        draw_poster(card, list);
        for (index, &row) in card.rows().iter().enumerate() {
            let resumes = row == Row::Play && menu.resumes(card, context.settings);
            let label = if resumes { "Resume your game" } else { row.label(card) };
            let value = row.value(&context.settings, context.muted, menu.records[card as usize]);
            draw_row(
                row,
                label,
                &value,
                row_area(card, index),
                (card, index) == (focused_card, focused_row),
                list,
            );
        }
        draw_controls(card, list);
    }
    let escape = if menu.waiting.is_some() { "back to your game" } else { "quit" };
    let keys = [
        ("Arrows", "move and change"),
        ("Tab", "other game"),
        ("Enter", "choose"),
        ("Esc", escape),
    ];
    theme::legend(list, &keys, Rect::from_edges(0, card_area(Card::Dino).bottom(), SIZE.w, SIZE.h));
}

fn draw_poster(card: Card, list: &mut DrawList) {
    let area = poster_area(card);
    list.sprite_scaled(&ART.posters[card as usize], area);
    if card == Card::Dino {
        let art = dino::Art::default();
        for (sprite, (x, y)) in art.cast().into_iter().zip([(34, 21), (124, 33), (204, 6)]) {
            list.sprite(sprite, area.x + x, area.y + y);
        }
    }
}

fn draw_row(row: Row, label: &str, value: &str, area: Rect, focused: bool, list: &mut DrawList) {
    if row == Row::Play {
        theme::rounded(list, area, if focused { theme::ACCENT } else { theme::RAISED });
        return (if focused { &DARK } else { &TEXT }).draw_centered(list, label, area);
    }
    if focused {
        theme::rounded(list, area, theme::RAISED);
    }
    let (y, value_area) = (area.y + (area.h - Font::CAP_HEIGHT) / 2, value_area(area));
    TEXT.draw(list, label, area.x + 6, y);
    let value_font =
        if row == Row::Best && value.starts_with(char::is_alphabetic) { &MUTED } else { &BRIGHT };
    value_font.draw_centered(list, value, value_area);
    if row.is_option() {
        let arrows = if focused { &TEXT } else { &MUTED };
        arrows.draw(list, "<", value_area.x + 4, y);
        arrows.draw(list, ">", value_area.right() - 4 - arrows.width(">"), y);
    }
}

fn draw_controls(card: Card, list: &mut DrawList) {
    let lines: &[&[_]] = match card {
        Card::Dino => &[
            &[("Space or Up", "jumps, and higher if held")],
            &[("Down", "ducks, or drops from a jump")],
            &[("Enter", "runs again after a crash")],
            &[],
            &[("F5", "pause"), ("F6", "mute"), ("F7", "inspect")],
        ],
        Card::Mines => &[
            &[("Left", "opens"), ("Right", "flags"), ("Both", "chord")],
            &[("Arrows", "move"), ("Space", "opens"), ("Tab", "flags")],
            &[("F1", "hint"), ("F2", "new"), ("F3", "retry"), ("F4", "odds"), ("F7", "inspect")],
        ],
    };
    let last_row = row_area(card, card.rows().len() - 1);
    let well = Rect::from_edges(
        last_row.x,
        last_row.bottom() + 3,
        last_row.right(),
        card_area(card).bottom() - 4,
    );
    theme::rounded(list, well, theme::BACKDROP);
    let block = well.centered(Size::new(well.w, lines.len() as i32 * Font::LINE_HEIGHT));
    for (n, line) in (0..).zip(lines) {
        theme::legend(
            list,
            line,
            Rect { y: block.y + n * Font::LINE_HEIGHT, h: Font::LINE_HEIGHT, ..block },
        );
    }
}
