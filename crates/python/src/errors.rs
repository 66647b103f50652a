//! The library's errors as Python's exceptions.

use std::io;

use anyhow::Error;
use keymove::{
    OutOfMemory,
    formats::{Cause, OpenError},
    mind::memory::NetFileError,
    mine::FileError,
    proof::CreateError,
    study, table,
};
use pyo3::{
    PyErr,
    exceptions::{PyMemoryError, PyValueError},
};

/// `MemoryError` or a kind of `OSError` if the system is at fault, and otherwise `ValueError`.
pub fn exception(error: Error) -> PyErr {
    let message = format!("{error:#}");
    match system_fault(&error) {
        Some(io::ErrorKind::OutOfMemory) => PyMemoryError::new_err(message),
        Some(kind) => io::Error::new(kind, message).into(),
        None => PyValueError::new_err(message),
    }
}

pub fn unknown_job(name: &str) -> PyErr {
    PyValueError::new_err(format!("there is no job called '{name}'"))
}

/// Whether the next record would fail in the same way.
pub fn is_fatal(error: &Error) -> bool {
    system_fault(error) == Some(io::ErrorKind::OutOfMemory)
}

fn system_fault(error: &Error) -> Option<io::ErrorKind> {
    use io::ErrorKind::{AlreadyExists, IsADirectory, NotFound, Other, OutOfMemory as NoMemory};

    if let Some(OpenError { cause, .. }) = error.downcast_ref() {
        return match cause {
            Cause::NotFound => Some(NotFound),
            Cause::Folder => Some(IsADirectory),
            _ => None,
        };
    }
    if let Some(error) = error.downcast_ref() {
        return match error {
            table::Error::Allocation { .. } => Some(NoMemory),
            table::Error::Io { cause, .. } => Some(cause.kind()),
            table::Error::Disk { .. } => Some(Other),
            _ => None,
        };
    }
    if let Some(error) = error.downcast_ref() {
        return match error {
            study::Error::NotFound => Some(NotFound),
            study::Error::Memory(_) => Some(NoMemory),
            study::Error::Io(cause) => Some(cause.kind()),
            study::Error::Busy | study::Error::Storage(_) => Some(Other),
            _ => None,
        };
    }
    if let Some(error) = error.downcast_ref() {
        return match error {
            NetFileError::Read(..) => None,
            NetFileError::WouldOverwrite(_) => Some(AlreadyExists),
            NetFileError::Write(_, cause) => Some(cause.kind()),
        };
    }
    match (error.downcast_ref(), error.downcast_ref()) {
        (Some(FileError::Io(cause)), _) | (_, Some(CreateError::Io(cause))) => Some(cause.kind()),
        (Some(FileError::Exists | FileError::Changed(_)), _) | (_, Some(_)) => Some(AlreadyExists),
        _ if error.is::<OutOfMemory>() => Some(NoMemory),
        _ => error.downcast_ref().map(io::Error::kind),
    }
}
