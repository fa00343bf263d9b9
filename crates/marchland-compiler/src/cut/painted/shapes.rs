//! Shapes as provinces.

use marchland_geo::draw::Window;
use marchland_geo::{Grid, Pieces, Runs, contacts};
use marchland_recipe::{Error, Result};

use super::picks::{Directive, Marks};
use super::{PaintedPlan, Provinces};
use crate::cut::{Partition, Pin, Plot};
use crate::layers::pictures::filled;
use crate::sources::picture::outlines::wide_parts;
use crate::sources::{Unit, area};

/// Where a square of this many pixels does not fit between two shapes, they were meant to touch.
const GAP_PIXELS: u32 = 3;
/// A shorter gap that opens on the sea is a strait.
const STRAIT_PIXELS: u64 = 12;

/// Each unit is a province with its name, and the id after them is the background.
pub(super) fn provinces(units: &[Unit], grid: &Grid, plan: &PaintedPlan) -> Result<Provinces> {
    let background = units.len() as u32 + 1;
    let mut partition =
        Partition::new(close_gaps(&draw(units, background, grid), background, grid), vec![Plot::default()]);
    let mut marks = vec![Marks::default()];
    for unit in units {
        let pin = (!unit.name.trim().is_empty()).then_some(partition.register.pins.len() as u32);
        if pin.is_some() {
            partition.register.pins.push(Pin { name: unit.name.clone(), key: unit.name.clone() });
        }
        partition.add(Plot { pin, ..Plot::default() });
        marks.push(Marks { name: &unit.name, number: unit.name.parse().ok(), colour: None });
    }
    if partition.ids.iter().all(|(_, _, id)| id == 0 || id == background) {
        let key = if grid.projection().is_some() { "bounds" } else { "extent" };
        return Err(Error::new("there are no units on the map").at_grid().hint(format!("check `grid.{key}`")));
    }
    marks.push(Marks::default());
    let mut directives = super::picks::directives(plan.painted, &marks, &partition.ids)?;
    partition.add(Plot::default());
    directives[background as usize] = Directive { is_background: true, ..Directive::default() };
    Ok(Provinces { partition, directives, is_as_painted: false, is_own_work: true })
}

/// Where shapes overlap, the smaller wins. Each that has a corner on the map gets a pixel.
fn draw(units: &[Unit], background: u32, grid: &Grid) -> Runs<u32> {
    let mut polygons = Vec::new();
    for (id, unit) in (1..).zip(units) {
        polygons.extend(unit.polygons.iter().map(|polygon| (&polygon[..], id)));
    }
    polygons.sort_by_cached_key(|(rings, _)| std::cmp::Reverse(area(&rings[..1]).to_bits()));
    let window = Window::of(grid);
    let mut ids =
        window.fill(&polygons, background).zip(&window.mask(), |id, is_on_map| if is_on_map { id } else { 0 });
    let drawn = ids.values();
    for (id, unit) in (1..).zip(units).filter(|(id, _)| drawn.binary_search(id).is_err()) {
        let is_tiny = unit.polygons.iter().map(|polygon| area(polygon)).sum::<f64>() < pixel_area(grid) * 4.0;
        if let Some(pixel) = grid.pixel_at(unit.polygons[0][0][0]).filter(|_| is_tiny) {
            ids.set(pixel, id);
        }
    }
    ids
}

/// In the square of the shapes' own unit, at the middle of the map.
fn pixel_area(grid: &Grid) -> f64 {
    let [x, y] = grid.size().map(|side| f64::from(side / 2));
    let ([left, top], [right, bottom]) = (grid.to_unwrapped_point([x, y]), grid.to_unwrapped_point([x + 1.0, y + 1.0]));
    ((right - left) * (bottom - top)).abs()
}

/// Gives the slivers of background between shapes to the nearest.
fn close_gaps(ids: &Runs<u32>, background: u32, grid: &Grid) -> Runs<u32> {
    const GAP: u32 = u32::MAX;
    let open = wide_parts(&ids.map(|id| id == background), GAP_PIXELS);
    let pieces = Pieces::of(&ids.zip(&open, |id, is_open| if id == background && !is_open { GAP } else { id }), grid);
    let mut shores = vec![Vec::new(); pieces.list.len()];
    for contact in contacts(&pieces.image, grid) {
        for (own, other) in [(contact.a, contact.b), (contact.b, contact.a)] {
            let shore = pieces.list[other as usize].value;
            if pieces.list[own as usize].value == GAP && !shores[own as usize].contains(&shore) {
                shores[own as usize].push(shore);
            }
        }
    }
    let mut is_closed = Vec::new();
    for (piece, shores) in pieces.list.iter().zip(&shores) {
        let is_enclosed = !shores.contains(&background);
        let parts_shapes = shores.len() > 2 && piece.pixels > STRAIT_PIXELS;
        is_closed.push(piece.value == GAP && (is_enclosed || parts_shapes));
    }
    let is_closed = pieces.painted(&is_closed);
    let nearest = filled(&ids.map(|id| if id == background { 0 } else { id }), &is_closed, 2 * GAP_PIXELS, grid);
    ids.zip(&nearest, |id, nearest| if nearest == 0 { id } else { nearest })
}
