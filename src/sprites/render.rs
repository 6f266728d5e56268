//! Makes a list's calls on a canvas, or on another list.

use super::draw_list::UNCLIPPED;
use super::{DrawList, Recorded};
use crate::raster::{
    Call, Canvas, Context, Image, Rect, Size, SizeError, Style, Target, Transform,
};

impl DrawList {
    /// Makes the list's calls on `canvas`, under its transform and clip. They bring the rest of
    /// their state with them, and leave the canvas's as it was.
    pub fn render<T: Target>(&self, canvas: &mut Context<T>) {
        self.render_if(canvas, |_, _| true);
    }

    /// Like [`render`](Self::render), but changes only the pixels in `area`. They come out just as
    /// if all had been drawn, unless the list draws the canvas on itself.
    pub fn render_part(&self, canvas: &mut Canvas, area: Rect) {
        let whole = canvas.target.scissor;
        canvas.target.scissor = area.clipped(whole);
        self.render_if(canvas, |call, style| style.reach(call.rect()).overlaps(area));
        canvas.target.scissor = whole;
        canvas.target.restyle();
    }

    #[inline(always)]
    fn render_if<T: Target>(
        &self,
        canvas: &mut Context<T>,
        is_wanted: impl Fn(&Recorded, &Style) -> bool,
    ) {
        let (outer, mut style, mut alpha) = (canvas.state.style, u32::MAX, -1.0);
        canvas.scoped(|canvas| {
            for entry in &self.target.entries {
                let mut recorded = self.target.unpack(entry);
                if entry.style != style {
                    style = entry.style;
                    nest(canvas, &outer, recorded.style);
                }
                if entry.alpha != alpha {
                    alpha = entry.alpha;
                    canvas.set_global_alpha(recorded.alpha);
                }
                if let Call::SelfImage { source: [x, y, w, h], .. } = &mut recorded.call {
                    // The source is in the list's pixels, which lie elsewhere on the canvas.
                    let [a, _, _, d, e, f] = outer.transform.to_array().map(f64::from);
                    (*x, *y, *w, *h) = (*x * a + e, *y * d + f, *w * a, *h * d);
                }
                if is_wanted(&recorded, &canvas.state.style) {
                    canvas.submit(recorded.call);
                }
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

/// Gives `canvas` the `inner` style, within the transform and clip of the `outer` one.
fn nest<T: Target>(canvas: &mut Context<T>, outer: &Style, inner: &Style) {
    let state = &mut canvas.state;
    state.style = Style { transform: outer.transform, clip: outer.clip, ..*inner };
    if inner.clip != UNCLIPPED {
        state.clip(inner.clip.to_array());
    }
    state.style.transform = match outer.transform == Transform::IDENTITY {
        true => inner.transform,
        false => outer.transform.after(inner.transform),
    };
    canvas.target.restyle();
}
