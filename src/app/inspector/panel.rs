//! The panel under the inspected picture: the sheet, the nine arguments and the keys.

use super::layout::{KEY_LINE, Layout};
use crate::app::{About, Tone};
use crate::raster::{Call, Color, CompositeMode, Image, Rect, Size, Style, Transform};
use crate::sprites::theme::{self, BRIGHT, MUTED, TEXT};
use crate::sprites::{DrawList, Font, Recorded, ShortText};
use crate::text;

/// The size at which a fill or a stroke shows its colour.
const SWATCH: Size = Size::new(64, 64);
/// Both light and dark sprites show on it.
const BEHIND_SHEET: Color = Color::rgb(0x76819b);
const SOURCE: Color = Color::rgb(0x2ee6ff);
pub(super) const DESTINATION: Color = Color::rgb(0xff4fd8);
static SOURCE_TEXT: Font = Font::new(SOURCE);
static DESTINATION_TEXT: Font = Font::new(DESTINATION);

/// What the panel has to say.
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

pub(super) fn draw(facts: &Facts, layout: &Layout, list: &mut DrawList) {
    theme::rounded(list, layout.panel.inset(2), theme::PANEL);
    if let Some(sheet) = layout.sheet {
        list.fill(sheet, theme::RAISED);
    }
    let Rect { x, y, .. } = layout.details;
    let below_heading =
        Rect::from_edges(x, y + 13, layout.details.right(), layout.details.bottom());

    let tick = match facts.ticks.checked_sub(1) {
        Some(tick) => text!("Tick {tick}"),
        None => text!("Before the first tick"),
    };
    let after_tick = BRIGHT.draw(list, &tick, x, y) + 10;
    let advice_area = layout.sheet.unwrap_or(below_heading);
    match (facts.call, facts.step) {
        (Some((index, recorded)), _) => {
            TEXT.draw(list, &text!("call {} of {}", index + 1, facts.calls), after_tick, y);
            if let Some(sheet) = layout.sheet {
                draw_source(recorded.call, sheet, list);
            }
            draw_call(recorded, below_heading, layout.is_short, list);
        }
        (None, Some(step)) => {
            TEXT.draw(list, &text!("step {step} of {}", facts.steps), after_tick, y);
            MUTED.draw_centered(list, "Space takes the next step of the latest move.", advice_area);
        }
        (None, None) => {
            TEXT.draw(list, &text!("{} calls", facts.calls), after_tick, y);
            let advice =
                "Press Down to build this frame one call at a time,\nor click on a sprite.";
            MUTED.draw_centered(list, advice, advice_area);
        }
    }
    match facts.message {
        Some((tone, text)) => tone.font().draw_centered(list, text, layout.keys),
        None => draw_keys(facts, layout, list),
    }
}

fn draw_keys(facts: &Facts, layout: &Layout, list: &mut DrawList) {
    let (tick, call, close) = (("Left Right", "tick"), ("Up Down", "call"), ("F7", "close"));
    let (second, ends) = (("PgUp PgDn", "second"), ("Home End", "first, all"));
    let (png, scene) = (("F8", "save PNG"), ("F9", "save scene"));
    let game = [("Space Backspace", facts.about.steps), ("Tab", facts.about.workings)];
    let game = if facts.steps == 0 { &game[1..] } else { &game[..] };
    let lines = match layout.key_lines {
        1 => vec![vec![tick, call, close]],
        2 => vec![vec![tick, second, call, ends], [game, &[png, scene, close]].concat()],
        _ => vec![vec![tick, second, call], game.to_vec(), vec![ends, png, scene, close]],
    };
    for (n, line) in (0..).zip(lines) {
        let y = layout.keys.y + n * KEY_LINE;
        theme::legend(list, &line, Rect { y, h: Font::LINE_HEIGHT, ..layout.keys });
    }
}

