//! The attacker's forcing moves, and the replies that each leaves.

use std::cmp::Reverse;

use keymove_board::{Board, Kind, Move, MoveList, geometry::attacks_of};
use shakmaty::{Bitboard, Role, attacks};

use super::{
    Defence, Parameters,
    tree::{Full, Step, Tree, Value},
};

/// A check, or a threat of mate in one.
pub(super) struct Try {
    pub mv: Move,
    pub after: Board,
    /// The mates that would follow if the defender passed. A check has none.
    threatened: Vec<Move>,
    /// The length of [`Try::replies`].
    pub count: usize,
}

/// The tries from a node that fit the depth limit and repeat no position of their line.
pub(super) fn generate(tree: &Tree, node: usize, parameters: &Parameters) -> Vec<Try> {
    let board = tree.nodes()[node].board;
    let moves_left = parameters.depth.saturating_sub(tree.nodes()[node].ply / 2);
    let mut checks = MoveList::new();
    board.add_checks(&mut checks);
    let check = |&mv: &Move| Try::new(mv, board.play(mv), Vec::new());
    let mut tries: Vec<_> = checks.iter().map(check).collect();
    if parameters.threats && moves_left > 1 {
        let king = Bitboard::from(board.king(!board.turn()));
        let widen = |area: Bitboard, _| {
            area.into_iter()
                .flat_map(attacks::king_attacks)
                .collect::<Bitboard>()
                | area
        };
        let sector = (0..parameters.sector.min(7)).fold(king, widen);
        tries.extend(
            board
                .moves()
                .iter()
                .filter_map(|&mv| threat(&board, mv, sector)),
        );
    }
    tries.retain(|tried| {
        let moves_needed = if tried.is_mate() { 1 } else { 2 };
        moves_needed <= moves_left && !tree.line_holds(node, tried.after.key())
    });
    tries
}

fn threat(board: &Board, mv: Move, sector: Bitboard) -> Option<Try> {
    let reach = attacks_of(
        board.turn(),
        mv.arriving(),
        mv.to,
        board.occupied().without(mv.from),
    );
    if reach.is_disjoint(sector) {
        return None;
    }
    let after = board.play(mv);
    if after.in_check() {
        return None;
    }
    let passed = after.pass();
    passed.mate_in_one()?;
    let mut mates = MoveList::new();
    passed.add_checks(&mut mates);
    mates.retain(|mate| passed.play(mate).is_checkmate());
    let is_stalemate = after.count_moves() == 0;
    (!is_stalemate).then(|| Try::new(mv, after, mates.to_vec()))
}

fn mates(board: &Board, mv: Move) -> bool {
    let is_legal = match mv.kind {
        Kind::Plain => board.allows_plain(mv),
        _ => board.moves().contains(&mv),
    };
    is_legal && board.play(mv).is_checkmate()
}

impl Try {
    fn new(mv: Move, after: Board, threatened: Vec<Move>) -> Try {
        let mut tried = Try {
            mv,
            after,
            threatened,
            count: 0,
        };
        tried.count = match tried.is_check() {
            true => after.count_moves(),
            false => tried.replies().len(),
        };
        tried
    }

    pub fn is_check(&self) -> bool {
        self.after.in_check()
    }

    fn is_mate(&self) -> bool {
        self.is_check() && self.count == 0
    }

    /// The legal moves that leave none of the threatened mates.
    pub fn replies(&self) -> MoveList {
        let mut replies = self.after.moves();
        if !self.is_check() {
            replies.retain(|reply| {
                let board = self.after.play(reply);
                !self.threatened.iter().any(|&mate| mates(&board, mate))
            });
        }
        replies
    }

    pub fn is_capture(&self, reply: Move) -> bool {
        reply.kind == Kind::EnPassant || self.after.side(!self.after.turn()).contains(reply.to)
    }

    pub fn interposes_undefended(&self, reply: Move) -> bool {
        let interposes = self.is_check() && reply.role != Role::King && !self.is_capture(reply);
        let occupied = self.after.occupied().without(reply.from);
        let guards = || self.after.attackers(reply.to, self.after.turn(), occupied) & occupied;
        interposes && guards().is_empty()
    }

    /// The replies in the order in which the defender tries them.
    pub fn defences(&self, parameters: &Parameters) -> Vec<Move> {
        let defender = self.after.turn();
        let guards = |board: &Board| -> usize {
            let on = |mate: &Move| board.attackers(mate.to, defender, board.occupied()).count();
            self.threatened.iter().map(on).sum()
        };
        let mut replies = self.replies().to_vec();
        replies.sort_by_cached_key(|&reply| {
            let board = self.after.play(reply);
            let gain = self.after.gain(reply);
            let mobility = || {
                let around = attacks::king_attacks(board.king(defender));
                (around & !board.side(defender) & !board.influence(!defender).any).count() as i32
            };
            let merit = match parameters.defence {
                Defence::Material => (gain, mobility()),
                Defence::Mobility => (mobility(), gain),
                Defence::Captures => (gain, i32::from(reply.role == Role::King)),
            };
            let adds_a_guard = guards(&board) > guards(&self.after);
            Reverse((adds_a_guard, merit, parameters.lot(board.key())))
        });
        replies
    }

    /// Puts the try into the tree.
    pub fn enter(&self, tree: &mut Tree, parent: usize) -> Result<usize, Full> {
        let step = match self.is_check() {
            true => Step::Check {
                replies: self.count,
            },
            false => Step::Threat {
                replies: self.count,
            },
        };
        tree.add(parent, Some(self.mv), step)
    }

    /// Adds a threat's pass and mate to the tree. They stand for every move that is no reply.
    pub fn show_threat(&self, tree: &mut Tree, node: usize) -> Result<(), Full> {
        if let Some(&mate) = self.threatened.first() {
            let pass = tree.add(node, None, Step::Pass)?;
            tree.add(pass, Some(mate), Step::Check { replies: 0 })?;
            tree.settle(pass + 1, Value::Mate);
            tree.settle(pass, Value::Mate);
        }
        Ok(())
    }
}
