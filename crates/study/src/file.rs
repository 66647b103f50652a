//! The file: its tables, its version, and refusing anything else.

use std::{fs, path::Path, time::Duration};

use rusqlite::{Connection, OpenFlags, config::DbConfig};

use crate::error::{Error, Result};

/// "KMST"
const APPLICATION_ID: i32 = 0x4b4d_5354;
const FORMAT: i32 = 1;
/// How long to wait for another process to finish a transaction.
pub(crate) const LOCK_PATIENCE: Duration = Duration::from_secs(60);

pub(crate) const SCHEMA: &str = "
CREATE TABLE position (
    id INTEGER PRIMARY KEY,
    epd TEXT NOT NULL UNIQUE,
    value INTEGER NOT NULL DEFAULT 0,
    drawn INTEGER NOT NULL DEFAULT 0,
    pin INTEGER,
    rest_value INTEGER,
    rest_line TEXT,
    rest_nodes INTEGER
) STRICT;
CREATE INDEX waiting ON position (id) WHERE rest_nodes = 0;
CREATE TABLE move (
    parent INTEGER NOT NULL,
    uci TEXT NOT NULL,
    child INTEGER NOT NULL,
    visits INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (parent, uci)
) STRICT, WITHOUT ROWID;
CREATE INDEX arrival ON move (child);
CREATE TABLE note (
    position INTEGER NOT NULL,
    uci TEXT NOT NULL,
    glyphs BLOB NOT NULL,
    comment TEXT NOT NULL,
    PRIMARY KEY (position, uci)
) STRICT;
CREATE TABLE start (id INTEGER PRIMARY KEY, position INTEGER NOT NULL UNIQUE, fen TEXT NOT NULL) STRICT;
CREATE TABLE work (id INTEGER PRIMARY KEY, nodes INTEGER NOT NULL) STRICT;
";

/// With a write-ahead log, a commit survives the death of the process without waiting for the disk.
const SETTINGS: &str = "
PRAGMA synchronous = NORMAL;
PRAGMA wal_autocheckpoint = 16000;
PRAGMA cache_size = -65536;
";

/// Opens a study, or if `may_create` makes one where there is no file or an empty one.
pub(crate) fn open(path: &Path, may_create: bool) -> Result<Connection> {
    // SQLite gives other meanings to names such as ":memory:" and "file:x".
    let path = std::path::absolute(path)?;
    let mut flags = OpenFlags::SQLITE_OPEN_READ_WRITE | OpenFlags::SQLITE_OPEN_NO_MUTEX;
    match fs::metadata(&path) {
        Ok(found) if found.is_file() => {}
        Ok(_) => return Err(Error::NotAStudy),
        Err(_) if may_create => flags |= OpenFlags::SQLITE_OPEN_CREATE,
        Err(error) if error.kind() == std::io::ErrorKind::NotFound => return Err(Error::NotFound),
        Err(error) => return Err(error.into()),
    }
    let db = Connection::open_with_flags(&path, flags)?;
    db.busy_timeout(LOCK_PATIENCE)?;
    // Closing would fold a log that is not ours into a file that is not ours.
    let keep_log = |keep| db.set_db_config(DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, keep);
    let mut log = path.clone().into_os_string();
    log.push("-wal");
    keep_log(Path::new(&log).exists())?;

    let number = |name| db.pragma_query_value(None, name, |row| row.get::<_, i32>(0));
    if number("application_id")? == 0 && may_create && fs::metadata(&path)?.len() == 0 {
        db.execute_batch("BEGIN IMMEDIATE")?;
        // Another process may have made it meanwhile.
        if number("schema_version")? == 0 {
            db.execute_batch(SCHEMA)?;
            db.pragma_update(None, "application_id", APPLICATION_ID)?;
            db.pragma_update(None, "user_version", FORMAT)?;
        }
        db.execute_batch("COMMIT")?;
    }
    match (number("application_id")?, number("user_version")?) {
        (APPLICATION_ID, FORMAT) => {}
        (APPLICATION_ID, format @ FORMAT..) => return Err(Error::Newer(format)),
        _ => return Err(Error::NotAStudy),
    }
    keep_log(false)?;
    // This fails only while another process is opening the new file, and that one then sets it.
    let _ = db.pragma_update(None, "journal_mode", "WAL");
    db.execute_batch(SETTINGS)?;
    db.set_prepared_statement_cache_capacity(32);
    Ok(db)
}
