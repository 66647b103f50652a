//! Proving the facts that an explanation needs.

use std::cmp::Reverse;

use keymove_board::Board;
use keymove_mind::{net::Net, productions::Proposal};
use keymove_prover::Mate;
use keymove_themes::turns;
use shakmaty::{Chess, Color, Move, Position};

use super::facts::{Defence, Facts, Failure, Pressure, Try};
use super::moves::{after, defences_in_order, is_same, length, passed, temptation};
use super::oracle::{Finding, Oracle};
use super::reasons::{aim, flaw, ideas, sacrifices};

/// Side lines up to this long are chosen as the main line is.
const POLISHED_MOVES: u16 = 2;
/// No player would call a longer mate a threat.
const LONGEST_THREAT: u16 = 6;
/// So many tempting moves are tried, in case the first cannot be refuted within the budget.
const TRIES: usize = 3;
/// Playing a later move of the solution at once is tempting by so many points more.
const WRONG_ORDER: i32 = 20;
/// And a move that masters always play by its production, by so many.
const HABIT: f64 = 40.0;
/// A try is searched this far for the defender's mate, and this much further for a slower one.
const BACKFIRE_MOVES: u16 = 2;
const SLOWER_MOVES: u16 = 2;
const SLOWER_NODES: u64 = 300;

