//! The layers under a package, as far as its files tell them: the heights and rivers, and each location's types.

use std::collections::BTreeSet;
use std::sync::Arc;

use marchland_geo::draw::Window;
use marchland_geo::{Grid, Raster, Runs};
use marchland_package::{Kind, Location, Map, Package};
use marchland_recipe::Result;
use marchland_recipe::tables::ReliefSettings;

use super::politics::{Country, State};
use super::{Canvas, ClassId, Classes, DiscreteLayers, Layers, Politics, Scale, ridges};
use crate::sources::package::damaged;

pub(crate) fn draw(
    package: &Package,
    image: &Arc<Runs<u32>>,
    canvas: &Canvas,
    relief: &ReliefSettings,
) -> Result<Layers> {
    let (map, grid, survey) = (&package.map, &canvas.grid, &canvas.survey);
    let rivers = package.rivers().map_err(damaged)?;
    if rivers.iter().flat_map(|river| &river.pixels).any(|&[x, y]| x >= grid.width || y >= grid.height) {
        return Err(damaged("rivers.json has a river that is off the map"));
    }
    // A merged map has no locations for its sea.
    let has_water = map.locations.iter().any(|location| !location.is_land());
    let kind = |id: u32, is_on_map: bool| {
        map.location(id).map(|location| location.kind).or((is_on_map && !has_water).then_some(Kind::Sea))
    };
    let surface = image.zip(&Window::of(grid).mask(), kind);

    let levels = package.heights().map_err(damaged)?;
    let levels = levels.map(|levels| if levels.size() == survey.size() { levels } else { levels.interpolated(survey) });
    let heights = levels.as_ref().map(|levels| without_sea(levels, &surface));
    let has_depths = |levels: &Raster<f32>| {
        let is_sea = surface.map(|kind| kind == Some(Kind::Sea)).resized(levels.size());
        is_sea.iter().any(|(y, xs, is_sea)| is_sea && xs.into_iter().any(|x| levels[[x, y]] < 0.0))
    };
    let cells = image.resized(survey.size());
    let discrete = DiscreteLayers {
        grid: grid.clone(),
        survey: survey.clone(),
        scale: Scale::of(grid),
        politics: politics(map, image),
        realms: None,
        rivers,
        routes: Vec::new(),
        climate: classes(map, &cells, survey, |location| &location.climate),
        cover: Classes::unknown(survey),
        vegetation: classes(map, &cells, survey, |location| &location.vegetation),
        terrain: classes(map, &cells, survey, |location| &location.terrain),
        is_drawn: grid.projection().is_none(),
        surface: surface.clone(),
        navigable: Vec::new(),
        settlements: Vec::new(),
        tongues: Default::default(),
    };
    Ok(Layers {
        ridges: heights.as_ref().map(|heights| ridges(heights, survey, *relief.surroundings_km)),
        heights,
        depths: levels.filter(has_depths).map(|levels| levels.map(|metres| metres.min(0.0))),
        farmland: None,
        density: None,
        discrete,
    })
}

/// `heights.png` has the sea's bed too, where a source of heights has nothing.
fn without_sea(levels: &Raster<f32>, surface: &Runs<Option<Kind>>) -> Raster<f32> {
    let surface = surface.resized(levels.size());
    Raster::from_rows(levels.size(), |y, row| {
        row.copy_from_slice(levels.row(y));
        for x in surface.row(y).iter().filter(|&(_, kind)| kind == Some(Kind::Sea)).flat_map(|(xs, _)| xs) {
            if row[x as usize] <= 0.0 {
                row[x as usize] = f32::NAN;
            }
        }
    })
}

/// A country, with one state of the same number, for each owner within each of today's countries.
fn politics(map: &Map, image: &Runs<u32>) -> Politics {
    let pairs = map.locations.iter().map(|location| (location.country.as_str(), location.owner.as_str()));
    let distinct: Vec<(&str, &str)> = pairs.clone().chain([("", "")]).collect::<BTreeSet<_>>().into_iter().collect();
    let mut numbers = vec![0];
    numbers.extend(pairs.map(|pair| distinct.partition_point(|&other| other < pair) as u32));
    let country = |&(code, name): &(&str, &str)| Country { code: code.into(), name: name.into(), ..Country::default() };
    Politics {
        countries: distinct.iter().map(country).collect(),
        states: (0..distinct.len() as u32).map(|country| State { country, ..State::default() }).collect(),
        image: image.map(|id| numbers[id as usize]),
        districts: None,
    }
}

/// Each cell has the type of its location.
fn classes(map: &Map, cells: &Runs<u32>, survey: &Grid, column: fn(&Location) -> &str) -> Classes {
    let mut classes = Classes::unknown(survey);
    let mut ids = vec![0];
    for location in &map.locations {
        // Overrides may have given more types than a layer can number.
        let is_full = classes.names.len() > ClassId::MAX.into();
        ids.push(if is_full { 0 } else { classes.id(column(location)) });
    }
    classes.lay(&cells.map(|id| ids[id as usize]));
    classes
}
