//! From the sources to the layers. What the cache has of the layers is neither read nor drawn again.

use marchland_geo::Grid;
use marchland_map::Method;

use crate::cache::Cache;
use crate::cut::{self, Board};
use crate::error::Result;
use crate::layers::{self, Layers};
use crate::progress::Progress;
use crate::recipe::Settings;
use crate::sources::{Role, Shelf, Sources};

pub(super) struct GroundWork {
    pub sources: Sources,
    pub layers: Layers,
    /// A painted map's board, which comes before the layers since it says where the land is.
    pub painted: Option<Board>,
}

impl GroundWork {
    pub fn lay(shelf: &Shelf, cache: &Cache, settings: &Settings, progress: &mut Progress) -> Result<Self> {
        let is_painted = settings.cut.get_ref().method == Method::Painted;
        let recalled =
            cache.read::<Vec<String>>("warnings").and_then(|warnings| Some((warnings, Layers::recall(cache)?)));
        let is_needed = |role: Role| recalled.is_none() || !role.is_only_a_layer() || is_painted && role == Role::Land;
        let (mut sources, grid) = read(shelf, is_needed, settings)?;
        let warnings = recalled.as_ref().map_or(&sources.warnings, |(warnings, _)| warnings);
        warnings.iter().for_each(|warning| progress.warn(warning.clone()));

        progress.stage("layers");
        let painted = is_painted.then(|| cut::painted::import(&sources, &grid, settings, progress)).transpose()?;
        let layers = recalled.map(|(_, layers)| layers).unwrap_or_else(|| {
            let layers = Layers::draw(&sources, grid, painted.as_ref().map(Board::surface), settings);
            layers.remember(cache);
            cache.write("warnings", &sources.warnings);
            layers
        });
        sources.drop_rasters();
        layers::towns_in_water(&sources, &layers, settings).into_iter().for_each(|warning| progress.warn(warning));
        Ok(Self { sources, layers, painted })
    }
}

/// Where the source that is cut sets the grid, it must be read first: the grid says what is needed of the rest.
fn read(shelf: &Shelf, is_needed: impl Fn(Role) -> bool + Sync, settings: &Settings) -> Result<(Sources, Grid)> {
    let (plan, cut, mut sources) = (settings.grid.get_ref(), settings.cut.get_ref(), Sources::default());
    let first = (plan.bounds.is_none() || plan.is_flat() || shelf.has_image(cut.role())).then(|| cut.role());
    shelf.read(|role| Some(role) == first, None, &mut sources)?;
    if let Some(picture) = sources.pictures(cut.role()).next().filter(|_| cut.method == Method::Merge) {
        return Err(picture.error("is an image, and the method `merge` needs shapes").hint("use the method `painted`"));
    }
    let grid = plan.lay_out(&sources, cut.role()).map_err(|error| error.at(settings.grid.span()))?;
    shelf.read(|role| Some(role) != first && is_needed(role), Some(layers::need_of(&grid, settings)), &mut sources)?;
    plan.check_pictures(&sources, cut.role())?;
    sources.settle(&grid);
    Ok((sources, grid))
}