impl Oracle<'_> {
    /// The facts of a mate that is not yet on the board. Its line is replaced by the one to show.
    pub fn facts(&mut self, position: &Chess, mate: &mut Mate) -> Facts {
        let mut facts = Facts::default();
        if position.turn() != mate.winner {
            if mate.shortest
                && let Some(line) = self.losing_line(position, mate.moves)
            {
                mate.line = line;
            }
            self.defences(position, &mate.line, &mut facts);
            return facts;
        }
        facts.keys = self.keys(position, mate.moves);
        self.next_topic();
        let first_keys = match facts.keys.are_all {
            true => facts.keys.moves.clone(),
            false => vec![mate.line[0]],
        };
        if mate.shortest
            && let Some(line) = self.line_from(position, &first_keys, mate.moves)
        {
            mate.line = line;
        }
        let (key, line) = (mate.line[0], &mate.line);
        facts.keys.moves.retain(|&other| other != key);
        facts.keys.moves.insert(0, key);

        facts.danger = self.mate_threat(position);
        if mate.moves > 1 {
            self.defences(&after(position, key), &line[1..], &mut facts);
        }
        let next = match &facts.pressure {
            Pressure::Threat(threat) => threat.first(),
            _ => line.get(2),
        };
        facts.ideas = ideas(&turns(position, line)[0], next.copied());
        facts.sacrifices = sacrifices(position, line);
        self.next_topic();
        facts.attempt = self.best_try(position, line, &facts.keys.moves);
        facts
    }

    /// The mate in one that the side not to move would have after a pass.
    fn mate_threat(&mut self, position: &Chess) -> Option<Move> {
        self.keys(&passed(position)?, 1).moves.first().copied()
    }

    /// The fastest mate that can be found for the side to move.
    fn side_line(&mut self, position: &Chess, moves: u16) -> Finding {
        match self.fastest(position, position.turn(), moves) {
            Finding::Mate {
                line,
                is_shortest: true,
            } if length(&line) <= POLISHED_MOVES => {
                let keys = self.keys(position, length(&line));
                let line = self
                    .line_from(position, &keys.moves, length(&line))
                    .unwrap_or(line);
                Finding::Mate {
                    line,
                    is_shortest: true,
                }
            }
            finding => finding,
        }
    }

    /// What the side to move faces, if it is mated in so many moves.
    pub fn pressure(&mut self, position: &Chess, moves: u16) -> Pressure {
        if position.is_check() {
            return Pressure::Check;
        }
        match passed(position).map(|passed| self.side_line(&passed, moves)) {
            Some(Finding::Mate { line, .. }) if length(&line) <= LONGEST_THREAT => {
                Pressure::Threat(line)
            }
            Some(Finding::Refuted) => Pressure::Zugzwang,
            _ => Pressure::Unknown,
        }
    }

    /// The threat and the defences, where the side to move loses by this main line.
    fn defences(&mut self, position: &Chess, main: &[Move], facts: &mut Facts) {
        let moves = length(main);
        self.next_topic();
        facts.pressure = self.pressure(position, moves);
        let threat = match &facts.pressure {
            Pressure::Threat(line) => &line[..],
            _ => &[],
        };
        let mut replies = defences_in_order(position);
        replies.sort_by_key(|&mv| mv != main[0]);
        for mv in replies {
            let next = after(position, mv);
            if self.still_works(&next, threat) {
                facts.futile += 1;
                continue;
            }
            let line = if mv == main[0] {
                main[1..].to_vec()
            } else if let Finding::Mate { line, .. } = self.side_line(&next, moves) {
                line
            } else {
                facts.unexamined += 1;
                continue;
            };
            let (aim, flaw) = (
                aim(position, mv, threat.first().copied()),
                flaw(position, mv, &line),
            );
            facts.defences.push(Defence {
                mv,
                line,
                aim,
                flaw,
            });
        }
        facts
            .defences
            .sort_by_key(|defence| Reverse(defence.line.len()));
    }

    /// Whether the threat's first move is legal here, and mates as fast as ever.
    fn still_works(&mut self, position: &Chess, threat: &[Move]) -> bool {
        let same = threat.first().and_then(|&first| {
            position
                .legal_moves()
                .into_iter()
                .find(|&mv| is_same(mv, first))
        });
        same.is_some_and(|mv| {
            self.mates(&after(position, mv), position.turn(), length(threat) - 1) == Some(true)
        })
    }

    fn best_try(&mut self, position: &Chess, line: &[Move], keys: &[Move]) -> Option<Try> {
        let board = Board::from(position);
        let appeal = |proposal: &Proposal| {
            let mv = board.export_move(proposal.mv);
            let is_later_move = line
                .iter()
                .step_by(2)
                .skip(1)
                .any(|&later| is_same(later, mv));
            let sight = temptation(&board, proposal.mv);
            let habit = (f64::from(proposal.share) * HABIT) as i32;
            let next = board.play(proposal.mv);
            // Nobody who looks for mate in one tries a move that leaves the king in peace.
            let is_candidate = line.len() > 1 || next.in_check() || next.count_moves() == 0;
            let appeal = sight + habit + WRONG_ORDER * i32::from(is_later_move && sight > 0);
            (is_candidate && !keys.contains(&mv)).then_some((appeal, mv))
        };
        let mut others: Vec<_> = Net::shipped()
            .rules
            .propose(&board)
            .iter()
            .filter_map(appeal)
            .collect();
        others.sort_by_key(|&(appeal, _)| Reverse(appeal));
        others.into_iter().take(TRIES).find_map(|(_, mv)| {
            let next = after(position, mv);
            let threat = self.mate_threat(&next);
            let failure = self.failure(&next, position.turn(), length(line) - 1, threat)?;
            Some(Try {
                mv,
                threat,
                failure,
            })
        })
    }

    /// Why the attacker, who has just moved, does not mate within so many more moves.
    fn failure(
        &mut self,
        position: &Chess,
        attacker: Color,
        moves: u16,
        threat: Option<Move>,
    ) -> Option<Failure> {
        if position.is_stalemate() {
            return Some(Failure::Stalemate);
        }
        if let Finding::Mate { line, .. } = self.side_line(position, BACKFIRE_MOVES) {
            return Some(Failure::Backfires(line));
        }
        let mut replies = defences_in_order(position).into_iter();
        let mut holds = |mv| self.mates(&after(position, mv), attacker, moves) == Some(false);
        let reply = replies.find(|&mv| holds(mv))?;
        if let Finding::Mate {
            line,
            is_shortest: true,
        } = self.glance(position, attacker, moves + SLOWER_MOVES, SLOWER_NODES)
            && let Some(&longest) = line.first()
            && self.mates(&after(position, longest), attacker, length(&line) - 1) == Some(false)
        {
            return Some(Failure::Slower(longest, length(&line) + 1));
        }
        Some(Failure::Refuted(reply, aim(position, reply, threat)))
    }
}
