//! The way in to the shortcuts for an upright image with hard edges, source-over.

use super::blend::Brush;
use super::crops::Key;
use super::texels::Texels;
use super::{Shortcut, SimdLevel, scaled, shift, speck};
use crate::raster::place::ImagePlacement;
use crate::raster::{CompositeMode, Image, Rect, State, Surface};

#[inline(always)]
pub(super) fn draw(
    surface: &mut Surface,
    level: SimdLevel,
    state: &State,
    image: &Image,
    source: [f64; 4],
    destination: [f64; 4],
) -> Option<Shortcut> {
    let style = &state.style;
    (style.transform.is_upright() && style.mode == CompositeMode::SourceOver).then_some(())?;
    let placed = ImagePlacement::new(source, destination, image.size(), state)?;
    let (edges, sampler) = (placed.hard_edges(style.transform)?, &placed.sampler);
    let place = edges.snapped(Rect::UNBOUNDED);
    let brush = Brush::new(placed.blend, style.tint).filter(|it| it.can_follow(sampler.filter))?;
    let area = place.intersection(style.clip)?.intersection(surface.size.at(0, 0))?;
    if area.w <= speck::SIDE && area.h <= speck::SIDE {
        return speck::draw(surface, level, area, image, sampler, brush);
    }
    area.intersection(surface.scissor)?;
    let texels = &Texels::new(image, source, sampler, area, false);
    if let Some(shortcut) = shift::draw(surface, level, area, sampler, texels, brush) {
        return Some(shortcut);
    }
    // Between pixels, no two draws would agree enough for a copy to serve.
    let key = &edges.are_whole().then(|| Key::of_shrunk(source, place.size(), sampler));
    scaled::draw(surface, level, &scaled::Job { image, key, place, area, sampler, texels, brush })
}
