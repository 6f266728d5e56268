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
    for (chapter, title) in (1..=last).zip(TITLES) {
        let checks =
            if (11..=14).contains(&chapter) { examples::of(chapter) } else { scenes::of(chapter) };
        let (exercises, steps): (Vec<_>, Vec<_>) =
            checks.into_iter().partition(|it| it.name.starts_with("exercise"));
        let wrong: Vec<_> = steps.iter().filter(|check| outcome(check).is_err()).collect();
        let word =
            if (11..=14).contains(&chapter) { "cases are right" } else { "scenes are exact" };
        println!("{chapter:2}. {title}: {} of {} {word}", steps.len() - wrong.len(), steps.len());
        // It is run again so that its picture is the one that is left.
        if let Some(first) = wrong.first() {
            println!(
                "\nThe first that is not: {}\n{}",
                first.name,
                outcome(first).err().unwrap_or_default()
            );
            return ExitCode::FAILURE;
        }
        for exercise in exercises {
            match outcome(&exercise) {
                Ok(()) => println!("    The exercise is right too."),
                Err(why) if chapter == last => {
                    println!("    The exercise, which you may skip, is still to do:\n{why}")
                }
                Err(_) => {}
            }
        }
    }
    match last {
        9 => println!("\nEvery byte is Chromium's."),
        10 => scenes::print_times(),
        _ => {}
    }
    ExitCode::SUCCESS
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
