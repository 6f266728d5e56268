//! The ways in which a new pixel can combine with the one below it.

/// `globalCompositeOperation`. The first twelve are Porter and Duff's operators: the *source* is
/// what is drawn, and the *destination* is what was there.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum CompositeMode {
    /// The source goes on top.
    #[default]
    SourceOver,
    /// The source, where the destination is. All else in the clip is erased.
    SourceIn,
    /// The source, where the destination is not. All else in the clip is erased.
    SourceOut,
    /// The source goes on top, but only where the destination is.
    SourceAtop,
    /// The source goes behind.
    DestinationOver,
    /// The destination stays where the source is. All else in the clip is erased.
    DestinationIn,
    /// The source is an eraser.
    DestinationOut,
    /// The source goes behind, and all in the clip that lies outside it is erased.
    DestinationAtop,
    /// Each shows where the other does not.
    Xor,
    /// The two are added, as light is.
    Lighter,
    /// The source replaces all in the clip.
    Copy,
    /// The shape is erased.
    Clear,
    /// The colours are multiplied, which darkens.
    Multiply,
    /// Their negatives are multiplied, which lightens.
    Screen,
    /// Multiply where the destination is dark, and screen where it is light.
    Overlay,
    /// The darker of each channel.
    Darken,
    /// The lighter of each channel.
    Lighten,
    /// The distance between the channels.
    Difference,
}

impl CompositeMode {
    /// Every mode, with its name in a browser.
    pub const ALL: [(&str, Self); 18] = [
        ("source-over", Self::SourceOver),
        ("source-in", Self::SourceIn),
        ("source-out", Self::SourceOut),
        ("source-atop", Self::SourceAtop),
        ("destination-over", Self::DestinationOver),
        ("destination-in", Self::DestinationIn),
        ("destination-out", Self::DestinationOut),
        ("destination-atop", Self::DestinationAtop),
        ("xor", Self::Xor),
        ("lighter", Self::Lighter),
        ("copy", Self::Copy),
        ("clear", Self::Clear),
        ("multiply", Self::Multiply),
        ("screen", Self::Screen),
        ("overlay", Self::Overlay),
        ("darken", Self::Darken),
        ("lighten", Self::Lighten),
        ("difference", Self::Difference),
    ];

    /// Its name in a browser.
    pub fn name(self) -> &'static str {
        Self::ALL[self as usize].0
    }

    /// The mode with exactly this name.
    pub fn from_name(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|&(known, _)| known == name).map(|(_, mode)| mode)
    }

    /// Whether a draw erases the rest of the clip, outside its own shape.
    #[inline]
    pub fn is_unbounded(self) -> bool {
        self == Self::Copy || self.is_layered()
    }

    /// Whether the colours that come out depend on the destination's alpha.
    #[inline]
    pub(super) fn reads_alpha_below(self) -> bool {
        !matches!(self, Self::SourceOver | Self::Lighter)
    }

    /// Whether the source is first drawn on a transparent layer of its own.
    #[inline]
    pub(super) fn is_layered(self) -> bool {
        matches!(
            self,
            Self::SourceIn | Self::SourceOut | Self::DestinationIn | Self::DestinationAtop
        )
    }
}
