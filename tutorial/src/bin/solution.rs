//! Writes our version of your three files, as they are at the end of a chapter, into `solved/`.

use std::path::Path;
use std::{env, fs};

fn main() {
    let Some(chapter) =
        env::args().nth(1).and_then(|it| it.parse::<usize>().ok()).filter(|&it| it <= 15)
    else {
        return eprintln!(
            "Give a chapter from 1 to 15, or 0 for the start: cargo run --bin solution 5"
        );
    };
    let home = Path::new(env!("CARGO_MANIFEST_DIR"));
    let mut patches: Vec<_> =
        fs::read_dir(home.join("solutions")).unwrap().map(|entry| entry.unwrap().path()).collect();
    patches.sort();
    fs::create_dir_all(home.join("solved")).unwrap();
    for name in ["blitter.rs", "rules.rs", "library.rs"] {
        // Chapter 0 has a patch for each file, which makes it from nothing.
        let texts = patches
            .iter()
            .take(3 + chapter)
            .map(|path| fs::read_to_string(path).unwrap().replace('\r', ""));
        let own = texts.filter(|text| text.contains(&format!("+++ {name}")));
        let code = own.fold(String::new(), |code, text| {
            diffy::apply(&code, &diffy::Patch::from_str(&text).unwrap()).unwrap()
        });
        fs::write(home.join("solved").join(name), code).unwrap();
        println!("solved/{name}");
    }
}
