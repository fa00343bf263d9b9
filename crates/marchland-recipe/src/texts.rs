//! The texts that a recipe is merged from. Each has its own stretch of offsets, so a span alone tells its file.

use std::ops::Range;
use std::path::{Path, PathBuf};

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use crate::error::{Error, Excerpt, Result, Subject};

/// Excerpts are cut to about this many characters on each side of the fault.
const CONTEXT: usize = 100;

#[derive(Debug, Clone, Default)]
pub(crate) struct Texts {
    list: Vec<Text>,
    /// Their numbers, in the order in which they were merged.
    pub(super) order: Vec<usize>,
}

/// Where a text comes from.
#[derive(Debug, Clone, PartialEq)]
pub(super) enum Origin {
    Defaults,
    Preset(&'static str),
    File(PathBuf),
    CommandLine,
}

#[derive(Debug, Clone)]
struct Text {
    origin: Origin,
    start: usize,
    content: String,
}

impl Origin {
    /// What messages call it.
    fn name(&self) -> String {
        match self {
            Self::Defaults => "the defaults".into(),
            Self::Preset(name) => format!("preset {name}"),
            Self::File(path) => path.display().to_string(),
            Self::CommandLine => "--set".into(),
        }
    }

    fn file(&self) -> Option<&Path> {
        if let Self::File(path) = self { Some(path) } else { None }
    }
}

impl Texts {
    /// Adds a text, and returns its number.
    pub(super) fn add(&mut self, origin: Origin, content: &str) -> usize {
        let content = content.trim_start_matches('\u{feff}').replace("\r\n", "\n");
        let start = self.list.last().map_or(0, |last| last.start + last.content.len() + 1);
        self.list.push(Text { origin, start, content });
        self.list.len() - 1
    }

    pub fn is_built_in(&self, number: usize) -> bool {
        matches!(self.list[number].origin, Origin::Defaults | Origin::Preset(_))
    }

    /// Whether the user wrote what stands at a span, and not a preset.
    pub fn is_own(&self, span: &Range<usize>) -> bool {
        self.holding(span).is_some_and(|text| matches!(text.origin, Origin::File(_) | Origin::CommandLine))
    }

    /// How many texts were merged before the one that holds a span.
    pub fn turn_of(&self, span: &Range<usize>) -> Option<usize> {
        let number = self.list.iter().rposition(|text| text.start <= span.start)?;
        self.order.iter().position(|&merged| merged == number)
    }

    /// The files among them.
    pub fn files(&self) -> impl Iterator<Item = &Path> {
        self.list.iter().filter_map(|text| text.origin.file())
    }

    /// The span of a text's first character.
    pub fn start_of(&self, number: usize) -> Range<usize> {
        self.list[number].start..self.list[number].start
    }

    pub fn parse(&self, number: usize) -> Result<DeTable<'_>> {
        let Text { start, ref content, .. } = self.list[number];
        let table = DeTable::parse(content).map_err(|error| {
            let span = error.span().unwrap_or_default();
            let error = Error::new(error.message()).at(start + span.start..start + span.end);
            let line_start = content.get(..span.start).and_then(|before| before.rfind('\n')).map_or(0, |end| end + 1);
            hint_for(content[line_start..].lines().next().unwrap_or("")).into_iter().fold(error, Error::hint)
        })?;
        Ok(shift_table(table.into_inner(), start))
    }

    fn holding(&self, span: &Range<usize>) -> Option<&Text> {
        self.list.iter().rev().find(|text| text.start <= span.start)
    }

    /// A path as the text that gives it means it.
    pub fn resolve(&self, path: &Spanned<String>) -> PathBuf {
        let folder = self.holding(&path.span()).and_then(|text| text.origin.file()?.parent());
        folder.unwrap_or(Path::new("")).join(path.get_ref().replace('\\', "/"))
    }

    /// Turns an error's span into an excerpt.
    pub fn locate(&self, mut error: Error) -> Error {
        error.others = error.others.into_iter().map(|other| self.locate(other)).collect();
        let Some(Subject::Span(span)) = error.subject.take() else { return error };
        let Some(text) = self.holding(&span) else { return error };
        let Some((before, after)) = text.content.split_at_checked(span.start - text.start) else { return error };
        let lead: Vec<char> = before.chars().rev().take_while(|&letter| letter != '\n').take(CONTEXT).collect();
        let rest: String = after.lines().next().unwrap_or("").chars().take(CONTEXT).collect();
        error.excerpt = Some(Box::new(Excerpt {
            file: text.origin.name(),
            line: before.matches('\n').count() + 1,
            column: lead.len() + 1,
            length: rest.char_indices().take_while(|&(offset, _)| offset < span.len()).count().max(1),
            text: (lead.into_iter().rev().collect::<String>() + &rest).replace(char::is_control, " "),
        }));
        error
    }
}

/// What a line that is not TOML may owe to Windows, a word processor or a web page.
fn hint_for(line: &str) -> Option<&'static str> {
    let is_hidden = |letter: char| (letter.is_whitespace() && !letter.is_ascii()) || letter == '\u{200b}';
    let hints = [
        (line.contains('\r'), "save it with Unix or Windows line ends"),
        (line.starts_with("```"), "remove the lines of backticks round the recipe"),
        (line.contains('\\'), "write a path with forward slashes, or in 'single quotes'"),
        (line.contains(is_hidden), "the line has a no-break or hidden space; type it again with plain ones"),
        (line.contains(['“', '”', '„', '‘']), "write plain quotes, \"like these\", and not curly ones"),
    ];
    hints.into_iter().find_map(|(applies, hint)| applies.then_some(hint))
}

fn shift_table(table: DeTable<'_>, by: usize) -> DeTable<'_> {
    let moved = |span: Range<usize>| span.start + by..span.end + by;
    table
        .into_iter()
        .map(|(key, value)| (Spanned::new(moved(key.span()), key.into_inner()), shift(value, by)))
        .collect()
}

fn shift(value: Spanned<DeValue<'_>>, by: usize) -> Spanned<DeValue<'_>> {
    let span = value.span().start + by..value.span().end + by;
    let value = match value.into_inner() {
        DeValue::Table(table) => DeValue::Table(shift_table(table, by)),
        DeValue::Array(items) => DeValue::Array(items.into_iter().map(|item| shift(item, by)).collect()),
        plain => plain,
    };
    Spanned::new(span, value)
}
