//! The dino runner and Minesweeper, drawn with no GPU by a blitter that has the semantics of
//! canvas `drawImage` and the very bytes of Chromium's.
//!
//! ```text
//! keys, mouse -> platform -> app -> Cabinet -> Game::tick
//!                                              Game::draw -> DrawList -> Canvas -> [u32] -> minifb
//! ```
//!
//! | To | Start at |
//! |---|---|
//! | Draw into a `u32` buffer | [`raster::Canvas`] |
//! | Test pictures against references | [`golden`] |
//! | Describe frames from a sprite sheet | [`sprites`] |
//! | Write a game | [`game::Game`] |
//! | Run or replay a game with no window | [`cabinet::Cabinet`] |
//!
//! With `default-features = false` all of that builds with no C, no window and no sound. The
//! `window` feature adds the `platform` module, and `cli` adds the program.

pub mod app;
pub mod cabinet;
pub mod files;
pub mod game;
pub mod games;
pub mod golden;
mod json;
#[cfg(feature = "window")]
pub mod platform;
pub mod raster;
pub mod replay;
pub mod scene;
pub mod sprites;
