//! Made-up sprites of the kinds that games have.

use blitcade::raster::{Color, Image};

use super::Random;

/// Shaded colours with a little grain. `alpha` is given the position, from -1 to 1 each way.
fn shaded(random: &mut Random, w: i32, h: i32, alpha: impl Fn(f64, f64) -> f64) -> Image {
    let (light, dark) = (random.color(), random.color());
    let pixel = |x: usize, y: usize| {
        let [u, v] = [(x, w), (y, h)].map(|(at, len)| (2 * at + 1) as f64 / f64::from(len) - 1.0);
        let mix = |a: u8, b: u8, grain: f64| {
            (f64::from(a) + (f64::from(b) - f64::from(a)) * (u + v + 2.0) / 4.0 + grain) as u8
        };
        let grain = random.float(-5.0..5.0);
        Color {
            r: mix(light.r, dark.r, grain),
            g: mix(light.g, dark.g, grain),
            b: mix(light.b, dark.b, grain),
            a: (alpha(u, v).clamp(0.0, 1.0) * 255.0) as u8,
        }
    };
    Image::from_fn(w as usize, h as usize, pixel).unwrap()
}

pub fn tile(random: &mut Random, w: i32, h: i32) -> Image {
    shaded(random, w, h, |_, _| 1.0)
}

/// A lumpy shape that reaches its box, as a trimmed sprite does.
pub fn figure(random: &mut Random, w: i32, h: i32, is_smooth: bool) -> Image {
    let (lumps, phase) = (f64::from(random.int(3..8)), random.float(0.0..6.0));
    shaded(random, w, h, |u, v| {
        let inside = (0.92 + 0.14 * (lumps * v.atan2(u) + phase).sin() - u.hypot(v))
            * f64::from(w.min(h))
            / 2.0;
        if is_smooth { inside + 0.5 } else { inside.signum() }
    })
}

pub fn glow(random: &mut Random, side: i32) -> Image {
    shaded(random, side, side, |u, v| 1.0 - (u * u + v * v) / 1.1)
}

/// A thin ring or a bolt, in a box that is nearly all empty.
pub fn wisp(random: &mut Random, w: i32, h: i32) -> Image {
    let (is_ring, width) = (random.int(0..2) == 0, random.float(0.04..0.1));
    shaded(random, w, h, |u, v| {
        (width
            - if is_ring { u.hypot(v) + width - 1.0 } else { u - v + 0.2 * (7.0 * v).sin() }.abs())
            * 60.0
    })
}

/// The top of a hill or a hedge: empty above a wavy line.
pub fn ridge(random: &mut Random, side: i32) -> Image {
    let (level, phase) = (random.float(-0.5..0.4), random.float(0.0..6.0));
    shaded(random, side, side, |u, v| (v - level - 0.3 * (3.0 * u + phase).sin()).signum())
}

/// Every pixel has a colour of its own.
pub fn noise(
    random: &mut Random,
    w: usize,
    h: usize,
    mut alpha: impl FnMut(&mut Random, usize, usize) -> u8,
) -> Image {
    Image::from_fn(w, h, |x, y| random.color().with_alpha(alpha(random, x, y))).unwrap()
}

pub fn speckle(random: &mut Random, w: usize, h: usize, percent: i32) -> Image {
    noise(random, w, h, |random, _, _| if random.int(0..100) < percent { 255 } else { 0 })
}

/// A disc of noise with holes in it.
pub fn blob(random: &mut Random, w: usize, h: usize, is_soft: bool) -> Image {
    let holes: Vec<bool> =
        (0..w.div_ceil(2) * h.div_ceil(2)).map(|_| random.int(0..100) < 8).collect();
    noise(random, w, h, |_, x, y| {
        let [u, v] = [(x, w), (y, h)].map(|(at, len)| (2 * at + 1) as f64 / len as f64 - 1.0);
        match (u * u + v * v) / 0.76 {
            q if q >= 1.0 || holes[y / 2 * w.div_ceil(2) + x / 2] => 0,
            q if is_soft => 1 + (253.0 * (1.0 - q)) as u8,
            _ => 255,
        }
    })
}
