//! The recipe that `marchland init --from` writes: a guess at what a file is, and at the map that its owner wants.

use std::path::Path;

use marchland_formats::{Data, Features, Geometry, Image, Options};
use marchland_geo::{Point, box_around};

use crate::cut::painted::is_blurred;
use crate::error::{Error, Result};
use crate::sources::picture::{census, colours_of, spelled, tone};

/// An image with at most this many large colours is a mask of land, and one with more is a painted map.
const MASK_COLOURS: usize = 4;
/// Fewer named shapes than this are coasts, and not units to merge.
const LEAST_UNITS: usize = 8;
const LICENCE: &str = "licence = \"own\"    # or an SPDX id such as \"CC-BY-4.0\", with credit = \"Who made it\"";

/// A commented recipe that builds a map from `file`. Its paths are relative to `folder`, where it is to be saved.
pub fn starter_from(file: &Path, folder: &Path) -> Result<String> {
    let wanted = ["name", "lon", "lat", "longitude", "latitude", "x", "y"].map(String::from).into();
    let options = Options { wanted, cell_degrees: Some(0.1), ..Options::default() };
    let source =
        |role: &str, file: &Path| format!("[sources.{role}]\npath = {}\n{LICENCE}\n", quoted(&relative(file, folder)));
    let body = match marchland_formats::read_path(file, &options)?.data {
        Data::Image(image) => of_image(&image, file, &source),
        Data::Raster(raster) => {
            let (east, south) = (
                raster.west + raster.width as f64 * raster.cell_width,
                raster.north - raster.height as f64 * raster.cell_height,
            );
            of_earth([raster.west, south, east, raster.north], 0.0, 300)
                + "# The file is taken to hold heights in metres.\n"
                + &source("elevation", file)
                + "credit = \"\"\n"
        }
        Data::Features(features) => of_features(&features, file, &source)?,
    };
    Ok(format!("# A Marchland recipe. Build it with `marchland build` and this file's name.\nformat = 1\n{body}"))
}

/// Writes the table of a source of some role.
type Table<'a> = &'a dyn Fn(&str, &Path) -> String;

fn of_image(image: &Image, file: &Path, source: Table) -> String {
    let grid =
        "\n[grid]\nprojection = \"flat\"\nwrap = false    # true joins the left edge to the right\nkm_per_pixel = 2\n";
    let (colours, pixels) = (colours_of(image), (image.width * image.height) as u64);
    let counts = census(&colours);
    let mut sorted: Vec<_> = counts.iter().map(|&(colour, _)| colour).collect();
    sorted.sort_unstable();
    let ids = colours.map(|colour| sorted.partition_point(|&other| other <= colour) as u32);
    let in_few: u64 = counts.iter().take(2).map(|(_, count)| count).sum();
    let is_grey = sorted.iter().all(|[red, green, blue, _]| red == green && green == blue);
    if counts.len() > MASK_COLOURS && in_few * 10 < pixels * 9 && !is_grey && !is_blurred(&ids, sorted.len(), |_| false)
    {
        let beside = std::fs::read_dir(file.with_file_name(".")).into_iter().flatten().flatten();
        let names = beside.map(|entry| entry.file_name().to_string_lossy().into_owned());
        let table = names
            .filter(|name| name.to_lowercase().contains("definition") && name.to_lowercase().ends_with(".csv"))
            .min();
        let definitions =
            table.map_or(String::new(), |name| format!("\n{}", source("definitions", &file.with_file_name(name))));
        return format!(
            "{grid}\n[cut]\nmethod = \"painted\"    # each colour is a location\n\n[painted]\n\
             repair = false    # true mends stray pixels, provinces in pieces and four-way corners\n{}\n{}{definitions}",
            kinds_in(&std::fs::read(file.with_file_name("default.map")).unwrap_or_default()),
            source("units", file)
        );
    }
    let mut main: Vec<_> = counts.iter().take(2).map(|&(colour, _)| colour).collect();
    main.sort_by_key(|&colour| tone(colour));
    let (sea, land, count) = (spelled(main[0]), spelled(main[main.len() - 1]), (pixels / 4000).clamp(12, 10_000));
    format!(
        "{grid}\n[cut]\nmethod = \"grow\"\nland = {count}    # locations to aim for\n\n{}\
         # Light is land and dark is sea, unless you say otherwise:\n# colours = {{ land = \"{land}\", sea = \"{sea}\" }}\n\n\
         # Images of `elevation`, `density`, `rivers`, `terrain` and `borders` each improve the map.\n",
        source("land", file)
    )
}

/// The lines of `[painted]` that say what a game's `default.map` does. Its definitions do not tell land from water.
fn kinds_in(default_map: &[u8]) -> String {
    let text = String::from_utf8_lossy(default_map);
    let bare: String = text.lines().flat_map(|line| [line.split('#').next().unwrap_or(""), " "]).collect();
    let list = |key: &str, words: &[&str]| {
        let mut numbers = Vec::new();
        for (head, body) in bare.split('}').filter_map(|block| block.rsplit_once('{')) {
            let (name, manner) = head.rsplit_once('=').unwrap_or_default();
            let own = body.split_whitespace().filter_map(|word| word.parse::<u32>().ok());
            match &own.collect::<Vec<_>>()[..] {
                _ if !name.split_whitespace().next_back().is_some_and(|name| words.contains(&name)) => {}
                [first, last] if manner.trim().eq_ignore_ascii_case("range") => {
                    numbers.push(format!("\"{first}-{last}\""))
                }
                each => numbers.extend(each.iter().map(u32::to_string)),
            }
        }
        if numbers.is_empty() { String::new() } else { format!("{key} = [{}]\n", numbers.join(", ")) }
    };
    list("sea", &["sea_zones", "sea_starts", "river_provinces", "impassable_seas"])
        + &list("lakes", &["lakes"])
        + &list("impassable", &["impassable_mountains"])
}

