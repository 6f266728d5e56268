//! The games. Each has rules in its own words, a view from its state to a draw list, controls from
//! keys and the mouse to its events, and a [`Title`](crate::app::Title) that describes it to the app.

pub mod dino;
pub mod mines;

use std::sync::LazyLock;

use crate::sprites::Sheet;

/// The pictures for their cards.
static POSTERS: LazyLock<Sheet> =
    LazyLock::new(|| Sheet::embedded(include_bytes!("../../assets/menu.png")));
