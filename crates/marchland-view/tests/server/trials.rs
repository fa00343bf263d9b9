//! Which edits are saved, which entries are marked, and what leads to a build.

use std::fs;
use std::path::PathBuf;
use std::sync::{Arc, Mutex};
use std::thread;

use marchland_view::{Builder, Failure, News, Problem, Spot};
use serde_json::{Value, json};

use crate::Client;
use crate::patches::drawn;

/// Builds the map in `base.txt`. It fails on `"bad"`, leaves out `"gone"`, and fails on `"frail"` beside a `"rival"`.
struct Judge {
    folder: PathBuf,
    /// The test holds this to keep a build from ending.
    gate: Arc<Mutex<()>>,
}

fn problems(text: &str, word: &str) -> Vec<Problem> {
    let problem = |(line, text): (usize, &str)| {
        let spot = Spot { line, column: text.find(&format!("\"{word}\""))? + 1 };
        Some(Problem { reason: format!("it is {word}"), spot: Some(spot) })
    };
    (1..).zip(text.lines()).filter_map(problem).collect()
}

impl Builder for Judge {
    fn build(&mut self, text: &str, tell: &(dyn Fn(News) + Sync)) -> Result<(), Failure> {
        let base = self.folder.join("base.txt");
        tell(News::Reads(std::slice::from_ref(&base)));
        let mut failures = problems(text, "bad");
        if text.contains("rival") || text.contains("seed = 13") {
            failures.extend(problems(text, "frail"));
        }
        if !failures.is_empty() {
            return Err(Failure { message: "it failed".into(), problems: failures });
        }
        for problem in problems(text, "gone") {
            tell(News::Unmet(&problem));
        }
        let map = fs::read_to_string(base).ok().filter(|map| !map.is_empty()).unwrap_or("ab/ab".into());
        let owner = text.matches("rename").count();
        tell(News::Mapped(&Arc::new(drawn(&format!("{map} a={owner}")))));
        drop(self.gate.lock());
        fs::write(self.folder.join("package"), text).map_err(Failure::new)
    }

    fn has_key(&self, _: &str) -> bool {
        false
    }
}

fn judged(recipe: &str) -> (Client, Arc<Mutex<()>>) {
    let gate = Arc::<Mutex<()>>::default();
    let client = Client::with(recipe, |folder| Judge { folder: folder.into(), gate: gate.clone() });
    client.idle();
    (client, gate)
}

fn rename(name: &str) -> Value {
    json!({ "add": { "tool": "rename", "key": "a", "name": name } })
}

/// Each entry's reason of one kind.
fn marks(state: &Value, kind: &str) -> Value {
    state["recipe"]["entries"].as_array().unwrap().iter().map(|entry| entry[kind].clone()).collect()
}

#[test]
fn an_edit_that_fails_or_is_unmet_leaves_the_file_the_history_the_map_and_the_package() {
    for recipe in ["", "edits = []\n"] {
        let (client, _) = judged(recipe);
        for command in [rename("One"), rename("Two"), json!("undo")] {
            client.send(command).unwrap();
        }
        let (text, before) = (client.recipe(), client.idle());
        for name in ["bad", "gone"] {
            assert_eq!(client.send(rename(name)).unwrap_err(), format!(r#"{{"refusal":"it is {name}"}}"#));
            let after = client.idle();
            for part in ["recipe", "map", "error"] {
                assert_eq!(after[part], before[part], "{part}");
            }
            assert_eq!(client.recipe(), text);
            assert_eq!(fs::read_to_string(client.folder.path().join("package")).unwrap(), text);
        }
    }
}

#[test]
fn a_change_that_breaks_another_entry_is_refused_and_names_it() {
    let recipe = "[[edits]] # Mine\nname = \"frail\"\n";
    let (client, _) = judged(recipe);
    for command in [rename("rival"), json!({ "set": { "seed": 13 } })] {
        assert!(client.send(command).unwrap_err().contains("“Mine” would fail: it is frail"));
        assert_eq!(client.recipe(), recipe);
        assert!(client.idle()["error"].is_null());
    }
}

#[test]
fn an_edit_is_not_blamed_for_another_entry() {
    let (client, _) = judged("[[edits]]\nname = \"gone\"\n");
    client.send(rename("One")).unwrap();
    assert_eq!(marks(&client.idle(), "unmet"), json!(["it is gone", null]));

    client.write_recipe("edits = [{ name = \"good\" }, { name = \"bad\" }]\n");
    client.send(rename("One")).unwrap();
    let state = client.idle();
    assert_eq!(state["error"], "it failed");
    assert_eq!(marks(&state, "failure"), json!([null, "it is bad", null]));

    client.send(json!({ "remove": state["recipe"]["entries"][1] })).unwrap();
    let state = client.idle();
    assert_eq!((&state["error"], marks(&state, "failure")), (&Value::Null, json!([null, null])));
}

#[test]
fn of_edits_that_pile_up_only_the_bad_one_is_refused_and_each_other_is_a_step() {
    for names in [["One", "Two", "Three"], ["One", "bad", "Three"], ["gone", "Two", "Three"]] {
        let (client, gate) = judged("");
        let held = gate.lock();
        client.send(rename("First")).unwrap();
        thread::scope(|scope| {
            for name in names {
                let client = &client;
                scope.spawn(move || assert_eq!(client.send(rename(name)).is_err(), ["bad", "gone"].contains(&name)));
            }
            client.state_when(|state| state["stage"] == "starting");
            // Any number of them may be waiting by now, and the outcome is the same.
            thread::sleep(std::time::Duration::from_millis(100));
            drop(held);
        });
        let good = names.iter().filter(|name| !["bad", "gone"].contains(name)).count();
        for steps in (1..=good + 1).rev() {
            assert_eq!(client.recipe().matches("[[edits]]").count(), steps);
            client.send(json!("undo")).unwrap();
        }
        assert_eq!(client.recipe(), "");
    }
}

#[test]
fn a_change_to_a_file_that_the_build_reads_leads_to_another_and_spares_the_history() {
    let (client, _) = judged("");
    client.send(rename("One")).unwrap();
    for map in ["abc/abc", "abcd/abcd"] {
        let before = client.idle();
        fs::write(client.folder.path().join("base.txt"), map).unwrap();
        assert_eq!(client.state_when(|state| state["map"] != before["map"])["recipe"], before["recipe"]);
    }
}
