//! pixman: OVER, or SRC when opaque, with each sprite's transform set once.

use std::ffi::c_void;
use std::ptr::{null, null_mut};

use blitcade::raster::{Opacity, Rect};
use libloading::Library;

use crate::workloads::{PAPER, Workload};
use crate::{Painter, Target, symbol};

type Handle = *mut c_void;

const ARGB: u32 = 0x2002_8888;
const XRGB: u32 = 0x2002_0888;
const SRC: u32 = 1;
const OVER: u32 = 3;
const NEAREST: u32 = 3;
const BILINEAR: u32 = 4;
const PAD: u32 = 2;

pub fn variants<'a>(
    workload: &'a Workload,
    target: &'a Target,
    library: &Library,
) -> Vec<Painter<'a>> {
    [ARGB, XRGB].into_iter().map(|format| variant(workload, target, library, format)).collect()
}

fn variant<'a>(
    workload: &'a Workload,
    target: &'a Target,
    library: &Library,
    format: u32,
) -> Painter<'a> {
    let create: extern "C" fn(u32, i32, i32, *const u32, i32) -> Handle =
        symbol(library, "pixman_image_create_bits");
    let solid: extern "C" fn(&[u16; 4]) -> Handle =
        symbol(library, "pixman_image_create_solid_fill");
    let set_transform: extern "C" fn(Handle, &[i32; 9]) -> i32 =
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
    let sprites: Vec<_> =
        workload.sprites.iter().map(|it| wrap(ARGB, it.pixels().as_ptr(), it.bounds())).collect();
    for draw in workload.frames.iter().flatten().filter(|_| workload.is_scaled()) {
        let (sprite, from) = (sprites[draw.sprite], workload.sprites[draw.sprite].bounds());
        let fixed = |from: i32, to: i32| ((from << 16) + to / 2) / to;
        set_transform(
            sprite,
            &[fixed(from.w, draw.to.w), 0, 0, 0, fixed(from.h, draw.to.h), 0, 0, 0, 1 << 16],
        );
        set_filter(sprite, if workload.bilinear { BILINEAR } else { NEAREST }, null(), 0);
        if workload.bilinear {
            set_repeat(sprite, PAD);
        }
    }
    let (size, frame) = (workload.size, wrap(format, target.pointer(), workload.size.at(0, 0)));
    let mask = if workload.alpha == 255 {
        null_mut()
    } else {
        solid(&[0, 0, 0, u16::from(workload.alpha) * 257])
    };
    let op = if workload.sprites[0].opacity() == Opacity::Opaque { SRC } else { OVER };
    Box::new(move |draws| {
        if workload.clear {
            fill(target.pointer(), size.w, 32, 0, 0, size.w, size.h, PAPER);
        }
        for draw in draws {
            composite(
                op,
                sprites[draw.sprite],
                mask,
                frame,
                0,
                0,
                0,
                0,
                draw.to.x,
                draw.to.y,
                draw.to.w,
                draw.to.h,
            );
        }
    })
}
