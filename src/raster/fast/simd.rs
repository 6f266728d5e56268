//! Runs a loop, written once, on the widest vectors that suit both the processor and the job.

use std::fmt;

use fearless_simd::{Level, dispatch, f64x2, prelude::*};
use fearless_simd::{f32x4, f32x8, f32x16, i32x4, i32x8, i32x16, u16x8, u16x16, u16x32};
use fearless_simd::{i16x8, i16x16, i16x32, u32x4, u32x8, u32x16};

/// The pixels in the widest vector. Tables and scratch rows are padded to a multiple of it.
pub(super) const WIDEST: usize = 16;

/// An instruction set that this processor has. All of them draw the same bytes.
#[derive(Clone, Copy)]
pub struct SimdLevel(Level);

impl SimdLevel {
    /// The best one, which a new canvas uses.
    pub fn best() -> Self {
        Self(Level::new())
    }

    /// Every one, best first.
    pub fn available() -> Vec<Self> {
        let best = Level::new();
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        let lower = [
            best.as_avx2().map(Level::Avx2),
            best.as_sse4_2().map(Level::Sse4_2),
            best.as_sse2().map(Level::Sse2),
        ];
        #[cfg(not(any(target_arch = "x86", target_arch = "x86_64")))]
        let lower = [None];
        let mut levels = vec![Self(best)];
        levels.extend(lower.into_iter().flatten().map(Self));
        #[cfg(feature = "portable-kernels")]
        levels.push(Self(Level::fallback()));
        levels.dedup_by_key(|level| level.name());
        levels
    }

    /// Its usual name, such as "AVX2".
    #[inline]
    pub fn name(self) -> &'static str {
        match self.0 {
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            Level::Avx512(_) => "AVX-512",
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            Level::Avx2(_) => "AVX2",
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            Level::Sse4_2(_) => "SSE4.2",
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            Level::Sse2(_) => "SSE2",
            #[cfg(target_arch = "aarch64")]
            Level::Neon(_) => "NEON",
            _ => "portable",
        }
    }

    /// The pixels in its widest vector.
    #[inline(always)]
    pub(super) fn lanes(self) -> usize {
        match self.0 {
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            Level::Avx512(_) => 16,
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            Level::Avx2(_) => 8,
            _ => 4,
        }
    }

    /// Runs `kernel` on the widest vectors that its rows can fill.
    ///
    /// The kernel is lent, and not moved. A move copies it in wide loads, which must wait until
    /// its narrow fields, and so all the pixels of the draw before, have reached the cache.
    #[inline(always)]
    pub(super) fn run(self, kernel: impl Kernel) {
        self.dispatch(&mut Some(kernel));
    }

    #[inline(never)]
    fn dispatch(self, lent: &mut Option<impl Kernel>) {
        dispatch!(self.0, simd => run_lent(simd, lent));
    }
}

impl fmt::Debug for SimdLevel {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

/// Four numbers as `f32`, all at once. One that is too large becomes infinite.
#[inline(always)]
pub(super) fn narrowed([x, y, w, h]: [f64; 4]) -> [f32; 4] {
    dispatch!(Level::baseline(), simd => {
        *f64x2::simd_from(simd, [x, y]).narrow(f64x2::simd_from(simd, [w, h]))
    })
}

#[inline(always)]
fn run_lent<S: Simd>(simd: S, lent: &mut Option<impl Kernel>) {
    if const { S::u32s::LEN == 4 } { run_apart(simd, lent) } else { run_widest(simd, lent) }
}

/// A kernel that needs no wider instructions would be inlined, and then its caller would save
/// registers for it at every level.
#[inline(never)]
fn run_apart<S: Simd>(simd: S, lent: &mut Option<impl Kernel>) {
    simd.vectorize(
        #[inline(always)]
        || run_widest(simd, lent),
    );
}

#[inline(always)]
fn run_widest<S: Simd, K: Kernel>(simd: S, lent: &mut Option<K>) {
    let Some(kernel) = lent.take() else { return };
    let width = kernel.width();
    if const { S::u32s::LEN >= 16 && K::MOST_LANES >= 16 } && width >= 16 {
        kernel.run(Vectors::<S, 16>(simd));
    } else if const { S::u32s::LEN >= 8 && K::MOST_LANES >= 8 } && width >= 8 {
        kernel.run(Vectors::<S, 8>(simd));
    } else if const { K::FEWEST_LANES >= 4 } || width >= 4 {
        kernel.run(Vectors::<S, 4>(simd));
    } else {
        kernel.run(Vectors::<S, 1>(simd));
    }
}

/// A loop over pixels, generic in the kind of vector.
///
/// `run` and all that it calls must be `#[inline(always)]`: only code that ends up inside
/// `dispatch!` may use the wider instructions.
pub(super) trait Kernel {
    /// It is built only for vectors within these limits.
    const FEWEST_LANES: usize = 4;
    const MOST_LANES: usize = WIDEST;

