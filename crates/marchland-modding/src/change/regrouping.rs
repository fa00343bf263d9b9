//! Moving provinces and groups from one group's list to another's, and founding new groups.

use std::collections::BTreeMap;

use marchland_paradox::script::Node;
use marchland_paradox::{Editor, Span};

use super::{Draft, Succession};
use crate::games::Dialect;
use crate::world::{Group, commonest};

/// A member that changes its group.
pub(crate) struct Transfer {
    /// As the files call it.
    pub member: String,
    /// That of the groups.
    pub level: usize,
    pub from: Option<usize>,
    pub to: Option<usize>,
}

/// An entry that has been cut out of one file, to be put into another.
pub(crate) struct Cutting {
    bytes: Vec<u8>,
    indent: Vec<u8>,
    /// Whether it ends in a comment, which nothing may follow on its line.
    has_comment: bool,
}

impl Cutting {
    pub fn of_text(text: &str) -> Self {
        Self::indented(text, &[])
    }

    /// From a text whose first line had an `indent`.
    pub fn indented(text: &str, indent: &[u8]) -> Self {
        Self { bytes: text.into(), indent: indent.into(), has_comment: false }
    }

    pub fn take(editor: &mut Editor, node: &Node) -> Self {
        let comment = editor.comment_after(node.span);
        let span = Span { end: comment.unwrap_or(node.span).end, ..node.span };
        editor.remove(span);
        Self {
            bytes: editor.original(span).to_vec(),
            indent: editor.indent(span).to_vec(),
            has_comment: comment.is_some(),
        }
    }

    /// Its bytes with the line ends of another file, and its later lines indented to follow an `indent`.
    fn fitted(&self, editor: &Editor, indent: &[u8]) -> Vec<u8> {
        let lines = self.bytes.split(|&byte| byte == b'\n').map(|line| line.strip_suffix(b"\r").unwrap_or(line));
        let lines: Vec<&[u8]> = lines.map(|line| line.strip_prefix(&self.indent[..]).unwrap_or(line)).collect();
        lines.join(&[&editor.encode("\n")[..], indent].concat()[..])
    }

    pub fn put_after(&self, editor: &mut Editor, sibling: &Node) {
        editor.add_after(sibling.span, self.fitted(editor, editor.indent(sibling.span)));
    }

    /// Makes it the last entry of a block.
    pub fn put_within(&self, editor: &mut Editor, block: &Node) {
        let indent = editor.indent(block.children.last().unwrap_or(block).span);
        let mut bytes = self.fitted(editor, indent);
        if self.has_comment && !block.children.last().is_some_and(|last| editor.stands_alone(last.span)) {
            bytes.extend([&editor.encode("\n")[..], indent].concat());
        }
        editor.add_within(block, bytes);
    }
}

pub(super) fn write(draft: &Draft, succession: &mut Succession, dialect: &dyn Dialect) {
    let mut formed: Vec<usize> = succession.group_keys.keys().copied().collect();
    formed.sort_by_key(|&group| std::cmp::Reverse(succession.after.groups[group].level));
    for group in formed {
        let Succession { before, after, .. } = &*succession;
        let Group { level, name, .. } = &after.groups[group];
        let source = |it| Some((before.group_at(succession.origin(it), *level)?, after.ground.extents[it].pixels));
        let any = || before.groups.iter().position(|other| other.level == *level);
        let model = commonest(after.members(group).filter_map(source)).or_else(any);
        match model.and_then(|model| dialect.found(draft, succession, [group, model])) {
            Some(file) => succession.after.groups[group].file = file,
            None => draft.refuse(format_args!("{name} cannot be formed here; add it to the mod's files first")),
        }
    }
    // From the lowest level up, so that a group is still in its old file when its members come and go.
    let mut batches: BTreeMap<_, Vec<String>> = BTreeMap::new();
    for Transfer { member, level, from, to } in dialect.transfers(succession) {
        batches.entry((level, from, to)).or_default().push(member);
    }
    let groups = &succession.after.groups;
    for ((level, from, to), members) in batches {
        let listed = members.join("`, `");
        let Some(to) = to.map(|to| &groups[to]).filter(|to| to.level == level) else {
            draft.refuse(format_args!("`{listed}` would be in no group of the mod; move it to one"));
            continue;
        };
        let mut taken = from.and_then(|from| leave(draft, dialect, &groups[from], &members)).unwrap_or_default();
        let is_nested = level >= dialect.conventions().nested_from;
        let cutting = |it: &String| taken.remove(it).or_else(|| (!is_nested).then(|| Cutting::of_text(it)));
        let cuttings: Option<Vec<Cutting>> = members.iter().map(cutting).collect();
        if cuttings.and_then(|cuttings| join(draft, dialect, to, &cuttings)).is_none() {
            draft.refuse(format_args!("`{listed}` cannot be moved to {} in {}; move it there by hand", to.id, to.file));
        }
    }
}

