//! Errors as data: what is wrong, where in the recipe, and what to try.

use std::fmt;
use std::ops::Range;

use serde::Serialize;

/// A choice is suggested if it is more like the word than this, by Jaro and Winkler's measure from 0 to 1.
const LEAST_LIKENESS: f64 = 0.8;
/// A longer list of choices would be no help.
const MOST_CHOICES: usize = 40;

/// The result of anything that a recipe or its sources can make fail.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a recipe cannot be built.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Error {
    /// The cause.
    pub message: String,
    /// What to try.
    pub hint: Option<String>,
    /// The line of the recipe at fault.
    pub excerpt: Option<Box<Excerpt>>,
    /// What else is wrong, where one run has found several faults.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub others: Vec<Error>,
    /// What is at fault, until that is turned into an excerpt.
    #[serde(skip)]
    pub(crate) subject: Option<Subject>,
}

/// A part of a recipe. What outlives one reading of the recipe names a table, since lines move.
#[derive(Debug, Clone, PartialEq)]
pub(crate) enum Subject {
    Span(Range<usize>),
    Grid,
    Source(String),
}

/// A marked stretch of one line of a recipe.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Excerpt {
    /// A path, a preset's name, or `--set`.
    pub file: String,
    /// From 1.
    pub line: usize,
    /// From 1, in characters.
    pub column: usize,
    /// Of the mark, in characters.
    pub length: usize,
    /// The whole line.
    pub text: String,
}

impl Error {
    /// An error that is about no part of the recipe yet.
    pub fn new(message: impl fmt::Display) -> Self {
        Self { message: message.to_string(), hint: None, excerpt: None, others: Vec::new(), subject: None }
    }

    /// Fails with all of some errors, if there are any.
    pub fn all(errors: impl IntoIterator<Item = Self>) -> Result<()> {
        let mut errors = errors.into_iter();
        errors.next().map_or(Ok(()), |first| Err(Self { others: errors.collect(), ..first }))
    }

    /// Points at a part of the recipe, unless a more exact one is known.
    pub fn at(self, span: Range<usize>) -> Self {
        self.about(Subject::Span(span))
    }

    /// Likewise, at the table `[grid]`.
    pub fn at_grid(self) -> Self {
        self.about(Subject::Grid)
    }

    /// Likewise, at the table of a source.
    pub fn at_source(self, name: &str) -> Self {
        self.about(Subject::Source(name.into()))
    }

    fn about(self, subject: Subject) -> Self {
        Self { subject: self.subject.or(Some(subject)), ..self }
    }

    /// Says what to try.
    pub fn hint(self, hint: impl fmt::Display) -> Self {
        Self { hint: Some(hint.to_string()), ..self }
    }

    /// Hints at the choice that `word` most resembles, or else lists them.
    pub fn suggest<'a>(self, word: &str, choices: impl IntoIterator<Item = &'a str>) -> Self {
        let choices: Vec<&str> = choices.into_iter().collect();
        let likeness = |choice: &str| strsim::jaro_winkler(&word.to_lowercase(), &choice.to_lowercase());
        match choices.iter().max_by(|a, b| likeness(a).total_cmp(&likeness(b))) {
            Some(best) if likeness(best) > LEAST_LIKENESS => self.hint(format!("did you mean `{best}`?")),
            Some(_) if choices.len() <= MOST_CHOICES => self.hint(format!("the choices are {}", choices.join(", "))),
            _ => self,
        }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.message)?;
        if let Some(Excerpt { file, line, column, length, text }) = self.excerpt.as_deref() {
            let margin = " ".repeat(line.to_string().len());
            let mark = " ".repeat(column - 1) + &"^".repeat(*length);
            write!(formatter, "\n{margin}--> {file}:{line}:{column}\n{line} | {text}\n{margin} | {mark}")?;
        }
        if let Some(hint) = &self.hint {
            write!(formatter, "\nhint: {hint}")?;
        }
        self.others.iter().try_for_each(|other| write!(formatter, "\n\nerror: {other}"))
    }
}

impl std::error::Error for Error {}

impl From<marchland_tables::Error> for Error {
    fn from(error: marchland_tables::Error) -> Self {
        Self::new(error)
    }
}
