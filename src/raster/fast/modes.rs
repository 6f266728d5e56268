//! For a fill or an unscaled image with hard edges, in a mode that has no kernel of its own.
//!
//! It runs the general path's own formulas, in a loop plain enough for the compiler to vectorise.

use super::simd::{Kernel, Lanes, WIDEST};
use super::source::Rows;
use super::{Shortcut, SimdLevel, grid};
use crate::raster::chromium::Formula;
use crate::raster::composite::{Blend, combine};
use crate::raster::place::{Paint, Placement};
use crate::raster::shade::shade;
use crate::raster::spans::Shape;
use crate::raster::{Color, CompositeMode, Rect, Surface};

/// A row is shaded and combined this many pixels at a time.
const BATCH: usize = 256;

pub(super) fn draw(
    surface: &mut Surface,
    level: SimdLevel,
    placement: &Placement,
    tint: Color,
) -> Option<Shortcut> {
    let Placement { shape, paint, blend } = placement;
    let is_hard = match shape {
        Shape::Hard(_) => true,
        Shape::Soft(soft) => soft.is_whole(),
        _ => false,
    };
    let area = shape.bounds().intersection(surface.scissor).filter(|_| is_hard)?;
    let (rows, color) = match *paint {
        Paint::Color(_) if blend.mode == CompositeMode::Clear => {
            surface.rows(area, level).overwrite(0);
            return Some(Shortcut::Fill);
        }
        Paint::Color(pixel) => (None, pixel),
        Paint::Image(image, sampler) if tint == Color::WHITE => {
            let source = grid::unscaled_source(&sampler, area)?;
            (Some(Rows::of(image).from(source.x, source.y)), 0)
        }
        _ => return None,
    };
    level.run(Modes { surface, area, rows, color, blend: *blend });
    Some(Shortcut::Modes)
}

struct Modes<'a, 'b> {
    surface: &'a mut Surface<'b>,
    area: Rect,
    /// `None` for a fill with `color`.
    rows: Option<Rows<'a>>,
    color: u32,
    blend: Blend,
}

impl Kernel for Modes<'_, '_> {
    #[inline(always)]
    fn width(&self) -> usize {
        WIDEST
    }

    #[inline(always)]
    fn run<L: Lanes>(self, _: L) {
        let Self { surface, area, rows, color, blend } = self;
        let mut batch = [color; BATCH];
        for y in 0..area.h {
            let start = surface.offset(area.x, area.y + y);
            let row = &mut surface.pixels[start..][..area.w as usize];
            for (x, below) in (0..).step_by(BATCH).zip(row.chunks_mut(BATCH)) {
                let mut source = &batch[..];
                if let Some(rows) = rows {
                    source = &rows.from(x, y).pixels[..below.len()];
                    if blend.alpha < 255 {
                        shade_row(source, &mut batch, blend);
                        source = &batch;
                    }
                }
                combine_row(blend.mode, source, below, surface.forced_alpha);
            }
        }
    }
}

#[inline(always)]
fn shade_row(samples: &[u32], out: &mut [u32], blend: Blend) {
    let pairs = out.iter_mut().zip(samples);
    match blend.formula {
        Formula::General => pairs
            .for_each(|(out, &it)| *out = shade(it, Blend { formula: Formula::General, ..blend })),
        // On an empty layer, a plain copy fades as any other image does.
        _ => pairs
            .for_each(|(out, &it)| *out = shade(it, Blend { formula: Formula::Sprite, ..blend })),
    }
}

#[inline(always)]
fn combine_row(mode: CompositeMode, source: &[u32], below: &mut [u32], forced_alpha: u32) {
    // Each arm is the same loop, but with a mode that the compiler knows.
    macro_rules! each_mode {
        ($($mode:ident)*) => {
            match mode {
                $(CompositeMode::$mode => for (below, &source) in below.iter_mut().zip(source) {
                    *below = combine(CompositeMode::$mode, source, *below | forced_alpha);
                })*
                CompositeMode::SourceOver | CompositeMode::Lighter => unreachable!("a brush draws these"),
            }
        };
    }
    each_mode!(SourceIn SourceOut SourceAtop DestinationOver DestinationIn DestinationOut DestinationAtop Xor Copy Clear Multiply Screen Overlay Darken Lighten Difference);
}
