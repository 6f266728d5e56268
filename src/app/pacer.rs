//! Turns the wall clock into ticks.
//!
//! The game's clock is kept as a total, and ticks are whatever that total calls for. So lateness
//! never adds up, and a slow machine runs several ticks to a frame: it drops frames, not speed.

use crate::game::{Rest, ms_to_ticks, ticks_to_ms};

/// A longer gap is a stall, not a slow frame. Catching up would run the player blind into a
/// cactus, so the time is dropped.
const LONGEST_CATCH_UP_MS: u64 = 250;
/// Of a wait in which nothing can change, a recording keeps this much.
const LONGEST_IDLE_MS: u64 = 1000;

#[derive(Debug)]
pub(super) struct Pacer {
    /// The wall clock when the game's clock was last moved.
    wall_ms: Option<u64>,
    /// The game's clock, in quarters of a millisecond.
    played: u64,
    /// How many of those pass in one of the wall clock's: 4 is the game's own speed.
    pub speed: u64,
}

impl Default for Pacer {
    fn default() -> Self {
        Self { wall_ms: None, played: 0, speed: 4 }
    }
}

impl Pacer {
    /// Sets the game's clock to the start of a tick, after a seek.
    pub fn rewind_to(&mut self, ticks: u32) {
        self.played = 4 * ticks_to_ms(ticks);
    }

    /// Lets the wall clock run on to `to` while the game's stands still.
    pub fn hold(&mut self, to: u64) {
        self.wall_ms = self.wall_ms.max(Some(to));
    }

    /// Runs both clocks on to `to`, in a turn of the loop that began at `now`.
    pub fn run(&mut self, to: u64, now: u64, rest: Rest) {
        if rest == Rest::Busy
            && self.wall_ms.is_some_and(|wall| now.saturating_sub(wall) > LONGEST_CATCH_UP_MS)
        {
            self.hold(now - ticks_to_ms(1));
        }
        let elapsed = self.wall_ms.map_or(0, |wall| to.saturating_sub(wall));
        self.played +=
            self.speed * if rest == Rest::Forever { elapsed.min(LONGEST_IDLE_MS) } else { elapsed };
        self.hold(to);
    }

    /// How many ticks the game should have had in all.
    pub fn ticks(&self) -> u32 {
        ms_to_ticks(self.played / 4)
    }

    /// The game's clock at the wall time `at`, which may be a little in the past.
    pub fn stamp(&self, at: u64) -> u32 {
        (self.played / 4).saturating_sub(self.wall_ms.map_or(0, |wall| wall.saturating_sub(at)))
            as u32
    }

    /// The wall time at which the game should have had `ticks` ticks. At a high speed several
    /// share a frame.
    pub fn wall_time_of(&self, ticks: u32) -> u64 {
        let wait = (4 * ticks_to_ms(ticks)).saturating_sub(self.played).div_ceil(self.speed);
        self.wall_ms.map_or(0, |wall| wall + if self.speed > 4 { wait.max(16) } else { wait })
    }
}
