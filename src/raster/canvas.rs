//! The drawing calls of an HTML canvas, and the state that they share.

use super::image::checked_area;
use super::paint::{Style, Surface};
use super::placement::{Placement, Unscaled, is_plain, whole};
use super::transform::{Edges, Linear, Span, narrow, round};
use super::{Color, Image, Opacity, Rect, SimdLevel, Size, SizeError};

/// Draws on a buffer of pixels, with the calls and the results of Chromium's software canvas.
///
/// No argument is an error: like the browser's, a call that makes no sense draws nothing. Work
/// is bounded by the pixels visible. Compositing is always source-over.
///
/// ```
/// use blitcade::raster::{Canvas, Color};
///
/// let mut buffer = vec![0_u32; 320 * 200]; // as given to minifb or softbuffer
/// let mut canvas = Canvas::new(&mut buffer, 320, 200)?;
/// canvas.set_fill_color(Color::rgb(0x87ceeb));
/// canvas.fill_rect(0., 0., 320., 100.);
/// assert_eq!(buffer[0], 0xff87ceeb);
/// # Ok::<(), blitcade::raster::SizeError>(())
/// ```
pub struct Canvas<'a> {
    surface: Surface<'a>,
    size: Size,
    state: State,
    saved: Vec<State>,
}

/// All that `save` keeps.
#[derive(Clone, Copy)]
struct State {
    fill_color: Color,
    global_alpha: f32,
    /// `global_alpha` as a byte.
    alpha: u8,
    smoothing: bool,
    transform: [Linear; 2],
    /// What `transform` does, if that is only to move by whole pixels.
    origin: Option<(i32, i32)>,
    clip: Rect,
}

impl<'a> Canvas<'a> {
    /// A canvas on the caller's own pixels, row after row. Nothing is copied or cleared.
    ///
    /// Pixels are premultiplied `0xAARRGGBB`. A window's `0x00RRGGBB` buffer serves as well:
    /// the colours that come out do not depend on the top byte.
    pub fn new(pixels: &'a mut [u32], width: usize, height: usize) -> Result<Self, SizeError> {
        Self::with_stride(pixels, width, height, width)
    }

    /// Like [`new`](Self::new), with rows that begin `stride` pixels apart. The pixels between
    /// rows are never changed.
    pub fn with_stride(
        pixels: &'a mut [u32],
        width: usize,
        height: usize,
        stride: usize,
    ) -> Result<Self, SizeError> {
        checked_area(width, height)?;
        let reach = stride.saturating_mul(height - 1).saturating_add(width);
        if stride < width || reach > pixels.len().min(u32::MAX as usize) {
            return Err(SizeError::Buffer { len: pixels.len(), width, height, stride });
        }
        let size = Size::new(width as i32, height as i32);
        let state = State {
            fill_color: Color::BLACK,
            global_alpha: 1.0,
            alpha: 255,
            smoothing: true,
            transform: [Linear::IDENTITY; 2],
            origin: Some((0, 0)),
            clip: size.at(0, 0),
        };
        let surface =
            Surface { pixels, stride: stride.min(reach) as u32, level: SimdLevel::best() };
        Ok(Self { surface, size, state, saved: Vec::new() })
    }

    /// Its width and height in pixels.
    pub fn size(&self) -> Size {
        self.size
    }

    /// Uses another instruction set, for tests and benchmarks. The pixels stay the same.
    pub fn set_simd_level(&mut self, level: SimdLevel) {
        self.surface.level = level;
    }

    /// Remembers the fill colour, alpha, smoothing, transform and clip.
    pub fn save(&mut self) {
        self.saved.push(self.state);
    }

    /// Goes back to the latest state saved and not yet restored, if there is one.
    pub fn restore(&mut self) {
        self.state = self.saved.pop().unwrap_or(self.state);
    }

    /// `fillStyle`: the colour of [`fill_rect`](Self::fill_rect). At first, opaque black.
    pub fn set_fill_color(&mut self, color: Color) {
        self.state.fill_color = color;
    }

    /// `globalAlpha`: fades all that is drawn. A value outside 0 to 1 is ignored, not clamped.
    pub fn set_global_alpha(&mut self, alpha: f64) {
        if (0.0..=1.0).contains(&alpha) {
            self.state.global_alpha = alpha as f32;
            self.state.alpha = round(alpha as f32 * 255.0) as u8;
        }
    }

    /// `imageSmoothingEnabled`: bilinear sampling, as at first, or nearest for pixel art.
    pub fn set_image_smoothing(&mut self, smoothing: bool) {
        self.state.smoothing = smoothing;
    }

