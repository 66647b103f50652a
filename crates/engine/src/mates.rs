//! The prover's part in a search.

use std::sync::atomic::Ordering::Relaxed;

use keymove_board::Move;
use keymove_prover::{Goal, Limits, MAX_MATE, Mate, Prover, Question, TableSources};

use crate::search::Shared;
use crate::{Game, Line, Score};

/// The prover first joins in after this many nodes, and again each time they grow by this factor.
const FIRST_TURN: u64 = 30_000;
const TURN_GROWTH: u64 = 4;
/// It gets one node for this many of the search's, whose nodes are cheaper.
const NODES_PER_PROVER_NODE: u64 = 12;
/// A mate is in the air when one side leads by this many centipawns.
const LEAD: i32 = 500;
/// A longer search gives it half its share even without a lead, since pruning hides sacrifices.
const FIRST_TURN_WITHOUT_LEAD: u64 = 250_000;
/// Every search starts with a glance for a mate of up to this many moves, in at most so many nodes.
const GLANCE_MOVES: u16 = 3;
const GLANCE_NODES: u64 = 2_000;
/// A search for a mate of given length leaves one part in this many for finding a move otherwise.
const PARTS: u32 = 10;

/// A prover that is made when it is first needed.
pub(crate) struct Consultant {
    megabytes: usize,
    prover: Option<Prover>,
}

/// The prover's turns in one search, and the best mate that is known.
pub(crate) struct Mates<'a> {
    consultant: &'a mut Consultant,
    sources: &'a TableSources,
    shared: &'a Shared<'a>,
    game: &'a Game,
    moves: &'a [Move],
    next_turn: u64,
    pub found: Option<Line>,
    /// Whether that mate is proved shortest.
    pub is_final: bool,
}

impl Consultant {
    pub fn new(megabytes: usize) -> Consultant {
        Consultant {
            megabytes,
            prover: None,
        }
    }

    pub fn attend<'a>(
        &'a mut self,
        sources: &'a TableSources,
        shared: &'a Shared<'a>,
        game: &'a Game,
        moves: &'a [Move],
    ) -> Mates<'a> {
        Mates {
            consultant: self,
            sources,
            shared,
            game,
            moves,
            next_turn: FIRST_TURN,
            found: None,
            is_final: false,
        }
    }
}

impl Mates<'_> {
    /// Looks for a mate of given length, for most of the time that there is.
    pub fn solve(&mut self, moves: i32) {
        let length = moves.unsigned_abs().min(MAX_MATE.into()) as u16;
        let goal = if moves > 0 {
            Goal::MatesWithin(length)
        } else {
            Goal::IsMatedWithin(length)
        };
        let nodes = self
            .shared
            .limits
            .nodes
            .map(|nodes| nodes - nodes / u64::from(PARTS));
        self.ask(goal, nodes, self.shared.request.threads);
    }

    /// Looks for a short mate, whose quiet key or last move the search's pruning may hide for long.
    pub fn glance(&mut self) {
        let share = GLANCE_NODES.min(self.shared.nodes_left() / u64::from(PARTS));
        if self.shared.request.prover && share > 0 {
            self.ask(Goal::MatesWithin(GLANCE_MOVES), Some(share), 1);
        }
    }

    /// Gives the prover a turn if one is due, which is sooner if the score suggests a mate.
    pub fn consider(&mut self, score: Score) {
        let nodes = self.shared.nodes.load(Relaxed) / self.shared.request.threads.max(1) as u64;
        let has_lead = score.value().abs() >= LEAD;
        let is_due = nodes >= self.next_turn && (has_lead || nodes >= FIRST_TURN_WITHOUT_LEAD);
        if self.shared.request.prover && !self.is_final && is_due {
            self.next_turn = nodes.saturating_mul(TURN_GROWTH);
            let share = nodes / NODES_PER_PROVER_NODE / if has_lead { 1 } else { 2 };
            self.ask(Goal::Best, Some(share.min(self.shared.nodes_left())), 1);
        }
    }

    fn ask(&mut self, goal: Goal, nodes: Option<u64>, threads: usize) {
        let shared = self.shared;
        // Without memory for the prover, the search simply goes on alone.
        let Some(prover) = self
            .consultant
            .prover
            .take()
            .or_else(|| Prover::new(self.consultant.megabytes).ok())
        else {
            return;
        };
        let mut sources = self.sources.clone();
        sources.tables = sources.tables.filter(|_| shared.fetching.may_build);
        let prover = self.consultant.prover.insert(prover.with_tables(sources));
        let question = Question {
            goal,
            shortest: shared.limits.mate.is_none(),
            strategy: !shared.seen_twice.is_empty(),
            ..Question::default()
        };
        let time = shared.timer.left().map(|left| left - left / PARTS);
        let limits = Limits {
            time,
            nodes,
            threads,
            stop: shared.limits.stop.clone(),
        };
        let answer = prover.solve(self.game.position(), question, &limits);
        shared
            .nodes
            .fetch_add(answer.nodes.min(shared.nodes_left()), Relaxed);
        if let Some(mate) = answer.mate.filter(|mate| self.holds(mate)) {
            let sign = if mate.winner == shared.root.turn() {
                1
            } else {
                -1
            };
            self.is_final = mate.shortest;
            self.offer(Line {
                score: Score::Mate(sign * i32::from(mate.moves)),
                moves: mate.line,
            });
        }
    }

    /// Keeps a line if it is a mate, and none shorter is known.
    pub fn offer(&mut self, line: Line) {
        let size = |line: &Line| line.score.value().abs();
        if matches!(line.score, Score::Mate(_))
            && self
                .found
                .as_ref()
                .is_none_or(|held| size(&line) >= size(held))
        {
            self.found = Some(line);
        }
    }

    /// Whether a mate starts with an allowed move, and no defence reaches a third occurrence.
    fn holds(&self, mate: &Mate) -> bool {
        let Shared {
            root, seen_twice, ..
        } = self.shared;
        let avoids_repetition = |strategy: &keymove_prover::Strategy| {
            let walk = strategy.for_each(|step| {
                let keys = [step.board.key(), step.board.play(step.mv.into()).key()];
                let repeats = keys
                    .iter()
                    .any(|key| *key != root.key() && seen_twice.contains(key));
                if repeats { Err(()) } else { Ok(()) }
            });
            walk.is_ok()
        };
        mate.line
            .first()
            .is_some_and(|&key| self.moves.contains(&key.into()))
            && (seen_twice.is_empty() || mate.strategy.as_ref().is_some_and(avoids_repetition))
    }
}
