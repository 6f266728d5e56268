//! Makes sessions of the two games from the saved data.

use super::{Host, Session, Settings};
use crate::cabinet::Cabinet;
use crate::game::Score;
use crate::games::dino::{self, Dino};
use crate::games::mines::{self, Mines};

/// A game of the dino with the saved high score on display, for a person or for the pilot.
pub fn dino_session(
    host: &mut impl Host,
    seed: u64,
    slow: bool,
    autoplay: bool,
    art: dino::Art,
) -> Session<Dino> {
    let hi = match host.record(dino::record_table(slow)) {
        Some(Score::Points(points)) => points,
        _ => 0,
    };
    let cabinet = Cabinet::new(dino::Setup { seed, slow, hi }).with_art(art);
    if autoplay {
        Session::play(cabinet, dino::Pilot)
    } else {
        Session::play(cabinet, dino::Keys::default())
    }
}

/// A game of Minesweeper for a person. How the mouse behaves is the player's habit, so that comes
/// from the settings, whatever the board.
pub fn mines_session(setup: mines::Setup, settings: &Settings) -> Session<Mines> {
    let Settings { question_marks, left_chord, .. } = *settings;
    Session::play(
        Cabinet::new(mines::Setup { question_marks, left_chord, ..setup }),
        mines::Hands::default(),
    )
}
