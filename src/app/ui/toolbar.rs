//! The row of buttons along the foot of a game, and the line of text between them.

use arrayvec::ArrayVec;

use super::{INK, Icon, Page, draw_left};
use crate::app::screen::Shared;
use crate::app::{Tone, Tool};
use crate::game::Key;
use crate::raster::Rect;
use crate::sprites::{DrawList, Font, theme};

const BUTTON_WIDTH: i32 = 18;
const MARGIN: i32 = 3;
/// This many of the buttons stand at the right.
const AT_THE_RIGHT: usize = 2;
const MOST_BUTTONS: usize = 20;

pub(in crate::app) struct Toolbar {
    page: Page,
    tools: ArrayVec<Tool, MOST_BUTTONS>,
    /// A bit for each button that is switched on.
    lit: u32,
}

impl Toolbar {
    pub const HEIGHT: i32 = 24;

    /// These buttons at the left, and those for sound and help at the right.
    pub fn new(tools: impl Iterator<Item = Tool>, shared: &Shared) -> Self {
        let sound = match shared.muted {
            true => Tool::new(Icon::SoundOff, Key::F(6), "Turn the sound on (F6 or M)"),
            false => Tool::new(Icon::SoundOn, Key::F(6), "Turn the sound off (F6 or M)"),
        };
        let tools = tools
            .take(MOST_BUTTONS - AT_THE_RIGHT)
            .chain([sound, Tool::new(Icon::Help, Key::F(12), "Help (F12 or ?)")]);
        Self { page: shared.page(), tools: tools.collect(), lit: 0 }
    }

    /// Lights the buttons for some keys.
    pub fn lighting(self, is_on: impl Fn(Key) -> bool) -> Self {
        Self {
            lit: self.tools.iter().rfold(0, |lit, tool| lit << 1 | u32::from(is_on(tool.key))),
            ..self
        }
    }

    fn area(&self) -> Rect {
        Rect::new(0, self.page.size.h - Self::HEIGHT, self.page.size.w, Self::HEIGHT)
    }

    fn button(&self, index: usize) -> Rect {
        let from_the_end = self.tools.len() - index;
        let x = match from_the_end <= AT_THE_RIGHT {
            true => self.page.size.w - MARGIN - from_the_end as i32 * BUTTON_WIDTH,
            false => MARGIN + index as i32 * BUTTON_WIDTH,
        };
        Rect { x, w: BUTTON_WIDTH, ..self.area() }
    }

    /// The room between the two groups of buttons.
    fn middle(&self) -> Rect {
        let [left, right] = [1, 0].map(|back| self.button(self.tools.len() - AT_THE_RIGHT - back));
        Rect::from_edges(left.right() + 6, left.y + 1, right.x - 4, left.bottom())
    }

    pub fn is_under_pointer(&self, shared: &Shared) -> bool {
        let (x, y) = self.page.point(shared.pointer);
        self.area().contains(x, y)
    }

    fn hovered(&self, shared: &Shared) -> Option<usize> {
        let (x, y) = self.page.point(shared.pointer);
        (0..self.tools.len()).rfind(|&index| self.button(index).contains(x, y))
    }

    pub fn key_under_pointer(&self, shared: &Shared) -> Option<Key> {
        Some(self.tools[self.hovered(shared)?].key)
    }

    /// What the button under the pointer does. Once it is clicked, the outcome matters more.
    pub fn label_under_pointer(&self, shared: &Shared) -> Option<(Tone, &'static str)> {
        Some((Tone::Plain, self.tools[self.hovered(shared).filter(|_| !shared.has_clicked)?].label))
    }

    fn draw_buttons(&self, shared: &Shared, list: &mut DrawList) {
        list.fill(self.area(), theme::WELL);
        let hovered = self.hovered(shared);
        for (index, tool) in self.tools.iter().enumerate() {
            let area = self.button(index);
            let (plate, ink) = match (self.lit >> index & 1 == 1, hovered == Some(index)) {
                (true, _) => (Some(theme::ACCENT), theme::WELL),
                (_, true) => (Some(theme::RAISED), theme::ACCENT),
                _ => (None, INK.mixed(theme::GREY, 110)),
            };
            if let Some(color) = plate {
                theme::rounded(list, Rect { y: area.y + 3, h: area.h - 6, ..area }, color);
            }
            tool.icon.draw(area, ink, list);
        }
    }

    /// Draws the buttons, and between them a notice, a button's label or else the `caption`. An
    /// `aside` goes at the right of that, if there is room.
    pub fn draw(&self, caption: (Tone, &str), aside: &str, shared: &Shared, list: &mut DrawList) {
        // Only bad news takes the place of a caption that matters, such as a hint.
        let caption_matters = caption.0 != Tone::Quiet && !shared.busy;
        let notice = shared.message().filter(|&(tone, _)| tone == Tone::Bad || !caption_matters);
        let (tone, text) = self.label_under_pointer(shared).or(notice).unwrap_or(caption);
        let (font, middle) = (tone.font(), self.middle());
        self.page.draw(list, |list| {
            self.draw_buttons(shared, list);
            // In a narrow window, long text has the buttons' room too while they are not wanted.
            if font.height(text, middle.w) > Font::LINE_HEIGHT + Font::CAP_HEIGHT
                && !self.is_under_pointer(shared)
            {
                list.fill(self.area(), theme::WELL);
                return draw_left(
                    &font,
                    text,
                    Rect { x: 6, w: self.page.size.w - 12, ..middle },
                    list,
                );
            }
            draw_left(&font, text, middle, list);
            if font.width(text) + font.width(aside) + 12 < middle.w {
                theme::MUTED.draw_right(
                    list,
                    aside,
                    middle.right(),
                    middle.y + (middle.h - Font::CAP_HEIGHT) / 2,
                );
            }
        });
    }

    /// Draws the buttons, and between them a `state` in bright letters and some `detail`.
    pub fn draw_status(&self, state: &str, detail: &str, shared: &Shared, list: &mut DrawList) {
        let middle = self.middle();
        let y = middle.y + (middle.h - Font::CAP_HEIGHT) / 2;
        self.page.draw(list, |list| {
            self.draw_buttons(shared, list);
            list.clip(middle);
            let end = theme::BRIGHT.draw(list, state, middle.x, y);
            if end + 6 + theme::MUTED.width(detail) <= middle.right() {
                theme::MUTED.draw_right(list, detail, middle.right(), y);
            }
        });
    }
}
