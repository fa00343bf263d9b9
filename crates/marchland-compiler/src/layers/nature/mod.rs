//! The layers that are computed, by `marchland-nature`. Each step takes the layers before it as they stand, read or computed.
//!
//! [`Nature::new`] makes the coast, [`Nature::shape`] the heights and waters, and [`Nature::enliven`] what lives there.

mod ground;
mod life;
mod rivers;
mod sketches;

use marchland_geo::Grid;
use marchland_nature::land::{self, Globe, Planet, PlanetPlan, Plates};
use marchland_recipe::tables::{GenerateSettings, Role};
use marchland_recipe::values::Number;

use super::waters::{self, Shores};
use crate::sources::Contents;

/// The mountainous share of the land, unless the recipe gives one or sketches the ranges of its own coast.
const USUAL_MOUNTAINS: f32 = 0.14;

#[derive(Debug, Hash)]
pub(crate) struct NaturePlan<'a> {
    pub generate: &'a GenerateSettings,
    /// Those that are computed.
    pub roles: Vec<Role>,
    /// If a given coast is to be made natural.
    pub roughness: Option<Number<0, 3>>,
    /// How many sizes of river the map has.
    pub river_sizes: u8,
    pub seed: u64,
}

impl NaturePlan<'_> {
    pub fn computes(&self, role: Role) -> bool {
        self.roles.contains(&role)
    }

    fn mountains(&self, usual: f32) -> f32 {
        self.generate.mountains.as_ref().map_or(usual, |share| **share.get_ref() as f32)
    }

    fn computes_any(&self, roles: &[Role]) -> bool {
        roles.iter().any(|&role| self.computes(role))
    }
}

pub(super) struct Nature<'a> {
    plan: &'a NaturePlan<'a>,
    sources: &'a Contents,
    pub shores: Shores,
    plates: Plates,
    globe: Option<Globe>,
    /// The pixels that rivers have silted up.
    deltas: Vec<marchland_geo::Pixel>,
}

impl<'a> Nature<'a> {
    pub fn new(sources: &'a Contents, grid: &Grid, plan: &'a NaturePlan<'a>) -> Self {
        let (generate, seed) = (plan.generate, plan.seed);
        let (shores, plates, globe) = if plan.computes(Role::Land) {
            let (land_share, continents) = (**generate.land_share.get_ref() as f32, **generate.continents.get_ref());
            let mountains = plan.mountains(USUAL_MOUNTAINS);
            let Planet { land, plates, globe } =
                Planet::new(grid, PlanetPlan { land_share, continents, mountains, seed });
            (Shores { land: Some(land), lakes: None, has_inland_seas: true }, plates, globe)
        } else {
            let roughen = |strength: Number<0, 3>| {
                land::roughen(&waters::given_land(sources, grid), *strength as f32, grid, seed)
            };
            (Shores { land: plan.roughness.map(roughen), ..Shores::default() }, Plates::over(grid, seed), None)
        };
        Self { plan, sources, shores, plates, globe, deltas: Vec::new() }
    }
}
