//! The commands that open a window.

use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow};
use blitcade::app::{App, Host, Session, dino_session, mines_session};
use blitcade::cabinet::Cabinet;
use blitcade::files;
use blitcade::game::Game;
use blitcade::games::mines::formats::BoardFile;
use blitcade::games::{dino, mines};
use blitcade::platform::{self, Desktop, WindowError};
use blitcade::raster::Image;

use super::{InFile, args};

pub fn menu(window: &args::Window) -> Result<()> {
    show(App::menu(Desktop::new()), window)
}

pub fn dino(args: args::Dino) -> Result<()> {
    let (art, mut host) = (dino_art(args.sprites.as_deref())?, Desktop::new());
    let seed = args.seed.unwrap_or_else(platform::fresh_seed);
    let session = dino_session(&mut host, seed, args.slow, args.autoplay, art.clone());
    show(recording(host, session, args.record)?.with_dino_art(art), &args.window)
}

pub fn dino_art(sheet: Option<&Path>) -> Result<dino::Art> {
    let Some(path) = sheet else { return Ok(dino::Art::default()) };
    dino::Art::from_image(Image::load(path).in_file(path)?).in_file(path)
}

pub fn mines(args: args::Mines) -> Result<()> {
    let setup = match &args.board {
        Some(path) => mines::Setup::on(given_board(path).in_file(path)?),
        None => mines::Setup::new(
            args.dealing.level()?,
            args.dealing.first_click(),
            args.dealing.seed(),
        ),
    };
    let mut host = Desktop::new();
    let session = mines_session(setup, &host.settings());
    show(recording(host, session, args.record)?, &args.window)
}

fn given_board(path: &Path) -> Result<mines::GivenBoard> {
    Ok(BoardFile::load(path)?.into_board()?.try_into()?)
}

pub fn watch<G: Game>(cabinet: Cabinet<G>, window: &args::Window) -> Result<()> {
    show(App::menu(Desktop::new()).playing(Session::watch(cabinet)), window)
}

/// An app that opens on `session`, and records it if there is a file for that.
fn recording<G: Game>(
    mut host: Desktop,
    session: Session<G>,
    record: Option<PathBuf>,
) -> Result<App<Desktop>> {
    let session = session.recorded(record.is_some());
    if let Some(path) = record {
        // Better to hear of it now than after the game of a lifetime.
        files::check_writable(&path).in_file(&path)?;
        host.record_to(path);
    }
    Ok(App::menu(host).playing(session))
}

fn show(app: App<Desktop>, window: &args::Window) -> Result<()> {
    let mut app = app.with_scale(window.scale).muted(window.mute);
    let ending = match platform::run(&mut app, "blitcade") {
        ending @ (Ok(()) | Err(WindowError::Lost)) => ending,
        // Nothing was played, so a recording from before must not be replaced.
        Err(error) => {
            return Err(anyhow!(
                "{error}; these need none: replay (with --json, --trace or -o), draw, diff, analyze, deal, bench"
            ));
        }
    };
    if let Some((path, written)) = app.close().into_recording() {
        written.in_file(&path)?;
    }
    Ok(ending?)
}
