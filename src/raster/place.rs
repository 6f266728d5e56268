//! Stage 1, place: from a call's arguments to a shape on the canvas and the paint inside it.

use super::axis::Axis;
use super::chromium::{self, Formula};
use super::composite::Blend;
use super::polygon::Quad;
use super::sample::{Filter, Sampler};
use super::spans::{Shape, SoftRect};
use super::transform::{Edges, Interval, narrow};
use super::{Call, Color, CompositeMode, Image, Rect, Size, State, Style, Transform};

/// A call, ready to be drawn.
pub(super) struct Placement<'a> {
    /// It lies within the clip.
    pub shape: Shape,
    pub paint: Paint<'a>,
    pub blend: Blend,
}

#[derive(Clone, Copy)]
pub(super) enum Paint<'a> {
    /// One premultiplied pixel, with the global alpha in it already.
    Color(u32),
    Image(&'a Image, Sampler),
    /// The canvas, as it was before the call.
    Canvas(Sampler),
}

/// `None` if the call is dropped. That differs from an empty shape, around which some modes
/// still erase.
#[inline]
pub(super) fn place<'a>(call: Call<'a>, state: &State, canvas: Size) -> Option<Placement<'a>> {
    let style = &Style { clip: state.style.clip.clipped(canvas.at(0, 0)), ..state.style };
    let with_a_side =
        |rect @ [.., w, h]: [f64; 4]| Interval::pair(rect).filter(|_| w != 0.0 || h != 0.0);
    Some(match call {
        Call::Image { image, source, destination } => {
            let placed = ImagePlacement::new(source, destination, image.size(), state)?;
            let paint = Paint::Image(image, placed.sampler);
            Placement { shape: placed.shape(style), paint, blend: placed.blend }
        }
        Call::SelfImage { source, destination } => {
            let placed = ImagePlacement::new(source, destination, canvas, state)?;
            let paint = Paint::Canvas(placed.sampler);
            Placement { shape: placed.shape(style), paint, blend: placed.blend }
        }
        Call::Fill { rect, color } => {
            colored(filled(with_a_side(rect)?, style, false), color, state)
        }
        Call::Stroke { rect, color, width } => {
            colored(stroked(with_a_side(rect)?, narrow(width), style), color, state)
        }
        Call::Clear { rect } => Placement {
            shape: cleared(Interval::pair(rect)?, style),
            paint: Paint::Color(0),
            blend: Blend { mode: CompositeMode::Clear, alpha: 255, formula: Formula::General },
        },
    })
}

fn colored(shape: Shape, color: Color, state: &State) -> Placement<'static> {
    let (pixel, formula) = chromium::fill_pixel(color, state.global_alpha as f32, state.style.mode);
    let blend = Blend { mode: state.style.mode, alpha: 255, formula };
    Placement { shape, paint: Paint::Color(pixel), blend }
}

/// The shape of a rectangle. A level one can be `hard`, and then its edges snap to pixels.
#[inline]
fn filled(rect: [Interval; 2], &Style { transform, clip, .. }: &Style, hard: bool) -> Shape {
    let edges = transform.bounds(rect);
    match transform.keeps_axes() {
        _ if rect.iter().any(|axis| axis.is_empty()) || !chromium::is_drawable(edges) => {
            Shape::EMPTY
        }
        true if hard => Shape::Hard(edges.snapped(clip)),
        true => Shape::Soft(SoftRect::filled(edges, clip)),
        false => Shape::Turned(Quad::new(transform.corners(rect), None, clip)),
    }
}

/// The shape of a rectangle that is hard even when it is turned.
fn cleared(rect: [Interval; 2], style: &Style) -> Shape {
    match filled(rect, style, true) {
        Shape::Turned(quad) => Shape::TurnedHard(quad),
        level => level,
    }
}