/// Returns the entry of each member that the group's lists have.
fn leave(draft: &Draft, dialect: &dyn Dialect, group: &Group, members: &[String]) -> Option<BTreeMap<String, Cutting>> {
    let members: BTreeMap<String, &String> = members.iter().map(|member| (member.to_lowercase(), member)).collect();
    draft.edit_script(&group.file, |editor, root| {
        let take = |node: &Node| {
            let word = if node.key.is_empty() { &node.value } else { node.body.and(Some(&node.key))? };
            Some((members.get(&word.to_lowercase())?.to_string(), Cutting::take(editor, node)))
        };
        dialect.lists(root, group).into_iter().flat_map(|list| &list.children).filter_map(take).collect()
    })
}

/// None if the group's list is not where it should be.
fn join(draft: &Draft, dialect: &dyn Dialect, group: &Group, members: &[Cutting]) -> Option<()> {
    draft.edit_script(&group.file, |editor, root| {
        let list = dialect.lists(root, group).pop()?;
        for member in members {
            member.put_within(editor, list);
        }
        Some(())
    })?
}

/// The lists of a group that a block of its id holds under some key. With no key, the block is the list.
pub(crate) fn lists<'a>(root: &'a Node, group: &Group, key: &'static str) -> Vec<&'a Node> {
    let blocks = root.descendants().filter(|node| node.key == group.id && node.body.is_some());
    if key.is_empty() { blocks.collect() } else { blocks.flat_map(|block| block.all(key)).collect() }
}

/// The transfers of a game in which each group lists those of the level below.
pub(crate) fn transfers(succession: &Succession, nested_from: usize) -> Vec<Transfer> {
    let Succession { before, after, .. } = succession;
    let mut transfers = Vec::new();
    for place in succession.differing(|province| &province.group) {
        let member = after[place].known_as().to_owned();
        transfers.push(Transfer {
            member,
            level: 0,
            from: before[succession.origin(place)].group,
            to: after[place].group,
        });
    }
    for (index, group) in after.groups.iter().enumerate() {
        let (from, level) = (before.groups.get(index).map(|old| old.parent), group.level + 1);
        // A new group that is nested has been founded within its parent.
        let is_in_place = from.map_or(level >= nested_from || group.parent.is_none(), |from| from == group.parent);
        if !is_in_place {
            transfers.push(Transfer { member: group.id.clone(), level, from: from.flatten(), to: group.parent });
        }
    }
    transfers
}

/// Founds a group within its parent's block, or else at the end of its model's file. Returns its file.
pub(crate) fn found_nested(
    draft: &Draft,
    dialect: &dyn Dialect,
    groups: &[Group],
    [group, model]: [usize; 2],
    text: &str,
) -> Option<String> {
    let Some(parent) = groups[group].parent.map(|parent| &groups[parent]) else {
        draft.append(&groups[model].file, text);
        return Some(groups[model].file.clone());
    };
    join(draft, dialect, parent, &[Cutting::of_text(text)]).map(|()| parent.file.clone())
}
