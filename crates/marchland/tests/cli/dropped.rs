//! Starting the program with a path and no command, as a drop does, and with nothing, as a double click does.

use std::fs;
use std::io::{Read, Write};
use std::net::TcpStream;
use std::process::{Child, Command, Stdio};

use marchland_package::Package;
use serde_json::{Value, json};

use crate::desk::{Desk, GLANCE, rectangles};
use crate::modding::{JOIN, isle};

/// Where the browser of these tests notes the address that it is given.
const ADDRESS: &str = "browser/address";

/// A desk with a home, an empty working folder, and a script for a browser.
fn desktop() -> Desk {
    let desk = Desk::new();
    for folder in ["home", "work"] {
        fs::create_dir(desk.path(folder)).unwrap();
    }
    desk.write("browser/open.bat", "@echo %1 >\"%~dp0address\"\r\n");
    desk.write("browser/open.sh", "#!/bin/sh\necho \"$1\" >\"${0%/*}/address\"\n");
    #[cfg(unix)]
    fs::set_permissions(desk.path("browser/open.sh"), std::os::unix::fs::PermissionsExt::from_mode(0o755)).unwrap();
    desk
}

fn dropping(desk: &Desk, names: &[&str]) -> Command {
    let mut command = desk.command(&[]);
    command.args(names.iter().map(|name| desk.path(name)));
    on_the_desktop(desk, command)
}

fn on_the_desktop(desk: &Desk, mut command: Command) -> Command {
    command.current_dir(desk.path("work")).env("MARCHLAND_CACHE", desk.path("cache"));
    command.env("HOME", desk.path("home")).env("USERPROFILE", desk.path("home"));
    command.env("MARCHLAND_BROWSER", desk.path(if cfg!(windows) { "browser/open.bat" } else { "browser/open.sh" }));
    command
}

/// The address that the browser is sent to next.
fn next_address(desk: &Desk, mut has_ended: impl FnMut() -> bool) -> String {
    // Even a program that has ended may have started the browser, which then gets a little longer.
    let mut glances_left = 30_000;
    while glances_left > 0 {
        let line = fs::read_to_string(desk.path(ADDRESS)).unwrap_or_default();
        if line.ends_with('\n') && fs::remove_file(desk.path(ADDRESS)).is_ok() {
            return line.trim().trim_matches('"').to_owned();
        }
        glances_left -= if has_ended() { 30 } else { 1 };
        std::thread::sleep(GLANCE);
    }
    panic!("no browser was opened");
}

/// The viewer's state, once its map is built and written.
fn settled(address: &str) -> Value {
    let host = address.split('/').nth(2).unwrap();
    loop {
        let mut stream = TcpStream::connect(host).unwrap();
        stream.write_all(format!("GET /state.json HTTP/1.0\r\nHost: {host}\r\n\r\n").as_bytes()).unwrap();
        let reply = std::io::read_to_string(stream).unwrap();
        let state: Value = serde_json::from_str(reply.split_once("\r\n\r\n").unwrap().1).unwrap();
        assert!(state["error"].is_null(), "{state}");
        if state["map"].is_string() && state["stage"].is_null() && state["saving"] == false {
            return state;
        }
        std::thread::sleep(GLANCE);
    }
}

struct Viewer {
    process: Child,
    address: String,
}

impl Viewer {
    fn open(desk: &Desk, names: &[&str]) -> Self {
        let process = dropping(desk, names).stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        let mut viewer = Self { process, address: String::new() };
        viewer.address = next_address(desk, || viewer.process.try_wait().unwrap().is_some());
        settled(&viewer.address);
        viewer
    }

