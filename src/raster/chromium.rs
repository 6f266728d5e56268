//! Where Chromium departs from the textbook. None of this is a principle of drawing: it is what
//! it takes to get the same bytes. Each item names the part of Blink or Skia that it follows.

use super::pixel::{channels, each_channel};
use super::sample::{Filter, Sampler};
use super::spans::FineRect;
use super::transform::{Edges, Interval, narrow, round};
use super::{Color, CompositeMode, Rect, Size, Transform};

// Which arithmetic a draw gets

/// Skia has old, tuned blitters for the usual draws, and a general pipeline for all the rest.
/// Each rounds in its own way. (`SkBlitter::Choose`)
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Formula {
    /// A colour, source-over. (`SkARGB32_Blitter`)
    Fill,
    /// An upright image, source-over. (`SkARGB32_Shader_Blitter`)
    Sprite,
    /// The same, if it is a [`plain_copy`]. (`Sprite_D32_S32`)
    PlainCopy,
    /// Anything else. (`SkRasterPipelineBlitter`)
    General,
}

impl Formula {
    pub fn for_plain_copy(self) -> Self {
        if self == Self::Sprite { Self::PlainCopy } else { self }
    }
}

fn begins_with_source_over(mode: CompositeMode) -> bool {
    mode == CompositeMode::SourceOver || mode.is_layered()
}

#[inline]
pub(super) fn image_formula(upright: bool, mode: CompositeMode) -> Formula {
    if upright && begins_with_source_over(mode) { Formula::Sprite } else { Formula::General }
}

/// A colour at a global alpha, as a premultiplied pixel, and the formula that draws it.
#[inline]
pub(super) fn fill_pixel(color: Color, global_alpha: f32, mode: CompositeMode) -> (u32, Formula) {
    let alpha = f32::from(color.a) / 255.0 * global_alpha;
    let byte = round(alpha * 255.0) as u8;
    if begins_with_source_over(mode) || mode == CompositeMode::Copy && byte == 255 {
        return (color.with_alpha(byte).premultiply(), Formula::Fill);
    }
    let channel = |level: u8| (f32::from(level) / 255.0 * alpha * 255.0 + 0.5) as u8;
    (u32::from_be_bytes([255, color.r, color.g, color.b].map(channel)), Formula::General)
}

// Geometry

/// A length of 2^-20 or less counts as zero. (`gfx::SizeF`)
#[inline]
pub(super) fn is_significant(length: f32) -> bool {
    length > 8.0 * f32::EPSILON
}

/// A rectangle that reaches too far is dropped, where it should cover the canvas.
/// (`SkPathPriv::TooBigForMath`)
#[inline]
pub(super) fn is_drawable(Edges(edges): Edges) -> bool {
    edges.as_flattened().iter().all(|edge| edge.abs() <= f32::MAX / 4.0)
}

/// The angle goes through degrees in `f32`, and a tiny result becomes zero, which makes a quarter
/// turn exact. (`SkMatrix::setRotate`)
pub(super) fn sin_cos(radians: f64) -> [f32; 2] {
    if !radians.is_finite() {
        return [f32::NAN; 2];
    }
    let degrees = narrow(radians * (180.0 / std::f64::consts::PI));
    let (sin, cos) = f64::from(degrees * (std::f32::consts::PI / 180.0)).sin_cos();
    [sin as f32, cos as f32].map(|it| if it.abs() <= 1.0 / 65536.0 { 0.0 } else { it })
}

/// `transform`, after a `zoom` and a move to `origin`. Only when it is not upright are the sums
/// taken in `f64`. (`SkMatrix::setConcat`)
#[inline(always)]
pub(super) fn image_to_canvas(transform: Transform, zoom: [f32; 2], origin: [f32; 2]) -> Transform {
    let (Transform { a, b, c, d, e, f }, [kx, ky], [x, y]) = (transform, zoom, origin);
    if transform.is_upright() {
        return Transform { a: a * kx, d: d * ky, e: a * x + e, f: d * y + f, ..transform };
    }
    let sum = |p: f32, q: f32| (f64::from(p) * f64::from(x) + f64::from(q) * f64::from(y)) as f32;
    Transform { a: a * kx, b: b * kx, c: c * ky, d: d * ky, e: sum(a, c) + e, f: sum(b, d) + f }
}

