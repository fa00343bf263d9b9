//! Rewriting each place in the scripts that names a province.

use marchland_geo::parallel;
use marchland_paradox::default_map::is_range;
use marchland_paradox::script::Node;
use marchland_paradox::{BOM, Editor, Span, decode};
use rustc_hash::FxHashSet;

use super::{Draft, Succession, ranges};
use crate::games::Dialect;
use crate::world::Place;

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

/// Where an entry stands.
pub(crate) struct Trail<'a> {
    /// In lower case.
    pub file: &'a str,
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

pub(super) fn rewrite(draft: &Draft, succession: &Succession, dialect: &dyn Dialect) {
    let Succession { before, after, .. } = succession;
    let touched = before.places().filter(|&place| succession.is_touched(place));
    let places = touched.chain(succession.renumbered());
    let provinces = places.flat_map(|place| [&before[succession.origin(place)], &after[place]]);
    let rewriter = Rewriter { draft, succession, dialect };
    let words = provinces.flat_map(|it| [&it.id, &it.title]);
    edit_scripts_with(draft, dialect, words, |editor, trail, node| rewriter.visit(editor, trail, node, None));
}

/// Visits the outermost entries of each script that has one of some words. Any other needs no reading.
pub(super) fn edit_scripts_with<'w>(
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
            let (text, file) = (bytes.strip_prefix(BOM.as_bytes()).unwrap_or(bytes), path.to_lowercase());
            // A range names provinces that it does not spell out.
            let is_range = |word: &[u8]| file.starts_with("map") && word.eq_ignore_ascii_case(b"range");
            let is_watched = |word: &[u8]| !word.is_empty() && words.contains(&word.to_ascii_lowercase());
            if text.split(|&byte| !is_in_word(byte)).any(|word| is_watched(word) || is_range(word)) {
                let root = draft.parse(bytes, spot);
                let mut trail = Trail { file: &file, blocks: Vec::new() };
                root.children.iter().for_each(|node| visit(editor, &mut trail, node));
            }
        })
    });
}

fn is_in_word(byte: u8) -> bool {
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

struct Rewriter<'a> {
    draft: &'a Draft<'a>,
    succession: &'a Succession<'a>,
    dialect: &'a dyn Dialect,
}

/// Within the copy of an entry: the province that it was about, and the new one that the copy is for.
type Copying = Option<[Place; 2]>;

