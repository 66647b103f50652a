//! A server of the test's own, and just enough HTTP to talk to it.

use std::{
    io::{BufRead, BufReader, Read, Write},
    net::{SocketAddr, TcpStream},
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering::Relaxed},
    },
    thread::{self, JoinHandle},
    time::Duration,
};

use keymove_server::{Config, Server};
use serde_json::Value;

/// Mate in two by Ra6.
pub const MORPHY: &str = "kbK5/pp6/1P6/8/8/8/8/R7 w";
/// No search settles this.
pub const START: &str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq -";
pub const EVENTS: &str = "Accept: application/x-ndjson\r\n";

pub struct Running {
    pub address: SocketAddr,
    stop: Arc<AtomicBool>,
    thread: Option<JoinHandle<()>>,
}

impl Running {
    pub fn new() -> Running {
        Running::with(Config::default())
    }

    pub fn with(config: Config) -> Running {
        let port = Some(0);
        let server = Server::bind(Config { port, ..config }).unwrap();
        let (address, stop) = (server.address(), Arc::<AtomicBool>::default());
        let flag = Arc::clone(&stop);
        Running {
            address,
            stop,
            thread: Some(thread::spawn(move || server.run(&flag).unwrap())),
        }
    }

    /// Sends a request as it is, and reads the answer's head. HTTP/1.0 has no chunks to undo.
    pub fn raw(&self, target: &str, headers: &str, body: &[u8]) -> Reply {
        let mut stream = TcpStream::connect(self.address).unwrap();
        let head = format!("{target} HTTP/1.0\r\n{headers}\r\n");
        stream.write_all(&[head.as_bytes(), body].concat()).unwrap();
        Reply::on(stream)
    }

    pub fn send(&self, target: &str, headers: &str, body: impl AsRef<[u8]>) -> Reply {
        let (host, length) = (self.address, body.as_ref().len());
        let headers = format!("Host: {host}\r\nContent-Length: {length}\r\n{headers}");
        self.raw(target, &headers, body.as_ref())
    }

    pub fn post(&self, job: &str, params: Value) -> Reply {
        self.send(&format!("POST /api/{job}"), "", params.to_string())
    }

    pub fn events(&self, job: &str, params: Value) -> Reply {
        self.send(&format!("POST /api/{job}"), EVENTS, params.to_string())
    }

    pub fn wait_for_jobs(&self, jobs: usize) {
        while self.send("GET /api/status", "", "").object()["jobs"] != jobs {
            thread::sleep(Duration::from_millis(10));
        }
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        self.stop.store(true, Relaxed);
        self.thread.take().map(JoinHandle::join);
    }
}

pub struct Reply {
    pub status: u16,
    pub head: String,
    body: BufReader<TcpStream>,
}

impl Reply {
    pub fn on(stream: TcpStream) -> Reply {
        let (mut body, mut head) = (BufReader::new(stream), String::new());
        while body.read_line(&mut head).unwrap() > 2 {}
        let status = head.split(' ').nth(1).unwrap().parse().unwrap();
        Reply { status, head, body }
    }

    pub fn text(mut self) -> String {
        let mut text = String::new();
        self.body.read_to_string(&mut text).unwrap();
        text
    }

    #[track_caller]
    pub fn objects(self) -> Vec<Value> {
        let (status, text) = (self.status, self.text());
        assert_eq!(status, 200, "{text}");
        let parse = |line| serde_json::from_str(line).unwrap();
        text.lines().map(parse).collect()
    }

    #[track_caller]
    pub fn object(self) -> Value {
        let [object] = self.objects().try_into().unwrap();
        object
    }

    /// Reads on to the next event of a kind.
    #[track_caller]
    pub fn until(&mut self, kind: &str) -> Value {
        let parse =
            |line: std::io::Result<String>| serde_json::from_str::<Value>(&line.unwrap()).unwrap();
        let mut events = self.body.by_ref().lines().map(parse);
        let event = events
            .find(|event| event["event"] == kind || event["event"] == "error")
            .unwrap();
        assert_eq!(event["event"], kind, "{event}");
        event
    }

    #[track_caller]
    pub fn assert_refused(self, status: u16, reason: &str) {
        let (actual, text) = (self.status, self.text());
        let error: Value = serde_json::from_str(&text).unwrap();
        let message = error["error"].as_str().unwrap();
        assert!(
            actual == status && message.contains(reason),
            "{actual} {text}"
        );
    }
}