fn of_features(features: &Features, file: &Path, source: Table) -> Result<String> {
    let column = |words: &[&str]| {
        words.iter().find_map(|word| features.columns().iter().find(|name| name.trim().eq_ignore_ascii_case(word)))
    };
    let name = column(&["name", "name_en", "town", "city", "shapename"]).or_else(|| most_like_names(features));
    let fields = |pairs: &[(&str, Option<&String>)]| {
        let known: Vec<_> =
            pairs.iter().filter_map(|(field, column)| Some(format!("{field} = {}", quoted((*column)?)))).collect();
        format!("fields = {{ {} }}\n", known.join(", "))
    };
    let shapes = features.geometries.iter().filter(|shape| matches!(shape, Geometry::Polygons(_))).count();
    if shapes >= LEAST_UNITS && name.is_some() {
        let country = column(&["country", "adm0_a3", "gid_0", "iso_a3", "shapegroup", "adm0"]);
        return Ok(format!(
            "\n[grid]\nwidth = 2048\n\n[cut]\nmethod = \"merge\"    # joins the {shapes} units into regions of equal area\nland = {}\n\n{}{}",
            (shapes / 3).clamp(2, 400),
            source("units", file),
            fields(&[("name", name), ("country", country)])
        ));
    } else if shapes > 0 {
        return Ok(format!(
            "\n[grid]\nwidth = 2048\n\n[cut]\nmethod = \"grow\"\nland = 500    # locations to aim for\n\n{}",
            source("land", file)
        ));
    }

    let [lon, lat] =
        [["lon", "longitude", "lng", "long", "east", "x"], ["lat", "latitude", "lat", "lat", "north", "y"]]
            .map(|words| column(&words));
    let mut points: Vec<Point> = Vec::new();
    let mut has_lines = false;
    for shape in &features.geometries {
        match shape {
            Geometry::Points(own) => points.extend(own),
            Geometry::Lines(lines) => {
                points.extend(lines.iter().flatten());
                has_lines = true;
            }
            _ => {}
        }
    }
    if let Some((lon, lat)) = lon.zip(lat).filter(|_| points.is_empty()) {
        points.extend(
            features.numbers(lon)?.into_iter().zip(features.numbers(lat)?).filter_map(|(lon, lat)| Some([lon?, lat?])),
        );
    }
    if points.is_empty()
        || points.iter().any(|[lon, lat]| lon.abs() > 360.0 || lat.abs() > 90.0)
        || name.is_none() && !has_lines
    {
        let error = Error::new(format!("{} has no shapes, and no towns with a longitude and latitude", file.display()));
        return Err(error
            .hint(format!("a table needs columns `name`, `lon` and `lat`; it has {}", features.columns().join(", "))));
    }
    let earth =
        of_earth(box_around(points), 0.15, if has_lines { 300 } else { (features.len() * 3).clamp(50, 20_000) });
    let people = column(&["population", "pop", "people", "inhabitants", "pop_max"]);
    Ok(if has_lines {
        format!(
            "{earth}# The lines are taken to be rivers.\n[sources]\nrivers = false\n\n{}role = \"rivers\"\n",
            source("own_rivers", file)
        )
    } else {
        let fields = fields(&[("name", name), ("lon", lon), ("lat", lat), ("population", people)]);
        format!("{earth}{}credit = \"\"\n{fields}", source("cities", file))
    })
}

/// The first column of words in which most rows differ.
fn most_like_names(features: &Features) -> Option<&String> {
    let is_fit = |column: &&String| {
        let mut cells = features.texts(column).unwrap_or_default();
        cells.retain(|cell| cell.chars().any(char::is_alphabetic) && !cell.contains(char::is_numeric));
        cells.sort_unstable();
        cells.dedup();
        cells.len() * 2 > features.len()
    };
    features.columns().iter().filter(is_fit).min_by_key(|column| !column.to_lowercase().contains("nam"))
}

/// The embedded Earth within a box, widened by a share of its size.
fn of_earth([west, south, east, north]: [f64; 4], margin: f64, count: usize) -> String {
    let margin = if margin > 0.0 { (margin * (east - west).max(north - south)).max(0.3) } else { 0.0 };
    let [west, east] =
        if east - west + 2.0 * margin >= 360.0 { [-180.0, 180.0] } else { [west - margin, east + margin] };
    let [south, north] = [south - margin, north + margin].map(|lat| lat.clamp(-90.0, 90.0));
    format!(
        "extends = \"world\"\n\n[grid]\nbounds = [{west:.3}, {south:.3}, {east:.3}, {north:.3}]    # west, south, east, north\n\
         width = 2048\n\n[cut]\nland = {count}    # locations to aim for\n\n"
    )
}

fn quoted(text: &str) -> String {
    serde_json::Value::from(text).to_string()
}

fn relative(file: &Path, folder: &Path) -> String {
    let [file, folder] =
        [file, &folder.join(".")].map(|path| std::path::absolute(path).unwrap_or_else(|_| path.to_owned()));
    pathdiff::diff_paths(&file, folder).unwrap_or(file).to_string_lossy().replace('\\', "/")
}
