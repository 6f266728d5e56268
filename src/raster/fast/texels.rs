//! Finds the texels for a draw that samples them.
//!
//! A sprite's rows lie far apart in an atlas, and one soft pixel anywhere makes the whole atlas
//! soft. So the image keeps a tight copy of the crop, with its own opacity.

use super::crops::{Budget, Crop, Key};
use super::grid::whole;
use crate::raster::sample::{Filter, Sampler};
use crate::raster::{Image, Opacity, Rect, Transform};

/// All the texels that a draw can read, and perhaps more.
#[derive(Clone, Copy)]
pub(super) struct Texels<'a> {
    /// They are followed by enough padding for a vector.
    pub pixels: &'a [u32],
    /// Where they lie in the image. Past the image's edge, that edge repeats.
    pub area: Rect,
    /// The part of `area` that is not empty.
    pub ink: Rect,
    pub opacity: Opacity,
}

impl<'a> Texels<'a> {
    /// Those for a draw of `source` on these `bounds`, whose edges may be soft. They are a tight
    /// copy if possible, or else the whole image.
    #[inline(always)]
    pub fn new(
        image: &'a Image,
        source: [f64; 4],
        sampler: &Sampler,
        bounds: Rect,
        is_soft: bool,
    ) -> Self {
        tight(image, source, sampler, bounds, is_soft).unwrap_or(Texels {
            pixels: image.padded_pixels(),
            area: image.bounds(),
            ink: image.bounds(),
            opacity: image.opacity(),
        })
    }
}

#[inline(always)]
fn tight<'a>(
    image: &'a Image,
    source: [f64; 4],
    sampler: &Sampler,
    bounds: Rect,
    is_soft: bool,
) -> Option<Texels<'a>> {
    let Transform { a, b, c, d, e, f } = sampler.to_image;
    let texels_a_pixel = (a.abs() + c.abs()).max(b.abs() + d.abs());
    let area = match sampler.filter {
        Filter::Nearest => sampler.readable,
        // Smoothing reaches past the crop, and further at a soft edge, whose centres lie outside.
        Filter::Bilinear => {
            let [x, y, w, h] = whole(source)?;
            let crop = Rect::new(x, y, w, h);
            let is_tame = texels_a_pixel <= 64.0 && e.abs().max(f.abs()) < 131_072.0;
            (is_tame && !crop.is_empty() && image.bounds().encloses(crop)).then_some(())?;
            crop.inset(if is_soft { -(2.0 + 0.7 * texels_a_pixel) as i32 } else { -1 })
        }
    };
    let make = || {
        let mut copy = Image::new(area.w as usize, area.h as usize).ok()?;
        let inside = |at: i32, len: i32| at.clamp(0, len - 1) as usize;
        for (y, row) in (area.y..).zip(copy.pixels_mut().chunks_exact_mut(area.w as usize)) {
            let texels = image.row(inside(y, image.size().h));
            (area.x..).zip(row).for_each(|(x, texel)| *texel = texels[inside(x, image.size().w)]);
        }
        let ink = copy.ink_in(copy.bounds()).unwrap_or_default().moved(area.x, area.y);
        Some(Crop::Tight { opacity: Opacity::of(copy.pixels()), ink, copy })
    };
    let key = Key::new(area.to_array().map(|it| it as f32), [0.0; 2], Key::TIGHT);
    match image.crops()?.get(key, Budget::OwnSize, area.size(), 4 * bounds.area(), make)? {
        &Crop::Tight { ref copy, ink, opacity } => {
            Some(Texels { pixels: copy.padded_pixels(), area, ink, opacity })
        }
        _ => None,
    }
}
