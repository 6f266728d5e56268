//! Turns a group into a graph whose paths are its layouts.
//!
//! The sweep decides one bundle after another. Partial layouts in which the half-decided clues
//! lack the same numbers of mines have the same future, so they merge into one state. A group
//! with billions of layouts seldom has more than some thousands of states.

use std::ops::Range;

use arrayvec::ArrayVec;
use rustc_hash::FxHashMap;

use super::count::Count;
use super::frontier::{self, Bundle, Group};
use super::knowledge::{Fact, Knowledge};
use super::{Budget, Unsolved, order};

/// What each half-decided clue lacks, in a slot of its own.
type State = u128;
const SLOT_BITS: u32 = 4;
const SLOT_MASK: u8 = (1 << SLOT_BITS) - 1;
/// Finding or making a state costs about as much as this many steps of the [`Budget`].
const STEPS_PER_EDGE: usize = 40;

/// Putting this many mines in a bundle leads from one state to another.
#[derive(Clone, Copy)]
struct Edge {
    from: u32,
    to: u32,
    mines: u8,
}

/// The fewest and the most mines on the paths from the start to a state.
#[derive(Clone, Copy)]
pub(super) struct MineRange {
    pub fewest: u16,
    pub most: u16,
}

impl MineRange {
    const EMPTY: Self = Self { fewest: u16::MAX, most: 0 };

    #[inline]
    fn len(self) -> usize {
        (usize::from(self.most) + 1).saturating_sub(self.fewest.into())
    }
}

/// The graph of one group. State 0 is the start, and the last is the end.
pub(super) struct Sweep {
    pub group: Group,
    /// For each bundle in the order swept, its index and its run of `edges`.
    layers: Vec<(usize, Range<usize>)>,
    /// Only those on some path to the end.
    edges: Vec<Edge>,
    /// One for each state.
    ranges: Vec<MineRange>,
}

/// The sweeps of all of a position's groups.
pub(super) fn all(knowledge: &Knowledge, budget: &mut Budget) -> Result<Vec<Sweep>, Unsolved> {
    groups(knowledge).map(|group| Sweep::new(group, budget)).collect()
}

/// A position's groups, smallest first.
pub(super) fn groups(knowledge: &Knowledge) -> impl Iterator<Item = Group> + use<> {
    frontier::groups(knowledge, &knowledge.live_clues().collect::<Vec<_>>()).into_iter()
}

/// Keeps track of which clue has which slot of a [`State`].
struct Slots {
    /// For each clue, its slot's place and its undecided cells.
    clues: Vec<(u32, u8)>,
    /// A bit for each slot.
    in_use: u32,
}

/// How deciding one bundle changes a state.
struct Step {
    /// What the clues that it starts lack, in their new slots.
    started: State,
    /// A 1 in the slot of each of its clues.
    one_mine: State,
    /// Each of its clues' place, and the cells that the clue has left afterwards.
    clues: ArrayVec<(u32, u8), 8>,
}

impl Step {
    /// The fewest and the most mines for the bundle that let each of its clues still be met.
    #[inline]
    fn mines_allowed(&self, state: State, bundle: &Bundle) -> (u8, u8) {
        let (mut fewest, mut most) = (0, bundle.cells.len() as u8);
        for &(shift, cells_left) in &self.clues {
            let lacks = (state >> shift) as u8 & SLOT_MASK;
            (fewest, most) = (fewest.max(lacks.saturating_sub(cells_left)), most.min(lacks));
        }
        (fewest, most)
    }
}

impl Slots {
    fn step(&mut self, group: &Group, bundle: &Bundle) -> Result<Step, Unsolved> {
        let mut step = Step { started: 0, one_mine: 0, clues: ArrayVec::new() };
        let mut freed = 0;
        for &index in &bundle.clues {
            let (clue, (shift, left)) =
                (&group.clues[usize::from(index)], &mut self.clues[usize::from(index)]);
            if *left == clue.unknown {
                let slot = self.in_use.trailing_ones();
                self.in_use |= 1_u32.checked_shl(slot).ok_or(Unsolved::TooHard)?;
                *shift = SLOT_BITS * slot;
                step.started |= State::from(clue.missing) << *shift;
            }
            *left -= bundle.cells.len() as u8;
            freed |= u32::from(*left == 0) << (*shift / SLOT_BITS);
            step.one_mine |= 1 << *shift;
            step.clues.push((*shift, *left));
        }
        self.in_use &= !freed;
        Ok(step)
    }
}

