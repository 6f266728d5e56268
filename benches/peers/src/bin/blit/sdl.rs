//! SDL 2 and 3: a colour key or straight alpha, with and without run-length encoding. Scaled
//! sprites are stretched into a scratch surface first, which beats SDL's own scaled blit. It cannot
//! turn or mirror, place between pixels, or blend a fill or onto transparency.

use std::collections::HashMap;
use std::ffi::c_void;
use std::ptr::null;

use blitcade::raster::{Color, Opacity, Rect, Size};
use libloading::Library;

use crate::workloads::{Draw, Paint, Workload};
use crate::{Painter, Target, symbol};

type Surface = *mut c_void;
type Area = *const [i32; 4];
type Setter = extern "C" fn(Surface, u32);

const XRGB: u32 = 0x1616_1804;
const ARGB: u32 = 0x1636_2004;

const BLEND: u32 = 1;
const ADD: u32 = 2;

pub fn variants<'a>(
    workload: &'a Workload,
    target: &'a Target,
    library: &Library,
    version: u8,
) -> Vec<Painter<'a>> {
    let is_possible =
        |draw: &Draw| matches!(draw.paint, Paint::Sprite(_)) && workload.snapped(draw).is_some();
    if workload.backdrop == Some(0) || !workload.frames.iter().flatten().all(is_possible) {
        return Vec::new();
    }
    [false, true]
        .into_iter()
        .flat_map(|keyed| {
            [false, true].map(|encoded| variant(workload, target, library, version, keyed, encoded))
        })
        .collect()
}

fn variant<'a>(
    workload: &'a Workload,
    target: &'a Target,
    library: &Library,
    version: u8,
    keyed: bool,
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
    let stretch_two = if workload.is_smooth { "SDL_SoftStretchLinear" } else { "SDL_SoftStretch" };
    let stretch: extern "C" fn(Surface, Area, Surface, Area, u32) =
        symbol(library, named(stretch_two, "SDL_StretchSurface"));

    let set_alpha: Setter = symbol(library, "SDL_SetSurfaceAlphaMod");

    let is_faded = workload.frames.iter().flatten().any(|draw| draw.alpha < 255);
    let surface = |n: usize, pixels: Vec<u32>, size, style: Option<bool>| {
        let opacity = workload.sprites[n].opacity();
        let has_alpha = opacity == Opacity::Soft || opacity == Opacity::Cutout && !keyed;
        let surface = wrap(pixels.leak().as_mut_ptr(), size, if has_alpha { ARGB } else { XRGB });
        if let Some(encoded) = style {
            set(
                "SDL_SetSurfaceBlendMode",
                surface,
                if workload.is_additive { ADD } else { BLEND * u32::from(has_alpha || is_faded) },
            );
            if opacity == Opacity::Cutout && keyed {
                set_key(surface, 1, 0);
            }
            set("SDL_SetSurfaceRLE", surface, (encoded && opacity != Opacity::Opaque).into());
        }
        surface
    };
    let straight = |&pixel: &u32| {
        let Color { r, g, b, a } = Color::from_premultiplied(pixel);
        u32::from_be_bytes([a, r, g, b])
    };
    // For each sprite and size, its surface and any scratch surface.
    let mut surfaces = HashMap::new();
    let plans = workload.plan(|draw| {
        let (Paint::Sprite(n), to) = (draw.paint, draw.rounded()) else {
            unreachable!("there are no fills")
        };
        let (sprite, is_scaled) = (&workload.sprites[n], to.size() != workload.sprites[n].size());
        let make = || {
            // A scratch surface changes with every draw, so it cannot be encoded.
            let scratch = (is_scaled && !workload.can_copy(draw))
                .then(|| surface(n, vec![0; to.area() as usize], to.size(), Some(false)));
            (
                surface(
                    n,
                    sprite.pixels().iter().map(straight).collect(),
                    sprite.size(),
                    (!is_scaled).then_some(encoded),
                ),
                scratch,
            )
        };
        (*surfaces.entry((n, to.w, to.h)).or_insert_with(make), is_scaled, draw.alpha, to)
    });
    let (screen, filter) = (wrap(target.pointer(), workload.size, XRGB), workload.is_smooth.into());
    Box::new(move |frame| {
        workload.backdrop.into_iter().for_each(|pixel| fill(screen, null(), pixel));
        for &((sprite, scratch), is_scaled, alpha, Rect { x, y, w, h }) in &plans[frame] {
            if is_scaled && scratch.is_none() {
                stretch(sprite, null(), screen, &[x, y, w, h], filter);
                continue;
            }
            scratch
                .into_iter()
                .for_each(|scratch| stretch(sprite, null(), scratch, null(), filter));
            if is_faded {
                set_alpha(scratch.unwrap_or(sprite), alpha.into());
            }
            blit(scratch.unwrap_or(sprite), null(), screen, &mut [x, y, w, h]);
        }
    })
}
