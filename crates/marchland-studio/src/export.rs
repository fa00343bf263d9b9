//! What can be downloaded, each as a zip.

use marchland_export::{Format, Options};
use marchland_mods::{Game, RECORD};
use marchland_package::Package;
use marchland_recipe::{Error, Result};
use serde::Serialize;

use crate::archive::{self, Member};
use crate::project::{Project, stem};
use crate::workspace::{OpenRecipe, Workspace, lock};

/// What to tell the user of a download.
#[derive(Debug, Default, Serialize)]
pub(crate) struct Receipt {
    /// For the zip, and the one folder in it.
    name: String,
    notes: Vec<String>,
    next_steps: Vec<String>,
}

/// All of a project, under the name of its recipe.
pub(crate) fn zip_project(project: &Project, recipe: &str) -> Result<(Receipt, Vec<u8>)> {
    let name = stem(recipe);
    Ok((Receipt { name: name.into(), ..Receipt::default() }, archive::pack(name, &project.0)?))
}

/// `target` is `package`, `geometry` for `json --geometry`, or one that `marchland export --to` takes.
pub(crate) fn zip(open: &OpenRecipe, target: &str) -> Result<(Receipt, Vec<u8>)> {
    let unbuilt = || Error::new("the recipe as it stands has no map").hint("mend it, or undo the last change");
    let package = open.current_package().ok_or_else(unbuilt)?;
    let mut receipt = Receipt { name: format!("{}-{target}", stem(&open.path)), ..Receipt::default() };
    let mut options = Options::default();
    options.geometry = target == "geometry";
    let shapes = |format| marchland_export::files(&package, format, &options).map_err(Error::new);
    let files = match target {
        "package" => package.to_files()?,
        "svg" => shapes(Format::Svg)?,
        "json" | "geometry" => shapes(Format::Json)?,
        "geojson" => shapes(Format::GeoJson)?,
        "topojson" => shapes(Format::TopoJson)?,
        "gltf" => shapes(Format::Gltf)?,
        "web" => marchland_view::files(&package).map_err(Error::new)?,
        "godot" => marchland_godot::files(&package)?,
        _ => game_mod(&open.workspace, &package, target, &mut receipt)?,
    };
    let zip = archive::pack(&receipt.name, files.iter().map(|(name, bytes)| (name, bytes)))?;
    Ok((receipt, zip))
}

/// The project keeps each mod's record, so that its provinces keep their numbers from one download to the next.
fn game_mod(workspace: &Workspace, package: &Package, target: &str, receipt: &mut Receipt) -> Result<Vec<Member>> {
    let game: Game =
        serde_json::from_value(target.into()).map_err(|_| Error::new(format!("`{target}` is no export")))?;
    let record_path = format!("exports/{target}/{RECORD}");
    let earlier = lock(&workspace.project).0.get(&record_path).cloned();
    let made = marchland_mods::in_memory(package, game, earlier.as_deref()).map_err(in_settings)?;
    workspace.save(&record_path, made.record.clone().into());
    (receipt.notes, receipt.next_steps) = (made.report.notes, made.report.next_steps);
    let files = made.files.into_iter().map(|(path, file)| (path, file.bytes().to_vec()));
    Ok(files.chain([(RECORD.into(), made.record.into())]).collect())
}

/// The program would advise its flags.
fn in_settings(error: marchland_mods::Error) -> Error {
    let marchland_mods::Error::DoesNotFit { game, causes, settings } = &error else { return Error::new(error) };
    let settings: Vec<String> =
        settings.iter().map(|setting| format!("`{}`", setting.replacen('=', " = ", 1))).collect();
    let advice = format!("under Project, set {}", settings.join(" and "));
    Error::new(format!("this map does not fit {game}: {}", causes.join("; "))).hint(format!(
        "{advice}. That cuts the map anew, and some edits may no longer apply, so download the project first"
    ))
}
