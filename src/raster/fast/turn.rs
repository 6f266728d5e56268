//! For a turned image or fill, and for any other sampled image that gets Chromium's general
//! formulas, source-over or added.
//!
//! It is the general path, a vector at a time.

use fearless_simd::prelude::*;

use super::batch::{Batch, Mix, Vector, with_scratch};
use super::blend::Brush;
use super::scanlines::{MOST_SIDES, Scanlines};
use super::simd::{Kernel, Lanes};
use super::texels::Texels;
use super::{Shortcut, SimdLevel, grid};
use crate::raster::polygon::{Polygon, Side};
use crate::raster::sample::{Filter, Sampler};
use crate::raster::spans::Shape;
use crate::raster::{Rect, Surface, Transform};

pub(super) fn fill(
    surface: &mut Surface,
    level: SimdLevel,
    shape: &Shape,
    pixel: u32,
    brush: Brush,
) -> Option<Shortcut> {
    run(surface, level, shape, &Mapping::NONE, (Mix::Color(pixel), &[]), brush.untinted())
}

pub(super) fn draw(
    surface: &mut Surface,
    level: SimdLevel,
    shape: &Shape,
    sampler: &Sampler,
    texels: &Texels,
    brush: Brush,
) -> Option<Shortcut> {
    let mix = if sampler.filter == Filter::Nearest { Mix::Nearest } else { Mix::Bilinear };
    run(
        surface,
        level,
        shape,
        &Mapping::new(shape, sampler, texels.area)?,
        (mix, texels.pixels),
        brush,
    )
}

#[inline]
fn run(
    surface: &mut Surface,
    level: SimdLevel,
    shape: &Shape,
    mapping: &Mapping,
    (mix, texels): (Mix, &[u32]),
    brush: Brush,
) -> Option<Shortcut> {
    let (area, mut polygon) = (shape.bounds().intersection(surface.scissor)?, Polygon::default());
    if let Shape::Turned(quad) = shape {
        polygon.add_snapped(quad);
        // With no side it would count as level, and with too many it would not fit.
        (1..=MOST_SIDES).contains(&polygon.sides.len()).then_some(())?;
    }
    with_scratch(|scratch| {
        let batch =
            Batch { scratch, canvas: surface.pixels, stride: surface.stride, texels, mix, brush };
        level.run(Turn { batch, area, sides: &polygon.sides, mapping });
    });
    Some(Shortcut::Turn)
}

struct Turn<'a> {
    batch: Batch<'a>,
    area: Rect,
    /// None if all of `area` is covered.
    sides: &'a [Side],
    mapping: &'a Mapping,
}

impl Kernel for Turn<'_> {
    #[inline(always)]
    fn width(&self) -> usize {
        (self.area.w as usize).next_power_of_two().max(4)
    }

    #[inline(always)]
    fn run<L: Lanes>(self, lanes: L) {
        let Self { mut batch, area, sides, mapping: &mapping } = self;
        let mut outline = Scanlines::new(sides, area);
        for top in (area.y..area.bottom()).step_by(L::WIDTH) {
            outline.cut(lanes, top);
            let bottom = area.bottom().min(top + L::WIDTH as i32);
            let (mut y, (mut x, mut right)) = (top, outline.ends(top));
            while y < bottom {
                let mut count = 0;
                while count < batch.capacity::<L>() && y < bottom {
                    let (row, mut centres) = (mapping.row(lanes, y), lanes.counting_from(x) + 0.5);
                    while x < right && count < batch.capacity::<L>() {
                        let ([upper, lower, weights, near_edge], corner) =
                            (mapping.vector(lanes, batch.mix, row, centres), [x, y]);
                        let inside = lanes.first((right - x) as u32);
                        batch.set(
                            lanes,
                            count,
                            Vector { corner, upper, lower, weights, inside, near_edge },
                        );
                        (x, count, centres) =
                            (x + L::WIDTH as i32, count + 1, centres + L::WIDTH as f32);
                    }
                    if x >= right {
                        y += 1;
                        (x, right) = outline.ends(y);
                    }
                }
                batch.draw(lanes, count, &outline);
            }
        }
    }
}

/// `Sampler::sample`, as far as finding the texels.
#[derive(Clone, Copy)]
struct Mapping {
    to_image: Transform,
    /// The least and the greatest position that is read, across and down.
    limits: [[f32; 2]; 2],
    /// Likewise where a pixel is surely covered wholly.
    interior: [[f32; 2]; 2],
    /// Where in the texels the position (0, 0) is, and how far apart their rows are.
    origin: i32,
    stride: i32,
}

