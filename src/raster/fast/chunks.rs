//! For a sprite that is wholly visible, and lands texel for pixel.
//!
//! The sprite is cut once into *chunks* of one vector each. Empty stretches get no chunk, and the
//! rest are sorted by opacity. Drawing is then three plain loops, with no thought of rows.

use super::SimdLevel;
use super::blend::{Add, AlphaTest, Brush, Faded, FadedAlphaTest, Over, Replace, Rule};
use super::crops::{Crop, Key, LARGEST_CROP, Resize};
use super::simd::{Kernel, Lanes};
use crate::raster::image::AlignedBuffer;
use crate::raster::{Call, Image, Opacity, Rect, Surface, pipeline};

/// With fewer chunks than this, a second loop costs more than its cheaper rule saves.
const FEWEST_TO_SORT: usize = 24;
/// A resized copy is larger than what it is made from, so fewer of them are worth their memory.
const LARGEST_RESIZED: u64 = 160 * 160;

pub(super) struct Chunks {
    lanes: usize,
    /// Where each chunk goes, from the sprite's corner.
    places: Box<[[u16; 2]]>,
    pixels: AlignedBuffer,
    /// Where the opaque chunks end, and where the cut-out ones do. The rest are soft.
    ends: [usize; 2],
    /// The box around the sprite's pixels that are not empty, and their class.
    pub ink: Rect,
    pub opacity: Opacity,
}

/// The chunks of a crop, if they have been made or are worth making.
#[inline(always)]
pub(super) fn of(
    image: &Image,
    source: Rect,
    resize: Resize,
    level: SimdLevel,
    visible: Rect,
) -> Option<&Chunks> {
    let (size, largest) = match resize == Resize::NONE {
        true => (source.size(), LARGEST_CROP),
        false => (resize.size.at(0, 0).normalized().size(), LARGEST_RESIZED),
    };
    let (area, lanes) = (size.at(0, 0).area(), level.lanes_for(size.w as usize));
    if area > largest || size.w.max(size.h) > 4096 {
        return None;
    }
    let make = move || {
        Some(Crop::Chunks(match resize == Resize::NONE {
            true => Chunks::new(image, source, lanes),
            false => Chunks::new(&resized(image, source, resize, level)?, size.at(0, 0), lanes),
        }))
    };
    match image.crops()?.get(Key::new(source, resize, lanes), area, visible.area(), make)? {
        Crop::Chunks(chunks) => Some(chunks),
        Crop::Tight { .. } => None,
    }
}

fn resized(image: &Image, source: Rect, resize: Resize, level: SimdLevel) -> Option<Image> {
    let place = resize.size.at(0, 0).normalized();
    let mut copy = Image::new(place.w as usize, place.h as usize).ok()?;
    let mut canvas = copy.canvas();
    canvas.set_simd_level(level);
    canvas.set_image_smoothing(resize.smoothing);
    canvas.scale(resize.size.w.signum().into(), resize.size.h.signum().into());
    let call = Call::Image { image, source: source.to_array(), destination: place.to_array() };
    pipeline::draw(&mut canvas.target, &canvas.state, call);
    Some(copy)
}

