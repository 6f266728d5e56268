//! For the commonest draw of all: an upright sprite from a classified image, source-over or added,
//! that lands near enough to whole pixels to look as it does anywhere else.
//!
//! When such a sprite is first drawn, its image keeps a copy: resized, trimmed of its empty
//! margins, and with its rows side by side. From then on a draw asks little. The questions about the
//! style were asked when that last changed, and those about the crop when it was copied.

use super::chunks::Chunks;
use super::crops::{Crop, Key};
use super::pair::Pair;
use super::source::{Packed, Rows};
use super::summary::Summary;
use super::tolerance::Tolerance;
use super::{Brush, Shortcut, SimdLevel, grid};
use crate::raster::aligned::AlignedBuffer;
use crate::raster::{Call, Image, Opacity, Rect, Size, Surface, pipeline};

/// Draws a call, if it is such a sprite and has its copy.
#[inline(always)]
pub(super) fn draw(
    surface: &mut Surface,
    level: SimdLevel,
    image: &Image,
    source: [f32; 4],
    destination: [f32; 4],
    alpha: u8,
) -> Option<()> {
    Sprite::find(image, source, destination, surface.summary.variant)?.draw(
        surface,
        level,
        destination,
        alpha,
    )
}

/// A crop that is ready to draw at one size.
pub(super) struct Sprite {
    pub tolerance: Tolerance,
    /// Where its pixels go, from where the destination's corner lands.
    corner: Pair,
    size: Pair,
    pub pixels: AlignedBuffer,
    pub opacity: Opacity,
    /// The same pixels, if they are quicker drawn like that.
    chunks: Option<Box<Chunks>>,
    /// Its opacity, if its pixels just fill its destination and it has no chunks.
    pub tile: Option<Opacity>,
    /// Below this alpha it needs a brush of its own.
    least_alpha: u8,
    shortcut: Shortcut,
}

impl Sprite {
    /// The image's copy for a call, if it has one.
    #[inline(always)]
    pub fn find(
        image: &Image,
        source: [f32; 4],
        [.., w, h]: [f32; 4],
        variant: u64,
    ) -> Option<&Self> {
        image.crops()?.table()?.sprite(Key::new(source, [w, h], variant))
    }

    /// Draws it, if it looks the same at this destination as anywhere else.
    #[inline(always)]
    pub fn draw(
        &self,
        surface: &mut Surface,
        level: SimdLevel,
        [x, y, ..]: [f32; 4],
        alpha: u8,
    ) -> Option<()> {
        let summary = &surface.summary;
        let landing = summary.landing([x, y]);
        self.tolerance.allows(summary, landing.stray).then_some(())?;
        let corner = landing.corner + self.corner;
        match summary.start_if_inside(corner, self.size, surface.stride) {
            Some(start) if alpha >= self.least_alpha && self.chunks.is_none() => {
                let (source, brush) = (Packed(&self.pixels), Brush { alpha, ..summary.brush });
                surface.last_shortcut = Some(self.shortcut);
                surface.rows_at(start, self.size.size(), level).draw(source, self.opacity, brush);
            }
            _ => self.draw_clipped(surface, level, corner, alpha),
        }
        Some(())
    }

    /// Draws what is visible of it.
    #[inline(never)]
    fn draw_clipped(&self, surface: &mut Surface, level: SimdLevel, corner: Pair, alpha: u8) {
        surface.last_shortcut = Some(self.shortcut);
        let place @ Rect { x, y, w, .. } = surface.summary.place(corner, self.size.size());
        let Some(visible) = place.intersection(surface.summary.area) else { return };
        let brush = self.tolerance.brush(&surface.summary, alpha);
        match &self.chunks {
            Some(chunks) if chunks.draw(level, surface, [x, y], visible, brush) => {
                surface.last_shortcut = Some(Shortcut::Chunks);
            }
            _ => {
                let source = Rows { pixels: &self.pixels, stride: w as u32 }
                    .from(visible.x - x, visible.y - y);
                surface.rows(visible, level).draw(source, self.opacity, brush);
            }
        }
    }

