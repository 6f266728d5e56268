//! A context that draws on pixels.

use std::fmt;

use super::{
    Call, Context, Image, PackedCall, Rect, Shortcut, SimdLevel, Size, SizeError, State, Target,
    checked_area, fast,
};

/// Draws on a buffer of pixels, with the calls and the results of Chromium's software canvas.
/// The calls are those of [`Context`]. Their work is bounded by the pixels visible.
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
pub type Canvas<'a> = Context<Surface<'a>>;

/// The pixels of a [`Canvas`].
pub struct Surface<'a> {
    pub(super) pixels: &'a mut [u32],
    pub(super) stride: u32,
    pub(super) size: Size,
    /// Put on each pixel that is read: an alpha of 255 if the top byte means nothing, or else 0.
    pub(super) forced_alpha: u32,
    /// Nothing is written outside this. Unlike the clip, it changes no pixel inside it.
    pub(crate) scissor: Rect,
    /// `None` turns the shortcuts off.
    pub(super) level: Option<SimdLevel>,
    /// What the shortcuts have made of the style, and whether that has changed since.
    pub(super) summary: fast::Summary,
    pub(super) is_restyled: bool,
    pub(super) last_shortcut: Option<Shortcut>,
    pub(super) out_of_memory: bool,
}

impl<'a> Canvas<'a> {
    /// A canvas on a window's pixels, row after row. Nothing is copied or cleared.
    ///
    /// Pixels are `0x00RRGGBB`, or have any other top byte: the colours that come out do not
    /// depend on it. So what is there counts as opaque, as with `alpha: false` in a browser. For
    /// a canvas with transparency, use [`Image::canvas`] or [`with_alpha`](Self::with_alpha).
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
        let surface = Surface {
            pixels,
            stride: stride.min(reach) as u32,
            size,
            forced_alpha: 0xff00_0000,
            scissor: size.at(0, 0),
            level: Some(SimdLevel::best()),
            summary: fast::Summary::UNSUITED,
            is_restyled: true,
            last_shortcut: None,
            out_of_memory: false,
        };
        Ok(Self::on(surface, State::new(size.at(0, 0), true)))
    }

    /// The same canvas, reading its pixels as premultiplied `0xAARRGGBB`.
    pub fn with_alpha(mut self) -> Self {
        self.target.forced_alpha = 0;
        self
    }

    /// Its width and height in pixels.
    pub fn size(&self) -> Size {
        self.target.size
    }

    /// `getImageData`: a copy of some pixels, whatever the transform and clip. Those outside the
    /// canvas are transparent. [`Image::to_rgba`] gives the bytes that a browser would.
    pub fn get_image_data(&self, rect: Rect) -> Result<Image, SizeError> {
        let (rect, surface) = (rect.normalized(), &self.target);
        let mut data = Image::new(rect.w as usize, rect.h as usize)?;
        let (pixels, inside) = (data.pixels_mut(), rect.clipped(surface.size.at(0, 0)));
        for y in inside.y..inside.bottom() {
            let start = ((y - rect.y) * rect.w + (inside.x - rect.x)) as usize;
            let row = &surface.pixels[surface.offset(inside.x, y)..][..inside.w as usize];
            for (copy, pixel) in pixels[start..].iter_mut().zip(row) {
                *copy = pixel | surface.forced_alpha;
            }
        }
        Ok(data)
    }

    /// Runs the shortcuts on another instruction set. The pixels stay the same.
    pub fn set_simd_level(&mut self, level: SimdLevel) {
        (self.target.level, self.target.is_restyled) = (Some(level), true);
    }

    /// Sends every draw down the general path. The pixels stay the same.
    pub fn disable_shortcuts(&mut self) {
        self.target.level = None;
    }

    /// The shortcut that the latest draw took, or `None` if it took the general path or had
    /// nothing to do.
    pub fn last_shortcut(&self) -> Option<Shortcut> {
        self.target.last_shortcut
    }

    /// Whether a [`draw_self`](Self::draw_self) was left out, for want of memory for its copy.
    pub fn ran_out_of_memory(&self) -> bool {
        self.target.out_of_memory
    }

    /// Draws the first few of `calls`, which all crop `image`, if that is quicker than taking them
    /// singly. Returns how many.
    pub(crate) fn draw_batch(&mut self, image: &Image, calls: &[PackedCall]) -> usize {
        if self.state.flat {
            0
        } else {
            fast::try_batch(&mut self.target, &self.state, image, calls)
        }
    }
}

impl Surface<'_> {
    /// Where the pixel (`x`, `y`) of the canvas is.
    #[inline(always)]
    pub(super) fn offset(&self, x: i32, y: i32) -> usize {
        (y as u32 * self.stride + x as u32) as usize
    }
}

impl Target for Surface<'_> {
    /// This does what `pipeline::draw` would, but first looks for a quicker way.
    #[inline(always)]
    fn submit(&mut self, state: &State, call: Call) {
        fast::draw(self, state, call);
    }

    #[inline(always)]
    fn restyle(&mut self) {
        self.is_restyled = true;
    }
}

impl fmt::Debug for Surface<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Surface({}x{})", self.size.w, self.size.h)
    }
}
