//! Draws frame after frame into one image.

use anyhow::Result;

use crate::raster::{Image, Size};
use crate::sprites::DrawList;

/// Draws whole frames, enlarged.
pub struct Camera {
    scale: f64,
    image: Image,
}

impl Camera {
    pub fn new(picture: Size, scale: Option<u8>) -> Result<Self> {
        let scale = scale.unwrap_or(1);
        let Size { w, h } = picture.scaled(scale.into());
        Ok(Self { scale: scale.into(), image: Image::new(w as usize, h as usize)? })
    }

    pub fn size(&self) -> Size {
        self.image.size()
    }

    pub fn shoot(&mut self, list: &DrawList) -> &Image {
        let mut canvas = self.image.canvas();
        canvas.scale(self.scale, self.scale);
        list.render(&mut canvas);
        &self.image
    }
}
