//! The key and the try, in words.

use keymove_board::Board;
use keymove_formats::{numbered_san, san};
use shakmaty::{Chess, Move, Position, Role};

use super::phrases::{self, any_of, list, man, name, numbered, side, squares};
use crate::explain::facts::{Aim, Facts, Failure, Idea, Keys, Try};
use crate::explain::moves::{after, passed, temptation};

/// More keys than this are counted.
const NAMED_KEYS: usize = 4;

/// The sentences on the first move of a mate in so many moves.
pub fn key(position: &Chess, facts: &Facts, key: Move, moves: u16) -> Vec<String> {
    let mut sentences = Vec::new();
    if let Some((mate, passed)) = facts.danger.filter(|_| moves > 1).zip(passed(position)) {
        let (loser, mate) = (side(passed.turn()), san(&passed, mate));
        sentences.push(format!(
            "There is no time to lose, since {loser} threatens {mate}."
        ));
    }
    let next = after(position, key);
    let kind = match key.promotion() {
        Some(role) if role != Role::Queen => "the underpromotion ",
        None if !next.is_check() && !key.is_capture() && !position.is_check() => "the quiet ",
        _ => "",
    };
    let is_only = facts.keys.are_all && facts.keys.moves.len() == 1;
    if moves == 1 {
        let only = if is_only { "only " } else { "" };
        return vec![format!(
            "The {only}mate is {kind}{}.",
            numbered(position, key)
        )];
    }
    let only = if is_only {
        ", and nothing else mates as fast"
    } else {
        ""
    };
    sentences.push(format!(
        "The key is {kind}{}{only}.",
        numbered(position, key)
    ));

    let mut deeds: Vec<_> = facts
        .ideas
        .iter()
        .filter_map(|&idea| deed(&next, key, idea))
        .collect();
    if !deeds.is_empty() {
        if let [.., before_last, _] = &mut deeds[..]
            && (before_last.contains(" and ") || before_last.contains(','))
        {
            before_last.push(',');
        }
        sentences.push(format!("It {}.", list(deeds, "and")));
    }
    if facts.ideas.contains(&Idea::AvoidsStalemate) {
        sentences.push("A queen would give stalemate.".into());
    }
    sentences
}

/// The position is the one after the key.
fn deed(position: &Chess, key: Move, idea: Idea) -> Option<String> {
    let man = |square| man(position.board(), square);
    let mover = name(key.promotion().unwrap_or(key.role()));
    Some(match idea {
        Idea::Parries => "gets out of check".into(),
        Idea::DoubleCheck => "forces the king to move by a double check".into(),
        Idea::Uncovers(checker) => format!("uncovers a check from {}", man(checker)),
        Idea::Traps => "leaves the king no square to run to".into(),
        Idea::Drives(flights) => format!("drives the king to {}", any_of(flights)),
        Idea::Offers(role) => format!("offers the {}", name(role)),
        Idea::RemovesGuard(role, square) => {
            format!("removes the {} that guards {square}", name(role))
        }
        Idea::Clears(from, to) => format!("clears the way to {to} for {}", man(from)),
        Idea::Cuts(guard, square) => format!("cuts {} off from {square}", man(guard)),
        Idea::Pins(guard, square) => format!("pins {}, which guards {square}", man(guard)),
        Idea::Supports(square) => format!("backs up the attack on {square}"),
        Idea::HeadsFor(square) => format!("brings the {mover} within reach of {square}"),
        Idea::TakesFlights(flights) => format!("takes {} away from the king", squares(flights)),
        Idea::GivesFlights(flights) => format!("even lets the king go to {}", any_of(flights)),
        Idea::AvoidsStalemate => return None,
    })
}

pub fn other_keys(position: &Chess, keys: &Keys, moves: u16) -> Option<String> {
    let others = keys.moves.get(1..).filter(|others| !others.is_empty())?;
    let mut words: Vec<_> = others.iter().map(|&mv| numbered(position, mv)).collect();
    if words.len() > NAMED_KEYS {
        words.truncate(NAMED_KEYS - 1);
        words.push(format!("{} other moves", others.len() - words.len()));
    }
    let verb = if others.len() == 1 { "mates" } else { "mate" };
    Some(format!("{} also {verb} in {moves}.", list(words, "and")))
}

/// Why a try is no mate in so many moves.
pub fn attempt(position: &Chess, attempt: &Try, moves: u16) -> String {
    let next = after(position, attempt.mv);
    let is_striking = temptation(&Board::from(position), attempt.mv.into()) > 0;
    let looks = if is_striking { "tempting" } else { "natural" };
    let mut subject = format!("The {looks} {}", numbered(position, attempt.mv));
    let threat = attempt
        .threat
        .zip(passed(&next))
        .map(|(mate, passed)| numbered(&passed, mate));
    if let Some(threat) = threat.filter(|_| attempt.failure != Failure::Stalemate) {
        subject += &format!(" threatens {threat}, but");
    }
    match &attempt.failure {
        Failure::Stalemate => format!("{subject} is stalemate."),
        Failure::Backfires(line) => {
            format!("{subject} even loses, to {}.", numbered_san(&next, line))
        }
        &Failure::Slower(reply, total) => {
            format!(
                "{subject} is slower: against {} it takes {total} moves in all.",
                numbered(&next, reply)
            )
        }
        &Failure::Refuted(reply, aim) => {
            let reply = numbered(&next, reply);
            let reason = match aim {
                Some(Aim::Flees(_)) => format!("as the king steps away with {reply}"),
                Some(aim) => format!("because of {reply}, which {}", phrases::aim(aim)),
                None => format!("because of {reply}"),
            };
            match moves {
                1 => format!("{subject} is not mate, {reason}."),
                _ => format!("{subject} does not mate in {moves}, {reason}."),
            }
        }
    }
}
