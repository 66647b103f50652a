//! The themes and their names.

use std::fmt;

use serde::{Serialize, Serializer};

macro_rules! themes {
    ($($(#[$doc:meta])* $theme:ident = $name:literal,)*) => {
        /// A theme of Lichess's puzzles. They sort, print and serialise by name.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[non_exhaustive]
        pub enum Theme {
            $($(#[$doc])* $theme,)*
        }

        impl Theme {
            /// Every theme, in order.
            pub const ALL: &[Theme] = &[$(Theme::$theme,)*];

            /// Lichess's name, such as `backRankMate`.
            pub fn name(self) -> &'static str {
                match self {
                    $(Theme::$theme => $name,)*
                }
            }
        }
    };
}

themes! {
    /// A pawn reaches the seventh or the eighth rank.
    AdvancedPawn = "advancedPawn",
    /// A rook or queen mates on a side file, with a knight and the king's own man barring the way out.
    AnastasiaMate = "anastasiaMate",
    /// A rook mates beside the cornered king, guarded by a knight on the long diagonal.
    ArabianMate = "arabianMate",
    /// A capture on f2 or f7, beside the uncastled king.
    AttackingF2F7 = "attackingF2F7",
    /// The king, the queen or a rook is made to capture on a square where it is hit.
    Attraction = "attraction",
    /// Mate on the home rank, behind the king's own men.
    BackRankMate = "backRankMate",
    /// Only bishops and pawns.
    BishopEndgame = "bishopEndgame",
    /// Two rooks side by side mate the king that they both touch.
    BlindSwineMate = "blindSwineMate",
    /// Two bishops mate from either side of the king.
    BodenMate = "bodenMate",
    /// The guard of a square is captured.
    CapturingDefender = "capturingDefender",
    /// The solver castles.
    Castling = "castling",
    /// One man makes way for another.
    Clearance = "clearance",
    /// A guard is drawn away.
    Deflection = "deflection",
    /// A move uncovers an attack or a check.
    DiscoveredAttack = "discoveredAttack",
    /// A move uncovers a check.
    DiscoveredCheck = "discoveredCheck",
    /// Two bishops mate from the same side of the king.
    DoubleBishopMate = "doubleBishopMate",
    /// Two men give check at once.
    DoubleCheck = "doubleCheck",
    /// The queen mates from a diagonal neighbour square, and the king's own men take its two flights.
    DovetailMate = "dovetailMate",
    /// The solver captures en passant.
    EnPassant = "enPassant",
    /// At most six pieces besides kings and pawns.
    Endgame = "endgame",
    /// Mate from the front, with men on both of the king's shoulders.
    EpauletteMate = "epauletteMate",
    /// A king without pawn cover is chased by checks.
    ExposedKing = "exposedKing",
    /// One man attacks two.
    Fork = "fork",
    /// The first move takes an unguarded piece.
    HangingPiece = "hangingPiece",
    /// A rook mates, guarded by a knight that a pawn guards.
    HookMate = "hookMate",
    /// A guard's line is cut.
    Interference = "interference",
    /// A rook and a queen mate from opposite corners of a three-by-three box that holds the king.
    KillBoxMate = "killBoxMate",
    /// An attack on the king where it castles short.
    KingsideAttack = "kingsideAttack",
    /// Only knights and pawns.
    KnightEndgame = "knightEndgame",
    /// Three moves.
    Long = "long",
    /// The line ends in checkmate.
    Mate = "mate",
    /// Mate in one.
    MateIn1 = "mateIn1",
    /// Mate in two.
    MateIn2 = "mateIn2",
    /// Mate in three.
    MateIn3 = "mateIn3",
    /// Mate in four.
    MateIn4 = "mateIn4",
    /// Mate in five or more.
    MateIn5 = "mateIn5",
    /// Neither opening nor endgame.
    Middlegame = "middlegame",
    /// A bishop mates a king that a rook confines.
    MorphysMate = "morphysMate",
    /// One move.
    OneMove = "oneMove",
    /// Most pieces are still on the board, and the camps are still apart.
    Opening = "opening",
    /// A rook mates beside the king, guarded by a bishop.
    OperaMate = "operaMate",
    /// Only pawns.
    PawnEndgame = "pawnEndgame",
    /// A rook mates a king that a bishop confines.
    PillsburysMate = "pillsburysMate",
    /// A man pinned to its king cannot capture or cannot escape.
    Pin = "pin",
    /// The solver promotes.
    Promotion = "promotion",
    /// Only queens and pawns.
    QueenEndgame = "queenEndgame",
    /// Only one queen, rooks and pawns.
    QueenRookEndgame = "queenRookEndgame",
    /// An attack on the king where it castles long.
    QueensideAttack = "queensideAttack",
    /// A piece moves without checking, capturing or attacking anything.
    QuietMove = "quietMove",
    /// Only rooks and pawns.
    RookEndgame = "rookEndgame",
    /// The solver falls at least two pawns' worth behind the starting balance.
    Sacrifice = "sacrifice",
    /// Two moves.
    Short = "short",
    /// A knight mates a king that its own men surround.
    SmotheredMate = "smotheredMate",
    /// The queen mates from the front, and the king's own men take its two flights.
    SwallowstailMate = "swallowstailMate",
    /// The queen and a rook mate from two of the king's diagonal neighbour squares.
    TriangleMate = "triangleMate",
    /// The solver promotes to a knight, or before the last move to a bishop or rook.
    UnderPromotion = "underPromotion",
    /// Four moves or more.
    VeryLong = "veryLong",
    /// A rook mates beside the king, with a knight right behind it.
    VukovicMate = "vukovicMate",
    /// A recapture through the square that the capturing man has left.
    XRayAttack = "xRayAttack",
    /// The defender loses only by having to move. The line alone does not show this.
    Zugzwang = "zugzwang",
}

impl Theme {
    /// The eight patterns of which a mate has one at most.
    pub const CLASSIC_MATES: [Theme; 8] = [
        Theme::SmotheredMate,
        Theme::BackRankMate,
        Theme::AnastasiaMate,
        Theme::HookMate,
        Theme::ArabianMate,
        Theme::BodenMate,
        Theme::DoubleBishopMate,
        Theme::DovetailMate,
    ];
}

impl fmt::Display for Theme {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.pad(self.name())
    }
}

impl Serialize for Theme {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.name())
    }
}

/// The names with spaces between them, as in Lichess's CSV.
pub fn names(themes: &[Theme]) -> String {
    let names: Vec<_> = themes.iter().map(|theme| theme.name()).collect();
    names.join(" ")
}
