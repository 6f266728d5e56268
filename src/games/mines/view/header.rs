//! The mine counter, the face and the clock.

use super::Mode;
use crate::games::mines::art::{Face, Frames};
use crate::games::mines::{Mines, Status};
use crate::raster::Rect;
use crate::sprites::{DrawList, theme};
use crate::text;

const PADDING: i32 = 5;

pub(super) fn draw(game: &Mines, frames: &Frames, mode: Mode, list: &mut DrawList) {
    let (panel, status) = (game.layout.header(), game.board.status());
    theme::rounded(list, panel, theme::PANEL);

    // A win flags whatever mines are left.
    let unflagged =
        if status == Status::Won { 0 } else { game.mines() as i32 - game.board.flags() as i32 };
    let (counter, seconds) = (text!("{unflagged:03}"), text!("{:03}", game.clock.ms() / 1000));
    let seconds_width = seconds.len() as i32 * frames.minus.source().w;
    display(frames, &counter, panel.x + PADDING, panel.y + PADDING, list);
    display(frames, &seconds, panel.right() - PADDING - seconds_width, panel.y + PADDING, list);

    let face = match status {
        _ if mode == Mode::Paused => Face::Asleep,
        _ if game.face_pressed => Face::Pushed,
        Status::Won => Face::Won,
        Status::Lost => Face::Dead,
        Status::Playing if game.mouse.pending().is_some() => Face::Surprised,
        Status::Playing => Face::Smile,
    };
    list.sprite_scaled(&frames.faces[face as usize], game.layout.face());
}

fn display(frames: &Frames, number: &str, x: i32, y: i32, list: &mut DrawList) {
    let digit = frames.minus.source();
    theme::rounded(
        list,
        Rect::new(x, y, number.len() as i32 * digit.w, digit.h).inset(-1),
        theme::WELL,
    );
    for (n, symbol) in (0..).zip(number.chars()) {
        let sprite = symbol.to_digit(10).map_or(&frames.minus, |it| &frames.digits[it as usize]);
        list.sprite(sprite, x + n * digit.w, y);
    }
}
