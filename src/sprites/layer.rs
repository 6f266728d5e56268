//! An offscreen canvas that is painted again only when what it shows has changed.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};
use std::sync::{Mutex, PoisonError};

use crate::raster::{Canvas, Image, Size, SizeError};

/// A cached picture, such as a tile map. It belongs with a game's art, so the game stays pure.
///
/// ```
/// use blitcade::raster::{Color, Rect, Size};
/// use blitcade::sprites::{DrawList, Layer};
///
/// let (layer, mut list) = (Layer::new(Size::new(64, 64))?, DrawList::new());
/// let walls = [(0, 0), (3, 1)];
/// let map = layer.image(&walls, |canvas| {
///     walls.iter().for_each(|&(x, y)| canvas.fill(Rect::new(x * 16, y * 16, 16, 16), Color::WHITE));
/// });
/// list.draw_image_at(&map, 0., 0.);
/// # Ok::<(), blitcade::raster::SizeError>(())
/// ```
#[derive(Debug)]
pub struct Layer(Mutex<Cache>);

#[derive(Debug)]
struct Cache {
    key: Option<u64>,
    image: Image,
    /// The image before. The last frame's list may still hold the one, so they take turns.
    spare: Image,
}

impl Layer {
    /// A layer of this size, which has not been painted yet.
    pub fn new(size: Size) -> Result<Self, SizeError> {
        let image = Image::new(size.w.max(0) as usize, size.h.max(0) as usize)?;
        Ok(Self(Mutex::new(Cache { key: None, spare: image.clone(), image })))
    }

    /// The picture. `paint` draws it on a transparent canvas, unless `key` is as it was last
    /// time. So the key must hold all that the picture depends on.
    pub fn image(&self, key: impl Hash, paint: impl FnOnce(&mut Canvas)) -> Image {
        let key = Some(BuildHasherDefault::<DefaultHasher>::new().hash_one(key));
        let cache = &mut *self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if cache.key != key {
            if cache.image.is_shared() {
                std::mem::swap(&mut cache.image, &mut cache.spare);
            }
            cache.key = None;
            cache.image.pixels_mut().fill(0);
            paint(&mut cache.image.canvas());
            cache.image.classify();
            cache.key = key;
        }
        cache.image.clone()
    }
}
