//! Where the parts of the menu are, and what lies under each point of it.
//!
//! Shrunken text cannot be read. So a narrow window shows one card at a time, and a short one does
//! without the logo, then without the posters, and then scrolls the rows.

use super::card::{Card, Row};
use super::{Focus, GLOBALS, Global, Menu};
use crate::app::screen::Shared;
use crate::app::ui::{Page, fits};
use crate::raster::{Rect, Size};

const POSTER: Size = Size::new(272, 72);
/// The height of a title's name, where it stands in for the poster.
const NAME_HEIGHT: i32 = 9;
/// The room around each part of a card.
const PADDING: i32 = 4;
const CARD_WIDTH: i32 = POSTER.w + 2 * PADDING;
const CARD_GAP: i32 = 12;
const BUTTON_HEIGHT: i32 = 19;
const ROW_HEIGHT: i32 = 13;
const VALUE_WIDTH: i32 = 112;
const ARROW_WIDTH: i32 = 14;
/// The room above the cards, for the logo.
const HEAD: i32 = 42;
/// Below them come two lines of help, and the bar of global options.
const HELP_HEIGHT: i32 = 20;
const BAR_HEIGHT: i32 = 24;
const FOOT: i32 = HELP_HEIGHT + BAR_HEIGHT;
/// Two cards fit in this.
const FULL_WIDTH: i32 = 600;
/// One card with three rows. Only a smaller window shrinks the menu.
const SMALLEST: Size = Size::new(312, 130);

pub(super) struct Layout {
    pub page: Page,
    /// How many cards there is room for, and how many rows of each one's list.
    pub cards_shown: usize,
    pub rows_shown: usize,
    /// The top of the logo, if there is room for it.
    pub logo_y: Option<i32>,
    pub has_posters: bool,
    /// The box around the cards.
    cards: Rect,
    row_height: i32,
}

/// What the pointer is on.
#[derive(Clone, Copy)]
pub(super) struct Target {
    pub card: usize,
    pub focus: Focus,
    /// Which way a click there steps an option.
    pub step: i32,
}

fn most_rows(menu: &Menu) -> i32 {
    menu.cards.iter().map(|card| card.list().len()).max().unwrap_or(1) as i32
}

fn banner_height(has_posters: bool) -> i32 {
    if has_posters { POSTER.h } else { NAME_HEIGHT }
}

/// How far down a card its list begins.
fn list_top(has_posters: bool) -> i32 {
    PADDING + banner_height(has_posters) + PADDING + BUTTON_HEIGHT + 3
}

/// The part of a row that has its value.
pub(super) fn value_area(row: Rect) -> Rect {
    Rect { x: row.right() - VALUE_WIDTH - PADDING, w: VALUE_WIDTH, ..row }
}

impl Layout {
    /// The least size at which nothing is left out.
    pub fn full_size(menu: &Menu) -> Size {
        Size::new(FULL_WIDTH, HEAD + list_top(true) + most_rows(menu) * ROW_HEIGHT + PADDING + FOOT)
    }

    pub fn new(menu: &Menu, shared: &Shared) -> Self {
        let (full, rows) = (Self::full_size(menu), most_rows(menu));
        let page = match fits(full, shared.window) {
            true => Page::at_least(full, shared.window),
            false => Page::unenlarged(SMALLEST, shared.window),
        };
        let has_logo = page.size.h >= full.h;
        let has_posters = page.size.h >= full.h - HEAD + PADDING;
        let head = if has_logo { HEAD } else { PADDING };
        let list_room = page.size.h - head - FOOT - list_top(has_posters) - PADDING;
        let rows_shown = (list_room / ROW_HEIGHT).clamp(1, rows);
        // Rows take half of what a taller window has to spare, up to a point.
        let row_height = ROW_HEIGHT + ((list_room - rows * ROW_HEIGHT) / 2 / rows).clamp(0, 6);
        let slack = (list_room - rows_shown * row_height).max(0);
        let pitch = CARD_WIDTH + CARD_GAP;
        let cards_shown = ((page.size.w - 16) / pitch).clamp(1, menu.cards.len() as i32);
        let size = Size::new(
            cards_shown * pitch - CARD_GAP,
            list_top(has_posters) + rows_shown * row_height + PADDING,
        );
        Self {
            page,
            cards_shown: cards_shown as usize,
            rows_shown: rows_shown as usize,
            logo_y: has_logo.then_some(5 + slack * 3 / 8),
            has_posters,
            cards: size.at((page.size.w - size.w) / 2, head + slack / 2),
            row_height,
        }
    }

