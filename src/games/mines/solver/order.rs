//! Chooses the order in which a sweep takes a group's bundles.
//!
//! A sweep must remember what each half-decided clue still lacks, so its cost multiplies with
//! every such clue. A good order finishes clues about as fast as it starts them.

use super::frontier::{Clue, Group};
use super::{Budget, Unsolved};

/// 16 times the base-2 logarithm of 0 to 9: whole numbers, so every machine picks one order.
const LOG: [i32; 10] = [0, 0, 16, 25, 32, 37, 41, 45, 48, 51];
/// A sweep has room to remember this many clues.
const MOST_HALF_DECIDED: usize = 32;
/// The states of an order that needs more room than that.
const HOPELESS: u64 = u64::MAX;
const MOST_TRIES: usize = 64;
/// Another try is worth it while the best order promises this many states for each bundle,
/// times the tries so far.
const STATES_WORTH_A_TRY: u64 = 100;
/// Weighing one clue as the next to finish costs about this many steps of the [`Budget`].
const STEPS_PER_CANDIDATE: usize = 50;

/// The group's bundles, by index, in the best order found.
pub(super) fn choose(group: &Group, budget: &mut Budget) -> Result<Vec<u16>, Unsolved> {
    // Clues are listed breadth-first, so the last lies at a far end: ideal for a chain.
    let last = group.clues.len() - 1;
    let mut best = Plan::greedy(group, last, budget)?;
    for tries in 1..MOST_TRIES.min(last) {
        if best.states < (tries * group.bundles.len()) as u64 * STATES_WORTH_A_TRY {
            break;
        }
        // A large prime spreads the starting points over the whole group.
        let plan = Plan::greedy(group, (tries - 1) * 7919 % last, budget)?;
        if plan.states < best.states {
            best = plan;
        }
    }
    if best.states == HOPELESS { Err(Unsolved::TooHard) } else { Ok(best.order) }
}

struct Plan<'a> {
    group: &'a Group,
    order: Vec<u16>,
    taken: Vec<bool>,
    /// For each clue, how many of its cells are decided.
    decided: Vec<u8>,
    half_decided: Vec<u16>,
    /// The logarithm of the states that the sweep could be in now.
    spread: i32,
    /// An estimate of all the states so far.
    states: u64,
}

/// The logarithm of how many different amounts a clue can lack with this many cells decided.
#[inline]
fn spread(clue: &Clue, decided: u8) -> i32 {
    let most = clue.missing.min(clue.unknown - decided);
    LOG[usize::from(most + 1 - clue.missing.saturating_sub(decided))]
}

/// Roughly undoes [`LOG`], along a straight line between powers of two. It stops growing well
/// before a sum of them could overflow.
#[inline]
fn antilog(log: i32) -> u64 {
    (16 + log as u64 % 16) << (log / 16).min(40) >> 4
}

impl<'a> Plan<'a> {
    /// Begins at one clue, and then always finishes the clue that leaves the fewest states.
    fn greedy(group: &'a Group, first: usize, budget: &mut Budget) -> Result<Self, Unsolved> {
        let mut plan = Self {
            group,
            order: Vec::with_capacity(group.bundles.len()),
            taken: vec![false; group.bundles.len()],
            decided: vec![0; group.clues.len()],
            half_decided: Vec::new(),
            spread: 0,
            states: 0,
        };
        let mut next = Some(first as u16);
        while let Some(clue) = next {
            plan.finish(clue);
            budget.spend(STEPS_PER_CANDIDATE * plan.half_decided.len())?;
            if plan.half_decided.len() > MOST_HALF_DECIDED {
                plan.states = HOPELESS;
                break;
            }
            next = (0..plan.half_decided.len())
                .min_by_key(|&n| plan.spread_after(plan.half_decided[n]))
                .map(|n| plan.half_decided[n]);
        }
        Ok(plan)
    }

    /// Decides a bundle's cells, or with a `sign` of -1 takes that back.
    #[inline]
    fn decide(&mut self, bundle: u16, sign: i8) {
        let bundle = &self.group.bundles[usize::from(bundle)];
        for &index in &bundle.clues {
            let (clue, decided) =
                (&self.group.clues[usize::from(index)], &mut self.decided[usize::from(index)]);
            self.spread -= spread(clue, *decided);
            *decided = decided.wrapping_add_signed(sign * bundle.cells.len() as i8);
            self.spread += spread(clue, *decided);
        }
    }

    /// What the spread would be, were this clue finished next.
    fn spread_after(&mut self, clue: u16) -> i32 {
        let mut bundles = self.group.clues[usize::from(clue)].bundles.clone();
        bundles.retain(|bundle| !self.taken[usize::from(*bundle)]);
        bundles.iter().for_each(|&bundle| self.decide(bundle, 1));
        let after = self.spread;
        bundles.iter().for_each(|&bundle| self.decide(bundle, -1));
        after
    }

    /// Takes all of a clue's bundles that are left.
    fn finish(&mut self, clue: u16) {
        let group = self.group;
        for &bundle in &group.clues[usize::from(clue)].bundles {
            if !std::mem::replace(&mut self.taken[usize::from(bundle)], true) {
                let clues = group.bundles[usize::from(bundle)].clues.iter();
                self.half_decided.extend(clues.filter(|&&it| self.decided[usize::from(it)] == 0));
                self.decide(bundle, 1);
                self.order.push(bundle);
                self.states += antilog(self.spread);
            }
        }
        self.half_decided
            .retain(|&it| self.decided[usize::from(it)] < group.clues[usize::from(it)].unknown);
    }
}
