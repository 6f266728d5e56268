//! The game in its desert. The scenery is drawn in greys, and tinted by the hour's palette.

use std::sync::LazyLock;

use super::camera::Camera;
use super::palette::{Palette, sun_at};
use super::{MOON_Y, SCORE_Y, actors, dino_piece, ending, for_each_score_glyph};
use crate::app::View;
use crate::game::Dice;
use crate::games::dino::art::Pieces;
use crate::games::dino::scenery::DUST_TICKS;
use crate::games::dino::{Art, Dino, Phase, SCREEN};
use crate::raster::{Color, Image, Rect};
use crate::sprites::{DrawList, Font, Sheet, Sprite, theme};

const HORIZON: f64 = 133.0;
/// The rows at which the sky has its zenith's colour and its middle's.
const ZENITH: f64 = -90.0;
const MIDDLE: f64 = 30.0;
/// The height of each flat band of sky or ground.
const BAND: f64 = 6.0;
/// A row that is beyond any window's edge.
const FAR_OFF: f64 = 1e5;
/// The width of the field.
const WIDTH: f64 = SCREEN.w as f64;
/// The stars that fly off a crash last this long.
const BURST_MS: f64 = 700.0;

struct Sprites {
    far_mesas: Sprite,
    near_mesas: Sprite,
    ground_edge: Sprite,
    /// Stones, plants and bones.
    details: [Sprite; 8],
    clouds: [Sprite; 3],
    sun: Sprite,
    dust: [Sprite; 4],
    /// Small, middling and large.
    stars: [Sprite; 3],
    /// The scores' glyphs in white, so that they can be tinted.
    glyphs: [Sprite; 12],
}

static SPRITES: LazyLock<Sprites> = LazyLock::new(|| {
    let sheet = Sheet::embedded(include_bytes!("../../../../assets/desert.png"));
    let whiten = |glyph: &Sprite| {
        let Rect { x, y, w, h } = glyph.source();
        let alpha = |dx: usize, dy: usize| {
            (glyph.image().pixel(x as usize + dx, y as usize + dy) >> 24) as u8
        };
        Sprite::from(
            Image::from_fn(w as usize, h as usize, |x, y| Color::WHITE.with_alpha(alpha(x, y)))
                .expect("a glyph is small"),
        )
    };
    let row = |y, h| sheet.sprite(Rect::new(0, y, SCREEN.w, h));
    Sprites {
        far_mesas: row(0, 44),
        near_mesas: row(44, 30),
        ground_edge: row(74, 10),
        details: sheet.strip(Rect::new(0, 84, 24, 10)),
        clouds: sheet.strip(Rect::new(0, 94, 64, 16)),
        sun: sheet.sprite(Rect::new(192, 84, 40, 40)),
        dust: sheet.strip(Rect::new(0, 110, 24, 10)),
        stars: sheet.strip(Rect::new(96, 110, 5, 5)),
        glyphs: Art::default().pieces.glyphs.each_ref().map(|glyph| whiten(&glyph.day)),
    }
});

struct Painter<'a> {
    list: &'a mut DrawList,
    camera: Camera,
    palette: Palette,
}

