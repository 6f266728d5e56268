//! `blitcade export`.

use anyhow::{Result, anyhow};

use super::replay::NOT_A_REPLAY;
use super::{InFile, args, output, wrong_call};
use crate::files;
use crate::game::{Game, Signal};
use crate::games::mines::formats::{self, BoardFile};
use crate::games::mines::{Mines, Status};
use crate::replay::{MAX_FILE_MIB, Replay};

pub fn run(args::Export { game, output }: &args::Export) -> Result<()> {
    output::check(output, [&game.file])?;
    let bytes = match (output::extension(output).as_str(), game.round) {
        ("evf", _) => formats::to_evf(&load(game)?).in_file(&game.file)?,
        ("mbf", Some(_)) => {
            formats::to_mbf(formats::board_of(&load(game)?).in_file(&game.file)?.field())
        }
        ("mbf", None) => formats::to_mbf(
            BoardFile::load(&game.file)
                .in_file(&game.file)?
                .into_board()
                .in_file(&game.file)?
                .field(),
        ),
        _ => return Err(wrong_call("its name must end in .evf or .mbf")).in_file(output),
    };
    files::write(output, &bytes).in_file(output)
}

/// A Minesweeper replay, cut short so that the chosen game is its last.
pub fn load(args::MinesGame { file, round }: &args::MinesGame) -> Result<Replay<Mines>> {
    let bytes = files::read(file, MAX_FILE_MIB).in_file(file)?;
    let mut replay = formats::parse_replay(&bytes, &output::extension(file))
        .ok_or(anyhow!(NOT_A_REPLAY))
        .in_file(file)?
        .in_file(file)?;
    if let Some(round) = *round {
        let ends = ends_of_games(&replay);
        let missing = || {
            wrong_call(format!("there is no game {round}: it has {}, counted from 1", ends.len()))
        };
        replay.events.truncate(*ends.get(round.wrapping_sub(1)).ok_or_else(missing).in_file(file)?);
    }
    Ok(replay)
}

/// For each game in which a cell was opened, the number of events up to its end.
fn ends_of_games(replay: &Replay<Mines>) -> Vec<usize> {
    let (mut game, mut signals, mut ends) = (Mines::new(&replay.setup), Vec::new(), Vec::new());
    let was_played = |game: &Mines| {
        game.is_laid() && (game.board().opened() > 0 || game.board().status() == Status::Lost)
    };
    for (index, (_, event)) in replay.events.iter().enumerate() {
        let counts = was_played(&game);
        signals.clear();
        game.apply(event, &mut signals);
        ends.extend((counts && signals.contains(&Signal::RoundStarted)).then_some(index));
    }
    ends.extend(was_played(&game).then_some(replay.events.len()));
    ends
}
