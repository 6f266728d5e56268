//! Joins the groups, and the cells that touch no clue, through the total number of mines.

use super::count::{Count, MOST_CELLS_FOR_F64, Wide};
use super::knowledge::{Fact, Knowledge};
use super::sweep::{Paths, Sweep};
use super::{Budget, Unsolved};
use crate::games::mines::PerCell;

/// How the unknown cells, and the mines among them, can be shared out.
pub(super) struct Tally {
    /// Unknown cells that touch no clue.
    interior: usize,
    /// The fewest and the most mines in all the groups together.
    fewest: usize,
    most: usize,
    mines_left: usize,
}

impl Tally {
    pub fn new(knowledge: &Knowledge, sweeps: &[Sweep]) -> Result<Self, Unsolved> {
        let frontier: usize =
            sweeps.iter().flat_map(|it| &it.group.bundles).map(|it| it.cells.len()).sum();
        let interior = knowledge.unknown - frontier;
        let fewest: usize = sweeps.iter().map(|it| usize::from(it.mine_range().fewest)).sum();
        let most: usize = sweeps.iter().map(|it| usize::from(it.mine_range().most)).sum();
        let (found, total) = (knowledge.mines_found, knowledge.mines);
        if found + fewest > total {
            Err(Unsolved::TooFewMines { needed: found + fewest, total })
        } else if found + most + interior < total {
            Err(Unsolved::TooManyMines { room: found + most + interior, total })
        } else {
            Ok(Self { interior, fewest, most, mines_left: total - found })
        }
    }

    /// Whether the total rules out any layout of the groups, or settles the interior.
    pub fn count_matters(&self) -> bool {
        self.mines_left <= self.most || self.mines_left >= self.fewest + self.interior
    }

    /// For each number of mines in the groups, from the fewest up, the ways to put the rest in
    /// the interior.
    fn interior_ways<C: Count>(&self) -> Vec<C> {
        let mut ways = vec![C::ZERO; self.most - self.fewest + 1];
        let mut binomial = C::from_f64(1.0);
        for inside in 0..=self.interior.min(self.mines_left - self.fewest) {
            if let Some(entry) = ways.get_mut(self.mines_left - self.fewest - inside) {
                *entry = binomial;
            }
            binomial =
                binomial * C::from_f64((self.interior - inside) as f64 / (inside + 1) as f64);
        }
        ways
    }
}

/// Each covered cell's chance of a mine. `sweeps` are those of all the groups.
pub(super) fn chances(
    knowledge: &Knowledge,
    sweeps: &[Sweep],
    budget: &mut Budget,
) -> Result<PerCell<Option<f64>>, Unsolved> {
    match knowledge.unknown {
        ..=MOST_CELLS_FOR_F64 => chances_in::<f64>(knowledge, sweeps, budget),
        _ => chances_in::<Wide>(knowledge, sweeps, budget),
    }
}

fn chances_in<C: Count>(
    knowledge: &Knowledge,
    sweeps: &[Sweep],
    budget: &mut Budget,
) -> Result<PerCell<Option<f64>>, Unsolved> {
    let tally = Tally::new(knowledge, sweeps)?;
    let paths =
        sweeps.iter().map(|sweep| sweep.count_paths::<C>(budget)).collect::<Result<Vec<_>, _>>()?;
    let tree = Tree::join(&paths, budget)?;
    let interior_ways = tally.interior_ways::<C>();

    let (mut all, mut mined, mut clear) = (C::ZERO, C::ZERO, C::ZERO);
    for (in_groups, (&layouts, &ways)) in
        (tally.fewest..).zip(tree.layouts.iter().zip(&interior_ways))
    {
        if !ways.is_zero() {
            let (boards, inside) = (layouts * ways, tally.mines_left - in_groups);
            all = all + boards;
            mined = mined + boards * C::from_f64(inside as f64);
            clear = clear + boards * C::from_f64((tally.interior - inside) as f64);
        }
    }
    if all.is_zero() {
        return Err(Unsolved::NoSuchTotal(knowledge.mines));
    }

    let in_interior = C::chance(mined, clear);
    let mut chances = PerCell::from_fn(knowledge.grid(), |cell| match knowledge.cells[cell].fact {
        Fact::Clue => None,
        Fact::Safe => Some(0.0),
        Fact::Mine => Some(1.0),
        Fact::Unknown => Some(in_interior),
    });
    tree.hand_down(&paths, &interior_ways, &mut chances);
    Ok(chances)
}

/// The layouts of several groups together. Joining them in halves keeps the work quadratic
/// however many groups there are.
struct Tree<C> {
    /// By the number of mines, from the fewest up.
    layouts: Vec<C>,
    halves: Option<Box<[Self; 2]>>,
}

impl<C: Count> Tree<C> {
    fn join(groups: &[Paths<C>], budget: &mut Budget) -> Result<Self, Unsolved> {
        let (left, right) = match groups {
            [] => return Ok(Self { layouts: vec![C::from_f64(1.0)], halves: None }),
            [only] => return Ok(Self { layouts: only.layouts().to_vec(), halves: None }),
            _ => groups.split_at(groups.len() / 2),
        };
        let (left, right) = (Self::join(left, budget)?, Self::join(right, budget)?);
        budget.spend(3 * C::STEPS * left.layouts.len() * right.layouts.len())?;
        let mut layouts = vec![C::ZERO; left.layouts.len() + right.layouts.len() - 1];
        for (shift, &a) in left.layouts.iter().enumerate() {
            layouts[shift..]
                .iter_mut()
                .zip(&right.layouts)
                .for_each(|(sum, &b)| *sum = *sum + a * b);
        }
        Ok(Self { layouts, halves: Some(Box::new([left, right])) })
    }

    /// Tells each group the ways to lay all the rest of the board, so that it can work out its
    /// own cells. `elsewhere` has those ways for each entry of `layouts`.
    fn hand_down(&self, groups: &[Paths<C>], elsewhere: &[C], chances: &mut PerCell<Option<f64>>) {
        let Some([left, right]) = self.halves.as_deref() else {
            for group in groups {
                group.chances(elsewhere, |bundle, chance| {
                    bundle.cells.iter().for_each(|&it| chances[it] = Some(chance))
                });
            }
            return;
        };
        let (left_groups, right_groups) = groups.split_at(groups.len() / 2);
        for (half, other, groups) in [(left, right, left_groups), (right, left, right_groups)] {
            let with_other = |shift: usize| {
                elsewhere[shift..]
                    .iter()
                    .zip(&other.layouts)
                    .fold(C::ZERO, |sum, (&a, &b)| sum + a * b)
            };
            half.hand_down(
                groups,
                &(0..half.layouts.len()).map(with_other).collect::<Vec<_>>(),
                chances,
            );
        }
    }
}
