//! Prints what the Rust library says of a package, for `checks/agreement.gd` to hold the add-on to.

use std::error::Error;

use marchland_map::{Board, LocationRef, Network, Picker, Search, Step};
use serde_json::{Value, json};

fn main() -> Result<(), Box<dyn Error>> {
    let folder = std::env::args().nth(1).ok_or("give the folder of a package")?;
    let board = Board::open(&folder)?;
    let sample: Vec<_> = board.locations().step_by(board.locations().len().div_ceil(60)).collect();
    let answers = json!({
        "pixels": pixels(&board, &Picker::open(&board, &folder)?),
        "records": sample.iter().map(|&location| record(&board, location)).collect::<Vec<_>>(),
        "marching": journeys(&Network::new(&board, marching), &sample),
        "hopping": journeys(&Network::new(&board, hopping), &sample),
    });
    println!("{answers}");
    Ok(())
}

fn marching(step: Step) -> Option<u32> {
    let toll = 9000 * u32::from(step.edge().river().unwrap_or(0)) + if step.shore().is_some() { 300_000 } else { 0 };
    let is_open = step.is_by_land() || step.shore().is_some() || step.is_by_sea(|canal| canal.starts_with('S'));
    is_open.then(|| step.edge().distance_m() + toll)
}

/// Small costs, some free, so that nearly every path is decided by a tie.
fn hopping(step: Step) -> Option<u32> {
    Some(step.to().id() % 3)
}

/// Column, row and id, all over the map and a little past each edge.
fn pixels(board: &Board, picker: &Picker) -> Vec<[i64; 3]> {
    let [width, height] = [board.grid().width, board.grid().height].map(i64::from);
    let pixel = |n: i64| [n * 7919 % (width + 40) - 20, n * 6007 % (height + 4) - 2];
    (0..20_000).map(pixel).map(|[x, y]| [x, y, picker.at_pixel([x, y]).map_or(0, |at| at.id().into())]).collect()
}

fn record(board: &Board, location: LocationRef) -> Value {
    json!({
        "cells": {
            "id": location.id(),
            "key": location.key(),
            "serial": location.serial(),
            "name": location.name(),
            "kind": location.kind() as u8,
            "lon": location.point()[0],
            "lat": location.point()[1],
            "area_km2": location.area_km2(),
            "terrain": location.terrain().unwrap_or_default(),
            "elevation_m": location.elevation_m().unwrap_or_default(),
            "coastal": location.is_coastal(),
            "population": location.population().unwrap_or_default(),
            "owner": location.owner().unwrap_or_default(),
        },
        "extras": board.extra_columns().map(|column| location.extra(column).unwrap_or_default()).collect::<Vec<_>>(),
        "neighbours": location.neighbours().map(LocationRef::id).collect::<Vec<_>>(),
        "groups": location.groups().map(|it| json!([it.key(), it.children().len(), it.locations().len()])).collect::<Vec<_>>(),
    })
}

fn journeys(network: &Network, sample: &[LocationRef]) -> Vec<Value> {
    let mut search = Search::new();
    let journey = |(from, to): (&LocationRef, &LocationRef)| {
        let (from, to) = (from.id(), to.id());
        let (cost, ids) =
            search.path(network, from, to).map_or((0, Vec::new()), |path| (path.cost(), path.ids().into()));
        let reached = search.reach(network, [from], cost / 4).iter().len();
        json!({ "from": from, "to": to, "cost": cost, "ids": ids, "budget": cost / 4, "reached": reached })
    };
    sample.iter().zip(sample.iter().rev()).step_by(5).map(journey).collect()
}
