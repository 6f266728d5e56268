//! The set-up for an upright image that is resized: it lists the `tables`, leaves out what is empty,
//! and chooses between `stretch`, `shrunk` and `gather`.

use std::cell::RefCell;
use std::ops::Range;

use super::blend::Brush;
use super::crops::Key;
use super::shrunk::Shrunk;
use super::simd::WIDEST;
use super::tables::{AxisMap, ListTables, Tables};
use super::texels::Texels;
use super::{Shortcut, SimdLevel, gather, stretch};
use crate::raster::sample::{Filter, Sampler};
use crate::raster::{Image, Rect, Surface};

pub(super) struct Job<'a> {
    pub image: &'a Image,
    /// What the image would know a shrunk copy by, if it is worth one.
    pub key: &'a Option<Key>,
    /// The pixels of the destination, and those within the clip.
    pub place: Rect,
    pub area: Rect,
    pub sampler: &'a Sampler,
    pub texels: &'a Texels<'a>,
    pub brush: Brush,
}

// They are kept between draws, so that a draw allocates nothing once warm.
thread_local!(static TABLES: RefCell<[Vec<u32>; 2]> = const { RefCell::new([Vec::new(), Vec::new()]) });

#[inline(always)]
pub(super) fn draw(surface: &mut Surface, level: SimdLevel, job: &Job) -> Option<Shortcut> {
    TABLES.with_borrow_mut(|[columns, rows]| {
        let Job { image, key, place, area, sampler, texels, brush } = *job;
        let shown = area.intersection(surface.scissor)?;
        let [x, y] =
            AxisMap::both(sampler, sampler.readable.intersection(texels.area)?, texels.area);
        // Beyond this, a position in sixteenths could overflow.
        (x.scale.abs() * (area.w as f32) < 1e6).then_some(())?;
        let (filter, is_shrunk) = (sampler.filter, x.scale.abs() > 1.0);

        // A column's position depends on where its span begins, so the scissor cuts afterwards.
        let (skipped, width, height) =
            ((shown.x - area.x) as usize, shown.w as usize, shown.h as usize);
        let columns = with_room(columns, skipped + width + WIDEST);
        let rows = with_room(rows, height.next_multiple_of(WIDEST));
        level.run(ListTables { axes: [&x, &y], corner: [area.x, shown.y], columns, rows });
        let columns = &mut columns[skipped..];

        let ink = texels.ink.moved(-texels.area.x, -texels.area.y);
        let across = inked(&columns[..width], ink.x..ink.right(), filter);
        let down = inked(&rows[..height], ink.y..ink.bottom(), filter);
        let part = Rect::new(
            shown.x + across.start as i32,
            shown.y + down.start as i32,
            across.len() as i32,
            down.len() as i32,
        );
        let shortcut = Some(if is_shrunk { Shortcut::Gather } else { Shortcut::Stretch });
        if part.is_empty() {
            return shortcut;
        }
        let edge = columns[across.end - 1];
        columns[across.end..][..WIDEST].fill(edge);
        let last = [x.limits[1] as u32 >> 4, y.limits[1] as u32 >> 4];
        let tables = &Tables { columns, rows, last, filter }.part(across, down);

        let (mut target, part) = (surface.rows(part, level), part.moved(-place.x, -place.y));
        if !is_shrunk {
            stretch::draw(&mut target, tables, y.scale, texels, brush);
        } else if let Some(key) = *key
            && let Some(copy) =
                Shrunk::of(image, key, &target, tables, texels, part, shown == place)
            && copy.draw(&mut target, tables, texels, part, brush).is_some()
        {
            return Some(Shortcut::Shrunk);
        } else {
            gather::draw(target, tables, texels, brush);
        }
        shortcut
    })
}

#[inline]
fn with_room(table: &mut Vec<u32>, len: usize) -> &mut [u32] {
    if table.len() < len {
        table.resize(len, 0);
    }
    &mut table[..len]
}

/// The entries of a table that can read any of the texels in `ink`. The rest need not be drawn.
#[inline]
fn inked(table: &[u32], ink: Range<i32>, filter: Filter) -> Range<usize> {
    let reach = if filter == Filter::Bilinear { 15 } else { 0 };
    let is_inked = |&entry: &u32| {
        ((entry + reach) >> 4) as i32 >= ink.start && ((entry >> 4) as i32) < ink.end
    };
    table.iter().position(is_inked).unwrap_or(0)
        ..table.iter().rposition(is_inked).map_or(0, |last| last + 1)
}
