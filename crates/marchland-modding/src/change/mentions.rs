//! Rewriting each place in the scripts that names a province.

use marchland_paradox::default_map::is_range;
use marchland_paradox::script::Node;
use marchland_paradox::{Editor, Span, decode};

use super::scripts::{edit_scripts_with, excerpt, parts};
use super::{Draft, Role, Succession, Trail, ranges};
use crate::games::Dialect;
use crate::world::Place;

pub(super) fn rewrite(draft: &Draft, succession: &Succession, dialect: &dyn Dialect) {
    let Succession { before, after, .. } = succession;
    let touched = before.places().filter(|&place| succession.is_touched(place));
    let places = touched.chain(succession.renumbered());
    let provinces = places.flat_map(|place| [&before[succession.origin(place)], &after[place]]);
    let rewriter = Rewriter { draft, succession, dialect };
    let words = provinces.flat_map(|it| [&it.id, &it.title]);
    edit_scripts_with(draft, dialect, words, |editor, trail, node| rewriter.visit(editor, trail, node, None));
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
            (Some(role @ (Role::Record | Role::Wealth | Role::Own | Role::Prize)), _) => Some((&node.key, role)),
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
        for child in succession.children(place).filter(|_| !matches!(role, Role::Own | Role::Prize)) {
            copies.push(editor.copy(node.span, |copy| {
                copy.remove_comments(node.span);
                self.rewrite(copy, trail, node, Some([place, child]));
                self.adapt(copy, trail, node, child);
            }));
        }
        let mut copies = copies.into_iter();
        let passes = match role {
            Role::Prize => !self.is_forestalled(trail, node, place, |entry| &entry.key),
            _ => role == Role::Wealth && copies.len() == 0,
        };
        if !succession.is_gone(place) || passes {
            self.rewrite(editor, trail, node, None);
            if succession.reshaped.contains(&place) && !succession.is_gone(place) {
                self.adapt(editor, trail, node, place);
            }
        } else if let Some(first) = copies.next() {
            editor.splice(node.span, first);
        } else {
            editor.remove(node.span);
            if role == Role::Prize {
                self.draft.note(
                    &node.at,
                    format_args!("its heir has such an entry, so this is gone: {}", excerpt(editor, node)),
                );
            }
        }
        for copy in copies {
            editor.add_after(node.span, copy);
        }
    }

    /// Whether a removed province's heir has an entry beside its own, or gets an earlier one. `word` names an entry's.
    fn is_forestalled(&self, trail: &Trail, node: &Node, place: Place, word: impl Fn(&Node) -> &str) -> bool {
        let (succession, heir) = (self.succession, self.succession.heir(place));
        let is_heirs = |entry: &Node| {
            let other = succession.before.find(word(entry)).filter(|&other| succession.heir(other) == heir);
            other.is_some_and(|other| other == heir || entry.span < node.span)
        };
        succession.is_gone(place) && trail.blocks.last().unwrap_or(&trail.root).children.iter().any(is_heirs)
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
        if value_role.is_some() && node.value.starts_with('@') {
            self.note_constant(trail, node);
        }
        // The name of a scope is the script's own, whatever it looks like.
        let value_span = if node.key.starts_with("save_") { Span::at(node.span.end) } else { node.value_span };
        for (span, role) in [(node.key_span, self.dialect.key_role(trail, node)), (value_span, value_role)] {
            let whole = role.filter(|_| self.is_known(&decode(editor.original(span)))).map(|role| vec![(span, role)]);
            for (span, role) in whole.unwrap_or_else(|| self.within(editor, span)) {
                self.respell(editor, trail, node, (span, role), copying);
            }
        }
        trail.blocks.push(node);
        for child in &node.children {
            self.visit(editor, trail, child, copying);
        }
        trail.blocks.pop();
    }

    /// A constant like `@port = 14` may stand for other things too, so it is left to a person.
    fn note_constant(&self, trail: &Trail, node: &Node) -> Option<()> {
        let Succession { before, after, .. } = self.succession;
        let constant = trail.root.get(&node.value)?;
        let place = before.find(&constant.value)?;
        let new = Some(&after[self.succession.heir(place)].id).filter(|new| **new != before[place].id)?;
        let (name, was) = (&node.value, before[place].label());
        self.draft.note(&constant.at, format_args!("if `{name}` is {was}, write {new} in its place"));
        Some(())
    }

    /// A script may reach a province through the scope of its state, as in `4 = { … province = 14 }`.
    fn note_old_scope(&self, trail: &Trail, node: &Node, [place, target]: [Place; 2]) -> Option<()> {
        let Succession { before, after, group_heirs, .. } = self.succession;
        let (old, new) = (before.group_at(place, 0)?, after.group_at(target, 0)?);
        let id = &before.groups[old].id;
        let is_scope = |block: &&Node| block.key == *id && id.parse::<u32>().is_ok();
        if group_heirs.get(&old).unwrap_or(&old) != &new && !trail.is_in(&["map/"]) && trail.blocks.iter().any(is_scope)
        {
            let (label, state) = (after[target].label(), self.succession.group_id(new));
            self.draft
                .note(&node.at, format_args!("this reaches {label} through the state {id}, but it is in {state} now"));
        }
        Some(())
    }

    fn is_known(&self, word: &str) -> bool {
        self.succession.before.find(word).or_else(|| self.succession.after.find(word)).is_some()
    }

    /// The parts of a word that name provinces wherever they stand.
    fn within(&self, editor: &Editor, word: Span) -> Vec<(Span, Role)> {
        let is_province = |part: &Span| {
            let before = editor.original(Span { end: part.start, ..word }).to_ascii_lowercase();
            self.dialect.is_province(&before, editor.original(*part))
        };
        parts(editor.original(word), word).filter(is_province).map(|part| (part, Role::Pointer)).collect()
    }

    fn respell(&self, editor: &mut Editor, trail: &Trail, node: &Node, (span, role): (Span, Role), copying: Copying) {
        let (succession, word) = (self.succession, decode(editor.original(span)));
        let Succession { before, after, .. } = succession;
        let note = |message: String| self.draft.note(&node.at, message);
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
        self.note_old_scope(trail, node, [place, target]);
        let is_title = word.eq_ignore_ascii_case(&before[place].title);
        let new = if is_title { &after[target].title } else { &after[target].id };
        let (was, is) = (before[place].label(), after[target].label());
        if new.eq_ignore_ascii_case(&word) {
            return;
        } else if role == Role::Doubtful {
            return note(format!("if this {word} is {was}, write {new} in its place: {}", excerpt(editor, node)));
        } else if new.is_empty() {
            return note(format!("this names {was}, which is now a part of {is}, and that has no such key"));
        }
        if target != place && copying.is_none() && role != Role::Wealth {
            note(format!("this named {was}, and now names {is}"));
        }
        match role == Role::Stop
            && self.is_forestalled(trail, node, place, |it| if it.key == node.key { &it.value } else { "" })
        {
            true => editor.remove(node.span),
            false => editor.replace(span, new),
        }
    }
}
