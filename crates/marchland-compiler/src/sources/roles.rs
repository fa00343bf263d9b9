//! What each role takes from a source.

use std::sync::Arc;

use marchland_formats::{Data, Geometry};
use marchland_geo::{Point, parallel};
use marchland_recipe::Result;
use marchland_recipe::tables::Role;

use super::features::*;
use super::open::Opened;
use super::{Contents, Picture, UnitTable, definitions, name_tables, series, town_table};

/// How many years a country's first and last totals stand for.
const TOTALS_REACH: f64 = 10.0;

pub(super) fn take(mut opened: Opened, warnings: &mut Vec<String>) -> Result<Contents> {
    warnings.append(&mut opened.warnings);
    let is_of_the_earth = opened.source.is_embedded() && !opened.is_table().unwrap_or(false);
    if opened.is_flat && (is_of_the_earth || matches!(opened.data, Data::Raster(_))) {
        let hint =
            "a flat grid takes images, tables and plain shapes; choose another `grid.projection`, or remove the source";
        return Err(opened.error("lies on the globe, and the grid is flat").hint(hint));
    }
    let year = opened.plan.years[0];
    let mut own = Contents::default();
    match opened.role {
        _ if matches!(opened.data, Data::Image(_)) => {
            own.pictures = vec![Arc::new(Picture::of(opened, warnings)?)].into()
        }
        _ if opened.source.sea_level.is_some() => {
            return Err(opened.error("has a `sea_level`, which only an image can have").hint("remove that key"));
        }
        Role::Borders => return Err(opened.error("must be an image of lines").hint("give shapes the role `units`")),
        Role::Package | Role::Mod => return Err(opened.error("must be a folder")),
        Role::Definitions => definitions::read(&opened, &mut own.definitions, warnings)?,
        Role::Names if opened.column("key")?.is_some() => own.keyed_names = name_tables::by_key(&opened)?.into(),
        Role::Names => own.names = name_tables::stock(&opened)?.into(),
        Role::Lands => own.lands = name_tables::lands(&opened, year, warnings)?.into(),
        Role::Chronicle => own.chronicle = name_tables::chronicle(&opened, year, warnings)?.into(),
        Role::Land => own.land = polygons(&mut opened, warnings)?.into_iter().flatten().collect(),
        Role::Glaciers => own.glaciers = polygons(&mut opened, warnings)?.into_iter().flatten().collect(),
        Role::Lakes => own.lakes = lakes(&mut opened, year, warnings)?.into(),
        Role::Seas => {
            let shapes = polygons(&mut opened, warnings)?;
            own.seas = expanses(&opened, shapes)?.into();
        }
        Role::Rivers => own.rivers = rivers(&mut opened, warnings)?.into(),
        Role::Routes => own.routes = lines(&mut opened, warnings)?.into_iter().flatten().collect(),
        Role::Ranges => own.ranges = shapes(&mut opened, "lines or polygons", as_outlines, warnings)?.concat().into(),
        Role::Elevation => own.elevation = vec![field(opened)?].into(),
        Role::Depth => own.depth = vec![field(opened)?].into(),
        Role::LandUse => own.land_use = vec![field(opened)?].into(),
        Role::Suitability => own.suitability = vec![field(opened)?].into(),
        Role::Density => own.density = vec![field(opened)?].into(),
        Role::Terrain => own.terrain = vec![classed(opened, warnings)?].into(),
        Role::Climate => own.climate = vec![classed(opened, warnings)?].into(),
        Role::Vegetation => own.cover = vec![classed(opened, warnings)?].into(),
        Role::Polities => own.polities = polities(&mut opened, warnings)?.into(),
        Role::Districts => {
            own.districts = polities(&mut opened, warnings)?.into_iter().filter(|it| it.stands_in(year)).collect();
        }
        Role::Units => {
            own.units = units(&mut opened, warnings)?.into();
            own.unit_tables = vec![Arc::new(UnitTable::of(opened, own.units.len()))].into();
        }
        Role::Cities => own.cities = town_table::read(&opened, year, warnings)?.into(),
        Role::PlaceNames => {
            own.named_points = town_table::read(&opened, year, warnings)?.into();
            let shapes = opened.take_geometries()?.into_iter().map(|shape| as_polygons(shape).unwrap_or_default());
            let expanses = expanses(&opened, shapes.collect())?;
            own.named_expanses = expanses.into_iter().filter(|expanse| !expanse.polygons.is_empty()).collect();
        }
        Role::CountryPopulation => own.totals = totals(&opened, year)?.into(),
    }
    Ok(own)
}

