//! Draws frame after frame into one image.

use anyhow::Result;
use blitcade::app::Viewport;
use blitcade::raster::{Color, Image, Size};
use blitcade::sprites::DrawList;

/// Draws frames as a window of exactly the right size would show them.
pub struct Camera {
    viewport: Viewport,
    image: Image,
}

impl Camera {
    pub fn new(picture: Size, scale: Option<u8>) -> Result<Self> {
        let [w, h] = [picture.w, picture.h].map(|side| side * i32::from(scale.unwrap_or(1)));
        Ok(Self {
            viewport: Viewport::new(picture, Size::new(w, h)),
            image: Image::new(w as usize, h as usize)?,
        })
    }

    pub fn size(&self) -> Size {
        self.image.bounds().size()
    }

    pub fn shoot(&mut self, list: &DrawList) -> &Image {
        self.viewport.paint(list, Color::BLACK, &mut self.image.canvas());
        &self.image
    }
}
