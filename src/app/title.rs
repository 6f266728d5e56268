//! How a game describes itself to the app, which knows no game by name.

use std::sync::atomic::AtomicBool;

use arrayvec::ArrayVec;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::{Icon, Viewport};
use crate::cabinet::Cabinet;
use crate::game::{Controls, Game, Key, Room, Score};
use crate::raster::{Rect, Size};
use crate::replay::Replay;
use crate::sprites::{DrawList, ShortText};

/// The setup of a title's game.
pub type SetupOf<T> = <<T as Title>::Game as Game>::Setup;
/// An event of a title's game.
pub type EventOf<T> = <<T as Title>::Game as Game>::Event;
/// The art of a title's game.
pub type ArtOf<T> = <<T as Title>::Game as Game>::Art;

/// A [`Game`], as the app presents it: a card in the menu, options, a help screen, records, a
/// history and a replay player. Only the items without a default are needed.
pub trait Title: Clone + 'static {
    /// The game.
    type Game: Game;
    /// What the player can choose: a struct with named fields, remembered between launches.
    type Options: Clone + Default + Serialize + DeserializeOwned;
    /// Its words.
    const ABOUT: About;
    /// The rows of its card that change the options.
    const SETTINGS: &'static [Setting<Self::Options>] = &[];

    /// Draws the picture on its card, which is 272x72.
    fn poster(&self, area: Rect, list: &mut DrawList);

    /// The table of records that a game with these options competes in.
    fn table(options: &Self::Options) -> ShortText;

    /// How a new game begins. `record` is the best so far in its table.
    fn setup(&self, options: &Self::Options, seed: u64, record: Option<Score>) -> SetupOf<Self>;

    /// A person's controls.
    fn controls(&self) -> Box<dyn Controls<Self::Game>>;

    /// Controls that play by themselves, if it has any.
    fn pilot(&self) -> Option<Box<dyn Controls<Self::Game>>> {
        None
    }

    /// The art to draw it with.
    fn art(&self, _options: &Self::Options) -> ArtOf<Self> {
        Default::default()
    }

    /// Where the current round stands, once the player has done anything in it. Without this,
    /// only finished rounds are kept, by what they signal.
    fn standing(_game: &Self::Game) -> Option<Standing> {
        None
    }

    /// Asked as a round begins: an event that has it dealt from `seed`, and signals its start
    /// again. Without one, a round could be foreseen from the replay of the one before.
    fn reseed(_game: &Self::Game, _seed: u64) -> Option<EventOf<Self>> {
        None
    }

    /// Draws the game as the app shows it.
    fn draw(game: &Self::Game, art: &ArtOf<Self>, _view: View<Self::Game>, list: &mut DrawList) {
        game.draw(art, list);
    }

    /// A line or two for beside the buttons.
    fn caption(_game: &Self::Game) -> Option<(Tone, ShortText)> {
        None
    }

    /// Whether the button for this key is a switch that is on.
    fn is_switched_on(_game: &Self::Game, _key: Key) -> bool {
        false
    }

    /// The size of picture that its window should open for, within a `room` as large as the
    /// display allows.
    fn wanted_size(game: &Self::Game, room: Room) -> Size {
        Viewport::enlarged(game.size(), room.size, room.zoom)
    }

    /// The size of its cells, if the player can change that.
    fn cell_size(_game: &Self::Game) -> Option<i32> {
        None
    }

    /// The number of steps in which the inspector can retell the latest move.
    fn steps(_game: &Self::Game) -> usize {
        0
    }

    /// Reads a recording that another program made, if the bytes look like one.
    fn import(_bytes: &[u8], _extension: &str) -> Option<Result<Replay<Self::Game>, String>> {
        None
    }

    /// The beginning of the round that `cabinet` is in, to be played again.
    fn same_round(cabinet: &Cabinet<Self::Game>) -> Replay<Self::Game> {
        let mut round = Cabinet::load(cabinet.round());
        round.seek(round.replay().start);
        round.past()
    }

    /// Looks through a replay, away from the window's thread. It may give up once `stop` is set.
    fn review(replay: Replay<Self::Game>, _stop: &AtomicBool) -> Review {
        Review { moves: (0..replay.events.len()).collect(), ..Review::default() }
    }

    /// Adds the odds to a copy of the game, and if the review has marked the `next` event, the
    /// reason. The copy made `before` may hold work that can serve again.
    fn annotate(
        _game: &mut Self::Game,
        _before: Option<&Self::Game>,
        _next: Option<&EventOf<Self>>,
    ) {
    }
}

/// A title's words, and which of the app's extras it has a use for.
#[derive(Clone, Copy, Debug)]
pub struct About {
    /// Its name, as the player knows it.
    pub name: &'static str,
    /// Its rules, for the help screen.
    pub rules: &'static str,
    /// Its keys, and what each does.
    pub keys: &'static [(&'static str, &'static str)],
    /// Its own buttons in the toolbar.
    pub tools: &'static [Tool],
    /// The inspector's name for what [`Game::draw_explained`] shows, such as "hit boxes".
    pub workings: &'static str,
    /// The inspector's name for what the [`Title::steps`] retell, such as "flood".
    pub steps: &'static str,
    /// Whether it draws a [`View::ghost`].
    pub has_ghost: bool,
    /// Whether [`Title::annotate`] can show odds.
    pub has_odds: bool,
    /// Its bests besides the score, for the statistics.
    pub bests: &'static [Best],
    /// A table's name, as the player knows it.
    pub table_name: fn(&str) -> String,
}

