//! Where each sprite lies on the sheet. The layout is Chromium's, so its sheets fit too.

use std::sync::{Arc, LazyLock};

use super::scenery::CLOUD_WIDTH;
use super::sky::MOON_PHASES;
use super::{Kind, SCREEN};
use crate::raster::{Color, Image, Size};
use crate::sprites::{Sheet, Sprite};

/// Each size that a sheet can have, its scale, and whether it is the older kind. That is the top
/// of today's, with a single restart button in its corner.
const SHEETS: [(Size, i32, bool); 4] = [
    (Size::new(1233, 100), 1, false),
    (Size::new(2446, 194), 2, false),
    (Size::new(1233, 68), 1, true),
    (Size::new(2441, 130), 2, true),
];

/// The places of H and I among the glyphs.
pub(super) const LETTER_H: usize = 10;
pub(super) const LETTER_I: usize = 11;

/// An image does not have the size of a dino sheet.
#[derive(Debug, thiserror::Error)]
#[error("a dino sprite sheet is 1233x100 or 1233x68 (1x), or 2446x194 or 2441x130 (2x), but this is {}x{}", .0.w, .0.h)]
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
    /// In the order of `Frame`.
    pub dino: [Piece; 7],
    /// Flat and bumpy.
    pub ground: [Piece; 2],
    pub restart: Piece,
}

/// The dino game's sprites, and the world that they are drawn in. The default is our own sheet, in
/// the desert.
#[derive(Clone, Debug)]
pub struct Art {
    pub(super) pieces: Arc<Pieces>,
    /// Whether the world is Chromium's, of plain paper.
    pub(super) is_plain: bool,
}

impl Default for Art {
    fn default() -> Self {
        static OURS: LazyLock<Art> = LazyLock::new(|| {
            Art::new(Sheet::embedded(include_bytes!("../../../assets/dino.png")))
                .expect("our sheet has the right size")
        });
        Self { is_plain: false, ..OURS.clone() }
    }
}

impl Art {
    /// Our own sheet, on plain paper.
    pub fn plain() -> Self {
        Self { is_plain: true, ..Self::default() }
    }

    /// The sprites of any sheet with the layout of Chromium's, at 1x or 2x, on plain paper.
    pub fn from_image(image: Image) -> Result<Self, SheetSizeError> {
        Self::new(Sheet::new(image))
    }

    fn new(day: Sheet) -> Result<Self, SheetSizeError> {
        let size = day.image().size();
        let (_, scale, is_older) =
            SHEETS.into_iter().find(|sheet| sheet.0 == size).ok_or(SheetSizeError(size))?;
        // Night is the picture inverted. A second sheet does that with nothing but drawImage.
        let invert = |Color { r, g, b, a }| Color { r: !r, g: !g, b: !b, a };
        let night = Sheet::new(day.image().recolored(invert));

        // A family of sprites has an origin on each sheet. The rest is in 1x pixels.
        let piece = |origins: [(i32, i32); 2], (dx, dy): (i32, i32), size: Size| {
            let (x, y) = origins[scale as usize - 1];
            let rect = Size::new(size.w * scale, size.h * scale).at(x + dx * scale, y + dy * scale);
            Piece { day: day.sprite(rect), night: night.sprite(rect), size }
        };
        // The groups of one, two and three stand side by side.
        let cacti = |origins, kind: Kind| {
            let Size { w, h } = kind.unit();
            [(0, 1), (1, 2), (3, 3)]
                .map(|(at, count)| piece(origins, (at * w, 0), Size::new(count * w, h)))
        };
        let moon = |(x, w)| piece([(484, 2), (954, 2)], (x, 0), Size::new(w, 40));
        let glyph = |n| piece([(655, 2), (1294, 2)], (10 * n as i32, 0), Size::new(10, 13));
        let dino = |(x, w)| piece([(848, 2), (1678, 2)], (x, 0), Size::new(w, 47));
        let ground = |x| piece([(2, 52), (2, 104)], (x, 0), Size::new(SCREEN.w, 12));
        // Of the newer sheet's eight frames, the last is the plain arrow.
        let restart = if is_older { ([(2, 2); 2], 0) } else { ([(2, 68), (2, 130)], 7 * 36) };
        let pieces = Pieces {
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
            restart: piece(restart.0, (restart.1, 0), Size::new(36, 32)),
        };
        Ok(Self { pieces: Arc::new(pieces), is_plain: true })
    }
}
