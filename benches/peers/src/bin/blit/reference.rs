//! The pictures that a contender must draw before its time counts.

#[allow(dead_code, reason = "the tests use the rest")]
#[path = "../../../../../tests/it/twin.rs"]
mod twin;

use crate::workloads::{Draw, PAPER, Workload};

pub struct References {
    /// In full precision.
    ideal: Vec<u32>,
    /// With Chromium's rounding, whose bilinear weights have only four bits.
    chromium: Vec<u32>,
}

impl References {
    /// The workload's last frame, drawn over [`PAPER`].
    pub fn new(workload: &Workload) -> Self {
        let size = [workload.size.w, workload.size.h].map(i64::from);
        let mut ideal = vec![[247.0; 3]; (size[0] * size[1]) as usize];
        let mut chromium = twin::Bitmap { size, pixels: vec![PAPER; ideal.len()] };
        let alpha = f64::from(workload.alpha) / 255.0;
        let state = twin::State { alpha, smoothing: workload.bilinear, ..twin::State::new(size) };
        let (sheet, sources) = crate::ours::pack(workload);
        let sheet = twin::Bitmap {
            size: [sheet.width() as i64, sheet.height() as i64],
            pixels: sheet.pixels().into(),
        };
        for &draw in workload.frames.last().unwrap() {
            draw_ideally(&mut ideal, workload, draw);
            let (from, to) = (sources[draw.sprite], draw.to);
            twin::draw_image(
                &mut chromium,
                &state,
                &sheet,
                [from.x, from.y, from.w, from.h, to.x, to.y, to.w, to.h].map(f64::from),
            );
        }
        let pack =
            |[r, g, b]: [f64; 3]| u32::from_be_bytes([255.0, r, g, b].map(|it| it.round() as u8));
        Self { ideal: ideal.into_iter().map(pack).collect(), chromium: chromium.pixels }
    }

    /// Whether the picture has Chromium's very bytes.
    pub fn is_exact(&self, picture: &[u32]) -> bool {
        picture == self.chromium
    }

    /// Whether under 0.5% of its pixels are more than 8 levels from the ideal, or else from
    /// Chromium's. The top byte is not compared.
    pub fn is_close(&self, picture: &[u32]) -> bool {
        let far = |(a, b): &(&u32, &u32)| {
            (0..3).any(|n| a.to_le_bytes()[n].abs_diff(b.to_le_bytes()[n]) > 8)
        };
        [&self.ideal, &self.chromium]
            .iter()
            .any(|it| picture.iter().zip(*it).filter(far).count() * 200 < picture.len())
    }
}

fn draw_ideally(canvas: &mut [[f64; 3]], workload: &Workload, Draw { sprite, to }: Draw) {
    let (image, alpha) = (&workload.sprites[sprite], f64::from(workload.alpha) / 255.0);
    let Some(area) = to.intersection(workload.size.at(0, 0)) else { return };
    // The two pixels around a centre, and their weights.
    let taps = |at: i32, len: i32, side: usize| {
        let centre = (f64::from(at) + 0.5) * side as f64 / f64::from(len);
        let position = if workload.bilinear { centre - 0.5 } else { centre.floor() };
        let (low, weight) = (position.floor(), position - position.floor());
        [(low, 1.0 - weight), (low + 1.0, weight)]
            .map(|(index, weight)| ((index as usize).min(side - 1), weight))
    };
    for y in area.y..area.bottom() {
        for x in area.x..area.right() {
            let mut source = [0.0; 4];
            for (row, down) in taps(y - to.y, to.h, image.height()) {
                for (column, across) in taps(x - to.x, to.w, image.width()) {
                    let channels = image.pixel(column, row).to_be_bytes();
                    (0..4)
                        .for_each(|n| source[n] += f64::from(channels[n]) * down * across * alpha);
                }
            }
            let below = &mut canvas[(y * workload.size.w + x) as usize];
            (0..3).for_each(|n| below[n] = source[n + 1] + below[n] * (1.0 - source[0] / 255.0));
        }
    }
}
