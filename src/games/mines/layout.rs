//! Where things are in the picture, and which part of a large board shows.

use super::{Cell, Grid};
use crate::raster::{Rect, Size};

const TILE: Size = Size::new(16, 16);
const FACE: Size = Size::new(24, 24);
const MARGIN: i32 = 8;
const HEADER: i32 = 40;
const FOOTER: i32 = 56;
/// The text under the board needs this much, however narrow the board.
const LEAST_WIDTH: i32 = 216;
/// In a window too small for this many cells a side, the picture shrinks instead.
const LEAST_CELLS: i32 = 9;

/// The geometry of the picture. The view draws by it, and the controls find cells by it.
#[derive(Clone, Copy, Debug)]
pub struct Layout {
    grid: Grid,
    /// The cells that show, as columns and rows.
    view: Rect,
}

impl Layout {
    pub(super) fn new(grid: Grid) -> Self {
        Self { grid, view: Self::all_cells(grid) }
    }

    fn all_cells(grid: Grid) -> Rect {
        Rect::new(0, 0, grid.width().into(), grid.height().into())
    }

    /// Shows as many cells as there is room for, around the same middle.
    pub(super) fn fit(&mut self, room: Size) {
        let all = Self::all_cells(self.grid);
        let columns = ((room.w - 2 * MARGIN) / TILE.w).max(LEAST_CELLS).min(all.w);
        let rows = ((room.h - HEADER - FOOTER) / TILE.h).max(LEAST_CELLS).min(all.h);
        self.view = self.view.centered(Size::new(columns, rows));
        self.scroll_to(self.scrolled_by(0, 0));
    }

    /// The top left cell of the view, were it moved by so many cells.
    pub(super) fn scrolled_by(&self, columns: i32, rows: i32) -> Cell {
        let all = Self::all_cells(self.grid);
        let x = self.view.x.saturating_add(columns).clamp(0, all.w - self.view.w);
        let y = self.view.y.saturating_add(rows).clamp(0, all.h - self.view.h);
        Cell::new(x as u8, y as u8)
    }

    pub(super) fn scroll_to(&mut self, corner: Cell) {
        let corner =
            self.scrolled_by(i32::from(corner.x) - self.view.x, i32::from(corner.y) - self.view.y);
        self.view = self.view.size().at(corner.x.into(), corner.y.into());
    }

    /// Scrolls as little as will bring `cell` into view.
    pub(super) fn show(&mut self, cell: Cell) {
        let (x, y) = (i32::from(cell.x), i32::from(cell.y));
        self.view.x = self.view.x.clamp(x + 1 - self.view.w, x);
        self.view.y = self.view.y.clamp(y + 1 - self.view.h, y);
    }

    /// The cells that show, as columns and rows.
    pub fn view(&self) -> Rect {
        self.view
    }

    pub(super) fn visible_cells(&self) -> impl Iterator<Item = Cell> {
        let view = self.view;
        (view.y..view.bottom())
            .flat_map(move |y| (view.x..view.right()).map(move |x| Cell::new(x as u8, y as u8)))
    }

    /// The size of the whole picture.
    pub fn size(&self) -> Size {
        Size::new(
            (self.view.w * TILE.w + 2 * MARGIN).max(LEAST_WIDTH),
            HEADER + self.view.h * TILE.h + FOOTER,
        )
    }

    /// The visible tiles.
    pub fn board(&self) -> Rect {
        let size = Size::new(self.view.w * TILE.w, self.view.h * TILE.h);
        size.at((self.size().w - size.w) / 2, HEADER)
    }

    /// The tile of `cell`, if it shows.
    pub fn tile(&self, cell: Cell) -> Option<Rect> {
        let (x, y, board) = (i32::from(cell.x), i32::from(cell.y), self.board());
        let tile =
            TILE.at(board.x + (x - self.view.x) * TILE.w, board.y + (y - self.view.y) * TILE.h);
        self.view.contains(x, y).then_some(tile)
    }

    /// The cell at a point of the picture.
    pub fn cell_at(&self, x: i32, y: i32) -> Option<Cell> {
        let board = Some(self.board()).filter(|board| board.contains(x, y))?;
        self.grid.cell(self.view.x + (x - board.x) / TILE.w, self.view.y + (y - board.y) / TILE.h)
    }

    /// The panel with the counter, the face and the clock.
    pub(super) fn header(&self) -> Rect {
        Rect::new(MARGIN - 2, 4, self.size().w - 2 * MARGIN + 4, HEADER - 10)
    }

    /// The face, which starts a new game.
    pub fn face(&self) -> Rect {
        self.header().centered(FACE)
    }

    /// The room for four lines of text.
    pub(super) fn footer(&self) -> Rect {
        Rect::new(4, self.board().bottom() + 9, self.size().w - 8, FOOTER - 12)
    }

    /// The track and the thumb of the scroll bar below the board, and of the one beside it.
    pub(super) fn scroll_bars(&self) -> [Option<(Rect, Rect)>; 2] {
        let (board, all, view) = (self.board(), Self::all_cells(self.grid), self.view);
        let below = Rect::new(board.x, board.bottom() + 3, board.w, 4);
        let beside = Rect::new(board.right() + 3, board.y, 4, board.h);
        let across =
            Rect { x: below.x + below.w * view.x / all.w, w: below.w * view.w / all.w, ..below };
        let down = Rect {
            y: beside.y + beside.h * view.y / all.h,
            h: beside.h * view.h / all.h,
            ..beside
        };
        [(view.w < all.w).then_some((below, across)), (view.h < all.h).then_some((beside, down))]
    }

    /// The top left cell of the view, were the thumb of scroll bar `bar` dragged to this point.
    pub(super) fn dragged_to(&self, bar: usize, x: i32, y: i32) -> Cell {
        let (board, all, view) = (self.board(), Self::all_cells(self.grid), self.view);
        match bar {
            0 => self.scrolled_by(
                (x - board.x).clamp(0, board.w) * all.w / board.w - view.w / 2 - view.x,
                0,
            ),
            _ => self.scrolled_by(
                0,
                (y - board.y).clamp(0, board.h) * all.h / board.h - view.h / 2 - view.y,
            ),
        }
    }
}
