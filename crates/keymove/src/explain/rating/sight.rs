//! What a solver sees: the material, the kings and the final picture.

use keymove_board::Board;
use keymove_themes::{Net, Theme, Turn, worth};
use shakmaty::{Bitboard, Chess, Color, File, Position, Role, Square, attacks};

use super::Evidence;

/// The themes that no other feature states.
const THEMES: [Theme; 27] = [
    Theme::AnastasiaMate,
    Theme::ArabianMate,
    Theme::AttackingF2F7,
    Theme::Attraction,
    Theme::BackRankMate,
    Theme::BlindSwineMate,
    Theme::BodenMate,
    Theme::Clearance,
    Theme::Deflection,
    Theme::DoubleBishopMate,
    Theme::DovetailMate,
    Theme::EpauletteMate,
    Theme::ExposedKing,
    Theme::Fork,
    Theme::HookMate,
    Theme::KillBoxMate,
    Theme::MorphysMate,
    Theme::Opening,
    Theme::OperaMate,
    Theme::PillsburysMate,
    Theme::Pin,
    Theme::Sacrifice,
    Theme::SmotheredMate,
    Theme::SwallowstailMate,
    Theme::TriangleMate,
    Theme::VukovicMate,
    Theme::XRayAttack,
];

pub fn themes(themes: &[Theme], evidence: &mut Evidence) {
    evidence.add_all(THEMES.map(|theme| themes.contains(&theme)));
}

/// A square as the solver sees it: its rank, and its distance from the nearer side.
pub fn place(square: Square, solver: Color) -> [u32; 2] {
    let from_side = square
        .file()
        .distance(File::A)
        .min(square.file().distance(File::H));
    [solver.relative_rank(square.rank()).into(), from_side]
}

/// The squares within two steps of one.
pub fn surroundings(square: Square) -> Bitboard {
    attacks::king_attacks(square)
        .into_iter()
        .fold(Bitboard::EMPTY, |all, next| {
            all | attacks::king_attacks(next)
        })
}

pub fn position(position: &Chess, evidence: &mut Evidence) {
    let (board, solver) = (Board::from(position), position.turn());
    let sides = [solver, !solver];
    let material = sides.map(|side| {
        let counts = Role::ALL.map(|role| board.men(side, role).count());
        evidence.add_all(counts[..5].iter().copied());
        Role::ALL[..5]
            .iter()
            .zip(counts)
            .map(|(&role, count)| worth(role) * count as i32)
            .sum::<i32>()
    });
    evidence.add_all([material[0], material[1], material[0] - material[1]]);
    evidence.add(board.occupied().count());
    for side in sides {
        let (king, own, foes) = (board.king(side), board.side(side), board.side(!side));
        let (field, near) = (attacks::king_attacks(king), surroundings(king));
        let (attack, defence) = (board.influence(!side), board.influence(side));
        evidence.add_all(place(king, solver));
        let sets = [
            field & own,
            field & !own & !attack.any,
            field & attack.any,
            field & attack.twice,
            near & foes,
            near & own & !board.role(Role::Pawn),
            own & attack.any,
            own & attack.any & !defence.any & !board.role(Role::Pawn),
            own & attack.any & board.role(Role::Queen),
            board.shields(side),
        ];
        evidence.add_all(sets.map(Bitboard::count));
    }
    evidence.add(board.king(!solver).file());
    evidence.add(board.king(solver).distance(board.king(!solver)));
}

/// The final position: what holds the king, and how easy that is to overlook.
pub fn mate(net: &Net, turns: &[Turn], evidence: &mut Evidence) {
    let (first, last) = (&turns[0], &turns[turns.len() - 1]);
    let (board, king, loser) = (net.board, net.king, !net.winner);
    let checker = net.checkers.first().unwrap_or(king);
    let (helpers, held) = (net.helpers(), net.left_to_helpers());
    let moved: Bitboard = turns.iter().map(Turn::to).collect();
    let empty = net.field() & !board.occupied();
    let pinned = Board::from(&last.after).shields(loser) & board.by_color(loser);
    let gap = attacks::between(checker, king);
    let defenders = |square| {
        board
            .attacks_to(square, loser, board.occupied())
            .without(king)
    };
    let select = |set: Bitboard, test: &dyn Fn(Square) -> bool| {
        set.into_iter().filter(|&at| test(at)).collect::<Bitboard>()
    };
    let start = first.before.board();
    let held_at_start = |square| start.attacks_to(square, net.winner, start.occupied()).any();

    evidence.add_all(place(king, net.winner));
    let sets = [
        net.field(),
        net.blocked(),
        net.blocked() & !board.pawns(),
        net.blocked() & !start.by_color(loser),
        net.field() & board.by_color(net.winner),
        empty,
        held,
        held & empty,
        helpers,
        helpers & !moved,
        helpers & !surroundings(king),
        pinned,
        defenders(checker),
        select(gap, &|square| (defenders(square) & !board.pawns()).any()),
        select(empty, &|square| {
            board
                .attacks_to(square, net.winner, board.occupied())
                .is_empty()
        }),
        select(empty, &|square| !held_at_start(square)),
        select(empty, &|square| {
            net.winner.relative_rank(square.rank()) < net.winner.relative_rank(king.rank())
        }),
        select(net.blocked(), &|square| net.guards(square).is_empty()),
        surroundings(king) & board.by_color(loser) & !board.pawns(),
        surroundings(checker) & board.by_color(loser),
    ];
    evidence.add_all(sets.map(Bitboard::count));
    for role in Role::ALL {
        let men = board.by_role(role);
        evidence.add(select(held, &|square| net.guards(square).intersects(men)).count());
    }
    let protector = net
        .guards(checker)
        .into_iter()
        .min_by_key(|guard| guard.distance(checker));
    evidence.add(
        protector
            .and_then(|guard| board.role_at(guard))
            .map_or(0, u8::from),
    );
    evidence.add(protector.map_or(0, |guard| guard.distance(checker)));
    let reaches = helpers.into_iter().map(|helper| helper.distance(king));
    evidence.add_all([reaches.clone().max().unwrap_or(0), reaches.sum()]);
    evidence.add(checker.file().distance(king.file()));
    evidence.add(net.winner.fold_wb(1, -1) * (checker.rank() - king.rank()));
    evidence.add(start.king_of(loser).map_or(0, |home| home.distance(king)));
}
