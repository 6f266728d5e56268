//! For a level rectangle of one colour, source-over or added.
//!
//! Its soft edges cut it into a few patches that are each covered alike, and each patch is a
//! plain fill with a fainter colour.

use super::blend::{Brush, Over, Rule};
use super::rows::Target;
use super::simd::{Kernel, Lanes, narrowed};
use super::source::Solid;
use super::{Shortcut, SimdLevel};
use crate::raster::chromium::{self, fade};
use crate::raster::spans::SoftRect;
use crate::raster::{Color, CompositeMode, Rect, State, Surface};

/// Whole pixels have no soft edges to work out.
#[inline(always)]
pub(super) fn draw_whole(
    surface: &mut Surface,
    level: SimdLevel,
    state: &State,
    rect: [f64; 4],
    color: Color,
) -> Option<Shortcut> {
    let style = &state.style;
    (style.mode == CompositeMode::SourceOver).then_some(())?;
    surface.note_style(state, level);
    if let Some(area) =
        surface.summary.whole_rect(narrowed(rect))?.intersection(surface.summary.area)
    {
        let pixel = match state.global_alpha {
            1.0 => color.premultiply(),
            alpha => chromium::fill_pixel(color, alpha as f32, style.mode).0,
        };
        fill(surface, level, area, pixel);
    }
    Some(Shortcut::Fill)
}

pub(super) fn draw_soft(
    surface: &mut Surface,
    level: SimdLevel,
    soft: &SoftRect,
    pixel: u32,
    brush: Brush,
) -> Option<Shortcut> {
    let columns = soft.runs(0);
    for rows in soft.runs(1) {
        for columns in columns.clone() {
            let patch = Rect::from_edges(columns.start, rows.start, columns.end, rows.end);
            match (patch.intersection(surface.scissor), soft.coverage(patch.x, patch.y)) {
                (None, _) | (_, 0) => {}
                (Some(area), alpha) if brush.adds => {
                    surface
                        .rows(area, level)
                        .blend(Solid(pixel), Brush { alpha, ..brush.untinted() });
                }
                (Some(area), coverage) => fill(surface, level, area, fade(pixel, coverage)),
            }
        }
    }
    Some(Shortcut::Fill)
}

#[inline(always)]
fn fill(surface: &mut Surface, level: SimdLevel, area: Rect, pixel: u32) {
    match pixel >> 24 {
        _ if area.w <= 8 => level.run(Narrow(surface.rows(area, level), pixel)),
        255 => surface.rows(area, level).overwrite(pixel),
        _ => surface.rows(area, level).blend(Solid(pixel), Over),
    }
}

/// A fill that is one vector wide at most, or with the smallest vectors two. The spare lanes are empty.
struct Narrow<'a>(Target<'a>, u32);

impl Kernel for Narrow<'_> {
    const MOST_LANES: usize = 8;

    #[inline(always)]
    fn width(&self) -> usize {
        8
    }

    #[inline(always)]
    fn run<L: Lanes>(self, lanes: L) {
        let Self(Target { pixels, stride, width, height, .. }, pixel) = self;
        for x in (0..width).step_by(L::WIDTH) {
            let source = lanes.splat(pixel) & lanes.first(width - x);
            for at in (0..height).map(|y| (y * stride + x) as usize) {
                lanes.store_at(pixels, at, Over.apply(lanes, source, lanes.load_at(pixels, at)));
            }
        }
    }
}
