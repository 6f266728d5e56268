//! Keys and the mouse, and the layer that turns them into a game's events.

use serde::{Deserialize, Serialize};

use super::Game;

/// A key, by what is printed on it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "most keys are explained by their names")]
pub enum Key {
    Up,
    Down,
    Left,
    Right,
    Space,
    Enter,
    Escape,
    Tab,
    Backspace,
    PageUp,
    PageDown,
    Home,
    End,
    Delete,
    Shift,
    Ctrl,
    Alt,
    /// F1 to F12.
    F(u8),
    /// A digit, a lower-case letter, or a sign such as `,` or `-`. Not every keyboard has them, so
    /// give each action another key as well.
    Char(char),
}

/// A mouse button.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[allow(missing_docs, reason = "the buttons are explained by their names")]
pub enum Button {
    Left,
    Middle,
    Right,
}

/// Something that the player did to the machine.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Input {
    /// A key went down.
    KeyDown(Key),
    /// The keyboard repeated a key that is held.
    KeyRepeat(Key),
    /// A key came up.
    KeyUp(Key),
    /// The pointer is at this x and y, which may be outside the picture. Each press and release
    /// comes after the position at which it happened.
    Pointer(i32, i32),
    /// A button went down.
    Press(Button),
    /// A button came up.
    Release(Button),
    /// The wheel turned by this many notches right and down.
    Wheel(i32, i32),
    /// Input has gone elsewhere. Whatever is held will never be seen to come up.
    Blur,
}

/// Turns [`Input`] into the events of the game `G`.
///
/// Only the events are recorded, so controls can change without spoiling a replay. A function
/// from an `Input` to an optional event is the simplest kind.
pub trait Controls<G: Game> {
    /// Reacts to an input, and says whether it had a use for it. `clock_ms` is the input's own time
    /// stamp, with pauses left out.
    ///
    /// Esc, F5 to F8, F11 and F12 belong to the app. P, I, M and the other letters that it has a
    /// use for come here first, and the app takes them only if the controls do not.
    fn input(&mut self, game: &G, input: Input, clock_ms: u32, events: &mut Vec<G::Event>) -> bool;

    /// Reacts to a tick, for a held key that should act again.
    fn after_tick(&mut self, _game: &G, _events: &mut Vec<G::Event>) {}
}

impl<G: Game, F: FnMut(Input) -> Option<G::Event>> Controls<G> for F {
    fn input(&mut self, _: &G, input: Input, _: u32, events: &mut Vec<G::Event>) -> bool {
        self(input).map(|event| events.push(event)).is_some()
    }
}
