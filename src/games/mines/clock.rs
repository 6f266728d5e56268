//! The game's clock. Its start and stop come from the events' own stamps, not from ticks.

use crate::game::{ms_to_ticks, ticks_to_ms};

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Clock {
    started_ms: Option<u32>,
    stopped: bool,
    /// The stamp of the latest event while it ran.
    latest_ms: u32,
    /// The ticks since then, which keep the display moving.
    ticks: u32,
}

impl Clock {
    /// Notes an event's stamp.
    pub fn set(&mut self, ms: u32) {
        if !self.stopped {
            (self.latest_ms, self.ticks) = (ms, 0);
        }
    }

    pub fn start(&mut self) {
        self.started_ms.get_or_insert(self.latest_ms);
    }

    pub fn stop(&mut self) {
        self.stopped = true;
    }

    pub fn is_running(&self) -> bool {
        self.started_ms.is_some() && !self.stopped
    }

    pub fn tick(&mut self) {
        self.ticks += u32::from(self.is_running());
    }

    /// The milliseconds on the clock: exact at an event, and never ahead between events.
    pub fn ms(&self) -> u32 {
        // The event came at some time within its tick, so that tick does not count.
        let since = ticks_to_ms(self.ticks.saturating_sub(1)) as u32;
        self.started_ms
            .map_or(0, |started| self.latest_ms.saturating_add(since).saturating_sub(started))
    }

    /// The stamp that an event would have now, while it runs.
    pub fn stamp(&self) -> Option<u32> {
        self.started_ms.filter(|_| !self.stopped).map(|started| started.saturating_add(self.ms()))
    }

    /// The ticks until the next whole second shows, or a few less.
    pub fn ticks_to_next_second(&self) -> u32 {
        ms_to_ticks((1000 - self.ms() % 1000).into()).max(1)
    }
}
