//! The game in its desert. The scenery is drawn in greys, and tinted by the hour's palette.

use std::sync::LazyLock;

use super::camera::Camera;
use super::palette::Palette;
use super::{MOON_Y, SCORE_Y, actors, dino_piece, for_each_score_glyph};
use crate::app::View;
use crate::game::{Dice, Score};
use crate::games::dino::art::Pieces;
use crate::games::dino::scenery::DUST_TICKS;
use crate::games::dino::{Art, Dino, Phase, SCREEN};
use crate::raster::{Color, Image, Rect, Size};
use crate::sprites::{DrawList, Font, Sheet, Sprite, theme};

const HORIZON: f64 = 133.0;
/// The rows at which the sky has its zenith's colour and its middle's.
const ZENITH: f64 = -90.0;
const MIDDLE: f64 = 30.0;
/// The height of each flat band of sky or ground.
const BAND: f64 = 6.0;
const SHAKE_MS: f64 = 360.0;

struct Scenery {
    /// The far mesas, the near ones, and the edge of the path.
    strips: [Sprite; 3],
    details: [Sprite; 8],
    clouds: [Sprite; 3],
    sun: Sprite,
    dust: [Sprite; 4],
    stars: [Sprite; 3],
    /// The scores' glyphs in white, so that they can be tinted.
    glyphs: [Sprite; 12],
}

