//! Which provinces are land, sea and lake.

use marchland_geo::{Grid, contacts};
use marchland_package::{Class, Kind};

use super::PaintedPlan;
use super::picks::Directive;
use crate::cut::Partition;
use crate::layers;
use crate::sources::Contents;
use crate::tally::{commonest, tally};

/// The recipe's word comes first, then the table's, and then that of a source of `land`. A colour that the table lacks
/// takes after its surroundings, and the rest are land.
pub(super) fn set(
    partition: &mut Partition,
    directives: &[Directive],
    sources: &Contents,
    grid: &Grid,
    plan: &PaintedPlan,
) {
    let mut covers = vec![Vec::new(); partition.plots.len()];
    if sources.has_land() {
        for (_, xs, (id, kind)) in
            partition.ids.zip(&layers::surface(sources, grid, &plan.waters), |id, kind| (id, kind)).iter()
        {
            tally(&mut covers[id as usize], kind, xs.len() as f64);
        }
    }
    let mut stated = Vec::with_capacity(covers.len());
    for ((plot, directive), cover) in partition.plots.iter().zip(directives).zip(covers) {
        let row = plot.colour.and_then(|colour| sources.definitions.get(&colour));
        let is_undefined = row.is_none() && !sources.definitions.is_empty();
        let kind = directive.kind.or(row.and_then(|row| row.kind)).or(commonest(cover).flatten());
        stated.push(kind.or((!is_undefined).then_some(Kind::Land)));
    }

    let mut surroundings = vec![Vec::new(); stated.len()];
    for contact in contacts(&partition.ids, grid).iter().filter(|contact| contact.a != 0) {
        for [own, other] in [[contact.a, contact.b], [contact.b, contact.a]].map(|pair| pair.map(|id| id as usize)) {
            if let (None, Some(kind), false) = (stated[own], stated[other], directives[other].is_background) {
                surroundings[own].push((kind, contact.km));
            }
        }
    }
    for (id, (plot, around)) in partition.plots.iter_mut().zip(surroundings).enumerate().skip(1) {
        let kind = stated[id].or(commonest(around)).unwrap_or(Kind::Land);
        plot.kind = if directives[id].is_background { Kind::Sea } else { kind };
        let class = if directives[id].is_impassable { Class::Impassable } else { Class::Settled };
        plot.class = plot.is_land().then_some(class);
    }
}
