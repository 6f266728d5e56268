//! Makes a list's calls on a canvas, or on another list.

use super::bands::with_bands;
use super::draw_list::{Paint, Recording};
use super::{DrawList, Recorded};
use crate::raster::{
    Call, Canvas, Context, Image, PackedCall, Rect, Size, SizeError, Style, Target, Transform,
};

impl DrawList {
    /// Makes the list's calls on `canvas`, under its transform and clip. They bring the rest of
    /// their state with them, and leave the canvas's as it was.
    pub fn render(&self, canvas: &mut Canvas) {
        self.render_part(canvas, canvas.target.scissor);
    }

    /// Like [`render`](Self::render), but changes only the pixels in `area`. They come out just as
    /// if all had been drawn, unless the list draws the canvas on itself.
    pub fn render_part(&self, canvas: &mut Canvas, area: Rect) {
        let (whole, outer) = (canvas.target.scissor, canvas.state.style);
        with_bands(&self.target, &outer, area.clipped(whole), |band, calls| {
            canvas.target.scissor = band;
            canvas.scoped(|canvas| self.target.draw(calls, canvas, band != whole));
        });
        canvas.target.scissor = whole;
    }

    /// Records the calls of `other`, under this list's transform and clip.
    pub fn append(&mut self, other: &Self) {
        let outer = self.state.style;
        self.scoped(|list| {
            for call in other.calls() {
                list.set_style(call.style.within(&outer));
                list.repeat(call, &outer);
            }
        });
    }

    /// Renders the list on a new, transparent image.
    pub fn to_image(&self, size: Size) -> Result<Image, SizeError> {
        self.to_enlarged_image(size, 1)
    }

    /// Like [`to_image`](Self::to_image), but `scale` times as large.
    pub fn to_enlarged_image(&self, size: Size, scale: u8) -> Result<Image, SizeError> {
        let Size { w, h } = size.scaled(scale.into());
        let mut image = Image::new(w.max(0) as usize, h.max(0) as usize)?;
        let mut canvas = image.canvas();
        canvas.scale(scale.into(), scale.into());
        self.render(&mut canvas);
        Ok(image)
    }
}

impl Recording {
    /// Makes some of its calls. Looking at each first pays if much of the canvas is left out.
    fn draw(&self, mut calls: &[PackedCall], canvas: &mut Canvas, is_partial: bool) {
        let (outer, mut style) = (canvas.state.style, None);
        while let Some(first) = calls.first() {
            let batch = self.batch_of(first);
            if style.replace(batch.style) != Some(batch.style) {
                canvas.set_style(self.styles[batch.style as usize].within(&outer));
            }
            if let Paint::Image(index) = batch.paint {
                calls = &calls[canvas.draw_batch(&self.images[index as usize], calls)..];
            }
            if let Some(call) = calls.first().filter(|call| call.batch == first.batch) {
                let call = self.unpack(call);
                if !is_partial
                    || canvas.state.style.reach(call.rect()).overlaps(canvas.target.scissor)
                {
                    canvas.repeat(call, &outer);
                }
                calls = &calls[1..];
            }
        }
    }
}

impl<T: Target> Context<T> {
    #[inline]
    fn set_style(&mut self, style: Style) {
        self.state.style = style;
        self.target.restyle();
    }

    /// Makes a call from a list that lies within the `outer` style. Its own is set already.
    #[inline(always)]
    fn repeat(&mut self, Recorded { mut call, alpha, .. }: Recorded, outer: &Style) {
        if let Call::SelfImage { source: [x, y, w, h], .. } = &mut call {
            // The source is in the list's pixels, which lie elsewhere on the canvas.
            let [a, _, _, d, e, f] = outer.transform.to_array().map(f64::from);
            (*x, *y, *w, *h) = (*x * a + e, *y * d + f, *w * a, *h * d);
        }
        self.set_global_alpha(alpha);
        self.submit(call);
    }
}

impl Style {
    /// This style of a list's, within the transform and clip of the `outer` one.
    #[inline]
    pub(super) fn within(&self, outer: &Self) -> Self {
        let clip = match self.clip {
            Rect::UNBOUNDED => outer.clip,
            clip => outer.clipped(clip.to_array()),
        };
        let transform = match outer.transform == Transform::IDENTITY {
            true => self.transform,
            false => outer.transform.after(self.transform),
        };
        Self { transform, clip, ..*self }
    }
}
