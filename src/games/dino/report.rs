//! The state that `replay --trace` and `--json` print.

use serde::Serialize;

use super::{Dino, Obstacle, Phase, Runner};

#[derive(Serialize)]
pub(super) struct Report<'a> {
    phase: Phase,
    score: u32,
    hi: u32,
    speed: f64,
    dino: &'a Runner,
    obstacles: &'a [Obstacle],
    night: bool,
    rolls: u32,
}

impl<'a> Report<'a> {
    pub fn of(game: &'a Dino) -> Self {
        Self {
            phase: game.phase,
            score: game.score(),
            hi: game.meter.hi,
            speed: game.speed,
            dino: &game.runner,
            obstacles: game.obstacles(),
            night: game.is_night(),
            rolls: game.course.rolls,
        }
    }
}
