//! Draws a list on a canvas.
//!
//! A list knows things that single calls do not: which part of each sprite is empty, which
//! sprites stand side by side as a row of tiles, and whether they are scattered so widely that
//! sorting them would spare the cache.

use std::cell::RefCell;

use arrayvec::ArrayVec;

use super::DrawList;
use super::draw_list::{Entry, Paint};
use crate::raster::{Canvas, Image, Margins, Opacity, Rect, Size, SizeError, Style};

/// A row of fewer tiles is quicker drawn one by one, and a longer one is drawn in parts.
const FEWEST_TILES: usize = 4;
const MOST_TILES: usize = 256;

/// A band has about this many pixels, to fit the second-level cache beside the sprites.
const BAND_PIXELS: i32 = 170_000;
/// Sorting pays for this many calls, on a canvas with too many pixels for the last cache.
const FEWEST_TO_SORT: usize = 256;
const SMALLEST_TO_SORT: i32 = 1_500_000;
/// The edges of a taller rectangle can move when they are rounded to `f32`.
const TALLEST_EXACT: i32 = 1 << 22;

thread_local! {
    /// For each band, the indices of the calls that touch it.
    static BANDS: RefCell<Vec<Vec<u32>>> = const { RefCell::new(Vec::new()) };
}

impl DrawList {
    /// Makes the list's calls on `canvas`, under its transform and clip.
    ///
    /// The calls bring their own colour, alpha and smoothing. The pixels are those that the
    /// same `fill_rect` and `draw_image` calls would give.
    pub fn render(&self, canvas: &mut Canvas) {
        match canvas.pixel_grid() {
            Some(grid) if self.is_scattered_over(grid) => self.render_in_bands(canvas, grid),
            grid => self.render_in_order(canvas, grid),
        }
    }

    fn is_scattered_over(&self, grid: Rect) -> bool {
        if self.len() < FEWEST_TO_SORT || grid.w * grid.h < SMALLEST_TO_SORT {
            return false;
        }
        // A few dozen neighbours, from all along the list, tell well enough.
        let pairs = self.entries.windows(2).step_by(self.len() / 32);
        let leaps = pairs.filter(|pair| pair[0].destination.y.abs_diff(pair[1].destination.y) > 64);
        leaps.count() >= 16
    }

    /// Finishes one horizontal band after another, each while its pixels are in the cache.
    /// Within a band the calls keep their order, so the picture is the same.
    fn render_in_bands(&self, canvas: &mut Canvas, grid: Rect) {
        // A power of two, so that finding a band is a shift.
        let shift = (BAND_PIXELS / grid.w).max(64).ilog2();
        let band_count = ((grid.h - 1) >> shift) as usize + 1;
        BANDS.with_borrow_mut(|bands| {
            bands.resize_with(band_count.max(bands.len()), Vec::new);
            for (index, entry) in (0..).zip(&self.entries) {
                let rows =
                    if entry.destination.h > TALLEST_EXACT { grid } else { entry.destination }
                        .moved(0, -grid.y);
                let (top, bottom) = (rows.y.max(0), rows.bottom().clamp(0, grid.h));
                for band in top >> shift..(bottom + (1 << shift) - 1) >> shift {
                    bands[band as usize].push(index);
                }
            }
            for (top, band) in (grid.y..).step_by(1 << shift).zip(&mut bands[..band_count]) {
                canvas.within(Rect { y: top, h: 1 << shift, ..grid }, |canvas| {
                    band.drain(..)
                        .for_each(|index| self.make_call(canvas, &self.entries[index as usize]));
                });
            }
        });
    }

    fn render_in_order(&self, canvas: &mut Canvas, grid: Option<Rect>) {
        let mut rest = &self.entries[..];
        while let [entry, later @ ..] = rest {
            // A glance at the last tile that a row would need rules out nearly all that are none.
            let level = later
                .get(FEWEST_TILES - 2)
                .is_some_and(|it| it.destination.y == entry.destination.y);
            let tiles =
                grid.filter(|_| level).map_or(0, |grid| self.draw_tile_row(canvas, grid, rest));
            if tiles == 0 {
                self.make_call(canvas, entry);
            }
            rest = &rest[tiles.max(1)..];
        }
    }

    /// Renders the list on a new, transparent image.
    pub fn to_image(&self, size: Size) -> Result<Image, SizeError> {
        self.to_enlarged_image(size, 1)
    }

    /// Like [`to_image`](Self::to_image), but `scale` times as large.
    pub fn to_enlarged_image(&self, size: Size, scale: u8) -> Result<Image, SizeError> {
        let [width, height] =
            [size.w, size.h].map(|side| (side.max(0) as usize).saturating_mul(scale.into()));
        let mut image = Image::new(width, height)?;
        let mut canvas = image.canvas();
        canvas.scale(scale.into(), scale.into());
        self.render(&mut canvas);
        Ok(image)
    }

    #[inline(always)]
    fn make_call(&self, canvas: &mut Canvas, &Entry { destination: to, ref paint }: &Entry) {
        match *paint {
            Paint::Color(color) => canvas.fill([to.x, to.y, to.w, to.h].map(f64::from), color),
            Paint::Sprite { sheet, crop, alpha, smoothing } => {
                let source = Rect::from(crop.source);
                let margins = Some(Margins {
                    outer: source.inset(-i32::from(crop.isolated)),
                    ink: crop.ink.into(),
                });
                let style = Style { alpha, smoothing, opacity: crop.opacity, margins };
                canvas.draw_sprite(self.sheets[sheet as usize].image(), source, to, style);
            }
        }
    }

    /// If `entries` begin with a row of tiles inside `grid`, draws it. Returns how many it drew.
    fn draw_tile_row(&self, canvas: &mut Canvas, grid: Rect, entries: &[Entry]) -> usize {
        let Entry { destination: first, paint: Paint::Sprite { sheet: first_sheet, .. } } =
            entries[0]
        else {
            return 0;
        };
        if first.x < grid.x
            || first.right() > grid.right()
            || entries[1].destination.x != first.right()
        {
            return 0;
        }
        let image = self.sheets[first_sheet as usize].image();
        let room = ((grid.right() - first.x) / first.w) as usize;
        let (mut starts, mut opacity, mut next) =
            (ArrayVec::<u32, MOST_TILES>::new(), Opacity::Opaque, first);
        for entry in entries.iter().take(room.min(MOST_TILES)) {
            let Paint::Sprite { sheet, crop, alpha: 255, .. } = entry.paint else { break };
            let source = Rect::from(crop.source);
            if sheet != first_sheet || entry.destination != next || source.size() != next.size() {
                break;
            }
            starts.push((source.y * image.bounds().w + source.x) as u32);
            opacity = opacity.max(crop.opacity);
            next.x += next.w;
        }
        if starts.len() < FEWEST_TILES {
            return 0;
        }
        canvas.draw_tiles(image, &starts, first, opacity);
        starts.len()
    }
}
