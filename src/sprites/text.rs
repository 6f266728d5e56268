//! Text, drawn as one sprite for each letter.

use std::fmt::{self, Write};
use std::sync::{LazyLock, OnceLock};

use arrayvec::ArrayString;

use super::{DrawList, Sheet, Sprite};
use crate::raster::{Color, Image, Rect, Size};

/// The sheet has printable ASCII in cells of this size, sixteen to a row.
const CELL: Size = Size::new(8, 10);
const SPACE_WIDTH: i32 = 3;

static WHITE_GLYPHS: LazyLock<Image> = LazyLock::new(|| {
    Image::from_png(include_bytes!("../../assets/font.png")).expect("the font is a valid PNG")
});

/// The built-in proportional font, in one colour.
///
/// `drawImage` cannot tint, so each colour is a sheet of its own, made when first used. Keep
/// fonts in statics, as [`theme`](super::theme) does.
#[derive(Debug)]
pub struct Font {
    color: Color,
    glyphs: OnceLock<Vec<Sprite>>,
}

impl Font {
    /// The height of a capital letter.
    pub const CAP_HEIGHT: i32 = 7;
    /// The distance from one line to the next.
    pub const LINE_HEIGHT: i32 = 11;

    /// The font in this colour.
    pub const fn new(color: Color) -> Self {
        Self { color, glyphs: OnceLock::new() }
    }

    /// The letter's sprite and how far it moves the pen. Letters outside ASCII show as `?`.
    fn glyph(&self, letter: char) -> (&Sprite, i32) {
        let glyphs = self.glyphs.get_or_init(|| {
            let sheet = Sheet::new(WHITE_GLYPHS.recolored(|_| self.color));
            (0..95).map(|n| sheet.sprite(CELL.at(n % 16 * CELL.w, n / 16 * CELL.h))).collect()
        });
        let index = |letter: char| (letter as usize).wrapping_sub(' ' as usize);
        let glyph = glyphs.get(index(letter)).unwrap_or(&glyphs[index('?')]);
        (glyph, if letter == ' ' { SPACE_WIDTH } else { glyph.ink().right() + 1 })
    }

    /// The width of one line of text.
    pub fn width(&self, text: &str) -> i32 {
        (text.chars().map(|letter| self.glyph(letter).1).sum::<i32>() - 1).max(0)
    }

    /// Draws one line, with the top left of its capitals at (`x`, `y`). Returns where the next
    /// letter would go.
    pub fn draw(&self, list: &mut DrawList, text: &str, mut x: i32, y: i32) -> i32 {
        for letter in text.chars() {
            let (glyph, advance) = self.glyph(letter);
            if letter != ' ' {
                list.sprite(glyph, x, y);
            }
            x += advance;
        }
        x
    }

    /// Draws text in the middle of `area`, breaking it into as many lines as its width needs.
    pub fn draw_centered(&self, list: &mut DrawList, text: &str, area: Rect) {
        let height = self.height(text, area.w);
        for (n, line) in self.lines(text, area.w).enumerate() {
            let at = area.centered(Size::new(self.width(line), height));
            self.draw(list, line, at.x, at.y + n as i32 * Self::LINE_HEIGHT);
        }
    }

    /// The height of `text` when it is broken to fit `width`.
    pub fn height(&self, text: &str, width: i32) -> i32 {
        (self.lines(text, width).count() as i32 - 1) * Self::LINE_HEIGHT + Self::CAP_HEIGHT
    }

    /// Breaks at each newline, and at spaces where a line would be wider than `width`.
    fn lines<'a>(&'a self, mut text: &'a str, width: i32) -> impl Iterator<Item = &'a str> {
        std::iter::from_fn(move || {
            let paragraph = text.lines().next()?;
            let ends = || paragraph.match_indices(' ').map(|(at, _)| at).chain([paragraph.len()]);
            let fitting = ends().take_while(|&end| self.width(&paragraph[..end]) <= width).last();
            let end = fitting.or(ends().next())?;
            let line = &text[..end];
            text = text.get(end + 1..).unwrap_or("");
            Some(line)
        })
    }
}

/// A line of formatted text that lives on the stack, so that a frame allocates nothing. Make
/// one with [`text!`](crate::text). What does not fit is dropped.
#[derive(Clone, Copy)]
pub struct ShortText(ArrayString<160>);

impl ShortText {
    /// Formats `args`.
    pub fn new(args: fmt::Arguments) -> Self {
        let mut text = ArrayString::new();
        // The only error is running out of room.
        _ = text.write_fmt(args);
        Self(text)
    }
}

impl std::ops::Deref for ShortText {
    type Target = str;

    fn deref(&self) -> &str {
        &self.0
    }
}

/// Like `format!`, but makes a [`ShortText`](crate::sprites::ShortText) and does not allocate.
#[macro_export]
macro_rules! text {
    ($($arg:tt)*) => { $crate::sprites::ShortText::new(format_args!($($arg)*)) };
}
