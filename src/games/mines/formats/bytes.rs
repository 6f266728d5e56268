//! Reads the fields of a binary file in turn. Integers are big-endian.

use std::fmt;

use super::{FormatError, Place};
use crate::games::mines::{Grid, Minefield};

pub(super) struct Bytes<'a> {
    all: &'a [u8],
    pub offset: usize,
    /// The part of the file that is being read, for the message if it ends there.
    pub part: &'static str,
}

impl<'a> Bytes<'a> {
    pub fn at(all: &'a [u8], offset: usize, part: &'static str) -> Self {
        Self { all, offset, part }
    }

    pub fn place(&self) -> Place {
        Place::Byte(self.offset)
    }

    /// An error about the byte that was read last.
    pub fn error(&self, problem: impl fmt::Display) -> FormatError {
        Place::Byte(self.offset.saturating_sub(1)).error(problem)
    }

    pub fn cut_short(&self) -> FormatError {
        Place::Byte(self.all.len())
            .error(format!("the file is cut short: it ends within {}", self.part))
    }

    pub fn rest(&self) -> &'a [u8] {
        self.all.get(self.offset..).unwrap_or_default()
    }

    pub fn take(&mut self, len: usize) -> Result<&'a [u8], FormatError> {
        let bytes = self
            .all
            .get(self.offset..)
            .and_then(|rest| rest.get(..len))
            .ok_or_else(|| self.cut_short())?;
        self.offset += len;
        Ok(bytes)
    }

    pub fn array<const N: usize>(&mut self) -> Result<[u8; N], FormatError> {
        Ok(self.take(N)?.try_into().expect("it has that length"))
    }

    pub fn byte(&mut self) -> Result<u8, FormatError> {
        Ok(self.take(1)?[0])
    }

    /// An unsigned number of up to four bytes.
    pub fn number(&mut self, len: usize) -> Result<usize, FormatError> {
        Ok(self.take(len)?.iter().fold(0, |number, &byte| number << 8 | usize::from(byte)))
    }

    pub fn signed(&mut self) -> Result<i32, FormatError> {
        Ok(i16::from_be_bytes(self.array()?).into())
    }

    /// Skips bytes that follow their own count, which takes `len` bytes.
    pub fn skip_counted(&mut self, len: usize) -> Result<(), FormatError> {
        let count = self.number(len)?;
        self.take(count).map(drop)
    }

    /// Goes on to the first `len` bytes that `matches` accepts.
    pub fn skip_to(
        &mut self,
        len: usize,
        matches: impl Fn(&[u8]) -> bool,
    ) -> Result<(), FormatError> {
        self.offset +=
            self.rest().windows(len).position(matches).ok_or_else(|| self.cut_short())?;
        Ok(())
    }

    /// Skips some texts that each end in a zero.
    pub fn skip_texts(&mut self, count: usize) -> Result<(), FormatError> {
        for _ in 0..count {
            self.skip_to(1, |byte| byte == [0])?;
            self.offset += 1;
        }
        Ok(())
    }

    pub fn grid(&self, width: usize, height: usize) -> Result<Grid, FormatError> {
        Grid::new(width, height).map_err(|error| self.error(error))
    }

    /// A width, a height, a count of mines, and each mine's x and y counted from `first`.
    pub fn board(&mut self, first: i32) -> Result<Minefield, FormatError> {
        let [width, height] = self.array()?.map(usize::from);
        let (grid, count) = (self.grid(width, height)?, self.number(2)?);
        self.mines(grid, count, |pair| pair.map(|it| i32::from(it) - first))
    }

    /// A list of mines, each of two bytes that `cell` turns into its x and y.
    pub fn mines(
        &mut self,
        grid: Grid,
        count: usize,
        cell: impl Fn([u8; 2]) -> [i32; 2],
    ) -> Result<Minefield, FormatError> {
        self.part = "the list of mines";
        let mut field = Minefield::new(grid, []);
        for _ in 0..count {
            let (place, [x, y]) = (self.place(), cell(self.array()?));
            match grid.cell(x, y) {
                Some(cell) if !field.is_mine(cell) => field.set_mine(cell, true),
                Some(cell) => {
                    return Err(place.error(format!("the mine at {cell} is listed twice")));
                }
                None => {
                    return Err(
                        place.error(format!("the mine at ({x}, {y}) is off a board of {grid}"))
                    );
                }
            }
        }
        Ok(field)
    }

    /// Refuses a mode of EVF or RMV in which chords or flags spread by themselves.
    pub fn check_mode(&self, mode: usize) -> Result<(), FormatError> {
        match mode {
            ..=10 => Ok(()),
            _ => Err(self.error(format!(
                "mode {mode} has recursive chords or flags, and we do not play by those rules"
            ))),
        }
    }

    pub fn unknown_event(&self, code: u8) -> FormatError {
        unknown_event(Place::Byte(self.offset.saturating_sub(1)), code)
    }

    pub fn cell_size(&mut self) -> Result<i32, FormatError> {
        match self.byte()? {
            0 => Err(self.error("cells cannot be 0 pixels wide")),
            size => Ok(size.into()),
        }
    }
}

pub(super) fn unknown_event(place: Place, code: u8) -> FormatError {
    place.error(format!("the file is damaged: {code} is not the code of an event"))
}
