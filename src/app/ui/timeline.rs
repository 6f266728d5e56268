//! A replay's timeline, with its marks and a caption above it.

use super::{INK, Page, SKY_BLUE, Toolbar, draw_left};
use crate::app::Tone;
use crate::app::screen::Shared;
use crate::raster::Rect;
use crate::sprites::{DrawList, theme};

const CAPTION_HEIGHT: i32 = 24;
const MARKS_HEIGHT: i32 = 8;
/// The pointer is on a mark within this distance of it.
const MARK_REACH: i32 = 2;

pub(in crate::app) struct Timeline {
    page: Page,
    start: u32,
    end: u32,
}

impl Timeline {
    pub const HEIGHT: i32 = CAPTION_HEIGHT + MARKS_HEIGHT + 7;

    pub fn new(start: u32, end: u32, shared: &Shared) -> Self {
        Self { page: shared.page(), start, end: end.max(start + 1) }
    }

    fn area(&self) -> Rect {
        Rect::new(
            0,
            self.page.size.h - Toolbar::HEIGHT - Self::HEIGHT,
            self.page.size.w,
            Self::HEIGHT,
        )
    }

    fn track(&self) -> Rect {
        Rect::new(
            8,
            self.area().y + CAPTION_HEIGHT + MARKS_HEIGHT + 1,
            (self.page.size.w - 16).max(1),
            4,
        )
    }

    fn x_of(&self, tick: u32) -> i32 {
        let (track, along) = (self.track(), tick.clamp(self.start, self.end) - self.start);
        track.x
            + (i64::from(along) * i64::from(track.w - 1) / i64::from(self.end - self.start)) as i32
    }

    pub fn is_under_pointer(&self, shared: &Shared) -> bool {
        let ((x, y), area) = (self.page.point(shared.pointer), self.area());
        Rect::from_edges(0, area.y + CAPTION_HEIGHT, area.w, area.bottom()).contains(x, y)
    }

    pub fn tick_at_pointer(&self, shared: &Shared) -> u32 {
        let track = self.track();
        let along = (self.page.point(shared.pointer).0 - track.x).clamp(0, track.w);
        self.start
            + (i64::from(along) * i64::from(self.end - self.start) / i64::from(track.w)) as u32
    }

    /// Which mark the pointer is on. Where they crowd, the gravest wins.
    pub fn mark_under_pointer(
        &self,
        marks: impl Iterator<Item = (u32, Tone)>,
        shared: &Shared,
    ) -> Option<usize> {
        let (x, y) = self.page.point(shared.pointer);
        if !self.is_under_pointer(shared) || y >= self.track().y - 1 {
            return None;
        }
        let near = marks
            .enumerate()
            .map(|(index, (tick, tone))| (index, tone, (self.x_of(tick) - x).abs()))
            .filter(|&(.., distance)| distance <= MARK_REACH);
        near.max_by_key(|&(_, tone, distance)| (height_of(tone), -distance)).map(|it| it.0)
    }

    pub fn draw(
        &self,
        tick: u32,
        marks: impl Iterator<Item = (u32, Tone)> + Clone,
        caption: (Tone, &str),
        list: &mut DrawList,
    ) {
        let (area, track) = (self.area(), self.track());
        self.page.draw(list, |list| {
            list.fill(area, theme::WELL);
            draw_left(
                &caption.0.font(),
                caption.1,
                Rect { y: area.y + 2, h: CAPTION_HEIGHT - 2, ..track },
                list,
            );
            // The gravest go on top, and of those that share a pixel only one is drawn.
            for tone in [Tone::Good, Tone::Quiet, Tone::Plain, Tone::Warning, Tone::Bad] {
                let (height, width) = (height_of(tone), if tone >= Tone::Warning { 3 } else { 1 });
                let color = if tone == Tone::Plain { SKY_BLUE } else { tone.color() };
                let mut drawn = None;
                for x in
                    marks.clone().filter(|mark| mark.1 == tone).map(|(tick, _)| self.x_of(tick))
                {
                    if drawn.replace(x) != Some(x) {
                        list.fill(
                            Rect::new(x - width / 2, track.y - 1 - height, width, height),
                            color,
                        );
                    }
                }
            }
            let x = self.x_of(tick);
            list.fill(track, theme::RAISED);
            list.fill(Rect { w: x - track.x, ..track }, theme::ACCENT);
            theme::rounded(list, Rect::new(x - 2, track.y - 1, 5, track.h + 3), INK);
        });
    }
}

fn height_of(tone: Tone) -> i32 {
    match tone {
        Tone::Good => 2,
        Tone::Quiet => 4,
        Tone::Plain => 5,
        Tone::Warning => 7,
        Tone::Bad => MARKS_HEIGHT,
    }
}
