//! A merged map's `locations.topojson`.

use marchland_geo::Point;
use marchland_geo::arcs::{Polygon, Topology, Vertex, arc_number};
use serde::Deserialize;

use crate::{Error, Package};

const FILE: &str = "locations.topojson";
/// The point from which vertices count.
const ORIGIN: Point = [-180.0, -90.0];
/// Well above any that a build writes, and low enough that no area overflows.
const MAX_COORDINATE: i32 = 1 << 26;

/// The exact shapes of a merged map.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Shapes {
    /// By location id. Vertices count east from 180°W and north from 90°S, and outer rings are clockwise with y up.
    pub topology: Topology,
    /// The vertices' units to a degree, or on a flat grid to a pixel.
    pub per_degree: f64,
}

impl Shapes {
    /// The longitude and latitude at a position in the vertices' units.
    pub fn to_point(&self, position: [f64; 2]) -> Point {
        [0, 1].map(|axis| position[axis] / self.per_degree + ORIGIN[axis])
    }

    /// The inverse of [`to_point`](Self::to_point).
    pub fn to_position(&self, point: Point) -> [f64; 2] {
        [0, 1].map(|axis| (point[axis] - ORIGIN[axis]) * self.per_degree)
    }
}

impl Package {
    /// The shapes, if the map was merged. There is one for each location, and its arcs exist.
    pub fn shapes(&self) -> Result<Option<Shapes>, Error> {
        let Some(bytes) = self.file(FILE)? else { return Ok(None) };
        let shapes = read(&bytes, self.map.locations.len());
        shapes.map(Some).map_err(|cause| Error::file(self.label().join(FILE), cause))
    }
}

#[derive(Deserialize)]
struct File {
    transform: Transform,
    objects: Objects,
    arcs: Vec<Vec<Vertex>>,
}

#[derive(Deserialize)]
struct Transform {
    scale: [f64; 2],
    translate: Point,
}

#[derive(Deserialize)]
struct Objects {
    locations: Collection,
}

#[derive(Deserialize)]
struct Collection {
    geometries: Vec<Geometry>,
}

#[derive(Deserialize)]
#[serde(tag = "type")]
enum Geometry {
    Polygon { id: usize, arcs: Polygon },
    MultiPolygon { id: usize, arcs: Vec<Polygon> },
}

fn read(bytes: &[u8], locations: usize) -> Result<Shapes, String> {
    let File { transform, objects, mut arcs } = serde_json::from_slice(bytes).map_err(|error| error.to_string())?;
    let [step, other_step] = transform.scale;
    if transform.translate != ORIGIN || step != other_step || !(1e-9..=1.0).contains(&step) {
        return Err("its `transform` is not one that a build writes".into());
    }
    for (number, arc) in arcs.iter_mut().enumerate() {
        let mut at: Vertex = [0, 0];
        for step in arc.iter_mut() {
            at = [0, 1].map(|axis| at[axis].saturating_add(step[axis]));
            *step = at;
        }
        if arc.len() < 2 || arc.iter().flatten().any(|axis| !(0..=MAX_COORDINATE).contains(axis)) {
            return Err(format!("arc {number} has fewer than two points, or one off the globe"));
        }
    }

    let mut shapes: Vec<Vec<Polygon>> = vec![Vec::new(); locations + 1];
    for geometry in objects.locations.geometries {
        let (id, polygons) = match geometry {
            Geometry::Polygon { id, arcs } => (id, vec![arcs]),
            Geometry::MultiPolygon { id, arcs } => (id, arcs),
        };
        if !(1..=locations).contains(&id) {
            return Err(format!("a shape has the id {id}, which no location has"));
        }
        if !shapes[id].is_empty() {
            return Err(format!("two shapes have the id {id}"));
        }
        if polygons.iter().any(|rings| rings.is_empty() || rings.iter().any(Vec::is_empty)) {
            return Err(format!("the shape with the id {id} has an empty ring"));
        }
        if polygons.iter().flatten().flatten().any(|&arc| arc_number(arc) >= arcs.len()) {
            return Err(format!("the shape with the id {id} uses an arc that is not there"));
        }
        shapes[id] = polygons;
    }
    match (1..=locations).find(|&id| shapes[id].is_empty()) {
        Some(id) => Err(format!("there is no shape for the id {id}")),
        None => Ok(Shapes { topology: Topology { arcs, shapes }, per_degree: (1.0 / step).round() }),
    }
}
