//! Group: locations into provinces, provinces into areas, and so on. Land, sea and lakes never mix.
//!
//! Groups are formed on the cut alone. Hand work then changes a [`Tree`] of them, one member at a time.

mod anchors;
mod cluster;
mod continents;
mod graph;
mod keys;
mod members;
mod names;
mod rehome;
mod shipped;
mod spheres;
mod tree;

use marchland_package::Kind;
use marchland_recipe::Result;
use marchland_recipe::tables::{Anchor, Level};
use serde::{Deserialize, Serialize};

pub(crate) use self::anchors::homes_of;
use self::graph::Graph;
pub(crate) use self::keys::{GroupKeys, key_groups};
use self::members::Guides;
pub(crate) use self::members::{Member, members};
pub(crate) use self::names::{Headings, name_groups};
pub(crate) use self::tree::{Knot, Tree};
use crate::cut::Board;
use crate::ids::{ByLocation, LocationId};
use crate::layers::Layers;
use crate::link::Links;

#[derive(Debug, Hash)]
pub(crate) struct GroupPlan<'a> {
    /// From the lowest up.
    pub levels: Vec<&'a Level>,
    /// Without the standard ones that give way to others.
    pub anchors: Vec<&'a Anchor>,
}

/// The groups of one level.
#[derive(Serialize, Deserialize)]
pub(crate) struct Tier(Vec<Cluster>);

/// A group that has no name yet.
#[derive(Serialize, Deserialize)]
struct Cluster {
    kind: Kind,
    /// Indices into the tier below, or at the lowest level into the locations.
    members: Vec<u32>,
    locations: Vec<LocationId>,
    guides: Guides,
    /// The index of the anchor that it grew around.
    anchor: Option<usize>,
}

/// A tier for each of the plan's levels.
pub(crate) fn form(
    members: &ByLocation<Member>,
    links: &Links,
    board: &Board,
    layers: &Layers,
    plan: &GroupPlan,
) -> Result<Vec<Tier>> {
    let mut graph = Graph::of_locations(members, &links.edges);
    let mut tiers = Vec::new();
    for level in &plan.levels {
        graph.link_overseas(layers.scale.km(level.overseas_km.map_or(0.0, |km| *km)));
        let all_anchors = plan.anchors.iter().copied().enumerate();
        let (numbers, anchors): (Vec<usize>, Vec<&Anchor>) =
            all_anchors.filter(|(_, it)| it.level == *level.key).unzip();
        let claims = anchors::claims(&anchors, &numbers, level, &graph, board);

        let mut anchored = vec![Vec::new(); anchors.len()];
        for (node, claim) in (0..).zip(&claims) {
            if let Some(anchor) = claim {
                anchored[*anchor].push(node);
            }
        }
        let anchored = anchored.into_iter().zip(numbers.into_iter().map(Some)).filter(|(nodes, _)| !nodes.is_empty());
        let is_continental = |node: usize| level.size.is_some() && graph.nodes[node].kind == Kind::Land;
        let mut free =
            cluster::cluster(&graph, level, |it| claims[it].is_none() && !is_continental(it), tiers.is_empty());
        if let Some(size) = level.size {
            let is_outside = |node: usize| graph.nodes[node].guides.is_outside();
            let is_free = |node: usize| claims[node].is_none() && is_continental(node);
            free.extend(continents::form(&graph, links, *size, |it| is_free(it) && !is_outside(it)));
            let outside = (0..graph.nodes.len()).filter(|&it| is_free(it) && is_outside(it)).map(|it| it as u32);
            free.extend(Some(outside.collect::<Vec<_>>()).filter(|nodes| !nodes.is_empty()));
        }
        let (sets, anchors): (Vec<Vec<u32>>, Vec<_>) = anchored.chain(free.into_iter().map(|it| (it, None))).unzip();

        graph = graph.contracted(&sets);
        let mut clusters = Vec::with_capacity(sets.len());
        for ((members, anchor), node) in sets.into_iter().zip(anchors).zip(&graph.nodes) {
            clusters.push(Cluster {
                kind: node.kind,
                members,
                locations: node.locations.clone(),
                guides: node.guides,
                anchor,
            });
        }
        tiers.push(Tier(clusters));
    }
    Ok(tiers)
}

