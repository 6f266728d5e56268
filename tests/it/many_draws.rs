//! Holds the shortcuts to the general path over many draws on one canvas, where they reuse earlier
//! work and meet large coordinates.

use std::collections::HashSet;

use blitcade::game::Dice;
use blitcade::raster::{
    Canvas, Color, CompositeMode, Context, Image, Rect, Shortcut, SimdLevel, Size, Target,
};
use blitcade::sprites::DrawList;

use crate::blitter::{noise, sheet};

fn one_of<T: Copy>(dice: &mut Dice, choices: &[T]) -> T {
    choices[dice.index(choices.len())]
}

/// The picture that `draw` makes. A `level` of `None` is the general path.
fn picture(size: Size, level: Option<SimdLevel>, draw: impl FnOnce(&mut Canvas)) -> Image {
    let mut image = Image::new(size.w as usize, size.h as usize).unwrap();
    image.pixels_mut().fill(0xc040_8020);
    let mut canvas = image.canvas();
    match level {
        Some(level) => canvas.set_simd_level(level),
        None => canvas.disable_shortcuts(),
    }
    draw(&mut canvas);
    drop(canvas);
    image
}

/// Gives a context a style such as games use. Returns its scale and its translation.
fn style<T: Target>(dice: &mut Dice, context: &mut Context<T>) -> [[f64; 2]; 2] {
    let by = one_of(dice, &[1.0, 1.0, 1.0, 1.0, 2.0, 3.0, 0.5, 1.5]);
    let scale =
        [by * one_of(dice, &[1.0, 1.0, 1.0, -1.0]), by * one_of(dice, &[1.0, 1.0, 1.0, -1.0])];
    let (far, fraction) =
        (one_of(dice, &[0, 40, 3000, 40_000]), one_of(dice, &[0.0, 0.0, 0.0, 1.0]));
    let offset = [0; 2].map(|_| f64::from(dice.int(-far, far)) + fraction * dice.roll());
    context.set_transform(scale[0], 0.0, 0.0, scale[1], offset[0], offset[1]);
    context.set_image_smoothing(dice.roll() < 0.5);
    context.set_global_alpha(one_of(dice, &[1.0, 1.0, 1.0, 0.6]));
    if dice.roll() < 0.1 {
        context.set_composite_mode(CompositeMode::Lighter);
    }
    if dice.roll() < 0.1 {
        context.set_tint(Color::rgb(0x80c0ff));
    }
    [scale, offset]
}

/// Draws one crop at one size, all along a canvas that is long enough for rounding to differ.
fn scatter(seed: u64, image: &Image, canvas: &mut Canvas, taken: &mut HashSet<Shortcut>) {
    let dice = &mut Dice::new(seed);
    let [scale, offset] = style(dice, canvas);
    let (w, h, corner) = (dice.int(1, 70), dice.int(1, 50), dice.int(0, 1));
    let [sx, sy, sw, sh] =
        Rect::new(corner * dice.int(0, 700), corner * dice.int(0, 9), w, h).to_array();
    let any_zoom = 0.3 + 2.0 * dice.roll();
    let zoom = one_of(dice, &[1.0, 1.0, 2.0, 0.5, 0.25, 3.0, any_zoom, any_zoom, any_zoom / 3.0]);
    let [dw, dh] = [sw, sh].map(|side| (side * zoom).round().max(1.0) / scale[0].abs());
    for _ in 0..12 {
        let (Size { w, h }, astray) = (canvas.size(), one_of(dice, &[0.0, 0.0, 0.0, 0.02, 1.0]));
        let pixel =
            [dice.int(-20, w), dice.int(-20, h)].map(|it| f64::from(it) + astray * dice.roll());
        let [dx, dy] = [0, 1].map(|n| (pixel[n] - offset[n]) / scale[n]);
        canvas.draw_image(image, sx, sy, sw, sh, dx, dy, dw, dh);
        taken.extend(canvas.last_shortcut());
    }
}