    /// Moves all later drawing.
    pub fn translate(&mut self, x: f64, y: f64) {
        self.transform([x, y], |axis, by| Linear { offset: axis.apply(by), ..axis });
    }

    /// Scales all later drawing about the origin. A negative factor mirrors; after a factor of
    /// zero nothing draws until [`restore`](Self::restore).
    pub fn scale(&mut self, x: f64, y: f64) {
        self.transform([x, y], |axis, by| Linear { scale: axis.scale * by, ..axis });
    }

    fn transform(&mut self, args: [f64; 2], change: impl Fn(Linear, f32) -> Linear) {
        if !args.iter().all(|arg| arg.is_finite()) {
            return;
        }
        let state = &mut self.state;
        let [x, y] = [0, 1].map(|n| change(state.transform[n], narrow(args[n])));
        let origin =
            whole([x.offset.into(), y.offset.into()]).filter(|_| [x.scale, y.scale] == [1.0; 2]);
        (state.transform, state.origin) = ([x, y], origin.map(Into::into));
        if x.scale == 0.0 || y.scale == 0.0 {
            state.clip = Rect::default();
        }
    }

    /// `beginPath(); rect(x, y, w, h); clip()`: keeps later drawing inside this rectangle too.
    pub fn clip_rect(&mut self, x: f64, y: f64, w: f64, h: f64) {
        let spans = [(x, w), (y, h)].map(|(at, len)| Span { start: narrow(at), len: narrow(len) });
        let inside = Edges::of(self.state.transform, spans).hard(self.state.clip);
        // The browser adds no such rectangle to the path, and an empty path clips all away.
        let finite = [x, y, w, h].iter().all(|arg| arg.is_finite());
        self.state.clip = inside.filter(|_| finite).unwrap_or_default();
    }

    /// Paints a rectangle in the fill colour. Fractional edges are soft.
    pub fn fill_rect(&mut self, x: f64, y: f64, w: f64, h: f64) {
        let State { fill_color, global_alpha, .. } = self.state;
        let alpha = round(f32::from(fill_color.a) / 255.0 * global_alpha * 255.0);
        self.fill([x, y, w, h], fill_color.with_alpha(alpha as u8));
    }

    /// Makes a rectangle transparent. Fractional edges snap to whole pixels.
    pub fn clear_rect(&mut self, x: f64, y: f64, w: f64, h: f64) {
        if let Some(area) = self.edges([x, y, w, h]).and_then(|edges| edges.hard(self.state.clip)) {
            self.surface.target(area).overwrite(0);
        }
    }

    fn edges(&self, [x, y, w, h]: [f64; 4]) -> Option<Edges> {
        Edges::of(self.state.transform, [Span::from_args(x, w)?, Span::from_args(y, h)?]).drawable()
    }

    /// `drawImage`: crops the rectangle (`sx`, `sy`, `sw`, `sh`) from `image`, and draws it
    /// stretched over (`dx`, `dy`, `dw`, `dh`).
    ///
    /// A negative size moves its rectangle and does not mirror. A source that overhangs the
    /// image is cut, and the destination with it.
    #[allow(clippy::too_many_arguments, reason = "these are the nine arguments of drawImage")]
    #[rustfmt::skip]
    pub fn draw_image(
        &mut self,
        image: &Image,
        sx: f64, sy: f64, sw: f64, sh: f64,
        dx: f64, dy: f64, dw: f64, dh: f64,
    ) {
        self.draw(image, [sx, sy, sw, sh, dx, dy, dw, dh], self.style(image.opacity()));
    }

    /// `drawImage` with five arguments: the whole image, stretched over a rectangle.
    pub fn draw_image_scaled(&mut self, image: &Image, dx: f64, dy: f64, dw: f64, dh: f64) {
        let (sw, sh) = (image.width() as f64, image.height() as f64);
        self.draw_image(image, 0.0, 0.0, sw, sh, dx, dy, dw, dh);
    }

    /// `drawImage` with three arguments: the whole image at its own size.
    pub fn draw_image_at(&mut self, image: &Image, dx: f64, dy: f64) {
        self.draw_image_scaled(image, dx, dy, image.width() as f64, image.height() as f64);
    }

