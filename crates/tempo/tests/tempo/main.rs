//! The algebra of games, and the analysis of pawn endings.

mod algebra;
mod endings;
