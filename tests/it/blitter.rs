//! Holds every SIMD level and fast path to the scalar twin, whatever the arguments.

use blitcade::game::Dice;
use blitcade::raster::{Canvas, Color, Image, SimdLevel};
use proptest::prelude::*;

use crate::support::seeded;
use crate::twin::{self, Bitmap, State};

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

fn bitmap(image: &Image) -> Bitmap {
    Bitmap { size: [image.width() as i64, image.height() as i64], pixels: image.pixels().into() }
}

#[derive(Clone, Copy, Debug)]
enum Op {
    Draw([f64; 8]),
    DrawSelf([f64; 8]),
    Fill([u8; 4], [f64; 4]),
}

#[derive(Clone, Debug)]
struct Case {
    canvas: Image,
    image: Image,
    state: State,
    op: Op,
}

impl Case {
    /// The canvas's pixels after the op. It is drawn with a gap between rows, which must survive.
    fn run(&self, level: SimdLevel) -> Vec<u32> {
        const GAP: [u32; 3] = [0x1234_5678; 3];
        let (Self { state, image, .. }, width) = (self, self.canvas.width());
        let mut buffer: Vec<u32> =
            self.canvas.pixels().chunks(width).flat_map(|row| [row, &GAP].concat()).collect();
        let mut canvas =
            Canvas::with_stride(&mut buffer, width, self.canvas.height(), width + GAP.len())
                .unwrap();
        canvas.set_simd_level(level);
        let [[left, right], [top, bottom]] = state.clip.map(|edges| edges.map(|edge| edge as f64));
        canvas.clip_rect(left, top, right - left, bottom - top);
        canvas.translate(state.offset[0].into(), state.offset[1].into());
        canvas.scale(state.scale[0].into(), state.scale[1].into());
        canvas.set_global_alpha(state.alpha);
        canvas.set_image_smoothing(state.smoothing);
        match self.op {
            Op::Draw([sx, sy, sw, sh, dx, dy, dw, dh]) => {
                canvas.draw_image(image, sx, sy, sw, sh, dx, dy, dw, dh)
            }
            Op::DrawSelf([sx, sy, sw, sh, dx, dy, dw, dh]) => {
                canvas.draw_self(sx, sy, sw, sh, dx, dy, dw, dh)
            }
            Op::Fill([r, g, b, a], [x, y, w, h]) => {
                canvas.set_fill_color(Color { r, g, b, a });
                canvas.fill_rect(x, y, w, h);
            }
        }
        assert!(
            buffer.chunks(width + GAP.len()).all(|row| row[width..] == GAP),
            "wrote between rows"
        );
        buffer.chunks(width + GAP.len()).flat_map(|row| &row[..width]).copied().collect()
    }

