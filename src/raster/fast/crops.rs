//! What a classified image remembers of the rectangles that have been cropped from it.
//!
//! Nothing is ever evicted: once the table or a budget is full, further crops are drawn from the
//! image itself.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::shrunk::Shrunk;
use super::sprite::Sprite;
use crate::raster::sample::Sampler;
use crate::raster::{Image, Opacity, Rect, Size, Transform};

const MOST_SLOTS: usize = 4096;
/// A key that is in none of this many slots in a row is not in the table.
const PROBES: usize = 8;
/// The multiplier of Fibonacci hashing.
const GOLDEN_RATIO: u64 = 0x9e37_79b9_7f4a_7c15;

pub(in crate::raster) struct Crops {
    /// An open-addressed table that threads can share without a lock.
    slots: OnceLock<Box<[Slot]>>,
    image_area: usize,
    /// The pixels that copies have taken from each [`Budget`].
    spent: [AtomicUsize; 4],
}

type Slot = OnceLock<Box<Entry>>;

/// Aligned, so that it takes as few cache lines as it can.
#[repr(align(64))]
struct Entry(Key, Crop);

pub(super) enum Crop {
    Sprite(Sprite),
    Shrunk(Shrunk),
    /// For `texels`.
    Tight {
        copy: Image,
        ink: Rect,
        opacity: Opacity,
    },
}

/// Each kind of copy has its own memory, so that a sprite that grows and shrinks through many
/// sizes cannot crowd out the rest.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Budget {
    OwnSize,
    /// Mirrored, enlarged by a whole number, halved and the like.
    SimpleRatio,
    /// Any other size that is free of ties.
    OddRatio,
    Shrunk,
}

impl Budget {
    /// Whether a copy of this size gains enough. A resized one may be larger than what it is made
    /// from, so fewer of those are worth their memory.
    fn allows(self, size: Size) -> bool {
        let side = match self {
            Self::OwnSize => 384,
            Self::SimpleRatio | Self::OddRatio => 160,
            Self::Shrunk => 2048,
        };
        size.at(0, 0).area() <= side * side && size.w.max(size.h) <= 4096
    }

    /// The pixels that its copies may take, of an image with this many.
    fn limit(self, image_area: usize) -> usize {
        match self {
            Self::OwnSize => 3 * image_area + (1 << 14),
            Self::SimpleRatio => image_area + (1 << 18),
            Self::OddRatio => image_area + (3 * image_area).min(1 << 18),
            Self::Shrunk => image_area,
        }
    }
}

/// The bits of a source rectangle and of its destination's size, in pairs, and a variant.
#[derive(Clone, Copy)]
pub(super) struct Key([u64; 4]);

impl Key {
    /// The variant of a tight copy. A sprite's is its summary's.
    pub const TIGHT: u64 = 0;

    #[inline(always)]
    pub fn new([x, y, w, h]: [f32; 4], size: [f32; 2], variant: u64) -> Self {
        Self([bytemuck::cast([x, y]), bytemuck::cast([w, h]), bytemuck::cast(size), variant])
    }

    /// That of a [`Shrunk`]. Its variant is too small to be a sprite's.
    #[inline(always)]
    pub fn of_shrunk([x, y, w, h]: [f64; 4], size: Size, sampler: &Sampler) -> Self {
        let Transform { a, d, .. } = sampler.to_image;
        let variant = 1 + sampler.filter as u64 + 2 * u64::from(a < 0.0) + 4 * u64::from(d < 0.0);
        Self::new([x as f32, y as f32, w as f32, h as f32], [size.w as f32, size.h as f32], variant)
    }

    /// Word by word, since comparing them as vectors would wait for each to reach memory.
    #[inline(always)]
    fn is(&self, other: Self) -> bool {
        (0..4).all(|n| self.0[n] == other.0[n])
    }

    /// The slots that it may be in. A small whole number has all its bits at the top of a float.
    #[inline(always)]
    fn probes(self, slots: &[Slot]) -> impl Iterator<Item = &Slot> {
        let [corner, _, size, variant] = self.0;
        let mixed = corner >> 11 ^ size >> 1 ^ variant >> 21;
        let hash = mixed.wrapping_mul(GOLDEN_RATIO) >> (u64::BITS - MOST_SLOTS.ilog2());
        (0..PROBES).map(move |probe| &slots[(hash as usize + probe) & (slots.len() - 1)])
    }
}

/// The slots, for looking things up.
#[derive(Clone, Copy)]
pub(super) struct Table<'a>(&'a [Slot]);

impl<'a> Table<'a> {
    #[inline(always)]
    pub fn sprite(self, key: Key) -> Option<&'a Sprite> {
        for slot in key.probes(self.0) {
            match &**slot.get()? {
                Entry(known, Crop::Sprite(sprite)) if known.is(key) => return Some(sprite),
                _ => {}
            }
        }
        None
    }
}

impl Crops {
    pub fn new(image_area: usize) -> Self {
        Self { slots: OnceLock::new(), image_area, spent: Default::default() }
    }

    /// The crops that have been made, if any have.
    #[inline(always)]
    pub(super) fn table(&self) -> Option<Table<'_>> {
        self.slots.get().map(|slots| Table(slots))
    }

    /// The crop with this key. A new one is made only if a fair share of its `size` is `visible`,
    /// which keeps the work of a draw bounded by what it shows.
    #[inline(always)]
    pub(super) fn get(
        &self,
        key: Key,
        budget: Budget,
        size: Size,
        visible: u64,
        make: impl FnOnce() -> Option<Crop>,
    ) -> Option<&Crop> {
        budget.allows(size).then_some(())?;
        let area = size.at(0, 0).area();
        let new_table = || (0..self.slot_count()).map(|_| Slot::new()).collect();
        for slot in key.probes(self.slots.get_or_init(new_table)) {
            match slot.get() {
                Some(found) if found.0.is(key) => return Some(&found.1),
                Some(_) => {}
                None if 16 * visible < area => return None,
                None => return self.insert(slot, key, budget, area as usize, make),
            }
        }
        None
    }

    fn slot_count(&self) -> usize {
        (self.image_area / 8).clamp(64, MOST_SLOTS).next_power_of_two()
    }

    #[cold]
    #[inline(never)]
    fn insert<'a>(
        &self,
        slot: &'a Slot,
        key: Key,
        budget: Budget,
        area: usize,
        make: impl FnOnce() -> Option<Crop>,
    ) -> Option<&'a Crop> {
        let limit = budget.limit(self.image_area);
        let cost = match budget {
            Budget::OwnSize => area,
            // However small they are, resized copies of one kind get only a quarter of the slots.
            _ => area.max(limit / (self.slot_count() / 4)),
        };
        let spend = |spent: usize| Some(spent + cost).filter(|&total| total <= limit);
        self.spent[budget as usize].fetch_update(Relaxed, Relaxed, spend).ok()?;
        // Another crop may take the slot first: another thread's, or one that `make` needs.
        _ = slot.set(Box::new(Entry(key, make()?)));
        slot.get().filter(|found| found.0.is(key)).map(|found| &found.1)
    }
}
