//! The lines and rows of letters that the text formats are made of.

use std::fmt;

use super::{FormatError, Place};
use crate::games::mines::{Cell, Grid, Minefield};

/// A line that is not blank, without the spaces around it.
#[derive(Clone, Copy)]
pub(super) struct Line<'a> {
    pub place: Place,
    pub text: &'a str,
}

pub(super) fn lines(text: &str) -> impl Iterator<Item = Line<'_>> + Clone {
    let unbroken = text.lines().flat_map(|line| line.split('\r'));
    (1..)
        .zip(unbroken)
        .map(|(n, line)| Line { place: Place::Line(n), text: line.trim() })
        .filter(|it| !it.text.is_empty())
}

/// A rectangle of letters, each with the line that it came from.
pub(super) struct Rows {
    pub grid: Grid,
    rows: Vec<(Place, Vec<char>)>,
}

impl Rows {
    /// Reads one row from each line. `start` is where to report that there are none.
    pub fn read<'a>(
        lines: impl Iterator<Item = Line<'a>>,
        start: Place,
    ) -> Result<Self, FormatError> {
        let mut rows: Vec<(Place, Vec<char>)> = Vec::new();
        let mut grid = Err(start.error("expected the rows of a board, found nothing"));
        for Line { place, text } in lines {
            let letters = || text.chars().filter(|c| !c.is_whitespace());
            let width = letters().count();
            if let Some((first, row)) = rows.first().filter(|(_, row)| row.len() != width) {
                return Err(place
                    .error(format!("expected {} cells, as on {first}, found {width}", row.len())));
            }
            grid = Ok(Grid::new(width, rows.len() + 1).map_err(|error| place.error(error))?);
            rows.push((place, letters().map(|c| c.to_ascii_uppercase()).collect()));
        }
        Ok(Self { grid: grid?, rows })
    }

    pub fn letter(&self, cell: Cell) -> char {
        self.rows[usize::from(cell.y)].1[usize::from(cell.x)]
    }

    fn error(&self, cell: Cell, problem: impl fmt::Display) -> FormatError {
        self.rows[usize::from(cell.y)]
            .0
            .error(format!("cell {}: {problem}", usize::from(cell.x) + 1))
    }

    /// Checks that every letter is one of `allowed`, which `described` puts into words.
    pub fn allow(&self, allowed: &str, described: &str) -> Result<(), FormatError> {
        match self.grid.cells().find(|&cell| !allowed.contains(self.letter(cell))) {
            Some(cell) => {
                Err(self
                    .error(cell, format!("expected {described}, found {:?}", self.letter(cell))))
            }
            None => Ok(()),
        }
    }

    /// The field with a mine under each of `mines`, once each of the `digits` is seen to agree
    /// with it.
    pub fn field(&self, mines: &str, digits: &str) -> Result<Minefield, FormatError> {
        let field = Minefield::new(
            self.grid,
            self.grid.cells().filter(|&it| mines.contains(self.letter(it))),
        );
        for cell in self.grid.cells() {
            let (shown, around) = (self.letter(cell), field.number(cell));
            if shown != char::from(b'0' + around) && digits.contains(shown) {
                return Err(self.error(
                    cell,
                    format!("it shows {shown}, but the mines around it make {around}"),
                ));
            }
        }
        Ok(field)
    }
}
