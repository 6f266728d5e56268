//! A list draws what its calls would, and a patched frame is the whole one.

use blitcade::app::Origin;
use blitcade::game::{Dice, Key};
use blitcade::games::dino::DinoRun;
use blitcade::games::mines::{FirstClick, Level, Setup};
use blitcade::raster::{Color, CompositeMode, Context, Image, Rect, Size, Target};
use blitcade::scene::{self, Scene};
use blitcade::sprites::{Animation, Damage, DrawList, Font, Glyphs, Sheet, theme};
use proptest::prelude::*;

use crate::blitter::noise;
use crate::footprint::random_input;
use crate::player::Player;
use crate::support::{assert_grid, grid, seeded};

const SIZE: Size = Size::new(150, 60);

/// Makes calls of every kind, the same for each seed. The step `changed` is done another way.
fn scribble<T: Target>(seed: u64, changed: u64, images: &[Image], context: &mut Context<T>) {
    context.fill(SIZE.at(0, 0), Color::WHITE);
    for step in 0..40 {
        let dice = &mut Dice::new(seed ^ step << 8 ^ u64::from(step == changed));
        let [x, y, w, h] =
            [dice.int(-120, 600), dice.int(-80, 240), dice.int(-20, 240), dice.int(-20, 160)]
                .map(|it| f64::from(it) / 4.0);
        let (image, color) = (
            &images[dice.index(images.len())],
            Color::rgb(dice.bits() as u32).with_alpha(dice.int(100, 255) as u8),
        );
        match dice.index(20) {
            0 => context.save(),
            1 | 2 => context.restore(),
            3 => context.translate(x / 9.0, y / 9.0),
            4 => context.rotate(dice.roll() - 0.5),
            5 => context.reset_transform(),
            6 => context.clip_rect(x / 9.0, y / 9.0, 140.0, 55.0),
            7 => context.set_global_alpha(dice.roll()),
            8 => context.set_image_smoothing(dice.roll() < 0.5),
            9 => context.set_composite_mode(CompositeMode::ALL[dice.index(40) % 25 % 18].1),
            10 => context.set_tint(color),
            11 => context.set_fill_color(color),
            12 => context.fill_rect(x, y, w, h),
            13 => context.stroke_rect(x, y, w, h),
            14 => context.clear_rect(x, y, w / 3.0, h),
            15 | 16 => context.draw_image(image, 3.0, 5.0, 20.0, 30.0, x, y, w, h),
            _ => context.draw_image(image, 3.0, 5.0, 20.0, 30.0, x.floor(), y.floor(), 20.0, 30.0),
        }
    }
}

fn images() -> [Image; 3] {
    [0, 1, 2].map(|kind| noise(64, 48, kind))
}

fn scribbled(seed: u64, changed: u64, images: &[Image]) -> DrawList {
    let mut list = DrawList::new();
    list.set_image_smoothing(true);
    scribble(seed, changed, images, &mut list);
    list
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn a_list_draws_what_its_calls_would(seed: u64) {
        let (images, mut direct) = (images(), Image::new(150, 60).unwrap());
        scribble(seed, 99, &images, &mut direct.canvas());
        prop_assert_eq!(scribbled(seed, 99, &images).to_image(SIZE).unwrap(), direct);
    }

    #[test]
    fn painting_only_the_damage_gives_the_new_picture(seed: u64, changed in 0..40_u64) {
        let images = images();
        let (old, new) = (scribbled(seed, 99, &images), scribbled(seed, changed, &images));
        let mut patched = old.to_image(SIZE).unwrap();
        Damage::between(&old, &new, SIZE.at(0, 0)).rects().iter().for_each(|&area| new.render_part(&mut patched.canvas(), area));
        prop_assert_eq!(patched, new.to_image(SIZE).unwrap());
    }
}

