//! What the server refuses. Foreign names appear only in headers; every connection is to the test's server.

use keymove_server::{Config, Server};
use serde_json::json;

use crate::client::{MORPHY, Running};

#[test]
fn it_listens_on_loopback_and_says_when_its_port_is_taken() {
    let server = Running::new();
    assert!(server.address.ip().is_loopback());
    let port = Some(server.address.port());
    let refusal = Server::bind(Config {
        port,
        ..Config::default()
    })
    .err()
    .unwrap();
    assert!(refusal.to_string().starts_with("cannot listen on port"));
}

#[test]
fn a_foreign_host_assert_refused() {
    let server = Running::new();
    let ask = |path: &str, host: &str| {
        server.raw(&format!("GET {path}"), &format!("Host: {host}\r\n"), b"")
    };
    for host in [
        "chess.example",
        "127.0.0.1.example:80",
        "localhost.example",
        "localhost:80@chess.example",
        "",
    ] {
        ask("/", host).assert_refused(403, "Host");
        ask("/api/status", host).assert_refused(403, "Host");
    }
    server.raw("GET /", "", b"").assert_refused(403, "Host");
    for host in ["127.0.0.1:1", "localhost:8080", "LOCALHOST", "[::1]:6464"] {
        assert_eq!(ask("/api/status", host).status, 200);
    }
}

#[test]
fn a_foreign_origin_assert_refused() {
    let server = Running::new();
    let solve = |header: &str| {
        let body = json!({ "fen": MORPHY }).to_string();
        server.send("POST /api/solve", &format!("{header}\r\n"), body)
    };
    let (own, secure) = (
        format!("http://{}", server.address),
        format!("https://{}", server.address),
    );
    for origin in [
        "http://chess.example",
        "null",
        "http://127.0.0.1:1",
        &secure,
    ] {
        solve(&format!("Origin: {origin}")).assert_refused(403, "other web pages");
    }
    solve("Sec-Fetch-Site: cross-site").assert_refused(403, "other web pages");
    solve("Sec-Fetch-Site: same-site").assert_refused(403, "other web pages");
    assert_eq!(solve(&format!("Origin: {own}")).object()["mate"], 2);
    assert_ne!(
        server
            .send("GET /", "Sec-Fetch-Site: cross-site\r\n", "")
            .status,
        403
    );
}

#[test]
fn the_page_may_load_nothing_but_itself() {
    let head = Running::new().send("GET /", "", "").head;
    assert!(head.contains("content-security-policy: default-src 'self';"));
    assert!(head.contains("frame-ancestors 'none'") && !head.contains("access-control-allow"));
}

#[test]
fn no_request_names_a_file() {
    let (server, folder) = (Running::new(), tempfile::tempdir().unwrap());
    let (existing, new) = (folder.path().join("mate.fen"), folder.path().join("new"));
    std::fs::write(&existing, MORPHY).unwrap();
    let path = existing.to_str().unwrap();

    server
        .post("solve", json!({ "fen": path }))
        .assert_refused(400, "");
    server
        .send("POST /api/read", "", path)
        .assert_refused(400, "");
    server
        .send("POST /api/mine", "", path)
        .assert_refused(400, "");
    server
        .send("GET /../Cargo.toml", "", "")
        .assert_refused(404, "no such page");
    server
        .post("solve", json!({ "fen": MORPHY, "proof": new }))
        .assert_refused(400, "boolean");
    server
        .post("study/grow", json!({ "fen": MORPHY, "file": new }))
        .assert_refused(400, "unknown field");
    assert!(!new.exists());
}

#[test]
fn a_large_request_assert_refused_unread() {
    let server = Running::new();
    let declare = |job: &str, bytes: usize| {
        let headers = format!("Host: localhost\r\nContent-Length: {bytes}\r\n");
        server.raw(&format!("POST /api/{job}"), &headers, b"")
    };
    declare("solve", (64 << 10) + 1).assert_refused(413, "larger than 64 KB");
    declare("mine", (32 << 20) + 1).assert_refused(413, "larger than 32 MB");
    declare("read", usize::MAX / 4).assert_refused(413, "larger than 32 MB");
    server.wait_for_jobs(0);
}

#[test]
fn a_large_request_of_no_declared_size_assert_refused() {
    use std::io::Write;
    let server = Running::new();
    let mut stream = std::net::TcpStream::connect(server.address).unwrap();
    let (bytes, headers) = (
        (64 << 10) + 1,
        "Host: localhost\r\nTransfer-Encoding: chunked",
    );
    let chunk = " ".repeat(bytes);
    write!(
        stream,
        "POST /api/solve HTTP/1.1\r\n{headers}\r\n\r\n{bytes:x}\r\n{chunk}"
    )
    .unwrap();
    assert_eq!(crate::client::Reply::on(stream).status, 413);
}

#[test]
fn bad_requests_get_their_reason() {
    let server = Running::new();
    let solve = |params| server.post("solve", params);
    solve(json!({ "fen": "k7/8/1K6/8/8/8/8/R7 w" })).assert_refused(400, "Black is in check");
    solve(json!({ "fen": MORPHY, "time": 1e9 })).assert_refused(400, "at most 3600 seconds");
    solve(json!({ "fen": MORPHY, "mate": 501 })).assert_refused(400, "past the limit");
    solve(json!({})).assert_refused(400, "missing field `fen`");
    server
        .post("line", json!({ "fen": MORPHY, "moves": ["a1a8"] }))
        .assert_refused(400, "1.a1a8 is not a legal move");
    server
        .post("table/probe", json!({ "fen": MORPHY }))
        .assert_refused(400, "--no-tables");
    server
        .post("fork", json!({ "fen": MORPHY, "proof": 1 }))
        .assert_refused(404, "no longer kept");
    server
        .post("resign", json!({}))
        .assert_refused(404, "no such job");
}
