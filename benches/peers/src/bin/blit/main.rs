//! Times the blitter beside Blend2D, pixman, SDL and tiny-skia.

mod blend2d;
mod chart;
mod ours;
mod pixman;
mod reference;
mod sdl;
mod skia;
mod workloads;

use std::path::PathBuf;
use std::time::Instant;

use blitcade::raster::{Image, SimdLevel, Size};
use blitcade_peers::cpu_time;
use clap::{Parser, ValueEnum};
use libloading::Library;

use reference::References;
use workloads::{Draw, PAPER, Workload};

#[derive(Parser)]
struct Arguments {
    /// Where `run` installed the peers
    libraries: PathBuf,
    /// Hold every contender to this instruction set
    #[arg(long)]
    cap: Option<Cap>,
    /// Only these workloads
    #[arg(long, value_delimiter = ',', value_parser = workloads::NAMES)]
    only: Vec<String>,
    /// Seconds of timing for each workload
    #[arg(long, default_value_t = 7.0)]
    seconds: f64,
    /// Write a chart to this PNG file
    #[arg(long)]
    chart: Option<PathBuf>,
}

#[derive(Clone, Copy, ValueEnum)]
enum Cap {
    Avx2,
    Sse2,
}

/// Draws one frame on the target.
type Painter<'a> = Box<dyn FnMut(&[Draw]) + 'a>;

const COLUMNS: [&str; 8] =
    ["Blend2D", "pixman", "SDL2", "SDL3", "tiny-skia", "calls", "DrawList", "one fill"];
const PEERS: usize = 5;
const FILL: usize = 7;

/// The one buffer that all contenders draw on, in turn. It is aligned to 64 bytes.
struct Target {
    _image: Image,
    pixels: *mut [u32],
    size: Size,
}

impl Target {
    fn new(size: Size) -> Self {
        let mut image = Image::new(size.w as usize, size.h as usize).unwrap();
        Self { pixels: image.pixels_mut(), _image: image, size }
    }

    fn pointer(&self) -> *mut u32 {
        self.pixels.cast()
    }

    #[allow(clippy::mut_from_ref, reason = "C libraries share the buffer")]
    fn pixels(&self) -> &mut [u32] {
        // SAFETY: there is one thread, and no contender keeps the slice past its frame.
        unsafe { &mut *self.pixels }
    }
}

fn symbol<Function: Copy>(library: &Library, name: &str) -> Function {
    // SAFETY: callers give the type in the library's header, and the libraries stay loaded.
    *unsafe { library.get(name.as_bytes()) }.unwrap_or_else(|error| panic!("{error}"))
}

struct Row {
    name: &'static str,
    about: &'static str,
    /// Microseconds a frame, for each of `COLUMNS`. Infinite where no picture was right.
    times: [f64; 8],
}

impl Row {
    /// How many times as fast as the fastest peer our two columns are.
    fn ratios(&self) -> [f64; 2] {
        let peer = self.times[..PEERS].iter().copied().fold(f64::INFINITY, f64::min);
        [peer / self.times[PEERS], peer / self.times[PEERS + 1]]
    }
}

