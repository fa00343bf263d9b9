//! From the library's tree to the shapes that can be seen, each traced back to its element.

use std::rc::Rc;

use usvg::{ClipPath, Group, Node, Paint, Path, Tree};

use super::Shape;
use super::elements::Elements;
use super::outline::{self, Matrix};
use crate::error::{Fault, quote};
use crate::geometry::rings::Polygon;
use crate::{Geometry, Point, limits};

/// How far a side may stray from its curve, as a share of the page: half a pixel of a map 16,384 wide.
const TOLERANCE: f64 = 1.0 / 32_768.0;

/// In the order in which they are drawn. `origin` is the page's corner, which the library moves to zero.
pub(super) fn shapes(tree: &Tree, elements: &Elements, origin: Point) -> Result<Vec<Shape>, Fault> {
    let tolerance = TOLERANCE * f64::from(tree.size().width().max(tree.size().height()));
    let mut tracer = Tracer { elements, tolerance, shapes: Vec::new(), vertices: 0, last_window: None };
    let frame = Frame { matrix: Matrix([1.0, 0.0, 0.0, 1.0, origin[0], origin[1]]), windows: Vec::new() };
    tracer.group(tree.root(), &frame, &mut None)?;
    Ok(tracer.shapes)
}

/// What a group does to all that is in it.
#[derive(Clone)]
struct Frame {
    matrix: Matrix,
    /// The areas of its clips.
    windows: Vec<Window>,
}

type Window = Rc<Vec<Polygon>>;

/// The lineages of the paths still to come within a `use`, where the library keeps no ids.
type Copies = Option<std::vec::IntoIter<Vec<usize>>>;

struct Tracer<'a> {
    elements: &'a Elements<'a, 'a>,
    tolerance: f64,
    shapes: Vec<Shape>,
    vertices: usize,
    /// One coast may clip each province in turn.
    last_window: Option<(&'a ClipPath, Matrix, Window)>,
}

impl<'a> Tracer<'a> {
    fn group(&mut self, group: &'a Group, outer: &Frame, copies: &mut Copies) -> Result<(), Fault> {
        if group.opacity().get() == 0.0 {
            if let Some(copies) = copies {
                copies.take(count_paths(group)).for_each(drop);
            }
            return Ok(());
        }
        let mut frame = Frame { matrix: outer.matrix.after(group.transform()), windows: outer.windows.clone() };
        for clip in std::iter::successors(group.clip_path(), |clip| clip.clip_path()) {
            frame.windows.push(self.window(clip, frame.matrix)?);
        }
        let mut own_copies = if copies.is_none() { self.copies(group) } else { None };
        let copies = if own_copies.is_some() { &mut own_copies } else { copies };
        for child in group.children() {
            match child {
                Node::Group(inner) => self.group(inner, &frame, copies)?,
                Node::Path(path) => {
                    let lineage = match copies {
                        Some(copies) => copies.next(),
                        None => self.elements.with_handle(path.id()).map(|element| self.elements.lineage(element)),
                    };
                    if let Some(lineage) = lineage {
                        self.path(path, lineage, &frame)?;
                    }
                }
                _ => {}
            }
        }
        Ok(())
    }

    /// The library drops hidden and empty shapes, and then the rest cannot be told apart: they belong to the `use`.
    fn copies(&self, group: &Group) -> Copies {
        let element = self.elements.with_handle(group.id())?;
        let original = self.elements.original(element)?;
        let (mut lineage, mut lineages) = (self.elements.lineage(element), Vec::new());
        self.elements.shapes_within(&mut lineage, &mut lineages);
        let count = count_paths(group);
        if lineages.len() != count {
            lineages = vec![[&lineage[..], &[original]].concat(); count];
        }
        // A copy's own name wins over its original's.
        if self.elements[element].name.is_some() {
            for inner in &mut lineages {
                inner.remove(lineage.len());
            }
        }
        Some(lineages.into_iter())
    }

    fn path(&mut self, path: &Path, lineage: Vec<usize>, frame: &Frame) -> Result<(), Fault> {
        let fill = path.fill().filter(|fill| fill.opacity().get() > 0.0);
        let has_stroke = path.stroke().is_some_and(|stroke| stroke.opacity().get() > 0.0);
        if !path.is_visible() || (fill.is_none() && !has_stroke) {
            return Ok(());
        }
        let outlines = self.flatten(path, frame.matrix)?;
        let polygons = fill.map(|fill| outline::fill(&outlines, fill.rule())).unwrap_or_default();
        let (mut geometry, fill) = match fill.map(usvg::Fill::paint) {
            _ if polygons.is_empty() && !has_stroke => return Ok(()),
            _ if polygons.is_empty() => (Geometry::Lines(outlines), String::new()),
            Some(Paint::Color(usvg::Color { red, green, blue })) => {
                (Geometry::Polygons(polygons), format!("#{red:02x}{green:02x}{blue:02x}"))
            }
            _ => (Geometry::Polygons(polygons), String::new()),
        };
        for window in &frame.windows {
            geometry = outline::clip(geometry, window);
        }
        if geometry.vertices() > 0 {
            self.shapes.push(Shape { lineage, geometry, fill });
        }
        Ok(())
    }

    fn flatten(&mut self, path: &Path, matrix: Matrix) -> Result<Vec<Vec<Point>>, Fault> {
        let lines = outline::flatten(path.data(), matrix, self.tolerance);
        self.vertices += lines.iter().map(Vec::len).sum::<usize>();
        limits::VERTICES.check(self.vertices)?;
        if outline::is_scribble(&lines) {
            let cause = format!("the path {} crosses itself far too often; delete or hide it", quote(path.id()));
            return Err(Fault::new(cause));
        }
        Ok(lines)
    }

    fn window(&mut self, clip: &'a ClipPath, matrix: Matrix) -> Result<Window, Fault> {
        if let Some((last, last_matrix, window)) = &self.last_window
            && std::ptr::eq(*last, clip)
            && *last_matrix == matrix
        {
            return Ok(window.clone());
        }
        let mut polygons = Vec::new();
        self.add_to_window(clip.root(), matrix.after(clip.transform()), &mut polygons)?;
        let window = Rc::new(outline::union(polygons));
        self.last_window = Some((clip, matrix, window.clone()));
        Ok(window)
    }

    fn add_to_window(&mut self, group: &Group, outer: Matrix, polygons: &mut Vec<Polygon>) -> Result<(), Fault> {
        let matrix = outer.after(group.transform());
        for child in group.children() {
            match child {
                Node::Group(inner) => self.add_to_window(inner, matrix, polygons)?,
                Node::Path(path) => {
                    let rule = path.fill().map_or(usvg::FillRule::NonZero, usvg::Fill::rule);
                    polygons.extend(outline::fill(&self.flatten(path, matrix)?, rule));
                }
                _ => {}
            }
        }
        Ok(())
    }
}

fn count_paths(group: &Group) -> usize {
    let count = |child: &Node| match child {
        Node::Group(inner) => count_paths(inner),
        Node::Path(_) => 1,
        _ => 0,
    };
    group.children().iter().map(count).sum()
}
