//! Shortcuts from the general path. Each gives the very same bytes, for the draws that meet the
//! precondition in its first comment, and is written once for every instruction set.
//!
//! | File | Is |
//! |---|---|
//! | `fill`, `blit`, `chunks`, `shift`, `stretch`, `gather`, `turn`, `modes`, `scroll` | A [`Shortcut`] each |
//! | `again` | The quickest way in to `chunks` |
//! | `batch` | The sampling and blending of `turn` |
//! | `grid` | The test for whole pixels |
//! | `scaled` | The tables that `stretch` and `gather` share |
//! | `crops` | What an image remembers of the rectangles cropped from it |
//! | `rows`, `source` | The loop that blends rows of pixels |
//! | `blend` | The arithmetic of `shade` and `composite`, on vectors |
//! | `simd` | Vectors of any width |

mod again;
mod batch;
mod blend;
mod blit;
mod chunks;
mod crops;
mod fill;
mod gather;
mod grid;
mod modes;
mod rows;
mod scaled;
mod scroll;
mod shift;
mod simd;
mod source;
mod stretch;
mod turn;

pub(super) use again::{Summary, try_again};
pub(super) use crops::Crops;
pub use simd::SimdLevel;

use super::chromium::Formula;
use super::place::{Paint, Placement};
use super::spans::Shape;
use super::{Call, State, Surface};
use blend::Brush;

/// A quicker way to make some draws. [`Canvas::last_shortcut`](super::Canvas::last_shortcut)
/// tells which one a draw took.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Shortcut {
    /// A level rectangle of one colour.
    Fill,
    /// An image at its own size, row by row.
    Blit,
    /// A sprite that was packed into vectors when it was first drawn, with its gaps left out.
    Chunks,
    /// The same, mirrored, halved or enlarged by a whole number beforehand.
    ResizedChunks,
    /// An image at its own size, smoothed, between pixels.
    Shift,
    /// An upright image that is enlarged.
    Stretch,
    /// An upright image that is shrunk, or tiny.
    Gather,
    /// A turned image or fill, or a scaled image that is added.
    Turn,
    /// An unscaled image or a fill, in one of the rarer composite modes.
    Modes,
    /// The canvas, moved over itself by whole pixels.
    Scroll,
}

/// Draws a call whose place is plain from its arguments, if it is one.
#[inline(always)]
pub(super) fn try_call(surface: &mut Surface, state: &State, call: Call) -> Option<Shortcut> {
    let level = surface.level?;
    match call {
        Call::Image { image, source, destination } => {
            blit::draw(surface, level, state, image, source, destination)
        }
        Call::Fill { rect, color } => fill::draw_whole(surface, level, state, rect, color),
        _ => None,
    }
}

/// Draws the inside of a placed call, if some shortcut suits it.
#[inline]
pub(super) fn try_placement(
    surface: &mut Surface,
    state: &State,
    call: Call,
    placement: &Placement,
) -> Option<Shortcut> {
    let (level, Placement { shape, paint, blend }) = (surface.level?, placement);
    shape.bounds().intersection(surface.scissor)?;
    let Some(brush) = Brush::new(*blend, state.style.tint) else {
        return modes::draw(surface, level, placement, state.style.tint);
    };
    match (*paint, shape, call) {
        (Paint::Color(pixel), Shape::Soft(soft), _) => {
            fill::draw_soft(surface, level, soft, pixel, brush)
        }
        (Paint::Color(pixel), Shape::Turned(_), _) => {
            turn::fill(surface, level, shape, pixel, brush)
        }
        (Paint::Canvas(sampler), &Shape::Hard(area), _) => {
            scroll::draw(surface, level, area, sampler, brush)
        }
        (
            Paint::Image(image, sampler),
            Shape::Hard(_) | Shape::Turned(_),
            Call::Image { source, .. },
        ) => {
            let texels = crops::texels(image, source, &sampler, shape);
            match *shape {
                _ if !brush.can_follow(sampler.filter) => None,
                Shape::Hard(area) if blend.formula != Formula::General => {
                    shift::draw(surface, level, area, &sampler, texels, brush)
                        .or_else(|| scaled::draw(surface, level, area, &sampler, texels, brush))
                }
                _ => turn::draw(surface, level, shape, &sampler, texels, brush),
            }
        }
        _ => None,
    }
}
