//! Stage 1, place: from a call's arguments to a shape on the canvas and the paint inside it.

use super::chromium::{self, Formula};
use super::composite::Blend;
use super::polygon::Polygon;
use super::sample::{Filter, Sampler};
use super::spans::{Shape, SoftRect};
use super::transform::{Interval, narrow};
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
            let (shape, sampler, blend) =
                image_in(source, destination, image.size(), style, state)?;
            Placement { shape, paint: Paint::Image(image, sampler), blend }
        }
        Call::SelfImage { source, destination } => {
            let (shape, sampler, blend) = image_in(source, destination, canvas, style, state)?;
            Placement { shape, paint: Paint::Canvas(sampler), blend }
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
        false => Shape::Turned(Polygon::snapped(transform.corners(rect), None, clip)),
    }
}

/// The shape of a rectangle that is hard even when it is turned.
fn cleared(rect: [Interval; 2], style: &Style) -> Shape {
    match filled(rect, style, true) {
        Shape::Turned(_) => {
            Shape::TurnedHard(Polygon::exact(style.transform.corners(rect), style.clip))
        }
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
        Shape::Turned(Polygon::snapped(transform.corners(outside), hole, clip))
    }
}

/// Places the `source` rectangle of an image of this `size`.
#[inline(always)]
fn image_in(
    source: [f64; 4],
    destination: [f64; 4],
    size: Size,
    style: &Style,
    state: &State,
) -> Option<(Shape, Sampler, Blend)> {
    let ([sx, sy], [dx, dy]) = (Interval::pair(source)?, Interval::pair(destination)?);
    if sx.is_empty() || sy.is_empty() || destination[2..].contains(&0.0) {
        return None;
    }
    let mut x = Axis { source: sx, destination: dx, image_len: size.w };
    let mut y = Axis { source: sy, destination: dy, image_len: size.h };
    if x.overhangs() || y.overhangs() {
        (x, y) = (x.cut_to_image()?, y.cut_to_image()?);
    }
    let (across, down) = (x.fitted(style.smoothing)?, y.fitted(style.smoothing)?);
    let readable = Rect::new(across.first, down.first, across.len, down.len);
    let to_canvas = chromium::image_to_canvas(
        style.transform,
        [across.zoom, down.zoom],
        [across.origin, down.origin],
    );

    let (destination, upright) = ([x.destination, y.destination], style.transform.is_upright());
    let thin = chromium::is_thin(destination, style.transform);
    let mut shape = filled(destination, style, !thin);
    let mut blend = Blend {
        mode: style.mode,
        alpha: state.alpha,
        formula: chromium::image_formula(upright, style.mode),
    };
    let is_whole = x.is_whole(style.smoothing) && y.is_whole(style.smoothing);
    let copied_to =
        (upright && is_whole && chromium::is_drawable(style.transform.bounds(destination)))
            .then(|| chromium::plain_copy(readable.size(), to_canvas, style.smoothing, thin))
            .flatten();
    let mapping = if let Some(place) = copied_to {
        shape = Shape::Hard(place.clipped(style.clip));
        blend.formula = blend.formula.for_plain_copy();
        Some((Transform::translation(-(place.x as f32), -(place.y as f32)), Filter::Nearest))
    } else {
        to_canvas.inverse().map(|inverse| chromium::filter(inverse, style.smoothing, blend.formula))
    };
    let is_unseen = state.alpha == 0 && style.mode != CompositeMode::Clear;
    if mapping.is_none() || is_unseen || destination.iter().any(|axis| axis.is_empty()) {
        shape = Shape::EMPTY;
    }
    let (to_image, filter) = mapping.unwrap_or((Transform::IDENTITY, Filter::Nearest));
    Some((shape, Sampler { readable, to_image, filter, formula: blend.formula }, blend))
}

/// The arguments of `drawImage` along one axis.
#[derive(Clone, Copy)]
struct Axis {
    source: Interval,
    destination: Interval,
    image_len: i32,
}

/// `len` texels can be read, from `first` on. The nth of them lands at `origin + n * zoom`.
struct Fit {
    first: i32,
    len: i32,
    zoom: f32,
    origin: f32,
}

impl Axis {
    #[inline]
    fn overhangs(self) -> bool {
        self.source.start < 0.0 || self.source.end() > self.image_len as f32
    }

    /// Cuts the source to the image, and the destination in proportion, so the scale holds.
    fn cut_to_image(self) -> Option<Self> {
        let zoom = self.destination.len / self.source.len;
        let origin = self.destination.start - self.source.start * zoom;
        let start = self.source.start.max(0.0);
        let source = Interval { start, len: self.source.end().min(self.image_len as f32) - start };
        let counts = chromium::is_significant(zoom) && !self.destination.is_empty();
        let destination = Interval {
            start: start * zoom + origin,
            len: if counts { source.len * zoom } else { 0.0 },
        };
        (!source.is_empty()).then_some(Self { source, destination, ..self })
    }

    /// Whether the source is all that can be read, from the image's own corner.
    #[inline]
    fn is_whole(self, smoothing: bool) -> bool {
        let Interval { start, len } = self.source;
        start == 0.0 && len == if smoothing { self.image_len } else { len as i32 } as f32
    }

    #[inline]
    fn fitted(self, smoothing: bool) -> Option<Fit> {
        let Self { source, destination, image_len } = self;
        let zoom = (destination.end() - destination.start) / (source.end() - source.start);
        let origin = destination.start - source.start * zoom;
        // Smoothing may read the whole image, so it bleeds neighbouring sprites into a crop.
        if smoothing {
            return Some(Fit { first: 0, len: image_len, zoom, origin });
        }
        let (first, past) = (source.start as i32, source.end() as i32);
        let len = (past + i32::from((past as f32) < source.end())).min(image_len) - first;
        (len > 0).then_some(Fit { first, len, zoom, origin: origin + zoom * first as f32 })
    }
}
