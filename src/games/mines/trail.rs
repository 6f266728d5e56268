//! Where the pointer has lately been and clicked, for a replay to show.

use super::{Move, Point};

/// How long a point stays on the trail, and a click's ring on the board.
pub(super) const TRAIL_TICKS: u32 = 40;
pub(super) const CLICK_TICKS: u32 = 24;

/// The latest few of something, each with the tick on which it came.
#[derive(Clone, Debug)]
struct Latest<T, const N: usize> {
    items: [Option<(u32, T)>; N],
    next: usize,
}

impl<T: Copy, const N: usize> Default for Latest<T, N> {
    fn default() -> Self {
        Self { items: [None; N], next: 0 }
    }
}

impl<T: Copy, const N: usize> Latest<T, N> {
    fn push(&mut self, tick: u32, item: T) {
        self.items[self.next] = Some((tick, item));
        self.next = (self.next + 1) % N;
    }

    /// Those younger than `limit`, oldest first, each with its age.
    fn within(&self, now: u32, limit: u32) -> impl Iterator<Item = (u32, T)> + Clone {
        let (newer, older) = self.items.split_at(self.next);
        older
            .iter()
            .chain(newer)
            .flatten()
            .map(move |&(tick, item)| (now - tick, item))
            .filter(move |it| it.0 < limit)
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Trail {
    /// `None` while it is away from the board, and no more is known.
    pub pointer: Option<Point>,
    points: Latest<Point, 48>,
    clicks: Latest<Move, 8>,
    ticks: u32,
}

impl Trail {
    pub fn move_to(&mut self, point: Option<Point>) {
        self.pointer = point;
        match point {
            Some(point) => self.points.push(self.ticks, point),
            None => self.points = Latest::default(),
        }
    }

    pub fn click(&mut self, chosen: Move) {
        self.clicks.push(self.ticks, chosen);
    }

    pub fn tick(&mut self) {
        self.ticks += 1;
    }

    pub fn points(&self) -> impl Iterator<Item = (u32, Point)> + Clone {
        self.points.within(self.ticks, TRAIL_TICKS)
    }

    pub fn clicks(&self) -> impl Iterator<Item = (u32, Move)> {
        self.clicks.within(self.ticks, CLICK_TICKS)
    }
}
