//! The general path, which can draw any call: place, spans, sample, shade, composite.

use std::cell::RefCell;

use super::composite::composite;
use super::place::{Paint, Placement, place};
use super::sample::{Sampler, Texture};
use super::shade::shade;
use super::spans::Span;
use super::{Call, Color, Rect, State, Surface, fast};

pub(super) fn draw(surface: &mut Surface, state: &State, call: Call) {
    surface.last_shortcut = None;
    let Some(placement) = &place(call, state, surface.size) else { return };
    surface.last_shortcut = fast::try_placement(surface, state, call, placement);
    match placement.paint {
        _ if surface.last_shortcut.is_some() => {}
        Paint::Color(pixel) => paint(surface, placement, |_, _| pixel),
        Paint::Image(image, sampler) => {
            let texture = Texture::of_image(image, state.style.tint);
            paint(surface, placement, |span, x| sampler.sample(&texture, span, x));
        }
        Paint::Canvas(sampler) => paint_from_itself(surface, placement, sampler, state.style.tint),
    }
    if placement.blend.mode.is_unbounded() {
        erase_outside(surface, placement, state.style.clip);
    }
}

/// The heart of the blitter. `sample` gives the colour that the pixel `x` of a span sees.
fn paint(surface: &mut Surface, placement: &Placement, mut sample: impl FnMut(Span, i32) -> u32) {
    let Placement { shape, blend, .. } = placement;
    let forced_alpha = if blend.mode.reads_alpha_below() { surface.forced_alpha } else { 0 };
    shape.for_each_span(surface.scissor, |span| {
        for x in span.columns() {
            let source = shade(sample(span, x), *blend);
            let below = &mut surface.pixels[surface.offset(x, span.y)];
            *below = composite(source, *below | forced_alpha, span.coverage, *blend);
        }
    });
}

/// Every sample is taken before any pixel changes. That equals copying the canvas first, but
/// costs only as much as is visible.
fn paint_from_itself(surface: &mut Surface, placement: &Placement, sampler: Sampler, tint: Color) {
    let drawn = with_scratch(placement.shape.bounds(), |samples| {
        let texture = Texture::of_surface(surface, tint);
        placement.shape.for_each_span(surface.scissor, |span| {
            samples.extend(span.columns().map(|x| sampler.sample(&texture, span, x)));
        });
        let mut samples = samples.iter();
        paint(surface, placement, |_, _| samples.next().copied().unwrap_or(0));
    });
    surface.out_of_memory |= drawn.is_none();
}

/// Erases the pixels of the clip that no span covers.
fn erase_outside(surface: &mut Surface, placement: &Placement, clip: Rect) {
    let area = clip.clipped(surface.scissor);
    for y in area.y..area.bottom() {
        let start = surface.offset(0, y);
        let (row, mut done) = (&mut surface.pixels[start..], area.x);
        placement.shape.for_each_span(Rect { y, h: 1, ..area }, |span| {
            row[done as usize..span.left as usize].fill(0);
            done = span.right;
        });
        row[done as usize..area.right() as usize].fill(0);
    }
}

/// Lends an empty buffer with room for `area`, if there is memory for that. It is kept between
/// draws, so that a warm draw allocates nothing.
pub(super) fn with_scratch(area: Rect, work: impl FnOnce(&mut Vec<u32>)) -> Option<()> {
    /// Memory beyond a 4K frame's is given back.
    const MOST_KEPT: usize = 3840 * 2160;
    thread_local!(static SCRATCH: RefCell<Vec<u32>> = const { RefCell::new(Vec::new()) });
    SCRATCH.with_borrow_mut(|scratch| {
        scratch.try_reserve_exact(area.area() as usize).ok()?;
        work(scratch);
        scratch.clear();
        scratch.shrink_to(MOST_KEPT);
        Some(())
    })
}
