//! The drawing calls of an HTML canvas, written once for whatever receives them.

use smallvec::SmallVec;

use super::{Color, CompositeMode, Image, Rect, State, Transform, chromium};

/// A call that draws. Rectangles are x, y, width and height, as the caller gave them.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the fields are the arguments of the calls")]
pub enum Call<'a> {
    /// [`Context::draw_image`].
    Image { image: &'a Image, source: [f64; 4], destination: [f64; 4] },
    /// [`Context::draw_self`].
    SelfImage { source: [f64; 4], destination: [f64; 4] },
    /// [`Context::fill_rect`].
    Fill { rect: [f64; 4], color: Color },
    /// [`Context::stroke_rect`].
    Stroke { rect: [f64; 4], color: Color, width: f64 },
    /// [`Context::clear_rect`].
    Clear { rect: [f64; 4] },
}

/// The numbers of a [`Call`], packed small: long lists must share the cache with the pixels. A
/// canvas narrows its arguments to `f32` too, so nothing is lost.
#[derive(Clone, Copy, Debug)]
pub(crate) struct PackedCall {
    pub source: [f32; 4],
    pub destination: [f32; 4],
    pub alpha: f32,
    /// The calls of one batch differ in nothing else.
    pub batch: u32,
}

/// What a [`Context`] draws on: pixels, or a list that records the calls.
pub trait Target {
    /// Carries out a call.
    fn submit(&mut self, state: &State, call: Call);

    /// Notes that the state's [`Style`](super::Style) may have changed.
    fn restyle(&mut self) {}
}

/// The state and the calls of a browser's 2D context. It comes as a [`Canvas`](super::Canvas),
/// which draws at once, and as a [`DrawList`](crate::sprites::DrawList), which records.
///
/// No argument is an error: like the browser's, a call that makes no sense draws nothing.
#[derive(Clone, Debug)]
pub struct Context<T> {
    pub(crate) target: T,
    pub(crate) state: State,
    pub(crate) saved: SmallVec<[State; 4]>,
}

/// Setting the state, and reading it back.
impl<T: Target> Context<T> {
    pub(crate) fn on(target: T, state: State) -> Self {
        Self { target, state, saved: SmallVec::new() }
    }

    #[inline]
    fn restyled(&mut self) -> &mut State {
        self.target.restyle();
        &mut self.state
    }

    /// Remembers the whole state: colours, alpha, smoothing, mode, tint, transform and clip.
    #[inline]
    pub fn save(&mut self) {
        self.saved.push(self.state);
    }

    /// Goes back to the latest state saved and not yet restored, if there is one.
    #[inline]
    pub fn restore(&mut self) {
        if let Some(state) = self.saved.pop() {
            *self.restyled() = state;
        }
    }

    /// Runs `draw`, and then undoes its changes of state, even those that it saved.
    pub fn scoped<R>(&mut self, draw: impl FnOnce(&mut Self) -> R) -> R {
        let (state, depth) = (self.state, self.saved.len());
        let result = draw(self);
        self.saved.truncate(depth);
        *self.restyled() = state;
        result
    }

    /// `fillStyle`: the colour of [`fill_rect`](Self::fill_rect). At first, opaque black.
    pub fn set_fill_color(&mut self, color: Color) {
        self.state.fill_color = color;
    }

    /// `strokeStyle`: the colour of [`stroke_rect`](Self::stroke_rect). At first, opaque black.
    pub fn set_stroke_color(&mut self, color: Color) {
        self.state.stroke_color = color;
    }

    /// `lineWidth`. At first 1. A value that is not positive and finite is ignored.
    pub fn set_line_width(&mut self, width: f64) {
        if width > 0.0 && width.is_finite() {
            self.state.line_width = width;
        }
    }

    /// `globalAlpha`: fades what is drawn. A value outside 0 to 1 is ignored, not clamped.
    #[inline]
    pub fn set_global_alpha(&mut self, alpha: f64) {
        self.state.set_global_alpha(alpha);
    }

