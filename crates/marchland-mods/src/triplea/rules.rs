//! The game's XML, in the order that its DTD sets.

use std::cmp::Reverse;
use std::collections::BTreeSet;
use std::fmt::Display;

use marchland_package::EdgeKind;

use super::Territories;
use super::board::{Bonus, Player};
use super::units::UNITS;
use super::xml::{Attributes, Xml};
use crate::text::joined;
use crate::world::{Keys, bounds};

const PROLOGUE: &str = "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<!DOCTYPE game SYSTEM \"game.dtd\">\n";
const ENGINE: &str = "games.strategy.triplea";
const MONEY: &str = "PUs";
/// Each delegate's name, its class, and what the game calls it.
const DELEGATES: [(&str, &str, &str); 7] = [
    ("initDelegate", "InitializationDelegate", "Initializing Delegates"),
    ("purchase", "PurchaseDelegate", "Purchase Units"),
    ("move", "MoveDelegate", "Combat Move"),
    ("battle", "BattleDelegate", "Combat"),
    ("place", "PlaceDelegate", "Place Units"),
    ("endTurn", "EndTurnDelegate", "Turn Complete"),
    ("endRound", "EndRoundDelegate", "Round Complete"),
];
/// The steps of a turn, with their delegates. The game knows a step by the end of its name.
const TURN: [(&str, &str); 6] = [
    ("Purchase", "purchase"),
    ("CombatMove", "move"),
    ("Battle", "battle"),
    ("NonCombatMove", "move"),
    ("Place", "place"),
    ("EndTurn", "endTurn"),
];
const GARRISON: [(&str, u32); 5] = [("factory", 1), ("infantry", 4), ("artillery", 1), ("armour", 2), ("fighter", 1)];
const FLEET: [&str; 2] = ["transport", "destroyer"];

pub(super) fn game(board: &Territories) -> String {
    let (slug, mut xml) = (&board.world.slug, Xml::new(PROLOGUE));
    xml.branch("game", &[], |xml| {
        xml.leaf("info", &[("name", slug), ("version", &"1.0")]);
        xml.leaf("loader", &[("javaClass", &format!("{ENGINE}.TripleA"))]);
        xml.branch("map", &[], |xml| map(board, xml));
        xml.branch("resourceList", &[], |xml| xml.leaf("resource", &[("name", &MONEY)]));
        xml.branch("playerList", &[], |xml| {
            for it in &board.players {
                xml.leaf("player", &[("name", &it.name), ("optional", &false)]);
            }
            for it in &board.players {
                xml.leaf("alliance", &[("player", &it.name), ("alliance", &it.name)]);
            }
        });
        xml.branch("unitList", &[], |xml| UNITS.iter().for_each(|unit| xml.leaf("unit", &[("name", &unit.name)])));
        xml.branch("gamePlay", &[], |xml| game_play(board, xml));
        xml.branch("production", &[], |xml| production(board, xml));
        xml.branch("attachmentList", &[], |xml| attachments(board, xml));
        xml.branch("initialize", &[], |xml| initialize(board, xml));
        xml.branch("propertyList", &[], |xml| properties(board, xml));
    });
    xml.text
}

fn properties(board: &Territories, xml: &mut Xml) {
    xml.leaf("property", &[("name", &"mapName"), ("value", &board.world.slug), ("editable", &false)]);
    xml.leaf("property", &[("name", &"notes"), ("value", &notes(board)), ("editable", &false)]);
    // Without its type a value parses, and then stops the game when it is first read.
    let mut set = |name: &str, value: &dyn Display, kind: &str, limits: &Attributes| {
        xml.branch("property", &[("name", &name), ("value", value), ("editable", &true)], |xml| xml.leaf(kind, limits));
    };
    set("Units Repair Hits End Turn", &true, "boolean", &[]);
    set("National Objectives", &!board.bonuses.is_empty(), "boolean", &[]);
    // The capitals are the victory cities.
    let capitals = board.players.len();
    set("Total Victory", &(capitals > 1), "boolean", &[]);
    for player in &board.players {
        set(&format!("{} Total Victory VCs", player.name), &capitals, "number", &[("min", &1), ("max", &capitals)]);
    }
}

