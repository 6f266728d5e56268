//! The dino, as the app presents it.

use serde::{Deserialize, Serialize};

use super::runner::Frame;
use super::{Art, Controls, Dino, Event, Phase, Pilot, SCREEN, Setup, record_table, view};
use crate::app::{About, Change, Icon, Outcome, Setting, Shown, Standing, Title, Tone, Tool, View};
use crate::cabinet::Cabinet;
use crate::game::{self, Key, Room, Score};
use crate::games::POSTERS;
use crate::raster::{Rect, Size};
use crate::replay::Replay;
use crate::sprites::{DrawList, ShortText};
use crate::text;

/// The dino's [`Title`].
#[derive(Clone, Debug, Default)]
pub struct DinoRun {
    /// Sprites to draw it with, whatever look is chosen.
    pub sprites: Option<Art>,
}

/// What the player can choose.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Options {
    /// Slow mode.
    pub slow: bool,
    /// The world that it runs in.
    pub look: Look,
}

/// The world that the dino runs in.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Look {
    /// The desert.
    #[default]
    Desert,
    /// Chromium's plain paper.
    Plain,
}

impl Title for DinoRun {
    type Game = Dino;
    type Options = Options;

    const ABOUT: About = About {
        rules: "Run for as long as you can. Jump the cacti, and jump or duck the pterodactyls. You go \
                faster and faster, and every 700 points night falls. A high score counts even if you \
                leave in mid-run.",
        keys: &[
            ("Space, Up, click", "jump; higher if held"),
            ("Down, right click", "duck, or drop from a jump"),
            ("Enter, click", "run again after a crash"),
        ],
        tools: &[Tool {
            shown: Shown::AfterTheEnd,
            ..Tool::new(Icon::New, Key::F(2), "Run again (Enter)")
        }],
        workings: "hit boxes",
        has_ghost: true,
        table_name: |table| {
            if table == record_table(true) { "Slow pace" } else { "Normal pace" }.into()
        },
        ..About::named("Dino Run")
    };

    const SETTINGS: &[Setting<Options>] = &[
        Setting {
            label: "Pace",
            show: |options| match options.slow {
                false => (text!("Normal"), "The pace of the game in Chrome."),
                true => (text!("Slow"), "Floatier jumps and wider gaps, with records of its own."),
            },
            change: Change::Step(|options, _| options.slow ^= true),
        },
        Setting {
            label: "Look",
            show: |options| match options.look {
                Look::Desert => (
                    text!("Desert"),
                    "Mesas, and a sky that passes from day through sunset to night.",
                ),
                Look::Plain => {
                    (text!("Plain"), "Blank paper, as in Chrome, with night as its negative.")
                }
            },
            change: Change::Step(|options, _| {
                options.look = if options.look == Look::Plain { Look::Desert } else { Look::Plain }
            }),
        },
    ];

    fn poster(&self, area: Rect, list: &mut DrawList) {
        list.sprite_scaled(&POSTERS.sprite(Rect::new(0, 32, 272, 72)), area);
        let pieces = Art::default().pieces;
        let cast = [
            (&pieces.dino[Frame::RunA as usize], 34, 21),
            (&pieces.small_cacti[1], 124, 33),
            (&pieces.pterodactyl[0], 204, 6),
        ];
        cast.into_iter().for_each(|(piece, x, y)| list.sprite(&piece.day, area.x + x, area.y + y));
    }

    fn table(options: &Options) -> ShortText {
        text!("{}", record_table(options.slow))
    }

    fn setup(&self, options: &Options, seed: u64, record: Option<Score>) -> Setup {
        let hi = if let Some(Score::Points(points)) = record { points } else { 0 };
        Setup { slow: options.slow, hi, ..Setup::new(seed) }
    }

    fn controls(&self) -> Box<dyn game::Controls<Dino>> {
        Box::new(Controls::default())
    }

    fn pilot(&self) -> Option<Box<dyn game::Controls<Dino>>> {
        Some(Box::new(Pilot))
    }

    fn art(&self, options: &Options) -> Art {
        match (&self.sprites, options.look) {
            (Some(sprites), _) => sprites.clone(),
            (None, Look::Plain) => Art::plain(),
            (None, Look::Desert) => Art::default(),
        }
    }

    fn standing(game: &Dino) -> Option<Standing> {
        let is_crashed = game.phase == Phase::Crashed;
        (game.score() > 0 || is_crashed).then(|| Standing {
            table: text!("{}", record_table(game.pace.is_slow)),
            outcome: if is_crashed { Outcome::Crashed } else { Outcome::Unfinished },
            score: Some(Score::Points(game.score())),
            fair: true,
            progress: game.score() / 100,
            measures: [("score", game.score().into()), ("speed", game.speed)].into_iter().collect(),
        })
    }

    fn reseed(_: &Dino, seed: u64) -> Option<Event> {
        Some(Event::Course(seed))
    }

    fn draw(game: &Dino, art: &Art, view: View<Dino>, list: &mut DrawList) {
        view::draw(game, art, view, list);
    }

    fn caption(game: &Dino) -> Option<(Tone, ShortText)> {
        let text = match game.phase {
            Phase::Waiting => "Space or a click jumps, and Down ducks.",
            Phase::Crashed => "Enter or a click runs again.",
            _ => return None,
        };
        Some((Tone::Quiet, text!("{text}")))
    }

    fn wanted_size(_: &Dino, room: Room) -> Size {
        // More sky and ground than the field has.
        Size::new(SCREEN.w, 210).scaled(room.zoom)
    }

    /// The course depends on how long the first jump took, so a race begins after it.
    fn same_round(cabinet: &Cabinet<Dino>) -> Replay<Dino> {
        let mut round = Cabinet::<Dino>::load(cabinet.round());
        round.seek(round.replay().start);
        while round.game().phase != Phase::Running && round.ticks() < round.replay().ticks {
            round.smallest_step();
        }
        round.past()
    }
}
