//! Vectors of pixels that wait to be sampled, when their texels may lie anywhere.
//!
//! Fetching a vector's texels lane by lane is slow. So `turn` first notes where they are, for
//! many vectors; one plain loop then copies them all side by side; and a last loop blends them.

use std::cell::RefCell;

use fearless_simd::prelude::*;

use super::blend::{Brush, Channels, in_both_halves};
use super::scanlines::Scanlines;
use super::simd::Lanes;

pub(super) const PIXELS: usize = 256;

/// How a pixel comes of its texels.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Mix {
    /// It has none: it is this colour.
    Color(u32),
    Nearest,
    Bilinear,
}

#[repr(align(64))]
pub(super) struct Scratch {
    /// For each vector the places of its texels, and if it is bilinear then those of the row below.
    places: [u32; 2 * PIXELS],
    /// The texel from each place, and if it is bilinear then the one to the right.
    pub texels: [u32; 4 * PIXELS],
    /// Across in the low half, and down in the high.
    weights: [u32; PIXELS],
    /// All ones for the pixels that are drawn at all, and for those that may not be wholly covered.
    inside: [u32; PIXELS],
    near_edge: [u32; PIXELS],
    /// The first pixel of each vector, on the canvas.
    corners: [[i32; 2]; PIXELS / 4],
}

/// Lends room that is kept between draws, since clearing it would cost a small sprite dear.
#[inline]
pub(super) fn with_scratch(work: impl FnOnce(&mut Scratch)) {
    const EMPTY: Scratch = Scratch {
        places: [0; _],
        texels: [0; _],
        weights: [0; _],
        inside: [0; _],
        near_edge: [0; _],
        corners: [[0; 2]; _],
    };
    thread_local!(static SCRATCH: RefCell<Scratch> = const { RefCell::new(EMPTY) });
    SCRATCH.with_borrow_mut(work);
}

pub(super) struct Batch<'a> {
    pub scratch: &'a mut Scratch,
    pub canvas: &'a mut [u32],
    pub stride: u32,
    pub texels: &'a [u32],
    pub mix: Mix,
    pub brush: Brush,
}

/// One vector of pixels.
#[derive(Clone, Copy)]
pub(super) struct Vector<L: Lanes> {
    pub corner: [i32; 2],
    pub upper: L::Pixels,
    pub lower: L::Pixels,
    pub weights: L::Pixels,
    pub inside: L::Pixels,
    pub near_edge: L::Pixels,
}

impl Batch<'_> {
    /// How many vectors it holds.
    #[inline(always)]
    pub fn capacity<L: Lanes>(&self) -> usize {
        PIXELS / L::WIDTH
    }

    /// Makes this its `n`th vector.
    #[inline(always)]
    pub fn set<L: Lanes>(&mut self, lanes: L, n: usize, vector: Vector<L>) {
        let (scratch, n) = (&mut *self.scratch, n % (PIXELS / L::WIDTH));
        scratch.corners[n] = vector.corner;
        lanes.store(&mut scratch.inside[n * L::WIDTH..], vector.inside);
        lanes.store(&mut scratch.near_edge[n * L::WIDTH..], vector.near_edge);
        if self.mix == Mix::Bilinear {
            lanes.store(&mut scratch.places[2 * n * L::WIDTH..], vector.upper);
            lanes.store(&mut scratch.places[(2 * n + 1) * L::WIDTH..], vector.lower);
            lanes.store(&mut scratch.weights[n * L::WIDTH..], vector.weights);
        } else {
            lanes.store(&mut scratch.places[n * L::WIDTH..], vector.upper);
        }
    }

    /// Draws its first `count` vectors.
    #[inline(always)]
    pub fn draw<L: Lanes>(&mut self, lanes: L, count: usize, outline: &Scanlines) {
        let Self { scratch, canvas, stride, texels, mix, brush } = self;
        let (Scratch { places, texels: fetched, weights, inside, near_edge, corners }, count) =
            (&mut **scratch, count.min(PIXELS / L::WIDTH));
        match *mix {
            Mix::Color(_) => {}
            Mix::Nearest => fetch::<1>(texels, &places[..count * L::WIDTH], fetched),
            _ => fetch::<2>(texels, &places[..2 * count * L::WIDTH], fetched),
        }
        for n in 0..count {
            let sample = match *mix {
                Mix::Color(pixel) => lanes.splat(pixel),
                Mix::Nearest => lanes.load(&fetched[n * L::WIDTH..]),
                _ => bilinear(
                    lanes,
                    &fetched[4 * n * L::WIDTH..][..4 * L::WIDTH],
                    lanes.load(&weights[n * L::WIDTH..]),
                ),
            };
            let mut color = brush.shade(lanes, sample & lanes.load(&inside[n * L::WIDTH..]));
            let [x, y] = corners[n];
            // Coverage is slow to find, and most sprites are empty along most of their edge.
            if !(color & lanes.load(&near_edge[n * L::WIDTH..])).simd_eq(0).all_true() {
                color =
                    brush.cover(lanes, color, in_both_halves::<L>(outline.coverage(lanes, x, y)));
            }
            let at = (y as u32 * *stride + x as u32) as usize;
            lanes.store_at(canvas, at, brush.composite(lanes, color, lanes.load_at(canvas, at)));
        }
    }
}

