//! Water and land: which pixels are land, sea and lake.

use std::cmp::Reverse;

use marchland_geo::draw::Window;
use marchland_geo::{Grid, Pieces, Pixel, Point, Runs};
use marchland_package::Kind;
use marchland_recipe::tables::Role;
use marchland_recipe::tables::{Stroke, WaterSettings};

use super::{Scale, pictures};
use crate::sources::{Contents, Picture, Polygon};

/// An inlet is reopened across at most this many pixels of land.
const INLET_GAP: u32 = 3;

#[derive(Debug, Hash)]
pub(crate) struct WaterPlan<'a> {
    pub waters: &'a WaterSettings,
    pub channels: &'a [Stroke],
    pub isthmuses: &'a [Stroke],
    pub min_pixels: u32,
    /// Any smaller ones become land.
    pub most_lakes: usize,
}

pub(crate) fn stroke_pixels(stroke: &Stroke, window: &Window) -> Vec<Pixel> {
    window.line(&stroke.line.iter().map(|point| point.0).collect::<Vec<_>>()).concat()
}

/// Whether each pixel is land; `None` is off the map.
type Mask = Runs<Option<bool>>;
const LAND: Option<bool> = Some(true);
const WATER: Option<bool> = Some(false);

/// Land and lakes that are computed.
#[derive(Debug, Default)]
pub(super) struct Shores {
    /// In place of the sources'.
    pub land: Option<Runs<bool>>,
    /// Beside theirs.
    pub lakes: Option<Runs<bool>>,
    /// Whether all water outside `land` is sea, even where that encloses it.
    pub has_inland_seas: bool,
}

/// Without a source of `land`, the units are the land.
fn coasts(sources: &Contents) -> Vec<&Polygon> {
    let has_land = sources.has_land();
    sources.land.iter().chain(sources.units.iter().flat_map(|unit| &unit.polygons).filter(|_| !has_land)).collect()
}

fn fill<'a>(polygons: impl Iterator<Item = &'a [Vec<Point>]>, grid: &Grid) -> Runs<bool> {
    Window::of(grid).fill(&polygons.map(|rings| (rings, true)).collect::<Vec<_>>(), false)
}

fn or(first: Runs<bool>, second: Option<Runs<bool>>) -> Runs<bool> {
    second.into_iter().fold(first, |a, b| a.zip(&b, |a, b| a || b))
}

/// What lies within the sources' coasts.
pub(super) fn given_land(sources: &Contents, grid: &Grid) -> Runs<bool> {
    let shapes = fill(coasts(sources).into_iter().map(Polygon::as_slice), grid);
    or(shapes, pictures::mask(sources, Role::Land, |name| name != "sea", grid))
}

/// The kind of each pixel, or `None` off the map. Every island and lake has enough pixels for a location.
pub(crate) fn surface(sources: &Contents, grid: &Grid, plan: &WaterPlan) -> Runs<Option<Kind>> {
    surface_with(&Shores::default(), sources, grid, plan)
}

