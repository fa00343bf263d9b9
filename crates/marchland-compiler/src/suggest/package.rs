//! A recipe that starts from a built package.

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
    let size = format!("{count} locations on {} × {} pixels", grid.width, grid.height);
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
