//! A recipe that starts from a finished map: a built package, or a game's mod.

use marchland_package::Map;
use marchland_package::words::{counted, grouped};
use marchland_recipe::Result;

use super::Suggestion;
use super::draft::{RecipeText, quoted};
use crate::cut::shipped::keeps_faults;
use crate::host::Blob;
use crate::sources::package::{checked_image, open};

/// A commented recipe that starts from the package of these files, unless it is damaged.
///
/// `path` is that of the package's folder, as the recipe is to name it, and `ledger` the name of the recipe's ledger.
pub fn suggest_for_package(files: &Blob, path: &str, ledger: &str) -> Result<Suggestion> {
    let package = open(files)?;
    checked_image(&package, keeps_faults(&package))?;
    let manifest = &package.map.manifest;
    let (count, grid) = (package.map.locations.len(), &manifest.grid);
    let size = format!("{} on {} × {} pixels", counted(count, "location"), grid.width, grid.height);
    let mut draft = RecipeText::new("package", format!("a built map of {size}"));
    draft.explain(
        "",
        "As it stands, this recipe gives that map again, in this release and every later one. Change it with \
         [[places]], [[edits]] and [[overrides]], or in `marchland view`. The seed, the counts and the grid are fixed.",
    );
    draft.explain(
        "",
        &format!(
            "The map's keys and serials are kept. So that those which were retired earlier never go to another place, copy \
             the old recipe's ledger to {ledger}, beside this file, before the first build."
        ),
    );
    draft.set("cut", format!("method = \"{}\"    # as it was cut", manifest.method));
    draft.explain("sources.package", "A copy, which no build replaces. Keep it in version control with this file.");
    draft.set("sources.package", format!("path = {}", quoted(path)));
    Ok(draft.finish())
}

/// A commented recipe that starts from a mod of some `game`, whose folder it is to name as `path`.
pub fn suggest_for_mod(map: &Map, game: &str, path: &str) -> Suggestion {
    let land = map.locations.iter().filter(|location| location.is_land()).count();
    let (water, grid) = (map.locations.len() - land, &map.manifest.grid);
    let land = counted(land, "province");
    let size = format!("{land} on land and {} on water, on {} × {} pixels", grouped(water), grid.width, grid.height);
    let mut draft = RecipeText::new("mod", format!("a mod for {game}, with {size}"));
    draft.explain(
        "",
        "As it stands, this recipe gives the mod's map as it is. Change that in `marchland view`, or add [[edits]] and \
         [[overrides]] below. `marchland apply` writes them into the mod, and takes them out of this file.",
    );
    draft.set("cut", "method = \"painted\"");
    draft.explain("sources.mod", "It is read anew for each build.");
    draft.set("sources.mod", format!("path = {}", quoted(path)));
    draft.finish()
}
