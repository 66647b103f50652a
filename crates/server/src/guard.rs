//! Keeps other web sites out, and keeps the page from loading or running anything but itself.

use axum::{
    extract::Request,
    http::{HeaderMap, HeaderValue, StatusCode, header},
    middleware::Next,
    response::{IntoResponse, Response},
};

use crate::failure::Failure;

const LOOPBACK_NAMES: [&str; 3] = ["127.0.0.1", "localhost", "[::1]"];

const HEADERS: [(&str, &str); 5] = [
    // The hash admits the one style attribute that chessground writes: "color-scheme:light only".
    (
        "content-security-policy",
        "default-src 'self'; img-src 'self' data:; base-uri 'none'; form-action 'none'; \
         frame-ancestors 'none'; style-src-attr 'unsafe-hashes' \
         'sha256-SyXRxMCl6H7Kgy9uTmu1UZqVBsRmMBF4sHRiTO3FQc0='",
    ),
    ("x-content-type-options", "nosniff"),
    ("cross-origin-resource-policy", "same-origin"),
    // "no-referrer" would have some browsers send "Origin: null" with the page's own requests.
    ("referrer-policy", "same-origin"),
    ("cache-control", "no-store"),
];

pub async fn guard(request: Request, next: Next) -> Response {
    let is_job = request.uri().path().starts_with("/api");
    let mut response = match refusal(request.headers(), is_job) {
        Some(reason) => Failure::new(StatusCode::FORBIDDEN, reason).into_response(),
        None => next.run(request).await,
    };
    for (name, value) in HEADERS {
        let headers = response.headers_mut();
        headers.insert(name, HeaderValue::from_static(value));
    }
    response
}

fn refusal(headers: &HeaderMap, is_job: bool) -> Option<&'static str> {
    let text = |name: &str| Some(headers.get(name)?.to_str().unwrap_or_default());
    // A foreign name that resolves to this machine would make a foreign page same-origin.
    let Some(host) = text(header::HOST.as_str()).filter(|host| is_loopback(host)) else {
        return Some("the Host must be 127.0.0.1 or localhost");
    };
    let is_own = |origin: &str| origin.strip_prefix("http://") == Some(host);
    // Images and links send no Origin, but browsers say where they come from.
    let is_foreign_link = !matches!(text("sec-fetch-site"), None | Some("same-origin" | "none"));
    (!text(header::ORIGIN.as_str()).is_none_or(is_own) || is_job && is_foreign_link)
        .then_some("requests from other web pages are refused")
}

/// Any port will do, so that the server can be reached through an SSH tunnel.
fn is_loopback(host: &str) -> bool {
    let name = match host.rsplit_once(':') {
        Some((name, port)) if port.parse::<u16>().is_ok() => name,
        _ => host,
    };
    let is_name = |known: &&str| known.eq_ignore_ascii_case(name);
    LOOPBACK_NAMES.iter().any(is_name)
}
