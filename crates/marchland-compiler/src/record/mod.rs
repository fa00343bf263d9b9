//! Record: all that is known of each location, joined into its row, and the hand work on those rows.

mod overrides;
mod resources;

use marchland_package::{Location, Map, parse_point};
use marchland_recipe::tables::{Edit, Reference};
use marchland_recipe::values::spelled;
use marchland_recipe::{Error, Result, Spanned, Weight};

pub(crate) use self::overrides::apply_overrides;
use crate::cut::Board;
use crate::ids::{ByLocation, LocationId};
use crate::measure::World;
use crate::name::{Identity, Name};
use crate::tally::rounded;

const VALUE_DIGITS: u32 = 4;

pub(crate) struct RecordPlan<'a> {
    pub resources: &'a [Weight],
    pub seed: u64,
}

/// The rows of `locations.csv`, as yet without their groups.
pub(crate) fn join(
    world: &World,
    names: &ByLocation<Name>,
    identities: &ByLocation<Identity>,
    plan: &RecordPlan,
) -> Vec<Location> {
    let rows = world.sites.map(|id, site| {
        let mut row = Location::default();
        row.id = id.label();
        row.key = identities[id].key.clone();
        row.serial = identities[id].serial;
        row.name = names[id].text.clone();
        row.kind = site.kind;
        row.class = site.class;
        row.lon = site.point[0];
        row.lat = site.point[1];
        row.area_km2 = site.area_km2;
        row.terrain = site.terrain.to_string();
        row.vegetation = site.vegetation.to_string();
        row.climate = site.climate.to_string();
        row.elevation_m = site.elevation_m;
        row.coastal = Some(site.is_coastal);
        row.population = world.population(id);
        row.population_estimated = world.people[id].map(|population| population.is_estimated);
        row.value = world.board.value(id).map(|value| rounded(value, VALUE_DIGITS));
        row.country = site.country_code.to_string();
        row.owner = site.owner.to_string();
        add_extra_columns(&mut row, id, world);
        if let Some(resource) = resources::draw(&row.key, id, world, plan) {
            row.extra.insert("resource".into(), resource.into());
        }
        row
    });
    rows.into_values()
}

/// The owners in other years, and a painted map's colours.
fn add_extra_columns(row: &mut Location, id: LocationId, world: &World) {
    if let Some(realms) = &world.layers.realms {
        for (year, &owner) in realms.years.iter().zip(&world.sites[id].owners).skip(1) {
            row.extra.insert(format!("owner_{year}"), realms.names[owner as usize].clone());
        }
    }
    if let Some(colour) = world.board.plot(id).colour {
        row.extra.insert(Location::COLOUR.into(), spelled(colour));
        if world.board.definition(id).is_none() && !world.board.definitions().is_empty() {
            row.extra.insert(Location::UNDEFINED.into(), "true".into());
        }
    }
}

/// The location that a recipe means by a key, a name or `LON,LAT`.
pub(crate) fn locate(place: &Reference, map: &Map, board: &Board) -> Result<LocationId> {
    let id = match parse_point(place.get_ref()) {
        Some(point) => board.grid.pixel_at(point).and_then(|pixel| board.at(pixel)),
        None => LocationId::of_label(map.find(place.get_ref()).map_err(|it| Error::from(it).at(place.span()))?.id),
    };
    id.ok_or_else(|| no_location_at(place))
}

pub(crate) fn no_location_at(place: &Reference) -> Error {
    Error::new(format!("there is no location at {place}")).at(place.span()).hint("the order is LON,LAT")
}

pub(crate) fn rename(map: &mut Map, board: &Board, edits: &[Spanned<Edit>]) -> Result<()> {
    for entry in edits {
        if let Edit::Rename(place, name) = entry.get_ref() {
            let id = locate(place, map, board)?;
            map.locations[id.index()].name.clone_from(name);
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use crate::sketch::Project;

    fn with(lines: &str) -> Project {
        Project::painted(&["aab~", "aab~"]).with(lines)
    }

    #[test]
    fn an_override_finds_a_location_by_the_name_that_an_edit_gave_it() {
        let map =
            with("edits = [{ rename = 'a', name = 'Avon' }]\noverrides = [{ place = 'Avon', value = 2, fort = 3 }]");
        let map = map.compile();
        assert_eq!((map.by_key("a").value, map.by_key("a").extra["fort"].as_str()), (Some(2.0), "3"));
    }

    #[test]
    fn an_override_must_suit_its_column() {
        for (entry, message) in [
            ("place = 'a', serial = 9", "cannot be overridden"),
            ("place = 'a', population = 'many'", "a whole number"),
            ("place = 'a', terain = 'hills'", "did you mean `terrain`?"),
            ("place = '28,4', class = 'settled'", "is water"),
        ] {
            let refusal = with(&format!("overrides = [{{ {entry} }}]")).refusal();
            assert!(refusal.contains(message), "{refusal}");
        }
    }

    #[test]
    fn only_passable_land_that_meets_a_rule_has_its_resource() {
        let map = with("resources = [{ key = 'fish', weight = 1, when.coastal = true }]").compile();
        let resources = [[0, 0], [16, 0], [24, 0]].map(|pixel| map.at(pixel).extra.get("resource").cloned());
        assert_eq!(resources, [None, Some("fish".into()), None]);
    }
}
