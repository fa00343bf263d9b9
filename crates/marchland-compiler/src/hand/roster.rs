//! Who each label is, while edits make and unmake them.

use std::borrow::Cow;
use std::cell::OnceCell;
use std::ops::{Index, IndexMut};

use marchland_geo::{Pixel, parallel};
use marchland_package::fold;
use rustc_hash::FxHashMap;

use super::Base;
use crate::ids::LocationId;
use crate::sources::Town;

/// How a location came of another.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Birth {
    Split,
    /// As a place.
    Carved,
    /// As land in the water.
    Raised,
    /// As a patch of another class, a lake, or a piece that a stroke has cut off.
    Other,
}

#[derive(Debug, Clone)]
pub(super) struct Holder<'a> {
    pub key: Cow<'a, str>,
    pub serial: u32,
    pub name: Cow<'a, str>,
    /// The town that it is named after, and what it is known by in the ledger.
    pub town: Option<Cow<'a, Town>>,
    pub mark: Cow<'a, str>,
    /// On the exact raster.
    pub home: Pixel,
    /// Roughly, to tell the greater of two.
    pub people: u64,
    pub km2: f64,
    /// The location of the cut that it is, or was made in.
    pub root: LocationId,
    /// The label that it was made from, and the labels that have been made from it.
    pub whole: Option<(u32, Birth)>,
    pub parts: Vec<u32>,
    /// Whether it has been given land. It then keeps its root's country and owner, whoever had that land.
    pub has_grown: bool,
    /// Once it has no ground, the label that took most of it, or 0.
    pub heir: Option<u32>,
}

pub(super) struct Roster<'a> {
    /// By label. None for 0, and for a label that never had a pixel.
    holders: Vec<Option<Holder<'a>>>,
    /// A key stays here when its location is gone or has been given another.
    by_key: FxHashMap<Cow<'a, str>, u32>,
    /// By names in plain letters. A label stays here when it is renamed.
    by_name: OnceCell<FxHashMap<String, Vec<u32>>>,
    aliases: FxHashMap<String, u32>,
    /// The labels that have lost all their ground.
    pub gone: Vec<u32>,
}

impl<'a> Roster<'a> {
    pub fn of(base: &'a Base) -> Self {
        let (world, identities) = (base.namer.world, &base.keyed.identities);
        let (names, tokens) = (base.namer.names, base.tokens);
        let holder = |id: LocationId| Holder {
            key: identities[id].key.as_str().into(),
            serial: identities[id].serial,
            name: names[id].text.as_str().into(),
            town: world.town(id).map(Cow::Borrowed),
            mark: tokens[id].mark.as_str().into(),
            home: tokens[id].home,
            people: world.population(id).unwrap_or(0),
            km2: world.sites[id].area_km2,
            root: id,
            whole: None,
            parts: Vec::new(),
            has_grown: false,
            heir: None,
        };
        let of_label = |label: usize| LocationId::of_label(label as u32).map(holder);
        let (holders, by_key) = parallel::join(
            || parallel::map(identities.len() + 1, of_label),
            || identities.iter().map(|(id, it)| (it.key.as_str().into(), id.label())).collect(),
        );
        Self { holders, by_key, by_name: OnceCell::new(), aliases: FxHashMap::default(), gone: Vec::new() }
    }

    /// One more than the highest label so far.
    pub fn count(&self) -> u32 {
        self.holders.len() as u32
    }

    pub fn get(&self, label: u32) -> Option<&Holder<'a>> {
        self.holders.get(label as usize)?.as_ref()
    }

    pub fn standing(&self) -> impl Iterator<Item = (u32, &Holder<'a>)> {
        (0..).zip(&self.holders).filter_map(|(label, it)| Some((label, it.as_ref().filter(|it| it.heir.is_none())?)))
    }

    pub fn by_key(&self, key: &str) -> Option<u32> {
        self.by_key.get(key).copied()
    }

    /// Those that have a name now, whatever its case and accents. Some may be gone.
    pub fn named(&self, name: &str) -> Vec<u32> {
        let index = || {
            let mut index: FxHashMap<String, Vec<u32>> = FxHashMap::default();
            index.reserve(self.holders.len());
            let names = parallel::each(&self.holders, |it| it.as_ref().map(|it| fold(&it.name)));
            for (label, name) in (0..).zip(names).filter_map(|(label, name)| Some((label, name?))) {
                index.entry(name).or_default().push(label);
            }
            index
        };
        let folded = fold(name);
        let labels = self.by_name.get_or_init(index).get(&folded).into_iter().flatten().copied();
        labels.filter(|&label| fold(&self[label].name) == folded).collect()
    }

    /// The location that has a label's ground in the end.
    pub fn last_heir(&self, mut label: u32) -> Option<u32> {
        while let Some(heir) = self.get(label)?.heir {
            label = heir;
        }
        Some(label)
    }

    /// It has no key or name yet.
    pub fn enrol(&mut self, label: u32, holder: Holder<'a>) {
        if let Some((whole, _)) = holder.whole {
            self[whole].parts.push(label);
        }
        self.holders.resize(self.holders.len().max(label as usize + 1), None);
        self.holders[label as usize] = Some(holder);
    }

    pub fn set_key(&mut self, label: u32, key: String, serial: u32) {
        self.by_key.insert(key.clone().into(), label);
        self[label].key = key.into();
        self[label].serial = serial;
    }

    /// Has a location answer to another name too.
    pub fn set_alias(&mut self, label: u32, name: &str) {
        self.aliases.insert(fold(name), label);
    }

    pub fn by_alias(&self, name: &str) -> Option<u32> {
        self.aliases.get(&fold(name)).copied()
    }

    pub fn set_name(&mut self, label: u32, name: String) {
        if let Some(labels) = self.by_name.get_mut().map(|index| index.entry(fold(&name)).or_default()) {
            labels.retain(|&other| other != label);
            labels.push(label);
        }
        self[label].name = name.into();
    }
}

impl<'a> Index<u32> for Roster<'a> {
    type Output = Holder<'a>;

    fn index(&self, label: u32) -> &Holder<'a> {
        self.get(label).expect("every label with ground is enrolled")
    }
}

impl IndexMut<u32> for Roster<'_> {
    fn index_mut(&mut self, label: u32) -> &mut Self::Output {
        self.holders[label as usize].as_mut().expect("every label with ground is enrolled")
    }
}
