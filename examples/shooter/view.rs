//! The picture: a cached layer of tiles, turning sprites, a tinted flash and added light.

use blitcade::game::Dice;
use blitcade::raster::{Color, CompositeMode, Rect};
use blitcade::sprites::{Animation, Atlas, DrawList, Layer, Sheet, Sprite, theme};

use super::game::{Body, FIELD, FLASH_TICKS, SPARK_TICKS, Shooter};

const TILE: usize = 16;

pub struct Art {
    ship: Sprite,
    enemy: Animation<Sprite>,
    shot: Sprite,
    glow: Sprite,
    tiles: [Sprite; 4],
    floor: Layer,
}

impl Default for Art {
    fn default() -> Self {
        let atlas =
            Atlas::parse(include_str!("atlas.json"), &Sheet::embedded(include_bytes!("atlas.png")))
                .expect("the packer wrote it");
        let sprite = |name: &str| atlas.sprite(name).expect("it was packed");
        Self {
            ship: sprite("ship"),
            enemy: Animation::new([(sprite("enemy-0"), 200), (sprite("enemy-1"), 200)])
                .expect("it has frames"),
            shot: sprite("shot"),
            glow: sprite("glow"),
            tiles: [0, 1, 2, 3].map(|n| sprite(&format!("tile-{n}"))),
            floor: Layer::new(FIELD).expect("the field is small"),
        }
    }
}

pub fn draw(game: &Shooter, art: &Art, list: &mut DrawList) {
    // The tiles are painted again only when the key, here the seed, changes.
    let floor = art.floor.image(game.seed, |canvas| {
        let mut dice = Dice::new(game.seed);
        for y in (0..FIELD.h).step_by(TILE) {
            for x in (0..FIELD.w).step_by(TILE) {
                // Nine in twelve are the first, plain tile.
                canvas.sprite(&art.tiles[dice.index(12).saturating_sub(8)], x, y);
            }
        }
    });
    list.draw_image_at(&floor, 0.0, 0.0);

    game.shots.iter().for_each(|shot| turned(shot, &art.shot, list));
    game.enemies.iter().for_each(|enemy| turned(enemy, art.enemy.frame_after(enemy.age), list));
    if game.ship.health > 0 {
        turned(&game.ship, &art.ship, list);
    }

    list.scoped(|list| {
        list.set_composite_mode(CompositeMode::Lighter);
        list.set_image_smoothing(true);
        for &Body { at: [x, y], age, .. } in &game.sparks {
            let life = 1.0 - f64::from(age) / f64::from(SPARK_TICKS);
            let size = 6.0 + 20.0 * life;
            list.set_global_alpha(life);
            list.draw_sprite(&art.glow, x - size / 2.0, y - size / 2.0, size, size);
        }
    });

    theme::BRIGHT.scaled(2).draw(list, &blitcade::text!("{}", game.score), 8, 8);
    (1..=game.ship.health as i32)
        .for_each(|n| list.sprite_scaled(&art.ship, Rect::new(FIELD.w - 4 - 14 * n, 8, 12, 12)));
    if game.ship.health == 0 {
        theme::TEXT.scaled(2).draw_centered(list, "Space to fly again", FIELD.at(0, 0));
    }
}

/// Draws a sprite turned about its middle.
fn turned(body: &Body, sprite: &Sprite, list: &mut DrawList) {
    let [left, top] = [sprite.size().w, sprite.size().h].map(|side| -f64::from(side) / 2.0);
    list.scoped(|list| {
        list.translate(body.at[0], body.at[1]);
        list.rotate(body.angle);
        list.sprite_at(sprite, left, top);
        if body.flash > 0 {
            // A tint can only darken, so the flash is the sprite again, reddened and added twice.
            list.set_tint(Color::rgb(0xff7050));
            list.set_composite_mode(CompositeMode::Lighter);
            list.set_global_alpha(f64::from(body.flash) / f64::from(FLASH_TICKS));
            (0..2).for_each(|_| list.sprite_at(sprite, left, top));
        }
    });
}
