//! The bounds on what requests can cost. `docs/serve.md` states them.

use std::time::Duration;

/// Searches that run at once. They share the hash memory out equally.
pub const SEARCHES: usize = 2;
/// Look-ups that run at once, beside the searches.
pub const LOOK_UPS: usize = 4;
/// Requests that may be running or waiting.
pub const REQUESTS: usize = 64;
/// Uploads that are held in memory at once, for searches and again for look-ups.
pub const UPLOADS: usize = 2;

pub const JSON_BYTES: usize = 64 << 10;
pub const UPLOAD_BYTES: usize = 32 << 20;
/// The records that one paste or file puts on offer.
pub const RECORDS: usize = 500;
/// The puzzles and bad games of one upload.
pub const PUZZLES: u64 = 10_000;
/// The longest that a search may be asked to take.
pub const SEARCH_TIME: Duration = Duration::from_secs(3600);
/// How long a client may take to send its request, or leave the answer unread.
pub const PATIENCE: Duration = Duration::from_secs(60);

/// The latest proofs are kept for browsing, up to this number and this size in all.
pub const PROOFS: usize = 32;
pub const PROOF_BYTES: usize = 144 << 20;
