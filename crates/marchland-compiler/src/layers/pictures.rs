//! Carrying images onto the grid.

use marchland_geo::{Grid, Raster, Row, Runs};
use marchland_recipe::tables::Role;

use crate::sources::{Contents, Picture};

/// How far a pixel with no label looks at first.
const FIRST_REACH: u32 = 12;

/// Labels of a picture's own pixels on a grid, with smooth edges where they are enlarged. 0 is outside the picture.
pub(crate) fn laid(labels: &Runs<u32>, picture: &Picture, grid: &Grid) -> Runs<u32> {
    let own = picture.own_grid(grid);
    if picture.bounds.is_none() {
        return if grid.width > own.width { labels.enlarged(grid) } else { labels.resized(grid.size()) };
    }
    let side = |grid: &Grid| (grid.km2() / grid.pixel_count() as f64).sqrt();
    let room = f64::from(marchland_package::MAX_SIDE / own.width.max(own.height)).max(1.0);
    let finer =
        own.resized(own.size().map(|length| length * (side(&own) / side(grid)).round().clamp(1.0, room) as u32));
    labels.enlarged(&finer).reprojected(&finer, grid)
}

/// Which of a picture's own pixels have a colour with a wanted name.
pub(super) fn named(picture: &Picture, is_wanted: impl Fn(&str) -> bool + Sync) -> Runs<bool> {
    picture.classes().map(|class| class != 0 && is_wanted(&picture.legend[class as usize - 1].0))
}

/// Where any picture of a role is light or, if it has a legend, has a colour with a wanted name.
pub(super) fn mask(
    sources: &Contents,
    role: Role,
    is_wanted: impl Fn(&str) -> bool + Sync,
    grid: &Grid,
) -> Option<Runs<bool>> {
    let of = |picture: &Picture| {
        let mask = if picture.legend.is_empty() { picture.mask() } else { named(picture, &is_wanted) };
        laid(&mask.map(|is_in| 1 + u32::from(is_in)), picture, grid).map(|label| label == 2)
    };
    sources.pictures(role).map(of).reduce(|all, one| all.zip(&one, |a, b| a || b))
}

/// Gives each pixel that is wanted and has the label 0 the nearest other label, at most `reach` pixels away.
pub(crate) fn filled(labels: &Runs<u32>, is_wanted: &Runs<bool>, reach: u32, grid: &Grid) -> Runs<u32> {
    // A narrow search is quicker, and mostly enough.
    let nearest = |pixel| {
        let mut reaches =
            std::iter::successors(Some(reach.min(FIRST_REACH)), |&last| (last < reach).then(|| reach.min(4 * last)));
        reaches.find_map(|reach| labels.nearest(grid, pixel, reach, |label| label != 0))
    };
    Runs::from_fn(grid.size(), |y| {
        let mut row = Row::default();
        for (xs, label, is_wanted) in labels.row(y).zip(is_wanted.row(y)) {
            if is_wanted && label == 0 {
                for x in xs.clone() {
                    row.push(x + 1, nearest([x, y]).map_or(0, |pixel| labels.get(pixel)));
                }
            }
            row.push(xs.end, label);
        }
        row
    })
}

/// Lays the pictures of a role over a field.
pub(super) fn measures(
    mut field: Option<Raster<f32>>,
    sources: &Contents,
    role: Role,
    grid: &Grid,
) -> Option<Raster<f32>> {
    // A heightmap that gives the land yields to any source of the role itself.
    let has_own = field.is_some() || sources.pictures(role).next().is_some();
    let stands_in = |land: &&Picture| match role {
        Role::Elevation => !has_own && land.has_relief,
        Role::Depth => !has_own && land.has_depths(),
        _ => false,
    };
    for picture in sources.pictures(Role::Land).filter(stands_in).chain(sources.pictures(role)) {
        if picture.bounds.is_none() {
            let values = picture.measures(grid.size());
            field = Some(if values.size() == grid.size() { values } else { values.interpolated(grid) });
            continue;
        }
        let values = picture.measures([8192; 2]);
        let own = picture.own_grid(grid).resized(values.size());
        field.get_or_insert_with(|| Raster::filled(grid.size(), f32::NAN)).update(|y, row| {
            for (cell, point) in row.iter_mut().zip(grid.row_centres(y)) {
                *cell = between(&values, &own, own.to_image(point)).unwrap_or(*cell);
            }
        });
    }
    field
}

/// The value at a position in a raster's image.
fn between(values: &Raster<f32>, grid: &Grid, [x, y]: [f64; 2]) -> Option<f32> {
    let home = grid.pixel(x.floor() as i64, y.floor() as i64)?;
    let [left, top] = [x, y].map(|axis| (axis - 0.5).floor());
    let (across, down) = ((x - 0.5 - left) as f32, (y - 0.5 - top) as f32);
    let at = |dx: i64, dy: i64| values[grid.pixel(left as i64 + dx, top as i64 + dy).unwrap_or(home)];
    let along = |dy: i64| at(0, dy) + (at(1, dy) - at(0, dy)) * across;
    Some(along(0) + (along(1) - along(0)) * down)
}
