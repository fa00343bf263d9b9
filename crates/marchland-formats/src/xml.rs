//! XML for KML and SVG: its encoding, its limits, and the slips that every viewer forgives.
//!
//! Nothing outside the file is ever read: the library resolves no external entity.

use std::borrow::Cow;

use roxmltree::{Document, Node, ParsingOptions};

use crate::error::Fault;
use crate::{File, Options, limits, text};

/// A file may use this many prefixes that it does not declare, such as `xsi:` or `gx:`.
const MOST_UNDECLARED_PREFIXES: usize = 8;
/// The library lets one reference lead to this many more.
const MOST_NESTED_REFERENCES: u64 = 255;
const LONGEST_ENTITY: usize = 1 << 16;

/// Parses a file and hands its root element to `read`.
pub(crate) fn with_root<T>(
    file: &File,
    options: &Options,
    read: impl FnOnce(Node) -> Result<T, Fault>,
) -> Result<T, Fault> {
    let encoding = options.encoding.clone().or_else(|| declared_encoding(&file.bytes));
    let decoded = text::decode_file(&file.bytes, &Options { encoding, ..Options::default() })?;
    let mut text = Cow::Borrowed(decoded.trim_start());
    check_entities(&text)?;
    let mut declared = 0;
    loop {
        let settings = ParsingOptions { allow_dtd: true, ..ParsingOptions::default() };
        match Document::parse_with_options(&text, settings) {
            Ok(document) => {
                check_nesting(&document)?;
                return read(document.root_element());
            }
            Err(roxmltree::Error::UnknownNamespace(prefix, _)) if declared < MOST_UNDECLARED_PREFIXES => {
                text = declare(&text, &prefix).into();
                declared += 1;
            }
            Err(error @ (roxmltree::Error::UnclosedRootNode | roxmltree::Error::UnexpectedEndOfStream)) => {
                return Err(Fault::damaged(error));
            }
            Err(error) => {
                return Err(Fault::new(format!("it is not well-formed XML ({error}); mend it or export it again")));
            }
        }
    }
}

/// The name of the root element, with any prefix, and the byte after it. `text` may be a file's start alone.
pub(crate) fn root_name(text: &str) -> Option<(&str, usize)> {
    use quick_xml::events::Event;
    let mut reader = quick_xml::Reader::from_str(text);
    loop {
        let start = reader.buffer_position() as usize + "<".len();
        match reader.read_event().ok()? {
            Event::Start(element) | Event::Empty(element) => {
                let end = start + element.name().as_ref().len();
                return Some((text.get(start..end)?, end));
            }
            Event::Eof => return None,
            _ => {}
        }
    }
}

/// The child elements of this name, in any namespace.
pub(crate) fn children<'a, 'input>(parent: Node<'a, 'input>, name: &str) -> impl Iterator<Item = Node<'a, 'input>> {
    parent.children().filter(move |child| child.is_element() && child.tag_name().name() == name)
}

/// The text of the first child of this name, with no space round it. It is empty if there is none.
pub(crate) fn child_text(parent: Node, name: &str) -> String {
    children(parent, name).next().map(text_of).unwrap_or_default()
}

/// All the text in an element, with no space round it.
pub(crate) fn text_of(element: Node) -> String {
    let text: String = element.descendants().filter(Node::is_text).filter_map(|node| node.text()).collect();
    text.trim().to_owned()
}

/// From `<?xml version="1.0" encoding="ISO-8859-1"?>`. A file that shows this in single bytes is not UTF-16,
/// whatever it says, and one with a byte-order mark never gets here.
fn declared_encoding(bytes: &[u8]) -> Option<String> {
    let rest = bytes.trim_ascii_start().strip_prefix(b"<?xml")?;
    let declaration = str::from_utf8(rest.split(|&byte| byte == b'>').next()?).ok()?;
    let label = declaration.split_once("encoding")?.1.split(['"', '\'']).nth(1)?;
    (!label.to_ascii_lowercase().starts_with("utf")).then(|| label.to_owned())
}

fn declare(text: &str, prefix: &str) -> String {
    let Some((_, end)) = root_name(text) else { return text.to_owned() };
    let namespace = if prefix == "xlink" { "http://www.w3.org/1999/xlink" } else { prefix };
    format!("{} xmlns:{prefix}=\"{namespace}\"{}", &text[..end], &text[end..])
}

/// Bounds the text that entities can add, by taking every reference for one to the longest.
fn check_entities(text: &str) -> Result<(), Fault> {
    let (mut longest, mut is_nested) = (0, false);
    for (count, (start, _)) in (1..).zip(text.match_indices("<!ENTITY")) {
        limits::XML_ENTITIES.check(count)?;
        let declaration = &text.as_bytes()[start..text.len().min(start + LONGEST_ENTITY)];
        let value = declaration.iter().position(|byte| b"\"'".contains(byte)).and_then(|open| {
            let rest = &declaration[open + 1..];
            rest.iter().position(|&byte| byte == declaration[open]).map(|close| &rest[..close])
        });
        longest = longest.max(value.map_or(text.len(), <[u8]>::len));
        is_nested |= value.is_none_or(|value| value.contains(&b'&'));
    }
    if longest == 0 {
        return Ok(());
    }
    let references = text.matches('&').count() as u128 * u128::from(if is_nested { MOST_NESTED_REFERENCES } else { 1 });
    limits::XML_REPEATED_BYTES.check(references * longest as u128)
}

fn check_nesting(document: &Document) -> Result<(), Fault> {
    // Nodes are numbered in the file's order, so a parent's depth is known before its children's.
    let mut depths: Vec<u16> = Vec::new();
    for node in document.descendants() {
        let depth = node.parent().map_or(0, |parent| depths[parent.id().get_usize()] + u16::from(node.is_element()));
        limits::XML_NESTING.check(depth)?;
        depths.push(depth);
    }
    Ok(())
}
