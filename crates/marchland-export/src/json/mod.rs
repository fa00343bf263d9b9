//! `world.json`: the whole board of a game.

mod geometry;

use marchland_geo::{Grid, parallel};
use marchland_package::{Edge, Location, Package, Road};
use serde_json::{Value, json};

use crate::budget::{Budget, Rendering, fit};
use crate::shapes::{Course, Shapes};
use crate::{Error, Options, compact, dissolve, plane};

pub(crate) fn write(package: &Package, budget: Budget, options: &Options) -> Result<Vec<u8>, Error> {
    let mut shapes = Shapes::trace(package)?;
    if options.geometry {
        shapes = shapes.with_rivers(package)?;
    }
    let board = Board::new(package);
    if options.geometry && options.max_bytes.is_none() {
        // The default size does not count the geometry, so that asking for it makes no shape coarser.
        fit(&mut shapes, 1.0, budget, |shapes| board.draft(shapes, false))?;
        return Ok(board.draft(&shapes, true).bytes);
    }
    fit(&mut shapes, 1.0, budget, |shapes| board.draft(shapes, options.geometry))
}

/// What is the same in every draft.
struct Board<'a> {
    package: &'a Package,
    links: String,
    factions: String,
}

impl<'a> Board<'a> {
    fn new(package: &'a Package) -> Self {
        let map = &package.map;
        let links = parallel::each(&map.edges, |edge| text(link(&package.grid, edge)));
        let factions: Vec<String> = map.factions.iter().map(|faction| text(map.faction_record(faction))).collect();
        Self { package, links: links.join(","), factions: factions.join(",") }
    }

    fn draft(&self, shapes: &Shapes, has_geometry: bool) -> Rendering {
        let (map, grid, topology) = (&self.package.map, &self.package.grid, shapes.locations());
        let paths = plane::paths(topology);
        let locations = parallel::map(paths.len(), |index| {
            let mut record = self.location(&map.locations[index], &paths[index]);
            if has_geometry {
                geometry::add_area(&mut record, topology, &topology.shapes[index + 1]);
            }
            text(record)
        });
        let outlines = has_geometry.then(|| dissolve::groups(topology, map));
        let groups = parallel::map(map.groups.len(), |index| {
            let mut record = json!(map.groups[index]);
            if let Some(outlines) = &outlines {
                geometry::add_area(&mut record, topology, &outlines[index]);
            }
            text(record)
        });
        let courses: Vec<_> = shapes.roads().collect();
        let roads = parallel::each(&courses, |course| text(road(course, has_geometry)));

        let [width, height] = plane::size(grid);
        let mut members = vec![
            format!(r#""name":{},"year":{}"#, json!(map.manifest.name), map.manifest.year),
            format!(r#""width":{width},"height":{height},"wrap_x":{}"#, grid.wraps),
            format!(r#""locations":[{}]"#, locations.join(",")),
            format!(r#""links":[{}]"#, self.links),
            format!(r#""levels":{}"#, json!(map.manifest.levels)),
            format!(r#""groups":[{}]"#, groups.join(",")),
            format!(r#""factions":[{}]"#, self.factions),
            format!(r#""roads":[{}]"#, roads.join(",")),
        ];
        if has_geometry {
            members.push(format!(r#""borders":[{}]"#, geometry::borders(topology, grid).join(",")));
            members.push(format!(r#""rivers":[{}]"#, geometry::rivers(shapes).join(",")));
        }
        // Escaped, the file stays data even when it is pasted into a page's <script>.
        let file = format!("{{{}}}\n", members.join(",")).replace('<', "\\u003c");
        Rendering { bytes: file.into(), paths: paths.iter().map(String::len).collect() }
    }

    fn location(&self, location: &Location, path: &str) -> Value {
        let mut record = self.package.map.record(location);
        let [x, y] = plane::position(&self.package.grid, location.point());
        record["x"] = x.into();
        record["y"] = y.into();
        record["path"] = path.into();
        if let Some(harbour) = location.harbour() {
            let [x, y] = plane::position(&self.package.grid, harbour);
            record["port_x"] = x.into();
            record["port_y"] = y.into();
        }
        without(record, &["port_lon", "port_lat"])
    }
}

fn link(grid: &Grid, edge: &Edge) -> Value {
    let mut record = json!(edge);
    record["shores"] = json!(edge.shores().map(|shores| shores.map(|shore| plane::position(grid, shore))));
    without(record, &["a_lon", "a_lat", "b_lon", "b_lat"])
}

fn road(course: &Course<Road>, has_geometry: bool) -> Value {
    let Road { a, b, size, key, name, .. } = course.of;
    let path: String = course.pieces().map(plane::line_path).collect();
    let lines = has_geometry.then(|| course.pieces().collect::<Vec<_>>());
    json!({ "a": a, "b": b, "size": size, "key": key, "name": name, "path": path, "lines": lines })
}

/// A point in the plane stands for the degrees of a harbour or a shore, which would take bytes from the shapes.
fn without(mut record: Value, columns: &[&str]) -> Value {
    for &column in columns {
        record[column] = Value::Null;
    }
    record
}

fn text(record: Value) -> String {
    compact(record).to_string()
}
