//! Blocs: the sets of nodes within which regions are formed, and how many regions each gets.
//!
//! A bloc is a country, less its distant parts that can stand alone, and with the small countries that have joined it.

use std::collections::{BTreeMap, BinaryHeap};

use marchland_geo::parallel;
use marchland_geo::{DisjointSets, Nearby};

use super::{MergePlan, Node};
use crate::layers::Layers;

/// When countries are joined, a bloc's regions must be worth between these.
const EVEN: [f64; 2] = [0.86, 1.24];
/// The price of a partner: for the misfit of the two together, for the root of its value, and against the length of
/// their border in widths of the country. The first and the last count only up to a limit.
const MISFIT_COST: f64 = 2.0;
const PARTNER_COST: f64 = 0.25;
const CONTACT_GAIN: f64 = 0.25;
const MOST_MISFIT: f64 = 0.2;
const MOST_CONTACT: f64 = 1.5;
/// A part of a country with this share of a region's value stands alone, if it is so many widths of a region from the rest.
const ALONE_VALUE: f64 = 0.4;
const STRAIT_WIDTHS: f64 = 0.3;

#[derive(Debug, Clone, Default)]
pub(super) struct Bloc {
    pub nodes: Vec<u32>,
    pub regions: usize,
    value: f64,
    km2: f64,
    /// The number of regions that the recipe gives it.
    quota: Option<usize>,
}

struct Blocs<'a> {
    nodes: &'a [Node],
    nearby: Nearby,
    /// Those that have joined another are empty.
    list: Vec<Bloc>,
    homes: Vec<usize>,
}

pub(super) fn form(nodes: &[Node], layers: &Layers, plan: &MergePlan, warnings: &mut Vec<String>) -> Vec<Bloc> {
    let settings = plan.merge;
    let count = (plan.regions as usize).min(nodes.len());
    let mut blocs = Blocs::of_countries(nodes, *settings.reach_km, *settings.alone_km2);
    for (code, quota) in &settings.regions {
        let country = layers.politics.country_number(code);
        let own = blocs.list.iter_mut().filter(|bloc| country != 0 && nodes[bloc.nodes[0] as usize].country == country);
        match own.max_by(|a, b| a.value.total_cmp(&b.value)) {
            Some(bloc) => bloc.quota = Some(**quota as usize),
            None => warnings.push(format!("`merge.regions` names {code}, which is not a country on this map")),
        }
    }

    let total = f64::from(plan.regions);
    let is_small =
        |bloc: &Bloc| bloc.value < *settings.small_country_share * total && bloc.km2 < *settings.small_country_km2;
    blocs.join_while(|bloc| is_small(bloc).then_some(bloc.value), |_, _, km| -km, 1);
    let is_crowded = blocs.live() > count;
    if is_crowded && !plan.join_small_countries {
        warnings.push(format!("there are more countries than the {count} regions, so small ones share a region"));
    }
    if plan.join_small_countries || is_crowded {
        let unfit = |bloc: &Bloc| (misfit(bloc.value) > 0.0).then_some(bloc.value);
        // A good partner makes an even bloc, is small, and shares much of the border.
        let price = |a: &Bloc, b: &Bloc, km: f64| {
            let unevenness = misfit(a.value + b.value).min(MOST_MISFIT);
            let contact = (km / a.km2.sqrt()).min(MOST_CONTACT);
            MISFIT_COST * unevenness + PARTNER_COST * b.value.sqrt() - CONTACT_GAIN * contact
        };
        blocs.join_while(unfit, price, 1);
        while blocs.live() > count {
            let poorest =
                blocs.list.iter().filter(|bloc| !bloc.nodes.is_empty()).map(|bloc| bloc.value).fold(f64::MAX, f64::min);
            blocs.list.iter_mut().filter(|bloc| bloc.value <= poorest).for_each(|bloc| bloc.quota = None);
            blocs.join_while(|bloc| (bloc.value <= poorest).then_some(bloc.value), price, blocs.live() - 1);
        }
    }
    let mut list: Vec<Bloc> = blocs.list.into_iter().filter(|bloc| !bloc.nodes.is_empty()).collect();
    apportion(&mut list, nodes, count);
    list
}

