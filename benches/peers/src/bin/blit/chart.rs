//! The chart in the docs, drawn with the blitter itself.

use blitcade::raster::{Color, Image, Rect, Size};
use blitcade::sprites::theme::{self, BRIGHT, MUTED, TEXT};
use blitcade::sprites::{DrawList, Font};

use crate::Row;

const CALLS: Color = Color::rgb(0x5aa9e6);
static CALLS_TEXT: Font = Font::new(CALLS);
const LEFT: i32 = 100;
const TOP: i32 = 40;
const ROW: i32 = 20;

pub fn draw(rows: &[Row], level: &str) -> Image {
    let size = Size::new(460, TOP + rows.len() as i32 * ROW + 20);
    // Each doubling takes the same width, from half as fast on.
    let doublings = rows.iter().flat_map(Row::ratios).fold(1.0, f64::max).log2().ceil();
    let length = |ratio: f64| ((ratio.log2() + 1.0) / (doublings + 1.0) * 320.0).max(1.0) as i32;
    let list = &mut DrawList::new();
    list.fill(size.at(0, 0), theme::BACKDROP);
    TEXT.draw(list, &format!("Times as fast as the fastest peer, at {level}"), 10, 9);
    let next = BRIGHT.draw(list, "DrawList", LEFT, 24);
    CALLS_TEXT.draw(list, "one draw_image call for each sprite", next + 14, 24);
    for times in (0..=doublings as u32).map(|n| 1 << n) {
        let x = LEFT + length(f64::from(times));
        list.fill(
            Rect::new(x, TOP - 2, 1, size.h - TOP - 14),
            if times == 1 { Color::WHITE } else { theme::PANEL },
        );
        MUTED.draw_centered(list, &format!("{times}x"), Rect::new(x - 10, size.h - 14, 21, 9));
    }
    for (y, row) in (TOP..).step_by(ROW as usize).zip(rows) {
        TEXT.draw(list, row.name, 10, y + 4);
        let [calls, listed] = row.ratios();
        for (y, ratio, color, font) in
            [(y, listed, theme::ACCENT, &BRIGHT), (y + 8, calls, CALLS, &CALLS_TEXT)]
        {
            list.fill(Rect::new(LEFT, y, length(ratio), 7), color);
            font.draw(list, &format!("{ratio:.1}"), LEFT + length(ratio.max(1.0)) + 4, y);
        }
    }
    list.to_enlarged_image(size, 2).unwrap()
}
