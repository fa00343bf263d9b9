//! `world.json`: the whole board of a browser game.

use marchland_geo::arcs::Topology;
use marchland_geo::parallel;
use marchland_package::{Location, Package};
use serde_json::{Value, json};

use crate::budget::Rendering;
use crate::{record, svg};

pub(crate) fn draft(package: &Package, shapes: &Topology) -> Rendering {
    let (map, grid, paths) = (&package.map, &package.grid, svg::paths(shapes));
    let location = |(location, path): (&Location, &String)| {
        let mut record = record(map, location);
        let [x, y] = grid.to_image(location.point()).map(|axis| (2.0 * axis) as i32);
        (record["x"], record["y"], record["path"]) = (x.into(), y.into(), path.as_str().into());
        compact(record)
    };
    let locations: Vec<String> = parallel::map(paths.len(), |index| location((&map.locations[index], &paths[index])));
    let links: Vec<String> = parallel::each(&map.edges, |edge| compact(json!(edge)));
    let groups: Vec<String> = map.groups.iter().map(|group| compact(json!(group))).collect();
    let text = format!(
        r#"{{"name":{},"year":{},"width":{},"height":{},"wrap_x":{},"locations":[{}],"links":[{}],"groups":[{}]}}"#,
        json!(map.manifest.name),
        map.manifest.year,
        2 * grid.width,
        2 * grid.height,
        grid.wraps,
        locations.join(","),
        links.join(","),
        groups.join(","),
    );
    // Escaped, the file stays data even when it is pasted into a page's <script>.
    Rendering { text: text.replace('<', "\\u003c") + "\n", paths: paths.iter().map(String::len).collect() }
}

/// An object without the members that do not apply.
fn compact(mut object: Value) -> String {
    object.as_object_mut().into_iter().for_each(|members| members.retain(|_, value| !value.is_null() && *value != ""));
    object.to_string()
}
