//! Making one edit. It is followed by repair, so the partition is sound after every one.

use marchland_geo::{Extent, Grid, Pieces, Runs, extents};
use marchland_package::{Class, Kind};
use marchland_recipe::tables::{Element, Shape};
use marchland_recipe::{Error, Result};

use super::{Parting, Patch, Revision, Step, coast, shapes, split};
use crate::cut::{Partition, PlacePlan, Plot, settle};
use crate::layers::{Canvas, CostSurface};
use crate::memo::Lazy;
use crate::sources::Towns;

/// Painting this share of a location paints all of it.
const NEARLY_ALL: f64 = 0.85;
/// The share of a shape that repair may have left as it was.
const LEFT_BY_REPAIR: f64 = 0.25;
const TOO_SMALL: &str = "the area is too small";

pub(crate) fn reshape(
    before: &Revision,
    step: &Step,
    towns: &Towns,
    canvas: &Canvas,
    costs: Lazy<CostSurface>,
    plan: &PlacePlan,
) -> Result<Patch> {
    let (before, grid, min_pixels) = (&before.partition, &canvas.grid, plan.min_pixels);
    let editor = || Editor { partition: before.clone(), grid, min_pixels };
    let mut settled = Vec::new();
    let after = match step {
        Step::Settle(settlers) => {
            let after;
            (after, settled) = settle(before, settlers, towns, grid, &costs, plan)?;
            Ok(after)
        }
        Step::Join(labels) => editor().join(labels),
        &Step::Split(label, kept, Parting::Natural { must_be_fair }) => {
            split::naturally(before, label, kept, must_be_fair, costs.get()?, min_pixels)
        }
        Step::Split(label, kept, Parting::Line(line)) => split::along(line, before, *label, *kept, grid, min_pixels),
        Step::Give(taker, name, shape) => editor().give(*taker, name, shape),
        Step::Paint(class, shape) => editor().paint(*class, shape),
        Step::Make(element, shape) => editor().make(*element, shape),
    }?;
    Ok(Patch::between(before, after, settled, grid))
}

fn pixels(mask: &Runs<bool>) -> usize {
    mask.iter().filter(|&(.., is_set)| is_set).map(|(_, xs, _)| xs.len()).sum()
}

struct Editor<'a> {
    partition: Partition,
    grid: &'a Grid,
    min_pixels: u32,
}

