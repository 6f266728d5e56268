//! What a title's card says.

use crate::app::Listing;
use crate::app::history::Round;
use crate::app::listing::SettingText;
use crate::app::screen::Shared;
use crate::sprites::ShortText;
use crate::text;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Row {
    Resume,
    Play,
    Setting(usize),
    Best,
    Race,
    Last,
    Earlier,
    Pilot,
    Statistics,
    Help,
}

impl Row {
    /// Buttons stand side by side, above the list of the other rows.
    pub fn is_button(self) -> bool {
        matches!(self, Self::Resume | Self::Play)
    }
}

/// What a row says.
pub(super) struct RowText {
    pub label: ShortText,
    pub value: ShortText,
    /// A sentence about it.
    pub help: ShortText,
}

pub(super) struct Card {
    pub title: Listing,
    pub rows: Vec<Row>,
    /// The button that Enter presses until the focus is moved.
    pub likeliest: Row,
    pub table: ShortText,
    pub settings: Vec<SettingText>,
    pub best: Option<Round>,
    pub last: Option<Round>,
    pub unfinished: Option<Round>,
    /// The unfinished round before that one.
    pub earlier: Option<Round>,
    is_waiting: bool,
}

impl Card {
    /// `is_waiting` if a round of its game is waiting behind the menu.
    pub fn new(title: &Listing, is_waiting: bool, shared: &Shared) -> Self {
        let ((table, settings), summary) =
            (title.0.card(shared), shared.archive.summary(title.0.game()));
        let best = summary.and_then(|it| it.top(&table).first()).cloned();
        let last = summary.and_then(|it| it.last.clone());
        let unfinished = summary.and_then(|it| it.unfinished.last()).cloned();
        let earlier = summary.and_then(|it| it.unfinished.iter().nth_back(1)).cloned();
        let resumes = is_waiting || last.as_ref().is_some_and(Round::can_resume);
        let mut rows = Vec::from_iter((is_waiting || unfinished.is_some()).then_some(Row::Resume));
        rows.push(Row::Play);
        rows.extend((0..settings.len()).map(Row::Setting));
        rows.push(Row::Best);
        rows.extend(title.0.about().has_ghost.then_some(Row::Race));
        // After a slip on "new game" and a click, it is the game before that is missed.
        rows.push(if resumes && earlier.is_some() { Row::Earlier } else { Row::Last });
        rows.extend(title.0.has_pilot().then_some(Row::Pilot));
        rows.extend([Row::Statistics, Row::Help]);
        let likeliest = if resumes { Row::Resume } else { Row::Play };
        Self {
            title: title.clone(),
            rows,
            likeliest,
            table,
            settings,
            best,
            last,
            unfinished,
            earlier,
            is_waiting,
        }
    }

    pub fn buttons(&self) -> &[Row] {
        &self.rows[..self.rows.partition_point(|row| row.is_button())]
    }

    /// The rows below the buttons.
    pub fn list(&self) -> &[Row] {
        &self.rows[self.buttons().len()..]
    }

    pub fn text(&self, row: Row) -> RowText {
        let about = self.title.0.about();
        let score = |round: &Option<Round>| match round {
            Some(Round { score: Some(score), .. }) => text!("{score}"),
            Some(round) => text!("{}", round.result.name()),
            None => text!("none yet"),
        };
        let (label, value, help) = match row {
            Row::Resume if let (false, Some(round)) = (self.is_waiting, &self.unfinished) => {
                let table = (about.table_name)(&round.table);
                let help = text!(
                    "Go on, unranked, with your unfinished game: {table}. Statistics has any others."
                );
                return RowText { label: text!("Resume"), value: text!(""), help };
            }
            Row::Resume => ("Resume", text!(""), "Go back to the game that is waiting."),
            Row::Play if self.rows[0] == Row::Resume => {
                ("New game", text!(""), "Start afresh. Your unfinished game is kept.")
            }
            Row::Play => {
                let help = text!("Start a game with the options below.");
                return RowText { label: text!("Play {}", about.name), value: text!(""), help };
            }
            Row::Setting(index) => {
                let SettingText { label, value, help, .. } = self.settings[index];
                (label, value, help)
            }
            Row::Best => ("Watch the record", score(&self.best), "Your best with these options."),
            Row::Race => (
                "Race your ghost",
                score(if self.best.is_some() { &self.best } else { &self.last }),
                "Run the course of your record again, beside its ghost. It is not ranked.",
            ),
            Row::Last => (
                "Watch the last game",
                score(&self.last),
                "Your latest game, with a timeline and its review.",
            ),
            Row::Earlier => (
                "Resume the game before",
                text!(""),
                "Go on with the game that you left before the latest. Statistics has any others.",
            ),
            Row::Pilot => {
                ("Let the pilot play", text!(""), "The computer plays, with the same keys as you.")
            }
            Row::Statistics => (
                "Statistics",
                text!(""),
                "Your top ten, averages and streaks, and every saved game.",
            ),
            Row::Help => ("How to play", text!(""), "The rules, and all the keys."),
        };
        RowText { label: text!("{label}"), value, help: text!("{help}") }
    }
}
