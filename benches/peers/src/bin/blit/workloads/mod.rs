//! What is drawn. docs/performance.md describes each workload.

mod art;
mod games;
mod kernels;

use std::ops::Range;

use blitcade::game::Dice;
use blitcade::raster::{Color, Image, Opacity, Rect, Size};

pub const PAPER: u32 = 0xfff7_f7f7;
const SCREEN: Size = Size::new(1280, 720);

const KERNELS: &[&str] = &["a", "b", "c", "d", "e", "f", "g", "h", "i", "j", "k", "k2"];

/// Each group's title and workloads. The last is the headline.
pub const GROUPS: [(&str, &[&str]); 4] = [
    ("single kernels", KERNELS),
    ("rotated", &["turn-nearest", "turn-smooth"]),
    ("additive", &["add-particles", "add-glows"]),
    (
        "game-like",
        &[
            "atlas",
            "odd-sizes",
            "frac-smooth",
            "frac-nearest",
            "mirrored",
            "half-size",
            "thumbnails",
            "particles",
            "sparks",
            "fills",
            "parallax-smooth",
            "parallax-nearest",
            "sparse",
            "upscale",
            "layer",
        ],
    ),
];

#[derive(Clone, Copy)]
pub enum Paint {
    Sprite(usize),
    Fill(Color),
}

#[derive(Clone, Copy)]
pub struct Draw {
    pub paint: Paint,
    /// x, y, width and height, before `scroll`.
    pub to: [f64; 4],
    /// The translation of the layer that it is in.
    pub scroll: [f64; 2],
    pub alpha: u8,
    /// Both are about its centre.
    pub is_mirrored: bool,
    pub angle: f64,
}

impl Draw {
    fn new(paint: Paint, to: [f64; 4]) -> Self {
        Self { paint, to, scroll: [0.0; 2], alpha: 255, is_mirrored: false, angle: 0.0 }
    }

    pub fn is_upright(&self) -> bool {
        !self.is_mirrored && self.angle == 0.0
    }

    /// Where it lands, if it is upright.
    pub fn place(&self) -> [f64; 4] {
        let [x, y, w, h] = self.to;
        [x + self.scroll[0], y + self.scroll[1], w, h]
    }

    /// The pixels that it covers then.
    pub fn rounded(&self) -> Rect {
        let [x, y, w, h] = self.place();
        let [left, top, right, bottom] =
            [x, y, x + w, y + h].map(|edge| (edge + 0.5).floor() as i32);
        Rect::new(left, top, right - left, bottom - top)
    }

    /// The transform from a sprite of this size to the target.
    pub fn matrix(&self, size: Size) -> [f64; 6] {
        let ([x, y, w, h], (sin, cos)) = (self.place(), self.angle.sin_cos());
        let (across, down) = (if self.is_mirrored { -w } else { w }, h);
        let [a, b, c, d] = [cos * across, sin * across, -sin * down, cos * down];
        let (sw, sh) = (f64::from(size.w), f64::from(size.h));
        [a / sw, b / sw, c / sh, d / sh, x + (w - a - c) / 2.0, y + (h - b - d) / 2.0]
    }
}

pub struct Workload {
    pub size: Size,
    /// What each frame is first filled with, unless it covers everything itself.
    pub backdrop: Option<u32>,
    pub is_smooth: bool,
    pub is_additive: bool,
    /// Whether its one sprite is drawn afresh for each frame, and so is in no atlas.
    pub is_fresh: bool,
    pub sprites: Vec<Image>,
    pub frames: Vec<Vec<Draw>>,
}

impl Workload {
    fn new(sprites: Vec<Image>, frames: Vec<Vec<Draw>>) -> Self {
        Self {
            size: SCREEN,
            backdrop: Some(PAPER),
            is_smooth: false,
            is_additive: false,
            is_fresh: false,
            sprites,
            frames,
        }
    }

    pub fn make(name: &str, seed: u64) -> Self {
        let random = &mut Random(Dice::new(
            name.bytes().fold(seed, |seed, byte| seed.wrapping_mul(131) + u64::from(byte)),
        ));
        if KERNELS.contains(&name) {
            kernels::make(name, random)
        } else {
            games::make(name, random)
        }
    }

    /// Works something out for each draw of each frame. Peers get to do that before they are timed.
    pub fn plan<T>(&self, mut plan: impl FnMut(&Draw) -> T) -> Vec<Vec<T>> {
        self.frames.iter().map(|draws| draws.iter().map(&mut plan).collect()).collect()
    }

