//! TripleA: what its parser rejects, and what its parser lets through to fail in play.

use std::collections::{BTreeMap, BTreeSet};

use marchland_paradox::Spot;
use roxmltree::{Document, Node, ParsingOptions};

use super::inspector::Inspector;

/// The attributes that name a territory, and those that name a player, by element.
const TERRITORY_NAMES: [(&str, &str); 4] =
    [("connection", "t1"), ("connection", "t2"), ("territoryOwner", "territory"), ("unitPlacement", "territory")];
const PLAYER_NAMES: [(&str, &str); 4] =
    [("territoryOwner", "owner"), ("unitPlacement", "owner"), ("step", "player"), ("alliance", "player")];
/// The players whose flags come with the engine.
const ENGINE_FLAGS: &str = "ANZAC Americans Australians Austria-Hungary Belgians British Canadians Chinese \
     Colonial-French Commonwealth Confederacy Dutch European-Union Finns FreeFrench French German-Empire Germans Greeks \
     Indians Italians Japanese Mid-East NATO Neutral New-Zealanders Norwegians Ottomans Pirates Polish Romanians \
     Russian-Empire Russians Spanish Spanish-State Swedish Swiss Union";

/// A file of points, with the territories that it lists.
type Listing = (Spot, BTreeSet<String>);

pub(super) fn check(inspector: &mut Inspector) -> Option<()> {
    // Older maps have no folder within the folder.
    let map = if inspector.has("map") { "map" } else { "." };
    let size = check_properties(inspector, &format!("{map}/map.properties"));
    let files = ["polygons.txt", "centers.txt", "place.txt"].into_iter();
    let listings: Vec<_> = files.filter_map(|file| check_points(inspector, &format!("{map}/{file}"), size)).collect();
    check_pictures(inspector, map);
    let games = inspector.files(&format!("{map}/games"), ".xml");
    inspector.require(!games.is_empty(), "missing_file", &Spot::of(&format!("{map}/games")), "it holds no game");
    let mut misnamed = BTreeSet::new();
    for file in games {
        let (text, spot) = (inspector.text(&file, None)?, Spot::of(&file));
        match Document::parse_with_options(&text, ParsingOptions { allow_dtd: true, ..ParsingOptions::default() }) {
            Ok(document) => GameFile { document: &document, spot, map }.check(inspector, &listings, &mut misnamed),
            Err(error) => inspector.fault("syntax", &spot.on(error.pos().row as usize), error),
        }
    }
    Some(())
}

/// Returns the size of the map.
fn check_properties(inspector: &mut Inspector, file: &str) -> Option<[i64; 2]> {
    let rows = inspector.rows(file, '=')?;
    let [width, height] = ["map.width", "map.height"].map(|key| {
        let side = rows.iter().find(|row| row.cell(0) == key).and_then(|row| row.cell(1).parse().ok());
        inspector.require(side.is_some(), "map_size", &Spot::of(file), format_args!("it needs a number for {key}"));
        side
    });
    Some([width?, height?])
}

/// A tile that is left out is drawn blank, so only the small map is needed.
fn check_pictures(inspector: &mut Inspector, map: &str) {
    let has_small = ["jpeg", "png"].iter().any(|ending| inspector.has(&format!("{map}/smallMap.{ending}")));
    inspector.require(has_small, "missing_file", &Spot::of(&format!("{map}/smallMap.jpeg")), "it is missing");
}

fn check_points(inspector: &mut Inspector, file: &str, size: Option<[i64; 2]>) -> Option<Listing> {
    let (text, spot) = (inspector.text(file, Some(false))?, Spot::of(file));
    let mut names = BTreeSet::new();
    for (line, text) in (1..).zip(text.lines()).filter(|(_, text)| !text.trim().is_empty()) {
        let (name, rest) = text.split_at(text.find(['(', '<']).unwrap_or(text.len()));
        let (name, at) = (name.trim(), spot.on(line));
        inspector.require(names.insert(name.to_owned()), "repeated_id", &at, format_args!("{name} is listed twice"));
        let point = |text: &str| {
            let (x, y) = text.split_once(')')?.0.split_once(',')?;
            Some([x.trim().parse::<i64>().ok()?, y.trim().parse().ok()?])
        };
        let points = rest.split('(').skip(1).map(point).collect::<Option<Vec<_>>>().unwrap_or_default();
        inspector.require(
            !points.is_empty(),
            "syntax",
            &at,
            format_args!("{name} needs points of whole numbers, as `(6,3)`"),
        );
        // Polygons and units may overhang the edge of a map.
        if let Some((size, point)) = size.zip(points.first()).filter(|_| file.ends_with("centers.txt")) {
            let is_on_map = (0..2).all(|axis| (0..=size[axis]).contains(&point[axis]));
            inspector.require(is_on_map, "position", &at, format_args!("the centre of {name} is not on the map"));
        }
    }
    Some((spot, names))
}

