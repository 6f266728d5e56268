//! The panel under the inspected picture: the sheet, the nine arguments and the keys.

use crate::raster::{Color, Rect, Size};
use crate::sprites::theme::{self, BRIGHT, MUTED, TEXT};
use crate::sprites::{Call, DrawList, Font, Sheet};
use crate::text;

pub(super) const SIZE: Size = Size::new(600, 150);
const SHEET_VIEW: Size = Size::new(360, 108);
const SOURCE: Color = Color::rgb(0x2ee6ff);
pub(super) const DESTINATION: Color = Color::rgb(0xff4fd8);
static SOURCE_TEXT: Font = Font::new(SOURCE);
static DESTINATION_TEXT: Font = Font::new(DESTINATION);

pub(super) struct Facts<'a> {
    pub ticks: u32,
    pub calls: usize,
    pub call: Option<(usize, Call<'a>)>,
    pub step: Option<usize>,
    pub steps: usize,
}

/// Frames a rectangle so that it shows on any ground.
pub(super) fn mark(list: &mut DrawList, rect: Rect, color: Color) {
    list.outline(rect.inset(-1), theme::WELL);
    list.outline(rect, color);
}

pub(super) fn draw(facts: &Facts, area: Rect, list: &mut DrawList) {
    theme::rounded(list, area.inset(2), theme::PANEL);
    let view = SHEET_VIEW.at(area.x + 8, area.y + 8);
    let (x, y) = (view.right() + 12, view.y + 2);
    list.fill(view, theme::RAISED);

    let tick = facts
        .ticks
        .checked_sub(1)
        .map_or(text!("Before the first tick"), |tick| text!("Tick {tick}"));
    let after_tick = BRIGHT.draw(list, &tick, x, y) + 10;
    match (facts.call, facts.step) {
        (Some((index, call)), _) => {
            TEXT.draw(list, &text!("call {} of {}", index + 1, facts.calls), after_tick, y);
            draw_call(call, view, x, y + 18, list);
        }
        (None, Some(step)) => {
            TEXT.draw(list, &text!("step {step} of {}", facts.steps), after_tick, y);
            MUTED.draw_centered(list, "Space takes the next step of the latest move.", view);
        }
        (None, None) => {
            TEXT.draw(list, &text!("{} calls", facts.calls), after_tick, y);
            MUTED.draw_centered(
                list,
                "Press Down to build this frame one call at a time,\nor click on a sprite.",
                view,
            );
        }
    }

    let keys = |n: i32| Rect::new(area.x, view.bottom() + 5 + n * 12, area.w, 11);
    let time = [
        ("Left Right", "tick"),
        ("PgUp PgDn", "second"),
        ("Up Down", "call"),
        ("Home End", "first, all"),
    ];
    theme::legend(list, &time, keys(0));
    let rest = [
        ("Space Backspace", "flood"),
        ("Tab", "hit boxes"),
        ("F8", "save PNG"),
        ("F9", "save scene"),
        ("F7", "close"),
    ];
    theme::legend(list, &rest[usize::from(facts.steps == 0)..], keys(1));
}

fn draw_call(call: Call, view: Rect, x: i32, y: i32, list: &mut DrawList) {
    match call {
        Call::Fill { rect, color } => {
            list.fill(view.centered(Size::new(64, 64)), color);
            TEXT.draw(list, "fill_rect(", x, y);
            arguments(&DESTINATION_TEXT, ["x", "y", "w", "h"], rect, x, y + 15, list);
            TEXT.draw(list, ")", x, y + 42);
            MUTED.draw(list, &text!("colour {color}"), x, y + 57);
        }
        Call::Sprite { sheet, source, destination, alpha, smoothing } => {
            draw_sheet(sheet, source, view, list);
            let Rect { w, h, .. } = sheet.image().bounds();
            TEXT.draw(list, &text!("draw_image( sheet of {w}x{h},"), x, y);
            arguments(&SOURCE_TEXT, ["sx", "sy", "sw", "sh"], source, x, y + 15, list);
            arguments(&DESTINATION_TEXT, ["dx", "dy", "dw", "dh"], destination, x, y + 41, list);
            TEXT.draw(list, ")", x, y + 66);
            let sampling = if smoothing { "bilinear" } else { "nearest" };
            MUTED.draw(list, &text!("alpha {alpha}/255, {sampling}"), x, y + 80);
        }
    }
}

fn arguments(font: &Font, names: [&str; 4], rect: Rect, x: i32, y: i32, list: &mut DrawList) {
    for ((column, name), value) in (0..).zip(names).zip([rect.x, rect.y, rect.w, rect.h]) {
        let x = x + 12 + column * 46;
        MUTED.draw(list, name, x, y);
        font.draw(list, &text!("{value}"), x, y + Font::LINE_HEIGHT);
    }
}

/// Shows as much of the sheet around `source` as fits the view.
fn draw_sheet(sheet: &Sheet, source: Rect, view: Rect, list: &mut DrawList) {
    let whole = sheet.image().bounds();
    let size = Size::new(whole.w.min(view.w), whole.h.min(view.h));
    let around = source.centered(size);
    let crop = size.at(
        around.x.min(source.x).clamp(0, whole.w - size.w),
        around.y.min(source.y).clamp(0, whole.h - size.h),
    );
    let place = view.centered(size);
    list.fill(place, Color::rgb(0x76819b));
    list.sprite(&sheet.sprite(crop), place.x, place.y);
    if let Some(visible) = source.intersection(crop) {
        mark(list, visible.moved(place.x - crop.x, place.y - crop.y), SOURCE);
    }
}
