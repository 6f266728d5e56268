//! Bitmap text, drawn as one sprite for each letter.

use std::collections::BTreeMap;
use std::sync::{Arc, LazyLock};

use super::{OffSheet, Sheet, Sprite};
use crate::raster::{Color, Context, Rect, Size, Target};

/// The letters of a bitmap font. White ones take any colour.
#[derive(Clone, Debug)]
pub struct Glyphs {
    /// Each letter's sprite, placed from the pen, and how far it moves the pen.
    letters: BTreeMap<char, (Sprite, i32)>,
    /// The height of one line by itself.
    height: i32,
    line_height: i32,
    /// How much of a letter's advance is empty, and so no part of a line's width.
    gap: i32,
}

impl Glyphs {
    /// A font with no letters yet, whose lines are this far apart.
    pub fn new(line_height: i32) -> Self {
        Self { letters: BTreeMap::new(), height: line_height, line_height, gap: 0 }
    }

    /// Adds a letter, which moves the pen by `advance`.
    pub fn insert(&mut self, letter: char, sprite: Sprite, advance: i32) {
        self.letters.insert(letter, (sprite, advance));
    }

    /// A fixed-width font whose `letters` fill a sheet's cells in reading order.
    pub fn from_grid(sheet: &Sheet, cell: Size, letters: &str) -> Result<Self, OffSheet> {
        let (mut glyphs, columns) =
            (Self::new(cell.h), (sheet.image().size().w / cell.w.max(1)).max(1));
        for (n, letter) in (0..).zip(letters.chars()) {
            let place = cell.at(n % columns * cell.w, (n / columns).saturating_mul(cell.h));
            glyphs.insert(letter, sheet.try_sprite(place)?, cell.w);
        }
        Ok(glyphs)
    }

    /// The same letters, each only as wide as its ink and a `gap`. An empty one takes `space`.
    pub fn proportional(mut self, gap: i32, space: i32) -> Self {
        for (sprite, advance) in self.letters.values_mut() {
            let (ink, (x, y)) = (sprite.ink(), sprite.offset);
            *advance = if ink.is_empty() { space } else { ink.w + gap };
            *sprite = sprite.clone().untrimmed(x - ink.x, y, sprite.size());
        }
        Self { gap, ..self }
    }

    fn get(&self, letter: char) -> Option<&(Sprite, i32)> {
        self.letters.get(&letter).or_else(|| self.letters.get(&'?'))
    }
}

/// ASCII comes first on the sheet. The rest of Latin-1 has taller cells, with room for accents.
static BUILT_IN: LazyLock<Glyphs> = LazyLock::new(|| {
    const COLUMNS: i32 = 16;
    const CELL: Size = Size::new(8, 10);
    const ASCII_ROWS: i32 = 6;
    const ACCENT_HEIGHT: i32 = 3;
    const SPACE_WIDTH: i32 = 3;
    const GAP: i32 = 1;
    let sheet = Sheet::embedded(include_bytes!("../../assets/font.png"));
    let mut glyphs = Glyphs::new(Font::LINE_HEIGHT);
    for (letters, top, accents) in
        [(' '..='~', 0, 0), ('\u{a0}'..='ÿ', ASCII_ROWS * CELL.h, ACCENT_HEIGHT)]
    {
        let cell = Size::new(CELL.w, CELL.h + accents);
        for (n, letter) in (0..).zip(letters) {
            let place = cell.at(n % COLUMNS * cell.w, top + n / COLUMNS * cell.h);
            let ink = sheet.sprite(place).ink();
            let advance = if ink.is_empty() { SPACE_WIDTH } else { ink.right() + GAP };
            let trimmed = sheet.sprite(ink.moved(place.x, place.y));
            glyphs.insert(letter, trimmed.untrimmed(ink.x, ink.y - accents, CELL), advance);
        }
    }
    Glyphs { height: Font::CAP_HEIGHT, gap: GAP, ..glyphs }
});

/// Some [`Glyphs`], in a colour and at a size. A letter that they lack shows as `?`.
#[derive(Clone, Debug)]
pub struct Font {
    /// `None` for the built-in ones.
    glyphs: Option<Arc<Glyphs>>,
    color: Color,
    scale: i32,
}

impl Font {
    /// The height of a capital letter of the built-in font.
    pub const CAP_HEIGHT: i32 = 7;
    /// The distance from one of its lines to the next.
    pub const LINE_HEIGHT: i32 = 11;

    /// The built-in proportional font, which covers Latin-1, in this colour.
    pub const fn new(color: Color) -> Self {
        Self { glyphs: None, color, scale: 1 }
    }

