//! The games that the program has.

use std::io::Write;
use std::path::Path;

use anyhow::Result;

use super::replay::{self, Source};
use super::{InFile, args};
use crate::app::{Listing, Title};
use crate::games::dino::{Art, DinoRun};
use crate::games::mines::Minesweeper;
use crate::raster::Image;

/// A title, with its types hidden.
pub trait Entry {
    fn listing(&self) -> Listing;

    /// Does `blitcade replay`, if the file is of this game.
    fn replay(
        &self,
        source: &mut Source,
        args: &args::Replay,
        out: &mut dyn Write,
    ) -> Option<Result<()>>;
}

impl<T: Title> Entry for T {
    fn listing(&self) -> Listing {
        Listing::new(self.clone())
    }

    fn replay(
        &self,
        source: &mut Source,
        args: &args::Replay,
        out: &mut dyn Write,
    ) -> Option<Result<()>> {
        Some(
            source
                .read::<T>()?
                .in_file(&args.file)
                .and_then(|replay| replay::present(self, replay, args, out)),
        )
    }
}

/// Every title, in the order of the menu. To add a game, add it here.
pub fn all(dino: DinoRun) -> Vec<Box<dyn Entry>> {
    vec![Box::new(dino), Box::new(Minesweeper)]
}

pub fn listings(dino: DinoRun) -> Vec<Listing> {
    all(dino).iter().map(|entry| entry.listing()).collect()
}

/// The dino, with the sprites that `--sprites` names.
pub fn dino(sheet: Option<&Path>) -> Result<DinoRun> {
    let load = |path| Art::from_image(Image::load(path)?).in_file(path);
    Ok(DinoRun { sprites: sheet.map(load).transpose()? })
}
