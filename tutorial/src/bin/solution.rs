//! Writes our version of your three files, as they are at the end of a chapter, into `solved/`.

use std::path::Path;
use std::process::ExitCode;
use std::{env, fs};

const FILES: [&str; 3] = ["blitter.rs", "rules.rs", "library.rs"];

fn main() -> ExitCode {
    let Some(chapter) =
        env::args().nth(1).and_then(|it| it.parse::<usize>().ok()).filter(|&it| it <= 15)
    else {
        eprintln!("Give a chapter from 1 to 15, or 0 for the start: cargo run --bin solution 5");
        return ExitCode::FAILURE;
    };
    let home = Path::new(env!("CARGO_MANIFEST_DIR"));
    let mut paths: Vec<_> =
        fs::read_dir(home.join("solutions")).unwrap().map(|entry| entry.unwrap().path()).collect();
    paths.retain(|path| path.extension().is_some_and(|it| it == "patch"));
    paths.sort();
    // Chapter 0 has a patch for each file, which makes it from nothing. Later ones have one each.
    paths.truncate(FILES.len() + chapter);
    // Git on Windows may have changed their line ends.
    let patches: Vec<String> =
        paths.iter().map(|path| fs::read_to_string(path).unwrap().replace('\r', "")).collect();

    fs::create_dir_all(home.join("solved")).unwrap();
    for name in FILES {
        let mut code = String::new();
        for patch in patches.iter().filter(|patch| patch.contains(&format!("+++ {name}"))) {
            code = diffy::apply(&code, &diffy::Patch::from_str(patch).unwrap()).unwrap();
        }
        fs::write(home.join("solved").join(name), code).unwrap();
        println!("solved/{name}");
    }
    ExitCode::SUCCESS
}
