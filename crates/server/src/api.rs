//! From HTTP to jobs and back.

use std::{io, sync::Arc};

use axum::{
    Router,
    body::{self, Body, Bytes},
    extract::{Path, Request, State},
    http::{
        HeaderMap, StatusCode,
        header::{ACCEPT, CONTENT_DISPOSITION, CONTENT_TYPE},
    },
    response::{IntoResponse, Response},
    routing::{get, post},
};
use futures_util::{StreamExt, stream};
use serde_json::{Value, json};

use crate::{
    App,
    failure::Failure,
    jobs::{self, Input, Job},
    limits,
    queue::{Lane, Ticket},
    task::{Event, Events, Task},
};

const JSON: &str = "application/json";
const JSON_LINES: &str = "application/x-ndjson";

type Reply = Result<Response, Failure>;

pub fn routes(app: Arc<App>) -> Router {
    Router::new()
        .route("/api/status", get(status))
        .route("/api/stop/{job}", post(stop))
        .route("/api/proofs/{proof}", get(download))
        .route("/api/{*job}", post(run))
        .fallback(async || Failure::not_found("there is no such page"))
        .with_state(app)
}

fn object(value: &Value) -> Response {
    ([(CONTENT_TYPE, JSON)], format!("{value}\n")).into_response()
}

async fn status(State(app): State<Arc<App>>) -> Response {
    let syzygy_men = app
        .config
        .tables
        .syzygy
        .as_ref()
        .map_or(0, |files| files.max_men());
    object(&json!({
        "version": env!("CARGO_PKG_VERSION"),
        "jobs": app.queue.load(),
        "max_upload": limits::UPLOAD_BYTES,
        "max_men": syzygy_men.max(keymove::table::MAX_MEN),
        "study_is_kept": app.config.study.is_some(),
    }))
}

async fn stop(State(app): State<Arc<App>>, Path(job): Path<u32>) -> Response {
    object(&json!({ "stopped": app.queue.stop(job) }))
}

async fn download(State(app): State<Arc<App>>, Path(proof): Path<u32>) -> Reply {
    // A download that is waiting must not keep its proof in memory.
    app.proofs.get(proof)?;
    let write = move |task: &Task| jobs::write_proof(task, proof);
    let mut events = Task::start(Ticket::new(&app)?, Lane::Search, Default::default(), write);
    let pieces = stream::poll_fn(move |context| events.poll(context)).map(|event| match event {
        Event::Bytes(bytes) => Ok(bytes),
        // This breaks the connection, so that part of a proof is not saved as a whole one.
        Event::Failed(failure) => Err(io::Error::other(failure.message)),
        Event::News(_) | Event::Answer { .. } => Ok(Bytes::new()),
    });
    let headers = [
        (CONTENT_TYPE, JSON_LINES),
        (CONTENT_DISPOSITION, "attachment; filename=\"proof.jsonl\""),
    ];
    Ok((headers, Body::from_stream(pieces)).into_response())
}

async fn run(State(app): State<Arc<App>>, Path(name): Path<String>, request: Request) -> Reply {
    let job = jobs::named(&name).ok_or_else(|| Failure::not_found("there is no such job"))?;
    let wants_events = wants_events(request.headers());
    let ticket = Ticket::new(&app)?;
    let (upload, max_bytes) = match job.input {
        Input::Json => (None, limits::JSON_BYTES),
        Input::File => (
            Some(app.queue.turn_to_upload(job.lane).await),
            limits::UPLOAD_BYTES,
        ),
    };
    let query = request.uri().query().unwrap_or_default().to_owned();
    let body = receive(request.into_body(), max_bytes).await?;
    let events = Task::start(ticket, job.lane, (body, query), move |task| {
        let _until_done = upload;
        (job.run)(task)
    });
    if wants_events {
        Ok(as_events(events))
    } else {
        as_results(job, events).await
    }
}

fn wants_events(headers: &HeaderMap) -> bool {
    let accepted = headers.get(ACCEPT).and_then(|value| value.to_str().ok());
    accepted.is_some_and(|kinds| kinds.contains(JSON_LINES))
}

async fn receive(body: Body, max_bytes: usize) -> Result<Bytes, Failure> {
    let too_large = || {
        let size = match max_bytes >> 20 {
            0 => format!("{} KB", max_bytes >> 10),
            megabytes => format!("{megabytes} MB"),
        };
        let message =
            format!("the request is larger than {size}; the command line has no such limit");
        Failure::new(StatusCode::PAYLOAD_TOO_LARGE, message)
    };
    let declared = usize::try_from(body::HttpBody::size_hint(&body).lower()).ok();
    let declared = declared.filter(|&bytes| bytes <= max_bytes);
    let mut received = Vec::with_capacity(declared.ok_or_else(too_large)?);
    let mut pieces = body.into_data_stream();
    let reading = async {
        while let Some(piece) = pieces.next().await.transpose()? {
            if received.len() + piece.len() > max_bytes {
                return Err(too_large());
            }
            received.extend_from_slice(&piece);
        }
        Ok(received.into())
    };
    let too_slow = |_| Failure::new(StatusCode::REQUEST_TIMEOUT, "the request came too slowly");
    (tokio::time::timeout(limits::PATIENCE, reading).await).map_err(too_slow)?
}

/// One event a line, as each happens.
fn as_events(mut events: Events) -> Response {
    let line = |event| match event {
        Event::News(news) => format!("{news}\n"),
        Event::Answer { result, display } => {
            format!("{{\"event\":\"result\",\"result\":{result},\"display\":{display}}}\n")
        }
        Event::Failed(failure) => format!(
            "{}\n",
            json!({ "event": "error", "error": failure.message })
        ),
        Event::Bytes(_) => String::new(),
    };
    let lines = stream::poll_fn(move |context| events.poll(context)).map(line);
    let body = Body::from_stream(lines.map(Ok::<_, !>));
    ([(CONTENT_TYPE, JSON_LINES)], body).into_response()
}

/// What the command line prints under `--json`.
async fn as_results(job: &Job, mut events: Events) -> Reply {
    let mut text = String::new();
    while let Some(event) = events.next().await {
        match event {
            Event::Answer { result, .. } => text.extend([&result, "\n"]),
            Event::Failed(failure) if text.is_empty() => return Err(failure),
            Event::Failed(failure) => text += &format!("{}\n", json!({ "error": failure.message })),
            Event::News(_) | Event::Bytes(_) => {}
        }
    }
    let kind = match job.input {
        Input::Json => JSON,
        Input::File => JSON_LINES,
    };
    Ok(([(CONTENT_TYPE, kind)], text).into_response())
}
