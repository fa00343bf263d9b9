//! The recipe's named straits, canals and routes.

use marchland_map::{Edge, EdgeKind, Kind};
use schemars::JsonSchema;
use serde::Deserialize;

use crate::describe::World;
use crate::recipe::values::{Key, LonLat};

/// How far an end may lie from the land or sea that is meant, in pixels.
const SLACK: u32 = 8;

#[derive(Debug, Clone, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Crossing {
    #[serde(rename = "key")]
    _key: Key,
    name: String,
    from: LonLat,
    to: LonLat,
}

impl Crossing {
    /// None if an end is off the map, or if the map is so coarse that both ends are one location.
    pub(super) fn edge(&self, kind: EdgeKind, world: &World) -> Option<Edge> {
        let (grid, board) = (&world.layers.grid, world.board);
        let shore = if kind == EdgeKind::Canal { Kind::Sea } else { Kind::Land };
        let end = |point: LonLat| {
            board.ids.nearest(grid, grid.pixel_at(point.0)?, SLACK, |id| id != 0 && board.plot(id).kind == shore)
        };
        let (from, to) = (end(self.from)?, end(self.to)?);
        let (a, b) = (board.ids.get(from), board.ids.get(to));
        let is_crossed = |id: u32| id != 0 && board.plot(id).is_land() == (shore == Kind::Sea);
        let line = grid.between(from, to);
        let crossed: Vec<_> = line.iter().copied().filter(|&pixel| is_crossed(board.ids.get(pixel))).collect();
        let via = crossed
            .get(crossed.len() / 2)
            .copied()
            .or_else(|| board.ids.nearest(grid, line[line.len() / 2], SLACK, is_crossed));
        (a != b).then(|| Edge {
            via: via.map(|pixel| board.ids.get(pixel)),
            name: self.name.clone(),
            ..super::edge(kind, a, b)
        })
    }
}