static SCENERY: LazyLock<Scenery> = LazyLock::new(|| {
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
    Scenery {
        strips: [(0, 44), (44, 30), (74, 10)]
            .map(|(y, h)| sheet.sprite(Rect::new(0, y, SCREEN.w, h))),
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
    let camera = view.since_end_ms.map_or(still, |ms| shaken(still, ms.into()));
    let mut painter = Painter { list, camera, palette: Palette::at(game.sky.hour) };
    let travelled = f64::from(game.scenery.travelled);
    // With motion off, all that is far away stands still.
    let (drift, ticks) =
        if view.motion { (travelled, f64::from(game.scenery.ticks)) } else { (0.0, 0.0) };

    painter.sky();
    painter.heavens(game, pieces);
    painter.clouds(ticks);
    painter.strip(0, 89.0, drift * 0.02, painter.palette.far);
    painter.strip(1, 103.0, drift * 0.09, painter.palette.near);
    painter.ground(travelled, view.motion);
    for (piece, x, y, alpha) in actors(game, pieces, view.ghost).chain([(
        dino_piece(game, pieces),
        game.runner.x,
        game.runner.y,
        255,
    )]) {
        painter.put(&piece.day, x.into(), y.into(), Color::WHITE, alpha);
    }
    if view.motion {
        painter.dust(game, view.since_end_ms);
    }

    painter.camera = still;
    let text = painter.palette.text;
    for_each_score_glyph(game, |glyph, x, alpha| {
        painter.put(&SCENERY.glyphs[glyph], x.into(), score_row(still), text, alpha)
    });
    list.set_alpha(255);
    match game.phase {
        Phase::Waiting => still.write(&Font::new(text), 2, "Press Space to run", 68.0, list),
        Phase::Crashed => draw_result(game, view, still, list),
        _ => {}
    }
}

fn score_row(camera: Camera) -> f64 {
    camera.top().ceil() + f64::from(SCORE_Y)
}

/// A jolt that dies away.
fn shaken(camera: Camera, ms: f64) -> Camera {
    const JOLTS: [(f64, f64); 8] = [
        (-4.0, 2.0),
        (4.0, -1.0),
        (-3.0, -2.0),
        (3.0, 1.0),
        (-2.0, 1.0),
        (1.0, -1.0),
        (-1.0, 0.0),
        (1.0, 0.0),
    ];
    JOLTS
        .get((ms / SHAKE_MS * JOLTS.len() as f64) as usize)
        .map_or(camera, |&(dx, dy)| camera.shaken(dx, dy))
}

/// A card in the sky, clear of the dino and what it hit.
fn draw_result(game: &Dino, view: View<Dino>, camera: Camera, list: &mut DrawList) {
    let score = Score::Points(game.score());
    let line = match view.record {
        Some(ghost) if view.ghost.is_some() && score.beats(ghost) => {
            crate::text!("{score} points: you beat your ghost's {ghost}!")
        }
        Some(ghost) if view.ghost.is_some() => {
            crate::text!("{score} points. Your ghost made {ghost}")
        }
        _ if view.watching || !view.ranked => crate::text!("{score} points"),
        Some(best) if !score.beats(best) => crate::text!("{score} points. Your best is {best}"),
        _ => crate::text!("{score} points: a new high score!"),
    };
    list.scoped(|list| {
        list.translate((camera.window().w / 2).into(), camera.row(52.0).into());
        list.scale(camera.zoom().into(), camera.zoom().into());
        let card = Rect::default().centered(Size::new(theme::TEXT.width(&line).max(110) + 24, 44));
        theme::rounded(list, card.inset(-1), theme::ACCENT);
        theme::rounded(list, card, theme::BACKDROP);
        theme::BRIGHT.scaled(2).draw_centered(list, "Game over", Rect { h: 28, ..card });
        theme::TEXT.draw_centered(list, &line, Rect { y: card.y + 26, h: 14, ..card });
    });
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
        self.band(-1e5, ZENITH, zenith);
        for top in (0..).map(|n| ZENITH + f64::from(n) * BAND).take_while(|&top| top < HORIZON) {
            let (y, share) = (top + BAND / 2.0, |y: f64, from: f64, to: f64| {
                ((y - from) / (to - from) * 255.0) as u8
            });
            let color = if y < MIDDLE {
                zenith.mixed(middle, share(y, ZENITH, MIDDLE))
            } else {
                middle.mixed(horizon, share(y, MIDDLE, HORIZON))
            };
            self.band(top, top + BAND, color);
        }
    }

    /// The stars, the sun and the moon.
    fn heavens(&mut self, game: &Dino, pieces: &Pieces) {
        let Palette { night, sun, sun_at: (sun_x, sun_y), .. } = self.palette;
        let (mut dice, left, top) = (Dice::new(7), self.camera.left(), self.camera.top());
        let count = if night > 0 {
            ((600.0 - left) * (50.0 - top) / 1500.0).min(200.0) as usize
        } else {
            0
        };
        for n in 0..count {
            let (x, y) =
                (left + dice.roll() * (600.0 - left), top + dice.roll().powi(2) * (44.0 - top));
            // The scores need a clear sky.
            if x < 420.0 || !(-8.0..18.0).contains(&(y - score_row(self.camera))) {
                self.put(
                    &SCENERY.stars[[0, 0, 1, 0, 0, 0, 1, 2][n % 8]],
                    x.floor(),
                    y.floor(),
                    Color::WHITE,
                    night,
                );
            }
        }
        self.put(&SCENERY.sun, sun_x.round() - 20.0, sun_y.round() - 20.0, sun, 255);
        // The sheet has the moon in negative. It rides above the highest pterodactyl.
        let moon = &pieces.moon[game.sky.moon_phase].night;
        self.put(
            moon,
            (game.sky.moon_x - 90.0).max(game.sky.moon_x * 0.6),
            f64::from(MOON_Y) - 24.0,
            Color::WHITE,
            night,
        );
    }

    /// Clouds at several heights, which drift at speeds of their own.
    fn clouds(&mut self, ticks: f64) {
        let (left, top) = (self.camera.left() - 64.0, self.camera.top());
        let mut dice = Dice::new(11);
        for (n, y) in [30.0, 22.0, 36.0, -4.0, -28.0, -50.0, -85.0, -120.0].into_iter().enumerate()
        {
            let (start, speed) = (dice.roll() * 2000.0, 0.08 + dice.roll() * 0.17);
            if y + 8.0 > top {
                let x = left + (start - ticks * speed).rem_euclid(760.0 - left);
                self.put(&SCENERY.clouds[n % 3], x, y, self.palette.cloud, 255);
            }
        }
    }

    /// One of the strips that tile sideways, moved left by `distance`.
    fn strip(&mut self, index: usize, y: f64, distance: f64, tint: Color) {
        let width = f64::from(SCREEN.w);
        let mut x = width + 10.0 - (distance + 10.0) % width;
        while x + width > self.camera.left() {
            self.put(&SCENERY.strips[index], x, y, tint, 255);
            x -= width;
        }
    }

    fn ground(&mut self, travelled: f64, motion: bool) {
        let Palette { ground, foreground, detail, .. } = self.palette;
        let bottom = self.camera.bottom().max(190.0);
        self.band(HORIZON, HORIZON + 11.0, ground);
        let (mut top, mut height) = (HORIZON + 11.0, BAND / 2.0);
        while top < self.camera.bottom() {
            let share = ((top + height - HORIZON - 8.0) / (bottom - HORIZON - 8.0)).min(1.0);
            self.band(
                top,
                if top + height < self.camera.bottom() { top + height } else { 1e5 },
                ground.mixed(foreground, (share * 255.0) as u8),
            );
            (top, height) = (top + height, height * 1.25);
        }
        self.strip(2, HORIZON, travelled, detail);

        // Nearer things pass faster.
        let (mut dice, left) = (Dice::new(5), self.camera.left() - 24.0);
        for y in (0..40)
            .map(|n| 143.0 + f64::from(n) * 3.5)
            .take_while(|&y| y + 4.0 < self.camera.bottom())
            .collect::<arrayvec::ArrayVec<_, 40>>()
        {
            let (sprite, start) = (&SCENERY.details[dice.index(8)], dice.roll() * 5000.0);
            let distance = if motion { travelled * (1.0 + (y - 140.0) / 160.0) } else { 0.0 };
            self.put(
                sprite,
                left + (start - distance).rem_euclid(900.0 - left),
                y.floor(),
                detail,
                255,
            );
        }
    }

    /// A puff at each side of the feet on landing, and a burst of stars at a crash.
    fn dust(&mut self, game: &Dino, since_crash_ms: Option<u32>) {
        if let Some((x, age)) = game.scenery.dust.filter(|_| game.phase != Phase::Crashed) {
            let frame = &SCENERY.dust[(age * 4 / DUST_TICKS) as usize];
            [-2, 22].into_iter().for_each(|side| {
                self.put(frame, f64::from(x + side), 131.0, self.palette.dust, 255)
            });
        }
        let Some(time) = since_crash_ms.map(|ms| f64::from(ms) / 700.0).filter(|&time| time < 1.0)
        else {
            return;
        };
        let (x, y) = (f64::from(game.runner.x + 36), f64::from(game.runner.y + 10));
        for (dx, dy) in [
            (-34.0, -44.0),
            (-14.0, -60.0),
            (10.0, -64.0),
            (30.0, -50.0),
            (46.0, -30.0),
            (-48.0, -20.0),
        ] {
            let (x, y) = (x + dx * time, y + dy * time + 46.0 * time * time);
            self.put(&SCENERY.stars[2], x + 1.0, y + 1.0, theme::BACKDROP, 255);
            self.put(&SCENERY.stars[2], x, y, theme::ACCENT, 255);
        }
    }
}
