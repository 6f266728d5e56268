//! A plain backtracking solver that shares nothing with the real one, to check it by.

use blitcade::games::mines::solver::Position;
use blitcade::games::mines::{Board, Cell, Minefield, Move, PerCell, Status};

/// A search for layouts that fit some numbers.
pub struct Search<'a> {
    position: &'a Position,
    /// Whether the total number of mines must come out right.
    counting: bool,
    /// For each cell, whether it is a mine, once that has been decided.
    pub decided: PerCell<Option<bool>>,
}

impl<'a> Search<'a> {
    pub fn new(position: &'a Position, counting: bool) -> Self {
        let decided =
            PerCell::from_fn(position.numbers.grid(), |cell| position.numbers[cell].map(|_| false));
        Self { position, counting, decided }
    }

    fn around(&self, cell: Cell) -> impl Iterator<Item = Cell> + use<> {
        let grid = self.decided.grid();
        let block = (-1..=1).flat_map(move |dy| {
            (-1..=1).map(move |dx| (i32::from(cell.x) + dx, i32::from(cell.y) + dy))
        });
        block.filter_map(move |(x, y)| grid.cell(x, y)).filter(move |&it| it != cell)
    }

    fn count(&self, cells: impl Iterator<Item = Cell>, value: Option<bool>) -> usize {
        cells.filter(|&cell| self.decided[cell] == value).count()
    }

    /// Whether the numbers around `cell` can still be met.
    fn fits_at(&self, cell: Cell) -> bool {
        self.around(cell).all(|clue| {
            let (mines, open) =
                (self.count(self.around(clue), Some(true)), self.count(self.around(clue), None));
            self.position.numbers[clue]
                .is_none_or(|number| (mines..=mines + open).contains(&number.into()))
        })
    }

    /// The undecided cells that numbers tie to `starts`, nearest first.
    fn tied_to(&self, starts: impl Iterator<Item = Cell>) -> Vec<Cell> {
        let mut cells = Vec::new();
        for start in starts.filter(|&cell| self.decided[cell].is_none()) {
            let mut next = cells.len();
            cells.extend(Some(start).filter(|start| !cells.contains(start)));
            while let Some(&cell) = cells.get(next) {
                let clues = self.around(cell).filter(|&clue| self.position.numbers[clue].is_some());
                for other in clues.flat_map(|clue| self.around(clue)) {
                    cells.extend(
                        Some(other)
                            .filter(|&it| self.decided[it].is_none() && !cells.contains(&it)),
                    );
                }
                next += 1;
            }
        }
        cells
    }

    /// Whether `cells` can be decided with between `fewest` and `most` mines.
    fn completes(&mut self, cells: &[Cell], fewest: isize, most: isize) -> bool {
        let Some((&cell, rest)) = cells.split_first() else { return fewest <= 0 && most >= 0 };
        let found = most >= 0
            && [false, true].into_iter().any(|mine| {
                self.decided[cell] = Some(mine);
                self.fits_at(cell)
                    && self.completes(rest, fewest - isize::from(mine), most - isize::from(mine))
            });
        self.decided[cell] = None;
        found
    }

    /// Whether some layout has, or has not, a mine in the undecided `cell`.
    pub fn allows(&mut self, cell: Cell, mine: bool) -> bool {
        let grid = self.decided.grid();
        let by_a_clue = |&it: &Cell| {
            self.counting && self.around(it).any(|clue| self.position.numbers[clue].is_some())
        };
        let cells = self.tied_to([cell].into_iter().chain(grid.cells().filter(by_a_clue)));
        self.decided[cell] = Some(mine);
        let left = self.position.mines as isize - self.count(grid.cells(), Some(true)) as isize;
        let elsewhere = (self.count(grid.cells(), None) + 1 - cells.len()) as isize;
        let (fewest, most) = if self.counting { (left - elsewhere, left) } else { (0, isize::MAX) };
        let allowed = self.fits_at(cell) && self.completes(&cells[1..], fewest, most);
        self.decided[cell] = None;
        allowed
    }
}

/// Whether opening only cells that are certainly safe wins.
pub fn clears(field: &Minefield, start: Cell) -> bool {
    let (grid, mut board, mut mines) = (field.grid(), Board::new(field.clone()), Vec::new());
    board.play(Move::Reveal(start), &mut Vec::new());
    let mut counting = false;
    while board.status() == Status::Playing {
        let position = Position::of(&board);
        let mut search = Search::new(&position, counting);
        mines.iter().for_each(|&mine| search.decided[mine] = Some(true));
        let (opened_before, mines_before) = (board.opened(), mines.len());
        for cell in grid.cells() {
            // The field only says which question is worth asking. The search gives the answer.
            let mine = field.is_mine(cell);
            if search.decided[cell].is_none() && !search.allows(cell, !mine) {
                search.decided[cell] = Some(mine);
                if mine {
                    mines.push(cell)
                } else {
                    board.play(Move::Reveal(cell), &mut Vec::new())
                }
            }
        }
        // The count makes the search far slower, so it is the last resort.
        let stuck = (board.opened(), mines.len()) == (opened_before, mines_before);
        if stuck && counting {
            return false;
        }
        counting = stuck;
    }
    board.status() == Status::Won
}
