//! The edits that add and remove links.

use marchland_package::{EdgeKind, Map};
use marchland_recipe::tables::{Edit, Reference};
use marchland_recipe::{Error, Result, Spanned};

use crate::cut::Board;
use crate::ids::LocationId;
use crate::record::locate;
use crate::tally::rounded;

/// It is an error to remove the only way to some land.
pub(crate) fn relink(map: &mut Map, board: &Board, edits: &[Spanned<Edit>]) -> Result<()> {
    let ends = |map: &Map, [from, to]: &[Reference; 2]| {
        let (from, to) = (locate(from, map, board)?, locate(to, map, board)?);
        Ok::<_, Error>([from.min(to), from.max(to)])
    };
    for entry in edits {
        let done = match entry.get_ref() {
            Edit::Link(places, kind, name) => ends(map, places).and_then(|ends| link(map, board, ends, *kind, name)),
            Edit::Unlink(places) => ends(map, places).and_then(|ends| unlink(map, ends)),
            _ => Ok(()),
        };
        done.map_err(|error| error.at(entry.span()))?;
    }
    Ok(())
}

fn link(map: &mut Map, board: &Board, ends: [LocationId; 2], kind: Option<EdgeKind>, name: &str) -> Result<()> {
    let [from, to] = ends.map(|id| &map.locations[id.index()]);
    let kind = kind.unwrap_or(if from.is_land() { super::overseas(board) } else { EdgeKind::Canal });
    let joins_land = kind != EdgeKind::Canal;
    if from.id == to.id || kind == EdgeKind::Border || [from, to].iter().any(|end| end.is_land() != joins_land) {
        let hint = "a strait or route joins two land locations, and a canal two of water; a border needs `give`";
        return Err(Error::new(format!("{} and {} cannot have a {kind}", from.key, to.key)).hint(hint));
    }
    let grid = &board.grid;
    let pixels = grid.pixel_at(from.point()).zip(grid.pixel_at(to.point()));
    let line = pixels.map_or(Vec::new(), |(from, to)| grid.between(from, to));
    let passed = line.into_iter().filter_map(|pixel| board.at(pixel));
    let crossed: Vec<LocationId> = passed.filter(|&id| board.plot(id).is_land() != joins_land).collect();
    let via = crossed.get(crossed.len() / 2).map(|id| id.label());
    let mut edge = super::crossing(kind, ends, via, name);
    edge.distance_km = rounded(grid.distance_km(from.point(), to.point()), 1);
    match map.edges.binary_search_by_key(&(edge.a, edge.b, kind), |edge| (edge.a, edge.b, edge.kind)) {
        Ok(index) => map.edges[index] = edge,
        Err(index) => map.edges.insert(index, edge),
    }
    Ok(())
}

fn unlink(map: &mut Map, ends: [LocationId; 2]) -> Result<()> {
    let count = map.edges.len();
    map.edges.retain(|edge| super::ends(edge) != ends || edge.kind == EdgeKind::Border);
    if map.edges.len() == count {
        let error = Error::new("there is no strait, canal or route between these places");
        return Err(error.hint("a border goes only with its pixels"));
    }
    if !map.cut_off().is_empty() {
        return Err(Error::new("this would cut land off from the rest of the map").hint("add another link first"));
    }
    Ok(())
}
