//! For a sprite with large gaps in it, or one that is opaque but for a soft edge.
//!
//! It is cut once into *chunks* of one vector each. Empty stretches get no chunk, and the rest are
//! sorted by opacity. Drawing is then a few plain loops, with no thought of rows.
//!
//! Rows are quicker vector for vector, since the processor can guess where the next one is and
//! fetch it early. So most sprites have no chunks.

use super::SimdLevel;
use super::blend::{Add, AlphaTest, Brush, Faded, FadedAlphaTest, Over, Replace, Rule};
use super::simd::{Kernel, Lanes, WIDEST};
use crate::raster::aligned::AlignedBuffer;
use crate::raster::{Image, Opacity, Rect, Size, Surface};

/// With fewer chunks than this, a second loop costs more than its cheaper rule saves.
const FEWEST_TO_SORT: usize = 24;
/// In the units of [`cost`].
const COST_OF_STARTING: usize = 100;

pub(super) struct Chunks {
    lanes: usize,
    /// Where each chunk goes, from the corner of the sprite's ink.
    places: Box<[[u16; 2]]>,
    pixels: AlignedBuffer,
    /// Where the blocks end, where the opaque chunks do, and the cut-out ones. The rest are soft.
    /// A block is opaque chunks side by side that would fill the widest vector.
    ends: [usize; 3],
    size: Size,
}

impl Chunks {
    /// Cuts up the `ink` of an image: the box around a sprite's pixels that are not empty.
    /// `None` if plain rows would be as quick.
    pub fn if_quicker(image: &Image, ink: Rect, level: SimdLevel) -> Option<Self> {
        let lanes = level.lanes();
        let mut chunks = cut(image, ink, lanes);
        // Rows need no padding, so an opaque sprite stays opaque in them.
        let worst = chunks.iter().map(|chunk| Opacity::of(chunk.texels)).max()?;
        let in_rows = (ink.w as usize).div_ceil(lanes) * ink.h as usize * cost(worst);
        // A wider vector that is not foreseen waits for more memory.
        let in_chunks: usize = chunks.iter().map(|chunk| cost(chunk.opacity) + 1 + lanes / 4).sum();
        (in_chunks + COST_OF_STARTING < in_rows).then_some(())?;

        let blocks = take_blocks(&mut chunks, lanes);
        let [opaque, cutout] = sort(&mut chunks);
        let ends = [0, opaque, cutout].map(|end| blocks.len() + end);
        let chunks = [blocks, chunks].concat();
        let mut pixels = AlignedBuffer::default();
        for (vector, Chunk { texels, .. }) in
            pixels.reserve(chunks.len() * lanes).chunks_mut(lanes).zip(&chunks)
        {
            vector[..texels.len()].copy_from_slice(texels);
        }
        Some(Self {
            lanes,
            places: chunks.iter().map(|chunk| chunk.place).collect(),
            pixels,
            ends,
            size: ink.size(),
        })
    }

    /// Draws what is `visible` of the sprite, with the corner of its ink at (`x`, `y`). If that
    /// would be slow, or a chunk would leave the buffer, it draws nothing and says so.
    ///
    /// The empty end of a chunk writes pixels back as they were, so it may leave the clip.
    #[inline(always)]
    pub fn draw(
        &self,
        level: SimdLevel,
        surface: &mut Surface,
        [x, y]: [i32; 2],
        visible: Rect,
        brush: Brush,
    ) -> bool {
        let (stride, end) =
            (surface.stride, surface.offset(visible.x + visible.w, visible.y + visible.h - 1));
        if visible.encloses(self.size.at(x, y)) && end + WIDEST <= surface.pixels.len() {
            let corner = surface.offset(x, y);
            let pixels = &mut surface.pixels[corner..];
            level.run(Draw { chunks: self, pixels, stride, brush });
            return true;
        }
        // Each chunk is looked at, visible or not. None may begin before the buffer.
        let is_worth_it = ((2 * self.places.len() * self.lanes) as u64) < visible.area()
            && (x >= 0 || visible.y > 0 && stride >= WIDEST as u32);
        if is_worth_it {
            level.run(DrawPart {
                chunks: self,
                pixels: surface.pixels,
                stride,
                corner: [x, y],
                visible,
                brush,
            });
        }
        is_worth_it
    }
}

