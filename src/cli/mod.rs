//! The command line: commands, messages and exit codes.

mod analyze;
mod animate;
mod args;
mod bench;
mod camera;
mod compare;
mod deal;
mod diff;
mod draw;
mod export;
mod golden;
mod history;
mod manual;
mod mines_game;
mod output;
mod play;
mod recording;
mod replay;
mod report;
mod review;
mod titles;

use std::fmt::Display;
use std::io::{self, BufWriter, Write};
use std::path::Path;
use std::process::ExitCode;

use anyhow::{Context, Result};
use clap::Parser;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use crate::files;
use args::{Arguments, Command};

const FAILURE: u8 = 1;
const WRONG_CALL: u8 = 2;

/// The arguments parse, but ask for something that cannot be.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
struct WrongCall(String);

fn wrong_call(problem: impl Display) -> anyhow::Error {
    WrongCall(problem.to_string()).into()
}

/// Runs the program on the process's arguments.
pub fn main() -> ExitCode {
    let Arguments { command, window } = match Arguments::try_parse() {
        Ok(arguments) => arguments,
        Err(error) if error.use_stderr() => return fail(&usage_line(&error), WRONG_CALL),
        Err(help) => help.exit(),
    };
    // These answer with their exit status, so no error may end as 0 or 1.
    let compares = matches!(command, Some(Command::Diff(_) | Command::Golden(_)));
    let mut out = BufWriter::with_capacity(1 << 16, io::stdout().lock());
    let outcome = run(command, &window, &mut out);
    let error = match outcome.and_then(|code| Ok(out.flush().map(|()| code)?)) {
        Ok(code) => return code,
        Err(error) => error,
    };
    let code = match &error {
        _ if compares => compare::ERROR,
        error if is_closed_pipe(error) => return ExitCode::SUCCESS,
        error if error.is::<WrongCall>() => WRONG_CALL,
        _ => FAILURE,
    };
    fail(&format!("{error:#}"), code)
}

fn run(command: Option<Command>, window: &args::Window, out: &mut impl Write) -> Result<ExitCode> {
    let done = match command {
        None => play::menu(window),
        Some(Command::Dino(args)) => play::dino(args),
        Some(Command::Mines(args)) => play::mines(args),
        Some(Command::Replay(args)) => replay::run(&args, out),
        Some(Command::Draw(args)) => draw::run(&args),
        Some(Command::Analyze(args)) => analyze::run(&args, out),
        Some(Command::Deal(args)) => deal::run(&args, out),
        Some(Command::Bench) => bench::run(out),
        Some(Command::History(args)) => history::run(&args, out),
        Some(Command::Review(args)) => review::run(&args, out),
        Some(Command::Export(args)) => export::run(&args),
        Some(Command::Manual { folder }) => manual::write(&folder),
        Some(Command::Diff(args)) => return diff::run(&args),
        Some(Command::Golden(args)) => return golden::run(&args),
    };
    done.map(|()| ExitCode::SUCCESS)
}

fn is_closed_pipe(error: &anyhow::Error) -> bool {
    error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
}

/// clap's message and tips as one line, without its first word, "error:", or its usage summary.
fn usage_line(error: &clap::Error) -> String {
    let text = error.to_string();
    let lines = text
        .lines()
        .take_while(|line| !line.starts_with("Usage:") && !line.starts_with("For more"));
    let words: Vec<&str> = lines.flat_map(str::split_whitespace).skip(1).collect();
    format!("{} (see --help)", words.join(" "))
}

/// A file's name or text may hold anything, but the message stays one plain line.
fn warn(message: &str) {
    _ = writeln!(io::stderr(), "blitcade: {}", files::escaped(message));
}

/// For a command whose exit status is its answer, which must not change because no one is reading.
fn say(line: impl Display) {
    _ = writeln!(io::stdout(), "{line}");
}

fn fail(message: &str, code: u8) -> ExitCode {
    warn(message);
    ExitCode::from(code)
}

/// Puts the name of the file in front of an error.
trait InFile<T> {
    fn in_file(self, path: &Path) -> Result<T>;
}

impl<T, E: Into<anyhow::Error>> InFile<T> for Result<T, E> {
    fn in_file(self, path: &Path) -> Result<T> {
        self.map_err(Into::into).with_context(|| path.display().to_string())
    }
}

fn json_line(out: &mut impl Write, value: &impl serde::Serialize) -> Result<()> {
    serde_json::to_writer(&mut *out, value).map_err(io::Error::from)?;
    Ok(writeln!(out)?)
}

/// A bar on stderr, if that is a terminal.
fn progress_bar(count: usize, things: &'static str) -> ProgressBar {
    let style = ProgressStyle::with_template("{wide_bar} {pos}/{len} {msg}, {eta} left")
        .expect("the template is well formed");
    ProgressBar::new(count as u64)
        .with_style(style)
        .with_message(things)
        .with_finish(ProgressFinish::AndClear)
}
