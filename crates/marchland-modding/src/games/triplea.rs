//! TripleA. A territory is known by its name, and drawn as polygons. The game's own list says which are neighbours.

use std::collections::{BTreeMap, BTreeSet};

use marchland_geo::draw::Window;
use marchland_geo::{Grid, Point, Row, Runs, box_around};
use marchland_package::{Kind, MAX_SIDE};
use marchland_paradox::decode;
use roxmltree::{Document, Node, ParsingOptions};

use super::{Dialect, Facts, Game};
use crate::Result;
use crate::folder::Folder;
use crate::names::Names;
use crate::world::{Country, Crossing, Ground, Place, Province, World};

/// The lines between territories belong to none of them, and are up to twice so many pixels wide.
const HALF_LINE: u32 = 4;

pub(super) struct TripleA;

impl Game for TripleA {
    fn facts(&self) -> Facts {
        Facts { key: "triplea", name: "TripleA", levels: &[] }
    }

    fn read(&self, folder: &Folder) -> Result<World> {
        let prefix = if folder.has("polygons.txt") { "" } else { "map/" };
        let text = |name: &str| folder.require(&format!("{prefix}{name}")).map(|bytes| decode(&bytes));
        let (properties, outlines) = (text("map.properties")?, text("polygons.txt")?);
        let properties: BTreeMap<&str, &str> = lines(&properties).filter_map(property).collect();
        let side = |key| properties.get(key)?.parse().ok().filter(|side| (2..=MAX_SIDE).contains(side));
        let size = side("map.width").zip(side("map.height"));
        let size = size
            .ok_or_else(|| folder.error(&format!("{prefix}map.properties"), "it needs a map.width and a map.height"))?;

        let path = first_game(folder, prefix)
            .ok_or_else(|| folder.error(&format!("{prefix}games"), "it has no game's XML"))?;
        let xml = decode(&folder.require(path)?);
        let options = ParsingOptions { allow_dtd: true, ..ParsingOptions::default() };
        let game =
            Document::parse_with_options(xml.trim_start(), options).map_err(|cause| folder.error(path, cause))?;
        let provinces: Vec<Province> =
            [Province::default()].into_iter().chain(all(&game, "territory").map(territory)).collect();
        let image = draw(&outlines, &provinces, size.into());
        let ground = Ground::survey(image, provinces.len(), properties.get("map.scrollWrapX") != Some(&"false"));

        let mut world = World::new(provinces, ground, "", Names::default());
        if world.places().next().is_none() {
            return Err(folder.error(&format!("{prefix}polygons.txt"), format_args!("it draws no territory of {path}")));
        }
        let centres = decode(&folder.read(&format!("{prefix}centers.txt")).unwrap_or_default());
        for (name, centre) in lines(&centres).filter_map(|line| line.split_once('(')) {
            let town = points(centre).first().and_then(|&point| world.ground.grid.pixel_at(point));
            if let Some(province) = world.get_mut(name.trim()) {
                province.town = town;
            }
        }
        read_connections(&mut world, &game);
        read_players(&mut world, &game, &properties);
        Ok(world)
    }

    fn dialect(&self) -> Option<&dyn Dialect> {
        None
    }
}

/// As Java ends them.
fn lines(text: &str) -> impl Iterator<Item = &str> {
    text.split(['\r', '\n'])
}

fn property(line: &str) -> Option<(&str, &str)> {
    line.split_once('=').map(|(key, value)| (key.trim(), value.trim()))
}

/// The one that `map.yml` names first.
fn first_game<'a>(folder: &'a Folder, prefix: &str) -> Option<&'a str> {
    let listing = decode(&folder.read("map.yml").unwrap_or_default());
    let games = folder.files(&format!("{prefix}games"), ".xml");
    games.min_by_key(|path| listing.find(super::common::file_name(path)).unwrap_or(usize::MAX))
}

fn all<'a>(game: &'a Document, tag: &'a str) -> impl Iterator<Item = Node<'a, 'a>> {
    game.descendants().filter(move |node| node.has_tag_name(tag))
}

fn word<'a>(node: Node<'a, '_>, attribute: &str) -> &'a str {
    node.attribute(attribute).unwrap_or_default()
}

fn territory(node: Node) -> Province {
    let kind = if word(node, "water").eq_ignore_ascii_case("true") { Kind::Sea } else { Kind::Land };
    Province { id: word(node, "name").into(), name: word(node, "name").trim().into(), kind, ..Province::default() }
}

