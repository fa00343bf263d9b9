//! What one source holds, or several that are laid over each other.

use std::collections::BTreeMap;
use std::ops::Deref;
use std::sync::Arc;

use marchland_geo::Point;
use marchland_package::fold;
use marchland_recipe::tables::Role;

use super::*;
use crate::tally::first_few;

/// A list that is not copied when it is the only one of its role.
#[derive(Debug)]
pub(crate) struct List<T>(Arc<Vec<T>>);

impl<T: Clone> List<T> {
    fn append(&mut self, later: &Self) {
        if self.is_empty() {
            self.0 = later.0.clone();
        } else if !later.is_empty() {
            Arc::make_mut(&mut self.0).extend_from_slice(later);
        }
    }
}

impl<T> Default for List<T> {
    fn default() -> Self {
        Self(Arc::default())
    }
}

impl<T> Deref for List<T> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        &self.0
    }
}

impl<T> From<Vec<T>> for List<T> {
    fn from(items: Vec<T>) -> Self {
        Self(Arc::new(items))
    }
}

impl<T> FromIterator<T> for List<T> {
    fn from_iter<I: IntoIterator<Item = T>>(items: I) -> Self {
        Vec::from_iter(items).into()
    }
}

impl<'a, T> IntoIterator for &'a List<T> {
    type Item = &'a T;
    type IntoIter = std::slice::Iter<'a, T>;

    fn into_iter(self) -> Self::IntoIter {
        self.iter()
    }
}

/// Declares the lists once, for the struct and for laying one source over another.
macro_rules! contents {
    ($($(#[$doc:meta])* $list:ident: $item:ty,)*) => {
        /// By role. Where several things overlap, the last wins.
        #[derive(Debug, Default)]
        pub(crate) struct Contents {
            $($(#[$doc])* pub $list: List<$item>,)*
            pub definitions: Definitions,
            /// On a flat grid, of the sources that are cut.
            pub frame: Option<Frame>,
        }

        impl Contents {
            /// Lays each source over those before it.
            pub fn gather(sources: &[&Self]) -> Self {
                let mut all = Self::default();
                for source in sources {
                    $(all.$list.append(&source.$list);)*
                    all.definitions.extend(source.definitions.clone());
                }
                all
            }
        }
    };
}

contents! {
    land: Polygon,
    lakes: Expanse,
    rivers: RiverLine,
    glaciers: Polygon,
    seas: Expanse,
    elevation: Field,
    depth: Field,
    /// Sketches, each a line or the rings of a polygon.
    ranges: Outline,
    climate: Classed,
    cover: Classed,
    terrain: Classed,
    land_use: Field,
    suitability: Field,
    density: Field,
    polities: Polity,
    districts: Polity,
    units: Unit,
    unit_tables: Arc<UnitTable>,
    cities: Town,
    named_points: Town,
    named_expanses: Expanse,
    totals: CountryTotal,
    routes: Vec<Point>,
    /// The images of every role.
    pictures: Arc<Picture>,
    /// A stock of names for an invented world.
    names: String,
    /// Keys, each with its name.
    keyed_names: (String, String),
    lands: Land,
    chronicle: Period,
}

impl Contents {
    pub fn pictures(&self, role: Role) -> impl Iterator<Item = &Picture> {
        self.pictures.iter().map(Deref::deref).filter(move |picture| picture.role == role)
    }

    /// Whether any shapes or an image say where the land is.
    pub fn has_land(&self) -> bool {
        !self.land.is_empty() || self.pictures(Role::Land).next().is_some()
    }

    /// Gives a country's code to each total that has only its name. Returns a warning of those that get none.
    pub fn identify_totals(&mut self) -> Option<String> {
        let of_totals = self.totals.iter().map(|total| (&total.name, &total.code));
        let of_units = self.units.iter().map(|unit| (&unit.country_name, &unit.country));
        let coded = of_totals.chain(of_units).filter(|(_, code)| !code.is_empty());
        let codes: BTreeMap<String, &String> = coded.map(|(name, code)| (fold(name), code)).collect();

        let mut totals = self.totals.to_vec();
        let mut unknown = Vec::new();
        for total in totals.iter_mut().filter(|total| total.code.is_empty()) {
            match codes.get(&fold(&total.name)) {
                Some(code) => total.code.clone_from(code),
                None => unknown.push(total.name.clone()),
            }
        }
        self.totals = totals.into();
        let (count, first) = (unknown.len(), first_few(&unknown));
        (count > 0)
            .then(|| format!("populations of no known country: {count}, first {first}; give their codes in `aliases`"))
    }
}
