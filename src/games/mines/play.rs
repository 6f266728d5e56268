//! A game of Minesweeper: the board, and all that responds to it.

use serde::Serialize;

use super::clock::Clock;
use super::coach::Coach;
use super::layout::Layout;
use super::measures::Progress;
use super::mouse::Mouse;
use super::trail::Trail;
use super::{
    Action, Art, Board, Cell, Cover, DealError, Event, GivenBoard, Measures, Minefield, Move,
    Point, Report, Reveal, Setup, Source, Status, sounds, view,
};
use crate::game::{Game, Record, Rest, Room, Score, Signal, next_seed};
use crate::raster::{Rect, Size};
use crate::sprites::DrawList;

/// A move that opens more cells than a chord can by itself sounds as a flood.
const MOST_CELLS_FOR_A_TICK: usize = 8;

/// The whole state of the game.
#[derive(Clone, Debug)]
pub struct Mines {
    pub(super) setup: Setup,
    /// The board that is being tried again, in place of a new deal.
    pub(super) retried: Option<GivenBoard>,
    pub(super) board: Board,
    /// `None` until the mines are laid.
    progress: Option<Progress>,
    /// The first click for which no no-guess board was found, if that was the latest.
    pub(super) failed_start: Option<Cell>,
    /// The move that the latest event came to, and whether it changed anything.
    pub(super) latest: Option<(Move, bool)>,
    /// How many moves have changed anything, and how many of those placed a flag.
    pub(super) moves: u32,
    pub(super) flags_placed: u32,
    /// The cells opened by the latest move that opened any, in order.
    pub(super) reveals: Vec<Reveal>,
    pub(super) mouse: Mouse,
    pub(super) cursor: Cell,
    pub(super) cursor_shown: bool,
    /// Whether the pointer has moved since the keyboard's cursor did.
    pub(super) follows_pointer: bool,
    pub(super) flag_mode: bool,
    pub(super) trail: Trail,
    pub(super) face_pressed: bool,
    pub(super) clock: Clock,
    pub(super) coach: Coach,
    pub(super) layout: Layout,
}

impl Mines {
    /// The board. Until the first click of a dealt game it has no mines.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// Where a cell is in the picture, if it shows.
    pub fn tile(&self, cell: Cell) -> Option<Rect> {
        self.layout.tile(cell)
    }

    /// Where the face is, which starts a new game.
    pub fn face(&self) -> Rect {
        self.layout.face()
    }

    /// Whether the mines have been laid.
    pub fn is_laid(&self) -> bool {
        self.progress.is_some()
    }

    /// The result so far.
    pub fn summary(&self) -> Report {
        let grid = self.board.grid();
        let unlaid = Measures {
            width: grid.width(),
            height: grid.height(),
            mines: self.mines(),
            ..Measures::default()
        };
        let (measures, solved_3bv) =
            self.progress.as_ref().map_or((unlaid, 0), |it| (it.measures, it.solved));
        Report {
            measures,
            result: self.board.status(),
            time_ms: self.clock.ms(),
            solved_3bv,
            clicks: self.mouse.clicks,
            opened: self.board.opened(),
            flags: self.board.flags(),
        }
    }

    pub(super) fn mines(&self) -> usize {
        match &self.setup.board {
            Source::Dealt { level, .. } => level.mines(),
            Source::Given(given) => given.0.field().mines(),
        }
    }

    /// The same mines, all covered.
    pub(super) fn covered_again(&self) -> GivenBoard {
        GivenBoard(Board::new(self.board.field().clone()))
    }

    fn begin(setup: Setup, retried: Option<GivenBoard>) -> Self {
        let grid = setup.board.grid();
        let given = match &setup.board {
            Source::Given(given) => Some(given),
            Source::Dealt { .. } => retried.as_ref(),
        };
        let mut board =
            given.map_or_else(|| Board::new(Minefield::new(grid, [])), |given| given.0.clone());
        board.question_marks = setup.question_marks;
        let progress = given.map(|_| {
            let mut progress = Progress::new(board.field());
            grid.cells()
                .filter(|&it| board.cover(it) == Cover::Open)
                .for_each(|it| progress.reveal(it));
            progress
        });
        Self {
            setup,
            retried,
            board,
            progress,
            failed_start: None,
            latest: None,
            moves: 0,
            flags_placed: 0,
            reveals: Vec::new(),
            mouse: Mouse::default(),
            cursor: grid.center(),
            cursor_shown: false,
            follows_pointer: false,
            flag_mode: false,
            trail: Trail::default(),
            face_pressed: false,
            clock: Clock::default(),
            coach: Coach::default(),
            layout: Layout::new(grid),
        }
    }

