//! The facts, in a coach's words.

mod defences;
mod hint;
mod key;
mod phrases;
mod picture;

use keymove_formats::numbered_san;
use keymove_prover::{Goal, Mate};
use keymove_themes::turns;
use shakmaty::{Chess, Move, Position};

pub use self::hint::hint;
use self::phrases::{name, numbered, side};
use super::Explanation;
use super::facts::{Flaw, Sacrifice};
use super::moves::{after, after_line};

/// A main line of more half-moves is shown by its two ends.
const LONGEST_MAIN_LINE: usize = 21;
const SHOWN_AT_START: usize = 10;
const SHOWN_AT_END: usize = 5;
const MOST_SACRIFICES: usize = 3;

impl Explanation {
    /// The explanation as plain text, one paragraph a line. Without a mate, it says what was proved.
    pub fn text(&self) -> String {
        let solution = &self.solution;
        let mut opening = vec![solution.headline()];
        let is_open = solution.answer.mate.is_none() && !solution.answer.refuted;
        if is_open && solution.request.goal == Goal::Best {
            opening.extend(
                solution
                    .denial(!solution.position.turn())
                    .map(|denial| denial + "."),
            );
        }
        opening.extend(solution.remarks());
        let mut paragraphs = vec![opening];
        if let Some(mate) = &solution.answer.mate {
            self.tell(&solution.position, mate, &mut paragraphs);
        }
        paragraphs.retain(|sentences| !sentences.is_empty());
        let paragraphs: Vec<_> = paragraphs
            .iter()
            .map(|sentences| sentences.join(" "))
            .collect();
        paragraphs.join("\n")
    }

    /// A nudge that does not give the key away; none unless the side to move mates.
    pub fn hint(&self) -> Option<String> {
        hint(&self.solution.position, self.solution.line())
    }

    /// Adds to the opening paragraph, and adds the others.
    fn tell(&self, position: &Chess, mate: &Mate, paragraphs: &mut Vec<Vec<String>>) {
        let (facts, line) = (&self.facts, &mate.line[..]);
        let (defending, moves_left) = match facts.keys.moves.first() {
            Some(&key) => {
                paragraphs[0].extend(key::key(position, facts, key, mate.moves));
                (after(position, key), mate.moves - 1)
            }
            None => {
                let doom = format!("{} is to move, and has no way out.", side(position.turn()));
                paragraphs[0].extend((mate.moves > 0).then_some(doom));
                (position.clone(), mate.moves)
            }
        };
        if moves_left > 0 {
            paragraphs[0].extend(defences::pressure(&defending, facts, moves_left));
            let defences = defences::defences(&defending, facts, moves_left);
            paragraphs.extend(defences.into_iter().map(|sentence| vec![sentence]));
        }

        let mut ending = Vec::from_iter(
            (line.len() > 1 && !defences::tell_main_line(facts))
                .then(|| format!("The main line is {}.", main_line(position, line))),
        );
        let is_first_capture_told = facts
            .defences
            .iter()
            .any(|defence| Some(&defence.mv) == line.get(1));
        let later = facts
            .sacrifices
            .iter()
            .filter(|given| given.ply > 0 || !is_first_capture_told);
        ending.extend(
            later
                .take(MOST_SACRIFICES)
                .map(|given| sacrifice(position, line, given)),
        );
        let is_discovered = turns(position, line)
            .last()
            .is_some_and(|last| last.uncovered().any());
        ending.extend(picture::picture(&after_line(position, line), is_discovered));
        paragraphs.push(ending);

        let mut alternatives = Vec::from_iter(key::other_keys(position, &facts.keys, mate.moves));
        alternatives.extend(
            facts
                .attempt
                .as_ref()
                .map(|attempt| key::attempt(position, attempt, mate.moves)),
        );
        paragraphs.push(alternatives);
    }
}

fn main_line(position: &Chess, line: &[Move]) -> String {
    if line.len() <= LONGEST_MAIN_LINE {
        return numbered_san(position, line);
    }
    let (before_end, end) = line.split_at(line.len() - SHOWN_AT_END);
    let start = numbered_san(position, &line[..SHOWN_AT_START]);
    format!(
        "{start}, and ends {}",
        numbered_san(&after_line(position, before_end), end)
    )
}

fn sacrifice(position: &Chess, line: &[Move], given: &Sacrifice) -> String {
    let before = after_line(position, &line[..given.ply]);
    let (offer, reply) = (line[given.ply], line[given.ply + 1]);
    let offered = after(&before, offer);
    let (winner, man, capture) = (
        side(before.turn()),
        name(given.role),
        numbered(&offered, reply),
    );
    if reply.to() != offer.to() {
        return format!("{winner} lets {capture} take the {man}.");
    }
    let point = match given.flaw {
        None | Some(Flaw::IsTaken(_)) => String::new(),
        Some(flaw) => format!(", and {capture} {}", phrases::flaw(offered.board(), flaw)),
    };
    format!(
        "{winner} gives up the {man} with {}{point}.",
        numbered(&before, offer)
    )
}