pub(super) fn draw(game: &Dino, pieces: &Pieces, view: View<Dino>, list: &mut DrawList) {
    let still = Camera::of(game);
    let camera = view.since_end_ms.map_or(still, |ms| ending::shaken(still, ms.into()));
    let mut painter = Painter { list, camera, palette: Palette::at(game.sky.hour) };
    let travelled = f64::from(game.scenery.travelled);
    // With motion off, only the obstacles and the edge of the path go by.
    let (drift, ticks) =
        if view.motion { (travelled, f64::from(game.scenery.ticks)) } else { (0.0, 0.0) };

    painter.sky();
    painter.stars();
    painter.sun_and_moon(game, pieces);
    painter.clouds(ticks);
    painter.strip(&SPRITES.far_mesas, 89.0, drift * 0.02, painter.palette.far);
    painter.strip(&SPRITES.near_mesas, 103.0, drift * 0.09, painter.palette.near);
    painter.ground();
    painter.strip(&SPRITES.ground_edge, HORIZON, travelled, painter.palette.detail);
    painter.details(drift);
    let dino = (dino_piece(game, pieces), game.runner.x, game.runner.y, 255);
    for (piece, x, y, alpha) in actors(game, pieces, view.ghost).chain([dino]) {
        painter.put(&piece.day, x.into(), y.into(), Color::WHITE, alpha);
    }
    if view.motion {
        painter.dust(game);
    }
    if let Some(ms) = view.since_end_ms.filter(|_| view.motion) {
        painter.burst(game, f64::from(ms) / BURST_MS);
    }

    // Words do not shake.
    painter.camera = still;
    let text = painter.palette.text;
    for_each_score_glyph(game, |glyph, x, alpha| {
        painter.put(&SPRITES.glyphs[glyph], x.into(), score_row(still), text, alpha)
    });
    list.set_alpha(255);
    match game.phase {
        Phase::Waiting => still.write(&Font::new(text), 2, "Press Space to run", 68.0, list),
        Phase::Crashed => ending::draw_card(game, view, still, list),
        _ => {}
    }
}

fn score_row(camera: Camera) -> f64 {
    camera.top().ceil() + f64::from(SCORE_Y)
}