    /// The pixels in each of its rows.
    fn width(&self) -> usize;
    fn run<L: Lanes>(self, lanes: L);
}

/// A kind of vector: an instruction set, and a number of pixels to treat at once.
pub(super) trait Lanes: Copy {
    type Simd: Simd;
    /// One pixel in each lane.
    type Pixels: SimdInt<Self::Simd, Element = u32, ByteVector: SimdInt<Self::Simd>>;
    /// The same bits as twice as many 16-bit lanes.
    type Halves: SimdInt<
            Self::Simd,
            Element = u16,
            ByteVector = <Self::Pixels as SimdBase<Self::Simd>>::ByteVector,
        >;
    /// One `i32` for each pixel.
    type Ints: SimdInt<
            Self::Simd,
            Element = i32,
            ByteVector = <Self::Pixels as SimdBase<Self::Simd>>::ByteVector,
        >;
    /// One `f32` for each pixel.
    type Floats: SimdFloat<
            Self::Simd,
            Element = f32,
            ByteVector = <Self::Pixels as SimdBase<Self::Simd>>::ByteVector,
        >;
    /// `Halves`, with signs.
    type Shorts: SimdInt<
            Self::Simd,
            Element = i16,
            ByteVector = <Self::Pixels as SimdBase<Self::Simd>>::ByteVector,
        >;
    /// Pixels per vector.
    const WIDTH: usize;
    /// Whether the instruction set can cheaply store some of a vector's lanes and not others.
    const MASKED_STORES: bool = <Self::Simd as Simd>::u32s::LEN == 16;

    fn simd(self) -> Self::Simd;

    /// Rounds towards zero.
    fn truncate(self, values: Self::Floats) -> Self::Ints;

    /// For each pixel, the sum of the products of its two halves.
    fn dot(self, a: Self::Shorts, b: Self::Shorts) -> Self::Ints;

    /// The first `WIDTH` of `pixels`.
    #[inline(always)]
    fn load(self, pixels: &[u32]) -> Self::Pixels {
        match Self::WIDTH {
            1 => self.splat(pixels[0]),
            _ => Self::Pixels::from_slice(self.simd(), &pixels[..Self::WIDTH]),
        }
    }

    /// The left pixels of the first `WIDTH` pairs, and the right ones.
    #[inline(always)]
    fn load_pairs(self, pairs: &[u32]) -> (Self::Pixels, Self::Pixels) {
        self.load(pairs).deinterleave(self.load(&pairs[Self::WIDTH..]))
    }

    /// Overwrites the first `WIDTH` of `pixels`.
    #[inline(always)]
    fn store(self, pixels: &mut [u32], vector: Self::Pixels) {
        match Self::WIDTH {
            1 => pixels[0] = vector[0],
            _ => vector.store_slice(&mut pixels[..Self::WIDTH]),
        }
    }

    #[inline(always)]
    fn splat(self, pixel: u32) -> Self::Pixels {
        Self::Pixels::splat(self.simd(), pixel)
    }

    #[inline(always)]
    fn splat_halves(self, value: u16) -> Self::Halves {
        Self::Halves::splat(self.simd(), value)
    }

    #[inline(always)]
    fn splat_ints(self, value: i32) -> Self::Ints {
        Self::Ints::splat(self.simd(), value)
    }

    #[inline(always)]
    fn splat_float(self, value: f32) -> Self::Floats {
        Self::Floats::splat(self.simd(), value)
    }

