//! The ground, the clouds and the dust. None of it touches the rules.

use arrayvec::ArrayVec;

use super::{Obstacle, SCREEN};
use crate::game::Dice;

pub(super) const CLOUD_WIDTH: i32 = 46;
const MAX_CLOUDS: usize = 6;
pub(super) const DUST_TICKS: u32 = 16;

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
    /// How far the world has gone by in this life, in whole pixels.
    pub travelled: u32,
    /// The ticks for which it has moved, which the desert's clouds drift by.
    pub ticks: u32,
    /// Where a puff of dust is, and its age.
    pub dust: Option<(i32, u32)>,
    /// Obstacles that have left the field, which a very wide window still shows.
    pub passed: ArrayVec<Obstacle, 6>,
}

impl Scenery {
    pub fn new(seed: u64) -> Self {
        let ground = [Strip { x: 0, bumpy: false }, Strip { x: SCREEN.w, bumpy: true }];
        let (dice, clouds) = (Dice::new(seed), Vec::with_capacity(MAX_CLOUDS));
        let mut scenery = Self {
            dice,
            ground,
            clouds,
            travelled: 0,
            ticks: 0,
            dust: None,
            passed: ArrayVec::new(),
        };
        scenery.add_cloud();
        scenery
    }

    pub fn advance(&mut self, speed: f64) {
        (self.travelled, self.ticks) = (self.travelled.wrapping_add(speed as u32), self.ticks + 1);
        self.dust.iter_mut().for_each(|(x, _)| *x -= speed as i32 / 2);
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

    /// Ages the dust by a tick, or raises more where the dino has landed.
    pub fn raise_dust(&mut self, landed_at: Option<i32>) {
        let older = self.dust.map(|(x, age)| (x, age + 1)).filter(|&(_, age)| age < DUST_TICKS);
        self.dust = landed_at.map(|x| (x, 0)).or(older);
    }

    /// Takes over the `first` obstacle, if this tick will take it off the field.
    pub fn note_leaving(&mut self, first: Option<&Obstacle>, speed: f64) {
        self.passed.iter_mut().for_each(|obstacle| obstacle.advance(speed));
        let Some(mut first) = first.copied() else { return };
        first.advance(speed);
        if first.bounds().right() <= 0 {
            if self.passed.is_full() {
                self.passed.remove(0);
            }
            self.passed.push(first);
        }
    }

    pub fn restart(&mut self) {
        (self.travelled, self.dust) = (0, None);
        self.passed.clear();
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
