//! How a game stands, for the screen, the history and `replay --json`.

use serde::Serialize;

use super::{Clicks, Measures, Status};

/// A game's result and measures.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Report {
    /// The board's measures. Those of its layout are 0 until the mines are laid.
    #[serde(flatten)]
    pub measures: Measures,
    /// Won, lost or neither.
    pub result: Status,
    /// The time on the clock.
    pub time_ms: u32,
    /// How much of the 3BV is done.
    pub solved_3bv: usize,
    /// The clicks that it took.
    #[serde(flatten)]
    pub clicks: Clicks,
    /// Safe cells open.
    pub opened: usize,
    /// Flags that the player has standing.
    pub flags: usize,
}

impl Report {
    /// The 3BV solved in a second. `None` if no time has passed.
    pub(super) fn speed(&self) -> Option<f64> {
        (self.time_ms > 0).then(|| self.solved_3bv as f64 * 1000.0 / f64::from(self.time_ms))
    }
}
