//! From the game's state to its picture.

use super::art::{Art, Piece, Pieces};
use super::runner::Frame;
use super::{Dino, HitBoxes, INTRO_TICKS, Kind, Obstacle, Phase, SCREEN};
use crate::raster::{Color, Rect};
use crate::sprites::{Animation, DrawList, Font};

const GROUND_Y: i32 = 127;
const MOON_Y: i32 = 30;
const SCORE_Y: i32 = 10;
const SCORE_RIGHT: i32 = 589;
const GLYPH_STEP: i32 = 11;
const HIGH_SCORE_ALPHA: u8 = 204;
const WINGS: Animation<usize> = Animation { frames: &[0, 1], period: 10 };
/// While waiting, only this much of the world shows.
const STAGE_WIDTH: i32 = 44;

static TITLE: Font = Font::new(Color::rgb(0x24394a));
static HELP: Font = Font::new(Color::rgb(0x6b7a88));

/// Draws pieces as the time of day has them.
struct Painter<'a> {
    list: &'a mut DrawList,
    darkness: u8,
}

impl Painter<'_> {
    fn put(&mut self, piece: &Piece, x: i32, y: i32) {
        self.put_faded(piece, x, y, 255);
    }

    /// At dusk and dawn, the night sprite fades in over the day one.
    fn put_faded(&mut self, piece: &Piece, x: i32, y: i32, alpha: u8) {
        if self.darkness < 255 {
            self.list.set_alpha(alpha);
            self.list.sprite_scaled(&piece.day, piece.size.at(x, y));
        }
        self.list.set_alpha((u16::from(alpha) * u16::from(self.darkness) / 255) as u8);
        self.list.sprite_scaled(&piece.night, piece.size.at(x, y));
        self.list.set_alpha(255);
    }

    /// Draws five digits or more that end at `right`, and returns where they begin.
    fn number(&mut self, pieces: &Pieces, number: u32, right: i32, alpha: u8) -> i32 {
        let digits = number.max(99_999).ilog10() + 1;
        let left = right - digits as i32 * GLYPH_STEP;
        for n in 0..digits {
            let digit = number / 10_u32.pow(digits - 1 - n) % 10;
            self.put_faded(
                &pieces.glyphs[digit as usize],
                left + n as i32 * GLYPH_STEP,
                SCORE_Y,
                alpha,
            );
        }
        left
    }
}

fn darkness(game: &Dino) -> u8 {
    (ease([0.65, 0.05, 0.36, 1.0], game.sky.dusk()) * 255.0 + 0.5) as u8
}

/// The colour behind everything.
pub(super) fn paper(game: &Dino) -> Color {
    Color::rgb(0x010101 * u32::from(255 - darkness(game)))
}

pub(super) fn draw(game: &Dino, Art(pieces): &Art, list: &mut DrawList) {
    list.fill(SCREEN.at(0, 0), paper(game));
    let painter = &mut Painter { list, darkness: darkness(game) };
    for strip in game.scenery.ground {
        painter.put(&pieces.ground[usize::from(strip.bumpy)], strip.x, GROUND_Y);
    }
    draw_night_sky(game, pieces, painter);
    for cloud in game.scenery.clouds.iter().rev() {
        painter.put(&pieces.cloud, cloud.x, cloud.y);
    }
    for obstacle in game.obstacles() {
        painter.put(obstacle_piece(obstacle, pieces), obstacle.x, obstacle.y);
    }
    draw_scores(game, pieces, painter);
    draw_curtain(game, painter.list);

    let blinking = game.phase == Phase::Waiting && game.blink.is_shut();
    let frame = if blinking { Frame::Blink } else { game.runner.frame() };
    painter.put(&pieces.dino[frame as usize], game.runner.x, game.runner.y);

    if game.phase == Phase::Crashed {
        painter.put(&pieces.game_over, 205, 42);
        painter.put(&pieces.restart, (SCREEN.w - pieces.restart.size.w) / 2, 75);
    }
}

fn obstacle_piece<'a>(obstacle: &Obstacle, pieces: &'a Pieces) -> &'a Piece {
    match obstacle.kind {
        Kind::Small => &pieces.small_cacti[obstacle.count as usize - 1],
        Kind::Large => &pieces.large_cacti[obstacle.count as usize - 1],
        Kind::Ptero => &pieces.pterodactyl[WINGS.frame_after(obstacle.moves)],
    }
}

