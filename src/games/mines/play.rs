//! A game of Minesweeper: the board, and all that responds to it.

use serde::Serialize;

use super::clock::Clock;
use super::coach::Coach;
use super::measures::Progress;
use super::mouse::Mouse;
use super::{
    Action, Art, Board, Cell, Clicks, Cover, DealError, Event, GivenBoard, Layout, Measures,
    Minefield, Move, Reveal, Setup, Source, Status, next_seed, sounds, view,
};
use crate::game::{Game, Record, Rest, Score, Signal};
use crate::raster::Size;
use crate::sprites::DrawList;

/// The whole state of the game.
#[derive(Clone, Debug)]
pub struct Mines {
    pub(super) setup: Setup,
    /// The board that is being tried again, in place of a new deal.
    pub(super) retried: Option<GivenBoard>,
    pub(super) board: Board,
    /// `None` until the mines are laid.
    progress: Option<Progress>,
    /// Set when no no-guess board was found for the first click.
    pub(super) deal_failed: bool,
    /// The cells opened by the latest move that opened any, in order.
    pub(super) reveals: Vec<Reveal>,
    pub(super) mouse: Mouse,
    pub(super) cursor: Cell,
    pub(super) cursor_shown: bool,
    pub(super) face_pressed: bool,
    pub(super) clock: Clock,
    pub(super) coach: Coach,
    pub(super) layout: Layout,
}

/// A game's result and measures.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Report {
    /// The board's measures. Those of its layout are 0 until the mines are laid.
    #[serde(flatten)]
    pub measures: Measures,
    /// Won, lost or neither.
    pub result: Status,
    /// The time on the clock.
    pub time_ms: u32,
    /// How much of the 3BV is done.
    pub solved_3bv: usize,
    /// The clicks that it took.
    #[serde(flatten)]
    pub clicks: Clicks,
    /// Safe cells open.
    pub opened: usize,
    /// Flags that the player has standing.
    pub flags: usize,
}

impl Mines {
    /// The board. Until the first click of a dealt game it has no mines.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// Where things are in the picture.
    pub fn layout(&self) -> Layout {
        self.layout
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
            deal_failed: false,
            reveals: Vec::new(),
            mouse: Mouse::default(),
            cursor: grid.center(),
            cursor_shown: false,
            face_pressed: false,
            clock: Clock::default(),
            coach: Coach::default(),
            layout: Layout::new(grid),
        }
    }

    /// Begins another game, on the same board or the next, and keeps the player's place.
    fn restart(&mut self, same_board: bool, signals: &mut Vec<Signal>) {
        let seed = if same_board { self.setup.seed } else { next_seed(self.setup.seed) };
        let retry = same_board
            && self.progress.is_some()
            && matches!(self.setup.board, Source::Dealt { .. });
        let retried = retry.then(|| GivenBoard(Board::new(self.board.field().clone())));
        let Self { cursor, cursor_shown, layout, .. } = *self;
        *self = Self {
            cursor,
            cursor_shown,
            layout,
            ..Self::begin(Setup { seed, ..self.setup.clone() }, retried)
        };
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
            let dealt = level.deal(first_click, self.setup.seed, cell);
            self.deal_failed = dealt.is_err();
            let Ok(field) = dealt else { return false };
            self.progress = Some(Progress::new(&field));
            self.board.lay(field);
        }
        true
    }

    fn make(&mut self, chosen: Move, signals: &mut Vec<Signal>) {
        if !self.deal_for(chosen) {
            return;
        }
        let (flags_before, mut reveals) = (self.board.flags(), Vec::new());
        self.board.play(chosen, &mut reveals);
        if self.board.flags() != flags_before {
            signals.push(Signal::Sound(&sounds::FLAG));
        }
        if let (Some(progress), [_, ..]) = (&mut self.progress, &reveals[..]) {
            reveals.iter().for_each(|reveal| progress.reveal(reveal.cell));
            self.coach.respond(&self.board, &reveals);
            self.reveals = reveals;
            self.clock.start();
            self.announce(signals);
        }
    }

    fn announce(&mut self, signals: &mut Vec<Signal>) {
        let status = self.board.status();
        signals.push(Signal::Sound(match status {
            Status::Playing if self.reveals.len() > 8 => &sounds::FLOOD,
            Status::Playing => &sounds::OPEN,
            Status::Won => &sounds::WIN,
            Status::Lost => &sounds::BOOM,
        }));
        if status != Status::Playing {
            self.clock.stop();
            signals.push(Signal::RoundEnded(self.record().filter(|_| status == Status::Won)));
        }
    }

    /// Only a board that was dealt afresh, and played without help, competes.
    fn record(&self) -> Option<Record> {
        let Source::Dealt { level, first_click } = self.setup.board else { return None };
        (self.retried.is_none() && !self.coach.has_helped()).then(|| Record {
            table: level.record_table(first_click),
            score: Score::Ms(self.clock.ms()),
        })
    }

    fn move_cursor(&mut self, cell: Cell) {
        (self.cursor, self.cursor_shown) = (cell, true);
        self.layout.show(cell);
    }

    /// Acts on a board that is still in play, and returns the move that comes of it.
    fn handle(&mut self, action: Action) -> Option<Move> {
        let laid = self.progress.is_some();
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
                let clicks = &mut self.mouse.clicks;
                *(if chosen == Move::Chord(cell) {
                    &mut clicks.chord
                } else {
                    &mut clicks.left
                }) += 1;
                return Some(chosen);
            }
            Action::Flag(cell) => {
                self.move_cursor(cell);
                self.mouse.clicks.right += 1;
                return Some(Move::Flag(cell));
            }
            Action::StartClock => self.clock.start(),
            Action::Hint | Action::Odds if !laid => self.coach.say_first_click_is_safe(),
            Action::Hint => self.coach.give_hint(&self.board, self.cursor),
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
        match action {
            Action::Point(cell) => {
                self.mouse.pointer = cell;
                // A replay may be watched in a smaller window than it was played in.
                cell.inspect(|&cell| self.layout.show(cell));
            }
            Action::Cancel => {
                self.mouse.let_go();
                self.face_pressed = false;
            }
            Action::Cursor(cell) => self.move_cursor(cell),
            Action::Scroll(cell) => self.layout.scroll_to(cell),
            Action::Face(pressed) => self.face_pressed = pressed,
            Action::New | Action::Retry => self.restart(action == Action::Retry, signals),
            _ if self.board.status() != Status::Playing => {}
            _ => {
                let marked = self.coach.marked();
                if let Some(chosen) = self.handle(action) {
                    self.make(chosen, signals);
                }
                if let Some(cell) = self.coach.marked().filter(|&cell| Some(cell) != marked) {
                    self.layout.show(cell);
                }
            }
        }
    }

    fn tick(&mut self, _: &mut Vec<Signal>) {
        self.clock.tick();
    }

    fn size(&self) -> Size {
        self.layout.size()
    }

    fn draw(&self, art: &Art, list: &mut DrawList) {
        view::draw(self, art, view::Mode::Play, list);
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

    fn draw_paused(&self, art: &Art, list: &mut DrawList) {
        view::draw(self, art, view::Mode::Paused, list);
    }

    fn fit(&mut self, room: Size) {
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

    fn steps(&self) -> usize {
        self.reveals.len()
    }

    fn draw_explained(&self, art: &Art, step: usize, list: &mut DrawList) {
        view::draw(self, art, view::Mode::Flood(step), list);
    }
}
