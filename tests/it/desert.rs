//! The dino's world stays readable.

use blitcade::app::{Title, View};
use blitcade::game::{Game, Room};
use blitcade::games::dino::{self, Dino, DinoRun};
use blitcade::raster::{Call, Image, Size};
use blitcade::sprites::{DrawList, Recorded};

use crate::support::piloted;

/// WCAG's relative luminance, plus the flare that its ratio of contrast adds.
fn brightness(pixel: u32) -> f64 {
    let linear = |shift: u32| match f64::from(pixel >> shift & 255) / 255.0 {
        dark @ ..0.04045 => dark / 12.92,
        level => ((level + 0.055) / 1.055).powf(2.4),
    };
    0.05 + 0.2126 * linear(16) + 0.7152 * linear(8) + 0.0722 * linear(0)
}

/// The frame's calls, and the indices of those that draw obstacles.
fn frame(game: &Dino, art: &dino::Art) -> (DrawList, Vec<usize>) {
    let mut list = DrawList::new();
    DinoRun::draw(game, art, View::default(), &mut list);
    let is_obstacle = |call: &Recorded| {
        let Call::Image { destination: [x, y, ..], .. } = call.call else { return false };
        game.obstacles().iter().any(|it| [x, y] == [it.x, it.y].map(f64::from))
    };
    let indices =
        list.calls().enumerate().filter(|(_, call)| is_obstacle(call)).map(|it| it.0).collect();
    (list, indices)
}

#[test]
fn every_obstacles_outline_has_a_contrast_of_three_with_what_is_behind_it_all_day_and_night() {
    let (mut cabinet, art, mut checked) =
        (piloted(dino::Setup::new(1), |game| game.score() == 1450), dino::Art::default(), 0);
    for tick in (0..cabinet.ticks()).step_by(7) {
        cabinet.seek(tick);
        let (mut list, indices) = frame(cabinet.game(), &art);
        let Some(&index) = indices.last() else { continue };
        let (area, size) = (list.calls().nth(index).unwrap().bounds(), cabinet.game().size());
        let [with, behind]: [Image; 2] = [index + 1, index].map(|len| {
            list.truncate(len);
            list.to_image(size).unwrap()
        });
        let area = area.inset(-1).clipped(size.at(0, 0));
        for y in area.y as usize..area.bottom() as usize {
            // The leftmost pixel of the obstacle in a row is on its outline.
            let Some(x) = (area.x as usize..area.right() as usize)
                .find(|&x| with.pixel(x, y) != behind.pixel(x, y))
                .filter(|&x| x > 0)
            else {
                continue;
            };
            let [edge, beside] = [with.pixel(x, y), behind.pixel(x - 1, y)].map(brightness);
            assert!(
                edge.max(beside) / edge.min(beside) >= 3.0,
                "{:.2} at ({x}, {y}) on tick {tick}",
                beside / edge
            );
            checked += 1;
        }
    }
    assert!(checked > 10_000);
}

#[test]
fn a_sprite_keeps_its_very_pixels_as_it_moves_at_a_fractional_scale() {
    let (mut cabinet, art) = (
        piloted(dino::Setup::new(1), |game| game.obstacles().first().is_some_and(|it| it.x < 500)),
        dino::Art::default(),
    );
    cabinet.fit(Some(Room::new(Size::new(1013, 377), 1)));
    let mut cactus = || {
        cabinet.step();
        let (list, x) = (
            frame(cabinet.game(), &art).0,
            f64::from(cabinet.game().obstacles()[0].x) * 1013.0 / 600.0,
        );
        let mut alone = DrawList::new();
        let is_it = |call: &Recorded| {
            let Call::Image { destination: [left, _, w, h], .. } = call.call else { return false };
            (left - x).abs() < 1.0 && h > 50.0 && w < 200.0
        };
        let Call::Image { image, source: [sx, sy, sw, sh], destination: [dx, dy, dw, dh] } =
            list.calls().rfind(is_it).unwrap().call
        else {
            unreachable!()
        };
        alone.draw_image(image, sx, sy, sw, sh, dx, dy, dw, dh);
        let mut picture = alone.to_image(cabinet.game().size()).unwrap();
        let ink = picture.ink_in(picture.bounds()).unwrap();
        picture.canvas().get_image_data(ink).unwrap()
    };
    let first = cactus();
    assert!((0..30).all(|_| cactus() == first));
}

#[test]
fn hit_boxes_follow_the_field_into_a_larger_room() {
    let mut game = Dino::new(&dino::Setup::new(1));
    game.fit(Some(Room::new(dino::SCREEN.scaled(2), 1)));
    let mut list = DrawList::new();
    game.draw_explained(&dino::Art::default(), 0, &mut list);
    let last_drawn = list.calls().last().unwrap().bounds();
    assert!(game.runner().hit_boxes().outer.scaled(2).encloses(last_drawn), "{last_drawn:?}");
}
