//! The folder of published files that everything is derived from.

use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result, bail};
use marchland_formats::{Data, Features, Options, Raster, open, read};

pub struct Originals(pub PathBuf);

impl Originals {
    pub fn bytes(&self, name: &str) -> Result<Vec<u8>> {
        fs::read(self.0.join(name)).with_context(|| format!("cannot read {name}"))
    }

    pub fn natural_earth(&self, theme: &str) -> Result<Features> {
        self.features(&format!("ne_10m_{theme}.zip"), &Options::default())
    }

    pub fn features(&self, name: &str, options: &Options) -> Result<Features> {
        let Data::Features(features) = self.read(name, options)? else { bail!("{name} holds no features") };
        Ok(features)
    }

    pub fn raster(&self, name: &str, options: &Options) -> Result<Raster> {
        let Data::Raster(raster) = self.read(name, options)? else { bail!("{name} is not a raster") };
        Ok(raster)
    }

    fn read(&self, name: &str, options: &Options) -> Result<Data> {
        Ok(read(&open(&self.0.join(name))?, options)?.data)
    }
}

/// The cells of several columns, row by row.
pub fn rows<'a, const N: usize>(features: &'a Features, columns: [&str; N]) -> Result<Vec<[&'a str; N]>> {
    let columns = columns.iter().map(|column| features.texts(column)).collect::<Result<Vec<_>, _>>()?;
    Ok((0..features.len()).map(|row| std::array::from_fn(|column| columns[column][row].trim())).collect())
}
