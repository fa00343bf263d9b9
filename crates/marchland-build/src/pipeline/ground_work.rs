//! From the sources to the layers. What the cache has of the layers is neither read nor drawn again.
//!
//! A warm build skips the sources that only the layers need. So that it cannot differ from a cold one, all that is
//! learnt from those is kept with the layers, as [`Findings`], and a cold build forgets the sources themselves.

use marchland_map::Method;
use serde::{Deserialize, Serialize};

use crate::cache::Cache;
use crate::cut::{self, Board};
use crate::error::Result;
use crate::layers::{self, Layers};
use crate::progress::Progress;
use crate::recipe::Settings;
use crate::sources::{Frame, Role, Shelf, Sources};

pub(super) struct GroundWork {
    pub sources: Sources,
    pub layers: Layers,
    /// A painted map's board, which comes before the layers since it says where the land is.
    pub painted: Option<Board>,
}

/// What reading every source has shown, beside the layers.
#[derive(Serialize, Deserialize)]
struct Findings {
    warnings: Vec<String>,
    is_invented: bool,
    frame: Option<Frame>,
    painted: Option<Board>,
}

impl GroundWork {
    pub fn lay(shelf: &Shelf, cache: &Cache, settings: &Settings, progress: &mut Progress) -> Result<Self> {
        layers::check(settings)?;
        let recalled = cache.read("findings").and_then(|findings| Some((findings, Layers::recall(cache)?)));
        let (mut sources, layers, findings) = match recalled {
            Some((findings, layers)) => {
                (read_the_rest(shelf, &findings, &layers, settings, progress)?, layers, findings)
            }
            None => {
                let (sources, layers, findings) = read_and_draw(shelf, settings, progress)?;
                layers.remember(cache);
                cache.write("findings", &findings);
                (sources, layers, findings)
            }
        };
        sources.is_invented = findings.is_invented;
        for warning in layers::towns_in_water(&sources, &layers, settings) {
            progress.warn(warning);
        }
        Ok(Self { sources, layers, painted: findings.painted })
    }
}

/// The sources that later stages need.
fn read_the_rest(
    shelf: &Shelf,
    findings: &Findings,
    layers: &Layers,
    settings: &Settings,
    progress: &mut Progress,
) -> Result<Sources> {
    let mut sources = Sources::default();
    shelf.read(
        |role| !role.is_only_a_layer(),
        Some(layers::need_of(&layers.grid, settings)),
        findings.frame,
        &mut sources,
    )?;
    sources.settle(&layers.grid);
    sources.forget_layers();
    warn(progress, &findings.warnings);
    progress.stage("layers");
    Ok(sources)
}

fn read_and_draw(shelf: &Shelf, settings: &Settings, progress: &mut Progress) -> Result<(Sources, Layers, Findings)> {
    let (plan, cut) = (settings.grid.get_ref(), settings.cut.get_ref());
    let mut sources = Sources::default();

    // The source that is cut may set the grid, which says what is needed of the rest. Embedded shapes within given
    // bounds do not, so they are read side by side with the rest.
    let sets_grid = plan.bounds.is_none() || plan.is_flat() || !shelf.is_embedded(cut.role());
    let is_first = |role: Role| sets_grid && role == cut.role();
    let frame = match plan.is_flat() {
        true => Some(shelf.read_and_frame(cut.role(), &mut sources)?),
        false => shelf.read(is_first, None, None, &mut sources).map(|()| None)?,
    };
    if let Some(picture) = sources.pictures(cut.role()).next().filter(|_| cut.method == Method::Merge) {
        return Err(picture.error("is an image, and the method `merge` needs shapes").hint("use the method `painted`"));
    }
    let grid = plan.lay_out(&sources, cut.role(), frame).map_err(|error| error.at(settings.grid.span()))?;
    shelf.read(|role| !is_first(role), Some(layers::need_of(&grid, settings)), frame, &mut sources)?;
    plan.check_pictures(&sources, cut.role(), frame)?;
    sources.settle(&grid);
    let mut warnings = std::mem::take(&mut sources.warnings);
    warn(progress, &warnings);

    progress.stage("layers");
    let mut of_painting = Vec::new();
    let mut painted = match cut.method {
        Method::Painted => Some(cut::painted::import(&sources, &grid, settings, &mut of_painting)?),
        _ => None,
    };
    warn(progress, &of_painting);
    warnings.append(&mut of_painting);
    let layers = Layers::draw(&sources, grid, painted.as_ref().map(Board::surface), settings);
    if let Some(board) = &mut painted {
        cut::painted::divide_background(board, &sources, &layers, settings, progress)?;
    }

    let is_drawn = [Role::Land, Role::Units].into_iter().any(|role| sources.pictures(role).next().is_some());
    let is_invented = is_drawn || plan.is_flat() || !sources.names.is_empty();
    sources.forget_layers();
    Ok((sources, layers, Findings { warnings, is_invented, frame, painted }))
}

fn warn(progress: &mut Progress, warnings: &[String]) {
    for warning in warnings {
        progress.warn(warning.clone());
    }
}
