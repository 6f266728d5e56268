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
//! Every draw can take one scalar path, in `pipeline.rs`. Each of its stages has a file:
//!
//! | Stage | Answers |
//! |---|---|
//! | `place` | Where on the canvas does the call land, and what is the way back to the image? |
//! | `spans` | Which pixels of each scanline does that shape cover, and how fully? |
//! | `sample` | Which texels does a pixel see, and what colour do they make? |
//! | `shade` | How does the global alpha fade that colour? |
//! | `composite` | How does it combine with the pixel below? |
//!
//! Where Chromium departs from the textbook, those files call on `chromium.rs`. `axis.rs` is part of
//! `place`, and `polygon.rs` of `spans`. The folder `fast` has shortcuts for common draws. Deleting
//! it would change no pixel.

mod aligned;
mod animated;
mod axis;
mod canvas;
mod chromium;
mod composite;
mod context;
mod fast;
mod image;
mod mode;
mod pipeline;
mod pixel;
mod place;
pub(crate) mod png;
mod polygon;
mod rect;
mod sample;
mod shade;
mod spans;
mod state;
mod transform;

pub use animated::AnimatedPng;
pub use canvas::{Canvas, Surface};
pub use context::{Call, Context, Target};
pub use fast::{Shortcut, SimdLevel};
pub use image::{Image, MAX_PIXELS, MAX_SIDE, Opacity, SizeError};
pub use mode::CompositeMode;
pub use pixel::{Color, ParseColorError};
pub use png::PngError;
pub use rect::{Rect, Size};
pub use state::{State, Style};
pub use transform::Transform;

pub(crate) use context::PackedCall;
pub(crate) use image::checked_area;
pub(crate) use transform::Interval;
