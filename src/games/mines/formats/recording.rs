//! What all the other programs' recordings come to: a layout of mines, and what the mouse did.

use super::{FormatError, Place};
use crate::game::{Button, Game, TICKS_PER_SECOND, ms_to_ticks};
use crate::games::mines::{Action, Board, Event, Minefield, Mines, Point, Setup};
use crate::replay::{MAX_TICKS, Replay};

/// Their files are refused past this many events, which no game comes near.
const MOST_SAMPLES: usize = 1_000_000;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Mouse {
    Move,
    LeftDown,
    LeftUp,
    RightDown,
    RightUp,
    MiddleDown,
    MiddleUp,
    /// The left button, standing for the middle one until it comes up.
    ShiftLeftDown,
    ToggleMarks,
}

impl Mouse {
    /// In the order of their codes, from 1, in EVF and RMV.
    pub const CODED: [Self; 7] = [
        Self::Move,
        Self::LeftDown,
        Self::LeftUp,
        Self::RightDown,
        Self::RightUp,
        Self::MiddleDown,
        Self::MiddleUp,
    ];

    /// The press and the release of the left, the right and the middle button.
    pub const CLICKS: [(Self, Self); 3] = [
        (Self::LeftDown, Self::LeftUp),
        (Self::RightDown, Self::RightUp),
        (Self::MiddleDown, Self::MiddleUp),
    ];
}

/// The pointer's pixel counts from the board's top left corner.
#[derive(Clone, Copy, Debug)]
pub(super) struct Sample {
    pub ms: i64,
    pub mouse: Mouse,
    pub x: i32,
    pub y: i32,
}

pub(super) struct Recording {
    field: Minefield,
    /// Where the file has the mines.
    place: Place,
    pub cell_size: i32,
    question_marks: bool,
    pub left_chord: bool,
    /// The stamp at which the clock starts. `None` is the first opening.
    pub clock_start: Option<i64>,
    samples: Vec<Sample>,
}

impl Recording {
    /// A little less than a replay can last.
    pub const LONGEST_MS: i64 = (MAX_TICKS / TICKS_PER_SECOND - 2) as i64 * 1000;

    pub fn new(field: Minefield, cell_size: i32, question_marks: bool, place: Place) -> Self {
        Self {
            field,
            place,
            cell_size,
            question_marks,
            left_chord: false,
            clock_start: None,
            samples: Vec::new(),
        }
    }

    /// Adds a sample, unless there are too many.
    pub fn push(&mut self, sample: Sample) -> Result<(), FormatError> {
        if self.samples.len() == MOST_SAMPLES {
            return Err(self
                .place
                .error(format!("the game passes the limit of {MOST_SAMPLES} events")));
        }
        self.samples.push(sample);
        Ok(())
    }

    /// Adds a flag that was placed before the game began.
    pub fn push_early_flag(&mut self, ms: i64, x: i32, y: i32) -> Result<(), FormatError> {
        [Mouse::RightDown, Mouse::RightUp]
            .into_iter()
            .try_for_each(|mouse| self.push(Sample { ms, mouse, x, y }))
    }

    pub fn into_replay(self) -> Result<Replay<Mines>, FormatError> {
        let actions = self.actions();
        let stamps = || actions.iter().map(|&(ms, _)| ms);
        let origin = stamps().min().unwrap_or(0);
        if stamps().any(|ms| ms - origin > Self::LONGEST_MS) {
            return Err(self.place.error(format!(
                "the game passes the limit of {} seconds",
                Self::LONGEST_MS / 1000
            )));
        }
        // Events keep the order of the file even where their stamps do not.
        let mut tick = 0;
        let timed = actions.iter().map(|&(ms, action)| {
            tick = ms_to_ticks((ms - origin) as u64).max(tick);
            (tick, Event((ms - origin) as u32, action))
        });
        let events: Vec<_> = timed.collect();
        let board = Board::new(self.field).try_into().map_err(|error| self.place.error(error))?;
        let setup = Setup {
            question_marks: self.question_marks,
            left_chord: self.left_chord,
            ..Setup::on(board)
        };
        if self.clock_start > Some(0) && opens_before_the_clock(&setup, &events) {
            return Err(self.place.error(
                "cells are opened before the clock's start, so the game's time is in doubt",
            ));
        }
        Ok(Replay { ticks: tick + 1, events, ..Replay::new(setup) })
    }

    /// Our own actions, each with its stamp.
    fn actions(&self) -> Vec<(i64, Action)> {
        let (mut actions, mut pointer, mut marks, mut start) =
            (Vec::new(), None, self.question_marks, self.clock_start);
        // What the left button stands for, once it has been seen to go down.
        let mut left = None;
        for &Sample { ms, mouse, x, y } in &self.samples {
            actions.extend(
                start.take_if(|start| ms >= *start).map(|start| (start, Action::StartClock)),
            );
            let mut act = |action| actions.push((ms, action));
            let point = Point::at_pixel(x, y, self.cell_size);
            if mouse != Mouse::ToggleMarks && pointer != Some(point) {
                pointer = Some(point);
                act(Action::Move(point));
            }
            match mouse {
                Mouse::Move => {}
                Mouse::LeftDown => act(Action::Press(*left.insert(Button::Left))),
                Mouse::ShiftLeftDown => act(Action::Press(*left.insert(Button::Middle))),
                Mouse::LeftUp => {
                    // Some programs begin recording at the first release.
                    if left.is_none() {
                        act(Action::Press(Button::Left));
                    }
                    act(Action::Release(*left.get_or_insert(Button::Left)));
                }
                Mouse::RightDown => act(Action::Press(Button::Right)),
                Mouse::RightUp => act(Action::Release(Button::Right)),
                Mouse::MiddleDown => act(Action::Press(Button::Middle)),
                Mouse::MiddleUp => act(Action::Release(Button::Middle)),
                Mouse::ToggleMarks => {
                    marks ^= true;
                    act(Action::QuestionMarks(marks));
                }
            }
        }
        actions
    }
}

fn opens_before_the_clock(setup: &Setup, events: &[(u32, Event)]) -> bool {
    let (mut game, mut signals) = (Mines::new(setup), Vec::new());
    let start = events.iter().position(|(_, event)| event.1 == Action::StartClock);
    events[..start.unwrap_or(0)].iter().for_each(|(_, event)| game.apply(event, &mut signals));
    game.board().opened() > 0
}
