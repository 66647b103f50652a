//! The search's numbers. Margins are centipawns and depths are half-moves.

pub const ASPIRATION_DEPTH: i32 = 4;
pub const ASPIRATION_WINDOW: i32 = 14;

/// A node this far above beta for each ply of depth is taken to hold.
pub const STANDING_MARGIN: i32 = 75;
pub const STANDING_DEPTH: i32 = 8;
/// A node this far below alpha for each ply of depth gets only its captures searched.
pub const RAZOR_MARGIN: i32 = 280;
pub const RAZOR_DEPTH: i32 = 3;

pub const PASS_DEPTH: i32 = 3;
pub const PASS_REDUCTION: i32 = 4;
pub const PASS_DEPTH_DIVISOR: i32 = 4;
pub const PASS_MARGIN_DIVISOR: i32 = 200;
/// From this depth, or with one piece at any depth, a pass is confirmed by a search without it.
pub const PASS_VERIFY_DEPTH: i32 = 10;

/// From this depth a node with no remembered move is searched one ply less.
pub const UNGUIDED_DEPTH: i32 = 4;

pub const LATE_MOVES_BASE: i32 = 3;
pub const FUTILITY_DEPTH: i32 = 7;
pub const FUTILITY_BASE: i32 = 100;
pub const FUTILITY_MARGIN: i32 = 90;
pub const HISTORY_PRUNING_DEPTH: i32 = 4;
pub const HISTORY_PRUNING_MARGIN: i32 = -3_500;
pub const QUIET_SWAP_MARGIN: i32 = -25;
pub const FORCING_SWAP_MARGIN: i32 = -100;
pub const QUIESCENCE_MARGIN: i32 = 160;

pub const SINGULAR_DEPTH: i32 = 6;
pub const SINGULAR_ENTRY_LAG: i32 = 3;
pub const SINGULAR_MARGIN: i32 = 2;
pub const DOUBLE_EXTENSION_MARGIN: i32 = 25;

/// Reductions are counted in these parts of a ply.
pub const PLY: i32 = 1024;
pub const REDUCTION_BASE: f64 = 0.8;
pub const REDUCTION_DIVISOR: f64 = 2.4;
pub const HISTORY_PER_PLY: i32 = 10_000;
/// A reduced move that beats the best by this much is searched again one ply deeper.
pub const DEEPER_MARGIN: i32 = 60;

pub const HISTORY_LIMIT: i32 = 16_384;
pub const BONUS_PER_DEPTH: i32 = 220;
pub const BONUS_BASE: i32 = -100;
pub const MAX_BONUS: i32 = 2_000;
/// How much a centipawn of booty counts against the history of a capture.
pub const GAIN_WEIGHT: i32 = 16;
/// Ordering bonuses for a quiet check, and for a piece that flees from a pawn.
pub const CHECK_BONUS: i32 = 6_000;
pub const ESCAPE_BONUS: i32 = 10_000;
/// Corrections of the evaluation are stored in these parts of a centipawn.
pub const CORRECTION_GRAIN: i32 = 256;
pub const CORRECTION_RATE: i32 = 2;
/// The evaluation would fade to nothing at this reading of the fifty-move clock.
pub const FADING_CLOCK: i32 = 220;

/// Courtois's pruning stops after this many moves, if the best is within the margin of the root.
pub const OWN_MOVES: i32 = 2;
pub const ACCEPTABLE_MARGIN: i32 = 50;
