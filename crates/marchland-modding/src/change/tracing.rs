//! Comparing an edited package with the mod's own, to learn what the edits have done.

use std::collections::{BTreeMap, BTreeSet};

use marchland_package::{Edge, EdgeKind, Location, Map, Package, is_key};

use super::{Draft, Succession, identities, retiring};
use crate::games::Dialect;
use crate::world::{Crossing, Ground, Group, Place, Province, commonest};
use crate::{Mod, Result};

pub(super) fn trace<'a>(
    opened: &'a Mod,
    edited: &Package,
    given_names: &BTreeSet<String>,
    dialect: &dyn Dialect,
    draft: &Draft,
) -> Result<Succession<'a>> {
    let (before, map) = (&opened.world, &edited.map);
    let mut count = before.provinces.len();
    let mut place_of = |location: &Location| {
        opened.keys.places.get(&location.key).copied().unwrap_or_else(|| {
            count += 1;
            count - 1
        })
    };
    let places: Vec<Place> = [0].into_iter().chain(map.locations.iter().map(&mut place_of)).collect();
    let image = edited.checked_image()?.map(|id| places[id as usize] as u32);

    let mut after = before.clone();
    after.ground = Ground::survey(image, count, before.ground.grid.wraps);
    after.provinces.resize(count, Province::default());
    let place_keys = places[1..].iter().copied().zip(map.locations.iter().map(|it| it.key.clone())).collect();
    let succession = Succession::new(before, after, place_keys);

    let mut tracer = Tracer { succession, opened, map, places, dialect, draft };
    tracer.follow_the_ground();
    draft.refuse_if_need_be()?;
    let groups = tracer.follow_groups();
    tracer.follow_rows(&groups, given_names);
    tracer.follow_links();
    tracer.note_ports_and_roads();
    let mut succession = tracer.succession;
    identities::give(&mut succession, dialect, draft);
    retiring::plan(&mut succession, dialect, draft);
    Ok(succession)
}

struct Tracer<'a, 'b> {
    succession: Succession<'a>,
    opened: &'a Mod,
    /// The edited one.
    map: &'b Map,
    /// By its ids.
    places: Vec<Place>,
    dialect: &'b dyn Dialect,
    draft: &'b Draft<'b>,
}

