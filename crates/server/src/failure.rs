//! Why a request has no answer.

use std::fmt::Display;

use axum::{
    http::{StatusCode, header::CONTENT_TYPE},
    response::{IntoResponse, Response},
};
use serde_json::json;

#[derive(Debug)]
pub struct Failure {
    pub status: StatusCode,
    pub message: String,
}

impl Failure {
    pub fn new(status: StatusCode, message: impl Display) -> Failure {
        Failure {
            status,
            message: message.to_string(),
        }
    }

    pub fn bad(message: impl Display) -> Failure {
        Failure::new(StatusCode::BAD_REQUEST, message)
    }

    pub fn not_found(message: impl Display) -> Failure {
        Failure::new(StatusCode::NOT_FOUND, message)
    }
}

/// The library's errors are about what it was asked.
impl<E: std::error::Error> From<E> for Failure {
    fn from(error: E) -> Failure {
        Failure::bad(error)
    }
}

impl IntoResponse for Failure {
    fn into_response(self) -> Response {
        let body = format!("{}\n", json!({ "error": self.message }));
        (self.status, [(CONTENT_TYPE, "application/json")], body).into_response()
    }
}
