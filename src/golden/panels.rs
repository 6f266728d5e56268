//! Showing how two pictures differ.

use super::difference::{Difference, compare_frames};
use super::frame::Frame;
use crate::raster::{Color, Image, Rect, Size, SizeError};

/// A small picture is enlarged to about this many pixels a side.
const SMALL_PANEL: i32 = 400;
/// Of a huge picture, this many pixels a side are shown, from where the differences begin.
const LARGEST_PANEL: i32 = 4096;
const GAP: i32 = 4;
const GAP_COLOR: Color = Color::rgb(0x404040);
const CHEQUERS: [Color; 2] = [Color::WHITE, Color::rgb(0xd8d8d8)];
const CHEQUER_SIDE: usize = 8;
const MAGENTA: Color = Color::rgb(0xff00ff);

/// One picture of three panels: `expected`, `actual`, and the differing pixels in magenta on a
/// pale copy. Transparency shows as a chequerboard. A small picture is enlarged, and of one over
/// 4096 pixels a side only the part where the differences begin is shown.
///
/// # Panics
/// If there is not the memory for it.
pub fn side_by_side(expected: &Image, actual: &Image, tolerance: u8) -> Image {
    panels(&[Frame::of(expected), Frame::of(actual)], tolerance)
        .expect("there is memory for the panels")
}

pub(crate) fn panels([expected, actual]: &[Frame; 2], tolerance: u8) -> Result<Image, SizeError> {
    let view = part_to_show(expected, actual, tolerance);
    let marks = marks(expected, actual, view, tolerance)?;

    let zoom = (SMALL_PANEL / view.w.max(view.h)).max(1);
    let (w, h) = (view.w * zoom, view.h * zoom);
    let backdrop = |x: usize, y: usize| match x as i32 % (w + GAP) < w {
        true => CHEQUERS[(x / CHEQUER_SIDE + y / CHEQUER_SIDE) % 2],
        false => GAP_COLOR,
    };
    let mut picture = Image::from_fn((3 * w + 2 * GAP) as usize, h as usize, backdrop)?;
    let mut canvas = picture.canvas();
    canvas.set_image_smoothing(false);
    for (image, source) in
        [(&expected.to_image()?, view), (&actual.to_image()?, view), (&marks, marks.bounds())]
    {
        let [sx, sy, sw, sh] = [source.x, source.y, source.w, source.h].map(f64::from);
        canvas.draw_image(image, sx, sy, sw, sh, 0.0, 0.0, w.into(), h.into());
        canvas.translate((w + GAP).into(), 0.0);
    }
    Ok(picture)
}

fn part_to_show(expected: &Frame, actual: &Frame, tolerance: u8) -> Rect {
    let whole = expected.size.at(0, 0).union(actual.size.at(0, 0));
    let size = Size::new(whole.w.min(LARGEST_PANEL), whole.h.min(LARGEST_PANEL));
    match compare_frames(expected, actual, tolerance) {
        Some(Difference::Pixels { area, .. }) => {
            size.at(area.x.min(whole.w - size.w), area.y.min(whole.h - size.h))
        }
        _ => size.at(0, 0),
    }
}

/// The third panel. A pixel that only one of them has differs too.
fn marks(expected: &Frame, actual: &Frame, view: Rect, tolerance: u8) -> Result<Image, SizeError> {
    Image::from_fn(view.w as usize, view.h as usize, |x, y| {
        let (x, y) = (view.x + x as i32, view.y + y as i32);
        let index = |frame: &Frame| {
            frame.size.at(0, 0).contains(x, y).then(|| (y * frame.size.w + x) as usize)
        };
        match index(expected).zip(index(actual)) {
            Some((old, new)) if expected.distance(old, actual, new) <= tolerance => {
                // Green stands for brightness. The grey is a quarter as dark as the pixel on white.
                let [_, green, _, alpha] = expected.rgba(old).map(u32::from);
                Color::rgb(0x010101 * (255 - (255 - green) * alpha / (4 * 255)))
            }
            _ => MAGENTA,
        }
    })
}
