//! Brings the server's time stamps to our own clock.

/// An event that seems older than this may only show that the server's clock has fallen behind.
const DOUBTFUL_AGE_MS: u64 = 150;

/// The event that took least time to arrive sets the offset between the clocks. So the intervals
/// between events stay the server's own, however late we read them.
#[derive(Default)]
pub(super) struct Stamps {
    offset: Option<u32>,
}

impl Stamps {
    /// Learns from a stamp that has arrived by `now`.
    pub fn see(&mut self, stamp: u32, now: u64) {
        if self.age(stamp, now) == 0 {
            self.set(stamp, now);
        }
    }

    /// Learns that the server's clock shows `stamp` right now.
    pub fn set(&mut self, stamp: u32, now: u64) {
        self.offset = Some((now as u32).wrapping_sub(stamp));
    }

    /// How long before `now` the server gave this stamp.
    pub fn age(&self, stamp: u32, now: u64) -> u64 {
        self.offset.map_or(0, |offset| {
            ((now as u32).wrapping_sub(stamp).wrapping_sub(offset) as i32).max(0) as u64
        })
    }

    /// Whether the server should be asked the time before this stamp is believed.
    pub fn doubts(&self, stamp: u32, now: u64) -> bool {
        self.age(stamp, now) > DOUBTFUL_AGE_MS
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn late_events_keep_their_intervals_when_the_servers_clock_wraps() {
        let mut stamps = Stamps::default();
        stamps.see(u32::MAX - 10, 1000);
        stamps.see(29, 1100);
        assert_eq!([stamps.age(u32::MAX, 1100), stamps.age(29, 1100)], [90, 60]);
        assert!(!stamps.doubts(29, 1100));
    }

    #[test]
    fn a_clock_that_falls_behind_is_doubted_and_set_right() {
        let mut stamps = Stamps::default();
        stamps.see(65_000, 1000);
        stamps.see(5500, 1500);
        assert!(stamps.doubts(5500, 1500));
        stamps.set(5502, 1502);
        assert_eq!([stamps.age(5500, 1502), stamps.age(7500, 3500)], [2, 0]);
    }
}
