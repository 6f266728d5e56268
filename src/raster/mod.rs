//! Pixels, images, PNG files and the [`Canvas`] that draws on them.
//!
//! ```
//! use blitcade::raster::{Color, Image};
//!
//! let sheet = Image::from_fn(2, 1, |x, _| [Color::BLACK, Color::WHITE][x])?;
//! let mut frame = Image::new(8, 8)?;
//! let mut canvas = frame.canvas();
//! canvas.set_image_smoothing(false);
//! // Crop the white pixel, and enlarge it to 4x4 at (2, 2).
//! canvas.draw_image(&sheet, 1., 0., 1., 1., 2., 2., 4., 4.);
//! assert_eq!(frame.pixel(3, 3), 0xffff_ffff);
//! assert_eq!(frame.pixel(1, 1), 0);
//! # Ok::<(), blitcade::raster::SizeError>(())
//! ```
//!
//! # How a draw works
//!
//! 1. `placement` turns the nine arguments into the pixels to cover, and a `mapping` from those
//!    back to the image.
//! 2. `sample` reads the image through that mapping, a few rows at a time.
//! 3. `rows` lays the samples on the canvas, with the arithmetic of `blend`.
//!
//! An unscaled draw needs no samples, so it goes from the first step straight to the third.

mod animated;
mod blend;
mod canvas;
mod coverage;
mod image;
mod mapping;
mod margins;
mod paint;
mod pixel;
mod placement;
mod png;
mod rect;
mod rows;
mod sample;
mod simd;
mod source;
mod stretch;
mod transform;

pub use animated::AnimatedPng;
pub use canvas::Canvas;
pub use image::{Image, MAX_PIXELS, MAX_SIDE, Opacity, SizeError};
pub use pixel::{Color, ParseColorError};
pub use png::PngError;
pub use rect::{Rect, Size};
pub use simd::SimdLevel;

pub(crate) use margins::Margins;
pub(crate) use paint::Style;
