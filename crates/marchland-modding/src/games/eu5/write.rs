//! The ports, the roads, the types of locations and their owners.

use std::collections::{BTreeMap, BTreeSet};

use marchland_paradox::script::Node;
use marchland_paradox::sheet::PORTS;
use marchland_paradox::table::Row;
use marchland_paradox::{Editor, Span};

use super::{MAP, SETUP, countries, holdings};
use crate::change::adjacencies::{self, Demands};
use crate::change::regrouping::Cutting;
use crate::change::{Draft, Succession};
use crate::games::common::MapFolder;
use crate::world::{Place, Province};

/// The game's keys for the columns terrain, vegetation and climate.
pub(super) const TYPES: [&str; 3] = ["topography", "vegetation", "climate"];

pub(super) fn write(draft: &Draft, succession: &Succession) {
    let map = MapFolder::open(draft.folder, MAP);
    let demands = Demands { needs_points: true, ..Demands::default() };
    adjacencies::write(draft, succession, &map.adjacencies(), demands);
    if !succession.reshaped.is_empty() {
        draft.edit_sheet(&map.file("ports", "ports.csv"), PORTS, |editor, sheet| {
            write_ports(editor, &sheet.rows, succession)
        });
        for path in draft.folder.files(SETUP, ".txt") {
            draft.edit_script(path, |editor, root| {
                for it in root.items("road_network") {
                    write_road(editor, it, succession);
                }
                gather_people(editor, root, succession);
            });
        }
    }
    write_types(draft, succession, &map.file("location_templates", "location_templates.txt"));
    write_owners(draft, succession);
}

/// `land;sea;x;y;x`. Each location on a coast has one row, whose point is in the sea off its shore.
fn write_ports(editor: &mut Editor, rows: &[Row], succession: &Succession) {
    let Succession { before, after, reshaped, .. } = succession;
    let ports =
        || rows.iter().filter(|row| row.cells.len() > 3).filter_map(|row| Some((row, before.find(row.cell(0))?)));
    let mut served: BTreeSet<Place> = ports().map(|(_, land)| land).collect();
    for (row, land) in ports() {
        let sea = before.find(row.cell(1));
        if !reshaped.contains(&land) && !sea.is_some_and(|sea| reshaped.contains(&sea)) {
            continue;
        }
        let lines = succession.descendants(land).filter(|&it| it == land || served.insert(it));
        let lines = lines.filter_map(|place| port(editor, row, succession, place));
        let mut lines = lines.collect::<Vec<_>>().into_iter();
        match lines.next() {
            Some(first) => editor.splice(row.span, first),
            None => editor.remove(row.span),
        }
        for line in lines {
            editor.add_line_after(row.span, line);
        }
    }
    let has_won_a_coast = |&&place: &&Place| after[place].is_passable() && !before.is_coastal(succession.origin(place));
    for &place in reshaped.iter().filter(|place| !served.contains(place)).filter(has_won_a_coast) {
        let Some((model, _)) = ports().next() else { return };
        if let Some(line) = port(editor, model, succession, place) {
            editor.splice(Span::at(model.span.start), [line, editor.encode("\n")].concat());
        }
    }
}

/// A location's row, made from another that it may or may not descend from. None if it has no coast.
fn port(editor: &Editor, model: &Row, succession: &Succession, place: Place) -> Option<Vec<u8>> {
    let Succession { before, after, .. } = succession;
    let is_kin = before.find(model.cell(0)).is_some_and(|land| succession.descendants(land).any(|it| it == place));
    let old_point = before.ground.pixel_at(model.cell(2), model.cell(3)).filter(|_| is_kin);
    let (point, sea) = (old_point.unwrap_or(after.centre(place)), before.find(model.cell(1)));
    let is_old = |water: Place| sea.is_some_and(|sea| succession.descendants(sea).any(|it| it == water));
    let water = after.coasts(place).min_by_key(|&water| (water != after.ground.at(point), !is_old(water)))?;
    let is_off_shore = after.ground.at(point) == water && succession.new_site(place, point).is_none();
    let site = after.ground.shore([place, water], point).filter(|_| !is_off_shore);
    Some(editor.copy(model.span, |copy| {
        copy.replace(model.cell_spans[0], &after[place].id);
        copy.replace(model.cell_spans[1], &after[water].id);
        if let Some([_, wet]) = site {
            succession.write_site(copy, wet, [model.cell_spans[2], model.cell_spans[3]]);
        }
    }))
}

