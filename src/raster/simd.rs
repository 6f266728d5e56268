//! Runs a loop, written once, on the widest vectors that suit both the processor and the job.

use std::fmt;

use fearless_simd::{Level, dispatch, prelude::*};
use fearless_simd::{u16x8, u16x16, u16x32, u32x4, u32x8, u32x16};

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

    /// Runs `kernel` on the widest vectors that its rows can fill.
    #[inline(always)]
    pub(super) fn run(self, kernel: impl Kernel) {
        dispatch!(self.0, simd => run_widest(simd, kernel));
    }
}

impl fmt::Debug for SimdLevel {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

#[inline(always)]
fn run_widest<S: Simd>(simd: S, kernel: impl Kernel) {
    let width = kernel.width();
    if const { S::u32s::LEN >= 16 } && width >= 16 {
        kernel.run(Vectors::<S, 16>(simd));
    } else if const { S::u32s::LEN >= 8 } && width >= 8 {
        kernel.run(Vectors::<S, 8>(simd));
    } else if width >= 4 {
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
    /// Pixels per vector.
    const WIDTH: usize;
    /// Whether the instruction set can cheaply store some of a vector's lanes and not others.
    const MASKED_STORES: bool = <Self::Simd as Simd>::u32s::LEN == 16;

    fn simd(self) -> Self::Simd;

    /// The first `WIDTH` of `pixels`.
    #[inline(always)]
    fn load(self, pixels: &[u32]) -> Self::Pixels {
        match Self::WIDTH {
            1 => self.splat(pixels[0]),
            _ => Self::Pixels::from_slice(self.simd(), &pixels[..Self::WIDTH]),
        }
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

    /// Whether reordering a vector's bytes is an instruction here, and not a loop.
    #[inline(always)]
    fn can_shuffle(self) -> bool {
        Self::WIDTH > 1 && !matches!(SimdLevel(self.simd().level()).name(), "SSE2" | "portable")
    }
}

#[derive(Clone, Copy)]
struct Vectors<S, const WIDTH: usize>(S);

macro_rules! lanes {
    ($width:literal, $pixels:ident, $halves:ident) => {
        impl<S: Simd> Lanes for Vectors<S, $width> {
            type Simd = S;
            type Pixels = $pixels<S>;
            type Halves = $halves<S>;
            const WIDTH: usize = $width;

            #[inline(always)]
            fn simd(self) -> S {
                self.0
            }
        }
    };
}

lanes!(16, u32x16, u16x32);
lanes!(8, u32x8, u16x16);
lanes!(4, u32x4, u16x8);
// Rows under four pixels wide use one lane of the smallest vector.
lanes!(1, u32x4, u16x8);
