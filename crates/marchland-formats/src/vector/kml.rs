//! KML, as virtual globes, web maps and GDAL write it. Each placemark is a feature.

use roxmltree::Node;

use crate::crs::Crs;
use crate::error::{Fault, quote, tally};
use crate::features::{Builder, Cell};
use crate::geometry::rings::{self, Polygon};
use crate::xml::{self, child_text, children, text_of};
use crate::{File, Geometry, Options, Point, Read};

pub(crate) fn read(file: &File, options: &Options) -> Result<Read, Fault> {
    xml::with_root(file, options, |root| {
        let mut contents = Contents::default();
        contents.gather(root, &[]);
        contents.choose_folder(options)?;
        let warnings = contents.warn_of_the_rest()?;

        let mut builder = Builder::of_features(&file.name, Crs::of_shapes(options, || Ok(Crs::Degrees))?, options);
        for Placemark { element, number, folders } in &contents.placemarks {
            let folder = folders.last().map_or("", |&folder| &contents.folders[folder]);
            set_cells(*element, folder, &mut builder).map_err(|fault| fault.at(format!("feature {number}")))?;
            builder.end_row(*number, || shape_in(*element))?;
        }
        Ok(Read { warnings, ..builder.finish() })
    })
}

#[derive(Default)]
struct Contents<'a, 'input> {
    placemarks: Vec<Placemark<'a, 'input>>,
    /// The names of the folders and documents.
    folders: Vec<String>,
    /// The addresses of what the file shows but does not hold.
    network_links: Vec<String>,
    ground_overlays: Vec<String>,
}

struct Placemark<'a, 'input> {
    element: Node<'a, 'input>,
    number: usize,
    /// The named ones that it is in, outermost first.
    folders: Vec<usize>,
}

impl<'a, 'input> Contents<'a, 'input> {
    fn gather(&mut self, element: Node<'a, 'input>, folders: &[usize]) {
        let address = || element.descendants().find(|node| node.has_tag_name("href")).map(text_of).unwrap_or_default();
        match element.tag_name().name() {
            "Placemark" => {
                let number = self.placemarks.len() + 1;
                self.placemarks.push(Placemark { element, number, folders: folders.to_vec() });
            }
            "NetworkLink" => self.network_links.push(address()),
            "GroundOverlay" => self.ground_overlays.push(address()),
            "kml" | "Document" | "Folder" => {
                let (name, mut folders) = (child_text(element, "name"), folders.to_vec());
                if !name.is_empty() {
                    folders.push(self.folders.len());
                    self.folders.push(name);
                }
                for child in element.children() {
                    self.gather(child, &folders);
                }
            }
            _ => {}
        }
    }

    /// Keeps what is in any folder of the name that `layer` gives.
    fn choose_folder(&mut self, options: &Options) -> Result<(), Fault> {
        if options.layer.is_some() && !self.placemarks.is_empty() {
            let chosen = &self.folders[options.choose_layer("folder", &self.folders)?];
            self.placemarks.retain(|placemark| placemark.folders.iter().any(|&folder| self.folders[folder] == *chosen));
        }
        Ok(())
    }

    /// Links and pictures are passed over beside placemarks, and refused alone.
    fn warn_of_the_rest(&self) -> Result<Vec<String>, Fault> {
        if self.placemarks.is_empty() {
            return Err(Fault::new(match (self.network_links.first(), self.ground_overlays.first()) {
                (Some(link), _) => format!(
                    "it has only a NetworkLink to {}, which is not followed; download that file, or export the map \
                     again with its data",
                    quote(link)
                ),
                (None, Some(picture)) => format!(
                    "it has only a GroundOverlay, the picture {}; give that as a PNG, with the LatLonBox as `bounds`",
                    quote(picture)
                ),
                (None, None) => "it has no placemarks; export the folder that holds them".to_owned(),
            }));
        }
        let kinds = [("skipped NetworkLinks", &self.network_links), ("skipped GroundOverlays", &self.ground_overlays)];
        Ok(kinds.iter().filter_map(|(what, places)| tally(what, places.iter().map(|place| quote(place)))).collect())
    }
}

