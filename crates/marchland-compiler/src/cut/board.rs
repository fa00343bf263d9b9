//! A finished partition: its locations are numbered, and their sizes and borders are known.
//!
//! Later stages ask a board what it has, and never which method cut it.

use std::borrow::Cow;
use std::sync::Arc;

use marchland_geo::{Contact, Extent, Grid, Pixel, Point, Runs, contacts, extents, parallel};
use serde::{Deserialize, Serialize};

use super::merge::{Regions, Sea, points};
use super::partition::{Register, hilbert};
use super::{Partition, Pin, Plot};
use crate::ids::{ByLocation, LocationId};
use crate::sources::{Definition, Definitions};
use crate::tally::rounded;

/// Two locations that touch.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(crate) struct Border {
    /// The lesser first.
    pub ends: [LocationId; 2],
    pub km: f64,
}

#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Board {
    pub grid: Grid,
    image: Arc<Runs<u32>>,
    plots: ByLocation<Plot>,
    /// On the exact raster.
    extents: ByLocation<Extent>,
    /// In order of their ends.
    borders: Vec<Border>,
    /// After edits, the id that each location had before them, if they have left it as it was.
    origins: ByLocation<Option<LocationId>>,
    /// The label that each had in the partition.
    labels: ByLocation<u32>,
    register: Register,
    regions: Option<Box<Regions>>,
    /// Of merged regions: pixels of sea off their coasts, and a cell well inside each.
    ports: Vec<(Pixel, LocationId)>,
    inner_cells: Option<ByLocation<Pixel>>,
}

impl Board {
    /// Drops the plots with no pixels, and numbers the rest along a Hilbert curve, so that neighbours are close in
    /// memory. Merged regions are in that order already.
    pub fn new(partition: &Partition, grid: &Grid) -> Self {
        if let Some(regions) = &partition.regions {
            return Self::of_regions(partition, regions, grid);
        }
        let (all_extents, found) = parallel::join(|| partition.extents(grid), || contacts(&partition.ids, grid));
        Self::numbered(partition, along_curve(&all_extents), &all_extents, &found, &|_| None, grid)
    }

    /// As [`new`](Self::new), but each label, all of which must have pixels, is its location's id.
    pub fn in_order(partition: &Partition, grid: &Grid) -> Self {
        if partition.regions.is_some() {
            return Self::new(partition, grid);
        }
        let (all_extents, found) = parallel::join(|| partition.extents(grid), || contacts(&partition.ids, grid));
        Self::numbered(partition, (1..all_extents.len() as u32).collect(), &all_extents, &found, &|_| None, grid)
    }

    /// As [`new`](Self::new), for this board after some edits. Only the labels that `is_changed` are measured again.
    pub fn edited(&self, partition: &Partition, is_changed: &[bool]) -> Self {
        if partition.regions.is_some() {
            return Self::new(partition, &self.grid);
        }
        // A changed location borders only those that one of them bordered before.
        let mut is_near = is_changed.to_vec();
        let mut found = Vec::with_capacity(self.borders.len());
        for border in &self.borders {
            let [a, b] = border.ends.map(LocationId::label);
            if is_changed[a as usize] || is_changed[b as usize] {
                is_near[a as usize] = true;
                is_near[b as usize] = true;
            } else {
                found.push(Contact { a, b, km: border.km });
            }
        }
        let near = partition.ids.map(|label| if is_near[label as usize] { label } else { 0 });
        let has_changed = |contact: &Contact| is_changed[contact.a as usize] || is_changed[contact.b as usize];
        found.extend(contacts(&near, &self.grid).into_iter().filter(has_changed));

        let origin = |label: u32| LocationId::of_label(label).filter(|_| !is_changed[label as usize]);
        let mut all_extents = extents(&near, partition.plots.len(), &self.grid);
        for (label, extent) in (0..).zip(&mut all_extents) {
            *extent = origin(label).map_or(*extent, |id| self.extents[id]);
        }
        Self::numbered(partition, along_curve(&all_extents), &all_extents, &found, &origin, &self.grid)
    }

