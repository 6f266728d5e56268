//! The commands and their options. The comments here are the text of `--help`.

use std::ops::RangeInclusive;
use std::path::PathBuf;

use anyhow::Result;
use clap::{ArgGroup, Args, Parser, Subcommand, ValueEnum, value_parser};

use super::wrong_call;
use crate::app::CELL_SIZES;
use crate::games::mines::{FirstClick, Level};

const EXAMPLES: &str = "\
Examples:
  blitcade                                      open the menu
  blitcade dino --record run.json               play, and keep a recording
  blitcade mines --level expert --no-guess      a board that needs no luck
  blitcade replay run.json --tick 600 -o f.png  one frame, with no window
  blitcade review game.avf                      each guess in a Minesweeper game
  blitcade draw scene.json -o out.png           canvas calls, as Chromium draws them
  blitcade analyze position.mine                each cell's chance of a mine";

/// The dino runner and Minesweeper, drawn with no GPU. With no command, opens the menu.
#[derive(Parser)]
#[command(name = "blitcade", version, after_help = EXAMPLES, args_conflicts_with_subcommands = true)]
pub struct Arguments {
    #[command(subcommand)]
    pub command: Option<Command>,
    #[command(flatten)]
    pub window: Window,
}

#[derive(Subcommand)]
pub enum Command {
    /// Play the dino runner
    #[command(
        after_help = "Examples:\n  blitcade dino --slow\n  blitcade dino --autoplay --seed 7 --record run.json"
    )]
    Dino(Dino),
    /// Play Minesweeper
    #[command(
        after_help = "Examples:\n  blitcade mines --level expert --no-guess\n  blitcade mines --size 50x30 --mines 300\n  blitcade mines --board board.mbf"
    )]
    Mines(Mines),
    /// Show a replay: ours, AVF, EVF, MVF, RMV or RAWVF; with an output option, needs no window
    #[command(
        after_help = "Examples:\n  blitcade replay run.json\n  blitcade replay game.rawvf --json\n  blitcade replay run.json --tick 600 -o frame.png\n  blitcade replay run.json --animate --from 300 --to 900 -o run.png"
    )]
    Replay(Replay),
    /// Judge each move of a Minesweeper game by the odds just before it
    #[command(
        after_help = "Examples:\n  blitcade review game.avf\n  blitcade review run.json --json"
    )]
    Review(Review),
    /// Write a Minesweeper game as EVF, or its board as MBF
    #[command(
        after_help = "Examples:\n  blitcade export run.json -o game.evf\n  blitcade export game.avf -o board.mbf"
    )]
    Export(Export),
    /// List the rounds that you have played, oldest first
    #[command(after_help = "Examples:\n  blitcade history\n  blitcade history --csv > rounds.csv")]
    History(History),
    /// Draw a scene: a JSON list of canvas calls
    #[command(after_help = "Example:\n  blitcade draw scene.json -o out.png")]
    Draw(Draw),
    /// Compare two PNG files, or two folders of them. Exits with 0 if equal, 1 if not, 2 on an error
    #[command(
        after_help = "Examples:\n  blitcade diff expected.png actual.png -o diff.png\n  blitcade diff expected/ actual/ -o report.html"
    )]
    Diff(Diff),
    /// List, accept or reject the pictures that golden tests have left, or find unused references
    #[command(
        after_help = "Examples:\n  blitcade golden -o report.html\n  blitcade golden accept ui/tests/golden/menu.png\n  blitcade golden accept --from ci-files/\n  blitcade golden unused -- cargo nextest run"
    )]
    Golden(Golden),
    /// Print a board's measures, or a .mine position's mine probabilities
    #[command(
        after_help = "Examples:\n  blitcade analyze board.mbf\n  blitcade analyze position.mine --json"
    )]
    Analyze(Analyze),
    /// Print Minesweeper boards
    #[command(
        after_help = "Examples:\n  blitcade deal --level expert --no-guess > board.txt\n  blitcade deal --size 20x20 --mines 80 --count 100 --json"
    )]
    Deal(Deal),
    /// Time both games on this machine, with no window
    Bench,
    /// Write the manual pages and shell completions, for a package
    #[command(hide = true)]
    Manual { folder: PathBuf },
}

#[derive(Args)]
pub struct Window {
    /// Enlarge the picture N times [default: in a window, what suits the display]
    #[arg(long, value_name = "N", value_parser = value_parser!(u8).range(1..=8))]
    pub scale: Option<u8>,
    /// Start with the sound off
    #[arg(long)]
    pub mute: bool,
}