impl About {
    /// A title with this name and nothing else to say.
    pub const fn named(name: &'static str) -> Self {
        Self {
            name,
            rules: "",
            keys: &[],
            tools: &[],
            workings: "workings",
            steps: "step",
            has_ghost: false,
            has_odds: false,
            bests: &[],
            table_name: str::to_owned,
        }
    }
}

/// A button in the toolbar. It stands for a key, so the mouse can do all that the keyboard can.
#[derive(Clone, Copy, Debug)]
pub struct Tool {
    /// Its picture.
    pub icon: Icon,
    /// The key that it presses.
    pub key: Key,
    /// What it says when the pointer is over it.
    pub label: &'static str,
    /// When it is there.
    pub shown: Shown,
}

impl Tool {
    /// A button that is always there.
    pub const fn new(icon: Icon, key: Key, label: &'static str) -> Self {
        Self { icon, key, label, shown: Shown::Always }
    }
}

/// When a [`Tool`] is in the toolbar.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "they are explained by their names")]
pub enum Shown {
    Always,
    UntilTheEnd,
    AfterTheEnd,
}

/// A row of a card, which shows and changes one of the options `O`.
#[derive(Debug)]
pub struct Setting<O> {
    /// Its name.
    pub label: &'static str,
    /// Its value, and a sentence on what that means.
    pub show: fn(&O) -> (ShortText, &'static str),
    /// How it changes.
    pub change: Change<O>,
}

/// How a [`Setting`] changes.
#[derive(Debug)]
pub enum Change<O> {
    /// A switch or a choice, which moves on by so many places.
    Step(fn(&mut O, i32)),
    /// A number, which can be typed as well.
    Number {
        /// Reads it.
        get: fn(&O) -> i32,
        /// Writes it.
        set: fn(&mut O, i32),
    },
}

/// The choice `step` places after `current`, going round.
pub fn cycle<T: Copy + PartialEq>(choices: &[T], current: T, step: i32) -> T {
    let index = choices.iter().position(|&choice| choice == current).unwrap_or(0);
    choices[(index as i32 + step).rem_euclid(choices.len() as i32) as usize]
}

/// How a round ended, if it did.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[allow(missing_docs, reason = "they are explained by their names")]
pub enum Outcome {
    Won,
    Lost,
    Crashed,
    Unfinished,
}

impl Outcome {
    /// Its name, as in the history.
    pub fn name(self) -> &'static str {
        match self {
            Self::Won => "won",
            Self::Lost => "lost",
            Self::Crashed => "crashed",
            Self::Unfinished => "unfinished",
        }
    }
}

/// Where a round stands.
#[derive(Clone, Debug, PartialEq)]
pub struct Standing {
    /// The table that it belongs to, in lower-case letters, digits and hyphens.
    pub table: ShortText,
    /// How it ended, if it has.
    pub outcome: Outcome,
    /// What it has earned so far.
    pub score: Option<Score>,
    /// False if, by the game's own rules, it cannot set a record.
    pub fair: bool,
    /// The round is saved again soon after this changes.
    pub progress: u32,
    /// Its other figures, by name.
    pub measures: ArrayVec<(&'static str, f64), 16>,
}

/// The best value of one of a round's measures, among those that could set a record.
#[derive(Clone, Copy, Debug)]
pub struct Best {
    /// What to call it.
    pub label: &'static str,
    /// The measure, of which more is better. `None` is the score.
    pub measure: Option<&'static str>,
    /// A measure that must be 0 for a round to count.
    pub without: Option<&'static str>,
}

/// All that the app knows which may change how a game is drawn.
#[derive(Debug)]
#[non_exhaustive]
pub struct View<'a, G> {
    /// Whether it is paused in play. A puzzle hides then.
    pub paused: bool,
    /// Whether it is a replay.
    pub watching: bool,
    /// Whether decoration may move.
    pub motion: bool,
    /// For [`FLOURISH_MS`] after a round's end, and only with motion, the time since then.
    pub since_end_ms: Option<u32>,
    /// The score to beat: the ghost's, or else the record as it was before this round.
    pub record: Option<Score>,
    /// Whether, for all the app knows, this round can set one.
    pub ranked: bool,
    /// A saved run on the same course, at the same tick.
    pub ghost: Option<&'a G>,
}

/// How long the end of a round may be animated for.
pub const FLOURISH_MS: u32 = 1200;

impl<G> Default for View<'_, G> {
    fn default() -> Self {
        Self {
            paused: false,
            watching: false,
            motion: true,
            since_end_ms: None,
            record: None,
            ranked: true,
            ghost: None,
        }
    }
}

impl<G> Clone for View<'_, G> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<G> Copy for View<'_, G> {}

/// The mood of a message or a mark, which decides its colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[allow(missing_docs, reason = "they are explained by their names")]
pub enum Tone {
    Quiet,
    Plain,
    Good,
    Warning,
    Bad,
}

/// What there is to say about a replay.
#[derive(Clone, Debug, Default)]
pub struct Review {
    /// The indices of the events that count as moves, in order.
    pub moves: Vec<usize>,
    /// The moments worth a look, in order.
    pub marks: Vec<Mark>,
    /// A sentence or two on the whole.
    pub summary: String,
}

/// A moment on the timeline.
#[derive(Clone, Debug)]
pub struct Mark {
    /// The index of the event that it is about.
    pub event: usize,
    /// Its colour. Jumps between marks pass over the good ones and the quiet ones.
    pub tone: Tone,
    /// What happened.
    pub text: String,
}