    /// `extents`, `contacts` and `origin` go by the partition's labels.
    fn numbered(
        partition: &Partition,
        order: ByLocation<u32>,
        extents: &[Extent],
        contacts: &[Contact],
        origin: &dyn Fn(u32) -> Option<LocationId>,
        grid: &Grid,
    ) -> Self {
        let mut new_labels = vec![0; extents.len()];
        for (id, &label) in order.iter() {
            new_labels[label as usize] = id.label();
        }
        let (image, borders) =
            parallel::join(|| partition.ids.map(|label| new_labels[label as usize]), || borders(contacts, &new_labels));
        Self {
            grid: grid.clone(),
            image: Arc::new(image),
            plots: order.values().iter().map(|&label| *partition.plot(label)).collect(),
            extents: order.values().iter().map(|&label| extents[label as usize]).collect(),
            borders,
            origins: order.values().iter().map(|&label| origin(label)).collect(),
            labels: order,
            register: partition.register.clone(),
            regions: None,
            ports: Vec::new(),
            inner_cells: None,
        }
    }

    fn of_regions(partition: &Partition, regions: &Regions, grid: &Grid) -> Self {
        let (regions, image, kept) = match regions.compacted() {
            None => (regions.clone(), partition.ids.clone(), (0..partition.plots.len()).collect()),
            Some((regions, kept)) => {
                let image = regions.lattice.picture(grid);
                (regions, image, kept)
            }
        };
        let lattice = &regions.lattice;
        let extents = ByLocation::from(lattice.extents[1..].to_vec());
        let labels: Vec<u32> = (0..lattice.extents.len() as u32).collect();
        let sea = regions.sea.as_deref();
        Self {
            grid: grid.clone(),
            plots: kept[1..].iter().map(|&label| partition.plots[label]).collect(),
            labels: kept[1..].iter().map(|&label| label as u32).collect(),
            borders: borders(&contacts(&lattice.ids, &lattice.grid), &labels),
            origins: extents.filled(None),
            extents,
            register: partition.register.clone(),
            ports: sea.map_or(Vec::new(), |sea| sea.ports(&image, grid)),
            inner_cells: sea.map(|_| points::inner_cells(lattice, &image, grid)),
            image: Arc::new(image),
            regions: Some(Box::new(regions)),
        }
    }

    /// A copy to make edits on. Its labels are this board's ids.
    pub fn to_partition(&self) -> Partition {
        let plots = [Plot::BACKGROUND].iter().chain(self.plots.values()).copied().collect();
        Partition {
            ids: Runs::clone(&self.image),
            plots,
            regions: self.regions.clone(),
            register: self.register.clone(),
        }
    }

    /// Each pixel's location, by its label.
    pub fn image(&self) -> &Arc<Runs<u32>> {
        &self.image
    }

    /// The raster that defines the locations' shapes, and in which their seeds lie. It may be finer than the image.
    pub fn exact(&self) -> (&Grid, &Runs<u32>) {
        self.regions.as_ref().map_or((&self.grid, &self.image), |regions| (&regions.lattice.grid, &regions.lattice.ids))
    }

    pub fn plots(&self) -> &ByLocation<Plot> {
        &self.plots
    }

    /// The label that each location had in the partition that the board was made from.
    pub fn labels(&self) -> &ByLocation<u32> {
        &self.labels
    }

    pub fn plot(&self, id: LocationId) -> &Plot {
        &self.plots[id]
    }

    pub fn extent(&self, id: LocationId) -> &Extent {
        &self.extents[id]
    }

    pub fn borders(&self) -> &[Border] {
        &self.borders
    }

    pub fn touch(&self, ends: [LocationId; 2]) -> bool {
        self.borders.binary_search_by_key(&ends, |border| border.ends).is_ok()
    }

    /// The location at a pixel of the image.
    pub fn at(&self, pixel: Pixel) -> Option<LocationId> {
        LocationId::of_label(self.image.get(pixel))
    }

    pub fn is_land(&self, label: u32) -> bool {
        LocationId::of_label(label).is_some_and(|id| self.plots[id].is_land())
    }

    /// The land location at a point, or within `km` or else two pixels of it.
    pub fn land_near(&self, point: Point, km: f64) -> Option<LocationId> {
        let pixel = self.grid.pixel_near(point)?;
        let reach = self.grid.reach(pixel, km).max(2);
        self.at(self.image.nearest(&self.grid, pixel, reach, |label| self.is_land(label))?)
    }

