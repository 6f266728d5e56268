//! The rules.

use std::f64::consts::TAU;

use blitcade::game::{Dice, Game, Record, Score, Seeded, Signal};
use blitcade::raster::Size;
use blitcade::sprites::DrawList;
use serde::{Deserialize, Serialize};

use super::view::{self, Art};

pub const FIELD: Size = Size::new(400, 256);
pub const FLASH_TICKS: u32 = 10;
pub const SPARK_TICKS: u32 = 36;
const SHOT_TICKS: u32 = 90;
const TICKS_BETWEEN_SHOTS: u32 = 8;
const TICKS_BETWEEN_ENEMIES: u32 = 70;
/// The hits that the ship, or an enemy, can take.
const HEALTH: u32 = 3;

#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Control {
    Left,
    Right,
    Thrust,
    Fire,
    /// Every one of them, to let go when the window loses the focus.
    All,
}

/// Anything that flies. At an angle of 0 it points up.
#[derive(Clone, Copy, Default)]
pub struct Body {
    pub at: [f64; 2],
    pub speed: [f64; 2],
    pub angle: f64,
    pub age: u32,
    pub health: u32,
    /// The ticks left of the flash from a hit.
    pub flash: u32,
}

impl Body {
    /// Sped up in the way that it points.
    fn pushed(mut self, by: f64) -> Self {
        self.speed = [self.speed[0] + self.angle.sin() * by, self.speed[1] - self.angle.cos() * by];
        self
    }

    /// One tick, after which it keeps this share of its speed.
    fn fly(&mut self, kept: f64) {
        self.at = [0, 1].map(|axis| self.at[axis] + self.speed[axis]);
        self.speed = self.speed.map(|it| it * kept);
        self.age += 1;
        self.flash = self.flash.saturating_sub(1);
    }

    fn is_within(&self, reach: f64, other: &Self) -> bool {
        (self.at[0] - other.at[0]).hypot(self.at[1] - other.at[1]) < reach
    }
}

#[derive(Clone)]
pub struct Shooter {
    dice: Dice,
    /// In the order of `Control`.
    held: [bool; 4],
    pub seed: u64,
    pub ship: Body,
    pub enemies: Vec<Body>,
    pub shots: Vec<Body>,
    pub sparks: Vec<Body>,
    pub score: u32,
}

impl Shooter {
    fn explode(&mut self, at: [f64; 2]) {
        for _ in 0..24 {
            let spark = Body { at, angle: self.dice.roll() * TAU, ..Body::default() };
            self.sparks.push(spark.pushed(self.dice.roll() * 2.6));
        }
    }

    fn steer(&mut self) {
        let [left, right, thrust, fire] = self.held;
        self.ship.angle += 0.07 * (f64::from(right) - f64::from(left));
        self.ship = self.ship.pushed(0.1 * f64::from(thrust));
        self.ship.at = [
            self.ship.at[0].clamp(0.0, FIELD.w.into()),
            self.ship.at[1].clamp(0.0, FIELD.h.into()),
        ];
        if fire && self.ship.age.is_multiple_of(TICKS_BETWEEN_SHOTS) {
            self.shots.push(Body { age: 0, ..self.ship }.pushed(5.0));
        }
    }

    /// It starts just above or below the field.
    fn add_enemy(&mut self) {
        let x = self.dice.roll() * f64::from(FIELD.w);
        let y = [-16.0, f64::from(FIELD.h) + 16.0][self.dice.index(2)];
        self.enemies.push(Body { at: [x, y], health: HEALTH, ..Body::default() });
    }

    fn collide(&mut self, signals: &mut Vec<Signal>) {
        for enemy in &mut self.enemies {
            if let Some(shot) = self.shots.iter().position(|shot| shot.is_within(13.0, enemy)) {
                self.shots.remove(shot);
                (enemy.health, enemy.flash) = (enemy.health - 1, FLASH_TICKS);
                self.score += u32::from(enemy.health == 0);
            } else if self.ship.health > 0 && enemy.is_within(17.0, &self.ship) {
                enemy.health = 0;
                (self.ship.health, self.ship.flash) = (self.ship.health - 1, FLASH_TICKS);
                if self.ship.health == 0 {
                    let score = Score::Points(self.score);
                    signals
                        .push(Signal::RoundEnded(Some(Record { table: Self::NAME.into(), score })));
                }
            }
        }
        let wrecks: Vec<_> = self.enemies.extract_if(.., |enemy| enemy.health == 0).collect();
        wrecks.into_iter().for_each(|wreck| self.explode(wreck.at));
    }
}

impl Game for Shooter {
    const NAME: &str = "shooter";
    type Setup = Seeded;
    /// A control, and whether it is now down.
    type Event = (Control, bool);
    type Art = Art;

    fn new(&Seeded { seed }: &Seeded) -> Self {
        let ship = Body {
            at: [FIELD.w, FIELD.h].map(|side| f64::from(side) / 2.0),
            health: HEALTH,
            ..Body::default()
        };
        let (enemies, shots, sparks) = Default::default();
        Self {
            dice: Dice::new(seed),
            held: [false; 4],
            seed,
            ship,
            enemies,
            shots,
            sparks,
            score: 0,
        }
    }

    fn apply(&mut self, event: &(Control, bool), signals: &mut Vec<Signal>) {
        match *event {
            (Control::All, is_down) => self.held.fill(is_down),
            (Control::Fire, true) if self.ship.health == 0 => {
                *self = Self::new(&Seeded { seed: self.dice.bits() });
                signals.push(Signal::RoundStarted);
            }
            (control, is_down) => self.held[control as usize] = is_down,
        }
    }

    fn tick(&mut self, signals: &mut Vec<Signal>) {
        if self.ship.health > 0 {
            self.steer();
            if self.ship.age.is_multiple_of(TICKS_BETWEEN_ENEMIES) {
                self.add_enemy();
            }
            self.ship.fly(0.97);
        }
        for enemy in &mut self.enemies {
            enemy.angle = (self.ship.at[0] - enemy.at[0]).atan2(enemy.at[1] - self.ship.at[1]);
            *enemy = enemy.pushed(0.012);
            enemy.fly(0.98);
        }
        self.shots.iter_mut().for_each(|shot| shot.fly(1.0));
        self.sparks.iter_mut().for_each(|spark| spark.fly(0.94));
        self.shots.retain(|shot| shot.age < SHOT_TICKS);
        self.sparks.retain(|spark| spark.age < SPARK_TICKS);
        self.collide(signals);
    }

    fn size(&self) -> Size {
        FIELD
    }

    fn draw(&self, art: &Art, list: &mut DrawList) {
        view::draw(self, art, list);
    }
}
