//! Times the blitter beside Blend2D, pixman, SDL and tiny-skia.

mod blend2d;
mod chart;
mod ours;
mod pixman;
mod sdl;
mod skia;
mod workloads;

use std::path::PathBuf;
use std::time::{Duration, Instant};

use blitcade::raster::{Image, SimdLevel, Size};
use blitcade_peers::cpu_time;
use clap::{Parser, ValueEnum};
use libloading::Library;

use workloads::{GROUPS, PAPER, Workload};

/// The least that a contender draws for before the next has its turn.
const TURN: Duration = Duration::from_millis(10);

#[derive(Parser)]
struct Arguments {
    /// Where `run` installed the peers
    libraries: PathBuf,
    /// Hold every contender to this instruction set
    #[arg(long)]
    cap: Option<Cap>,
    /// Only these workloads
    #[arg(long, value_delimiter = ',', value_parser = GROUPS.iter().flat_map(|it| it.1).copied().collect::<Vec<_>>())]
    only: Vec<String>,
    /// Decides the art, sizes and positions
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// Seconds of timing for each workload
    #[arg(long, default_value_t = 3.0)]
    seconds: f64,
    /// Write a chart to this PNG file
    #[arg(long)]
    chart: Option<PathBuf>,
}

#[derive(Clone, Copy, ValueEnum)]
enum Cap {
    Avx2,
    Sse2,
    /// The kernels that 32-bit ARM gets, against peers held to SSE2
    Portable,
}

/// Draws the frame with this index on the target.
type Painter<'a> = Box<dyn FnMut(usize) + 'a>;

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
        Some(Cap::Portable) => ("portable", "-all,+mmx,+sse,+sse2", "ssse3"),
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

    println!(
        "Microseconds a frame at {}, seed {}; - is a wrong picture, or none.\n",
        level.name(),
        arguments.seed
    );
    println!(
        "| {:16} |{} calls | DrawList |",
        "workload",
        COLUMNS.map(|it| format!(" {it:>9} |")).concat()
    );
    println!("|{:-<18}|{}------:|---------:|", "", "----------:|".repeat(COLUMNS.len()));
    let time = |&name: &&'static str| {
        let row = Row {
            name,
            times: race(&Workload::make(name, arguments.seed), &libraries, level, &arguments),
        };
        let times = row.times.map(|time| match time {
            ..100.0 => format!(" {time:9.1} |"),
            f64::INFINITY => format!(" {:>9} |", "-"),
            _ => format!(" {time:9.0} |"),
        });
        let [calls, list] = row.ratios();
        println!("| {name:16} |{} {calls:4.2}x | {list:7.2}x |", times.concat());
        row
    };
    let is_chosen =
        |name: &&&str| arguments.only.is_empty() || arguments.only.iter().any(|it| it == *name);
    let mut groups = Vec::from(GROUPS.map(|(title, names)| {
        (title, names.iter().filter(is_chosen).map(time).collect::<Vec<_>>())
    }));
    groups.retain(|(_, rows)| !rows.is_empty());
    for (title, rows) in &groups {
        print!(
            "\n{title}, DrawList: {}\n{title}, plain calls: {}",
            summary(rows, 1),
            summary(rows, 0)
        );
    }
    let (_, headline) = groups.last().expect("some workload is chosen");
    if let Some(path) = &arguments.chart {
        chart::draw(headline, level.name()).save(path).unwrap();
    }
    println!("\n\n{}", summary(headline, 0));
}

/// Whether a peer's picture is like `right`: of the pixels that anything was drawn on, under a
/// tenth are over 24 levels off. Libraries round, and treat edges, each in their own way.
fn is_close(picture: &[u32], right: &[u32], workload: &Workload) -> bool {
    // A peer may be told that the target has no alpha, unless the frame begins transparent.
    let channels = if workload.backdrop == Some(0) { 4 } else { 3 };
    let is_far = |(a, b): &(&u32, &u32)| {
        (0..channels).any(|n| a.to_le_bytes()[n].abs_diff(b.to_le_bytes()[n]) > 24)
    };
    let drawn = right.iter().filter(|&&pixel| Some(pixel) != workload.backdrop).count();
    picture.iter().zip(right).filter(is_far).count() * 10 < drawn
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
    let target = &Target::new(workload.size);
    let picture_by = |paint: &mut Painter| {
        // A contender that skipped the backdrop would leave this showing.
        target.pixels().fill(if workload.backdrop.is_some() { 0xff00_ff00 } else { PAPER });
        paint(workload.frames.len() - 1);
        target.pixels().to_vec()
    };
    let right = picture_by(&mut ours::calls(workload, target, None));
    let columns: [Vec<Painter>; 8] = [
        blend2d::variants(workload, target, arguments.cap),
        pixman::variants(workload, target, pixman),
        sdl::variants(workload, target, sdl2, 2),
        sdl::variants(workload, target, sdl3, 3),
        skia::variants(workload, target),
        vec![ours::calls(workload, target, Some(level))],
        vec![ours::list(workload, target, level)],
        vec![Box::new(|_| bytemuck::cast_slice_mut::<_, u8>(target.pixels()).fill(0xf7))],
    ];
    let mut variants = Vec::new();
    for (column, painters) in columns.into_iter().enumerate() {
        for mut paint in painters {
            let picture = picture_by(&mut paint);
            assert!(
                !(PEERS..FILL).contains(&column) || picture == right,
                "a shortcut has not drawn what the general path does"
            );
            if column == FILL || is_close(&picture, &right, workload) {
                variants.push((column, paint, f64::INFINITY));
            }
        }
    }

    let mut times = [f64::INFINITY; 8];
    let mut start = Instant::now();
    for round in 0.. {
        match round {
            ..2 => start = Instant::now(),
            _ if start.elapsed().as_secs_f64() > arguments.seconds => break,
            _ => {}
        }
        let leader = times[..PEERS].iter().copied().fold(f64::INFINITY, f64::min);
        // Those far behind cannot win, so they sit out most rounds.
        for (column, paint, best) in variants.iter_mut().filter(|it| {
            round == 0 || it.2 < leader * if round % 16 == 1 { 5.0 } else { 1.7 } || it.0 >= PEERS
        }) {
            target.pixels().fill(PAPER);
            // A turn finds the caches as the contender before left them, and a large image needs
            // several frames to win them back.
            let began = Instant::now();
            let has_time = |&n: &u32| n == 0 || round > 0 && (n < 3 || began.elapsed() < TURN);
            for _ in (0..).take_while(has_time) {
                let time = cpu_time(|| (0..workload.frames.len()).for_each(&mut *paint));
                *best = best.min(time / workload.frames.len() as f64);
            }
            times[*column] = times[*column].min(*best);
        }
    }
    times
}
