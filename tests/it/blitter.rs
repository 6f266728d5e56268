//! Holds every shortcut, at every SIMD level, to the general path, whatever the arguments.

use std::collections::HashMap;

use blitcade::game::Dice;
use blitcade::raster::{Canvas, Color, CompositeMode, Image, Rect, Shortcut, SimdLevel};
use proptest::prelude::*;
use proptest::test_runner::TestRunner;

use crate::support::seeded;

/// Random pixels that are all opaque, opaque or empty, or anything.
pub fn noise(width: usize, height: usize, seed: u64) -> Image {
    let mut dice = Dice::new(seed);
    let mut color = |_, _| {
        let bits = dice.bits();
        Color::rgb(bits as u32)
            .with_alpha([255, (bits >> 40) as u8 % 2 * 255, (bits >> 40) as u8][seed as usize % 3])
    };
    Image::from_fn(width, height, &mut color).unwrap()
}

/// Noise with empty and opaque stretches in it, as sprites have.
pub fn sheet(width: usize, height: usize, seed: u64) -> Image {
    let mut image = noise(width, height, seed);
    let (dice, mut canvas) = (&mut Dice::new(seed), image.canvas());
    for n in 0..seed / 3 % 6 {
        let [x, y, w, h] =
            [dice.int(-20, 60), dice.int(-9, 12), dice.int(0, 120), dice.int(0, 30)].map(f64::from);
        if n % 2 == 0 { canvas.clear_rect(x, y, w, h) } else { canvas.fill_rect(x, y, w, h) }
    }
    drop(canvas);
    if seed % 4 == 3 {
        // Only slanting wisps are left.
        let gaps = image.pixels_mut().iter_mut().enumerate();
        gaps.filter(|(n, _)| !(n % width / 7 + n / width).is_multiple_of(16))
            .for_each(|(_, pixel)| *pixel = 0);
    }
    if seed.is_multiple_of(7) { image } else { image.classified() }
}

#[derive(Clone, Copy, Debug)]
enum Op {
    Draw,
    DrawSelf,
    Fill([u8; 4]),
    Stroke([u8; 4]),
}

#[derive(Clone, Debug)]
struct Case {
    canvas: Image,
    image: Image,
    op: Op,
    args: [f64; 8],
    transform: [f64; 6],
    margin: i32,
    alpha: f64,
    smoothing: bool,
    mode: CompositeMode,
    tint: Option<[u8; 4]>,
    has_alpha: bool,
}

