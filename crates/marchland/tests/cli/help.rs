//! `--help` and `completions`.

use crate::desk::Desk;

/// The lines under a heading of the help.
fn section<'a>(help: &'a str, heading: &str) -> Vec<&'a str> {
    let lines = help.lines().skip_while(|line| *line != heading).skip(1);
    lines.take_while(|line| line.starts_with("  ")).map(str::trim).collect()
}

fn commands(desk: &Desk) -> Vec<String> {
    let help = desk.ok(&["--help"]);
    let names = section(&help, "Commands:").into_iter().filter_map(|line| line.split(' ').next());
    let names: Vec<_> = names.filter(|name| *name != "help").map(String::from).collect();
    assert!(names.contains(&"build".into()), "{help}");
    names
}

/// The arguments of each example, without its comment or what it is piped to.
fn examples(help: &str) -> Vec<Vec<&str>> {
    let commands = section(help, "Examples:").into_iter().filter_map(|line| line.strip_prefix("marchland "));
    commands.map(|line| line.split(' ').take_while(|word| !["", ">", "|"].contains(word)).collect()).collect()
}

#[test]
fn every_command_has_an_example_of_itself() {
    let desk = Desk::new();
    let mut lacking = commands(&desk);
    lacking.retain(|name| !examples(&desk.ok(&[name, "--help"])).iter().any(|example| example[0] == name));
    assert!(lacking.is_empty(), "{lacking:?}");
}

#[test]
fn examples_use_only_flags_and_values_that_exist() {
    let desk = Desk::new();
    // Arguments are read in order, so a last `--help` has the rest checked and nothing run.
    let is_understood = |example: &[&str]| desk.run(&[example, &["--help"]].concat()).status == Some(0);
    assert!(!is_understood(&["export", "--too", "svg"]) && !is_understood(&["export", "--to", "gif"]));

    let helps = commands(&desk).into_iter().map(|name| desk.ok(&[&name, "--help"]));
    for help in helps.chain([desk.ok(&["--help"])]) {
        examples(&help).iter().for_each(|example| assert!(is_understood(example), "{example:?}"));
    }
}

#[test]
fn each_shell_is_told_of_every_command_and_its_flags() {
    let desk = Desk::new();
    let commands = commands(&desk);
    for shell in ["bash", "elvish", "fish", "powershell", "zsh"] {
        let script = desk.ok(&["completions", shell]);
        for word in commands.iter().map(String::as_str).chain(["no-open", "max-path-bytes"]) {
            assert!(script.contains(word), "{shell} lacks {word}");
        }
    }
    assert_eq!(desk.run(&["completions", "cmd"]).status, Some(2));
}

#[cfg(target_os = "linux")]
#[test]
fn bash_completes_a_target() {
    let desk = Desk::new();
    desk.write("marchland.bash", desk.ok(&["completions", "bash"]));
    let script = "source ./marchland.bash; COMP_WORDS=(marchland export --to g); COMP_CWORD=3; \
                  _marchland marchland g --to; echo \"${COMPREPLY[@]}\"";
    let run = std::process::Command::new("bash").args(["-c", script]).current_dir(desk.path("")).output().unwrap();
    assert_eq!(String::from_utf8(run.stdout).unwrap(), "geojson gltf godot\n");
}
