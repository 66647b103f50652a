//! The key and the try, in words.

use keymove_formats::numbered_san;
use shakmaty::{Chess, Move, Position};

use super::phrases::{self, list, man, name, numbered, side, squares};
use crate::explain::facts::{Aim, Facts, Failure, Idea, Keys, Try};
use crate::explain::moves::{after, passed};

/// More keys than this are counted.
const NAMED_KEYS: usize = 4;

/// The sentences on the first move of a mate in so many moves.
pub fn key(position: &Chess, facts: &Facts, key: Move, moves: u16) -> Vec<String> {
    let mut sentences = Vec::new();
    if let Some((mate, passed)) = facts.danger.zip(passed(position)) {
        let (loser, mate) = (side(passed.turn()), keymove_formats::san(&passed, mate));
        sentences.push(format!(
            "There is no time to lose, since {loser} threatens {mate}."
        ));
    }
    let next = after(position, key);
    let kind = match key.promotion() {
        Some(role) if role != shakmaty::Role::Queen => "the underpromotion ",
        None if !next.is_check() && !key.is_capture() && !position.is_check() => "the quiet ",
        _ => "",
    };
    let is_only = facts.keys.are_all && facts.keys.moves.len() == 1;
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
    // The final position is described anyway.
    if moves > 1 && !deeds.is_empty() {
        if let [.., before_last, _] = &mut deeds[..]
            && before_last.contains(" and ")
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
        Idea::GivesFlights(flights) => format!(
            "even lets the king go to {}",
            squares(flights).replace(" and ", " or ")
        ),
        Idea::AvoidsStalemate => return None,
    })
}

pub fn other_keys(position: &Chess, keys: &Keys) -> Option<String> {
    let others = keys.moves.get(1..).filter(|others| !others.is_empty())?;
    let mut words: Vec<_> = others.iter().map(|&mv| numbered(position, mv)).collect();
    if words.len() > NAMED_KEYS {
        words.truncate(NAMED_KEYS - 1);
        words.push(format!("{} other moves", others.len() - words.len()));
    }
    let verb = if others.len() == 1 { "mates" } else { "mate" };
    Some(format!("{} also {verb} as fast.", list(words, "and")))
}

/// Why a try is no mate in so many moves.
pub fn attempt(position: &Chess, attempt: &Try, moves: u16) -> String {
    let next = after(position, attempt.mv);
    let mut subject = format!("The tempting {}", numbered(position, attempt.mv));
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
            let purpose = match aim {
                Some(Aim::Flees(_)) => ", when the king steps away".into(),
                Some(aim) => format!(", which {}", phrases::aim(aim)),
                None => String::new(),
            };
            let goal = if moves == 1 {
                "is not mate".into()
            } else {
                format!("is no mate in {moves}")
            };
            format!(
                "{subject} {goal} because of {}{purpose}.",
                numbered(&next, reply)
            )
        }
    }
}
