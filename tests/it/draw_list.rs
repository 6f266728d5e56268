//! A list takes short cuts. None may change a pixel.

use blitcade::game::Dice;
use blitcade::raster::{Canvas, Color, Image, Rect, SimdLevel, Size};
use blitcade::scene::{self, Scene};
use blitcade::sprites::{Animation, Call, DrawList, Sheet, theme};
use proptest::prelude::*;

use crate::blitter::noise;
use crate::support::{assert_grid, grid, seeded};

fn make_calls(list: &DrawList, canvas: &mut Canvas) {
    for call in list.calls() {
        let Rect { x, y, w, h } = call.destination();
        let [dx, dy, dw, dh] = [x, y, w, h].map(f64::from);
        match call {
            Call::Fill { color, .. } => {
                canvas.set_global_alpha(1.0);
                canvas.set_fill_color(color);
                canvas.fill_rect(dx, dy, dw, dh);
            }
            Call::Sprite { sheet, source: Rect { x, y, w, h }, alpha, smoothing, .. } => {
                canvas.set_global_alpha(f64::from(alpha) / 255.0);
                canvas.set_image_smoothing(smoothing);
                canvas.draw_image(
                    sheet.image(),
                    x.into(),
                    y.into(),
                    w.into(),
                    h.into(),
                    dx,
                    dy,
                    dw,
                    dh,
                );
            }
        }
    }
}

/// Rows of tiles, fills, and sprites with empty margins, scattered over `size`.
fn random_list(seed: u64, size: Size, steps: usize) -> DrawList {
    let (dice, mut list) = (&mut Dice::new(seed), DrawList::new());
    let sheets = [0, 1, 2].map(|kind| {
        let mut image = noise(64, 48, seed % 1000 * 3 + kind);
        for n in (0..64).step_by(16).filter(|_| kind > 0).map(f64::from) {
            image.canvas().clear_rect(n - 3.0, 0.0, 5.0, 48.0);
            image.canvas().clear_rect(0.0, n - 2.0, 64.0, 5.0);
        }
        Sheet::new(image)
    });
    for _ in 0..steps {
        let (sheet, tile) = (&sheets[dice.index(3)], Size::new(dice.int(1, 20), dice.int(1, 18)));
        let sprite =
            |dice: &mut Dice| sheet.sprite(tile.at(dice.int(0, 3) * 15, dice.int(0, 2) * 15));
        let (x, y) = (dice.int(-30, size.w), dice.int(-20, size.h));
        let to = Rect::new(x, y, dice.int(0, 60), dice.int(0, 90));
        list.set_alpha([255, 255, 128, 1][dice.index(4)]);
        list.set_smoothing(dice.roll() < 0.4);
        match dice.index(8) {
            0 => list.fill(to, Color::rgb(dice.bits() as u32).with_alpha(dice.int(100, 255) as u8)),
            1 => (0..dice.int(2, 12)).for_each(|n| list.sprite(&sprite(dice), x + n * tile.w, y)),
            2..5 => list.sprite_scaled(&sprite(dice), to),
            _ => list.sprite(&sprite(dice), x, y),
        }
    }
    list
}

fn is_the_same_as_its_calls(list: &DrawList, size: Size, prepare: impl Fn(&mut Canvas)) -> bool {
    let drawn = |level, draw: fn(&DrawList, &mut Canvas)| {
        let mut image = Image::new(size.w as usize, size.h as usize).unwrap();
        let mut canvas = image.canvas();
        canvas.set_simd_level(level);
        prepare(&mut canvas);
        draw(list, &mut canvas);
        image
    };
    let expected = drawn(SimdLevel::best(), make_calls);
    SimdLevel::available().into_iter().all(|level| drawn(level, DrawList::render) == expected)
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn a_list_draws_what_its_calls_would(
        seed: u64,
        scale in prop_oneof![3 => Just(1.0), 1 => Just(2.0), 1 => 0.3..2.0],
        shift in -9..9_i32,
    ) {
        let size = Size::new(150, 60);
        let prepare = |canvas: &mut Canvas| {
            canvas.clip_rect(3., 2., 140., 55.);
            canvas.translate(shift.into(), (shift / 2).into());
            canvas.scale(scale, scale);
        };
        prop_assert!(is_the_same_as_its_calls(&random_list(seed, size, 30), size, prepare));
    }
}

#[test]
fn a_list_that_is_sorted_into_bands_draws_what_its_calls_would() {
    let size = Size::new(1700, 1000);
    let mut list = random_list(1, size, 3000);
    list.fill(Rect::new(40, -(1 << 30), 9, (1 << 30) + 100), Color::WHITE);
    list.fill(Rect::new(i32::MAX - 5, i32::MIN, i32::MAX, 7), Color::WHITE);
    assert!(is_the_same_as_its_calls(&list, size, |canvas| canvas.translate(-7., 13.)));
}

#[test]
fn an_exported_scene_draws_the_same_picture() {
    let (size, folder) = (Size::new(150, 60), tempfile::tempdir().unwrap());
    let (list, path) = (random_list(2, size, 200), folder.path().join("a \"frame\".json"));
    scene::export(&list, size, &path).unwrap();
    assert_eq!(Scene::draw_file(&path).unwrap(), list.to_image(size).unwrap());
}

#[test]
fn a_mirrored_sprite_faces_the_other_way() {
    let sprite = Sheet::new(grid(&["WRG.W"])).sprite(Rect::new(1, 0, 3, 1));
    let mut list = DrawList::new();
    list.sprite(&sprite.mirrored(), 0, 0);
    assert_grid(&list.to_image(Size::new(3, 1)).unwrap(), &[".GR"]);
}

#[test]
fn an_animation_shows_each_frame_for_its_period() {
    let animation = Animation { frames: &['a', 'b', 'c'], period: 2 };
    assert_eq!((0..8).map(|tick| animation.frame_after(tick)).collect::<String>(), "aabbccaa");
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
    assert_eq!(theme::TEXT.width("é"), theme::TEXT.width("?"));
}