    fn by_twin(&self) -> Vec<u32> {
        let (mut canvas, state) = (bitmap(&self.canvas), &self.state);
        match self.op {
            Op::Draw(args) => twin::draw_image(&mut canvas, state, &bitmap(&self.image), args),
            Op::DrawSelf(args) => twin::draw_image(&mut canvas, state, &bitmap(&self.canvas), args),
            Op::Fill(color, rect) => twin::fill_rect(&mut canvas, state, color, rect),
        };
        canvas.pixels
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
    let cropped = (0..8, 0..3, 1..90, 1..6, -20..40, -3..8)
        .prop_map(|(x, y, w, h, dx, dy)| [x / 4, y / 2, w, h, dx, dy, w, h].map(f64::from));
    let thin = (scaled.clone(), 0.0..1.0, 6..8_usize).prop_map(|(mut args, size, which)| {
        args[which] = size;
        args
    });
    prop_oneof![4 => scaled, 1 => unscaled, 3 => cropped, 1 => thin].boxed()
}

fn case(
    args: BoxedStrategy<[f64; 8]>,
    scale: BoxedStrategy<f64>,
    offset: BoxedStrategy<f64>,
) -> impl Strategy<Value = Case> {
    let image =
        |widths| (widths, 1..24_usize, any::<u64>()).prop_map(|(w, h, seed)| noise(w, h, seed));
    let op = prop_oneof![
        6 => args.clone().prop_map(Op::Draw),
        1 => args.clone().prop_map(Op::DrawSelf),
        1 => (any::<[u8; 4]>(), args).prop_map(|(color, [.., x, y, w, h])| Op::Fill(color, [x, y, w, h])),
    ];
    let transform =
        proptest::option::weighted(0.4, ([scale.clone(), scale], [offset.clone(), offset]));
    let alpha =
        prop_oneof![3 => Just(1.0), 2 => 0.0..1.0, 1 => (0..3).prop_map(|n| f64::from(n) / 255.0)];
    let margins = proptest::option::weighted(0.3, [0..9_i64, 0..9, 0..3, 0..3]);
    (image(1..300_usize), image(1..100_usize), op, transform, alpha, any::<bool>(), margins)
        .prop_map(|(canvas, image, op, transform, alpha, smoothing, margins)| {
            let [w, h] = bitmap(&canvas).size;
            let [left, right, top, bottom] = margins.unwrap_or_default();
            let clip = [
                [left.min(w), (w - right).max(left.min(w))],
                [top.min(h), (h - bottom).max(top.min(h))],
            ];
            let (scale, offset) = transform.unwrap_or(([1.0; 2], [0.0; 2]));
            let [scale, offset] = [scale, offset].map(|pair| pair.map(|it| it as f32));
            Case { canvas, image, op, state: State { alpha, smoothing, scale, offset, clip } }
        })
}

fn tame_scale() -> BoxedStrategy<f64> {
    prop_oneof![Just(1.0), Just(-1.0), Just(2.0), 0.1..4.0, -4.0..-0.1].boxed()
}

proptest! {
    #![proptest_config(seeded(3000))]

    #[test]
    fn every_level_and_fast_path_equals_the_twin(case in case(arguments(), tame_scale(), number(-10, 60))) {
        let expected = case.by_twin();
        for level in SimdLevel::available() {
            prop_assert!(case.run(level) == expected, "at {level:?}");
        }
    }

    #[test]
    fn no_arguments_panic_or_write_outside_the_clip(
        case in case(proptest::array::uniform8(wild_number()).boxed(), wild_number(), wild_number()),
    ) {
        let pictures: Vec<_> = SimdLevel::available().into_iter().map(|level| case.run(level)).collect();
        prop_assert!(pictures.iter().all(|picture| *picture == pictures[0]), "the levels disagree");
        let [[left, right], [top, bottom]] = case.state.clip;
        for (n, (after, before)) in (0..).zip(pictures[0].iter().zip(case.canvas.pixels())) {
            let (x, y) = (n % case.canvas.width() as i64, n / case.canvas.width() as i64);
            prop_assert!(after == before || ((left..right).contains(&x) && (top..bottom).contains(&y)));
        }
    }
}

#[test]
fn draws_of_many_batches_equal_the_twin() {
    let (canvas, image) = (noise(420, 330, 2), noise(500, 700, 5));
    for (args, scale) in [
        ([0., 0., 500., 700., 0., 0., 420., 330.], 1.0),
        ([3., 5., 60., 90., -7., -9., 431., 345.], 1.0),
        ([0., 0., 400., 400., 0., -330., 410., 310.], -1.0),
        ([0., 0., 500., 700., 0., -330., 90., 120.], -1.0),
        ([7., 7., 2., 2., -9000., -9000., 20000., 20000.], 1.0),
    ] {
        for smoothing in [false, true] {
            let state = State { smoothing, scale: [1.0, scale], ..State::new([420, 330]) };
            let case =
                Case { canvas: canvas.clone(), image: image.clone(), state, op: Op::Draw(args) };
            let expected = case.by_twin();
            assert_ne!(expected, canvas.pixels());
            assert!(
                SimdLevel::available().into_iter().all(|level| case.run(level) == expected),
                "{args:?} {smoothing}"
            );
        }
    }
}
