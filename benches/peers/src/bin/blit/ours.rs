//! blitcade, through its public API, from one sheet.

use blitcade::raster::{Canvas, Color, Image, Rect, SimdLevel};
use blitcade::sprites::{DrawList, Sheet};

use crate::workloads::{PAPER, Workload};
use crate::{Painter, Target};

/// Stacks the sprites into one sheet, and says where each went.
pub fn pack(workload: &Workload) -> (Image, Vec<Rect>) {
    let sprites = &workload.sprites;
    let width = sprites.iter().map(Image::width).max().unwrap();
    let mut sheet = Image::new(width, sprites.iter().map(Image::height).sum()).unwrap();
    let mut y = 0;
    let place = |sprite: &Image| {
        sheet.canvas().draw_image_at(sprite, 0.0, y.into());
        y += sprite.bounds().h;
        sprite.bounds().moved(0, y - sprite.bounds().h)
    };
    let sources = sprites.iter().map(place).collect();
    (sheet.classified(), sources)
}

fn canvas(target: &Target, level: SimdLevel) -> Canvas<'_> {
    let mut canvas =
        Canvas::new(target.pixels(), target.size.w as usize, target.size.h as usize).unwrap();
    canvas.set_simd_level(level);
    canvas
}

/// One `draw_image` call for each sprite.
pub fn calls<'a>(workload: &'a Workload, target: &'a Target, level: SimdLevel) -> Painter<'a> {
    let (sheet, sources) = pack(workload);
    let floats = |rect: Rect| [rect.x, rect.y, rect.w, rect.h].map(f64::from);
    let sources: Vec<_> = sources.into_iter().map(floats).collect();
    Box::new(move |draws| {
        let mut canvas = canvas(target, level);
        if workload.clear {
            canvas.set_fill_color(Color::rgb(PAPER));
            canvas.fill_rect(0.0, 0.0, workload.size.w.into(), workload.size.h.into());
        }
        canvas.set_global_alpha(f64::from(workload.alpha) / 255.0);
        canvas.set_image_smoothing(workload.bilinear);
        for draw in draws {
            let ([sx, sy, sw, sh], [dx, dy, dw, dh]) = (sources[draw.sprite], floats(draw.to));
            canvas.draw_image(&sheet, sx, sy, sw, sh, dx, dy, dw, dh);
        }
    })
}

/// A list that is built afresh, and timed, in every frame.
pub fn list<'a>(workload: &'a Workload, target: &'a Target, level: SimdLevel) -> Painter<'a> {
    let (sheet, sources) = pack(workload);
    let sheet = Sheet::new(sheet);
    let sprites: Vec<_> = sources.into_iter().map(|source| sheet.sprite(source)).collect();
    let mut list = DrawList::new();
    Box::new(move |draws| {
        list.clear();
        if workload.clear {
            list.fill(workload.size.at(0, 0), Color::rgb(PAPER));
        }
        list.set_alpha(workload.alpha);
        list.set_smoothing(workload.bilinear);
        for draw in draws {
            list.sprite_scaled(&sprites[draw.sprite], draw.to);
        }
        list.render(&mut canvas(target, level));
    })
}
