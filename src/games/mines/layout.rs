//! Where things are in the picture, and which part of a large board shows.

use super::{Cell, Grid, Point};
use crate::app::CELL_SIZES;
use crate::game::Room;
use crate::raster::{Rect, Size};

// These are before the zoom.
const HEADER: i32 = 34;
const BORDER: i32 = 2;
const SCROLL_BAR: i32 = 7;
const FACE: Size = Size::new(24, 24);
/// The result, on either side of the face, needs this much however narrow the board.
const HEADER_WIDTH: i32 = 300;
/// A window opens at least this wide, which leaves the toolbar room for a hint.
const WINDOW_WIDTH: i32 = 400;
const MARGIN: i32 = 6;
const CELL: i32 = 16;
/// The cells of a new window are no larger than this.
const ROOMY_CELL: i32 = 24;
/// The pixels left over from fitting whole cells are a board's margin, and a board with fewer rows
/// than this has too few of them.
const ROWS_FOR_A_MARGIN: i32 = 9;
/// With no window, a larger board scrolls.
const LARGEST_PICTURE: Size = Size::new(1280, 720);

/// The way that a scroll bar runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Axis {
    Across,
    Down,
}

#[derive(Clone, Copy)]
pub(super) struct ScrollBar {
    pub axis: Axis,
    pub track: Rect,
    pub thumb: Rect,
}

/// The geometry of the picture. The view draws by it, and the controls find cells by it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Layout {
    grid: Grid,
    size: Size,
    pub zoom: i32,
    pub cell_size: i32,
    /// The cells that show, as columns and rows.
    view: Rect,
}

fn all_cells(grid: Grid) -> Rect {
    Rect::new(0, 0, grid.width().into(), grid.height().into())
}

/// The height that is kept from the cells, so that the header stands clear of the top edge.
fn headroom(grid: Grid, zoom: i32) -> i32 {
    (ROWS_FOR_A_MARGIN - i32::from(grid.height())).max(0) * zoom
}

/// The largest cells with which the whole board fits a picture of this size.
fn fitting_cell(grid: Grid, size: Size, zoom: i32) -> i32 {
    let (all, height) = (all_cells(grid), size.h - (HEADER + BORDER) * zoom - headroom(grid, zoom));
    ((size.w - 2 * BORDER * zoom) / all.w).min(height / all.h)
}

impl Layout {
    pub fn new(grid: Grid) -> Self {
        let mut layout =
            Self { grid, size: Size::default(), zoom: 1, cell_size: CELL, view: all_cells(grid) };
        layout.fit(None);
        layout
    }

    /// The picture that holds the whole board, with a margin.
    fn whole_size(grid: Grid, cell_size: i32, zoom: i32, least_width: i32) -> Size {
        let (board, rim) = (all_cells(grid).size().scaled(cell_size), 2 * (MARGIN + BORDER) * zoom);
        Size::new((board.w + rim).max(least_width * zoom), board.h + rim + (HEADER - BORDER) * zoom)
    }

    /// The size to open a window at. A small board gets larger cells.
    pub fn wanted_size(&self, room: Room) -> Size {
        let rows = i32::from(self.grid.height());
        // Where everything is enlarged already, only a board that would be low has roomy cells.
        let comfortable = match room.zoom {
            1 => ROOMY_CELL,
            zoom => (256 / rows).clamp(CELL, ROOMY_CELL) * zoom,
        };
        let fitting = Some(fitting_cell(self.grid, room.size, room.zoom))
            .filter(|size| size >= CELL_SIZES.start());
        let cell_size = room
            .cell_size
            .unwrap_or(fitting.map_or(CELL * room.zoom, |size| size.min(comfortable)));
        let whole = Self::whole_size(self.grid, cell_size, room.zoom, WINDOW_WIDTH);
        // The margin must not let the cells grow, nor may it take them past the room.
        let most_margin = rows - 1 + headroom(self.grid, room.zoom);
        let height = whole.h - (2 * MARGIN * room.zoom - most_margin).max(0);
        Size::new(whole.w.min(room.size.w), height.min(room.size.h))
    }

