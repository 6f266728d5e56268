//! For an image that is shrunk to the same size again and again, such as a thumbnail.
//!
//! Rounding makes a few of its rows and columns depend on where it lands, so no copy is right
//! everywhere. But its `tables` say just what a draw reads. The image keeps the first
//! result with its tables. Where a later draw's agree, it is blitted, and the rest is gathered anew.

use std::ops::Range;

use super::blend::Brush;
use super::crops::{Budget, Crop, Key};
use super::gather;
use super::rows::Target;
use super::source::Rows;
use super::tables::Tables;
use super::texels::Texels;
use crate::raster::{Image, Opacity, Rect};

/// Costs, in the time that it takes to gather one pixel.
const COST_OF_A_PIECE: usize = 64;
const COST_OF_A_LONE_PIXEL: usize = 6;

pub(super) struct Shrunk {
    copy: Image,
    opacity: Opacity,
    /// What it was gathered by, and from.
    columns: Box<[u32]>,
    rows: Box<[u32]>,
    texels: Rect,
    /// Which part of the destination it shows.
    part: Rect,
}

impl Shrunk {
    /// The copy for this key. It is made if need be, when the tables are for all of the `part` of
    /// the destination that has ink.
    pub fn of<'a>(
        image: &'a Image,
        key: Key,
        target: &Target,
        tables: &Tables,
        texels: &Texels,
        part: Rect,
        is_whole: bool,
    ) -> Option<&'a Self> {
        let make = || {
            let mut copy = Image::new(part.w as usize, part.h as usize).ok()?;
            let target = Target { pixels: copy.pixels_mut(), stride: target.width, ..*target };
            gather::draw(target, tables, texels, Brush::PLAIN);
            Some(Crop::Shrunk(Self {
                opacity: Opacity::of(copy.pixels()),
                copy,
                columns: tables.columns[..part.w as usize].into(),
                rows: tables.rows.into(),
                texels: texels.area,
                part,
            }))
        };
        let visible = if is_whole { part.area() } else { 0 };
        match image.crops()?.get(key, Budget::Shrunk, part.size(), visible, make)? {
            Crop::Shrunk(shrunk) if shrunk.texels == texels.area => Some(shrunk),
            _ => None,
        }
    }

    /// Draws a `part` of the destination, unless too little of the copy is right for it.
    pub fn draw(
        &self,
        target: &mut Target,
        tables: &Tables,
        texels: &Texels,
        part: Rect,
        brush: Brush,
    ) -> Option<()> {
        self.part.encloses(part).then_some(())?;
        let [left, top, w, h] =
            [part.x - self.part.x, part.y - self.part.y, part.w, part.h].map(|it| it as usize);
        let columns = (&tables.columns[..w], &self.columns[left..left + w]);
        let rows = (tables.rows, &self.rows[top..top + h]);
        let [across, down] =
            [columns, rows].map(|(new, old)| new.iter().zip(old).filter(|(a, b)| a != b).count());
        let cost = (2 * across + 1) * (down + 1) * COST_OF_A_PIECE
            + across * h * COST_OF_A_LONE_PIXEL
            + down * w;
        (cost < w * h * 3 / 4).then_some(())?;

        for (rows, agree) in runs(rows) {
            if !agree {
                gather::draw(
                    target.part(0..w, rows.clone()),
                    &tables.part(0..w, rows),
                    texels,
                    brush,
                );
                continue;
            }
            for (columns, agree) in runs(columns) {
                let piece = target.part(columns.clone(), rows.clone());
                if agree {
                    let source = Rows::of(&self.copy)
                        .from((left + columns.start) as i32, (top + rows.start) as i32);
                    piece.draw(source, self.opacity, brush);
                } else {
                    gather::draw(piece, &tables.part(columns, rows.clone()), texels, brush);
                }
            }
        }
        Some(())
    }
}

/// Cuts two tables into the runs where they agree, and those where they do not.
fn runs<'a>((new, old): (&'a [u32], &'a [u32])) -> impl Iterator<Item = (Range<usize>, bool)> + 'a {
    let mut end = 0;
    std::iter::from_fn(move || {
        let (start, agree) = (end, *new.get(end)? == old[end]);
        end +=
            new[start..].iter().zip(&old[start..]).take_while(|(a, b)| (a == b) == agree).count();
        Some((start..end, agree))
    })
}
