//! Sprite sheets, text, and the [`DrawList`] in which a game describes a frame.
//!
//! ```
//! use blitcade::raster::{Color, Image, Rect, Size};
//! use blitcade::sprites::{DrawList, Sheet};
//!
//! let sheet = Sheet::new(Image::from_fn(16, 8, |x, _| [Color::BLACK, Color::WHITE][x / 8])?);
//! let snowball = sheet.sprite(Rect::new(8, 0, 8, 8));
//!
//! let mut list = DrawList::new();
//! list.fill(Rect::new(0, 0, 64, 32), Color::rgb(0x224466));
//! list.sprite(&snowball, 10, 12);
//! assert_eq!(list.to_image(Size::new(64, 32))?.pixel(10, 12), 0xffff_ffff);
//! # Ok::<(), blitcade::raster::SizeError>(())
//! ```
//!
//! Sprites and text draw on a [`Canvas`](crate::raster::Canvas) in just the same way.

mod animation;
#[cfg(feature = "json")]
mod atlas;
mod bands;
mod damage;
mod draw;
mod draw_list;
mod font;
mod layer;
mod render;
mod sheet;
mod short_text;
pub mod theme;

pub use animation::Animation;
#[cfg(feature = "json")]
pub use atlas::{Atlas, AtlasError};
pub use damage::Damage;
pub use draw_list::{DrawList, Recorded, Recording};
pub use font::{Font, Glyphs};
pub use layer::Layer;
pub use sheet::{OffSheet, Sheet, Sprite};
pub use short_text::ShortText;
