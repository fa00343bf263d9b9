//! SVG drawings. `usvg` works out what is drawn and where; the XML says what each thing is called.
//!
//! The steps have a file each: `plain` writes the drawing out for the library, `trace` turns its paths into shapes,
//! `scenery` leaves out what is no part of the map, and `units` gathers the shapes into features.

mod arcs;
mod elements;
mod names;
mod outline;
mod plain;
mod scenery;
mod trace;
mod units;

use elements::Elements;
use roxmltree::Node;
use units::Unit;

use crate::crs::{Crs, FLAT_ADVICE};
use crate::error::{Fault, Kind};
use crate::features::{Builder, Cell};
use crate::geometry::extents::{self, Extent};
use crate::{File, Geometry, Options, Plane, Read, limits, xml};

/// One path, rectangle, circle or the like, in the drawing's own units.
struct Shape {
    /// The [`Elements`] that it is drawn through, outermost first, ending with its own.
    lineage: Vec<usize>,
    /// Polygons if it is filled, and lines if it has only a stroke.
    geometry: Geometry,
    /// As `#rrggbb`. It is empty for a line, a gradient or a pattern.
    fill: String,
}

pub(crate) fn read(file: &File, options: &Options) -> Result<Read, Fault> {
    if !options.flat {
        let cause =
            format!("this is an SVG drawing, which has no .prj and no place that `crs` could name; {FLAT_ADVICE}");
        return Err(Fault::new(cause).of_kind(Kind::OffTheGlobe));
    }
    xml::with_root(file, options, |root| {
        let elements = Elements::of(root)?;
        let view_box = view_box(root);
        let tree = parse(&plain::text(&elements, view_box.is_some()))?;
        let size = [tree.size().width(), tree.size().height()].map(f64::from);
        let page = view_box.or(has_size(root).then_some([0.0, 0.0, size[0], size[1]]));

        let origin = view_box.map_or([0.0; 2], |[x, y, ..]| [x, y]);
        let mut shapes = trace::shapes(&tree, &elements, origin)?;
        if shapes.is_empty() {
            return Err(no_shapes(root));
        }
        // A page that shows nothing was not meant.
        let page = page.filter(|&page| shapes.iter().any(|shape| extents::meet(shape.geometry.extent(), page)));
        let page = page.unwrap_or_else(|| extents::union(shapes.iter().map(|shape| shape.geometry.extent())));
        let warnings = scenery::leave_out(&mut shapes, &elements, page, options)?;

        let mut builder = Builder::of_features(&file.name, Crs::Plane, options);
        builder.set_plane(Plane { extent: page, y_down: true });
        for (number, unit) in (1..).zip(units::gather(shapes, &elements, options)) {
            set_cells(&unit, &elements, &mut builder)?;
            builder.end_row(number, || Ok(unit.into_geometry()))?;
        }
        Ok(Read { warnings, ..builder.finish() })
    })
}

fn parse(text: &str) -> Result<usvg::Tree, Fault> {
    let settings = usvg::Options {
        // Filters change only the look of things, and the library hides what names a missing one.
        style_sheet: Some("* { filter: none !important }".into()),
        max_depth: 2 * limits::XML_NESTING.most as u32,
        ..usvg::Options::default()
    };
    // No image reaches the library, and with these it could open none.
    let image_href =
        usvg::ImageHrefResolver { resolve_data: Box::new(|_, _, _, _| None), resolve_string: Box::new(|_, _, _| None) };
    usvg::Tree::from_str(text, &settings, &usvg::Resolvers { image_href }).map_err(|error| match error {
        usvg::Error::InvalidSize => Fault::new("its page has no size; set its width and height, or its viewBox"),
        usvg::Error::ParsingFailed(roxmltree::Error::NodesLimitReached) => limits::DRAWN_ELEMENTS.refusal(),
        other => Fault::damaged(other),
    })
}

/// The page in the drawing's own units.
fn view_box(root: Node) -> Option<Extent> {
    let svgtypes::ViewBox { x, y, w, h } = root.attribute("viewBox")?.parse().ok()?;
    Some([x, y, x + w, y + h]).filter(|page| page.iter().all(|edge| edge.is_finite()))
}

fn has_size(root: Node) -> bool {
    ["width", "height"].into_iter().all(|side| root.attribute(side).is_some_and(|length| !length.contains('%')))
}

fn no_shapes(root: Node) -> Fault {
    Fault::new(match root.descendants().any(|node| node.has_tag_name("image")) {
        true => "this SVG holds a picture and no shapes; export it as PNG",
        false => "this SVG shows no shapes; show the layer that has them, and give each a fill",
    })
}

fn set_cells(unit: &Unit, elements: &Elements, builder: &mut Builder) -> Result<(), Fault> {
    let element = &elements[unit.element];
    let attribute = |name| element.node.attribute(name).unwrap_or_default();
    let cells = [
        ("id", attribute("id")),
        ("name", unit.name),
        ("class", element.node.attribute("class").unwrap_or(unit.class)),
        ("fill", &unit.fill),
        ("group", unit.group),
    ];
    let data = element.node.attributes().filter(|attribute| attribute.name().starts_with("data-"));
    for (column, text) in cells.into_iter().chain(data.map(|attribute| (attribute.name(), attribute.value()))) {
        let column = builder.column_named(column)?;
        builder.set(column, Cell::Text(text))?;
    }
    Ok(())
}
