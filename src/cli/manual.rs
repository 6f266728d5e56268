//! The manual pages and shell completions, made from the same text as `--help`.

use std::fs;
use std::path::Path;

use anyhow::Result;
use clap::CommandFactory;
use clap_complete::Shell;

use super::InFile;
use super::args::Arguments;

pub fn write(folder: &Path) -> Result<()> {
    fs::create_dir_all(folder).in_file(folder)?;
    for shell in [Shell::Bash, Shell::Fish, Shell::Zsh] {
        clap_complete::generate_to(shell, &mut Arguments::command(), "blitcade", folder)
            .in_file(folder)?;
    }
    clap_mangen::generate_to(Arguments::command(), folder).in_file(folder)
}
