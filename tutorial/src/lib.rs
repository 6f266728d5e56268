//! The tutorial's project. `blitter.rs`, `rules.rs` and `library.rs` are yours to write, and the
//! rest is given. docs/tutorial/README.md is the place to start.
// Until you have written a function, it has no use for its arguments.
#![allow(unused_variables)]

pub mod blitter;
pub mod library;
pub mod rules;
pub mod station;
pub mod types;
