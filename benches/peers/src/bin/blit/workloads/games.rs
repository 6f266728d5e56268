//! Frames like those of real games. The seed decides their art, sizes and positions.

use std::f64::consts::TAU;
use std::ops::Range;

use blitcade::raster::{Image, Rect, Size};

use super::art::{figure, glow, ridge, tile, wisp};
use super::{Draw, Paint, Random, SCREEN, Workload, kernels};

const FRAMES: usize = 4;

/// Cut-out, anti-aliased and soft sprites, with sides in this range.
fn cast(random: &mut Random, count: usize, sides: Range<i32>, has_glows: bool) -> Vec<Image> {
    let sprite = |n| {
        let (w, h) = (random.int(sides.clone()), random.int(sides.clone()));
        if has_glows && n % 5 == 4 { glow(random, w) } else { figure(random, w, h, n % 2 == 1) }
    };
    (0..count).map(sprite).collect()
}

/// `count` sprites in each frame, each at a whole position until `change` has it.
fn scatter(
    random: &mut Random,
    sprites: Vec<Image>,
    count: usize,
    change: impl Fn(&mut Random, &mut Draw),
) -> Workload {
    let mut draw = |_| {
        let mut draw = random.place(&sprites, 0..sprites.len());
        change(random, &mut draw);
        draw
    };
    let frames = (0..FRAMES).map(|_| (0..count).map(&mut draw).collect()).collect();
    Workload::new(sprites, frames)
}

fn nudge(random: &mut Random, draw: &mut Draw) {
    draw.to[..2].iter_mut().for_each(|at| *at += random.float(0.0..1.0));
}

fn fade(random: &mut Random, draw: &mut Draw) {
    draw.alpha = random.int(32..255) as u8;
}

fn atlas(random: &mut Random) -> Workload {
    let side = [24, 32, 40][random.int(0..3) as usize];
    let mut sprites: Vec<_> = (0..32).map(|_| tile(random, side, side)).collect();
    sprites.extend(cast(random, 120, 16..72, true));
    let frame = |_| {
        let mut people: Vec<_> =
            (0..1000).map(|_| random.place(&sprites, 32..sprites.len())).collect();
        people.sort_by_key(|it| (it.to[1] + it.to[3]) as i32);
        let (x, y) = (random.int(0..side), random.int(0..side));
        [random.tiles(&sprites, 0..32, Rect::new(-x, -y, SCREEN.w + x, SCREEN.h + y)), people]
            .concat()
    };
    let frames = (0..FRAMES).map(frame).collect();
    Workload { backdrop: None, ..Workload::new(sprites, frames) }
}

/// A sky, hills and ground, each scrolling at its own speed.
fn parallax(random: &mut Random) -> Workload {
    let side = [32, 40, 48][random.int(0..3) as usize];
    let sprites: Vec<_> = (0..48)
        .map(|n| if n < 32 { tile(random, side, side) } else { ridge(random, side) })
        .collect();
    let frame = |_| {
        let mut draws = Vec::new();
        for top in [0, SCREEN.h / 2, SCREEN.h * 3 / 4] {
            let (scroll, area) = (
                [-random.float(0.0..side.into()), -random.float(0.0..4.0)],
                Rect::new(0, top, SCREEN.w + side, SCREEN.h + 4 - top),
            );
            let mut layer = if top == 0 {
                Vec::new()
            } else {
                random.tiles(&sprites, 32..48, Rect { y: top - side, h: side, ..area })
            };
            layer.extend(random.tiles(&sprites, 0..32, area));
            draws.extend(layer.into_iter().map(|it| Draw { scroll, ..it }));
        }
        draws
    };
    let frames = (0..FRAMES).map(frame).collect();
    Workload { backdrop: None, ..Workload::new(sprites, frames) }
}