#[test]
fn a_sprite_looks_as_it_should_wherever_it_is_drawn_again() {
    let (images, levels) =
        ([6, 4, 5, 16, 17, 23].map(|seed| sheet(780, 60, seed)), SimdLevel::available());
    let mut taken = vec![HashSet::new(); levels.len()];
    for seed in 0..1200 {
        let size = [Size::new(2100, 70), Size::new(90, 1500)][seed as usize % 2];
        // A new image has all of its memory for copies left.
        let image = images[seed as usize % images.len()].recolored(|color| color);
        let expected = picture(size, None, |it| scatter(seed, &image, it, &mut HashSet::new()));
        let n = seed as usize / 2 % levels.len();
        let drawn = picture(size, Some(levels[n]), |it| scatter(seed, &image, it, &mut taken[n]));
        assert!(drawn == expected, "seed {seed} at {:?}", levels[n]);
    }
    for shortcut in [Shortcut::Sprite, Shortcut::Resized, Shortcut::Chunks, Shortcut::Shrunk] {
        assert!(taken.iter().all(|taken| taken.contains(&shortcut)), "{shortcut:?} never ran");
    }
}

#[test]
fn a_turned_sprite_has_its_soft_edge_however_far_along_it_is() {
    let (size, image) = (Size::new(9000, 50), noise(60, 40, 0));
    let draw = |canvas: &mut Canvas| {
        let dice = &mut Dice::new(1);
        for _ in 0..1500 {
            let [w, h] = [0; 2].map(|_| 1.0 + 50.0 * dice.roll());
            let [sw, sh] = [dice.int(1, 50), dice.int(1, 30)].map(f64::from);
            canvas.set_transform(
                1.0,
                0.0,
                dice.roll() - 0.5,
                1.0,
                9000.0 * dice.roll(),
                50.0 * dice.roll(),
            );
            canvas.rotate(7.0 * dice.roll());
            canvas.set_image_smoothing(dice.roll() < 0.5);
            canvas.draw_image(&image, 3.0, 4.0, sw, sh, -w / 2.0, -h / 2.0, w, h);
        }
    };
    let expected = picture(size, None, draw);
    for level in SimdLevel::available() {
        assert!(picture(size, Some(level), draw) == expected, "{level:?}");
    }
}

#[test]
fn a_narrow_sprite_with_gaps_is_cut_by_each_side_of_the_canvas() {
    for width in 1..20 {
        let image =
            Image::from_fn(width, 90, |_, y| Color::WHITE.with_alpha(200 * u8::from(y % 89 == 0)))
                .unwrap();
        for (level, x) in
            SimdLevel::available().into_iter().flat_map(|it| (-20..30).map(move |x| (it, x)))
        {
            let draw = |canvas: &mut Canvas| canvas.draw_image_at(&image, x.into(), 1.0);
            let [expected, drawn] =
                [None, Some(level)].map(|level| picture(Size::new(30, 93), level, draw));
            assert!(drawn == expected, "{width} wide at {x}, at {level:?}");
        }
    }
}

#[test]
fn a_sprite_that_is_far_off_never_wraps_round_onto_the_canvas() {
    for image in [noise(60, 60, 0), noise(60, 60, 2)] {
        let blank = picture(Size::new(9, 9), None, |_| {});
        let drawn = picture(blank.size(), Some(SimdLevel::best()), |canvas| {
            canvas.set_image_smoothing(false);
            canvas.draw_image_at(&image, 0.0, 0.0);
            canvas.put_image_data(&blank, 0, 0);
            for (times, nudge) in (1..40).flat_map(|times| (-9..9).map(move |nudge| (times, nudge)))
            {
                for far in [1, -1].map(|sign| f64::from(sign * (times << 22) + nudge)) {
                    for [x, y] in [[far, 0.0], [0.0, far], [far, far], [f64::NAN, 0.0]] {
                        canvas.draw_image_at(&image, x, y);
                        canvas.draw_image(&image, x, y, 5.0, 5.0, 0.0, 0.0, 5.0, 5.0);
                    }
                }
            }
        });
        assert_eq!(drawn, blank);
    }
}

