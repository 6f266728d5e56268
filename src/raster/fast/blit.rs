//! For an image that lands texel for pixel, source-over or added.
//!
//! That holds for whole numbers. Without smoothing it holds for fractions too, since each pixel
//! then takes the nearest texel. A crop that is mirrored, halved, quartered or enlarged by a whole
//! number also looks the same wherever it lands, so it is resized once and blitted from then on.

use super::blend::Brush;
use super::crops::Resize;
use super::grid::{self, LARGEST_SCALE};
use super::source::Rows;
use super::{Shortcut, SimdLevel, chunks};
use crate::raster::chromium::{self, Formula};
use crate::raster::composite::Blend;
use crate::raster::{CompositeMode, Image, Rect, State, Style, Surface};

#[inline(never)]
pub(super) fn draw(
    surface: &mut Surface,
    level: SimdLevel,
    state: &State,
    image: &Image,
    source: [f64; 4],
    destination: [f64; 4],
) -> Option<Shortcut> {
    let style = &state.style;
    let [x, y, w, h] = grid::whole(source)?;
    if x < 0 || y < 0 || w <= 0 || h <= 0 || x + w > image.size().w || y + h > image.size().h {
        return None;
    }
    let source = Rect::new(x, y, w, h);
    let exact = grid::exactly(&style.transform, destination);
    let place = match exact {
        Some(place) => place,
        None if style.smoothing => return None,
        None => grid::snapped(&style.transform, destination, f64::from(x + y))?,
    };
    if place.size() != source.size()
        || style.transform.a.abs() != 1.0
        || style.transform.d.abs() != 1.0
    {
        return draw_resized(surface, level, state, image, source, place, destination);
    }

    let mut formula = chromium::image_formula(true, style.mode);
    if (x, y) == (0, 0) && (!style.smoothing || source.size() == image.size()) {
        formula = formula.for_plain_copy();
    }
    let brush = Brush::new(Blend { mode: style.mode, alpha: state.alpha, formula }, style.tint)?;
    let Some(visible) = visible_part(place, style, surface).filter(|_| brush.alpha > 0) else {
        return Some(Shortcut::Blit);
    };
    let (mut inked, mut opacity) = (Some(visible), image.opacity());
    if let Some(chunks) = chunks::of(image, source, Resize::NONE, level, visible) {
        if chunks.draw(surface, level, place, visible, brush) {
            return Some(Shortcut::Chunks);
        }
        (inked, opacity) =
            (chunks.ink.moved(place.x, place.y).intersection(visible), chunks.opacity);
    }
    if let Some(area) = inked {
        let rows = Rows::of(image).from(x + area.x - place.x, y + area.y - place.y);
        surface.rows(area, level).draw(rows, opacity, brush);
    }
    Some(Shortcut::Blit)
}

#[inline(always)]
fn visible_part(place: Rect, style: &Style, surface: &Surface) -> Option<Rect> {
    // All three are small enough for their sums to need no guard.
    let (clip, scissor) = (style.clip, surface.scissor);
    let (left, top) = (place.x.max(clip.x).max(scissor.x), place.y.max(clip.y).max(scissor.y));
    let right = (place.x + place.w).min(clip.x + clip.w).min(scissor.x + scissor.w);
    let bottom = (place.y + place.h).min(clip.y + clip.h).min(scissor.y + scissor.h);
    (left < right && top < bottom).then(|| Rect::new(left, top, right - left, bottom - top))
}

/// A negative size of `place` means that it is mirrored.
#[inline(never)]
fn draw_resized(
    surface: &mut Surface,
    level: SimdLevel,
    state: &State,
    image: &Image,
    source: Rect,
    place: Rect,
    destination: [f64; 4],
) -> Option<Shortcut> {
    let style = &state.style;
    let (size, times) =
        (place.normalized().size(), (place.w.abs() as f32 / source.w as f32) as i32);
    let enlarged = (1..=LARGEST_SCALE).contains(&times) && size == source.size().scaled(times);
    let looks_the_same_anywhere = if enlarged && !style.smoothing {
        let through = f64::from((source.x + source.y) * times);
        grid::snapped(&style.transform, destination, through).is_some()
    } else {
        // Powers of two leave the general path nothing to round.
        [1, 2, 4].iter().any(|&by| size.scaled(by) == source.size())
            && [style.transform.a.abs(), style.transform.d.abs()] == [1.0; 2]
            && style.mode == CompositeMode::SourceOver
            && grid::exactly(&style.transform, destination)
                .is_some_and(|it| it.x.abs().max(it.y.abs()) < 1 << 15)
    };
    // Under another transform it may yet be a plain copy, which fades in its own way.
    if !looks_the_same_anywhere || place.size() == source.size() {
        return None;
    }
    let formula =
        if style.mode == CompositeMode::SourceOver { Formula::Sprite } else { Formula::General };
    let brush = Brush::new(Blend { mode: style.mode, alpha: state.alpha, formula }, style.tint)
        .filter(|brush| !style.smoothing || !brush.is_tinted())?;
    let resize = Resize { size: place.size(), smoothing: style.smoothing };
    let place = place.normalized();
    let visible = visible_part(place, style, surface)?;
    let chunks = chunks::of(image, source, resize, level, visible)?;
    chunks.draw(surface, level, place, visible, brush).then_some(Shortcut::ResizedChunks)
}
