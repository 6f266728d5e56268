//! What a classified image remembers of the rectangles that have been cropped from it.
//!
//! A sprite's rows lie far apart in an atlas, and one soft pixel anywhere makes the whole atlas
//! soft. So the first draw of a crop makes a tight copy of it and notes its own opacity. Nothing
//! is ever evicted: once the table or its budget is full, further crops are drawn from the image.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::chunks::Chunks;
use super::grid::whole;
use crate::raster::sample::{Filter, Sampler};
use crate::raster::spans::Shape;
use crate::raster::{Image, Opacity, Rect, Size, Transform};

/// A larger crop gains little from a copy.
pub(super) const LARGEST_CROP: u64 = 384 * 384;
const PROBES: usize = 8;

pub(in crate::raster) struct Crops {
    /// An open-addressed table that threads can share without a lock.
    slots: OnceLock<Box<[Slot]>>,
    image_area: usize,
    /// The pixels that copies may still take: those at the image's own scale, and resized ones.
    budgets: [AtomicUsize; 2],
}

type Slot = OnceLock<Box<(Key, Crop)>>;

pub(super) enum Crop {
    Chunks(Chunks),
    Tight { copy: Image, ink: Rect, opacity: Opacity },
}

/// The size that a crop is drawn at, negative where it is mirrored.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Resize {
    pub size: Size,
    pub smoothing: bool,
}

impl Resize {
    pub const NONE: Self = Self { size: Size::new(0, 0), smoothing: false };
}

/// The bits of the source rectangle, as it is given to `draw_image`, and then the rest.
#[derive(Clone, Copy)]
pub(super) struct Key([u64; 4], u64);

impl Key {
    /// `lanes` is the widest that a chunk can be, or 0 for a tight copy.
    #[inline(always)]
    pub fn new([x, y, w, h]: [f64; 4], Resize { size, smoothing }: Resize, lanes: usize) -> Self {
        let rest = lanes as u64
            | u64::from(smoothing) << 8
            | u64::from(size.w as u16) << 32
            | u64::from(size.h as u16) << 48;
        Self([x.to_bits(), y.to_bits(), w.to_bits(), h.to_bits()], rest)
    }

    fn is_resized(self) -> bool {
        self.1 >> 32 != 0
    }

    /// Word by word, since comparing them as vectors would wait for each to reach memory.
    #[inline(always)]
    fn is(&self, other: Self) -> bool {
        (0..4).all(|n| self.0[n] == other.0[n]) && self.1 == other.1
    }

    /// The slots that it may be in. A small whole number has all its bits at the top of a float.
    #[inline(always)]
    fn probes(self, slots: &[Slot]) -> impl Iterator<Item = &Slot> {
        let Self([x, y, w, h], rest) = self;
        let hash = (x >> 42 ^ y >> 24 ^ w >> 33 ^ h >> 14 ^ rest.rotate_left(5))
            .wrapping_mul(0x9e37_79b9_7f4a_7c15)
            >> 52;
        (0..PROBES).map(move |probe| &slots[(hash as usize + probe) & (slots.len() - 1)])
    }
}

impl Crops {
    pub fn new(image_area: usize) -> Self {
        let budgets = [3 * image_area + (1 << 14), image_area + (1 << 18)].map(AtomicUsize::new);
        Self { slots: OnceLock::new(), image_area, budgets }
    }

    /// The crop with this key, if it has been made.
    #[inline(always)]
    pub(super) fn find(&self, key: Key) -> Option<&Crop> {
        for slot in key.probes(self.slots.get()?) {
            let (known, crop) = &**slot.get()?;
            if known.is(key) {
                return Some(crop);
            }
        }
        None
    }

    /// The crop with this key. A new one is made only if a fair share of its `area` is `visible`,
    /// which keeps the work of a draw bounded by what it shows.
    #[inline(always)]
    pub(super) fn get(
        &self,
        key: Key,
        area: u64,
        visible: u64,
        make: impl FnOnce() -> Option<Crop>,
    ) -> Option<&Crop> {
        let new_table = || {
            (0..(self.image_area / 32).clamp(64, 4096).next_power_of_two())
                .map(|_| Slot::new())
                .collect()
        };
        for slot in key.probes(self.slots.get_or_init(new_table)) {
            match slot.get() {
                Some(found) if found.0.is(key) => return Some(&found.1),
                Some(_) => {}
                None if 16 * visible < area => return None,
                None => return self.insert(slot, key, area, make),
            }
        }
        None
    }

