//! Group: locations into provinces, provinces into areas, and so on. Land, sea and lakes never mix.

mod anchors;
mod cluster;
mod graph;

use std::collections::BTreeMap;

use marchland_map::{Edge, Kind, Location, Method};
use schemars::JsonSchema;
use serde::Deserialize;

pub(crate) use self::anchors::{Anchor, home_of};
use self::graph::{Graph, Node};
use crate::describe::{Site, World};
use crate::error::{Error, Result};
use crate::name::Gazetteer;
use crate::recipe::Settings;
use crate::recipe::values::{Key, Km, Number};

/// One level of groups. Its counts are of members, which are groups of the level below.
#[derive(Debug, Clone, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Level {
    pub key: Key,
    /// The methods whose maps have this level; all, if none are given.
    methods: Option<Vec<Method>>,
    /// Makes one group of each country, say, in place of merging by the counts below.
    by: Option<Guide>,
    /// A group with fewer joins a neighbour at almost any price.
    #[serde(default = "count::<3>")]
    least: u32,
    /// Two groups that each have this many stay apart.
    #[serde(default = "count::<4>")]
    enough: u32,
    #[serde(default = "count::<8>")]
    most: u32,
    /// No group crosses the borders of these.
    #[serde(default)]
    within: Vec<Guide>,
    /// Only a group with too few members crosses the borders of these.
    #[serde(default)]
    follow: Vec<Guide>,
    /// How many times less readily a group crosses the borders of each of these.
    #[serde(default)]
    avoid: BTreeMap<Guide, Number<1, 1_000_000>>,
    /// How far over water a group with too few members looks for others.
    overseas_km: Option<Km>,
}

impl Level {
    /// What a node is `within`. Only nodes that agree in this may share a group.
    fn bounds_of(&self, node: &Node) -> [u32; GUIDES] {
        let mut bounds = [0; GUIDES];
        for &guide in &self.within {
            bounds[guide as usize] = node.guides[guide as usize];
        }
        bounds
    }

    /// Whether each of its groups is a country.
    pub fn is_by_country(&self) -> bool {
        self.by == Some(Guide::Country)
    }
}

fn count<const N: u32>() -> u32 {
    N
}

/// Something that a location belongs to, whose borders can steer the groups.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
enum Guide {
    Country,
    Unit,
    /// The larger unit that the `region` field gives.
    Region,
    Subregion,
    /// Passable against impassable.
    Class,
    Climate,
    /// A named sea or lake.
    Waters,
    /// The state that holds it in the map's year.
    Owner,
}

const GUIDES: usize = 8;

/// The groups of one level.
pub(crate) struct Tier<'a> {
    pub level: &'a Level,
    pub groups: Vec<Cluster<'a>>,
}

pub(crate) struct Cluster<'a> {
    pub kind: Kind,
    /// Indices into the tier below, or at the lowest level into the locations.
    pub members: Vec<u32>,
    /// The indices of all its locations.
    pub locations: Vec<u32>,
    /// The anchor that it grew around.
    pub anchor: Option<&'a Anchor>,
}

fn levels(recipe: &Settings) -> impl Iterator<Item = &Level> {
    recipe
        .levels
        .iter()
        .map(|level| level.get_ref())
        .filter(|level| level.methods.as_ref().is_none_or(|methods| methods.contains(&recipe.cut.get_ref().method)))
}

pub(crate) fn level_names(recipe: &Settings) -> Vec<String> {
    levels(recipe).map(|level| level.key.to_string()).collect()
}

/// Checks that each level's counts can be met, and that every anchor is of a level that the map has.
pub(crate) fn check(recipe: &Settings) -> Result<()> {
    for entry in &recipe.levels {
        let Level { key, least, most, by, .. } = entry.get_ref();
        if least > most && by.is_none() {
            let message = format!("the groups of `{}` cannot have at least {least} members and at most {most}", &**key);
            return Err(Error::new(message).at(entry.span()).hint("lower `least`, or raise `most`"));
        }
    }
    let names = level_names(recipe);
    for entry in &recipe.anchors {
        let Anchor { level, optional, .. } = entry.get_ref();
        if !optional && !names.contains(level) {
            let error = Error::new(format!("this map has no level `{level}`")).at(entry.span());
            return Err(error.suggest(level, names.iter().map(String::as_str)));
        }
    }
    Ok(())
}

/// The tiers, from the lowest up.
pub(crate) fn group<'a>(
    world: &World,
    locations: &[Location],
    sites: &[Site],
    edges: &[Edge],
    gazetteer: &Gazetteer,
    recipe: &'a Settings,
) -> Vec<Tier<'a>> {
    let mut graph = Graph::of_locations(world, locations, sites, edges, gazetteer);
    let mut tiers = Vec::new();
    for level in levels(recipe) {
        graph.link_overseas(world.layers.scale.km(level.overseas_km.map_or(0.0, |km| *km)));
        let anchors: Vec<&Anchor> =
            recipe.anchors.iter().map(|anchor| anchor.get_ref()).filter(|anchor| anchor.level == *level.key).collect();
        let claims = anchors::claims(&anchors, level, &graph, world);
        let mut sets: Vec<(Vec<u32>, _)> = anchors.iter().map(|&anchor| (Vec::new(), Some(anchor))).collect();
        (0..)
            .zip(&claims)
            .filter_map(|(node, claim)| Some((node, (*claim)?)))
            .for_each(|(node, anchor)| sets[anchor].0.push(node));
        sets.retain(|(members, _)| !members.is_empty());
        sets.extend(
            cluster::cluster(&graph, level, |node| claims[node].is_none(), tiers.is_empty())
                .into_iter()
                .map(|members| (members, None)),
        );

        graph = graph.contracted(sets.iter().map(|(members, _)| &members[..]));
        let groups = sets.into_iter().zip(&graph.nodes);
        let groups = groups.map(|((members, anchor), node)| Cluster {
            kind: node.kind,
            members,
            locations: node.locations.clone(),
            anchor,
        });
        tiers.push(Tier { level, groups: groups.collect() });
    }
    tiers
}
