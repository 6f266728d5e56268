//! Times what the table of peers does not: awkward draws, PNG files, and each headless command
//! at a usual size and at ten times that. Run it with `cargo bench`.

use std::hint::black_box;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

use blitcade::game::Dice;
use blitcade::games::dino::{Action, Dino, Event, Setup};
use blitcade::games::mines::{FirstClick, Level, PerCell};
use blitcade::raster::{Canvas, Color, Image, Rect};
use blitcade::replay::Replay;
use blitcade::sprites::{DrawList, Sheet};

/// The least seconds that `work` takes, in a third of a second of trying.
fn best<T>(mut work: impl FnMut() -> T) -> f64 {
    let (start, mut best) = (Instant::now(), f64::INFINITY);
    while start.elapsed().as_secs_f64() < 0.3 {
        let start = Instant::now();
        black_box(work());
        best = best.min(start.elapsed().as_secs_f64());
    }
    best
}

fn noise(width: usize, height: usize, alpha: impl Fn(u8) -> u8) -> Image {
    let mut dice = Dice::new(1);
    Image::from_fn(width, height, |_, _| {
        Color::rgb(dice.bits() as u32).with_alpha(alpha(dice.bits() as u8))
    })
    .unwrap()
}

/// A picture like a game's: the dino sheet, tiled over a sky.
fn screenful(width: usize, height: usize) -> Image {
    let sheet = Image::load("assets/dino.png").unwrap();
    let mut image =
        Image::from_fn(width, height, |_, y| Color::rgb(0x80c0e0 + (y * 32 / height) as u32))
            .unwrap();
    for (x, y) in
        (0..width).step_by(1300).flat_map(|x| (0..height).step_by(110).map(move |y| (x, y)))
    {
        image.canvas().draw_image_at(&sheet, (x + y % 61) as f64, y as f64);
    }
    image
}

fn draws() {
    println!("| Draw | ns a call | ns a pixel |\n|---|--:|--:|");
    let (cutout, soft) = (noise(512, 512, |bits| bits % 2 * 255), noise(512, 512, |bits| bits));
    let time =
        |what: &str, image: &Image, source: f64, size: f64, prepare: &dyn Fn(&mut Canvas)| {
            let (mut target, mut dice) = (noise(1280, 720, |_| 255), Dice::new(2));
            let places: Vec<_> =
                (0..1000).map(|_| [dice.int(0, 1000), dice.int(0, 440)].map(f64::from)).collect();
            let seconds = best(|| {
                let mut canvas = target.canvas();
                canvas.set_image_smoothing(false);
                prepare(&mut canvas);
                places.iter().for_each(|&[x, y]| {
                    canvas.draw_image(image, 3., 5., source, source, x, y, size, size)
                });
            });
            println!("| {what} | {:.0} | {:.2} |", seconds * 1e6, seconds * 1e6 / (size * size));
        };
    for side in [3.0, 7.0, 17.0, 33.0, 67.0] {
        time(&format!("{side}x{side}, cut-out"), &cutout, side, side, &|_| {});
    }
    let smooth = |canvas: &mut Canvas| canvas.set_image_smoothing(true);
    time("33x33, soft", &soft, 33., 33., &|_| {});
    time("33x33, soft, after clearing to transparent", &soft, 33., 33., &|canvas| {
        canvas.clear_rect(0., 0., 1280., 720.)
    });
    time("33x33, cut-out, mirrored", &cutout, 33., 33., &|canvas| {
        canvas.translate(1280., 0.);
        canvas.scale(-1., 1.);
    });
    time("33x33, soft, half a pixel off, bilinear", &soft, 33., 33., &|canvas| {
        smooth(canvas);
        canvas.translate(0.5, 0.5);
    });
    time("16x16 to 32x32, nearest", &cutout, 16., 32., &|_| {});
    time("128x128 to 64x64, nearest", &cutout, 128., 64., &|_| {});
    time("128x128 to 64x64, bilinear", &soft, 128., 64., &smooth);
    time("500x500 to 64x64, bilinear", &soft, 500., 64., &smooth);
    time("190x190 to 64x64, bilinear", &soft, 190., 64., &smooth);
    let mut layer = soft.clone();
    layer.pixels_mut();
    time("The same, from an image that keeps no copies", &layer, 190., 64., &smooth);
    time("33x33, soft, likewise", &layer, 33., 33., &|_| {});

    let (sprite, mut dice) = (Sheet::new(cutout).sprite(Rect::new(0, 0, 32, 32)), Dice::new(3));
    let (mut list, mut target) = (DrawList::new(), noise(3840, 2160, |_| 255));
    (0..10_000).for_each(|_| list.sprite(&sprite, dice.int(0, 3800), dice.int(0, 2120)));
    let seconds = best(|| list.render(&mut target.canvas()));
    println!(
        "| 32x32, cut-out, in a list scattered over 4K | {:.0} | {:.2} |",
        seconds * 1e5,
        seconds * 1e5 / 1024.0
    );
}