impl Painter<'_> {
    fn put(&mut self, sprite: &Sprite, x: f64, y: f64, tint: Color, alpha: u8) {
        if alpha > 0 {
            self.list.set_tint(tint);
            self.list.set_alpha(alpha);
            self.camera.put(sprite, sprite.size(), x, y, self.list);
        }
    }

    fn band(&mut self, top: f64, bottom: f64, color: Color) {
        let window = self.camera.window();
        self.list.fill(
            Rect::from_edges(0, self.camera.row(top), window.w, self.camera.row(bottom))
                .clipped(window),
            color,
        );
    }

    fn sky(&mut self) {
        let Palette { zenith, middle, horizon, .. } = self.palette;
        self.band(-FAR_OFF, ZENITH, zenith);
        for top in (0..).map(|n| ZENITH + f64::from(n) * BAND).take_while(|&top| top < HORIZON) {
            let y = top + BAND / 2.0;
            let color = if y < MIDDLE {
                zenith.mixed(middle, share(y, ZENITH, MIDDLE))
            } else {
                middle.mixed(horizon, share(y, MIDDLE, HORIZON))
            };
            self.band(top, top + BAND, color);
        }
    }

    /// The dice are the same in every frame, so the stars need no state. Nor do clouds or details.
    fn stars(&mut self) {
        const PIXELS_PER_STAR: f64 = 1500.0;
        const MOST_STARS: usize = 200;
        if self.palette.night == 0 {
            return;
        }
        let (mut dice, left, top) = (Dice::new(7), self.camera.left(), self.camera.top());
        let count = ((WIDTH - left) * (50.0 - top) / PIXELS_PER_STAR) as usize;
        let [small, middling, large] = &SPRITES.stars;
        let sizes = [small, small, middling, small, small, small, middling, large];
        for star in sizes.into_iter().cycle().take(count.min(MOST_STARS)) {
            let x = left + dice.roll() * (WIDTH - left);
            // They thin out towards the horizon.
            let y = top + dice.roll().powi(2) * (44.0 - top);
            let is_by_scores = x >= 420.0 && (-8.0..18.0).contains(&(y - score_row(self.camera)));
            if !is_by_scores {
                self.put(star, x.floor(), y.floor(), Color::WHITE, self.palette.night);
            }
        }
    }

    fn sun_and_moon(&mut self, game: &Dino, pieces: &Pieces) {
        let (Palette { night, sun, .. }, sky) = (self.palette, &game.sky);
        let ((x, y), radius) = (sun_at(sky.hour), f64::from(SPRITES.sun.size().w / 2));
        self.put(&SPRITES.sun, x.round() - radius, y.round() - radius, sun, 255);
        // The sheet has the moon in negative. It rides above the highest pterodactyl.
        let (x, y) = ((sky.moon_x - 90.0).max(sky.moon_x * 0.6), f64::from(MOON_Y) - 24.0);
        self.put(&pieces.moon[sky.moon_phase].night, x, y, Color::WHITE, night);
    }

    /// Clouds at several heights, which drift at speeds of their own.
    fn clouds(&mut self, ticks: f64) {
        let (left, top) = (self.camera.left() - 64.0, self.camera.top());
        let mut dice = Dice::new(11);
        let heights = [30.0, 22.0, 36.0, -4.0, -28.0, -50.0, -85.0, -120.0];
        for (cloud, y) in SPRITES.clouds.iter().cycle().zip(heights) {
            let (start, speed) = (dice.roll() * 2000.0, 0.08 + dice.roll() * 0.17);
            if y + 8.0 > top {
                let x = left + (start - ticks * speed).rem_euclid(760.0 - left);
                self.put(cloud, x, y, self.palette.cloud, 255);
            }
        }
    }

    /// A sprite as wide as the field, tiled sideways and moved left by `distance`.
    fn strip(&mut self, sprite: &Sprite, y: f64, distance: f64, tint: Color) {
        // It begins a little past the right edge, which a shake may bring into view.
        let mut x = WIDTH + 10.0 - (distance + 10.0) % WIDTH;
        while x + WIDTH > self.camera.left() {
            self.put(sprite, x, y, tint, 255);
            x -= WIDTH;
        }
    }

    /// Bands that grow taller and darker as they come nearer.
    fn ground(&mut self) {
        let (Palette { ground, foreground, .. }, edge) = (self.palette, self.camera.bottom());
        let (mut top, mut height) = (HORIZON + 11.0, BAND / 2.0);
        self.band(HORIZON, top, ground);
        while top < edge {
            let bottom = top + height;
            let color = ground.mixed(foreground, share(bottom, HORIZON + 8.0, edge.max(190.0)));
            self.band(top, if bottom < edge { bottom } else { FAR_OFF }, color);
            (top, height) = (bottom, height * 1.25);
        }
    }

    /// One thing on each row of the foreground. Nearer ones pass faster.
    fn details(&mut self, travelled: f64) {
        let (left, edge) = (self.camera.left() - 24.0, self.camera.bottom());
        let mut dice = Dice::new(5);
        for y in (0..40).map(|n| 143.0 + f64::from(n) * 3.5).take_while(|&y| y + 4.0 < edge) {
            let sprite = &SPRITES.details[dice.index(SPRITES.details.len())];
            let (start, distance) = (dice.roll() * 5000.0, travelled * (1.0 + (y - 140.0) / 160.0));
            let x = left + (start - distance).rem_euclid(900.0 - left);
            self.put(sprite, x, y.floor(), self.palette.detail, 255);
        }
    }

    /// A puff at each side of the feet on landing.
    fn dust(&mut self, game: &Dino) {
        if let Some((x, age)) = game.scenery.dust.filter(|_| game.phase != Phase::Crashed) {
            let frame = &SPRITES.dust[age as usize * SPRITES.dust.len() / DUST_TICKS as usize];
            for side in [-2, 22] {
                self.put(frame, f64::from(x + side), 131.0, self.palette.dust, 255);
            }
        }
    }

    /// Stars that fly off the dino's head at a crash, and fall, as `time` goes from 0 to 1.
    fn burst(&mut self, game: &Dino, time: f64) {
        const VELOCITIES: [(i32, i32); 6] =
            [(-34, -44), (-14, -60), (10, -64), (30, -50), (46, -30), (-48, -20)];
        if time >= 1.0 {
            return;
        }
        let [.., star] = &SPRITES.stars;
        for (dx, dy) in VELOCITIES {
            let x = f64::from(game.runner.x + 36) + f64::from(dx) * time;
            let y = f64::from(game.runner.y + 10) + f64::from(dy) * time + 46.0 * time * time;
            self.put(star, x + 1.0, y + 1.0, theme::BACKDROP, 255);
            self.put(star, x, y, theme::ACCENT, 255);
        }
    }
}

/// How far `y` is on the way between two rows, out of 255.
fn share(y: f64, from: f64, to: f64) -> u8 {
    ((y - from) / (to - from) * 255.0) as u8
}
