//! Sources by address, from a server on loopback.

use std::io::{BufRead, BufReader, Write};
use std::net::TcpListener;
use std::sync::mpsc::{Sender, channel};

use marchland_map::sha256;

use crate::desk::Desk;

const ISLE: &str = r#"{"type":"Polygon","coordinates":[[[10,40],[12,40],[12,42],[10,42],[10,40]]]}"#;

/// The address of a server, and the means to queue its answers. With none queued, it has no such file.
fn serve() -> (String, Sender<String>) {
    let (listener, (answers, queue)) = (TcpListener::bind("127.0.0.1:0").unwrap(), channel::<String>());
    let url = format!("http://{}/isle", listener.local_addr().unwrap());
    std::thread::spawn(move || {
        for mut stream in listener.incoming().flatten() {
            BufReader::new(&stream).lines().map_while(Result::ok).find(String::is_empty);
            _ = stream.write_all(queue.try_recv().unwrap_or_else(|_| answer("404 Not Found", 0, "")).as_bytes());
        }
    });
    (url, answers)
}

fn answer(status: &str, length: usize, body: &str) -> String {
    format!("HTTP/1.1 {status}\r\nContent-Length: {length}\r\nConnection: close\r\n\r\n{body}")
}

fn whole(body: &str) -> String {
    answer("200 OK", body.len(), body)
}

fn desk_for(url: &str, pin: &str) -> Desk {
    let desk = Desk::new();
    desk.write("map.toml", format!("format = 1\ncut = {{ method = \"grow\", land = 5 }}\ngrid.width = 64\n[sources.land]\nurl = \"{url}\"\nlicence = \"own\"\n{pin}"));
    desk
}

#[test]
fn a_download_is_retried_kept_and_not_made_again() {
    let (url, answers) = serve();
    let desk = desk_for(&url, &format!("sha256 = \"{}\"", sha256(ISLE.as_bytes())));
    assert!(desk.ok(&["sources", "map.toml"]).contains("missing"));
    for reply in [answer("503 Busy", 0, ""), answer("200 OK", ISLE.len(), &ISLE[..20]), whole(ISLE)] {
        answers.send(reply).unwrap();
    }
    desk.ok(&["build", "map.toml"]);
    desk.ok(&["build", "map.toml", "--offline"]);
    assert!(desk.ok(&["sources", "map.toml"]).contains("at hand"));
    assert_eq!(desk.digests("cache/downloads").into_keys().collect::<Vec<_>>(), [sha256(ISLE.as_bytes())]);

    desk.write(&format!("cache/downloads/{}", sha256(ISLE.as_bytes())), "damaged");
    assert!(desk.refused(&["build", "map.toml", "--offline"]).contains(&url));
    desk.write("offered/any name", ISLE).ok(&["build", "map.toml", "--offline", "--data", "offered"]);
}

#[test]
fn a_first_download_pins_its_file_and_a_changed_one_is_refused() {
    let (url, answers) = serve();
    let desk = desk_for(&url, "");
    answers.send(whole(ISLE)).unwrap();
    desk.ok(&["sources", "map.toml", "--download"]);
    assert!(desk.read("map.lock").contains(&sha256(ISLE.as_bytes())));

    std::fs::remove_dir_all(desk.path("cache")).unwrap();
    answers.send(whole("other")).unwrap();
    let stderr = desk.refused(&["build", "map.toml"]);
    assert!(stderr.contains(&sha256(ISLE.as_bytes())) && stderr.contains(&sha256(b"other")), "{stderr}");
    assert!(desk.digests("cache/downloads").is_empty());
    assert!(desk.refused(&["build", "map.toml"]).contains("404"));
}

#[test]
fn a_large_download_needs_consent() {
    let (url, answers) = serve();
    answers.send(answer("200 OK", 2_000_000_000, "")).unwrap();
    assert!(desk_for(&url, "").refused(&["build", "map.toml"]).contains("2.0 GB"));
    let desk = desk_for(&url, "bytes = 18500000000");
    assert!(desk.refused(&["build", "map.toml"]).contains("--yes"));
    answers.send(whole(ISLE)).unwrap();
    desk.ok(&["build", "map.toml", "--yes"]);
}
