//! The colours and fonts that the menu, the inspector and Minesweeper share.

use super::Font;
use crate::raster::{Color, Context, Rect, Size, Target};

/// Behind everything.
pub const BACKDROP: Color = Color::rgb(0x1b2130);
/// A panel on the backdrop.
pub const PANEL: Color = Color::rgb(0x2a3347);
/// A button or a chosen row on a panel.
pub const RAISED: Color = Color::rgb(0x3b4763);
/// A hollow in a panel.
pub const WELL: Color = Color::rgb(0x11151f);
/// What has the focus.
pub const ACCENT: Color = Color::rgb(0xffc857);

/// Good news.
pub const GREEN: Color = Color::rgb(0x6fdc8c);
/// Bad news.
pub const RED: Color = Color::rgb(0xff6b6b);
/// What matters less.
pub const GREY: Color = Color::rgb(0x93a0ba);

/// Ordinary text.
pub static TEXT: Font = Font::new(Color::rgb(0xeef1f7));
/// Labels and help.
pub static MUTED: Font = Font::new(GREY);
/// Key names and figures.
pub static BRIGHT: Font = Font::new(ACCENT);
/// Good news.
pub static GOOD: Font = Font::new(GREEN);
/// Bad news.
pub static BAD: Font = Font::new(RED);
/// Text on a light ground.
pub static DARK: Font = Font::new(WELL);

/// Fills a rectangle, but for its four corner pixels.
pub fn rounded(list: &mut Context<impl Target>, rect: Rect, color: Color) {
    list.fill(Rect::new(rect.x + 1, rect.y, rect.w - 2, 1), color);
    list.fill(Rect::new(rect.x, rect.y + 1, rect.w, rect.h - 2), color);
    list.fill(Rect::new(rect.x + 1, rect.bottom() - 1, rect.w - 2, 1), color);
}

/// Draws a line of pairs, such as keys and what they do, centred in `area`. The first of each
/// pair is bright and the second muted.
pub fn legend(list: &mut Context<impl Target>, pairs: &[(&str, &str)], area: Rect) {
    const INNER_GAP: i32 = 3;
    const OUTER_GAP: i32 = 8;
    let widths = pairs.iter().map(|(key, what)| TEXT.width(key) + TEXT.width(what) + 2);
    let width = widths.map(|width| width + INNER_GAP + OUTER_GAP).sum::<i32>() - OUTER_GAP;
    let Rect { mut x, y, .. } = area.centered(Size::new(width, Font::CAP_HEIGHT));
    for (key, what) in pairs {
        x = BRIGHT.draw(list, key, x, y) + INNER_GAP;
        x = MUTED.draw(list, what, x, y) + OUTER_GAP;
    }
}
