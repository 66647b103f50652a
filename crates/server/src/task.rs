//! One job on its thread: what it was asked, what it may use, and the way back to its client.

use std::{
    io::{self, Cursor, Read, Write},
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering::Relaxed},
    },
    task::{Context, Poll},
    time::Duration,
};

use axum::{body::Bytes, http::StatusCode};
use keymove::Limits;
use serde::{Deserialize, Serialize, de::DeserializeOwned};
use serde_json::{Value, json};
use tokio::{runtime::Handle, sync::mpsc};

use crate::{
    App,
    failure::Failure,
    limits,
    queue::{Lane, Ticket},
};

/// Events that a client may leave unread before its job has to wait.
const BACKLOG: usize = 16;
/// An upload is read in pieces this small, so that even a highly compressed one can be stopped.
const UPLOAD_PIECE: usize = 1024;

pub type Outcome = Result<(), Failure>;

pub enum Event {
    /// News that the page may show, and that is dropped if the client is slow.
    News(Value),
    /// The command line's JSON, and what the page shows beside it.
    Answer {
        result: String,
        display: Value,
    },
    /// Part of a download.
    Bytes(Bytes),
    Failed(Failure),
}

/// The client's end of a job. Dropping it, as a closed connection does, stops the job.
pub struct Events {
    receiver: mpsc::Receiver<Event>,
    stop: Arc<AtomicBool>,
}

impl Events {
    pub fn poll(&mut self, context: &mut Context) -> Poll<Option<Event>> {
        self.receiver.poll_recv(context)
    }

    pub async fn next(&mut self) -> Option<Event> {
        self.receiver.recv().await
    }
}

impl Drop for Events {
    fn drop(&mut self) {
        self.stop.store(true, Relaxed);
    }
}

pub(crate) struct Task {
    ticket: Ticket,
    sender: mpsc::Sender<Event>,
    runtime: Handle,
    body: Bytes,
    query: String,
}

impl Task {
    /// Runs `work` on a thread when the lane has room, unless the client has left by then.
    pub fn start(
        ticket: Ticket,
        lane: Lane,
        (body, query): (Bytes, String),
        work: impl FnOnce(&Task) -> Outcome + Send + 'static,
    ) -> Events {
        let (sender, receiver) = mpsc::channel(BACKLOG);
        let stop = Arc::clone(&ticket.stop);
        let task = Task {
            ticket,
            sender: sender.clone(),
            runtime: Handle::current(),
            body,
            query,
        };
        task.tell(json!({ "event": "queued", "job": task.ticket.job }));
        tokio::spawn(async move {
            let turn = tokio::select! {
                turn = task.app().queue.turn_to_run(lane) => turn,
                () = sender.closed() => return,
            };
            task.tell(json!({ "event": "started" }));
            let outcome = tokio::task::spawn_blocking(move || work(&task)).await;
            drop(turn);
            let crash = |cause| Err(Failure::new(StatusCode::INTERNAL_SERVER_ERROR, cause));
            if let Err(failure) = outcome.unwrap_or_else(crash) {
                // No one is left to tell if this fails.
                let _ = sender.send(Event::Failed(failure)).await;
            }
        });
        Events { receiver, stop }
    }

    pub fn app(&self) -> &App {
        &self.ticket.app
    }

    /// The request's JSON body.
    pub fn params<T: DeserializeOwned>(&self) -> Result<T, Failure> {
        serde_json::from_slice(&self.body)
            .map_err(|cause| Failure::bad(format!("the request: {cause}")))
    }

    /// The query of an upload.
    pub fn options<T: DeserializeOwned>(&self) -> Result<T, Failure> {
        serde_urlencoded::from_str(&self.query)
            .map_err(|cause| Failure::bad(format!("the query: {cause}")))
    }

    /// The request's body, which breaks off when the job is stopped.
    pub fn upload(&self) -> impl Read + Send + 'static {
        Upload {
            rest: Cursor::new(self.body.clone()),
            stop: Arc::clone(self.stop()),
        }
    }

    pub fn stop(&self) -> &Arc<AtomicBool> {
        &self.ticket.stop
    }

    pub fn is_stopped(&self) -> bool {
        self.stop().load(Relaxed)
    }

    pub fn is_abandoned(&self) -> bool {
        self.sender.is_closed()
    }

    /// This search's share of the hash memory.
    pub fn megabytes(&self) -> usize {
        (self.app().config.hash / limits::SEARCHES).max(1)
    }

    /// The limits of a search, with the command line's defaults.
    pub fn limits(&self, time: Option<Seconds>, nodes: Option<u64>) -> Limits {
        let default = nodes.map_or(keymove::DEFAULT_TIME, |_| limits::SEARCH_TIME);
        Limits {
            time: Some(time.map_or(default, |time| time.0)),
            nodes,
            threads: self.app().config.threads,
            stop: Some(Arc::clone(self.stop())),
        }
    }

    pub fn progress(&self, result: &impl Serialize, display: Value) {
        self.tell(json!({ "event": "progress", "result": result, "display": display }));
    }

    pub fn answer(&self, result: &impl Serialize, display: Value) -> Outcome {
        let result = serde_json::to_string(result)?;
        Ok(self.send(Event::Answer { result, display })?)
    }

    /// The last progress, which unlike the rest is never dropped.
    pub fn conclude(&self, display: Value) -> Outcome {
        let news = json!({ "event": "progress", "result": null, "display": display });
        Ok(self.send(Event::News(news))?)
    }

    fn tell(&self, news: Value) {
        let _ = self.sender.try_send(Event::News(news));
    }

    fn send(&self, event: Event) -> io::Result<()> {
        let sent = match self.sender.try_send(event) {
            Err(mpsc::error::TrySendError::Full(event)) => {
                let sending = self.sender.send_timeout(event, limits::PATIENCE);
                self.runtime.block_on(sending).is_ok()
            }
            sent => sent.is_ok(),
        };
        sent.ok_or_else(|| io::Error::other("the client stopped reading"))
    }
}

/// A download.
impl Write for &Task {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.send(Event::Bytes(Bytes::copy_from_slice(bytes)))?;
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

struct Upload {
    rest: Cursor<Bytes>,
    stop: Arc<AtomicBool>,
}

impl Read for Upload {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.stop.load(Relaxed) {
            return Err(io::Error::other("stopped"));
        }
        let length = buffer.len().min(UPLOAD_PIECE);
        self.rest.read(&mut buffer[..length])
    }
}

/// A time that a search may be asked to take.
#[derive(Clone, Copy, Deserialize)]
#[serde(try_from = "f64")]
pub struct Seconds(Duration);

impl TryFrom<f64> for Seconds {
    type Error = String;

    fn try_from(seconds: f64) -> Result<Seconds, String> {
        let most = limits::SEARCH_TIME.as_secs_f64();
        (seconds > 0.0 && seconds <= most)
            .then(|| Seconds(Duration::from_secs_f64(seconds)))
            .ok_or_else(|| format!("the time must be above 0 and at most {most} seconds"))
    }
}
