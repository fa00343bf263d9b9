//! `map.glb`: a flat mesh for each location, and lines over them.
//!
//! No location's node is moved, so a vertex that two neighbours share is the same on the screen too. The other nodes'
//! names have capital letters, which no key has.

mod file;
mod lines;
mod mesh;
mod space;

use std::collections::BTreeMap;

use marchland_geo::arcs::{Topology, Vertex};
use marchland_geo::parallel;
use marchland_package::{Location, Package};
use marchland_render::Rgb;
use serde_json::{Value, json};

use self::file::{File, Finish};
use self::mesh::Mesh;
use self::space::Space;
use crate::budget::{Budget, Rendering, fit};
use crate::shapes::Shapes;
use crate::style::{self, Style};
use crate::{Error, compact, plane};

/// The name and text of a file that Godot reads when it imports the map. Left to itself, it would take a key such as
/// `pamplona_col` for an order to make a collider, and round each mesh apart from its neighbours.
pub(crate) const GODOT_SETTINGS: (&str, &str) = ("map.glb.import", include_str!("godot.import"));

/// Each layer of lines lies this share of the map's width above the last, which a depth buffer can tell from afar.
const LIFT: f64 = 1.0 / 40_000.0;
/// In lifts. All the land would flicker with the sea, so it has more room than a line.
const SEA_FLOOR: i32 = -10;

pub(crate) fn write(package: &Package, budget: Budget) -> Result<Vec<u8>, Error> {
    let mut shapes = Shapes::trace(package)?.with_rivers(package)?;
    let scene = Scene { package, style: Style::new(package, shapes.locations()), space: Space::new(&package.grid) };
    fit(&mut shapes, 1.0, budget, |shapes| Rendering::of(scene.draft(shapes)))
}

/// What is the same in every draft.
struct Scene<'a> {
    package: &'a Package,
    style: Style<'a>,
    space: Space,
}

impl<'a> Scene<'a> {
    fn draft(&self, shapes: &Shapes) -> Vec<u8> {
        let mut file = File::new(self.space);
        let mut roots = vec![self.add_locations(&mut file, shapes.locations())];
        roots.extend(self.add_sea(&mut file));
        let layers = lines::layers(self.package, &self.style, shapes);
        for (floor, layer) in (1..).zip(layers.iter().filter(|layer| !layer.mesh.indices.is_empty())) {
            let material = file.add_material(layer.name, layer.colour, Finish::Ink);
            let mesh = file.add_mesh(layer.name, &layer.mesh, material);
            roots.push(file.add_node(json!({ "name": layer.name, "mesh": mesh, "translation": self.floor(floor) })));
        }
        file.finish("Map", &roots)
    }

    /// Gives the node at the top of their tree. Godot's time to import grows with the square of a node's children, so
    /// each group is a node too.
    fn add_locations(&self, file: &mut File, shapes: &Topology) -> usize {
        let Package { map, grid, .. } = self.package;
        let meshes = parallel::each(&shapes.shapes[1..], |polygons| Mesh::of_polygons(shapes, polygons));
        let mut materials = BTreeMap::new();
        let mut by_parent: BTreeMap<&str, Vec<usize>> = BTreeMap::new();
        for (location, mesh) in map.locations.iter().zip(&meshes) {
            let (name, colour) = self.fill(location);
            let material =
                *materials.entry((name, colour)).or_insert_with(|| file.add_material(name, colour, Finish::Ground));
            let mesh = file.add_mesh(&location.key, mesh, material);
            let node = file.add_node(json!({ "name": location.key, "mesh": mesh, "extras": self.record(location) }));
            by_parent.entry(&location.parent).or_default().push(node);
        }
        // They are listed from the lowest level up.
        for group in &map.groups {
            let Some(children) = by_parent.remove(&*group.key) else { continue };
            let node =
                file.add_node(json!({ "name": group.key, "children": children, "extras": compact(json!(group)) }));
            by_parent.entry(&group.parent).or_default().push(node);
        }
        let children: Vec<usize> = by_parent.into_values().flatten().collect();
        let [width, depth] = self.space.size();
        let (name, year) = (&map.manifest.name, map.manifest.year);
        let extras = json!({ "name": name, "year": year, "width": width, "depth": depth, "wrap_x": grid.wraps });
        file.add_node(json!({ "name": "Locations", "children": children, "extras": extras }))
    }

    /// A sheet under a map whose sea is no location.
    fn add_sea(&self, file: &mut File) -> Option<usize> {
        if !self.package.map.locations.iter().all(Location::is_land) {
            return None;
        }
        let material = file.add_material("Sea", style::SEA, Finish::Ground);
        let mesh = file.add_mesh("Sea", &Mesh::of_rectangle(plane::size(&self.package.grid).map(f64::from)), material);
        Some(file.add_node(json!({ "name": "Sea", "mesh": mesh, "translation": self.floor(SEA_FLOOR) })))
    }

    /// The translation to so many lifts above the locations.
    fn floor(&self, lifts: i32) -> [f64; 3] {
        [0.0, f64::from(lifts) * LIFT * self.space.size()[0], 0.0]
    }

    /// The name and colour of a location's material, which it shares with the rest of its holder's land.
    fn fill(&self, location: &'a Location) -> (&'a str, Rgb) {
        match self.style.holders_colour(location) {
            Some(colour) if location.faction.is_empty() => (self.style.holder(location), colour),
            Some(colour) => (&location.faction, colour),
            None if location.is_outside() => ("Outside", style::OUTSIDE),
            None if location.is_passable() => ("Unowned", style::UNOWNED),
            None if location.is_land() => ("Impassable", style::IMPASSABLE),
            None => ("Water", style::SEA),
        }
    }

    /// A location's columns, with its point and its harbour as positions.
    fn record(&self, location: &Location) -> Value {
        let position = |vertex: Vertex| self.space.position(vertex.map(f64::from));
        let of_point = |point| position(plane::position(&self.package.grid, point));
        let mut record = self.package.map.record(location);
        record["position"] = json!(of_point(location.point()));
        record["port_position"] = json!(location.harbour().map(of_point));
        compact(record)
    }
}
