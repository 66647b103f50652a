//! People's comments and glyphs, on a move or on a position from which a game starts.

use rusqlite::{OptionalExtension, params};
use shakmaty::uci::UciMove;

use crate::error::Result;
use crate::graph::Graph;
use crate::node::Id;

#[derive(Clone, Default)]
pub(crate) struct Note {
    pub glyphs: Vec<u8>,
    pub comment: String,
}

/// What a note on a position has in place of a move.
pub(crate) const NO_MOVE: UciMove = UciMove::Null;

impl Graph {
    pub fn note(&self, id: Id, uci: UciMove) -> Result<Note> {
        let sql = "SELECT glyphs, comment FROM note WHERE position = ?1 AND uci = ?2";
        let note = self
            .db
            .prepare_cached(sql)?
            .query_row(params![id, uci.to_string()], |row| {
                Ok(Note {
                    glyphs: row.get(0)?,
                    comment: row.get(1)?,
                })
            });
        Ok(note.optional()?.unwrap_or_default())
    }

    /// Adds what the note there does not say already.
    pub fn annotate(&self, id: Id, uci: UciMove, new: &Note) -> Result<()> {
        if new.glyphs.is_empty() && new.comment.is_empty() {
            return Ok(());
        }
        let Note {
            mut glyphs,
            mut comment,
        } = self.note(id, uci)?;
        for glyph in &new.glyphs {
            if !glyphs.contains(glyph) {
                glyphs.push(*glyph);
            }
        }
        let says = |whole: &str, part: &str| format!(" {whole} ").contains(&format!(" {part} "));
        if comment.is_empty() || says(&new.comment, &comment) {
            comment.clone_from(&new.comment);
        } else if !new.comment.is_empty() && !says(&comment, &new.comment) {
            comment = format!("{comment} {}", new.comment);
        }
        let row = params![id, uci.to_string(), glyphs, comment];
        self.run("INSERT OR REPLACE INTO note VALUES (?1, ?2, ?3, ?4)", row)
    }
}
