//! Reads the one Minesweeper game that `review` and `export` work on.

use anyhow::{Result, anyhow};

use super::replay::NOT_A_REPLAY;
use super::{InFile, args, output, wrong_call};
use crate::files;
use crate::game::{Game, Signal};
use crate::games::mines::{Mines, Status, formats};
use crate::replay::{MAX_FILE_MIB, Replay};

/// A Minesweeper replay, cut short so that the chosen game is its last.
pub fn load(args::MinesGame { file, round }: &args::MinesGame) -> Result<Replay<Mines>> {
    let bytes = files::read(file, MAX_FILE_MIB).in_file(file)?;
    let Some(parsed) = formats::parse_replay(&bytes, &output::extension(file)) else {
        return Err(anyhow!(NOT_A_REPLAY)).in_file(file);
    };
    let mut replay = parsed.in_file(file)?;
    if let Some(round) = *round {
        let ends = ends_of_games(&replay);
        let Some(&end) = round.checked_sub(1).and_then(|index| ends.get(index)) else {
            let problem =
                format!("there is no game {round}: it has {}, counted from 1", ends.len());
            return Err(wrong_call(problem)).in_file(file);
        };
        replay.events.truncate(end);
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
