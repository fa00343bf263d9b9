//! Groups that are left with no province. If the game forbids that, such a group goes, and its heir is named in
//! its place.

use std::collections::{BTreeMap, BTreeSet};

use marchland_paradox::script::Node;
use marchland_paradox::{Editor, Span, Spot, decode};

use super::scripts::{edit_scripts_with, excerpt, parts};
use super::{Draft, Role, Succession, Trail};
use crate::games::Dialect;
use crate::world::{Group, World, commonest};

/// Finds each emptied group's heir, which has most of its ground, and the numbers that must move to close a gap.
pub(super) fn plan(succession: &mut Succession, dialect: &dyn Dialect, draft: &Draft) {
    let (before, vital_levels) = (succession.before, dialect.conventions().vital_levels);
    for &group in occupied(before).difference(&occupied(&succession.after)) {
        let Group { level, id, name, file, .. } = &before.groups[group];
        let share =
            |it| Some((succession.after.group_at(succession.heir(it), *level)?, before.ground.extents[it].pixels));
        if *level >= vital_levels {
            draft.note(&Spot::of(file), format_args!("{id} is empty now, and stays, since scripts may name it"));
        } else if let Some(heir) = commonest(before.members(group).filter_map(share)) {
            succession.group_heirs.insert(group, heir);
        } else {
            draft.refuse(format_args!("{name} ({id}) would be left with no province, and no other takes its place"));
        }
    }
    for level in 0..vital_levels {
        close_gaps(succession, level, draft);
    }
}

fn occupied(world: &World) -> BTreeSet<usize> {
    let above = |group| std::iter::successors(group, |&group: &usize| world.groups[group].parent);
    world.provinces.iter().filter(|it| !it.id.is_empty()).flat_map(|it| above(it.group)).collect()
}

/// Groups that are known by numbers may have no gap in those, so the last take the numbers that are free.
fn close_gaps(Succession { after, group_heirs, group_numbers, .. }: &mut Succession, level: usize, draft: &Draft) {
    let of_level = after.groups.iter().enumerate().filter(|(_, group)| group.level == level);
    let numbered: BTreeMap<usize, usize> =
        of_level.filter_map(|(it, group)| Some((group.id.parse().ok()?, it))).collect();
    let (gone, kept): (Vec<_>, Vec<_>) = numbered.iter().partition(|(_, group)| group_heirs.contains_key(group));
    let is_whole = numbered.keys().copied().eq(1..=numbered.len());
    for Group { id, name, .. } in gone.iter().filter(|_| !is_whole).map(|(_, group)| &after.groups[**group]) {
        draft.refuse(format_args!(
            "{name} ({id}) would be left with no province, and the last of its sort must take its number, \
             but the mod lacks some; copy the game's own here, or keep a province in it"
        ));
    }
    let moves = gone.iter().zip(kept.iter().rev()).filter(|((gap, _), (last, _))| last > gap);
    group_numbers.extend(moves.map(|((gap, _), (_, group))| (**group, gap.to_string())));
}

pub(super) fn write(draft: &Draft, succession: &Succession, dialect: &dyn Dialect) {
    let groups: Vec<usize> = succession.group_heirs.keys().chain(succession.group_numbers.keys()).copied().collect();
    if groups.is_empty() {
        return;
    }
    dialect.retire(draft, succession);
    let ids = groups.iter().map(|&group| &succession.after.groups[group].id);
    let rewriter = Rewriter { draft, succession, dialect, groups: &groups };
    edit_scripts_with(draft, dialect, ids, |editor, trail, node| rewriter.visit(editor, trail, node));
}

/// Adds what an entry of a retired group counts, such as its people or each of its resources, to its heir's block.
pub(crate) fn pool(editor: &mut Editor, block: &Node, entry: &Node) {
    let Some(own) = block.get(&entry.key) else {
        let counts: String = entry.children.iter().map(|it| format!("{} = {} ", it.key, it.value)).collect();
        let value = if entry.body.is_some() { format!("{{ {counts}}}") } else { entry.value.clone() };
        return editor.add_within(block, editor.encode(&format!("{} = {value}", entry.key)));
    };
    for count in &entry.children {
        pool(editor, own, count);
    }
    if let (Ok(own_count), Ok(more @ 0.001..)) = (own.value.parse::<f64>(), entry.value.parse::<f64>()) {
        editor.replace(own.value_span, &(((own_count + more) * 1000.0).round() / 1000.0).to_string());
    }
}

