//! Minesweeper's sprites, and the tiles that are made from them for each size of cell.

use std::sync::{Arc, LazyLock, Mutex, PoisonError};

use crate::raster::{Canvas, Color, Image, Rect};
use crate::sprites::{Sheet, Sprite};

/// What a cell looks like, apart from any marks on it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Tile {
    Number(u8),
    /// A number that only the end of the game has uncovered.
    UnopenedNumber(u8),
    Covered,
    Hovered,
    Pressed,
    Flag,
    Question,
    PressedQuestion,
    Mine,
    HitMine,
    WrongFlag,
}

/// A number is from 0 to 8.
const NUMBERS: u8 = 9;
const PLAIN_TILES: [Tile; 9] = {
    use Tile::*;
    [Covered, Hovered, Pressed, Flag, Question, PressedQuestion, Mine, HitMine, WrongFlag]
};

/// The pictures on a tile. On the sheet they follow the digits 1 to 8.
#[derive(Clone, Copy, Debug)]
pub(super) enum Glyph {
    Flag = 8,
    Question,
    Mine,
    WrongFlag,
    Safe,
    Warning,
    Guess,
}

/// The faces, in the order of the sheet.
#[derive(Clone, Copy, Debug)]
pub(super) enum Face {
    Smile,
    Pushed,
    Surprised,
    Won,
    Dead,
    Asleep,
}

#[derive(Debug)]
pub(super) struct Frames {
    pub faces: [Sprite; 6],
    pub digits: [Sprite; 10],
    pub minus: Sprite,
    pub blast: [Sprite; 6],
    pub pointer: Sprite,
    glyphs: Sheet,
}

pub(super) static FRAMES: LazyLock<Frames> = LazyLock::new(|| {
    let header = Sheet::embedded(include_bytes!("../../../assets/mines.png"));
    let glyphs = Sheet::embedded(include_bytes!("../../../assets/cells.png"));
    Frames {
        faces: header.strip(Rect::new(0, 48, 24, 24)),
        digits: header.strip(Rect::new(0, 72, 12, 20)),
        minus: header.sprite(Rect::new(120, 72, 12, 20)),
        blast: glyphs.strip(Rect::new(0, 72, 32, 32)),
        pointer: glyphs.sprite(Rect::new(0, 104, 9, 14)),
        glyphs,
    }
});

/// Minesweeper's tiles, at the size that was last asked for.
#[derive(Debug, Default)]
pub struct Art(Mutex<Option<Arc<Tiles>>>);

impl Art {
    pub(super) fn tiles(&self, size: i32) -> Arc<Tiles> {
        let mut latest = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        latest.take_if(|tiles| tiles.size != size);
        latest.get_or_insert_with(|| Arc::new(Tiles::new(size))).clone()
    }
}

/// Every tile at one size. A tile's ground is drawn at that very size, and its glyph is enlarged by
/// a whole number from one of the sizes on the sheet. So both stay crisp.
#[derive(Debug)]
pub(super) struct Tiles {
    size: i32,
    glyphs: GlyphSet,
    /// How many times the glyphs are enlarged.
    times: i32,
    /// The numbers, the unopened numbers, and then the plain tiles.
    sprites: Vec<Sprite>,
}

/// A row of the sheet that has every glyph at one size.
#[derive(Clone, Copy, Debug)]
struct GlyphSet {
    side: i32,
    top: i32,
}

/// Smallest first.
const GLYPH_SETS: [GlyphSet; 4] = [
    GlyphSet { side: 12, top: 0 },
    GlyphSet { side: 16, top: 12 },
    GlyphSet { side: 20, top: 28 },
    GlyphSet { side: 24, top: 48 },
];

/// The colours of a tile's ground: its grid line, its top and left, its face, and its bottom and right.
type Ground = [u32; 4];
const LID: Ground = [0x34415f, 0x6b80ab, 0x566a94, 0x47587e];
const LIT_LID: Ground = [0x34415f, 0x8fa5d0, 0x7189b9, 0x5d73a1];
const PRESSED_LID: Ground = [0x34415f, 0x2a3347, 0x47587e, 0x47587e];
const OPEN: Ground = [0xddd2b9, 0xf5edda, 0xf5edda, 0xf5edda];
const UNOPENED: Ground = [0x34415f, 0x47587e, 0x47587e, 0x47587e];
const MINED: Ground = [0x34415f, 0xc4cde0, 0xaab6d1, 0x93a0ba];
const HIT: Ground = [0xd93d4a, 0xf5484f, 0xf5484f, 0xf5484f];

impl Tiles {
    /// A larger cell, which only a tiny board in a huge window has, is enlarged from this.
    const LARGEST: i32 = 320;

