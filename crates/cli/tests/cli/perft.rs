//! `perft`, against published counts.

use serde_json::json;

use crate::run::{Folder, START, keymove};

#[test]
fn counts_match_published_figures() {
    let kiwipete = "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq -";
    let chess960 = "bqnb1rkr/pp3ppp/3ppn2/2p5/5P2/P2P4/NPP1P1PP/BQ1BNRKR w HFhf - 2 9";
    let folder = Folder::new().with("a.epd", [START, kiwipete, chess960].join("\n"));
    for (depth, nodes) in [
        (0, [1, 1, 1]),
        (1, [20, 48, 21]),
        (4, [197_281, 4_085_603, 326_672]),
    ] {
        let run = folder
            .run(&format!("perft a.epd --depth {depth} --json --threads 4"))
            .ok();
        assert_eq!(run.column("nodes"), json!(nodes));
    }
}

#[test]
fn a_lone_position_is_counted_move_by_move() {
    let text = keymove(&format!("perft {START} --depth 3")).ok().out;
    assert!(
        text.contains("e2e4: 600\n") && text.contains("Nodes at depth 3: 8902"),
        "{text}"
    );
    keymove(&format!("perft {START} --depth 65")).fails(2, "--depth");
}
