//! A game in the window, whether it is played or watched: its place, its size, its clock and the
//! inspector.

use super::inspector::Inspector;
use super::pacer::{FRAME_MS, Pacer};
use super::screen::{Next, Shared};
use super::{FLOURISH_MS, Title, View, Viewport};
use crate::cabinet::{Cabinet, Place};
use crate::game::{Game, Input, Key, Rest, Room};
use crate::raster::Size;
use crate::sprites::{DrawList, theme};

/// The sizes that a player can give a game's cells.
pub const CELL_SIZES: std::ops::RangeInclusive<i32> = 12..=96;

pub(super) enum Mode {
    Running,
    Paused,
    Inspecting(Inspector),
}

pub(super) struct Stage<T: Title> {
    pub title: T,
    pub cabinet: Cabinet<T::Game>,
    pub mode: Mode,
    pub pacer: Pacer,
    /// Where a seek that takes more than one turn of the loop is going.
    goal: Option<Place>,
    /// The height of the controls below the picture, before they are zoomed.
    footer: i32,
    room: Option<Room>,
    /// The size of cell that the player has chosen.
    cell_size: Option<i32>,
    /// The game at its own size, which it wants a window for.
    natural: T::Game,
    /// The names under which the player's own sizes are remembered. Each level has its own, since
    /// what suits a small board is wrong for a large one.
    cell_size_name: String,
    window_name: String,
    /// When the latest round ended, while that is being shown off.
    pub ended_at: Option<u64>,
}

impl<T: Title> Stage<T> {
    pub fn new(title: T, cabinet: Cabinet<T::Game>, footer: i32, shared: &Shared) -> Self {
        let (natural, name) = (cabinet.game().clone(), T::Game::NAME);
        let level = format!("{name} {}x{}", natural.size().w, natural.size().h);
        let given = shared.given_cell_sizes.get(name).copied();
        let cell_size = given.or_else(|| shared.settings.get(&["cell_sizes", &level]));
        let mut stage = Self {
            cabinet: cabinet.with_art(title.art(&shared.options::<T>())),
            title,
            mode: Mode::Running,
            pacer: Pacer::default(),
            goal: None,
            footer,
            room: None,
            cell_size: cell_size.filter(|size| CELL_SIZES.contains(size)),
            window_name: format!("{level} {footer}"),
            cell_size_name: level,
            natural,
            ended_at: None,
        };
        stage.fit(shared);
        stage
    }

    /// Puts another run of the same game in the cabinet's place.
    pub fn replace(&mut self, cabinet: Cabinet<T::Game>, shared: &Shared) {
        (self.cabinet, self.room) = (cabinet, None);
        self.fit(shared);
    }

    pub fn game(&self) -> &T::Game {
        self.cabinet.game()
    }

    pub fn is_running(&self) -> bool {
        matches!(self.mode, Mode::Running)
    }

    pub fn is_paused(&self) -> bool {
        matches!(self.mode, Mode::Paused)
    }

    pub fn is_inspecting(&self) -> bool {
        matches!(self.mode, Mode::Inspecting(_))
    }

    /// The part of the window above the controls.
    fn area(&self, shared: &Shared) -> Size {
        Size::new(shared.window.w, (shared.window.h - self.footer * shared.window_zoom()).max(1))
    }

    /// Gives the game the room that the window has now. The inspector shows it at its own size.
    pub fn fit(&mut self, shared: &Shared) {
        let room = Room {
            cell_size: self.cell_size,
            ..Room::new(self.area(shared), shared.window_zoom())
        };
        let room = Some(room).filter(|_| !self.is_inspecting());
        if self.room != room {
            self.cabinet.fit(room.map(|room| Room { anchor: Some(shared.pointer), ..room }));
            self.room = room;
        }
    }

    /// Where the picture is in the window.
    fn viewport(&self, shared: &Shared) -> Viewport {
        Viewport::new(self.game().size(), self.area(shared))
    }

    /// An input with its position in the picture's pixels.
    pub fn localized(&self, input: Input, shared: &Shared) -> Input {
        let Input::Pointer(x, y) = input else { return input };
        let (x, y) = self.viewport(shared).to_picture(x, y);
        Input::Pointer(x, y)
    }

    pub fn wanted_size(&self, shared: &Shared) -> (Size, Option<&str>) {
        if self.is_inspecting() {
            return (shared.window_for(Inspector::size_around(self.natural.size())), None);
        }
        let footer = self.footer * shared.zoom;
        let room = Room::new(Size::new(shared.room.w, shared.room.h - footer), shared.zoom);
        let size = T::wanted_size(&self.natural, Room { cell_size: self.cell_size, ..room });
        (
            Size::new(size.w, size.h + footer),
            Some(self.window_name.as_str()).filter(|_| self.cell_size.is_none()),
        )
    }

