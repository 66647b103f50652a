//! The page, as `build.rs` bundled it.

use axum::{
    Router,
    http::{StatusCode, header::CONTENT_TYPE},
    routing::get,
};

const FILES: [(&str, &str, &str); 4] = [
    (
        "/",
        "text/html; charset=utf-8",
        include_str!("../page/src/index.html"),
    ),
    (
        "/icon.svg",
        "image/svg+xml",
        include_str!("../page/src/icon.svg"),
    ),
    (
        "/main.js",
        "text/javascript; charset=utf-8",
        include_str!(concat!(env!("OUT_DIR"), "/dist/main.js")),
    ),
    (
        "/main.css",
        "text/css; charset=utf-8",
        include_str!(concat!(env!("OUT_DIR"), "/dist/main.css")),
    ),
];

/// What is missing and how to get it, if this build has no page.
pub fn missing_page() -> Option<String> {
    option_env!("KEYMOVE_PAGE_FAULT").map(|fault| {
        format!(
            "this build has no page, only the HTTP interface, because {fault}. Install Node.js 26 \
             or later with npm, then install keymove again (in a clone, first run \
             `cargo clean --release -p keymove-server`)."
        )
    })
}

pub fn routes() -> Router {
    if let Some(fault) = missing_page() {
        return Router::new().route("/", get((StatusCode::SERVICE_UNAVAILABLE, fault)));
    }
    let add = |routes: Router, (path, kind, text)| {
        routes.route(path, get(([(CONTENT_TYPE, kind)], text)))
    };
    FILES.into_iter().fold(Router::new(), add)
}
