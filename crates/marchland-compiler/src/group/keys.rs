//! The keys of the cut's groups. A group's home is that of its chief location.

use marchland_geo::parallel;
use marchland_package::Kind;
use marchland_recipe::Result;

use super::names::{Heading, Headings};
use super::{Cluster, Tier};
use crate::cut::Board;
use crate::ids::{ByLocation, LocationId};
use crate::ledger::{Claim, Draft, Entry, Home, Ledger, Origin, oldest_first};
use crate::name::keys::stem;
use crate::name::{KeyPlan, Keyed, Token};

pub(crate) struct GroupKeys {
    /// By tier and by group.
    pub(super) keys: Vec<Vec<String>>,
    /// The rows to add to the ledger.
    pub births: Vec<Entry>,
}

/// A group has its anchor's key, or the oldest of its level whose home it holds, or else a new one.
#[expect(clippy::ptr_arg, reason = "a stage takes its input as it was made")]
pub(crate) fn key_groups(
    tiers: &Vec<Tier>,
    Headings(headings): &Headings,
    board: &Board,
    tokens: &ByLocation<Token>,
    locations: &Keyed,
    ledger: &Ledger,
    plan: &KeyPlan,
) -> Result<GroupKeys> {
    let mut draft = Draft::new(ledger, &[&locations.births]);
    let mut keys = Vec::new();
    for ((Tier(clusters), headings), &level) in tiers.iter().zip(headings).zip(&plan.levels) {
        let heirs = heirs(clusters, headings, level, board, ledger, plan);
        let mut of_tier = Vec::with_capacity(clusters.len());
        for ((cluster, heading), heir) in clusters.iter().zip(headings).zip(heirs) {
            let anchored = cluster.anchor.map(|anchor| plan.anchors[anchor]);
            let key = anchored.or(heir.map(|row| &*ledger.entries()[row].key)).map(String::from).unwrap_or_else(|| {
                let wanted = stem(&format!("{} {level}", heading.name));
                draft.new_key(&wanted, &[&heading.country], |key| plan.own_keys.contains_key(key))
            });
            if !ledger.has_key(&key) {
                draft.add(Entry {
                    key: key.clone(),
                    level: level.into(),
                    is_water: cluster.kind != Kind::Land,
                    origin: if anchored.is_some() { Origin::Given } else { Origin::Cut },
                    name: heading.name.clone(),
                    planet: plan.planet.clone(),
                    home: Some(Home::at(tokens[heading.seat].home, board.exact().0, &board.grid)),
                    ..Entry::default()
                });
            }
            of_tier.push(key);
        }
        keys.push(of_tier);
    }
    Ok(GroupKeys { keys, births: draft.into_entries() })
}

/// The number of each group's row in the ledger, if it inherits one.
fn heirs(
    clusters: &[Cluster],
    headings: &[Heading],
    level: &str,
    board: &Board,
    ledger: &Ledger,
    plan: &KeyPlan,
) -> Vec<Option<usize>> {
    let mut group_of = board.plots().filled(0);
    for (number, cluster) in clusters.iter().enumerate() {
        for &id in &cluster.locations {
            group_of[id] = number;
        }
    }
    let is_open = |entry: &&Entry| {
        let is_of_a_cut = matches!(entry.origin, Origin::Cut | Origin::Unknown);
        entry.level == level
            && entry.planet == plan.planet
            && is_of_a_cut
            && !plan.anchors.contains(&entry.key.as_str())
    };
    let claim = |row: usize| {
        let entry = Some(&ledger.entries()[row]).filter(is_open)?;
        let pixel =
            entry.home?.pixel_among(board.exact(), &board.grid, |label| board.is_land(label) != entry.is_water)?;
        let id = LocationId::of_label(board.exact().1.get(pixel))?;
        let (heir, heading) = (group_of[id], &headings[group_of[id]]);
        let likeness = 2 * u8::from(heading.seat == id) + u8::from(heading.name == entry.name);
        clusters[heir].anchor.is_none().then_some(Claim { row, heir, likeness })
    };
    let mut heirs = vec![None; clusters.len()];
    oldest_first(parallel::map(ledger.entries().len(), claim).into_iter().flatten().collect(), &mut heirs, ledger);
    heirs
}
