//! Where the inspector's picture and the parts of its panel are.
//!
//! Shrunken text cannot be read. So in a window that is too small for both, only the picture
//! shrinks, and the panel leaves out what matters least.

use crate::app::Viewport;
use crate::app::ui::{Page, fits};
use crate::raster::{Rect, Size};

/// The panel with nothing left out.
const FULL_PANEL: Size = Size::new(600, 150);
/// Only a smaller window shrinks the panel too.
const SMALLEST: Size = Size::new(312, 150);
const PADDING: i32 = 8;
/// The width that the details of a call need, and the gap between them and the sheet.
const DETAILS_WIDTH: i32 = 212;
const GAP: i32 = 12;
/// Their height with a line for each note, and with two lines for all the notes.
const TALL_DETAILS: i32 = 108;
const SHORT_DETAILS: i32 = 75;
/// The distance between lines of keys, and the room above the first and below the last.
pub(super) const KEY_LINE: i32 = 12;
const KEY_MARGIN: i32 = 5;

pub(super) struct Layout {
    /// All of the inspector, in the window. The other parts are in its pixels.
    pub whole: Viewport,
    pub picture: Viewport,
    pub panel: Rect,
    /// A narrow panel has none.
    pub sheet: Option<Rect>,
    pub details: Rect,
    pub is_short: bool,
    /// The place for the keys, and how many lines of them it has.
    pub keys: Rect,
    pub key_lines: i32,
}

impl Layout {
    /// The size at which a game's picture and the panel are both whole.
    pub fn full_size(game: Size) -> Size {
        Size::new(game.w.max(FULL_PANEL.w), game.h + FULL_PANEL.h)
    }

    pub fn new(game: Size, window: Size) -> Self {
        let is_full = fits(Self::full_size(game), window);
        let size =
            if is_full { Self::full_size(game) } else { Page::unenlarged(SMALLEST, window).size };
        let is_short = !is_full && size.h < 2 * FULL_PANEL.h;
        let key_lines = match size {
            Size { h: ..200, .. } if is_short => 1,
            Size { w: ..460, .. } => 3,
            _ => 2,
        };
        let details_height = if is_short { SHORT_DETAILS } else { TALL_DETAILS };
        let height = PADDING + details_height + key_lines * KEY_LINE + 2 * KEY_MARGIN;
        let width = size.w.min(FULL_PANEL.w);
        let panel = Rect::new((size.w - width) / 2, size.h - height, width, height);

        let inner = Rect { h: details_height, ..panel.inset(PADDING) };
        let sheet = Rect { w: inner.w - GAP - DETAILS_WIDTH, ..inner };
        let sheet = Some(sheet).filter(|sheet| sheet.w >= DETAILS_WIDTH);
        let left = sheet.map_or(inner.x, |sheet| sheet.right() + GAP);
        Self {
            whole: Viewport::new(size, window),
            picture: Viewport::new(game, Size::new(size.w, panel.y)),
            panel,
            sheet,
            details: Rect::from_edges(left, inner.y + 2, inner.right(), inner.bottom()),
            is_short,
            keys: Rect { y: inner.bottom() + KEY_MARGIN, h: key_lines * KEY_LINE, ..panel },
            key_lines,
        }
    }

    /// The pixel of the game's picture under a pixel of the window, if it is on the picture.
    pub fn picture_point(&self, (x, y): (i32, i32)) -> Option<(i32, i32)> {
        let (x, y) = self.whole.to_picture(x, y);
        self.picture.area.contains(x, y).then(|| self.picture.to_picture(x, y))
    }
}