impl Chunks {
    fn new(image: &Image, source: Rect, lanes: usize) -> Self {
        let ink = image.ink_in(source).unwrap_or(Rect { w: 0, h: 0, ..source });
        let (mut chunks, mut opacity) = (Vec::new(), Opacity::Opaque);
        for y in ink.y..ink.bottom() {
            let row = &image.row(y as usize)[ink.x as usize..ink.right() as usize];
            opacity = opacity.max(Opacity::of(row));
            let mut x = 0;
            while let Some(gap) = row.get(x..).and_then(|rest| rest.iter().position(|&it| it != 0))
            {
                x += gap;
                let texels = &row[x..row.len().min(x + lanes)];
                let padding = if texels.len() < lanes { Opacity::Cutout } else { Opacity::Opaque };
                let place = [(ink.x - source.x) as u16 + x as u16, (y - source.y) as u16];
                chunks.push((Opacity::of(texels).max(padding), place, texels));
                x += lanes;
            }
        }
        // A class with few chunks joins the next, and so saves a loop.
        let worst = chunks.iter().map(|chunk| chunk.0).max().unwrap_or(Opacity::Opaque);
        for (class, next) in [(Opacity::Opaque, Opacity::Cutout), (Opacity::Cutout, Opacity::Soft)]
        {
            if class < worst
                && chunks.iter().filter(|chunk| chunk.0 == class).count() < FEWEST_TO_SORT
            {
                chunks.iter_mut().filter(|chunk| chunk.0 == class).for_each(|chunk| chunk.0 = next);
            }
        }
        chunks.sort_by_key(|chunk| chunk.0);
        let mut pixels = AlignedBuffer::default();
        for (vector, (.., texels)) in
            pixels.reserve(chunks.len() * lanes).chunks_mut(lanes).zip(&chunks)
        {
            vector[..texels.len()].copy_from_slice(texels);
        }
        Self {
            lanes,
            places: chunks.iter().map(|chunk| chunk.1).collect(),
            pixels,
            ends: [Opacity::Opaque, Opacity::Cutout]
                .map(|class| chunks.partition_point(|it| it.0 <= class)),
            ink: ink.moved(-source.x, -source.y),
            opacity,
        }
    }

    /// Draws the sprite at `place`, unless some of its ink is outside `visible`.
    #[inline(always)]
    pub fn draw(
        &self,
        surface: &mut Surface,
        level: SimdLevel,
        place: Rect,
        visible: Rect,
        brush: Brush,
    ) -> bool {
        let ink = Rect { x: self.ink.x + place.x, y: self.ink.y + place.y, ..self.ink };
        if self.places.is_empty() {
            return true;
        }
        // The empty end of a chunk writes pixels back as they were, so it may leave the clip. It
        // must not leave the buffer.
        if visible != place && !visible.encloses(ink)
            || surface.offset(ink.x + ink.w, ink.y + ink.h - 1) + self.lanes > surface.pixels.len()
        {
            return false;
        }
        let corner = (place.y as u32).wrapping_mul(surface.stride).wrapping_add(place.x as u32);
        level.run(Draw {
            chunks: self,
            pixels: surface.pixels,
            corner,
            stride: surface.stride,
            brush,
        });
        true
    }
}

struct Draw<'a> {
    chunks: &'a Chunks,
    pixels: &'a mut [u32],
    /// Where the sprite's corner is in `pixels`. If that is off the canvas, it has wrapped round.
    corner: u32,
    stride: u32,
    brush: Brush,
}

impl Kernel for Draw<'_> {
    #[inline(always)]
    fn width(&self) -> usize {
        self.chunks.lanes
    }

    #[inline(always)]
    fn run<L: Lanes>(mut self, lanes: L) {
        let ([opaque, cutout], all, brush) =
            (self.chunks.ends, self.chunks.places.len(), self.brush);
        match brush.alpha {
            alpha if brush.adds && !brush.is_tinted() => self.blend(lanes, 0, all, Add(alpha)),
            _ if !brush.is_usual() => self.blend(lanes, 0, all, brush),
            255 => {
                self.blend(lanes, 0, opaque, Replace);
                self.blend(lanes, opaque, cutout, AlphaTest);
                self.blend(lanes, cutout, all, Over);
            }
            alpha if cutout == all => self.blend(lanes, 0, all, FadedAlphaTest(alpha)),
            alpha => self.blend(lanes, 0, all, Faded(alpha)),
        }
    }
}

impl Draw<'_> {
    #[inline(always)]
    fn blend<L: Lanes>(&mut self, lanes: L, from: usize, to: usize, rule: impl Rule) {
        if from == to {
            return;
        }
        let vectors = self.chunks.pixels.padded()[from * L::WIDTH..].chunks_exact(L::WIDTH);
        let (pixels, corner, stride) = (&mut *self.pixels, self.corner, self.stride);
        for (&[x, y], source) in self.chunks.places[from..to].iter().zip(vectors) {
            let at = corner.wrapping_add(u32::from(y) * stride + u32::from(x)) as usize;
            let below = &mut pixels[at..at + L::WIDTH];
            lanes.store(below, rule.apply(lanes, lanes.load(source), lanes.load(below)));
        }
    }
}
