//! One screen with a game's rules and all its keys.

use super::About;
use super::screen::{Next, Screen, Shared};
use super::ui::Page;
use crate::game::{Input, Key};
use crate::raster::{Rect, Size};
use crate::sprites::theme::{self, BRIGHT, MUTED, TEXT};
use crate::sprites::{DrawList, Font};

const EVERYWHERE: &[(&str, &str)] = &[
    ("F5 or P", "pause"),
    ("F6 or M", "sound off or on"),
    ("F7 or I", "inspect the frame"),
    ("F8 or V", "review the game just ended"),
    ("F11, Alt+Enter", "full screen"),
];
const PADDING: i32 = 10;
const GAP: i32 = 16;
const HEADING: i32 = 22;
const FOOT: i32 = 14;
/// The width of the rules beside the keys, and their least width above them.
const RULES_BESIDE: i32 = 230;
const RULES_ABOVE: i32 = 340;

pub(super) struct Help {
    name: &'static str,
    rules: &'static str,
    keys: Vec<(&'static str, &'static str)>,
}

/// Where the rules and the keys go, from the corner of the panel.
struct Layout {
    panel: Size,
    rules_width: i32,
    keys_at: (i32, i32),
}

impl Help {
    pub fn new(
        name: &'static str,
        rules: &'static str,
        keys: &[(&'static str, &'static str)],
    ) -> Self {
        Self { name, rules, keys: keys.into() }
    }

    pub fn of_game(about: &About, shared: &Shared) -> Self {
        let escape = ("Esc", if shared.has_menu { "the menu; your game waits" } else { "quit" });
        Self::new(about.name, about.rules, &[about.keys, &[escape], EVERYWHERE].concat())
    }

    fn key_width(&self) -> i32 {
        self.keys.iter().map(|(key, _)| TEXT.width(key)).max().unwrap_or(0) + 8
    }

    /// The rules go beside the keys or above them, whichever lets the text be larger.
    fn layout(&self, shared: &Shared) -> (Page, Layout) {
        let actions = self.keys.iter().map(|(_, action)| TEXT.width(action)).max().unwrap_or(0);
        let keys =
            Size::new(self.key_width() + actions, self.keys.len() as i32 * Font::LINE_HEIGHT);
        let rules = |width| TEXT.height(self.rules, width) + 10;
        let around = |w, h| Size::new(w + 2 * PADDING, HEADING + h + FOOT + 2 * PADDING);
        let wide = keys.w.max(RULES_ABOVE);
        let layouts = [
            Layout {
                panel: around(wide, rules(wide) + keys.h),
                rules_width: wide,
                keys_at: (0, rules(wide)),
            },
            Layout {
                panel: around(RULES_BESIDE + GAP + keys.w, rules(RULES_BESIDE).max(keys.h)),
                rules_width: RULES_BESIDE,
                keys_at: (RULES_BESIDE + GAP, 0),
            },
        ];
        let paged = layouts.map(|layout| (Page::at_least(layout.panel, shared.window), layout));
        // A page with fewer units has larger ones. Of equals, the rules go beside.
        let (page, layout) =
            paged.into_iter().rev().min_by_key(|(page, _)| page.size.h).expect("there are two");
        let largest = Page::zoomed(shared.window, shared.zoom + 1);
        (if page.size.h < largest.size.h { largest } else { page }, layout)
    }
}

impl Screen for Help {
    fn input(&mut self, input: Input, _: u64, _: &mut Shared) -> Next {
        match input {
            Input::KeyDown(Key::F(6 | 11) | Key::Shift | Key::Ctrl | Key::Alt) => Next::Ignored,
            Input::KeyDown(_) | Input::Press(_) => Next::Leave,
            _ => Next::Stay,
        }
    }

    fn draw(&self, shared: &Shared, list: &mut DrawList) {
        let (page, layout) = self.layout(shared);
        list.fill(shared.window.at(0, 0), theme::BACKDROP);
        page.draw(list, |list| {
            let panel = page.size.at(0, 0).centered(layout.panel);
            let Rect { x, y, .. } = panel.inset(PADDING);
            theme::rounded(list, panel, theme::PANEL);
            BRIGHT.scaled(2).draw(list, self.name, x, y);
            TEXT.draw_wrapped(list, self.rules, x, y + HEADING, layout.rules_width);
            for (n, (key, action)) in (0..).zip(&self.keys) {
                let (x, y) =
                    (x + layout.keys_at.0, y + HEADING + layout.keys_at.1 + n * Font::LINE_HEIGHT);
                BRIGHT.draw(list, key, x, y);
                MUTED.draw(list, action, x + self.key_width(), y);
            }
            theme::legend(
                list,
                &[("Any key or a click", "goes back")],
                Rect { y: panel.bottom() - FOOT - 5, h: FOOT, ..panel },
            );
        });
    }
}
