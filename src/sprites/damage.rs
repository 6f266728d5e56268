//! Finds the rectangles in which two frames can differ, so that only those are painted again.

use arrayvec::ArrayVec;

use super::DrawList;
use crate::raster::Rect;

const MOST_RECTS: usize = 32;
/// Painting and sending one more rectangle costs about as much as this many pixels.
const COST_OF_A_RECT: u64 = 4096;
/// After calls that differ, the two lists are searched this far for ones that agree again.
const LOOK_AHEAD: usize = 24;

/// The parts of a picture that need painting again. They may overlap.
#[derive(Clone, Debug, Default)]
pub struct Damage(ArrayVec<Rect, MOST_RECTS>);

impl Damage {
    /// All of `area`.
    pub fn whole(area: Rect) -> Self {
        Self([area].into_iter().collect())
    }

    /// Where, within `area`, the picture of `new` can differ from that of `old`.
    ///
    /// Calls that are in both lists, in the same order, change nothing by themselves. So the
    /// damage is where any of the other calls draws.
    pub fn between(old: &DrawList, new: &DrawList, area: Rect) -> Self {
        let (old, new, mut damage) = (&old.target, &new.target, Self::default());
        let (mut a, mut b) = (&old.calls[..], &new.calls[..]);
        while !a.is_empty() || !b.is_empty() {
            let agree = |&(i, j): &(usize, usize)| match (a.get(i), b.get(j)) {
                (Some(x), Some(y)) => old.is_same_call(x, new, y),
                _ => false,
            };
            let mut nearest_first =
                (0..LOOK_AHEAD).flat_map(|sum| (0..=sum).map(move |i| (i, sum - i)));
            let (i, j, agreed) = match nearest_first.find(agree) {
                Some((i, j)) => (i, j, 1),
                None => (a.len().min(LOOK_AHEAD / 2), b.len().min(LOOK_AHEAD / 2), 0),
            };
            let gone = a[..i].iter().map(|call| old.unpack(call));
            for call in gone.chain(b[..j].iter().map(|call| new.unpack(call))) {
                damage.add(call.bounds().clipped(area));
            }
            (a, b) = (&a[i + agreed..], &b[j + agreed..]);
        }
        // A canvas drawn on itself carries a change from anywhere to anywhere.
        let is_most = damage.0.iter().map(|rect| rect.area()).sum::<u64>() > area.area() * 3 / 4;
        if is_most || !damage.is_empty() && new.draws_on_itself() {
            Self::whole(area)
        } else {
            damage
        }
    }

    /// Adds a rectangle, joining it to another where one costs less than two.
    pub fn add(&mut self, mut rect: Rect) {
        while !rect.is_empty() {
            let waste =
                |other: &Rect| rect.union(*other).area().saturating_sub(rect.area() + other.area());
            match self.0.iter().map(waste).enumerate().min_by_key(|&(_, waste)| waste) {
                Some((n, _)) if self.0[n].encloses(rect) => return,
                Some((n, waste)) if waste < COST_OF_A_RECT || self.0.is_full() => {
                    rect = rect.union(self.0.swap_remove(n))
                }
                _ => return self.0.push(rect),
            }
        }
    }

    /// Whether nothing needs painting.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Its rectangles.
    pub fn rects(&self) -> &[Rect] {
        &self.0
    }
}
