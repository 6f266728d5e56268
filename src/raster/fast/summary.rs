//! What a style comes to, for draws that land on whole pixels.
//!
//! It is worked out once for each change of style, so that each draw has less to ask.

use super::SimdLevel;
use super::blend::Brush;
use super::grid::{ERROR, is_power_of_two, whole};
use super::pair::{Pair, ROUNDER};
use crate::raster::chromium::image_formula;
use crate::raster::composite::Blend;
use crate::raster::{Rect, Size, State, Style, Surface, Transform};

/// Which crops are drawn with no rounding, at whole positions.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub(super) enum Exactness {
    None,
    OwnSize,
    PowersOfTwo,
    /// No style gives this.
    AnySize,
}

#[derive(Clone, Copy)]
pub(in crate::raster) struct Summary {
    scale: [f32; 2],
    /// The translation: its nearest whole numbers, counted from the corner of `area`, and the rest.
    whole: Pair,
    fraction: [f32; 2],
    /// The most that rounding can move a draw, in pixels.
    pub(super) error: f32,
    pub(super) exactness: Exactness,
    pub(super) brush: Brush,
    /// What can be drawn on. Then its size again, and where its first pixel is.
    pub(super) area: Rect,
    room: Pair,
    start: u32,
    pub(super) smoothing: bool,
    /// What else a sprite's copy depends on: the scale, the smoothing and the size of a vector.
    pub(super) variant: u64,
}

/// Where a destination lands.
pub(super) struct Landing {
    /// The nearest pixel to its corner, counted from that of the summary's area.
    pub corner: Pair,
    /// How far from that pixel it is.
    pub stray: f32,
}

impl Surface<'_> {
    /// Brings `summary` up to date. Says whether it was not.
    #[inline(always)]
    pub(super) fn note_style(&mut self, state: &State, level: SimdLevel) -> bool {
        let was_stale = self.is_restyled;
        if was_stale {
            self.summarize(&state.style, level);
        }
        was_stale
    }

    #[inline(never)]
    fn summarize(&mut self, style: &Style, level: SimdLevel) {
        self.is_restyled = false;
        let Transform { a, d, e, f, .. } = style.transform;
        // The last byte of a scale must be spare, for the rest of the variant.
        let is_tame =
            |scale: f32| (1.0 / 256.0..=256.0).contains(&scale.abs()) && scale.to_bits() as u8 == 0;
        // A translation within this limit cannot bring a wild position back onto the canvas.
        let suits = style.transform.is_upright()
            && is_tame(a)
            && is_tame(d)
            && e.abs() + f.abs() < 250_000.0;
        let blend =
            Blend { mode: style.mode, alpha: 255, formula: image_formula(true, style.mode) };
        let Some(brush) = Brush::new(blend, style.tint).filter(|_| suits) else {
            self.summary = Summary::UNSUITED;
            return;
        };
        let (fraction, area) =
            ([past_nearest(e), past_nearest(f)], style.clip.clipped(self.scissor));
        let is_exact = fraction == [0.0; 2]
            && e.abs() + f.abs() < 32_768.0
            && is_power_of_two(a)
            && is_power_of_two(d);
        self.summary = Summary {
            scale: [a, d],
            whole: Pair::rounded([e, f]) - Pair::new(area.x, area.y),
            fraction,
            error: ERROR * ((self.size.w + self.size.h) as f32 + 2.0 * (e.abs() + f.abs())),
            exactness: match is_exact {
                false => Exactness::None,
                // Texels are mixed in another way when they are added, and tinted before that.
                true if brush.adds || brush.is_tinted() && style.smoothing => Exactness::OwnSize,
                true => Exactness::PowersOfTwo,
            },
            brush,
            area,
            room: Pair::new(area.w, area.h),
            start: self.offset(area.x, area.y) as u32,
            smoothing: style.smoothing,
            variant: Pair::of_bits([a, d]).0 as u64
                | (level.lanes() as u64 * 2 + u64::from(style.smoothing)) << 32,
        };
    }
}

impl Summary {
    /// No size is whole under it, and no sprite has its variant.
    pub(in crate::raster) const UNSUITED: Self = Self {
        scale: [f32::NAN; 2],
        whole: Pair(0),
        fraction: [0.0; 2],
        error: 0.0,
        exactness: Exactness::None,
        brush: Brush::PLAIN,
        area: Rect::new(0, 0, 0, 0),
        room: Pair(0),
        start: 0,
        smoothing: false,
        variant: u64::MAX,
    };

    /// Where a corner lands. A wild one lands far off the canvas.
    #[inline(always)]
    pub(super) fn landing(&self, [x, y]: [f32; 2]) -> Landing {
        let ([a, d], [e, f]) = (self.scale, self.fraction);
        let (x, y) = (x * a + e, y * d + f);
        let (across, down) = (past_nearest(x).abs(), past_nearest(y).abs());
        Landing {
            corner: Pair::rounded([x, y]) + self.whole,
            stray: if across > down { across } else { down },
        }
    }

    /// The pixels that a rectangle covers, if its edges land between them with no rounding.
    #[inline(always)]
    pub(super) fn whole_rect(&self, [x, y, w, h]: [f32; 4]) -> Option<Rect> {
        let [a, d] = self.scale;
        let (near, far) = ([x * a, y * d], [(x + w) * a, (y + h) * d]);
        let is_small = near[0].abs() + near[1].abs() + far[0].abs() + far[1].abs() < 1e6;
        (is_small & (w > 0.0) & (h > 0.0) & (Pair::of_bits(self.fraction) == Pair(0)))
            .then_some(())?;
        let (near, far) = (Pair::whole(near)?, Pair::whole(far)?);
        let [w, h] = (far - near).split();
        let place = self.place(near + self.whole, Size::new(w, h));
        Some(if w | h < 0 { place.normalized() } else { place })
    }

    /// The pixels across and down that a size comes to, if they are whole. They are negative where
    /// it is mirrored.
    #[inline(always)]
    pub(super) fn whole_size(&self, [w, h]: [f32; 2]) -> Option<Size> {
        let is_positive = w > 0.0 && h > 0.0;
        let [w, h] = whole([w * self.scale[0], h * self.scale[1]].map(f64::from))?;
        (is_positive && w != 0 && h != 0).then_some(Size::new(w, h))
    }

    /// Whether a source of one size covers as many pixels when it is drawn at another.
    #[inline(always)]
    pub(super) fn keeps_size(&self, source: [f32; 2], [w, h]: [f32; 2]) -> bool {
        const SIGNS: i64 = 1 << 63 | 1 << 31;
        Pair::of_bits(source) == Pair::of_bits([w * self.scale[0], h * self.scale[1]])
            && Pair::of_bits([w, h]).0 & SIGNS == 0
    }

    /// Where the first pixel of a rectangle is in the buffer, if all of it can be drawn on.
    #[inline(always)]
    pub(super) fn start_if_inside(&self, corner: Pair, size: Pair, stride: u32) -> Option<u32> {
        let [x, y] = corner.fits(size, self.room).then_some(corner.halves())?;
        Some(self.start + y as u32 * stride + x as u32)
    }

    /// A rectangle on the canvas, whose `corner` is counted from that of `area`.
    #[inline(always)]
    pub(super) fn place(&self, corner: Pair, size: Size) -> Rect {
        let [x, y] = corner.split();
        size.at(x.wrapping_add(self.area.x), y.wrapping_add(self.area.y))
    }
}

/// How far a small value is past the nearest whole number.
#[inline(always)]
fn past_nearest(value: f32) -> f32 {
    value - (value + ROUNDER - ROUNDER)
}
