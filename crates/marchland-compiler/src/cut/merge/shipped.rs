//! A merged package's regions: its shapes, drawn back on the lattice that they were traced from.

use std::sync::Arc;

use marchland_geo::arcs::Ring;
use marchland_geo::draw::Window;
use marchland_geo::{Grid, Pixel, Point, Runs};
use marchland_package::{Map, Package, Shapes};
use marchland_recipe::Result;

use super::lattice::{Frame, Lattice};
use super::{Regions, Sea, contacts};
use crate::host::Blob;
use crate::layers::Layers;
use crate::sources::package::damaged;

pub(in crate::cut) fn regions_of_package(
    package: &Package,
    image: &Runs<u32>,
    layers: &Layers,
    earth: Option<&Blob>,
) -> Result<Regions> {
    let (map, grid) = (&package.map, &package.grid);
    let shapes = package.shapes().map_err(damaged)?.ok_or_else(|| damaged("it has no locations.topojson"))?;
    // Vertices are in halves of a cell.
    let frame = Frame::with_density(grid, shapes.per_degree / 2.0);
    let frame = frame.ok_or_else(|| damaged("the `transform` of locations.topojson is not one that a build writes"))?;
    let mut ids = draw(&shapes, &frame.grid);
    for location in &map.locations {
        // A speck has a mark for a shape, which need not hold a cell's centre.
        if let Some(cell) = frame.grid.pixel_at(location.point()) {
            ids.set(cell, location.id);
        }
    }
    contacts::mend(&mut ids, &frame.grid, &shapes, map);

    let count = map.locations.len() + 1;
    let mut lattice = Lattice::new(frame, ids, count);
    if let Some(location) = map.locations.iter().find(|it| lattice.extents[it.id as usize].pixels == 0) {
        return Err(damaged(format!("the shape of {} is off the map", location.key)));
    }
    let states = states(map, layers);
    lattice.units = Arc::new(lattice.ids.map(|id| states[id as usize]));
    lattice.stand_ins = Arc::new(stand_ins(&lattice, image, grid));

    let mut names = vec![String::new()];
    names.extend(map.locations.iter().map(|location| location.name.clone()));
    // The rows have the true values, which follow the ground by themselves.
    let values = (0..count).map(|id| f64::from(id != 0)).collect();
    let sea = Some(Arc::new(Sea::around(image, layers, earth)));
    Ok(Regions { lattice, unit_values: Arc::default(), values, names, sea })
}

fn draw(shapes: &Shapes, lattice: &Grid) -> Runs<u32> {
    let points = |ring: &Ring| -> Vec<Point> {
        shapes.topology.vertices(ring).into_iter().map(|vertex| shapes.to_point(vertex.map(f64::from))).collect()
    };
    let mut polygons: Vec<(Vec<Vec<Point>>, u32)> = Vec::new();
    for (id, shape) in (0..).zip(&shapes.topology.shapes) {
        polygons.extend(shape.iter().map(|rings| (rings.iter().map(points).collect(), id)));
    }
    Window::of(lattice).fill(&polygons.iter().map(|(rings, id)| (&rings[..], *id)).collect::<Vec<_>>(), 0)
}

/// By id, the number of the state that the layers have for each region.
fn states(map: &Map, layers: &Layers) -> Vec<u32> {
    let countries = &layers.politics.countries;
    let mut states = vec![0];
    for location in &map.locations {
        let own = (&location.country, &location.owner);
        states.push(countries.partition_point(|country| (&country.code, &country.name) < own) as u32);
    }
    states
}

/// Straightening has moved the shapes by up to a cell, so a picture of them is not quite the package's image. Each pixel
/// that differs is to show the nearest cell that has its id.
fn stand_ins(lattice: &Lattice, image: &Runs<u32>, grid: &Grid) -> Vec<(Pixel, Pixel)> {
    let reach = lattice.grid.width.max(lattice.grid.height);
    let wanted = lattice.ids.reprojected(&lattice.grid, grid).zip(image, |drawn, id| (drawn != id).then_some(id));
    let mut stand_ins = Vec::new();
    for (y, xs, id) in wanted.iter().filter_map(|(y, xs, id)| Some((y, xs, id?))) {
        for pixel in xs.map(|x| [x, y]) {
            let under = lattice.grid.pixel_near(grid.centre(pixel));
            let cell = under.and_then(|cell| lattice.ids.nearest(&lattice.grid, cell, reach, |other| other == id));
            stand_ins.extend(cell.map(|cell| (pixel, cell)));
        }
    }
    stand_ins
}
