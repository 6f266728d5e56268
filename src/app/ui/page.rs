//! Lets a screen be laid out in small, whole units, and still fill a window of any size.

use super::fits;
use crate::raster::Size;
use crate::sprites::DrawList;

#[derive(Clone, Copy)]
pub(in crate::app) struct Page {
    /// The window, in those units.
    pub size: Size,
    scale: f64,
    /// The pixels that are left over. They go above the page, so that its foot is the window's.
    spare: i32,
}

impl Page {
    /// The page with `zoom` pixels to a unit.
    pub fn zoomed(window: Size, zoom: i32) -> Self {
        Self {
            size: Size::new((window.w + zoom - 1) / zoom, window.h / zoom),
            scale: zoom.into(),
            spare: window.h % zoom,
        }
    }

    /// The most enlarged page that is at least `least`. In a smaller window it is shrunk.
    pub fn at_least(least: Size, window: Size) -> Self {
        let scale = (f64::from(window.w) / f64::from(least.w))
            .min(f64::from(window.h) / f64::from(least.h));
        if scale >= 1.0 {
            return Self::zoomed(window, scale as i32);
        }
        let [w, h] =
            [window.w, window.h].map(|side| (f64::from(side) / scale).round().min(1e5) as i32);
        Self { size: Size::new(w, h), scale, spare: 0 }
    }

    /// The page with one pixel to a unit, or as few less as make it `least`.
    pub fn unenlarged(least: Size, window: Size) -> Self {
        if fits(least, window) { Self::zoomed(window, 1) } else { Self::at_least(least, window) }
    }

    /// The point of the page under a pixel of the window.
    pub fn point(&self, (x, y): (i32, i32)) -> (i32, i32) {
        let along = |at: f64| (at / self.scale).floor().clamp(-1e6, 1e6) as i32;
        (along(x.into()), along(f64::from(y) - f64::from(self.spare)))
    }

    pub fn draw(&self, list: &mut DrawList, draw: impl FnOnce(&mut DrawList)) {
        list.scoped(|list| {
            list.translate(0.0, self.spare.into());
            list.scale(self.scale, self.scale);
            draw(list);
        });
    }
}
