//! pixman: OVER, or SRC when opaque, from one image for each sprite or from the atlas.

use std::collections::HashMap;
use std::ffi::c_void;
use std::ptr::{null, null_mut};

use blitcade::raster::Rect;
use libloading::Library;

use crate::workloads::{Draw, Paint, Workload};
use crate::{Painter, Target, symbol};

type Handle = *mut c_void;

const ARGB: u32 = 0x2002_8888;
const XRGB: u32 = 0x2002_0888;
const SRC: u32 = 1;
const OVER: u32 = 3;
const ADD: u32 = 12;
const NEAREST: u32 = 3;
const BILINEAR: u32 = 4;
const PAD: u32 = 2;

pub fn variants<'a>(
    workload: &'a Workload,
    target: &'a Target,
    library: &Library,
) -> Vec<Painter<'a>> {
    [ARGB, XRGB]
        .into_iter()
        .flat_map(|format| {
            [false, true].map(|from_atlas| variant(workload, target, library, format, from_atlas))
        })
        .collect()
}

fn variant<'a>(
    workload: &'a Workload,
    target: &'a Target,
    library: &Library,
    format: u32,
    from_atlas: bool,
) -> Painter<'a> {
    let create: extern "C" fn(u32, i32, i32, *const u32, i32) -> Handle =
        symbol(library, "pixman_image_create_bits");
    let solid: extern "C" fn(&[u16; 4]) -> Handle =
        symbol(library, "pixman_image_create_solid_fill");
    let set_transform: extern "C" fn(Handle, Option<&[i32; 9]>) -> i32 =
        symbol(library, "pixman_image_set_transform");
    let set_filter: extern "C" fn(Handle, u32, *const i32, i32) -> i32 =
        symbol(library, "pixman_image_set_filter");
    let set_repeat: extern "C" fn(Handle, u32) = symbol(library, "pixman_image_set_repeat");
    let fill: extern "C" fn(*mut u32, i32, i32, i32, i32, i32, i32, u32) -> i32 =
        symbol(library, "pixman_fill");
    let composite: extern "C" fn(
        u32,
        Handle,
        Handle,
        Handle,
        i32,
        i32,
        i32,
        i32,
        i32,
        i32,
        i32,
        i32,
    ) = symbol(library, "pixman_image_composite32");

    let wrap = |format, pixels, Rect { w, h, .. }| create(format, w, h, pixels, w * 4);
    let (atlas, places) = workload.atlas();
    let wrap_sprite = |(own, place): (&blitcade::raster::Image, &Rect)| {
        // With its border, so that smoothing reads only what is there and takes the fastest loops.
        let corner = atlas.row(place.y as usize - 1)[place.x as usize - 1..].as_ptr();
        let image = if from_atlas {
            create(ARGB, place.w + 2, place.h + 2, corner, atlas.size().w * 4)
        } else {
            wrap(ARGB, own.pixels().as_ptr(), own.bounds())
        };
        set_filter(image, if workload.is_smooth { BILINEAR } else { NEAREST }, null(), 0);
        if workload.is_smooth && !from_atlas && workload.frames[0][0].angle == 0.0 {
            set_repeat(image, PAD);
        }
        image
    };
    let sprites: Vec<_> = workload.sprites.iter().zip(&places).map(wrap_sprite).collect();
    let (mut solids, border) = (HashMap::new(), i32::from(from_atlas));
    let mut solid_of = |pixel: u32| {
        *solids.entry(pixel).or_insert_with(|| {
            solid(&pixel.rotate_left(8).to_be_bytes().map(|it| u16::from(it) * 257))
        })
    };
    let plans = workload.plan(|draw| {
        let op = if workload.can_copy(draw) {
            SRC
        } else if workload.is_additive {
            ADD
        } else {
            OVER
        };
        let mask =
            if draw.alpha == 255 { null_mut() } else { solid_of(u32::from(draw.alpha) << 24) };
        match (draw.paint, workload.snapped(draw)) {
            (Paint::Fill(color), _) => {
                (op, solid_of(color.premultiply()), mask, None, draw.rounded())
            }
            (Paint::Sprite(n), Some(to)) if to.size() == workload.sprites[n].size() => {
                (op, sprites[n], mask, None, to)
            }
            (Paint::Sprite(n), _) => {
                let to = reach(draw);
                (
                    op,
                    sprites[n],
                    mask,
                    Some(inverse(draw.matrix(workload.sprites[n].size()), to, border)),
                    to,
                )
            }
        }
    });
    let (size, surface) = (workload.size, wrap(format, target.pointer(), workload.size.at(0, 0)));
    let has_transforms = plans.iter().flatten().any(|it| it.3.is_some());
    Box::new(move |frame| {
        let _keep = &atlas;
        workload
            .backdrop
            .map(|pixel| fill(target.pointer(), size.w, 32, 0, 0, size.w, size.h, pixel));
        for (op, source, mask, transform, to) in &plans[frame] {
            if has_transforms {
                set_transform(*source, transform.as_ref());
            }
            let start = if transform.is_some() { 0 } else { border };
            composite(*op, *source, *mask, surface, start, start, 0, 0, to.x, to.y, to.w, to.h);
        }
    })
}

/// The box around a draw.
fn reach(draw: &Draw) -> Rect {
    let ([x, y, w, h], (sin, cos)) = (draw.to, draw.angle.sin_cos());
    let (across, down) = (w * cos.abs() + h * sin.abs(), w * sin.abs() + h * cos.abs());
    Draw { to: [x + (w - across) / 2.0, y + (h - down) / 2.0, across, down], ..*draw }.rounded()
}

/// The way back from the corner of `to` to a sprite inside a `border`, in 16.16.
fn inverse([a, b, c, d, e, f]: [f64; 6], to: Rect, border: i32) -> [i32; 9] {
    let (area, x, y, border) =
        (a * d - b * c, f64::from(to.x) - e, f64::from(to.y) - f, f64::from(border));
    let rows = [
        d / area,
        -c / area,
        (d * x - c * y) / area + border,
        -b / area,
        a / area,
        (a * y - b * x) / area + border,
        0.0,
        0.0,
        1.0,
    ];
    rows.map(|it| (it * 65536.0).round() as i32)
}
