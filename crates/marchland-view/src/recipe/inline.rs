//! Lists of entries that are written inline, as in `edits = [{ split = "paris" }]`.

use std::ops::Range;

use toml_edit::{Array, Document, InlineTable, Item, Value};

use super::document::{List, whole_lines};

/// Adds an entry in the list's own style.
pub(super) fn push(array: &mut Array, entry: InlineTable) {
    let starts_line =
        |old: &Value| old.decor().prefix().and_then(|gap| gap.as_str()).is_some_and(|gap| gap.contains('\n'));
    if !array.iter().any(starts_line) {
        return array.push(entry);
    }
    // A comment after the last entry is to stay on that entry's line.
    let mut comment = String::new();
    if let Some(last) = array.iter_mut().last() {
        comment += last.decor().suffix().and_then(|gap| gap.as_str()).unwrap_or_default();
        last.decor_mut().set_suffix("");
    }
    comment += array.trailing().as_str().unwrap_or_default();
    array.set_trailing("\n");
    array.set_trailing_comma(true);
    array.push_formatted(Value::from(entry).decorated(comment.trim_end().to_owned() + "\n    ", ""));
}

/// The text with each inline list from an offset on written as `[[tables]]`, in the same order and with its comments.
///
/// TOML has inline lists before every table, and lets no table add to one.
pub(super) fn to_tables(document: &Document<&str>, from: usize) -> Result<String, String> {
    let text = document.raw();
    let mut lists = Vec::new();
    for list in List::ALL {
        let array = document.get(list.key()).and_then(Item::as_array);
        if let Some((array, span)) = array.and_then(|array| Some((array, array.span()?)))
            && span.start >= from
        {
            lists.push((list, array, with_comments_above(text, whole_lines(text, span))));
        }
    }
    lists.sort_by_key(|(.., lines)| lines.start);

    let mut head = String::new();
    let mut tables = String::new();
    let mut copied = 0;
    for (list, array, lines) in lists {
        head += &text[copied..lines.start];
        copied = lines.end;
        tables += &as_tables(text, list, array, lines)?;
    }
    // The tables go after the last key of the top level, which would otherwise become theirs.
    let last_value = document.get_values().iter().filter_map(|(_, value)| Some(value.span()?.end)).max().unwrap_or(0);
    let head_end = whole_lines(text, last_value..last_value).end;
    head += &text[copied..head_end];
    let rest = &text[head_end..];
    let gap = if rest.is_empty() || rest.starts_with('\n') { "" } else { "\n" };
    Ok(format!("{}\n{tables}{gap}{rest}", head.trim_end()).trim_start_matches('\n').to_owned())
}

fn with_comments_above(text: &str, lines: Range<usize>) -> Range<usize> {
    let above = text[..lines.start].split_inclusive('\n').rev().take_while(|line| line.trim_start().starts_with('#'));
    lines.start - above.map(str::len).sum::<usize>()..lines.end
}

/// A list's entries, each after a blank line. A comment beside an entry goes beside its header, and others above it.
fn as_tables(text: &str, list: List, array: &Array, lines: Range<usize>) -> Result<String, String> {
    let malformed = || format!("the recipe must be mended first: `{}` is not a list of tables", list.key());
    let spans: Vec<_> = array.iter().map(Value::span).collect::<Option<_>>().ok_or_else(malformed)?;
    let mut tables = String::new();
    let mut above = &text[lines.start..spans.first().map_or(lines.end, |first| first.start)];
    for (index, (entry, span)) in array.iter().zip(&spans).enumerate() {
        let after = &text[span.end..spans.get(index + 1).map_or(lines.end, |next| next.start)];
        let (beside, below) = after.split_once('\n').unwrap_or((after, ""));
        let beside = comments(beside);
        let ending = if beside.is_empty() { "\n".to_owned() } else { format!("    {beside}") };
        tables += &format!("\n{}[[{}]]{ending}", comments(above), list.key());
        tables += &as_fields(text, entry.as_inline_table().ok_or_else(malformed)?, span).ok_or_else(malformed)?;
        above = below;
    }
    let last = comments(above);
    Ok(if last.is_empty() { tables } else { format!("{tables}\n{last}") })
}

fn as_fields(text: &str, entry: &InlineTable, span: &Range<usize>) -> Option<String> {
    let mut fields = String::new();
    let mut copied = span.start;
    for (key, value) in entry.iter() {
        let field = entry.key(key)?.span()?.start..value.span()?.end;
        fields += &format!("{}{}\n", comments(text.get(copied..field.start)?), text.get(field.clone())?);
        copied = field.end;
    }
    Some(fields + &comments(text.get(copied..span.end)?))
}

/// Those in a stretch that holds no value, a line each.
fn comments(gap: &str) -> String {
    gap.lines().filter_map(|line| Some(line[line.find('#')?..].trim_end().to_owned() + "\n")).collect()
}
