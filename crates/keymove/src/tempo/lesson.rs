//! The result in a player's words.

use keymove_engine::WON_CENTIPAWNS;
use keymove_formats::{move_number, numbered_san, san};
use keymove_tempo::{
    Component, Ending, Finish, Stake, Value,
    games::{Notation, Outcome},
    list_squares, side_name,
};
use shakmaty::{Bitboard, Color, Position};

use super::{Check, Finding, GameResult, Method, Tempo, legal, with_turn};
use crate::analyse::Score;

/// A longer name teaches nothing, and is left to the JSON.
const MAX_NAME_CHARS: usize = 20;

fn is_long(value: &Value) -> bool {
    value.unicode.chars().count() > MAX_NAME_CHARS
}

/// A value's name, cut short if it is long.
pub(super) fn brief(value: &Value, notation: Notation) -> String {
    let name = value.spelled(notation);
    match name.char_indices().nth(MAX_NAME_CHARS) {
        Some((end, _)) if is_long(value) => format!("{}...", &name[..end]),
        _ => name.to_owned(),
    }
}

impl Tempo {
    /// The result in one sentence.
    pub fn headline(&self, notation: Notation) -> String {
        let ending = match &self.ending {
            Ok(ending) => ending,
            Err(refusal) => return format!("The method does not apply: {refusal}."),
        };
        let verdict = match ending.fight.outcome {
            Outcome::First => "whoever moves wins the fight for the last spare move",
            Outcome::Second => "whoever moves loses the fight for the last spare move",
            Outcome::White => "White wins the fight for the last spare move, whoever starts",
            Outcome::Black => "Black wins the fight for the last spare move, whoever starts",
        };
        match &ending.fight.sum {
            sum if is_long(sum) => format!("The sum has no short name, but {verdict}."),
            sum => format!("The sum is {}: {verdict}.", sum.spelled(notation)),
        }
    }

    /// The headline, the winning moves and the check in brief, for a list of positions.
    pub fn summary(&self, notation: Notation) -> String {
        let moves = self.winning_moves_in_words(self.position.turn());
        let moves = moves.map_or_default(|moves| format!(" Play {moves}."));
        let checked = self
            .check
            .as_ref()
            .map_or_default(|check| match self.ending {
                Ok(_) => self.conclusion(check),
                Err(_) => format!(" {}", self.zugzwang_sentence()),
            });
        self.headline(notation) + &moves + &checked
    }

    /// Short paragraphs, the headline first, on who runs out of spare moves and what that is worth.
    pub fn lesson(&self, notation: Notation) -> Vec<String> {
        let mut paragraphs = vec![self.headline(notation)];
        if let Ok(ending) = &self.ending {
            paragraphs.extend([
                lock(ending),
                components(ending, notation),
                self.play(ending),
            ]);
        }
        paragraphs.push(self.game() + " " + self.zugzwang_sentence());
        paragraphs
    }

    /// The winning moves of one side, were it to move: `1.h4`, `1...a5 or 1...h6`.
    fn winning_moves_in_words(&self, side: Color) -> Option<String> {
        let position = with_turn(&self.position, side)?;
        let steps = self.winning_steps(side).iter();
        let moves = steps.filter_map(|&step| legal(&position, step));
        let mut words: Vec<_> = moves
            .map(|mv| move_number(&position) + &san(&position, mv))
            .collect();
        let last = words.pop()?;
        Some(if words.is_empty() {
            last
        } else {
            format!("{} or {last}", words.join(", "))
        })
    }

    fn play(&self, ending: &Ending) -> String {
        let turn = self.position.turn();
        let wins = |side: Color, verb: &str| {
            let only = if self.winning_steps(side).len() == 1 {
                "only "
            } else {
                ""
            };
            let moves = self.winning_moves_in_words(side)?;
            Some(format!(
                "{} to move {verb} the fight {only}by {moves}.",
                side_name(side)
            ))
        };
        let winner = ending.fight.outcome.winner(turn);
        let (winner, loser) = (side_name(winner), side_name(!winner));
        let finish = match ending.lines[turn].finish {
            Finish::NoMove => format!("{loser} has no spare move and must give way"),
            Finish::NoSafeMove => format!("{loser} must give way or let a pawn through"),
            Finish::Breakthrough => format!("{winner} has forced a pawn through"),
        };
        let course = match &self.line()[..] {
            [] => format!("{finish}."),
            line => format!(
                "After {}, for example, {finish}.",
                numbered_san(&self.position, line)
            ),
        };
        let sentences = [wins(turn, "wins"), Some(course), wins(!turn, "would win")];
        Vec::from_iter(sentences.into_iter().flatten()).join(" ")
    }

    fn game(&self) -> String {
        let Some(check) = &self.check else {
            return "The game itself was not checked.".into();
        };
        let source = match check.method {
            Method::Tables => "By the tables",
            Method::Search => "By a search",
        };
        let findings = [check.turn, !check.turn].into_iter();
        let findings = findings.filter_map(|turn| Some(finding(turn, check.findings[turn]?)));
        format!(
            "{source}, {}.{}",
            Vec::from_iter(findings).join("; "),
            self.conclusion(check)
        )
    }

