//! Minesweeper, as the app presents it.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use serde::{Deserialize, Serialize};

use super::coach::Odds;
use super::review::{self, Verdict};
use super::solver::Position;
use super::{
    Action, Art, Board, Controls, Event, FirstClick, GivenBoard, Level, Mines, Report, Setup,
    Source, Status, formats, view,
};
use crate::app::{
    About, Best, Change, Icon, Mark, Outcome, Review, Setting, Shown, Standing, Title, Tone, Tool,
    View, cycle,
};
use crate::cabinet::Cabinet;
use crate::game::{self, Key, Room, Score};
use crate::games::POSTERS;
use crate::raster::{Rect, Size};
use crate::replay::Replay;
use crate::sprites::{DrawList, ShortText};
use crate::text;

/// Minesweeper's [`Title`].
#[derive(Clone, Copy, Debug, Default)]
pub struct Minesweeper;

/// What the player can choose.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Options {
    /// A standard level, or `None` for the custom one.
    pub level: Option<Level>,
    /// The custom width, height and mines as typed. The mines may be too many for now, in the
    /// middle of a change of size.
    pub custom: [u16; 3],
    /// What the first click is promised.
    pub first_click: FirstClick,
    /// Whether the right button cycles through a question mark.
    pub question_marks: bool,
    /// Whether a left click on a number chords.
    pub left_chord: bool,
}

impl Default for Options {
    fn default() -> Self {
        let (level, first_click) = (Some(Level::BEGINNER), FirstClick::default());
        Self { level, custom: [24, 20, 80], first_click, question_marks: false, left_chord: true }
    }
}

impl Options {
    /// The chosen level, with custom numbers brought within the limits.
    pub fn chosen_level(&self) -> Level {
        self.level.unwrap_or_else(|| {
            let [width, height, mines] = self.custom.map(usize::from);
            let width = width.clamp(1, 255);
            let height = height.clamp(if width == 1 { 2 } else { 1 }, 255);
            Level::new(width, height, mines.min(width * height - 1))
                .expect("all three are in range")
        })
    }

    /// Chooses a level, standard or not.
    pub fn choose_level(&mut self, level: Level) {
        self.level = Some(level).filter(|level| Level::NAMED.iter().any(|it| it.1 == *level));
        if self.level.is_none() {
            self.custom = <[usize; 3]>::from(level).map(|number| number as u16);
        }
    }

    /// A setup with the player's habits for the mouse.
    pub fn applied_to(&self, setup: Setup) -> Setup {
        Setup { question_marks: self.question_marks, left_chord: self.left_chord, ..setup }
    }

    /// The width, the height or the mines, as shown.
    fn number(&self, index: usize) -> i32 {
        <[usize; 3]>::from(self.chosen_level())[index] as i32
    }

    /// Changing any of the three makes the level a custom one.
    fn set_number(&mut self, index: usize, number: i32) {
        if self.level.is_some() {
            (self.custom, self.level) = ([0, 1, 2].map(|index| self.number(index) as u16), None);
        }
        self.custom[index] = number.clamp(0, u16::MAX.into()) as u16;
    }
}

const fn number<const INDEX: usize>(label: &'static str) -> Setting<Options> {
    Setting {
        label,
        show: |options| {
            (
                text!("{}", options.number(INDEX)),
                "Type a number, or step by ten with Page Up and Page Down. A side can be up to 255.",
            )
        },
        change: Change::Number {
            get: |options| options.number(INDEX),
            set: |options, number| options.set_number(INDEX, number),
        },
    }
}

fn switch(is_on: bool) -> ShortText {
    text!("{}", if is_on { "On" } else { "Off" })
}

/// From `mines-9x9-10-opening` to "Beginner".
fn table_name(table: &str) -> String {
    let parse = || {
        let (size, rest) = table.strip_prefix("mines-")?.split_once('-')?;
        let ((width, height), (mines, kind)) = (size.split_once('x')?, rest.split_once('-')?);
        let level =
            Level::new(width.parse().ok()?, height.parse().ok()?, mines.parse().ok()?).ok()?;
        let name = if level.name() == "Custom" { level.to_string() } else { level.name().into() };
        Some(if kind == FirstClick::Opening.name() { name } else { format!("{name}, {kind}") })
    };
    parse().unwrap_or_else(|| table.into())
}

impl Title for Minesweeper {
    type Game = Mines;
    type Options = Options;

