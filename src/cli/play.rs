//! The commands that open a window.

use std::path::Path;

use anyhow::{Result, anyhow};

use super::recording::Recording;
use super::{InFile, args, titles};
use crate::app::{App, Origin, Start, Title};
use crate::games::dino::{self, DinoRun};
use crate::games::mines::formats::BoardFile;
use crate::games::mines::{self, GivenBoard, Minesweeper};
use crate::platform::{self, Desktop, Stop, WindowError};
use crate::replay::Replay;

pub fn menu(window: &args::Window) -> Result<()> {
    show(open(DinoRun::default(), window)?, None)
}

pub fn dino(args: args::Dino) -> Result<()> {
    let title = titles::dino(args.sprites.as_deref())?;
    let recording =
        args.record.map(|path| Recording::to(&path, args.sprites.as_deref())).transpose()?;
    let (mut app, stop) = open(title.clone(), &args.window)?;
    app.choose::<DinoRun>(&dino::Options { slow: args.slow, ..app.options::<DinoRun>() });
    let origin = args.seed.map_or(Origin::Fresh, Origin::Seed);
    let recorder = recording.as_ref().map(Recording::recorder);
    app.play(title, Start { origin, by_pilot: args.autoplay, recorder });
    show((app, stop), recording)
}

pub fn mines(args: args::Mines) -> Result<()> {
    let level = args.dealing.level()?;
    let board = args.board.as_deref().map(|path| given_board(path).in_file(path)).transpose()?;
    let recording =
        args.record.map(|path| Recording::to(&path, args.board.as_deref())).transpose()?;
    let (mut app, stop) = open(DinoRun::default(), &args.window)?;
    let mut options = app.options::<Minesweeper>();
    let origin = match board {
        Some(board) => Origin::Given(options.applied_to(mines::Setup::on(board))),
        None => {
            options.choose_level(level);
            app.choose::<Minesweeper>(&mines::Options {
                first_click: args.dealing.first_click(),
                ..options
            });
            args.dealing.seed.map_or(Origin::Fresh, Origin::Seed)
        }
    };
    if let Some(size) = args.cell {
        app.set_cell_size::<Minesweeper>(size);
    }
    let recorder = recording.as_ref().map(Recording::recorder);
    app.play(Minesweeper, Start { origin, by_pilot: false, recorder });
    show((app, stop), recording)
}

fn given_board(path: &Path) -> Result<GivenBoard> {
    Ok(BoardFile::load(path)?.into_board()?.try_into()?)
}

pub fn watch<T: Title>(title: T, replay: Replay<T::Game>, args: &args::Replay) -> Result<()> {
    let (mut app, stop) = open(titles::dino(args.sprites.as_deref())?, &args.window)?;
    app.watch(title, replay);
    show((app, stop), None)
}

fn open(dino: DinoRun, window: &args::Window) -> Result<(App, Stop)> {
    let stop = Stop::on_signals()?;
    let mut app = App::new(Desktop::new(), &titles::listings(dino));
    if let Some(scale) = window.scale {
        app.set_zoom(scale);
    }
    if window.mute {
        app.mute();
    }
    Ok((app, stop))
}

/// Runs the app until it ends. A window that is lost in mid-game is still saved and recorded.
fn show((mut app, stop): (App, Stop), recording: Option<Recording>) -> Result<()> {
    #[cfg(windows)]
    platform::drop_own_console();
    let ending = match platform::run(&mut app, "blitcade", Some(&stop)) {
        // Nothing was played, so there is nothing to record.
        Err(error @ WindowError::NoDisplay(_)) => {
            return Err(anyhow!("{error}; only playing and watching need one (see --help)"));
        }
        Err(error) if app.frame().is_empty() => return Err(error.into()),
        ending => ending,
    };
    app.close();
    recording.map_or(Ok(()), Recording::finish)?;
    Ok(ending?)
}
