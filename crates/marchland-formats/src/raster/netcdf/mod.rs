//! NetCDF, classic or version 4, by the CF conventions.

mod filters;
mod mapping;
mod scope;
mod time;

use std::collections::BTreeSet;
use std::ops::Range;
use std::path::Path;

use filters::refusal;
use netcdf_reader::{NcFile, NcOpenOptions, NcSliceInfo, NcSliceInfoElem, NcType, NcVariable};
use scope::{Scope, Variable};

use super::reduce::Area;
use super::{Layout, load, metres_per};
use crate::crs::Crs;
use crate::error::{Fault, quote};
use crate::{Data, File, Options, Read};

const REGRID: &str = "regrid it, as with `cdo remapbil,global_0.1 in.nc out.nc`";

pub(crate) fn read(file: &File, options: &Options) -> Result<Read, Fault> {
    read_grid(&NcFile::from_bytes_with_options(&file.bytes, settings()).map_err(refusal)?, options)
}

pub(crate) fn read_path(path: &Path, options: &Options) -> Result<Read, Fault> {
    read_grid(&NcFile::open_with_options(path, settings()).map_err(refusal)?, options)
}

fn settings() -> NcOpenOptions {
    NcOpenOptions {
        // A row of chunks that does not fit the library's cache is unpacked again for every band of rows.
        chunk_cache_bytes: 512 << 20,
        filter_registry: Some(filters::registry()),
        ..NcOpenOptions::default()
    }
}

fn read_grid(file: &NcFile, options: &Options) -> Result<Read, Fault> {
    let grid = Grid::choose(file, options)?;
    let slices = time::slices(&grid, options)?;
    let crs = Crs::choose(options, || grid.crs())?;
    let raster = load(grid.layout(&crs, options)?, &crs, options, |plan| {
        plan.read(1, None, |area, cells| {
            let mut values = grid.values(slices.before, area)?;
            if let Some((after, share)) = slices.after {
                let pairs = values.iter_mut().zip(grid.values(after, area)?);
                for (value, later) in pairs {
                    *value += (later - *value) * share;
                }
            }
            cells.extend(values.into_iter().map(|value| value as f32));
            Ok(())
        })
    })?;
    Ok(Read { data: Data::Raster(raster), warnings: slices.warning.into_iter().collect() })
}

/// A variable that lies on a map.
struct Grid<'a> {
    scope: Scope<'a>,
    variable: &'a NcVariable,
    /// Its name, after those of its groups.
    path: String,
    /// Which of its dimensions run east and north.
    axes: [usize; 2],
}

impl<'a> Grid<'a> {
    fn choose(file: &'a NcFile, options: &Options) -> Result<Self, Fault> {
        let mut grids: Vec<Self> = Scope::all(file)?.iter().flat_map(Self::all_in).collect();
        // A variable in a group may be asked for by its path or, if no other has it, by its name alone.
        let layer = options.layer.as_deref().map(|layer| layer.trim_start_matches('/'));
        let namesakes: Vec<&Self> = grids.iter().filter(|grid| Some(grid.variable.name()) == layer).collect();
        let layer = if let [only] = namesakes[..] { Some(only.path.clone()) } else { layer.map(str::to_owned) };
        if grids.is_empty() {
            return Err(Fault::new(
                "none of its variables has axes that are named for longitude and latitude, or for x and y; open it \
                 in QGIS, and export it as a GeoTIFF",
            ));
        }
        let paths: Vec<&str> = grids.iter().map(|grid| grid.path.as_str()).collect();
        let index = Options { layer, ..Options::default() }.choose_layer("gridded variable", &paths)?;
        Ok(grids.swap_remove(index))
    }

