//! Fits a picture into a window of any size.

use crate::raster::{Canvas, Color, Rect, Size};
use crate::sprites::DrawList;

/// Where a picture lies in a window.
///
/// It is enlarged by a whole number, so that all its pixels are the same size, and centred. Only
/// a window smaller than the picture shrinks it by a fraction.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Viewport {
    /// The picture's rectangle, in the window's pixels.
    pub area: Rect,
    /// Window pixels to one of the picture's.
    pub scale: f64,
}

impl Viewport {
    /// The largest fit of `picture` in `window`.
    pub fn new(picture: Size, window: Size) -> Self {
        let ratio = |room: i32, side: i32| f64::from(room.max(1)) / f64::from(side.max(1));
        let fit = ratio(window.w, picture.w).min(ratio(window.h, picture.h));
        let scale = if fit >= 1.0 { fit.floor() } else { fit };
        let [w, h] = [picture.w, picture.h].map(|side| (f64::from(side) * scale) as i32);
        Self { area: window.at(0, 0).centered(Size::new(w, h)), scale }
    }

    /// The largest whole scale at which `picture` fits `window`, which may be 0.
    pub(super) fn whole_scale(picture: Size, window: Size) -> i32 {
        Self::new(picture, window).scale as i32
    }

    /// The pixel of the picture under a pixel of the window. It may be outside the picture.
    pub fn to_picture(&self, x: i32, y: i32) -> (i32, i32) {
        // Far enough out for any drag, and near enough that no game's arithmetic overflows.
        const FAR: f64 = 1e6;
        let along = |at: i32, start: i32| {
            ((f64::from(at) + 0.5 - f64::from(start)) / self.scale).floor().clamp(-FAR, FAR) as i32
        };
        (along(x, self.area.x), along(y, self.area.y))
    }

    /// Draws `list` in its place on the window's canvas, with `backdrop` around it.
    ///
    /// The list is drawn straight at the window's scale. That costs less than enlarging a
    /// finished picture, and lets a 2x sheet show its detail.
    pub fn paint(&self, list: &DrawList, backdrop: Color, canvas: &mut Canvas) {
        let (window, area) = (canvas.size(), self.area);
        let bars = [
            Rect::from_edges(0, 0, window.w, area.y),
            Rect::from_edges(0, area.bottom(), window.w, window.h),
            Rect::from_edges(0, area.y, area.x, area.bottom()),
            Rect::from_edges(area.right(), area.y, window.w, area.bottom()),
        ];
        for Rect { x, y, w, h } in bars {
            canvas.fill([x, y, w, h].map(f64::from), backdrop);
        }
        canvas.within(area, |canvas| {
            canvas.translate(area.x.into(), area.y.into());
            canvas.scale(self.scale, self.scale);
            list.render(canvas);
        });
    }
}
