//! Dates, and what a block of history says on the day that a game starts.

use std::fmt;

use marchland_paradox::script::Node;

/// Year, month and day.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Date(pub i32, pub u8, pub u8);

impl Date {
    /// Reads `1444.11.11`. An hour after that is passed over.
    pub fn read(text: &str) -> Option<Self> {
        let mut parts = text.split('.');
        let (year, month) = (parts.next()?.parse().ok()?, parts.next()?.parse().ok()?);
        Some(Self(year, month, parts.next().and_then(|day| day.parse().ok()).unwrap_or(1)))
    }

    /// The first of the dates that some bookmarks give under a key.
    pub fn of_bookmarks(bookmarks: &Node, key: &str) -> Option<Self> {
        bookmarks.descendants().filter(|node| node.key == key).filter_map(|node| Self::read(&node.value)).min()
    }
}

impl fmt::Display for Date {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{}.{}.{}", self.0, self.1, self.2)
    }
}

/// The entries with a key that have taken effect by a day, in the order in which they did.
pub(crate) fn until<'a>(histories: impl IntoIterator<Item = &'a Node>, key: &'a str, day: Date) -> Vec<&'a Node> {
    let mut entries: Vec<(Option<Date>, &Node)> = Vec::new();
    for entry in histories.into_iter().flat_map(|history| &history.children) {
        match Date::read(&entry.key) {
            Some(date) if date <= day => entries.extend(entry.all(key).map(|entry| (Some(date), entry))),
            _ => entries.extend(entry.key.eq_ignore_ascii_case(key).then_some((None, entry))),
        }
    }
    entries.sort_by_key(|(date, _)| *date);
    entries.into_iter().map(|(_, entry)| entry).collect()
}

/// The value that a key has on a day, or nothing.
pub(crate) fn on<'a>(histories: impl IntoIterator<Item = &'a Node>, key: &'a str, day: Date) -> &'a str {
    until(histories, key, day).last().map_or("", |entry| &entry.value)
}