/// A level's name, and a shortcut that it took.
type Taken = (&'static str, Shortcut);

impl Case {
    fn clip(&self) -> Rect {
        self.canvas.bounds().inset(self.margin).clipped(self.canvas.bounds())
    }

    /// The pixels after the op, and the shortcut that it took. A `level` of `None` is the general
    /// path. It is drawn with a gap between rows, which must survive.
    fn run(&self, level: Option<SimdLevel>) -> (Vec<u32>, Option<Shortcut>) {
        const GAP: [u32; 3] = [0x1234_5678; 3];
        let (width, color) = (self.canvas.width(), |[r, g, b, a]: [u8; 4]| Color { r, g, b, a });
        let mut buffer: Vec<u32> =
            self.canvas.pixels().chunks(width).flat_map(|row| [row, &GAP].concat()).collect();
        let canvas =
            Canvas::with_stride(&mut buffer, width, self.canvas.height(), width + GAP.len())
                .unwrap();
        let mut canvas = if self.has_alpha { canvas.with_alpha() } else { canvas };
        match level {
            Some(level) => canvas.set_simd_level(level),
            None => canvas.disable_shortcuts(),
        }
        canvas.clip(self.clip());
        let ([a, b, c, d, e, f], [sx, sy, sw, sh, dx, dy, dw, dh]) = (self.transform, self.args);
        canvas.transform(a, b, c, d, e, f);
        canvas.set_global_alpha(self.alpha);
        canvas.set_image_smoothing(self.smoothing);
        canvas.set_composite_mode(self.mode);
        canvas.set_tint(self.tint.map_or(Color::WHITE, color));
        match self.op {
            Op::Draw => canvas.draw_image(&self.image, sx, sy, sw, sh, dx, dy, dw, dh),
            Op::DrawSelf => canvas.draw_self(sx, sy, sw, sh, dx, dy, dw, dh),
            Op::Fill(rgba) => {
                canvas.set_fill_color(color(rgba));
                canvas.fill_rect(dx, dy, dw, dh);
            }
            Op::Stroke(rgba) => {
                canvas.set_stroke_color(color(rgba));
                canvas.set_line_width(sh);
                canvas.stroke_rect(dx, dy, dw, dh);
            }
        }
        let shortcut = canvas.last_shortcut();
        drop(canvas);
        assert!(
            buffer.chunks(width + GAP.len()).all(|row| row[width..] == GAP),
            "wrote between rows"
        );
        (
            buffer.chunks(width + GAP.len()).flat_map(|row| &row[..width]).copied().collect(),
            shortcut,
        )
    }

    /// Checks each level, twice since an image remembers its crops. Returns the general path's
    /// pixels, and the shortcuts that were taken.
    fn check(&self) -> Result<(Vec<u32>, Vec<Taken>), TestCaseError> {
        let ((expected, none), mut taken) = (self.run(None), Vec::new());
        prop_assert_eq!(none, None);
        for level in SimdLevel::available().into_iter().flat_map(|level| [level; 2]) {
            let (pixels, shortcut) = self.run(Some(level));
            prop_assert!(pixels == expected, "{shortcut:?} at {level:?}");
            taken.extend(shortcut.map(|it| (level.name(), it)));
        }
        Ok((expected, taken))
    }
}

/// Whole numbers, halves and quarters (where the ties are), and any fraction.
fn number(low: i32, high: i32) -> BoxedStrategy<f64> {
    let quarters = (4 * low..4 * high).prop_map(|n| f64::from(n) / 4.0);
    prop_oneof![4 => (low..high).prop_map(f64::from), 1 => quarters, 1 => f64::from(low)..f64::from(high)].boxed()
}

fn wild_number() -> BoxedStrategy<f64> {
    let huge =
        (-160..160, -2.0..2.0).prop_map(|(power, factor): (i32, f64)| factor * 2_f64.powi(power));
    prop_oneof![6 => number(-40, 90), 2 => huge, 1 => proptest::num::f64::ANY].boxed()
}

fn arguments() -> BoxedStrategy<[f64; 8]> {
    let scaled = [(-4, 20), (-2, 6), (-6, 40), (-2, 10), (-30, 60), (-6, 8), (-20, 320), (-3, 40)]
        .map(|(low, high)| number(low, high));
    let unscaled =
        scaled.clone().prop_map(|[sx, sy, w, h, dx, dy, ..]| [sx, sy, w, h, dx, dy, w, h]);
    let zoom =
        prop_oneof![6 => Just(1.0), 1 => Just(2.0), 1 => Just(3.0), 1 => Just(0.5), 1 => 0.1..1.0];
    let crop = prop_oneof![5 => [0..8, 0..3, 1..50, 1..14], 1 => [0..8, 0..3, 40..90, 14..27]];
    let cropped =
        (crop, number(-20, 40), number(-3, 12), zoom).prop_map(|(source, dx, dy, zoom)| {
            let [x, y, w, h] = source.map(f64::from);
            [x, y, w, h, dx, dy, w * zoom, h * zoom]
        });
    let shrunk = ([0..8, 0..3, 60..90, 20..27], [0..40, 0..9, 30..59, 12..20]).prop_map(
        |([sx, sy, sw, sh], [dx, dy, dw, dh])| [sx, sy, sw, sh, dx, dy, dw, dh].map(f64::from),
    );
    let thin = (scaled.clone(), 0.0..1.0, 6..8_usize).prop_map(|(mut args, size, which)| {
        args[which] = size;
        args
    });
    prop_oneof![3 => scaled, 1 => unscaled, 7 => cropped, 1 => shrunk, 1 => thin].boxed()
}

fn transform() -> BoxedStrategy<[f64; 6]> {
    let scale = || prop_oneof![3 => Just(1.0), 2 => Just(-1.0), 1 => Just(2.0), 1 => 0.1..4.0, 1 => -4.0..-0.1];
    let turn = (-7.0..7.0, scale()).prop_map(|(angle, by): (f64, f64)| {
        [angle.cos(), angle.sin(), -angle.sin(), angle.cos()].map(|it| it * by)
    });
    let linear = prop_oneof![5 => Just([1.0, 0.0, 0.0, 1.0]), 3 => (scale(), scale()).prop_map(|(x, y)| [x, 0.0, 0.0, y]), 2 => turn, 1 => Just([0.0, 1.0, -1.0, 0.0])];
    let moved = (linear, number(-10, 60), number(-4, 20))
        .prop_map(|([a, b, c, d], e, f)| [a, b, c, d, e, f]);
    prop_oneof![1 => Just([1.0, 0.0, 0.0, 1.0, 0.0, 0.0]), 2 => moved].boxed()
}

fn case(
    args: BoxedStrategy<[f64; 8]>,
    transform: BoxedStrategy<[f64; 6]>,
) -> impl Strategy<Value = Case> {
    let size = prop_oneof![3 => (1..200_usize, 1..40_usize), 1 => Just((200, 40))];
    let canvas = (size, any::<u64>()).prop_map(|((w, h), seed)| noise(w, h, seed));
    let size = prop_oneof![3 => (1..100_usize, 1..30_usize), 1 => Just((100, 30))];
    let image = (size, any::<u64>()).prop_map(|((w, h), seed)| sheet(w, h, seed));
    let op = prop_oneof![12 => Just(Op::Draw), 2 => Just(Op::DrawSelf), 2 => any::<[u8; 4]>().prop_map(Op::Fill), 1 => any::<[u8; 4]>().prop_map(Op::Stroke)];
    let alpha =
        prop_oneof![4 => Just(1.0), 2 => 0.0..1.0, 1 => (0..3).prop_map(|n| f64::from(n) / 255.0)];
    let mode = prop_oneof![5 => Just(CompositeMode::SourceOver), 1 => Just(CompositeMode::Lighter), 1 => (0..18_usize).prop_map(|n| CompositeMode::ALL[n].1)];
    let (margin, tint) =
        (prop_oneof![3 => Just(0), 1 => 1..5], proptest::option::weighted(0.15, any::<[u8; 4]>()));
    (canvas, image, op, args, transform, margin, alpha, mode, tint, any::<[bool; 2]>()).prop_map(
        |(
            canvas,
            image,
            op,
            args,
            transform,
            margin,
            alpha,
            mode,
            tint,
            [smoothing, has_alpha],
        )| Case {
            canvas,
            image,
            op,
            args,
            transform,
            margin,
            alpha,
            smoothing,
            mode,
            tint,
            has_alpha,
        },
    )
}

#[test]
fn every_shortcut_runs_at_every_level_and_equals_the_general_path() {
    let counts = std::cell::RefCell::new(HashMap::<_, u32>::new());
    let check = |case: Case| {
        let (pixels, taken) = case.check()?;
        taken
            .into_iter()
            .filter(|_| pixels != case.canvas.pixels())
            .for_each(|it| *counts.borrow_mut().entry(it).or_default() += 1);
        Ok(())
    };
    TestRunner::new(seeded(20_000))
        .run(&case(arguments(), transform()), check)
        .unwrap_or_else(|error| panic!("{error}"));
    use Shortcut::*;
    for (level, shortcut) in SimdLevel::available().into_iter().flat_map(|level| {
        [
            Fill, Blit, Sprite, Resized, Chunks, Shift, Stretch, Gather, Shrunk, Speck, Turn,
            Modes, Scroll,
        ]
        .map(|it| (level, it))
    }) {
        assert!(
            counts.borrow().get(&(level.name(), shortcut)) >= Some(&10),
            "{shortcut:?} hardly ran at {level:?}"
        );
    }
}

proptest! {
    #![proptest_config(seeded(5000))]

    #[test]
    fn no_arguments_panic_or_write_outside_the_clip(
        case in case(
            proptest::array::uniform8(wild_number()).boxed(),
            prop_oneof![transform(), proptest::array::uniform6(wild_number())].boxed(),
        ),
    ) {
        let width = case.canvas.size().w;
        for (n, (after, before)) in (0..).zip(case.check()?.0.iter().zip(case.canvas.pixels())) {
            prop_assert!(after == before || case.clip().contains(n % width, n / width));
        }
    }
}

#[test]
fn large_draws_equal_the_general_path() {
    let (canvas, image) = (noise(620, 130, 2), sheet(700, 300, 5));
    for (args, transform) in [
        ([0., 0., 700., 300., 0., 0., 620., 130.], [1., 0., 0., 1., 0., 0.]),
        ([3., 5., 60., 90., -7., -9., 631., 145.], [1., 0., 0., 1., 0., 0.]),
        ([3., 5., 600., 120., 1.3, 2.6, 600., 120.], [1., 0., 0., 1., 0., 0.]),
        ([0., 0., 400., 100., 0., -130., 610., 110.], [1., 0., 0., -1., 0., 0.]),
        ([7., 7., 2., 2., -9000., -9000., 20000., 20000.], [1., 0., 0., 1., 0., 0.]),
        ([0., 0., 700., 300., 0., 0., 700., 300.], [0.9, -0.2, 0.2, 0.9, 0., 0.]),
    ] {
        for smoothing in [false, true] {
            let (canvas, image, mode) = (canvas.clone(), image.clone(), CompositeMode::SourceOver);
            let case = Case {
                canvas,
                image,
                op: Op::Draw,
                args,
                transform,
                margin: 0,
                alpha: 1.0,
                smoothing,
                mode,
                tint: None,
                has_alpha: true,
            };
            let (pixels, taken) =
                case.check().unwrap_or_else(|error| panic!("{args:?} {smoothing}: {error}"));
            assert!(pixels != case.canvas.pixels() && !taken.is_empty());
        }
    }
}

#[test]
fn a_turned_image_that_is_squashed_nearly_flat_equals_the_general_path() {
    let [expected, drawn] = [true, false].map(|is_general| {
        let mut image = noise(1, 1, 0);
        let mut canvas = image.canvas();
        if is_general {
            canvas.disable_shortcuts();
        }
        canvas.transform(-1., -23., 0., -1.4e-8, 0., 0.);
        canvas.draw_image(&noise(27, 2, 2), 13., 0., 3., 2., 0., 0., -4.4e7, -1.);
        drop(canvas);
        image
    });
    assert_eq!(drawn, expected);
}

#[test]
fn a_buffer_with_no_alpha_draws_on_itself_as_opaque() {
    let mut pixels = [0x00c0_0000, 0x0000_c000];
    Canvas::new(&mut pixels, 2, 1).unwrap().draw_self(0., 0., 1., 1., 1., 0., 1., 1.);
    assert_eq!(pixels[1] & 0xff_ffff, 0xc0_0000);
}
