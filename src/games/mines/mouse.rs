//! Presses and releases become moves, as in the programs that experts are ranked on.
//!
//! The left button acts when it comes up, on the cell under the pointer then. The right acts
//! when it goes down. With both down, the first to come up chords and the second does nothing.

use serde::Serialize;

use super::{Board, Cell, Cover, Move};
use crate::game::Button;

/// How many clicks of each kind a game took, wasted ones included.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Clicks {
    /// Plain left clicks, even off the board.
    pub left: u32,
    /// Right clicks.
    pub right: u32,
    /// Chords.
    pub chord: u32,
}

impl Clicks {
    /// All of them.
    pub fn total(self) -> u32 {
        self.left + self.right + self.chord
    }
}

/// What the left and right buttons are doing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Grip {
    #[default]
    Loose,
    /// Left is down, and will open a cell.
    Left,
    /// Left is still down after a chord, and will do nothing.
    SpentLeft,
    /// Right is down. A press that hit no covered cell was `idle`.
    Right {
        idle: bool,
    },
    Both,
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Mouse {
    /// The cell under the pointer, if it is over the board.
    pub pointer: Option<Cell>,
    pub clicks: Clicks,
    grip: Grip,
    middle: bool,
}

impl Mouse {
    pub fn press(&mut self, button: Button, board: &Board) -> Option<Move> {
        match (button, self.grip) {
            (Button::Middle, _) => self.middle = true,
            (Button::Left, Grip::Right { idle }) => {
                // It turns out that the right press was only half of a chord.
                self.clicks.right -= u32::from(idle);
                self.grip = Grip::Both;
            }
            (Button::Left, Grip::Both)
            | (Button::Right, Grip::Left | Grip::SpentLeft | Grip::Both) => {
                self.grip = Grip::Both;
            }
            (Button::Left, _) => self.grip = Grip::Left,
            (Button::Right, _) => {
                self.clicks.right += 1;
                let idle = self.pointer.is_none_or(|cell| board.cover(cell) == Cover::Open);
                self.grip = Grip::Right { idle };
                return self.pointer.map(Move::Flag);
            }
        }
        None
    }

    pub fn release(&mut self, button: Button) -> Option<Move> {
        match (button, self.grip) {
            (Button::Middle, _) if std::mem::take(&mut self.middle) => return self.chord(),
            (Button::Left, Grip::Both) => {
                self.grip = Grip::Right { idle: false };
                return self.chord();
            }
            (Button::Right, Grip::Both) => {
                self.grip = Grip::SpentLeft;
                return self.chord();
            }
            (Button::Left, Grip::Left) => {
                self.grip = Grip::Loose;
                self.clicks.left += 1;
                return self.pointer.map(Move::Reveal);
            }
            (Button::Left, Grip::SpentLeft) | (Button::Right, Grip::Right { .. }) => {
                self.grip = Grip::Loose
            }
            _ => {}
        }
        None
    }

    fn chord(&mut self) -> Option<Move> {
        self.clicks.chord += u32::from(self.pointer.is_some());
        self.pointer.map(Move::Chord)
    }

    /// Forgets the buttons without acting, when their releases will never be seen.
    pub fn let_go(&mut self) {
        *self = Self { clicks: self.clicks, ..Self::default() };
    }

    /// The move that letting go now would make.
    pub fn pending(&self) -> Option<Move> {
        match self.grip {
            _ if self.middle => self.pointer.map(Move::Chord),
            Grip::Both => self.pointer.map(Move::Chord),
            Grip::Left => self.pointer.map(Move::Reveal),
            _ => None,
        }
    }
}