#[cfg(test)]
mod tests {
    use crate::sketch::{Outcome, Project};

    const PAIRS: &str = "levels = [{ key = 'province', least = 2, enough = 2, most = 2, within = ['owner'] }]\n";

    fn grouped(lines: &str) -> Outcome {
        Project::painted(&["abcd~", "abcd~"]).with(PAIRS).with(lines).compile()
    }

    fn together(map: &Outcome, a: &str, b: &str) -> bool {
        map.by_key(a).parent == map.by_key(b).parent
    }

    #[test]
    fn groups_are_formed_within_the_owners_that_overrides_give() {
        let map = grouped("overrides = [{ place = 'b', owner = 'Mercia' }, { place = 'c', owner = 'Mercia' }]");
        assert_eq!([("a", "b"), ("b", "c"), ("c", "d")].map(|(a, b)| together(&map, a, b)), [false, true, false]);
    }

    #[test]
    fn an_anchor_names_its_group_and_a_move_can_empty_another() {
        let anchor =
            "anchors = [{ key = 'west', name = 'West', level = 'province', points = [[4, 4]], reach_km = 1e-3 }]";
        let map = grouped(&anchor.replace("1e-3", "20000"));
        assert!(["a", "d"].iter().all(|key| map.by_key(key).parent == "west"));

        let moves: Vec<_> = ["b", "c", "d"].iter().map(|key| format!("{{ move = '{key}', group = 'west' }}")).collect();
        let map = grouped(&format!("{anchor}\nedits = [{}]", moves.join(", ")));
        let provinces = map.package.map.groups.iter().filter(|group| group.level == "province");
        assert_eq!(provinces.map(|group| group.name.as_str()).collect::<Vec<_>>(), ["West", "Sea"]);
    }

    /// Each of two islands is a province. A standard area has both, as a preset would give it; the other is the user's.
    fn beside_a_standard_area(own: &str) -> Outcome {
        let wide = "key = 'wide', name = 'Wide', standard = true, optional = true, points = [[4, 4], [12, 4], [36, 4]]";
        let own = format!("key = 'own', name = 'Own', {own}");
        let anchors = format!("anchors = [{{ level = 'area', {wide} }}, {{ level = 'area', {own} }}]");
        Project::painted(&["abc~de", "abc~de"]).with(PAIRS).with(&anchors).compile()
    }

    fn areas(map: &Outcome) -> [&str; 2] {
        ["a", "d"].map(|key| &*map.package.map.groups_of(map.by_key(key)).nth(1).unwrap().key)
    }

    #[test]
    fn an_optional_anchor_gives_way_on_the_same_ground() {
        for point in ["[4, 4]", "[20, 4]"] {
            let map = beside_a_standard_area(&format!("standard = true, points = [{point}]"));
            assert_eq!(areas(&map), ["own", "wide"], "{point}");
            assert_eq!(map.warnings, [""; 0]);
        }
    }

    #[test]
    fn a_lone_anchor_that_replaces_the_standard_ones_is_warned_of() {
        let map = beside_a_standard_area("points = [[4, 4]]");
        assert_eq!(areas(&map), ["own"; 2]);
        assert!(map.warnings[0].contains("`own` replaces every standard area"), "{:?}", map.warnings);
        assert_eq!(beside_a_standard_area("points = [[4, 4]], reach_km = 1").warnings, [""; 0]);
    }

    #[test]
    fn each_point_that_misses_its_group_is_warned_of() {
        let map = beside_a_standard_area("standard = true, points = [[4, 4], [900, 4], [990, 4]]");
        assert!(map.warnings[0].contains("point 900,4") && map.warnings[1].contains("point 990,4"));
    }
}
