//! The edits that change only tables: names, links and groups.

use marchland_map::{Edge, EdgeKind, Map};

use super::entry::{Edit, Reference};
use super::locate;
use crate::describe::World;
use crate::error::{Error, Result};
use crate::recipe::Settings;

pub(crate) fn rename(map: &mut Map, world: &World, recipe: &Settings) -> Result<()> {
    for entry in &recipe.edits {
        if let Edit::Rename(place, name) = entry.get_ref() {
            let index = locate(place, map, world)?;
            map.locations[index].name.clone_from(name);
        }
    }
    Ok(())
}

/// Adds and removes links. It is an error to remove the only way to some land.
pub(crate) fn relink(map: &mut Map, world: &World, recipe: &Settings) -> Result<()> {
    let ends = |map: &Map, [from, to]: &[Reference; 2]| {
        let (from, to) = (locate(from, map, world)? as u32 + 1, locate(to, map, world)? as u32 + 1);
        Ok::<_, Error>((from.min(to), from.max(to)))
    };
    for entry in &recipe.edits {
        let done = match entry.get_ref() {
            Edit::Link(places, kind, name) => ends(map, places).and_then(|ends| link(map, world, ends, *kind, name)),
            Edit::Unlink(places) => ends(map, places).and_then(|ends| unlink(map, ends)),
            _ => Ok(()),
        };
        done.map_err(|error| error.at(entry.span()))?;
    }
    map.edges.sort_by_key(|edge| (edge.a, edge.b, edge.kind));
    Ok(())
}

fn link(map: &mut Map, world: &World, (a, b): (u32, u32), kind: Option<EdgeKind>, name: &str) -> Result<()> {
    let (grid, [from, to]) = (&world.layers.grid, [a, b].map(|id| &map.locations[id as usize - 1]));
    let usual = if !from.is_land() {
        EdgeKind::Canal
    } else if world.board.regions.is_some() {
        EdgeKind::Route
    } else {
        EdgeKind::Strait
    };
    let kind = kind.unwrap_or(usual);
    if a == b || kind == EdgeKind::Border || [from, to].iter().any(|end| end.is_land() == (kind == EdgeKind::Canal)) {
        let hint = "a strait or route joins two land locations, and a canal two of water; a border needs `give`";
        return Err(Error::new(format!("{} and {} cannot have a {kind}", from.key, to.key)).hint(hint));
    }
    let line = grid
        .pixel_at(from.point())
        .zip(grid.pixel_at(to.point()))
        .map(|(from, to)| grid.between(from, to))
        .unwrap_or_default();
    let crossed: Vec<u32> = line
        .into_iter()
        .map(|pixel| world.board.ids.get(pixel))
        .filter(|&id| id != 0 && world.board.plot(id).is_land() != from.is_land())
        .collect();
    let distance_km = crate::describe::rounded(grid.distance_km(from.point(), to.point()), 1);
    map.edges.retain(|edge| (edge.a, edge.b, edge.kind) != (a, b, kind));
    map.edges.push(Edge {
        a,
        b,
        kind,
        distance_km,
        via: crossed.get(crossed.len() / 2).copied(),
        name: name.into(),
        ..Edge::default()
    });
    Ok(())
}

fn unlink(map: &mut Map, (a, b): (u32, u32)) -> Result<()> {
    let count = map.edges.len();
    map.edges.retain(|edge| (edge.a, edge.b) != (a, b) || edge.kind == EdgeKind::Border);
    if map.edges.len() == count {
        return Err(Error::new("there is no strait, canal or route between these places")
            .hint("a border goes only with its pixels"));
    }
    if !map.cut_off().is_empty() {
        Err(Error::new("this would cut land off from the rest of the map").hint("add another link first"))
    } else {
        Ok(())
    }
}

/// Moves locations to other groups. A group that is left empty goes.
pub(crate) fn regroup(map: &mut Map, world: &World, recipe: &Settings) -> Result<()> {
    for entry in &recipe.edits {
        let Edit::Move(place, wanted) = entry.get_ref() else { continue };
        let index = locate(place, map, world)?;
        let lowest = || map.groups.iter().filter(|group| Some(&group.level) == map.manifest.levels.first());
        let Some(group) = lowest()
            .find(|group| group.key == *wanted.get_ref())
            .or_else(|| lowest().find(|group| group.name == *wanted.get_ref()))
        else {
            let error =
                Error::new(format!("no group of the lowest level has the key or name `{wanted}`")).at(wanted.span());
            return Err(error.suggest(wanted.get_ref(), lowest().map(|group| group.key.as_str())));
        };
        if group.kind != map.locations[index].kind {
            return Err(Error::new(format!(
                "`{place}` is {}, and `{wanted}` is {}",
                map.locations[index].kind, group.kind
            ))
            .at(entry.span()));
        }
        map.locations[index].parent = group.key.clone();
    }
    let mut parents: rustc_hash::FxHashSet<String> =
        map.locations.iter().map(|location| location.parent.clone()).collect();
    // Groups are listed from the lowest level up, so each has heard from its members by its turn.
    map.groups.retain(|group| {
        let has_members = parents.contains(&group.key);
        parents.extend(has_members.then(|| group.parent.clone()));
        has_members
    });
    Ok(())
}
