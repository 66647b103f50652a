//! Gives bytes to the parser that `$PARSER` names, and panics if it misbehaves.
//!
//! Under `cargo fuzz` the bytes come from libFuzzer, and otherwise from the files named.
#![cfg_attr(fuzzing, no_main)]

mod stored;
mod text;

use std::{env, sync::LazyLock};

type Parser = fn(&[u8]);

const PARSERS: [(&str, Parser); 7] = [
    ("positions", text::records),
    ("problems", text::records),
    ("pgn", text::games),
    ("uci", text::uci),
    ("proofs", text::proofs),
    ("tables", stored::table),
    ("nets", stored::net),
];

static CHOSEN: LazyLock<Parser> = LazyLock::new(|| {
    let name = env::var("PARSER").unwrap_or_default();
    let Some(&(_, parser)) = PARSERS.iter().find(|known| known.0 == name) else {
        panic!("set PARSER to one of {:?}", PARSERS.map(|known| known.0));
    };
    parser
});

#[cfg(fuzzing)]
libfuzzer_sys::fuzz_target!(|bytes: &[u8]| CHOSEN(bytes));

#[cfg(not(fuzzing))]
fn main() -> std::io::Result<()> {
    for path in env::args_os().skip(1) {
        CHOSEN(&std::fs::read(path)?);
    }
    Ok(())
}

#[test]
fn every_seed_and_past_finding_passes() {
    for (name, parser) in PARSERS {
        let folder = format!("{}/inputs/{name}", env!("CARGO_MANIFEST_DIR"));
        for entry in std::fs::read_dir(folder).unwrap() {
            let path = entry.unwrap().path();
            println!("{}", path.display());
            parser(&std::fs::read(path).unwrap());
        }
    }
}
