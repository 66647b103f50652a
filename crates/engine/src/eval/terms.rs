//! The terms of the evaluation, and where each keeps its weights.

/// A run of weights.
#[derive(Clone, Copy, Debug)]
pub struct Term {
    /// Its name in a file of weights.
    pub name: &'static str,
    /// The index of its first weight.
    pub start: usize,
    /// How many weights it has.
    pub len: usize,
}

macro_rules! terms {
    ($($name:ident: $len:expr,)*) => {
        terms!(@place 0; $($name: $len,)*);
        /// Every term, in the order of the weights.
        pub const TERMS: &[Term] = &[$(Term { name: stringify!($name), start: $name, len: $len },)*];
    };
    (@place $start:expr; $name:ident: $len:expr, $($rest:tt)*) => {
        pub(super) const $name: usize = $start;
        terms!(@place $name + $len; $($rest)*);
    };
    (@place $start:expr;) => {
        /// The number of weights in all.
        pub const WEIGHT_COUNT: usize = $start;
    };
}

terms! {
    MATERIAL: 5,
    // By role and square, with the board mirrored so that the side's king is on the right.
    PLACEMENT: 6 * 64,
    TEMPO: 1,
    // By piece and number of squares.
    MOBILITY: 4 * 28,
    // By piece, for each of the side's pawns.
    PIECE_WITH_PAWNS: 4,
    // By piece, for each step from its own king.
    PIECE_FROM_KING: 4,
    BISHOP_PAIR: 1,
    BISHOP_OWN_PAWNS: 1,
    BISHOP_BLOCKED_PAWNS: 1,
    BISHOP_ENEMY_PAWNS: 1,
    OUTPOST: 2,
    MINOR_BEHIND_PAWN: 1,
    ROOK_HALF_OPEN: 1,
    ROOK_OPEN: 1,
    SPACE: 1,
    // Each on a closed, then on a half-open file.
    ISOLATED: 2,
    BACKWARD: 2,
    DOUBLED: 1,
    // These by rank.
    PHALANX: 8,
    SUPPORTED: 8,
    CANDIDATE: 8,
    PASSED: 8,
    PASSED_BLOCKED: 8,
    PASSED_SAFE_STEP: 8,
    PASSED_SAFE_PATH: 8,
    PASSED_GUARDED_STEP: 8,
    PASSED_FROM_OWN_KING: 8,
    PASSED_FROM_ENEMY_KING: 8,
    PASSED_UNSTOPPABLE: 1,
    // By the file's distance from the edge and the rank of the nearest pawn, 0 for none.
    SHELTER: 4 * 8,
    STORM: 4 * 8,
    BLOCKED_STORM: 8,
    CASTLING_RIGHTS: 1,
    // The attack on the king: each without, then with a queen.
    KING_ATTACKERS: 2 * 5,
    KING_ZONE_HITS: 2 * 4,
    KING_WEAK_SQUARES: 2 * 6,
    SAFE_CHECK: 2 * 4,
    UNSAFE_CHECK: 2 * 4,
    // Threats: each by the side that waits, then by the side to move; by victim where there are five.
    PAWN_THREAT: 2 * 5,
    MINOR_THREAT: 2 * 5,
    ROOK_THREAT: 2 * 5,
    HANGING: 2 * 5,
    PUSH_THREAT: 2,
    KING_THREAT: 1,
}