    /// Has the image keep a copy for this call, if there can be one and it is worth making.
    #[inline(always)]
    pub fn make(
        summary: &Summary,
        level: SimdLevel,
        image: &Image,
        source: [f32; 4],
        destination: [f32; 4],
    ) -> Option<()> {
        let (crops, [x, y, w, h]) = (image.crops()?, destination);
        let (landing, key) = (summary.landing([x, y]), Key::new(source, [w, h], summary.variant));
        (landing.stray == 0.0 || !summary.smoothing).then_some(())?;
        let (size, [sx, sy, sw, sh]) =
            (summary.whole_size([w, h])?, grid::whole(source.map(f64::from))?);
        let source = Rect::new(sx, sy, sw, sh);
        (!source.is_empty() && image.bounds().encloses(source)).then_some(())?;
        let tolerance = Tolerance::of(source, size, image.size(), summary.smoothing)
            .filter(|tolerance| tolerance.allows(summary, landing.stray))?;
        let place = size.at(0, 0).normalized();
        let make = || {
            Some(Crop::Sprite(match tolerance.is_resized() {
                false => Self::new(image, source, place, tolerance, level),
                true => {
                    let copy = resized(image, source, size, summary, level)?;
                    Self::new(&copy, copy.bounds(), place, tolerance, level)
                }
            }))
        };
        let visible = summary.place(landing.corner, size).normalized().clipped(summary.area);
        crops.get(key, tolerance.budget, place.size(), visible.area(), make).map(drop)
    }

    /// Copies an `area` of an image, all of which would land on `whole`.
    fn new(image: &Image, area: Rect, whole: Rect, tolerance: Tolerance, level: SimdLevel) -> Self {
        let ink = match image.ink_in(area) {
            // Thin margins are kept, since sprites of one size are quicker than those of many.
            Some(ink) if 8 * ink.area() >= 7 * area.area() => area,
            Some(ink) => ink,
            // One empty pixel is simpler than none.
            None => Rect { w: 1, h: 1, ..area },
        };
        // Empty pixels change nothing, and a narrow row is quicker as one whole vector.
        let width = (ink.w as usize).max(level.lanes().min(if ink.w > 8 { 16 } else { 8 }));
        let (len, mut pixels) = (width * ink.h as usize, AlignedBuffer::default());
        for (y, row) in (ink.y..ink.bottom()).zip(pixels.reserve(len).chunks_mut(width)) {
            let texels = &image.row(y as usize)[ink.x as usize..ink.right() as usize];
            row[..texels.len()].copy_from_slice(texels);
        }
        let opacity = Opacity::of(&pixels);
        let chunks = Chunks::if_quicker(image, ink, level).map(Box::new);
        let place = Rect { w: width as i32, ..ink }.moved(whole.x - area.x, whole.y - area.y);
        Self {
            tolerance,
            corner: Pair::new(place.x, place.y),
            size: Pair::new(place.w, place.h),
            least_alpha: if tolerance.is_plain_copy { 255 } else { 0 },
            opacity,
            pixels,
            tile: (place == whole.size().at(0, 0) && chunks.is_none()).then_some(opacity),
            chunks,
            shortcut: if tolerance.is_resized() { Shortcut::Resized } else { Shortcut::Sprite },
        }
    }
}

/// A crop drawn at `size`, which is negative where it is mirrored.
fn resized(
    image: &Image,
    source: Rect,
    size: Size,
    summary: &Summary,
    level: SimdLevel,
) -> Option<Image> {
    let place = size.at(0, 0).normalized();
    let mut copy = Image::new(place.w as usize, place.h as usize).ok()?;
    let mut canvas = copy.canvas();
    canvas.set_simd_level(level);
    canvas.set_image_smoothing(summary.smoothing);
    canvas.scale(size.w.signum().into(), size.h.signum().into());
    let call = Call::Image { image, source: source.to_array(), destination: place.to_array() };
    pipeline::draw(&mut canvas.target, &canvas.state, call);
    Some(copy)
}
