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

/// A game of Minesweeper as the settings have it.
pub(super) fn mines_session(settings: &Settings, seed: u64) -> Session<Mines> {
    let Settings { first_click, question_marks, left_chord, .. } = *settings;
    let setup = mines::Setup::new(settings.chosen_level(), first_click, seed);
    Session::play(
        Cabinet::new(mines::Setup { question_marks, left_chord, ..setup }),
        mines::Hands::default(),
    )
}
