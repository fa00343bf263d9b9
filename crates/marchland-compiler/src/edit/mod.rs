//! Edit: the hand work that moves borders and coasts. It comes after the cut, so each edit alters only its surroundings.
//!
//! An edit becomes a [`Step`] once the places that it names are found. The step gives a [`Patch`], which is what is
//! remembered, so a recipe's earlier edits cost next to nothing. The stage `hand` makes the steps, in order.

mod coast;
mod patch;
mod reshape;
mod shapes;
mod split;

use marchland_geo::Pixel;
use marchland_package::Class;
use marchland_recipe::tables::{Element, Shape};
use marchland_recipe::values::LonLat;

pub(crate) use self::patch::{Change, Patch, Revision};
pub(crate) use self::reshape::reshape;
use crate::cut::Settler;

/// An edit whose places are labels of the partition that it is made on.
#[derive(Debug, Hash)]
pub(crate) enum Step {
    Settle(Vec<Settler>),
    /// The first takes in the others.
    Join(Vec<u32>),
    Split(u32, Heart, Parting),
    /// With the taker as the recipe names it, for messages.
    Give(u32, String, Shape),
    Paint(Class, Shape),
    Make(Element, Shape),
}

/// Which part of a split keeps the label, by a pixel of the exact raster.
#[derive(Debug, Clone, Copy, Hash)]
pub(crate) enum Heart {
    At(Pixel),
    Opposite(Pixel),
}

impl Heart {
    fn pixel(self) -> Pixel {
        let (Self::At(pixel) | Self::Opposite(pixel)) = self;
        pixel
    }

    /// Whether the split that a patch makes leaves the label on this heart's side.
    pub fn is_kept_by(self, patch: &Patch) -> bool {
        patch.repaints(self.pixel()) == matches!(self, Self::Opposite(_))
    }
}

/// Where a split draws its border.
#[derive(Debug, Clone, Hash)]
pub(crate) enum Parting {
    /// Along rivers and ridges.
    Natural {
        must_be_fair: bool,
    },
    Line(Vec<LonLat>),
}

#[cfg(test)]
mod tests {
    use marchland_package::{Class, Kind};

    use crate::sketch::{Outcome, Project};

    fn project(edit: &str) -> Project {
        Project::painted(&["aabbcc~~", "aabbcc~~"]).with(&format!("edits = [{{ {edit} }}]"))
    }

    fn edited(edit: &str) -> Outcome {
        project(edit).compile()
    }

    #[test]
    fn a_join_keeps_the_first_key_and_needs_the_places_to_touch() {
        let map = edited("join = ['b', 'a']");
        assert_eq!((map.count(), map.at([0, 0]).key.as_str()), (3, "b"));
        assert!(project("join = ['a', 'c']").refusal().contains("do not touch"));
        assert!(project("join = ['c', '60,4']").refusal().contains("land and water do not mix"));
    }

    #[test]
    fn a_split_adds_one_location_inside_the_old() {
        let map = edited("split = 'b'");
        assert_eq!(map.count(), 5);
        assert_eq!([[15, 8], [32, 8]].map(|pixel| map.at(pixel).key.as_str()), ["a", "c"]);
    }

    #[test]
    fn a_split_is_fair_whatever_the_shape() {
        let spit = ["aaaa~~~~~~~~~~~~", "aaaaaaaaaaaaaaaa", "aaaa~~~~~~~~~~~~", "aaaa~~~~~~~~~~~~", "aaaa~~~~~~~~~~~~"];
        let isles = ["aaaa~~~~~~a", "aaaa~~~~~~~", "aaaa~~~~a~~", "aaaa~~~~~~~"];
        let ring = ["aaaaaa", "a~~~~a", "a~~~~a", "aaaaaa"];
        for rows in [&spit[..], &isles, &ring] {
            let town = [("Ely", [1, 1], 50_000)];
            let map = Project::painted(rows).with_towns(&town).with("edits = [{ split = 'a' }]").compile();
            let parts: Vec<f64> = map.locations().iter().filter(|it| it.is_land()).map(|it| it.area_km2).collect();
            assert!(parts.len() == 2 && parts[0].max(parts[1]) <= 2.0 * parts[0].min(parts[1]), "{rows:?} {parts:?}");
        }
    }

    #[test]
    fn a_split_follows_a_line_beyond_its_ends() {
        let map = edited("split = 'b', line = [[20, 6], [20, 9], [21, 10]]");
        let [west, east, south] = [[19, 0], [20, 0], [24, 15]].map(|pixel| map.at(pixel).key.as_str());
        assert!(map.count() == 5 && east == "b" && west != "b" && south == west);
        assert!(project("split = 'b', line = [[2, 0], [2, 9]]").refusal().contains("does not cross"));
    }

    #[test]
    fn a_gift_moves_a_border_and_a_painted_class_covers_its_area() {
        let strip = "area = [[8, 0], [20, 0], [20, 16], [8, 16]]";
        let map = edited(&format!("give = 'a', {strip}"));
        assert_eq!([[19, 8], [20, 8]].map(|pixel| map.at(pixel).key.as_str()), ["a", "b"]);
        let map = edited("paint = 'impassable', area = [[0, 0], [8, 0], [8, 16], [0, 16]]");
        assert_eq!([[7, 8], [8, 8]].map(|it| map.at(it).class), [Some(Class::Impassable), Some(Class::Settled)]);
    }

    #[test]
    fn new_water_is_a_lake_unless_it_reaches_the_sea() {
        let pool =
            |right: u32| edited(&format!("make = 'water', area = [[36, 4], [{right}, 4], [{right}, 12], [36, 12]]"));
        assert_eq!([44, 48].map(|right| pool(right).at([40, 8]).kind), [Kind::Lake, Kind::Sea]);
    }
}
