//! For the canvas drawn on itself, moved by whole pixels. Its rows are set aside and blitted back.

use super::blend::Brush;
use super::source::Rows;
use super::{Shortcut, SimdLevel, grid};
use crate::raster::pipeline::with_scratch;
use crate::raster::sample::Sampler;
use crate::raster::{Opacity, Rect, Surface};

pub(super) fn draw(
    surface: &mut Surface,
    level: SimdLevel,
    area: Rect,
    sampler: Sampler,
    brush: Brush,
) -> Option<Shortcut> {
    let area = area.intersection(surface.scissor)?;
    let source = grid::unscaled_source(&sampler, area)?;
    with_scratch(area, |copy| {
        for y in source.y..source.bottom() {
            let row = &surface.pixels[surface.offset(source.x, y)..][..source.w as usize];
            copy.extend(row.iter().map(|pixel| pixel | surface.forced_alpha));
        }
        let opacity = if surface.forced_alpha == 0 { Opacity::Soft } else { Opacity::Opaque };
        surface.rows(area, level).draw(
            Rows { pixels: copy, stride: area.w as u32 },
            opacity,
            brush,
        );
    })?;
    Some(Shortcut::Scroll)
}
