//! From the game's state to its picture.

mod camera;
mod desert;
mod ending;
mod palette;
mod plain;

use super::art::{Art, LETTER_H, LETTER_I, Piece, Pieces};
use super::runner::Frame;
use super::{Dino, HitBoxes, Kind, Obstacle, Phase};
use crate::app::View;
use crate::raster::Color;
use crate::sprites::DrawList;
use camera::Camera;

const MOON_Y: i32 = 30;
const SCORE_Y: i32 = 10;
const SCORE_RIGHT: i32 = 589;
const GLYPH_STEP: i32 = 11;
/// The room between the high score and the score.
const SCORES_GAP: i32 = 12;
const HIGH_SCORE_ALPHA: u8 = 204;
const GHOST_ALPHA: u8 = 110;
const WING_TICKS: u32 = 10;

pub(super) fn draw(game: &Dino, art: &Art, view: View<Dino>, list: &mut DrawList) {
    let draw = if art.is_plain { plain::draw } else { desert::draw };
    list.scoped(|list| draw(game, &art.pieces, view, list));
}

/// The obstacles and any ghost from back to front, each with its x, y and alpha.
fn actors<'a>(
    game: &'a Dino,
    pieces: &'a Pieces,
    ghost: Option<&Dino>,
) -> impl Iterator<Item = (&'a Piece, i32, i32, u8)> {
    let obstacle = |it: &Obstacle| {
        let piece = match it.kind {
            Kind::Small => &pieces.small_cacti[it.count as usize - 1],
            Kind::Large => &pieces.large_cacti[it.count as usize - 1],
            Kind::Ptero => &pieces.pterodactyl[(it.age / WING_TICKS % 2) as usize],
        };
        (piece, it.x, it.y, 255)
    };
    // A ghost that has crashed is left behind.
    let ghost = ghost.map(|ghost| {
        let behind = game.scenery.travelled.wrapping_sub(ghost.scenery.travelled) as i32;
        (
            &pieces.dino[ghost.runner.frame() as usize],
            ghost.runner.x - behind.max(0),
            ghost.runner.y,
            GHOST_ALPHA,
        )
    });
    game.scenery.passed.iter().chain(game.obstacles()).map(obstacle).chain(ghost)
}

fn dino_piece<'a>(game: &Dino, pieces: &'a Pieces) -> &'a Piece {
    let is_blinking = game.phase == Phase::Waiting && game.blink.is_shut();
    &pieces.dino[if is_blinking { Frame::Blink } else { game.runner.frame() } as usize]
}

/// Hands over each glyph of the scores: its index, its x and its alpha.
fn for_each_score_glyph(game: &Dino, mut put: impl FnMut(usize, i32, u8)) {
    // Five digits or more that end at `right`. It returns where they begin.
    let mut number = |number: u32, right: i32, alpha: u8| {
        let digits = number.max(99_999).ilog10() + 1;
        let left = right - digits as i32 * GLYPH_STEP;
        for n in (0..digits).filter(|_| alpha > 0) {
            put(
                (number / 10_u32.pow(digits - 1 - n) % 10) as usize,
                left + n as i32 * GLYPH_STEP,
                alpha,
            );
        }
        left
    };
    // A score that has blinked off still takes its room.
    let (score, alpha) = game.meter.shown().map_or((game.score(), 0), |shown| (shown, 255));
    let left = number(score, SCORE_RIGHT, alpha);
    let left = number(game.meter.hi, left - SCORES_GAP, HIGH_SCORE_ALPHA);
    put(LETTER_H, left - 3 * GLYPH_STEP, HIGH_SCORE_ALPHA);
    put(LETTER_I, left - 2 * GLYPH_STEP, HIGH_SCORE_ALPHA);
}

/// Pales the picture and outlines every box, lit where they overlap.
pub(super) fn draw_hit_boxes(game: &Dino, list: &mut DrawList) {
    let camera = Camera::of(game);
    list.fill(camera.window(), Color::WHITE.with_alpha(150));
    list.scoped(|list| {
        camera.enter_field(list);
        outline_hit_boxes(game, list);
    });
}

fn outline_hit_boxes(game: &Dino, list: &mut DrawList) {
    let dino = game.runner.hit_boxes();
    let obstacles = || game.obstacles().iter().map(Obstacle::hit_boxes);
    let mut outline = |body: &HitBoxes, other: Option<&HitBoxes>| {
        let near = other.filter(|other| other.outer.overlaps(body.outer));
        list.outline(body.outer, Color::rgb(if near.is_some() { 0xffa000 } else { 0x3d8bff }));
        for inner in body.inner() {
            if near.is_some_and(|other| other.inner().any(|theirs| theirs.overlaps(inner))) {
                list.fill(inner, Color::rgb(0xff0030).with_alpha(170));
            }
            list.outline(inner, Color::BLACK);
        }
    };
    obstacles().for_each(|obstacle| outline(&obstacle, Some(&dino)));
    outline(&dino, obstacles().find(|obstacle| obstacle.outer.overlaps(dino.outer)).as_ref());
}
