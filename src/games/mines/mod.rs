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
mod event;
mod field;
pub mod formats;
mod grid;
mod layout;
mod measures;
mod mouse;
mod options;
mod play;
mod report;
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
pub use event::{Action, Event, Point};
pub use field::Minefield;
pub use grid::{Cell, Grid, GridError, PerCell};
pub use measures::Measures;
pub use mouse::Clicks;
pub use options::Options;
pub use play::Mines;
pub use report::Report;
pub use setup::{GivenBoard, Setup, Source, Unplayable};
pub use title::Minesweeper;
