//! From a source's table to its data, with its fields looked up.

use marchland_formats::{Data, Features, Geometry, Options, Plane, Raster};
use marchland_geo::Point;
use marchland_recipe::tables::{Role, Source};
use marchland_recipe::{Error, Result};

use super::selection::{Matches, filter};
use super::{Basis, Frame, Need, SourcePlan, series};

/// A source that has been read.
pub(super) struct Opened<'a> {
    pub plan: &'a SourcePlan<'a>,
    pub name: &'a str,
    pub source: &'a Source,
    pub role: Role,
    /// Whether points are positions in an image, and not on the globe.
    pub is_flat: bool,
    /// On a flat grid: what carries a table's points into it, unless they are its columns and rows already.
    frame: Option<Frame>,
    pub data: Data,
    pub warnings: Vec<String>,
    matches: Matches,
}

const NUMBER_FIELDS: [&str; 10] = ["km", "lon", "lat", "population", "year", "from", "to", "rank", "class", "value"];

/// The columns of a table that has no header by its nature: definitions, and a plain list of names.
fn headless(source: &Source, role: Role) -> Option<Vec<String>> {
    let is_list = source.path.as_ref().is_some_and(|path| path.get_ref().to_lowercase().ends_with(".txt"));
    match role {
        Role::Definitions => Some((1..=super::definitions::COLUMNS).map(|column| column.to_string()).collect()),
        Role::Names if is_list => Some(vec!["name".into()]),
        _ => None,
    }
}

impl<'a> Opened<'a> {
    pub fn read(plan: &'a SourcePlan<'a>, need: Option<&Need>) -> Result<Self> {
        let &SourcePlan { name, source, role, is_flat, ref years, .. } = plan;
        let matches = Matches::default();
        let options = Options {
            layer: source.layer.clone(),
            encoding: source.encoding.clone(),
            crs: source.crs.clone(),
            bounds: source.bounds.map(|bounds| bounds.0),
            columns: source.columns.clone().or_else(|| headless(source, role)),
            wanted: role
                .fields()
                .iter()
                .map(|&field| source.fields.get(field).map_or(field, String::as_str).into())
                .collect(),
            year: years.first().copied(),
            filter: filter(source, role, years, matches.clone()),
            window: need.map(|need| need.window),
            cell_degrees: need.map(|need| need.cell_degrees),
            classes: matches!(role, Role::Climate | Role::Vegetation | Role::Terrain),
            flat: is_flat,
            lenient: source.skips_bad_rows(),
        };
        let read = plan.blob.read(&options).map_err(|error| Error::new(error).at_source(name))?;
        let warnings = read.warnings.iter().map(|warning| format!("{name}: {warning}")).collect();
        let mut opened = Self { plan, name, source, role, is_flat, frame: None, data: read.data, warnings, matches };
        opened.warnings.extend(opened.unread_cells());
        Ok(opened)
    }

    /// A warning for each column in which cells that should be numbers are passed over.
    fn unread_cells(&self) -> Vec<String> {
        let Some(features) = self.features().ok().filter(|_| self.source.skips_bad_rows()) else { return Vec::new() };
        let fields = self.role.fields().iter().filter(|field| NUMBER_FIELDS.contains(field));
        let of_fields = fields.filter_map(|&field| Some((self.column(field).ok()??, self.is_in_degrees(field))));
        let of_years = series::year_columns(features, self.source).map(|(column, _)| (column, false));
        let warning = |(column, is_in_degrees): (&str, bool)| {
            let read = if is_in_degrees { Features::degrees_or_gaps } else { Features::numbers_or_gaps };
            let (_, gaps) = read(features, column).ok()?;
            let (count, first) = (gaps.len(), features.place_of(*gaps.first()?));
            Some(format!("{}: passed over {count} in column `{column}` that are no number, first {first}", self.name))
        };
        of_fields.chain(of_years).filter_map(warning).collect()
    }

    /// A warning for each `skip` and `keep` of the user's that matches nothing in the user's own file.
    pub fn idle_selections(&self) -> Vec<String> {
        let is_own = self.plan.is_own_table && self.source.is_own();
        let misses = self.matches.misses(self.source).into_iter().filter(|_| is_own);
        misses.map(|miss| format!("{}: {miss}", self.name)).collect()
    }

    fn is_in_degrees(&self, field: &str) -> bool {
        !self.is_flat && matches!(field, "lon" | "lat")
    }

    /// Where its shapes lie, if they are in plain x and y.
    pub fn plane(&self) -> Option<Plane> {
        self.features().ok()?.plane()
    }

    /// Carries it into the pixels of a flat grid.
    pub fn place(&mut self, frame: Frame) -> Result<()> {
        self.frame = (frame.basis != Basis::Image).then_some(frame);
        let Some(plane) = self.plane() else { return Ok(()) };
        let frame = frame.for_source(plane);
        let spelt = |[left, top, right, bottom]: [f64; 4]| format!("from {left},{top} to {right},{bottom}");
        if !frame.meets(plane.extent) {
            let what = format!("lies {}, outside the map, which is {}", spelt(plane.extent), spelt(frame.extent));
            return Err(self
                .error(&what)
                .hint("the sources of a flat grid share one x and y; `grid.extent` says what it shows"));
        }
        if !plane.y_down && frame.dwarfs_degrees(plane.extent) {
            let doubt = "its numbers look like degrees, but the grid is flat, so they are read as plain x and y";
            self.warnings.push(format!("{}: {doubt}", self.name));
        }
        if let Data::Features(features) = &mut self.data {
            features.geometries.iter_mut().for_each(|shape| frame.place(shape));
        }
        Ok(())
    }