    /// A font of your own, in the colours of its sheet.
    pub fn from_glyphs(glyphs: Glyphs) -> Self {
        Self { glyphs: Some(Arc::new(glyphs)), color: Color::WHITE, scale: 1 }
    }

    /// The same font, multiplied by another colour.
    pub fn colored(&self, color: Color) -> Self {
        Self { color, ..self.clone() }
    }

    /// The same font, `scale` times as large as its sheet has it.
    pub fn scaled(&self, scale: u8) -> Self {
        Self { scale: scale.into(), ..self.clone() }
    }

    fn glyphs(&self) -> &Glyphs {
        self.glyphs.as_deref().unwrap_or_else(|| &BUILT_IN)
    }

    fn advance(&self, text: &str) -> i32 {
        let advances =
            text.chars().filter_map(|letter| self.glyphs().get(letter)).map(|glyph| glyph.1);
        advances.fold(0, i32::saturating_add).saturating_mul(self.scale)
    }

    /// The width of one line of text.
    pub fn width(&self, text: &str) -> i32 {
        (self.advance(text) - self.glyphs().gap * self.scale).max(0)
    }

    /// Draws one line, with its top left at (`x`, `y`). For the built-in font that is the top of
    /// the capitals. Returns where the next letter would go.
    pub fn draw(&self, list: &mut Context<impl Target>, text: &str, mut x: i32, y: i32) -> i32 {
        let (tint, smoothing, scale) = (list.tint(), list.image_smoothing(), self.scale);
        list.set_tint(self.color);
        list.set_image_smoothing(false);
        for (sprite, advance) in text.chars().filter_map(|letter| self.glyphs().get(letter)) {
            if !sprite.source().is_empty() {
                let place = sprite
                    .source()
                    .size()
                    .at(sprite.offset.0, sprite.offset.1)
                    .scaled(scale)
                    .moved(x, y);
                let ([sx, sy, sw, sh], [dx, dy, dw, dh]) =
                    (sprite.source().to_array(), place.to_array());
                list.draw_image(sprite.image(), sx, sy, sw, sh, dx, dy, dw, dh);
            }
            x = x.saturating_add(advance.saturating_mul(scale));
        }
        list.set_tint(tint);
        list.set_image_smoothing(smoothing);
        x
    }

    /// Draws one line that ends at `right`. Returns where it begins.
    pub fn draw_right(
        &self,
        list: &mut Context<impl Target>,
        text: &str,
        right: i32,
        y: i32,
    ) -> i32 {
        let left = right.saturating_sub(self.width(text));
        self.draw(list, text, left, y);
        left
    }

    /// Draws text in the middle of `area`, breaking it into as many lines as its width needs.
    pub fn draw_centered(&self, list: &mut Context<impl Target>, text: &str, area: Rect) {
        let height = self.height(text, area.w);
        for (n, line) in (0..).zip(self.lines(text, area.w)) {
            let at = area.centered(Size::new(self.width(line), height));
            self.draw(list, line, at.x, at.y + n * self.glyphs().line_height * self.scale);
        }
    }

    /// Draws text from (`x`, `y`), broken to fit `width`. Returns where the next line would go.
    pub fn draw_wrapped(
        &self,
        list: &mut Context<impl Target>,
        text: &str,
        x: i32,
        mut y: i32,
        width: i32,
    ) -> i32 {
        for line in self.lines(text, width) {
            self.draw(list, line, x, y);
            y = y.saturating_add(self.glyphs().line_height * self.scale);
        }
        y
    }

    /// The height of `text` when it is broken to fit `width`.
    pub fn height(&self, text: &str, width: i32) -> i32 {
        let Glyphs { height, line_height, .. } = *self.glyphs();
        match self.lines(text, width).count() as i32 {
            0 => 0,
            lines => (lines - 1)
                .saturating_mul(line_height)
                .saturating_add(height)
                .saturating_mul(self.scale),
        }
    }

    /// Breaks at each line end, and at spaces where a line would be wider than `width`.
    fn lines<'a>(&'a self, text: &'a str, width: i32) -> impl Iterator<Item = &'a str> {
        let room = width.saturating_add(self.glyphs().gap * self.scale);
        text.lines().flat_map(move |paragraph| {
            let mut rest = Some(paragraph);
            std::iter::from_fn(move || {
                let (text, mut end, mut used) = (rest?, None, 0_i32);
                for next in text.match_indices(' ').map(|(at, _)| at).chain([text.len()]) {
                    used = used.saturating_add(self.advance(&text[end.unwrap_or(0)..next]));
                    if used > room && end.is_some() {
                        break;
                    }
                    end = Some(next);
                }
                rest = text.get(end? + 1..);
                Some(&text[..end?])
            })
        })
    }
}
