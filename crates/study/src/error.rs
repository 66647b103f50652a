//! What can go wrong with a study.

use rusqlite::ErrorCode;

/// Why a study cannot be opened, read or changed. What was committed before is kept.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message documents its variant")]
pub enum Error {
    #[error("no such file")]
    NotFound,
    #[error("this is not a keymove study")]
    NotAStudy,
    #[error("this study has format {0}, which needs a newer keymove")]
    Newer(i32),
    #[error("the study has no positions yet")]
    Empty,
    #[error("the study does not hold the position {0}")]
    Unknown(String),
    #[error("the study is damaged: {0}")]
    Damaged(String),
    #[error("another program is keeping the study locked")]
    Busy,
    #[error("a study cannot be merged with itself")]
    SameStudy,
    #[error("a pinned score must be within {} centipawns of zero", crate::MAX_PIN)]
    PinTooLarge,
    #[error("the engine {program} failed: {cause}")]
    Engine { program: String, cause: String },
    #[error(transparent)]
    Memory(#[from] keymove_engine::OutOfMemory),
    #[error(transparent)]
    Io(#[from] std::io::Error),
    #[error("{0}")]
    Storage(String),
}

pub(crate) type Result<T> = std::result::Result<T, Error>;

impl From<rusqlite::Error> for Error {
    fn from(error: rusqlite::Error) -> Error {
        match error.sqlite_error_code() {
            Some(ErrorCode::NotADatabase) => Error::NotAStudy,
            Some(ErrorCode::DatabaseBusy) => Error::Busy,
            // Without a code, a row is missing or holds something of the wrong type.
            Some(ErrorCode::DatabaseCorrupt) | None => Error::Damaged(error.to_string()),
            Some(_) => Error::Storage(error.to_string()),
        }
    }
}
