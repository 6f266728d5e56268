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

/// How `actual` differs from `expected`, if any channel is off by more than `tolerance`.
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
    let (mut count, mut worst, mut area, width) = (0, 0, None::<Rect>, expected.size.w as usize);
    for y in (0..expected.size.h as usize).filter(|&y| !expected.has_same_row(actual, y)) {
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

/// The first way in which two stills or animations differ, and the frames in which they do.
pub(crate) struct Mismatch<'a> {
    pub what: String,
    pub frames: Option<[Frame<'a>; 2]>,
}

pub(crate) fn first_mismatch<'a>(
    mut expected: impl Iterator<Item = Result<Frame<'static>, PngError>>,
    mut actual: impl Iterator<Item = Result<Frame<'a>, PngError>>,
    leeway: Leeway,
) -> Result<Option<Mismatch<'a>>, PngError> {
    let is_allowed = |difference: &Difference| matches!(*difference, Difference::Pixels { count, .. } if count <= leeway.pixels);
    for number in 1.. {
        let (old, new) = match (expected.next().transpose()?, actual.next().transpose()?) {
            (Some(old), Some(new)) => (old, new),
            (None, None) => break,
            (old, new) => {
                let [expected, found] =
                    [old.iter().count() + expected.count(), new.iter().count() + actual.count()]
                        .map(|rest| number - 1 + rest);
                return Ok(Some(Mismatch {
                    what: format!("expected {expected} frames, found {found}"),
                    frames: None,
                }));
            }
        };
        let place =
            if old.ms.or(new.ms).is_some() { format!("frame {number}: ") } else { String::new() };
        let what = match (
            compare_frames(&old, &new, leeway.tolerance).filter(|it| !is_allowed(it)),
            old.ms,
            new.ms,
        ) {
            (Some(difference), ..) => format!("{place}{difference}"),
            (_, Some(old), Some(new)) if old != new => {
                format!("{place}expected {old:.1} ms, found {new:.1}")
            }
            (_, Some(_), None) => "expected an animation, found a still".into(),
            (_, None, Some(_)) => "expected a still, found an animation".into(),
            _ => continue,
        };
        return Ok(Some(Mismatch { what, frames: Some([old, new]) }));
    }
    Ok(None)
}
