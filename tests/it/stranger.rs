//! A game that the app has never heard of gets all that ours do.

use std::sync::Arc;

use blitcade::app::{About, Change, Listing, MemoryStore, Outcome, Setting, Standing, Title};
use blitcade::game::Key::{Char, Down, Enter, Escape, F, Right, Tab, Up};
use blitcade::game::{Controls, Game, Input, Rest, Score, Signal};
use blitcade::raster::{Color, Rect, Size};
use blitcade::sprites::{DrawList, ShortText};
use blitcade::{golden, text};
use serde::{Deserialize, Serialize};

use crate::player::{Player, titles};

/// Each P adds a brick, until there are enough.
#[derive(Clone, Default, Serialize, Deserialize)]
struct Tower {
    extra: u32,
    bricks: u32,
}

impl Game for Tower {
    const NAME: &str = "tower";
    type Setup = Self;
    type Event = char;
    type Art = ();

    fn new(setup: &Self) -> Self {
        setup.clone()
    }

    fn apply(&mut self, _: &char, signals: &mut Vec<Signal>) {
        self.bricks += 1;
        signals.extend((!self.in_play()).then_some(Signal::RoundEnded(None)));
    }

    fn tick(&mut self, _: &mut Vec<Signal>) {}

    fn size(&self) -> Size {
        Size::new(300, 100)
    }

    fn draw(&self, (): &(), list: &mut DrawList) {
        (0..self.bricks as i32)
            .for_each(|n| list.fill(Rect::new(130, 88 - 12 * n, 40, 10), Color::rgb(0xd06040)));
    }

    fn rest(&self) -> Rest {
        Rest::Forever
    }

    fn in_play(&self) -> bool {
        (1..3 + self.extra).contains(&self.bricks)
    }
}

impl Title for Tower {
    type Game = Self;
    type Options = Self;
    const ABOUT: About = About::named("Tower");
    const SETTINGS: &[Setting<Self>] = &[Setting {
        label: "Extra bricks",
        show: |options| (text!("{}", options.extra), "How much higher it must be."),
        change: Change::Number {
            get: |options| options.extra as i32,
            set: |options, number| options.extra = number.max(0) as u32,
        },
    }];

    fn poster(&self, area: Rect, list: &mut DrawList) {
        list.fill(area, Color::rgb(0xd06040));
    }

    fn table(options: &Self) -> ShortText {
        text!("tower-{}", options.extra)
    }

    fn setup(&self, options: &Self, _: u64, _: Option<Score>) -> Self {
        options.clone()
    }

    fn controls(&self) -> Box<dyn Controls<Self>> {
        Box::new(|input| (input == Input::KeyDown(Char('p'))).then_some('p'))
    }

    fn standing(game: &Self) -> Option<Standing> {
        let (outcome, score) = if game.in_play() {
            (Outcome::Unfinished, None)
        } else {
            (Outcome::Won, Some(Score::Points(game.bricks)))
        };
        (game.bricks > 0).then(|| Standing {
            table: Self::table(game),
            outcome,
            score,
            fair: true,
            progress: game.bricks,
            measures: Default::default(),
        })
    }
}

#[test]
fn it_gets_a_card_options_records_a_history_resuming_and_the_inspector() {
    let listings = [titles(), vec![Listing::new(Tower::default())]].concat();
    let mut player = Player::launch(Arc::new(MemoryStore::default()), listings, |_| {});
    player
        .tap(&[Tab, Tab, Down, Right, Up, Enter])
        .tap(&[Char('p'); 4])
        .tap(&[Escape])
        .wait(10_000);
    assert_eq!(player.record("tower-1"), Some(Score::Points(4)));
    golden::assert_matches(player.screenshot(), "tests/golden/menu/third-game.png");

    player.tap(&[Enter, Char('p'), Char('p')]).wait(2000);
    let mut again = player.relaunched();
    again.tap(&[Enter, F(7), F(8), F(7), Enter, Char('p'), Char('p')]);
    assert_eq!(again.heard.borrow().frames[0].1.len(), 2, "the inspector saw both bricks");
    assert_eq!(
        again.history().iter().map(|it| (it.result, it.ranked)).collect::<Vec<_>>(),
        [(Outcome::Won, true), (Outcome::Won, false)]
    );
}
