//! The studio through its requests, as the worker sends them.

use std::collections::BTreeMap;
use std::io::{Cursor, Write};
use std::sync::{Arc, Mutex};

use marchland_package::sha256;
use marchland_studio::Studio;
use serde_json::{Value, json};
use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

const SQUARES: &str = r#"{"type": "FeatureCollection", "features": [
    {"type": "Feature", "properties": {"name": "Weston"},
     "geometry": {"type": "Polygon", "coordinates": [[[0, 0], [1, 0], [1, 1], [0, 1], [0, 0]]]}},
    {"type": "Feature", "properties": {"name": "Easton"},
     "geometry": {"type": "Polygon", "coordinates": [[[1, 0], [2, 0], [2, 1], [1, 1], [1, 0]]]}}]}"#;

fn recipe(source: &str) -> String {
    let grid = "grid = { projection = 'flat', width = 256 }";
    format!("format = 1\n{grid}\ncut.method = 'painted'\nsources.units = {{ licence = 'own', {source} }}\n")
}

fn zipped(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        zip.start_file(*name, SimpleFileOptions::default()).unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

type Posted = Vec<(Value, Vec<u8>)>;

struct Page {
    studio: Studio,
    posted: Arc<Mutex<Posted>>,
    last_id: u32,
}

impl Page {
    fn with(files: &[(&str, &[u8])]) -> Self {
        let posted = Arc::<Mutex<Posted>>::default();
        let inbox = posted.clone();
        let studio = Studio::new(move |message, bytes| inbox.lock().unwrap().push((message.clone(), bytes.into())));
        let mut page = Self { studio, posted, last_id: 0 };
        for (path, bytes) in files {
            page.send(&json!({ "put": path }), bytes);
        }
        page
    }

    fn send(&mut self, request: &Value, bytes: &[u8]) -> u32 {
        self.last_id += 1;
        self.studio.take(self.last_id, &request.to_string(), bytes.into());
        self.last_id
    }

    fn last(&self, is_such: impl Fn(&Value) -> bool) -> (Value, Vec<u8>) {
        self.posted.lock().unwrap().iter().rev().find(|(message, _)| is_such(message)).unwrap().clone()
    }

    fn ask(&mut self, request: Value) -> Result<(Value, Vec<u8>), String> {
        let id = self.send(&request, &[]);
        let (reply, bytes) = self.last(|message| message["reply"] == id);
        reply["error"].as_str().map_or(Ok((reply["value"].clone(), bytes)), |error| Err(error.into()))
    }

    fn start(&mut self) -> Result<Value, String> {
        self.ask(json!({ "start": { "files": {} } })).map(|(started, _)| started)
    }

    /// Starts from the files, and gives the error of the first build.
    fn build(&mut self, most_pixels: u64) -> Option<String> {
        let recipe = self.start().unwrap()["recipe"].clone();
        self.ask(json!({ "open": { "recipe": recipe, "most_pixels": most_pixels } })).unwrap();
        self.catch_up()
    }

    fn catch_up(&mut self) -> Option<String> {
        self.ask(json!("catch_up")).unwrap();
        self.last(|message| message.get("state").is_some()).0["state"]["error"].as_str().map(Into::into)
    }

    fn order(&mut self, command: Value) -> Value {
        let id = self.send(&json!({ "order": { "command": command } }), &[]);
        self.catch_up();
        self.last(|message| message["reply"] == id || message["again"] == id).0
    }

    fn unzipped(&mut self, request: Value) -> BTreeMap<String, Vec<u8>> {
        let mut zip = ZipArchive::new(Cursor::new(self.ask(request).unwrap().1)).unwrap();
        let mut files = BTreeMap::new();
        for index in 0..zip.len() {
            let (mut member, mut bytes) = (zip.by_index(index).unwrap(), Vec::new());
            std::io::copy(&mut member, &mut bytes).unwrap();
            files.insert(member.name().unwrap().split_once('/').unwrap().1.to_owned(), bytes);
        }
        files
    }
}

fn squares() -> Page {
    Page::with(&[("my.toml", recipe("path = 'units.json'").as_bytes()), ("units.json", SQUARES.as_bytes())])
}

#[test]
fn a_project_opens_as_windows_or_a_mac_has_zipped_it() {
    let text = format!("\u{feff}{}", recipe(r"path = '..\Data\UNITS.json'").replace('\n', "\r\n"));
    let zip = zipped(&[
        (r"Mine\game\maps\My Map.TOML", text.as_bytes()),
        (r"Mine\game\data\units.json", SQUARES.as_bytes()),
        ("__MACOSX/Mine/game/maps/._My Map.TOML", b"\0\x05"),
        ("Mine/.DS_Store", b"\0"),
        ("../outside.toml", b""),
    ]);
    let mut page = Page::with(&[("mine.zip", &zip)]);
    assert_eq!(page.build(u64::MAX), None);
    let project = page.unzipped(json!({ "pack": "maps/My Map.TOML" }));
    assert_eq!(Vec::from_iter(project.keys()), ["data/units.json", "maps/My Map.TOML", "maps/My Map.ledger.csv"]);
}

#[test]
fn the_recipe_is_the_one_that_no_other_extends_or_that_has_a_ledger() {
    let (base, own) = (recipe("path = 'units.json'"), b"format = 1\nextends = 'base.toml'\n");
    let mut files = vec![("base.toml", base.as_bytes()), ("one.toml", own)];
    assert_eq!(Page::with(&files).start().unwrap()["recipe"], "one.toml");
    files.push(("two.toml", own));
    assert_eq!(Page::with(&files).start().unwrap()["choices"], json!(["one.toml", "two.toml"]));
    files.push(("two.ledger.csv", b""));
    assert_eq!(Page::with(&files).start().unwrap()["recipe"], "two.toml");
}

#[test]
fn a_recipe_that_was_renamed_without_its_ledger_is_refused() {
    let refusal = Page::with(&[("new.toml", b"format = 1"), ("old.ledger.csv", b"")]).start().unwrap_err();
    assert!(refusal.contains("old.ledger.csv has no recipe"), "{refusal}");
}

#[test]
fn a_mod_and_a_damaged_zip_are_refused() {
    let of_mod = zipped(&[("mine/descriptor.mod", b""), ("mine/map/provinces.bmp", b"")]);
    assert!(Page::with(&[("mod.zip", &of_mod)]).start().unwrap_err().contains("init --from MOD"));
    let mut damaged = zipped(&[("my.toml", SQUARES.as_bytes())]);
    damaged[50] ^= 0xff;
    assert!(Page::with(&[("my.zip", &damaged)]).start().unwrap_err().contains("my.zip cannot be unpacked"));
}

#[test]
fn a_downloaded_package_starts_a_project_with_the_same_locations() {
    let mut first = squares();
    assert_eq!(first.build(u64::MAX), None);
    let mut second = Page::with(&[("my-package.zip", &first.ask(json!({ "export": "package" })).unwrap().1)]);
    assert_eq!(second.build(u64::MAX), None);
    let [before, after] = [first, second].map(|mut page| page.unzipped(json!({ "export": "package" })));
    assert_eq!(before["locations.csv"], after["locations.csv"]);
}

#[test]
fn the_width_that_a_refusal_names_is_the_greatest_step_that_fits() {
    let mut page = squares();
    let refusal = page.build(20_000).unwrap();
    assert!(refusal.contains("256 × 128") && refusal.contains("`grid.width = 192`"), "{refusal}");
    assert_eq!(page.order(json!({ "set": { "grid.width": 192 } }))["value"], json!({ "refusal": null }));
    assert_eq!(page.catch_up(), None);
}

#[test]
fn a_download_is_taken_from_the_site_when_a_change_needs_it_or_else_from_the_project() {
    let pin = sha256(SQUARES.as_bytes());
    let download = format!("url = 'https://example.org/old.json', sha256 = '{pin}'");
    let old =
        format!("sources.old = {{ role = 'units', licence = 'own', until = 1500, replaces = 'units', {download} }}");
    let text = recipe("path = 'units.json'") + &old;
    let mut page =
        Page::with(&[("my.toml", text.as_bytes()), ("units.json", SQUARES.replace("ston", "stham").as_bytes())]);
    page.ask(json!({ "site": [pin] })).unwrap();
    assert_eq!(page.build(u64::MAX), None);
    assert_eq!(page.ask(json!("wanted")).unwrap().0, json!([]));
    let earlier = json!({ "set": { "year": 1400 } });
    assert!(page.order(earlier.clone()).get("again").is_some());
    assert_eq!(page.ask(json!("wanted")).unwrap().0, json!([pin]));
    page.send(&json!({ "data": pin }), SQUARES.as_bytes());
    assert_eq!(page.order(earlier)["value"], json!({ "refusal": null }));

    let text = recipe(&download);
    let refusal = Page::with(&[("my.toml", text.as_bytes())]).build(u64::MAX).unwrap();
    assert!(refusal.contains("no copy of https://example.org/old.json"), "{refusal}");
    assert_eq!(Page::with(&[("my.toml", text.as_bytes()), ("saved.txt", SQUARES.as_bytes())]).build(u64::MAX), None);
}

#[test]
fn a_download_with_no_pin_is_found_under_the_name_that_a_browser_gives_it() {
    let text = recipe("url = 'https://example.org/my%20units.json?version=2'");
    let mut page = Page::with(&[("my.toml", text.as_bytes()), ("my units.json", SQUARES.as_bytes())]);
    assert_eq!(page.build(u64::MAX), None);
}

#[test]
fn nothing_is_exported_of_a_file_that_has_been_replaced() {
    let mut page = squares();
    assert_eq!(page.build(u64::MAX), None);
    page.send(&json!({ "put": "units.json" }), b"{");
    page.order(json!("rebuild"));
    assert!(page.ask(json!({ "export": "svg" })).unwrap_err().contains("has no map"));
}

#[test]
fn the_project_keeps_the_record_of_a_mod() {
    let mut page = squares();
    assert_eq!(page.build(u64::MAX), None);
    let made = page.unzipped(json!({ "export": "triplea" }));
    let project = page.unzipped(json!({ "pack": "my.toml" }));
    assert_eq!(project["exports/triplea/marchland-record.json"], made["marchland-record.json"]);
}

#[test]
fn a_file_that_does_not_say_its_encoding_is_asked_about_and_one_that_is_not_read_is_named() {
    let towns = b"name;lon;lat\nK\xf6nigsberg;20,5;54,7\nMemel;21,1;55,7\n";
    let mut page = Page::with(&[("mine.zip", &zipped(&[("towns.csv", towns), ("notes.xlsx", b"")]))]);
    assert_eq!(page.start().unwrap()["choices"], json!(["notes.xlsx", "towns.csv"]));
    let mut start =
        |about| page.ask(json!({ "start": { "files": { "main": "towns.csv", "about": about } } })).unwrap().0;
    assert_eq!(start(json!({}))["questions"], json!(["encoding"]));
    let started = start(json!({ "encoding": "windows-1252" }));
    assert_eq!(started["recipe"], "towns.toml");
    assert!(started["notes"].to_string().contains("notes.xlsx is not used"), "{started}");
}

#[test]
fn a_preset_whose_data_the_site_lacks_is_refused() {
    let mut page = Page::with(&[]);
    assert!(page.ask(json!({ "start": { "preset": "world-1836" } })).unwrap_err().contains("does not hold the data"));
    assert_eq!(page.ask(json!({ "start": { "preset": "invented" } })).unwrap().0["recipe"], "invented.toml");
}