/// Without the reservoirs that are filled after the map's year.
fn lakes(opened: &mut Opened, year: i32, warnings: &mut Vec<String>) -> Result<Vec<Expanse>> {
    let filled_in = opened.numbers("year")?;
    let shapes = polygons(opened, warnings)?;
    let dated = expanses(opened, shapes)?.into_iter().zip(filled_in);
    Ok(dated.filter(|(_, filled_in)| filled_in.is_none_or(|it| it <= year.into())).map(|(lake, _)| lake).collect())
}

fn rivers(opened: &mut Opened, warnings: &mut Vec<String>) -> Result<Vec<RiverLine>> {
    let shapes = lines(opened, warnings)?;
    let mut rivers = Vec::new();
    for ((lines, name), rank) in shapes.into_iter().zip(opened.texts("name")?).zip(opened.numbers("rank")?) {
        let rank = rank.map(|rank| rank * opened.scale());
        rivers.extend(lines.into_iter().map(|points| RiverLine { name: name.into(), rank, points }));
    }
    Ok(rivers)
}

fn as_polygons(geometry: Geometry) -> Option<Vec<Polygon>> {
    if let Geometry::Polygons(polygons) = geometry { Some(polygons) } else { None }
}

fn as_outlines(geometry: Geometry) -> Option<Vec<Outline>> {
    match geometry {
        Geometry::None => None,
        Geometry::Points(points) => Some(points.into_iter().map(|point| Outline::Line(vec![point])).collect()),
        Geometry::Lines(lines) => Some(lines.into_iter().map(Outline::Line).collect()),
        Geometry::Polygons(polygons) => Some(polygons.into_iter().map(Outline::Area).collect()),
    }
}

fn polygons(opened: &mut Opened, warnings: &mut Vec<String>) -> Result<Vec<Vec<Polygon>>> {
    shapes(opened, "polygons", as_polygons, warnings)
}

fn lines(opened: &mut Opened, warnings: &mut Vec<String>) -> Result<Vec<Vec<Vec<Point>>>> {
    shapes(opened, "lines", |geometry| if let Geometry::Lines(lines) = geometry { Some(lines) } else { None }, warnings)
}

/// The shapes of one sort in each feature. Features of another sort come out empty, and are counted in a warning.
fn shapes<T>(
    opened: &mut Opened,
    sort: &str,
    pick: impl Fn(Geometry) -> Option<Vec<T>>,
    warnings: &mut Vec<String>,
) -> Result<Vec<Vec<T>>> {
    let geometries = opened.take_geometries()?;
    let is_own = opened.source.is_own();
    let is_tangled = parallel::each(&geometries, |geometry| is_own && geometry.is_tangled());
    let tangled: Vec<usize> = (0..geometries.len()).filter(|&row| is_tangled[row]).collect();
    let shapes: Vec<Vec<T>> = geometries.into_iter().map(|shape| pick(shape).unwrap_or_default()).collect();
    let skipped: Vec<usize> = (0..shapes.len()).filter(|&row| shapes[row].is_empty()).collect();
    if skipped.len() == shapes.len() && (!shapes.is_empty() || matches!(opened.role, Role::Land | Role::Units)) {
        return Err(opened.error(&format!("has no {sort}")));
    }
    let features = opened.features()?;
    for (rows, what) in [
        (&skipped, format!("skipped {} without {sort}", skipped.len())),
        (&tangled, format!("untangled {} with spikes or self-crossings", tangled.len())),
    ] {
        let first: Vec<_> = rows.iter().take(3).map(|&row| features.place_of(row)).collect();
        warnings.extend((!rows.is_empty()).then(|| format!("{}: {what}, first {}", opened.name, first.join(", "))));
    }
    Ok(shapes)
}

fn expanses(opened: &Opened, shapes: Vec<Vec<Polygon>>) -> Result<Vec<Expanse>> {
    let rows = shapes.into_iter().zip(opened.texts("name")?).zip(opened.texts("kind")?);
    Ok(rows.map(|((polygons, name), kind)| Expanse { name: name.into(), kind: kind.into(), polygons }).collect())
}

fn field(opened: Opened) -> Result<Field> {
    Ok(Field { scale: opened.scale(), is_own: opened.source.is_own(), raster: opened.into_raster()? })
}

