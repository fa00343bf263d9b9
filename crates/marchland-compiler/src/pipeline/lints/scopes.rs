//! Playable areas, quotas and territories that name nothing, or come out otherwise than they ask.

use marchland_package::Map;
use marchland_package::words::counted;
use marchland_recipe::{Error, Result};

use super::Findings;
use crate::layers::{Layers, Picker};
use crate::measure::World;

/// A quota's count may be missed by this share, and by so many locations, without a word.
const TOLERATED_SHARE: f64 = 0.2;
const TOLERATED_LOCATIONS: f64 = 2.0;

pub(super) fn check_names(layers: &Layers, findings: &Findings) -> Result<()> {
    let settings = findings.recipe.settings();
    let quotas = settings.quotas.iter().map(|it| (it.span(), it.get_ref().scope()));
    let territories = settings.territories.iter().map(|it| (it.span(), it.get_ref().scope()));
    let own = quotas.chain(territories).filter(|(span, _)| findings.is_own(span.clone())).map(|(_, scope)| scope);
    Error::all(own.chain([settings.play.scope()]).filter_map(|scope| Picker::check(scope, layers).err()))
}

pub(super) fn check_results(map: &Map, world: &World, findings: &Findings) -> Result<()> {
    let settings = findings.recipe.settings();
    let pickers: Vec<Picker> =
        settings.quotas.iter().map(|it| Picker::new(it.get_ref().scope(), &world.layers)).collect();
    let mut counts = vec![0_u32; pickers.len()];
    for site in world.sites.values().iter().filter(|site| site.is_land() && !site.is_outside) {
        let holds = |picker: &Picker| picker.holds(site.state, site.owners.first().copied().unwrap_or(0), site.point);
        if let Some(quota) = pickers.iter().rposition(holds) {
            counts[quota] += 1;
        }
    }
    for (entry, has) in settings.quotas.iter().zip(counts).filter(|(entry, _)| findings.is_own(entry.span())) {
        let (quota, wanted) = (entry.get_ref(), entry.get_ref().count.map(|count| *count));
        let is_missed = |&wanted: &u32| {
            f64::from(has.abs_diff(wanted)) > (TOLERATED_SHARE * f64::from(wanted)).max(TOLERATED_LOCATIONS)
        };
        let warning = match wanted.filter(is_missed) {
            _ if has == 0 => Error::new(format!("no location lies in the quota `{}`", quota.key)),
            Some(wanted) => Error::new(format!(
                "the quota `{}` has {}, and not {wanted}",
                quota.key,
                counted(has as usize, "location")
            ))
            .hint(if has > wanted {
                "each country, island, waste and corridor needs one"
            } else {
                "there is no room for more"
            }),
            None => continue,
        };
        findings.warn(warning.at(entry.span()));
    }

    // An edit may have joined a territory away, but cannot have left it without units.
    let is_edited = !settings.edits.is_empty();
    let is_lacking = |key: &str| !is_edited && map.locations.iter().all(|location| location.key != key);
    let lacking = settings.territories.iter().filter(|it| findings.is_own(it.span()) && is_lacking(&it.get_ref().key));
    Error::all(lacking.map(|entry| {
        let error = Error::new(format!("the territory `{}` has no units", entry.get_ref().key)).at(entry.span());
        error.hint("a unit goes to the last territory that holds it, and `bounds` or an `area` must hold its middle")
    }))
}
