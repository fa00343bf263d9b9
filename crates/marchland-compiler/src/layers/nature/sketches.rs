//! The ranges that the user has sketched: in the recipe, as shapes, or in an image.

use marchland_geo::draw::Window;
use marchland_geo::{Grid, Pixel, Point};
use marchland_nature::land::Sketch;
use marchland_recipe::Spanned;
use marchland_recipe::tables::{Role, SketchedRange};

use crate::layers::pictures;
use crate::sources::{Contents, Outline, Picture};

/// Each entry is a sketch with its own height and width. All that the sources hold makes one more.
pub(super) fn gather(sources: &Contents, entries: &[Spanned<SketchedRange>], grid: &Grid) -> Vec<Sketch> {
    let window = Window::of(grid);
    let of_entry = |range: &SketchedRange| Sketch {
        pixels: along(&range.line.iter().map(|point| point.0).collect::<Vec<_>>(), &window, grid),
        height_m: range.height_m.map(|metres| *metres as f32),
        width_km: range.width_km.map(|km| *km as f32),
    };
    let of_outline = |outline: &Outline| match outline {
        Outline::Line(points) => along(points, &window, grid),
        Outline::Area(rings) => {
            window.spans(rings, ()).into_iter().flat_map(|(y, xs, ())| xs.map(move |x| [x, y])).collect()
        }
    };
    let mut pixels: Vec<Pixel> = sources.ranges.iter().flat_map(of_outline).collect();
    pixels.extend(sources.pictures(Role::Ranges).flat_map(|picture| drawn(picture, grid)));
    let of_sources = Sketch { pixels, height_m: None, width_km: None };
    let all = entries.iter().map(|entry| of_entry(entry.get_ref())).chain([of_sources]);
    all.filter(|sketch| !sketch.pixels.is_empty()).collect()
}

fn along(points: &[Point], window: &Window, grid: &Grid) -> Vec<Pixel> {
    match points {
        [point] => grid.pixel_at(*point).into_iter().collect(),
        _ => window.line(points).concat(),
    }
}

/// The picture's lines, or what has the colour of a range.
fn drawn(picture: &Picture, grid: &Grid) -> Vec<Pixel> {
    let own = picture.own_grid(grid);
    let marked =
        if picture.legend.is_empty() { picture.lines() } else { pictures::named(picture, |name| name == "range") };
    let pixels = marked.iter().filter(|&(_, _, is_marked)| is_marked).flat_map(|(y, xs, _)| xs.map(move |x| [x, y]));
    pixels.filter_map(|pixel| grid.pixel_at(own.centre(pixel))).collect()
}
