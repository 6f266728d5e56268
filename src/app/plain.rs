//! The least that makes a [`Game`] a [`Title`].

use std::cell::RefCell;
use std::fmt;
use std::rc::Rc;

use serde::{Deserialize, Serialize};

use super::{About, Title};
use crate::game::{Controls, Game, Input, Score};
use crate::raster::Rect;
use crate::sprites::{DrawList, ShortText};
use crate::text;

/// A title with one setup and one set of controls, and no options, poster or help of its own.
pub struct Plain<G: Game> {
    setup: G::Setup,
    controls: Rc<RefCell<dyn Controls<G>>>,
}

/// The options of a title that has none.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct NoOptions {}

impl<G: Game> Plain<G> {
    /// A title that always begins with `setup`.
    pub fn new(setup: G::Setup, controls: impl Controls<G> + 'static) -> Self {
        Self { setup, controls: Rc::new(RefCell::new(controls)) }
    }
}

impl<G: Game> Clone for Plain<G> {
    fn clone(&self) -> Self {
        Self { setup: self.setup.clone(), controls: self.controls.clone() }
    }
}

impl<G: Game> fmt::Debug for Plain<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Plain({})", G::NAME)
    }
}

impl<G: Game> Title for Plain<G> {
    type Game = G;
    type Options = NoOptions;
    const ABOUT: About = About::named(G::NAME);

    fn poster(&self, _: Rect, _: &mut DrawList) {}

    fn table(_: &NoOptions) -> ShortText {
        text!("{}", G::NAME)
    }

    fn setup(&self, _: &NoOptions, _: u64, _: Option<Score>) -> G::Setup {
        self.setup.clone()
    }

    fn controls(&self) -> Box<dyn Controls<G>> {
        Box::new(self.clone())
    }
}

impl<G: Game> Controls<G> for Plain<G> {
    fn input(&mut self, game: &G, input: Input, clock_ms: u32, events: &mut Vec<G::Event>) -> bool {
        self.controls.borrow_mut().input(game, input, clock_ms, events)
    }

    fn after_tick(&mut self, game: &G, events: &mut Vec<G::Event>) {
        self.controls.borrow_mut().after_tick(game, events);
    }
}
