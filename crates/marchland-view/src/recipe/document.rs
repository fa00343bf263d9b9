//! Adding and removing a recipe's entries, with every other line left as it was.

use std::ops::Range;

use serde::{Deserialize, Serialize};
use toml_edit::{Document, DocumentMut, InlineTable, Item, Table, TableLike, Value};

use super::inline;
use crate::Spot;

/// The longest title that is made of an entry's own text, in characters.
const LONGEST_SUMMARY: usize = 80;

/// The lists that the page may change.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum List {
    Places,
    Edits,
    Overrides,
    Factions,
    Roads,
}

impl List {
    pub const ALL: [Self; 5] = [Self::Places, Self::Edits, Self::Overrides, Self::Factions, Self::Roads];

    pub fn key(self) -> &'static str {
        match self {
            Self::Places => "places",
            Self::Edits => "edits",
            Self::Overrides => "overrides",
            Self::Factions => "factions",
            Self::Roads => "roads",
        }
    }
}

pub(super) type Fields = Vec<(String, Value)>;

pub(super) fn field(key: &str, value: impl Into<Value>) -> (String, Value) {
    (key.to_owned(), value.into())
}

/// An entry to be added.
pub(super) struct NewEntry {
    pub list: List,
    /// What it does, in words. It becomes the entry's comment.
    pub title: String,
    pub fields: Fields,
}

/// An entry that is in the recipe.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Entry {
    list: List,
    index: usize,
    pub title: String,
}

/// An entry, and where it stands in the [`plain`] text.
pub(super) struct Located {
    pub entry: Entry,
    pub span: Range<usize>,
    /// The key of the place, group or road that it makes, if it makes one.
    pub new_key: Option<String>,
}

/// A text without its byte order mark and carriage returns.
pub(super) fn plain(text: &str) -> String {
    text.trim_start_matches('\u{feff}').replace("\r\n", "\n")
}

/// Applies a change to the [`plain`] text, which then gets back what it lost.
pub(super) fn rewrite(text: &str, change: impl FnOnce(&str) -> Result<String, String>) -> Result<String, String> {
    let body = text.trim_start_matches('\u{feff}');
    let changed = change(&plain(text))?;
    parse(&changed)?;
    let changed = if body.contains("\r\n") { changed.replace('\n', "\r\n") } else { changed };
    Ok(text[..text.len() - body.len()].to_owned() + &changed)
}

pub(super) fn parse(text: &str) -> Result<Document<&str>, String> {
    Document::parse(text).map_err(|error| format!("the recipe must be mended first: {error}"))
}

/// Adds an entry after all others, of whichever list, since entries take effect in the order of the text.
pub(super) fn append(text: &str, new: &NewEntry) -> Result<String, String> {
    let document = parse(text)?;
    let Some(array) = document.get(new.list.key()).and_then(Item::as_array).and_then(|array| array.span()) else {
        return Ok(append_table(text, new));
    };
    if entries_of(&document).iter().any(|old| old.span.start >= array.end) {
        return Ok(append_table(&inline::to_tables(&document, array.start)?, new));
    }
    let mut document = document.into_mut();
    if let Some(array) = document[new.list.key()].as_array_mut() {
        inline::push(array, new.fields.iter().cloned().collect::<InlineTable>());
    }
    Ok(document.to_string())
}

fn append_table(text: &str, new: &NewEntry) -> String {
    let fields = DocumentMut::from(new.fields.iter().cloned().collect::<Table>());
    let gap = if text.ends_with('\n') { "\n" } else { "\n\n" };
    let comment = new.title.replace(char::is_control, " ");
    format!("{text}{gap}[[{}]]    # {comment}\n{fields}", new.list.key())
}

/// The recipe's own entries, in the order in which they take effect; none if it cannot be parsed.
pub(super) fn entries(text: &str) -> Vec<Located> {
    parse(text).map(|document| entries_of(&document)).unwrap_or_default()
}

