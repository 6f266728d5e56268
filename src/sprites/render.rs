//! Draws a list on a canvas.
//!
//! A list knows two things that single calls do not: which part of each sprite is empty, and
//! which sprites stand side by side as a row of tiles.

use arrayvec::ArrayVec;

use super::DrawList;
use super::draw_list::{Entry, Paint};
use crate::raster::{Canvas, Image, Margins, Opacity, Rect, Size, SizeError, Style};

/// A row of fewer tiles is quicker drawn one by one, and a longer one is drawn in parts.
const FEWEST_TILES: usize = 4;
const MOST_TILES: usize = 256;

impl DrawList {
    /// Makes the list's calls on `canvas`, under its transform and clip.
    ///
    /// The calls bring their own colour, alpha and smoothing. The pixels are those that the
    /// same `fill_rect` and `draw_image` calls would give.
    pub fn render(&self, canvas: &mut Canvas) {
        let grid = canvas.pixel_grid();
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
        let mut image = Image::new(size.w.max(0) as usize, size.h.max(0) as usize)?;
        self.render(&mut image.canvas());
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
