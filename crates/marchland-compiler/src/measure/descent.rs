//! Where the ground of a package's locations has gone through hand work.

use marchland_geo::overlay;
use marchland_recipe::Result;

use crate::cut::Board;
use crate::ids::{ByLocation, LocationId};

/// The ground that a location has in common with one of the other board.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Share {
    pub id: LocationId,
    pub km2: f64,
}

/// Land descends only from land, and water from water. Each list has the largest share first.
#[derive(Debug)]
pub(crate) struct Descent {
    /// By the ids after hand work.
    pub forebears: ByLocation<Vec<Share>>,
    /// By the package's ids.
    pub heirs: ByLocation<Vec<Share>>,
    /// By the ids after hand work, the package's location that has the very same pixels.
    pub twins: ByLocation<Option<LocationId>>,
    /// Whether any water has become land, or land water.
    pub moves_coast: bool,
}

impl Descent {
    pub fn trace(base: &Board, board: &Board) -> Result<Self> {
        let old_ids: ByLocation<LocationId> = base.plots().ids().collect();
        let (grid, labels) = board.exact();
        let changed = board.without_carried(labels, Some(&old_ids));
        let areas = overlay(&changed, board.plots().len() + 1, base.exact().1, grid);

        let mut descent = Self {
            forebears: board.plots().filled(Vec::new()),
            heirs: base.plots().filled(Vec::new()),
            twins: board.plots().filled(None),
            moves_coast: false,
        };
        for (id, plot) in board.plots().iter() {
            let whole = board.carried(id, Some(&old_ids)).map(|old| [(old.label(), board.extent(id).km2)]);
            let areas = whole.as_ref().map_or(&areas[id.label() as usize][..], |whole| whole);
            for &(label, km2) in areas {
                match LocationId::of_label(label).filter(|&old| base.plot(old).is_land() == plot.is_land()) {
                    Some(old) => {
                        descent.forebears[id].push(Share { id: old, km2 });
                        descent.heirs[old].push(Share { id, km2 });
                    }
                    None => descent.moves_coast = true,
                }
            }
            if let ([_], &[only]) = (areas, &descent.forebears[id][..]) {
                descent.twins[id] = Some(only.id).filter(|&old| base.extent(old).pixels == board.extent(id).pixels);
            }
            largest_first(&mut descent.forebears[id]);
        }
        for old in base.plots().ids() {
            largest_first(&mut descent.heirs[old]);
        }
        Ok(descent)
    }

    /// Whether every location has the pixels and the id that it had.
    pub fn is_as_it_was(&self) -> bool {
        self.twins.len() == self.heirs.len() && self.twins.iter().all(|(id, twin)| *twin == Some(id))
    }

    /// The location that most of one's ground came from.
    pub fn forebear(&self, id: LocationId) -> Option<LocationId> {
        self.forebears[id].first().map(|share| share.id)
    }

    /// What one of the package's locations has become, if its pixels are as they were.
    pub fn twin_of(&self, old: LocationId) -> Option<LocationId> {
        self.heirs[old].first().map(|share| share.id).filter(|&id| self.twins[id] == Some(old))
    }
}

fn largest_first(shares: &mut [Share]) {
    shares.sort_by(|a, b| b.km2.total_cmp(&a.km2));
}