    /// Shows as many cells as there is room for, about the same middle or the room's anchor.
    pub fn fit(&mut self, room: Option<Room>) {
        let room = room.unwrap_or_else(|| {
            let whole = Self::whole_size(self.grid, CELL, 1, HEADER_WIDTH + 2 * MARGIN);
            let size = Size::new(whole.w.min(LARGEST_PICTURE.w), whole.h.min(LARGEST_PICTURE.h));
            Room { cell_size: Some(CELL), ..Room::new(size, 1) }
        });
        let (before, all, Room { size, zoom, .. }) = (*self, all_cells(self.grid), room);
        let fitting = fitting_cell(self.grid, size, zoom);
        let cell_size = room
            .cell_size
            .unwrap_or(if fitting >= *CELL_SIZES.start() { fitting } else { CELL * zoom })
            .max(1);
        let bar = if cell_size > fitting { SCROLL_BAR * zoom } else { 0 };
        let columns = ((size.w - 2 * BORDER * zoom - bar) / cell_size).clamp(1, all.w);
        let rows = ((size.h - (HEADER + BORDER) * zoom - bar) / cell_size).clamp(1, all.h);
        *self = Self {
            size,
            zoom,
            cell_size,
            view: self.view.centered(Size::new(columns, rows)),
            ..*self
        };
        self.scroll_to(self.corner());

        // When only the cells change size, the one under the anchor stays there.
        if let Some((x, y)) = room.anchor
            && let Some(cell) = before.cell_at(x, y)
            && cell_size != before.cell_size
            && size == before.size
        {
            let (column, row) = self.point_at(x, y).column_and_row();
            self.scroll_to(self.scrolled_by(i32::from(cell.x) - column, i32::from(cell.y) - row));
        }
    }

    /// The top left cell of the view.
    pub fn corner(&self) -> Cell {
        self.scrolled_by(0, 0)
    }

    /// The top left cell of the view, were it moved by so many cells.
    pub fn scrolled_by(&self, columns: i32, rows: i32) -> Cell {
        let all = all_cells(self.grid);
        let x = self.view.x.saturating_add(columns).clamp(0, all.w - self.view.w);
        let y = self.view.y.saturating_add(rows).clamp(0, all.h - self.view.h);
        Cell::new(x as u8, y as u8)
    }

    pub fn scroll_to(&mut self, corner: Cell) {
        let corner =
            self.scrolled_by(i32::from(corner.x) - self.view.x, i32::from(corner.y) - self.view.y);
        self.view = self.view.size().at(corner.x.into(), corner.y.into());
    }

    /// Scrolls as little as will bring `cell` into view, with `around` cells on each side of it.
    pub fn show(&mut self, cell: Cell, around: i32) {
        let (view, all) = (self.view, all_cells(self.grid));
        let along = |start: i32, len: i32, at: u8, limit: i32| {
            let around = around.min((len - 1) / 2);
            start
                .clamp(i32::from(at) + 1 + around - len, i32::from(at) - around)
                .clamp(0, limit - len)
        };
        self.view = view
            .size()
            .at(along(view.x, view.w, cell.x, all.w), along(view.y, view.h, cell.y, all.h));
    }

    /// The cells that show, as columns and rows.
    pub fn view(&self) -> Rect {
        self.view
    }

    /// Each cell that shows, with its tile.
    pub fn tiles(&self) -> impl Iterator<Item = (Cell, Rect)> + use<> {
        let (view, board, size) = (self.view, self.board(), self.cell_size);
        let tile = move |x: i32, y: i32| {
            (
                Cell::new((view.x + x) as u8, (view.y + y) as u8),
                Rect::new(board.x + x * size, board.y + y * size, size, size),
            )
        };
        (0..view.h).flat_map(move |y| (0..view.w).map(move |x| tile(x, y)))
    }

    pub fn size(&self) -> Size {
        self.size
    }

    /// The room that the scroll bars take, beside the board and below it.
    fn bars(&self) -> Size {
        let (all, bar) = (all_cells(self.grid), SCROLL_BAR * self.zoom);
        Size::new(
            if self.view.h < all.h { bar } else { 0 },
            if self.view.w < all.w { bar } else { 0 },
        )
    }

