//! Sprite sheets, and the [`DrawList`] in which a game describes a frame.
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

mod animation;
mod draw_list;
mod render;
mod sheet;
mod text;
pub mod theme;

pub use animation::{Animation, Animator};
pub use draw_list::{Call, DrawList};
pub use sheet::{Sheet, Sprite};
pub use text::{Font, ShortText};