    /// Each card that shows, with its index and its area.
    pub fn cards<'a>(
        &self,
        menu: &'a Menu,
    ) -> impl Iterator<Item = (usize, &'a Card, Rect)> + use<'a> {
        let all = self.cards;
        let shown = menu.cards.iter().enumerate().skip(menu.first_shown).take(self.cards_shown);
        (0..).zip(shown).map(move |(n, (index, card))| {
            (index, card, Rect { x: all.x + n * (CARD_WIDTH + CARD_GAP), w: CARD_WIDTH, ..all })
        })
    }

    /// The place of the poster, or of the name, on the card in `area`.
    pub fn banner(&self, area: Rect) -> Rect {
        Rect::new(area.x + PADDING, area.y + PADDING, POSTER.w, banner_height(self.has_posters))
    }

    /// The top row that shows of a card's list.
    fn first_row(&self, menu: &Menu, card: &Card) -> usize {
        menu.first_row.min(card.list().len().saturating_sub(self.rows_shown))
    }

    /// The buttons of the card in `area`, and those of its other rows that show.
    pub fn rows<'a>(
        &self,
        menu: &Menu,
        card: &'a Card,
        area: Rect,
    ) -> impl Iterator<Item = (Row, Rect)> + use<'a> {
        let (banner, height) = (self.banner(area), self.row_height);
        let pitch = (banner.w + PADDING) / card.buttons().len() as i32;
        let button = Rect::new(banner.x, banner.bottom() + PADDING, pitch - PADDING, BUTTON_HEIGHT);
        let buttons =
            (0..).zip(card.buttons()).map(move |(n, &row)| (row, button.moved(n * pitch, 0)));
        let top = Rect { y: area.y + list_top(self.has_posters), h: height, ..banner };
        let list = card.list().iter().skip(self.first_row(menu, card)).take(self.rows_shown);
        buttons.chain((0..).zip(list).map(move |(n, &row)| (row, top.moved(0, n * height))))
    }

    /// The thumb of a scroll bar for the card in `area`, if not all of its rows show.
    pub fn thumb(&self, menu: &Menu, card: &Card, area: Rect) -> Option<Rect> {
        let (len, shown) = (card.list().len() as i32, self.rows_shown as i32);
        let track = shown * self.row_height;
        let y =
            area.y + list_top(self.has_posters) + track * self.first_row(menu, card) as i32 / len;
        (shown < len).then(|| Rect::new(area.right() - 3, y, 2, track * shown / len))
    }

    pub fn help(&self) -> Rect {
        Rect::new(PADDING, self.cards.bottom() + 1, self.page.size.w - 2 * PADDING, HELP_HEIGHT)
    }

    pub fn bar(&self) -> Rect {
        Rect::new(0, self.page.size.h - BAR_HEIGHT, self.page.size.w, BAR_HEIGHT)
    }

    pub fn globals(&self) -> impl Iterator<Item = (Global, Rect)> + use<> {
        const GAP: i32 = 6;
        let count = GLOBALS.len() as i32;
        let pitch = (self.page.size.w / count).min(96);
        let all = self.bar().centered(Size::new(count * pitch - GAP, 16));
        (0..)
            .zip(GLOBALS)
            .map(move |(n, it)| (it, Rect { x: all.x + n * pitch, w: pitch - GAP, ..all }))
    }

    /// What is at a pixel of the window.
    pub fn target(&self, menu: &Menu, pointer: (i32, i32)) -> Option<Target> {
        let (x, y) = self.page.point(pointer);
        for (index, card, area) in self.cards(menu) {
            let mut rows = self.rows(menu, card, area).chain([(card.likeliest, self.banner(area))]);
            if let Some((row, place)) = rows.find(|(_, place)| place.contains(x, y)) {
                let left_arrow = value_area(place).x;
                let step = if (left_arrow - 8..left_arrow + 24).contains(&x) { -1 } else { 1 };
                return Some(Target { card: index, focus: Focus::Row(row), step });
            }
        }
        let (global, _) = self.globals().find(|(_, place)| place.contains(x, y))?;
        Some(Target { card: menu.current, focus: Focus::Global(global), step: 1 })
    }

    /// The cards just out of view on either side, and the arrows that lead to them.
    pub fn neighbours(
        &self,
        menu: &Menu,
    ) -> impl Iterator<Item = (usize, &'static str, Rect)> + use<> {
        let arrow = |x| Rect { x, w: ARROW_WIDTH, ..self.cards };
        let before = menu.first_shown.checked_sub(1);
        let after = Some(menu.first_shown + self.cards_shown).filter(|&it| it < menu.cards.len());
        let before = before.map(|card| (card, "<", arrow(self.cards.x - ARROW_WIDTH)));
        before.into_iter().chain(after.map(|card| (card, ">", arrow(self.cards.right()))))
    }

    /// The card whose arrow is at a pixel of the window.
    pub fn neighbour(&self, menu: &Menu, pointer: (i32, i32)) -> Option<usize> {
        let (x, y) = self.page.point(pointer);
        self.neighbours(menu).find(|(.., area)| area.contains(x, y)).map(|(card, ..)| card)
    }
}