/// What the game shows under Game Notes, as HTML.
fn notes(board: &Territories) -> String {
    let text = |words: &str| words.replace('&', "&amp;").replace('<', "&lt;").replace(char::is_control, " ");
    let mut notes = "<p>Hold every capital to win. Land units may cross the dashed lines.</p>".to_owned();
    for Bonus { name, territories, value, .. } in &board.bonuses {
        let territories = joined(territories.iter().map(|&index| &board.names[index]), ", ");
        notes += &format!("<p><b>{}</b> pays {value} a turn: {}.</p>", text(name), text(&territories));
    }
    notes.replace(['\u{fffe}', '\u{ffff}'], "")
}

fn map(board: &Territories, xml: &mut Xml) {
    let (world, names) = (board.world, &board.names);
    // Polygons have no holes, so an enclave must come after the territory around it.
    let boxes = bounds(&world.image, names.len());
    let mut order: Vec<usize> = (0..names.len()).collect();
    order.sort_by_key(|&index| Reverse(boxes[index].size().map(u64::from).iter().product::<u64>()));
    for index in order {
        xml.leaf("territory", &[("name", &names[index]), ("water", &!world.provinces[index].is_land())]);
    }

    let touching = world.provinces.iter().enumerate().flat_map(|(a, it)| it.neighbours.iter().map(move |&b| [a, b]));
    // Between locations the package knows best: a merged map's borders are its arcs, not its pixels.
    let touching = touching.filter(|ends| ends.iter().any(|&end| world.provinces[end].origin == 0));
    let listed = world.package.map.edges.iter().filter(|edge| edge.kind == EdgeKind::Border && edge.a != edge.b);
    let listed = listed.filter(|edge| !edge.is_closed()).map(|edge| [edge.a as usize - 1, edge.b as usize - 1]);
    let linked = world.straits.iter().chain(&world.canals).map(|link| link.ends);
    let pairs: BTreeSet<_> = touching.chain(listed).chain(linked).map(|[a, b]| (a.min(b), a.max(b))).collect();
    for (a, b) in pairs {
        xml.leaf("connection", &[("t1", &names[a]), ("t2", &names[b])]);
    }
}

fn game_play(board: &Territories, xml: &mut Xml) {
    for (name, class, display) in DELEGATES {
        let class = format!("{ENGINE}.delegate.{class}");
        xml.leaf("delegate", &[("name", &name), ("javaClass", &class), ("display", &display)]);
    }
    xml.branch("sequence", &[], |xml| {
        xml.leaf("step", &[("name", &"gameInitDelegate"), ("delegate", &"initDelegate"), ("maxRunCount", &1)]);
        for player in &board.players {
            for (step, delegate) in TURN {
                let name = format!("{}{step}", player.name);
                let display = ("display", &"Non Combat Move" as &dyn Display);
                let all = [("name", &name as &dyn Display), ("delegate", &delegate), ("player", &player.name), display];
                xml.leaf("step", if step == "NonCombatMove" { &all } else { &all[..3] });
            }
        }
        xml.leaf("step", &[("name", &"endRoundStep"), ("delegate", &"endRound")]);
    });
}

fn production(board: &Territories, xml: &mut Xml) {
    let rules = UNITS.each_ref().map(|unit| format!("buy_{}", unit.name));
    for (unit, rule) in UNITS.iter().zip(&rules) {
        xml.branch("productionRule", &[("name", rule)], |xml| {
            xml.leaf("cost", &[("resource", &MONEY), ("quantity", &unit.cost)]);
            xml.leaf("result", &[("resourceOrUnit", &unit.name), ("quantity", &1)]);
        });
    }
    xml.branch("productionFrontier", &[("name", &"production")], |xml| {
        for rule in &rules {
            xml.leaf("frontierRules", &[("name", rule)]);
        }
    });
    for player in &board.players {
        xml.leaf("playerProduction", &[("player", &player.name), ("frontier", &"production")]);
    }
}

/// An attachment of a class such as `Unit`. `suffix` tells apart several of one class on one thing.
fn attach(xml: &mut Xml, class: &str, suffix: &str, (kind, to): (&str, &str), options: &[(&str, &str)]) {
    let name = format!("{}Attachment{suffix}", class.to_lowercase());
    let class = format!("{ENGINE}.attachments.{class}Attachment");
    xml.branch("attachment", &[("name", &name), ("attachTo", &to), ("javaClass", &class), ("type", &kind)], |xml| {
        for (name, value) in options {
            xml.leaf("option", &[("name", name), ("value", value)]);
        }
    });
}

