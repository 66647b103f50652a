//! The search against the endgame tables, and the search with them.

use std::sync::{Arc, LazyLock};

use fastrand::Rng;
use keymove_prover::{Goal, NoMate, Prover, Rules, TableSources};
use keymove_tables::{DEFAULT_MEMORY, Effort, Material, Tables, Value};
use shakmaty::{Color, Position};

use crate::{nodes, position, scatter, signed_mate, solve_checked, threads};

static TABLES: LazyLock<Arc<Tables>> =
    LazyLock::new(|| Arc::new(Tables::new(None, DEFAULT_MEMORY)));

fn with_tables(tables: &Arc<Tables>) -> Prover {
    Prover::new(16).unwrap().with_tables(TableSources {
        tables: Some(Arc::clone(tables)),
        syzygy: None,
    })
}

/// These searches are long enough for two threads to share them, and to overfill a table.
#[test]
fn deep_searches_without_tables_give_the_tables_distances() {
    const MOVES: u16 = 6;
    let men = [Color::White.queen(), Color::Black.knight()];
    let mut rng = Rng::with_seed(4);
    let mut longest = 0;
    for case in 0..60 {
        let position = scatter(&men, &mut rng);
        let ending = TABLES
            .ending(Material::of(position.board()).unwrap(), &Effort::threads(1))
            .unwrap();
        let expected = match (
            position.turn(),
            ending
                .probe(position.board(), position.turn(), None)
                .unwrap(),
        ) {
            (Color::White, Value::Win(plies)) | (Color::Black, Value::Loss(plies)) => {
                Some(u16::from(plies).div_ceil(2))
            }
            _ => None,
        };
        let expected = expected.filter(|&moves| moves <= MOVES);
        let goal = position
            .turn()
            .fold_wb(Goal::MatesWithin(MOVES), Goal::IsMatedWithin(MOVES));
        let answer = solve_checked(
            &mut Prover::new(1).unwrap(),
            &position,
            goal,
            Rules::Game,
            &threads(1 + case % 2),
        );
        let fen = keymove_formats::fen(&position);
        assert_eq!(
            (answer.mate.map(|mate| mate.moves), answer.refuted),
            (expected, expected.is_none()),
            "{fen}"
        );
        longest = longest.max(expected.unwrap_or(0));
    }
    assert_eq!(longest, MOVES);
}

#[test]
fn a_table_at_the_root_gives_the_exact_mate_with_its_proof() {
    let position = position("7K/8/8/8/8/8/2k5/1R6 w");
    let answer = solve_checked(
        &mut with_tables(&TABLES),
        &position,
        Goal::Best,
        Rules::Game,
        &nodes(20_000),
    );
    assert_eq!(signed_mate(&position, &answer), Some(16));
    assert!(answer.mate.unwrap().shortest);
}

#[test]
fn a_drawn_ending_has_no_mate() {
    let answer = solve_checked(
        &mut with_tables(&TABLES),
        &position("k7/8/8/8/P7/K7/8/8 w"),
        Goal::Best,
        Rules::Game,
        &nodes(20_000),
    );
    assert!(answer.refuted);
    assert_eq!(answer.no_mate_by_mover, NoMate::Ever);
}

#[test]
fn a_distance_counts_only_where_the_clock_allows_it() {
    let solve = |fen: &str, rules| {
        let position = position(fen);
        signed_mate(
            &position,
            &solve_checked(
                &mut with_tables(&TABLES),
                &position,
                Goal::Best,
                rules,
                &nodes(200_000),
            ),
        )
    };
    assert_eq!(
        solve("7K/8/8/8/8/8/2k5/1R6 w - - 69 90", Rules::Game),
        Some(16)
    );
    assert_eq!(solve("7K/8/8/8/8/8/2k5/1R6 w - - 70 90", Rules::Game), None);
    assert_eq!(
        solve("7K/8/8/8/8/8/2k5/1R6 w - - 70 90", Rules::Problem),
        Some(16)
    );
    // The pawn resets the clock in time.
    let pawn = |clock| {
        solve(
            &format!("4k3/8/4K3/8/4P3/8/8/8 w - - {clock} 90"),
            Rules::Game,
        )
    };
    assert!(pawn(0).is_some());
    assert!(pawn(99) >= pawn(0));
}

#[test]
fn tables_at_the_leaves_finish_a_long_mate() {
    // The king takes the queen, and then bishop and knight need about thirty moves.
    let position = position("8/8/8/8/3k4/8/1q6/K4BN1 w");
    let limits = nodes(150_000);
    let answer = solve_checked(
        &mut with_tables(&TABLES),
        &position,
        Goal::MatesWithin(40),
        Rules::Game,
        &limits,
    );
    assert!(answer.mate.is_some());
}

#[test]
fn a_node_limit_gives_one_answer_whatever_is_already_built() {
    let tables = Arc::new(Tables::new(None, DEFAULT_MEMORY));
    let solve = || {
        let answer = solve_checked(
            &mut with_tables(&tables),
            &position("2k5/1r6/8/3K4/8/8/8/Q7 w"),
            Goal::Best,
            Rules::Game,
            &nodes(30_000),
        );
        (answer.nodes, answer.mate.unwrap().line)
    };
    assert_eq!(solve(), solve());
}
