//! The edits that move borders and coasts. Each is followed by repair, so the board is sound after every one.

use marchland_geo::{DisjointSets, Grid, Pieces, Runs, contacts, extents};
use marchland_map::{Class, Kind};

use super::entry::{Edit, Element, Reference, Shape};
use super::{Directory, shapes};
use crate::cut::{Board, Ground, Plot, repair_changes, split};
use crate::error::{Error, Result};
use crate::recipe::Settings;

/// Painting this share of a location paints all of it.
const NEARLY_ALL: f64 = 0.85;

/// The `ground` takes time to work out, and only a split asks for it.
pub(crate) fn reshape<'a>(
    board: &mut Board,
    directory: &mut Directory,
    grid: &Grid,
    ground: &dyn Fn() -> &'a Ground<'a>,
    recipe: &Settings,
) -> Result<()> {
    let min_pixels = *recipe.cut.get_ref().min_pixels;
    for entry in &recipe.edits {
        let mut editor = Editor { board, directory, grid, ground, min_pixels };
        let done = match entry.get_ref() {
            Edit::Join(places) => editor.join(places),
            Edit::Split(place) => editor.split(place),
            Edit::Give(place, shape) => editor.give(place, shape),
            Edit::Paint(class, shape) => editor.paint(*class, shape),
            Edit::Make(element, shape) => editor.make(*element, shape),
            Edit::Link(..) | Edit::Unlink(_) | Edit::Move(..) | Edit::Rename(..) => Ok(()),
        };
        done.map_err(|error| error.at(entry.span()))?;
    }
    Ok(())
}

struct Editor<'a, 'b, 'c> {
    board: &'a mut Board,
    directory: &'a mut Directory<'b>,
    grid: &'a Grid,
    ground: &'a dyn Fn() -> &'c Ground<'c>,
    min_pixels: u32,
}

impl Editor<'_, '_, '_> {
    fn exact(&self) -> (&Grid, &Runs<u32>) {
        self.board.exact(self.grid)
    }

    /// Takes a new exact raster, and repairs it. Fails with `idle` if that leaves nothing changed.
    fn redraw(&mut self, ids: Runs<u32>, idle: &str) -> Result<()> {
        let before = self.exact().1.clone();
        self.board.redraw(ids, self.grid);
        if self.board.regions.is_none() {
            repair_changes(self.board, &before, self.grid, self.min_pixels);
        }
        if before == *self.exact().1 { Err(Error::new(format!("this edit changes nothing: {idle}"))) } else { Ok(()) }
    }

    fn join(&mut self, places: &[Reference]) -> Result<()> {
        let ids: Vec<u32> = places.iter().map(|place| self.directory.id(place, self.board)).collect::<Result<_>>()?;
        for (index, &id) in ids.iter().enumerate().skip(1) {
            let fault = match () {
                () if ids[..index].contains(&id) => "is in this join already, under another name",
                () if self.board.plot(id).is_land() != self.board.plot(ids[0]).is_land() => {
                    "cannot be joined, since land and water do not mix"
                }
                () => continue,
            };
            return Err(Error::new(format!("`{}` {fault}", places[index])).at(places[index].span()));
        }
        // A merged region may have many parts, and a grown location one on each landmass.
        if self.board.regions.is_none() {
            let grid = self.grid;
            let masses = Pieces::of(&self.board.ids.map(|id| id != 0 && self.board.plot(id).is_land()), grid);
            let pieces = Pieces::of(&self.board.ids.map(|id| ids.contains(&id)), grid);
            let mut homes: Vec<u32> =
                pieces.list.iter().filter(|piece| piece.value).map(|piece| masses.image.get(piece.first)).collect();
            homes.sort_unstable();
            if homes.windows(2).any(|pair| pair[0] == pair[1]) {
                return Err(Error::new("these places do not touch, so they cannot be one location")
                    .hint("join those between them too"));
            }
        }
        self.directory.pin(ids[0], self.board)?;
        let joined = self.exact().1.map(|id| if ids.contains(&id) { ids[0] } else { id });
        self.board.redraw(joined, self.grid);
        Ok(())
    }

    fn split(&mut self, place: &Reference) -> Result<()> {
        let (id, other) = (self.directory.id(place, self.board)?, self.board.plots.len() as u32);
        let halves = split::halves(self.board, &[id], None, (self.ground)());
        self.redraw(self.board.divided(id, &halves, self.grid), "the location is too small to split")?;
        if self.exact().1.iter().any(|(_, _, id)| id >= other) {
            Ok(())
        } else {
            Err(Error::new("the location is too small to split"))
        }
    }

    fn give(&mut self, place: &Reference, shape: &Shape) -> Result<()> {
        let (taker, count) = (self.directory.id(place, self.board)?, self.board.plots.len());
        let (board, (grid, ids)) = (&*self.board, self.exact());
        let is_given = |id: u32| id != 0 && board.plot(id).is_land() == board.plot(taker).is_land();
        let given =
            ids.zip(&shapes::mask(shape, grid), |id, is_inside| if is_inside && is_given(id) { taker } else { id });
        let before = extents(ids, board.plots.len(), grid)[taker as usize].pixels;
        self.redraw(given, "the area is the location's already, or does not touch it")?;
        let (grid, ids) = self.exact();
        if extents(ids, self.board.plots.len(), grid)[taker as usize].pixels <= before && self.board.plots.len() > count
        {
            return Err(Error::new(format!("the area does not touch `{place}`")));
        }
        Ok(())
    }

    fn paint(&mut self, class: Class, shape: &Shape) -> Result<()> {
        let (board, (grid, ids)) = (&*self.board, self.exact());
        let is_changed = |id: u32| board.plot(id).class.is_some_and(|old| old != class);
        let painted =
            ids.zip(&shapes::mask(shape, grid), |id, is_inside| if is_inside && is_changed(id) { id } else { 0 });
        let (wholes, parts) = (extents(ids, board.plots.len(), grid), extents(&painted, board.plots.len(), grid));
        let mut new_ids: Vec<u32> = (0..parts.len() as u32).collect();
        let mut is_any_whole = false;
        for id in (1..parts.len()).filter(|&id| parts[id].pixels > 0) {
            if parts[id].km2 >= NEARLY_ALL * wholes[id].km2 {
                (self.board.plots[id].class, is_any_whole) = (Some(class), true);
            } else {
                new_ids[id] =
                    self.board.add(Plot { class: Some(class), ..self.board.plots[id].offshoot(parts[id].middle) });
            }
        }
        let ids = self.exact().1.zip(&painted, |id, painted| if painted == 0 { id } else { new_ids[id as usize] });
        self.redraw(ids, "the area has no land of another class, or too little")
            .or_else(|idle| if is_any_whole { Ok(()) } else { Err(idle) })
    }

    fn make(&mut self, element: Element, shape: &Shape) -> Result<()> {
        let is_merged = self.board.regions.is_some();
        let [land, water] = [(Kind::Land, Some(Class::Settled)), (Kind::Lake, None)]
            .map(|(kind, class)| self.board.add(Plot { kind, class, ..Plot::default() }));
        let (board, (grid, ids)) = (&*self.board, self.exact());
        // A merged map's sea is its background.
        let (water, is_land) = (if is_merged { 0 } else { water }, |id: u32| id != 0 && board.plot(id).is_land());
        let change = |id: u32, is_inside: bool| match (element, is_land(id)) {
            (Element::Land, false) if is_inside && (is_merged || id != 0) => land,
            (Element::Water, true) if is_inside => water,
            _ => id,
        };
        let area = shapes::mask(shape, grid);
        let mut ids = ids.zip(&area, change);
        if !is_merged {
            smooth_coast(&mut ids, &area, grid, is_land, [land, water], self.min_pixels);
        }
        self.redraw(ids, "the area is that already, or too small")?;
        if !is_merged {
            open_lakes_to_sea(self.board, self.grid);
        }
        Ok(())
    }
}

