//! The panel under the inspected picture: the sheet, the nine arguments and the keys.

use crate::app::{About, Tone};
use crate::raster::{Call, Color, CompositeMode, Image, Rect, Size, Style, Transform};
use crate::sprites::theme::{self, BRIGHT, MUTED, TEXT};
use crate::sprites::{DrawList, Font, Recorded, ShortText};
use crate::text;

pub(super) const SIZE: Size = Size::new(600, 150);
const SHEET_VIEW: Size = Size::new(360, 108);
const SOURCE: Color = Color::rgb(0x2ee6ff);
pub(super) const DESTINATION: Color = Color::rgb(0xff4fd8);
static SOURCE_TEXT: Font = Font::new(SOURCE);
static DESTINATION_TEXT: Font = Font::new(DESTINATION);

pub(super) struct Facts<'a> {
    pub about: About,
    pub ticks: u32,
    pub calls: usize,
    pub call: Option<(usize, Recorded<'a>)>,
    pub step: Option<usize>,
    pub steps: usize,
    pub message: Option<(Tone, &'a str)>,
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
            draw_call(call, view, x, y + 13, list);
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
    match facts.message {
        Some((tone, text)) => tone.font().draw_centered(list, text, keys(0)),
        None => theme::legend(list, &time, keys(0)),
    }
    let rest = [
        ("Space Backspace", facts.about.steps),
        ("Tab", facts.about.workings),
        ("F8", "save PNG"),
        ("F9", "save scene"),
        ("F7", "close"),
    ];
    theme::legend(list, &rest[usize::from(facts.steps == 0)..], keys(1));
}

fn draw_call(
    Recorded { call, style, alpha }: Recorded,
    view: Rect,
    x: i32,
    y: i32,
    list: &mut DrawList,
) {
    let (name, source, destination) = match call {
        Call::Image { image, source, destination } => {
            let [sx, sy, sw, sh] = source.map(|it| it.clamp(-1e6, 1e6) as i32);
            draw_sheet(image, Rect::new(sx, sy, sw, sh), view, list);
            (
                text!("draw_image, from {}x{}", image.width(), image.height()),
                Some(source),
                destination,
            )
        }
        Call::SelfImage { source, destination } => (text!("draw_self"), Some(source), destination),
        Call::Fill { rect, color } => {
            list.fill(view.centered(Size::new(64, 64)), color);
            (text!("fill_rect, in {color}"), None, rect)
        }
        Call::Stroke { rect, color, width } => {
            list.outline(view.centered(Size::new(64, 64)), color);
            (text!("stroke_rect, {} wide in {color}", number(width)), None, rect)
        }
        Call::Clear { rect } => (text!("clear_rect"), None, rect),
    };
    TEXT.draw(list, &name, x, y);
    let rows = [
        source.map(|it| (&SOURCE_TEXT, "s", it)),
        Some((&DESTINATION_TEXT, source.map_or("", |_| "d"), destination)),
    ];
    let mut y = y + Font::LINE_HEIGHT + 2;
    for (font, prefix, rect) in rows.into_iter().flatten() {
        for ((column, name), value) in (0..).zip(["x", "y", "w", "h"]).zip(rect) {
            let after = MUTED.draw(list, &text!("{prefix}{name}"), x + column * 54, y);
            font.draw(list, &number(value), after + 2, y);
        }
        y += Font::LINE_HEIGHT;
    }

    // Of the state, only what is not as usual.
    let Style { transform, clip, mode, smoothing, tint } = *style;
    let [a, b, c, d, e, f] = transform.to_array().map(|it| number(it.into()));
    let sampling = source.map_or("", |_| if smoothing { ", bilinear" } else { ", nearest" });
    let notes = [
        (true, text!("alpha {}{sampling}", number(alpha))),
        (transform != Transform::IDENTITY, text!("transform {a} {b} {c} {d} {e} {f}")),
        (
            clip != DrawList::new().clip_bounds(),
            text!("clip {}x{} at ({}, {})", clip.w, clip.h, clip.x, clip.y),
        ),
        (mode != CompositeMode::SourceOver, text!("mode {}", mode.name())),
        (tint != Color::WHITE && source.is_some(), text!("tint {tint}")),
    ];
    for (n, (_, note)) in (0..).zip(notes.iter().filter(|note| note.0)) {
        MUTED.draw(list, note, x, y + 3 + n * Font::LINE_HEIGHT);
    }
}

/// A number to two places at most.
fn number(value: f64) -> ShortText {
    if value.abs() < 1e6 {
        text!("{}", (value * 100.0).round() / 100.0 + 0.0)
    } else {
        text!("{value:.0e}")
    }
}

/// Shows as much of the sheet around `source` as fits the view.
fn draw_sheet(sheet: &Image, source: Rect, view: Rect, list: &mut DrawList) {
    let whole = sheet.bounds();
    let size = Size::new(whole.w.min(view.w), whole.h.min(view.h));
    let around = source.centered(size);
    let crop = size.at(
        around.x.min(source.x).clamp(0, whole.w - size.w),
        around.y.min(source.y).clamp(0, whole.h - size.h),
    );
    let place = view.centered(size);
    list.fill(place, Color::rgb(0x76819b));
    let ([sx, sy, w, h], [dx, dy, ..]) = (crop.to_array(), place.to_array());
    list.draw_image(sheet, sx, sy, w, h, dx, dy, w, h);
    if let Some(visible) = source.intersection(crop) {
        mark(list, visible.moved(place.x - crop.x, place.y - crop.y), SOURCE);
    }
}