struct GameFile<'a> {
    document: &'a Document<'a>,
    spot: Spot,
    /// The folder of the map's files.
    map: &'a str,
}

fn attribute<'a>(element: Node<'a, 'a>, name: &str) -> &'a str {
    element.attribute(name).unwrap_or_default()
}

impl<'a> GameFile<'a> {
    fn elements(&self, name: &'a str) -> impl Iterator<Item = Node<'a, 'a>> + use<'a> {
        self.document.descendants().filter(move |element| element.has_tag_name(name))
    }

    /// As [`Inspector::require`], but a line is looked up only for a fault, since that reads the whole file.
    fn require(&self, inspector: &mut Inspector, holds: bool, rule: &'static str, element: Node, what: (&str, &str)) {
        if !holds {
            let at = self.spot.on(self.document.text_pos_at(element.range().start).row as usize);
            inspector.fault_once(rule, what.0, &at, None, format_args!("`{}` {}", what.0, what.1), &at);
        }
    }

    /// `misnamed` are the territories that earlier games of the map have reported for their names.
    fn check(&self, inspector: &mut Inspector, listings: &[Listing], misnamed: &mut BTreeSet<String>) {
        let connected: BTreeSet<_> =
            self.elements("connection").flat_map(|it| ["t1", "t2"].map(|end| attribute(it, end))).collect();
        let mut territories = BTreeSet::new();
        for element in self.elements("territory") {
            let name = attribute(element, "name");
            let sounds_wet = name.starts_with("Sea Zone") || name.ends_with("Sea Zone");
            let laws = [
                (territories.insert(name), "repeated_id", "is defined twice"),
                (!name.contains(['(', '<', ':']), "territory_name", "may not have `(`, `<` or `:` in its name"),
                (connected.contains(name), "isolated", "has no connection"),
            ];
            for (holds, rule, what) in laws {
                self.require(inspector, holds, rule, element, (name, what));
            }
            // A map's seas are all named in one way, so that is one mistake.
            let is_water = attribute(element, "water") == "true";
            if sounds_wet != is_water && misnamed.insert(name.to_owned()) {
                let message =
                    format_args!("`{name}` should be water if, and only if, it starts or ends with `Sea Zone`");
                inspector.fault_once("sea_name", &is_water.to_string(), &self.spot, None, message, name);
            }
            for (file, _) in listings.iter().filter(|(_, listed)| !listed.contains(name)) {
                inspector.fault_once(
                    "unlisted_territory",
                    name,
                    file,
                    None,
                    format_args!("`{name}` is not listed"),
                    file,
                );
            }
        }
        let mut players = BTreeSet::new();
        for (element, name) in self.elements("player").map(|element| (element, attribute(element, "name"))) {
            self.require(
                inspector,
                !name.contains(' '),
                "player_name",
                element,
                (name, "may have no space in its name"),
            );
            let has_flag = ["png", "gif"].iter().any(|it| inspector.has(&format!("{}/flags/{name}.{it}", self.map)));
            let has_flag = has_flag || ENGINE_FLAGS.split(' ').any(|player| player == name);
            self.require(inspector, has_flag, "no_flag", element, (name, "has no picture in `flags`"));
            players.insert(name);
        }
        // A grid makes territories that no element names.
        let references =
            [(PLAYER_NAMES, &players, "unknown_player"), (TERRITORY_NAMES, &territories, "unknown_territory")];
        for (names, known, rule) in references.into_iter().take(if self.elements("grid").count() > 0 { 1 } else { 2 }) {
            for (element, name) in names
                .into_iter()
                .flat_map(|(tag, key)| self.elements(tag).filter_map(move |it| Some((it, it.attribute(key)?))))
            {
                self.require(
                    inspector,
                    name.is_empty() || known.contains(name),
                    rule,
                    element,
                    (name, "is not defined"),
                );
            }
        }
        self.check_canals(inspector, &territories);
    }

    fn check_canals(&self, inspector: &mut Inspector, territories: &BTreeSet<&str>) {
        let mut canals: BTreeMap<&str, Vec<Node>> = BTreeMap::new();
        for option in self.elements("option") {
            let value = attribute(option, "value");
            match attribute(option, "name") {
                "canalName" => canals.entry(value).or_default().push(option),
                "landTerritories" => value.split(':').for_each(|land| {
                    self.require(
                        inspector,
                        territories.contains(land),
                        "unknown_territory",
                        option,
                        (land, "is not defined"),
                    );
                }),
                _ => {}
            }
        }
        let seas = self.elements("territory").filter(|&it| attribute(it, "water") == "true");
        let seas: BTreeSet<_> = seas.map(|sea| attribute(sea, "name")).collect();
        for (name, ends) in canals {
            let is_on_sea = |end: &Node| end.parent().is_some_and(|it| seas.contains(attribute(it, "attachTo")));
            let is_sound = ends.len() == 2 && ends.iter().all(is_on_sea);
            self.require(inspector, is_sound, "canal", ends[0], (name, "must be attached to exactly two seas"));
        }
    }
}
