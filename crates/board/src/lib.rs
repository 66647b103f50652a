//! The fast position type: moves, checks and mate in one.