    /// [`draw_image`](Self::draw_image) from this canvas as it was before the call.
    #[allow(clippy::too_many_arguments, reason = "these are the arguments of drawImage")]
    #[rustfmt::skip]
    pub fn draw_self(
        &mut self,
        sx: f64, sy: f64, sw: f64, sh: f64,
        dx: f64, dy: f64, dw: f64, dh: f64,
    ) {
        let style = self.style(Opacity::Soft);
        if let Some(placement) = self.place([sx, sy, sw, sh, dx, dy, dw, dh], self.size, style) {
            self.surface.draw_buffered(None, placement, self.state.clip, style);
        }
    }

    #[inline(always)]
    fn style(&self, opacity: Opacity) -> Style {
        Style { alpha: self.state.alpha, smoothing: self.state.smoothing, opacity, margins: None }
    }

    #[inline(always)]
    fn place(&self, args: [f64; 8], image: Size, style: Style) -> Option<Placement> {
        Placement::from_args(args, image, self.state.transform, style.smoothing)
            .filter(|_| style.alpha > 0)
    }

    #[inline(always)]
    fn draw(&mut self, image: &Image, args: [f64; 8], style: Style) {
        let size = image.bounds().size();
        match self.state.origin.and_then(|at| Unscaled::from_args(args, size, at, style.smoothing))
        {
            Some(unscaled) => {
                self.surface.draw_unscaled(image.rows(), unscaled, self.state.clip, style);
            }
            None => self.draw_in_general(image, args, style),
        }
    }

    fn draw_in_general(&mut self, image: &Image, args: [f64; 8], style: Style) {
        if let Some(placement) = self.place(args, image.bounds().size(), style) {
            self.surface.draw(image.rows(), placement, self.state.clip, style);
        }
    }
}

/// Calls for draw lists, which bring their own colour and style and know their sprites well.
impl Canvas<'_> {
    pub(crate) fn fill(&mut self, rect: [f64; 4], color: Color) {
        if let (Some((dx, dy)), Some([x, y, w @ (1..), h @ (1..)])) =
            (self.state.origin, whole(rect))
        {
            // Whole pixels have no soft edges to work out.
            if let Some(area) = Rect::new(x + dx, y + dy, w, h).intersection(self.state.clip) {
                self.surface.target(area).fill(color.premultiply());
            }
        } else if let Some(edges) = self.edges(rect) {
            self.surface.fill(edges, self.state.clip, color.premultiply());
        }
    }

    /// `draw_image` for a `source` inside `image`.
    #[inline(always)]
    pub(crate) fn draw_sprite(&mut self, image: &Image, source: Rect, to: Rect, style: Style) {
        match self.state.origin {
            Some((x, y)) if source.size() == to.size() => {
                let ink = style.margins.map_or(source, |margins| margins.ink);
                // What wraps round is far off the canvas before and after.
                let (x, y) = (
                    to.x.wrapping_add(x + ink.x - source.x),
                    to.y.wrapping_add(y + ink.y - source.y),
                );
                let plain =
                    style.alpha < 255 && is_plain(source, image.bounds().size(), style.smoothing);
                let unscaled = Unscaled { source: ink, x, y, plain };
                self.surface.draw_unscaled(image.rows(), unscaled, self.state.clip, style);
            }
            _ => {
                let args = [source.x, source.y, source.w, source.h, to.x, to.y, to.w, to.h];
                let opacity = if style.smoothing { image.opacity() } else { style.opacity };
                self.draw_in_general(image, args.map(f64::from), Style { opacity, ..style });
            }
        }
    }

    /// Draws rectangles of `image` side by side, unfaded, from `first` rightwards. They begin
    /// at the pixels numbered in `starts`, and lie within [`pixel_grid`](Self::pixel_grid) from
    /// left to right.
    pub(crate) fn draw_tiles(
        &mut self,
        image: &Image,
        starts: &[u32],
        first: Rect,
        opacity: Opacity,
    ) {
        if let Some((x, y)) = self.state.origin {
            self.surface.draw_tiles(
                image.rows(),
                starts,
                first.moved(x, y),
                self.state.clip,
                opacity,
            );
        }
    }

    /// The rectangle that can still be drawn on, in the caller's coordinates, if the transform
    /// only moves by whole pixels.
    pub(crate) fn pixel_grid(&self) -> Option<Rect> {
        self.state.origin.map(|(x, y)| self.state.clip.moved(-x, -y))
    }

    /// Runs `draw` with the clip narrowed to `area`, and then undoes its changes of state.
    pub(crate) fn within(&mut self, area: Rect, draw: impl FnOnce(&mut Self)) {
        let before = self.state;
        self.clip_rect(area.x.into(), area.y.into(), area.w.into(), area.h.into());
        draw(self);
        self.state = before;
    }
}
