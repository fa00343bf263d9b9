//! Each step, on a small map.

use marchland_geo::{Grid, Pieces, Pixel, Projection, Raster, Runs};
use marchland_nature::air::{Climate, Sky, Weather, Year};
use marchland_nature::land::{Planet, PlanetPlan, Plates, Sketch, SketchedRanges, Uplift, erode, roughen};
use marchland_nature::life::settle;
use marchland_nature::water::{Balance, Delta, WaterPlan, Waters};
use marchland_nature::{Field, detail};

const SIZE: [u32; 2] = [240, 160];
const EARTHLY: Sky = Sky { warmth_c: 0.0, wetness: 1.0, latitudes: [40.0, 56.0], waves: None };
const RIVERS: WaterPlan = WaterPlan { rivers: 1.0, has_lakes: false, seed: 1 };

fn flat() -> Grid {
    Grid::flat(SIZE, 5.0, false)
}

fn globe(width: u32) -> Grid {
    Grid::covering(Projection::Equirectangular, [-180.0, -90.0, 180.0, 90.0], [width, width / 2])
}

fn cells(grid: &Grid) -> impl Iterator<Item = Pixel> + use<> {
    let [width, height] = grid.size();
    (0..height).flat_map(move |y| (0..width).map(move |x| [x, y]))
}

fn from_middle([x, y]: Pixel) -> f32 {
    ((x.abs_diff(120).pow(2) + y.abs_diff(80).pow(2)) as f32).sqrt()
}

fn island() -> Field {
    Field::from_fn(SIZE, |cell| f32::from(from_middle(cell) < 70.0))
}

fn balance(runoff: f32, evaporation: f32) -> Balance {
    Balance { runoff: Field::filled([1, 1], runoff), evaporation: Field::filled([1, 1], evaporation) }
}

fn heights(mountains: f32, sketches: &[Sketch]) -> Field {
    let (grid, land) = (&flat(), island());
    let plates = Plates::over(grid, 1);
    let mut uplift = Uplift::of(&land, &plates, mountains, grid, 1);
    let ranges = SketchedRanges::raise(&mut uplift, sketches, &plates, grid, 1);
    let mut heights = erode(&uplift, &land.map(|share| share == 0.0), grid, 1);
    ranges.trim(&mut heights, grid);
    heights
}

fn mean(field: &Field, is_in: impl Fn(Pixel) -> bool) -> f32 {
    let values: Vec<f32> = cells(&flat()).filter(|&cell| is_in(cell)).map(|cell| field[cell]).collect();
    values.iter().sum::<f32>() / values.len() as f32
}

#[test]
fn a_planet_has_its_share_of_land_and_about_its_continents() {
    let grid = globe(512);
    for (land_share, continents) in [(0.15, 6), (0.3, 1), (0.3, 3), (0.6, 2)] {
        let planet = Planet::new(&grid, PlanetPlan { land_share, continents, mountains: 0.1, seed: 5 });
        let masses: Vec<f64> =
            Pieces::of(&planet.land, &grid).list.iter().filter(|it| it.value).map(|it| it.km2).collect();
        let km2: f64 = masses.iter().sum();
        assert!((km2 / grid.km2() - f64::from(land_share)).abs() < 0.03, "{} for {land_share}", km2 / grid.km2());
        let great = masses.iter().filter(|&&mass| mass > 0.2 * km2 / f64::from(continents)).count() as u32;
        assert!(great.abs_diff(continents) <= 1, "{great} for {continents}");
    }
}

#[test]
fn a_draft_and_a_part_show_the_same_planet() {
    let plan = PlanetPlan { land_share: 0.3, continents: 4, mountains: 0.1, seed: 2 };
    let whole = globe(768);
    let land = Planet::new(&whole, plan).land;
    for grid in [globe(256), Grid::covering(Projection::Mercator, [-60.0, -50.0, 100.0, 60.0], [256, 192])] {
        let other = Planet::new(&grid, plan).land;
        let is_same = |&cell: &Pixel| other.get(cell) == land.get(whole.pixel_at(grid.centre(cell)).unwrap());
        assert!(cells(&grid).filter(is_same).count() as f64 > 0.97 * grid.pixel_count() as f64);
    }
}

#[test]
fn a_scribble_gets_a_longer_coast_near_its_own() {
    let scribble = Runs::from_fn(SIZE, |y| (0..SIZE[0]).map(|x| from_middle([x, y]) < 60.0).collect());
    let natural = roughen(&scribble, 1.0, &flat(), 1);
    let length = |land: &Runs<bool>| {
        cells(&flat()).filter(|&it| flat().sides(it).any(|side| land.get(side) != land.get(it))).count()
    };
    assert!(length(&natural) > length(&scribble) * 5 / 4);
    assert!(
        cells(&flat()).all(|cell| natural.get(cell) == scribble.get(cell) || (from_middle(cell) - 60.0).abs() < 20.0)
    );
}

