//! For a sprite that is wholly visible, and lands texel for pixel.
//!
//! The sprite is cut once into *chunks* of one vector each. Empty stretches get no chunk, and the
//! rest are sorted by opacity. Drawing is then a few plain loops, with no thought of rows.

use super::SimdLevel;
use super::blend::{Add, AlphaTest, Brush, Faded, FadedAlphaTest, Over, Replace, Rule};
use super::crops::{Crop, Key, LARGEST_CROP, Resize};
use super::simd::{Kernel, Lanes, WIDEST};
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
    /// Where the blocks end, where the opaque chunks do, and the cut-out ones. The rest are soft.
    /// A block is opaque chunks side by side that would fill the widest vector.
    ends: [usize; 3],
    /// How far right of the corner, and below it, any chunk reaches.
    reach: [u32; 2],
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
    let (area, lanes) = (size.at(0, 0).area(), level.lanes().min(if size.w > 8 { 16 } else { 8 }));
    if area > largest || size.w.max(size.h) > 4096 {
        return None;
    }
    let make = move || {
        Some(Crop::Chunks(match resize == Resize::NONE {
            true => Chunks::new(image, source, lanes),
            false => Chunks::new(&resized(image, source, resize, level)?, size.at(0, 0), lanes),
        }))
    };
    match image.crops()?.get(
        Key::new(source.to_array(), resize, level.lanes()),
        area,
        visible.area(),
        make,
    )? {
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
        let mut blocks = take_blocks(&mut chunks, lanes);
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
        let [opaque, cutout] = [Opacity::Opaque, Opacity::Cutout]
            .map(|class| chunks.partition_point(|it| it.0 <= class));
        let ends = [0, opaque, cutout].map(|end| blocks.len() + end);
        blocks.append(&mut chunks);
        let chunks = blocks;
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
            ends,
            reach: [
                (ink.right() - source.x) as u32 + lanes as u32,
                (ink.bottom() - source.y).max(1) as u32 - 1,
            ],
            ink: ink.moved(-source.x, -source.y),
            opacity,
        }
    }

    /// Draws the sprite at `place`, unless enough of it is outside `visible` for rows to be quicker.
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
        if visible == place || visible.encloses(ink) {
            return self.draw_whole(surface, level, [place.x, place.y], brush);
        }
        // A chunk that begins left of the canvas must not begin before the buffer.
        let is_worth_it = ((2 * self.places.len() * self.lanes) as u64) < visible.area()
            && (ink.x >= 0 || visible.y > 0 && surface.stride >= WIDEST as u32);
        if is_worth_it {
            level.run(DrawPart {
                chunks: self,
                pixels: surface.pixels,
                stride: surface.stride,
                place,
                visible,
                brush,
            });
        }
        is_worth_it
    }

    /// Draws the sprite, whose ink is all visible. The empty end of a chunk writes pixels back as
    /// they were, so it may leave the clip. It must not leave the buffer, and if it would this
    /// draws nothing and says so.
    #[inline(always)]
    pub fn draw_whole(
        &self,
        surface: &mut Surface,
        level: SimdLevel,
        [x, y]: [i32; 2],
        brush: Brush,
    ) -> bool {
        let (stride, [right, down]) = (surface.stride, self.reach);
        let corner = (y as u32).wrapping_mul(stride).wrapping_add(x as u32);
        let fits = corner.wrapping_add(down.wrapping_mul(stride)).wrapping_add(right) as usize
            <= surface.pixels.len();
        if fits {
            level.run(Draw { chunks: self, pixels: surface.pixels, corner, stride, brush });
        }
        fits
    }
}

type Chunk<'a> = (Opacity, [u16; 2], &'a [u32]);

/// Takes out the runs of opaque chunks that make whole blocks, if that is most of them.
fn take_blocks<'a>(chunks: &mut Vec<Chunk<'a>>, lanes: usize) -> Vec<Chunk<'a>> {
    let per_block = WIDEST / lanes;
    let is_block = |run: &[Chunk]| {
        let [x, y] = run[0].1;
        run.iter()
            .zip((x..).step_by(lanes))
            .all(|(chunk, x)| chunk.0 == Opacity::Opaque && chunk.1 == [x, y])
    };
    let (mut blocks, mut others, mut rest) = (Vec::new(), Vec::new(), &chunks[..]);
    while !rest.is_empty() {
        let (taken, count) = if rest.get(..per_block).is_some_and(is_block) {
            (&mut blocks, per_block)
        } else {
            (&mut others, 1)
        };
        taken.extend(&rest[..count]);
        rest = &rest[count..];
    }
    if blocks.len() <= others.len() {
        return Vec::new();
    }
    *chunks = others;
    blocks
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
        let ([blocks, opaque, cutout], all, brush) =
            (self.chunks.ends, self.chunks.places.len(), self.brush);
        match brush.alpha {
            alpha if brush.adds && !brush.is_tinted() => self.blend(lanes, 0, all, Add(alpha)),
            _ if !brush.is_usual() => self.blend(lanes, 0, all, brush),
            255 => {
                self.copy_blocks(lanes, blocks);
                self.blend(lanes, blocks, opaque, Replace);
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

    #[inline(always)]
    fn copy_blocks<L: Lanes>(&mut self, _: L, end: usize) {
        if end == 0 {
            return;
        }
        let (pixels, corner, stride) = (&mut *self.pixels, self.corner, self.stride);
        let places = self.chunks.places[..end].chunks_exact(WIDEST / L::WIDTH);
        for (places, block) in places.zip(self.chunks.pixels.padded().as_chunks::<WIDEST>().0) {
            let at = corner.wrapping_add(u32::from(places[0][1]) * stride + u32::from(places[0][0]))
                as usize;
            pixels[at..at + WIDEST].copy_from_slice(block);
        }
    }
}

/// Like [`Draw`], but it asks of each chunk how much is visible.
struct DrawPart<'a> {
    chunks: &'a Chunks,
    pixels: &'a mut [u32],
    stride: u32,
    place: Rect,
    visible: Rect,
    brush: Brush,
}

impl Kernel for DrawPart<'_> {
    #[inline(always)]
    fn width(&self) -> usize {
        self.chunks.lanes
    }

    #[inline(always)]
    fn run<L: Lanes>(self, lanes: L) {
        let Self { chunks, pixels, stride, place, visible, brush } = self;
        for (&[x, y], source) in
            chunks.places.iter().zip(chunks.pixels.padded().chunks_exact(L::WIDTH))
        {
            let (x, y) = (place.x + i32::from(x), place.y + i32::from(y));
            let (left, right) = (visible.x - x, visible.x + visible.w - x);
            if (y - visible.y).cast_unsigned() < visible.h as u32
                && left < L::WIDTH as i32
                && right > 0
            {
                let source = lanes.load(source)
                    & lanes.first(right as u32)
                    & !lanes.first(left.max(0) as u32);
                let at = (y as u32 * stride).wrapping_add(x as u32) as usize;
                lanes.store_at(pixels, at, brush.apply(lanes, source, lanes.load_at(pixels, at)));
            }
        }
    }
}