    /// What the check makes of the fight.
    fn conclusion(&self, check: &Check) -> String {
        let (Some(winner), Ok(ending)) = (self.fight_won_by(), &self.ending) else {
            return String::new();
        };
        let name = side_name(winner);
        let (result, is_proved) = (check.result(), check.is_proved());
        let needs_only_a_draw = !ending.lock.is_fatal(!winner);
        let (certain, likely) = match result {
            GameResult::Unknown => {
                return format!(" Whether {name} also wins the game is not known.");
            }
            _ if result == GameResult::won_by(winner) => {
                ("wins the game too", "seems to win the game too")
            }
            GameResult::Draw if needs_only_a_draw => ("holds the game", "seems to hold the game"),
            _ => (
                "wins the fight but not the game",
                "wins the fight, but seems not to win the game",
            ),
        };
        format!(" {name} {}.", if is_proved { certain } else { likely })
    }

    fn zugzwang_sentence(&self) -> &'static str {
        let zugzwang = self.zugzwang();
        match (zugzwang.white, zugzwang.known_by, zugzwang.proved) {
            (None, ..) => "Whether it is a zugzwang is not known.",
            (_, Some("rules"), _) => "A side in check could not pass, so it is no zugzwang.",
            (Some(true), Some("sum"), _) => "By the sum it is a zugzwang for both sides.",
            (Some(false), Some("sum"), _) => "By the sum it is not a zugzwang yet.",
            (Some(true), _, true) => "It is a zugzwang for both sides.",
            (Some(false), _, true) => "It is a zugzwang for neither side.",
            (Some(true), _, false) => "It looks like a zugzwang for both sides.",
            (Some(false), _, false) => "It looks like a zugzwang for neither side.",
        }
    }
}

fn finding(turn: Color, finding: Finding) -> String {
    let verb = match (finding.result, finding.proved) {
        (GameResult::Unknown, _) => "is unclear",
        (GameResult::Draw, true) => "draws",
        (GameResult::Draw, false) => "seems to draw",
        (result, true) if result == GameResult::won_by(turn) => "wins",
        (result, false) if result == GameResult::won_by(turn) => "seems to win",
        (_, true) => "loses",
        (_, false) => "seems to lose",
    };
    // A score from the engine's tables is no count of pawns.
    let shown = |score: Option<Score>| {
        score.filter(|score| !matches!(score, Score::Cp(cp) if cp.abs() > WON_CENTIPAWNS / 2))
    };
    let score = match (shown(finding.score), shown(finding.score_after_line)) {
        (Some(now), Some(later)) => {
            format!(" ({now}, and {later} once the spare moves are played)")
        }
        (Some(now), None) => format!(" ({now})"),
        (None, _) => String::new(),
    };
    format!("{} to move {verb}{score}", side_name(turn))
}

fn lock(ending: &Ending) -> String {
    let lock = ending.lock;
    let stake = match lock.stake {
        Stake::Pawn => "a pawn or the race to queen",
        Stake::Game => "the game",
    };
    let cost = if lock.is_fatal(Color::White) && lock.is_fatal(Color::Black) {
        format!("whoever moves there first loses {stake}")
    } else {
        let defender = Color::from_white(lock.is_fatal(Color::White));
        let (attacker, defender) = (side_name(!defender), side_name(defender));
        format!(
            "if {defender} moves there first it loses {stake}, and if {attacker} does, {defender} holds"
        )
    };
    format!(
        "The kings are locked in the core ({}): {cost}.",
        list_squares(ending.core)
    )
}

fn components(ending: &Ending, notation: Notation) -> String {
    if !ending.has_spare_moves() {
        return "No other pawn has a move to spare.".into();
    }
    let mobile = ending.fight.components.iter().filter(|part| part.is_mobile);
    let sentence = |part: &Component| {
        let worth = match &part.value {
            value if is_long(value) => "complicated".into(),
            value => format!("worth {}", value.spelled(notation)),
        };
        format!("{} {worth}: {}.", place(part.squares), meaning(part))
    };
    Vec::from_iter(mobile.map(sentence)).join(" ")
}

fn place(squares: Bitboard) -> String {
    let files = || squares.into_iter().map(|square| square.file());
    match (files().min(), files().max(), squares.single_square()) {
        (.., Some(square)) => format!("The pawn on {square} is"),
        (Some(first), Some(last), _) if first != last => {
            format!("The pawns from the {first}-file to the {last}-file are")
        }
        (Some(file), ..) => format!("The {file}-pawns are"),
        _ => String::new(),
    }
}

fn meaning(part: &Component) -> String {
    let side = side_name(part.outcome.winner(Color::White));
    let name = part.value.ascii.trim_start_matches('-');
    let multiple = name.trim_start_matches(|c: char| c.is_ascii_digit());
    match part.outcome {
        Outcome::Second => "every move there has an answer".into(),
        Outcome::First if name == "*" => "one spare move, for whoever takes it".into(),
        Outcome::First if name == "{inf|-inf}" => {
            "whoever moves there first forces a pawn through".into()
        }
        Outcome::First => "whoever moves there first gets the last move there".into(),
        _ if name == "inf" => format!("{side} forces a pawn through"),
        _ if name == "1" => format!("one spare move for {side}"),
        _ if multiple.is_empty() => format!("{name} spare moves for {side}"),
        _ if multiple.starts_with("up") || multiple.starts_with("down") => {
            format!(
                "{side} gets the last move there whoever starts, but has no whole move to spare"
            )
        }
        _ => format!("{side} gets the last move there whoever starts"),
    }
}
