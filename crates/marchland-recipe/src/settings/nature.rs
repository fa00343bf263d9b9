//! Which layers a recipe has computed, and whether its `[generate]` can have any effect.

use marchland_tables::Method;

use super::Settings;
use crate::tables::{GenerateSettings, Role};
use crate::{Error, Result};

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
                // Given rivers would not run into computed lakes.
                Role::Lakes => is_grown && self.computes(Role::Rivers),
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
