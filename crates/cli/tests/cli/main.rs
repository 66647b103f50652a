//! The `keymove` binary, run as users run it. One module a topic; `run` holds what they share.

mod analyse;
mod docs;
mod explain;
mod inputs;
mod mind_memory;
mod mind_search;
mod mine;
#[cfg(unix)]
mod mine_resume;
mod mobility;
mod perft;
mod problem;
#[cfg(unix)]
mod process;
mod proofs;
mod run;
mod solve;
mod study;
mod table;
mod tempo;
mod text;
mod uci;