/// Joins a country's parts over the gaps between them, from the narrowest up. Two that could each be a region stay apart,
/// unless only a strait lies between.
fn bridge(parts: &mut DisjointSets, mut gaps: Vec<(f64, u32, u32)>, nodes: &[Node]) {
    let mut sums = vec![[0.0; 2]; nodes.len()];
    for (number, node) in (0..).zip(nodes) {
        let [value, km2] = &mut sums[parts.find(number) as usize];
        *value += node.value;
        *km2 += node.km2;
    }
    gaps.sort_by(|a, b| a.0.total_cmp(&b.0));
    for (km, a, b) in gaps {
        let [own, other] = [a, b].map(|node| sums[parts.find(node) as usize]);
        let gap_km = km - [a, b].map(|node| nodes[node as usize].km2.sqrt() / 2.0).iter().sum::<f64>();
        let region_km = ((own[1] + other[1]) / (own[0] + other[0])).sqrt();
        let stay_apart = own[0].min(other[0]) >= ALONE_VALUE && gap_km > STRAIT_WIDTHS * region_km;
        if !stay_apart && parts.join(a, b) {
            sums[parts.find(a) as usize] = [own[0] + other[0], own[1] + other[1]];
        }
    }
}

/// How far outside the even range a bloc's regions must fall.
fn misfit(value: f64) -> f64 {
    let each = value / value.round().max(1.0);
    (EVEN[0] - each).max(each - EVEN[1]).max(0.0)
}

impl<'a> Blocs<'a> {
    fn of_countries(nodes: &'a [Node], reach_km: f64, alone_km2: f64) -> Self {
        let nearby = Nearby::new((0..).zip(nodes).map(|(number, node)| (node.centre, number)));
        let (mut parts, mut firsts) = (DisjointSets::new(nodes.len()), BTreeMap::new());
        let nearest_kin = |node: &Node| {
            let is_kin = |other: &Node| other.country == node.country && other.unit != node.unit;
            nearby.closest(node.centre, 12, reach_km, |other| is_kin(&nodes[other as usize]))
        };
        for (number, node) in (0..).zip(nodes) {
            for &(other, _) in node.links.iter().filter(|link| nodes[link.0 as usize].country == node.country) {
                parts.join(number, other);
            }
            parts.join(number, *firsts.entry(node.unit).or_insert(number));
        }
        let near = (0..).zip(parallel::each(nodes, nearest_kin));
        let gaps = near.flat_map(|(number, near)| near.into_iter().map(move |(other, km)| (km, number, other)));
        bridge(&mut parts, gaps.collect(), nodes);
        let homes: Vec<usize> = parts.into_numbers().into_iter().map(|part| part as usize).collect();
        let mut list = vec![Bloc::default(); homes.iter().max().map_or(0, |last| last + 1)];
        for ((number, node), &home) in (0..).zip(nodes).zip(&homes) {
            list[home].nodes.push(number);
            (list[home].value, list[home].km2) = (list[home].value + node.value, list[home].km2 + node.km2);
        }
        let mut blocs = Self { nodes, nearby, list, homes };
        for small in 0..blocs.list.len() {
            let (bloc, first) = (&blocs.list[small], |bloc: &Bloc| Some(&nodes[*bloc.nodes.first()? as usize]));
            let Some(own) = first(bloc).filter(|_| bloc.km2 < alone_km2) else { continue };
            let is_host =
                |other: &Bloc| other.km2 > bloc.km2 && first(other).is_some_and(|it| it.country == own.country);
            // A search that finds nothing has looked at every node.
            if blocs.list.iter().any(is_host)
                && let Some((other, _)) = blocs
                    .nearby
                    .nearest(own.centre, f64::MAX, |other| is_host(&blocs.list[blocs.homes[other as usize]]))
            {
                blocs.join(small, blocs.homes[other as usize]);
            }
        }
        blocs.list.retain(|bloc| !bloc.nodes.is_empty());
        blocs
            .list
            .iter()
            .enumerate()
            .for_each(|(home, bloc)| bloc.nodes.iter().for_each(|&node| blocs.homes[node as usize] = home));
        blocs
    }

