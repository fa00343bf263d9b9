//! `buildings.txt`: `state;kind;x;height;y;rotation;province`. A row belongs to the province that it stands in.

use std::collections::{BTreeMap, BTreeSet};

use marchland_geo::Pixel;
use marchland_paradox::Editor;
use marchland_paradox::sheet::{Sheet, UNNAMED};
use marchland_paradox::table::Row;

use super::{BUILDINGS, STATE};
use crate::change::{Draft, Succession};
use crate::world::Place;

/// The kinds that each province on land needs a row of, and those that each on a coast does. The rest are a state's.
const OF_LAND: [&str; 3] = ["bunker", "special_project_facility_spawn", "supply_node"];
const OF_COAST: [&str; 6] =
    ["coastal_bunker", AFLOAT, "naval_base", "naval_base_spawn", "naval_headquarters", "naval_supply_hub"];
/// This one stands in the sea, and its last cell is its land. In any other that cell is its sea, or 0.
const AFLOAT: &str = "floating_harbor";
const LAST: usize = 6;
/// A port may stand so many pixels off its shore.
const OFFSHORE: u32 = 8;

pub(super) fn is_of_a_state(kind: &str) -> bool {
    !OF_LAND.contains(&kind) && !OF_COAST.contains(&kind)
}

struct Building<'a> {
    row: &'a Row,
    kind: &'a str,
    pixel: Pixel,
    /// The old province that it belongs to.
    place: Place,
}

pub(super) fn write(draft: &Draft, succession: &Succession) {
    let touched: BTreeSet<Place> =
        (1..succession.after.provinces.len()).filter(|&it| succession.is_touched(it)).collect();
    if touched.is_empty() {
        return;
    }
    draft.edit_sheet(BUILDINGS, UNNAMED, |editor, Sheet { rows, .. }| {
        let table =
            Table { succession, buildings: rows.iter().filter_map(|row| read(row, succession)).collect(), touched };
        let (served, spare) = table.mend(editor);
        let mut spare = spare.into_iter();
        // A row that has lost its purpose makes room for one that is needed.
        for line in table.lacking(editor, &served) {
            match spare.next() {
                Some(row) => editor.splice(row.span, line),
                None => editor.append(line),
            }
        }
        for row in spare {
            editor.remove(row.span);
        }
    });
}

fn read<'a>(row: &'a Row, Succession { before, .. }: &Succession) -> Option<Building<'a>> {
    let (ground, kind) = (&before.ground, row.cell(1));
    let pixel = ground.pixel_at(row.cell(2), row.cell(4)).filter(|_| row.cells.len() > LAST)?;
    let ashore = || ground.image.nearest(&ground.grid, pixel, OFFSHORE, |place| before[place as Place].is_land());
    let own = (kind == AFLOAT).then(|| before.find(row.cell(LAST))).flatten();
    Some(Building { row, kind, pixel, place: own.unwrap_or_else(|| ground.at(ashore().unwrap_or(pixel))) })
}

struct Table<'a> {
    succession: &'a Succession<'a>,
    buildings: Vec<Building<'a>>,
    touched: BTreeSet<Place>,
}

impl<'a> Table<'a> {
    fn needs(&self, place: Place, kind: &str) -> bool {
        let after = &self.succession.after;
        after[place].is_land() && (OF_LAND.contains(&kind) || OF_COAST.contains(&kind) && after.is_coastal(place))
    }

