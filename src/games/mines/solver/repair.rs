//! Makes a no-guess board by moving mines wherever the solver gets stuck.
//!
//! Moving a mine can spoil a deduction made earlier, so a board counts only once it has been
//! played from the first click to the end without a single repair.

use arrayvec::ArrayVec;

use super::knowledge::{Fact, Knowledge};
use super::no_guess::Player;
use crate::games::mines::deal::Dealer;
use crate::games::mines::{Cell, Minefield, PerCell};

/// The search ends after looking at about this many cells.
const WORK: usize = 12_000_000;
/// A board that still needs repairs after this many plays is given up for a fresh one.
const PLAYS_PER_BOARD: usize = 40;
/// Random cells tried for each that is needed, before looking further afield.
const PROBES: usize = 24;
/// What a play costs besides its cells, which keeps the search short on a tiny board too.
const WORK_PER_PLAY: usize = 100;

pub(super) fn deal(dealer: &mut Dealer, blank: &Knowledge) -> Option<Minefield> {
    let grid = dealer.level.grid();
    let mut movable = PerCell::filled(grid, false);
    dealer.allowed.iter().for_each(|&cell| movable[cell] = true);
    let mut work_left = WORK;
    loop {
        let mut field = dealer.scatter();
        for _ in 0..PLAYS_PER_BOARD {
            let player = Player::new(blank, dealer.start);
            work_left = work_left.checked_sub(grid.area() + WORK_PER_PLAY)?;
            let mut mender = Mender {
                dealer,
                field: &mut field,
                player,
                movable: &movable,
                unknown: None,
                work_left: &mut work_left,
            };
            match mender.play() {
                Some(0) => return Some(field),
                Some(_) => {}
                None => break,
            }
        }
    }
}

struct Mender<'a> {
    dealer: &'a mut Dealer,
    field: &'a mut Minefield,
    player: Player,
    movable: &'a PerCell<bool>,
    /// Every unknown cell, and some that have been settled since. Listed when first needed.
    unknown: Option<Vec<Cell>>,
    work_left: &'a mut usize,
}

impl Mender<'_> {
    /// Plays to the end, and returns the number of repairs that took. `None` if one failed.
    fn play(&mut self) -> Option<usize> {
        let mut repairs = 0;
        while !self.player.finishes_quickly(self.field) {
            *self.work_left = self.work_left.checked_sub(PROBES)?;
            match self.stuck_clue() {
                Some(clue) => self.make_decisive(clue)?,
                None => self.breach_wall()?,
            }
            repairs += 1;
        }
        Some(repairs)
    }

    /// A random clue that still has unknown cells around it.
    fn stuck_clue(&mut self) -> Option<Cell> {
        let Knowledge { clues, cells, .. } = &mut self.player.knowledge;
        random_where(clues, self.dealer, |clue| cells[clue].is_live())
    }

    /// Makes a clue's unknown cells all safe or all mines, whichever moves fewer. The dice
    /// break a tie.
    fn make_decisive(&mut self, clue: Cell) -> Option<()> {
        let cells = self.player.knowledge.unknown_around(clue);
        let (mined, clear): (ArrayVec<_, 8>, ArrayVec<_, 8>) =
            cells.into_iter().partition(|&it| self.field.is_mine(it));
        let fill = clear.len() < mined.len() + self.dealer.dice.index(2);
        // An opening must be able to begin, so nothing near the start is filled.
        let fill = fill && clue.distance(self.dealer.start) > 2;
        (if fill { clear } else { mined })
            .into_iter()
            .try_for_each(|cell| self.swap_away(cell, clue))
    }

    /// When known mines wall off all the unknown cells, moves one that an open cell touches.
    fn breach_wall(&mut self) -> Option<()> {
        let knowledge = &self.player.knowledge;
        let (grid, fact) = (knowledge.grid(), |cell| knowledge.cells[cell].fact);
        *self.work_left = self.work_left.checked_sub(grid.area() / 8)?;
        let borders = |cell: Cell| fact(cell) == Fact::Mine && knowledge.cells[cell].unknown > 0;
        let mut wall: Vec<Cell> = grid.cells().filter(|&cell| borders(cell)).collect();
        let mine = random_where(&mut wall, self.dealer, |_| true)?;
        self.swap_away(mine, mine)
    }

    /// Swaps a mine with a safe cell, or a safe cell with a mine, out of the sight of `clue`.
    /// Cells that no deduction has leant on yet are the best partners.
    fn swap_away(&mut self, cell: Cell, clue: Cell) -> Option<()> {
        let (field, movable, knowledge) = (&*self.field, self.movable, &self.player.knowledge);
        let suits = |it: Cell| {
            field.is_mine(it) != field.is_mine(cell) && it.distance(clue) > 1 && movable[it]
        };
        let is_unknown = |it: Cell| knowledge.cells[it].fact == Fact::Unknown;
        // Nothing is known of any neighbour, so no number has told of it.
        let unseen = |it: Cell| {
            usize::from(knowledge.cells[it].unknown) == field.grid().neighbours(it).count()
        };

        let dealer = &mut *self.dealer;
        let unknown = self.unknown.get_or_insert_with(|| dealer.allowed.clone());
        let (mut seen_partner, mut partner) = (None, None);
        for probe in (0..PROBES)
            .filter_map(|_| random_where(unknown, dealer, is_unknown).filter(|&it| suits(it)))
        {
            if unseen(probe) {
                partner = Some(probe);
                break;
            }
            seen_partner = Some(probe);
        }
        // Failing those, any cell that suits will do.
        let partner = partner.or(seen_partner).or_else(|| {
            let (before, after) = dealer.allowed.split_at(dealer.dice.index(dealer.allowed.len()));
            let mut anywhere = after.iter().chain(before).copied();
            anywhere.find(|&it| {
                *self.work_left = self.work_left.saturating_sub(1);
                suits(it)
            })
        });
        let partner = partner.filter(|_| movable[cell])?;
        self.flip(cell);
        self.flip(partner);
        Some(())
    }

    /// Lays or lifts a mine, and corrects what the player knows to match.
    fn flip(&mut self, cell: Cell) {
        let mined = !self.field.is_mine(cell);
        self.field.set_mine(cell, mined);
        let knowledge = &mut self.player.knowledge;
        let change = if mined { 1 } else { -1 };
        let was = knowledge.cells[cell].fact;
        for neighbour in self.field.grid().neighbours(cell) {
            let known = &mut knowledge.cells[neighbour];
            // An open number changes with the mine, and the count of known mines with a known one.
            known.missing +=
                change * (i8::from(known.fact == Fact::Clue) - i8::from(was != Fact::Unknown));
            knowledge.look_again(neighbour);
        }
        if was != Fact::Unknown {
            knowledge.mines_found = knowledge.mines_found.wrapping_add_signed(change.into());
            if mined {
                knowledge.cells[cell].fact = Fact::Mine;
                knowledge.cells[cell].missing -= self.field.number(cell) as i8;
            } else {
                knowledge.open(cell, self.field.number(cell));
            }
        }
    }
}

/// A random one of the `cells` that are still `wanted`. Others met on the way are removed.
fn random_where(
    cells: &mut Vec<Cell>,
    dealer: &mut Dealer,
    wanted: impl Fn(Cell) -> bool,
) -> Option<Cell> {
    while !cells.is_empty() {
        let index = dealer.dice.index(cells.len());
        if wanted(cells[index]) {
            return Some(cells[index]);
        }
        cells.swap_remove(index);
    }
    None
}