    fn all_in(scope: &Scope<'a>) -> Vec<Self> {
        let on_map = |Variable { header, path }: Variable<'a>| {
            let find =
                |axis| header.dimensions.iter().position(|dimension| axis_of(scope, &dimension.name) == Some(axis));
            Some(Self { axes: [find(0)?, find(1)?], scope: scope.clone(), variable: header, path })
        };
        // A projected grid may carry each cell's longitude and latitude as well.
        let labels: Vec<String> = scope.own().filter_map(|variable| text(variable.header, "coordinates")).collect();
        let labels: BTreeSet<&str> = labels.iter().flat_map(|names| names.split_whitespace()).collect();
        scope.own().filter(|variable| !labels.contains(variable.header.name())).filter_map(on_map).collect()
    }

    fn layout(&self, crs: &Crs, options: &Options) -> Result<Layout, Fault> {
        let dimensions = self.axes.map(|axis| &self.variable.dimensions[axis]);
        let [width, height] = dimensions.map(|dimension| dimension.size as usize);
        let [Some(across), Some(down)] = dimensions.map(|dimension| self.scope.coordinates(&dimension.name)) else {
            let bounds = options.bounds.ok_or_else(|| Fault::new("its axes have no coordinates; give its `bounds`"))?;
            return Ok(Layout::within(bounds, width, height));
        };
        let ([x, step_x], [y, step_y]) = (self.spacing(&across, crs)?, self.spacing(&down, crs)?);
        Ok(Layout { width, height, origin: [x, y], step: [step_x, step_y], turn: None })
    }

    /// The outer edge of an axis's first cell, and the step. Its coordinates are the cells' middles.
    fn spacing(&self, axis: &Variable, crs: &Crs) -> Result<[f64; 2], Fault> {
        let middles = self.scope.all_values(axis)?;
        let uneven = || Fault::new(format!("its axis {} is not evenly spaced; {REGRID}", quote(&axis.path)));
        let [first, .., last] = middles[..] else { return Err(uneven()) };
        let step = (last - first) / (middles.len() - 1) as f64;
        let is_even = |(index, middle): (usize, &f64)| (first + step * index as f64 - middle).abs() < step.abs() / 4.0;
        let unit = metres_per_unit(axis.header).zip(crs.metres_per_unit()).map_or(1.0, |(own, system)| own / system);
        middles.iter().enumerate().all(is_even).then_some([(first - step / 2.0) * unit, step * unit]).ok_or_else(uneven)
    }

    fn crs(&self) -> Result<Crs, Fault> {
        let axis = self.scope.coordinates(&self.variable.dimensions[self.axes[0]].name).map(|axis| axis.header);
        let unit = axis.and_then(metres_per_unit);
        // The long form is `mapping: x y`.
        let name = text(self.variable, "grid_mapping").unwrap_or_default();
        if let Some(found) = self.scope.find(name.split(':').next().unwrap_or_default()) {
            return mapping::crs(found.header, unit.unwrap_or(1.0));
        }
        let is_a_grid = |name| self.scope.find(name).is_some_and(|label| label.header.dimensions.len() > 1);
        let is_in_degrees = axis.and_then(|axis| text(axis, "units")).is_some_and(|unit| unit.starts_with("degree"));
        let labels = text(self.variable, "coordinates").unwrap_or_default();
        if unit.is_some() || (!is_in_degrees && labels.split_whitespace().any(is_a_grid)) {
            return Err(Fault::new(format!(
                "its axes are not in degrees, and it has no grid mapping; set `crs`, or {REGRID}"
            )));
        }
        Ok(Crs::Undeclared("the file names no coordinate system"))
    }

    /// An area's values at one step of time, row by row, with NaN for no data.
    fn values(&self, time: usize, Area { columns, rows }: &Area) -> Result<Vec<f64>, Fault> {
        let slice =
            |cells: &Range<usize>| NcSliceInfoElem::Slice { start: cells.start as u64, end: cells.end as u64, step: 1 };
        let selections = self.variable.dimensions.iter().enumerate().map(|(index, dimension)| match index {
            _ if index == self.axes[0] => slice(columns),
            _ if index == self.axes[1] => slice(rows),
            _ => NcSliceInfoElem::Index(if dimension.size > 1 { time as u64 } else { 0 }),
        });
        let selection = NcSliceInfo { selections: selections.collect() };
        let stored = self.scope.file.read_variable_slice_masked(&self.path, &selection).map_err(refusal)?;
        let stored = if self.axes[0] < self.axes[1] { stored.reversed_axes() } else { stored };
        if stored.len() != columns.len() * rows.len() {
            return Err(Fault::damaged("a variable is smaller than its axes"));
        }
        let number = |name| self.variable.attribute(name).and_then(|attribute| attribute.value.as_f64());
        // Lengths come out in metres, whatever unit the file declares; other measures stay as they are.
        let unit = metres_per_unit(self.variable).unwrap_or(1.0);
        let unit = if text(self.variable, "positive").is_some_and(|way| way == "down") { -unit } else { unit };
        let (scale, offset) =
            (number("scale_factor").unwrap_or(1.0) * unit, number("add_offset").unwrap_or(0.0) * unit);
        let unwritten = default_fill(&self.variable.dtype).filter(|_| number("_FillValue").is_none());
        Ok(stored
            .iter()
            .map(|&value| if Some(value) == unwritten { f64::NAN } else { value * scale + offset })
            .collect())
    }
}

/// What stands in a cell that was never written, if the variable names no fill value.
fn default_fill(kind: &NcType) -> Option<f64> {
    match kind {
        NcType::Short => Some(-32_767.0),
        NcType::UShort => Some(65_535.0),
        NcType::Int => Some(-2_147_483_647.0),
        NcType::Float | NcType::Double => Some(9.969_209_968_386_869e36),
        _ => None,
    }
}

/// 0 for a dimension that runs east, and 1 for one that runs north.
fn axis_of(scope: &Scope, dimension: &str) -> Option<usize> {
    let axis = scope.coordinates(dimension).map(|axis| axis.header);
    let attributes = ["units", "standard_name", "axis"].map(|name| text(axis?, name));
    let mut clues = attributes.into_iter().flatten().chain([dimension.to_owned()]);
    clues.find_map(|clue| match clue.to_lowercase().as_str() {
        "degrees_east" | "degree_east" | "longitude" | "lon" | "long" | "x" | "projection_x_coordinate" => Some(0),
        "degrees_north" | "degree_north" | "latitude" | "lat" | "y" | "projection_y_coordinate" => Some(1),
        _ => None,
    })
}

fn metres_per_unit(variable: &NcVariable) -> Option<f64> {
    metres_per(&text(variable, "units")?)
}

fn text(variable: &NcVariable, attribute: &str) -> Option<String> {
    Some(variable.attribute(attribute)?.value.as_string()?.trim_matches([' ', '\0']).to_owned())
}
