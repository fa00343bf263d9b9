//! Who owns which provinces of a state: `s:STATE = { create_state = { country = c:TAG owned_provinces = { … } } }`.

use std::collections::{BTreeMap, BTreeSet};

use marchland_paradox::script::{Node, Script};
use marchland_paradox::{Editor, Span};

use super::people::hand_over;
use crate::change::regrouping::Cutting;
use crate::change::{Draft, Succession};
use crate::world::{Place, World, commonest};

pub(super) const HISTORY: &str = "common/history/states";
const OWNED: &str = "owned_provinces";

pub(super) fn state_of(history: &Node) -> &str {
    history.key.rsplit(':').next().unwrap_or_default()
}

pub(super) fn tag_of(share: &Node) -> String {
    share.word("country").rsplit(':').next().unwrap_or_default().to_uppercase()
}

/// Gives a new state a block after its model's, with an empty share for each owner and the model's homelands.
pub(super) fn found(draft: &Draft, world: &World, [new, model]: [usize; 2]) {
    let owners: BTreeSet<&str> = world.members(new).map(|it| &*world[it].owner).filter(|it| !it.is_empty()).collect();
    let add = |editor: &mut Editor, root: &Node| {
        let old = root.items("STATES").find(|history| state_of(history) == world.groups[model].id)?;
        let mut script = Script::new();
        script.block(format_args!("s:{}", world.groups[new].id), |history| {
            for tag in &owners {
                history
                    .block("create_state", |share| _ = share.set("country", format_args!("c:{tag}")).set(OWNED, "{ }"));
            }
            for homeland in old.all("add_homeland") {
                history.set(&homeland.key, &homeland.value);
            }
        });
        Cutting::of_text(script.plain().trim_end()).put_after(editor, old);
        Some(())
    };
    draft.folder.files(HISTORY, ".txt").find_map(|path| draft.edit_script(path, add)?);
}

pub(super) fn write(draft: &Draft, succession: &Succession) {
    let after = &succession.after;
    let mut movers = BTreeSet::from_iter(succession.differing(|province| &province.owner));
    movers.extend(succession.differing(|province| &province.group));
    let states = succession.groups_around(movers.iter().chain(succession.heirs.keys()).copied());
    for state in states.into_iter().filter(|state| !succession.group_heirs.contains_key(state)) {
        let (id, mut holdings) = (&after.groups[state].id, BTreeMap::<&str, Vec<Place>>::new());
        for member in after.members(state).filter(|&member| !after[member].owner.is_empty()) {
            holdings.entry(&after[member].owner).or_default().push(member);
        }
        let shares = Shares { succession, movers: &movers, holdings };
        let edit = |editor: &mut Editor, root: &Node| {
            Some(shares.rewrite(editor, root.items("STATES").find(|history| state_of(history) == id)?))
        };
        match draft.folder.files(HISTORY, ".txt").find_map(|path| draft.edit_script(path, edit)?) {
            Some(successors) => {
                for (old, new) in successors {
                    hand_over(draft, id, &old, new.as_deref());
                }
            }
            None if shares.holdings.values().flatten().any(|member| movers.contains(member)) => {
                draft.refuse(format_args!("{id} has no block in {HISTORY} to name its owners in; add one"));
            }
            None => {}
        }
    }
}

/// The provinces that each country is to have of one state.
struct Shares<'a> {
    succession: &'a Succession<'a>,
    /// Those that change their owner or their state. No other is touched.
    movers: &'a BTreeSet<Place>,
    holdings: BTreeMap<&'a str, Vec<Place>>,
}

impl Shares<'_> {
    /// Returns each country that has nothing left of the state, with the one that takes its place.
    fn rewrite(&self, editor: &mut Editor, history: &Node) -> Vec<(String, Option<String>)> {
        let after = &self.succession.after;
        let old_tags = Vec::from_iter(history.all("create_state").map(tag_of));
        let is_new = |(tag, held): &(&&str, &Vec<Place>)| {
            !old_tags.iter().any(|old| old == *tag) && held.iter().any(|it| self.movers.contains(it))
        };
        let mut newcomers = self.holdings.iter().filter(is_new).map(|(tag, _)| *tag);
        let mut successors = Vec::new();
        for share in history.all("create_state") {
            let tag = tag_of(share);
            if let Some(held) = self.holdings.get(&*tag) {
                self.fill(editor, share, held);
            } else if let Some((new, country)) = newcomers.next().zip(share.get("country")) {
                editor.replace(country.value_span, &format!("c:{new}"));
                self.fill(editor, share, &self.holdings[new]);
                successors.push((tag, Some(new.to_owned())));
            } else {
                editor.remove(share.span);
                successors.push((
                    tag,
                    commonest(self.holdings.iter().map(|(tag, held)| (tag.to_string(), held.len() as u64))),
                ));
            }
        }
        for tag in newcomers {
            let ids: Vec<&str> = self.holdings[tag].iter().map(|&place| &*after[place].id).collect();
            let text = format!("create_state = {{\n\tcountry = c:{tag}\n\t{OWNED} = {{ {} }}\n}}", ids.join(" "));
            Cutting::of_text(&text).put_within(editor, history);
        }
        successors
    }

    fn fill(&self, editor: &mut Editor, share: &Node, held: &[Place]) {
        let after = &self.succession.after;
        let ids =
            |places: &mut dyn Iterator<Item = &Place>| places.map(|&it| &*after[it].id).collect::<Vec<_>>().join(" ");
        let Some(list) = share.get(OWNED) else {
            // With no list it has the whole state.
            if self.holdings.len() > 1 {
                editor.add_within(share, format!("{OWNED} = {{ {} }}", ids(&mut held.iter())).into());
            }
            return;
        };
        let mut listed = BTreeSet::new();
        for (item, place) in share.items(OWNED).filter_map(|item| Some((item, after.find(&item.value)?))) {
            match self.movers.contains(&place) && !held.contains(&place) {
                true => editor.remove(item.span),
                false => _ = listed.insert(place),
            }
        }
        let added = ids(&mut held.iter().filter(|place| self.movers.contains(place) && !listed.contains(place)));
        if let Some(body) = list.body.filter(|_| !added.is_empty()) {
            editor.add_beside(Span::at(body.start), added.into());
        }
    }
}
