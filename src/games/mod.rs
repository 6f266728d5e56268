//! The games. Each has rules in its own words, a view from its state to a draw list, and
//! controls from keys and the mouse to its events.

pub mod dino;
pub mod mines;
