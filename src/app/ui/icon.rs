//! The app's own pictures.

use std::sync::LazyLock;

use crate::raster::{Color, Image, Rect, Size};
use crate::sprites::{DrawList, Sheet, Sprite};

/// The picture on a button, in the order of its sheet.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "they are explained by their names")]
pub enum Icon {
    Menu,
    Pause,
    Play,
    New,
    Retry,
    Hint,
    Odds,
    Flag,
    SoundOn,
    SoundOff,
    Help,
    Review,
    Statistics,
    Ghost,
    StepBack,
    StepForward,
    PreviousMark,
    NextMark,
    Slower,
    Faster,
    PlayFromHere,
    Board,
    Back,
    Strike,
    FullScreen,
    Star,
    ZoomIn,
    ZoomOut,
}

const SIZE: Size = Size::new(12, 12);

static ICONS: LazyLock<Sheet> =
    LazyLock::new(|| Sheet::embedded(include_bytes!("../../../assets/icons.png")));
static LOGO: LazyLock<Sheet> =
    LazyLock::new(|| Sheet::embedded(include_bytes!("../../../assets/menu.png")));

impl Icon {
    /// Draws it in the middle of `area`.
    pub(in crate::app) fn draw(self, area: Rect, color: Color, list: &mut DrawList) {
        list.set_tint(color);
        list.sprite_scaled(&ICONS.sprite(SIZE.at(self as i32 * SIZE.w, 0)), area.centered(SIZE));
        list.set_tint(Color::WHITE);
    }
}

pub(in crate::app) fn logo() -> Sprite {
    LOGO.sprite(Rect::new(0, 0, 200, 32))
}

/// The picture that stands for the program in a task bar.
pub fn window_icon() -> Image {
    let (sprite, mut list) = (LOGO.sprite(Rect::new(208, 0, 32, 32)), DrawList::new());
    list.sprite(&sprite, 0, 0);
    list.to_image(sprite.size()).expect("the icon has a size")
}