impl<'b> Tracer<'_, 'b> {
    fn follow_the_ground(&mut self) {
        let Succession { before, after, parents, heirs, reshaped, .. } = &mut self.succession;
        let mut transfers: BTreeMap<(Place, Place), u64> = BTreeMap::new();
        let pairs = before.ground.image.zip(&after.ground.image, |old, new| (old != new).then_some((old, new)));
        for (xs, (old, new)) in pairs.iter().filter_map(|(_, xs, pair)| Some((xs, pair?))) {
            *transfers.entry((old as Place, new as Place)).or_default() += xs.len() as u64;
        }
        reshaped.extend(transfers.keys().flat_map(|&(old, new)| [old, new]).filter(|&place| place != 0));
        for &place in reshaped.iter() {
            let all = || transfers.iter().map(|(&pair, &pixels)| (pair, pixels));
            if place >= before.provinces.len() {
                let parent = commonest(all().filter(|it| it.0.1 == place).map(|((old, _), pixels)| (old, pixels)));
                parents.insert(place, parent.unwrap_or(0));
                after[place] = before[parent.unwrap_or(0)].clone();
            } else if !after.ground.is_drawn(place) {
                let heir = commonest(all().filter(|it| it.0.0 == place).map(|((_, new), pixels)| (new, pixels)));
                heirs.insert(place, heir.unwrap_or(0));
            }
        }
        for (location, &place) in self.map.locations.iter().zip(&self.places[1..]) {
            after[place].kind = location.kind;
        }
        for &(old, new) in transfers.keys() {
            let label = before[old].label();
            if old == 0 || new == 0 || before[old].is_land() != after[new].is_land() {
                self.draft.refuse(format_args!("an edit moves the coast of {label}; paint that, with the heights"));
            } else if after[new].id.is_empty() {
                self.draft.refuse(format_args!("{label} gives ground to a colour that the mod does not define"));
            }
        }
    }

    /// Returns the game's group that each key of the edited package stands for, or lies in if it is a stand-in.
    fn follow_groups(&mut self) -> BTreeMap<&'b str, Option<usize>> {
        let Succession { before, after, group_keys, .. } = &mut self.succession;
        let slots = &self.opened.keys.groups;
        let mut groups = BTreeMap::new();
        for row in &self.map.groups {
            let formed = || {
                let level = self.map.manifest.levels.iter().position(|level| *level == row.level).unwrap_or(0);
                after.groups.push(Group { level, name: row.name.clone(), ..Group::default() });
                group_keys.insert(after.groups.len() - 1, row.key.clone());
                Some(after.groups.len() - 1)
            };
            groups.insert(row.key.as_str(), slots.get(&row.key).map(|slot| slot.group).unwrap_or_else(formed));
        }
        let old_rows: BTreeMap<&str, _> = self.opened.package.map.groups.iter().map(|it| (&*it.key, it)).collect();
        for row in &self.map.groups {
            let old = old_rows.get(&*row.key);
            let own = slots.get(&row.key).map_or(groups[&*row.key], |slot| slot.own_group(before));
            let is_renamed = old.is_some_and(|old| old.name != row.name);
            let is_moved = old.is_none_or(|old| old.parent != row.parent);
            match own {
                Some(group) if is_renamed => after.groups[group].name.clone_from(&row.name),
                None if is_renamed || is_moved => {
                    self.draft.refuse(format_args!("`{}` is not a group of the mod; use `form` to make one", row.key));
                }
                _ => {}
            }
            if let Some(group) = own.filter(|_| is_moved) {
                after.groups[group].parent = groups.get(&*row.parent).copied().flatten();
            }
        }
        groups
    }

    fn follow_rows(&mut self, groups: &BTreeMap<&str, Option<usize>>, given_names: &BTreeSet<String>) {
        let (own, conventions) = (&self.opened.package.map, self.dialect.conventions());
        let old_rows: BTreeMap<Place, &Location> = self.succession.before.places().zip(&own.locations).collect();
        for (row, &place) in self.map.locations.iter().zip(&self.places[1..]) {
            let old = old_rows[&self.succession.origin(place)];
            let is_new = self.succession.is_new(place);
            let owner = (row.is_land() && row.faction != old.faction).then(|| self.tag(row));
            let province = &mut self.succession.after[place];
            if (row.kind, row.is_passable()) != (old.kind, old.is_passable()) {
                let label = province.label();
                self.draft.refuse(format_args!("an edit changes the class or kind of {label}; set that in the files"));
            }
            if is_new {
                let is_named = conventions.names_every_province || given_names.contains(&row.name);
                province.name = if is_named { row.name.clone() } else { String::new() };
            } else if row.name != old.name {
                province.name.clone_from(&row.name);
            }
            province.town = self.succession.before.ground.grid.pixel_at(row.point());
            province.group = if row.parent == old.parent { province.group } else { groups[&*row.parent] };
            province.owner = owner.unwrap_or_else(|| province.owner.clone());
            let types = [
                ("terrain", &row.terrain, &mut province.terrain),
                ("vegetation", &row.vegetation, &mut province.vegetation),
                ("climate", &row.climate, &mut province.climate),
            ];
            for (column, new, cell) in types.into_iter().filter(|it| conventions.columns.contains(&it.0)) {
                match new == cell || is_key(new) {
                    true => cell.clone_from(new),
                    false => self.draft.refuse(format_args!("`{new}` cannot be the key of a game's {column}")),
                }
            }
        }
    }

    /// The tag of a location's faction.
    fn tag(&self, row: &Location) -> String {
        let (own, tags) = (&self.opened.package.map, &self.opened.keys.tags);
        let by_name = || tags.get(&own.factions.iter().find(|faction| faction.name == row.owner)?.key);
        let landless = || {
            let mut countries = self.opened.world.countries.iter();
            let is_tag = |tag: &str| [&row.faction, &row.owner].iter().any(|it| it.eq_ignore_ascii_case(tag));
            Some(countries.find(|(tag, it)| is_tag(tag) || it.name == row.owner)?.0)
        };
        match tags.get(&row.faction).or_else(by_name).or_else(landless) {
            _ if row.faction.is_empty() => String::new(),
            Some(tag) => tag.clone(),
            // The base game may have it.
            None if self.dialect.conventions().has_tags && row.faction.len() == 3 => row.faction.to_uppercase(),
            None => {
                let hint = "give `faction` the key of one that the mod has";
                self.draft.refuse(format_args!("the mod has no country `{}`; {hint}", row.faction));
                String::new()
            }
        }
    }

    /// A port or a road follows its ground into the mod, but one that an entry of the recipe adds or removes does not.
    fn note_ports_and_roads(&self) {
        let Succession { before, reshaped, .. } = &self.succession;
        let own = &self.opened.package.map;
        let is_calm =
            |place: &Place| !reshaped.contains(place) && !before.ground.beside(*place).any(|it| reshaped.contains(&it));
        let old_rows: BTreeMap<Place, &Location> = before.places().zip(&own.locations).collect();
        for (row, place) in self.map.locations.iter().zip(&self.places[1..]).filter(|(_, place)| is_calm(place)) {
            if row.port != old_rows[place].port {
                let label = before[*place].label();
                self.draft.remark(format_args!("the port of {label} is not written; change it in the files"));
            }
        }
        let known: BTreeSet<[Place; 2]> = before.roads.iter().flat_map(|&([a, b], _)| [[a, b], [b, a]]).collect();
        let roads = self.map.edges.iter().filter(|edge| edge.road.is_some());
        let ends = roads.map(|edge| [edge.a, edge.b].map(|id| self.places[id as usize]));
        for [one, other] in ends.filter(|ends| ends.iter().all(is_calm) && !known.contains(ends)) {
            let [one, other] = [one, other].map(|end| before[end].label());
            self.draft.remark(format_args!("the road from {one} to {other} is not written; add it to the files"));
        }
    }

    fn follow_links(&mut self) {
        let succession = &self.succession;
        let is_crossing = |edge: &&Edge| edge.kind != EdgeKind::Border || edge.is_closed();
        let ordered = |[one, other]: [Place; 2]| [one.min(other), one.max(other)];
        let crossing = |edge: &Edge| Crossing {
            ends: ordered([edge.a, edge.b].map(|id| self.places[id as usize])),
            through: edge.via.map(|id| self.places[id as usize]),
            name: edge.name.clone(),
            is_barrier: edge.is_closed(),
        };
        let mut new: Vec<Crossing> = self.map.edges.iter().filter(is_crossing).map(crossing).collect();

        // Where a border has moved, the compiler may have handed a crossing to any of those that have changed.
        let may_be =
            |old: Place, new: Place| old == new || [old, new].iter().all(|it| succession.reshaped.contains(it));
        let is_heir = |old: &Crossing, new: &Crossing| {
            let ([a, b], [c, d]) = (old.ends, new.ends);
            old.is_barrier == new.is_barrier && (may_be(a, c) && may_be(b, d) || may_be(a, d) && may_be(b, c))
        };
        let before = succession.before;
        let is_removed = |old: &&Crossing| {
            let [one, other] = old.ends.map(|end| succession.heir(end));
            let is_shown = one != other && old.ends.iter().all(|&end| before.ground.is_drawn(end));
            // The compiler drops a crossing whose ends have come to touch, which no edit has asked of the mod.
            let has_closed = old.ends.iter().any(|end| succession.reshaped.contains(end))
                && succession.descendants(old.ends[0]).any(|one| {
                    succession.descendants(old.ends[1]).any(|other| succession.after.ground.touch([one, other]))
                });
            is_shown && !old.is_barrier && !has_closed && !new.iter().any(|new| is_heir(old, new))
        };
        let unlinked = before.crossings.iter().filter(is_removed).map(|old| old.ends).collect();
        new.retain(|new| !before.crossings.iter().any(|old| is_heir(old, new)));
        (self.succession.linked, self.succession.unlinked) = (new, unlinked);
    }
}