/// Shows what a call draws with.
fn draw_source(call: Call, view: Rect, list: &mut DrawList) {
    match call {
        Call::Image { image, source, .. } => {
            let [sx, sy, sw, sh] = source.map(|it| it.clamp(-1e6, 1e6) as i32);
            draw_sheet(image, Rect::new(sx, sy, sw, sh), view, list);
        }
        Call::Fill { color, .. } => list.fill(view.centered(SWATCH), color),
        Call::Stroke { color, .. } => list.outline(view.centered(SWATCH), color),
        Call::SelfImage { .. } | Call::Clear { .. } => {}
    }
}

/// Writes a call's name, its rectangles, and the notes on its state.
fn draw_call(recorded: Recorded, area: Rect, is_short: bool, list: &mut DrawList) {
    let (name, source, destination) = match recorded.call {
        Call::Image { image, source, destination } => (
            text!("draw_image, from {}x{}", image.width(), image.height()),
            Some(source),
            destination,
        ),
        Call::SelfImage { source, destination } => (text!("draw_self"), Some(source), destination),
        Call::Fill { rect, color } => (text!("fill_rect, in {color}"), None, rect),
        Call::Stroke { rect, color, width } => {
            (text!("stroke_rect, {} wide in {color}", number(width)), None, rect)
        }
        Call::Clear { rect } => (text!("clear_rect"), None, rect),
    };
    TEXT.draw(list, &name, area.x, area.y);
    let rows = [
        source.map(|it| (&SOURCE_TEXT, "s", it)),
        Some((&DESTINATION_TEXT, source.map_or("", |_| "d"), destination)),
    ];
    let mut y = area.y + Font::LINE_HEIGHT + 2;
    for (font, prefix, rect) in rows.into_iter().flatten() {
        for ((column, name), value) in (0..).zip(["x", "y", "w", "h"]).zip(rect) {
            let after = MUTED.draw(list, &text!("{prefix}{name}"), area.x + column * 54, y);
            font.draw(list, &number(value), after + 2, y);
        }
        y += Font::LINE_HEIGHT;
    }
    let notes = notes(recorded, source.is_some()).join(if is_short { "; " } else { "\n" });
    list.scoped(|list| {
        list.clip(area.inset(-4));
        MUTED.draw_wrapped(list, &notes, area.x, y + 3, area.w);
    });
}

/// The alpha, and whatever else in a call's state is not as usual.
fn notes(Recorded { style, alpha, .. }: Recorded, has_image: bool) -> Vec<String> {
    let Style { transform, clip, mode, smoothing, tint } = *style;
    let [a, b, c, d, e, f] = transform.to_array().map(|it| number(it.into()));
    let sampling = match (has_image, smoothing) {
        (false, _) => "",
        (true, true) => ", bilinear",
        (true, false) => ", nearest",
    };
    let notes = [
        (true, format!("alpha {}{sampling}", number(alpha))),
        (transform != Transform::IDENTITY, format!("transform {a} {b} {c} {d} {e} {f}")),
        (
            clip != DrawList::new().clip_bounds(),
            format!("clip {}x{} at ({}, {})", clip.w, clip.h, clip.x, clip.y),
        ),
        (mode != CompositeMode::SourceOver, format!("mode {}", mode.name())),
        (tint != Color::WHITE && has_image, format!("tint {tint}")),
    ];
    notes.into_iter().filter_map(|(is_shown, note)| is_shown.then_some(note)).collect()
}

/// A number to two places at most.
fn number(value: f64) -> ShortText {
    if value.abs() < 1e6 {
        // Adding 0 turns -0 into 0.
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
    list.fill(place, BEHIND_SHEET);
    let ([sx, sy, w, h], [dx, dy, ..]) = (crop.to_array(), place.to_array());
    list.draw_image(sheet, sx, sy, w, h, dx, dy, w, h);
    if let Some(visible) = source.intersection(crop) {
        mark(list, visible.moved(place.x - crop.x, place.y - crop.y), SOURCE);
    }
}
