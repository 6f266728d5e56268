//! The twelve workloads. docs/performance.md describes them.

use blitcade::raster::{Color, Image, Rect, Size};

pub const NAMES: [&str; 12] = ["a", "b", "c", "d", "e", "f", "g", "h", "i", "j", "k", "k2"];
pub const PAPER: u32 = 0xfff7_f7f7;

#[derive(Clone, Copy)]
pub struct Draw {
    pub sprite: usize,
    pub to: Rect,
}

pub struct Workload {
    pub about: &'static str,
    pub size: Size,
    /// Whether each frame begins with a fill of [`PAPER`].
    pub clear: bool,
    pub alpha: u8,
    pub bilinear: bool,
    pub sprites: Vec<Image>,
    pub frames: Vec<Vec<Draw>>,
}

impl Workload {
    pub fn is_scaled(&self) -> bool {
        self.frames[0]
            .iter()
            .any(|draw| draw.to.size() != self.sprites[draw.sprite].bounds().size())
    }
}

struct Xorshift(u32);

impl Xorshift {
    fn next(&mut self) -> u32 {
        self.0 ^= self.0 << 13;
        self.0 ^= self.0 >> 17;
        self.0 ^= self.0 << 5;
        self.0
    }

    fn below(&mut self, n: usize) -> i32 {
        (self.next() % n as u32) as i32
    }

    fn image(
        &mut self,
        w: usize,
        h: usize,
        mut alpha: impl FnMut(&mut Self, usize, usize) -> u8,
    ) -> Image {
        Image::from_fn(w, h, |x, y| Color::rgb(self.next()).with_alpha(alpha(self, x, y))).unwrap()
    }

    fn noise(&mut self, w: usize, h: usize, percent: i32) -> Image {
        self.image(w, h, |random, _, _| if random.below(100) < percent { 255 } else { 0 })
    }

    fn blob(&mut self, w: usize, h: usize, soft: bool) -> Image {
        let holes: Vec<bool> =
            (0..w.div_ceil(2) * h.div_ceil(2)).map(|_| self.below(100) < 8).collect();
        self.image(w, h, |_, x, y| {
            let [u, v] = [(x, w), (y, h)].map(|(at, len)| (2 * at + 1) as f64 / len as f64 - 1.0);
            match (u * u + v * v) / 0.76 {
                q if q >= 1.0 || holes[y / 2 * w.div_ceil(2) + x / 2] => 0,
                q if soft => 1 + (253.0 * (1.0 - q)) as u8,
                _ => 255,
            }
        })
    }
}

fn plain(about: &'static str, w: i32, h: i32, sprites: Vec<Image>, draws: Vec<Draw>) -> Workload {
    Workload {
        about,
        size: Size::new(w, h),
        clear: true,
        alpha: 255,
        bilinear: false,
        sprites,
        frames: vec![draws],
    }
}

fn dino(about: &'static str, scale: i32) -> Workload {
    let random = &mut Xorshift(1);
    let mut ground = || {
        random.image(600, 12, |random, _, y| if random.below(100) < 4 || y == 4 { 255 } else { 0 })
    };
    let mut sprites = vec![ground(), ground()];
    sprites.extend(
        [(46, 14), (17, 35), (50, 50), (46, 40), (44, 47), (44, 47)]
            .map(|(w, h)| random.blob(w, h, false)),
    );
    sprites.extend((0..12).map(|_| random.noise(10, 13, 45)));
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
            let Rect { w, h, .. } = sprites[sprite as usize].bounds();
            Draw {
                sprite: sprite as usize,
                to: Rect::new(x * scale, y * scale, w * scale, h * scale),
            }
        };
        draws.into_iter().map(scaled).collect()
    };
    Workload {
        frames: (0..60).map(frame).collect(),
        ..plain(about, 600 * scale, 150 * scale, sprites, Vec::new())
    }
}

fn scattered(about: &'static str, seed: u32, soft: bool, scaled: bool) -> Workload {
    let random = &mut Xorshift(seed);
    let side = if scaled { 30 } else { 32 };
    let sprites = (0..64).map(|_| random.blob(side, side, soft)).collect();
    let draw = |_| {
        let sprite = random.below(64) as usize;
        let to = match scaled {
            true => Rect::new(random.below(1229), random.below(669), 52, 52),
            false => Rect::new(random.below(1280) - 16, random.below(720) - 16, 32, 32),
        };
        Draw { sprite, to }
    };
    plain(about, 1280, 720, sprites, (0..if scaled { 2000 } else { 10_000 }).map(draw).collect())
}

fn grid(
    about: &'static str,
    w: i32,
    h: i32,
    sprites: Vec<Image>,
    random: &mut Xorshift,
) -> Workload {
    let side = sprites[0].width();
    let corners = (0..h).step_by(side).flat_map(|y| (0..w).step_by(side).map(move |x| (x, y)));
    let draw = |(x, y)| Draw {
        sprite: random.below(sprites.len()) as usize,
        to: sprites[0].bounds().moved(x, y),
    };
    let draws = corners.map(draw).collect();
    plain(about, w, h, sprites, draws)
}

fn backdrop(about: &'static str, w: i32, h: i32, image: Image) -> Workload {
    Workload {
        clear: false,
        ..plain(about, w, h, vec![image], vec![Draw { sprite: 0, to: Rect::new(0, 0, w, h) }])
    }
}

pub fn make(name: &str) -> Workload {
    let opaque = |random: &mut Xorshift, w, h| random.image(w, h, |_, _, _| 255);
    match name {
        "a" => dino("dino frame", 1),
        "b" => dino("dino frame at 3x", 3),
        "c" => scattered("10,000 cut-out sprites", 3, false, false),
        "d" => scattered("10,000 soft sprites", 4, true, false),
        "e" => Workload { alpha: 128, ..scattered("10,000 faded sprites", 3, false, false) },
        "f" => {
            let random = &mut Xorshift(6);
            let tiles = (0..64).map(|_| opaque(random, 16, 16)).collect();
            Workload { clear: false, ..grid("1080p of tiles", 1920, 1080, tiles, random) }
        }
        "g" => {
            let random = &mut Xorshift(7);
            grid(
                "720p of text",
                1280,
                720,
                (0..96).map(|_| random.noise(8, 8, 40)).collect(),
                random,
            )
        }
        "h" => scattered("2,000 scaled, nearest", 8, false, true),
        "i" => Workload { bilinear: true, ..scattered("2,000 scaled, bilinear", 9, true, true) },
        "j" => backdrop(
            "1080p overlay",
            1920,
            1080,
            Xorshift(10).image(1920, 1080, |_, x, y| (1 + (x + y) % 254) as u8),
        ),
        "k" => backdrop("stretch, nearest", 1920, 480, opaque(&mut Xorshift(11), 600, 150)),
        "k2" => Workload { about: "stretch, bilinear", bilinear: true, ..make("k") },
        _ => unreachable!("the arguments allow only the names above"),
    }
}