/// Reads `(1,2) (3,4)`.
fn points(text: &str) -> Vec<Point> {
    let point = |pair: &str| {
        let (x, y) = pair.split_once(',')?;
        let [x, y] = [x, y].map(|axis| axis.trim().parse::<i32>().ok().map(f64::from));
        Some([x?, y?])
    };
    text.split(['(', ')']).filter_map(point).collect()
}

/// Where polygons overlap, as a sea's does its islands, the one with the smaller box has the pixel.
fn draw(outlines: &str, provinces: &[Province], size: [u32; 2]) -> Runs<u32> {
    let places: BTreeMap<&str, u32> =
        provinces.iter().map(|province| province.name.as_str()).zip(0..).skip(1).collect();
    let mut polygons: Vec<(Vec<Vec<Point>>, u32)> = Vec::new();
    for (name, rings) in lines(outlines).filter_map(|line| line.split_once('<')) {
        let rings = rings.split('<').map(points).filter(|ring| ring.len() > 2);
        polygons
            .extend(rings.filter_map(|ring| Some((vec![[&ring[..], &ring[..1]].concat()], *places.get(name.trim())?))));
    }
    polygons.sort_by_cached_key(|(rings, _)| {
        let [left, top, right, bottom] = box_around(rings[0].iter().copied());
        std::cmp::Reverse(((right - left) * (bottom - top)) as u64)
    });
    let polygons: Vec<(&[Vec<Point>], u32)> = polygons.iter().map(|(rings, place)| (&rings[..], *place)).collect();
    (0..HALF_LINE).fold(Window::of(&Grid::flat(size, 1.0, false)).fill(&polygons, 0), |image, _| grown(&image))
}

/// Each pixel of no territory goes to one beside it.
fn grown(image: &Runs<u32>) -> Runs<u32> {
    let [width, height] = image.size();
    Runs::from_fn(image.size(), |y| {
        let mut row: Row<u32> = image.row(y).clone();
        for x in image.row(y).iter().filter(|&(_, place)| place == 0).flat_map(|(xs, _)| xs) {
            let sides = [
                [x.saturating_sub(1), y],
                [(x + 1).min(width - 1), y],
                [x, y.saturating_sub(1)],
                [x, (y + 1).min(height - 1)],
            ];
            if let Some(place) = sides.into_iter().map(|side| image.get(side)).find(|&place| place != 0) {
                row.paint(x..x + 1, place);
            }
        }
        row
    })
}

/// A border with no connection is closed, and a connection with no border is a crossing.
fn read_connections(world: &mut World, game: &Document) {
    let pair = |node| world.find(word(node, "t1")).zip(world.find(word(node, "t2"))).map(|(a, b)| [a.min(b), a.max(b)]);
    let connected: BTreeSet<[Place; 2]> = all(game, "connection").filter_map(pair).collect();
    let borders = |place: Place| world.ground.beside(place).map(move |other| [place.min(other), place.max(other)]);
    let touching: BTreeSet<[Place; 2]> = world.places().flat_map(borders).collect();
    let crossing = |&ends: &[Place; 2]| Crossing { ends, is_barrier: touching.contains(&ends), ..Crossing::default() };
    world.crossings = connected.symmetric_difference(&touching).map(crossing).collect();
}

fn read_players(world: &mut World, game: &Document, properties: &BTreeMap<&str, &str>) {
    for name in all(game, "player").map(|player| word(player, "name")) {
        let colour = properties.get(&*format!("color.{name}")).and_then(|hex| u32::from_str_radix(hex, 16).ok());
        let colour = colour.map(|colour| Province { colour, ..Province::default() }.rgb());
        world.countries.insert(name.into(), Country { name: name.replace('_', " "), colour, ..Country::default() });
    }
    for node in all(game, "territoryOwner") {
        if let Some(it) = world.get_mut(word(node, "territory")) {
            it.owner = word(node, "owner").into();
        }
    }
    for option in all(game, "option") {
        // Older maps misspell the attribute.
        let owner = option.parent().and_then(|it| it.attribute("attachTo").or(it.attribute("attatchTo")));
        let (Some(place), value) = (owner.and_then(|name| world.find(name)), word(option, "value")) else { continue };
        match word(option, "name") {
            "isImpassable" | "isImpassible" => world[place].is_impassable = value == "true",
            "production" => _ = world[place].extra.insert("production", value.into()),
            "capital" => {
                if let Some(country) = world.countries.get_mut(value) {
                    country.capital = Some(place);
                }
            }
            _ => {}
        }
    }
}
