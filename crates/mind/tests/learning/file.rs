use std::{
    assert_matches,
    io::{self, Read},
};

use fastrand::Rng;
use keymove_board::Board;
use keymove_mind::memory::Span;
use keymove_mind::net::{MAGIC, Net, NetError};
use shakmaty::{Color, Position};

use crate::{ISOLANI, position};

/// Forty chunks and twelve rules, as the first release wrote them.
const VERSION_1: &[u8] = include_bytes!("version-1.net");

fn with_checksum(mut bytes: Vec<u8>) -> Vec<u8> {
    bytes.truncate(bytes.len() - 4);
    bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
    bytes
}

#[test]
fn a_net_of_version_1_still_means_the_same() {
    let (net, position) = (Net::read(VERSION_1).unwrap(), position(ISOLANI));
    assert_eq!(
        (net.games, net.chunks.len(), net.rules.count()),
        (500, 40, 12)
    );
    let memory = net.chunks.glance(position.board(), Span::default());
    let recalled = net
        .chunks
        .reconstruct(memory.iter().map(|held| held.address));
    assert_eq!(
        recalled.board_fen().to_string(),
        "r1bq1rk1/1p3p1p/5n2/8/8/2N2N2/1P3PPP/R4RK1"
    );
    let rule = net.rules.production(1, Color::White).unwrap();
    assert_eq!(
        rule.to_string(),
        "Move any man if it takes at least a pawn; after any trades there it is at least even."
    );
    assert_eq!(net.to_bytes(), VERSION_1);
}

#[test]
fn the_shipped_net_is_within_three_megabytes() {
    let net = Net::shipped();
    assert!(net.rules.count() >= 20_000 && net.to_bytes().len() <= 3_000_000);
}

#[test]
fn any_cut_or_changed_or_added_byte_is_refused() {
    for place in 0..VERSION_1.len() {
        let mut changed = VERSION_1.to_vec();
        changed[place] ^= 0x10;
        assert!(Net::read(&changed[..]).is_err() && Net::read(&VERSION_1[..place]).is_err());
    }
    let endless = VERSION_1.chain(io::repeat(0));
    assert_matches!(Net::read(endless), Err(NetError::Damaged(_)));
    assert_matches!(Net::read(io::repeat(0)), Err(NetError::NotANet));
}

#[test]
fn a_later_version_or_a_huge_size_is_refused_before_anything_is_read() {
    let header =
        |numbers: [u32; 4]| [&MAGIC[..], numbers.map(u32::to_le_bytes).as_flattened()].concat();
    let read = |numbers| {
        Net::read(header(numbers).chain(io::repeat(0)))
            .unwrap_err()
            .to_string()
    };
    assert!(read([2, 0, 0, 1]).contains("version 2"));
    for numbers in [[1, 0, u32::MAX, 1], [1, 0, 0, u32::MAX], [1, 0, 0, 0]] {
        assert!(read(numbers).contains("impossible size"));
    }
}

#[test]
fn a_forged_net_is_refused_or_safe_to_use() {
    let (mut rng, position, mut accepted) = (Rng::with_seed(1), position(ISOLANI), 0);
    for _ in 0..3000 {
        let mut bytes = VERSION_1.to_vec();
        for _ in 0..rng.usize(1..4) {
            bytes[rng.usize(MAGIC.len()..VERSION_1.len())] = rng.u8(..) >> rng.u8(..8);
        }
        if let Ok(net) = Net::read(&with_checksum(bytes)[..]) {
            accepted += 1;
            assert!(net.chunks.familiarity(position.board()).recalled <= 1.0);
            assert_eq!(
                net.rules.propose(&Board::from(&position)).len(),
                position.legal_moves().len()
            );
            assert!(
                (1..=net.rules.count())
                    .all(|rule| net.rules.production(rule, Color::Black).is_some())
            );
        }
    }
    assert!((100..2900).contains(&accepted), "{accepted}");
}