fn draw_night_sky(Dino { sky, .. }: &Dino, pieces: &Pieces, painter: &mut Painter) {
    let alpha = (sky.glow * 255.0) as u8;
    for (piece, (x, y)) in pieces.stars.iter().zip(sky.stars) {
        painter.put_faded(piece, x as i32, y, alpha);
    }
    painter.put_faded(&pieces.moon[sky.moon_phase], sky.moon_x as i32, MOON_Y, alpha);
}

fn draw_scores(game: &Dino, pieces: &Pieces, painter: &mut Painter) {
    // A score that has blinked off still takes its room.
    let (score, alpha) = game.meter.shown().map_or((game.score(), 0), |shown| (shown, 255));
    let left = painter.number(pieces, score, SCORE_RIGHT, alpha);
    let left = painter.number(pieces, game.meter.hi, left - 12, HIGH_SCORE_ALPHA);
    for (glyph, steps_back) in pieces.glyphs[10..].iter().zip([3, 2]) {
        painter.put_faded(glyph, left - steps_back * GLYPH_STEP, SCORE_Y, HIGH_SCORE_ALPHA);
    }
}

/// Hides all but the dino's own patch of ground, until the intro draws it back.
fn draw_curtain(game: &Dino, list: &mut DrawList) {
    let opened = match game.phase {
        Phase::Waiting | Phase::Starting => 0.0,
        Phase::Intro => {
            ease([0.0, 0.0, 0.58, 1.0], f64::from(game.phase_ticks) / f64::from(INTRO_TICKS))
        }
        Phase::Running | Phase::Crashed => return,
    };
    let edge = STAGE_WIDTH + (opened * f64::from(SCREEN.w - STAGE_WIDTH)) as i32;
    list.fill(Rect::from_edges(edge, 0, SCREEN.w, SCREEN.h), paper(game));
    if game.phase == Phase::Waiting {
        TITLE.draw_centered(list, "Press Space to run", Rect::new(0, 52, SCREEN.w, 12));
        let help = "Space or Up: jump      Down: duck      P: pause      Esc: menu";
        HELP.draw_centered(list, help, Rect::new(0, 72, SCREEN.w, 12));
    }
}

/// CSS's `cubic-bezier(x1, y1, x2, y2)`: how far along a change is, at a `time` from 0 to 1.
fn ease([x1, y1, x2, y2]: [f64; 4], time: f64) -> f64 {
    if time <= 0.0 || time >= 1.0 {
        return time.clamp(0.0, 1.0);
    }
    let curve = |a: f64, b: f64, t: f64| 3.0 * (1.0 - t) * t * ((1.0 - t) * a + t * b) + t * t * t;
    let (mut t, mut step) = (0.5, 0.25);
    for _ in 0..16 {
        t += if curve(x1, x2, t) < time { step } else { -step };
        step /= 2.0;
    }
    curve(y1, y2, t)
}

/// Pales the picture and outlines every box, lit where they overlap.
pub(super) fn draw_hit_boxes(game: &Dino, list: &mut DrawList) {
    list.fill(SCREEN.at(0, 0), paper(game).with_alpha(130));
    let dino = game.runner.hit_boxes();
    let obstacles = || game.obstacles().iter().map(Obstacle::hit_boxes);
    let ink = Color::rgb(0x010101 * u32::from(darkness(game)));
    let mut outline = |body: &HitBoxes, other: Option<&HitBoxes>| {
        let near = other.filter(|other| other.outer.overlaps(body.outer));
        list.outline(body.outer, Color::rgb(if near.is_some() { 0xffa000 } else { 0x3d8bff }));
        for inner in body.inner() {
            if near.is_some_and(|other| other.inner().any(|theirs| theirs.overlaps(inner))) {
                list.fill(inner, Color::rgb(0xff0030).with_alpha(170));
            }
            list.outline(inner, ink);
        }
    };
    obstacles().for_each(|obstacle| outline(&obstacle, Some(&dino)));
    outline(&dino, obstacles().find(|obstacle| obstacle.outer.overlaps(dino.outer)).as_ref());
}
