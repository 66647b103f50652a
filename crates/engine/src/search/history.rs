//! What a thread has learned: which moves tend to be good, and how the evaluation tends to err.

use keymove_board::{Board, Move};
use shakmaty::{Color, Role};

use super::parameters::*;

/// A man and its target square. The last stands for no move.
pub type Arrival = usize;
const ARRIVALS: usize = 2 * 6 * 64 + 1;
pub const NO_ARRIVAL: Arrival = ARRIVALS - 1;
const CORRECTION_BITS: u32 = 14;

#[inline(always)]
pub fn arrival(color: Color, mv: Move) -> Arrival {
    (color as usize * 6 + mv.role as usize - 1) * 64 + mv.to as usize
}

/// Moves a score by `bonus`, and by less the nearer it is to that limit.
#[inline(always)]
fn nudge(score: &mut i16, bonus: i32) {
    let old = i32::from(*score);
    *score = (old + bonus - old * bonus.abs() / HISTORY_LIMIT) as i16;
}

#[inline(always)]
pub fn bonus(depth: i32) -> i32 {
    (BONUS_PER_DEPTH * depth + BONUS_BASE).min(MAX_BONUS)
}

pub struct History {
    /// By colour and origin, then target.
    quiet: Vec<[i16; 64]>,
    /// By one of the last two moves, then this one.
    follow_ups: Vec<[i16; ARRIVALS]>,
    /// By the move, then its victim.
    forcing: Vec<[i16; 8]>,
    /// By a hash of some of the men, then which men those are and the side to move.
    corrections: Vec<[[i16; 2]; 3]>,
}

impl Default for History {
    fn default() -> History {
        History {
            quiet: vec![[0; 64]; 2 * 64],
            follow_ups: vec![[0; ARRIVALS]; ARRIVALS],
            forcing: vec![[0; 8]; ARRIVALS],
            corrections: vec![[[0; 2]; 3]; 1 << CORRECTION_BITS],
        }
    }
}

impl History {
    pub fn clear(&mut self) {
        self.quiet.as_flattened_mut().fill(0);
        self.follow_ups.as_flattened_mut().fill(0);
        self.forcing.as_flattened_mut().fill(0);
        self.corrections.fill([[0; 2]; 3]);
    }

    #[inline(always)]
    pub fn of_quiet(&self, color: Color, mv: Move, recent: [Arrival; 2]) -> i32 {
        let after = |earlier: Arrival| i32::from(self.follow_ups[earlier][arrival(color, mv)]);
        let alone = self.quiet[color as usize * 64 + mv.from as usize][mv.to as usize];
        i32::from(alone) + after(recent[0]) + after(recent[1])
    }

    #[inline(always)]
    pub fn of_forcing(&self, board: &Board, mv: Move) -> i32 {
        self.forcing[arrival(board.turn(), mv)][board.role_number(mv.to)].into()
    }

    #[inline(always)]
    pub fn reward(&mut self, board: &Board, mv: Move, recent: [Arrival; 2], bonus: i32) {
        let (color, arrival) = (board.turn(), arrival(board.turn(), mv));
        if board.is_forcing(mv) {
            return nudge(&mut self.forcing[arrival][board.role_number(mv.to)], bonus);
        }
        nudge(
            &mut self.quiet[color as usize * 64 + mv.from as usize][mv.to as usize],
            bonus,
        );
        for earlier in recent {
            if earlier != NO_ARRIVAL {
                nudge(&mut self.follow_ups[earlier][arrival], bonus);
            }
        }
    }

    /// What searches have added to the evaluation of positions with these pawns or these pieces.
    #[inline(always)]
    pub fn correction(&self, board: &Board) -> i32 {
        let rows = correction_rows(board).into_iter().enumerate();
        let parts =
            rows.map(|(kind, row)| i32::from(self.corrections[row][kind][board.turn() as usize]));
        parts.sum::<i32>() / CORRECTION_GRAIN
    }

    #[inline(always)]
    pub fn correct(&mut self, board: &Board, error: i32, depth: i32) {
        let bonus = (error * depth * CORRECTION_RATE).clamp(-HISTORY_LIMIT / 4, HISTORY_LIMIT / 4);
        for (kind, row) in correction_rows(board).into_iter().enumerate() {
            nudge(
                &mut self.corrections[row][kind][board.turn() as usize],
                bonus,
            );
        }
    }
}

/// Hashes of the pawns, of White's pieces and of Black's.
#[inline(always)]
fn correction_rows(board: &Board) -> [usize; 3] {
    const MIXER: u64 = 0x9e37_79b9_7f4a_7c15;
    let pawns = board.role(Role::Pawn);
    let hash =
        |men: u64| ((men ^ men >> 29).wrapping_mul(MIXER) >> (64 - CORRECTION_BITS)) as usize;
    let pieces = |color| hash((board.side(color) & !pawns).0);
    let white_pawns = board.men(Color::White, Role::Pawn).0;
    [
        hash(pawns.0 ^ white_pawns.wrapping_mul(MIXER)),
        pieces(Color::White),
        pieces(Color::Black),
    ]
}
