//! SDL 2 and 3: a colour key or straight alpha, with and without run-length encoding. Scaled
//! sprites are stretched into a scratch surface first, which beats SDL's own scaled blit.

use std::ffi::c_void;
use std::ptr::null;

use blitcade::raster::{Color, Opacity, Rect, Size};
use libloading::Library;

use crate::workloads::{PAPER, Workload};
use crate::{Painter, Target, symbol};

type Surface = *mut c_void;
type Area = *const [i32; 4];
type Setter = extern "C" fn(Surface, u32);

const XRGB: u32 = 0x1616_1804;
const ARGB: u32 = 0x1636_2004;

#[derive(Clone, Copy, PartialEq)]
enum Method {
    Copy,
    Key,
    Blend,
}

pub fn variants<'a>(
    workload: &'a Workload,
    target: &'a Target,
    library: &Library,
    version: u8,
) -> Vec<Painter<'a>> {
    let methods: &[_] = match workload.sprites[0].opacity() {
        Opacity::Opaque => &[(Method::Copy, false)],
        Opacity::Cutout => &[
            (Method::Key, true),
            (Method::Key, false),
            (Method::Blend, true),
            (Method::Blend, false),
        ],
        Opacity::Soft => &[(Method::Blend, true), (Method::Blend, false)],
    };
    // A scratch surface changes with every draw, so it cannot be encoded.
    let methods = methods.iter().filter(|&&(_, encoded)| !(encoded && workload.is_scaled()));
    methods
        .map(|&(method, encoded)| variant(workload, target, library, version, method, encoded))
        .collect()
}

fn variant<'a>(
    workload: &'a Workload,
    target: &'a Target,
    library: &Library,
    version: u8,
    method: Method,
    encoded: bool,
) -> Painter<'a> {
    let named = |two, three| if version == 2 { two } else { three };
    let wrap = |pixels: *mut u32, Size { w, h }, format| match version {
        2 => symbol::<extern "C" fn(*mut u32, i32, i32, i32, i32, u32) -> Surface>(
            library,
            "SDL_CreateRGBSurfaceWithFormatFrom",
        )(pixels, w, h, 32, w * 4, format),
        _ => symbol::<extern "C" fn(i32, i32, u32, *mut u32, i32) -> Surface>(
            library,
            "SDL_CreateSurfaceFrom",
        )(w, h, format, pixels, w * 4),
    };
    let set = |name, surface, value| symbol::<Setter>(library, name)(surface, value);
    let set_key: extern "C" fn(Surface, u32, u32) =
        symbol(library, named("SDL_SetColorKey", "SDL_SetSurfaceColorKey"));
    let fill: extern "C" fn(Surface, Area, u32) =
        symbol(library, named("SDL_FillRect", "SDL_FillSurfaceRect"));
    let blit: extern "C" fn(Surface, Area, Surface, &mut [i32; 4]) =
        symbol(library, named("SDL_UpperBlit", "SDL_BlitSurface"));
    // SDL 2 has the filter in the name, and ignores the last argument.
    let stretch_two = if workload.bilinear { "SDL_SoftStretchLinear" } else { "SDL_SoftStretch" };
    let stretch: extern "C" fn(Surface, Area, Surface, Area, u32) =
        symbol(library, named(stretch_two, "SDL_StretchSurface"));

    let format = if method == Method::Blend { ARGB } else { XRGB };
    let styled = |surface| {
        set(
            "SDL_SetSurfaceBlendMode",
            surface,
            u32::from(method == Method::Blend || workload.alpha < 255),
        );
        set("SDL_SetSurfaceAlphaMod", surface, workload.alpha.into());
        if method == Method::Key {
            set_key(surface, 1, 0);
        }
        set("SDL_SetSurfaceRLE", surface, encoded.into());
        surface
    };
    let straight = |&pixel: &u32| {
        let Color { r, g, b, a } = Color::from_premultiplied(pixel);
        u32::from_be_bytes([a, r, g, b])
    };
    let scaled = workload.is_scaled();
    let surface = |pixels: Vec<u32>, size| wrap(pixels.leak().as_mut_ptr(), size, format);
    let sprites = workload
        .sprites
        .iter()
        .map(|it| surface(it.pixels().iter().map(straight).collect(), it.bounds().size()));
    let sprites: Vec<_> =
        sprites.map(|sprite| if scaled { sprite } else { styled(sprite) }).collect();
    let mut scratches = vec![None; sprites.len()];
    for draw in workload.frames.iter().flatten().filter(|_| scaled && method != Method::Copy) {
        scratches[draw.sprite].get_or_insert_with(|| {
            styled(surface(vec![0; (draw.to.w * draw.to.h) as usize], draw.to.size()))
        });
    }
    let frame = wrap(target.pointer(), workload.size, XRGB);

    Box::new(move |draws| {
        if workload.clear {
            fill(frame, null(), PAPER);
        }
        for draw in draws {
            let (sprite, Rect { x, y, w, h }) = (sprites[draw.sprite], draw.to);
            match scratches[draw.sprite] {
                Some(scratch) => {
                    stretch(sprite, null(), scratch, null(), workload.bilinear.into());
                    blit(scratch, null(), frame, &mut [x, y, w, h]);
                }
                None if scaled => {
                    stretch(sprite, null(), frame, &[x, y, w, h], workload.bilinear.into())
                }
                None => blit(sprite, null(), frame, &mut [x, y, w, h]),
            }
        }
    })
}
