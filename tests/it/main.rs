//! All the integration tests, as one program, so that the library is linked once.

mod app;
mod art;
mod blitter;
mod canvas;
#[cfg(feature = "cli")]
mod cli;
mod dino;
mod draw_list;
mod footprint;
mod formats;
mod fuzz;
mod golden_kit;
mod hints;
mod manual;
mod mines;
mod mouse;
mod no_guess;
mod pictures;
mod player;
mod png;
mod readers;
mod replay;
mod scenes;
mod simple_solver;
mod solver;
#[cfg(feature = "window")]
mod store;
mod support;
#[cfg(feature = "window")]
mod tutorial;
mod twin;
#[cfg(all(feature = "cli", target_os = "linux"))]
mod window;