fn png() {
    println!("\n| PNG | save, ms | load, ms | KiB |\n|---|--:|--:|--:|");
    for (what, image) in [
        ("600x150 frame", screenful(600, 150)),
        ("4K frame", screenful(3840, 2160)),
        ("1080p soft noise", noise(1920, 1080, |bits| bits)),
    ] {
        let mut file = Vec::new();
        let save = best(|| {
            file.clear();
            image.write_png(&mut file).unwrap();
        });
        println!(
            "| {what} | {:.2} | {:.2} | {} |",
            save * 1e3,
            best(|| Image::from_png(&file).unwrap()) * 1e3,
            file.len() / 1024
        );
    }
}

/// Writes each kind of input file, at `times` its usual size.
fn write_inputs(folder: &Path, times: usize) {
    let write = |name: &str, text: String| std::fs::write(folder.join(name), text).unwrap();
    let mut picture = screenful(1920, 1080 * times);
    picture.save(folder.join("picture.png")).unwrap();
    picture.pixels_mut()[0] ^= 1;
    picture.save(folder.join("other.png")).unwrap();
    std::fs::copy("assets/dino.png", folder.join("sheet.png")).unwrap();
    let op = |n: usize| {
        format!(r#"["drawImage","sheet",848,2,44,47,{},{},44,47]"#, n * 37 % 600, n % 110)
    };
    let ops: Vec<_> = (0..10_000 * times).map(op).collect();
    write(
        "scene.json",
        format!(
            r#"{{"width":600,"height":150,"images":{{"sheet":"sheet.png"}},"ops":[{}]}}"#,
            ops.join(",")
        ),
    );

    for (name, ticks) in [("hour.json", 216_000), ("ten-seconds.json", 600)] {
        let ticks = (ticks * times) as u32;
        let events = (0..ticks).step_by(50).flat_map(|tick| {
            [(tick, Event::down(Action::Jump)), (tick, Event::up(Action::Restart))]
        });
        Replay::<Dino> { ticks, events: events.collect(), ..Replay::new(Setup::new(1)) }
            .save(folder.join(name))
            .unwrap();
    }

    let level = Level::new(255, 25 * times, 1200 * times).unwrap();
    let (field, mut dice) =
        (level.deal(FirstClick::Classic, 1, level.grid().center()).unwrap(), Dice::new(1));
    let rows = field.rows().join("\n");
    let letter = |cell| {
        if dice.roll() < 0.8 && !field.is_mine(cell) {
            char::from(b'0' + field.number(cell))
        } else {
            'H'
        }
    };
    let seen: Vec<String> =
        PerCell::from_fn(level.grid(), letter).rows().map(String::from_iter).collect();
    write("position.mine", format!("{}x{}\n{}", level.grid(), level.mines(), seen.join("\n")));
    let moves: String = (0..20_000 * times)
        .map(|n| format!("{}.{:02} mv 1 1 ({} {})\n", n / 100, n % 100, n % 480, n % 256))
        .collect();
    write(
        "game.rawvf",
        format!(
            "Board:\n{}\nEvents:\n{moves}",
            vec!["*".to_owned() + &"0".repeat(29); 16].join("\n")
        ),
    );
    write("board.txt", rows);
}

/// The program's least milliseconds, and its peak MiB if GNU time is there to tell.
fn run(folder: &Path, arguments: &str) -> String {
    let run = |program: &str, before: &[&str]| {
        Command::new(program)
            .args(before)
            .args(arguments.split(' '))
            .current_dir(folder)
            .stdout(Stdio::null())
            .output()
    };
    let program = env!("CARGO_BIN_EXE_blitcade");
    let seconds = best(|| assert!(run(program, &[]).unwrap().status.success(), "{arguments}"));
    let kib = run("time", &["-f", "%M", program])
        .ok()
        .and_then(|output| String::from_utf8_lossy(&output.stderr).trim().parse::<f64>().ok());
    format!("{:.1} | {:.0}", seconds * 1e3, kib.unwrap_or(f64::NAN) / 1024.0)
}

fn commands() {
    println!("\n| Command | Usual input | ms | MiB | x10: ms | MiB |\n|---|---|--:|--:|--:|--:|");
    let folders = [1, 10].map(|times| {
        let folder = tempfile::tempdir().unwrap();
        write_inputs(folder.path(), times);
        (folder, times)
    });
    for (arguments, input) in [
        ("draw scene.json -o out.png", "10,000 calls"),
        ("diff picture.png other.png --tolerance 1", "1920x1080"),
        ("replay hour.json --json", "an hour of dino"),
        ("replay hour.json --trace", "the same"),
        ("replay hour.json -o out.png", "the same"),
        ("replay ten-seconds.json --animate -o out.png", "600 ticks"),
        ("replay game.rawvf --json", "20,000 events"),
        ("analyze board.txt --json", "255x25"),
        ("analyze position.mine --json", "255x25, 80% open"),
        ("deal --level expert --no-guess --seed 1 --count N", "100 boards"),
    ] {
        let [usual, large] = folders.each_ref().map(|(folder, times)| {
            run(folder.path(), &arguments.replace('N', &(100 * times).to_string()))
        });
        println!("| `{arguments}` | {input} | {usual} | {large} |");
    }
}

fn main() {
    draws();
    png();
    commands();
}