impl Editor<'_> {
    fn exact(&self) -> (&Grid, &Runs<u32>) {
        self.partition.exact(self.grid)
    }

    fn is_land(&self, label: u32) -> bool {
        label != 0 && self.partition.plot(label).is_land()
    }

    fn extents(&self) -> Vec<Extent> {
        let (grid, labels) = self.exact();
        extents(labels, self.partition.plots.len(), grid)
    }

    /// Takes a new exact raster, and repairs it. Fails with `undone` if repair takes all of it back, unless little of
    /// the `area` was to change: then the wish is as true as it can be.
    fn redraw(&mut self, labels: Runs<u32>, area: &Runs<bool>, undone: &str) -> Result<()> {
        let changing = pixels(&self.exact().1.zip(&labels, |old, new| old != new));
        let is_done = changing == 0 || self.partition.redraw_soundly(labels, self.grid, self.min_pixels);
        match is_done || changing as f64 <= LEFT_BY_REPAIR * pixels(area) as f64 {
            true => Ok(()),
            false => Err(Error::new(format!("this edit changes nothing: {undone}"))),
        }
    }

    /// The pixels of the exact raster that a shape covers.
    fn area(&self, shape: &Shape) -> Result<Runs<bool>> {
        let area = shapes::mask(shape, self.exact().0);
        match pixels(&area) > 0 {
            true => Ok(area),
            false => Err(Error::new("this shape is off the map, or smaller than a pixel").hint("the order is LON,LAT")),
        }
    }

    /// Refuses an area that has no ground of a sort.
    fn require(&self, is_land: bool, area: &Runs<bool>) -> Result<()> {
        let suits = |label: u32, is_inside: bool| is_inside && label != 0 && self.is_land(label) == is_land;
        match pixels(&self.exact().1.zip(area, suits)) > 0 {
            true => Ok(()),
            false => Err(Error::new(format!("there is no {} in this shape", if is_land { "land" } else { "water" }))),
        }
    }

    fn join(mut self, labels: &[u32]) -> Result<Partition> {
        if !self.partition.allows_exclaves() && self.has_exclave(labels) {
            let error = Error::new("these places do not touch, so they cannot be one location");
            return Err(error.hint("join those between them too"));
        }
        let joined = self.exact().1.map(|label| if labels.contains(&label) { labels[0] } else { label });
        self.partition.redraw(joined, self.grid);
        Ok(self.partition)
    }

    /// Whether some locations together have two pieces on one landmass, or in one body of water.
    fn has_exclave(&self, labels: &[u32]) -> bool {
        let pieces = Pieces::of(&self.partition.ids.map(|label| labels.contains(&label)), self.grid);
        let firsts: Vec<_> = pieces.list.iter().filter(|piece| piece.value).map(|piece| piece.first).collect();
        if firsts.len() < 2 {
            return false;
        }
        let masses = Pieces::of(&self.partition.ids.map(|label| self.is_land(label)), self.grid);
        let mut homes: Vec<u32> = firsts.into_iter().map(|pixel| masses.image.get(pixel)).collect();
        homes.sort_unstable();
        homes.windows(2).any(|pair| pair[0] == pair[1])
    }

    fn give(mut self, taker: u32, name: &str, shape: &Shape) -> Result<Partition> {
        let area = self.area(shape)?;
        self.require(self.is_land(taker), &area)?;
        let is_given = |label: u32| label != 0 && self.is_land(label) == self.is_land(taker);
        let given =
            self.exact().1.zip(&area, |label, is_inside| if is_inside && is_given(label) { taker } else { label });
        let before = self.extents();
        self.redraw(given, &area, &format!("the area does not touch `{name}`"))?;
        // Repair makes a location of its own of an area that lies apart.
        let after = self.extents();
        if after[taker as usize].pixels <= before[taker as usize].pixels && after.len() > before.len() {
            return Err(Error::new(format!("the area does not touch `{name}`")));
        }
        Ok(self.partition)
    }

    fn paint(mut self, class: Class, shape: &Shape) -> Result<Partition> {
        let area = self.area(shape)?;
        self.require(true, &area)?;
        let (grid, labels) = self.exact();
        let is_changed = |label: u32| self.partition.plot(label).class.is_some_and(|old| old != class);
        let painted = labels.zip(&area, |label, is_inside| if is_inside && is_changed(label) { label } else { 0 });
        let wholes = self.extents();
        let parts = extents(&painted, wholes.len(), grid);

        let mut new_labels: Vec<u32> = (0..parts.len() as u32).collect();
        let mut is_any_whole = false;
        for label in (1..parts.len()).filter(|&label| parts[label].pixels > 0) {
            if parts[label].km2 >= NEARLY_ALL * wholes[label].km2 {
                self.partition.plots[label].class = Some(class);
                is_any_whole = true;
            } else {
                let part = self.partition.plots[label].offshoot(parts[label].middle);
                new_labels[label] = self.partition.add(Plot { class: Some(class), ..part });
            }
        }
        let relabel = |label: u32, painted: u32| if painted == 0 { label } else { new_labels[label as usize] };
        match self.redraw(self.exact().1.zip(&painted, relabel), &area, "the area has too little land of another class")
        {
            Err(error) if !is_any_whole => Err(error),
            _ => Ok(self.partition),
        }
    }

    fn make(mut self, element: Element, shape: &Shape) -> Result<Partition> {
        let (area, has_water) = (self.area(shape)?, self.partition.has_water_locations());
        let is_unmet = |label: u32, is_inside: bool| is_inside && self.is_land(label) != (element == Element::Land);
        let unmet = pixels(&self.exact().1.zip(&area, is_unmet));
        if unmet == 0 {
            return Ok(self.partition);
        }
        let land = self.partition.add(Plot { kind: Kind::Land, class: Some(Class::Settled), ..Plot::default() });
        let lake = self.partition.add(Plot { kind: Kind::Lake, ..Plot::default() });
        let water = if has_water { lake } else { 0 };
        let change = |label: u32, is_inside: bool| match (element, self.is_land(label)) {
            (Element::Land, false) if is_inside && (label != 0 || !has_water) => land,
            (Element::Water, true) if is_inside => water,
            _ => label,
        };
        let (grid, labels) = self.exact();
        let mut labels = labels.zip(&area, change);
        if has_water {
            coast::smooth_coast(&mut labels, &area, grid, |label| self.is_land(label), [land, water], self.min_pixels);
        }
        let is_undone = labels == *self.exact().1 && unmet as f64 > LEFT_BY_REPAIR * pixels(&area) as f64;
        if is_undone {
            return Err(Error::new(format!("this edit changes nothing: {TOO_SMALL}")));
        }
        self.redraw(labels, &area, TOO_SMALL)?;
        if has_water {
            coast::open_lakes_to_sea(&mut self.partition, self.grid);
        }
        Ok(self.partition)
    }
}