    /// Returns what the touched provinces have, and the rows that none needs.
    fn mend(&self, editor: &mut Editor) -> (BTreeSet<(Place, &'a str)>, Vec<&'a Row>) {
        let Succession { before, after, .. } = self.succession;
        let holder =
            |it: &Building| before.ground.nearest(it.place, it.pixel).map_or(it.place, |own| after.ground.at(own));
        let (touched, others): (Vec<_>, Vec<_>) =
            self.buildings.iter().partition(|it| self.touched.contains(&it.place));
        for building in others {
            self.write_last(editor, building, building.place);
        }

        // A province keeps its own rows before it takes over another's.
        let mut touched: Vec<(&Building, Place)> = touched.into_iter().map(|it| (it, holder(it))).collect();
        touched.sort_by_key(|(building, holder)| building.place != *holder);
        let (mut served, mut spare) = (BTreeSet::new(), Vec::new());
        for (building, holder) in touched {
            if is_of_a_state(building.kind) {
                self.keep_in_its_state(editor, building, holder);
            } else if self.needs(holder, building.kind)
                && (served.insert((holder, building.kind)) || holder == building.place)
            {
                self.write_state(editor, building, holder);
                self.write_last(editor, building, holder);
            } else {
                spare.push(building.row);
            }
        }
        (served, spare)
    }

    fn keep_in_its_state(&self, editor: &mut Editor, building: &Building, holder: Place) {
        let succession @ Succession { before, after, .. } = self.succession;
        if after.group_at(holder, STATE) != before.group_at(building.place, STATE) {
            self.stand(editor, building, succession.seat(building.place, building.kind == "dockyard"));
        }
    }

    fn write_state(&self, editor: &mut Editor, Building { row, .. }: &Building, place: Place) {
        let after = &self.succession.after;
        if let Some(id) =
            after.group_at(place, STATE).map(|state| &after.groups[state].id).filter(|id| *id != row.cell(0))
        {
            editor.replace(row.cell_spans[0], id);
        }
    }

    /// The sea that a province's building is to face: the one that it did, or else the nearest.
    fn sea(&self, building: &Building, place: Place) -> Option<Place> {
        let succession @ Succession { before, after, .. } = self.succession;
        let old = before.find(building.row.cell(LAST)).filter(|_| building.kind != AFLOAT);
        let rank = |&sea: &Place| {
            let distance =
                after.ground.nearest(sea, building.pixel).map(|it| after.ground.distance(it, building.pixel));
            (old.is_some_and(|old| !succession.descendants(old).any(|it| it == sea)), distance.map(f64::to_bits))
        };
        after.coasts(place).min_by_key(rank)
    }

    fn write_last(&self, editor: &mut Editor, building: &Building, place: Place) {
        let (succession, row) = (self.succession, building.row);
        let Some(old) = succession.before.find(row.cell(LAST)) else { return };
        let is_stirred = [place, old].iter().any(|it| succession.reshaped.contains(it)) || place != building.place;
        let new = match building.kind {
            AFLOAT => place,
            _ => is_stirred.then(|| self.sea(building, place)).flatten().unwrap_or(succession.heir(old)),
        };
        if succession.after[new].id != row.cell(LAST) {
            editor.replace(row.cell_spans[LAST], &succession.after[new].id);
        }
    }

    /// Moves a row into a province.
    fn stand(&self, editor: &mut Editor, building: &Building, place: Place) {
        let after = &self.succession.after;
        let sea =
            self.sea(building, place).filter(|_| OF_COAST.contains(&building.kind) || building.kind == "dockyard");
        let shore = sea.and_then(|sea| after.ground.shore([place, sea], after.centre(place)));
        let site = shore.map_or(after.centre(place), |shore| shore[usize::from(building.kind == AFLOAT)]);
        self.succession.write_site(editor, site, [building.row.cell_spans[2], building.row.cell_spans[4]]);
    }

    /// The rows that the touched provinces and the new states lack.
    fn lacking(&self, editor: &Editor, served: &BTreeSet<(Place, &str)>) -> Vec<Vec<u8>> {
        let succession @ Succession { before, after, .. } = self.succession;
        let copy = |model: &Building, place: Place| {
            editor.copy(model.row.span, |copy| {
                self.write_state(copy, model, place);
                self.stand(copy, model, place);
                self.write_last(copy, model, place);
            })
        };
        let of_a_kind: BTreeMap<&str, &Building> = self.buildings.iter().map(|it| (it.kind, it)).collect();
        let mut lines = Vec::new();
        for &place in self.touched.iter().filter(|&&place| after.ground.is_drawn(place)) {
            let origin = succession.origin(place);
            let own: Vec<&Building> = self.buildings.iter().filter(|building| building.place == origin).collect();
            for (&kind, &any) in
                of_a_kind.iter().filter(|(kind, _)| self.needs(place, kind) && !served.contains(&(place, kind)))
            {
                let has_won_a_coast = OF_COAST.contains(&kind) && !before.is_coastal(origin);
                let model = own.iter().copied().find(|it| it.kind == kind).or(has_won_a_coast.then_some(any));
                lines.extend(model.map(|model| copy(model, place)));
            }
        }
        for &state in succession.group_keys.keys().filter(|&&group| after.groups[group].level == STATE) {
            let members: Vec<Place> = after.members(state).collect();
            let model = members.first().and_then(|&first| before.group_at(succession.origin(first), STATE));
            let is_models = |it: &&Building| model.is_some_and(|model| before.groups[model].id == it.row.cell(0));
            let of_state = self.buildings.iter().filter(is_models).filter(|it| is_of_a_state(it.kind));
            for (turn, building) in of_state.enumerate() {
                let suits = |&place: &Place| building.kind != "dockyard" || after.is_coastal(place);
                let place = members.iter().copied().cycle().skip(turn).take(members.len()).find(suits);
                lines.extend(place.map(|place| copy(building, place)));
            }
        }
        lines
    }
}