    /// Changes the size of the cells, if this input is for that.
    pub fn zoom(&mut self, input: Input, shared: &mut Shared) -> bool {
        let Some(size) = T::cell_size(self.game()) else { return false };
        // A press can reach any size, and a held key or the wheel gets there quickly.
        let by = if let Input::KeyDown(_) = input { 1 } else { (size / 16).max(1) };
        let step = match input {
            Input::KeyDown(Key::Char(sign)) | Input::KeyRepeat(Key::Char(sign))
                if "+=-0".contains(sign) =>
            {
                (sign != '0').then_some(if sign == '-' { -by } else { by })
            }
            Input::Wheel(_, down) if shared.ctrl => Some(-down.signum() * by),
            _ => return false,
        };
        self.set_cell_size(
            step.map(|step| (size + step).clamp(*CELL_SIZES.start(), *CELL_SIZES.end())),
            shared,
        );
        let size = T::cell_size(self.game()).unwrap_or(size);
        let text = if step.is_some() {
            format!("Cells of {size} pixels. 0 fits them to the window")
        } else {
            "Cells fit the window".into()
        };
        shared.say(super::Tone::Quiet, text);
        true
    }

    /// `None` lets the cells fit the window.
    pub fn set_cell_size(&mut self, size: Option<i32>, shared: &mut Shared) {
        self.cell_size = size;
        shared.given_cell_sizes.remove(T::Game::NAME);
        shared.remember(&["cell_sizes", &self.cell_size_name], size);
        self.fit(shared);
    }

    /// Sets out for `goal`. It may take several turns of the loop to [`catch_up`](Self::catch_up).
    pub fn seek(&mut self, goal: Place, shared: &mut Shared) {
        (self.goal, self.ended_at) = (Some(goal), None);
        self.catch_up(shared);
    }

    /// Goes on with any seek, and says whether there is none left.
    pub fn catch_up(&mut self, shared: &mut Shared) -> bool {
        if let Some(goal) = self.goal {
            if self.cabinet.seek_while(goal, || shared.has_time()) {
                self.goal = None;
            }
            self.pacer.rewind_to(self.cabinet.ticks());
        }
        shared.busy |= self.goal.is_some();
        self.goal.is_none()
    }

    /// Gives an input to the inspector. [`Next::Leave`] asks to close that, not the screen.
    pub fn inspect(&mut self, input: Input, shared: &mut Shared) -> Next {
        match input {
            Input::KeyDown(Key::F(7) | Key::Char('i') | Key::Escape) => return Next::Leave,
            // Sound and full screen are the app's.
            Input::KeyDown(Key::F(6 | 11) | Key::Char('m')) => return Next::Ignored,
            _ => {}
        }
        if let Mode::Inspecting(inspector) = &mut self.mode
            && let Some(goal) = inspector.input::<T>(input, &self.cabinet, shared)
        {
            self.seek(goal, shared);
        }
        Next::Stay
    }

    /// When the loop must next wake, if nothing changes for as long as `rest` says.
    pub fn wake_at(&self, rest: Rest, shared: &Shared) -> Option<u64> {
        let ticks = match rest {
            _ if !self.is_running() => None,
            Rest::Forever => None,
            Rest::Busy => Some(1),
            Rest::Ticks(ticks) => Some(ticks.max(1)),
        };
        let tick =
            ticks.map(|ticks| self.pacer.wall_time_of(self.cabinet.ticks().saturating_add(ticks)));
        let flourish = self.since_end_ms(shared).map(|_| shared.now + FRAME_MS);
        tick.into_iter().chain(flourish).min()
    }

    fn since_end_ms(&self, shared: &Shared) -> Option<u32> {
        let since = shared.now.saturating_sub(self.ended_at.filter(|_| shared.motion)?);
        (since < FLOURISH_MS.into()).then_some(since as u32)
    }

    /// Draws `game`, which is this stage's or a copy of it. The inspector leaves no room for controls.
    pub fn draw(&self, game: &T::Game, view: View<T::Game>, shared: &Shared, list: &mut DrawList) {
        if let Mode::Inspecting(inspector) = &self.mode {
            return inspector.draw::<T>(&self.cabinet, shared, list);
        }
        let view = View { motion: shared.motion, since_end_ms: self.since_end_ms(shared), ..view };
        self.viewport(shared).draw(self.area(shared), theme::BACKDROP, list, |list| {
            T::draw(game, self.cabinet.art(), view, list)
        });
    }
}
