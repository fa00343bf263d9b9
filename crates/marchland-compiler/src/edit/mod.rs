//! Edit: the hand work that moves borders and coasts. It comes after the cut, so each edit alters only its surroundings.
//!
//! An edit becomes a [`Step`] once the places that it names are found. The step gives a [`Patch`], which is what is
//! remembered, so a recipe's earlier edits cost next to nothing. Edits that change only tables belong to the stages
//! that make those tables.

mod coast;
mod patch;
mod reshape;
mod shapes;

use marchland_geo::Pixel;
use marchland_package::Class;
use marchland_recipe::tables::{Element, Shape};

pub(crate) use self::patch::{Patch, Revision};
pub(crate) use self::reshape::{check_join, reshape};

/// An edit whose places are labels of the partition that it is made on.
#[derive(Debug, Hash)]
pub(crate) enum Step<'a> {
    /// The first takes in the others.
    Join(Vec<u32>, Option<Pinning>),
    Split(u32),
    /// With the taker as the recipe names it, for messages.
    Give(u32, &'a str, &'a Shape),
    Paint(Class, &'a Shape),
    Make(Element, &'a Shape),
}

/// What keeps a location's name and key through a join.
#[derive(Debug, Hash)]
pub(crate) struct Pinning {
    /// The number of its pin.
    pub pin: u32,
    pub seed: Option<Pixel>,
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