    const ABOUT: About = About {
        rules: "Open every cell that has no mine. A number tells how many of the eight cells around it \
                have one. Flag the mines that you are sure of. Once a number has all its flags, a chord \
                on it opens its other neighbours. A game with a hint or the odds sets no record.",
        keys: &[
            ("Click, Space", "open a cell"),
            ("Right click, Ctrl+click, F, Tab", "flag it"),
            ("Both buttons, Shift+click", "chord; so does a click on a number"),
            ("F9 or G", "flag mode, for a touchpad"),
            ("Arrows, Shift+arrows", "move the cursor by 1, by 5"),
            ("Wheel, Home, End, PgUp, PgDn", "scroll a large board"),
            ("+ and -, Ctrl+wheel, 0", "larger or smaller cells; fit them"),
            ("F1 or H, F4 or O", "a hint; the odds"),
            ("F2 or N, F3 or R", "a new board; the same again"),
        ],
        tools: &[
            Tool::new(Icon::New, Key::F(2), "A new board (F2 or N)"),
            Tool {
                shown: Shown::UntilTheEnd,
                ..Tool::new(Icon::Hint, Key::F(1), "A hint, with its proof (F1 or H)")
            },
            Tool {
                shown: Shown::AfterTheEnd,
                ..Tool::new(Icon::Retry, Key::F(3), "The same board again (F3 or R)")
            },
            Tool::new(Icon::Odds, Key::F(4), "Each cell's chance of a mine (F4 or O)"),
            Tool::new(Icon::Flag, Key::F(9), "Flag mode: a click places a flag (F9 or G)"),
        ],
        workings: "the flood's queue",
        steps: "flood",
        has_odds: true,
        bests: &[
            Best { label: "Best 3BV/s", measure: Some("3bv_per_s"), without: None },
            Best { label: "Best without flags", measure: None, without: Some("flags_placed") },
        ],
        table_name,
        ..About::named("Minesweeper")
    };

    const SETTINGS: &[Setting<Options>] = &[
        Setting {
            label: "Level",
            show: |options| {
                (
                    text!("{}", options.level.map_or("Custom", Level::name)),
                    "Each size, number of mines and kind of board has its own records.",
                )
            },
            change: Change::Step(|options, step| {
                let [a, b, c, d] = Level::NAMED.map(|(_, level)| Some(level));
                options.level = cycle(&[a, b, c, d, None], options.level, step);
            }),
        },
        number::<0>("Width"),
        number::<1>("Height"),
        number::<2>("Mines"),
        Setting {
            label: "First click",
            show: |options| match options.first_click {
                FirstClick::Opening => (
                    text!("Opens an area"),
                    "Your first click has no mine in or beside it. Later you may have to guess.",
                ),
                FirstClick::NoGuess => (
                    text!("No guessing"),
                    "From your first click, the whole board can be worked out with no guess.",
                ),
                FirstClick::Classic => {
                    (text!("Classic"), "Your first click is safe, but may open only one number.")
                }
            },
            change: Change::Step(|options, step| {
                options.first_click = cycle(
                    &[FirstClick::Opening, FirstClick::NoGuess, FirstClick::Classic],
                    options.first_click,
                    step,
                );
            }),
        },
        Setting {
            label: "Question marks",
            show: |options| {
                (
                    switch(options.question_marks),
                    "A second right click turns a flag into a question mark, as a note to yourself.",
                )
            },
            change: Change::Step(|options, _| options.question_marks ^= true),
        },
        Setting {
            label: "Left click chords",
            show: |options| {
                (
                    switch(options.left_chord),
                    "A click on a number that has all its flags opens its other neighbours. Both buttons always do.",
                )
            },
            change: Change::Step(|options, _| options.left_chord ^= true),
        },
    ];

    fn poster(&self, area: Rect, list: &mut DrawList) {
        list.sprite_scaled(&POSTERS.sprite(Rect::new(0, 104, 272, 72)), area);
    }

    fn table(options: &Options) -> ShortText {
        options.chosen_level().record_table(options.first_click)
    }

    fn setup(&self, options: &Options, seed: u64, _: Option<Score>) -> Setup {
        options.applied_to(Setup::new(options.chosen_level(), options.first_click, seed))
    }

    fn controls(&self) -> Box<dyn game::Controls<Mines>> {
        Box::new(Controls::default())
    }

    fn standing(game: &Mines) -> Option<Standing> {
        let Report { measures, result, time_ms, solved_3bv, clicks, opened, .. } = game.summary();
        let table = match game.setup.board {
            _ if !game.is_laid() || game.moves == 0 => return None,
            Source::Dealt { level, first_click } => level.record_table(first_click),
            Source::Given(_) => text!("mines-{}-{}-given", game.board.grid(), game.mines()),
        };
        let speed =
            if time_ms == 0 { 0.0 } else { solved_3bv as f64 * 1000.0 / f64::from(time_ms) };
        let measures = [
            ("time_ms", time_ms.into()),
            ("3bv", measures.bbbv as f64),
            ("solved_3bv", solved_3bv as f64),
            ("3bv_per_s", speed),
            ("left", clicks.left.into()),
            ("right", clicks.right.into()),
            ("chord", clicks.chord.into()),
            ("opened", opened as f64),
            ("flags_placed", game.flags_placed.into()),
        ];
        Some(Standing {
            table,
            outcome: match result {
                Status::Playing => Outcome::Unfinished,
                Status::Won => Outcome::Won,
                Status::Lost => Outcome::Lost,
            },
            score: (result == Status::Won).then_some(Score::Ms(time_ms)),
            fair: game.is_fair(),
            progress: game.moves,
            measures: measures.into_iter().collect(),
        })
    }

