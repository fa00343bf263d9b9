//! Noticing that a map is about to be numbered afresh because its ledger has been lost or left behind.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use marchland_compiler::{Event, Ledger};
use marchland_package::words::counted;
use marchland_package::{Location, Package};
use marchland_recipe::{Error, Result};

use crate::progress::Progress;

/// Two maps are one cut, but for some edits, if this share of the locations have their points in common.
const SAME_CUT: f64 = 0.9;
/// A ledger has seen a map if it has a home in this share of the locations.
const SEEN: f64 = 0.99;
/// With this share in common, two may be one map under other settings, which is worth a warning.
const AKIN: f64 = 0.5;

const SUFFIX: &str = ".ledger.csv";
const AFRESH: &str = "to number it afresh, pass --force";

/// Refuses to replace a package with the same map under other serials, where the ledger does not know the package's.
pub(crate) fn compare_with_package(
    new: &Package,
    ledger: &Ledger,
    path: &Path,
    out: &Path,
    progress: &Progress,
) -> Result<()> {
    let Ok(old) = Package::open(out) else { return Ok(()) };
    let spot = |location: &Location| location.point().map(f64::to_bits);
    let by_spot: BTreeMap<_, &Location> = new.map.locations.iter().map(|it| (spot(it), it)).collect();
    let by_key: BTreeMap<&str, &Location> = new.map.locations.iter().map(|it| (it.key.as_str(), it)).collect();
    let successor = |was: &Location| by_key.get(was.key.as_str()).or_else(|| by_spot.get(&spot(was)));

    let old_rows = || old.map.locations.iter();
    let is_renumbered =
        |was: &&Location| successor(was).is_some_and(|is| is.serial != was.serial) && !ledger.knows(was);
    let count = old_rows().filter(is_renumbered).count();
    let share = |is_such: &dyn Fn(&Location) -> bool| {
        old_rows().filter(|it| is_such(it)).count() as f64 / old_rows().len() as f64
    };
    let state = if path.exists() { "does not know them" } else { "is missing" };
    let message = format!(
        "{} of {} would get other serials, since the ledger {} {state}",
        counted(count, "location"),
        out.display(),
        path.display()
    );
    if count > 0 && share(&|was| by_spot.contains_key(&spot(was))) >= SAME_CUT {
        let hint = format!("restore the ledger, or rename it if the recipe has been renamed; {AFRESH}");
        return Err(Error::new(message).hint(hint));
    }
    if count > 0 && share(&|was| successor(was).is_some()) >= AKIN {
        progress.report(Event::Warning(&message.replace("would get", "get")));
    }
    Ok(())
}

/// The names of the ledgers beside one that have no recipe.
fn strays_beside(path: &Path) -> BTreeSet<String> {
    let folder = path.parent().filter(|folder| folder.is_dir()).unwrap_or(Path::new("."));
    let names = fs::read_dir(folder).into_iter().flatten().flatten().filter_map(|it| it.file_name().into_string().ok());
    let has_no_recipe = |stem: &str| !path.with_file_name(format!("{stem}.toml")).exists();
    names.filter(|name| name.strip_suffix(SUFFIX).is_some_and(has_no_recipe)).collect()
}

/// For a recipe that has no ledger yet at `path`: refuses to go on if one beside it has lost its recipe, and has this
/// map under other serials. `new` is none if the recipe could not be built, for which that ledger may be the cause.
pub(crate) fn look_for_strays(new: Option<&Package>, path: &Path, progress: &Progress) -> Result<()> {
    for name in strays_beside(path) {
        let Some(stray) = fs::read(path.with_file_name(&name)).ok().and_then(|text| Ledger::from_csv(&text).ok())
        else {
            continue;
        };
        let message = format!("there is no ledger {}, but {name} has no recipe", path.display());
        let hint = "if the recipe has been renamed, give that ledger the new name too";
        let would_renumber = new.is_some_and(|new| !new.map.locations.iter().all(|location| stray.knows(location)));
        match new.map_or(1.0, |new| stray.coverage(new)) {
            SEEN.. if would_renumber => {
                let error = Error::new(format!("{message}, and knows this map under other serials"));
                return Err(error.hint(format!("{hint}; {AFRESH}")));
            }
            AKIN.. => progress.report(Event::Warning(&format!("{message}; {hint}, over any new one"))),
            _ => {}
        }
    }
    Ok(())
}
