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
/// The time from one frame to the next, where no tick sets it.
pub(super) const FRAME_MS: u64 = 16;
/// The game's own speed. Speeds are counted in quarters of it.
pub(super) const NORMAL_SPEED: u64 = 4;

#[derive(Debug)]
pub(super) struct Pacer {
    /// The wall clock when the game's clock was last moved.
    wall_ms: Option<u64>,
    /// The game's clock, in quarters of a millisecond.
    played: u64,
    /// How many of those pass in one of the wall clock's milliseconds.
    pub speed: u64,
}

impl Default for Pacer {
    fn default() -> Self {
        Self { wall_ms: None, played: 0, speed: NORMAL_SPEED }
    }
}

impl Pacer {
    /// Sets the game's clock to the start of a tick, after a seek.
    pub fn rewind_to(&mut self, ticks: u32) {
        self.played = NORMAL_SPEED * ticks_to_ms(ticks);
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
        ms_to_ticks(self.played / NORMAL_SPEED)
    }

    /// The game's clock at the wall time `at`, which may be a little in the past.
    pub fn stamp(&self, at: u64) -> u32 {
        let ago = self.wall_ms.map_or(0, |wall| wall.saturating_sub(at));
        (self.played / NORMAL_SPEED).saturating_sub(ago) as u32
    }

    /// The wall time at which the game should have had `ticks` ticks. At a high speed several
    /// share a frame.
    pub fn wall_time_of(&self, ticks: u32) -> u64 {
        let ahead = (NORMAL_SPEED * ticks_to_ms(ticks)).saturating_sub(self.played);
        let least_wait = if self.speed > NORMAL_SPEED { FRAME_MS } else { 0 };
        self.wall_ms.map_or(0, |wall| wall + ahead.div_ceil(self.speed).max(least_wait))
    }
}
