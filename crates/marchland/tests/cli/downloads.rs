//! Sources by address, from a server on loopback.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::sync::mpsc::{Receiver, Sender, channel};

use marchland_package::sha256;

use crate::desk::Desk;

const ISLE: &str = r#"{"type":"Polygon","coordinates":[[[10,40],[12,40],[12,42],[10,42],[10,40]]]}"#;

/// The address of a server, and the means to queue its answers. With none queued, it has no such file.
fn serve() -> (String, Sender<String>) {
    let (url, answers, _) = serve_and_listen(|_| {});
    (url, answers)
}

/// As [`serve`], with the head of each request in lower case. `greet` comes first on each connection.
fn serve_and_listen(greet: fn(&mut TcpStream)) -> (String, Sender<String>, Receiver<String>) {
    let (listener, (answers, queue)) = (TcpListener::bind("127.0.0.1:0").unwrap(), channel::<String>());
    let (url, (heard, requests)) = (format!("http://{}/isle", listener.local_addr().unwrap()), channel());
    std::thread::spawn(move || {
        for mut stream in listener.incoming().flatten() {
            greet(&mut stream);
            let head = BufReader::new(&stream).lines().map_while(Result::ok).take_while(|line| !line.is_empty());
            _ = heard.send(head.collect::<Vec<_>>().join("\n").to_lowercase());
            _ = stream.write_all(queue.try_recv().unwrap_or_else(|_| answer("404 Not Found", 0, "")).as_bytes());
        }
    });
    (url, answers, requests)
}

/// `status` may go on with lines of headers.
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
    assert!(!desk.path("cache/downloads").exists());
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

#[test]
fn what_a_server_sends_in_place_of_the_data_is_not_pinned() {
    let (url, answers) = serve();
    let desk = desk_for(&url, "");
    for (reply, message) in [
        ("<!DOCTYPE html>\n<html><body>Sign in</body></html>", "web page"),
        ("", "empty reply"),
        (r#"{"status":"ERROR","message":"Quota exceeded"}"#, "isle"),
        ("Access denied", "no polygons"),
    ] {
        answers.send(whole(reply)).unwrap();
        let stderr = desk.refused(&["sources", "map.toml", "--download"]);
        assert!(stderr.contains(message) && !desk.path("map.lock").exists(), "{stderr}");
    }
    answers.send(whole(ISLE)).unwrap();
    desk.write("map.lock", "# Mine").ok(&["build", "map.toml"]);
    assert_eq!(desk.read("map.lock"), format!("# Mine\n\"{url}\" = \"{}\"\n", sha256(ISLE.as_bytes())));
}

#[test]
fn a_broken_download_goes_on_in_the_next_run_unless_the_file_has_changed() {
    let rest = format!("206 Partial\r\nContent-Range: bytes 20-{}/{}", ISLE.len() - 1, ISLE.len());
    for (start, reply) in
        [(&ISLE[..20], answer(&rest, ISLE.len() - 20, &ISLE[20..])), ("of another version..", whole(ISLE))]
    {
        let (url, answers, requests) = serve_and_listen(|_| {});
        let desk = desk_for(&url, "");
        answers.send(answer("200 OK\r\nETag: \"v1\"", ISLE.len(), start)).unwrap();
        desk.refused(&["build", "map.toml"]);
        answers.send(reply).unwrap();
        desk.ok(&["build", "map.toml"]);

        let last = requests.try_iter().last().unwrap();
        assert!(last.contains("range: bytes=20-") && last.contains("if-range: \"v1\""), "{last}");
        assert!(desk.read("map.lock").contains(&sha256(ISLE.as_bytes())));
    }
}

#[test]
fn a_server_that_asks_for_a_wait_gets_it_or_is_not_asked_again() {
    let (url, answers, requests) = serve_and_listen(|_| {});
    let desk = desk_for(&url, "");
    let dates = "Date: Mon, 01 Jan 2024 00:00:00 GMT\r\nRetry-After: Mon, 01 Jan 2024 01:00:00 GMT";
    answers.send(answer(&format!("503 Busy\r\n{dates}"), 0, "")).unwrap();
    assert!(desk.refused(&["build", "map.toml"]).contains("in 60 minutes"));
    assert_eq!(requests.try_iter().count(), 1);

    answers.send(answer("429 Slow down\r\nRetry-After: 1", 0, "")).unwrap();
    answers.send(whole(ISLE)).unwrap();
    let run = desk.run(&["build", "map.toml"]);
    assert!(run.status == Some(0) && run.stderr.contains("waiting 1 s"), "{}", run.stderr);
}

#[test]
fn two_sources_at_one_address_are_one_download() {
    let (url, answers, requests) = serve_and_listen(|_| {});
    answers.send(whole(ISLE)).unwrap();
    desk_for(&url, &format!("[sources.glaciers]\nurl = \"{url}\"\nlicence = \"own\"")).ok(&["build", "map.toml"]);
    assert_eq!(requests.try_iter().count(), 1);
}

#[test]
fn an_offered_file_serves_by_its_name_until_there_is_a_pin() {
    let desk = desk_for(&(serve().0 + "%20one.json?version=2"), "");
    let build = ["build", "map.toml", "--offline", "--data", "offered"];
    desk.write("offered/Isle One.json", ISLE).ok(&build);
    assert!(desk.read("map.lock").contains(&sha256(ISLE.as_bytes())));

    desk.write("offered/Isle One.json", ISLE.replace("12", "13"));
    assert!(desk.refused(&build).contains("delete its line in map.lock"));
    desk.write("map.lock", "").ok(&build);
}

#[test]
fn a_socks_proxy_is_used_and_one_that_cannot_be_read_is_refused() {
    // It lets anyone connect to an IPv4 address, and then answers in that server's place.
    let (proxy, answers, _) = serve_and_listen(|stream| {
        let mut greeting = [0; 2];
        stream.read_exact(&mut greeting).unwrap();
        stream.read_exact(&mut vec![0; greeting[1].into()]).unwrap();
        stream.write_all(&[5, 0]).unwrap();
        stream.read_exact(&mut [0; 10]).unwrap();
        stream.write_all(&[5, 0, 0, 1, 0, 0, 0, 0, 0, 0]).unwrap();
    });
    let (url, _, direct) = serve_and_listen(|_| {});
    let desk = desk_for(&url, "");
    let through = |scheme: &str| {
        let mut build = desk.command(&["build", "map.toml"]);
        build.env("ALL_PROXY", proxy.replace("http", scheme).replace("/isle", ""));
        build.env_remove("NO_PROXY").env_remove("no_proxy").output().unwrap()
    };
    assert!(String::from_utf8(through("sock").stderr).unwrap().contains("ALL_PROXY is not a proxy's address"));
    answers.send(whole(ISLE)).unwrap();
    assert!(through("socks5").status.success());
    assert_eq!(direct.try_iter().count(), 0);
}
