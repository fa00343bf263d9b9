//! What the launcher reads. Write it last, since it fills the replaced folders that are still empty.

use marchland_paradox::BOM;
use marchland_paradox::script::Script;
use serde_json::json;

use crate::Game;
use crate::draft::Draft;
use crate::mappings::Mappings;
use crate::world::World;

const VERSION: &str = "1.0";
const TAG: &str = "Total Conversion";

/// `descriptor.mod` and the launcher's copy of it, for Hearts of Iron and Crusader Kings.
pub(crate) fn write_script(world: &World, mappings: &Mappings, draft: &mut Draft) {
    let mut script = Script::new();
    script.text("name", world.title()).text("version", VERSION).text("supported_version", mappings.word("version"));
    script.list("tags", [format!("\"{TAG}\"")]);
    for folder in mappings.replaced_folders() {
        script.text("replace_path", folder);
    }
    // Launchers have always written these without spaces.
    let (slug, descriptor) = (&world.slug, script.plain().replace(" = ", "="));
    // The copy must not take the place of the original.
    let copy = if slug == "descriptor" { "descriptor_copy.mod".to_owned() } else { format!("{slug}.mod") };
    draft.add(&copy, format!("{descriptor}path=\"mod/{slug}\"\n"));
    draft.add("descriptor.mod", descriptor);
    draft.next_step(format!("put this folder in the game's mod folder as `{slug}`, and copy {copy} beside it"));
    keep_folders(mappings, draft);
}

/// `.metadata/metadata.json`, for Victoria and Europa Universalis.
pub(crate) fn write_metadata(world: &World, mappings: &Mappings, draft: &mut Draft) {
    let metadata = json!({
        "name": world.title(),
        "id": format!("marchland.{}", world.slug),
        "version": VERSION,
        "supported_game_version": mappings.word("version"),
        "short_description": "A map made with Marchland.",
        "tags": [TAG],
        "relationships": [],
        "game_custom_data": { "multiplayer_synchronized": true, "replace_paths": mappings.replaced_folders() },
    });
    draft.add(".metadata/metadata.json", format!("{metadata:#}\n"));
    draft.next_step("put this folder in the game's mod folder");
    keep_folders(mappings, draft);
}

/// An empty folder would be lost in an archive or in version control.
fn keep_folders(mappings: &Mappings, draft: &mut Draft) {
    let mut folders = mappings.replaced_folders();
    folders.sort_unstable();
    let bom = if draft.game() == Game::Hoi4 { "" } else { BOM };
    for folder in folders.into_iter().rev() {
        if !draft.has_files_in(folder) {
            draft.add(format!("{folder}/00_empty.txt"), format!("{bom}# The base game's files here are hidden.\n"));
        }
    }
}
