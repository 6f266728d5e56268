//! All the integration tests, as one program, so that the library is linked once.

mod app;
mod art;
mod atlas;
mod blitter;
mod canvas;
#[cfg(feature = "cli")]
mod cli;
mod desert;
mod dino;
mod draw_list;
mod footprint;
mod formats;
mod fuzz;
mod golden_kit;
mod hints;
mod history;
mod manual;
mod many_draws;
mod mines;
mod mouse;
mod no_guess;
mod pictures;
mod player;
mod png;
mod readers;
mod recordings;
mod replay;
mod review;
mod scenes;
mod shooter;
mod simple_solver;
mod solver;
#[cfg(feature = "desktop")]
mod store;
mod stranger;
mod support;
#[cfg(feature = "window")]
mod tutorial;
#[cfg(all(feature = "cli", target_os = "linux"))]
mod window;