    /// Begins another game, on the same board or the next, and keeps the player's place.
    fn restart(&mut self, same_board: bool, signals: &mut Vec<Signal>) {
        let seed = if same_board { self.setup.seed } else { next_seed(self.setup.seed) };
        let is_dealt = matches!(self.setup.board, Source::Dealt { .. });
        let was_laid = self.is_laid();
        let retried = (same_board && was_laid && is_dealt).then(|| self.covered_again());
        let Self { cursor, cursor_shown, flag_mode, layout, .. } = *self;
        let fresh = Self::begin(Setup { seed, ..self.setup.clone() }, retried);
        *self = Self { cursor, cursor_shown, flag_mode, layout, ..fresh };
        // The same board is still to come, and the inspector may have shown it. A new round would
        // be ranked, so this stays the old one.
        if same_board && !was_laid {
            return;
        }
        signals.push(Signal::RoundStarted);
    }

    /// What a left click or Space comes to: on an open cell, it may stand for a chord.
    pub(super) fn or_chord(&self, chosen: Move, allowed: bool) -> Move {
        match chosen {
            Move::Reveal(cell) if allowed && self.board.cover(cell) == Cover::Open => {
                Move::Chord(cell)
            }
            other => other,
        }
    }

    /// Lays the mines if this is the first click, and says whether the move can go ahead.
    fn deal_for(&mut self, chosen: Move) -> bool {
        if let (None, Move::Reveal(cell), &Source::Dealt { level, first_click }) =
            (&self.progress, chosen, &self.setup.board)
            && self.board.cover(cell).can_open()
        {
            // The search is slow, and would only fail again.
            let is_hopeless = self.failed_start == Some(cell);
            let dealt = (!is_hopeless)
                .then(|| level.deal(first_click, self.setup.seed, cell).ok())
                .flatten();
            self.failed_start = dealt.is_none().then_some(cell);
            let Some(field) = dealt else { return false };
            self.progress = Some(Progress::new(&field));
            self.board.lay(field);
        }
        true
    }

    fn make(&mut self, chosen: Move, signals: &mut Vec<Signal>) {
        if !self.deal_for(chosen) {
            return;
        }
        let cell = chosen.cell();
        let (flags_before, cover_before, mut reveals) =
            (self.board.flags(), self.board.cover(cell), Vec::new());
        self.board.play(chosen, &mut reveals);
        let has_effect = !reveals.is_empty() || self.board.cover(cell) != cover_before;
        self.latest = Some((chosen, has_effect));
        self.moves += u32::from(has_effect);
        self.flags_placed += u32::from(self.board.flags() > flags_before);
        self.trail.click(chosen);
        if self.board.flags() != flags_before {
            signals.push(Signal::Sound(&sounds::FLAG));
        }
        if let Some(progress) = &mut self.progress
            && !reveals.is_empty()
        {
            reveals.iter().for_each(|reveal| progress.reveal(reveal.cell));
            self.reveals = reveals;
            self.coach.respond(&self.board, chosen, &self.reveals);
            self.show_evidence();
            self.clock.start();
            self.announce(signals);
        }
    }

    fn announce(&mut self, signals: &mut Vec<Signal>) {
        let status = self.board.status();
        signals.push(Signal::Sound(match status {
            Status::Playing if self.reveals.len() > MOST_CELLS_FOR_A_TICK => &sounds::FLOOD,
            Status::Playing => &sounds::OPEN,
            Status::Won => &sounds::WIN,
            Status::Lost => &sounds::BOOM,
        }));
        if status != Status::Playing {
            self.clock.stop();
            signals.push(Signal::RoundEnded(
                self.record().filter(|_| status == Status::Won && self.is_fair()),
            ));
        }
    }

    /// Only a board that was dealt afresh, and played without help, competes.
    pub(super) fn is_fair(&self) -> bool {
        matches!(self.setup.board, Source::Dealt { .. })
            && self.retried.is_none()
            && !self.coach.has_helped()
    }

    fn record(&self) -> Option<Record> {
        let Source::Dealt { level, first_click } = self.setup.board else { return None };
        Some(Record {
            table: level.record_table(first_click).to_string(),
            score: Score::Ms(self.clock.ms()),
        })
    }

    /// The mine that ended the game.
    pub(super) fn fatal_cell(&self) -> Option<Cell> {
        self.reveals.iter().map(|reveal| reveal.cell).find(|&cell| self.board.field().is_mine(cell))
    }

    /// Scrolls to what the coach is talking about. What matters most is shown last, and so stays.
    pub(super) fn show_evidence(&mut self) {
        let hint = self.coach.hint();
        let proof = hint
            .iter()
            .filter(|hint| !hint.needs_count)
            .flat_map(|hint| hint.proof.iter().rev().copied());
        for cell in proof.chain(hint.map(|hint| hint.cell)).chain(self.fatal_cell()) {
            self.layout.show(cell, 2);
        }
    }

    fn move_cursor(&mut self, cell: Cell) {
        // A key that acts under the pointer leaves it in charge.
        if !self.follows_pointer || self.mouse.pointer != Some(cell) {
            (self.cursor_shown, self.follows_pointer) = (true, false);
        }
        self.cursor = cell;
        self.layout.show(cell, 0);
    }

