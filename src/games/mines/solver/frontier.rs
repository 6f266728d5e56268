//! Splits the unknown cells beside clues into groups that can be solved apart.

use arrayvec::ArrayVec;

use super::knowledge::Knowledge;
use crate::games::mines::{Cell, PerCell};

/// Unknown cells that touch exactly the same clues. Only how many of them are mines matters,
/// not which.
#[derive(Clone, Debug)]
pub(super) struct Bundle {
    pub cells: ArrayVec<Cell, 8>,
    /// Indices into the group's clues.
    pub clues: ArrayVec<u16, 8>,
}

#[derive(Clone, Debug)]
pub(super) struct Clue {
    pub cell: Cell,
    /// The mines among its unknown cells.
    pub missing: u8,
    pub unknown: u8,
    /// Indices into the group's bundles.
    pub bundles: ArrayVec<u16, 8>,
}

/// Clues that are tied together through the cells they share, and those cells.
#[derive(Clone, Debug, Default)]
pub(super) struct Group {
    pub clues: Vec<Clue>,
    pub bundles: Vec<Bundle>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Role {
    None,
    /// A clue that no group has reached yet.
    WaitingClue,
    /// The clue with this index in its group.
    Clue(u16),
    BundledCell,
}

/// The groups that these live clues make, smallest first. Other clues are left out.
pub(super) fn groups(knowledge: &Knowledge, clues: &[Cell]) -> Vec<Group> {
    let mut roles = PerCell::filled(knowledge.grid(), Role::None);
    clues.iter().for_each(|&clue| roles[clue] = Role::WaitingClue);
    let mut groups = Vec::new();
    for &first in clues {
        if roles[first] == Role::WaitingClue {
            groups.push(Group::around(first, knowledge, &mut roles));
        }
    }
    groups.sort_by_key(|group| group.bundles.len());
    groups
}

impl Group {
    fn around(first: Cell, knowledge: &Knowledge, roles: &mut PerCell<Role>) -> Self {
        let mut group = Self::default();
        group.index_of(first, knowledge, roles);
        // The list of clues grows as their cells lead to more.
        let mut next = 0;
        while let Some(clue) = group.clues.get(next) {
            for cell in knowledge.unknown_around(clue.cell) {
                if std::mem::replace(&mut roles[cell], Role::BundledCell) == Role::None {
                    let around = knowledge.grid().neighbours(cell);
                    let clues =
                        around.filter_map(|it| group.index_of(it, knowledge, roles)).collect();
                    group.bundle(cell, clues);
                }
            }
            next += 1;
        }
        group
    }

    /// The index of the clue in `cell`, if there is one. A clue seen for the first time joins.
    #[inline]
    fn index_of(
        &mut self,
        cell: Cell,
        knowledge: &Knowledge,
        roles: &mut PerCell<Role>,
    ) -> Option<u16> {
        if roles[cell] == Role::WaitingClue {
            roles[cell] = Role::Clue(self.clues.len() as u16);
            let known = knowledge.cells[cell];
            self.clues.push(Clue {
                cell,
                missing: known.missing as u8,
                unknown: known.unknown,
                bundles: ArrayVec::new(),
            });
        }
        if let Role::Clue(index) = roles[cell] { Some(index) } else { None }
    }

    /// Adds a cell to the bundle that touches just these clues, which may be a new one.
    fn bundle(&mut self, cell: Cell, clues: ArrayVec<u16, 8>) {
        let mut candidates =
            self.clues[usize::from(clues[0])].bundles.iter().map(|&it| usize::from(it));
        let index =
            candidates.find(|&it| self.bundles[it].clues == clues).unwrap_or(self.bundles.len());
        if index == self.bundles.len() {
            clues.iter().for_each(|&clue| self.clues[usize::from(clue)].bundles.push(index as u16));
            self.bundles.push(Bundle { cells: ArrayVec::new(), clues });
        }
        self.bundles[index].cells.push(cell);
    }
}
