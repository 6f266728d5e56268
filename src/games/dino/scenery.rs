//! The ground and the clouds.

use super::SCREEN;
use crate::game::Dice;

pub(super) const CLOUD_WIDTH: i32 = 46;
const MAX_CLOUDS: usize = 6;

/// One of two strips of ground, each as wide as the screen, that leapfrog each other.
#[derive(Clone, Copy, Debug)]
pub(super) struct Strip {
    pub x: i32,
    pub bumpy: bool,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Cloud {
    pub x: i32,
    pub y: i32,
    /// How far it must travel before another can follow.
    gap: i32,
}

#[derive(Clone, Debug)]
pub(super) struct Scenery {
    dice: Dice,
    pub ground: [Strip; 2],
    /// Oldest first.
    pub clouds: Vec<Cloud>,
}

impl Scenery {
    pub fn new(seed: u64) -> Self {
        let ground = [Strip { x: 0, bumpy: false }, Strip { x: SCREEN.w, bumpy: true }];
        let mut scenery =
            Self { dice: Dice::new(seed), ground, clouds: Vec::with_capacity(MAX_CLOUDS) };
        scenery.add_cloud();
        scenery
    }

    pub fn advance(&mut self, speed: f64) {
        for strip in &mut self.ground {
            strip.x -= speed as i32;
            if strip.x <= -SCREEN.w {
                *strip = Strip { x: strip.x + 2 * SCREEN.w, bumpy: self.dice.roll() > 0.5 };
            }
        }
        self.clouds.iter_mut().for_each(|cloud| cloud.x -= 1);
        self.maybe_add_cloud();
        self.clouds.retain(|cloud| cloud.x + CLOUD_WIDTH > 0);
    }

    pub fn restart(&mut self) {
        (self.ground[0].x, self.ground[1].x) = (0, SCREEN.w);
        self.maybe_add_cloud();
    }

    fn maybe_add_cloud(&mut self) {
        let room = self.clouds.last().is_none_or(|newest| SCREEN.w - newest.x > newest.gap);
        if self.clouds.len() < MAX_CLOUDS && room && self.dice.roll() < 0.5 {
            self.add_cloud();
        }
    }

    fn add_cloud(&mut self) {
        let gap = self.dice.int(100, 400);
        self.clouds.push(Cloud { x: SCREEN.w, y: self.dice.int(30, 71), gap });
    }
}