/// The shape of a line around a rectangle: a larger rectangle, with a smaller one as its hole.
fn stroked(rect @ [x, y]: [Interval; 2], width: f32, style: &Style) -> Shape {
    let Style { transform, clip, .. } = *style;
    let grown =
        |axis: Interval, by: f32| Interval { start: axis.start - by / 2.0, len: axis.len + by };
    let (outside, hole) = (rect.map(|it| grown(it, width)), rect.map(|it| grown(it, -width)));
    if x.is_empty() || y.is_empty() {
        // Only a line is left, and it has no corners to reach past its ends.
        filled(rect.map(|it| if it.is_empty() { grown(it, width) } else { it }), style, false)
    } else if !chromium::is_drawable(transform.bounds(outside)) {
        Shape::EMPTY
    } else if transform.keeps_axes() {
        let Transform { a, b, c, d, .. } = transform;
        let widths = [a * width + c * width, b * width + d * width].map(f32::abs);
        Shape::Soft(SoftRect::stroked(transform.bounds(rect), widths, clip))
    } else {
        let hole = hole.iter().all(|it| !it.is_empty()).then(|| transform.corners(hole));
        Shape::Turned(Quad::new(transform.corners(outside), hole, clip))
    }
}

/// A call to `drawImage`, placed but not yet clipped.
pub(super) struct ImagePlacement {
    outline: Outline,
    pub sampler: Sampler,
    pub blend: Blend,
}

#[derive(Clone, Copy)]
enum Outline {
    /// Nothing shows, though some modes still erase around it.
    Empty,
    /// The pixels that it is copied to.
    PlainCopy(Rect),
    /// Its destination, before the transform. If it is thin, its edges are soft.
    Destination { rect: [Interval; 2], is_thin: bool },
}

impl ImagePlacement {
    /// Places the `source` rectangle of an image of this `size`. `None` if the call is dropped.
    #[inline(always)]
    pub fn new(source: [f64; 4], destination: [f64; 4], size: Size, state: &State) -> Option<Self> {
        let Style { transform, smoothing, mode, .. } = state.style;
        let [x, y] = Axis::pair(source, destination, size)?;
        let (across, down) = (x.fitted(smoothing)?, y.fitted(smoothing)?);
        let readable = Rect::new(across.first, down.first, across.len, down.len);
        let (zoom, origin) = ([across.zoom, down.zoom], [across.origin, down.origin]);
        let to_canvas = chromium::image_to_canvas(transform, zoom, origin);

        let (rect, is_upright) = ([x.destination, y.destination], transform.is_upright());
        let is_thin = chromium::is_thin(rect, transform);
        let mut outline = Outline::Destination { rect, is_thin };
        let mut formula = chromium::image_formula(is_upright, mode);
        let mapping = if is_upright
            && x.is_whole(smoothing)
            && y.is_whole(smoothing)
            && chromium::is_drawable(transform.bounds(rect))
            && let Some(place) =
                chromium::plain_copy(readable.size(), to_canvas, smoothing, is_thin)
        {
            (outline, formula) = (Outline::PlainCopy(place), formula.for_plain_copy());
            Some((Transform::translation(-(place.x as f32), -(place.y as f32)), Filter::Nearest))
        } else {
            to_canvas.inverse().map(|inverse| chromium::filter(inverse, smoothing, formula))
        };
        let is_unseen = state.alpha == 0 && mode != CompositeMode::Clear;
        if mapping.is_none() || is_unseen || x.destination.is_empty() || y.destination.is_empty() {
            outline = Outline::Empty;
        }
        let (to_image, filter) = mapping.unwrap_or((Transform::IDENTITY, Filter::Nearest));
        let sampler = Sampler { readable, to_image, filter, formula };
        Some(Self { outline, sampler, blend: Blend { mode, alpha: state.alpha, formula } })
    }

    /// What it covers within the style's clip.
    #[inline]
    pub fn shape(&self, style: &Style) -> Shape {
        match self.outline {
            Outline::Empty => Shape::EMPTY,
            Outline::PlainCopy(place) => Shape::Hard(place.clipped(style.clip)),
            Outline::Destination { rect, is_thin } => filled(rect, style, !is_thin),
        }
    }

    /// Its edges, if they are hard and all there is to its shape. The transform is upright.
    #[inline(always)]
    pub fn hard_edges(&self, transform: Transform) -> Option<Edges> {
        match self.outline {
            Outline::PlainCopy(place) => {
                let edges = [[place.x, place.right()], [place.y, place.bottom()]];
                Some(Edges(edges.map(|[low, high]| [low as f32, high as f32])))
            }
            Outline::Destination { rect, is_thin: false } => {
                Some(transform.bounds(rect)).filter(|&edges| chromium::is_drawable(edges))
            }
            _ => None,
        }
    }
}
