//! A world before and after its edits, and what has become of each province.

use std::collections::{BTreeMap, BTreeSet};

use marchland_geo::{Dijkstra, Pixel};
use marchland_paradox::{Editor, Span, decode};

use crate::world::{Crossing, Place, Province, World};

/// A position farther than so many pixels from its province is a placeholder, and stays.
const FARTHEST: f64 = 64.0;
/// A detour keeps to the provinces that the edits have reshaped, since a step into any other costs this many times more.
const UNTOUCHED_STEP: u64 = 3;

/// A place is the same in both worlds. New provinces and groups come after the old, and a removed province has no
/// pixels and no id.
pub(crate) struct Succession<'a> {
    pub before: &'a World,
    pub after: World,
    /// For each new province, the old one that most of its ground came from.
    pub parents: BTreeMap<Place, Place>,
    /// For each removed province, the one that has most of its ground.
    pub heirs: BTreeMap<Place, Place>,
    /// All that have won or lost a pixel.
    pub reshaped: BTreeSet<Place>,
    /// The key of each place and group in the edited package.
    pub place_keys: BTreeMap<Place, String>,
    pub group_keys: BTreeMap<usize, String>,
    /// For each group that is left empty and must go, the one that has most of its ground.
    pub group_heirs: BTreeMap<usize, usize>,
    /// The numbers that groups take from those. They have their old ids until `retiring` has written these.
    pub group_numbers: BTreeMap<usize, String>,
    /// The crossings that edits have made, and the ends of those that they have removed.
    pub linked: Vec<Crossing>,
    pub unlinked: Vec<[Place; 2]>,
}

impl<'a> Succession<'a> {
    /// One in which nothing has been traced yet.
    pub fn new(before: &'a World, after: World, place_keys: BTreeMap<Place, String>) -> Self {
        let (parents, heirs, reshaped, group_keys, group_heirs, group_numbers, linked, unlinked) = Default::default();
        Self {
            before,
            after,
            parents,
            heirs,
            reshaped,
            place_keys,
            group_keys,
            group_heirs,
            group_numbers,
            linked,
            unlinked,
        }
    }

    /// The old province that one is, or takes after.
    pub fn origin(&self, place: Place) -> Place {
        self.parents.get(&place).copied().unwrap_or(place)
    }

    /// The province that an old one is, or has become a part of.
    pub fn heir(&self, place: Place) -> Place {
        self.heirs.get(&place).copied().unwrap_or(place)
    }

    /// The id that a group, or its heir, is to have in the end.
    pub fn group_id(&self, group: usize) -> &str {
        let heir = self.group_heirs.get(&group).copied().unwrap_or(group);
        self.group_numbers.get(&heir).unwrap_or(&self.after.groups[heir].id)
    }

    /// The share of an old group's ground that a new one has taken.
    pub fn share_of_group(&self, [new, old]: [usize; 2]) -> f64 {
        let (before, after) = (self.before, &self.after);
        let is_taken = |&member: &Place| before.group_at(self.origin(member), before.groups[old].level) == Some(old);
        let taken: u64 = after.members(new).filter(is_taken).map(|it| after.ground.extents[it].pixels).sum();
        let whole: u64 = before.members(old).map(|it| before.ground.extents[it].pixels).sum();
        (taken as f64 / whole.max(1) as f64).min(1.0)
    }

    pub fn is_new(&self, place: Place) -> bool {
        self.parents.contains_key(&place)
    }

    pub fn is_gone(&self, place: Place) -> bool {
        self.heirs.contains_key(&place)
    }

    pub fn children(&self, parent: Place) -> impl Iterator<Item = Place> {
        self.parents.iter().filter(move |(_, origin)| **origin == parent).map(|(child, _)| *child)
    }

    /// An old province's heir, and then its children.
    pub fn descendants(&self, place: Place) -> impl Iterator<Item = Place> {
        let heir = self.heir(place);
        [heir].into_iter().chain(self.children(place).filter(move |&child| child != heir))
    }

    /// The provinces in which something differs from their origin.
    pub fn differing<T: PartialEq + ?Sized>(&self, part: fn(&Province) -> &T) -> Vec<Place> {
        self.after
            .places()
            .filter(|&place| part(&self.after[place]) != part(&self.before[self.origin(place)]))
            .collect()
    }

    /// The old provinces that are gone or have another id, and the new ones.
    pub fn renumbered(&self) -> impl Iterator<Item = Place> {
        (1..self.after.provinces.len()).filter(|&it| self.is_new(it) || self.before[it].id != self.after[it].id)
    }

    /// Whether a province is reshaped, or in another group of the lowest level.
    pub fn is_touched(&self, place: Place) -> bool {
        self.reshaped.contains(&place) || self.before.group_at(place, 0) != self.after.group_at(place, 0)
    }

    /// The groups of the lowest level that some provinces were in, or are in now.
    pub fn groups_around(&self, places: impl Iterator<Item = Place>) -> BTreeSet<usize> {
        let was_and_is = |place| [self.before.group_at(self.origin(place), 0), self.after.group_at(place, 0)];
        places.flat_map(was_and_is).flatten().collect()
    }

    /// The groups of the lowest level that are new, or in which a province has changed hands.
    pub fn groups_needing_owners(&self) -> BTreeSet<usize> {
        let conquered = self.differing(|province| &province.owner);
        let formed = self.group_keys.keys().copied().filter(|&group| self.after.groups[group].level == 0);
        conquered.into_iter().filter_map(|place| self.after.group_at(place, 0)).chain(formed).collect()
    }