impl Sweep {
    pub fn new(group: Group, budget: &mut Budget) -> Result<Self, Unsolved> {
        let mut slots =
            Slots { clues: group.clues.iter().map(|clue| (0, clue.unknown)).collect(), in_use: 0 };
        let (mut layers, mut edges) = (Vec::with_capacity(group.bundles.len()), Vec::new());
        // The states before and after a bundle. The first of those before has the number `base`.
        let (mut before, mut after, mut base) = (vec![0], Vec::new(), 0);
        let mut numbers = FxHashMap::<State, u32>::default();

        for index in order::choose(&group, budget)? {
            let bundle = &group.bundles[usize::from(index)];
            let step = slots.step(&group, bundle)?;
            let (first_edge, next_base) = (edges.len(), base + before.len() as u32);
            for (from, state) in (base..).zip(before.drain(..)) {
                let state = state | step.started;
                let (fewest, most) = step.mines_allowed(state, bundle);
                for mines in fewest..=most {
                    budget.spend(STEPS_PER_EDGE)?;
                    let next = state - step.one_mine * State::from(mines);
                    let to = *numbers.entry(next).or_insert_with(|| {
                        after.push(next);
                        next_base + after.len() as u32 - 1
                    });
                    edges.push(Edge { from, to, mines });
                }
            }
            if after.is_empty() {
                return Err(Unsolved::NumbersDisagree(
                    group.clues[usize::from(bundle.clues[0])].cell,
                ));
            }
            layers.push((usize::from(index), first_edge..edges.len()));
            numbers.clear();
            (before, after, base) = (after, before, next_base);
        }
        // Every clue now lacks nothing, so there is one last state.
        let mut sweep =
            Self { group, layers, edges, ranges: vec![MineRange::EMPTY; base as usize + 1] };
        sweep.drop_dead_ends();
        Ok(sweep)
    }

    /// Keeps the edges that lead to the end, and finds the range of mines at each state.
    fn drop_dead_ends(&mut self) {
        let mut leads_on = vec![false; self.ranges.len()];
        leads_on[self.ranges.len() - 1] = true;
        for edge in self.edges.iter().rev() {
            leads_on[edge.from as usize] |= leads_on[edge.to as usize];
        }
        self.ranges[0] = MineRange { fewest: 0, most: 0 };
        let mut kept = 0;
        for (_, run) in &mut self.layers {
            let first_kept = kept;
            for n in run.clone() {
                let edge = self.edges[n];
                if leads_on[edge.to as usize] {
                    let from = self.ranges[edge.from as usize];
                    let to = &mut self.ranges[edge.to as usize];
                    to.fewest = to.fewest.min(from.fewest + u16::from(edge.mines));
                    to.most = to.most.max(from.most + u16::from(edge.mines));
                    self.edges[kept] = edge;
                    kept += 1;
                }
            }
            *run = first_kept..kept;
        }
        self.edges.truncate(kept);
    }

    /// The fewest and the most mines in the group's layouts.
    pub fn mine_range(&self) -> MineRange {
        self.ranges[self.ranges.len() - 1]
    }

    fn layers(&self) -> impl DoubleEndedIterator<Item = (&Bundle, &[Edge])> {
        self.layers
            .iter()
            .map(|(index, run)| (&self.group.bundles[*index], &self.edges[run.clone()]))
    }

    /// The bundles that are all safe, or all mines, in every layout of the group.
    pub fn certainties(&self) -> impl Iterator<Item = (&Bundle, Fact)> {
        self.layers().filter_map(|(bundle, edges)| {
            let always = |mines| edges.iter().all(|edge| usize::from(edge.mines) == mines);
            let fact = always(0)
                .then_some(Fact::Safe)
                .or_else(|| always(bundle.cells.len()).then_some(Fact::Mine));
            Some((bundle, fact?))
        })
    }

