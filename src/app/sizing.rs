//! Chooses the window's size. It follows the screens, until the player sizes it.

use super::Status;
use super::screen::{Screen, Shared};
use crate::raster::Size;

/// A new size this soon after we asked for one is the window manager's answer, not the player's.
const ANSWER_MS: u64 = 700;
/// A size is remembered once it has stood this long, so that a drag saves only its end.
const SETTLE_MS: u64 = 400;
/// The menu at a zoom of 1, by which a display is measured.
const UNIT: Size = Size::new(600, 335);
/// A remembered window with a shorter side would be too easy to miss, and is not reopened.
const LEAST_SIDE: i32 = 100;

/// The zoom for a display that has room for a window of this size.
pub(super) fn zoom_for(room: Size) -> i32 {
    match (room.w / UNIT.w).min(room.h / UNIT.h) {
        ..=1 => 1,
        // On a large display a window should leave room for others.
        fits => (2 * fits + 2) / 3,
    }
}

#[derive(Default)]
pub(super) struct Sizing {
    /// What the screen last wanted, whether or not it was given it.
    wanted: Option<Size>,
    asked_at: Option<u64>,
    /// Once the player has sized the window, we ask for no other size.
    is_players: bool,
    is_filling: bool,
    /// When the player last changed the size, if that has not been remembered yet.
    changed_at: Option<u64>,
}

impl Sizing {
    /// The size for a screen: the player's own for it if there is one, and within the room.
    pub fn size_for(screen: &dyn Screen, shared: &Shared) -> Option<Size> {
        let (size, name) = screen.wanted_size(shared)?;
        if shared.is_zoom_given {
            return Some(size);
        }
        let own = name.and_then(|name| shared.settings.get::<[i32; 2]>(&["windows", name]));
        let [w, h] = own.filter(|&[w, h]| w.min(h) >= LEAST_SIDE).unwrap_or([size.w, size.h]);
        Some(Size::new(w.min(shared.room.w), h.min(shared.room.h)))
    }

    /// Notes the window's size, and who chose it.
    pub fn observe(&mut self, status: Status, screen: &mut dyn Screen, shared: &mut Shared) {
        let asked_at = *self.asked_at.get_or_insert(status.now);
        let is_answer = status.now < asked_at + ANSWER_MS
            && self.wanted.is_none_or(|wanted| wanted != shared.window);
        let is_ours = is_answer || Some(status.size) == self.wanted;
        let was_filling = std::mem::replace(&mut self.is_filling, status.is_filling);
        if status.size != shared.window {
            shared.window = status.size;
            if !is_ours {
                screen.resized_by_hand(shared);
                self.wanted = Self::size_for(screen, shared);
            }
            if !is_ours && !was_filling && !status.is_filling {
                (self.is_players, self.changed_at) = (true, Some(status.now));
            }
        }
        if status.is_filling {
            self.changed_at = None;
        }
        if self.changed_at.is_some_and(|at| status.is_closed || status.now >= at + SETTLE_MS) {
            self.remember(screen, shared);
        }
    }

    /// Saves the player's size for this screen, if that is still to do.
    pub fn remember(&mut self, screen: &dyn Screen, shared: &mut Shared) {
        if let (Some(_), Some((_, Some(name)))) =
            (self.changed_at.take(), screen.wanted_size(shared))
        {
            shared.remember(&["windows", name], [shared.window.w, shared.window.h]);
        }
    }

    /// The size to ask for, if the screen has come to want another.
    pub fn request(&mut self, screen: &dyn Screen, shared: &Shared) -> Option<Size> {
        let wanted = Self::size_for(screen, shared)?;
        let is_new = self.wanted.replace(wanted).is_some_and(|before| before != wanted);
        (is_new && !self.is_players && !self.is_filling && wanted != shared.window).then(|| {
            self.asked_at = Some(shared.now);
            wanted
        })
    }

    pub fn wake_at(&self) -> Option<u64> {
        self.changed_at.map(|at| at + SETTLE_MS)
    }
}
