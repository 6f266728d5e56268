//! The game as Chromium draws it: on blank paper, with night as its negative.

use super::camera::Camera;
use super::{MOON_Y, SCORE_Y, actors, dino_piece, for_each_score_glyph};
use crate::app::View;
use crate::games::dino::art::{Piece, Pieces};
use crate::games::dino::runner::STANDING_SIZE;
use crate::games::dino::{Dino, INTRO_TICKS, Phase, SCREEN};
use crate::raster::{Color, Rect};
use crate::sprites::{DrawList, Font};

const GROUND_Y: i32 = 127;
/// While waiting, only this much of the world shows.
const STAGE_WIDTH: i32 = STANDING_SIZE.w;
/// Chromium's curves for [`ease`], at dusk and in the intro.
const DUSK_CURVE: [f64; 4] = [0.65, 0.05, 0.36, 1.0];
const INTRO_CURVE: [f64; 4] = [0.0, 0.0, 0.58, 1.0];

/// Draws pieces as the time of day has them.
struct Painter<'a> {
    list: &'a mut DrawList,
    camera: Camera,
    darkness: u8,
}

impl Painter<'_> {
    /// At dusk and dawn, the night sprite fades in over the day one.
    fn put(&mut self, piece: &Piece, x: i32, y: i32, alpha: u8) {
        let night = (u16::from(alpha) * u16::from(self.darkness) / 255) as u8;
        for (sprite, alpha) in
            [(&piece.day, if self.darkness < 255 { alpha } else { 0 }), (&piece.night, night)]
        {
            if alpha > 0 {
                self.list.set_alpha(alpha);
                self.camera.put(sprite, piece.size, x.into(), y.into(), self.list);
            }
        }
        self.list.set_alpha(255);
    }

    fn scenery(&mut self, game: &Dino, pieces: &Pieces) {
        let (sky, left) = (&game.sky, self.camera.left());
        for strip in game.scenery.ground {
            // In a wide window the pair of strips repeats to the left.
            let laps = (0..).map(|lap| strip.x - lap * 2 * SCREEN.w);
            for x in laps.take_while(|&x| f64::from(x + SCREEN.w) > left) {
                self.put(&pieces.ground[usize::from(strip.bumpy)], x, GROUND_Y, 255);
            }
        }
        let glow = (sky.glow * 255.0) as u8;
        for (star, (x, y)) in pieces.stars.iter().zip(sky.stars) {
            self.put(star, x as i32, y, glow);
        }
        self.put(&pieces.moon[sky.moon_phase], sky.moon_x as i32, MOON_Y, glow);
        for cloud in game.scenery.clouds.iter().rev() {
            self.put(&pieces.cloud, cloud.x, cloud.y, 255);
        }
    }
}

pub(super) fn draw(game: &Dino, pieces: &Pieces, view: View<Dino>, list: &mut DrawList) {
    let darkness = (ease(DUSK_CURVE, game.sky.dusk()) * 255.0 + 0.5) as u8;
    let (camera, paper) = (Camera::of(game), Color::WHITE.mixed(Color::BLACK, darkness));
    list.fill(camera.window(), paper);
    let mut painter = Painter { list, camera, darkness };
    painter.scenery(game, pieces);
    for (piece, x, y, alpha) in actors(game, pieces, view.ghost) {
        painter.put(piece, x, y, alpha);
    }
    for_each_score_glyph(game, |glyph, x, alpha| {
        painter.put(&pieces.glyphs[glyph], x, SCORE_Y, alpha)
    });
    draw_curtain(game, camera, paper, painter.list);
    painter.put(dino_piece(game, pieces), game.runner.x, game.runner.y, 255);
    if game.phase == Phase::Crashed {
        painter.put(&pieces.game_over, 205, 42, 255);
        painter.put(&pieces.restart, (SCREEN.w - pieces.restart.size.w) / 2, 75, 255);
    }
}

/// Hides all but the dino's own patch of ground, until the intro draws it back.
fn draw_curtain(game: &Dino, camera: Camera, paper: Color, list: &mut DrawList) {
    let opened = match game.phase {
        Phase::Waiting | Phase::Starting => 0.0,
        Phase::Intro => ease(INTRO_CURVE, f64::from(game.phase_ticks) / f64::from(INTRO_TICKS)),
        Phase::Running | Phase::Crashed => return,
    };
    let (edge, window) =
        (STAGE_WIDTH + (opened * f64::from(SCREEN.w - STAGE_WIDTH)) as i32, camera.window());
    list.fill(Rect::from_edges(camera.column(edge.into()), 0, window.w, window.h), paper);
    if game.phase == Phase::Waiting {
        camera.write(&Font::new(Color::rgb(0x24394a)), 1, "Press Space to run", 58.0, list);
    }
}

/// CSS's `cubic-bezier(x1, y1, x2, y2)`: how far along a change is, at a `time` from 0 to 1.
fn ease([x1, y1, x2, y2]: [f64; 4], time: f64) -> f64 {
    if time <= 0.0 || time >= 1.0 {
        return time.clamp(0.0, 1.0);
    }
    let curve = |a: f64, b: f64, t: f64| 3.0 * (1.0 - t) * t * ((1.0 - t) * a + t * b) + t * t * t;
    // Bisection finds where the curve has that time.
    let (mut t, mut step) = (0.5, 0.25);
    for _ in 0..16 {
        t += if curve(x1, x2, t) < time { step } else { -step };
        step /= 2.0;
    }
    curve(y1, y2, t)
}
