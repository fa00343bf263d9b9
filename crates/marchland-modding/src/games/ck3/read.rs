//! Reading a mod's provinces, titles and realms.

use std::collections::BTreeMap;

use marchland_package::Kind;
use marchland_paradox::definitions::NAMED;
use marchland_paradox::script::Node;

use super::{BARONY, TIERS};
use crate::Result;
use crate::folder::Folder;
use crate::games::common::{self, MapFolder};
use crate::history::{self, Date};
use crate::names::in_words;
use crate::world::{Country, World};

const USUAL_START: Date = Date(867, 1, 1);
const USUAL_SEA_LEVEL: f32 = 3.8 / 51.0;
/// Lieges are followed no further up than this, since history can make a circle of them.
const MOST_LIEGES: usize = 8;

pub(super) fn read(folder: &Folder) -> Result<World> {
    let map = MapFolder::with_waters(folder, "map_data");
    let table = map.definitions();
    let defined = common::definitions(folder, &table, NAMED, |province, row| province.name_key = row.cell(4).into())?;
    let heights = map.packed_heights(folder, USUAL_SEA_LEVEL);
    let layout = map.layout(folder, "provinces.png", "rivers.png", heights, false);
    let mut world = common::lay_out(folder, &layout, defined, common::wasteland)?;
    map.mark(&mut world, "sea_zones", |it| it.kind = Kind::Sea);
    for (list, column) in [("impassable_seas", "impassable_sea"), ("river_provinces", "navigable_river")] {
        map.mark(&mut world, list, |it| it.kind = Kind::Sea);
        map.mark(&mut world, list, |it| _ = it.extra.insert(column, "true".into()));
    }
    map.mark(&mut world, "lakes", |it| it.kind = Kind::Lake);
    map.mark(&mut world, "impassable_mountains", |it| it.is_impassable = true);
    common::read_towns(&mut world, folder, "gfx/map/map_object_data/building_locators.txt");
    read_terrain(&mut world, folder);

    let (files, mut titles) = (folder.scripts("common/landed_titles"), Titles::new());
    read_titles(&mut world, &files, None, &mut titles);
    for province in &mut world.provinces {
        let key = &province.name_key;
        province.name = world.names.get(key).unwrap_or_else(|| if key == "x" { String::new() } else { in_words(key) });
    }
    let bookmarks = folder.scripts("common/bookmarks");
    let start = ["start_date", "default_start_date"].into_iter().find_map(|key| Date::of_bookmarks(&bookmarks, key));
    world.start = start.unwrap_or(USUAL_START);
    read_realms(&mut world, folder, &titles);
    world.reindex();
    Ok(world)
}

fn read_terrain(world: &mut World, folder: &Folder) {
    let terrain = folder.scripts("common/province_terrain");
    for province in &mut world.provinces {
        province.terrain = terrain.word(if province.is_land() { "default_land" } else { "default_sea" }).into();
    }
    for entry in terrain.children.iter().filter(|entry| entry.body.is_none()) {
        if let Some(province) = world.get_mut(&entry.key) {
            province.terrain.clone_from(&entry.value);
        }
    }
}

/// By its key, each title's block and the index of its group.
type Titles<'a> = BTreeMap<&'a str, (&'a Node, usize)>;

fn tier(key: &str) -> Option<usize> {
    TIERS.iter().position(|prefix| key.starts_with(prefix))
}

fn read_titles<'a>(world: &mut World, block: &'a Node, above: Option<usize>, titles: &mut Titles<'a>) {
    for title in block.blocks() {
        if let Some(level) = tier(&title.key) {
            let (_, group) = *titles
                .entry(&title.key)
                .or_insert_with(|| (title, world.add_group(level, &title.key, &title.at.file)));
            let parent = above.filter(|&above| world.groups[above].level > level);
            world.groups[group].parent = world.groups[group].parent.or(parent);
            read_titles(world, title, Some(group), titles);
        } else if let Some(province) = world.get_mut(title.word("province")).filter(|_| title.key.starts_with(BARONY)) {
            (province.title, province.name_key, province.group) = (title.key.clone(), title.key.clone(), above);
            // A title's file is one that gives it land. Any other only adds to it.
            let holders: Vec<usize> = std::iter::successors(above, |&group| world.groups[group].parent).collect();
            for group in holders {
                world.groups[group].file = title.at.file.to_string();
            }
        }
    }
}

/// A faction is an independent ruler's realm, and is called after his highest title.
fn read_realms(world: &mut World, folder: &Folder, titles: &Titles) {
    let files = folder.scripts("history/titles");
    let named_colours = folder.scripts("common/named_colors");
    let mut histories: BTreeMap<&str, Vec<&Node>> = BTreeMap::new();
    for history in files.blocks() {
        histories.entry(&history.key).or_default().push(history);
    }
    let start = world.start;
    let said = |title: &str, key| {
        let value = history::on(histories.get(title)?.iter().copied(), key, start);
        Some(value).filter(|value| !["", "0"].contains(value))
    };
    // From the highest down.
    let mut held: BTreeMap<&str, Vec<&str>> = BTreeMap::new();
    for (title, holder) in titles.keys().filter_map(|&title| Some((title, said(title, "holder")?))) {
        held.entry(holder).or_default().push(title);
    }
    for titles in held.values_mut() {
        titles.sort_by_key(|title| std::cmp::Reverse(tier(title)));
    }
    let liege_of = |vassal: &&str| {
        let mut lieges = held.get(vassal)?.iter().filter_map(|title| said(said(title, "liege")?, "holder"));
        lieges.find(|liege| liege != vassal && held.contains_key(liege))
    };

    for place in 1..world.provinces.len() {
        let holder = world.group_at(place, 0).and_then(|county| said(&world.groups[county].id, "holder"));
        let Some(ruler) = std::iter::successors(holder, liege_of).take(MOST_LIEGES).last() else { continue };
        let primary = held[ruler][0];
        world[place].owner = primary.into();
        if !world.countries.contains_key(primary) {
            let (title, _) = titles[primary];
            let (county, _) = titles.get(title.word("capital")).copied().unwrap_or((title, 0));
            let capital = county.blocks().find_map(|barony| world.find(barony.word("province")));
            let name = world.names.or_key(primary);
            let colour = common::colour_of(title, &named_colours);
            world.countries.insert(primary.into(), Country { name, colour, capital, ruler: ruler.into() });
        }
    }
}
