//! Where each sprite lies on the sheet. The layout is Chromium's, so its sheets fit too.

use std::sync::{Arc, LazyLock};

use super::runner::Frame;
use super::scenery::CLOUD_WIDTH;
use super::sky::MOON_PHASES;
use super::{Kind, SCREEN};
use crate::raster::{Color, Image, Size};
use crate::sprites::{Sheet, Sprite};

const SHEET_1X: Size = Size::new(1233, 100);
const SHEET_2X: Size = Size::new(2446, 194);

/// An image does not have the size of a dino sheet.
#[derive(Debug, thiserror::Error)]
#[error(
    "a dino sprite sheet is {}x{} (1x) or {}x{} (2x), but this is {}x{}",
    SHEET_1X.w, SHEET_1X.h, SHEET_2X.w, SHEET_2X.h, .0.w, .0.h
)]
pub struct SheetSizeError(Size);

/// A sprite by day and by night, and its size on the screen.
#[derive(Debug)]
pub(super) struct Piece {
    pub day: Sprite,
    pub night: Sprite,
    pub size: Size,
}

#[derive(Debug)]
pub(super) struct Pieces {
    pub cloud: Piece,
    pub pterodactyl: [Piece; 2],
    /// Groups of one, two and three.
    pub small_cacti: [Piece; 3],
    pub large_cacti: [Piece; 3],
    pub moon: [Piece; MOON_PHASES],
    pub stars: [Piece; 2],
    /// 0 to 9, H and I.
    pub glyphs: [Piece; 12],
    pub game_over: Piece,
    /// In the order of [`Frame`].
    pub dino: [Piece; 7],
    /// Flat and bumpy.
    pub ground: [Piece; 2],
    pub restart: Piece,
}

/// The dino game's sprites. The default is our own sheet.
#[derive(Clone, Debug)]
pub struct Art(pub(super) Arc<Pieces>);

impl Default for Art {
    fn default() -> Self {
        static OURS: LazyLock<Art> = LazyLock::new(|| {
            Art::new(Sheet::embedded(include_bytes!("../../../assets/dino.png")))
                .expect("our sheet has the right size")
        });
        OURS.clone()
    }
}

impl Art {
    /// The sprites of any sheet with the layout of Chromium's, at 1x or 2x.
    pub fn from_image(image: Image) -> Result<Self, SheetSizeError> {
        Self::new(Sheet::new(image))
    }

    fn new(day: Sheet) -> Result<Self, SheetSizeError> {
        let scale = match day.image().bounds().size() {
            SHEET_1X => 1,
            SHEET_2X => 2,
            other => return Err(SheetSizeError(other)),
        };
        // Night is the picture inverted. A second sheet does that with nothing but drawImage.
        let invert = |Color { r, g, b, a }| Color { r: !r, g: !g, b: !b, a };
        let night = Sheet::new(day.image().recolored(invert));

        // A family of sprites has an origin on each sheet. The rest is in 1x pixels.
        let piece = |origins: [(i32, i32); 2], (dx, dy): (i32, i32), size: Size| {
            let (x, y) = origins[scale as usize - 1];
            let rect = Size::new(size.w * scale, size.h * scale).at(x + dx * scale, y + dy * scale);
            Piece { day: day.sprite(rect), night: night.sprite(rect), size }
        };
        let cacti = |origins, kind: Kind| {
            let Size { w, h } = kind.unit();
            [(0, 1), (1, 2), (3, 3)]
                .map(|(at, count)| piece(origins, (at * w, 0), Size::new(count * w, h)))
        };
        let moon = |(x, w)| piece([(484, 2), (954, 2)], (x, 0), Size::new(w, 40));
        let glyph = |n| piece([(655, 2), (1294, 2)], (10 * n as i32, 0), Size::new(10, 13));
        let dino = |(x, w)| piece([(848, 2), (1678, 2)], (x, 0), Size::new(w, 47));
        let ground = |x| piece([(2, 52), (2, 104)], (x, 0), Size::new(SCREEN.w, 12));
        Ok(Self(Arc::new(Pieces {
            cloud: piece([(86, 2), (166, 2)], (0, 0), Size::new(CLOUD_WIDTH, 14)),
            pterodactyl: [0, 46].map(|x| piece([(134, 2), (260, 2)], (x, 0), Kind::Ptero.unit())),
            small_cacti: cacti([(228, 2), (446, 2)], Kind::Small),
            large_cacti: cacti([(332, 2), (652, 2)], Kind::Large),
            moon: [(140, 20), (120, 20), (100, 20), (60, 40), (40, 20), (20, 20), (0, 20)]
                .map(moon),
            stars: [0, 9].map(|y| piece([(645, 2), (1276, 2)], (0, y), Size::new(9, 9))),
            glyphs: std::array::from_fn(glyph),
            game_over: piece([(655, 15), (1294, 28)], (0, 0), Size::new(191, 11)),
            dino: [(0, 44), (44, 44), (88, 44), (132, 44), (220, 44), (264, 59), (323, 59)]
                .map(dino),
            ground: [0, SCREEN.w].map(ground),
            // The last of eight frames is the plain arrow.
            restart: piece([(2, 68), (2, 130)], (7 * 36, 0), Size::new(36, 32)),
        })))
    }

    /// The running dino, a group of cacti and a pterodactyl, to illustrate the game with.
    pub fn cast(&self) -> [&Sprite; 3] {
        [&self.0.dino[Frame::RunA as usize], &self.0.small_cacti[1], &self.0.pterodactyl[0]]
            .map(|it| &it.day)
    }
}
