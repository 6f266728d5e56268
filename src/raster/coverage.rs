//! Soft edges: how much of each pixel a fractional rectangle covers.
//!
//! Along each axis a rectangle has at most three parts: a partly covered pixel, a run of whole
//! ones, and another partly covered pixel. So it falls into at most nine patches, each with one
//! coverage, and each patch is drawn like any hard rectangle.

use super::{Rect, transform::Edges};

/// A run of pixels along one axis, each covered by the same number of 256ths.
#[derive(Clone, Copy)]
struct Part {
    start: i32,
    len: i32,
    covered: i32,
    /// The whole rectangle lies in this one row or column.
    alone: bool,
}

fn parts(edges: [f32; 2], clip_start: i32, clip_end: i32) -> impl Iterator<Item = Part> + Clone {
    let in_256ths =
        |edge: f32| ((edge.clamp(clip_start as f32, clip_end as f32) * 65536.0) as i32 + 128) >> 8;
    let [from, to] = edges.map(in_256ths);
    let (first_whole, past_whole) = ((from + 255) >> 8, to >> 8);
    let part = |start, len, covered, alone| Part { start, len, covered, alone };
    let parts = if from >> 8 == (to - 1) >> 8 {
        [Some(part(from >> 8, 1, to - from, true)), None, None]
    } else {
        [
            Some(part(from >> 8, 1, -from & 255, false)),
            Some(part(first_whole, past_whole - first_whole, 256, false)),
            Some(part(past_whole, 1, to & 255, false)),
        ]
    };
    parts.into_iter().flatten().filter(move |part| from < to && part.len > 0 && part.covered > 0)
}

/// The product of the two overlaps, squeezed from 0..=256 into a byte in Skia's several ways.
fn coverage(column: Part, row: Part) -> u8 {
    let coverage = if row.alone {
        ((row.covered - 1) * column.covered) >> 8
    } else if row.covered < 256 {
        (row.covered * column.covered) >> 8
    } else if column.alone {
        column.covered - 1
    } else {
        column.covered.min(255)
    };
    coverage as u8
}

/// The patches of a soft rectangle inside `clip`, each with its coverage from 1 to 255.
pub(super) fn patches(edges: Edges, clip: Rect) -> impl Iterator<Item = (Rect, u8)> {
    let columns = parts(edges.x, clip.x, clip.right());
    let patch = |column: Part, row: Part| {
        (Rect::new(column.start, row.start, column.len, row.len), coverage(column, row))
    };
    parts(edges.y, clip.y, clip.bottom())
        .flat_map(move |row| columns.clone().map(move |column| patch(column, row)))
        .filter(|&(_, coverage)| coverage > 0)
}
