//! `map.svg`: the locations, and layers of lines, marks and names over them.
//!
//! Only a location is a `<path>` or has an `id`, so that a page can take each one that it finds for a location. The
//! layers are styled by attributes, so that any rule of a page's own wins.

mod layers;
mod lettering;
mod names;
mod xml;

use std::fmt::Write;

use marchland_geo::arcs::Topology;
use marchland_package::{Location, Package};
use marchland_render::{Rgb, hex};

use self::xml::as_text;
use crate::budget::{Budget, Rendering, fit};
use crate::shapes::Shapes;
use crate::style::{self, Style};
use crate::{Error, dissolve, plane};

const NAMESPACES: &str =
    r#"xmlns="http://www.w3.org/2000/svg" xmlns:inkscape="http://www.inkscape.org/namespaces/inkscape""#;
/// Of marks, and of the halos that set names and roads off from the ground.
const WHITE: Rgb = [0xff, 0xfd, 0xf5];
/// With no more passable locations than this, their names are shown and not the factions'. With no more factions, their
/// names and capitals are larger.
const FEW: usize = 60;

pub(crate) fn write(package: &Package, budget: Budget) -> Result<Vec<u8>, Error> {
    let mut shapes = Shapes::trace(package)?;
    let drawing = Drawing::new(package, shapes.locations());
    let names = drawing.names(shapes.locations());
    fit(&mut shapes, 1.0, budget, |shapes| drawing.draft(shapes, &names))
}

/// What is the same in every draft.
struct Drawing<'a> {
    package: &'a Package,
    style: Style<'a>,
    /// For each level, the index of each location's group.
    levels: Vec<Vec<Option<usize>>>,
}

impl<'a> Drawing<'a> {
    fn new(package: &'a Package, shapes: &Topology) -> Self {
        Self { package, style: Style::new(package, shapes), levels: dissolve::groups_by_level(&package.map) }
    }

    fn draft(&self, shapes: &Shapes, names: &str) -> Rendering {
        let paths = plane::paths(shapes.locations());
        let [width, height] = plane::size(&self.package.grid);
        let mut text = String::new();
        _ = writeln!(text, r#"<svg {NAMESPACES} viewBox="0 0 {width} {height}" fill="{}">"#, hex(style::UNOWNED));
        _ = writeln!(text, "<style>{}</style>", style_sheet());
        _ = writeln!(text, r#"<rect width="{width}" height="{height}" fill="{}"/>"#, hex(style::SEA));
        for (index, (location, path)) in self.package.map.locations.iter().zip(&paths).enumerate() {
            text += &self.location(index, location, path);
        }
        text += &self.layers(shapes, names);
        Rendering { bytes: (text + "</svg>\n").into(), paths: paths.iter().map(String::len).collect() }
    }

    fn location(&self, index: usize, location: &Location, path: &str) -> String {
        let class = location.class.map_or(location.kind.as_str(), |class| class.as_str());
        let outside = if location.is_outside() { " outside" } else { "" };
        let mut tag = format!(r#"<path id="{}" class="{class}{outside}" d="{path}""#, as_text(&location.key));
        if let Some(colour) = self.style.holders_colour(location) {
            _ = write!(tag, r#" fill="{}""#, hex(colour));
        }
        if !location.faction.is_empty() {
            _ = write!(tag, r#" data-faction="{}""#, as_text(&location.faction));
        }
        let groups = self.levels.iter().filter_map(|level| Some(&*self.package.map.groups[level[index]?].key));
        let groups: Vec<&str> = groups.collect();
        if !groups.is_empty() {
            _ = write!(tag, r#" data-groups="{}""#, as_text(&groups.join(" ")));
        }
        format!("{tag}><title>{}</title></path>\n", as_text(&location.name))
    }

    /// Each level with its number from 1, its name, and the index of each location's group.
    fn levels(&self) -> impl Iterator<Item = (usize, &str, &[Option<usize>])> {
        let named = self.package.map.manifest.levels.iter().zip(&self.levels);
        (1..).zip(named).map(|(number, (name, groups))| (number, name.as_str(), groups.as_slice()))
    }

    fn stroke(&self, colour: Rgb, width: f64) -> String {
        format!(r#"stroke="{}" stroke-width="{}""#, hex(colour), self.pens(width))
    }

    /// In the plane's units, to a tenth.
    fn pens(&self, count: f64) -> f64 {
        (10.0 * count * self.style.pen).ceil() / 10.0
    }
}

fn style_sheet() -> String {
    let [border, impassable, sea, sea_border, outside] =
        [style::BORDER, style::IMPASSABLE, style::SEA, style::SEA_BORDER, style::OUTSIDE].map(hex);
    format!(
        "path{{stroke:{border};stroke-width:.5px;stroke-linejoin:round;vector-effect:non-scaling-stroke}}\
         .impassable{{fill:{impassable}}}.sea,.lake{{fill:{sea};stroke:{sea_border}}}\
         .outside{{fill:{outside};stroke:#b4bdbc}}"
    )
}
