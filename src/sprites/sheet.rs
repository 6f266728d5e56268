//! A sheet is one image that holds many sprites.

use std::sync::Arc;

use crate::raster::{Image, Opacity, Rect};

/// An image to crop sprites from. Clones share the pixels, and only clones are equal.
#[derive(Clone, Debug)]
pub struct Sheet(Arc<Image>);

impl Sheet {
    /// Makes a sheet of an image.
    pub fn new(image: Image) -> Self {
        Self(Arc::new(image.classified()))
    }

    /// A sheet from a PNG built into the program with `include_bytes!`.
    ///
    /// # Panics
    /// If the bytes are not a PNG.
    pub fn embedded(png: &'static [u8]) -> Self {
        Self::new(Image::from_png(png).expect("an embedded sheet is a valid PNG"))
    }

    /// The whole sheet.
    #[inline]
    pub fn image(&self) -> &Image {
        &self.0
    }

    /// The sprite in the part of `rect` that lies on the sheet.
    ///
    /// This looks at its pixels, to draw it faster later: call it once, not in every frame.
    pub fn sprite(&self, rect: Rect) -> Sprite {
        let source = rect.intersection(self.0.bounds()).unwrap_or_default();
        let ink = self.ink_in(source);
        let opacity = self.rows_of(source).map(Opacity::of).max().unwrap_or(Opacity::Opaque);
        let isolated =
            self.ink_in(source.inset(-1).intersection(self.0.bounds()).unwrap_or_default()) == ink;
        let ink = ink.unwrap_or(Rect::new(source.x, source.y, 0, 0));
        Sprite {
            sheet: self.clone(),
            crop: Crop { source: source.into(), ink: ink.into(), opacity, isolated },
        }
    }

    fn rows_of(&self, rect: Rect) -> impl Iterator<Item = &[u32]> {
        (rect.y..rect.bottom())
            .map(move |y| &self.0.row(y as usize)[rect.x as usize..rect.right() as usize])
    }

    /// The box around the pixels in `rect` that are not empty.
    fn ink_in(&self, rect: Rect) -> Option<Rect> {
        let inked = |pixel: &u32| *pixel != 0;
        let span = |(y, row): (i32, &[u32])| {
            let (left, right) = (row.iter().position(inked)?, row.iter().rposition(inked)? + 1);
            Some(Rect::new(rect.x + left as i32, y, (right - left) as i32, 1))
        };
        (rect.y..).zip(self.rows_of(rect)).filter_map(span).reduce(Rect::union)
    }

    /// `N` sprites side by side, each the size of the `first`.
    pub fn strip<const N: usize>(&self, first: Rect) -> [Sprite; N] {
        std::array::from_fn(|n| self.sprite(first.moved(n as i32 * first.w, 0)))
    }
}

impl PartialEq for Sheet {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

/// A rectangle of a sheet.
#[derive(Clone, Debug)]
pub struct Sprite {
    pub(super) sheet: Sheet,
    pub(super) crop: Crop,
}

impl Sprite {
    /// Where it lies on its sheet.
    #[inline]
    pub fn source(&self) -> Rect {
        self.crop.source.into()
    }

    /// Its mirror image, on a new sheet of its own. Like [`Sheet::sprite`], this is for load time.
    pub fn mirrored(&self) -> Self {
        let Rect { x, y, w, h } = self.source();
        let Ok(mut image) = Image::new(w as usize, h as usize) else { return self.clone() };
        let mut canvas = image.canvas();
        canvas.scale(-1.0, 1.0);
        canvas.set_image_smoothing(false);
        let [sx, sy, sw, sh] = [x, y, w, h].map(f64::from);
        canvas.draw_image(self.sheet.image(), sx, sy, sw, sh, -sw, 0.0, sw, sh);
        Sheet::new(image).sprite(Rect::new(0, 0, w, h))
    }

    /// The box around its visible pixels, measured from its own corner.
    pub fn ink(&self) -> Rect {
        Rect::from(self.crop.ink).moved(-self.source().x, -self.source().y)
    }
}

/// What is known of a sprite, packed small: a draw list has a copy in each call.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Crop {
    pub source: SheetRect,
    /// The part of `source` that is not empty.
    pub ink: SheetRect,
    pub opacity: Opacity,
    /// Whether the pixels just outside `source`, which smoothing would bleed in, are empty.
    pub isolated: bool,
}

/// A rectangle on a sheet, whose sides fit 16 bits.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct SheetRect([u16; 4]);

impl From<Rect> for SheetRect {
    fn from(Rect { x, y, w, h }: Rect) -> Self {
        Self([x as u16, y as u16, w as u16, h as u16])
    }
}

impl From<SheetRect> for Rect {
    #[inline]
    fn from(SheetRect([x, y, w, h]): SheetRect) -> Self {
        Self::new(x.into(), y.into(), w.into(), h.into())
    }
}
