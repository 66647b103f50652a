//! What a rule can ask about a move, and how each answer is worded.
//!
//! Stored nets refer to facts and their values by number, so none may change its place or meaning
//! without a new version of the file.

use crate::man::OCCUPANTS;

/// Facts 0 to 63 are what stands on each square. The features of the move follow.
pub const SQUARES: usize = 64;
pub const FEATURES: usize = Feature::ALL.len();
pub const FACTS: usize = SQUARES + FEATURES;
/// No fact has more values.
pub const MAX_VALUES: usize = 16;

/// The value of each [`Feature`] for one move.
pub type Features = [u8; FEATURES];

/// The values of a feature.
#[derive(Clone, Copy)]
pub enum Values {
    /// Cases in no order.
    Kinds(&'static [&'static str]),
    /// Named steps from least to most.
    Scale(&'static [&'static str]),
    /// Stretches of whole numbers, each given by its lowest.
    Numbers(&'static [i32]),
}

macro_rules! features {
    ($($name:ident: $before:literal $kind:ident $values:tt $after:literal;)*) => {
        /// Something that a player sees about a move without playing it.
        #[derive(Clone, Copy, PartialEq, Eq)]
        pub enum Feature { $($name),* }

        impl Feature {
            pub const ALL: &[Feature] = &[$(Feature::$name),*];

            #[inline(always)]
            pub fn values(self) -> Values {
                match self { $(Feature::$name => Values::$kind(&$values)),* }
            }

            /// The words before the value in a clause, and those after it.
            pub fn frame(self) -> (&'static str, &'static str) {
                match self { $(Feature::$name => ($before, $after)),* }
            }
        }
    };
}

const ANY: i32 = i32::MIN;

features! {
    Man: "" Kinds ["a pawn", "a knight", "a bishop", "a rook", "a queen", "the king"] "";
    FromFile: "" Numbers [0, 1, 2, 3, 4, 5, 6, 7] "";
    FromRank: "" Numbers [0, 1, 2, 3, 4, 5, 6, 7] "";
    ToFile: "" Numbers [0, 1, 2, 3, 4, 5, 6, 7] "";
    ToRank: "" Numbers [0, 1, 2, 3, 4, 5, 6, 7] "";
    Special: "the move is " Kinds ["ordinary", "castling", "a queening", "an underpromotion", "en passant"] "";
    Victim: "it takes " Scale ["nothing", "a pawn", "a knight", "a bishop", "a rook", "a queen"] "";
    Exchange: "after any trades there it is " Scale ["two pawns or more down", "a pawn down", "even", "a pawn up", "two pawns up", "a piece up", "a rook or more up"] "";
    Check: "it gives " Kinds ["no check", "a check that the king can flee", "a check that the king cannot flee"] "";
    Peril: "by staying it risks " Scale ["nothing", "a trade", "a pawn", "the exchange", "a piece", "a rook", "a queen"] "";
    Rescue: "it " Kinds ["helps no other man", "guards an attacked man", "guards a hanging man", "shields a hanging man", "takes the attacker of a hanging man"] "";
    Neglect: "it leaves " Scale ["nothing", "a pawn", "the exchange", "a piece", "a rook", "a queen"] " hanging elsewhere";
    Desertion: "it deserts " Scale ["nothing", "a pawn", "a piece"] " under attack";
    Threat: "it threatens " Scale ["nothing", "a pawn", "a minor piece", "a rook", "a queen"] "";
    Targets: "it newly attacks " Numbers [0, 1, 2, 3] " of the enemy's men";
    Pin: "it pins " Scale ["nothing", "a pawn", "a piece"] "";
    Discovery: "it masks an attack on " Scale ["nothing", "a pawn", "a piece", "the queen"] "";
    Pinned: "it stands " Kinds ["in no pin", "pinned", "behind a pinned man"] "";
    Hazard: "the cheapest enemy eyeing its new square is " Kinds ["none", "a pawn", "a minor piece", "a rook", "the queen", "the king"] "";
    Support: "its new square is guarded by " Kinds ["nothing", "one piece", "several pieces", "a pawn"] "";
    Guarded: "it stands " Kinds ["loose", "guarded"] "";
    Kick: "enemy pawns can " Kinds ["never", "later", "at once"] " step up to hit it";
    Room: "its safe squares number " Numbers [0, 1, 2, 3, 5, 7, 9] "";
    RoomGain: "its gain in safe squares is " Numbers [ANY, -3, -1, 0, 1, 2, 4, 6] "";
    Advance: "its advance in ranks is " Numbers [ANY, -1, 0, 1, 2, 3] "";
    Centring: "its gain towards the centre is " Numbers [ANY, -1, 0, 1, 2] "";
    OldFile: "its file is " Kinds ["open", "half-open", "half-open for the enemy", "closed"] "";
    NewFile: "its new file is " Kinds ["open", "half-open", "half-open for the enemy", "closed"] "";
    Passer: "it " Kinds ["keeps clear of passed pawns", "is a passed pawn", "gets behind a passed pawn", "gets in front of an enemy passed pawn"] "";
    KingDistance: "it lands at a distance of " Numbers [1, 2, 3, 4, 5, 6, 7] " from the enemy king";
    HomeDistance: "it starts at a distance of " Numbers [0, 1, 2, 3, 4, 5] " from its own king";
    KingPressure: "its gain in squares attacked beside the enemy king is " Numbers [ANY, 0, 1, 2] "";
    InCheck: "the king is " Kinds ["not in check", "in check"] "";
    Material: "the lead in pawns' worth is " Numbers [ANY, -4, -2, -1, 0, 1, 2] "";
    Pieces: "the pieces besides kings and pawns number " Numbers [0, 2, 4, 6, 8, 10, 12, 14] "";
}

impl Feature {
    /// The feature that a fact is, unless it is a square.
    pub fn of(fact: usize) -> Option<Feature> {
        Feature::ALL.get(fact.checked_sub(SQUARES)?).copied()
    }

    /// Whether a rule takes a stretch of its values, and never picks among them.
    pub fn is_scale(self) -> bool {
        !matches!(self.values(), Values::Kinds(_))
    }

    /// The value for a number measured on the board. Kinds and steps are given as they are.
    #[inline(always)]
    pub fn value(self, number: i32) -> u8 {
        match self.values() {
            Values::Numbers(lowest) => grade(number, &lowest[1..]),
            _ => number as u8,
        }
    }
}

/// How many of these ascending marks a number reaches.
#[inline(always)]
pub fn grade(number: i32, marks: &[i32]) -> u8 {
    marks.iter().map(|&mark| u8::from(number >= mark)).sum()
}

/// How many values a fact has.
pub fn value_count(fact: usize) -> usize {
    match Feature::of(fact).map(Feature::values) {
        None => OCCUPANTS,
        Some(Values::Kinds(names) | Values::Scale(names)) => names.len(),
        Some(Values::Numbers(lowest)) => lowest.len(),
    }
}

/// A bit for each value of a fact.
pub fn all_values(fact: usize) -> u16 {
    (1 << value_count(fact)) - 1
}
