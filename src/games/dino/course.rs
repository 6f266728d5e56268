//! The obstacles: when they appear, and how they move.

use serde::Serialize;

use super::{SCREEN, pace::Pace, round};
use crate::game::Dice;
use crate::raster::{Rect, Size};

/// A kind of obstacle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Kind {
    /// A small cactus.
    Small,
    /// A large cactus.
    Large,
    /// A pterodactyl.
    Ptero,
}

impl Kind {
    /// The size of one of them.
    pub const fn unit(self) -> Size {
        match self {
            Self::Small => Size::new(17, 35),
            Self::Large => Size::new(25, 50),
            Self::Ptero => Size::new(46, 40),
        }
    }
}

/// A pterodactyl, or a group of cacti.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Obstacle {
    /// What it is.
    pub kind: Kind,
    /// How many stand side by side: 1 to 3.
    pub count: i32,
    /// The left of its sprite.
    pub x: i32,
    /// The top of its sprite.
    pub y: i32,
    /// Added to the game's speed.
    #[serde(skip)]
    drift: f64,
    /// The open ground that must follow it.
    #[serde(skip)]
    gap: i32,
    /// The ticks since it appeared.
    #[serde(skip)]
    pub(super) age: u32,
}

impl Obstacle {
    /// Where its sprite is.
    pub fn bounds(&self) -> Rect {
        let unit = self.kind.unit();
        Rect::new(self.x, self.y, unit.w * self.count, unit.h)
    }

    pub(super) fn advance(&mut self, speed: f64) {
        self.x -= (speed + self.drift) as i32;
        self.age += 1;
    }
}

#[derive(Clone, Debug)]
pub(super) struct Course {
    dice: Dice,
    /// How often the dice have been rolled: the first thing to compare when two runs diverge.
    pub rolls: u32,
    obstacles: Vec<Obstacle>,
    last_two_kinds: [Option<Kind>; 2],
}

impl Course {
    pub fn new(seed: u64) -> Self {
        let obstacles = Vec::with_capacity(8);
        Self { dice: Dice::new(seed), rolls: 0, obstacles, last_two_kinds: [None; 2] }
    }

    pub fn obstacles(&self) -> &[Obstacle] {
        &self.obstacles
    }

    pub fn restart(&mut self) {
        self.obstacles.clear();
    }

    pub fn advance(&mut self, speed: f64, pace: &Pace) {
        self.obstacles.iter_mut().for_each(|obstacle| obstacle.advance(speed));
        self.obstacles.retain(|obstacle| obstacle.bounds().right() > 0);
        if self.obstacles.last().is_none_or(|last| last.bounds().right() + last.gap < SCREEN.w) {
            let obstacle = self.spawn(speed, pace);
            self.obstacles.push(obstacle);
        }
    }

    /// The dice, for exactly one roll.
    fn dice(&mut self) -> &mut Dice {
        self.rolls += 1;
        &mut self.dice
    }

    /// No kind comes three times running.
    fn choose_kind(&mut self, speed: f64, pace: &Pace) -> Kind {
        loop {
            let kind = [Kind::Small, Kind::Large, Kind::Ptero][self.dice().index(3)];
            let too_early = kind == Kind::Ptero && speed < pace.pterodactyls_from_speed;
            if !too_early && self.last_two_kinds != [Some(kind); 2] {
                self.last_two_kinds = [self.last_two_kinds[1], Some(kind)];
                return kind;
            }
        }
    }

    fn spawn(&mut self, speed: f64, pace: &Pace) -> Obstacle {
        let kind = self.choose_kind(speed, pace);
        // Chrome rolls for this even where it has no use for it.
        let group = self.dice().int(1, 3);
        let (count, y, drift, base_gap) = match kind {
            Kind::Small => (group, 105, 0.0, 72.0),
            Kind::Large if speed < pace.large_groups_from_speed => (1, 90, 0.0, 72.0),
            Kind::Large => (group, 90, 0.0, 72.0),
            Kind::Ptero => {
                let heights = pace.pterodactyl_heights;
                let y = heights[self.dice().index(heights.len())];
                (1, y, if self.dice().roll() > 0.5 { 0.8 } else { -0.8 }, 90.0)
            }
        };
        let least_gap =
            round(f64::from(kind.unit().w * count) * speed + base_gap * pace.gap_factor);
        let gap = self.dice().int(least_gap, round(f64::from(least_gap) * 1.5));
        Obstacle { kind, count, x: SCREEN.w + kind.unit().w, y, drift, gap, age: 0 }
    }
}
