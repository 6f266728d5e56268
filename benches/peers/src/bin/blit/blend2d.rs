//! Blend2D: one synchronous context, kept across frames, with its JIT.

use std::ffi::c_void;
use std::ptr::{null, null_mut};

use blitcade::raster::{Color, Rect};

use crate::workloads::{Draw, Paint, Workload};
use crate::{Cap, Painter, Target};

/// Every Blend2D object is sixteen bytes.
type Object = [u64; 2];

unsafe extern "C" {
    fn blImageInitAsFromData(
        image: *mut Object,
        w: i32,
        h: i32,
        format: u32,
        pixels: *const u32,
        stride: isize,
        access: u32,
        destroy: *const c_void,
        user: *mut c_void,
    ) -> u32;
    fn blContextInitAs(context: *mut Object, image: *mut Object, info: *const [u32; 8]) -> u32;
    fn blContextSetCompOp(context: *mut Object, op: u32) -> u32;
    fn blContextSetHint(context: *mut Object, hint: u32, value: u32) -> u32;
    fn blContextSetGlobalAlpha(context: *mut Object, alpha: f64) -> u32;
    fn blContextFillAllRgba32(context: *mut Object, color: u32) -> u32;
    fn blContextFillRectIRgba32(context: *mut Object, rect: *const [i32; 4], color: u32) -> u32;
    fn blContextApplyTransformOp(context: *mut Object, op: u32, data: *const [f64; 6]) -> u32;
    fn blContextBlitImageD(
        context: *mut Object,
        at: *const [f64; 2],
        image: *const Object,
        area: *const [i32; 4],
    ) -> u32;
    fn blContextBlitScaledImageD(
        context: *mut Object,
        to: *const [f64; 4],
        image: *const Object,
        area: *const [i32; 4],
    ) -> u32;
    fn blContextBlitImageI(
        context: *mut Object,
        at: *const [i32; 2],
        image: *const Object,
        area: *const [i32; 4],
    ) -> u32;
    fn blContextBlitScaledImageI(
        context: *mut Object,
        to: *const [i32; 4],
        image: *const Object,
        area: *const [i32; 4],
    ) -> u32;
}

const PRGB32: u32 = 1;
const XRGB32: u32 = 2;
const READ_WRITE: u32 = 3;
const SRC_OVER: u32 = 0;
const SRC_COPY: u32 = 1;
const PLUS: u32 = 12;
const RESET: u32 = 0;
const ASSIGN: u32 = 1;
const PATTERN_QUALITY: u32 = 2;
const ISOLATED_JIT_WITH_GIVEN_FEATURES: u32 = 0x0200_0000 | 0x0800_0000;

pub fn variants<'a>(
    workload: &'a Workload,
    target: &'a Target,
    cap: Option<Cap>,
) -> Vec<Painter<'a>> {
    // An uncapped Blend2D is sometimes slower than a capped one, so it gets every level allowed.
    let features: &[u32] = match cap {
        None => &[0, 0x7f],
        Some(Cap::Avx2) => &[0x7f],
        Some(Cap::Sse2 | Cap::Portable) => &[0x01],
    };
    features
        .iter()
        .flat_map(|&features| {
            [PRGB32, XRGB32].map(|format| variant(workload, target, format, features))
        })
        .collect()
}

fn variant<'a>(
    workload: &'a Workload,
    target: &'a Target,
    format: u32,
    features: u32,
) -> Painter<'a> {
    // SAFETY: the pixels outlive the painter, and the objects are Blend2D's own sixteen bytes.
    unsafe {
        let wrap = |pixels: *const u32, Rect { w, h, .. }, format| {
            let mut image = Object::default();
            assert_eq!(
                blImageInitAsFromData(
                    &mut image,
                    w,
                    h,
                    format,
                    pixels,
                    w as isize * 4,
                    READ_WRITE,
                    null(),
                    null_mut()
                ),
                0
            );
            image
        };
        let sprites: Vec<_> = workload
            .sprites
            .iter()
            .map(|it| wrap(it.pixels().as_ptr(), it.bounds(), PRGB32))
            .collect();
        let (mut context, mut frame) =
            (Object::default(), wrap(target.pointer(), workload.size.at(0, 0), format));
        let flags = if features == 0 { 0 } else { ISOLATED_JIT_WITH_GIVEN_FEATURES };
        assert_eq!(
            blContextInitAs(&mut context, &mut frame, &[flags, 0, features, 0, 0, 0, 0, 0]),
            0
        );
        blContextSetHint(&mut context, PATTERN_QUALITY, workload.is_smooth.into());
        let plan = |draw: &Draw| {
            let op = if workload.can_copy(draw) {
                SRC_COPY
            } else if workload.is_additive {
                PLUS
            } else {
                SRC_OVER
            };
            (op, workload.snapped(draw))
        };
        let plans = workload.plan(plan);
        Box::new(move |frame| {
            let (context, mut op, mut alpha) = (&raw mut context, SRC_COPY, 255);
            blContextSetCompOp(context, op);
            blContextSetGlobalAlpha(context, 1.0);
            workload.backdrop.map(|pixel| blContextFillAllRgba32(context, pixel));
            for (draw, &(wanted, snapped)) in workload.frames[frame].iter().zip(&plans[frame]) {
                if std::mem::replace(&mut op, wanted) != op {
                    blContextSetCompOp(context, op);
                }
                if std::mem::replace(&mut alpha, draw.alpha) != alpha {
                    blContextSetGlobalAlpha(context, f64::from(alpha) / 255.0);
                }
                let n = match (draw.paint, snapped.unwrap_or_default()) {
                    (Paint::Sprite(n), _) => n,
                    (Paint::Fill(Color { r, g, b, a }), Rect { x, y, w, h }) => {
                        blContextFillRectIRgba32(
                            context,
                            &[x, y, w, h],
                            u32::from_be_bytes([a, r, g, b]),
                        );
                        continue;
                    }
                };
                let (sprite, size, to) = (&sprites[n], workload.sprites[n].size(), draw.place());
                match snapped {
                    Some(to) if to.size() == size => {
                        blContextBlitImageI(context, &[to.x, to.y], sprite, null())
                    }
                    Some(Rect { x, y, w, h }) => {
                        blContextBlitScaledImageI(context, &[x, y, w, h], sprite, null())
                    }
                    None if !draw.is_upright() => {
                        blContextApplyTransformOp(context, ASSIGN, &draw.matrix(size));
                        blContextBlitImageI(context, &[0, 0], sprite, null());
                        blContextApplyTransformOp(context, RESET, null())
                    }
                    None if to[2] == f64::from(size.w) => {
                        blContextBlitImageD(context, &[to[0], to[1]], sprite, null())
                    }
                    None => blContextBlitScaledImageD(context, &to, sprite, null()),
                };
            }
        })
    }
}
