//! Prints what the readers make of a file.
//!
//! ```text
//! cargo run -p marchland-formats --example describe -- towns.csv text=name number=population
//! ```
//!
//! `text=` and `number=` list a column, and `cell=X,Y` gives a raster's value at a longitude and latitude. `layer=`,
//! `encoding=`, `crs=`, `year=` and `cell_degrees=` set the option of that name, as do `flat` and `lenient`.

use std::env;
use std::error::Error;
use std::path::Path;
use std::process::ExitCode;

use marchland_formats::{Data, Features, Geometry, Options, Raster, read_path};

type Setting<'a> = (&'a str, &'a str);

fn main() -> ExitCode {
    let arguments: Vec<String> = env::args().skip(1).collect();
    describe(&arguments).map_or_else(
        |error| {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        },
        |()| ExitCode::SUCCESS,
    )
}

fn describe(arguments: &[String]) -> Result<(), Box<dyn Error>> {
    let (path, settings) = arguments.split_first().ok_or("usage: describe FILE [KEY=VALUE]...")?;
    let settings: Vec<Setting> = settings.iter().map(|text| text.split_once('=').unwrap_or((text, ""))).collect();
    let mut options = Options::default();
    for &(key, value) in &settings {
        match key {
            "layer" => options.layer = Some(value.into()),
            "encoding" => options.encoding = Some(value.into()),
            "crs" => options.crs = Some(value.into()),
            "year" => options.year = Some(value.parse()?),
            "cell_degrees" => options.cell_degrees = Some(value.parse()?),
            "flat" => options.flat = true,
            "lenient" => options.lenient = true,
            "text" | "number" => options.wanted.push(value.into()),
            "cell" => {}
            _ => return Err(format!("there is no setting `{key}`").into()),
        }
    }
    let read = read_path(Path::new(path), &options)?;
    read.warnings.iter().for_each(|warning| eprintln!("warning: {warning}"));
    match read.data {
        Data::Features(features) => describe_features(&features, &settings)?,
        Data::Raster(raster) => describe_raster(&raster, &settings)?,
        Data::Image(image) => {
            println!("{} × {} pixels, starting with {:?}", image.width, image.height, image.rgb(0, 0))
        }
    }
    Ok(())
}

fn describe_features(features: &Features, settings: &[Setting]) -> Result<(), Box<dyn Error>> {
    let vertices: usize = features.geometries.iter().map(Geometry::vertices).sum();
    let first = features.geometries.iter().find_map(|shape| match shape {
        Geometry::None => None,
        Geometry::Points(points) => Some(points[0]),
        Geometry::Lines(lines) => Some(lines[0][0]),
        Geometry::Polygons(polygons) => Some(polygons[0][0][0]),
    });
    println!(
        "{} rows, {vertices} vertices{}",
        features.len(),
        first.map(|point| format!(" from {point:?}")).unwrap_or_default()
    );
    if let Some(plane) = features.plane() {
        println!("on a plane, within {:?}", plane.extent);
    }
    if settings.is_empty() {
        println!("{}", features.columns().join(", "));
    }
    for &(key, column) in settings {
        match key {
            "text" => println!("{column}: {:?}", features.texts(column)?),
            "number" => println!("{column}: {:?}", features.numbers(column)?),
            _ => {}
        }
    }
    Ok(())
}

fn describe_raster(raster: &Raster, settings: &[Setting]) -> Result<(), Box<dyn Error>> {
    let &Raster { width, height, west, north, cell_width, cell_height, .. } = raster;
    let values = (0..height).flat_map(|y| (0..width).filter_map(move |x| raster.get(x, y)));
    let (count, sum) = values.fold((0, 0.0), |(count, sum): (u64, f64), value| (count + 1, sum + f64::from(value)));
    println!("{width} × {height} cells of {cell_width}° × {cell_height}° from {west}, {north}");
    println!("{count} have data, and add up to {sum}");
    for (lon, lat) in settings.iter().filter(|(key, _)| *key == "cell").filter_map(|(_, place)| place.split_once(',')) {
        let x = (lon.parse::<f64>()? - west).rem_euclid(360.0) / cell_width;
        let y = (north - lat.parse::<f64>()?) / cell_height;
        let is_inside = x < width as f64 && (0.0..height as f64).contains(&y);
        println!("{lon}, {lat}: {:?}", is_inside.then(|| raster.get(x as usize, y as usize)).flatten());
    }
    Ok(())
}