    /// `imageSmoothingEnabled`: bilinear sampling, or nearest for pixel art. A canvas begins with
    /// it on, as in a browser, and a list with it off.
    pub fn set_image_smoothing(&mut self, smoothing: bool) {
        self.restyled().style.smoothing = smoothing;
    }

    /// `globalCompositeOperation`.
    pub fn set_composite_mode(&mut self, mode: CompositeMode) {
        self.restyled().style.mode = mode;
    }

    /// Draws images as if each pixel had been multiplied by this colour. White, as at first,
    /// changes nothing. A browser needs a second canvas to do this.
    pub fn set_tint(&mut self, tint: Color) {
        self.restyled().style.tint = tint;
    }

    /// The fill colour.
    pub fn fill_color(&self) -> Color {
        self.state.fill_color
    }

    /// The stroke colour.
    pub fn stroke_color(&self) -> Color {
        self.state.stroke_color
    }

    /// The line width.
    pub fn line_width(&self) -> f64 {
        self.state.line_width
    }

    /// The global alpha.
    pub fn global_alpha(&self) -> f64 {
        self.state.global_alpha
    }

    /// Whether images are smoothed.
    pub fn image_smoothing(&self) -> bool {
        self.state.style.smoothing
    }

    /// The composite mode.
    pub fn composite_mode(&self) -> CompositeMode {
        self.state.style.mode
    }

    /// The tint.
    pub fn tint(&self) -> Color {
        self.state.style.tint
    }

    /// `getTransform`.
    pub fn get_transform(&self) -> Transform {
        self.state.style.transform
    }

    /// The pixels inside the clip.
    pub fn clip_bounds(&self) -> Rect {
        self.state.style.clip
    }
}

/// The transform and the clip.
impl<T: Target> Context<T> {
    /// Moves all later drawing.
    #[inline]
    pub fn translate(&mut self, x: f64, y: f64) {
        self.transform(1.0, 0.0, 0.0, 1.0, x, y);
    }

    /// Scales all later drawing about the origin. A negative factor mirrors.
    #[inline]
    pub fn scale(&mut self, x: f64, y: f64) {
        self.transform(x, 0.0, 0.0, y, 0.0, 0.0);
    }

    /// Turns all later drawing clockwise about the origin.
    pub fn rotate(&mut self, radians: f64) {
        let [sin, cos] = chromium::sin_cos(radians).map(f64::from);
        self.transform(cos, sin, -sin, cos, 0.0, 0.0);
    }

    /// Multiplies the [`Transform`] by another. After one that squashes the plane to a line,
    /// such as a scale by zero, nothing draws until the transform is restored, set or reset.
    #[inline]
    pub fn transform(&mut self, a: f64, b: f64, c: f64, d: f64, e: f64, f: f64) {
        self.restyled().transform([a, b, c, d, e, f]);
    }

    /// Replaces the transform.
    #[inline]
    pub fn set_transform(&mut self, a: f64, b: f64, c: f64, d: f64, e: f64, f: f64) {
        if [a, b, c, d, e, f].iter().all(|it| it.is_finite()) {
            self.reset_transform();
            self.transform(a, b, c, d, e, f);
        }
    }

    /// Goes back to the transform that moves nothing.
    #[inline]
    pub fn reset_transform(&mut self) {
        let state = self.restyled();
        (state.style.transform, state.flat) = (Transform::IDENTITY, false);
    }

    /// `beginPath(); rect(x, y, w, h); clip()`: keeps later drawing inside this rectangle too.
    /// A clip is always level, so under a rotation it is the box around the rectangle.
    pub fn clip_rect(&mut self, x: f64, y: f64, w: f64, h: f64) {
        self.restyled().clip([x, y, w, h]);
    }
}