#[derive(Args)]
pub struct Dino {
    /// Decides the obstacles; such a run sets no record [default: random]
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// A sprite sheet in Chromium's layout, at 1x or 2x
    #[arg(long, value_name = "SHEET.png")]
    pub sprites: Option<PathBuf>,
    /// A gentler pace, with its own high score
    #[arg(long)]
    pub slow: bool,
    /// Let a pilot play; it sets no record
    #[arg(long)]
    pub autoplay: bool,
    /// Write a replay at each game's end, and when the window closes
    #[arg(long, value_name = "FILE")]
    pub record: Option<PathBuf>,
    #[command(flatten)]
    pub window: Window,
}

#[derive(Args)]
pub struct Mines {
    #[command(flatten)]
    pub dealing: Dealing,
    /// Play this board: a text grid, MBF, MBF hex, PTT link, .mine file or any replay
    #[arg(long, value_name = "FILE", conflicts_with = "Dealing")]
    pub board: Option<PathBuf>,
    /// The size of a cell in pixels, from 12 to 96 [default: what fills the window]
    #[arg(long, value_name = "N", value_parser = value_parser!(u8).range(cell_sizes()))]
    pub cell: Option<u8>,
    /// Write a replay at each game's end, and when the window closes
    #[arg(long, value_name = "FILE")]
    pub record: Option<PathBuf>,
    #[command(flatten)]
    pub window: Window,
}

fn cell_sizes() -> RangeInclusive<i64> {
    (*CELL_SIZES.start()).into()..=(*CELL_SIZES.end()).into()
}

#[derive(Clone, Copy, ValueEnum)]
enum LevelName {
    Beginner,
    Intermediate,
    Expert,
    Evil,
}

#[derive(Args)]
pub struct Dealing {
    /// A standard level [default: beginner]
    #[arg(long, ignore_case = true, conflicts_with_all = ["size", "mines"])]
    level: Option<LevelName>,
    /// A custom size, from 1x2 to 255x255
    #[arg(long, value_name = "WxH", requires = "mines", value_parser = |text: &str| pair::<usize>(text, &['x', 'X'], "30x16"))]
    size: Option<[usize; 2]>,
    /// The mines on a custom board
    #[arg(long, value_name = "N", requires = "size")]
    mines: Option<usize>,
    /// Only boards that deduction alone can clear
    #[arg(long, conflicts_with = "classic")]
    no_guess: bool,
    /// The first click is safe, but need not open an area
    #[arg(long)]
    classic: bool,
    /// With the first click, decides the board; such a game sets no record [default: random]
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
}

impl Dealing {
    pub fn level(&self) -> Result<Level> {
        if let Some(([width, height], mines)) = self.size.zip(self.mines) {
            return Level::new(width, height, mines).map_err(wrong_call);
        }
        Ok(match self.level {
            None | Some(LevelName::Beginner) => Level::BEGINNER,
            Some(LevelName::Intermediate) => Level::INTERMEDIATE,
            Some(LevelName::Expert) => Level::EXPERT,
            Some(LevelName::Evil) => Level::EVIL,
        })
    }

    pub fn first_click(&self) -> FirstClick {
        match self {
            Self { no_guess: true, .. } => FirstClick::NoGuess,
            Self { classic: true, .. } => FirstClick::Classic,
            _ => FirstClick::Opening,
        }
    }
}

/// Two numbers with one of these characters between them.
fn pair<T: std::str::FromStr>(
    text: &str,
    between: &[char],
    example: &str,
) -> Result<[T; 2], String> {
    let parse = |(a, b): (&str, &str)| Some([a.trim().parse().ok()?, b.trim().parse().ok()?]);
    text.split_once(between)
        .and_then(parse)
        .ok_or_else(|| format!("expected two numbers, such as {example}"))
}

#[derive(Args)]
#[command(group = ArgGroup::new("headless").args(["trace", "json", "output"]))]
// clap waives `requires = "output"` once a rival of `output` is given, so this says it outright.
#[command(group = ArgGroup::new("animation").args(["animate", "from", "every"]).multiple(true).conflicts_with_all(["trace", "json"]))]
pub struct Replay {
    /// One of our recordings, or an AVF, EVF, MVF, RMV or RAWVF file
    pub file: PathBuf,
    /// For the dino, a sprite sheet in Chromium's layout
    #[arg(long, value_name = "SHEET.png")]
    pub sprites: Option<PathBuf>,
    /// Print the state after each tick, as a line of JSON
    #[arg(long)]
    pub trace: bool,
    /// Print the last state, as JSON
    #[arg(long)]
    pub json: bool,
    /// Write the last frame, or the animation, as a PNG file
    #[arg(short, long, value_name = "OUT.png")]
    pub output: Option<PathBuf>,
    /// Stop at the end of this tick, counting from 0 [default: the last]
    #[arg(long, visible_alias = "to", value_name = "N", requires = "headless")]
    pub tick: Option<u32>,
    /// Write an animated PNG
    #[arg(long, requires = "output")]
    pub animate: bool,
    /// Begin the animation at this tick
    #[arg(long, value_name = "N", default_value_t = 0, requires = "animate")]
    pub from: u32,
    /// Animate one tick in every N, and the last
    #[arg(long, value_name = "N", default_value_t = 1, requires = "animate", value_parser = value_parser!(u16).range(1..))]
    pub every: u16,
    #[command(flatten)]
    pub window: Window,
}

