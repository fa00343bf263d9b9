//! Telling which land a [`Scope`] of the recipe means.

use marchland_geo::{Pixel, Point};
use marchland_package::fold;
use marchland_recipe::tables::Scope;
use marchland_recipe::values::{LonLat, OneOrMany};
use marchland_recipe::{Error, Result, Spanned};

use super::Layers;
use super::politics::{Country, State};

/// What the names of a scope say of a unit or of a state of the map's year.
#[derive(Debug, Clone, Copy, Default)]
struct Mention {
    is_listed: bool,
    is_excepted: bool,
}

/// A scope, with its names looked up.
pub(crate) struct Picker<'a> {
    scope: Scope<'a>,
    layers: &'a Layers,
    by_unit: Vec<Mention>,
    by_owner: Vec<Mention>,
}

fn folded(names: &Option<Spanned<OneOrMany>>) -> Vec<String> {
    names.iter().flat_map(|names| names.get_ref().iter()).map(|name| fold(name)).collect()
}

/// What a unit answers to, in plain letters: its own name or its region's, alone or after its country's.
fn names_of_unit(unit: &State, country: &Country) -> Vec<String> {
    let own = [&unit.name, &unit.region].into_iter().filter(|name| !name.trim().is_empty());
    own.flat_map(|name| ["", &country.code, &country.name].map(|prefix| fold(&format!("{prefix} {name}")))).collect()
}

impl<'a> Picker<'a> {
    pub fn new(scope: Scope<'a>, layers: &'a Layers) -> Self {
        let [countries, units, except] = [scope.countries, scope.units, scope.except].map(folded);
        let meet = |wanted: &[String], names: &[String]| names.iter().any(|name| wanted.contains(name));
        let mention = |names: &[String], wanted: &[String]| Mention {
            is_listed: meet(wanted, names),
            is_excepted: meet(&except, names),
        };

        let politics = &layers.politics;
        let by_country: Vec<Mention> =
            politics.countries.iter().map(|country| mention(&country.names(), &countries)).collect();
        let of_unit = |unit: &State| {
            let (country, of_country) = (&politics.countries[unit.country as usize], by_country[unit.country as usize]);
            let may_be_named = !units.is_empty() || !except.is_empty();
            let own = mention(&if may_be_named { names_of_unit(unit, country) } else { Vec::new() }, &units);
            Mention {
                is_listed: of_country.is_listed || own.is_listed,
                is_excepted: of_country.is_excepted || own.is_excepted,
            }
        };
        let owners = layers.realms.iter().flat_map(|realms| &realms.names);
        Self {
            scope,
            layers,
            by_unit: politics.states.iter().map(of_unit).collect(),
            by_owner: owners.map(|name| mention(&[fold(name)], &countries)).collect(),
        }
    }

    /// Whether it goes by countries or units at all.
    pub fn has_names(&self) -> bool {
        self.scope.countries.is_some() || self.scope.units.is_some() || self.scope.except.is_some()
    }

    /// Whether its names take in the land of a unit and an owner, each given by its number.
    pub fn names(&self, unit: u32, owner: u32) -> bool {
        let mentions = [self.by_unit[unit as usize], self.by_owner.get(owner as usize).copied().unwrap_or_default()];
        let lists_none = self.scope.countries.is_none() && self.scope.units.is_none();
        (lists_none || mentions.iter().any(|it| it.is_listed)) && !mentions.iter().any(|it| it.is_excepted)
    }

    /// Whether its bounds and its area hold a point.
    pub fn surrounds(&self, [lon, lat]: Point) -> bool {
        let turns: &[f64] = if self.layers.grid.projection().is_some() { &[0.0, 360.0, -360.0] } else { &[0.0] };
        let is_in =
            |area: &Spanned<Vec<LonLat>>| turns.iter().any(|turn| is_in_polygon([lon + turn, lat], area.get_ref()));
        self.scope.bounds.iter().all(|bounds| bounds.get_ref().contains([lon, lat]))
            && self.scope.area.iter().all(is_in)
    }

    pub fn holds(&self, unit: u32, owner: u32, point: Point) -> bool {
        self.names(unit, owner) && self.surrounds(point)
    }

    /// Whether it holds a pixel of the grid.
    pub fn holds_pixel(&self, pixel: Pixel) -> bool {
        let layers = self.layers;
        let owner = layers.realms.as_ref().map_or(0, |realms| realms.owners[realms.image.get(pixel) as usize][0]);
        self.names(layers.politics.image.get(pixel), owner)
            && (!self.scope.has_shape() || self.surrounds(layers.grid.centre(pixel)))
    }

    /// Refuses a scope with a name that nothing answers to, or with degrees on a flat grid.
    pub fn check(scope: Scope, layers: &Layers) -> Result<()> {
        if let Some(bounds) = scope.bounds.as_ref().filter(|_| layers.grid.projection().is_none()) {
            return Err(Error::new("a flat grid has no degrees")
                .at(bounds.span())
                .hint("give the corners as an `area`"));
        }
        let politics = &layers.politics;
        let owners = || layers.realms.iter().flat_map(|realms| &realms.names);
        let countries = || politics.countries.iter().flat_map(Country::names).chain(owners().map(|name| fold(name)));
        let units =
            || politics.states.iter().flat_map(|it| names_of_unit(it, &politics.countries[it.country as usize]));
        let lists = [(scope.countries, "country", [true, false]), (scope.units, "unit", [false, true])];
        for (names, sort, [has_countries, has_units]) in
            lists.into_iter().chain([(scope.except, "country or unit", [true; 2])])
        {
            let Some(names) = names else { continue };
            let known =
                has_countries.then(countries).into_iter().flatten().chain(has_units.then(units).into_iter().flatten());
            let known: rustc_hash::FxHashSet<String> = known.collect();
            if let Some(name) = names.get_ref().iter().find(|name| !known.contains(&fold(name))) {
                let of_countries = politics.countries.iter().flat_map(|it| [&it.name, &it.subregion]).chain(owners());
                let of_units = politics.states.iter().flat_map(|it| [&it.name, &it.region]);
                let choices = of_countries.filter(|_| has_countries).chain(of_units.filter(|_| has_units));
                let error = Error::new(format!("the sources have no {sort} `{name}`")).at(names.span());
                return Err(error.suggest(name, choices.map(String::as_str).filter(|name| !name.is_empty())));
            }
        }
        Ok(())
    }
}

/// By the even-odd rule.
fn is_in_polygon([x, y]: Point, corners: &[LonLat]) -> bool {
    let sides = corners.iter().zip(corners.iter().cycle().skip(1));
    let is_crossed = |(LonLat(a), LonLat(b)): &(&LonLat, &LonLat)| {
        (a[1] > y) != (b[1] > y) && x < a[0] + (y - a[1]) / (b[1] - a[1]) * (b[0] - a[0])
    };
    sides.filter(is_crossed).count() % 2 == 1
}
