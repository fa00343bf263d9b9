//! The recipe's named straits, canals and routes.

use marchland_geo::{Pixel, Point};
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
    pub key: Key,
    name: String,
    from: LonLat,
    to: LonLat,
    /// Whether it may be left out where the map has no place for it.
    #[serde(default)]
    pub optional: bool,
}

impl Crossing {
    pub fn ends(&self) -> [Point; 2] {
        [self.from.0, self.to.0]
    }

    /// What a crossing of some kind joins.
    pub fn shore(kind: EdgeKind) -> Kind {
        if kind == EdgeKind::Canal { Kind::Sea } else { Kind::Land }
    }

    /// The pixel of the shore that an end means.
    pub fn landing(end: Point, shore: Kind, world: &World) -> Option<Pixel> {
        let (grid, board) = (&world.layers.grid, world.board);
        board.ids.nearest(grid, grid.pixel_at(end)?, SLACK, |id| id != 0 && board.plot(id).kind == shore)
    }

    /// None if an end has no landing, or if the map is so coarse that both ends are one location.
    pub fn edge(&self, kind: EdgeKind, world: &World) -> Option<Edge> {
        let (grid, board, shore) = (&world.layers.grid, world.board, Self::shore(kind));
        let (from, to) = (Self::landing(self.from.0, shore, world)?, Self::landing(self.to.0, shore, world)?);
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
