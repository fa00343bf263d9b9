//! Settings and sketches for layers that are not computed.

use marchland_geo::draw::Window;
use marchland_package::Kind;
use marchland_recipe::tables::Role;
use marchland_recipe::{Error, Result};

use super::Findings;
use crate::layers::Layers;

const HOW: &str = "`generate.missing = true` computes what no source gives, and `generate.roles` replaces a source";

pub(super) fn check(layers: &Layers, findings: &Findings) -> Result<()> {
    let settings = findings.recipe.settings();
    for dial in settings.dials().into_iter().filter(|dial| !dial.has_effect) {
        if let Some(value) = dial.value.filter(|value| findings.is_own(value.span())) {
            let warning = Error::new(format!("`generate.{}` has no effect without {}", dial.key, dial.needs));
            findings.warn(warning.at(value.span()).hint(HOW));
        }
    }
    let sources = settings.sources.iter().filter(|(name, source)| source.role(name) == Ok(Role::Ranges));
    let mut sketches =
        settings.generate.ranges.iter().map(|range| range.span()).chain(sources.map(|(name, _)| name.span()));
    if let Some(span) = sketches.next().filter(|_| !settings.computes(Role::Elevation)) {
        return Err(Error::new("sketched ranges need computed `elevation`").at(span).hint(HOW));
    }
    for entry in &settings.generate.ranges {
        let points: Vec<_> = entry.get_ref().line.iter().map(|point| point.0).collect();
        let mut pixels = Window::of(&layers.grid).line(&points).concat();
        pixels.extend(points.iter().filter_map(|&point| layers.grid.pixel_at(point)));
        if pixels.iter().all(|&pixel| layers.surface.get(pixel) != Some(Kind::Land)) {
            let place = if pixels.is_empty() { "off the map" } else { "in the water" };
            let warning = Error::new(format!("the range `{}` is {place}", entry.get_ref().key)).at(entry.span());
            findings.warn(warning.hint("a point is [longitude, latitude], or on a flat grid [column, row]"));
        }
    }
    Ok(())
}
