//! Whether one position is a puzzle.

use std::cmp::Reverse;
use std::time::Duration;

use keymove_board::{Board, Move, MoveList};

use super::{EXHAUSTIVE_MATE, Hunt, PROOF_BUDGET_FACTOR, Puzzle};
use crate::inquiry::Inquiry;
use crate::node::{Node, Outcome};
use crate::search::Method;
use crate::{MAX_MATE, Rules};

const EXHAUSTIVE_PLIES: u16 = 2 * EXHAUSTIVE_MATE - 1;
/// More than any exhaustive search needs.
const WHOLE_SLICE: u64 = 1 << 40;

/// The budget ran out, or the search was stopped.
pub struct Undecided;

/// The moves of the game from some position on.
type Sequel<'a> = &'a [Option<Move>];

/// A solution, from its last move back to its first.
struct Solution {
    backwards: Vec<shakmaty::Move>,
    mates: Vec<shakmaty::Move>,
}

pub struct Examiner<'a> {
    inquiry: Inquiry<'a>,
    hunt: &'a Hunt,
}

impl<'a> Examiner<'a> {
    pub fn new(inquiry: Inquiry<'a>, hunt: &'a Hunt) -> Examiner<'a> {
        Examiner { inquiry, hunt }
    }

    /// The puzzle in a position, with its `ply` left at 0.
    pub fn examine(&mut self, board: Board, game: Sequel) -> Result<Option<Puzzle>, Undecided> {
        let Some(node) = self.find_mate(board)? else {
            return Ok(None);
        };
        let node = self.shortest(node)?;
        let Some(solution) = self.only_solution(&node, game)? else {
            return Ok(None);
        };
        let (followed, strayed) = self.follow(node, game)?;
        Ok(Some(Puzzle {
            ply: 0,
            line: solution.backwards.into_iter().rev().collect(),
            mates: solution.mates,
            followed,
            strayed,
        }))
    }

    /// A proved node, with the budget set for the rest of the work on it.
    fn find_mate(&mut self, board: Board) -> Result<Option<Node>, Undecided> {
        // A small table stays in the cache, and no position's budget depends on another's.
        self.inquiry.table.clear();
        self.allow(u64::MAX, None);
        let Hunt { nodes, time, .. } = *self.hunt;
        let max_plies = 2 * self.hunt.max_mate.clamp(1, MAX_MATE) - 1;
        let short = Node {
            board,
            plies: max_plies.min(EXHAUSTIVE_PLIES),
            rules: Rules::Game,
        };
        if (short.plies < EXHAUSTIVE_PLIES || self.may_mate(&short)?)
            && let Some(plies) = self.mate_length(&short)?
        {
            return Ok(Some(short.within(plies)));
        }
        if max_plies == short.plies {
            return Ok(None);
        }
        self.allow(nodes, time);
        let found = self.mate_length(&short.within(max_plies));
        self.allow(nodes.saturating_mul(PROOF_BUDGET_FACTOR), time);
        Ok(found.ok().flatten().map(|plies| short.within(plies)))
    }

    /// False if every attack fails. In most positions of a game nearly any defence holds, so the
    /// last that did is tried before the refuter ranks them all.
    fn may_mate(&mut self, node: &Node) -> Result<bool, Undecided> {
        let mut last_defence = None;
        for &attack in node.board.moves().iter() {
            let defending = node.child(attack);
            let board = &defending.board;
            // The refuter starts with checks, which leave the least to search.
            let mut checks = MoveList::new();
            board.add_checks(&mut checks);
            if let Some(defence) = last_defence
                && checks.is_empty()
                && board.allows_plain(defence)
                && self.mate_length(&defending.child(defence))?.is_none()
            {
                continue;
            }
            let finding = self.inquiry.run(Method::Refute, &defending, WHOLE_SLICE);
            if !matches!(finding.outcome, Outcome::Refuted { .. }) {
                return Ok(true);
            }
            if checks.is_empty() && !board.in_check() && last_defence.is_none() {
                last_defence = board
                    .moves()
                    .iter()
                    .copied()
                    .find(|mv| mv.code() == finding.code);
            }
        }
        Ok(false)
    }

    fn allow(&mut self, nodes: u64, time: Option<Duration>) {
        let budget = &mut self.inquiry.budget;
        (budget.nodes, budget.node_limit) = (0, nodes);
        budget.time = time.map_or(Duration::MAX, |time| time.saturating_add(budget.elapsed()));
    }

    /// The half-moves of some mate within the node's bound.
    fn mate_length(&mut self, node: &Node) -> Result<Option<u16>, Undecided> {
        loop {
            let finding = if node.plies <= EXHAUSTIVE_PLIES {
                self.inquiry.run(Method::Refute, node, WHOLE_SLICE)
            } else {
                self.inquiry.decide(node).ok_or(Undecided)?
            };
            match finding.outcome {
                Outcome::Proved { plies } => return Ok(Some(plies)),
                Outcome::Refuted { .. } => return Ok(None),
                Outcome::Open(_) if self.inquiry.budget.is_spent() => return Err(Undecided),
                // The table had to grow.
                Outcome::Open(_) => {}
            }
        }
    }

    /// A mate that is faster than the node's bound.
    fn faster(&mut self, node: &Node) -> Result<Option<u16>, Undecided> {
        match node.plies.checked_sub(2) {
            Some(plies) => self.mate_length(&node.within(plies)),
            None => Ok(None),
        }
    }

    fn shortest(&mut self, mut node: Node) -> Result<Node, Undecided> {
        while let Some(plies) = self.faster(&node)? {
            node.plies = plies;
        }
        Ok(node)
    }

    /// A line without a second fastest move, for a node whose bound is its shortest mate.
    fn only_solution(&mut self, node: &Node, game: Sequel) -> Result<Option<Solution>, Undecided> {
        let board = &node.board;
        let mut attacks = by_preference(board, game);
        if node.plies == 1 {
            attacks.retain(|mv| board.play(mv).is_checkmate());
            let mates: Vec<_> = attacks.iter().map(|&mv| board.export_move(mv)).collect();
            return Ok(mates.first().copied().map(|mate| Solution {
                backwards: vec![mate],
                mates,
            }));
        }
        let mut only_key = None;
        for &mv in attacks.iter() {
            if self.mate_length(&node.child(mv))?.is_some() && only_key.replace(mv).is_some() {
                return Ok(None);
            }
        }
        let Some(key) = only_key else { return Ok(None) };

        let (defending, game) = (node.child(key), after(game, key));
        for &defence in by_preference(&defending.board, game).iter() {
            let next = defending.child(defence);
            if self.faster(&next)?.is_none()
                && let Some(mut solution) = self.only_solution(&next, after(game, defence))?
            {
                let step = [defending.board.export_move(defence), board.export_move(key)];
                solution.backwards.extend(step);
                return Ok(Some(solution));
            }
        }
        Ok(None)
    }

    /// How far the game kept the mate within the bound, and whether the attacker then let it go.
    fn follow(&mut self, mut node: Node, game: Sequel) -> Result<(usize, bool), Undecided> {
        let mut followed = 0;
        for mv in game.iter().map_while(|&step| step) {
            node = node.child(mv);
            if !node.is_attack() && self.mate_length(&node)?.is_none() {
                return Ok((followed, true));
            }
            followed += 1;
        }
        Ok((followed, false))
    }
}

/// The game's own move, then captures of the greatest men. No search has a say in this order.
fn by_preference(board: &Board, game: Sequel) -> MoveList {
    let mut moves = board.moves();
    moves.sort_unstable_by_key(|&mv| {
        let is_played = game.first() == Some(&Some(mv));
        Reverse((is_played, board.role_at(mv.to), mv.code()))
    });
    moves
}

/// The rest of the game if it went on with this move.
fn after(game: Sequel, mv: Move) -> Sequel {
    game.strip_prefix(&[Some(mv)]).unwrap_or_default()
}