fn main() {
    let arguments = Arguments::parse();
    let (level, sdl_mask, pixman_mask) = match arguments.cap {
        None => (SimdLevel::best().name(), "all", ""),
        Some(Cap::Avx2) => ("AVX2", "all,-avx512f", ""),
        Some(Cap::Sse2) => ("SSE2", "-all,+mmx,+sse,+sse2", "ssse3"),
    };
    let level = SimdLevel::available()
        .into_iter()
        .find(|it| it.name() == level)
        .expect("this processor has that level");
    // SAFETY: there is one thread, and these are the libraries that `run` installed.
    let libraries = unsafe {
        std::env::set_var("SDL_CPU_FEATURE_MASK", sdl_mask);
        std::env::set_var("PIXMAN_DISABLE", pixman_mask);
        ["pixman/lib/libpixman-1.so.0", "sdl2/lib/libSDL2-2.0.so.0", "sdl3/lib/libSDL3.so.0"]
            .map(|path| Library::new(arguments.libraries.join(path)).unwrap())
    };

    println!("Microseconds a frame at {}; - is a wrong picture.\n", level.name());
    println!(
        "|    | {:22} |{} calls | DrawList |",
        "workload",
        COLUMNS.map(|it| format!(" {it:>9} |")).concat()
    );
    println!("|----|{:-<24}|{}------:|---------:|", "", "----------:|".repeat(COLUMNS.len()));
    let mut rows = Vec::new();
    for name in workloads::NAMES
        .into_iter()
        .filter(|name| arguments.only.is_empty() || arguments.only.iter().any(|it| it == name))
    {
        let workload = workloads::make(name);
        let row = Row {
            name,
            about: workload.about,
            times: race(&workload, &libraries, level, &arguments),
        };
        let times = row.times.map(|time| match time {
            ..100.0 => format!(" {time:9.1} |"),
            f64::INFINITY => format!(" {:>9} |", "-"),
            _ => format!(" {time:9.0} |"),
        });
        let [calls, list] = row.ratios();
        println!("| {name:2} | {:22} |{} {calls:4.2}x | {list:7.2}x |", row.about, times.concat());
        rows.push(row);
    }
    if let Some(path) = &arguments.chart {
        chart::draw(&rows, level.name()).save(path).unwrap();
    }
    println!("\ncalls: {}\n{}", summary(&rows, 0), summary(&rows, 1));
}

fn summary(rows: &[Row], column: usize) -> String {
    let geomean =
        (rows.iter().map(|row| row.ratios()[column].ln()).sum::<f64>() / rows.len() as f64).exp();
    let worst =
        rows.iter().min_by(|a, b| a.ratios()[column].total_cmp(&b.ratios()[column])).unwrap();
    format!("geomean {geomean:.2}x, worst {:.2}x ({})", worst.ratios()[column], worst.name)
}

/// Checks every variant's picture, and then times them in turn, round after round. Each column
/// gets the best time of any of its variants.
fn race(
    workload: &Workload,
    [pixman, sdl2, sdl3]: &[Library; 3],
    level: SimdLevel,
    arguments: &Arguments,
) -> [f64; 8] {
    let (target, references) = (&Target::new(workload.size), References::new(workload));
    let columns: [Vec<Painter>; 8] = [
        blend2d::variants(workload, target, arguments.cap),
        pixman::variants(workload, target, pixman),
        sdl::variants(workload, target, sdl2, 2),
        sdl::variants(workload, target, sdl3, 3),
        skia::variants(workload, target),
        vec![ours::calls(workload, target, level)],
        vec![ours::list(workload, target, level)],
        vec![Box::new(|_| bytemuck::cast_slice_mut::<_, u8>(target.pixels()).fill(0xf7))],
    ];
    let mut variants = Vec::new();
    for (column, painters) in columns.into_iter().enumerate() {
        for mut paint in painters {
            // A contender that skipped the clear would leave this showing.
            target.pixels().fill(if workload.clear { 0xff00_ff00 } else { PAPER });
            paint(workload.frames.last().unwrap());
            assert!(
                !(PEERS..FILL).contains(&column) || references.is_exact(target.pixels()),
                "our picture is not Chromium's"
            );
            if column == FILL || references.is_close(target.pixels()) {
                variants.push((column, paint, f64::INFINITY));
            }
        }
    }

    let mut times = [f64::INFINITY; 8];
    let start = Instant::now();
    for round in
        (0..).take_while(|&round| round < 3 || start.elapsed().as_secs_f64() < arguments.seconds)
    {
        let leader = times[..PEERS].iter().copied().fold(f64::INFINITY, f64::min);
        // Those far behind cannot win, so they sit out most rounds.
        for (column, paint, best) in
            variants.iter_mut().filter(|it| round < 3 || round % 16 == 0 || it.2 < 2.0 * leader)
        {
            target.pixels().fill(PAPER);
            // The first of three finds the caches as the contender before left them.
            for _ in 0..3 {
                let time = cpu_time(|| workload.frames.iter().for_each(|frame| paint(frame)));
                *best = best.min(time / workload.frames.len() as f64);
            }
            times[*column] = times[*column].min(*best);
        }
    }
    times
}
