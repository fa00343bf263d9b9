//! `marchland route`

use serde_json::Value;

use crate::desk::Desk;

const LEVANT: &str = "format = 1\nextends = \"world\"\ngrid = { bounds = [21, 24, 40, 44], width = 640 }\n\
                      cut = { land = 300, water = 70 }\n";
const MEDITERRANEAN: &str = "28,33.5";
const RED_SEA: &str = "35.5,26";

fn levant() -> Desk {
    let desk = Desk::new();
    desk.build("levant", LEVANT);
    desk
}

fn route<'a>(arguments: &[&'a str]) -> Vec<&'a str> {
    [&["route", "out/levant"], arguments].concat()
}

/// The legs of a route, which must join its ends and add up to its length.
fn legs(desk: &Desk, arguments: &[&str]) -> Vec<Value> {
    let journey: Value = serde_json::from_str(&desk.ok(&route(&[arguments, &["--json"]].concat()))).unwrap();
    let legs = journey["legs"].as_array().unwrap();
    let arrivals = [&journey["from"]].into_iter().chain(legs.iter().map(|leg| &leg["to"]));
    assert!(arrivals.eq(legs.iter().map(|leg| &leg["from"]).chain([&journey["to"]])));
    let km: f64 = legs.iter().map(|leg| leg["distance_km"].as_f64().unwrap()).sum();
    assert!((km - journey["distance_km"].as_f64().unwrap()).abs() < 0.01);
    legs.clone()
}

fn count(legs: &[Value], kind_entered: &str) -> usize {
    legs.iter().filter(|leg| leg["to"]["kind"] == kind_entered).count()
}

#[test]
fn a_march_from_europe_to_asia_stays_on_land_and_crosses_a_strait() {
    let desk = levant();
    let legs = legs(&desk, &["Sofia", "ankara", "--by", "land"]);
    assert_eq!(count(&legs, "land"), legs.len());
    let report = desk.ok(&route(&["Sofia", "ankara", "--by", "land"]));
    assert!(report.starts_with("Sofia to Ankara: ") && report.contains(", by strait: "), "{report}");
    assert_eq!(report.lines().count(), legs.len() + 1);
}

#[test]
fn a_canal_is_closed_until_it_is_opened() {
    let desk = levant();
    let complaint = desk.refused(&route(&[MEDITERRANEAN, RED_SEA, "--by", "sea"]));
    assert!(complaint.contains("there is one through the Suez Canal: see --open"), "{complaint}");
    let legs = legs(&desk, &[MEDITERRANEAN, RED_SEA, "--by", "sea", "--open", "suez"]);
    assert_eq!(count(&legs, "sea"), legs.len());
    assert!(
        legs.iter().any(|leg| leg["kind"] == "canal" && leg["name"] == "Suez Canal" && leg["via"]["kind"] == "land")
    );
}

#[test]
fn a_voyage_from_inland_runs_from_port_to_port() {
    let desk = levant();
    let legs = legs(&desk, &["Ankara", "Athens", "--by", "sea"]);
    assert!(legs[0]["from"]["kind"] == "land" && legs[0]["from"]["key"] != "ankara");
    assert_eq!(count(&legs, "land"), 1);
}

#[test]
fn an_island_is_reached_only_with_the_sea() {
    let desk = levant();
    assert!(desk.refused(&route(&["Ankara", "Nicosia", "--by", "land"])).contains("no way by land from Ankara to"));
    let legs = legs(&desk, &["Ankara", "Nicosia"]);
    assert!(count(&legs, "sea") > 0 && count(&legs, "land") > 1);
}

#[test]
fn roads_are_preferred_when_asked_for_and_named() {
    let desk = Desk::new();
    let royal_road = "[[roads]]\nkey = 'royal'\nname = 'Royal Road'\nthrough = ['Izmir', 'Ankara', 'Kayseri']\n";
    desk.build("levant", &format!("{LEVANT}network = {{ roads = false }}\n{royal_road}"));
    let by_road = |legs: &[Value]| legs.iter().filter(|leg| leg["road_name"] == "Royal Road").count();
    let direct = legs(&desk, &["Izmir", "Kayseri"]);
    let paved = legs(&desk, &["Izmir", "Kayseri", "--roads"]);
    assert!(by_road(&direct) < direct.len(), "the shortest way is the road, so this proves nothing");
    assert_eq!(by_road(&paved), paved.len());
    let report = desk.ok(&route(&["Izmir", "Kayseri", "--roads"]));
    assert_eq!(report.matches(", by road: Royal Road\n").count(), paved.len(), "{report}");
}

#[test]
fn a_closed_border_is_gone_round() {
    let desk = levant();
    let first = &legs(&desk, &["Ankara", "Kayseri", "--by", "land"])[0];
    let [from, to] = ["from", "to"].map(|end| first[end]["key"].as_str().unwrap());
    assert_eq!(legs(&desk, &[from, to]).len(), 1);
    desk.build("levant", &format!("{LEVANT}[[edits]]\nclose = ['{from}', '{to}']\n"));
    assert!(legs(&desk, &[from, to]).len() > 1);
}

#[test]
fn a_place_is_no_distance_from_itself() {
    let desk = levant();
    assert_eq!(desk.ok(&route(&["Cairo", "cairo"])), "Cairo to Cairo: 0 km in 0 legs\n");
}

#[test]
fn what_cannot_be_meant_is_explained() {
    let desk = levant();
    let complaint = |arguments: &[&str]| desk.refused(&route(arguments));
    assert!(complaint(&["Cairo", "Atlantis"]).contains("no location has the key or name `Atlantis`"));
    assert!(complaint(&["-74,40.7", "Cairo"]).contains("off the map"));
    assert!(complaint(&["Cairo", RED_SEA, "--by", "land"]).contains("is sea, so no way by land"));
    assert!(complaint(&["Cairo", "Athens", "--open", "Kra"]).contains("no canal is named `Kra`; this map has Suez"));
}
