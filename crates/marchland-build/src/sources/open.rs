//! From a source's table to its data, with its fields looked up.

use std::borrow::Cow;

use marchland_formats::{Data, Features, File, Geometry, Options, Raster};
use marchland_geo::Point;
use toml::Spanned;

use super::{Role, Source};
use crate::error::{Error, Result};
use crate::recipe::Texts;

/// The part of the globe that is wanted from a raster, and the finest cell that is of use.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Need {
    pub window: [f64; 4],
    pub cell_degrees: f64,
}

/// A source that has been read.
pub(super) struct Opened<'a> {
    pub name: &'a Spanned<String>,
    pub source: &'a Source,
    pub role: Role,
    pub data: Data,
    pub warnings: Vec<String>,
}

/// A source's files, checked against their pins.
pub(super) fn files(name: &Spanned<String>, source: &Source, texts: &Texts) -> Result<Vec<File>> {
    let path = source.path.as_ref().ok_or_else(|| Error::new(format!("the source `{name}` has no file")))?;
    let files = match path.get_ref().strip_prefix("embedded:") {
        Some(wanted) => embedded(wanted).map(|file| vec![file]),
        None => marchland_formats::open(&texts.resolve(path)).map_err(Error::from),
    };
    let files = files.map_err(|error| error.at(path.span()))?;
    for pins in source.sha256.iter() {
        let found: Vec<_> = files.iter().map(|file| marchland_map::sha256(&file.bytes)).collect();
        if let Some(pin) = pins.get_ref().iter().find(|pin| !found.contains(&pin.to_ascii_lowercase())) {
            let message =
                format!("{} has changed: its SHA-256 is {}, and the recipe pins {pin}", files[0].name, found[0]);
            return Err(Error::new(message).at(pins.span()));
        }
    }
    Ok(files)
}

fn embedded(wanted: &str) -> Result<File> {
    let all = || marchland_earth::FILES.iter().chain(marchland_atlas::FILES);
    let found = all().find(|(name, _)| *name == wanted);
    let missing =
        || Error::new(format!("no file `{wanted}` is embedded")).suggest(wanted, all().map(|(name, _)| *name));
    found.map(|&(name, bytes)| File { name: name.into(), bytes: Cow::Borrowed(bytes) }).ok_or_else(missing)
}

impl<'a> Opened<'a> {
    pub fn read(
        name: &'a Spanned<String>,
        source: &'a Source,
        files: &[File],
        year: i32,
        need: Option<Need>,
    ) -> Result<Self> {
        let role = source.role(name)?;
        let skip = source.skip.clone();
        let keep = move |row: &marchland_formats::Row| {
            !skip.iter().any(|(column, values)| values.iter().any(|value| value == row.text(column)))
        };
        let options = Options {
            layer: source.layer.clone(),
            encoding: source.encoding.clone(),
            crs: source.crs.clone(),
            bounds: source.bounds.map(|bounds| bounds.0),
            columns: source.columns.clone(),
            wanted: role
                .fields()
                .iter()
                .map(|&field| source.fields.get(field).map_or(field, String::as_str).into())
                .collect(),
            year: Some(year),
            filter: (!source.skip.is_empty()).then(|| marchland_formats::Filter::new(keep)),
            window: need.map(|need| need.window),
            cell_degrees: need.map(|need| need.cell_degrees),
            classes: matches!(role, Role::Climate | Role::Vegetation),
            ..Options::default()
        };
        let read = marchland_formats::read(files, &options).map_err(|error| Error::from(error).at(name.span()))?;
        Ok(Self { name, source, role, data: read.data, warnings: read.warnings })
    }

    pub fn error(&self, what: &str) -> Error {
        let file = self.source.path.as_ref().map_or(String::new(), |path| format!(" ({path})"));
        Error::new(format!("the source `{}`{file} {what}", self.name)).at(self.name.span())
    }

    pub fn features(&self) -> Result<&Features> {
        match &self.data {
            Data::Features(features) => Ok(features),
            _ => Err(self.error("must be shapes or a table, not a raster")),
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
    fn column<'f>(&'f self, field: &'f str) -> Result<Option<&'f str>> {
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
        texts.map_err(|error| Error::from(error).at(self.name.span()))
    }

    /// A field's numbers, all unknown if the source lacks it.
    pub fn numbers(&self, field: &str) -> Result<Vec<Option<f64>>> {
        let features = self.features()?;
        let numbers = self.column(field)?.map_or(Ok(vec![None; features.len()]), |column| features.numbers(column));
        numbers.map_err(|error| Error::from(error).at(self.name.span()))
    }

    /// The point of each row: its geometry's, or in a table its `lon` and `lat`.
    pub fn points(&self) -> Result<Vec<Option<Point>>> {
        let geometries = &self.features()?.geometries;
        if geometries.iter().any(|geometry| !matches!(geometry, Geometry::None)) {
            let first = |geometry: &Geometry| {
                if let Geometry::Points(points) = geometry { points.first().copied() } else { None }
            };
            return Ok(geometries.iter().map(first).collect());
        }
        self.require("lon").and(self.require("lat"))?;
        Ok(self.numbers("lon")?.into_iter().zip(self.numbers("lat")?).map(|(lon, lat)| Some([lon?, lat?])).collect())
    }

    pub fn scale(&self) -> f64 {
        self.source.scale.map_or(1.0, |scale| *scale)
    }
}
