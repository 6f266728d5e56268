//! For the commonest draw of all: a sprite that is narrow or has its chunks already, at its own size, wholly
//! visible, with no tint and under no transform but a translation.
//!
//! It is `blit` with the questions taken out. Those about the state are asked once for each change
//! of it, and those about the source rectangle were asked when the chunks were made.

use super::blend::Brush;
use super::crops::{Crop, Key, Resize};
use super::source::Rows;
use super::{Shortcut, SimdLevel, grid};
use crate::raster::chromium::Formula;
use crate::raster::{Color, CompositeMode, Image, Rect, State, Style, Surface};

const NARROW: i32 = 32;

/// What a style comes to, for such a draw.
#[derive(Clone, Copy)]
pub(in crate::raster) struct Summary {
    offset: [f64; 2],
    /// How far from a whole pixel a draw may be, and how much less for each unit of its numbers.
    /// If the style does not suit, the first is negative.
    slack: [f64; 2],
    /// The left, top, right and bottom of what can be drawn on.
    edges: [f64; 4],
    adds: bool,
    level: SimdLevel,
}

impl Summary {
    #[inline(never)]
    fn of(style: &Style, surface: &Surface, level: SimdLevel) -> Self {
        let (transform, area) = (style.transform, style.clip.clipped(surface.scissor));
        let (offset, adds) =
            ([transform.e, transform.f].map(f64::from), style.mode == CompositeMode::Lighter);
        let suits = [transform.a, transform.b, transform.c, transform.d] == [1.0, 0.0, 0.0, 1.0]
            && style.tint == Color::WHITE
            && (adds || style.mode == CompositeMode::SourceOver);
        let slack = match style.smoothing {
            false if suits => {
                [grid::TIE - (offset[0].abs() + offset[1].abs()) * 2.0 * grid::ERROR, grid::ERROR]
            }
            true if suits && grid::whole(offset).is_some() => [0.0; 2],
            _ => [-1.0, 0.0],
        };
        Self {
            offset,
            slack,
            edges: [area.x, area.y, area.right(), area.bottom()].map(f64::from),
            adds,
            level,
        }
    }
}

/// Draws an image if it is such a sprite.
#[inline(always)]
pub(in crate::raster) fn try_again(
    surface: &mut Surface,
    state: &State,
    image: &Image,
    [sx, sy, w, h]: [f64; 4],
    [dx, dy, dw, dh]: [f64; 4],
) -> Option<Shortcut> {
    const ROUNDER: f64 = (3_u64 << 51) as f64;
    if surface.summary.is_none() {
        surface.summary = Some(Summary::of(&state.style, surface, surface.level?));
    }
    let &Summary { offset, slack, edges, adds, level } = surface.summary.as_ref()?;
    let (x, y) = (dx + offset[0], dy + offset[1]);
    let (left, top) = (x + ROUNDER - ROUNDER, y + ROUNDER - ROUNDER);
    let limit = slack[0] - slack[1] * (x + y + (w + h) + (sx + sy));
    let is_clear = ((x - left).abs() <= limit) & ((y - top).abs() <= limit);
    let is_visible =
        (left >= edges[0]) & (top >= edges[1]) & (left + w <= edges[2]) & (top + h <= edges[3]);
    // A crop from the image's corner may count as a plain copy, which fades in its own way.
    if !(is_clear & is_visible) || w != dw || h != dh || state.alpha < 255 && sx + sy == 0.0 {
        return None;
    }
    let formula = if adds { Formula::General } else { Formula::Sprite };
    let brush = Brush { alpha: state.alpha, formula, adds, tint: u32::MAX };
    let corner = [x, y].map(|it| (it + ROUNDER).to_bits() as i32);
    // The rows of a narrow image lie side by side already, and blend quicker than chunks are found.
    if image.size().w <= NARROW && w >= 8.0 && !adds {
        let [sx, sy, w, h] = grid::whole([sx, sy, w, h])?;
        (sx >= 0 && sy >= 0 && h > 0 && sx + w <= image.size().w && sy + h <= image.size().h)
            .then_some(())?;
        surface.rows(Rect::new(corner[0], corner[1], w, h), level).draw(
            Rows::of(image).from(sx, sy),
            image.opacity(),
            brush,
        );
        return Some(Shortcut::Blit);
    }
    let key = Key::new([sx, sy, w, h], Resize::NONE, level.lanes());
    let Crop::Chunks(chunks) = image.crops()?.find(key)? else { return None };
    chunks.draw_whole(surface, level, corner, brush).then_some(Shortcut::Chunks)
}
