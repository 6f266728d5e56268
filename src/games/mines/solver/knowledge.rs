//! What is known of each cell, and the two quick rules that settle most of them.

use arrayvec::ArrayVec;

use super::{Position, Unsolved};
use crate::games::mines::{Cell, Grid, PerCell};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Fact {
    Unknown,
    Mine,
    /// Safe, but not yet opened.
    Safe,
    /// Open, so that its number is a clue.
    Clue,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Known {
    pub fact: Fact,
    /// How many neighbours are unknown.
    pub unknown: u8,
    /// For a clue, the mines among those. Before it is opened, minus the mines known around it.
    pub missing: i8,
    /// It waits in `to_pair`.
    queued: bool,
}

impl Known {
    /// Whether it is a clue with something left to say.
    #[inline]
    pub fn is_live(self) -> bool {
        self.fact == Fact::Clue && self.unknown > 0
    }

    /// Whether it is a clue that settles its neighbours by itself, or cannot be met.
    #[inline]
    fn is_decisive(self) -> bool {
        let met = self.unknown == 0 && self.missing == 0;
        (self.fact == Fact::Clue) & !met & (self.missing <= 0 || self.missing >= self.unknown as i8)
    }
}

/// A cell that has been settled, and the clue or two that settled it. If the quick rules did not,
/// it is `by` itself.
#[derive(Clone, Copy, Debug)]
pub(super) struct Finding {
    pub cell: Cell,
    pub by: [Cell; 2],
}

#[derive(Clone, Debug)]
pub(super) struct Knowledge {
    pub cells: PerCell<Known>,
    /// In the order found.
    pub findings: Vec<Finding>,
    /// Every live clue, and some that have been finished since.
    pub clues: Vec<Cell>,
    /// How many cells are unknown.
    pub unknown: usize,
    pub mines_found: usize,
    pub mines: usize,
    /// The clues that the first rule has yet to look at, and the second.
    to_settle: Vec<Cell>,
    to_pair: Vec<Cell>,
}

impl Knowledge {
    /// Nothing is known yet.
    pub fn blank(grid: Grid, mines: usize) -> Self {
        let span = |at: u8, len: u8| 1 + u8::from(at > 0) + u8::from(at + 1 < len);
        let cells = PerCell::from_fn(grid, |cell| {
            let unknown = span(cell.x, grid.width()) * span(cell.y, grid.height()) - 1;
            Known { fact: Fact::Unknown, unknown, missing: 0, queued: false }
        });
        let list = || Vec::with_capacity(grid.area() / 4);
        let (findings, unknown) = (Vec::with_capacity(grid.area()), grid.area());
        Self {
            cells,
            findings,
            clues: list(),
            unknown,
            mines_found: 0,
            mines,
            to_settle: list(),
            to_pair: list(),
        }
    }

    /// All that the quick rules can tell of a position.
    pub fn of(position: &Position) -> Result<Self, Unsolved> {
        let grid = position.numbers.grid();
        let mut knowledge = Self::blank(grid, position.mines);
        let open = || grid.cells().filter_map(|cell| Some((cell, position.numbers[cell]?)));
        open().for_each(|(cell, _)| knowledge.settle(cell, Fact::Safe, [cell; 2]));
        knowledge.findings.clear();
        for (cell, number) in open() {
            let covered = knowledge.cells[cell].unknown;
            if number > covered {
                return Err(Unsolved::NumberTooBig { cell, number, covered });
            }
            knowledge.open(cell, number);
        }
        knowledge.apply_quick_rules()?;
        Ok(knowledge)
    }

    /// Applies both rules until neither settles any more.
    pub fn apply_quick_rules(&mut self) -> Result<(), Unsolved> {
        while self.apply_singles()? || self.apply_a_pair() {}
        Ok(())
    }

    pub fn grid(&self) -> Grid {
        self.cells.grid()
    }

    /// The mines among the unknown cells. Negative if the position is impossible.
    pub fn mines_left(&self) -> isize {
        self.mines as isize - self.mines_found as isize
    }

    pub fn live_clues(&self) -> impl Iterator<Item = Cell> {
        self.clues.iter().copied().filter(|&clue| self.cells[clue].is_live())
    }

    #[inline]
    pub fn unknown_around(&self, cell: Cell) -> ArrayVec<Cell, 8> {
        self.grid().neighbours(cell).filter(|&it| self.cells[it].fact == Fact::Unknown).collect()
    }

    /// Notes that an unknown cell is safe, or a mine.
    pub fn settle(&mut self, cell: Cell, fact: Fact, by: [Cell; 2]) {
        self.cells[cell].fact = fact;
        self.findings.push(Finding { cell, by });
        self.unknown -= 1;
        self.mines_found += usize::from(fact == Fact::Mine);
        for neighbour in self.grid().neighbours(cell) {
            let known = &mut self.cells[neighbour];
            known.unknown -= 1;
            known.missing -= i8::from(fact == Fact::Mine);
            self.look_again(neighbour);
        }
    }

    /// Notes the number under a safe cell.
    pub fn open(&mut self, cell: Cell, number: u8) {
        let known = &mut self.cells[cell];
        known.fact = Fact::Clue;
        known.missing += number as i8;
        if known.is_live() {
            self.clues.push(cell);
        }
        self.look_again(cell);
    }

    /// Queues a cell whose surroundings have changed for the rule that may now apply.
    #[inline]
    pub fn look_again(&mut self, cell: Cell) {
        let known = &mut self.cells[cell];
        if known.is_decisive() {
            self.to_settle.push(cell);
        } else if known.is_live() && !known.queued {
            known.queued = true;
            self.to_pair.push(cell);
        }
    }

    /// The first rule: a clue that lacks no mines has only safe cells left around it, and one
    /// that lacks as many as it has cells has only mines. Says whether it settled anything.
    pub fn apply_singles(&mut self) -> Result<bool, Unsolved> {
        let before = self.unknown;
        while let Some(clue) = self.to_settle.pop() {
            let known @ Known { unknown, missing, .. } = self.cells[clue];
            if !known.is_decisive() {
                continue;
            }
            if missing < 0 || missing > unknown as i8 {
                return Err(Unsolved::NumbersDisagree(clue));
            }
            for cell in self.unknown_around(clue) {
                self.settle(cell, if missing == 0 { Fact::Safe } else { Fact::Mine }, [clue; 2]);
            }
        }
        Ok(self.unknown < before)
    }

    /// The second rule: if one clue lacks so many more mines than another that all the cells
    /// only it touches must be mines, then those that only the other touches are safe. Applies
    /// it once, if it can.
    pub fn apply_a_pair(&mut self) -> bool {
        while let Some(a) = self.to_pair.pop() {
            self.cells[a].queued = false;
            if let Some([more, fewer]) = self.find_pair(a) {
                for (clue, other, fact) in [(more, fewer, Fact::Mine), (fewer, more, Fact::Safe)] {
                    for cell in
                        self.unknown_around(clue).into_iter().filter(|it| it.distance(other) > 1)
                    {
                        self.settle(cell, fact, [more, fewer]);
                    }
                }
                self.look_again(a);
                return true;
            }
        }
        false
    }

    /// The clue `a` and another that the second rule applies to. The one that lacks more is first.
    fn find_pair(&self, a: Cell) -> Option<[Cell; 2]> {
        let first = Some(self.cells[a]).filter(|known| known.is_live())?;
        let cells = self.unknown_around(a);
        // With one cell in common, a pair proves nothing that a single clue would not.
        for &cell in &cells[1..] {
            for b in self.grid().neighbours(cell).filter(|&b| self.cells[b].is_live()) {
                let second = self.cells[b];
                let shared = cells.iter().filter(|it| it.distance(b) <= 1).count() as u8;
                let (only_a, only_b) =
                    ((first.unknown - shared) as i8, (second.unknown - shared) as i8);
                match first.missing - second.missing {
                    _ if only_a + only_b == 0 => {}
                    more if more == only_a => return Some([a, b]),
                    more if -more == only_b => return Some([b, a]),
                    _ => {}
                }
            }
        }
        None
    }
}
