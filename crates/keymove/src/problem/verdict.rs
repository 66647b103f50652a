//! A problem's verdict in a composer's words.

use shakmaty::{Move, Position};

use super::{
    Problem, Scope,
    layout::{Place, some_of},
};

impl Problem {
    /// Sound, unsound or unknown, and why, as one sentence.
    pub fn verdict(&self) -> String {
        let report = &self.report;
        let keys = self.first_moves(report.keys.iter().map(|key| key.mv));
        let fastest = report.keys.iter().min_by_key(|key| key.moves);
        let Some(fastest) = fastest else {
            return match report.is_sound() {
                Some(_) => format!("Unsound: there is no mate in {}.", report.moves),
                None => "Unknown: no key has been found, and not all moves are refuted.".into(),
            };
        };
        let mut flaws = Vec::new();
        if fastest.moves < report.moves {
            let key = self.first_moves([fastest.mv]);
            flaws.push(format!(
                "a short solution, as {key} mates in {}",
                fastest.moves
            ));
        }
        if report.keys.len() > 1 {
            flaws.push(format!("cooked, with {} keys: {keys}", report.keys.len()));
        }
        match report.is_sound() {
            Some(true) => format!("Sound: the only key is {keys}, and there is no shorter mate."),
            Some(false) => format!("Unsound: {}.", flaws.join("; ")),
            None => format!("Unknown: {keys} is a key, but soundness is not established."),
        }
    }

    /// The verdict in a word or two, and the keys, for a list.
    pub fn brief(&self) -> String {
        let report = &self.report;
        let word = match (report.is_sound(), report.short, report.keys.len()) {
            (None, ..) => "unknown",
            (Some(true), ..) => "sound",
            (_, _, 0) => return "no solution".into(),
            (_, Some(true), _) => "short",
            _ => "cooked",
        };
        format!(
            "{word:<8}{}",
            self.first_moves(report.keys.iter().map(|key| key.mv))
        )
    }

    /// Further sentences: on duals, and on what a limit left open.
    pub fn remarks(&self) -> Vec<String> {
        let report = &self.report;
        let mut remarks = Vec::new();
        if !report.undecided.is_empty() {
            let diagram = Place::diagram(&self.stipulation.position);
            let open: Vec<_> = report
                .undecided
                .iter()
                .map(|&mv| diagram.choice([mv]))
                .collect();
            remarks.push(format!("Neither proved nor refuted: {}.", open.join(", ")));
            let legal = self.stipulation.position.legal_moves().len();
            let refuted = legal - open.len() - report.keys.len();
            remarks.push(format!("Refuted: {refuted} of the {legal} first moves."));
        }
        match (report.short, report.is_sound()) {
            (None, _) => remarks.push("A shorter mate is not ruled out.".into()),
            (Some(false), None) => remarks.push("There is no shorter mate.".into()),
            _ => {}
        }
        if self.scope == Scope::Everything {
            remarks.extend(self.on_duals());
            let has_variations = report.depth > 1 || report.tries.is_some();
            let missing = [
                ("variations", !has_variations),
                ("tries", report.tries.is_none()),
                ("set play", report.set_play.is_none()),
            ];
            let missing: Vec<_> = missing
                .iter()
                .filter(|part| part.1)
                .map(|part| part.0)
                .collect();
            if !missing.is_empty() {
                remarks.push(format!("Not worked out: {}.", missing.join(", ")));
            }
        }
        remarks
    }

    fn on_duals(&self) -> Option<String> {
        let report = &self.report;
        let count = match report.duals().len() {
            0 => "No duals".into(),
            1 => "1 dual".into(),
            many => format!("{many} duals"),
        };
        let has_play = report.keys.iter().any(|key| key.play.is_some());
        has_play.then(|| match report.depth {
            depth if depth == report.moves => format!("{count}."),
            depth => format!("{count} up to move {depth}; later moves were not examined."),
        })
    }

    fn first_moves(&self, moves: impl IntoIterator<Item = Move>) -> String {
        let diagram = Place::diagram(&self.stipulation.position);
        some_of(
            moves.into_iter().map(|mv| diagram.choice([mv])).collect(),
            ", ",
        )
    }
}
