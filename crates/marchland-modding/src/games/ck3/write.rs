//! The tables and the terrain.

use marchland_paradox::Editor;
use marchland_paradox::definitions::NAMED;
use marchland_paradox::script::Node;

use super::{BARONY, holders, seats};
use crate::change::adjacencies::{self, Demands};
use crate::change::{Draft, Succession, definitions, terrain};
use crate::games::Numbering;
use crate::games::common::MapFolder;

pub(super) fn write(draft: &Draft, succession: &Succession) {
    let Succession { before, after, .. } = succession;
    let map = MapFolder::open(draft.folder, "map_data");
    let table = map.definitions();
    definitions::write(draft, succession, &table, NAMED, Numbering::Gapless, |place, _| {
        let key = &after[place].name_key;
        let cell =
            key.strip_prefix(BARONY).filter(|_| *key == after[place].title).map_or(key.clone(), str::to_uppercase);
        Vec::from_iter((*key != before[succession.origin(place)].name_key).then_some((4, cell)))
    });
    adjacencies::write(draft, succession, &map.adjacencies(), Demands::default());
    let unlisted = terrain::rewrite(draft, succession, &draft.scripts_in("common/province_terrain"));
    let lines: Vec<String> = unlisted.iter().map(|it| format!("{} = {}", it.id, it.terrain)).collect();
    draft.append("common/province_terrain/zz_marchland.txt", &lines.join("\n"));
    seats::write(draft, succession);
    holders::write(draft, succession);
}

/// Changes the last entry of a folder's scripts that is wanted, and says whether there is one.
pub(super) fn edit_last(
    draft: &Draft,
    folder: &str,
    is_wanted: impl Fn(&Node) -> bool,
    change: impl Fn(&mut Editor, &Node),
) -> bool {
    let edit =
        |editor: &mut Editor, root: &Node| root.children.iter().rfind(|it| is_wanted(it)).map(|it| change(editor, it));
    draft.scripts_in(folder).iter().rev().any(|path| draft.edit_script(path, edit).flatten().is_some())
}