    fn new(size: i32) -> Self {
        let side = size.min(Self::LARGEST);
        // The set that fills the most of the tile. If none fits, the smallest is cropped.
        let fitting = GLYPH_SETS.into_iter().filter(|set| set.side <= side);
        let glyphs = fitting.max_by_key(|set| side - side % set.side).unwrap_or(GLYPH_SETS[0]);
        let times = (side / glyphs.side).max(1);
        let mut tiles = Self { size, glyphs, times, sprites: Vec::new() };
        let numbers = [Tile::Number, Tile::UnopenedNumber].map(|tile| (0..NUMBERS).map(tile));
        let all: Vec<Tile> = numbers.into_iter().flatten().chain(PLAIN_TILES).collect();
        // One above another, each tile's pixels lie together in memory.
        let mut sheet =
            Image::new(side as usize, all.len() * side as usize).expect("the tiles are small");
        let place = |n: i32| Rect::new(0, n * side, side, side);
        let pale_digits =
            FRAMES.glyphs.image().recolored(|color| Color::rgb(0xb4c0dc).with_alpha(color.a));
        let mut canvas = sheet.canvas();
        canvas.set_image_smoothing(false);
        for (n, &tile) in (0..).zip(&all) {
            tiles.paint(tile, place(n), &pale_digits, &mut canvas);
        }
        let sheet = Sheet::new(sheet);
        tiles.sprites = (0..all.len() as i32).map(|n| sheet.sprite(place(n))).collect();
        tiles
    }

    fn paint(&self, tile: Tile, area: Rect, pale_digits: &Image, canvas: &mut Canvas) {
        let digit = |number: u8| number.checked_sub(1).map(i32::from);
        let (ground, glyph) = match tile {
            Tile::Number(number) => (OPEN, digit(number)),
            Tile::UnopenedNumber(number) => (UNOPENED, digit(number)),
            Tile::Covered => (LID, None),
            Tile::Hovered => (LIT_LID, None),
            Tile::Pressed => (PRESSED_LID, None),
            Tile::Flag => (LID, Some(Glyph::Flag as i32)),
            Tile::Question => (LID, Some(Glyph::Question as i32)),
            Tile::PressedQuestion => (PRESSED_LID, Some(Glyph::Question as i32)),
            Tile::Mine => (MINED, Some(Glyph::Mine as i32)),
            Tile::HitMine => (HIT, Some(Glyph::Mine as i32)),
            Tile::WrongFlag => (LID, Some(Glyph::WrongFlag as i32)),
        };
        let ([line, light, face, shade], edge) = (ground.map(Color::rgb), self.edge());
        let inner = Rect { w: area.w - edge, h: area.h - edge, ..area };
        canvas.fill(area, line);
        canvas.fill(inner, shade);
        canvas.fill(Rect { w: inner.w - edge, h: inner.h - edge, ..inner }, light);
        canvas.fill(inner.inset(edge), face);
        if let Some(index) = glyph {
            let sheet = if let Tile::UnopenedNumber(_) = tile {
                pale_digits
            } else {
                FRAMES.glyphs.image()
            };
            let (source, place) = self.glyph_at(index, area);
            let ([sx, sy, sw, sh], [dx, dy, dw, dh]) = (source.to_array(), place.to_array());
            canvas.scoped(|canvas| {
                canvas.clip(area);
                canvas.draw_image(sheet, sx, sy, sw, sh, dx, dy, dw, dh);
            });
        }
    }

    /// The width of a grid line, a bevel or a frame.
    pub fn edge(&self) -> i32 {
        ((self.size.min(Self::LARGEST) + 4) / 22).max(1)
    }

    /// Where a glyph is on its sheet, and its place on a tile.
    fn glyph_at(&self, index: i32, tile: Rect) -> (Rect, Rect) {
        let GlyphSet { side, top } = self.glyphs;
        let source = Rect::new(index * side, top, side, side);
        (source, tile.centered(source.size().scaled(self.times)))
    }

    /// A glyph to lay over a tile, and its place there.
    pub fn glyph(&self, glyph: Glyph, tile: Rect) -> (Sprite, Rect) {
        let (source, place) = self.glyph_at(glyph as i32, tile);
        (FRAMES.glyphs.sprite(source), place)
    }

    pub fn sprite(&self, tile: Tile) -> &Sprite {
        &self.sprites[match tile {
            Tile::Number(number) => number.into(),
            Tile::UnopenedNumber(number) => usize::from(NUMBERS + number),
            _ => {
                2 * usize::from(NUMBERS)
                    + PLAIN_TILES.iter().position(|&it| it == tile).unwrap_or(0)
            }
        }]
    }
}
