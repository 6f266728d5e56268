//! Links the blitter benchmark to the Blend2D that `run` installs.

fn main() {
    let library = concat!(env!("CARGO_MANIFEST_DIR"), "/target/libraries/blend2d/libblend2d.a");
    for argument in [library, "-lstdc++", "-lm", "-lgcc", "-lc"] {
        println!("cargo::rustc-link-arg-bin=blit={argument}");
    }
}
