//! The games that the program has.

use std::path::Path;

use anyhow::Result;

use super::InFile;
use crate::app::{Listing, Title};
use crate::games::dino::{Art, DinoRun};
use crate::games::mines::Minesweeper;
use crate::raster::Image;

/// Something to do with each title. They are all of different types, which no closure could take.
pub trait Visitor {
    fn visit<T: Title>(&mut self, title: T);
}

/// Visits every title, in the order of the menu. To add a game, add it here.
pub fn all(dino: DinoRun, visitor: &mut impl Visitor) {
    visitor.visit(dino);
    visitor.visit(Minesweeper);
}

pub fn listings(dino: DinoRun) -> Vec<Listing> {
    let mut listings = Vec::new();
    all(dino, &mut listings);
    listings
}

impl Visitor for Vec<Listing> {
    fn visit<T: Title>(&mut self, title: T) {
        self.push(Listing::new(title));
    }
}

/// The dino, with the sprites that `--sprites` names.
pub fn dino(sheet: Option<&Path>) -> Result<DinoRun> {
    let load = |path| Art::from_image(Image::load(path)?).in_file(path);
    Ok(DinoRun { sprites: sheet.map(load).transpose()? })
}
