//! Stopping, abandoning and waiting. Each search here would otherwise run for an hour.

use serde_json::{Value, json};

use crate::client::{MORPHY, Reply, Running, START};

fn endless(server: &Running, job: &str) -> (Reply, Value) {
    let mut params = json!({ "fen": START, "time": 3600 });
    if job == "problem" {
        params["mate"] = 100.into();
    }
    let mut reply = server.events(job, params);
    let number = reply.until("queued")["job"].clone();
    (reply, number)
}

#[test]
fn a_stopped_job_gives_what_it_knows() {
    let server = Running::new();
    let (mut search, job) = endless(&server, "solve");
    assert_eq!(search.until("progress")["result"]["result"], "unknown");
    let stop = || server.post(&format!("stop/{job}"), Value::Null).object()["stopped"].clone();
    assert_eq!(stop(), true);
    assert_eq!(search.until("result")["result"]["result"], "unknown");
    server.wait_for_jobs(0);
    assert_eq!(stop(), false);
}

#[test]
fn an_abandoned_job_ends() {
    let server = Running::new();
    for job in ["solve", "problem", "study/grow"] {
        endless(&server, job).0.until("started");
        server.wait_for_jobs(0);
    }
}

#[test]
fn a_job_without_events_ends_when_its_client_leaves() {
    use std::io::Write;
    let server = Running::new();
    let body = json!({ "fen": START, "time": 3600 }).to_string();
    let mut stream = std::net::TcpStream::connect(server.address).unwrap();
    let headers = format!("Host: localhost\r\nContent-Length: {}", body.len());
    write!(
        stream,
        "POST /api/solve HTTP/1.1\r\n{headers}\r\n\r\n{body}"
    )
    .unwrap();
    server.wait_for_jobs(1);
    drop(stream);
    server.wait_for_jobs(0);
}

#[test]
fn searches_wait_their_turn_and_the_board_does_not() {
    let server = Running::new();
    let mut searches = Vec::new();
    for _ in 0..2 {
        searches.push(endless(&server, "solve").0);
        searches.last_mut().unwrap().until("started");
    }
    let mut mate = server.events("solve", json!({ "fen": MORPHY }));
    assert_eq!(server.post("line", json!({ "fen": START })).status, 200);
    server.wait_for_jobs(3);

    searches.extend((3..64).map(|_| endless(&server, "solve").0));
    server
        .post("solve", json!({ "fen": MORPHY }))
        .assert_refused(503, "64 requests");
    drop(searches);
    assert_eq!(mate.until("result")["result"]["key"], "a1a6");
    server.wait_for_jobs(0);
}
