//! The computed climate, cover, farmland, people and towns.

use marchland_geo::Pixel;
use marchland_nature::Field;
use marchland_nature::air::Climate;
use marchland_nature::life::{self, Cover, Ground};
use marchland_package::Kind;
use marchland_recipe::tables::Role;

use super::Nature;
use super::ground::Setting;
use crate::layers::{Classes, Layers};
use crate::sources::Town;

pub(super) const LIVING: [Role; 5] = [Role::Climate, Role::Vegetation, Role::LandUse, Role::Density, Role::Cities];
/// A delta waters each of its cells as a river of this size does.
const DELTA_WATER: f32 = 0.6;

impl Nature<'_> {
    pub fn enliven(&self, layers: &mut Layers, Setting { weather, hidden_heights }: &Setting) {
        let (plan, survey) = (self.plan, &layers.survey.clone());
        let Some(heights) = hidden_heights.as_ref().or(layers.heights.as_ref()).filter(|_| plan.computes_any(&LIVING))
        else {
            return;
        };
        let (land, mut rivers) = (layers.share_of(Kind::Land, survey), layers.river_sizes());
        for cell in self.deltas.iter().map(|&pixel| survey.pixel_from(&layers.grid, pixel)) {
            rivers[cell] = rivers[cell].max(DELTA_WATER);
        }
        let covers = layers.cover.meanings(Cover::named);
        let known =
            |cell: Pixel| covers[usize::from(layers.cover.cells[cell])].filter(|_| !plan.computes(Role::Vegetation));
        let life = life::flourish(Ground { land: &land, heights, rivers: &rivers, weather }, &known, survey, plan.seed);

        if plan.computes(Role::Climate) {
            let places = life.map(|life| Some(life?.climate as u8));
            layers.discrete.climate = Classes::computed(&Climate::NAMED.map(|(_, name)| name), places, survey);
        }
        if plan.computes(Role::Vegetation) {
            let places = life.map(|life| Some(life?.cover as u8));
            let mut cover = Classes::computed(&Cover::NAMED.map(|(_, name)| name), places, survey);
            // Only a source of glaciers can have left anything here.
            let ice = cover.id(Cover::NAMED[Cover::Ice as usize].1);
            cover.cells.update(|y, row| {
                row.iter_mut()
                    .zip(layers.cover.cells.row(y))
                    .filter(|(_, given)| **given != 0)
                    .for_each(|(class, _)| *class = ice);
            });
            layers.discrete.cover = cover;
        }
        if plan.computes(Role::LandUse) {
            layers.farmland = Some(life.map(|life| life.map_or(0.0, |life| life.farmland)));
        }

        let times = **plan.generate.people.get_ref() as f32;
        let people = |cell: Pixel| {
            let Some(life) = life[cell] else { return 0.0 };
            life::people_per_km2(layers.farmland.as_ref().map_or(life.farmland, |shares| shares[cell]), life.cover)
        };
        let is_wanted = plan.computes(Role::Density) || plan.computes(Role::Cities) && layers.density.is_none();
        let density = is_wanted.then(|| Field::from_fn(survey.size(), people));
        if let Some(own) = density.as_ref().or(layers.density.as_ref()).filter(|_| plan.computes(Role::Cities)) {
            let times = if density.is_some() { times } else { 1.0 };
            let town =
                |town: life::Town| Town::nameless(survey.centre(town.cell), (times * town.people).round().into());
            layers.discrete.settlements =
                life::settle(&land, own, &rivers, survey, plan.seed).into_iter().map(town).collect();
        }
        if plan.computes(Role::Density) {
            layers.density = density.map(|density| density.map(|people| times * people));
        }
    }
}