    #[cold]
    #[inline(never)]
    fn insert<'a>(
        &self,
        slot: &'a Slot,
        key: Key,
        area: u64,
        make: impl FnOnce() -> Option<Crop>,
    ) -> Option<&'a Crop> {
        let budget = &self.budgets[usize::from(key.is_resized())];
        budget.fetch_update(Relaxed, Relaxed, |left| left.checked_sub(area as usize)).ok()?;
        // Another crop may take the slot first: another thread's, or one that `make` needs.
        _ = slot.set(Box::new((key, make()?)));
        slot.get().filter(|found| found.0.is(key)).map(|found| &found.1)
    }
}

/// All the texels that a draw can read, and perhaps more.
#[derive(Clone, Copy)]
pub(super) struct Texels<'a> {
    /// They are followed by enough padding for a vector.
    pub pixels: &'a [u32],
    /// Where they lie in the image. Past the image's edge, that edge repeats.
    pub area: Rect,
    /// The part of `area` that is not empty.
    pub ink: Rect,
    pub opacity: Opacity,
}

/// The texels for a draw of `source`: a tight copy if possible, or else the whole image.
#[inline]
pub(super) fn texels<'a>(
    image: &'a Image,
    source: [f64; 4],
    sampler: &Sampler,
    shape: &Shape,
) -> Texels<'a> {
    tight(image, source, sampler, shape).unwrap_or(Texels {
        pixels: image.padded_pixels(),
        area: image.bounds(),
        ink: image.bounds(),
        opacity: image.opacity(),
    })
}

#[inline]
fn tight<'a>(
    image: &'a Image,
    source: [f64; 4],
    sampler: &Sampler,
    shape: &Shape,
) -> Option<Texels<'a>> {
    let Transform { a, b, c, d, e, f } = sampler.to_image;
    let texels_a_pixel = (a.abs() + c.abs()).max(b.abs() + d.abs());
    let area = match (sampler.filter, shape) {
        (Filter::Nearest, _) => sampler.readable,
        // Smoothing reaches past the crop, and further at a soft edge, whose centres lie outside.
        (Filter::Bilinear, _) => {
            let border = if matches!(shape, Shape::Hard(_)) {
                1
            } else {
                (1.0 + 0.7 * texels_a_pixel) as i32 + 1
            };
            let [x, y, w, h] = whole(source)?;
            let is_tame = texels_a_pixel <= 64.0 && e.abs().max(f.abs()) < 131_072.0;
            Some(Rect::new(x, y, w, h))
                .filter(|&it| is_tame && !it.is_empty() && image.bounds().encloses(it))?
                .inset(-border)
        }
    };
    if area.area() > LARGEST_CROP {
        return None;
    }
    let make = || {
        let mut copy = Image::new(area.w as usize, area.h as usize).ok()?;
        let inside = |at: i32, len: i32| at.clamp(0, len - 1) as usize;
        for (y, row) in (area.y..).zip(copy.pixels_mut().chunks_exact_mut(area.w as usize)) {
            let texels = image.row(inside(y, image.size().h));
            (area.x..).zip(row).for_each(|(x, texel)| *texel = texels[inside(x, image.size().w)]);
        }
        let ink = copy.ink_in(copy.bounds()).unwrap_or_default().moved(area.x, area.y);
        Some(Crop::Tight { opacity: Opacity::of(copy.pixels()), ink, copy })
    };
    match image.crops()?.get(
        Key::new(area.to_array(), Resize::NONE, 0),
        area.area(),
        4 * shape.bounds().area(),
        make,
    )? {
        &Crop::Tight { ref copy, ink, opacity } => {
            Some(Texels { pixels: copy.padded_pixels(), area, ink, opacity })
        }
        Crop::Chunks(_) => None,
    }
}
