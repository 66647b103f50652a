//! An output file that a killed run can go on with.
//!
//! Until the run is complete, `FILE.resume` says how many bytes of `FILE` are final and which games
//! they cover. It is replaced atomically, and only after those bytes are on the disk.

use std::{
    fs::{self, File, TryLockError},
    io::{self, BufRead, BufReader, Read, Seek, SeekFrom, Write},
    path::{Path, PathBuf},
    time::{Duration, Instant},
};

use keymove_formats::diagram::TextStyle;
use same_file::Handle;
use serde::{Deserialize, Serialize};
use thiserror::Error;

use super::{Criteria, Inputs, Mark, Mined, Shard, Writer};

const CHECKPOINT_FORMAT: u32 = 1;
/// A kill costs about this much work.
const CHECKPOINT_INTERVAL: Duration = Duration::from_secs(1);

/// Why puzzles cannot be written to a file.
#[derive(Debug, Error)]
pub enum FileError {
    /// It exists, and is no unfinished run.
    #[error("it exists already")]
    Exists,
    /// It is an unfinished run, but not this one.
    #[error("it holds an unfinished run that cannot be resumed, as {0}")]
    Changed(&'static str),
    /// It is being read.
    #[error("it is one of the inputs")]
    IsInput,
    /// It is locked.
    #[error("another run is writing to it")]
    Busy,
    /// The system refused.
    #[error(transparent)]
    Io(#[from] io::Error),
}

#[derive(Serialize, Deserialize)]
struct Checkpoint {
    format: u32,
    inputs: Vec<(String, Option<u64>)>,
    shard: Shard,
    criteria: Criteria,
    mark: Mark,
    /// The length and checksum of the output up to the mark.
    bytes: u64,
    checksum: u32,
    writer: Writer,
}

impl Checkpoint {
    fn extend(&mut self, written: &[u8]) {
        let mut hasher = crc32fast::Hasher::new_with_initial(self.checksum);
        hasher.update(written);
        self.checksum = hasher.finalize();
        self.bytes += written.len() as u64;
    }

    /// The saved state of this same run, if the output and the inputs are still what they were.
    fn resume(mut self, saved: &[u8], file: &File, inputs: &mut Inputs) -> Result<Self, FileError> {
        let saved = serde_json::from_slice(saved).ok();
        let saved: Checkpoint = saved
            .filter(|saved: &Checkpoint| saved.format == CHECKPOINT_FORMAT)
            .ok_or(FileError::Changed("its .resume file cannot be read"))?;
        let options = |run: &Checkpoint| {
            let Writer { format, limit, .. } = run.writer;
            (run.shard, run.criteria.clone(), format, limit)
        };
        if options(&saved) != options(&self) {
            return Err(FileError::Changed("the options differ"));
        }
        let mut kept = BufReader::new(file.take(saved.bytes));
        while let chunk @ [_, ..] = kept.fill_buf()? {
            let length = chunk.len();
            self.extend(chunk);
            kept.consume(length);
        }
        if (self.bytes, self.checksum) != (saved.bytes, saved.checksum) {
            return Err(FileError::Changed("it has been edited since"));
        }
        if saved.inputs != self.inputs || !inputs.skip_to(saved.mark) {
            return Err(FileError::Changed("the games differ"));
        }
        Ok(saved)
    }
}

/// A file of puzzles in the making. Dropping it unfinished leaves a run that can be resumed.
pub struct PuzzleFile {
    file: File,
    checkpoint_path: PathBuf,
    state: Checkpoint,
    saved_at: Instant,
}

impl PuzzleFile {
    /// Creates the file, or resumes this same run in it and moves `inputs` past the games that are
    /// done. Any other existing file is refused unless `replace` is set, and an input always is.
    pub fn open(
        path: &Path,
        inputs: &mut Inputs,
        criteria: &Criteria,
        writer: Writer,
        replace: bool,
    ) -> Result<PuzzleFile, FileError> {
        let checkpoint_path = path.with_added_extension("resume");
        let mut state = Checkpoint {
            format: CHECKPOINT_FORMAT,
            inputs: inputs.listing.clone(),
            shard: inputs.shard,
            criteria: criteria.clone(),
            mark: Mark::default(),
            bytes: 0,
            checksum: 0,
            writer,
        };
        if is_among(path, inputs) {
            return Err(FileError::IsInput);
        }
        // An empty file has nothing to lose, and is what a kill leaves just after it is created.
        let is_taken = !replace && fs::metadata(path).is_ok_and(|found| found.len() > 0);
        if is_taken && !checkpoint_path.exists() {
            return Err(FileError::Exists);
        }
        let mut options = File::options();
        let file = options.read(true).write(true).create(true).open(path)?;
        // Some network file systems have no locks, which is no reason to refuse them.
        if let Err(TryLockError::WouldBlock) = file.try_lock() {
            return Err(FileError::Busy);
        }
        if is_taken {
            state = state.resume(&fs::read(&checkpoint_path)?, &file, inputs)?;
        }
        let mut this = PuzzleFile {
            file,
            checkpoint_path,
            state,
            saved_at: Instant::now(),
        };
        this.cut_back()?;
        this.save()?;
        if this.state.bytes == 0 {
            this.append(this.state.writer.opening())?;
        }
        Ok(this)
    }

    /// What has been written, in this run and in those that it resumes.
    pub fn writer(&self) -> &Writer {
        &self.state.writer
    }

    /// Writes the puzzles of the next game. After an error, drop the file.
    pub fn add(&mut self, mined: &Mined) -> io::Result<()> {
        let had_none = self.writer().tally().puzzles == 0;
        let text = self.state.writer.add(mined, TextStyle::ASCII);
        self.append(&text)?;
        self.state.mark = mined.mark;
        // From the first puzzle on, the checksum tells this file from one put in its place.
        if had_none && !text.is_empty() || self.saved_at.elapsed() >= CHECKPOINT_INTERVAL {
            self.save()?;
        }
        Ok(())
    }

    /// Ends the document. Unless the run `is_complete`, it can still be resumed.
    pub fn finish(mut self, is_complete: bool) -> io::Result<()> {
        self.save()?;
        self.append(&self.state.writer.ending())?;
        self.file.sync_data()?;
        if is_complete {
            fs::remove_file(&self.checkpoint_path)?;
        }
        Ok(())
    }

    fn append(&mut self, text: &str) -> io::Result<()> {
        if let Err(error) = self.file.write_all(text.as_bytes()) {
            // Half a puzzle is better gone, but a resumed run would remove it too.
            let _ = self.cut_back();
            return Err(error);
        }
        self.state.extend(text.as_bytes());
        Ok(())
    }

    fn cut_back(&mut self) -> io::Result<()> {
        self.file.set_len(self.state.bytes)?;
        self.file.seek(SeekFrom::End(0)).map(drop)
    }

    fn save(&mut self) -> io::Result<()> {
        self.file.sync_data()?;
        // Unlike a `WholeFile`'s, this name is fixed, so that a resumed run clears what a kill left.
        let draft_path = self.checkpoint_path.with_added_extension("new");
        let mut draft = File::create(&draft_path)?;
        draft.write_all(&serde_json::to_vec(&self.state)?)?;
        draft.sync_data()?;
        fs::rename(draft_path, &self.checkpoint_path)?;
        self.saved_at = Instant::now();
        Ok(())
    }
}

/// Whether a file is one of the inputs, under any name.
fn is_among(path: &Path, inputs: &Inputs) -> bool {
    let Ok(output) = Handle::from_path(path) else {
        return false;
    };
    inputs.listing.iter().any(|(name, size)| {
        let input = match size {
            Some(_) => Handle::from_path(name),
            None if name == "-" => Handle::stdin(),
            None => return false,
        };
        input.is_ok_and(|input| input == output)
    })
}
