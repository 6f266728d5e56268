//! Finding how two pictures differ.

use std::fmt;

use super::frame::Frame;
use crate::raster::{Image, PngError, Rect, Size};

/// How two images differ.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Difference {
    /// They are not the same size.
    Size {
        /// The reference's size.
        expected: Size,
        /// The other's.
        actual: Size,
    },
    /// Some pixels are further apart than the tolerance.
    Pixels {
        /// How many.
        count: usize,
        /// The largest difference in any premultiplied channel.
        worst: u8,
        /// The box around them all.
        area: Rect,
    },
}

impl fmt::Display for Difference {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Size { expected, actual } => {
                write!(f, "expected {}x{}, found {}x{}", expected.w, expected.h, actual.w, actual.h)
            }
            Self::Pixels { count: 1, worst, area: Rect { x, y, .. } } => {
                write!(f, "1 pixel differs, by {worst}, at ({x}, {y})")
            }
            Self::Pixels { count, worst, area: Rect { x, y, w, h } } => {
                write!(
                    f,
                    "{count} pixels differ, by up to {worst}, all within {w}x{h} at ({x}, {y})"
                )
            }
        }
    }
}

/// How `actual` differs from `expected`, if their sizes differ or any premultiplied channel is off by
/// more than `tolerance`.
pub fn compare(expected: &Image, actual: &Image, tolerance: u8) -> Option<Difference> {
    compare_frames(&Frame::of(expected), &Frame::of(actual), tolerance)
}

pub(super) fn compare_frames(
    expected: &Frame,
    actual: &Frame,
    tolerance: u8,
) -> Option<Difference> {
    if expected.size != actual.size {
        return Some(Difference::Size { expected: expected.size, actual: actual.size });
    }
    let (width, height) = (expected.size.w as usize, expected.size.h as usize);
    let (mut count, mut worst, mut area) = (0, 0, None::<Rect>);
    for y in (0..height).filter(|&y| !expected.has_same_row(actual, y)) {
        let distances =
            (0..width).map(|x| (x, expected.distance(y * width + x, actual, y * width + x)));
        for (x, distance) in distances.filter(|&(_, distance)| distance > tolerance) {
            let pixel = Rect::new(x as i32, y as i32, 1, 1);
            (count, worst) = (count + 1, worst.max(distance));
            area = Some(area.map_or(pixel, |area| area.union(pixel)));
        }
    }
    area.map(|area| Difference::Pixels { count, worst, area })
}

/// How much may differ.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Leeway {
    /// The levels by which any channel may be off.
    pub tolerance: u8,
    /// The pixels of a frame that may be off by more.
    pub pixels: usize,
}

impl Leeway {
    fn allows(self, difference: Difference) -> bool {
        matches!(difference, Difference::Pixels { count, .. } if count <= self.pixels)
    }
}

/// The first way in which two stills or animations differ.
pub(crate) struct Mismatch<'a> {
    pub what: String,
    /// The expected frame and the actual one, if it lies in a pair of them.
    pub frames: Option<[Frame<'a>; 2]>,
}

impl Mismatch<'_> {
    /// One that no pair of frames shows.
    pub fn in_words(what: impl Into<String>) -> Self {
        Self { what: what.into(), frames: None }
    }
}

pub(crate) fn first_mismatch<'a>(
    mut expected: impl Iterator<Item = Result<Frame<'static>, PngError>>,
    mut actual: impl Iterator<Item = Result<Frame<'a>, PngError>>,
    leeway: Leeway,
) -> Result<Option<Mismatch<'a>>, PngError> {
    let mut matched = 0;
    loop {
        match (expected.next().transpose()?, actual.next().transpose()?) {
            (None, None) => return Ok(None),
            (Some(old), Some(new)) => match describe(&old, &new, matched + 1, leeway) {
                Some(what) => return Ok(Some(Mismatch { what, frames: Some([old, new]) })),
                None => matched += 1,
            },
            (old, new) => {
                let expected = matched + usize::from(old.is_some()) + expected.count();
                let found = matched + usize::from(new.is_some()) + actual.count();
                let what = format!("expected {expected} frames, found {found}");
                return Ok(Some(Mismatch::in_words(what)));
            }
        }
    }
}

/// How a pair of frames differs, in its pixels or else in its times. `number` counts from 1.
fn describe(old: &Frame, new: &Frame, number: usize, leeway: Leeway) -> Option<String> {
    let is_animated = old.ms.is_some() || new.ms.is_some();
    let place = if is_animated { format!("frame {number}: ") } else { String::new() };
    if let Some(difference) = compare_frames(old, new, leeway.tolerance)
        && !leeway.allows(difference)
    {
        return Some(format!("{place}{difference}"));
    }
    match (old.ms, new.ms) {
        (Some(old), Some(new)) if old != new => {
            Some(format!("{place}expected {old:.1} ms, found {new:.1}"))
        }
        (Some(_), None) => Some("expected an animation, found a still".into()),
        (None, Some(_)) => Some("expected a still, found an animation".into()),
        _ => None,
    }
}