/// Plays for `turns` of `ms` each, and holds the patched frame to a whole one now and then.
fn assert_patches_are_whole(
    mut player: Player,
    size: Size,
    turns: u64,
    ms: u64,
    mut act: impl FnMut(&mut Player),
) {
    player.window.frame = Some(Image::new(1, 1).unwrap());
    player.resize(size);
    for turn in 0..turns {
        act(&mut player);
        player.window.now += ms;
        player.send(&[]);
        assert!(
            turn % 5 > 0 || player.window.frame == Some(player.screenshot()),
            "turn {turn} at {size:?}"
        );
    }
}

#[test]
fn the_dinos_patched_frames_are_whole_through_a_day_and_a_night() {
    for size in [Size::new(1200, 468), Size::new(811, 397), Size::new(333, 555)] {
        assert_patches_are_whole(
            Player::new(|it| it.start(DinoRun::default(), Origin::Fresh, true)),
            size,
            900,
            100,
            |_| {},
        );
    }
}

#[test]
fn minesweepers_patched_frames_are_whole_whatever_is_pressed() {
    for (seed, size) in [(1, Size::new(701, 433)), (2, Size::new(297, 611))] {
        let (mut player, mut dice) = (
            Player::mines(Setup::new(Level::INTERMEDIATE, FirstClick::Opening, seed)),
            Dice::new(seed),
        );
        player.tap(&[Key::Space]);
        assert_patches_are_whole(player, size, 1500, 40, |player| {
            // The first button leads to the menu, which has one that quits.
            if player.is_open {
                player.send(&[random_input(&mut dice, Size::new(size.w, size.h - 50))]);
            }
        });
    }
}

#[test]
fn an_exported_scene_draws_the_same_picture() {
    let folder = tempfile::tempdir().unwrap();
    for seed in 0..30 {
        let (list, path) = (
            scribbled(seed, 99, &images()),
            folder.path().join(format!("a \"frame\" {seed}.json")),
        );
        scene::export(&list, SIZE, &path).unwrap();
        assert_eq!(Scene::draw_file(&path).unwrap(), list.to_image(SIZE).unwrap(), "{seed}");
    }
}

#[test]
fn a_font_of_ones_own_draws_at_any_whole_size_and_ours_has_latin_1() {
    let font = Font::from_glyphs(
        Glyphs::from_grid(&Sheet::new(grid(&["R.", ".B"])), Size::new(1, 2), "ab").unwrap(),
    );
    let mut image = Image::new(4, 4).unwrap();
    font.scaled(2).draw(&mut image.canvas(), "ba", 0, 0);
    assert_grid(&image, &["..RR", "..RR", "BB..", "BB.."]);

    let drawn = |letter: char| {
        let mut image = Image::new(16, 16).unwrap();
        theme::TEXT.draw(&mut image.canvas(), &letter.to_string(), 0, 4);
        image
    };
    assert!(('¡'..='ÿ').all(|letter| drawn(letter) != drawn('→')));
}

#[test]
fn a_mirrored_sprite_faces_the_other_way() {
    let sprite = Sheet::new(grid(&["WRG.W"])).sprite(Rect::new(1, 0, 3, 1));
    let mut list = DrawList::new();
    list.sprite(&sprite.mirrored(), 0, 0);
    assert_grid(&list.to_image(Size::new(3, 1)).unwrap(), &[".GR"]);
}

#[test]
fn an_animation_shows_each_frame_for_its_time() {
    let animation = Animation::new([('a', 30), ('b', 50), ('c', 20)]).unwrap();
    assert_eq!((0..8).map(|tick| animation.frame_after(tick)).collect::<String>(), "aabbbcaa");
}

#[test]
fn text_breaks_at_spaces_and_newlines() {
    let lines = |text, width| (theme::TEXT.height(text, width) + 4) / 11;
    let width = theme::TEXT.width("one two");
    assert_eq!(
        [
            lines("one two", width),
            lines("one two", width - 1),
            lines("a\nb c", width),
            lines("unbreakable", 1)
        ],
        [1, 2, 2, 1]
    );
    assert_eq!(theme::TEXT.width("→"), theme::TEXT.width("?"));
}
