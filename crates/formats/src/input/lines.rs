//! Lines of bytes with bounded memory, ended by LF, CR LF or CR.

use std::{io, ops::Range};

use super::{MAX_RECORD_BYTES, Stream};
use crate::{Cause, ReadError};

const BUFFER_BYTES: usize = 128 << 10;

pub(crate) struct Lines {
    stream: Stream,
    buffer: Vec<u8>,
    /// The part of the buffer that has not been handed out.
    pending: Range<usize>,
    /// The line last handed out.
    current: Range<usize>,
    number: u64,
    repeat_current: bool,
    after_carriage_return: bool,
    /// The rest of a line that was too long is still to be passed over.
    discarding: bool,
    exhausted: bool,
    /// Reported once the whole lines before it have been handed out.
    failure: Option<Cause>,
}

impl Lines {
    pub fn new(stream: Stream) -> Self {
        Self {
            stream,
            buffer: vec![0; BUFFER_BYTES],
            pending: 0..0,
            current: 0..0,
            number: 0,
            repeat_current: false,
            after_carriage_return: false,
            discarding: false,
            exhausted: false,
            failure: None,
        }
    }

    /// The number of the line last handed out, from 1.
    pub fn number(&self) -> u64 {
        self.number
    }

    pub fn current(&self) -> &[u8] {
        &self.buffer[self.current.clone()]
    }

    /// Has the current line handed out again, from this offset on.
    pub fn unread(&mut self, offset: usize) {
        self.current.start += offset;
        self.repeat_current = true;
    }

    /// The next line, without its end. A line that a failure cuts short is not handed out.
    #[inline]
    pub fn next(&mut self) -> Option<Result<&[u8], ReadError>> {
        if std::mem::take(&mut self.repeat_current) {
            return Some(Ok(self.current()));
        }
        let mut searched = 0;
        loop {
            if self.after_carriage_return && !self.pending.is_empty() {
                self.after_carriage_return = false;
                self.pending.start += usize::from(self.buffer[self.pending.start] == b'\n');
            }
            let Range { start, end } = self.pending;
            self.current = start..start;
            let found = memchr::memchr2(b'\n', b'\r', &self.buffer[start + searched..end]);
            if let Some(offset) = found {
                self.current.end = start + searched + offset;
                self.after_carriage_return = self.buffer[self.current.end] == b'\r';
                self.pending.start = self.current.end + 1;
                if !std::mem::take(&mut self.discarding) {
                    break;
                }
                searched = 0;
            } else if self.discarding && start < end {
                self.pending.start = end;
            } else if end - start > MAX_RECORD_BYTES {
                self.discarding = true;
                self.number += 1;
                return Some(Err(Cause::TooLong.at(self.number)));
            } else if !self.exhausted {
                searched = end - start;
                self.fill();
            } else {
                self.pending.start = end;
                if let Some(cause) = self.failure.take() {
                    return Some(Err(cause.at(self.number + 1)));
                }
                if start == end {
                    return None;
                }
                self.current.end = end;
                break;
            }
        }
        self.number += 1;
        Some(Ok(self.current()))
    }

    /// The first of two bytes to occur within `reach` bytes of the current line's start.
    pub fn look_ahead(&mut self, wanted: [u8; 2], reach: usize) -> Option<u8> {
        while !self.exhausted && self.pending.end - self.current.start < reach {
            self.fill();
        }
        let ahead =
            &self.buffer[self.current.start..self.pending.end.min(self.current.start + reach)];
        memchr::memchr2(wanted[0], wanted[1], ahead).map(|offset| ahead[offset])
    }

    /// Reads once, keeping the current line and all after it.
    fn fill(&mut self) {
        if self.pending.end == self.buffer.len() {
            let shift = self.current.start;
            self.buffer.copy_within(shift.., 0);
            self.current = 0..self.current.end - shift;
            self.pending = self.pending.start - shift..self.pending.end - shift;
            self.buffer.resize(
                self.buffer.len().max(self.pending.end + BUFFER_BYTES / 2),
                0,
            );
        }
        match self.stream.read(&mut self.buffer[self.pending.end..]) {
            Ok(0) => self.exhausted = true,
            Ok(count) => self.pending.end += count,
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            Err(error) => {
                self.exhausted = true;
                self.failure = Some(error.into());
            }
        }
    }
}