/// Drawing.
impl<T: Target> Context<T> {
    #[inline(always)]
    pub(crate) fn submit(&mut self, call: Call) {
        if !self.state.flat {
            self.target.submit(&self.state, call);
        }
    }

    /// Paints a rectangle in the fill colour. Fractional edges are soft.
    pub fn fill_rect(&mut self, x: f64, y: f64, w: f64, h: f64) {
        self.submit(Call::Fill { rect: [x, y, w, h], color: self.state.fill_color });
    }

    /// Paints a line around a rectangle, half inside it and half outside, with square corners.
    pub fn stroke_rect(&mut self, x: f64, y: f64, w: f64, h: f64) {
        let State { stroke_color: color, line_width: width, .. } = self.state;
        self.submit(Call::Stroke { rect: [x, y, w, h], color, width });
    }

    /// Makes a rectangle transparent. Its edges snap to whole pixels.
    pub fn clear_rect(&mut self, x: f64, y: f64, w: f64, h: f64) {
        self.submit(Call::Clear { rect: [x, y, w, h] });
    }

    /// `drawImage`: crops the rectangle (`sx`, `sy`, `sw`, `sh`) from `image`, and draws it
    /// stretched over (`dx`, `dy`, `dw`, `dh`).
    ///
    /// A negative size moves its rectangle and does not mirror. A source that overhangs the
    /// image is cut, and the destination with it. To draw one canvas on another, give the
    /// [`Image`] that it was drawing on.
    #[allow(clippy::too_many_arguments, reason = "these are the nine arguments of drawImage")]
    #[rustfmt::skip]
    #[inline]
    pub fn draw_image(
        &mut self,
        image: &Image,
        sx: f64, sy: f64, sw: f64, sh: f64,
        dx: f64, dy: f64, dw: f64, dh: f64,
    ) {
        self.submit(Call::Image { image, source: [sx, sy, sw, sh], destination: [dx, dy, dw, dh] });
    }

    /// `drawImage` with five arguments: the whole image, stretched over a rectangle.
    pub fn draw_image_scaled(&mut self, image: &Image, dx: f64, dy: f64, dw: f64, dh: f64) {
        let source = image.bounds().to_array();
        self.submit(Call::Image { image, source, destination: [dx, dy, dw, dh] });
    }

    /// `drawImage` with three arguments: the whole image at its own size.
    pub fn draw_image_at(&mut self, image: &Image, dx: f64, dy: f64) {
        self.draw_image_scaled(image, dx, dy, image.width() as f64, image.height() as f64);
    }

    /// [`draw_image`](Self::draw_image) from the canvas itself, as it was before the call.
    #[allow(clippy::too_many_arguments, reason = "these are the arguments of drawImage")]
    #[rustfmt::skip]
    pub fn draw_self(
        &mut self,
        sx: f64, sy: f64, sw: f64, sh: f64,
        dx: f64, dy: f64, dw: f64, dh: f64,
    ) {
        self.submit(Call::SelfImage { source: [sx, sy, sw, sh], destination: [dx, dy, dw, dh] });
    }

    /// `putImageData`: replaces pixels with those of `data`, whose corner goes at (`x`, `y`). The
    /// transform, clip, alpha, mode and tint are ignored.
    pub fn put_image_data(&mut self, data: &Image, x: i32, y: i32) {
        self.put_image_data_part(data, x, y, data.bounds());
    }

    /// Likewise for only a `part` of `data`, which lands where it would have.
    pub fn put_image_data_part(&mut self, data: &Image, x: i32, y: i32, part: Rect) {
        let Some(part) = part.normalized().intersection(data.bounds()) else { return };
        let place = part.moved(x, y);
        self.scoped(|context| {
            *context.restyled() = State::new(place, false);
            context.set_composite_mode(CompositeMode::Copy);
            let (source, destination) = (part.to_array(), place.to_array());
            context.submit(Call::Image { image: data, source, destination });
        });
    }
}
