//! A frame as plain data: the calls that draw it, from back to front.

use super::sheet::Crop;
use super::{Sheet, Sprite};
use crate::raster::{Color, Rect};

/// The calls that draw a frame.
///
/// Being data, a list can be compared with the last one to skip a frame, stepped through in the
/// inspector, saved as a scene, and drawn in the order that suits the cache. Keep one and
/// [`clear`](Self::clear) it for each frame: then it allocates nothing.
#[derive(Clone, Debug, PartialEq)]
pub struct DrawList {
    pub(super) sheets: Vec<Sheet>,
    pub(super) entries: Vec<Entry>,
    alpha: u8,
    smoothing: bool,
}

/// One call of a [`DrawList`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Call<'a> {
    /// A `fill_rect`.
    Fill {
        /// Where.
        rect: Rect,
        /// With what.
        color: Color,
    },
    /// A `draw_image`.
    Sprite {
        /// The image.
        sheet: &'a Sheet,
        /// The rectangle cropped from it.
        source: Rect,
        /// Where that goes.
        destination: Rect,
        /// The global alpha, out of 255.
        alpha: u8,
        /// Whether image smoothing is on.
        smoothing: bool,
    },
}

impl Call<'_> {
    /// The rectangle that it draws on.
    pub fn destination(&self) -> Rect {
        let (Self::Fill { rect: destination, .. } | Self::Sprite { destination, .. }) = *self;
        destination
    }
}

/// A call, packed small: long lists must share the cache with the pixels.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Entry {
    pub destination: Rect,
    pub paint: Paint,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Paint {
    Color(Color),
    Sprite { sheet: u32, crop: Crop, alpha: u8, smoothing: bool },
}

impl Default for DrawList {
    fn default() -> Self {
        Self::new()
    }
}

impl DrawList {
    /// An empty list. Sprites are at first unfaded and, as suits pixel art, unsmoothed.
    pub fn new() -> Self {
        Self { sheets: Vec::new(), entries: Vec::new(), alpha: 255, smoothing: false }
    }

    /// Makes the list as new, but keeps its memory.
    pub fn clear(&mut self) {
        self.sheets.clear();
        self.entries.clear();
        (self.alpha, self.smoothing) = (255, false);
    }

    /// Fades the sprites added from now on: 0 is invisible, 255 unfaded.
    pub fn set_alpha(&mut self, alpha: u8) {
        self.alpha = alpha;
    }

    /// Samples the sprites added from now on bilinearly, or by nearest pixel.
    pub fn set_smoothing(&mut self, smoothing: bool) {
        self.smoothing = smoothing;
    }

    /// Fills a rectangle.
    pub fn fill(&mut self, rect: Rect, color: Color) {
        if !rect.is_empty() {
            self.entries.push(Entry { destination: rect, paint: Paint::Color(color) });
        }
    }

    /// Draws a line one pixel wide around the inside of a rectangle.
    pub fn outline(&mut self, rect: Rect, color: Color) {
        self.fill(Rect { h: 1, ..rect }, color);
        self.fill(Rect { y: rect.bottom() - 1, h: 1, ..rect }, color);
        self.fill(Rect::new(rect.x, rect.y + 1, 1, rect.h - 2), color);
        self.fill(Rect::new(rect.right() - 1, rect.y + 1, 1, rect.h - 2), color);
    }

    /// Draws a sprite at its own size, with its corner at (`x`, `y`).
    #[inline]
    pub fn sprite(&mut self, sprite: &Sprite, x: i32, y: i32) {
        self.sprite_scaled(sprite, sprite.source().size().at(x, y));
    }

    /// Draws a sprite stretched over `destination`.
    #[inline]
    pub fn sprite_scaled(&mut self, sprite: &Sprite, destination: Rect) {
        if self.alpha == 0 || destination.is_empty() {
            return;
        }
        let sheet = match self.sheets.last() {
            Some(last) if *last == sprite.sheet => self.sheets.len() as u32 - 1,
            _ => self.index_of(&sprite.sheet),
        };
        let paint = Paint::Sprite {
            sheet,
            crop: sprite.crop,
            alpha: self.alpha,
            smoothing: self.smoothing,
        };
        self.entries.push(Entry { destination, paint });
    }

    /// Only the latest few sheets are searched, so a list of many sheets still builds in linear
    /// time. One that comes back later is just listed again.
    fn index_of(&mut self, sheet: &Sheet) -> u32 {
        let recent = self.sheets.iter().rev().take(8).position(|known| known == sheet);
        if recent.is_none() {
            self.sheets.push(sheet.clone());
        }
        (self.sheets.len() - 1 - recent.unwrap_or(0)) as u32
    }

    /// Moves all that has been added so far right by `dx` and down by `dy`.
    pub fn shift(&mut self, dx: i32, dy: i32) {
        self.entries
            .iter_mut()
            .for_each(|entry| entry.destination = entry.destination.moved(dx, dy));
    }

    /// The number of calls.
    pub fn len(&self) -> usize {
        self.entries.len()
    }

    /// Whether there are no calls.
    pub fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    /// Keeps only the first `len` calls.
    pub fn truncate(&mut self, len: usize) {
        self.entries.truncate(len);
    }

    /// The calls, from back to front.
    pub fn calls(&self) -> impl Iterator<Item = Call<'_>> {
        self.entries.iter().map(|&Entry { destination, paint }| match paint {
            Paint::Color(color) => Call::Fill { rect: destination, color },
            Paint::Sprite { sheet, crop, alpha, smoothing } => Call::Sprite {
                sheet: &self.sheets[sheet as usize],
                source: crop.source.into(),
                destination,
                alpha,
                smoothing,
            },
        })
    }
}
