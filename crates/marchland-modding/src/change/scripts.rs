//! Finding the scripts that name something, and telling where in one an entry stands.

use marchland_geo::parallel;
use marchland_paradox::script::Node;
use marchland_paradox::{BOM, Editor, Span, decode};
use rustc_hash::FxHashSet;

use super::Draft;
use crate::games::Dialect;

/// A note quotes so many letters of an entry.
const QUOTED: usize = 60;

/// What a script means by naming a province, or a group.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Role {
    /// An item of a list. A new province joins its parent there, and a removed one leaves.
    Member,
    /// The key of an entry about it. A new province gets a copy of its parent's, and that of a removed one goes.
    Record,
    /// The same for an entry that is shared out, like its people. That of a removed province passes to its heir.
    Wealth,
    /// The same for an entry that is its alone, and is not copied.
    Own,
    /// The same for one that is worth keeping, like a town. It passes to an heir that has none.
    Prize,
    /// It means that place, and passes to the heir.
    Pointer,
    /// The same in a list, which need not have the heir twice.
    Stop,
    /// The same for something that needs a coast.
    Harbour,
    /// The same for something that must stay in the province's state.
    Seat { needs_coast: bool },
    /// It may well be a province, but a person must judge.
    Doubtful,
}

/// Where an entry stands. Its keys are in lower case.
pub(crate) struct Trail<'a> {
    /// In lower case.
    pub file: &'a str,
    pub root: &'a Node,
    /// The blocks around it, from the outermost in.
    pub blocks: Vec<&'a Node>,
}

impl Trail<'_> {
    pub fn is_in(&self, folders: &[&str]) -> bool {
        folders.iter().any(|folder| self.file.starts_with(folder))
    }

    pub fn is_at_top(&self) -> bool {
        self.blocks.is_empty()
    }

    /// The key of the block that holds it.
    pub fn parent(&self) -> &str {
        self.blocks.last().map_or("", |block| &block.key)
    }

    /// Whether it is the place of one model, in a file of locators.
    pub fn is_locator(&self) -> bool {
        matches!(self.blocks[..], [outer, list] if outer.key == "game_object_locator" && list.key == "instances")
    }
}

/// Visits the outermost entries of each script that has one of some words. Any other needs no reading.
pub(crate) fn edit_scripts_with<'w>(
    draft: &Draft,
    dialect: &dyn Dialect,
    words: impl Iterator<Item = &'w String>,
    visit: impl for<'n> Fn(&mut Editor, &mut Trail<'n>, &'n Node) + Sync,
) {
    let words: FxHashSet<Vec<u8>> =
        words.filter(|it| !it.is_empty()).map(|it| it.to_ascii_lowercase().into()).collect();
    if words.is_empty() {
        return;
    }
    let mut paths = draft.scripts_in("");
    paths.extend(draft.folder.files("", ".map").map(String::from));
    paths.retain(|path| dialect.may_name_provinces(&path.to_lowercase()));
    parallel::each(&paths, |path| {
        draft.edit(path, |editor, bytes, spot| {
            let text = bytes.strip_prefix(BOM.as_bytes()).unwrap_or(bytes);
            let file = path.to_lowercase();
            // A range names provinces that it does not spell out.
            let is_range = |word: &[u8]| file.starts_with("map") && word.eq_ignore_ascii_case(b"range");
            let is_watched = |word: &[u8]| !word.is_empty() && words.contains(&word.to_ascii_lowercase());
            if text.split(|&byte| !is_in_word(byte)).any(|word| is_watched(word) || is_range(word)) {
                let mut root = draft.parse(bytes, spot);
                lower_keys(&mut root);
                let mut trail = Trail { file: &file, root: &root, blocks: Vec::new() };
                for node in &root.children {
                    visit(editor, &mut trail, node);
                }
            }
        })
    });
}

pub(super) fn is_in_word(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || b"_-'".contains(&byte) || !byte.is_ascii()
}

/// The pieces of a word between its signs, like the `province`, `12` and `county` of `province:12.county`.
pub(super) fn parts(word: &[u8], span: Span) -> impl Iterator<Item = Span> {
    word.split(|&byte| !is_in_word(byte)).scan(span.start, |start, part| {
        let span = Span { start: *start, end: *start + part.len() };
        *start = span.end + 1;
        Some(span)
    })
}

fn lower_keys(block: &mut Node) {
    block.key.make_ascii_lowercase();
    block.children.iter_mut().for_each(lower_keys);
}

/// The start of an entry, for a note.
pub(super) fn excerpt(editor: &Editor, node: &Node) -> String {
    let text = decode(editor.original(node.span));
    text.lines().next().unwrap_or_default().trim().chars().take(QUOTED).collect()
}