fn fills(random: &mut Random) -> Workload {
    let palette: Vec<_> =
        (0..64).map(|_| random.color().with_alpha(random.int(40..230) as u8)).collect();
    let mut frame = |_| {
        let kinds = [(3000, 2..7, 2..7), (200, 20..90, 4..9), (8, 150..420, 80..260)];
        let sizes: Vec<_> =
            kinds.into_iter().flat_map(|(count, w, h)| vec![(w, h); count]).collect();
        let mut fill = |(w, h): (Range<i32>, Range<i32>)| {
            let rect =
                [random.int(0..SCREEN.w), random.int(0..SCREEN.h), random.int(w), random.int(h)];
            Draw::new(Paint::Fill(palette[random.0.index(64)]), rect.map(f64::from))
        };
        sizes
            .into_iter()
            .map(&mut fill)
            .chain([Draw::new(Paint::Fill(palette[0]), SCREEN.at(0, 0).to_array())])
            .collect()
    };
    Workload::new(Vec::new(), (0..FRAMES).map(&mut frame).collect())
}

fn specks(random: &mut Random) -> Workload {
    let sprites = (0..32).map(|n| glow(random, 2 + n % 5)).collect();
    scatter(random, sprites, 10_000, fade)
}

pub(super) fn make(name: &str, random: &mut Random) -> Workload {
    let people = cast(random, 100, 20..64, true);
    let workload = match name {
        "atlas" => atlas(random),
        "odd-sizes" => {
            let sprites = [
                cast(random, 50, 5..40, false),
                cast(random, 30, 30..100, false),
                cast(random, 20, 80..201, false),
            ]
            .concat();
            scatter(random, sprites, 1000, |_, _| {})
        }
        "frac-smooth" | "frac-nearest" => scatter(random, people, 2000, nudge),
        "mirrored" => {
            scatter(random, people, 2000, |random, draw| draw.is_mirrored = random.int(0..2) == 0)
        }
        "half-size" => {
            let sprites = people
                .iter()
                .enumerate()
                .map(|(n, it)| figure(random, 2 * it.size().w, 2 * it.size().h, n % 2 == 0))
                .collect();
            scatter(random, sprites, 1000, |_, draw| {
                draw.to[2..].iter_mut().for_each(|side| *side /= 2.0)
            })
        }
        "thumbnails" => {
            let (w, h, by) = (random.int(240..330), random.int(170..230), random.float(0.3..0.38));
            let sprites = (0..24).map(|_| tile(random, w, h)).collect();
            scatter(random, sprites, 120, |_, draw| {
                draw.to[2..].iter_mut().for_each(|side| *side = (*side * by).round())
            })
        }
        "particles" | "add-particles" => specks(random),
        "sparks" => {
            let sprites = (0..8).map(|n| glow(random, 14 + 2 * n)).collect();
            scatter(random, sprites, 5000, |random, draw| {
                draw.to[2..].fill(random.float(2.0..6.0));
                nudge(random, draw);
                fade(random, draw);
            })
        }
        "fills" => fills(random),
        "parallax-smooth" | "parallax-nearest" => parallax(random),
        "sparse" => {
            let sprites = (0..16)
                .map(|_| [random.int(130..300), random.int(130..300)])
                .collect::<Vec<_>>()
                .into_iter()
                .map(|[w, h]| wisp(random, w, h))
                .collect();
            scatter(random, sprites, 100, |_, _| {})
        }
        "upscale" => Workload {
            is_fresh: true,
            ..kernels::backdrop(Size::new(1920, 1080), tile(random, 320, 180))
        },
        "layer" => Workload { backdrop: Some(0), ..scatter(random, people, 1500, |_, _| {}) },
        "add-glows" => {
            let sprites = (0..16).map(|_| glow(random, 32)).collect();
            scatter(random, sprites, 2000, fade)
        }
        _ => {
            let sprites = cast(random, 64, 28..37, false);
            scatter(random, sprites, 2000, |random, draw| draw.angle = random.float(0.01..TAU))
        }
    };
    let (is_smooth, is_additive) = (
        name.ends_with("smooth") || ["half-size", "thumbnails", "sparks"].contains(&name),
        name.starts_with("add"),
    );
    Workload {
        is_smooth,
        is_additive,
        backdrop: if is_additive { Some(0xff10_1020) } else { workload.backdrop },
        ..workload
    }
}
