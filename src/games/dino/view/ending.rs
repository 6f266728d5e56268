//! What follows a crash in the desert: a jolt, and a card with the result.

use super::camera::Camera;
use crate::app::View;
use crate::game::Score;
use crate::games::dino::Dino;
use crate::raster::{Rect, Size};
use crate::sprites::{DrawList, ShortText, theme};
use crate::text;

const SHAKE_MS: f64 = 360.0;

/// A jolt that dies away.
pub(super) fn shaken(camera: Camera, ms: f64) -> Camera {
    const JOLTS: [(f64, f64); 8] = [
        (-4.0, 2.0),
        (4.0, -1.0),
        (-3.0, -2.0),
        (3.0, 1.0),
        (-2.0, 1.0),
        (1.0, -1.0),
        (-1.0, 0.0),
        (1.0, 0.0),
    ];
    JOLTS
        .get((ms / SHAKE_MS * JOLTS.len() as f64) as usize)
        .map_or(camera, |&(dx, dy)| camera.shaken(dx, dy))
}

fn result(game: &Dino, view: View<Dino>) -> ShortText {
    let score = Score::Points(game.score());
    match view.record {
        Some(ghost) if view.ghost.is_some() && score.beats(ghost) => {
            text!("{score} points: you beat your ghost's {ghost}!")
        }
        Some(ghost) if view.ghost.is_some() => text!("{score} points. Your ghost made {ghost}"),
        _ if view.watching || !view.ranked => text!("{score} points"),
        Some(best) if !score.beats(best) => text!("{score} points. Your best is {best}"),
        // A screenshot or the inspector knows of no record but the one on display.
        None if game.score() < game.meter.hi => text!("{score} points"),
        _ => text!("{score} points: a new high score!"),
    }
}

/// A card in the sky, clear of the dino and what it hit.
pub(super) fn draw_card(game: &Dino, view: View<Dino>, camera: Camera, list: &mut DrawList) {
    let line = result(game, view);
    list.scoped(|list| {
        list.translate((camera.window().w / 2).into(), camera.row(52.0).into());
        list.scale(camera.zoom().into(), camera.zoom().into());
        let card = Rect::default().centered(Size::new(theme::TEXT.width(&line).max(110) + 24, 44));
        theme::rounded(list, card.inset(-1), theme::ACCENT);
        theme::rounded(list, card, theme::BACKDROP);
        theme::BRIGHT.scaled(2).draw_centered(list, "Game over", Rect { h: 28, ..card });
        theme::TEXT.draw_centered(list, &line, Rect { y: card.y + 26, h: 14, ..card });
    });
}
