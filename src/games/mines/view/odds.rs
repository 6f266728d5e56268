//! A covered cell's chance of a mine, as a colour to take in at a glance and a number to read.

use super::frame;
use crate::games::mines::art::{Glyph, Tiles};
use crate::raster::{Color, Rect};
use crate::sprites::{DrawList, Font, theme};
use crate::text;

/// The colour at each percentage. Most choices are between low ones, so those differ most.
const RAMP: [(u32, u32); 6] = [
    (0, 0x7fe0b0),
    (10, 0xc2e880),
    (18, 0xffe066),
    (30, 0xffa347),
    (50, 0xff7462),
    (100, 0xe0506c),
];

/// The colour for a `percent` from 1 to 99.
fn color_at(percent: u32) -> Color {
    let above = RAMP.partition_point(|&(stop, _)| stop <= percent);
    let [(low, from), (high, to)] = [RAMP[above - 1], RAMP[above]];
    Color::rgb(from).mixed(Color::rgb(to), ((percent - low) * 255 / (high - low)) as u8)
}

/// A cell `is_far` if no number touches it. Those all have one chance, and are kept in the background.
pub(super) fn draw(
    chance: f64,
    is_safest: bool,
    is_far: bool,
    tile: Rect,
    tiles: &Tiles,
    list: &mut DrawList,
) {
    if chance == 0.0 || chance == 1.0 {
        let (sprite, place) =
            tiles.glyph(if chance == 0.0 { Glyph::Safe } else { Glyph::Warning }, tile);
        return list.sprite_scaled(&sprite, place);
    }
    let percent = (chance * 100.0).round().clamp(1.0, 99.0) as u32;
    let color = color_at(percent);
    let face = Rect { w: tile.w - tiles.edge(), h: tile.h - tiles.edge(), ..tile };
    let size = ((tile.w + 4) / 16).clamp(1, 255) as u8;
    if is_far {
        if is_safest {
            frame(face, tiles.edge(), Color::WHITE.with_alpha(130), list);
        }
        return Font::new(color.with_alpha(150)).scaled(size.div_ceil(2)).draw_centered(
            list,
            &text!("{percent}"),
            face,
        );
    }
    list.fill(face, color);
    if is_safest {
        frame(face, tiles.edge() + i32::from(tile.w >= 16), theme::WELL, list);
        frame(face, tiles.edge(), Color::WHITE, list);
    }
    theme::DARK.scaled(size).draw_centered(list, &text!("{percent}"), face);
}