/// How long a vector takes to draw, in no particular unit.
fn cost(opacity: Opacity) -> usize {
    match opacity {
        Opacity::Opaque => 3,
        Opacity::Cutout => 4,
        Opacity::Soft => 7,
    }
}

#[derive(Clone, Copy)]
struct Chunk<'a> {
    opacity: Opacity,
    place: [u16; 2],
    /// At the end of a row, there are too few to fill a vector.
    texels: &'a [u32],
}

/// Along each row, a chunk begins at each pixel that is neither empty nor in the chunk before.
fn cut(image: &Image, ink: Rect, lanes: usize) -> Vec<Chunk<'_>> {
    let mut chunks = Vec::new();
    for y in 0..ink.h {
        let (row, mut x) =
            (&image.row((ink.y + y) as usize)[ink.x as usize..ink.right() as usize], 0);
        while let Some(gap) = row.get(x..).and_then(|rest| rest.iter().position(|&it| it != 0)) {
            x += gap;
            let texels = &row[x..row.len().min(x + lanes)];
            let padding = if texels.len() < lanes { Opacity::Cutout } else { Opacity::Opaque };
            chunks.push(Chunk {
                opacity: Opacity::of(texels).max(padding),
                place: [x as u16, y as u16],
                texels,
            });
            x += lanes;
        }
    }
    chunks
}

/// Sorts chunks by opacity. Returns where the opaque ones end, and the cut-out ones.
fn sort(chunks: &mut [Chunk]) -> [usize; 2] {
    let worst = chunks.iter().map(|chunk| chunk.opacity).max();
    // A class with few chunks joins the next, and so saves a loop.
    for (class, next) in [(Opacity::Opaque, Opacity::Cutout), (Opacity::Cutout, Opacity::Soft)] {
        let count = chunks.iter().filter(|chunk| chunk.opacity == class).count();
        if Some(class) < worst && count < FEWEST_TO_SORT {
            chunks
                .iter_mut()
                .filter(|chunk| chunk.opacity == class)
                .for_each(|chunk| chunk.opacity = next);
        }
    }
    chunks.sort_by_key(|chunk| chunk.opacity);
    [Opacity::Opaque, Opacity::Cutout]
        .map(|class| chunks.partition_point(|chunk| chunk.opacity <= class))
}

/// Takes out the runs of opaque chunks that make whole blocks, if that is most of them.
fn take_blocks<'a>(chunks: &mut Vec<Chunk<'a>>, lanes: usize) -> Vec<Chunk<'a>> {
    let per_block = WIDEST / lanes;
    let is_block = |run: &[Chunk]| {
        let [x, y] = run[0].place;
        run.iter()
            .zip((x..).step_by(lanes))
            .all(|(chunk, x)| chunk.opacity == Opacity::Opaque && chunk.place == [x, y])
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
    /// From the corner of the ink on.
    pixels: &'a mut [u32],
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
        let vectors = self.chunks.pixels[from * L::WIDTH..].chunks_exact(L::WIDTH);
        let (pixels, stride) = (&mut *self.pixels, self.stride);
        for (&[x, y], source) in self.chunks.places[from..to].iter().zip(vectors) {
            let at = (u32::from(y) * stride + u32::from(x)) as usize;
            let below = &mut pixels[at..at + L::WIDTH];
            lanes.store(below, rule.apply(lanes, lanes.load(source), lanes.load(below)));
        }
    }

    #[inline(always)]
    fn copy_blocks<L: Lanes>(&mut self, _: L, end: usize) {
        if end == 0 {
            return;
        }
        let (pixels, stride) = (&mut *self.pixels, self.stride);
        let places = self.chunks.places[..end].chunks_exact(WIDEST / L::WIDTH);
        for (places, block) in places.zip(self.chunks.pixels.as_chunks::<WIDEST>().0) {
            let at = (u32::from(places[0][1]) * stride + u32::from(places[0][0])) as usize;
            pixels[at..at + WIDEST].copy_from_slice(block);
        }
    }
}

/// Like [`Draw`], but it asks of each chunk how much is visible.
struct DrawPart<'a> {
    chunks: &'a Chunks,
    pixels: &'a mut [u32],
    stride: u32,
    corner: [i32; 2],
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
        let Self { chunks, pixels, stride, corner, visible, brush } = self;
        for (&[x, y], source) in chunks.places.iter().zip(chunks.pixels.chunks_exact(L::WIDTH)) {
            let (x, y) = (corner[0] + i32::from(x), corner[1] + i32::from(y));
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
