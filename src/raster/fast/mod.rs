//! Shortcuts from the general path. Each gives the very same bytes, for the draws that meet the
//! precondition in its first comment, and is written once for every instruction set.
//!
//! Begin with `entry`, which tries them in turn, and then `blit`, which is the simplest.
//!
//! | For | Shortcuts | Their parts |
//! |---|---|---|
//! | Images on whole pixels | `blit`, `sprite`, `chunks`, `tiles` | `summary`, `tolerance`, `pair` |
//! | Other upright images | `speck`, `shift`, `stretch`, `gather`, `shrunk` | `upright`, `scaled`, `tables` |
//! | Turned shapes | `turn` | `scanlines`, `batch` |
//! | The rest | `fill`, `modes`, `scroll` | |
//!
//! | They share | Which is |
//! |---|---|
//! | `crops`, `texels` | The copies that an image keeps of its sprites |
//! | `grid` | The tests for whole pixels |
//! | `rows`, `source` | The loop that blends rows of pixels |
//! | `blend` | The arithmetic of `shade` and `composite`, on vectors |
//! | `simd` | Vectors of any width |

mod batch;
mod blend;
mod blit;
mod chunks;
mod crops;
mod entry;
mod fill;
mod gather;
mod grid;
mod modes;
mod pair;
mod rows;
mod scaled;
mod scanlines;
mod scroll;
mod shift;
mod shrunk;
mod simd;
mod source;
mod speck;
mod sprite;
mod stretch;
mod summary;
mod tables;
mod texels;
mod tiles;
mod tolerance;
mod turn;
mod upright;

pub(super) use crops::Crops;
pub(super) use entry::{draw, try_batch};
pub use simd::SimdLevel;
pub(super) use summary::Summary;

use super::chromium::Formula;
use super::place::{Paint, Placement};
use super::spans::Shape;
use super::{Call, State, Surface};
use blend::Brush;
use texels::Texels;

/// A quicker way to make some draws. [`Canvas::last_shortcut`](super::Canvas::last_shortcut)
/// tells which one a draw took.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Shortcut {
    /// A level rectangle of one colour.
    Fill,
    /// An image at its own size, row by row.
    Blit,
    /// A sprite that was trimmed and copied when it was first drawn.
    Sprite,
    /// The same, mirrored or resized beforehand.
    Resized,
    /// Either of those, cut into vectors with its gaps left out.
    Chunks,
    /// A list's sprites of one size, side by side.
    Tiles,
    /// An image at its own size, smoothed, between pixels.
    Shift,
    /// An upright image that is enlarged.
    Stretch,
    /// An upright image that is shrunk.
    Gather,
    /// The same, mostly from what it came to before.
    Shrunk,
    /// An upright image on only a few pixels.
    Speck,
    /// A turned image or fill, or a scaled image that is added.
    Turn,
    /// An unscaled image or a fill, in one of the rarer composite modes.
    Modes,
    /// The canvas, moved over itself by whole pixels.
    Scroll,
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
    match (paint, shape, call) {
        (&Paint::Color(pixel), Shape::Soft(soft), _) => {
            fill::draw_soft(surface, level, soft, pixel, brush)
        }
        (&Paint::Color(pixel), Shape::Turned(_), _) => {
            turn::fill(surface, level, shape, pixel, brush)
        }
        (&Paint::Canvas(sampler), &Shape::Hard(area), _) => {
            scroll::draw(surface, level, area, sampler, brush)
        }
        (
            Paint::Image(image, sampler),
            Shape::Hard(_) | Shape::Turned(_),
            Call::Image { source, .. },
        ) if blend.formula == Formula::General && brush.can_follow(sampler.filter) => {
            let is_soft = matches!(shape, Shape::Turned(_));
            let texels = Texels::new(image, source, sampler, shape.bounds(), is_soft);
            turn::draw(surface, level, shape, sampler, &texels, brush)
        }
        _ => None,
    }
}