    fn move_pointer(&mut self, point: Option<Point>) {
        self.mouse.pointer = point.and_then(|point| point.cell(self.board.grid()));
        self.follows_pointer = true;
        self.trail.move_to(point);
        // A replay may be watched in a smaller window than it was played in.
        self.mouse.pointer.inspect(|&cell| self.layout.show(cell, 0));
    }

    /// Acts on a board that is still in play, and returns the move that comes of it.
    fn handle(&mut self, action: Action) -> Option<Move> {
        match action {
            Action::Press(button) => {
                self.cursor = self.mouse.pointer.unwrap_or(self.cursor);
                self.cursor_shown = false;
                return self.mouse.press(button, &self.board);
            }
            Action::Release(button) => {
                return self
                    .mouse
                    .release(button)
                    .map(|it| self.or_chord(it, self.setup.left_chord));
            }
            Action::Open(cell) => {
                self.move_cursor(cell);
                let chosen = self.or_chord(Move::Reveal(cell), true);
                match chosen {
                    Move::Chord(_) => self.mouse.clicks.chord += 1,
                    _ => self.mouse.clicks.left += 1,
                }
                return Some(chosen);
            }
            Action::Flag(cell) => {
                self.move_cursor(cell);
                self.mouse.clicks.right += 1;
                return Some(Move::Flag(cell));
            }
            Action::StartClock => self.clock.start(),
            Action::Hint | Action::Odds if !self.is_laid() => self.coach.say_first_click_is_safe(),
            Action::Hint => {
                let near =
                    self.mouse.pointer.filter(|_| self.follows_pointer).unwrap_or(self.cursor);
                self.coach.give_hint(&self.board, near);
                self.show_evidence();
            }
            Action::Odds => self.coach.toggle_odds(&self.board),
            _ => {}
        }
        None
    }
}

impl Game for Mines {
    const NAME: &'static str = "mines";
    type Setup = Setup;
    type Event = Event;
    type Art = Art;

    fn new(setup: &Setup) -> Self {
        Self::begin(setup.clone(), None)
    }

    fn apply(&mut self, event @ &Event(ms, action): &Event, signals: &mut Vec<Signal>) {
        if Self::check(&self.setup, event).is_err() {
            return;
        }
        self.clock.set(ms);
        self.latest = None;
        match action {
            Action::Point(cell) => self.move_pointer(cell.map(Point::center_of)),
            Action::Move(point) => self.move_pointer(Some(point)),
            Action::QuestionMarks(on) => {
                (self.setup.question_marks, self.board.question_marks) = (on, on)
            }
            Action::FlagMode(on) => self.flag_mode = on,
            Action::Seed(seed) if !self.is_laid() => {
                (self.setup.seed, self.failed_start) = (seed, None);
                signals.push(Signal::RoundStarted);
            }
            Action::Cancel => {
                self.mouse.let_go();
                self.face_pressed = false;
            }
            Action::Cursor(cell) => {
                self.follows_pointer = false;
                self.move_cursor(cell);
            }
            Action::Scroll(cell) => self.layout.scroll_to(cell),
            Action::Face(pressed) => self.face_pressed = pressed,
            Action::New | Action::Retry => self.restart(action == Action::Retry, signals),
            Action::Odds if self.board.status() == Status::Lost => self.coach.toggle_last_odds(),
            _ if self.board.status() != Status::Playing => {}
            _ => self.handle(action).into_iter().for_each(|chosen| self.make(chosen, signals)),
        }
    }

    fn tick(&mut self, _: &mut Vec<Signal>) {
        self.clock.tick();
        self.trail.tick();
    }

    fn size(&self) -> Size {
        self.layout.size()
    }

    fn draw(&self, art: &Art, list: &mut DrawList) {
        view::draw(self, art, None, None, list);
    }

    fn report(&self) -> impl Serialize {
        self.summary()
    }

    fn rest(&self) -> Rest {
        if self.clock.is_running() {
            Rest::Ticks(self.clock.ticks_to_next_second())
        } else {
            Rest::Forever
        }
    }

    fn fit(&mut self, room: Option<Room>) {
        self.layout.fit(room);
    }

    fn check(setup: &Setup, &Event(_, action): &Event) -> Result<(), String> {
        let grid = setup.board.grid();
        match action.cell() {
            Some(cell) if !grid.contains(cell) => Err(DealError::OffBoard(cell, grid).to_string()),
            _ => Ok(()),
        }
    }

    fn round_setup(&self) -> Option<Setup> {
        let board = self.retried.clone().map_or_else(|| self.setup.board.clone(), Source::Given);
        Some(Setup { board, ..self.setup })
    }

    fn draw_explained(&self, art: &Art, step: usize, list: &mut DrawList) {
        let step = Some(step).filter(|&step| step < self.reveals.len());
        view::draw(self, art, None, step, list);
    }
}