/// `one = other`
fn write_road(editor: &mut Editor, road: &Node, succession: &Succession) -> Option<()> {
    let ends = [succession.before.find(&road.key)?, succession.before.find(&road.value)?];
    let route = Some(succession.route(&ends)).filter(|route| *route != ends)?;
    let mut steps =
        route.windows(2).map(|step| format!("{} = {}", succession.after[step[0]].id, succession.after[step[1]].id));
    match steps.next() {
        Some(first) => editor.replace(road.span, &first),
        None => editor.remove(road.span),
    }
    for step in steps {
        editor.add_after(road.span, step.into());
    }
    Some(())
}

/// After a join the heir has two blocks of people, which become one.
fn gather_people(editor: &mut Editor, root: &Node, succession: &Succession) {
    for heir in BTreeSet::from_iter(succession.heirs.values()) {
        let is_own = |block: &&Node| block.key == succession.after[*heir].id && block.get("define_pop").is_some();
        let mut blocks = root.items("locations").filter(is_own);
        let Some(first) = blocks.next() else { continue };
        for block in blocks {
            for pop in &block.children {
                Cutting::take(editor, pop).put_within(editor, first);
            }
            editor.remove(block.span);
        }
    }
}

fn write_types(draft: &Draft, succession: &Succession, path: &str) {
    let Succession { before, after, .. } = succession;
    let types = |it: &Province| [&it.terrain, &it.vegetation, &it.climate].map(String::clone);
    let is_changed = |place: &Place| types(&after[*place]) != types(&before[succession.origin(*place)]);
    let mut changed: BTreeSet<Place> = after.places().filter(is_changed).collect();
    if changed.is_empty() {
        return;
    }
    draft.edit_script(path, |editor, root| {
        // Of two entries the last counts.
        for template in root.children.iter().rev() {
            let Some(place) = after.find(&template.key).filter(|place| changed.remove(place)) else { continue };
            for (key, value) in TYPES.into_iter().zip(types(&after[place])).filter(|it| template.word(it.0) != it.1) {
                match template.get(key) {
                    Some(entry) => editor.replace(entry.value_span, &value),
                    None => editor.add_within(template, format!("{key} = {value}").into()),
                }
            }
        }
    });
    for place in changed {
        draft.refuse(format_args!("{path} has no entry for {}; add one", after[place].label()));
    }
}

fn write_owners(draft: &Draft, succession: &Succession) {
    let (after, conquered) = (&succession.after, succession.differing(|province| &province.owner));
    let mut gains: BTreeMap<&str, Vec<&str>> = BTreeMap::new();
    for province in conquered.iter().map(|&place| &after[place]).filter(|it| !it.owner.is_empty()) {
        gains.entry(&province.owner).or_default().push(&province.id);
    }
    let is_conquered = |item: &&Node| after.find(&item.value).is_some_and(|it| conquered.binary_search(&it).is_ok());
    for path in draft.folder.files(SETUP, ".txt").filter(|_| !conquered.is_empty()) {
        draft.edit_script(path, |editor, root| {
            let lists = countries(root).flat_map(|country| holdings(country).chain(country.all("control")));
            for item in lists.flat_map(|list| &list.children).filter(is_conquered) {
                editor.remove(item.span);
            }
        });
        draft.edit_script(path, |editor, root| {
            for (country, ids) in countries(root).filter_map(|it| Some((it, gains.remove(&*it.key)?.join(" ")))) {
                match country.get("own_control_core") {
                    Some(list) => editor.add_within(list, editor.encode(&ids)),
                    None => editor.add_within(country, editor.encode(&format!("own_control_core = {{ {ids} }}"))),
                }
            }
        });
    }
    for owner in gains.keys() {
        draft.refuse(format_args!("{owner} is not among the countries in {SETUP}; add it there first"));
    }
}
