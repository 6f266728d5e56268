//! Messages laid over a picture.

use crate::raster::{Rect, Size};
use crate::sprites::{DrawList, theme};

/// A message in a box near the top of a picture of `size`.
pub(super) fn notice(list: &mut DrawList, text: &str, size: Size) {
    let width = theme::TEXT.width(text).min(size.w - 28);
    let height = theme::TEXT.height(text, width);
    // Where there is room, it keeps clear of what a game has along its top.
    let words = Rect::new((size.w - width) / 2, if size.h > 160 { 50 } else { 12 }, width, height);
    framed(list, words.inset(-5));
    theme::TEXT.draw_centered(list, text, words);
}

/// The box in the middle of a paused game.
pub(super) fn paused(list: &mut DrawList, size: Size) {
    let area = size.at(0, 0).centered(Size::new(132, 36)).moved(0, -8);
    framed(list, area);
    theme::TEXT.draw_centered(list, "Paused", Rect { h: 22, ..area });
    theme::legend(list, &[("Space", "or click to resume")], Rect { y: area.y + 18, h: 14, ..area });
}

fn framed(list: &mut DrawList, area: Rect) {
    theme::rounded(list, area.inset(-1), theme::ACCENT);
    theme::rounded(list, area, theme::WELL);
}
