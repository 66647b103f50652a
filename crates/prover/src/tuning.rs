//! The search's tuned numbers. None can change a verdict. Most were found by SPSA on problems and
//! game endings that the guide was not trained on.

/// How the finder turns the guide's scores, which are base-two logarithms, into proof numbers.
/// The powers are well under one: a look at a move is cheap and corrects a wrong estimate.
pub mod estimate {
    /// An attack's number takes these powers of its expected work, of the doubt that any attack
    /// mates, and of how much less likely it is than the favourite.
    pub const ATTACK_WORK: f32 = 0.16;
    pub const ATTACK_DOUBT: f32 = 0.58;
    pub const ATTACK_SURPRISE: f32 = 0.32;
    /// A defence's number takes these powers of its expected work and of its odds of holding.
    pub const DEFENCE_WORK: f32 = 0.41;
    pub const DEFENCE_DOUBT: f32 = 0.68;
    /// The logarithm of a defence's number beside an attack's, other things equal.
    pub const DEFENCE_SCALE: f32 = -1.3;
}

/// How the finder moves about.
pub mod finder {
    /// An attack is followed until its number is this many times the next one's.
    pub const OVERSHOOT: f32 = 1.25;
    /// Each visit lets an attack's or a defence's number grow by at least this factor.
    pub const LEAST_ATTACK_GROWTH: f32 = 1.05;
    pub const LEAST_DEFENCE_GROWTH: f32 = 1.23;
    /// A repetition's number is this many times the limit.
    pub const REPETITION: f32 = 4.0;
    /// Estimates past this many times the limit are not checked against the table.
    pub const LOOK_UP_RANGE: f32 = 1.8;
    /// A defence is tried sooner by this power of its odds, and later by this power of its work.
    pub const URGENCY_ODDS: f32 = 0.36;
    pub const URGENCY_FATIGUE: f32 = 2.5;
}

/// The refuter's merit of a defence. A pair is a base, and an addition for each later turn.
pub mod merit {
    /// The guide's odds count in full up to here, and beyond it by the slope.
    pub const ODDS_CAP: f32 = 1.0;
    pub const ODDS_SLOPE: f32 = 0.14;
    pub const CHECK: (f32, f32) = (6.5, 1.0);
    pub const KING_MOVE: f32 = -2.5;
    /// For each pawn's worth that it captures.
    pub const CAPTURE: (f32, f32) = (0.68, 0.08);
    /// By role number.
    pub const MATERIAL: [f32; 7] = [0.0, 1.2, 3.0, 3.5, 5.0, 9.0, 0.0];
    /// For each doubling of the checks that it prepares, and of the attacker's replies.
    pub const NEXT_CHECKS: f32 = 2.7;
    pub const REPLIES: (f32, f32) = (-1.8, -0.5);
    /// For each piece that is then attacked.
    pub const PREY: f32 = 0.46;
}

/// How the finder and the refuter share the time.
pub mod schedule {
    /// The refuter is in sight of the ceiling if it should get there in this many times the
    /// finder's nodes.
    pub const SIGHT: f32 = 10.0;
    /// Its nodes for each of the finder's, in sight and out of it.
    pub const NEAR_SHARE: f32 = 3.0;
    pub const FAR_SHARE: f32 = 0.03;
    /// The range of the factor by which one more move multiplies a refutation's cost.
    pub const GROWTH: (f32, f32) = (2.0, 12.0);
    /// The two sides share the nodes by this power of their proof numbers.
    pub const SIDE_PREFERENCE: f32 = 0.3;
}

/// How threads keep out of each other's way.
pub mod company {
    /// The finder marks where it is in nodes that have cost this much; the refuter from this bound.
    pub const LEAST_WORK: f32 = 8.0;
    pub const LEAST_PLIES: u16 = 6;
    /// For each other thread there, an attack's number grows by this share and a defence's urgency
    /// falls by this much.
    pub const ATTACK_PENALTY: f32 = 0.3;
    pub const DEFENCE_PENALTY: f32 = 1.0;
    /// A slice is cut into this many stints, of at least this many nodes.
    pub const STINTS: u64 = 64;
    pub const LEAST_STINT: u64 = 512;
}