    /// The share of its origin's worth that a province has, if that has been split.
    pub fn share(&self, place: Place) -> Option<f64> {
        let origin = self.origin(place);
        let pixels = |place: Place| self.after.ground.extents[place].pixels as f64;
        let of_children: f64 = self.children(origin).map(pixels).sum();
        (of_children > 0.0).then(|| pixels(place) / (pixels(origin) + of_children))
    }

    /// The descendant that takes over what needs a coast.
    pub fn coastal_heir(&self, place: Place) -> Place {
        self.descendants(place).find(|&it| self.after.is_coastal(it)).unwrap_or(self.heir(place))
    }

    /// The province that takes over what must stay in an old one's state, such as a hub or an airfield.
    pub fn seat(&self, place: Place, needs_coast: bool) -> Place {
        let Some(state) = self.before.group_at(place, 0).filter(|_| self.is_touched(place)) else {
            return self.heir(place);
        };
        let rank = |&member: &Place| {
            let kinship = self.descendants(place).position(|it| it == member).unwrap_or(usize::MAX);
            let is_unfit = needs_coast && self.before.is_coastal(place) && !self.after.is_coastal(member);
            let distance = self.after.ground.distance(self.before.centre(place), self.after.centre(member));
            (is_unfit, kinship, self.after[member].is_impassable, distance.to_bits())
        };
        self.after.members(state).min_by_key(rank).unwrap_or(self.heir(place))
    }

    /// Where a thing of a province's origin, such as a town or a dock, is to stand for the province. None if it can stay.
    pub fn new_site(&self, place: Place, site: Pixel) -> Option<Pixel> {
        let origin = self.origin(place);
        let [before, after] = [&self.before.ground, &self.after.ground];
        let anchor = before.nearest(origin, site).filter(|&anchor| before.distance(anchor, site) <= FARTHEST)?;
        if after.at(anchor) == place {
            return None;
        }
        let (centre, old_centre) = (self.after.centre(place), self.before.centre(origin));
        if anchor != site {
            let offshore = after.beside(place).filter(|&other| !self.after[other].is_land());
            let water = offshore.min_by_key(|&water| water != after.at(site));
            let shore = water.filter(|_| !self.after[after.at(site)].is_land());
            return Some(shore.and_then(|water| after.shore([place, water], site)).map_or(centre, |[_, wet]| wet));
        }
        // Things that stood around the old town stand around the new one in the same way, where there is room.
        let [x, y] = [0, 1].map(|axis| i64::from(centre[axis] + site[axis]) - i64::from(old_centre[axis]));
        Some(after.grid.pixel(x, y).filter(|&pixel| after.at(pixel) == place).unwrap_or(centre))
    }

    /// Gives a position, as the spans of its x and y, the [`new_site`](Self::new_site) that it needs.
    pub fn mend_site(&self, editor: &mut Editor, place: Place, axes: [Span; 2]) {
        let [x, y] = axes.map(|axis| decode(editor.original(axis)));
        if let Some(site) = self.before.ground.pixel_at(&x, &y).and_then(|site| self.new_site(place, site)) {
            self.write_site(editor, site, axes);
        }
    }

    /// Writes a pixel over a position, with as many decimals as that had.
    pub fn write_site(&self, editor: &mut Editor, site: Pixel, axes: [Span; 2]) {
        for (span, axis) in axes.into_iter().zip(self.after.ground.position(site)) {
            let decimals = decode(editor.original(span)).split_once('.').map_or(0, |(_, digits)| digits.len());
            let middle = if decimals > 0 { 0.5 } else { 0.0 };
            editor.replace(span, &format!("{:.*}", decimals.min(9), f64::from(axis) + middle));
        }
    }

    /// A way through some old provinces, as a way through the new that is broken nowhere where it was whole.
    pub fn route(&self, stops: &[Place]) -> Vec<Place> {
        let mut route: Vec<Place> = stops.first().map(|&first| self.heir(first)).into_iter().collect();
        for step in stops.windows(2) {
            let [from, to] = [step[0], step[1]].map(|stop| self.heir(stop));
            let is_broken = self.before.ground.touch([step[0], step[1]]) && !self.after.ground.touch([from, to]);
            let detour = is_broken.then(|| self.detour(from, to)).flatten();
            for stop in detour.unwrap_or_else(|| vec![to]) {
                // What a join or a detour has made a loop of is left out.
                let earlier = route.iter().position(|&it| it == stop).filter(|_| self.reshaped.contains(&stop));
                route.truncate(earlier.unwrap_or(route.len()));
                route.push(stop);
            }
        }
        route
    }

    /// The stops after `from` of the shortest way over land.
    fn detour(&self, from: Place, to: Place) -> Option<Vec<Place>> {
        let mut search = Dijkstra::new();
        search.start(to, 0);
        while let Some(visit) = search.settle() {
            if visit.node == from {
                return Some(search.way_back(from).skip(1).collect()).filter(|_| from != to);
            }
            for next in self.after.ground.beside(visit.node).filter(|&next| self.after[next].is_passable()) {
                let step = if self.reshaped.contains(&next) { 1 } else { UNTOUCHED_STEP };
                search.offer(next, visit.cost + step, visit.node);
            }
        }
        None
    }
}
