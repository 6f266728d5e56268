//! Minesweeper, as the app presents it.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use super::coach::Odds;
use super::review::{self, RoundReview, Verdict};
use super::solver::Position;
use super::{
    Action, Art, Controls, Event, FirstClick, Level, Mines, Options, Report, Setup, Source, Status,
    formats, options, view,
};
use crate::app::{
    About, Best, Icon, Mark, Outcome, Review, Setting, Shown, Standing, Title, Tone, Tool, View,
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

/// A round's pauses, wasted clicks and moves, for the timeline.
fn marks(round: &RoundReview) -> impl Iterator<Item = Mark> {
    let pauses = round.pauses.iter().map(|pause| Mark {
        event: pause.event,
        tone: Tone::Plain,
        text: format!("One of the longest pauses: {}.", Score::Ms(pause.length_ms)),
    });
    let wasted = round.wasted.iter().map(|click| Mark {
        event: click.event,
        tone: Tone::Quiet,
        text: "A wasted click: it changed nothing.".into(),
    });
    let moves = round.moves.iter().map(|judged| {
        let (tone, text) = match judged.judgement {
            None => (Tone::Plain, "Not judged: the position is too tangled.".into()),
            Some(it) if it.verdict == Verdict::Safe => (Tone::Good, format!("{it}.")),
            Some(it) if it.verdict == Verdict::NeedlessGuess => {
                (Tone::Bad, format!("{it}. It is framed in green, and its proof in blue."))
            }
            Some(it) => (Tone::Warning, format!("{it}.")),
        };
        Mark { event: judged.event, tone, text }
    });
    pauses.chain(wasted).chain(moves)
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

    const SETTINGS: &[Setting<Options>] = options::SETTINGS;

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
        let report = game.summary();
        let Report { measures, result, time_ms, solved_3bv, clicks, opened, .. } = report;
        let table = match game.setup.board {
            _ if !game.is_laid() || game.moves == 0 => return None,
            Source::Dealt { level, first_click } => level.record_table(first_click),
            Source::Given(_) => text!("mines-{}-{}-given", game.board.grid(), game.mines()),
        };
        let measures = [
            ("time_ms", time_ms.into()),
            ("3bv", measures.bbbv as f64),
            ("solved_3bv", solved_3bv as f64),
            ("3bv_per_s", report.speed().unwrap_or(0.0)),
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
        view::draw(game, art, Some(view), None, list);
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
            round.smallest_step();
        }
        let game = round.game();
        let board = match game.setup.board {
            Source::Dealt { .. } if game.is_laid() => Source::Given(game.covered_again()),
            ref other => other.clone(),
        };
        Replay::new(Setup { board, ..game.setup })
    }

    fn review(replay: Replay<Mines>, stop: &AtomicBool) -> Review {
        let rounds = review::review(replay, || !stop.load(Relaxed));
        let mut marks: Vec<Mark> = rounds.iter().flat_map(marks).collect();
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
        // Most events change no cell, and the odds from before still hold.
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
