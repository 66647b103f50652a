use keymove_board::Board;
use keymove_formats::{pgn::Game, san};
use keymove_mind::{net::Net, productions::Rules};
use shakmaty::{Chess, Color, EnPassantMode, Position};

use crate::{greedy_games, greedy_line, on_threads, position, watch};

fn choice(rules: &Rules, position: &Chess) -> shakmaty::Move {
    let board = Board::from(position);
    board.export_move(rules.propose(&board)[0].mv)
}

#[test]
fn rules_pick_up_a_players_habit_on_any_number_of_threads() {
    let games = greedy_games(150);
    let rules = on_threads(1, || Rules::learn(&games, 30, 0, &watch()));
    assert!(rules == on_threads(3, || Rules::learn(&games, 30, 0, &watch())));
    let unseen = (1000..1020).flat_map(|seed| greedy_line(seed, 30));
    let captures: Vec<_> = unseen.filter(|(_, played)| played.is_capture()).collect();
    let same = |(position, played): &&(Chess, shakmaty::Move)| {
        choice(&rules, position).capture() == played.capture()
    };
    assert!(
        captures.len() > 100 && captures.iter().filter(same).count() * 10 >= captures.len() * 9
    );
    let first = rules.production(1, Color::White).unwrap().to_string();
    assert!(
        first.contains("it takes") && !first.contains("takes nothing"),
        "{first}"
    );
}

#[test]
fn the_shipped_rules_recapture_and_save_a_queen() {
    for (line, expected) in [
        ("e4 e5 Nf3 Nc6 Bb5 a6 Bxc6", "xc6"),
        ("e4 d5 exd5 Qxd5 Nc3", "Q"),
        ("e4 e5 Nf3 Qg5", "Nxg5"),
    ] {
        let position = Game::parse(line).unwrap().end;
        let found = san(&position, choice(&Net::shipped().rules, &position));
        assert!(found.contains(expected), "{line}: {found}");
    }
}

#[test]
fn every_legal_move_is_proposed_once_and_alike_for_either_colour() {
    let rules = &Net::shipped().rules;
    let odd = [
        "R6R/3Q4/1Q4Q1/4Q3/2Q4Q/Q4Q2/pp1Q4/kBNN1KB1 w",
        "1r2k2r/P7/8/3pP3/8/8/8/R3K2R w KQk d6",
        "4k3/8/8/8/8/8/8/1R4KR w HB",
    ];
    let played = (0..5)
        .flat_map(|seed| greedy_line(seed, 150))
        .map(|(position, _)| position);
    for position in played.chain(odd.map(position)) {
        let setup = position.to_setup(EnPassantMode::Legal).into_mirrored();
        let mirrored: Chess = setup.position(position.castles().mode()).unwrap();
        let [ours, theirs] = [&position, &mirrored].map(|side| rules.propose(&Board::from(side)));
        assert_eq!(ours.len(), position.legal_moves().len());
        assert!(
            ours.iter()
                .map(|it| it.rule)
                .eq(theirs.iter().map(|it| it.rule))
        );
        assert!(ours.is_sorted_by(|one, next| one.share >= next.share));
        assert!((ours.iter().map(|it| it.share).sum::<f32>() - 1.0).abs() < 1e-3);
    }
}

#[test]
fn surprise_is_the_rank_and_the_share() {
    let (rules, board) = (&Net::shipped().rules, Board::from(&Chess::new()));
    let last = *rules.propose(&board).last().unwrap();
    let found = rules.surprise(&board, last.mv).unwrap();
    assert_eq!((found.rank, found.moves, found.share), (20, 20, last.share));
    assert!(found.bits > 20_f32.log2());
    assert_eq!(rules.surprise(&board.pass(), last.mv), None);
}