    /// The whole pixels that a peer may draw on instead, since nothing else would show.
    pub fn snapped(&self, draw: &Draw) -> Option<Rect> {
        let is_whole = draw.place().iter().all(|it| it.fract() == 0.0);
        let is_unscaled = matches!(draw.paint, Paint::Sprite(n) if draw.rounded().size() == self.sprites[n].size());
        (draw.is_upright() && (is_whole || !self.is_smooth && is_unscaled)).then(|| draw.rounded())
    }

    /// Whether a peer may be told to copy, and not blend.
    pub fn can_copy(&self, draw: &Draw) -> bool {
        let is_opaque =
            matches!(draw.paint, Paint::Sprite(n) if self.sprites[n].opacity() == Opacity::Opaque);
        is_opaque && draw.alpha == 255 && draw.angle == 0.0 && !self.is_additive
    }

    /// Shelves the sprites as a packer would, beside some of other kinds, and says where each went.
    /// Each has a border of one pixel, into which an opaque one's edge is repeated.
    pub fn atlas(&self) -> (Image, Vec<Rect>) {
        let random = &mut Random(Dice::new(0));
        let others =
            [art::glow(random, 19), art::tile(random, 21, 13), art::figure(random, 23, 17, false)];
        let all: Vec<&Image> = self.sprites.iter().chain(&others).collect();
        let width =
            all.iter().map(|it| it.width() + 2).fold(1024, usize::max).next_power_of_two() as i32;
        let (mut order, mut places) =
            (Vec::from_iter(0..all.len()), vec![Rect::default(); all.len()]);
        order.sort_by_key(|&n| std::cmp::Reverse(all[n].height()));
        let (mut x, mut y, mut bottom) = (0, 0, 0);
        for n in order {
            if x + all[n].size().w + 2 > width {
                (x, y) = (0, bottom);
            }
            places[n] = all[n].size().at(x + 1, y + 1);
            (x, bottom) = (places[n].right() + 1, bottom.max(places[n].bottom() + 1));
        }
        let mut atlas = Image::new(width as usize, bottom as usize).unwrap();
        for (sprite, place) in all.iter().zip(&places) {
            let area = if sprite.opacity() == Opacity::Opaque { place.inset(-1) } else { *place };
            for (y, x) in
                (area.y..area.bottom()).flat_map(|y| (area.x..area.right()).map(move |x| (y, x)))
            {
                atlas.pixels_mut()[(y * width + x) as usize] = sprite.pixel(
                    (x - place.x).clamp(0, place.w - 1) as usize,
                    (y - place.y).clamp(0, place.h - 1) as usize,
                );
            }
        }
        // As it would come from a file.
        let mut png = Vec::new();
        atlas.write_png(&mut png).unwrap();
        (Image::from_png(&png).unwrap(), places)
    }
}

struct Random(Dice);

impl Random {
    fn int(&mut self, range: Range<i32>) -> i32 {
        range.start + self.0.index((range.end - range.start) as usize) as i32
    }

    fn float(&mut self, range: Range<f64>) -> f64 {
        range.start + self.0.roll() * (range.end - range.start)
    }

    fn color(&mut self) -> Color {
        Color::rgb(self.0.bits() as u32 & 0xff_ffff)
    }

    /// A sprite at its own size, somewhere on the screen or partly off it.
    fn place(&mut self, sprites: &[Image], among: Range<usize>) -> Draw {
        let sprite = among.start + self.0.index(among.len());
        let Size { w, h } = sprites[sprite].size();
        Draw::new(
            Paint::Sprite(sprite),
            [self.int(0..SCREEN.w) - w / 2, self.int(0..SCREEN.h) - h / 2, w, h].map(f64::from),
        )
    }

    /// Equal tiles over all of `area`.
    fn tiles(&mut self, sprites: &[Image], among: Range<usize>, area: Rect) -> Vec<Draw> {
        let side = sprites[among.start].width();
        let corners = (area.y..area.bottom())
            .step_by(side)
            .flat_map(|y| (area.x..area.right()).step_by(side).map(move |x| (x, y)));
        corners
            .map(|(x, y)| Draw {
                to: [x, y, side as i32, side as i32].map(f64::from),
                ..self.place(sprites, among.clone())
            })
            .collect()
    }
}
