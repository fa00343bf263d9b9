//! Adding and removing a recipe's entries, with every other line left as it was.

use std::ops::Range;

use serde::{Deserialize, Serialize};
use toml_edit::{Document, DocumentMut, InlineTable, Item, Table, TableLike, Value};

/// The lists that the page may change.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum List {
    Places,
    Edits,
    Overrides,
}

impl List {
    fn key(self) -> &'static str {
        match self {
            Self::Places => "places",
            Self::Edits => "edits",
            Self::Overrides => "overrides",
        }
    }
}

/// An entry to be added.
pub(super) struct NewEntry {
    pub list: List,
    /// What it does, in words. It becomes the entry's comment.
    pub title: String,
    pub fields: Vec<(String, Value)>,
}

/// An entry that is in the recipe.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Entry {
    list: List,
    index: usize,
    pub title: String,
}

/// Applies a change to a text without its byte order mark and carriage returns, which it then gets back.
pub(super) fn rewrite(text: &str, change: impl FnOnce(&str) -> Result<String, String>) -> Result<String, String> {
    let body = text.trim_start_matches('\u{feff}');
    let changed = change(&body.replace("\r\n", "\n"))?;
    parse(&changed)?;
    let changed = if body.contains("\r\n") { changed.replace('\n', "\r\n") } else { changed };
    Ok(text[..text.len() - body.len()].to_owned() + &changed)
}

pub(super) fn parse(text: &str) -> Result<Document<&str>, String> {
    Document::parse(text).map_err(|error| format!("the recipe must be mended first: {error}"))
}

pub(super) fn append(text: &str, draft: &NewEntry) -> Result<String, String> {
    let mut document = parse(text)?.into_mut();
    if let Some(inline) = document.get_mut(draft.list.key()).and_then(Item::as_array_mut) {
        let mut entry = Value::from(draft.fields.iter().cloned().collect::<InlineTable>());
        let is_upright = inline.iter().any(|old| prefix(old).contains('\n'));
        if is_upright {
            // A comment after the last entry is to stay on that entry's line.
            let comment = inline.trailing().as_str().unwrap_or_default().trim_end().to_owned();
            entry.decor_mut().set_prefix(comment + "\n    ");
            inline.set_trailing("\n");
            inline.set_trailing_comma(true);
            inline.push_formatted(entry);
        } else {
            inline.push(entry);
        }
        return Ok(document.to_string());
    }
    let fields = DocumentMut::from(draft.fields.iter().cloned().collect::<Table>());
    let gap = if text.ends_with('\n') { "\n" } else { "\n\n" };
    let comment = draft.title.replace(char::is_control, " ");
    Ok(format!("{text}{gap}[[{}]]    # {comment}\n{fields}", draft.list.key()))
}

fn prefix(value: &Value) -> &str {
    value.decor().prefix().and_then(|prefix| prefix.as_str()).unwrap_or_default()
}

/// The recipe's own places, edits and overrides; none if it cannot be parsed.
pub(super) fn entries(text: &str) -> Vec<Entry> {
    let Ok(document) = parse(text).map(Document::into_mut) else { return Vec::new() };
    let titles = |list: List| -> Vec<String> {
        match document.get(list.key()) {
            Some(Item::ArrayOfTables(tables)) => {
                tables.iter().map(|table| comment(table).unwrap_or_else(|| summary(table))).collect()
            }
            Some(Item::Value(Value::Array(values))) => {
                values.iter().map(|value| value.as_inline_table().map_or(String::new(), |t| summary(t))).collect()
            }
            _ => Vec::new(),
        }
    };
    let numbered = |list| titles(list).into_iter().enumerate().map(move |(index, title)| Entry { list, index, title });
    [List::Places, List::Edits, List::Overrides].into_iter().flat_map(numbered).collect()
}

fn comment(table: &Table) -> Option<String> {
    Some(table.decor().suffix()?.as_str()?.trim().strip_prefix('#')?.trim().to_owned())
}

fn summary(table: &dyn TableLike) -> String {
    let field = |(key, item): (&str, &Item)| Some(format!("{key} = {}", item.as_value()?.clone().decorated("", "")));
    table.iter().filter_map(field).collect::<Vec<_>>().join(", ").chars().take(80).collect()
}

pub(super) fn remove(text: &str, entry: &Entry) -> Result<String, String> {
    let gone = || "that entry is no longer in the recipe".to_owned();
    let document = parse(text)?;
    let item = document.get(entry.list.key()).filter(|_| entries(text).contains(entry)).ok_or_else(gone)?;
    let span = match item {
        Item::ArrayOfTables(tables) => tables.get(entry.index).and_then(|table| {
            let header = table.span()?;
            let end = table.get_values().iter().filter_map(|(_, value)| Some(value.span()?.end)).max();
            let lines = whole_lines(text, header.start..end.unwrap_or(header.end));
            // The blank line that set it apart goes with it.
            Some(lines.start - usize::from(text[..lines.start].ends_with("\n\n"))..lines.end)
        }),
        _ => item.as_array().and_then(|values| values.get(entry.index)?.span()).map(|value| {
            let rest = text[value.end..].trim_start();
            let span = value.start..rest.strip_prefix(',').map_or(value.end, |rest| text.len() - rest.len());
            let lines = whole_lines(text, span.clone());
            if text[lines.clone()].trim() == &text[span.clone()] { lines } else { span }
        }),
    };
    span.map(|span| [&text[..span.start], &text[span.end..]].concat()).ok_or_else(gone)
}

/// A span, widened to the lines that it touches.
pub(super) fn whole_lines(text: &str, span: Range<usize>) -> Range<usize> {
    let start = text[..span.start].rfind('\n').map_or(0, |index| index + 1);
    start..text[span.end..].find('\n').map_or(text.len(), |index| span.end + index + 1)
}
