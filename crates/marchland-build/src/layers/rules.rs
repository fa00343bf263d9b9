//! Testing the recipe's rules on the cells of the survey, before there are locations.

use marchland_geo::hash::Dice;
use marchland_geo::{Noise, Octave, Raster};
use rustc_hash::FxHashMap;

use super::{Classes, Layers};
use crate::recipe::{Facts, Settings, When};

/// How a limit on latitude wanders, in cells and degrees.
const WOBBLE: [Octave; 3] = [
    Octave { pixels: 48.0, strength: 0.6 },
    Octave { pixels: 12.0, strength: 0.4 },
    Octave { pixels: 3.0, strength: 0.3 },
];

/// A cover that no rule speaks of is a type by its own name.
pub(super) fn natural_vegetation(layers: &Layers, settings: &Settings) -> Classes {
    let mut types = layers.cover.clone();
    let by_rule: Vec<u8> = settings.vegetation.iter().map(|rule| types.number(rule.name())).collect();
    let rules = layers.last_rule(settings.vegetation.iter().map(|rule| &rule.when));
    types.cells.update(|y, row| {
        row.iter_mut()
            .zip(rules.row(y))
            .for_each(|(cell, rule)| *cell = rule.map_or(*cell, |rule| by_rule[usize::from(rule)]));
    });
    types
}

impl Layers {
    /// For each cell of the survey, the number of the last of up to 256 conditions that holds there.
    pub fn last_rule<'a>(&self, conditions: impl Iterator<Item = &'a When>) -> Raster<Option<u8>> {
        let conditions: Vec<(u8, &When)> = (0..=u8::MAX).zip(conditions).collect();
        let layers = [&self.cover, &self.vegetation, &self.climate, &self.terrain];
        let (wobble, degrees) = (Noise::new(Dice::new(0, "latitudes"), &WOBBLE), self.scale.km(1.0));
        let possible = |classes: [u8; 4]| {
            let [cover, vegetation, climate, terrain] =
                [0, 1, 2, 3].map(|i| layers[i].names[usize::from(classes[i])].as_str());
            let facts = Facts { cover, vegetation, climate, terrain, ..Facts::default() };
            conditions.iter().rev().filter(|(_, when)| when.holds_for_types(&facts)).copied().collect::<Vec<_>>()
        };
        Raster::from_rows(self.survey.size(), |y, row| {
            let [cover, vegetation, climate, terrain] = layers.map(|layer| layer.cells.row(y));
            let classes: Vec<[u8; 4]> =
                (0..row.len()).map(|x| [cover[x], vegetation[x], climate[x], terrain[x]]).collect();
            let points: Vec<_> = self.survey.row_centres(y);
            let [heights, ridges, farmland] =
                [&self.heights, &self.ridges, &self.farmland].map(|field| Some(field.as_ref()?.row(y)));
            // Names are compared once for each combination of classes in the row.
            let (mut tabled, mut end) = (FxHashMap::default(), 0);
            for run in classes.chunk_by(|a, b| a == b) {
                let possible = tabled.entry(u32::from_le_bytes(run[0])).or_insert_with(|| possible(run[0]));
                end += run.len();
                for x in (end - run.len()..end).take_while(|_| !possible.is_empty()) {
                    let measure = |field: Option<&[f32]>| field.map(|values| f64::from(values[x]));
                    let facts = Facts {
                        elevation_m: measure(heights),
                        relief_m: measure(ridges).map(f64::abs),
                        farmland: measure(farmland).unwrap_or(0.0),
                        point: self.survey.projection().map(|_| points[x]),
                        wobble: degrees * f64::from(wobble.at([x as u32, y])),
                        ..Facts::default()
                    };
                    row[x] =
                        possible.iter().find(|(_, when)| when.holds_for_measures(&facts)).map(|&(number, _)| number);
                }
            }
        })
    }
}
