//! keymove's board in the browser: one embedded page, and the library's jobs over HTTP on loopback.
//!
//! ```
//! use std::sync::atomic::AtomicBool;
//! use keymove_server::{Config, Server};
//!
//! let server = Server::bind(Config { port: Some(0), ..Config::default() })?;
//! assert!(server.address().ip().is_loopback());
//! let stop = AtomicBool::new(true);
//! server.run(&stop)?;
//! # Ok::<_, anyhow::Error>(())
//! ```

mod api;
mod failure;
mod guard;
mod jobs;
mod limits;
mod page;
mod proofs;
mod queue;
mod task;

use std::{
    io,
    net::{Ipv4Addr, SocketAddr, TcpListener},
    path::PathBuf,
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering::Relaxed},
    },
    time::Duration,
};

use anyhow::{Context, Result};
use axum::{middleware, serve::ListenerExt};
use keymove::{TableSources, study::Study};
use tempfile::TempDir;

pub use crate::page::missing_page;
use crate::{proofs::Proofs, queue::Queue};

/// The port that is tried first when none is given.
pub const DEFAULT_PORT: u16 = 6464;

/// What the prover may need.
const STACK_BYTES: usize = 16 << 20;
const STOP_POLL: Duration = Duration::from_millis(100);
/// How long jobs get to wind up at exit.
const WINDING_UP: Duration = Duration::from_secs(2);

/// Where to listen, and what jobs may use.
#[derive(Clone)]
pub struct Config {
    /// The port, of which 0 is any free one. None is [`DEFAULT_PORT`], or any if that is taken.
    pub port: Option<u16>,
    /// The threads of one search.
    pub threads: usize,
    /// Megabytes for the hash tables of all searches together.
    pub hash: usize,
    /// The endgame tables.
    pub tables: TableSources,
    /// The study's file. Without one, it is kept in a temporary folder.
    pub study: Option<PathBuf>,
}

impl Default for Config {
    fn default() -> Config {
        Config {
            port: None,
            threads: 1,
            hash: 64,
            tables: TableSources::default(),
            study: None,
        }
    }
}

/// What all requests share.
pub(crate) struct App {
    config: Config,
    queue: Queue,
    proofs: Proofs,
    study: PathBuf,
}

/// A server that has its port.
pub struct Server {
    listener: TcpListener,
    address: SocketAddr,
    app: Arc<App>,
    /// Removed when the server is dropped.
    _scratch: TempDir,
}

impl Server {
    /// Takes the port on 127.0.0.1. Connections wait until [`run`](Self::run).
    pub fn bind(config: Config) -> Result<Server> {
        let listen = |port| TcpListener::bind((Ipv4Addr::LOCALHOST, port));
        let listener = match config.port {
            Some(port) => listen(port).with_context(|| format!("cannot listen on port {port}"))?,
            None => (listen(DEFAULT_PORT).or_else(|_| listen(0))).context("cannot listen")?,
        };
        let scratch = TempDir::with_prefix("keymove-").context("cannot make a temporary folder")?;
        if let Some(path) = &config.study {
            Study::open_or_create(path).with_context(|| path.display().to_string())?;
        }
        let study = config.study.clone();
        Ok(Server {
            address: listener.local_addr()?,
            listener,
            app: Arc::new(App {
                study: study.unwrap_or_else(|| scratch.path().join("board.study")),
                config,
                queue: Queue::default(),
                proofs: Proofs::default(),
            }),
            _scratch: scratch,
        })
    }

    /// Where it listens.
    pub fn address(&self) -> SocketAddr {
        self.address
    }

    /// Answers requests until `stop` is raised.
    pub fn run(self, stop: &AtomicBool) -> io::Result<()> {
        let runtime = tokio::runtime::Builder::new_current_thread()
            .enable_all()
            .thread_stack_size(STACK_BYTES)
            .build()?;
        let routes = page::routes()
            .merge(api::routes(self.app))
            .layer(middleware::from_fn(guard::guard));
        self.listener.set_nonblocking(true)?;
        let outcome = runtime.block_on(async {
            // Without this, a short event could wait 40 ms for the one before it to be acknowledged.
            let listener = tokio::net::TcpListener::from_std(self.listener)?
                .tap_io(|stream| drop(stream.set_nodelay(true)));
            let stopped = async {
                while !stop.load(Relaxed) {
                    tokio::time::sleep(STOP_POLL).await;
                }
            };
            tokio::select! {
                served = axum::serve(listener, routes) => served,
                () = stopped => Ok(()),
            }
        });
        // This drops every connection, which stops its job.
        runtime.shutdown_timeout(WINDING_UP);
        outcome
    }
}
