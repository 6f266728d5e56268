//! The pieces that screens are made of.

mod icon;
mod page;
mod timeline;
mod toolbar;

pub(super) use icon::logo;
pub use icon::{Icon, window_icon};
pub(super) use page::Page;
pub(super) use timeline::Timeline;
pub(super) use toolbar::Toolbar;

use super::Tone;
use super::screen::Shared;
use crate::raster::{Color, Rect, Size};
use crate::sprites::{DrawList, Font, theme};

pub(super) const INK: Color = Color::rgb(0xeef1f7);
/// A mark that is neither good nor bad.
pub(super) const SKY_BLUE: Color = Color::rgb(0x8fdcff);

impl Tone {
    pub(super) fn color(self) -> Color {
        match self {
            Self::Quiet => theme::GREY,
            Self::Plain => INK,
            Self::Good => theme::GREEN,
            Self::Warning => theme::ACCENT,
            Self::Bad => theme::RED,
        }
    }

    pub(super) fn font(self) -> Font {
        Font::new(self.color())
    }
}

pub(super) fn fits(size: Size, room: Size) -> bool {
    size.w <= room.w && size.h <= room.h
}

/// The first item to show of a list of `len` that has room for `shown`: as near to `first` as keeps
/// the `chosen` one in view, and leaves no room unused.
pub(super) fn scrolled(first: usize, shown: usize, len: usize, chosen: Option<usize>) -> usize {
    let first = chosen.map_or(first, |it| first.clamp((it + 1).saturating_sub(shown), it));
    first.min(len.saturating_sub(shown))
}

/// Draws text from the left of `area`, and in its middle from top to bottom.
pub(super) fn draw_left(font: &Font, text: &str, area: Rect, list: &mut DrawList) {
    let top = area.y + ((area.h - font.height(text, area.w)) / 2).max(1);
    list.scoped(|list| {
        list.clip(area.inset(-1));
        font.draw_wrapped(list, text, area.x, top, area.w);
    });
}

/// A button with words on it.
pub(super) fn button(label: &str, area: Rect, is_lit: bool, list: &mut DrawList) {
    theme::rounded(list, area, if is_lit { theme::ACCENT } else { theme::RAISED });
    (if is_lit { &theme::DARK } else { &theme::TEXT }).draw_centered(list, label, area);
}

/// The box in the middle of a paused game.
pub(super) fn paused_banner(shared: &Shared, list: &mut DrawList) {
    let page = shared.page();
    page.draw(list, |list| {
        let area = page.size.at(0, 0).centered(Size::new(132, 36)).moved(0, -Toolbar::HEIGHT / 2);
        theme::rounded(list, area.inset(-1), theme::ACCENT);
        theme::rounded(list, area, theme::WELL);
        theme::TEXT.draw_centered(list, "Paused", Rect { h: 22, ..area });
        theme::legend(
            list,
            &[("Space", "or click to resume")],
            Rect { y: area.y + 18, h: 14, ..area },
        );
    });
}
