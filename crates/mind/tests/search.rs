//! The searches for mate, against the papers and against shakmaty's rules.

use std::assert_matches;

use keymove_board::Board;
use keymove_mind::search::{End, Model, Order, Parameters, Step, Strategy, Tree, Value, explore};
use shakmaty::{CastlingMode, Chess, Position, fen::Fen, san::San};

const EVERGREEN: &str = "1r2k1r1/pbppnp1p/1b3P2/8/Q7/B1PB1q2/P4PPP/3R2K1 w - -";
const LASKER: &str = "rn3rk1/pbppq1pp/1p2pb2/4N2Q/3PN3/3B4/PPP2PPP/R3K2R w KQ -";
const IMMORTAL: &str = "r1bk2nr/p2p1pNp/n2B4/1p1NP2P/6P1/3P1Q2/P1P1K3/q5b1 w - -";
const QUIET: &str = "r1b2qrk/pp3p1p/4pPpQ/8/8/5N2/P4PPP/3R2KR w - -";

fn position(fen: &str) -> Chess {
    let fen: Fen = fen.parse().unwrap();
    fen.into_position(CastlingMode::Standard).unwrap()
}

fn run(fen: &str, parameters: Parameters) -> Tree {
    explore(&Board::from(&position(fen)), &parameters)
}

fn mcp(order: &str) -> Parameters {
    let strategy = Strategy::DepthFirst(order.parse().unwrap());
    Parameters {
        strategy,
        ..Parameters::of(Model::Mcp)
    }
}

/// The SAN of the moves considered from a node.
fn moves_from(tree: &Tree, node: usize) -> Vec<String> {
    let board = tree.nodes()[node].board;
    let position: Chess = board.to_setup().position(CastlingMode::Standard).unwrap();
    let moves = tree
        .children(node)
        .into_iter()
        .filter_map(|child| tree.nodes()[child].mv);
    moves
        .map(|mv| San::from_move(&position, board.export_move(mv)).to_string())
        .collect()
}

/// Follows the verification tree against every legal defence, with shakmaty as the judge.
fn assert_mates(tree: &Tree, node: usize, position: &Chess) {
    let verifying = |node| {
        tree.children(node)
            .into_iter()
            .filter(|&it| tree.nodes()[it].verifies)
    };
    let played = |node: usize| {
        let node = tree.nodes()[node];
        node.mv
            .map(|mv| tree.nodes()[node.parent].board.export_move(mv))
    };
    let [attack] = verifying(node).collect::<Vec<_>>()[..] else {
        panic!("the attacker needs one move");
    };
    let after = position.clone().play(played(attack).unwrap()).unwrap();
    assert!(!after.is_stalemate());
    for reply in after.legal_moves() {
        let next = after.clone().play(reply).unwrap();
        match verifying(attack).find(|&child| played(child) == Some(reply)) {
            Some(child) => assert_mates(tree, child, &next),
            None => {
                assert_matches!(tree.nodes()[attack].step, Step::Threat { .. });
                let mates = |mv| next.clone().play(mv).unwrap().is_checkmate();
                assert!(next.legal_moves().into_iter().any(mates));
            }
        }
    }
}

#[test]
fn the_papers_mates_are_found_within_250_positions_whatever_the_seed() {
    let cases = [
        (EVERGREEN, "Qxd7"),
        (LASKER, "Qxh7"),
        (IMMORTAL, "Qf6"),
        (QUIET, "Ng5"),
    ];
    for (fen, key) in cases {
        for (model, seed) in (0..20).flat_map(|seed| Model::ALL.map(|model| (model, seed))) {
            let tree = run(
                fen,
                Parameters {
                    nodes: 250,
                    seed,
                    ..Parameters::of(model)
                },
            );
            if fen == QUIET && model != Model::Mater2 {
                assert_eq!(tree.end(), End::Exhausted);
                continue;
            }
            assert_mates(&tree, Tree::START, &position(fen));
            let key = key.parse::<San>().unwrap().to_move(&position(fen)).unwrap();
            assert_eq!(tree.key(), Some(key.into()));
        }
    }
}

#[test]
fn the_evergreen_has_the_verification_tree_of_the_books() {
    // 1.Qxd7+ Kxd7 (Kf8 2.Qxe7#) 2.Bf5+ Ke8 (Kc6 3.Bd7#) 3.Bd7+ Kf8 (Kd8 4.Bxe7#) 4.Bxe7#
    let tree = run(EVERGREEN, Parameters::of(Model::Mcp));
    assert_eq!((tree.depth(), tree.verification()), (Some(4), Some(13)));
    let longest_line = tree.nodes().iter().map(|node| node.ply).max();
    assert_eq!(Some(tree.memory()), longest_line);
}

