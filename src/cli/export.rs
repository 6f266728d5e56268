//! `blitcade export`.

use anyhow::Result;

use super::{InFile, args, mines_game, output, wrong_call};
use crate::files;
use crate::games::mines::Board;
use crate::games::mines::formats::{self, BoardFile};

pub fn run(args::Export { game, output }: &args::Export) -> Result<()> {
    output::check(output, [&game.file])?;
    let bytes = match output::extension(output).as_str() {
        "evf" => formats::to_evf(&mines_game::load(game)?).in_file(&game.file)?,
        "mbf" => formats::to_mbf(board_of(game)?.field()),
        _ => return Err(wrong_call("its name must end in .evf or .mbf")).in_file(output),
    };
    files::write(output, &bytes).in_file(output)
}

/// Unless a round is named, the file may be a plain board as well as a replay.
fn board_of(game @ args::MinesGame { file, round }: &args::MinesGame) -> Result<Board> {
    match round {
        Some(_) => formats::board_of(&mines_game::load(game)?).in_file(file),
        None => BoardFile::load(file).in_file(file)?.into_board().in_file(file),
    }
}
