//! Night: when it falls, how dark it is, and its moon and stars. And the hour that leads up to it.

use super::{SCREEN, pace::Pace};
use crate::game::Dice;

const NIGHT_TICKS: u32 = 721;
const DUSK_TICKS: u32 = 90;
/// The sun begins to sink this many points before night, and is at sunset when this many are left.
const SINKING_POINTS: f64 = 170.0;
const SUNSET_POINTS: f64 = 50.0;
const MORNING_TICKS: f64 = 420.0;
/// How much the moon and stars fade in or out in a tick.
const GLOW_STEP: f64 = 0.035;
pub(super) const MOON_PHASES: usize = 7;
/// The moon and stars wrap round once they are this far past the left edge.
const OFF_SCREEN: f64 = 40.0;

// The hours of `Sky::hour`.
const DAY: f64 = 0.0;
const SUNSET: f64 = 1.0;
const NIGHT: f64 = 2.0;
const DAWN: f64 = 3.0;
const NEXT_DAY: f64 = 4.0;

#[derive(Clone, Debug)]
pub(super) struct Sky {
    dice: Dice,
    night_age: Option<u32>,
    /// How many ticks of dusk have passed. It counts down again at dawn.
    dusk: u32,
    /// How visible the moon and stars are, from 0 to 1.
    pub glow: f64,
    /// The time of day, from [`DAY`] up to [`NEXT_DAY`].
    pub hour: f64,
    pub moon_phase: usize,
    pub moon_x: f64,
    pub stars: [(f64, i32); 2],
}

impl Sky {
    pub fn new(seed: u64) -> Self {
        let (dice, moon_x) = (Dice::new(seed), f64::from(SCREEN.w - 150));
        Self {
            dice,
            night_age: None,
            dusk: 0,
            glow: 0.0,
            hour: DAY,
            moon_phase: 0,
            moon_x,
            stars: [(0.0, 0); 2],
        }
    }

    pub fn is_night(&self) -> bool {
        self.night_age.is_some()
    }

    /// How far the dusk has got, from 0 to 1.
    pub fn dusk(&self) -> f64 {
        f64::from(self.dusk) / f64::from(DUSK_TICKS)
    }

    pub fn restart(&mut self) {
        (self.night_age, self.glow, self.moon_phase) = (None, 0.0, 0);
        // A life that begins in the dark goes on through dawn.
        self.hour = if self.hour > SUNSET { self.hour.max(NIGHT) } else { DAY };
    }

    pub fn advance(&mut self, score: u32, pace: &Pace) {
        match self.night_age {
            Some(age) => self.night_age = Some(age + 1).filter(|&age| age < NIGHT_TICKS),
            None if score > 0 && score.is_multiple_of(pace.points_between_nights) => {
                self.nightfall()
            }
            None => {}
        }
        if self.is_night() {
            (self.dusk, self.glow) =
                (DUSK_TICKS.min(self.dusk + 1), (self.glow + GLOW_STEP).min(1.0));
        } else {
            (self.dusk, self.glow) =
                (self.dusk.saturating_sub(1), (self.glow - GLOW_STEP).max(0.0));
        }
        self.hour = self.next_hour(score, pace);
        if self.glow > 0.0 {
            drift(&mut self.moon_x, 0.25);
            self.stars.iter_mut().for_each(|(x, _)| drift(x, 0.3));
        }
    }

    fn next_hour(&self, score: u32, pace: &Pace) -> f64 {
        let twilight_step = 1.0 / f64::from(DUSK_TICKS);
        match self.hour {
            hour if self.is_night() => (hour.max(SUNSET) + twilight_step).min(NIGHT),
            hour @ NIGHT..DAWN => hour + twilight_step,
            hour @ DAWN.. => {
                Some(hour + 1.0 / MORNING_TICKS).filter(|&hour| hour < NEXT_DAY).unwrap_or(DAY)
            }
            // By day the hour follows the score, but it never jumps or goes back.
            hour => {
                let points_left = pace.points_between_nights - score % pace.points_between_nights;
                let by_score =
                    (SINKING_POINTS - f64::from(points_left)) / (SINKING_POINTS - SUNSET_POINTS);
                by_score.min(SUNSET).clamp(hour, hour + twilight_step)
            }
        }
    }

    fn nightfall(&mut self) {
        self.night_age = Some(0);
        self.moon_phase = (self.moon_phase + 1) % MOON_PHASES;
        // One star in each half of the sky.
        let half = SCREEN.w / 2;
        self.stars = [0, half].map(|x| (self.dice.int(x, x + half).into(), self.dice.int(0, 70)));
    }
}

fn drift(x: &mut f64, step: f64) {
    *x = if *x < -OFF_SCREEN { SCREEN.w.into() } else { *x - step };
}