    fn live(&self) -> usize {
        self.list.iter().filter(|bloc| !bloc.nodes.is_empty()).count()
    }

    fn join(&mut self, guest: usize, host: usize) {
        let guest = std::mem::take(&mut self.list[guest]);
        guest.nodes.iter().for_each(|&node| self.homes[node as usize] = host);
        let host = &mut self.list[host];
        (host.value, host.km2) = (host.value + guest.value, host.km2 + guest.km2);
        host.nodes.extend(guest.nodes);
    }

    /// While more than `floor` blocs are left, the one with the least `urge` joins the neighbour with the least `price`,
    /// or if it has none the nearest bloc. A bloc with a quota has no urge.
    fn join_while(
        &mut self,
        urge: impl Fn(&Bloc) -> Option<f64>,
        price: impl Fn(&Bloc, &Bloc, f64) -> f64,
        floor: usize,
    ) {
        while self.live() > floor.max(1) {
            let live = self.list.iter().enumerate().filter(|(_, bloc)| !bloc.nodes.is_empty() && bloc.quota.is_none());
            let Some((guest, _)) =
                live.filter_map(|(index, bloc)| Some((index, urge(bloc)?))).min_by(|a, b| a.1.total_cmp(&b.1))
            else {
                return;
            };
            let members = || self.list[guest].nodes.iter().map(|&node| &self.nodes[node as usize]);
            let mut borders: BTreeMap<usize, f64> = BTreeMap::new();
            members()
                .flat_map(|node| &node.links)
                .for_each(|&(other, km)| *borders.entry(self.homes[other as usize]).or_default() += km);
            borders.remove(&guest);
            let prices = borders.into_iter().map(|(host, km)| (host, price(&self.list[guest], &self.list[host], km)));
            let overseas = || {
                members().filter_map(|node| {
                    self.nearby.nearest(node.centre, f64::MAX, |other| self.homes[other as usize] != guest)
                })
            };
            let cheapest = |a: &(usize, f64), b: &(usize, f64)| a.1.total_cmp(&b.1);
            let host = prices
                .min_by(cheapest)
                .or_else(|| overseas().map(|(other, km)| (self.homes[other as usize], km)).min_by(cheapest));
            let Some((host, _)) = host else { return };
            self.join(guest, host);
        }
    }
}

/// Huntington and Hill's method, which gives the least spread of value. A unit that cannot be split counts for little
/// more than one region, however rich it is.
fn apportion(blocs: &mut [Bloc], nodes: &[Node], count: usize) {
    let claim = |index: usize, bloc: &Bloc| {
        let value: f64 = bloc.nodes.iter().map(|&node| nodes[node as usize].value.min(EVEN[1])).sum();
        let strength = value * value / (bloc.regions * (bloc.regions + 1)) as f64;
        let standing = bloc.quota.map_or(1, |quota| if bloc.regions < quota { 2 } else { 0 });
        (bloc.regions < bloc.nodes.len()).then_some((standing, strength.to_bits(), index))
    };
    blocs.iter_mut().for_each(|bloc| bloc.regions = 1);
    let mut claims: BinaryHeap<_> = blocs.iter().enumerate().filter_map(|(index, bloc)| claim(index, bloc)).collect();
    for _ in blocs.len()..count {
        let Some((_, _, index)) = claims.pop() else { return };
        blocs[index].regions += 1;
        claims.extend(claim(index, &blocs[index]));
    }
}
