//! Reading damaged text, and writing files safely.

use std::{fs, io::Write};

use keymove_proof::{CreateError, Proof, ProofFile, ProofReader, ReadError};

use crate::{UNDERPROMOTION, oracle::prove, with, with_entry};

fn refusal(text: impl ToString) -> String {
    let proof = Proof::from_json(text.to_string().as_bytes());
    proof.err().expect("the line is refused").to_string()
}

#[test]
fn malformed_lines_name_their_cause() {
    let proof = prove(UNDERPROMOTION, "mate", 2);
    let twice = format!(r#""strategy":{{"{UNDERPROMOTION}":"c7c8q","#);
    for (message, expected) in [
        (refusal(with(&proof, "format", 2)), "format 2 is unknown"),
        (refusal(r#"{"format":7,"tree":[]}"#), "format 7 is unknown"),
        (refusal(r#"{"fen":"x"}"#), "missing field `format`"),
        (refusal(with(&proof, "rules", "blitz")), "blitz"),
        (refusal(with(&proof, "result", "no_mate")), "no_mate"),
        (refusal(with(&proof, "mate", -2)), "-2"),
        (refusal(with(&proof, "mate", 10_001)), "limit"),
        (
            refusal(with(&proof, "fen", "k7/8/1K6/8/8/8/8/R7 w - -")),
            "fen",
        ),
        (
            refusal(with_entry(&proof, "8/8 w - -", "a1a2")),
            "8/8 w - -",
        ),
        (
            refusal(with_entry(&proof, UNDERPROMOTION, "c8=R")),
            "not a UCI move",
        ),
        (
            refusal(with_entry(
                &proof,
                &format!("{UNDERPROMOTION} 200"),
                "c7c8r",
            )),
            "clock",
        ),
        (
            refusal(proof.to_string().replace(r#""strategy":{"#, &twice)),
            "another move",
        ),
    ] {
        assert!(message.contains(expected), "{message}");
    }
    refusal(format!(r#"{{"x":{}"#, "[".repeat(100_000)));
}

#[test]
fn no_cut_or_changed_byte_panics_or_shortens_the_mate() {
    let text = prove(UNDERPROMOTION, "mate", 2).to_string().into_bytes();
    for at in 0..text.len() {
        assert!(Proof::from_json(&text[..at]).is_err());
        for byte in 0..=u8::MAX {
            let mut changed = text.clone();
            changed[at] = byte;
            if let Ok(Ok(checked)) = Proof::from_json(&changed).map(|proof| proof.check()) {
                assert_eq!(checked.longest, 2);
            }
        }
    }
}

#[test]
fn a_bad_line_does_not_stop_the_rest() {
    let proof = prove(UNDERPROMOTION, "mate", 2);
    let text = format!("{proof}\r\n\r\n{{\"format\n{proof}");
    let read: Vec<_> = ProofReader::new(text.as_bytes())
        .map(|(line, proof)| (line, proof.is_ok()))
        .collect();
    assert_eq!(read, [(1, true), (3, false), (4, true)]);
    let other: Vec<_> = ProofReader::new("1. e4\n2. d4\n".as_bytes()).collect();
    assert!(matches!(other[..], [(1, Err(ReadError::NotAProofFile))]));
}

#[test]
fn a_file_appears_whole_and_replaces_only_proofs() {
    let folder = tempfile::tempdir().unwrap();
    let line = prove(UNDERPROMOTION, "mate", 2).to_string();
    for name in ["proof.jsonl", "proof.zst"] {
        let path = folder.path().join(name);
        drop(ProofFile::create(&path).unwrap());
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 0);
        for _ in 0..2 {
            let mut file = ProofFile::create(&path).unwrap();
            file.write_all(line.as_bytes()).unwrap();
            file.commit().unwrap();
        }
        let mut stored = fs::read(&path).unwrap();
        if name.ends_with(".zst") {
            stored = zstd::decode_all(&stored[..]).unwrap();
        }
        assert_eq!(stored, line.as_bytes());

        fs::write(&path, "1. e4 e5").unwrap();
        assert!(matches!(
            ProofFile::create(&path),
            Err(CreateError::WouldOverwrite)
        ));
        fs::remove_file(&path).unwrap();
    }
}