pub(super) fn surface_with(shores: &Shores, sources: &Contents, grid: &Grid, plan: &WaterPlan) -> Runs<Option<Kind>> {
    let scale = Scale::of(grid);
    let (settings, window) = (plan.waters, Window::of(grid));
    let coasts = if shores.land.is_some() { Vec::new() } else { coasts(sources) };
    let min_pixels = u64::from(plan.min_pixels);
    let land = shores.land.clone().unwrap_or_else(|| given_land(sources, grid));
    let holes = fill(coasts.iter().flat_map(|polygon| polygon[1..].chunks(1)), grid);
    let lakes = fill(sources.lakes.iter().flat_map(|lake| &lake.polygons).map(Polygon::as_slice), grid);
    let lakes = or(lakes, shores.lakes.clone());
    let lakes = or(lakes, pictures::mask(sources, Role::Lakes, |name| name == "lake", grid));
    let has_lakes = |picture: &Picture| picture.legend.iter().any(|(name, _)| name == "lake");
    let in_land = sources
        .pictures(Role::Land)
        .any(has_lakes)
        .then(|| pictures::mask(sources, Role::Land, |name| name == "lake", grid));
    let lakes = or(lakes, in_land.flatten());

    let mut mask = window.mask().zip(&land, |is_on_map, is_land| is_on_map.then_some(is_land));
    reopen_inlets(&mut mask, &holes, grid, scale.km2(*settings.inlet_km2));
    let mut mask = mask.zip(&lakes, |pixel, is_lake| pixel.map(|is_land| is_land && !is_lake));
    for pixel in plan.isthmuses.iter().flat_map(|stroke| stroke_pixels(stroke, &window)) {
        // Two pixels thick, so that parting a checkerboard cannot breach it.
        grid.block(pixel).into_iter().flatten().for_each(|pixel| paint(&mut mask, pixel, LAND));
    }
    plan.channels
        .iter()
        .flat_map(|stroke| stroke_pixels(stroke, &window))
        .for_each(|pixel| paint(&mut mask, pixel, WATER));
    raise_remote_islets(&mut mask, &coasts, grid, min_pixels, scale.km(*settings.remote_km));
    part_checkerboards(&mut mask, grid);

    let pieces = Pieces::of(&mask, grid);
    let sunk: Vec<_> =
        pieces.list.iter().map(|piece| piece.value.map(|is_land| is_land && piece.pixels >= min_pixels)).collect();
    let pieces = Pieces::of(&pieces.painted(&sunk), grid);
    let mut is_sea = seas(&pieces, &land.zip(&holes, |is_land, is_hole| is_land || is_hole), grid);
    if shores.has_inland_seas {
        let wet = pieces.image.zip(&land, |number, is_land| (!is_land).then_some(number));
        wet.values().into_iter().flatten().for_each(|number| is_sea[number as usize] = true);
    }
    let mut lakes_km2: Vec<f64> = pieces
        .list
        .iter()
        .zip(&is_sea)
        .filter(|(piece, is_sea)| piece.value == WATER && !**is_sea)
        .map(|(piece, _)| piece.km2)
        .collect();
    lakes_km2.sort_by(|a, b| b.total_cmp(a));
    let crowded_out = lakes_km2.get(plan.most_lakes);
    let pond_km2 = scale.km2(*settings.pond_km2).max(crowded_out.map_or(0.0, |km2| km2.next_up()));
    let kinds = pieces.list.iter().zip(is_sea).map(|(piece, is_sea)| {
        let is_pond = piece.pixels < min_pixels || piece.km2 < pond_km2;
        piece.value.map(|is_land| {
            if is_land || is_pond {
                Kind::Land
            } else if is_sea {
                Kind::Sea
            } else {
                Kind::Lake
            }
        })
    });
    pieces.painted(&kinds.collect::<Vec<_>>())
}

fn paint(mask: &mut Mask, pixel: Pixel, value: Option<bool>) {
    if mask.get(pixel).is_some() {
        mask.set(pixel, value);
    }
}

/// Water outside every coastline is sea in the source, even where its mouth is narrower than a pixel.
fn reopen_inlets(mask: &mut Mask, holes: &Runs<bool>, grid: &Grid, least_km2: f64) {
    let pieces = Pieces::of(mask, grid);
    let size = |number: u32| {
        Some(&pieces.list[number as usize]).filter(|piece| piece.value == WATER).map(|piece| (piece.pixels, number))
    };
    let largest = (0..pieces.list.len() as u32).filter_map(size).max();
    let is_inlet: Vec<bool> = (0..)
        .zip(&pieces.list)
        .map(|(number, piece)| {
            piece.value == WATER && size(number) != largest && piece.km2 >= least_km2 && !holes.get(piece.first)
        })
        .collect();
    let mut mouths = vec![None; pieces.list.len()];
    for (y, xs, inlet) in pieces.image.iter().filter(|&(_, _, number)| is_inlet[number as usize]) {
        for from in [[xs.start, y], [xs.end - 1, y]] {
            if let Some(to) = pieces.image.nearest(grid, from, INLET_GAP + 1, |other| size(other) > size(inlet)) {
                let mouth = Some(Reverse((grid.between(from, to).len(), from, to)));
                mouths[inlet as usize] = mouth.max(mouths[inlet as usize]);
            }
        }
    }
    for Reverse((_, from, to)) in mouths.into_iter().flatten() {
        grid.between(from, to).into_iter().for_each(|pixel| paint(mask, pixel, WATER));
    }
}

