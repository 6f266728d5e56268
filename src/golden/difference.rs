//! Finding and showing how two images differ.

use std::fmt;

use crate::raster::{Color, Image, Rect, Size};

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

fn distance(a: u32, b: u32) -> u8 {
    let channels = a.to_ne_bytes().into_iter().zip(b.to_ne_bytes());
    channels.fold(0, |worst, (a, b)| worst.max(a.abs_diff(b)))
}

/// How `actual` differs from `expected`, if any channel is off by more than `tolerance`.
pub fn compare(expected: &Image, actual: &Image, tolerance: u8) -> Option<Difference> {
    if expected.bounds() != actual.bounds() {
        let [expected, actual] = [expected, actual].map(|image| image.bounds().size());
        return Some(Difference::Size { expected, actual });
    }
    let (mut count, mut worst, mut area) = (0, 0, None::<Rect>);
    for y in (0..expected.height()).filter(|&y| expected.row(y) != actual.row(y)) {
        let distances = expected.row(y).iter().zip(actual.row(y)).map(|(&a, &b)| distance(a, b));
        for (x, distance) in distances.enumerate().filter(|&(_, distance)| distance > tolerance) {
            let pixel = Rect::new(x as i32, y as i32, 1, 1);
            (count, worst) = (count + 1, worst.max(distance));
            area = Some(area.map_or(pixel, |area| area.union(pixel)));
        }
    }
    area.map(|area| Difference::Pixels { count, worst, area })
}

/// A small picture is enlarged to about this many pixels a side.
const SMALL_PANEL: i32 = 400;
/// Of a huge picture, this many pixels a side are shown, from where the differences begin.
const LARGEST_PANEL: i32 = 4096;
const GAP: i32 = 4;
const MAGENTA: Color = Color::rgb(0xff00ff);

/// One picture of three panels: `expected`, `actual`, and the differing pixels in magenta on a
/// pale copy. Transparency shows as a chequerboard.
pub fn side_by_side(expected: &Image, actual: &Image, tolerance: u8) -> Image {
    let whole = expected.bounds().union(actual.bounds());
    let size = Size::new(whole.w.min(LARGEST_PANEL), whole.h.min(LARGEST_PANEL));
    let view = match compare(expected, actual, tolerance) {
        Some(Difference::Pixels { area, .. }) => {
            size.at(area.x.min(whole.w - size.w), area.y.min(whole.h - size.h))
        }
        _ => size.at(0, 0),
    };
    let marks = marks(expected, actual, view, tolerance);

    let zoom = (SMALL_PANEL / view.w.max(view.h)).max(1);
    let (w, h) = (view.w * zoom, view.h * zoom);
    let backdrop = |x: usize, y: usize| match x as i32 % (w + GAP) < w {
        true => Color::rgb([0xffffff, 0xd8d8d8][(x / 8 + y / 8) % 2]),
        false => Color::rgb(0x404040),
    };
    let mut picture = Image::from_fn((3 * w + 2 * GAP) as usize, h as usize, backdrop)
        .expect("three panels are within the limits");
    let mut canvas = picture.canvas();
    canvas.set_image_smoothing(false);
    for (image, source) in [(expected, view), (actual, view), (&marks, marks.bounds())] {
        let [sx, sy, sw, sh] = [source.x, source.y, source.w, source.h].map(f64::from);
        canvas.draw_image(image, sx, sy, sw, sh, 0.0, 0.0, w.into(), h.into());
        canvas.translate((w + GAP).into(), 0.0);
    }
    picture
}

fn marks(expected: &Image, actual: &Image, view: Rect, tolerance: u8) -> Image {
    let mark = |x: usize, y: usize| {
        let (x, y) = (view.x + x as i32, view.y + y as i32);
        let pixel =
            |it: &Image| it.bounds().contains(x, y).then(|| it.pixel(x as usize, y as usize));
        match pixel(expected).zip(pixel(actual)) {
            Some((a, b)) if distance(a, b) <= tolerance => {
                let [alpha, _, green, _] = a.to_be_bytes();
                let darkness = alpha.saturating_sub(green);
                Color::rgb(0x010101 * u32::from(255 - darkness / 4))
            }
            _ => MAGENTA,
        }
    };
    Image::from_fn(view.w as usize, view.h as usize, mark).expect("a panel is within the limits")
}
