//! The waiting dino's eyelid.

use crate::game::{Dice, Rest, TICKS_PER_SECOND};

/// After this many the eye stays open, and the program can sleep.
const BLINKS: u32 = 12;
const SHUT_TICKS: u32 = 10;

#[derive(Clone, Debug)]
pub(super) struct Blink {
    dice: Dice,
    blinks_left: u32,
    /// The ticks until the coming blink is over.
    countdown: u32,
}

impl Blink {
    pub fn new(seed: u64) -> Self {
        let mut blink = Self { dice: Dice::new(seed), blinks_left: BLINKS, countdown: 0 };
        blink.schedule_next();
        blink
    }

    fn schedule_next(&mut self) {
        self.countdown = self.dice.int(1, 7) as u32 * TICKS_PER_SECOND;
    }

    pub fn is_shut(&self) -> bool {
        self.countdown <= SHUT_TICKS
    }

    pub fn tick(&mut self) {
        if self.blinks_left > 0 {
            self.countdown -= 1;
            if self.countdown == 0 {
                self.blinks_left -= 1;
                self.schedule_next();
            }
        }
    }

    pub fn rest(&self) -> Rest {
        match self.blinks_left {
            0 => Rest::Forever,
            _ if self.is_shut() => Rest::Ticks(self.countdown),
            _ => Rest::Ticks(self.countdown - SHUT_TICKS),
        }
    }
}
