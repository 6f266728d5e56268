//! Fits a picture into a window of any size.

use crate::raster::{Color, Context, Rect, Size, Target};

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
    pub fn whole_scale(picture: Size, window: Size) -> i32 {
        Self::new(picture, window).scale as i32
    }

    /// The size of `picture` at `zoom`, or at the largest whole scale below that which fits `room`.
    pub(super) fn enlarged(picture: Size, room: Size, zoom: i32) -> Size {
        picture.scaled(Self::whole_scale(picture, room).min(zoom).max(1))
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

    /// Has `draw` make a picture in its place, with `backdrop` behind and around it.
    ///
    /// It is drawn straight at the window's scale. That costs less than enlarging a finished
    /// picture, and lets a 2x sheet show its detail.
    pub fn draw<T: Target>(
        &self,
        window: Size,
        backdrop: Color,
        canvas: &mut Context<T>,
        draw: impl FnOnce(&mut Context<T>),
    ) {
        canvas.fill(window.at(0, 0), backdrop);
        self.draw_within(canvas, draw);
    }

    /// The same, with no backdrop.
    pub(super) fn draw_within<T: Target>(
        &self,
        canvas: &mut Context<T>,
        draw: impl FnOnce(&mut Context<T>),
    ) {
        canvas.scoped(|canvas| {
            canvas.clip(self.area);
            canvas.translate(self.area.x.into(), self.area.y.into());
            canvas.scale(self.scale, self.scale);
            draw(canvas);
        });
    }
}