    /// Counts the paths from the start to each state, by their number of mines.
    pub fn count_paths<C: Count>(&self, budget: &mut Budget) -> Result<Paths<'_, C>, Unsolved> {
        let products: usize =
            self.edges.iter().map(|edge| self.ranges[edge.from as usize].len()).sum();
        // One pass forwards now, and two products for each on the way back.
        budget.spend(3 * C::STEPS * products)?;
        let (mut starts, mut len) = (Vec::with_capacity(self.ranges.len()), 0);
        for range in &self.ranges {
            starts.push(len);
            len += range.len();
        }
        let mut paths = Paths { sweep: self, starts, counts: vec![C::ZERO; len] };
        paths.counts[0] = C::from_f64(1.0);
        for (bundle, edges) in self.layers() {
            for &edge in edges {
                let [from, to] = paths.spans(edge);
                let ways = ways::<C>(bundle, edge);
                let (earlier, later) = paths.counts.split_at_mut(to.start);
                later
                    .iter_mut()
                    .zip(&earlier[from])
                    .for_each(|(to, &from)| *to = *to + from * ways);
            }
        }
        Ok(paths)
    }
}

/// The ways to put an edge's mines in its bundle: a binomial coefficient.
#[inline]
fn ways<C: Count>(bundle: &Bundle, edge: Edge) -> C {
    const FACTORIALS: [f64; 9] = [1., 1., 2., 6., 24., 120., 720., 5040., 40320.];
    let (cells, mines) = (bundle.cells.len(), usize::from(edge.mines));
    C::from_f64(FACTORIALS[cells] / (FACTORIALS[mines] * FACTORIALS[cells - mines]))
}

/// For each state of a sweep and each number of mines in its range, a count of paths.
pub(super) struct Paths<'a, C> {
    sweep: &'a Sweep,
    /// Where each state's counts begin.
    starts: Vec<usize>,
    counts: Vec<C>,
}

impl<C: Count> Paths<'_, C> {
    /// The counts of the state that an edge leaves, and those that they lead to.
    #[inline]
    fn spans(&self, edge: Edge) -> [Range<usize>; 2] {
        let (from, to) =
            (self.sweep.ranges[edge.from as usize], self.sweep.ranges[edge.to as usize]);
        let shift = usize::from(from.fewest + u16::from(edge.mines) - to.fewest);
        [self.starts[edge.from as usize], self.starts[edge.to as usize] + shift]
            .map(|at| at..at + from.len())
    }

    /// The group's layouts, by their number of mines from the fewest up.
    pub fn layouts(&self) -> &[C] {
        &self.counts[self.starts[self.starts.len() - 1]..]
    }

    /// Goes back through the graph, and reports the chance of a mine in each bundle's cells.
    /// `elsewhere` has, for each entry of `layouts`, the ways to lay the rest of the board.
    pub fn chances(&self, elsewhere: &[C], mut report: impl FnMut(&Bundle, f64)) {
        // The ways to finish the whole board from each state, by the mines laid so far.
        let mut onward = vec![C::ZERO; self.counts.len()];
        onward[self.counts.len() - elsewhere.len()..].copy_from_slice(elsewhere);
        for (bundle, edges) in self.sweep.layers().rev() {
            let (mut mined, mut clear) = (C::ZERO, C::ZERO);
            for &edge in edges {
                let [from, to] = self.spans(edge);
                let ways = ways::<C>(bundle, edge);
                let (earlier, later) = onward.split_at_mut(to.start);
                let mut through = C::ZERO;
                for ((back, &paths), &rest) in
                    earlier[from.clone()].iter_mut().zip(&self.counts[from]).zip(&*later)
                {
                    *back = *back + rest * ways;
                    through = through + paths * (rest * ways);
                }
                mined = mined + through * C::from_f64(edge.mines.into());
                clear =
                    clear + through * C::from_f64((bundle.cells.len() as u8 - edge.mines).into());
            }
            report(bundle, C::chance(mined, clear));
        }
    }
}