    pub fn error(&self, what: &str) -> Error {
        let file = self.source.path.as_ref().map_or(String::new(), |path| format!(" ({path})"));
        Error::new(format!("the source `{}`{file} {what}", self.name)).at_source(self.name)
    }

    pub fn features(&self) -> Result<&Features> {
        match &self.data {
            Data::Features(features) => Ok(features),
            _ => Err(self.error("must be shapes or a table, not a raster or an image")),
        }
    }

    pub fn into_raster(self) -> Result<Raster> {
        let error = self.error("must be a raster");
        match self.data {
            Data::Raster(raster) => Ok(raster),
            _ => Err(error),
        }
    }

    /// Moves the shapes out.
    pub fn take_geometries(&mut self) -> Result<Vec<Geometry>> {
        self.features()?;
        let Data::Features(features) = &mut self.data else { return Ok(Vec::new()) };
        Ok(features.geometries.iter_mut().map(|geometry| std::mem::replace(geometry, Geometry::None)).collect())
    }

    /// The column that the recipe names for a field, or else the one of the field's own name, if there is one.
    pub fn column<'f>(&'f self, field: &'f str) -> Result<Option<&'f str>> {
        let named = self.source.fields.get(field).map(String::as_str);
        Ok(named.or(self.features()?.has(field).then_some(field)).filter(|column| !column.is_empty()))
    }

    pub fn require(&self, field: &str) -> Result<()> {
        if self.column(field)?.is_some() {
            return Ok(());
        }
        let hint = format!("name one of {} with `fields.{field}`", self.features()?.columns().join(", "));
        Err(self.error(&format!("has no column `{field}`")).hint(hint))
    }

    /// A field's texts, all empty if the source lacks it.
    pub fn texts(&self, field: &str) -> Result<Vec<&str>> {
        let features = self.features()?;
        let texts = self.column(field)?.map_or(Ok(vec![""; features.len()]), |column| features.texts(column));
        texts.map_err(|error| Error::new(error).at_source(self.name))
    }

    /// The names, without the blanks around them. Two stray quotes make one cell of all the rows between them, which
    /// is refused.
    pub fn names(&self) -> Result<Vec<&str>> {
        let names: Vec<&str> = self.texts("name")?.into_iter().map(str::trim).collect();
        let features = self.features()?;
        let holds_a_row = |name: &&str| {
            let has_cells = |separator: &char| name.matches(*separator).count() + 1 >= features.columns().len().max(2);
            name.contains('\n') && [',', ';', '\t', '|'].iter().any(has_cells)
        };
        match names.iter().position(holds_a_row) {
            Some(row) if self.is_table()? && !self.source.skips_bad_rows() => {
                let error =
                    self.error(&format!("has a name in {} that runs on over whole rows", features.place_of(row)));
                Err(error.hint("a stray quote opens it and another closes it; remove both, or write the names out"))
            }
            _ => Ok(names),
        }
    }

    /// A warning of the rows that have no figure in a column that the user has filled, and so count as 0.
    pub fn unknown_figures(&self, field: &str, figures: &[Option<f64>]) -> Option<String> {
        let column = self.column(field).ok()?.filter(|_| self.source.is_own())?;
        let unknown: Vec<usize> = (0..figures.len()).filter(|&row| figures[row].is_none_or(|it| it < 0.0)).collect();
        let (count, first) = (unknown.len(), self.features().ok()?.place_of(*unknown.first()?));
        Some(format!("{}: rows with no figure in `{column}`, which count as 0: {count}, first {first}", self.name))
    }

    /// A field's numbers, all unknown if the source lacks it.
    pub fn numbers(&self, field: &str) -> Result<Vec<Option<f64>>> {
        match self.column(field)? {
            Some(column) => self.numbers_in(column, self.is_in_degrees(field)),
            None => Ok(vec![None; self.features()?.len()]),
        }
    }

    pub fn numbers_in(&self, column: &str, is_in_degrees: bool) -> Result<Vec<Option<f64>>> {
        let features = self.features()?;
        let numbers = match (self.source.skips_bad_rows(), is_in_degrees) {
            (false, false) => features.numbers(column),
            (false, true) => features.degrees(column),
            (true, false) => features.numbers_or_gaps(column).map(|(numbers, _)| numbers),
            (true, true) => features.degrees_or_gaps(column).map(|(numbers, _)| numbers),
        };
        numbers.map_err(|error| Error::new(error).at_source(self.name))
    }

    pub fn is_table(&self) -> Result<bool> {
        Ok(self.features()?.geometries.iter().all(|geometry| matches!(geometry, Geometry::None)))
    }

    /// The point of each row: its geometry's, or in a table its `lon` and `lat`.
    pub fn points(&self) -> Result<Vec<Option<Point>>> {
        let geometries = &self.features()?.geometries;
        if !self.is_table()? {
            let first = |geometry: &Geometry| {
                if let Geometry::Points(points) = geometry { points.first().copied() } else { None }
            };
            return Ok(geometries.iter().map(first).collect());
        }
        self.require("lon").and(self.require("lat"))?;
        let placed = |point: Point| self.frame.map_or(point, |frame| frame.to_grid(point));
        let rows = self.numbers("lon")?.into_iter().zip(self.numbers("lat")?);
        Ok(rows.map(|(lon, lat)| Some(placed([lon?, lat?]))).collect())
    }

    pub fn scale(&self) -> f64 {
        self.source.scale.map_or(1.0, |scale| *scale)
    }
}