struct Rewriter<'a> {
    draft: &'a Draft<'a>,
    succession: &'a Succession<'a>,
    dialect: &'a dyn Dialect,
    /// Those that are gone, or have another number.
    groups: &'a [usize],
}

impl Rewriter<'_> {
    fn visit<'n>(&self, editor: &mut Editor, trail: &mut Trail<'n>, node: &'n Node) {
        for (side, span) in [node.key_span, node.value_span].into_iter().enumerate() {
            for (span, group) in self.named_in(editor, span) {
                let role = self.dialect.group_roles(self.succession.after.groups[group].level, trail, node)[side];
                let is_gone = self.succession.group_heirs.contains_key(&group);
                match role {
                    Some(role) if is_gone && self.falls_with(group, role, trail, node) => {
                        return editor.remove(node.span);
                    }
                    Some(role) => self.respell(editor, trail, node, (span, role), group),
                    None => {}
                }
            }
        }
        trail.blocks.push(node);
        for child in &node.children {
            self.visit(editor, trail, child);
        }
        trail.blocks.pop();
    }

    /// A key may be a part of a word, as in `title:c_kent.holder`. A number must be all of it.
    fn named_in(&self, editor: &Editor, word: Span) -> Vec<(Span, usize)> {
        let groups_at = |part: Span| {
            let text = editor.original(part);
            let may_name = part == word || !text.iter().all(u8::is_ascii_digit);
            let is_named =
                move |group: &&usize| may_name && self.succession.after.groups[**group].id.as_bytes() == text;
            self.groups.iter().filter(is_named).map(move |&group| (part, group))
        };
        parts(editor.original(word), word).flat_map(groups_at).collect()
    }

    /// Whether a whole entry goes with a group that is gone.
    fn falls_with(&self, group: usize, role: Role, trail: &Trail, node: &Node) -> bool {
        let groups = &self.succession.after.groups;
        let heir = &groups[self.succession.group_heirs[&group]].id;
        if role == Role::Own {
            self.draft.note(&node.at, format_args!("an entry for {} stood here, and is gone", groups[group].label()));
        }
        let mut siblings = trail.blocks.last().into_iter().flat_map(|list| &list.children);
        matches!(role, Role::Own | Role::Member) || role == Role::Stop && siblings.any(|item| item.value == *heir)
    }

    fn respell(&self, editor: &mut Editor, trail: &Trail, node: &Node, (span, role): (Span, Role), group: usize) {
        let (succession, groups) = (self.succession, &self.succession.after.groups);
        let heir = succession.group_heirs.get(&group).copied().unwrap_or(group);
        let seat = matches!(role, Role::Seat { .. }).then(|| self.seat(trail.parent(), heir)).flatten();
        let target = seat.unwrap_or(heir);
        let word = decode(editor.original(span));
        let new = succession.group_id(target);
        let was = groups[group].label();
        if role == Role::Doubtful && word != new {
            let entry = excerpt(editor, node);
            return self
                .draft
                .note(&node.at, format_args!("if this {word} is {was}, write {new} in its place: {entry}"));
        } else if role != Role::Doubtful && target != group {
            let name = &groups[target].name;
            self.draft.note(&node.at, format_args!("this named {was}, and now names {name} ({new})"));
        }
        editor.replace(span, new);
    }

    /// The seat of a higher group stays within it, if it has any land left.
    fn seat(&self, higher: &str, heir: usize) -> Option<usize> {
        let after = &self.succession.after;
        let members = after.members(after.groups.iter().position(|group| group.id == higher)?);
        members.filter_map(|member| after.group_at(member, after.groups[heir].level)).min_by_key(|&it| it != heir)
    }
}
