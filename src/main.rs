//! The `blitcade` program.

fn main() -> std::process::ExitCode {
    blitcade::cli::main()
}
