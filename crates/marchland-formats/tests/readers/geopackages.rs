use std::f64::consts::PI;
use std::fs;

use rusqlite::Connection;

use crate::*;

/// Well-known binary of a type that lists points, or else of one that lists its members.
fn curve(kind: u32, points: &[Point]) -> Vec<u8> {
    let numbers = points.as_flattened().iter().flat_map(|x| x.to_le_bytes());
    [1].into_iter().chain([kind, points.len() as u32].into_iter().flat_map(u32::to_le_bytes)).chain(numbers).collect()
}

fn group(kind: u32, members: &[Vec<u8>]) -> Vec<u8> {
    [vec![1], [kind, members.len() as u32].map(u32::to_le_bytes).concat(), members.concat()].concat()
}

/// Gives the units a shape, in the way of a program that keeps the file open.
fn edited(folder: &Path, shape: &[u8]) -> (PathBuf, Connection) {
    let path = folder.join("units.gpkg");
    fs::write(&path, damage::geopackage()).unwrap();
    let database = Connection::open(&path).unwrap();
    database.pragma_update(None, "journal_mode", "wal").unwrap();
    database.execute("UPDATE units SET geom = ?", [[b"GP\0\x01\0\0\0\0", shape].concat()]).unwrap();
    (path, database)
}

fn area_of(shape: &[u8]) -> f64 {
    let folder = tempfile::tempdir().unwrap();
    let (path, _) = edited(folder.path(), shape);
    area(&features(&open(&path).unwrap(), &Options { crs: Some("EPSG:4326".into()), ..layer("units") }).geometries[0])
}

#[test]
fn surfaces_and_arcs_become_polygons() {
    let triangle = group(9, &[curve(2, &[[0.0, 0.0], [2.0, 0.0]]), curve(2, &[[2.0, 0.0], [2.0, 3.0], [0.0, 0.0]])]);
    assert_eq!(area_of(&group(12, &[group(10, &[triangle])])), 3.0);
    let disc = curve(8, &[[0.0, 0.0], [2.0, 0.0], [0.0, 0.0]]);
    assert!((area_of(&group(10, &[disc])) - PI).abs() < 0.01);
    for side in [1.0, -1.0] {
        let arc = curve(8, &[[1.0, 0.0], [-0.6, 0.8 * side], [0.0, -side]]);
        let three_quarters = group(9, &[arc, curve(2, &[[0.0, -side], [0.0, 0.0], [1.0, 0.0]])]);
        assert!((area_of(&group(10, &[three_quarters])) - 0.75 * PI).abs() < 0.01);
    }
}

#[test]
fn edits_that_are_still_in_the_log_are_not_passed_over() {
    let folder = tempfile::tempdir().unwrap();
    let (path, database) = edited(folder.path(), &group(6, &[]));
    assert!(open(&path).unwrap_err().to_string().contains("still in the -wal file"));
    drop(database);
    assert_eq!(features(&open(&path).unwrap(), &layer("units")).geometries[0], Geometry::None);
}
