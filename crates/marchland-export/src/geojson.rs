//! `locations.geojson`.

use marchland_geo::arcs::{Ring, Topology};
use marchland_geo::parallel;

/// `records` are the locations' properties, as JSON.
pub(crate) fn write(shapes: &Topology, per_degree: f64, records: &[String]) -> String {
    let ring = |ring: &Ring| {
        // RFC 7946 winds rings the other way from d3.
        let points = shapes.vertices(ring).into_iter().rev().map(|[x, y]| {
            format!(
                "[{},{}]",
                (f64::from(x) - 180.0 * per_degree) / per_degree,
                (f64::from(y) - 90.0 * per_degree) / per_degree
            )
        });
        array(points)
    };
    let feature = |index: usize| {
        let (id, record) = (index + 1, &records[index]);
        let coordinates = array(shapes.shapes[id].iter().map(|rings| array(rings.iter().map(ring))));
        format!(
            r#"{{"type":"Feature","id":{id},"properties":{record},"geometry":{{"type":"MultiPolygon","coordinates":{coordinates}}}}}"#
        )
    };
    collection(&parallel::map(records.len().min(shapes.shapes.len() - 1), feature))
}

/// A file of features, one to a line.
pub(crate) fn collection(features: &[String]) -> String {
    format!("{{\"type\":\"FeatureCollection\",\"features\":[\n{}\n]}}\n", features.join(",\n"))
}

fn array(items: impl Iterator<Item = String>) -> String {
    format!("[{}]", items.collect::<Vec<_>>().join(","))
}
