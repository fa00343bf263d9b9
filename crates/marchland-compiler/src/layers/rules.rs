//! Testing the recipe's rules on the cells of the survey, before there are locations.

use std::num::NonZeroU32;
use std::ops::Range;

use marchland_geo::hash::HashRng;
use marchland_geo::{Noise, Octave, Point, Raster, Runs};
use marchland_recipe::{Facts, TypeRule, When};
use rustc_hash::FxHashMap;

use super::{ClassId, Classes, Layers};

/// How a limit on latitude wanders, in cells and degrees.
const WOBBLE: [Octave; 3] = [
    Octave { pixels: 48.0, strength: 0.6 },
    Octave { pixels: 12.0, strength: 0.4 },
    Octave { pixels: 3.0, strength: 0.3 },
];

/// A rule's index in its list. It is stored from 1, so that "no rule" takes no room.
#[derive(Debug, Clone, Copy)]
pub(crate) struct RuleIndex(NonZeroU32);

impl From<RuleIndex> for usize {
    fn from(RuleIndex(from_one): RuleIndex) -> Self {
        from_one.get() as usize - 1
    }
}

/// A cover that no rule speaks of is a type by its own name.
pub(super) fn natural_vegetation(layers: &Layers, rules: &[TypeRule]) -> Classes {
    let mut types = layers.cover.clone();
    let by_rule: Vec<ClassId> = rules.iter().map(|rule| types.id(rule.name())).collect();
    let rules = Rules::new(layers, rules.iter().map(|rule| &rule.when));
    let whole_row = || std::iter::once(0..layers.survey.width);
    types.cells.update(|y, row| rules.test_row(y, whole_row(), |x, rule| row[x] = by_rule[usize::from(rule)]));
    types
}

impl Layers {
    /// For each wanted cell of the survey, the last of the conditions that holds there.
    pub fn last_rule<'a>(
        &'a self,
        conditions: impl Iterator<Item = &'a When>,
        is_wanted: &Runs<bool>,
    ) -> Raster<Option<RuleIndex>> {
        let rules = Rules::new(self, conditions);
        let wanted = |y: u32| is_wanted.row(y).iter().filter(|&(_, is_wanted)| is_wanted).map(|(xs, _)| xs);
        Raster::from_rows(self.survey.size(), |y, row| rules.test_row(y, wanted(y), |x, rule| row[x] = Some(rule)))
    }
}

#[derive(Clone, Copy)]
struct Condition<'a> {
    index: RuleIndex,
    when: &'a When,
    /// If not, it holds wherever its classes do.
    has_measures: bool,
}

/// Conditions, and the layers that they ask about.
struct Rules<'a> {
    layers: &'a Layers,
    conditions: Vec<Condition<'a>>,
    wobble: Noise,
    /// Where columns are meridians, the points of the first row.
    meridians: Option<Vec<Point>>,
}

impl<'a> Rules<'a> {
    fn new(layers: &'a Layers, conditions: impl Iterator<Item = &'a When>) -> Self {
        let indices = (1..=u32::MAX).filter_map(NonZeroU32::new).map(RuleIndex);
        let wobble = Noise::new(HashRng::new(0, "latitudes"), &WOBBLE);
        let meridians = layers.survey.is_rectilinear().then(|| layers.survey.row_centres(0));
        let condition = |(index, when): (RuleIndex, &'a When)| Condition {
            index,
            when,
            has_measures: when.facts().len() > when.names().count(),
        };
        Self { layers, conditions: indices.zip(conditions).map(condition).collect(), wobble, meridians }
    }

    fn class_layers(&self) -> [&'a Classes; 4] {
        [&self.layers.cover, &self.layers.vegetation, &self.layers.climate, &self.layers.terrain]
    }

    /// The conditions that a combination of classes allows, from the last to the first.
    fn allowed(&self, classes: [ClassId; 4]) -> Vec<Condition<'a>> {
        let layers = self.class_layers();
        let [cover, vegetation, climate, terrain] =
            [0, 1, 2, 3].map(|i| layers[i].names[usize::from(classes[i])].as_str());
        let facts = Facts { cover, vegetation, climate, terrain, ..Facts::default() };
        self.conditions.iter().rev().filter(|it| it.when.holds_for_types(&facts)).copied().collect()
    }

    /// Reports each column in some stretches of a row in which a condition holds, with the last that does.
    fn test_row(&self, y: u32, stretches: impl Iterator<Item = Range<u32>>, mut report: impl FnMut(usize, RuleIndex)) {
        let (layers, survey) = (self.layers, &self.layers.survey);
        let [cover, vegetation, climate, terrain] = self.class_layers().map(|layer| layer.cells.row(y));
        let [heights, ridges, farmland] =
            [&layers.heights, &layers.ridges, &layers.farmland].map(|field| Some(field.as_ref()?.row(y)));
        let curve = if self.meridians.is_some() { Vec::new() } else { survey.row_centres(y) };
        let [_, parallel] = survey.centre([0, y]);
        let point = |x: usize| self.meridians.as_ref().map_or_else(|| curve[x], |points| [points[x][0], parallel]);
        let (is_globe, wobble_degrees) = (survey.projection().is_some(), layers.scale.km(1.0));

        // Names are compared once for each combination of classes in the row.
        let mut tabled = FxHashMap::default();
        let pairs = cover.iter().zip(vegetation).zip(climate.iter().zip(terrain));
        let combinations: Vec<u64> = pairs
            .map(|((&a, &b), (&c, &d))| [a, b, c, d].into_iter().fold(0, |all, id| all << 16 | u64::from(id)))
            .collect();
        for xs in stretches {
            let mut end = xs.start as usize;
            for run in combinations[end..xs.end as usize].chunk_by(|a, b| a == b) {
                let start = end;
                end += run.len();
                let classes = || self.allowed([cover[start], vegetation[start], climate[start], terrain[start]]);
                let allowed = tabled.entry(run[0]).or_insert_with(classes);
                let Some(last) = allowed.first() else { continue };
                if !last.has_measures {
                    (start..end).for_each(|x| report(x, last.index));
                    continue;
                }
                for x in start..end {
                    let measure = |field: Option<&[f32]>| field.map(|values| f64::from(values[x]));
                    let facts = Facts {
                        elevation_m: measure(heights),
                        relief_m: measure(ridges).map(f64::abs),
                        farmland: measure(farmland).unwrap_or(0.0),
                        point: is_globe.then(|| point(x)),
                        wobble: wobble_degrees * f64::from(self.wobble.at([x as u32, y])),
                        ..Facts::default()
                    };
                    if let Some(condition) = allowed.iter().find(|it| it.when.holds_for_measures(&facts)) {
                        report(x, condition.index);
                    }
                }
            }
        }
    }
}
