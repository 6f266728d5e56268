//! Spares a scaled draw the empty border of its sprite.

use std::ops::Range;

use super::Rect;
use super::mapping::Filter;

/// The empty border of a sprite: every pixel within `outer` but not within `ink` is zero.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Margins {
    pub outer: Rect,
    pub ink: Rect,
}

impl Margins {
    /// The entries of the two tables that can read any ink. The rest need not be drawn.
    pub(super) fn inked(
        self,
        columns: &[u32],
        rows: &[u32],
        filter: Filter,
    ) -> (Range<usize>, Range<usize>) {
        let Self { outer, ink } = self;
        // The first and the last pixel that an entry reads.
        let reach = if filter == Filter::Bilinear { 15 } else { 0 };
        let read = |entry: u32| ((entry >> 4) as i32, ((entry + reach) >> 4) as i32);
        let corners = [0, 1].map(|end| {
            (read(columns[end * (columns.len() - 1)]), read(rows[end * (rows.len() - 1)]))
        });
        if !corners.iter().all(|(x, y)| outer.contains(x.0, y.0) && outer.contains(x.1, y.1)) {
            return (0..columns.len(), 0..rows.len());
        }
        let along = |table: &[u32], start: i32, end: i32| {
            let inked = |&entry: &u32| read(entry).1 >= start && read(entry).0 < end;
            table.iter().position(inked).unwrap_or(0)
                ..table.iter().rposition(inked).map_or(0, |last| last + 1)
        };
        (along(columns, ink.x, ink.right()), along(rows, ink.y, ink.bottom()))
    }
}