    /// A pixel of the exact raster that stays with a location through edits: its seed, or else its middle.
    pub fn seed(&self, id: LocationId) -> Pixel {
        self.plots[id].seed.filter(|&seed| self.exact().1.get(seed) == id.label()).unwrap_or(self.extents[id].middle)
    }

    /// A point inside a location with few digits: that of its settlement, if it has one that is safely inside.
    pub fn point(&self, id: LocationId, settlement: Option<Point>) -> Point {
        let (plot, middle) = (&self.plots[id], self.extents[id].middle);
        if let Some(regions) = &self.regions {
            let inner = self.inner_cells.as_ref().map_or(middle, |cells| cells[id]);
            let at_place = |place| points::near_place(id, place, &regions.lattice, &self.image, &self.grid);
            let inside = || regions.lattice.grid.centre(inner).map(|axis| rounded(axis, points::DIGITS));
            return settlement.and_then(at_place).unwrap_or_else(inside);
        }
        let is_inside = |&point: &Point| points::is_safely_in(id, point, &self.grid, &self.image);
        let pixel = plot.seed.filter(|&seed| plot.is_fixed() && self.at(seed) == Some(id)).unwrap_or(middle);
        let centre = self.grid.centre(pixel);
        let shortest = || {
            let mut roundings = (3..12).map(|digits| centre.map(|axis| rounded(axis, digits)));
            roundings.find(|short| self.grid.pixel_at(*short) == self.grid.pixel_at(centre) && is_inside(short))
        };
        settlement.filter(is_inside).or_else(shortest).unwrap_or(centre)
    }

    /// The recipe's place that a location was made for, with its point.
    pub fn place(&self, id: LocationId) -> Option<&(Pin, Point)> {
        self.register.places.get(self.plots[id].place? as usize)
    }

    pub fn pin(&self, id: LocationId) -> Option<&Pin> {
        self.register.pins.get(self.plots[id].pin? as usize)
    }

    /// Whether faults in its shapes are the user's to keep, and no reason to refuse it.
    pub fn keeps_faults(&self) -> bool {
        self.register.keeps_faults
    }

    pub fn is_mod(&self) -> bool {
        self.register.is_mod
    }

    /// The table that came with the map, which is empty for most.
    pub fn definitions(&self) -> &Definitions {
        &self.register.definitions
    }

    pub fn definition(&self, id: LocationId) -> Option<&Definition> {
        self.definitions().get(&self.plots[id].colour?)
    }

    /// The name that a location has from the cut, before any town's.
    pub fn given_name(&self, id: LocationId) -> Option<&str> {
        let defined = self.definition(id).map(|row| row.name.as_str()).filter(|name| !name.is_empty());
        let of_region = || self.regions.as_ref()?.names.get(id.label() as usize).filter(|name| !name.is_empty());
        let kept = self.place(id).map(|(place, _)| place).or(self.pin(id)).map(|pin| &pin.name);
        defined.or(kept.or_else(of_region).map(String::as_str))
    }

    /// What the cut balanced, with a mean of 1.
    pub fn value(&self, id: LocationId) -> Option<f64> {
        self.regions.as_ref()?.values.get(id.label() as usize).copied()
    }

    /// Each cell's unit on the exact raster, where the board has them more exactly than the layers.
    pub fn units(&self) -> Option<&Runs<u32>> {
        Some(&self.regions.as_ref()?.lattice.units)
    }

    /// Whether seas and lakes are divided into locations.
    pub fn has_water_locations(&self) -> bool {
        self.regions.is_none()
    }

    /// Whether each location is about as much as one town holds. If not, each is a whole region of towns, and their
    /// areas are very uneven.
    pub fn is_fine_grained(&self) -> bool {
        self.regions.is_none()
    }

    /// Where the sea is, if it is not divided into locations.
    pub fn open_sea(&self) -> Option<&Sea> {
        self.regions.as_ref()?.sea.as_deref()
    }

    /// The pixels of the open sea that lie off each location's coast.
    pub fn ports(&self) -> &[(Pixel, LocationId)] {
        &self.ports
    }

