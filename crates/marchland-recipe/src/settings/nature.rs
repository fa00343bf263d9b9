//! Which layers a recipe has computed, and whether its `[generate]` can have any effect.

use marchland_tables::Method;
use toml::Spanned;

use super::Settings;
use crate::tables::{GenerateSettings, Role};
use crate::values::Number;
use crate::{Error, Result};

/// One of the numbers that a designer turns.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Dial {
    /// In `[generate]`.
    pub key: &'static str,
    /// One number, or two latitudes, unless the recipe leaves it to the map.
    pub value: Option<Spanned<Vec<f64>>>,
    /// Whether this recipe computes anything that it turns.
    pub has_effect: bool,
    /// What that would be.
    pub needs: &'static str,
}

fn one<const MIN: i64, const MAX: i64>(number: &Spanned<Number<MIN, MAX>>) -> Option<Spanned<Vec<f64>>> {
    Some(Spanned::new(number.span(), vec![**number.get_ref()]))
}

impl Settings {
    /// Whether the layer of a role is computed.
    pub fn computes(&self, role: Role) -> bool {
        self.generate.lists(role)
            || self.generate.missing && GenerateSettings::ROLES.contains(&role) && self.lacks(role)
    }

    /// Whether the map has the layer of a role, from a source or computed.
    pub fn has_layer(&self, role: Role) -> bool {
        self.has_source(role) || self.computes(role)
    }

    /// Whether a given coast is made natural.
    pub fn roughens_coast(&self) -> bool {
        **self.generate.coast.get_ref() > 0.0 && self.has_given_coast()
    }

    /// One that is free to move, since no heights are given with it.
    fn has_given_coast(&self) -> bool {
        let has_heights = !self.computes(Role::Elevation) && !self.lacks(Role::Elevation);
        self.cut.get_ref().method == Method::Grow && !self.computes(Role::Land) && !has_heights
    }

    /// The numbers of `[generate]`.
    pub fn dials(&self) -> Vec<Dial> {
        let generate = &self.generate;
        let any = |roles: &[Role]| roles.iter().any(|&role| self.computes(role));
        let [land, heights] = [Role::Land, Role::Elevation].map(|role| self.computes(role));
        let weather = any(&[
            Role::Climate,
            Role::Vegetation,
            Role::Rivers,
            Role::Lakes,
            Role::LandUse,
            Role::Density,
            Role::Cities,
        ]);
        let rivers = self.computes(Role::Rivers) || self.has_source(Role::Rivers) && generate.detail != Some(false);
        let continents = Spanned::new(generate.continents.span(), f64::from(**generate.continents.get_ref()));
        let latitudes =
            generate.latitudes.as_ref().map(|it| Spanned::new(it.span(), it.get_ref().map(|edge| *edge).to_vec()));
        let dial = |key, value: Option<Spanned<Vec<f64>>>, has_effect, needs| Dial { key, value, has_effect, needs };
        vec![
            dial("land_share", one(&generate.land_share), land, "computed `land`"),
            dial(
                "continents",
                Some(Spanned::new(continents.span(), vec![*continents.get_ref()])),
                land,
                "computed `land`",
            ),
            dial(
                "coast",
                one(&generate.coast),
                self.has_given_coast(),
                "a source of `land` that locations are grown on, and whose heights are not given",
            ),
            dial("mountains", generate.mountains.as_ref().and_then(one), heights, "computed `elevation`"),
            dial("warmth", one(&generate.warmth), weather, "a computed layer that follows the weather"),
            dial("wetness", one(&generate.wetness), weather, "a computed layer that follows the weather"),
            dial("latitudes", latitudes, weather && self.grid.get_ref().is_flat(), "computed weather on a flat grid"),
            dial("rivers", one(&generate.rivers), rivers, "computed `rivers`, or detail"),
            dial(
                "people",
                one(&generate.people),
                any(&[Role::Density, Role::Cities]),
                "computed `density` or `cities`",
            ),
        ]
    }

    /// Whether nothing else in the recipe speaks for a layer.
    fn lacks(&self, role: Role) -> bool {
        let is_grown = self.cut.get_ref().method == Method::Grow;
        let lands = self.sources.iter().filter(|(name, source)| source.role(name) == Ok(Role::Land));
        let mut sea_levels = lands.filter_map(|(_, source)| source.sea_level);
        !self.has_source(role)
            && match role {
                Role::Land => is_grown,
                Role::Elevation => sea_levels.next().is_none(),
                Role::Depth => sea_levels.all(|level| *level == 0.0),
                // Who gives a coast has said where the water is, and given rivers would not run into computed lakes.
                Role::Lakes => {
                    is_grown && self.computes(Role::Rivers) && (self.computes(Role::Land) || self.roughens_coast())
                }
                Role::Density => !self.has_source(Role::CountryPopulation),
                _ => true,
            }
    }

    pub(super) fn check_nature(&self) -> Result<()> {
        let (generate, method) = (&self.generate, self.cut.get_ref().method);
        for listed in &generate.roles {
            let role = *listed.get_ref();
            if !GenerateSettings::ROLES.contains(&role) {
                let all = GenerateSettings::ROLES.map(|role| role.to_string()).join(", ");
                let error = Error::new(format!("`{role}` cannot be computed")).at(listed.span());
                return Err(error.hint(format!("these can: {all}")));
            } else if matches!(role, Role::Land | Role::Lakes) && method != Method::Grow {
                let error =
                    Error::new(format!("the method `{method}` takes its `{role}` from its units")).at(listed.span());
                return Err(error.hint("set `cut.method = \"grow\"`"));
            }
        }
        let share = &generate.land_share;
        if !(0.02..=0.95).contains(&**share.get_ref()) {
            return Err(Error::new("the share of land must be from 0.02 to 0.95").at(share.span()));
        }
        match generate.ranges.iter().find(|range| range.get_ref().line.is_empty()) {
            Some(range) => Err(Error::new("a range needs a `line` of one point or more").at(range.span())),
            None => Ok(()),
        }
    }
}
