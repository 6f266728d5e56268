//! Where in the store a history's files are.

/// Names come from games, so only harmless letters of them reach the file system.
pub(in crate::app) fn harmless(name: &str) -> String {
    name.replace(|c: char| !c.is_ascii_alphanumeric(), "-")
}

pub(super) fn log_file(game: &str) -> String {
    format!("history-{}.jsonl", harmless(game))
}

/// A copy of the replay that holds a table's record, under a name that does not change.
pub(in crate::app) fn best_file(table: &str) -> String {
    format!("best-{}.json", harmless(table))
}

/// The table, if this is the name of a [`best_file`].
pub(super) fn table_of_best_file(name: &str) -> Option<&str> {
    name.strip_prefix("best-")?.strip_suffix(".json")
}

/// A copy of the replay of a game's latest round, under a name that does not change.
pub(super) fn last_file(game: &str) -> String {
    format!("last-{}.json", harmless(game))
}

/// The folder that a replay is in, which decides how long it stays.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Shelf {
    /// Until its round is finished.
    Unfinished,
    /// For good: wins, and rounds that came into a top ten.
    Kept,
    /// Until enough others have come after it.
    Recent,
}

impl Shelf {
    pub fn folder(self, game: &str) -> String {
        let name = match self {
            Self::Unfinished => "unfinished",
            Self::Kept => "kept",
            Self::Recent => "recent",
        };
        format!("replays/{}/{name}", harmless(game))
    }

    /// The id is padded, so that names sort by age.
    pub fn file(self, game: &str, id: u64) -> String {
        format!("{}/{id:016}.json", self.folder(game))
    }
}