    /// Returns what it has said.
    fn close(mut self) -> String {
        self.process.kill().unwrap();
        let mut said = String::new();
        self.process.stdout.take().unwrap().read_to_string(&mut said).unwrap();
        assert!(!said.contains(r"\\?\"), "{said}");
        said.replace('\\', "/")
    }
}

impl Drop for Viewer {
    fn drop(&mut self) {
        _ = self.process.kill();
        _ = self.process.wait();
    }
}

/// The folder of the only project that has been made.
#[track_caller]
fn project(desk: &Desk) -> String {
    let names = desk.names("home/Marchland");
    assert_eq!(names.len(), 1, "{names:?}");
    format!("home/Marchland/{}", names[0])
}

#[test]
fn a_mod_gets_one_recipe_in_the_home_folder_however_it_is_dropped() {
    let desk = desktop();
    isle::eu4(&desk);
    fs::create_dir_all(desk.path("game/mod")).unwrap();
    fs::rename(desk.path("mod"), desk.path("game/mod/Øy 1.2")).unwrap();
    desk.write("game/mod/near.mod", "name=\"Isle\"\r\npath=\"mod/Øy 1.2\"\r\n");
    desk.write("game/mod/moved.MOD", "path=\"Q:/Users/Another/mod/Øy 1.2\"");
    let whole = desk.path("game/mod/Øy 1.2").display().to_string().replace('\\', "/");
    desk.write("game/whole.mod", format!("path=\"{whole}\""));
    let game = || (desk.names("game/mod"), desk.names("game/mod/Øy 1.2"), desk.digests("game/mod/Øy 1.2/map"));
    let before = game();

    let said = Viewer::open(&desk, &["game/mod/Øy 1.2"]).close();
    let [recipe, out] = ["Øy 1.2.toml", "out/Øy 1.2"].map(|name| format!("{}/{name}", project(&desk)));
    assert!(said.contains(&recipe) && said.contains(&out), "{said}");
    let edited = desk.read(&recipe) + JOIN;
    desk.write(&recipe, &edited);
    let mut spellings =
        vec!["game/mod/Øy 1.2/descriptor.mod", "game/mod/near.mod", "game/mod/moved.MOD", "game/whole.mod"];
    spellings.extend(cfg!(windows).then_some("GAME/mod/øY 1.2"));
    for name in spellings {
        assert!(Viewer::open(&desk, &[name]).close().contains(&recipe), "{name}");
    }
    assert_eq!(desk.read(&recipe), edited);
    assert_eq!(Package::open(desk.path(&out)).unwrap().map.locations.len(), 4);
    assert!(game() == before && desk.names("work").is_empty());
}

#[test]
fn images_of_one_name_and_shapes_each_get_a_recipe_and_nothing_is_put_beside_them() {
    let desk = desktop();
    let shire = |number: u8| {
        let west = 20.0 * f64::from(number);
        (json!({ "name": format!("Shire {number}") }), [west, 0.0, west + 20.0, 100.0])
    };
    let shires: Vec<_> = (0..12).map(shire).collect();
    desk.paint_isle("old")
        .paint_isle("new")
        .write("new/shires.geojson", rectangles(&shires))
        .write("new/notes.csv", "");
    for names in [&["old/isle.png"][..], &["new/notes.csv", "new/isle.png"], &["new/shires.geojson"]] {
        assert!(Viewer::open(&desk, names).address.contains("token"));
    }
    assert_eq!(desk.names("home/Marchland").len(), 3);
    assert_eq!(desk.names("new"), ["isle.png", "map.toml", "notes.csv", "shires.geojson"]);
}

#[test]
fn a_recipe_is_built_beside_itself_and_its_package_is_only_shown() {
    let desk = desktop();
    desk.paint_isle("art");
    for name in ["art/map.toml", "art"] {
        assert!(Viewer::open(&desk, &[name]).close().contains("art/out/map"));
    }
    let package = desk.digests("art/out/map");
    for name in ["art/out/map", "art/out/map/map.json"] {
        assert!(!Viewer::open(&desk, &[name]).address.contains("token"));
    }
    assert_eq!(desk.digests("art/out/map"), package);
    assert!(desk.names("home").is_empty() && desk.names("work").is_empty());
}

/// Windows keeps who may write in a folder in a list that Wine does not heed.
#[cfg(unix)]
#[test]
fn a_recipe_in_a_read_only_folder_is_built_in_the_home_folder() {
    let desk = desktop();
    let set_mode = |mode| fs::set_permissions(desk.path("art"), std::os::unix::fs::PermissionsExt::from_mode(mode));
    desk.paint_isle("art");
    set_mode(0o555).unwrap();
    let said = Viewer::open(&desk, &["art/map.toml"]).close();
    set_mode(0o755).unwrap();
    assert!(said.contains(&project(&desk)), "{said}");
    desk.ok(&["check", &format!("{}/out/map", project(&desk))]);
    assert_eq!(desk.names("art"), ["isle.png", "map.toml"]);
}

#[test]
fn a_second_drop_goes_to_the_viewer_that_is_still_open() {
    let desk = desktop();
    let first = Viewer::open(desk.paint_isle("art"), &["art/isle.png"]);
    let mut second = Viewer::open(&desk, &["art/isle.png"]);
    assert_eq!(second.address, first.address);
    assert!(second.process.wait().unwrap().success());
}

#[test]
fn what_cannot_be_opened_is_refused_with_its_cause_and_leaves_nothing() {
    let desk = desktop();
    desk.paint_isle("art").write("art/broken.png", "not an image").write("events/descriptor.mod", "");
    desk.write("zipped.mod", "archive=\"mod/isle.zip\"").write("lost.mod", "path=\"mod/lost\"");
    for (names, cause) in [
        (&["art/broken.png"][..], "broken.png"),
        (&["art/isle.png", "art/map.toml"], "one at a time"),
        (&["art/gone.toml"], "no such file"),
        (&["browser"], "not a mod or a package"),
        (&["events"], "no game's map"),
        (&["zipped.mod"], "unpack it"),
        (&["lost.mod"], "mod/lost"),
    ] {
        let run = dropping(&desk, names).output().unwrap();
        let stderr = String::from_utf8(run.stderr).unwrap();
        assert!(run.status.code() == Some(1) && stderr.contains(cause) && !stderr.contains("Enter"), "{stderr}");
    }
    assert!(desk.names("home").is_empty() && desk.names("work").is_empty());
}

#[test]
fn a_typed_path_that_is_missing_or_has_flags_is_not_taken_for_a_command() {
    let desk = Desk::new();
    desk.paint_isle(".");
    assert!(desk.refused(&["gone.toml"]).contains("no such file"));
    assert!(desk.refused(&["map.toml", "--no-open"]).contains("takes no flags, such as --no-open"));
}

#[test]
fn in_a_script_the_bare_name_gives_help_and_a_slip_gets_a_suggestion() {
    let desk = Desk::new();
    desk.paint_isle(".").write("check/notes.txt", "");
    for (arguments, words) in [
        (&[][..], "Commands:"),
        (&["biuld"], "'build'"),
        (&["biuld", "map.toml"], "'build'"),
        (&["check"], "<PACKAGE>"),
    ] {
        let run = desk.run(arguments);
        assert!(run.status == Some(2) && run.stderr.contains(words), "{}", run.stderr);
    }
}

/// As Explorer starts a program: in a new console, and with no pipes.
#[cfg(windows)]
mod in_a_window {
    use std::time::Duration;

    use winsafe::{HPROCESS, HPROCESSLIST, co};

    use super::*;

    /// How long a window that must stay is watched.
    const STAYING: Duration = Duration::from_secs(2);

    /// With a drive, since `start` takes a path that begins with a slash for a flag.
    fn program() -> String {
        std::path::absolute(env!("CARGO_BIN_EXE_marchland")).unwrap().display().to_string()
    }

    /// The shell that has opened a window, and waits for it to close.
    struct Window(Child);

    impl Window {
        fn open(desk: &Desk, words: &[&str]) -> Self {
            let mut start = on_the_desktop(desk, Command::new("cmd"));
            Self(start.args(["/c", "start", "", "/wait", "/min"]).args(words).spawn().unwrap())
        }

        fn has_closed(&mut self) -> bool {
            self.0.try_wait().unwrap().is_some()
        }
    }

    impl Drop for Window {
        fn drop(&mut self) {
            if !self.has_closed() {
                end_program_under(self.0.id());
            }
            _ = self.0.wait();
        }
    }

    /// Under Wine, there is a `start.exe` between the shell and the program.
    fn end_program_under(parent: u32) {
        let mut snapshot = HPROCESSLIST::CreateToolhelp32Snapshot(co::TH32CS::SNAPPROCESS, None).unwrap();
        let processes = snapshot.iter_processes().map_while(Result::ok);
        for child in processes.filter(|process| process.th32ParentProcessID == parent) {
            let id = child.th32ProcessID;
            match child.szExeFile().as_str() {
                "start.exe" => end_program_under(id),
                "marchland.exe" => {
                    _ = HPROCESS::OpenProcess(co::PROCESS::TERMINATE, false, id).map(|it| it.TerminateProcess(1))
                }
                _ => {}
            }
        }
    }

    #[test]
    fn a_double_click_opens_a_recipe_of_the_world_and_the_next_finds_it_as_it_was_left() {
        let desk = desktop();
        let double_click = || {
            let mut window = Window::open(&desk, &[&program()]);
            (next_address(&desk, || window.has_closed()), window)
        };
        drop(double_click());
        let recipe = "home/Marchland/world/world.toml";
        assert!(desk.read(recipe).contains("extends = \"world\""));

        desk.paint_isle("home/Marchland/world").write(recipe, desk.read("home/Marchland/world/map.toml"));
        let (address, _window) = double_click();
        settled(&address);
        assert_eq!(Package::open(desk.path("home/Marchland/world/out/world")).unwrap().map.manifest.grid.width, 64);
        assert!(desk.names("work").is_empty());
    }

    #[test]
    fn an_error_keeps_the_window_of_a_drop_but_not_that_of_a_command() {
        let desk = desktop();
        desk.write("work/broken.png", "not an image");
        let mut dropped = Window::open(&desk, &[&program(), "broken.png"]);
        Window::open(&desk, &[&program(), "init", "--from", "broken.png"]).0.wait().unwrap();
        std::thread::sleep(STAYING);
        assert!(!dropped.has_closed());
    }

    #[test]
    fn in_a_shell_the_bare_name_gives_help_and_an_error_does_not_wait() {
        let desk = desktop();
        desk.write("work/broken.png", "not an image");
        let lines =
            ["", "broken.png"].map(|words| format!("@\"{}\" {words}\r\n@echo %errorlevel% >>statuses\r\n", program()));
        desk.write("work/run.bat", lines.concat());
        Window::open(&desk, &["cmd", "/c", "run.bat"]).0.wait().unwrap();
        assert_eq!(desk.read("work/statuses").split_whitespace().collect::<Vec<_>>(), ["2", "1"]);
    }
}
