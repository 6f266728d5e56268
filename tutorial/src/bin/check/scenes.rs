//! Draws Chromium's scenes with your code, and compares every byte.

use std::path::{Path, PathBuf};
use std::time::Instant;
use std::{fs, hint};

use blitcade::golden::{compare, side_by_side};
use blitcade::raster::{Color, Image};
use serde_json::Value;
use tutorial::types::{Bitmap, DrawImage, Mode, Rect, Style};
use tutorial::{blitter, library};

use crate::Check;

fn home() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

/// A chapter's scenes. `blit` and the library must draw those of some earlier chapters.
pub fn of(chapter: usize) -> Vec<Check> {
    let (draw_image, chapters): (DrawImage, _) = match chapter {
        10 => (
            |canvas, image, from, to, _| {
                blitter::blit(canvas, image, from, to.x as i32, to.y as i32)
            },
            vec![2, 3, 10],
        ),
        15 => (library::draw_image, (2..=9).collect()),
        _ => (blitter::draw_image, vec![chapter]),
    };
    let mut paths: Vec<PathBuf> =
        fs::read_dir(home().join("scenes")).unwrap().map(|entry| entry.unwrap().path()).collect();
    paths.sort();
    let check = |path: PathBuf| {
        let (number, name) = path.file_name()?.to_str()?.strip_suffix(".json")?.split_once('-')?;
        let is_wanted = chapters.contains(&number.parse().ok()?)
            && !(chapter == 15 && name.starts_with("exercise"));
        Some(Check {
            name: is_wanted.then_some(name)?.into(),
            run: Box::new(move || judge(&path, draw_image)),
        })
    };
    paths.into_iter().filter_map(check).collect()
}

/// Makes a scene's calls on your code. These scenes use only a few kinds of call.
fn draw(scene: &Value, draw_image: DrawImage) -> Bitmap {
    let mut canvas = Bitmap::new(
        scene["width"].as_i64().unwrap() as i32,
        scene["height"].as_i64().unwrap() as i32,
    );
    let (mut style, mut color) = (Style::PLAIN, Color::BLACK);
    for op in scene["ops"].as_array().unwrap() {
        let numbers: Vec<f64> = op.as_array().unwrap().iter().filter_map(Value::as_f64).collect();
        let word = op[1].as_str().unwrap_or("");
        let rect =
            |at: usize| Rect::new(numbers[at], numbers[at + 1], numbers[at + 2], numbers[at + 3]);
        match op[0].as_str().unwrap() {
            "fillStyle" => color = word.parse().unwrap(),
            "fillRect" => {
                blitter::fill_rect(&mut canvas, rect(0), [color.r, color.g, color.b, color.a])
            }
            "drawImage" => {
                let image = Image::load(
                    home().join("scenes").join(scene["images"][word].as_str().unwrap()),
                )
                .unwrap();
                draw_image(&mut canvas, &image.into(), rect(0), rect(4), &style);
            }
            "globalAlpha" => style.alpha = numbers[0],
            "imageSmoothingEnabled" => style.smooth = op[1] == true,
            "setTransform" => style.transform = numbers.try_into().unwrap(),
            "globalCompositeOperation" => {
                style.mode = match word {
                    "source-over" => Mode::SourceOver,
                    "lighter" => Mode::Lighter,
                    "multiply" => Mode::Multiply,
                    "destination-out" => Mode::DestinationOut,
                    "screen" => Mode::Screen,
                    _ => panic!("the checker has no mode {word}"),
                }
            }
            call => panic!("the checker has no call {call}"),
        }
    }
    canvas
}

fn judge(path: &Path, draw_image: DrawImage) -> Result<(), String> {
    let canvas = draw(&serde_json::from_slice(&fs::read(path).unwrap()).unwrap(), draw_image);
    let expected = Image::load(path.with_extension("png")).unwrap();
    let mut actual = expected.clone();
    actual.pixels_mut().copy_from_slice(&canvas.pixels);
    let Some(difference) = compare(&expected, &actual, 0) else { return Ok(()) };
    let n = expected.pixels().iter().zip(&canvas.pixels).position(|(a, b)| a != b).unwrap();
    let (right, yours) = (expected.pixels()[n], canvas.pixels[n]);
    side_by_side(&expected, &actual, 0).save(home().join("difference.png")).unwrap();
    Err(format!(
        "  {difference}\n  at ({}, {}) Chromium has {right:#010x}, and you have {yours:#010x}\n  the calls: scenes/{}\n  Chromium | yours | where they differ: difference.png",
        n % expected.width(),
        n / expected.width(),
        path.file_name().unwrap().display()
    ))
}

pub fn print_times() {
    let image = Image::load(home().join("../examples/shooter/art/glow.png")).unwrap();
    let (sprite, whole) = (Bitmap::from(image.clone()), Rect::new(0.0, 0.0, 32.0, 32.0));
    let time = |name: &str, draw: &dyn Fn(&mut Bitmap, i32, i32)| {
        let (mut canvas, start) = (Bitmap::new(640, 480), Instant::now());
        (0..5000).for_each(|n| draw(hint::black_box(&mut canvas), n * 37 % 600, n * 91 % 440));
        println!("{name:>16}: {:6.2} ms", start.elapsed().as_secs_f64() * 1000.0);
    };
    println!(
        "\n5,000 soft sprites of 32x32{}",
        if cfg!(debug_assertions) { " (add --release for true times)" } else { "" }
    );
    time("your draw_image", &|canvas, x, y| {
        blitter::draw_image(
            canvas,
            &sprite,
            whole,
            Rect { x: x.into(), y: y.into(), ..whole },
            &Style::PLAIN,
        )
    });
    time("your blit", &|canvas, x, y| blitter::blit(canvas, &sprite, whole, x, y));
    time("the library", &|canvas, x, y| {
        blitcade::raster::Canvas::new(&mut canvas.pixels, 640, 480).unwrap().draw_image_at(
            &image,
            x.into(),
            y.into(),
        )
    });
}