#[derive(Args)]
pub struct Draw {
    /// The scene
    #[arg(value_name = "SCENE.json")]
    pub scene: PathBuf,
    /// Where to write the picture
    #[arg(short, long, value_name = "OUT.png")]
    pub output: PathBuf,
    /// Use the general path alone. The pixels are the same
    #[arg(long)]
    pub no_shortcuts: bool,
}

#[derive(Args)]
pub struct Diff {
    /// The reference, or a folder of them
    #[arg(value_name = "A")]
    pub expected: PathBuf,
    /// The picture to check, or a folder of them
    #[arg(value_name = "B")]
    pub actual: PathBuf,
    /// Write an HTML report, or for two files that differ a PNG of expected | actual | difference
    #[arg(short, long, value_name = "REPORT.html|DIFF.png")]
    pub output: Option<PathBuf>,
    /// Let each premultiplied channel be off by this much
    #[arg(long, value_name = "N", default_value_t = 0)]
    pub tolerance: u8,
    /// Let this many pixels of each picture be off by more
    #[arg(long, value_name = "N", default_value_t = 0)]
    pub allow_pixels: usize,
}

#[derive(Args)]
pub struct Golden {
    /// What to do. `list` and `unused` exit with 1 if they find anything
    #[arg(default_value = "list", ignore_case = true)]
    pub action: GoldenAction,
    /// Folders to look in, or single references [default: this folder]
    pub paths: Vec<PathBuf>,
    /// Take the NAME.new.png files from this folder, such as one fetched from CI
    #[arg(long, value_name = "DIR")]
    pub from: Option<PathBuf>,
    /// For `list`, write an HTML report too
    #[arg(short, long, value_name = "REPORT.html")]
    pub output: Option<PathBuf>,
    /// For `unused`, the command that runs every test [default: cargo test --workspace]
    #[arg(last = true, value_name = "COMMAND")]
    pub tests: Vec<String>,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum GoldenAction {
    /// Say how each pending picture differs from its reference
    List,
    /// Make each pending picture the reference
    Accept,
    /// Delete each pending picture
    Reject,
    /// Run the tests, and name the references that none of them used
    Unused,
}

#[derive(Args)]
pub struct Review {
    #[command(flatten)]
    pub game: MinesGame,
    /// Print one JSON object
    #[arg(long)]
    pub json: bool,
}

#[derive(Args)]
pub struct Export {
    #[command(flatten)]
    pub game: MinesGame,
    /// Where to write it; the extension chooses the format
    #[arg(short, long, value_name = "OUT.evf|OUT.mbf")]
    pub output: PathBuf,
}

#[derive(Args)]
pub struct MinesGame {
    /// One of our recordings, or an AVF, EVF, MVF, RMV or RAWVF file
    pub file: PathBuf,
    /// Which game of a recording that has several, counting from 1 [default: the last]
    #[arg(long, value_name = "N")]
    pub round: Option<usize>,
}

#[derive(Args)]
pub struct History {
    /// Print a line of JSON for each
    #[arg(long, conflicts_with = "csv")]
    pub json: bool,
    /// Print CSV, for a spreadsheet
    #[arg(long)]
    pub csv: bool,
}

#[derive(Args)]
pub struct Analyze {
    /// A text grid, MBF, MBF hex, PTT link, .mine file or any replay
    pub file: PathBuf,
    /// Print one JSON object
    #[arg(long)]
    pub json: bool,
}

#[derive(Args)]
pub struct Deal {
    #[command(flatten)]
    pub dealing: Dealing,
    /// The first click's column and row, from 0 [default: the middle]
    #[arg(long, value_name = "X,Y", value_parser = |text: &str| pair::<u8>(text, &[','], "3,3"))]
    pub start: Option<[u8; 2]>,
    /// How many boards
    #[arg(long, value_name = "K", default_value_t = 1)]
    pub count: u64,
    /// Print a line of JSON for each
    #[arg(long)]
    pub json: bool,
}
