//! blitcade, through its public API, from one atlas.

use blitcade::raster::{self, Canvas, Color, CompositeMode, Context, Image, SimdLevel};
use blitcade::sprites::{DrawList, Sheet};

use crate::workloads::{Draw, Paint, Workload};
use crate::{Painter, Target};

/// A `level` of `None` is the general path.
fn canvas(target: &Target, level: Option<SimdLevel>) -> Canvas<'_> {
    let mut canvas = Canvas::new(target.pixels(), target.size.w as usize, target.size.h as usize)
        .unwrap()
        .with_alpha();
    match level {
        Some(level) => canvas.set_simd_level(level),
        None => canvas.disable_shortcuts(),
    }
    canvas
}

/// Makes a frame's calls as a game would. `sprite` draws one in a rectangle.
fn frame<T: raster::Target>(
    context: &mut Context<T>,
    workload: &Workload,
    draws: &[Draw],
    sprite: impl Fn(&mut Context<T>, usize, [f64; 4]),
) {
    let (width, height) = (workload.size.w.into(), workload.size.h.into());
    match workload.backdrop {
        Some(0) => context.clear_rect(0.0, 0.0, width, height),
        Some(pixel) => context.fill(workload.size.at(0, 0), Color::rgb(pixel)),
        None => {}
    }
    context.set_image_smoothing(workload.is_smooth);
    if workload.is_additive {
        context.set_composite_mode(CompositeMode::Lighter);
    }
    let (mut scroll, mut alpha) = ([0.0; 2], 255);
    for draw in draws {
        if std::mem::replace(&mut scroll, draw.scroll) != scroll {
            context.set_transform(1.0, 0.0, 0.0, 1.0, scroll[0], scroll[1]);
        }
        if std::mem::replace(&mut alpha, draw.alpha) != alpha {
            context.set_global_alpha(f64::from(alpha) / 255.0);
        }
        let [x, y, w, h] = draw.to;
        match draw.paint {
            Paint::Fill(color) => {
                context.set_fill_color(color);
                context.fill_rect(x, y, w, h);
            }
            Paint::Sprite(n) if draw.is_upright() => sprite(context, n, draw.to),
            Paint::Sprite(n) => {
                context.save();
                context.translate(x + w / 2.0, y + h / 2.0);
                if draw.is_mirrored {
                    context.scale(-1.0, 1.0)
                } else {
                    context.rotate(draw.angle)
                }
                sprite(context, n, [-w / 2.0, -h / 2.0, w, h]);
                context.restore();
            }
        }
    }
}

/// An image that is known only to have been drawn on.
fn fresh(workload: &Workload) -> Option<Image> {
    let mut image = workload.sprites.first().filter(|_| workload.is_fresh)?.clone();
    image.pixels_mut();
    Some(image)
}

/// One `draw_image` call for each sprite.
pub fn calls<'a>(
    workload: &'a Workload,
    target: &'a Target,
    level: Option<SimdLevel>,
) -> Painter<'a> {
    let (atlas, sources) = fresh(workload)
        .map_or_else(|| workload.atlas(), |image| (image.clone(), vec![image.bounds()]));
    let sources: Vec<_> = sources.into_iter().map(|it| it.to_array()).collect();
    Box::new(move |index| {
        frame(
            &mut canvas(target, level),
            workload,
            &workload.frames[index],
            |canvas, n, [dx, dy, dw, dh]| {
                let [sx, sy, sw, sh] = sources[n];
                canvas.draw_image(&atlas, sx, sy, sw, sh, dx, dy, dw, dh);
            },
        );
    })
}

/// A list that is built afresh, and timed, in every frame.
pub fn list<'a>(workload: &'a Workload, target: &'a Target, level: SimdLevel) -> Painter<'a> {
    let ((atlas, sources), fresh) = (workload.atlas(), fresh(workload));
    let (sheet, mut list) = (Sheet::new(atlas), DrawList::new());
    let sprites: Vec<_> = sources.into_iter().map(|source| sheet.sprite(source)).collect();
    Box::new(move |index| {
        list.clear();
        frame(&mut list, workload, &workload.frames[index], |list, n, [x, y, w, h]| match &fresh {
            Some(image) => list.draw_image_scaled(image, x, y, w, h),
            None => list.draw_sprite(&sprites[n], x, y, w, h),
        });
        list.render(&mut canvas(target, Some(level)));
    })
}