fn classed(mut opened: Opened, warnings: &mut Vec<String>) -> Result<Classed> {
    let entries = opened.source.legend.iter();
    let legend: Vec<_> =
        entries.flat_map(|(name, numbers)| numbers.iter().map(|number| (number.0, name.clone()))).collect();
    if legend.is_empty() {
        return Err(opened
            .error("needs a `legend`")
            .hint("name its class numbers, as in `legend = { forest = [1, 2], desert = [3] }`"));
    }
    if matches!(opened.data, Data::Raster(_)) {
        refuse_blurred_numbers(&opened, &legend)?;
        return Ok(Classed { numbers: ClassNumbers::Raster(opened.into_raster()?), legend });
    }
    opened.require("class")?;
    let rows = polygons(&mut opened, warnings)?.into_iter().zip(opened.numbers("class")?);
    let shapes =
        rows.flat_map(|(polygons, class)| polygons.into_iter().filter_map(move |polygon| Some((polygon, class?))));
    Ok(Classed { numbers: ClassNumbers::Shapes(shapes.collect()), legend })
}

/// A raster's values have single precision, so past 16,777,216 neighbouring numbers are one.
fn refuse_blurred_numbers(opened: &Opened, legend: &[(f64, String)]) -> Result<()> {
    let mut sorted: Vec<_> = legend.iter().collect();
    sorted.sort_by(|a, b| a.0.total_cmp(&b.0));
    for ((low, low_name), (high, high_name)) in sorted.iter().zip(&sorted[1..]) {
        if low != high && *low as f32 == *high as f32 && low_name != high_name {
            let error =
                opened.error(&format!("is a raster, in which the classes {low} and {high} cannot be told apart"));
            return Err(error.hint("number its classes below 16,777,216"));
        }
    }
    Ok(())
}

fn units(opened: &mut Opened, warnings: &mut Vec<String>) -> Result<Vec<Unit>> {
    let shapes = polygons(opened, warnings)?;
    let (names, regions) = (opened.names()?, opened.texts("region")?);
    let (countries, country_names) = (opened.texts("country")?, opened.texts("country_name")?);
    // A column that merely has this name may hold anything.
    let is_named = opened.source.fields.contains_key("value");
    let values = if is_named { opened.numbers("value")? } else { vec![None; shapes.len()] };
    warnings.extend(opened.unknown_figures("value", &values).filter(|_| is_named));
    let is_dissolved = opened.source.fields.contains_key("territory");
    let territories = if is_dissolved { opened.texts("territory")? } else { vec![""; shapes.len()] };
    let unit = |(row, polygons): (usize, _)| Unit {
        name: names[row].into(),
        country: countries[row].trim().into(),
        country_name: country_names[row].trim().into(),
        region: regions[row].trim().into(),
        territory: territories[row].trim().into(),
        value: values[row].unwrap_or(0.0).max(0.0),
        polygons,
        row,
    };
    Ok(shapes.into_iter().enumerate().map(unit).filter(|unit| !unit.polygons.is_empty()).collect())
}

fn polities(opened: &mut Opened, warnings: &mut Vec<String>) -> Result<Vec<Polity>> {
    opened.require("name")?;
    let shapes = polygons(opened, warnings)?;
    let (names, from, to) = (opened.texts("name")?, opened.numbers("from")?, opened.numbers("to")?);
    Ok(shapes
        .into_iter()
        .enumerate()
        .map(|(row, polygons)| Polity { name: names[row].into(), years: [from[row], to[row]], polygons })
        .collect())
}

fn totals(opened: &Opened, year: i32) -> Result<Vec<CountryTotal>> {
    opened.require("name").or_else(|_| opened.require("country"))?;
    let (codes, names, subregions) = (opened.texts("country")?, opened.texts("name")?, opened.texts("subregion")?);
    let people: Vec<(usize, Option<f64>)> = match series::read(opened, |row| (codes[row], names[row]))? {
        Some(countries) => {
            countries.into_iter().map(|(row, series)| (row, series.at(year.into(), TOTALS_REACH, f64::MAX))).collect()
        }
        None => {
            opened.require("subregion").or_else(|_| opened.require("population"))?;
            let scaled =
                |people: Option<f64>| people.filter(|&people| people >= 0.0).map(|people| people * opened.scale());
            opened.numbers("population")?.into_iter().map(scaled).enumerate().collect()
        }
    };
    let total = |(row, people): (usize, _)| {
        let code = opened.source.aliases.get(names[row]).map_or(codes[row], String::as_str).trim().into();
        CountryTotal { code, name: names[row].into(), subregion: subregions[row].into(), people }
    };
    Ok(people.into_iter().map(total).collect())
}