fn attachments(board: &Territories, xml: &mut Xml) {
    let (world, names) = (board.world, &board.names);
    for unit in &UNITS {
        let options: Vec<_> = unit.options.split(' ').filter_map(|option| option.split_once('=')).collect();
        attach(xml, "Unit", "", ("unitType", unit.name), &options);
    }
    for player in &board.players {
        attach(xml, "Tech", "", ("player", &player.name), &[("heavyBomber", "false")]);
        for bonus in &board.bonuses {
            objective(board, player, bonus, xml);
        }
    }
    for (index, province) in world.all(|province| province.is_land()) {
        let production = board.production[index].to_string();
        let mut options = vec![("production", production.as_str())];
        options.extend((!province.is_passable).then_some(("isImpassable", "true")));
        if let Some(player) = board.players.iter().find(|player| player.capital == index) {
            options.extend([("capital", player.name.as_str()), ("victoryCity", "1")]);
        }
        attach(xml, "Territory", "", ("territory", &names[index]), &options);
    }
    let mut keys = Keys::new();
    for canal in &world.canals {
        let key = keys.claim(&canal.key);
        for sea in canal.ends {
            let options = [("canalName", key.as_str()), ("landTerritories", &names[canal.via])];
            attach(xml, "Canal", &format!("_{key}"), ("territory", &names[sea]), &options);
        }
    }
}

/// Pays a player at the end of each turn in which it holds a whole continent.
fn objective(board: &Territories, player: &Player, bonus: &Bonus, xml: &mut Xml) {
    let name = format!("objectiveAttachment_{}", bonus.key);
    let class = format!("{ENGINE}.attachments.RulesAttachment");
    let territories = joined(bonus.territories.iter().map(|&index| &board.names[index]), ":");
    let head: &Attributes = &[("name", &name), ("attachTo", &player.name), ("javaClass", &class), ("type", &"player")];
    xml.branch("attachment", head, |xml| {
        xml.leaf("option", &[("name", &"objectiveValue"), ("value", &bonus.value)]);
        let count = bonus.territories.len();
        xml.leaf("option", &[("name", &"directOwnershipTerritories"), ("value", &territories), ("count", &count)]);
    });
}

fn initialize(board: &Territories, xml: &mut Xml) {
    let (world, names) = (board.world, &board.names);
    xml.branch("ownerInitialize", &[], |xml| {
        for (name, holder) in names.iter().zip(&board.holders).filter_map(|(name, holder)| Some((name, (*holder)?))) {
            xml.leaf("territoryOwner", &[("territory", name), ("owner", &board.players[holder].name)]);
        }
    });
    xml.branch("unitInitialize", &[], |xml| {
        let mut place = |unit: &str, count: u32, territory: usize, holder: Option<usize>| {
            let owner = holder.map_or("", |holder| &board.players[holder].name);
            let all: [(&str, &dyn Display); 4] =
                [("unitType", &unit), ("territory", &names[territory]), ("quantity", &count), ("owner", &owner)];
            xml.leaf("unitPlacement", if holder.is_some() { &all } else { &all[..3] });
        };
        for (index, _) in world.all(|it| it.is_passable) {
            place("infantry", 1, index, board.holders[index]);
        }
        let mut anchorages = BTreeSet::new();
        for (holder, player) in board.players.iter().enumerate() {
            for (unit, count) in GARRISON {
                place(unit, count, player.capital, Some(holder));
            }
            // Two fleets in one sea would start the game with a battle.
            let held = [player.capital].into_iter().chain(player.territories.iter().copied());
            let mut shores = held.map(|it| &world.provinces[it]).filter(|it| it.is_port).filter_map(|port| port.shore);
            if let Some(shore) = shores.find(|shore| anchorages.insert(shore.sea)) {
                for unit in FLEET {
                    place(unit, 1, shore.sea, Some(holder));
                }
            }
        }
    });
    xml.branch("resourceInitialize", &[], |xml| {
        for player in &board.players {
            let income: u32 = player.territories.iter().map(|&index| board.production[index]).sum();
            xml.leaf("resourceGiven", &[("player", &player.name), ("resource", &MONEY), ("quantity", &income)]);
        }
    });
}
