//! The plain data that the blitter works on.

/// Pixels, row after row. Each is `0xAARRGGBB`, with premultiplied alpha.
#[derive(Clone, PartialEq)]
pub struct Bitmap {
    pub width: i32,
    pub height: i32,
    pub pixels: Vec<u32>,
}

impl Bitmap {
    /// One that is all transparent.
    pub fn new(width: i32, height: i32) -> Self {
        Self { width, height, pixels: vec![0; (width * height) as usize] }
    }
}

impl From<blitcade::raster::Image> for Bitmap {
    fn from(image: blitcade::raster::Image) -> Self {
        Self { width: image.size().w, height: image.size().h, pixels: image.pixels().into() }
    }
}

/// A rectangle as a caller gives it: a corner and a size, in any numbers.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rect {
    pub x: f64,
    pub y: f64,
    pub w: f64,
    pub h: f64,
}

impl Rect {
    pub const fn new(x: f64, y: f64, w: f64, h: f64) -> Self {
        Self { x, y, w, h }
    }
}

/// How a new pixel combines with the one that is there.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Mode {
    SourceOver,
    Lighter,
    Multiply,
    DestinationOut,
    Screen,
}

/// All that a draw depends on, besides its arguments.
#[derive(Clone, Copy, Debug)]
pub struct Style {
    /// From 0 for invisible to 1 for as it is.
    pub alpha: f64,
    /// Whether to mix four texels, and not take the nearest.
    pub smooth: bool,
    pub mode: Mode,
    /// `[a, b, c, d, e, f]` puts the point (x, y) at (a x + c y + e, b x + d y + f).
    pub transform: [f64; 6],
}

impl Style {
    pub const PLAIN: Self = Self {
        alpha: 1.0,
        smooth: false,
        mode: Mode::SourceOver,
        transform: [1.0, 0.0, 0.0, 1.0, 0.0, 0.0],
    };
}

/// The type of `draw_image`, for code that can use yours or the library's.
pub type DrawImage = fn(&mut Bitmap, &Bitmap, Rect, Rect, &Style);
