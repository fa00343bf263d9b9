//! Projections, drawing and runs, on cases small enough to check by eye or against a dense image.

use marchland_geo::draw::Window;
use marchland_geo::{
    Corner, Dijkstra, Grid, Nearby, Pieces, Projection, Raster, Runs, chord_km, contacts, extents, four_way_corners,
};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

fn drawn(rows: &[&str], wraps: bool) -> (Runs<u32>, Grid) {
    let grid = Grid::flat([rows[0].len() as u32, rows.len() as u32], 1.0, wraps);
    (Runs::from_fn(grid.size(), |y| rows[y as usize].chars().map(|digit| digit.to_digit(10).unwrap()).collect()), grid)
}

#[test]
fn pieces_and_middles_reach_across_the_seam() {
    let rows = ["112221", "112221", "333333"];
    let counts =
        [false, true].map(|wraps| drawn(&rows, wraps)).map(|(labels, grid)| Pieces::of(&labels, &grid).list.len());
    assert_eq!(counts, [4, 3]);
    let (labels, grid) = drawn(&rows, true);
    assert_eq!(extents(&labels, 4, &grid)[1].middle[0], 0);
}

#[test]
fn corners_and_contacts_reach_across_the_seam() {
    let (labels, grid) = drawn(&["1122", "3344"], true);
    assert_eq!(four_way_corners(&labels, &grid), [[3, 0], [1, 0]]);
    let pairs: Vec<_> = contacts(&labels, &grid).iter().map(|contact| (contact.a, contact.b)).collect();
    assert_eq!(pairs, [(1, 2), (1, 3), (2, 4), (3, 4)]);
}

#[test]
fn every_projection_inverts_and_measures_a_box_truly() {
    let conic = Projection::LambertConic { parallels: [35.0, 55.0] };
    let cylinders = [Projection::Gall, Projection::Equirectangular, Projection::Miller, Projection::Mercator];
    for projection in
        cylinders.into_iter().chain([Projection::EqualEarth, conic, Projection::LambertAzimuthal { latitude: 45.0 }])
    {
        let grid = Grid::covering(projection, [150.0, 30.0, -150.0, 60.0], [900, 600]);
        assert_eq!(Projection::from_proj(&grid.proj().unwrap()), grid.projection());
        assert_eq!(grid.pixel_at(grid.centre([500, 200])), Some([500, 200]));
        let square = [vec![[-180.0, 40.0], [-160.0, 40.0], [-160.0, 50.0], [-180.0, 50.0], [-180.0, 40.0]]];
        let km2 = extents(&Window::of(&grid).fill(&[(&square[..], 1)], 0), 2, &grid)[1].km2;
        // R² × 20° × (sin 50° − sin 40°)
        assert!((km2 / 1_746_367.0 - 1.0).abs() < 0.006, "{projection:?}: {km2}");
    }
}

#[test]
fn a_blur_keeps_the_sum_and_has_the_wanted_width() {
    let grid = Grid::flat([200, 300], 2.0, true);
    let blurred = Raster::from_fn(grid.size(), |pixel| f32::from(pixel == [0, 128])).blurred(&grid, 20.0);
    let sum = |weight: fn(f32) -> f32| {
        (0..300).map(|y| blurred.row(y).iter().sum::<f32>() * weight(y as f32 - 128.0)).sum::<f32>()
    };
    assert!((sum(|_| 1.0) - 1.0).abs() < 1e-3);
    assert!((sum(|rows| rows * rows).sqrt() - 10.0).abs() < 0.2);
    assert!((blurred[[195, 128]] - blurred[[5, 128]]).abs() < 1e-6);
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 100, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn painting_runs_is_painting_pixels(strokes in prop::collection::vec((0..40u32, 0..12u32, 0..3u32), 0..30)) {
        let (mut runs, mut pixels) = (Runs::filled([40, 1], 0), [0; 40]);
        for (start, length, value) in strokes {
            runs.paint(0, start..start + length, value);
            pixels[start as usize..(start + length).min(40) as usize].fill(value);
        }
        prop_assert_eq!(runs.row(0), &pixels.into_iter().collect());
    }

    #[test]
    fn nearby_finds_what_a_full_search_does(points in prop::collection::vec([0..20i8, 0..20i8, 0..3i8], 1..200), count in 1..6usize) {
        let points: Vec<_> = points.into_iter().map(|point| point.map(f64::from)).zip(0..).collect();
        let mut expected: Vec<_> = points.iter().map(|&(point, number)| (number, chord_km(point, [9.0; 3]))).collect();
        expected.sort_by(|a, b| a.1.total_cmp(&b.1));
        expected.truncate(count);
        prop_assert_eq!(Nearby::new(points).closest([9.0; 3], count, f64::MAX, |_| true), expected);
    }
}

fn lettered(rows: &[&str]) -> (Runs<u32>, Grid) {
    let size = [rows[0].len() as u32, rows.len() as u32];
    (Runs::from_fn(size, |y| rows[y as usize].bytes().map(u32::from).collect()), Grid::flat(size, 1.0, false))
}

#[test]
fn values_are_numbered_in_their_order() {
    let (values, numbers) = lettered(&["zza", "mma"]).0.numbered();
    assert_eq!(values, b"amz".map(u32::from));
    assert_eq!([[0, 0], [2, 0], [1, 1]].map(|pixel| numbers.get(pixel)), [3, 1, 2]);
}

#[test]
fn a_corner_is_mended_by_a_pixel_that_holds_nothing_together() {
    // The `a` at the corner is all that joins the other two.
    let (mut image, grid) = lettered(&["xabb", "aabb", "ccdd", "ccdd"]);
    let corner = Corner::at([1, 1], &image, &grid).unwrap();
    let (first, ()) = corner.cheapest_gift(&image, &grid, |_| ());
    assert_eq!((first.pixel, first.taker, first.splits_giver), ([1, 1], b'b'.into(), true));

    let (gift, _) = corner.cheapest_gift(&image, &grid, |gift| gift.splits_giver || gift.makes_corner);
    assert_eq!((gift.pixel, gift.taker), ([1, 2], b'a'.into()));
    image.set(gift.pixel, gift.taker);
    assert!(Corner::at([1, 1], &image, &grid).is_none());
}

#[test]
fn of_equal_ways_a_search_takes_that_from_the_lesser_node() {
    let mut search = Dijkstra::new();
    search.start('b', 0);
    search.start('a', 0);
    assert_eq!([(); 2].map(|()| search.settle().unwrap().node), ['a', 'b']);
    search.offer('c', 1, 'b');
    search.offer('c', 1, 'a');
    assert_eq!(search.settle().unwrap().from, Some('a'));
    assert_eq!(search.settle(), None);
}

#[test]
fn the_contacts_of_some_labels_are_those_among_all() {
    let grid = Grid::flat([41, 150], 1.0, true);
    let label = |x: u32, y: u32| marchland_geo::hash::HashRng::new((x / 3 + 50 * (y / 2)).into(), "").bits() as u32 % 9;
    let labels = Runs::from_fn(grid.size(), |y| (0..grid.width).map(|x| label(x + y % 2, y)).collect());
    let mut expected = contacts(&labels, &grid);
    expected.retain(|contact| contact.a % 4 == 1 || contact.b % 4 == 1);
    assert_eq!(expected.len(), 15);
    assert_eq!(marchland_geo::contacts_of(&labels, &grid, |label| label % 4 == 1), expected);
}
