//! Checks your code up to a chapter: `cargo run 5`. It exits with 0 only if all of that is right.

mod examples;
mod scenes;

use std::panic;
use std::process::ExitCode;

const TITLES: [&str; 15] = [
    "Pixels",
    "Crops",
    "Clipping",
    "The nine arguments",
    "Alpha",
    "Nearest",
    "Bilinear",
    "Rotation",
    "Blend modes",
    "Speed",
    "The loop",
    "Animation",
    "Collision",
    "Flood fill",
    "The library",
];

/// One thing to get right. It gives an account of what is wrong, if anything is.
struct Check {
    name: String,
    run: Box<dyn Fn() -> Result<(), String>>,
}

fn main() -> ExitCode {
    let Some(last) =
        std::env::args().nth(1).and_then(|it| it.parse().ok()).filter(|it| (1..=15).contains(it))
    else {
        eprintln!("Give a chapter from 1 to 15: cargo run 1");
        return ExitCode::FAILURE;
    };
    if !(1..=last).all(|chapter| passes(chapter, chapter == last)) {
        return ExitCode::FAILURE;
    }
    match last {
        9 => println!("\nEvery byte is Chromium's."),
        10 => scenes::print_times(),
        _ => {}
    }
    ExitCode::SUCCESS
}

/// Checks one chapter, and says how it went. Its exercise does not count, and is asked for only if
/// the chapter is the one that you are on.
fn passes(chapter: usize, is_current: bool) -> bool {
    let (checks, verdict) = match chapter {
        11..=14 => (examples::of(chapter), "cases are right"),
        _ => (scenes::of(chapter), "scenes are exact"),
    };
    let (exercises, steps): (Vec<_>, Vec<_>) =
        checks.into_iter().partition(|it| it.name.starts_with("exercise"));
    let wrong: Vec<_> = steps.iter().filter(|check| outcome(check).is_err()).collect();
    let (title, right) = (TITLES[chapter - 1], steps.len() - wrong.len());
    println!("{chapter:2}. {title}: {right} of {} {verdict}", steps.len());
    if let Some(first) = wrong.first() {
        // It is run again so that its picture is the one that is left.
        let why = outcome(first).err().unwrap_or_default();
        println!("\nThe first that is not: {}\n{why}", first.name);
        return false;
    }
    for exercise in exercises {
        match outcome(&exercise) {
            Ok(()) => println!("    The exercise is right too."),
            Err(why) if is_current => {
                println!("    The exercise, which you may skip, is still to do:\n{why}")
            }
            Err(_) => {}
        }
    }
    true
}

/// A panic in your code is one more way to be wrong.
fn outcome(check: &Check) -> Result<(), String> {
    static PANIC: std::sync::Mutex<String> = std::sync::Mutex::new(String::new());
    panic::set_hook(Box::new(|info| {
        *PANIC.lock().unwrap() = format!("  Your code {info}").replace('\n', " ")
    }));
    let result = panic::catch_unwind(panic::AssertUnwindSafe(&check.run));
    drop(panic::take_hook());
    result.unwrap_or_else(|_| Err(PANIC.lock().unwrap().clone()))
}