    /// The panel around the header and the board.
    pub fn frame(&self) -> Rect {
        let (board, bars, zoom) = (self.view.size().scaled(self.cell_size), self.bars(), self.zoom);
        let width =
            (board.w + bars.w + 2 * BORDER * zoom).max((HEADER_WIDTH * zoom).min(self.size.w));
        self.size.at(0, 0).centered(Size::new(width, board.h + bars.h + (HEADER + BORDER) * zoom))
    }

    /// The visible tiles.
    pub fn board(&self) -> Rect {
        let (size, frame) = (self.view.size().scaled(self.cell_size), self.frame());
        size.at(frame.x + (frame.w - size.w - self.bars().w) / 2, frame.y + HEADER * self.zoom)
    }

    /// The tile of `cell`, if it shows.
    pub fn tile(&self, cell: Cell) -> Option<Rect> {
        let (x, y, board) = (i32::from(cell.x), i32::from(cell.y), self.board());
        let tile = Rect::new(x - self.view.x, y - self.view.y, 1, 1)
            .scaled(self.cell_size)
            .moved(board.x, board.y);
        self.view.contains(x, y).then_some(tile)
    }

    /// The point of the board at a pixel of the picture, whether or not that part of it shows.
    pub fn point_at(&self, x: i32, y: i32) -> Point {
        let (board, view) = (self.board(), self.view.scaled(self.cell_size));
        Point::at_pixel(x - board.x + view.x, y - board.y + view.y, self.cell_size)
    }

    pub fn pixel_at(&self, point: Point) -> (i32, i32) {
        let ((x, y), board, view) =
            (point.pixel(self.cell_size), self.board(), self.view.scaled(self.cell_size));
        (x - view.x + board.x, y - view.y + board.y)
    }

    /// The cell at a pixel of the picture.
    pub fn cell_at(&self, x: i32, y: i32) -> Option<Cell> {
        self.point_at(x, y).cell(self.grid).filter(|_| self.board().contains(x, y))
    }

    /// The strip with the counter, the face and the clock.
    pub fn header(&self) -> Rect {
        Rect { h: HEADER * self.zoom, ..self.frame() }
    }

    pub fn face(&self) -> Rect {
        self.header().centered(FACE.scaled(self.zoom))
    }

    /// The scroll bars that are needed, below the board and beside it.
    pub fn scroll_bars(&self) -> impl Iterator<Item = ScrollBar> + use<> {
        let (board, all, view) = (self.board(), all_cells(self.grid), self.view);
        let (gap, thickness) = (2 * self.zoom, (SCROLL_BAR - 2) * self.zoom);
        let across = (view.w < all.w).then(|| {
            let track = Rect::new(board.x, board.bottom() + gap, board.w, thickness);
            let (x, w) = (track.x + track.w * view.x / all.w, track.w * view.w / all.w);
            ScrollBar { axis: Axis::Across, track, thumb: Rect { x, w, ..track } }
        });
        let down = (view.h < all.h).then(|| {
            let track = Rect::new(board.right() + gap, board.y, thickness, board.h);
            let (y, h) = (track.y + track.h * view.y / all.h, track.h * view.h / all.h);
            ScrollBar { axis: Axis::Down, track, thumb: Rect { y, h, ..track } }
        });
        across.into_iter().chain(down)
    }

    /// The top left cell of the view, were a scroll bar's thumb dragged to this point.
    pub fn dragged_to(&self, axis: Axis, x: i32, y: i32) -> Cell {
        let (board, all, view) = (self.board(), all_cells(self.grid), self.view);
        let column = (x - board.x).clamp(0, board.w) * all.w / board.w;
        let row = (y - board.y).clamp(0, board.h) * all.h / board.h;
        match axis {
            Axis::Across => self.scrolled_by(column - view.w / 2 - view.x, 0),
            Axis::Down => self.scrolled_by(0, row - view.h / 2 - view.y),
        }
    }
}
