//! The server over real connections. The page's tests are in `page/tests`.

mod client;
mod guards;
mod jobs;
mod queue;
