//! Where each tile, face and digit lies on the sheet.

use std::sync::{Arc, LazyLock};

use crate::raster::Rect;
use crate::sprites::{Sheet, Sprite};

/// The tiles that show no number, in the order of the sheet.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Tile {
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

/// What can be laid over a tile, in the order of the sheet.
#[derive(Clone, Copy, Debug)]
pub(super) enum Mark {
    Cursor,
    Safe,
    Mine,
    Guess,
    Proof,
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
    pub numbers: [Sprite; 9],
    pub tiles: [Sprite; 9],
    pub marks: [Sprite; 5],
    pub faces: [Sprite; 6],
    pub digits: [Sprite; 10],
    pub minus: Sprite,
}

/// Minesweeper's sprites.
#[derive(Clone, Debug)]
pub struct Art(pub(super) Arc<Frames>);

impl Default for Art {
    fn default() -> Self {
        static OURS: LazyLock<Art> = LazyLock::new(|| {
            let sheet = Sheet::embedded(include_bytes!("../../../assets/mines.png"));
            Art(Arc::new(Frames {
                numbers: sheet.strip(Rect::new(0, 0, 16, 16)),
                tiles: sheet.strip(Rect::new(0, 16, 16, 16)),
                marks: sheet.strip(Rect::new(0, 32, 16, 16)),
                faces: sheet.strip(Rect::new(0, 48, 24, 24)),
                digits: sheet.strip(Rect::new(0, 72, 12, 20)),
                minus: sheet.sprite(Rect::new(120, 72, 12, 20)),
            }))
        });
        OURS.clone()
    }
}