#[test]
fn a_natural_coast_keeps_a_strait_open_and_a_spit_whole() {
    let grid = Grid::flat([480, 320], 2.5, false);
    let is_land = |x: u32, y: u32| {
        let is_on_spit = (400..460).contains(&x) && y.abs_diff(160) < 4;
        let gap = if y.abs_diff(160) < 20 { 2 } else { 14 };
        (40..400).contains(&x) && (40..280).contains(&y) && x.abs_diff(220) > gap || is_on_spit
    };
    let scribble = Runs::from_fn(grid.size(), |y| (0..480).map(|x| is_land(x, y)).collect());
    for seed in 0..6 {
        let pieces = Pieces::of(&roughen(&scribble, 1.0, &grid, seed), &grid);
        let [west, east] = [[130, 160], [310, 160]].map(|pixel| pieces.image.get(pixel));
        let furthest = pieces.image.iter().filter(|&(.., piece)| piece == east).map(|(_, xs, _)| xs.end).max();
        assert!(west != east && furthest > Some(435), "{seed}: {furthest:?}");
    }
}

#[test]
fn a_range_rises_where_it_is_sketched_to_its_height() {
    let pixels = (40..120).map(|y| [90, y]).collect();
    let heights = heights(0.0, &[Sketch { pixels, height_m: Some(4000.0), width_km: Some(120.0) }]);
    let peak = cells(&flat()).max_by(|&a, &b| heights[a].total_cmp(&heights[b])).unwrap();
    assert!(peak[0].abs_diff(90) < 8 && (3900.0..4100.0).contains(&heights[peak]), "{} at {peak:?}", heights[peak]);
    assert!(mean(&heights, |cell| cell[0] > 130 && from_middle(cell) < 70.0) < 600.0);
}

#[test]
fn every_river_runs_down_to_the_sea_or_to_a_greater_one() {
    let (grid, is_sea, mut heights) = (flat(), island().map(|share| share == 0.0), heights(0.2, &[]));
    let waters = Waters::of(&heights, &is_sea, &balance(1.0, 0.0), &grid, RIVERS);
    waters.carve(&mut heights);
    let streams = waters.streams(&grid);
    assert!(streams.len() > 30);
    for stream in &streams {
        let pixels = stream.pixels();
        let (spring, end) = (pixels[0], pixels[pixels.len() - 1]);
        assert!(pixels.windows(2).all(|step| grid.sides(step[0]).any(|side| side == step[1])));
        assert!(stream.stretches.is_sorted_by_key(|stretch| stretch.size));
        let joins = streams.iter().any(|other| other.flow > stream.flow && other.pixels().contains(&end));
        assert!(if stream.has_mouth { is_sea[end] } else { joins && heights[end] <= heights[spring] }, "{end:?}");
    }
    assert!(Waters::of(&heights, &is_sea, &balance(0.1, 0.0), &grid, RIVERS).streams(&grid).len() < streams.len() / 4);
}

#[test]
fn land_with_no_sea_drains_off_the_edge_and_across_the_seam() {
    let grid = Grid::flat(SIZE, 5.0, true);
    let valley = Field::from_fn(SIZE, |[x, y]| 2.0 * y as f32 + 5.0 * (120 - ((x + 230) % 240).abs_diff(120)) as f32);
    let streams = Waters::of(&valley, &Raster::filled(SIZE, false), &balance(1.0, 0.0), &grid, RIVERS).streams(&grid);
    let greatest = streams.iter().max_by(|a, b| a.flow.total_cmp(&b.flow)).unwrap().pixels();
    assert!(matches!(greatest.last(), Some([8..=12, 0])), "{:?}", greatest.last());
    assert!(streams.iter().any(|it| it.pixels().windows(2).any(|step| step[0][0] == 239 && step[1][0] == 0)));
}

#[test]
fn a_crater_spills_over_in_the_wet_and_is_closed_in_the_dry() {
    let (grid, is_sea) = (flat(), Raster::from_fn(SIZE, |cell| from_middle(cell) > 300.0));
    let crater = Field::from_fn(SIZE, |cell| 1000.0 - 10.0 * (from_middle(cell) - 50.0).abs());
    let flows_out = |evaporation: f32| {
        let plan = WaterPlan { has_lakes: true, ..RIVERS };
        let waters = Waters::of(&crater, &is_sea, &balance(1.0, evaporation), &grid, plan);
        assert!(waters.lakes()[[120, 80]]);
        waters.streams(&grid).iter().any(|stream| stream.has_mouth && from_middle(stream.pixels()[0]) < 45.0)
    };
    assert!(flows_out(0.0) && !flows_out(240.0));
}