impl Rewriter<'_> {
    fn visit<'n>(&self, editor: &mut Editor, trail: &mut Trail<'n>, node: &'n Node, copying: Copying) {
        match self.subject(trail, node).filter(|_| copying.is_none()) {
            Some((word, role)) => self.visit_own_entry(editor, trail, node, word, role),
            None if is_range(node) => ranges::rewrite(editor, node, self.succession),
            None => self.rewrite(editor, trail, node, copying),
        }
    }

    /// The province that a whole entry stands or falls with.
    fn subject<'n>(&self, trail: &Trail, node: &'n Node) -> Option<(&'n str, Role)> {
        match (self.dialect.key_role(trail, node), self.dialect.value_role(trail, node)) {
            (Some(role @ (Role::Record | Role::Wealth | Role::Own)), _) => Some((&node.key, role)),
            (_, Some(Role::Member)) => Some((&node.value, Role::Member)),
            _ => self.is_locator(trail).then(|| (node.word("id"), Role::Record)),
        }
    }

    fn is_locator(&self, trail: &Trail) -> bool {
        trail.is_locator() && self.dialect.conventions().has_locators
    }

    fn visit_own_entry<'n>(&self, editor: &mut Editor, trail: &mut Trail<'n>, node: &'n Node, word: &str, role: Role) {
        let succession = self.succession;
        let Some(place) = succession.before.find(word) else {
            // It is left over from a province that the mod had once, and must not pass for the new one's.
            match succession.after.find(word) {
                Some(_) => editor.remove(node.span),
                None => self.rewrite(editor, trail, node, None),
            }
            return;
        };
        let mut copies = Vec::new();
        for child in succession.children(place).filter(|_| role != Role::Own) {
            copies.push(editor.copy(node.span, |copy| {
                copy.remove_comments(node.span);
                self.rewrite(copy, trail, node, Some([place, child]));
                self.adapt(copy, trail, node, child);
            }));
        }
        let mut copies = copies.into_iter();
        if !succession.is_gone(place) || role == Role::Wealth && copies.len() == 0 {
            self.rewrite(editor, trail, node, None);
            if succession.reshaped.contains(&place) && !succession.is_gone(place) {
                self.adapt(editor, trail, node, place);
            }
        } else if let Some(first) = copies.next() {
            editor.splice(node.span, first);
        } else {
            editor.remove(node.span);
        }
        copies.for_each(|copy| editor.add_after(node.span, copy));
    }

    /// Fits a province's own entry to the ground that it now has.
    fn adapt(&self, editor: &mut Editor, trail: &Trail, node: &Node, place: Place) {
        match node.get("position").filter(|_| self.is_locator(trail)).map(|position| &position.children[..]) {
            Some([x, _, y]) => self.succession.mend_site(editor, place, [x.value_span, y.value_span]),
            _ => self.dialect.adapt(editor, self.succession, trail, node, place),
        }
    }

    fn rewrite<'n>(&self, editor: &mut Editor, trail: &mut Trail<'n>, node: &'n Node, copying: Copying) {
        let is_locators_id =
            node.key == "id" && trail.blocks.len() == 3 && trail.blocks[0].key == "game_object_locator";
        let value_role = match is_locators_id && self.dialect.conventions().has_locators {
            true => Some(Role::Record),
            false => self.dialect.value_role(trail, node),
        };
        for (span, role) in [(node.key_span, self.dialect.key_role(trail, node)), (node.value_span, value_role)] {
            let whole = role.filter(|_| self.is_known(&decode(editor.original(span)))).map(|role| vec![(span, role)]);
            for (span, role) in whole.unwrap_or_else(|| self.within(editor, span)) {
                self.respell(editor, trail, node, (span, role), copying);
            }
        }
        trail.blocks.push(node);
        node.children.iter().for_each(|child| self.visit(editor, trail, child, copying));
        trail.blocks.pop();
    }

    fn is_known(&self, word: &str) -> bool {
        self.succession.before.find(word).or_else(|| self.succession.after.find(word)).is_some()
    }

    /// The parts of a word that name provinces wherever they stand.
    fn within(&self, editor: &Editor, word: Span) -> Vec<(Span, Role)> {
        let is_province = |part: &Span| {
            self.dialect.is_province(editor.original(Span { end: part.start, ..word }), editor.original(*part))
        };
        parts(editor.original(word), word).filter(is_province).map(|part| (part, Role::Pointer)).collect()
    }

    fn respell(&self, editor: &mut Editor, trail: &Trail, node: &Node, (span, role): (Span, Role), copying: Copying) {
        let (succession, word) = (self.succession, decode(editor.original(span)));
        let (Succession { before, after, .. }, note) =
            (succession, |message: String| self.draft.note(&node.at, message));
        let Some(place) = before.find(&word) else {
            if let Some(new) = after.find(&word).filter(|_| role != Role::Doubtful) {
                note(format!("`{word}` named no province, and now names {}", after[new].label()));
            }
            return;
        };
        let target = match (copying, role) {
            (Some([from, to]), _) if from == place => to,
            (_, Role::Harbour) => succession.coastal_heir(place),
            (_, Role::Seat { needs_coast }) => succession.seat(place, needs_coast),
            _ => succession.heir(place),
        };
        let is_title = word.eq_ignore_ascii_case(&before[place].title);
        let new = if is_title { &after[target].title } else { &after[target].id };
        let (was, is) = (before[place].label(), after[target].label());
        if new.eq_ignore_ascii_case(&word) {
            return;
        } else if role == Role::Doubtful {
            return note(format!("if this {word} is {was}, write {new} in its place"));
        } else if new.is_empty() {
            return note(format!("this names {was}, which is now a part of {is}, and that has no such key"));
        }
        if target != place && copying.is_none() && role != Role::Wealth {
            note(format!("this named {was}, and now names {is}"));
        }
        let siblings = trail.blocks.last().into_iter().flat_map(|list| &list.children);
        let is_listed =
            || siblings.into_iter().any(|item| item.key.is_empty() && before.find(&item.value) == Some(target));
        match role == Role::Stop && target != place && is_listed() {
            true => editor.remove(node.span),
            false => editor.replace(span, new),
        }
    }
}
