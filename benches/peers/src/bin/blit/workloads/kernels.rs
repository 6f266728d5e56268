//! Twelve workloads that each time one kind of draw.

use blitcade::raster::{Image, Size};

use super::art::{blob, noise, speckle};
use super::{Draw, Paint, Random, Workload};

fn dino(random: &mut Random, scale: i32) -> Workload {
    let mut ground = || {
        noise(
            random,
            600,
            12,
            |random, _, y| if random.int(0..100) < 4 || y == 4 { 255 } else { 0 },
        )
    };
    let mut sprites = vec![ground(), ground()];
    sprites.extend(
        [(46, 14), (17, 35), (50, 50), (46, 40), (44, 47), (44, 47)]
            .map(|(w, h)| blob(random, w, h, false)),
    );
    sprites.extend((0..12).map(|_| speckle(random, 10, 13, 45)));
    let frame = |f: i32| {
        let mut draws = vec![(0, -7 * f, 127), (1, 600 - 7 * f, 127)];
        draws.extend((0..3).map(|n| (2, 120 + 190 * n - f, 30 + 15 * n)));
        draws.extend([
            (3, 250 - 7 * f, 105),
            (4, 520 - 7 * f, 90),
            (5, 760 - 7 * f, 75),
            (6 + f / 5 % 2, 50, 93),
        ]);
        draws.extend(
            (0..).zip([10, 11, 0, 1, 2, 3, 4]).map(|(n, glyph)| (8 + glyph, 440 + 11 * n, 5)),
        );
        draws.extend(
            (0..5).map(|n| (8 + (100 + f / 6) / 10_i32.pow(4 - n as u32) % 10, 534 + 11 * n, 5)),
        );
        let scaled = |(sprite, x, y): (i32, i32, i32)| {
            let Size { w, h } = sprites[sprite as usize].size();
            Draw::new(Paint::Sprite(sprite as usize), [x, y, w, h].map(|it| f64::from(it * scale)))
        };
        draws.into_iter().map(scaled).collect()
    };
    let frames = (0..60).map(frame).collect();
    Workload { size: Size::new(600, 150).scaled(scale), ..Workload::new(sprites, frames) }
}

fn scattered(random: &mut Random, is_soft: bool, is_scaled: bool, alpha: u8) -> Workload {
    let (side, shown, count) = if is_scaled { (30, 52.0, 2000) } else { (32, 32.0, 10_000) };
    let sprites: Vec<_> = (0..64).map(|_| blob(random, side, side, is_soft)).collect();
    let draws = (0..count)
        .map(|_| random.place(&sprites, 0..64))
        .map(|it| Draw { to: [it.to[0], it.to[1], shown, shown], alpha, ..it })
        .collect();
    Workload::new(sprites, vec![draws])
}

fn grid(random: &mut Random, size: Size, count: usize, side: usize, percent: i32) -> Workload {
    let sprites: Vec<_> = (0..count).map(|_| speckle(random, side, side, percent)).collect();
    let draws = random.tiles(&sprites, 0..count, size.at(0, 0));
    Workload { size, ..Workload::new(sprites, vec![draws]) }
}

pub fn backdrop(size: Size, image: Image) -> Workload {
    let draw = Draw::new(Paint::Sprite(0), size.at(0, 0).to_array());
    Workload { size, backdrop: None, ..Workload::new(vec![image], vec![vec![draw]]) }
}

pub(super) fn make(name: &str, random: &mut Random) -> Workload {
    match name {
        "a" => dino(random, 1),
        "b" => dino(random, 3),
        "c" => scattered(random, false, false, 255),
        "d" => scattered(random, true, false, 255),
        "e" => scattered(random, false, false, 128),
        "f" => Workload { backdrop: None, ..grid(random, Size::new(1920, 1080), 64, 16, 100) },
        "g" => grid(random, super::SCREEN, 96, 8, 40),
        "h" => scattered(random, false, true, 255),
        "i" => Workload { is_smooth: true, ..scattered(random, true, true, 255) },
        "j" => backdrop(
            Size::new(1920, 1080),
            noise(random, 1920, 1080, |_, x, y| (1 + (x + y) % 254) as u8),
        ),
        _ => Workload {
            is_smooth: name == "k2",
            ..backdrop(Size::new(1920, 480), speckle(random, 600, 150, 100))
        },
    }
}