/// Lays rows of tiles over a canvas of 150x40, and now and then one that is out of step.
fn tile_map<T: Target>(seed: u64, image: &Image, context: &mut Context<T>) {
    let dice = &mut Dice::new(seed);
    let [scale, offset] = style(dice, context);
    let side = one_of(dice, &[2.0, 4.0, 8.0, 16.0, 19.0, 24.0]);
    let [left, top] = [0, 1].map(|n| (-offset[n] / scale[n]).round() - 3.0);
    for row in 0..(40.0 / side) as i32 + 1 {
        for column in 0..(150.0 / side) as i32 {
            let (x, y) = (left + f64::from(column) * side, top + f64::from(row) * side);
            let mut args = [f64::from(dice.int(0, 3)) * side, 0.0, side, side, x, y, side, side];
            if dice.roll() < 0.05 {
                args[dice.index(8)] += one_of(dice, &[1.0, 0.5, -1.0, 200.0]);
            }
            let [sx, sy, sw, sh, dx, dy, dw, dh] = args;
            context.draw_image(image, sx, sy, sw, sh, dx, dy, dw, dh);
        }
    }
}

#[test]
fn a_list_of_tiles_draws_what_its_calls_would() {
    let (size, mut rows_drawn) = (Size::new(150, 40), 0);
    for seed in 0..1500 {
        let (image, mut list) = (sheet(100, 30, seed), DrawList::new());
        tile_map(seed, &image, &mut list);
        let expected = picture(size, None, |canvas| tile_map(seed, &image, canvas));
        for level in SimdLevel::available() {
            let drawn = picture(size, Some(level), |canvas| {
                list.render(canvas);
                rows_drawn += u32::from(canvas.last_shortcut() == Some(Shortcut::Tiles));
            });
            assert!(drawn == expected, "seed {seed} at {level:?}");
        }
    }
    assert!(rows_drawn > 100, "only {rows_drawn} maps ended in a row of tiles");
}

/// Calls of every kind that leap about a canvas of this size.
fn leap_about<T: Target>(seed: u64, size: Size, image: &Image, context: &mut Context<T>) {
    let dice = &mut Dice::new(seed);
    for _ in 0..600 {
        let [x, y, w, h] =
            [dice.int(-30, size.w), dice.int(-30, size.h), dice.int(-9, 60), dice.int(-9, 90)]
                .map(|it| f64::from(it) + one_of(dice, &[0.0, 0.0, 0.4]));
        context.scoped(|context| {
            context.set_image_smoothing(dice.roll() < 0.5);
            context.set_line_width(9.0);
            match dice.index(12) {
                0 => context.rotate(dice.roll() / 9.0),
                1 => context.set_transform(1.0, 0.0, 0.0, -1.0, 0.0, size.h.into()),
                2 => {
                    context.clip_rect(x, y - 70.0, 20.0, 200.0);
                    context.set_composite_mode(CompositeMode::Copy);
                }
                _ => {}
            }
            match dice.index(6) {
                0 => context.fill_rect(x, y, w, h),
                1 => context.stroke_rect(x, y, w, h),
                2 => context.draw_image_scaled(image, x, y, w, h),
                _ => context.draw_image_at(image, x, y),
            }
        });
    }
}

#[test]
fn a_list_that_is_sorted_into_bands_draws_what_its_calls_would() {
    let (size, image) = (Size::new(1700, 1000), sheet(50, 40, 5));
    for seed in 0..4 {
        let mut list = DrawList::new();
        leap_about(seed, size, &image, &mut list);
        let expected = picture(size, None, |canvas| leap_about(seed, size, &image, canvas));
        assert!(
            picture(size, Some(SimdLevel::best()), |canvas| list.render(canvas)) == expected,
            "seed {seed}"
        );
    }
}
