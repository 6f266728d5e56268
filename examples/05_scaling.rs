//! Chapter 5: nearest and bilinear sampling.

use blitcade::raster::{Color, Image};

/// The dino's head is 30x20 pixels, at this corner of the sheet.
const HEAD: [f64; 2] = [862.0, 2.0];
const ZOOM: f64 = 10.0;

/// The sheet's position under the centre of pixel `at`.
fn position(at: usize, start: f64) -> f64 {
    start + (at as f64 + 0.5) / ZOOM
}

fn nearest(sheet: &Image, x: f64, y: f64) -> u32 {
    sheet.pixel(x as usize, y as usize)
}

fn bilinear(sheet: &Image, x: f64, y: f64) -> u32 {
    let (x, y) = (x - 0.5, y - 0.5);
    let (left, top) = (x as usize, y as usize);
    let (across, down) = (x.fract(), y.fract());
    let mix = |a: f64, b: f64, share: f64| a * (1.0 - share) + b * share;
    u32::from_be_bytes([0, 1, 2, 3].map(|channel| {
        let at = |x, y| f64::from(sheet.pixel(x, y).to_be_bytes()[channel]);
        let upper = mix(at(left, top), at(left + 1, top), across);
        let lower = mix(at(left, top + 1), at(left + 1, top + 1), across);
        mix(upper, lower, down).round() as u8
    }))
}

pub(crate) fn picture() -> Image {
    let sheet = Image::load("assets/dino.png").unwrap();
    let heads = Image::from_fn(600, 200, |x, y| {
        let sample = if x < 300 { nearest } else { bilinear };
        Color::from_premultiplied(sample(&sheet, position(x % 300, HEAD[0]), position(y, HEAD[1])))
    });
    let mut picture = Image::from_fn(600, 200, |_, _| Color::rgb(0xdff3fa)).unwrap();
    picture.canvas().draw_image_at(&heads.unwrap(), 0., 0.);
    picture
}

fn main() -> std::io::Result<()> {
    picture().save("05_scaling.png")
}
