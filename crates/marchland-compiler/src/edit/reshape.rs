//! Making one edit. It is followed by repair, so the partition is sound after every one.

use marchland_geo::{Extent, Grid, Pieces, Runs, extents};
use marchland_package::{Class, Kind};
use marchland_recipe::tables::{Element, Reference, Shape};
use marchland_recipe::{Error, Result};

use super::{Patch, Pinning, Revision, Step, coast, shapes};
use crate::cut::{Partition, Plot, split};
use crate::layers::{Canvas, CostSurface};
use crate::memo::Lazy;

/// Painting this share of a location paints all of it.
const NEARLY_ALL: f64 = 0.85;

pub(crate) fn reshape(
    before: &Revision,
    step: &Step,
    canvas: &Canvas,
    costs: Lazy<CostSurface>,
    min_pixels: u32,
) -> Result<Patch> {
    let mut editor = Editor { partition: before.partition.clone(), grid: &canvas.grid, min_pixels };
    match *step {
        Step::Join(ref labels, ref pinning) => editor.join(labels, pinning.as_ref()),
        Step::Split(label) => editor.split(label, costs.get()?),
        Step::Give(taker, name, shape) => editor.give(taker, name, shape),
        Step::Paint(class, shape) => editor.paint(class, shape),
        Step::Make(element, shape) => editor.make(element, shape),
    }?;
    Ok(Patch::between(&before.partition, editor.partition))
}

/// Refuses, at its own name, a place that cannot be in a join.
pub(crate) fn check_join(places: &[Reference], labels: &[u32], partition: &Partition) -> Result<()> {
    for (index, &label) in labels.iter().enumerate().skip(1) {
        let fault = if labels[..index].contains(&label) {
            "is in this join already, under another name"
        } else if partition.plot(label).is_land() != partition.plot(labels[0]).is_land() {
            "cannot be joined, since land and water do not mix"
        } else {
            continue;
        };
        return Err(Error::new(format!("`{}` {fault}", places[index])).at(places[index].span()));
    }
    Ok(())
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

    /// Takes a new exact raster, and repairs it. Fails with `idle` if that leaves nothing changed.
    fn redraw(&mut self, labels: Runs<u32>, idle: &str) -> Result<()> {
        match self.partition.redraw_soundly(labels, self.grid, self.min_pixels) {
            true => Ok(()),
            false => Err(Error::new(format!("this edit changes nothing: {idle}"))),
        }
    }

    fn join(&mut self, labels: &[u32], pinning: Option<&Pinning>) -> Result<()> {
        if !self.partition.allows_exclaves() && self.has_exclave(labels) {
            let error = Error::new("these places do not touch, so they cannot be one location");
            return Err(error.hint("join those between them too"));
        }
        if let Some(&Pinning { pin, seed }) = pinning {
            let plot = &mut self.partition.plots[labels[0] as usize];
            *plot = Plot { pin: Some(pin), seed, ..*plot };
        }
        let joined = self.exact().1.map(|label| if labels.contains(&label) { labels[0] } else { label });
        self.partition.redraw(joined, self.grid);
        Ok(())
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

    fn split(&mut self, label: u32, costs: &CostSurface) -> Result<()> {
        let first_new = self.partition.plots.len() as u32;
        let halves = split::halves(&mut self.partition, &[label], None, costs);
        self.redraw(self.partition.divided(label, &halves, self.grid), "the location is too small to split")?;
        match self.exact().1.iter().any(|(_, _, label)| label >= first_new) {
            true => Ok(()),
            false => Err(Error::new("the location is too small to split")),
        }
    }

    fn give(&mut self, taker: u32, name: &str, shape: &Shape) -> Result<()> {
        let (grid, labels) = self.exact();
        let is_given = |label: u32| label != 0 && self.is_land(label) == self.is_land(taker);
        let area = shapes::mask(shape, grid);
        let given = labels.zip(&area, |label, is_inside| if is_inside && is_given(label) { taker } else { label });
        let before = self.extents();
        self.redraw(given, "the area is the location's already, or does not touch it")?;
        // Repair makes a location of its own of an area that lies apart.
        let after = self.extents();
        if after[taker as usize].pixels <= before[taker as usize].pixels && after.len() > before.len() {
            return Err(Error::new(format!("the area does not touch `{name}`")));
        }
        Ok(())
    }

    fn paint(&mut self, class: Class, shape: &Shape) -> Result<()> {
        let (grid, labels) = self.exact();
        let is_changed = |label: u32| self.partition.plot(label).class.is_some_and(|old| old != class);
        let area = shapes::mask(shape, grid);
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
        let outcome =
            self.redraw(self.exact().1.zip(&painted, relabel), "the area has no land of another class, or too little");
        if is_any_whole { Ok(()) } else { outcome }
    }

    fn make(&mut self, element: Element, shape: &Shape) -> Result<()> {
        let has_water = self.partition.has_water_locations();
        let land = self.partition.add(Plot { kind: Kind::Land, class: Some(Class::Settled), ..Plot::default() });
        let lake = self.partition.add(Plot { kind: Kind::Lake, ..Plot::default() });
        let water = if has_water { lake } else { 0 };
        let change = |label: u32, is_inside: bool| match (element, self.is_land(label)) {
            (Element::Land, false) if is_inside && (label != 0 || !has_water) => land,
            (Element::Water, true) if is_inside => water,
            _ => label,
        };
        let (grid, labels) = self.exact();
        let area = shapes::mask(shape, grid);
        let mut labels = labels.zip(&area, change);
        if has_water {
            coast::smooth_coast(&mut labels, &area, grid, |label| self.is_land(label), [land, water], self.min_pixels);
        }
        self.redraw(labels, "the area is that already, or too small")?;
        if has_water {
            coast::open_lakes_to_sea(&mut self.partition, self.grid);
        }
        Ok(())
    }
}