impl Mapping {
    /// For a colour, which has no texels and no interior.
    const NONE: Self = Self {
        to_image: Transform::IDENTITY,
        limits: [[0.5; 2]; 2],
        interior: [[f32::MAX, f32::MIN]; 2],
        origin: 0,
        stride: 0,
    };

    #[inline]
    fn new(shape: &Shape, sampler: &Sampler, texels: Rect) -> Option<Self> {
        let Sampler { readable, to_image, filter, .. } = *sampler;
        // Beyond this a product could overflow, and vectors and scalars treat that differently.
        to_image.to_array().iter().all(|it| it.abs() < 1e30).then_some(())?;
        let read = readable.intersection(texels)?.moved(-readable.x, -readable.y);
        // At the edge's own centre the neighbour has no weight, which is what repeating comes to.
        let inset = if filter == Filter::Bilinear { 0.5 } else { 0.0 };
        let limits = |first: i32, len: i32| [first as f32 + 0.5, (first + len) as f32 - inset];
        Some(Self {
            to_image,
            limits: [limits(read.x, read.w), limits(read.y, read.h)],
            interior: match shape {
                Shape::Turned(quad) => interior(quad.corners, to_image),
                _ => [[f32::MIN, f32::MAX]; 2],
            },
            origin: (readable.y - texels.y) * texels.w + (readable.x - texels.x),
            stride: texels.w,
        })
    }

    /// What the row `y` adds to each position.
    #[inline(always)]
    fn row<L: Lanes>(&self, lanes: L, y: i32) -> [L::Floats; 2] {
        let (Transform { c, d, e, f, .. }, y) = (self.to_image, lanes.splat_float(y as f32 + 0.5));
        [y * c + e, y * d + f]
    }

    /// The `upper`, `lower`, `weights` and `near_edge` of the pixels with these centres.
    #[inline(always)]
    fn vector<L: Lanes>(
        &self,
        lanes: L,
        mix: Mix,
        row: [L::Floats; 2],
        x: L::Floats,
    ) -> [L::Pixels; 4] {
        let Self { to_image, limits, interior: [[left, right], [top, bottom]], origin, stride } =
            *self;
        let (u, v) = (x * to_image.a + row[0], x * to_image.b + row[1]);
        let depth = (u - left).min(-u + right).min((v - top).min(-v + bottom));
        let near_edge = (depth.bitcast::<L::Ints>() >> 31).bitcast();

        let (u, v) = (u.max(limits[0][0]).min(limits[0][1]), v.max(limits[1][0]).min(limits[1][1]));
        if mix != Mix::Bilinear {
            // Truncating the float just below a position is `ceil - 1`.
            let (column, row) =
                (lanes.truncate(lanes.just_below(u)), lanes.truncate(lanes.just_below(v)));
            let place = (row * stride + column + origin).bitcast();
            return [place, place, place, near_edge];
        }
        let (u, v) =
            (lanes.truncate(u * 65536.0 + 0.5) - 32768, lanes.truncate(v * 65536.0 + 0.5) - 32768);
        let upper = (v >> 16) * stride + (u >> 16) + origin;
        let lower = upper + (((lanes.splat_ints(0) - (v & 0xffff)) >> 31) & stride);
        [upper.bitcast(), lower.bitcast(), (u & 0xffff | v << 16).bitcast(), near_edge]
    }
}

/// In the image, the corners of a turned draw make an upright rectangle again.
#[inline]
fn interior(corners: [[f32; 2]; 4], Transform { a, b, c, d, e, f }: Transform) -> [[f32; 2]; 2] {
    // A pixel reaches half a pixel from its centre, and snapping moves a side by an eighth.
    const REACH: f32 = 0.7;
    let size = corners.as_flattened().iter().fold(1.0, |size: f32, it| size.max(it.abs()));
    let along = |a: f32, c: f32, e: f32| {
        let [p, q, r, s] = corners.map(|[x, y]| a * x + c * y + e);
        // Opposite corners lie on opposite sides.
        let (low, high) = (p.min(r).max(q.min(s)), p.max(r).min(q.max(s)));
        let steps = a.abs() + c.abs();
        let margin = REACH * steps + grid::ERROR * (size * steps + e.abs());
        if margin < 1e30 { [low + margin, high - margin] } else { Mapping::NONE.interior[0] }
    };
    [along(a, c, e), along(b, d, f)]
}