/// A placemark's own data win over what KML gives every placemark.
fn set_cells(placemark: Node, folder: &str, builder: &mut Builder) -> Result<(), Fault> {
    let mut own = Vec::new();
    for datum in children(placemark, "ExtendedData").flat_map(|data| data.descendants()) {
        match (datum.tag_name().name(), datum.attribute("name")) {
            ("Data", Some(column)) => own.push((column, child_text(datum, "value"))),
            ("SimpleData", Some(column)) => own.push((column, text_of(datum))),
            _ => {}
        }
    }
    let common = [
        ("name", child_text(placemark, "name")),
        ("description", child_text(placemark, "description")),
        ("id", placemark.attribute("id").unwrap_or_default().to_owned()),
        ("folder", folder.to_owned()),
    ];
    for (column, text) in common.iter().filter(|(_, text)| !text.is_empty()).chain(&own) {
        let column = builder.column_named(column)?;
        builder.set(column, Cell::Text(text))?;
    }
    Ok(())
}

/// The shapes among an element's children, as one.
fn shape_in(parent: Node) -> Result<Geometry, Fault> {
    let mut all = Geometry::None;
    for element in parent.children() {
        let shape = match element.tag_name().name() {
            "Point" => Geometry::Points(coordinates(element)?),
            "LineString" | "LinearRing" => Geometry::Lines(vec![coordinates(element)?]),
            "Polygon" => Geometry::Polygons(polygons(element)?),
            "Track" => Geometry::Lines(vec![track(element)?]),
            "MultiGeometry" | "MultiTrack" => shape_in(element)?,
            _ => continue,
        };
        all = all.join(shape);
    }
    Ok(all)
}

/// There should be one outer ring, but some writers put a province's islands beside it.
fn polygons(polygon: Node) -> Result<Vec<Polygon>, Fault> {
    let boundaries = |side: &'static str| -> Result<Vec<_>, Fault> {
        children(polygon, side).flat_map(|boundary| children(boundary, "LinearRing")).map(coordinates).collect()
    };
    let (mut outers, holes) = (boundaries("outerBoundaryIs")?, boundaries("innerBoundaryIs")?);
    Ok(match outers.len() {
        0 => Vec::new(),
        1 => {
            outers.extend(holes);
            vec![outers]
        }
        _ => rings::nest(outers.into_iter().chain(holes).map(rings::closed).collect()),
    })
}

/// Tuples such as `3.7,51.05,0` between spaces. Globes forgive spaces round the commas too.
fn coordinates(shape: Node) -> Result<Vec<Point>, Fault> {
    let text = child_text(shape, "coordinates");
    let text = text.split(',').map(str::trim).collect::<Vec<_>>().join(",");
    text.split_whitespace().map(|tuple| point(tuple, ',')).collect()
}

fn track(track: Node) -> Result<Vec<Point>, Fault> {
    let tuples = children(track, "coord").map(text_of).filter(|tuple| !tuple.is_empty());
    tuples.map(|tuple| point(&tuple, ' ')).collect()
}

fn point(tuple: &str, separator: char) -> Result<Point, Fault> {
    let mut numbers = tuple.split(separator).filter(|part| !part.is_empty()).map(str::parse);
    // With decimal commas there would be more than a longitude, a latitude and a height.
    match [numbers.next(), numbers.next(), numbers.next(), numbers.next()] {
        [Some(Ok(lon)), Some(Ok(lat)), None | Some(Ok(_)), None] => Ok([lon, lat]),
        _ => Err(Fault::new(format!(
            "{} is not a longitude, a latitude and a height; write each point like `3.7,51.05,0`",
            quote(tuple)
        ))),
    }
}
