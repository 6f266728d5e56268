//! For an image that lands texel for pixel, source-over or added. It is drawn from where it is.
//!
//! That holds for whole numbers. Without smoothing it holds for fractions too, since each pixel
//! then takes the nearest texel.

use super::pair::Pair;
use super::source::Rows;
use super::tolerance::Tolerance;
use super::{Brush, Shortcut, SimdLevel};
use crate::raster::{Image, Opacity, Size, Surface};

/// Whether a crop gains nothing from a copy. That of an opaque image could be neither smaller nor
/// simpler, and a glyph that just fills a small vector is drawn sooner than its copy is found.
#[inline(always)]
pub(super) fn is_quickest(image: &Image, [.., w, h]: [impl Into<f64>; 4]) -> bool {
    match image.opacity() {
        Opacity::Opaque => true,
        Opacity::Cutout => w.into() == 8.0 && h.into() <= 16.0,
        Opacity::Soft => false,
    }
}

#[inline(always)]
pub(super) fn draw(
    surface: &mut Surface,
    level: SimdLevel,
    image: &Image,
    [sx, sy, sw, sh]: [f32; 4],
    [x, y, w, h]: [f32; 4],
    alpha: u8,
) -> Option<()> {
    let summary = &surface.summary;
    summary.keeps_size([sw, sh], [w, h]).then_some(())?;
    let size = Pair::whole([sw, sh]).filter(|_| sw * sh > 0.0)?;
    let (crop, landing) = (corner_in(image, [sx, sy], size)?, summary.landing([x, y]));
    let tolerance =
        Tolerance::own_size(crop == Pair(0), size.size(), image.size(), summary.smoothing);
    tolerance.allows(summary, landing.stray).then_some(())?;

    surface.last_shortcut = Some(Shortcut::Blit);
    match summary.start_if_inside(landing.corner, size, surface.stride) {
        Some(start) if alpha == 255 => {
            let ([x, y], brush) = (crop.halves(), summary.brush);
            surface.rows_at(start, size.size(), level).draw(
                Rows::of(image).from(x, y),
                image.opacity(),
                brush,
            );
        }
        _ => {
            let brush = tolerance.brush(summary, alpha);
            draw_clipped(surface, level, image, crop, size, landing.corner, brush);
        }
    }
    Some(())
}

/// Draws what is visible of the `size` pixels from `crop` on, which land at `corner`.
#[inline(never)]
fn draw_clipped(
    surface: &mut Surface,
    level: SimdLevel,
    image: &Image,
    crop: Pair,
    size: Pair,
    corner: Pair,
    brush: Brush,
) {
    let ([x, y], place) = (crop.halves(), surface.summary.place(corner, size.size()));
    if let Some(visible) = place.intersection(surface.summary.area) {
        let rows = Rows::of(image).from(x + (visible.x - place.x), y + (visible.y - place.y));
        surface.rows(visible, level).draw(rows, image.opacity(), brush);
    }
}

/// The corner of a crop, if that is in whole numbers and lies on the image.
#[inline(always)]
pub(super) fn corner_in(image: &Image, corner: [f32; 2], size: Pair) -> Option<Pair> {
    let Size { w, h } = image.size();
    Pair::whole(corner).filter(|corner| corner.fits(size, Pair::new(w, h)))
}