/// Water that now has a way to the sea is sea.
fn open_lakes_to_sea(board: &mut Board, grid: &Grid) {
    let mut bodies = DisjointSets::new(board.plots.len());
    let is_water = |id: u32| id != 0 && !board.plot(id).is_land();
    contacts(&board.ids, grid)
        .iter()
        .filter(|contact| is_water(contact.a) && is_water(contact.b))
        .for_each(|contact| _ = bodies.join(contact.a, contact.b));
    let bodies = bodies.into_numbers();
    let mut is_sea = vec![false; bodies.len()];
    board.plots.iter().zip(&bodies).for_each(|(plot, &body)| is_sea[body as usize] |= plot.kind == Kind::Sea);
    board
        .plots
        .iter_mut()
        .zip(&bodies)
        .filter(|(_, body)| is_sea[**body as usize])
        .for_each(|(plot, _)| plot.kind = Kind::Sea);
}

/// Gives a new coast what every coast has: no checkerboard, and no island or pool too small for a location.
fn smooth_coast(
    ids: &mut Runs<u32>,
    area: &Runs<bool>,
    grid: &Grid,
    is_land: impl Fn(u32) -> bool + Sync,
    [land, water]: [u32; 2],
    min_pixels: u32,
) {
    let mut mask = ids.map(|id| (id != 0).then(|| is_land(id)));
    crate::layers::part_checkerboards(&mut mask, grid);
    for sort in [true, false] {
        let pieces = Pieces::of(&mask, grid);
        let flipped = pieces
            .list
            .iter()
            .map(|piece| piece.value.map(|is_land| is_land != (is_land == sort && piece.pixels < min_pixels.into())));
        mask = pieces.painted(&flipped.collect::<Vec<_>>());
    }
    // A painted map may have such faults elsewhere, and keeps them.
    let flips = ids.zip(&mask, |id, wanted| wanted.filter(|&wanted| wanted != is_land(id)));
    for (y, xs, wanted) in flips.iter().filter_map(|(y, xs, wanted)| Some((y, xs, wanted?))) {
        if area.nearest(grid, [xs.start, y], min_pixels + xs.len() as u32, |is_inside| is_inside).is_some() {
            ids.paint(y, xs, if wanted { land } else { water });
        }
    }
}
