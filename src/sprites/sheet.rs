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
        let (mut ink, mut opacity) = (None::<Rect>, Opacity::Opaque);
        for y in source.y..source.bottom() {
            let row = &self.0.row(y as usize)[source.x as usize..source.right() as usize];
            opacity = opacity.max(Opacity::of(row));
            let inked = |pixel: &u32| *pixel != 0;
            if let Some((left, right)) = row.iter().position(inked).zip(row.iter().rposition(inked))
            {
                let span = Rect::new(source.x + left as i32, y, (right + 1 - left) as i32, 1);
                ink = Some(ink.map_or(span, |ink| ink.union(span)));
            }
        }
        let ink = ink.unwrap_or(Rect::new(source.x, source.y, 0, 0));
        Sprite { sheet: self.clone(), source, ink, opacity }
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
    pub(super) source: Rect,
    pub(super) ink: Rect,
    pub(super) opacity: Opacity,
}

impl Sprite {
    /// Where it lies on its sheet.
    pub fn source(&self) -> Rect {
        self.source
    }

    /// The box around its visible pixels, measured from its own corner.
    pub fn ink(&self) -> Rect {
        self.ink.moved(-self.source.x, -self.source.y)
    }
}
