//! Name: what a player reads, and the keys that a game's scripts use.
//!
//! Whatever has no settlement to be named after makes bids for names from its surroundings, and each name goes to
//! its best bid. A location inherits its key from the ledger, or else gets one from its name.

pub(crate) mod auction;
mod bids;
mod expanses;
mod heirs;
mod invented;
pub(crate) mod keys;
mod lands;
mod locations;
mod namesakes;
mod newcomers;
mod regions;
pub(crate) mod sets;
pub(crate) mod shipped;
mod words;

pub(crate) use self::expanses::find_expanses;
pub(crate) use self::heirs::{Token, find_heirs, find_tokens, is_cut_of_format_1, old_names};
pub(crate) use self::keys::{KeyPlan, Keyed, give_keys};
pub(crate) use self::locations::{Lenders, Name, NamePlan, name_locations};
pub(crate) use self::namesakes::Namesakes;
pub(crate) use self::newcomers::{LazyBidder, Namer};
pub(crate) use self::regions::name_regions;
use crate::layers::Layers;
use crate::sources::Gazetteer;

/// Whether places are given names of their own, and not named after their surroundings.
pub(crate) fn is_invented(layers: &Layers, gazetteer: &Gazetteer) -> bool {
    layers.is_drawn || !gazetteer.stock.is_empty()
}

#[cfg(test)]
mod tests {
    use crate::sketch::{Outcome, Project};

    const ISLE: [&str; 4] = ["~~~~~~~~~~", "~aaaaaaaa~", "~aaaaaaaa~", "~~~~~~~~~~"];

    #[test]
    fn of_two_namesakes_the_larger_has_the_bare_key() {
        let towns = [("Newton", [12, 16], 50_000), ("Newton", [66, 16], 90_000)];
        let map = Project::grown(&ISLE, 2).with_towns(&towns).compile();
        assert_eq!([[12, 16], [66, 16]].map(|pixel| map.at(pixel).key.as_str()), ["newton_2", "newton"]);
    }

    #[test]
    fn a_great_citys_key_waits_for_it_while_it_has_no_location() {
        let towns = [("London", [12, 16], 5_000_000), ("Paris", [14, 16], 2_000_000), ("Paris", [66, 16], 25_000)];
        let map = Project::grown(&ISLE, 2).with_towns(&towns).compile();
        assert_eq!([[14, 16], [66, 16]].map(|pixel| map.at(pixel).key.as_str()), ["london", "paris_2"]);
    }

    #[test]
    fn a_key_outlives_a_change_of_name_and_is_never_given_again() {
        let with_town = |name| Project::grown(&ISLE, 2).with_towns(&[(name, [12, 16], 50_000)]);
        let first = with_town("Ely").compile();
        let renamed = with_town("Elig").compile_on(&first.ledger);
        assert_eq!((renamed.at([12, 16]).key.as_str(), renamed.at([12, 16]).name.as_str()), ("ely", "Elig"));

        let joined = with_town("Ely").with("edits = [{ join = ['66,16', 'ely'] }]").compile_on(&first.ledger);
        assert!(joined.locations().iter().all(|location| location.key != "ely") && joined.ledger.has_key("ely"));
    }

    #[test]
    fn a_chronicle_names_a_town_for_the_year_and_its_key_stays() {
        let chronicle = "name,lon,lat,from,to,today\nElig,12,16,600,1100,Ely\nEly,12,16,1101,,\nDunwich,66,16,,1300,\n";
        let project = Project::grown(&ISLE, 2).with_towns(&[("Ely", [12, 16], 50_000)]);
        let in_year =
            |year: i32| project.clone().with_source("chronicle", "old.csv", chronicle).with(&format!("year = {year}"));
        let today = in_year(2000).compile();
        let [dark, saxon] = [300, 900].map(|year| in_year(year).compile_on(&today.ledger));
        let names = |map: &Outcome| [[12, 16], [66, 16]].map(|pixel| map.at(pixel).name.clone());
        assert_eq!(names(&saxon), ["Elig", "Dunwich"]);
        assert!(names(&today)[0] == "Ely" && names(&today)[1] != "Dunwich");
        assert!([&dark, &saxon].iter().all(|map| map.at([12, 16]).key == "ely"));
    }

    #[test]
    fn a_table_names_locations_and_groups_by_key_and_hand_work_wins() {
        let project = Project::painted(&["abc~", "abc~"]);
        let province = project.compile().by_key("a").parent.clone();
        let table = format!("Name;Key\nAvalon;a\nBath; B \n;c\nWessex;{province}\nNowhere;zz\n");
        let map = project
            .with_source("names", "names.csv", table)
            .with("edits = [{ rename = 'b', name = 'Sulis' }]")
            .compile();
        assert_eq!(["a", "b", "c"].map(|key| map.by_key(key).name.as_str()), ["Avalon", "Sulis", "C"]);
        assert!(map.package.map.groups.iter().any(|group| group.key == province && group.name == "Wessex"));
        assert!(map.warnings.iter().any(|warning| warning.contains("first zz")), "{:?}", map.warnings);
    }

    #[test]
    fn an_invented_world_takes_names_from_the_users_stock_first() {
        let map = Project::grown(&ISLE, 3).with_source("names", "names.txt", "Avalon\nLyonesse\n").compile();
        let land = map.locations().iter().filter(|location| location.is_land());
        assert_eq!(land.filter(|location| ["Avalon", "Lyonesse"].contains(&location.name.as_str())).count(), 2);
    }
}
