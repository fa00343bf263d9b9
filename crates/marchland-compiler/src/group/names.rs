//! The names of groups.

use marchland_geo::parallel;
use marchland_package::Kind;
use marchland_recipe::Result;
use marchland_recipe::tables::{Guide, Level};
use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};

use super::{Cluster, GroupPlan, Knot, Tier, Tree};
use crate::ids::{ByLocation, LocationId};
use crate::measure::World;
use crate::name::auction::{Bid, auction};
use crate::name::sets::{Notable, SetBidder};
use crate::name::{Name, NamePlan, Namer, Namesakes};

/// By tier and by group.
#[derive(Serialize, Deserialize)]
pub(crate) struct Headings(pub(super) Vec<Vec<Heading>>);

#[derive(Serialize, Deserialize)]
pub(super) struct Heading {
    pub name: String,
    /// Its chief location, and the code of the country that that is in.
    pub seat: LocationId,
    pub country: String,
    /// The location that a group of the lowest level is called after.
    pub namesake: Option<LocationId>,
}

#[expect(clippy::ptr_arg, reason = "a stage takes its input as it was made")]
pub(crate) fn name_groups(
    tiers: &Vec<Tier>,
    world: &World,
    names: &ByLocation<Name>,
    namesakes: &Namesakes,
    plan: &GroupPlan,
    name_plan: &NamePlan,
) -> Result<Headings> {
    let notables = names.map(|id, name| Notable { name: &name.text, population: world.population(id) });
    let of_tier = |height: usize| {
        let bidder = SetBidder { world, namesakes, notables: &notables, plan: name_plan, is_lowest: height == 0 };
        headings(&tiers[height], plan.levels[height], &bidder, plan)
    };
    Ok(Headings(parallel::tasks(tiers.len(), &of_tier)))
}

impl Tree<'_> {
    /// Names the groups by the members that they have now, all of which must be locations of the cut.
    pub fn name_again(&mut self, namer: &Namer, plan: &GroupPlan) {
        let knots: Vec<Knot> = self.groups().collect();
        let cluster = |&knot: &Knot| {
            let mut locations: Vec<LocationId> =
                self.labels(knot).into_iter().filter_map(LocationId::of_label).collect();
            locations.sort_unstable();
            let anchor = plan.anchors.iter().position(|anchor| *anchor.key == self[knot].key);
            Cluster { kind: self[knot].kind, members: Vec::new(), locations, guides: self[knot].guides, anchor }
        };
        let tiers = knots.chunk_by(|a, b| a.height == b.height).map(|tier| Tier(tier.iter().map(cluster).collect()));
        let tiers: Vec<Tier> = tiers.collect();
        let named = name_groups(&tiers, namer.world, namer.names, namer.namesakes, plan, &namer.plan);
        for (knot, heading) in knots.into_iter().zip(named.into_iter().flat_map(|it| it.0).flatten()) {
            self[knot].name = heading.name;
            self[knot].namesake = heading.namesake.map(LocationId::label);
        }
    }
}

/// An anchor's name comes first, then that of a group's own country, and then whatever it wins.
fn headings(Tier(clusters): &Tier, level: &Level, bidder: &SetBidder, plan: &GroupPlan) -> Vec<Heading> {
    let (politics, sites) = (&bidder.world.layers.politics, &bidder.world.sites);
    let country = |cluster: &Cluster| {
        let site = Some(&sites[*cluster.locations.first()?]).filter(|site| !site.is_outside)?;
        let name = &politics.countries[site.country as usize].name;
        (level.by == Some(Guide::Country) && cluster.kind == Kind::Land && !name.trim().is_empty()).then_some(name)
    };
    let given = |cluster: &Cluster| {
        let anchor =
            cluster.anchor.map(|anchor| plan.anchors[anchor]).filter(|it| !bidder.plan.muted.contains(&&*it.key));
        anchor.map(|anchor| &anchor.name).or_else(|| country(cluster))
    };
    let bids_of = |cluster: &Cluster| match given(cluster) {
        Some(name) => vec![Bid::new(bidder.in_year(name), f64::MAX)],
        // It is then called after its chief location.
        None if cluster.guides.is_outside() => Vec::new(),
        None => bidder.bids(cluster.kind, &cluster.locations),
    };
    let bids = parallel::each(clusters, bids_of);
    let heading = |(won, cluster): (Option<&str>, &Cluster)| {
        let chiefs = bidder.chiefs(&cluster.locations);
        let (seat, name) = (chiefs[0], won.unwrap_or(bidder.notables[chiefs[0]].name));
        let may_follow = bidder.is_lowest && given(cluster).is_none();
        let namesake = chiefs.into_iter().find(|&id| may_follow && bidder.notables[id].name == name);
        Heading { name: name.into(), seat, country: sites[seat].country_code.to_string(), namesake }
    };
    auction(&bids, &mut FxHashSet::default()).into_iter().zip(clusters).map(heading).collect()
}