    /// `first`, `first + 1` and so on.
    #[inline(always)]
    fn counting_from(self, first: i32) -> Self::Floats {
        Self::Floats::from_fn(self.simd(), |lane| lane as f32) + first as f32
    }

    /// The next float down from each positive value.
    #[inline(always)]
    fn just_below(self, values: Self::Floats) -> Self::Floats {
        (values.bitcast::<Self::Pixels>() - 1).bitcast()
    }

    /// All ones in the first `count` lanes, and zeros in the rest.
    #[inline(always)]
    fn first(self, count: u32) -> Self::Pixels {
        ((Self::Ints::from_fn(self.simd(), |lane| lane as i32) - count as i32) >> 31).bitcast()
    }

    /// The vector at `at`. What would lie past the end of `pixels` is zero.
    #[inline(always)]
    fn load_at(self, pixels: &[u32], at: usize) -> Self::Pixels {
        match pixels.get(at..at + Self::WIDTH) {
            Some(pixels) => self.load(pixels),
            None => {
                let mut padded = [0; WIDEST];
                copy_what_fits(&pixels[at..], &mut padded);
                self.load(&padded)
            }
        }
    }

    /// Overwrites the vector at `at`, as far as `pixels` go.
    #[inline(always)]
    fn store_at(self, pixels: &mut [u32], at: usize, vector: Self::Pixels) {
        match pixels.get_mut(at..at + Self::WIDTH) {
            Some(pixels) => self.store(pixels, vector),
            None => {
                let mut padded = [0; WIDEST];
                self.store(&mut padded, vector);
                copy_what_fits(&padded, &mut pixels[at..]);
            }
        }
    }

    /// For each lane, the pixel at `place(lane)`.
    #[inline(always)]
    fn gather(self, pixels: &[u32], place: impl Fn(usize) -> usize) -> Self::Pixels {
        // The `min` changes nothing, but unlike a bounds check it can be lifted out of a loop.
        let last = pixels.len().checked_sub(1).expect("there are pixels");
        Self::Pixels::from_fn(
            self.simd(),
            #[inline(always)]
            |lane| pixels[place(lane).min(last)],
        )
    }

    /// Whether reordering a vector's bytes is an instruction here, and not a loop.
    #[inline(always)]
    fn can_shuffle(self) -> bool {
        let level = self.simd().level();
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        let has_shuffle = level.as_sse4_2().is_some();
        #[cfg(not(any(target_arch = "x86", target_arch = "x86_64")))]
        let has_shuffle = !level.is_fallback();
        Self::WIDTH > 1 && has_shuffle
    }
}

#[cold]
#[inline(never)]
fn copy_what_fits(from: &[u32], to: &mut [u32]) {
    to.iter_mut().zip(from).for_each(|(to, from)| *to = *from);
}

#[derive(Clone, Copy)]
struct Vectors<S, const WIDTH: usize>(S);

macro_rules! lanes {
    ($width:literal, $pixels:ident, $halves:ident, $ints:ident, $floats:ident, $shorts:ident) => {
        impl<S: Simd> Lanes for Vectors<S, $width> {
            type Simd = S;
            type Pixels = $pixels<S>;
            type Halves = $halves<S>;
            type Ints = $ints<S>;
            type Floats = $floats<S>;
            type Shorts = $shorts<S>;
            const WIDTH: usize = $width;

            #[inline(always)]
            fn truncate(self, values: $floats<S>) -> $ints<S> {
                $ints::truncate_from(values)
            }

            #[inline(always)]
            fn dot(self, a: $shorts<S>, b: $shorts<S>) -> $ints<S> {
                a.pairwise_dot_product(b)
            }

            #[inline(always)]
            fn simd(self) -> S {
                self.0
            }
        }
    };
}

lanes!(16, u32x16, u16x32, i32x16, f32x16, i16x32);
lanes!(8, u32x8, u16x16, i32x8, f32x8, i16x16);
lanes!(4, u32x4, u16x8, i32x4, f32x4, i16x8);
// Rows under four pixels wide use one lane of the smallest vector.
lanes!(1, u32x4, u16x8, i32x4, f32x4, i16x8);
