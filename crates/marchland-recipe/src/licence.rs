//! The licence gate, and the credits. A map must be safe to ship in a game that is sold.

use std::collections::BTreeMap;
use std::fmt::Write;

use toml::Spanned;

use crate::error::{Error, Result};
use crate::tables::Source;

const FREE: [&str; 5] = ["public-domain", "own", "CC0-1.0", "CC-PDDC", "CC-PDM-1.0"];
const EXAMPLES: &str = "give an SPDX id such as \"CC-BY-4.0\", or \"public-domain\", or \"own\" for your own work";

/// Lets through what asks for credit at most, and what the recipe accepts by name.
pub(super) fn check(name: &Spanned<String>, source: &Source, accepted: &[String]) -> Result<()> {
    let Some(licence) = &source.licence else {
        return Err(Error::new(format!("the source `{name}` states no licence")).at(name.span()).hint(EXAMPLES));
    };
    let refusal = |cause: &str| Error::new(format!("the licence of `{name}`, {licence}, {cause}")).at(licence.span());
    let text = licence.get_ref().trim().replace(' ', "-");
    if FREE.iter().any(|free| free.eq_ignore_ascii_case(&text)) {
        return Ok(());
    }
    let parts: Vec<String> = text.to_ascii_uppercase().split('-').map(String::from).collect();
    let has_part = |part: &str| parts.iter().any(|found| found == part);
    let known = spdx::identifiers::LICENSES.iter().find(|known| known.name.eq_ignore_ascii_case(&text));
    let id = known.and_then(|known| spdx::license_id(known.name));
    if has_part("NC") || has_part("NONCOMMERCIAL") {
        Err(refusal("is non-commercial, so a map made from it could not be sold").hint("use another source"))
    } else if has_part("SA") || has_part("ODBL") || id.is_some_and(|id| id.is_copyleft()) {
        Err(refusal("is share-alike, so it would bind every game that uses the map").hint("use another source"))
    } else if id.is_none() && !text.starts_with("LicenseRef-") {
        Err(refusal("is not known").hint(EXAMPLES))
    } else if id.is_some_and(|id| id.name.starts_with("CC-BY-")) && !has_part("ND") {
        let has_credit = source.credit.as_ref().is_some_and(|credit| !credit.trim().is_empty());
        if has_credit { Ok(()) } else { Err(refusal("requires credit").hint("add `credit = \"Who made it\"`")) }
    } else if accepted.iter().any(|other| other.eq_ignore_ascii_case(&text)) {
        Ok(())
    } else {
        Err(refusal("has terms beyond credit")
            .hint(format!("read them, then add `accept_licences = [\"{text}\"]` to the recipe")))
    }
}

/// `CREDITS.md`: a line for each credit, with the sources that it covers.
pub(super) fn credits<'a>(used: impl Iterator<Item = (&'a str, &'a Source)>) -> String {
    let mut lines: BTreeMap<(&str, &str), Vec<&str>> = BTreeMap::new();
    for (name, source) in used {
        let licence = source.licence.as_ref().map_or("", |licence| licence.get_ref());
        let credit = source.credit.as_deref().filter(|credit| !credit.is_empty()).unwrap_or("No credit required");
        lines.entry((credit, licence)).or_default().push(name);
    }
    let mut text = "# Credits\n\nThis map was made with Marchland from the data below, which it has altered. \
                    Ship this attribution with it.\n\n"
        .to_owned();
    for ((credit, licence), names) in lines {
        let terms = match spdx::license_id(licence) {
            Some(id) => format!("[{0}](https://spdx.org/licenses/{0}.html)", id.name),
            None => as_text(licence),
        };
        _ = writeln!(text, "- {} ({terms}): {}", as_text(credit), as_text(&names.join(", ").replace('_', " ")));
    }
    text
}

/// Keeps a text from being read as Markdown or HTML.
fn as_text(text: &str) -> String {
    let escaped = |letter: char| match letter {
        '\\' | '`' | '*' | '_' | '[' | ']' | '<' | '>' | '#' | '&' => format!("\\{letter}"),
        _ if letter.is_control() => " ".into(),
        _ => letter.into(),
    };
    text.chars().map(escaped).collect()
}