#[test]
fn every_mate_claimed_in_random_games_is_sound_and_within_the_limits() {
    let mut random = fastrand::Rng::with_seed(7);
    let (mut game, mut mates, mut with_threats) = (Chess::new(), 0, 0);
    for round in 0..6000 {
        match random
            .choice(game.legal_moves())
            .filter(|_| game.fullmoves().get() < 70)
        {
            Some(mv) => game.play_unchecked(mv),
            None => game = Chess::new(),
        }
        let parameters = Parameters {
            threats: random.bool(),
            replies: random.usize(0..7),
            depth: random.usize(1..6),
            nodes: random.usize(1..200),
            seed: round,
            ..Parameters::of(random.choice(Model::ALL).unwrap())
        };
        let tree = explore(&Board::from(&game), &parameters);
        assert!(tree.memory() <= tree.exploration() && tree.exploration() <= parameters.nodes);
        assert!(
            tree.nodes()
                .iter()
                .all(|node| node.ply < 2 * parameters.depth)
        );
        assert!(tree.end() != End::Limit || tree.exploration() == parameters.nodes);
        if tree.found() {
            assert_mates(&tree, Tree::START, &game);
            mates += 1;
            with_threats += usize::from(
                tree.nodes()
                    .iter()
                    .any(|it| it.verifies && it.step == Step::Pass),
            );
        }
    }
    assert!(mates > 100 && with_threats > 5, "{mates}, {with_threats}");
}

#[test]
fn each_criterion_chooses_its_own_check() {
    let first = |fen, order| {
        moves_from(
            &run(
                fen,
                Parameters {
                    nodes: 1,
                    ..mcp(order)
                },
            ),
            Tree::START,
        )
        .remove(0)
    };
    let battery = "4k3/8/8/8/4N3/8/7Q/K3R3 w - -";
    assert!(first(battery, "A").starts_with('N'));
    assert!(first(battery, "B").starts_with('Q'));
    assert!(["Nf6", "Nd6"].contains(&&*first(battery, "AC")));
    // Re8+ moves the king, and Nf6+ can be met by gxf6.
    assert_eq!(first("6k1/5pp1/7p/7N/8/8/8/K3R3 w - -", "E"), "Re8");
    // Only Qe8+ leaves a single reply.
    assert_eq!(first("6k1/6p1/7p/8/Q7/8/8/K7 w - -", "C"), "Qe8");

    // After 1.Re8+ Kh7 the rook could check again, but the bishop is new.
    let tree = run(
        "6k1/5pp1/7p/8/8/8/8/K3RB2 w - -",
        Parameters {
            nodes: 3,
            ..mcp("D")
        },
    );
    assert_eq!(moves_from(&tree, 2), ["Bd3"]);
}

#[test]
fn the_interposition_of_an_undefended_man_is_no_reply_for_criterion_c() {
    // Ra8+ leaves Bb8 and Bf8, both undefended, and Nf7+ leaves Kg8.
    let useless = "7k/6pp/3b4/6N1/8/8/8/R5K1 w - -";
    let tree = run(useless, mcp("C"));
    assert_eq!(tree.nodes()[1].step, Step::Check { replies: 2 });
    assert_eq!((tree.depth(), tree.exploration()), (Some(2), 5));
    // The reply limit counts them all the same.
    assert!(
        !run(
            useless,
            Parameters {
                replies: 1,
                depth: 2,
                ..mcp("C")
            }
        )
        .found()
    );
}

#[test]
fn a_rook_won_with_check_is_worth_0_and_a_vain_sacrifice_minus() {
    let value = |fen| run(fen, mcp("ABCDE")).nodes()[1].value;
    assert_eq!(value("r5k1/5pp1/7p/8/8/8/8/RK6 w - -"), Some(Value::Gain));
    assert_eq!(value("6k1/5ppp/8/8/8/3B4/8/K7 w - -"), Some(Value::Nothing));
}

#[test]
fn the_defender_takes_first_and_guards_the_mating_square_before_that() {
    let tree = run(EVERGREEN, Parameters::of(Model::Mater1));
    let key = tree
        .nodes()
        .iter()
        .position(|node| node.verifies && node.ply == 1);
    assert_eq!(moves_from(&tree, key.unwrap()), ["Kxd7", "Kf8"]);

    let tree = run(QUIET, Parameters::of(Model::Mater2));
    let key = tree
        .nodes()
        .iter()
        .position(|node| node.verifies && node.ply == 1);
    let mut replies = moves_from(&tree, key.unwrap());
    assert_eq!(replies[0], "Qxh6");
    replies.sort();
    assert_eq!(replies, ["Qg7", "Qxh6", "Rg7"]);
}

#[test]
fn orders_are_spelt_with_their_letters() {
    let all: Vec<_> = Order::all().iter().map(Order::to_string).collect();
    assert_eq!((all.len(), &*all[0], &*all[119]), (120, "ABCDE", "EDCBA"));
    assert_eq!("c, a".parse::<Order>().unwrap().to_string(), "CA");
    for bad in ["", "AA", "ABCDEA", "F"] {
        assert!(bad.parse::<Order>().is_err(), "{bad}");
    }
}
