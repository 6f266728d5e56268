//! What the presenters share: minifb's window, and the pixels of a frame.

use minifb::{ScaleMode, UseGPU, Window, WindowOptions};

use super::WindowError;
#[cfg(any(target_os = "linux", windows))]
use crate::raster::Rect;
use crate::raster::{Canvas, Size};

/// Of a window or a screen larger than this, the rest stays blank.
pub(super) const LARGEST_SIDE: usize = 8192;

impl From<minifb::Error> for WindowError {
    fn from(error: minifb::Error) -> Self {
        match error {
            minifb::Error::WindowCreate(why) | minifb::Error::UpdateFailed(why) => {
                Self::Refused(why)
            }
            other => Self::Refused(other.to_string()),
        }
    }
}

/// Opens a window. One `with_alpha` has no frame.
pub(super) fn open(title: &str, size: Size, with_alpha: bool) -> Result<Window, WindowError> {
    // We scale for ourselves: minifb's scaler is uneven, and its mouse positions ignore it.
    let options = WindowOptions {
        resize: true,
        transparency: with_alpha,
        borderless: with_alpha,
        scale_mode: ScaleMode::UpperLeft,
        use_gpu: UseGPU::Disabled,
        ..WindowOptions::default()
    };
    let mut window = Window::new(title, size.w.max(1) as usize, size.h.max(1) as usize, options)?;
    // Its limiter sleeps inside every update, and lets lateness add up.
    window.set_target_fps(0);
    Ok(window)
}

/// The size of a window's picture, if it has one: a minimised window may not.
pub(super) fn size_of(window: &Window) -> Option<Size> {
    let [w, h] = <[usize; 2]>::from(window.get_size()).map(|side| side.min(LARGEST_SIDE) as i32);
    (w > 0 && h > 0).then_some(Size::new(w, h))
}

/// A canvas on a frame of this size.
pub(super) fn canvas(pixels: &mut [u32], size: Size) -> Canvas<'_> {
    Canvas::new(pixels, size.w as usize, size.h as usize).expect("a frame is within the limits")
}

/// Where a window goes to take a new size: about the same centre, but within `area`.
#[cfg(any(target_os = "linux", windows))]
pub(super) fn placed(old: Rect, size: Size, area: Rect) -> Rect {
    let Rect { x, y, .. } = old.centered(size);
    size.at(x.min(area.right() - size.w).max(area.x), y.min(area.bottom() - size.h).max(area.y))
}

/// Where each row of `rect` is in a frame of this size.
#[cfg(target_os = "linux")]
pub(super) fn rows(rect: Rect, size: Size) -> impl Iterator<Item = std::ops::Range<usize>> {
    (rect.y..rect.bottom())
        .map(move |y| (y * size.w + rect.x) as usize..(y * size.w + rect.right()) as usize)
}

/// Brings `frame` up to date, and has minifb show all of it.
#[cfg(not(target_os = "linux"))]
pub(super) fn present_whole(
    window: &mut Window,
    frame: &mut Vec<u32>,
    size: Size,
    paint: &dyn Fn(&mut Canvas),
) -> Result<(), WindowError> {
    let (width, height) = (size.w as usize, size.h as usize);
    frame.resize(width * height, 0);
    paint(&mut canvas(frame, size));
    Ok(window.update_with_buffer(frame, width, height)?)
}