/// Copies `N` texels from each place. It stays out of line, where the compiler leaves it scalar.
#[inline(never)]
fn fetch<const N: usize>(texels: &[u32], places: &[u32], fetched: &mut [u32]) {
    let Some(last) = texels.len().checked_sub(N) else { return };
    for (places, fetched) in places.as_chunks::<4>().0.iter().zip(fetched.chunks_exact_mut(4 * N)) {
        for (&place, fetched) in places.iter().zip(fetched.chunks_exact_mut(N)) {
            assert!(place as usize <= last, "every place is among the texels");
            fetched.copy_from_slice(&texels[place as usize..place as usize + N]);
        }
    }
}

#[inline(always)]
fn bilinear<L: Lanes>(lanes: L, pairs: &[u32], weights: L::Pixels) -> L::Pixels {
    let ((a, b), (c, d)) = (lanes.load_pairs(pairs), lanes.load_pairs(&pairs[2 * L::WIDTH..]));
    let (a, b, c, d) =
        (Channels::<L>::of(a), Channels::<L>::of(b), Channels::<L>::of(c), Channels::<L>::of(d));
    let across = in_both_halves::<L>(weights & 0xffff);
    let blue_red = fine_down(
        lanes,
        fine_across::<L>(a.blue_red, b.blue_red, across),
        fine_across::<L>(c.blue_red, d.blue_red, across),
        weights,
    );
    let green_alpha = fine_down(
        lanes,
        fine_across::<L>(a.green_alpha, b.green_alpha, across),
        fine_across::<L>(c.green_alpha, d.green_alpha, across),
        weights,
    );
    Channels::<L> { blue_red, green_alpha }.over_256()
}

/// The first half of `chromium::fine_bilinear` comes to `(left << 7) + (weight * rise + 384) >> 9`.
/// With the weight in three parts, no product needs more than 16 bits.
#[inline(always)]
fn fine_across<L: Lanes>(left: L::Halves, right: L::Halves, weight: L::Halves) -> L::Halves {
    let rise = right - left;
    let low: L::Shorts = (rise * (weight & 127)).bitcast();
    let middle: L::Shorts = (rise * (weight >> 7 & 3)).bitcast();
    (left << 7) + rise * (weight >> 9) + ((middle + (low >> 7) + 3) >> 2).bitcast::<L::Halves>()
}

/// Its second half, short of the last shift.
#[inline(always)]
fn fine_down<L: Lanes>(
    lanes: L,
    top: L::Halves,
    bottom: L::Halves,
    weights: L::Pixels,
) -> L::Halves {
    let (rise, weight) = ((bottom - top).bitcast(), weights & 0xffff_0000 ^ 0x8000_0000);
    let low: L::Pixels = (lanes.dot(rise, (weight >> 16).bitcast()) + 16384).bitcast();
    let high: L::Pixels = (lanes.dot(rise, weight.bitcast()) + 16384).bitcast();
    top + bottom + (low >> 15 & 0xffff | high << 1 & 0xffff_0000).bitcast::<L::Halves>() + 128
}
