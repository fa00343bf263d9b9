//! `map.svg`. Its units are halves of the package's pixels, so that every coordinate is a whole number.

use std::fmt::Write;

use marchland_geo::arcs::{Polygon, Topology};
use marchland_geo::parallel;
use marchland_package::Package;
use marchland_render::{OwnerColours, hex};
use quick_xml::escape::escape;

use crate::budget::Rendering;

const UNOWNED: &str = "#e4dcb8";
/// An owner's colour is an attribute, so that any rule of a page's own wins over it.
const STYLE: &str = "path{stroke:#5b5140;stroke-width:.5px;stroke-linejoin:round;vector-effect:non-scaling-stroke}\
                     .impassable{fill:#b3a68e}.sea,.lake{fill:#a9cbdd;stroke:#8fb5cb}";

pub(crate) fn draft(package: &Package, colours: &OwnerColours, shapes: &Topology) -> Rendering {
    let (paths, [width, height]) = (paths(shapes), package.grid.size().map(|side| 2 * side));
    let mut text = format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"0 0 {width} {height}\" fill=\"{UNOWNED}\">\n<style>{STYLE}</style>\n"
    );
    _ = writeln!(text, "<rect width=\"{width}\" height=\"{height}\" fill=\"#a9cbdd\"/>");
    for (location, path) in package.map.locations.iter().zip(&paths) {
        let class = location.class.map_or(location.kind.as_str(), |class| class.as_str());
        let (key, name) = (as_text(&location.key), as_text(&location.name));
        let colour = colours.of_location(location).filter(|_| location.is_passable());
        let fill = colour.map_or(String::new(), |colour| format!(" fill=\"{}\"", hex(colour)));
        _ = writeln!(text, "<path id=\"{key}\" class=\"{class}\" d=\"{path}\"{fill}><title>{name}</title></path>");
    }
    Rendering { text: text + "</svg>\n", paths: paths.iter().map(String::len).collect() }
}

/// XML has no way to write most control characters.
fn as_text(text: &str) -> String {
    escape(text.replace(|letter: char| letter.is_control() || matches!(letter, '\u{fffe}' | '\u{ffff}'), " "))
        .into_owned()
}

/// The `d` of each location, in id order.
pub(crate) fn paths(shapes: &Topology) -> Vec<String> {
    let path = |polygons: &Vec<Polygon>| {
        let mut text = String::new();
        for vertices in polygons.iter().flatten().map(|ring| shapes.vertices(ring)) {
            _ = write!(text, "M{} {}l", vertices[0][0], vertices[0][1]);
            let steps = vertices[..vertices.len() - 1]
                .windows(2)
                .flat_map(|edge| [edge[1][0] - edge[0][0], edge[1][1] - edge[0][1]]);
            // A minus sign is a separator too.
            steps
                .enumerate()
                .for_each(|(index, step)| _ = write!(text, "{}{step}", if index > 0 && step >= 0 { " " } else { "" }));
            text += "z";
        }
        text
    };
    parallel::each(&shapes.shapes[1..], path)
}
