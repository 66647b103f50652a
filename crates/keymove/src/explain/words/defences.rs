//! The threat and the defences, in words.

use keymove_formats::san;
use shakmaty::{Chess, Move, Position};

use super::phrases::{self, LONGEST_SIDE_LINE, first_move_of, list, mating_line, numbered, side};
use crate::explain::facts::{Aim, Defence, Facts, Flaw, Pressure};
use crate::explain::moves::{after, length, passed};
use crate::words::count;

/// Up to this many moves after the defence, every defence is shown; beyond, only so many groups.
const FULLY_SHOWN_MOVES: u16 = 2;
const GROUPS_OF_A_LONG_MATE: usize = 4;
/// A longer group is counted instead.
const NAMED_IN_A_GROUP: usize = 7;

/// From so many moves, all by one man and all that it has, the man is named instead.
const LEAST_OF_ANY_MOVE: usize = 3;

/// What the side to move faces, if it loses in so many moves.
pub fn pressure(position: &Chess, facts: &Facts, moves: u16) -> Option<String> {
    let (loser, winner) = (side(position.turn()), side(!position.turn()));
    match &facts.pressure {
        Pressure::Threat(line) => {
            let threat = mating_line(&passed(position)?, line);
            let is_unstoppable = facts.defences.is_empty() && facts.unexamined == 0;
            let verdict = is_unstoppable.then(|| format!(", and {loser} cannot stop it"));
            Some(format!(
                "The threat is {threat}{}.",
                verdict.unwrap_or_default()
            ))
        }
        Pressure::Zugzwang if moves == 1 => Some(format!(
            "{winner} threatens no mate at once, but {loser} is in zugzwang: every move allows one."
        )),
        Pressure::Zugzwang => Some(format!(
            "{winner} threatens no mate in {moves}, but {loser} is in zugzwang: passing would last longer than any move."
        )),
        Pressure::Check | Pressure::Unknown => None,
    }
}

/// Whether the defences, as told, spell out the whole main line.
pub fn tell_main_line(facts: &Facts) -> bool {
    is_forced(facts) && length(&facts.defences[0].line) <= LONGEST_SIDE_LINE
}

fn is_forced(facts: &Facts) -> bool {
    facts.defences.len() == 1 && facts.futile + facts.unexamined == 0
}

/// One line for each group of defences that fail alike, and one for the rest.
pub fn defences(position: &Chess, facts: &Facts, moves: u16) -> Vec<String> {
    let mut groups: Vec<(_, Vec<&Defence>)> = Vec::new();
    for defence in &facts.defences {
        let answer = san(&after(position, defence.mv), defence.line[0]);
        let likeness = (answer, defence.line.len(), defence.flaw);
        match groups.iter_mut().find(|group| group.0 == likeness) {
            Some(group) => group.1.push(defence),
            None => groups.push((likeness, vec![defence])),
        }
    }
    let shown = if moves <= FULLY_SHOWN_MOVES {
        groups.len()
    } else {
        groups.len().min(GROUPS_OF_A_LONG_MATE)
    };
    let unshown = facts.unexamined
        + groups[shown..]
            .iter()
            .map(|group| group.1.len())
            .sum::<usize>();

    let mut lines: Vec<_> = groups[..shown]
        .iter()
        .map(|group| describe(position, &group.1, is_forced(facts)))
        .collect();
    if unshown > 0 {
        let other = if lines.is_empty() { "" } else { " other" };
        let moves = count(moves.into(), "more move");
        lines.push(format!(
            "Every{other} reply also allows mate within {moves}."
        ));
    } else if facts.futile > 0 && !lines.is_empty() {
        lines.push("Any other move allows the threat.".into());
    }
    lines
}

fn describe(position: &Chess, group: &[&Defence], is_forced: bool) -> String {
    let first = group[0];
    let next = after(position, first.mv);
    let is_one_line = group.len() == 1;
    let answer = if is_one_line {
        mating_line(&next, &first.line)
    } else {
        first_move_of(&next, &first.line)
    };
    let moves: Vec<_> = group.iter().map(|defence| defence.mv).collect();
    let subject = match is_forced {
        true => format!("The only reply, {},", numbered(position, first.mv)),
        false => alternatives(position, &moves),
    };
    // Where the king goes is plain from the move, and a flaw at the end of a line needs the line.
    let aim = first.aim.filter(|&aim| {
        !matches!(aim, Aim::Flees(_)) && group.iter().all(|other| other.aim == Some(aim))
    });
    let flaw = first.flaw.filter(|flaw| {
        !matches!(flaw, Flaw::SelfBlock(_)) || is_one_line || length(&first.line) == 1
    });
    let flaw_words = flaw.map(|flaw| phrases::flaw(position.board(), flaw));
    let verdict = match (aim.map(phrases::aim), flaw, flaw_words) {
        (Some(aim), Some(Flaw::IsTaken(_)), _) if first.mv.is_capture() => {
            format!("{aim}, but is recaptured:")
        }
        (Some(aim), Some(Flaw::Lures(square)), _) => {
            format!("{aim}, but the king is drawn to {square}:")
        }
        (Some(aim), Some(Flaw::IsTaken(role)), _) => {
            format!("{aim}, but the {} is taken:", phrases::name(role))
        }
        (Some(aim), _, Some(flaw)) => format!("{aim}, but {flaw}:"),
        (Some(aim), _, None) => format!("{aim}, but allows"),
        (None, _, Some(flaw)) => format!("{flaw}:"),
        (None, _, None) if length(&first.line) > LONGEST_SIDE_LINE => "is met by".into(),
        (None, _, None) if matches!(first.aim, Some(Aim::Flees(_))) => "walks into".into(),
        (None, _, None) => "allows".into(),
    };
    format!("{subject} {verdict} {answer}.")
}

/// `1...Bc7, Bd6 or Be5`
fn alternatives(position: &Chess, moves: &[Move]) -> String {
    let man = moves[0].from();
    let is_of_man = |mv: &Move| mv.from() == man;
    let all = position.legal_moves().into_iter().filter(is_of_man).count();
    if let Some(square) = man
        .filter(|_| all >= LEAST_OF_ANY_MOVE && all == moves.len() && moves.iter().all(is_of_man))
    {
        return format!("Any move of {}", phrases::man(position.board(), square));
    }
    let named = if moves.len() > NAMED_IN_A_GROUP {
        NAMED_IN_A_GROUP - 1
    } else {
        moves.len()
    };
    let mut words = vec![numbered(position, moves[0])];
    words.extend(moves[1..named].iter().map(|&mv| san(position, mv)));
    words.extend(
        (named < moves.len()).then(|| format!("any of {} similar moves", moves.len() - named)),
    );
    list(words, "or")
}