#[test]
fn a_great_river_builds_a_fan_only_where_the_coast_may_move() {
    let (grid, map) = (flat(), Grid::flat([1920, 1280], 0.625, false));
    let is_sea = Raster::from_fn(SIZE, |[x, _]| x >= 200);
    let valley = Field::from_fn(SIZE, |[x, y]| 0.2 * 200_u32.saturating_sub(x) as f32 + 3.0 * y.abs_diff(80) as f32);
    let streams = Waters::of(&valley, &is_sea, &balance(1.0, 0.0), &grid, RIVERS).streams(&map);
    let [fixed, free] =
        [true, false].map(|is_fixed| Delta::of_all(&streams, &|[x, _]| x >= 1600, &valley, is_fixed, &map, 1));
    assert!(fixed.len() == 1 && fixed[0].fan.is_empty() && !fixed[0].arms.is_empty());
    assert!(free[0].fan.len() > 20 && free[0].arms.len() >= 3);
    assert!(free[0].arms.iter().map(|arm| arm[arm.len() - 1]).all(|end| end[0] >= 1600 && !free[0].fan.contains(&end)));
}

#[test]
fn a_range_in_the_westerlies_casts_a_shadow_to_the_east() {
    let ridge = Field::from_fn(SIZE, |cell| {
        (3000.0 - 300.0 * cell[0].abs_diff(110) as f32).max(0.0) * f32::from(from_middle(cell) < 70.0) + 1.0
    });
    let row = Weather::of(&island(), &ridge, &flat(), EARTHLY).row(80, ridge.row(80), &flat());
    assert!(row[102].rain_mm > 3.0 * row[124].rain_mm, "{:?} and {:?}", row[102], row[124]);
    assert!(row[110].warmest_c < row[90].warmest_c - 12.0);
}

#[test]
fn a_plain_continent_has_the_climates_of_its_latitudes_and_a_monsoon() {
    let grid = globe(360);
    let land = Field::from_fn(grid.size(), |[x, y]| f32::from((130..230).contains(&x) && (12..110).contains(&y)));
    let years = |sky| {
        let (weather, grid) = (Weather::of(&land, &land, &grid, sky), &grid);
        move |lon: i32, lat: i32| -> Year { weather.row((90 - lat) as u32, &[1.0; 360], grid)[(lon + 180) as usize] }
    };
    let at = years(EARTHLY);
    let climates = [(30, 0), (-30, 25), (-48, 53), (10, 58), (10, 77)].map(|(lon, lat)| at(lon, lat).climate());
    assert_eq!(climates, [Climate::Tropical, Climate::Arid, Climate::Oceanic, Climate::Cold, Climate::Polar]);
    assert!(at(47, 27).moisture() > 1.0 && at(47, 27).summer_share > 0.6, "{:?}", at(47, 27));
    assert!(years(Sky { warmth_c: -15.0, ..EARTHLY })(10, 62).climate() == Climate::Polar);
}

#[test]
fn towns_keep_to_peopled_land_and_favour_a_river() {
    let (grid, land) = (flat(), island());
    let density = Field::from_fn(SIZE, |[x, _]| if x < 150 { 15.0 } else { 0.0 });
    let rivers = Field::from_fn(SIZE, |[_, y]| if y == 70 { 3.0 } else { 0.0 });
    let towns = settle(&land, &density, &rivers, &grid, 1);
    assert!(towns.len() > 100 && towns.iter().all(|town| land[town.cell] == 1.0 && town.cell[0] < 150));
    assert!(towns[..5].iter().all(|town| town.cell[1] == 70));
    assert!(towns[0].people > 10.0 * towns[towns.len() - 1].people);
}

#[test]
fn detail_keeps_a_hills_height_and_leaves_a_plain_level() {
    let grid = Grid::flat(SIZE, 1.0, false);
    let coarse =
        Field::from_fn(
            SIZE,
            |cell| if cell[0] < 5 { f32::NAN } else { 50.0 + (1500.0 - 40.0 * from_middle(cell)).max(0.0) },
        );
    let fine = detail::relief(&coarse, 9.0, &coarse.map(f32::is_nan), &grid, 1);
    let is_on_hill = |cell: Pixel| from_middle(cell) < 30.0;
    assert!((mean(&fine, is_on_hill) / mean(&coarse, is_on_hill) - 1.0).abs() < 0.05);
    let change = Field::from_fn(SIZE, |cell| (fine[cell] - coarse[cell]).abs());
    assert!(mean(&change, is_on_hill) > 25.0 && mean(&change, |cell| cell[0] > 190) < 5.0);
    assert!(fine[[0, 0]].is_nan());
}
