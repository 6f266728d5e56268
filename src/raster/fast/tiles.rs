//! For sprites of one size that stand side by side in a list, such as a row of a tile map.
//!
//! Only the first is placed and clipped. For each of the rest it is enough to find its pixels.

use arrayvec::ArrayVec;

use super::blend::{AlphaTest, Over, Replace, Rule};
use super::crops::Key;
use super::pair::Pair;
use super::rows::{BlendRows, Target};
use super::simd::{Kernel, Lanes};
use super::source::{Rows, Source, row_span};
use super::tolerance::Tolerance;
use super::{Shortcut, SimdLevel, blit, grid};
use crate::raster::{Image, Opacity, PackedCall, Surface};

/// A longer row is drawn in parts.
const MOST_TILES: usize = 256;

/// A tile must fill the smallest vector.
const NARROWEST: i32 = 4;

/// A glance that rules out nearly all that is no row.
#[inline(always)]
pub(super) fn may_be_a_row(calls: &[PackedCall]) -> bool {
    matches!(calls, [a, b, _, c, ..] if c.destination[1] == a.destination[1]
        && b.destination[0] == a.destination[0] + a.destination[2])
}

/// Draws the row that `calls` begin with, and returns its length.
#[inline(never)]
pub(super) fn draw(
    surface: &mut Surface,
    level: SimdLevel,
    image: &Image,
    calls: &[PackedCall],
) -> Option<usize> {
    let (first, summary) = (&calls[0], &surface.summary);
    let [x, y, w, h] = first.destination;
    // Whole numbers add up exactly, so each tile is as far astray as the first.
    grid::whole([x, w].map(f64::from)).filter(|_| summary.brush.is_usual())?;
    let (landing, size) = (summary.landing([x, y]), summary.whole_size([w, h])?);
    let place = summary.place(landing.corner, size);
    let visible =
        place.intersection(summary.area).filter(|it| it.w == size.w && it.w >= NARROWEST)?;
    let room = ((summary.area.right() - place.x) / size.w) as usize;
    let (calls, mut tiles) = (&calls[..room.min(calls.len()).min(MOST_TILES)], ArrayVec::new());

    // The pixels come from the image itself, or else from its copies.
    let [.., sw, sh] = first.source;
    let (stride, opacity);
    // The copy of a narrow one is padded, and so is no tile.
    if (sw < 8.0 || blit::is_quickest(image, first.source)) && summary.keeps_size([sw, sh], [w, h])
    {
        Tolerance::own_size(false, size, image.size(), summary.smoothing)
            .allows(summary, landing.stray)
            .then_some(())?;
        (stride, opacity) = (image.width() as u32, image.opacity());
        let (rows, size) = (Rows::of(image), Pair::new(size.w, size.h));
        collect(calls, &mut tiles, |[x, y, w, h]| {
            (Pair::of_bits([w, h]) == Pair::of_bits([sw, sh])).then_some(())?;
            blit::corner_in(image, [x, y], size)
                .map(Pair::halves)
                .map(|[x, y]| rows.from(x, y).pixels)
        });
    } else {
        let (crops, variant) = (image.crops()?.table()?, summary.variant);
        (stride, opacity) =
            (size.w as u32, crops.sprite(Key::new(first.source, [w, h], variant))?.tile?);
        collect(calls, &mut tiles, |source| {
            let sprite = crops.sprite(Key::new(source, [w, h], variant))?;
            (sprite.tile == Some(opacity) && sprite.tolerance.allows(summary, landing.stray))
                .then_some(&sprite.pixels)
        });
    }
    (!tiles.is_empty()).then_some(())?;
    let (tiles, skipped) = (&tiles[..], visible.y - place.y);
    surface.last_shortcut = Some(Shortcut::Tiles);
    let target = surface.rows(visible, level);
    match opacity {
        Opacity::Opaque => level.run(Tiles { target, tiles, stride, skipped, rule: Replace }),
        Opacity::Cutout => level.run(Tiles { target, tiles, stride, skipped, rule: AlphaTest }),
        Opacity::Soft => level.run(Tiles { target, tiles, stride, skipped, rule: Over }),
    }
    Some(tiles.len())
}

/// Puts the pixels of each source in `tiles`, for as long as the row goes on.
#[inline(always)]
fn collect<'a>(
    calls: &[PackedCall],
    tiles: &mut ArrayVec<&'a [u32], MOST_TILES>,
    pixels_of: impl Fn([f32; 4]) -> Option<&'a [u32]>,
) {
    let PackedCall { destination: [mut x, y, w, h], batch, .. } = calls[0];
    for call in calls {
        let is_next =
            bits(call.destination, call.alpha, call.batch) == bits([x, y, w, h], 1.0, batch);
        let Some(pixels) = is_next.then(|| pixels_of(call.source)).flatten() else { break };
        tiles.push(pixels);
        x += w;
    }
}

/// Three words are quicker to compare than six numbers.
#[inline(always)]
fn bits([x, y, w, h]: [f32; 4], alpha: f32, batch: u32) -> (Pair, Pair, Pair) {
    (Pair::of_bits([x, y]), Pair::of_bits([w, h]), Pair::of_bits([alpha, f32::from_bits(batch)]))
}

struct Tiles<'a, R> {
    /// That of the first tile.
    target: Target<'a>,
    tiles: &'a [&'a [u32]],
    stride: u32,
    /// The rows at the top of each that are not visible.
    skipped: i32,
    rule: R,
}

impl<R: Rule> Kernel for Tiles<'_, R> {
    #[inline(always)]
    fn width(&self) -> usize {
        self.target.width as usize
    }

    #[inline(always)]
    fn run<L: Lanes>(self, lanes: L) {
        let Self { target, tiles, stride, skipped, rule } = self;
        // Each row of the canvas is done from end to end, which runs straight through memory. It is
        // as if the tiles' rows were those of one narrow image.
        for y in 0..target.height {
            let source = Across { tiles, start: (y + skipped as u32) * stride };
            let pixels = &mut target.pixels[(y * target.stride) as usize..];
            BlendRows { target: Target { pixels, stride: target.width, ..target }, source, rule }
                .run(lanes);
        }
    }
}

/// One row of each tile.
#[derive(Clone, Copy)]
struct Across<'a> {
    tiles: &'a [&'a [u32]],
    start: u32,
}

impl<'a> Source for Across<'a> {
    type Row = &'a [u32];

    #[inline(always)]
    fn next_row(&mut self, _y: u32, _height: u32, width: usize) -> Option<&'a [u32]> {
        Some(&self.tiles.split_off_first()?[row_span(self.start, 1, width)])
    }
}