/// A level image has hard edges, unless it is under a pixel wide or high and so could vanish.
/// (`CanvasRenderingContext2D::ShouldDrawImageAntialiased`)
#[inline]
pub(super) fn is_thin([x, y]: [Interval; 2], Transform { a, b, c, d, .. }: Transform) -> bool {
    x.len * (a + b).abs() < 1.0 || y.len * (c + d).abs() < 1.0
}

/// Where an image is simply copied to, if it lands so nearly at its own size that sampling is
/// skipped. (`SkTreatAsSprite`)
pub(super) fn plain_copy(
    size: Size,
    to_canvas: Transform,
    smoothing: bool,
    thin: bool,
) -> Option<Rect> {
    let Transform { a, d, e, f, .. } = to_canvas;
    let axes = [(size.w, a, e), (size.h, d, f)];
    let aligned =
        |(_, scale, offset): (i32, f32, f32)| scale > 0.0 && (!smoothing || offset.fract() == 0.0);
    let precision = if thin { 16 } else { 1 };
    let fits = |(len, scale, offset): (i32, f32, f32)| {
        [0, len].into_iter().all(|at| {
            let lands_at = round((at as f32 * scale + offset) * precision as f32);
            i64::from(lands_at) == (i64::from(round(offset)) + i64::from(at)) * precision
        })
    };
    (axes.into_iter().all(aligned) && ([a, d] == [1.0; 2] || axes.into_iter().all(fits)))
        .then(|| size.at(round(e), round(f)))
}

// Sampling

/// The inverse transform and the filter to use. Rounding leaves many an unscaled draw a hair away
/// from scale 1, and that must not blur it. (`SkBitmapProcState::init`)
#[inline(always)]
pub(super) fn filter(
    to_image: Transform,
    smoothing: bool,
    formula: Formula,
) -> (Transform, Filter) {
    let (Transform { a, d, e, f, .. }, filter) =
        (to_image, if smoothing { Filter::Bilinear } else { Filter::Nearest });
    if formula == Formula::General || [a, d].iter().any(|it| (it - 1.0).abs() > 1.0 / 32768.0) {
        return (to_image, filter);
    }
    let (e, f) = (e * (1.0 / a), f * (1.0 / d));
    let on_grid = |it: f32| it.abs() >= 1e7 || (it - round(it) as f32).abs() <= 1.0 / 256.0;
    (Transform::translation(e, f), if on_grid(e) && on_grid(f) { Filter::Nearest } else { filter })
}

/// A bilinear span finds its position afresh after this many steps. (`BitmapProcShaderContext`)
pub(super) const BILINEAR_RUN: i32 = 127;

/// A number in fixed point, with 32 bits of fraction. The limit is beyond any image, and leaves
/// room to multiply by the width of any canvas.
#[inline(always)]
pub(super) fn fixed(value: f32) -> i64 {
    (value.clamp(-65536.0, 65536.0) * (1_u64 << 32) as f32) as i64
}

/// Where the centre of pixel `at` lands along one axis, as a [`fixed`] number.
/// (`SkBitmapProcStateAutoMapper`)
#[inline(always)]
pub(super) fn run_start(at: i32, scale: f32, offset: f32, filter: Filter) -> i64 {
    let bias = match filter {
        // A centre exactly between two texels takes the one with the lower index.
        Filter::Nearest => 1 << 16,
        // A texel's colour sits at its own centre, half a texel in.
        Filter::Bilinear => 1 << 31,
    };
    fixed((at as f32 + 0.5) * scale + offset) - bias
}

/// Where the pixel (`x`, `y`) of a span that begins at `origin` lands, with 16 bits of fraction.
/// The textbook has just `to_image.apply(centre)`.
#[inline]
pub(super) fn position(sampler: &Sampler, origin: i32, x: i32, y: i32) -> [i64; 2] {
    let Sampler { to_image: Transform { a, b, c, d, e, f }, filter, formula, .. } = *sampler;
    if formula == Formula::General {
        // (`SkRasterPipeline`'s stages `matrix_2x3`, `gather_8888` and `bilerp_clamp_8888`)
        let (x, y) = (x as f32 + 0.5, y as f32 + 0.5);
        return [x * a + (y * c + e), x * b + (y * d + f)].map(|it| match filter {
            Filter::Nearest => (it.clamp(-65536.0, 65536.0).ceil() as i64 - 1) << 16,
            Filter::Bilinear => {
                (it.clamp(-65536.0, 65536.0) * 65536.0 + 0.5).floor() as i64 - 32768
            }
        });
    }
    // Along a span, only the first position is worked out. The rest add a step to it.
    let steps = if filter == Filter::Bilinear { (x - origin) % BILINEAR_RUN } else { x - origin };
    let u = run_start(x - steps, a, e, filter) + i64::from(steps) * fixed(a);
    [u >> 16, run_start(y, d, f, filter) >> 16]
}