    fn reseed(game: &Mines, seed: u64) -> Option<Event> {
        (!game.is_laid()).then_some(Event(0, Action::Seed(seed)))
    }

    fn draw(game: &Mines, art: &Art, view: View<Mines>, list: &mut DrawList) {
        view::draw(game, art, view, None, list);
    }

    fn caption(game: &Mines) -> Option<(Tone, ShortText)> {
        Some(view::caption(game))
    }

    fn is_switched_on(game: &Mines, key: Key) -> bool {
        key == Key::F(9) && game.flag_mode || key == Key::F(4) && game.coach.odds.is_some()
    }

    fn wanted_size(game: &Mines, room: Room) -> Size {
        game.layout.wanted_size(room)
    }

    fn cell_size(game: &Mines) -> Option<i32> {
        Some(game.layout.cell_size)
    }

    fn steps(game: &Mines) -> usize {
        game.reveals.len()
    }

    fn import(bytes: &[u8], extension: &str) -> Option<Result<Replay<Mines>, String>> {
        Some(formats::parse_recording(bytes, extension)?.map_err(|error| error.to_string()))
    }

    /// The seed alone would deal another board for another first click.
    fn same_round(cabinet: &Cabinet<Mines>) -> Replay<Mines> {
        let mut round = Cabinet::load(cabinet.round());
        round.seek(round.replay().start);
        while !round.game().is_laid() && round.ticks() < round.replay().ticks {
            round.half_step();
        }
        let game = round.game();
        let board = match game.setup.board {
            Source::Dealt { .. } if game.is_laid() => {
                Source::Given(GivenBoard(Board::new(game.board.field().clone())))
            }
            ref other => other.clone(),
        };
        Replay::new(Setup { board, ..game.setup })
    }

    fn review(replay: Replay<Mines>, stop: &AtomicBool) -> Review {
        let rounds = review::review(replay, || !stop.load(Relaxed));
        let mut marks = Vec::new();
        for round in &rounds {
            marks.extend(round.pauses.iter().map(|pause| Mark {
                event: pause.event,
                tone: Tone::Plain,
                text: format!("One of the longest pauses: {}.", Score::Ms(pause.length_ms)),
            }));
            marks.extend(round.wasted.iter().map(|click| Mark {
                event: click.event,
                tone: Tone::Quiet,
                text: "A wasted click: it changed nothing.".into(),
            }));
            marks.extend(round.moves.iter().map(|opening| {
                let (tone, text) = match opening.judgement {
                    None => (Tone::Plain, "Not judged: the position is too tangled.".into()),
                    Some(it) if it.verdict == Verdict::Safe => (Tone::Good, format!("{it}.")),
                    Some(it) if it.verdict == Verdict::NeedlessGuess => {
                        (Tone::Bad, format!("{it}. It is framed in green, and its proof in blue."))
                    }
                    Some(it) => (Tone::Warning, format!("{it}.")),
                };
                Mark { event: opening.event, tone, text }
            }));
        }
        marks.sort_by_key(|mark| mark.event);
        let summary = rounds.last().map_or(String::new(), |round| round.summary());
        Review {
            moves: rounds.into_iter().flat_map(|round| round.changes).collect(),
            marks,
            summary,
        }
    }

    fn annotate(game: &mut Mines, before: Option<&Mines>, next: Option<&Event>) {
        match game.board.status() {
            Status::Lost if game.coach.odds.is_none() => return game.coach.toggle_last_odds(),
            Status::Playing if game.is_laid() && game.board.opened() > 0 => {}
            _ => return,
        }
        let position = Position::of(&game.board);
        let known = before.filter(|it| {
            it.board.status() == Status::Playing && Position::of(&it.board) == position
        });
        game.coach.odds = known
            .and_then(|it| it.coach.odds.clone())
            .or_else(|| Some(Odds::of(&position).map(Arc::new)));
        if let Some(&Event(_, action)) = next {
            game.cursor = action.cell().or(game.mouse.pointer).unwrap_or(game.cursor);
            game.cursor_shown = true;
            game.coach.prove_safe_move(&position, game.cursor, &game.board);
            game.show_evidence();
            game.layout.show(game.cursor, 2);
        }
    }
}