    /// The pixel of a location's own that lies beside one of its [`ports`](Self::ports).
    pub fn quay(&self, id: LocationId, port: Pixel) -> Option<Pixel> {
        self.image.nearest(&self.grid, port, Sea::PORT_PIXELS + 1, |label| label == id.label())
    }

    /// The shapes as TopoJSON, if they are finer than the image.
    pub fn shapes(&self) -> Option<String> {
        Some(self.regions.as_ref()?.lattice.to_topojson(self.inner_cells.as_ref()?.values()))
    }

    pub(super) fn regions(&self) -> Option<&Regions> {
        self.regions.as_deref()
    }

    /// What `earlier` has for a location that edits have left as it was. `earlier` is of the board before the edits.
    pub fn carried<'a, T>(&self, id: LocationId, earlier: Option<&'a ByLocation<T>>) -> Option<&'a T> {
        Some(&earlier?[self.origins[id]?])
    }

    /// By the label that it had before the edits, each location that they have left as it was.
    pub fn successors(&self) -> Vec<Option<LocationId>> {
        let kept = || self.origins.iter().filter_map(|(id, origin)| Some((origin.as_ref()?.label() as usize, id)));
        let mut successors = vec![None; kept().map(|(old, _)| old + 1).max().unwrap_or(0)];
        for (old, id) in kept() {
            successors[old] = Some(id);
        }
        successors
    }

    /// A raster of this board's labels, without the locations that are [`carried`](Self::carried).
    pub fn without_carried<'a, T>(&self, labels: &'a Runs<u32>, earlier: Option<&ByLocation<T>>) -> Cow<'a, Runs<u32>> {
        if earlier.is_none() || self.origins.values().iter().all(Option::is_none) {
            return Cow::Borrowed(labels);
        }
        let is_new = |id: &LocationId| self.origins[*id].is_none();
        Cow::Owned(labels.map(|label| LocationId::of_label(label).filter(is_new).map_or(0, LocationId::label)))
    }
}

/// The labels that have pixels, in their order along a Hilbert curve.
fn along_curve(extents: &[Extent]) -> ByLocation<u32> {
    let mut order: Vec<u32> = (1..extents.len() as u32).filter(|&label| extents[label as usize].pixels > 0).collect();
    order.sort_by_cached_key(|&label| hilbert(extents[label as usize].middle));
    order.into()
}

/// The contacts between locations, under their `new_labels`.
fn borders(contacts: &[Contact], new_labels: &[u32]) -> Vec<Border> {
    let border = |contact: &Contact| {
        let [a, b] = [contact.a, contact.b].map(|label| LocationId::of_label(new_labels[label as usize]));
        Some(Border { ends: [a?.min(b?), a?.max(b?)], km: contact.km })
    };
    let mut borders: Vec<Border> = contacts.iter().filter_map(border).collect();
    // After an edit they are nearly in order, of which a stable sort makes use.
    borders.sort_by_key(|border| border.ends);
    borders
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sketch::{Sketch, rows_of};

    #[test]
    fn locations_are_numbered_along_the_curve_and_know_their_borders() {
        let board = Sketch::new(&["ccaa", "ccaa", "~~bb", "~~bb"]).board();
        assert_eq!(rows_of(board.image()), ["1144", "1144", "2233", "2233"]);
        let pairs: Vec<_> = board.borders().iter().map(|border| border.ends.map(LocationId::label)).collect();
        assert_eq!(pairs, [[1, 2], [1, 4], [2, 3], [3, 4]]);
    }

    #[test]
    fn an_edited_board_is_the_one_that_measuring_all_of_it_gives() {
        let before = Sketch::new(&["aabbccdd", "aabbccdd", "eeffgghh", "eeffgghh"]).board();
        let mut partition = before.to_partition();
        let [giver, taker] = [[2, 0], [0, 0]].map(|pixel| partition.ids.get(pixel));
        partition.ids.paint(0, 2..4, taker);
        let is_changed: Vec<bool> = (0..9).map(|label| label == giver || label == taker).collect();

        let (edited, whole) = (before.edited(&partition, &is_changed), Board::new(&partition, &before.grid));
        assert_eq!((&edited.image, &edited.extents, &edited.borders), (&whole.image, &whole.extents, &whole.borders));
        assert_eq!(edited.origins.values().iter().flatten().count(), 6);
    }
}