/// An atoll or a rock far from other land matters to a game, so it is drawn large enough to be a location.
fn raise_remote_islets(mask: &mut Mask, land: &[&Polygon], grid: &Grid, min_pixels: u64, remote_km: f64) {
    let pieces = Pieces::of(mask, grid);
    let mut lasting = pieces.painted(
        &pieces.list.iter().map(|piece| piece.value == LAND && piece.pixels >= min_pixels).collect::<Vec<_>>(),
    );
    let mut coasts: Vec<&[Point]> = land.iter().map(|polygon| &polygon[0][..]).collect();
    coasts.sort_by_key(|coast| Reverse(coast.len()));
    let radius = (min_pixels as f64).sqrt();
    for centre in coasts.iter().filter_map(|coast| grid.pixel_at(*coast.first()?)) {
        if lasting
            .nearest(grid, centre, grid.reach(centre, remote_km).max(6 * radius as u32), |is_land| is_land)
            .is_none()
        {
            let mut disc: Vec<_> = grid.around(centre, 2.0 * radius * grid.pixel_km2(centre).sqrt()).collect();
            disc.sort_by(|a, b| a.1.total_cmp(&b.1));
            for &(pixel, _) in disc.iter().take(min_pixels as usize * 3 / 2) {
                paint(mask, pixel, LAND);
                lasting.set(pixel, true);
            }
        }
    }
}

/// Where land and water cross like a checkerboard, four locations would meet and none could give way. The water wins.
pub(crate) fn part_checkerboards(mask: &mut Mask, grid: &Grid) {
    let is_crossed =
        |block: [Option<bool>; 4]| block == [LAND, WATER, WATER, LAND] || block == [WATER, LAND, LAND, WATER];
    let mut corners = mask.corners(grid, is_crossed);
    while let Some(corner) = corners.pop() {
        let Some(block) = grid.block(corner).filter(|block| is_crossed(block.map(|pixel| mask.get(pixel)))) else {
            continue;
        };
        let land_sides = |pixel: &Pixel| grid.sides(*pixel).filter(|&side| mask.get(side) == LAND).count();
        if let Some(pixel) = block.into_iter().filter(|&pixel| mask.get(pixel) == LAND).min_by_key(land_sides) {
            mask.set(pixel, WATER);
            corners.extend(
                [(-1, -1), (0, -1), (-1, 0), (0, 0)].into_iter().filter_map(|(dx, dy)| grid.step(pixel, dx, dy)),
            );
        }
    }
}

/// The sea is the water outside the coastlines that reaches the map's edge, and the largest body of it in any case.
fn seas(pieces: &Pieces<Option<bool>>, inland: &Runs<bool>, grid: &Grid) -> Vec<bool> {
    let mut open_pixels = vec![0; pieces.list.len()];
    let mut is_on_edge = vec![false; pieces.list.len()];
    let is_edge = |pixel: Option<Pixel>| pixel.is_none_or(|pixel| pieces.at(pixel).value.is_none());
    for y in 0..grid.height {
        for (xs, number, _) in pieces.image.row(y).zip(inland.row(y)).filter(|(_, _, is_inland)| !is_inland) {
            let beyond = [grid.step([xs.start, y], -1, 0), grid.step([xs.end - 1, y], 1, 0)];
            open_pixels[number as usize] += xs.len();
            is_on_edge[number as usize] |= y == 0 || y + 1 == grid.height || beyond.into_iter().any(is_edge);
        }
    }
    let largest =
        pieces.list.iter().zip(&open_pixels).filter(|(piece, _)| piece.value == WATER).map(|(_, &pixels)| pixels).max();
    open_pixels
        .iter()
        .zip(is_on_edge)
        .map(|(&pixels, is_on_edge)| is_on_edge || pixels > 0 && Some(pixels) == largest)
        .collect()
}
