//! What each edit writes, and where.

use serde_json::{Value, json};

use crate::{Client, split};

fn titles(client: &Client) -> Vec<String> {
    let entries = client.idle()["recipe"]["entries"].as_array().unwrap().clone();
    entries.iter().map(|entry| entry["title"].as_str().unwrap().to_owned()).collect()
}

fn place(name: &str) -> Value {
    json!({ "add": { "tool": "place", "name": name, "at": [4, 2] } })
}

#[test]
fn locations_and_groups_are_named_by_key() {
    let client = Client::editing("seed = 1\n");
    for (edit, entry) in [
        (
            json!({ "tool": "join", "keys": ["key_2", "key_1"] }),
            "[[edits]]    # Join East End and West\njoin = ['key_2', 'key_1']",
        ),
        (
            json!({ "tool": "split", "key": "key_1", "line": [[1, 0], [2, 8]] }),
            "[[edits]]    # Split West along a line\nsplit = 'key_1'\nline = [[1.0, 0.0], [2.0, 8.0]]",
        ),
        (
            json!({ "tool": "move", "keys": ["key_1"], "group": "province_2" }),
            "[[edits]]    # Move West to the province of Right\nmove = 'key_1'\ngroup = 'province_2'",
        ),
        (
            json!({ "tool": "move", "keys": ["key_1", "key_2"], "group": "province_2" }),
            "[[edits]]    # Move West and East End to the province of Right\n\
             move = ['key_1', 'key_2']\ngroup = 'province_2'",
        ),
        (
            json!({ "tool": "form", "keys": ["key_1"], "name": "Mysia" }),
            "[[edits]]    # Form the province of Mysia\nform = 'mysia_province'\nname = 'Mysia'\nmembers = ['key_1']",
        ),
        (
            json!({ "tool": "rename", "key": "province_1", "name": "Troad" }),
            "[[edits]]    # Rename the province of Left to Troad\nrename = 'province_1'\nname = 'Troad'",
        ),
        (
            json!({ "tool": "dissolve", "key": "province_1" }),
            "[[edits]]    # Dissolve the province of Left\ndissolve = 'province_1'",
        ),
        (
            json!({ "tool": "dissolve", "key": "province_1", "group": "province_2" }),
            "[[edits]]    # Dissolve the province of Left into the province of Right\n\
             dissolve = 'province_1'\ngroup = 'province_2'",
        ),
        (
            json!({ "tool": "override", "keys": ["key_1"], "columns": { "owner": "Rome" } }),
            "[[overrides]]    # Set the owner of West\nplace = 'key_1'\nowner = 'Rome'",
        ),
        (
            json!({ "tool": "override", "keys": ["province_1"], "columns": { "owner": "Rome" } }),
            "[[overrides]]    # Set the owner of the province of Left\nplaces = ['province_1']\nowner = 'Rome'",
        ),
    ] {
        client.send(json!({ "add": edit })).unwrap();
        assert_eq!(client.recipe().replace('"', "'"), format!("seed = 1\n\n{entry}\n"));
        client.send(json!("undo")).unwrap();
    }
}

#[test]
fn an_edit_that_makes_no_sense_is_explained() {
    let client = Client::editing("");
    for (edit, reason) in [
        (json!({ "tool": "split", "key": "troy" }), "`troy` is no longer on the map"),
        (json!({ "tool": "split", "key": "key_1", "line": [[1, 1]] }), "two points"),
        (json!({ "tool": "join", "keys": ["key_1"] }), "two locations"),
        (json!({ "tool": "link", "keys": ["key_1", "key_1"] }), "each of them once"),
        (json!({ "tool": "form", "keys": [], "name": "Asia" }), "needs locations or groups"),
        (json!({ "tool": "form", "keys": ["province_1"], "name": "Asia" }), "no level of groups above"),
        (json!({ "tool": "override", "keys": ["key_1"], "columns": { "when": "true" } }), "cannot name a column"),
    ] {
        assert!(client.send(json!({ "add": edit })).unwrap_err().contains(reason), "{reason}");
    }
    assert_eq!(client.recipe(), "");
}

#[test]
fn a_new_key_is_one_that_nothing_has_ever_had() {
    let client = Client::editing("");
    for name in ["Troy", "Troy", "Key 1"] {
        client.send(place(name)).unwrap();
    }
    let recipe = client.recipe();
    let keys: Vec<_> = recipe.lines().filter_map(|line| line.strip_prefix("key = ")).collect();
    assert_eq!(keys, [r#""troy_2""#, r#""troy_3""#, r#""key_1_2""#]);
}

#[test]
fn a_position_in_a_map_that_is_long_gone_still_means_its_point() {
    let client = Client::editing("");
    let first = client.idle()["map"].clone();
    for recipe in ["# wide\n", "", "# wide\n"] {
        client.write_recipe(recipe);
        client.send(json!("rebuild")).unwrap();
        client.idle();
    }
    client.send_on(&first, place("Ilium")).unwrap();
    assert!(client.recipe().ends_with("lon = 8.0\nlat = 4.0\n"), "{}", client.recipe());
}

#[test]
fn entries_are_listed_in_the_order_of_the_text() {
    let client =
        Client::editing("overrides = [{ place = 'a' }]\n[[edits]] # One\n[[places]] # Two\n[[edits]] # Three\n");
    client.send(place("Ilium")).unwrap();
    client.send(json!({ "set": { "seed": 2, "cut.land": 5 } })).unwrap();
    assert_eq!(titles(&client), ["place = 'a'", "One", "Two", "Three", "Add Ilium"]);
}

#[test]
fn an_inline_list_becomes_tables_when_a_new_entry_could_not_come_last_in_it() {
    let before = "\
format = 1
places = [{ key = 'p' }]
# My edits
edits = [  # In order
    { split = 'a#' },  # Beside
    # Above
    { join = ['a', 'b'], name = 'C' }
    # Below
]  # After
overrides = [{ place = 'a' }]
grid.width = 16  # px

# The cut
[cut]
land = 2

[[tables]]
";
    let after = "\
format = 1
places = [{ key = 'p' }]
grid.width = 16  # px

# My edits
# In order
[[edits]]    # Beside
split = 'a#'

# Above
[[edits]]
join = ['a', 'b']
name = 'C'

# Below
# After

[[overrides]]
place = 'a'

# The cut
[cut]
land = 2

[[tables]]

[[edits]]    # Split East End
split = \"key_2\"
";
    let client = Client::editing(before);
    client.send(split()).unwrap();
    assert_eq!(client.recipe(), after);
    client.send(json!("undo")).unwrap();
    assert_eq!(client.recipe(), before);
}

#[test]
fn an_empty_inline_list_makes_way_too() {
    let client = Client::editing("edits = []\r\n[[places]] # Mine\r\nkey = 'p'\r\n");
    client.send(split()).unwrap();
    assert_eq!(titles(&client), ["Mine", "Split East End"]);
    assert!(client.recipe().starts_with("[[places]] # Mine\r\n"));
}
