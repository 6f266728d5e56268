//! In a replay: the pointer, its trail, and a ring at each click.

use super::frame;
use crate::games::mines::art::FRAMES;
use crate::games::mines::trail::{CLICK_TICKS, TRAIL_TICKS};
use crate::games::mines::{Mines, Move};
use crate::raster::{Color, Rect};
use crate::sprites::{DrawList, theme};

const TRAIL: Color = Color::rgb(0xff4fd8);

pub(super) fn draw(game: &Mines, list: &mut DrawList) {
    let (layout, trail, zoom) = (&game.layout, &game.trail, game.layout.zoom);
    // Fading in a few steps leaves most frames the same.
    let faded = |age: u32, limit: u32| (255 - age * 4 / limit * 60) as u8;
    for (age, chosen) in trail.clicks() {
        let (cell, color) = match chosen {
            Move::Reveal(cell) => (cell, Color::rgb(0x2ea8ff)),
            Move::Flag(cell) => (cell, theme::RED),
            Move::Chord(cell) => (cell, theme::ACCENT),
        };
        layout.tile(cell).inspect(|&tile| {
            frame(tile, 2 * zoom, color.with_alpha(faded(age, CLICK_TICKS)), list)
        });
    }
    let pixels = trail.points().map(|(age, point)| (age, layout.pixel_at(point)));
    for ((_, from), (age, to)) in pixels.clone().zip(pixels.skip(1)) {
        let dots = ((to.0 - from.0).abs().max((to.1 - from.1).abs()) / (4 * zoom)).clamp(1, 40);
        for n in 1..=dots {
            let (x, y) = (from.0 + (to.0 - from.0) / dots * n, from.1 + (to.1 - from.1) / dots * n);
            list.fill(
                Rect::new(x - zoom, y - zoom, 2 * zoom, 2 * zoom),
                TRAIL.with_alpha(faded(age, TRAIL_TICKS)),
            );
        }
    }
    if let Some((x, y)) = trail.pointer.map(|point| layout.pixel_at(point)) {
        list.sprite_scaled(&FRAMES.pointer, FRAMES.pointer.size().scaled(zoom).at(x, y));
    }
}
