//! The tree of titles, from empires down to baronies.

use marchland_paradox::script::Script;

use crate::draft::Draft;
use crate::mappings::Mappings;
use crate::text::Localisation;
use crate::world::{Cluster, Colour, Tiers, World};

/// From the lowest up: a tier's name, its plural, and the prefix of its titles.
const TIERS: [(&str, &str, &str); 5] = [
    ("barony", "baronies", "b"),
    ("county", "counties", "c"),
    ("duchy", "duchies", "d"),
    ("kingdom", "kingdoms", "k"),
    ("empire", "empires", "e"),
];
const COUNTY: usize = 1;

pub(super) struct Titles {
    tiers: Vec<Vec<Cluster>>,
    /// Each passable province's place among the counties.
    county_of: Vec<usize>,
}

impl Titles {
    pub fn of(world: &World, mappings: &Mappings) -> Self {
        let mut ladder = Tiers::new(world, mappings);
        let mut tiers = vec![ladder.provinces(|province| province.is_passable)];
        // A county has one holder.
        tiers.push(ladder.gather_apart("county", &tiers[0], |barony| &world.provinces[barony.head].faction));
        for (tier, ..) in &TIERS[COUNTY + 1..] {
            tiers.push(ladder.gather(tier, &tiers[tiers.len() - 1]));
        }
        let mut county_of = vec![0; world.provinces.len()];
        for (place, county) in tiers[COUNTY].iter().enumerate() {
            for &index in &county.provinces {
                county_of[index] = place;
            }
        }
        Self { tiers, county_of }
    }

    pub fn counties(&self) -> &[Cluster] {
        &self.tiers[COUNTY]
    }

    pub fn county_of(&self, province: usize) -> &Cluster {
        &self.counties()[self.county_of[province]]
    }

    pub fn write(&self, world: &World, ids: &[u32], names: &mut Localisation, draft: &mut Draft) {
        let (mut script, top) = (Script::new(), TIERS.len() - 1);
        for empire in &self.tiers[top] {
            self.write_title(top, empire, ids, &mut script);
        }
        draft.add(format!("common/landed_titles/00_{}_titles.txt", world.slug), script.with_bom());
        for (titles, (_, plural, prefix)) in self.tiers.iter().zip(TIERS) {
            for it in titles {
                names.add_with_adjective(format_args!("{prefix}_{}", it.key), "adj", &it.name);
            }
            draft.count(plural, titles.len());
        }
    }

    fn write_title(&self, tier: usize, title: &Cluster, ids: &[u32], script: &mut Script) {
        script.block(format_args!("{}_{}", TIERS[tier].2, title.key), |script| {
            script.set("color", Colour::of_name(&title.key).braced());
            if tier == 0 {
                script.set("province", ids[title.head]);
                return;
            }
            if tier > COUNTY {
                script.set("capital", format_args!("c_{}", self.county_of(title.head).key));
            }
            // A county's first barony is its seat.
            let mut members: Vec<&Cluster> = title.members.iter().map(|&place| &self.tiers[tier - 1][place]).collect();
            members.sort_by_key(|member| member.head != title.head);
            for member in members {
                self.write_title(tier - 1, member, ids, script);
            }
        });
    }
}
