//! Ports: where each location would have its harbour, and which of them have one.

use marchland_geo::{Grid, Pixel, Point, Runs, parallel};
use marchland_tables::{EdgeKind, Kind, Location, Map};

use crate::graph::{threshold, weight};
use crate::shores::{facing, short_point, touching};
use crate::{Graph, UNREACHED};

/// Harbours lie at least this many steps apart, but for those of cities.
const SPACING: u16 = 3;
/// A town this share of its location's width from the shore is half as good a port.
const INLAND: f64 = 0.35;
/// A town's people count this many times more, since it is towns that trade.
const TOWN_WEIGHT: f64 = 3.0;
/// These shares of the coast are too empty for a port, and so full that they always have one.
const EMPTY_SHARE: f64 = 0.15;
const CITY_SHARE: f64 = 0.1;

/// A place for a port.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Harbour {
    /// The id of the water that it opens on, unless the map has no locations there.
    pub water: Option<u32>,
    /// On the land, where it touches that water.
    pub point: Point,
}

/// A map with its image.
#[derive(Debug)]
pub struct Coast<'a> {
    borders: Graph<'a>,
    image: &'a Runs<u32>,
    grid: &'a Grid,
}

impl<'a> Coast<'a> {
    /// `image` is the map's ids.
    pub fn new(map: &'a Map, image: &'a Runs<u32>, grid: &'a Grid) -> Self {
        let is_shore =
            |a: u32, b: u32| map.locations[a as usize - 1].is_land() != map.locations[b as usize - 1].is_land();
        let borders = Graph::of(map, |_| true, |edge| edge.kind == EdgeKind::Border && is_shore(edge.a, edge.b));
        Self { borders, image, grid }
    }

    /// The point of a location's shore that is nearest to its own, on the waters that are wanted.
    pub fn harbour(&self, land: &Location, is_wanted: impl Fn(&Location) -> bool) -> Option<Harbour> {
        let beside = self.borders.steps(land.id).iter().map(|step| step.to).filter(|_| land.is_land());
        let waters: Vec<u32> = beside.filter(|&id| is_wanted(self.borders.location(id))).collect();
        let from: Pixel = self.grid.pixel_at(land.point()).filter(|_| !waters.is_empty())?;
        let (is_own, is_water) = (|id| id == land.id, |id| waters.contains(&id));
        let near = facing(self.image, self.grid, from, is_own, is_water)?;
        let [quay, water] = touching(self.image, self.grid, near, is_own, is_water).unwrap_or(near);
        Some(Harbour { water: Some(self.image.get(water)), point: short_point(quay, self.grid) })
    }

    /// The passable locations that have a port, each with its harbour on the sea.
    pub fn ports(&self) -> Vec<(u32, Harbour)> {
        let (map, grid) = (self.borders.map, self.grid);
        let site = |land: &Location| {
            let harbour = self.harbour(land, |water| water.kind == Kind::Sea && land.is_passable())?;
            let inland = grid.distance_km(land.point(), harbour.point) / (INLAND * land.area_km2.max(1e-9).sqrt());
            let people = weight(land) + TOWN_WEIGHT * land.town_population.unwrap_or(0) as f64;
            Some((people / (1.0 + inland * inland), land.id, harbour))
        };
        let mut sites: Vec<(f64, u32, Harbour)> = parallel::each(&map.locations, site).into_iter().flatten().collect();
        sites.sort_by(|a, b| b.0.total_cmp(&a.0));
        let merits: Vec<f64> = sites.iter().map(|site| site.0).collect();
        let [least, city] = [EMPTY_SHARE, 1.0 - CITY_SHARE].map(|share| threshold(merits.clone(), share));
        let has_people = map.locations.iter().any(|location| location.population > Some(0));

        let land = Graph::of(map, Location::is_passable, |edge| edge.kind == EdgeKind::Border);
        let (landmasses, mut steps) = (land.parts(), vec![UNREACHED; land.id_count()]);
        let mut has_port = vec![false; landmasses.len()];
        sites.retain(|&(merit, id, _)| {
            let is_first = !std::mem::replace(&mut has_port[landmasses[id as usize] as usize], true);
            let is_port = is_first || has_people && merit >= city || merit >= least && steps[id as usize] >= SPACING;
            if is_port {
                land.lower_counts(&mut steps, id, SPACING);
            }
            is_port
        });
        sites.into_iter().map(|(_, id, harbour)| (id, harbour)).collect()
    }
}

/// Gives a location a port, or takes its port away.
pub fn set(map: &mut Map, id: u32, harbour: Option<Harbour>) {
    let water = harbour.and_then(|harbour| map.location(harbour.water?)).map(|water| water.key.clone());
    let location = &mut map.locations[id as usize - 1];
    location.port = water.unwrap_or_default();
    [location.port_lon, location.port_lat] = [0, 1].map(|axis| harbour.map(|harbour| harbour.point[axis]));
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sketch::{image, sketch};

    #[test]
    fn the_towns_of_a_coast_get_ports_and_so_does_every_island() {
        let rows = [".9..8....", "3333~~~~~", "~~~~~~~1~"];
        let (map, image, grid) = (sketch(&rows), image(&rows), Grid::flat([90, 30], 1.0, false));
        let ports = Coast::new(&map, &image, &grid).ports();
        let ids: Vec<u32> = ports.iter().map(|port| port.0).collect();
        assert!(ids.contains(&5) && ids.contains(&26), "{ids:?}");
        assert!(!ids.contains(&2) && !ids.contains(&6), "one is inland, and one is beside a better: {ids:?}");
        for (id, harbour) in ports {
            let quay = grid.pixel_at(harbour.point).unwrap();
            assert_eq!(image.get(quay), id);
            assert!(grid.sides(quay).any(|side| Some(image.get(side)) == harbour.water));
        }
    }
}
