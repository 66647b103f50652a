//! The final position, described.

use keymove_themes::{Net, Theme, patterns};
use shakmaty::{Bitboard, Chess, Square, attacks};

use super::phrases::{list, man, name, sentence, squares};

/// What a coach calls a pattern. Lichess gives its other names to more positions than books do.
pub fn pattern(net: &Net) -> Option<&'static str> {
    let is_on_edge = net.field().count() < 8;
    patterns(net).into_iter().find_map(|theme| match theme {
        Theme::SmotheredMate => Some("a smothered mate"),
        Theme::BackRankMate => Some("a back-rank mate"),
        Theme::AnastasiaMate => Some("Anastasia's mate"),
        Theme::HookMate => Some("a hook mate"),
        Theme::ArabianMate => Some("an Arabian mate"),
        Theme::BodenMate if net.helpers().any() => Some("Boden's mate"),
        Theme::DoubleBishopMate if net.helpers().any() => Some("a double-bishop mate"),
        Theme::DovetailMate => Some("a dovetail mate"),
        Theme::VukovicMate if is_on_edge => Some("Vukovic's mate"),
        Theme::KillBoxMate => Some("a kill-box mate"),
        Theme::TriangleMate => Some("a triangle mate"),
        Theme::SwallowstailMate => Some("a swallow's-tail mate"),
        _ => None,
    })
}

/// Why a position is checkmate; nothing if it is not.
pub fn picture(position: &Chess, is_discovered: bool) -> Vec<String> {
    let Some(net) = Net::of(position) else {
        return Vec::new();
    };
    let men = |set: Bitboard| list(set.into_iter().map(|square| man(net.board, square)), "and");
    let mut sentences = Vec::new();
    let mut open = net.left_to_helpers();
    match net.checkers.single_square() {
        Some(checker) => {
            let protector = net
                .guards(checker)
                .first()
                .filter(|_| open.contains(checker));
            let protection =
                protector.map(|guard| format!(", protected by {}", man(net.board, guard)));
            open.discard(checker);
            let manner = if is_discovered { "a discovered " } else { "" };
            sentences.push(format!(
                "{} gives {manner}mate{}",
                men(net.checkers),
                protection.unwrap_or_default()
            ));
            sentences.extend(pins(&net, checker));
        }
        None => sentences.push(format!(
            "{} give check together, so only a king move could help",
            men(net.checkers)
        )),
    }

    let mut clauses = Vec::new();
    let held = |helper: Square, open: Bitboard| -> Bitboard {
        open.into_iter()
            .filter(|&square| net.guards(square).contains(helper))
            .collect()
    };
    while open.any()
        && let Some(helper) = net
            .helpers()
            .into_iter()
            .max_by_key(|&helper| held(helper, open).count())
    {
        clauses.push(format!(
            "{} covers {}",
            man(net.board, helper),
            squares(held(helper, open))
        ));
        open ^= held(helper, open);
    }
    let in_the_way: Bitboard = net
        .blocked()
        .into_iter()
        .filter(|&square| net.guards(square).is_empty())
        .collect();
    match in_the_way.count() {
        0 => {}
        1 => clauses.extend(in_the_way.into_iter().filter_map(|square| {
            Some(format!(
                "the king's own {} blocks {square}",
                name(net.board.role_at(square)?)
            ))
        })),
        _ => clauses.push(format!("the king's own men block {}", squares(in_the_way))),
    }
    sentences.extend((!clauses.is_empty()).then(|| clauses.join("; ")));
    sentences.extend(pattern(&net).map(|pattern| format!("this is {pattern}")));
    sentences.iter().map(|text| sentence(text)).collect()
}

/// The men that could take the only checker or block it. Since it is mate, they are pinned.
fn pins(net: &Net, checker: Square) -> impl Iterator<Item = String> {
    let (board, loser) = (net.board, !net.winner);
    let gap = attacks::between(checker, net.king);
    board
        .by_color(loser)
        .without(net.king)
        .into_iter()
        .filter_map(move |defender| {
            let reach = board.attacks_from(defender);
            let steps = match board.pawns().contains(defender) {
                true => Bitboard::from(defender).shift(loser.fold_wb(8, -8)),
                false => reach,
            };
            let deed = match reach.contains(checker) {
                true => "take it",
                false => steps.intersects(gap).then_some("block")?,
            };
            let behind = board.attacks_to(net.king, net.winner, board.occupied() ^ defender);
            let pinner = behind.without(checker).first()?;
            Some(format!(
                "{} cannot {deed}, being pinned by {}",
                man(board, defender),
                man(board, pinner)
            ))
        })
}