fn entries_of(document: &Document<&str>) -> Vec<Located> {
    let text = document.raw();
    let mut found = Vec::new();
    for list in List::ALL {
        let mut add = |index, table: &dyn TableLike, span, comment: Option<String>| {
            let title = comment.unwrap_or_else(|| summary(text, table));
            let key = table.get("key").or(table.get("form")).filter(|_| list != List::Factions);
            let new_key = key.and_then(Item::as_str).map(str::to_owned);
            found.push(Located { entry: Entry { list, index, title }, span, new_key });
        };
        match document.get(list.key()) {
            Some(Item::ArrayOfTables(tables)) => {
                for (index, table) in tables.iter().enumerate() {
                    let header = table.span().unwrap_or_default();
                    let end = table.get_values().iter().filter_map(|(_, value)| Some(value.span()?.end)).max();
                    add(index, table, header.start..end.unwrap_or(header.end), comment(text, table));
                }
            }
            Some(Item::Value(Value::Array(values))) => {
                let empty = InlineTable::new();
                for (index, value) in values.iter().enumerate() {
                    add(index, value.as_inline_table().unwrap_or(&empty), value.span().unwrap_or_default(), None);
                }
            }
            _ => {}
        }
    }
    found.sort_by_key(|located| located.span.start);
    found
}

/// The entries of one list, however it is written.
pub(super) fn tables<'a>(document: &'a Document<&str>, list: List) -> Vec<&'a dyn TableLike> {
    let items = (0..).map_while(|index: usize| document.get(list.key())?.get(index));
    items.map_while(Item::as_table_like).collect()
}

/// Sets a key. One that is there keeps its place and its comment.
pub(super) fn set(table: &mut dyn TableLike, key: &str, mut value: Value) {
    match table.get_mut(key).and_then(Item::as_value_mut) {
        Some(old) => {
            *value.decor_mut() = old.decor().clone();
            *old = value;
        }
        None => _ = table.insert(key, value.into()),
    }
}

/// Which of a text's entries stands at a spot.
pub(super) fn entry_at(text: &str, entries: &[Located], spot: Spot) -> Option<usize> {
    let line_start: usize = text.split_inclusive('\n').take(spot.line.checked_sub(1)?).map(str::len).sum();
    let (within, _) = text[line_start..].char_indices().nth(spot.column.checked_sub(1)?)?;
    entries.iter().position(|located| located.span.contains(&(line_start + within)))
}

/// The one after a table's header.
fn comment(text: &str, table: &Table) -> Option<String> {
    Some(text[table.decor().suffix()?.span()?].trim().strip_prefix('#')?.trim().to_owned())
}

fn summary(text: &str, table: &dyn TableLike) -> String {
    let field = |(key, item): (&str, &Item)| Some(format!("{key} = {}", &text[item.as_value()?.span()?]));
    table.iter().filter_map(field).collect::<Vec<_>>().join(", ").chars().take(LONGEST_SUMMARY).collect()
}

pub(super) fn remove(text: &str, entry: &Entry) -> Result<String, String> {
    let document = parse(text)?;
    let located = entries_of(&document).into_iter().find(|located| located.entry == *entry);
    let own = located.ok_or("that entry is no longer in the recipe")?.span;
    let span = if document[entry.list.key()].is_array_of_tables() {
        let lines = whole_lines(text, own);
        // The blank line that set it apart goes with it.
        lines.start - usize::from(text[..lines.start].ends_with("\n\n"))..lines.end
    } else {
        let rest = text[own.end..].trim_start();
        let span = own.start..rest.strip_prefix(',').map_or(own.end, |rest| text.len() - rest.len());
        let lines = whole_lines(text, span.clone());
        if text[lines.clone()].trim() == &text[span.clone()] { lines } else { span }
    };
    Ok([&text[..span.start], &text[span.end..]].concat())
}

/// A span, widened to the lines that it touches.
pub(super) fn whole_lines(text: &str, span: Range<usize>) -> Range<usize> {
    let start = text[..span.start].rfind('\n').map_or(0, |index| index + 1);
    start..text[span.end..].find('\n').map_or(text.len(), |index| span.end + index + 1)
}
