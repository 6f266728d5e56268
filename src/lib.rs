//! The dino runner and Minesweeper, drawn with no GPU by a blitter that has the semantics of
//! canvas `drawImage` and the very bytes of Chromium's.
//!
//! ```text
//! keys, mouse -> Presenter -> app -> Cabinet -> Game::tick
//!                                               Game::draw -> DrawList -> Canvas -> [u32] -> Presenter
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
//! With `default-features = false` there are only `raster`, `sprites` and `golden`. Each feature
//! adds to the one before it: `json` scenes and atlases, `games` all that runs a game with no
//! window, `desktop` saved data and sound, `window` the presenters, and `cli` the program.

#[cfg(feature = "games")]
pub mod app;
#[cfg(feature = "games")]
pub mod cabinet;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
mod files;
#[cfg(feature = "games")]
pub mod game;
#[cfg(feature = "games")]
pub mod games;
pub mod golden;
#[cfg(feature = "json")]
mod json;
#[cfg(feature = "desktop")]
pub mod platform;
pub mod raster;
#[cfg(feature = "games")]
pub mod replay;
#[cfg(feature = "json")]
pub mod scene;
pub mod sprites;
