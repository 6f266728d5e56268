//! Formatted text that needs no allocation.

use std::fmt::{self, Write};

use arrayvec::ArrayString;

/// A line of formatted text that lives on the stack, so that a frame allocates nothing. Make
/// one with [`text!`](crate::text). It is cut short at 160 bytes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ShortText(ArrayString<160>);

impl ShortText {
    /// Formats `args`.
    pub fn new(args: fmt::Arguments) -> Self {
        let mut text = Self::default();
        // The only error is running out of room.
        _ = text.write_fmt(args);
        text
    }
}

impl Write for ShortText {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        let fits = text.floor_char_boundary(self.0.remaining_capacity());
        self.0.push_str(&text[..fits]);
        if fits == text.len() { Ok(()) } else { Err(fmt::Error) }
    }
}

impl fmt::Display for ShortText {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self)
    }
}

impl std::ops::Deref for ShortText {
    type Target = str;

    fn deref(&self) -> &str {
        &self.0
    }
}

/// Like `format!`, but makes a [`ShortText`](crate::sprites::ShortText) and does not allocate.
#[macro_export]
macro_rules! text {
    ($($arg:tt)*) => { $crate::sprites::ShortText::new(format_args!($($arg)*)) };
}
