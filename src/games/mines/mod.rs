//! Minesweeper.
//!
//! To study it, read [`Grid`] (neighbours and the flood), [`Minefield`] (numbering) and
//! [`Board`] (the rules), in that order. [`Mines`] adds the mouse, the clock and the help.

mod art;
mod board;
mod clock;
mod coach;
mod controls;
mod deal;
mod field;
pub mod formats;
mod grid;
mod layout;
mod measures;
mod mouse;
mod play;
pub mod review;
mod setup;
pub mod solver;
mod sounds;
mod title;
mod trail;
mod view;

pub use art::Art;
pub use board::{Board, Cover, Move, Reveal, Status};
pub use controls::Controls;
pub use deal::{DealError, FirstClick, Level};
pub use field::Minefield;
pub use grid::{Cell, Grid, GridError, PerCell};
pub use measures::Measures;
pub use mouse::Clicks;
pub use play::{Mines, Report};
pub use setup::{Action, Event, GivenBoard, Point, Setup, Source, Unplayable};
pub use title::{Minesweeper, Options};