/// One channel of four texels, mixed with weights of 16 bits. (`bilerp_clamp_8888`)
pub(super) fn fine_bilinear([a, b, c, d]: [i32; 4], [across, down]: [i32; 2]) -> i32 {
    let twice = |l: i32, r: i32, weight: i32| l + r + (((weight - 32768) * (r - l) + 16384) >> 15);
    let [top, bottom] = [(a, b), (c, d)].map(|(l, r)| (twice(l << 7, r << 7, across) + 1) >> 1);
    (twice(top, bottom, down) + 128) >> 8
}

// Dividing by 255

/// To the nearest whole number. (`div255_accurate`)
#[inline(always)]
pub(super) fn div255(value: i32) -> i32 {
    (value + 127) / 255
}

/// Quicker, and up to one too high. (`div255`)
#[inline(always)]
pub(super) fn div255_up(value: i32) -> i32 {
    (value + 255) >> 8
}

/// `pixel * (amount + 1) / 256`: the `+ 1` lets 255 change nothing. (`SkAlphaMulQ`)
#[inline(always)]
pub(super) fn fade(pixel: u32, amount: u8) -> u32 {
    each_channel(pixel, 0, |channel, _| (channel * (i32::from(amount) + 1)) >> 8)
}

/// Fades and composites with one rounding. (`SkBlendARGB32`)
#[inline(always)]
pub(super) fn coverage_blend(source: u32, below: u32, amount: u8) -> u32 {
    let weight = i32::from(amount) + 1;
    let showing = 65535 - channels(source)[0] * weight;
    let showing = (showing + (showing >> 8)) >> 8;
    each_channel(source, below, |s, d| ((s * weight + d * showing) & 0xffff) >> 8)
}

// Soft edges

/// (`SkScan::AntiFillRect`)
pub(super) fn fill_edges(Edges([x, y]): Edges, clip: Rect) -> FineRect {
    [(x, clip.x, clip.right()), (y, clip.y, clip.bottom())].map(|(edges, low, high)| {
        edges.map(|edge| ((edge.clamp(low as f32, high as f32) * 65536.0) as i32 + 128) >> 8)
    })
}

/// The outside and the hole of a line along `edges`. A line thinner than a pixel slides to the
/// start of the pixel that it is in. (`SkScan::AntiFrameRect`)
pub(super) fn stroke_edges(Edges(edges): Edges, widths: [f32; 2]) -> (FineRect, FineRect) {
    let fine = |edge: f32| (edge.clamp(-1e6, 1e6) * 256.0) as i32;
    let thin = widths.iter().any(|&width| width < 1.0);
    let [x, y] = [0, 1].map(|axis| {
        edges[axis].map(|edge| {
            let [from, to] = [edge - widths[axis] / 2.0, edge + widths[axis] / 2.0].map(fine);
            let slide = if thin && from >> 8 == to >> 8 { from & 255 } else { 0 };
            [from - slide, to - slide]
        })
    });
    ([x, y].map(|[low, high]| [low[0], high[1]]), [x, y].map(|[low, high]| [low[1], high[0]]))
}

/// The product of two overlaps of up to 256, squeezed into a byte. (`antifilldot8`)
pub(super) fn coverage(rect: FineRect, [across, down]: [i32; 2]) -> u8 {
    let [in_one_column, in_one_row] = rect.map(|[from, to]| from >> 8 == (to - 1) >> 8);
    let coverage = match down {
        _ if in_one_row => ((down - 1) * across) >> 8,
        ..256 => (down * across) >> 8,
        _ if in_one_column => across - 1,
        _ => across.min(255),
    };
    coverage as u8
}

/// The coverage of a pixel that overlaps an outline's hole. (`innerstrokedot8`)
pub(super) fn coverage_beside_hole(hole: FineRect, overlap: [i32; 2], pixel: [i32; 2]) -> u8 {
    let [x, y] = [0, 1].map(|n| 256 - overlap[n] - i32::from(pixel[n] == hole[n][1] >> 8));
    (x + y - div255(x * y)) as u8
}

/// The corners of a turned shape move up or down to a quarter of a pixel. (`SkAnalyticEdge::SnapY`)
#[inline]
pub(super) fn snap_to_quarter(y: f32) -> f32 {
    round(4.0 * y) as f32 / 4.0
}
