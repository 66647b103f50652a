//! The shapes of the men, as SVG paths on a square of 100 units.

use shakmaty::Role;

pub(super) struct Shape {
    /// Filled and outlined, from back to front.
    pub parts: &'static [&'static str],
    /// Lines drawn over the parts in the contrasting colour.
    pub details: &'static str,
}

const BASE: &str = "M24 87v-4q0-6 7-6h38q7 0 7 6v4z";

pub(super) fn shape(role: Role) -> Shape {
    match role {
        Role::Pawn => Shape {
            parts: &[
                "M43 50q0 18-10 27h34q-10-9-10-27z",
                "M40 44h20a3.5 3.5 0 0 1 0 8h-20a3.5 3.5 0 0 1 0-8z",
                "M44 44a12 12 0 1 1 12 0z",
                "M28 87v-4q0-6 7-6h30q7 0 7 6v4z",
            ],
            details: "",
        },
        Role::Knight => Shape {
            parts: &[
                "M32 77q0-11 9-18t9-13q-6 6-14 7q-4 2-7 7q-4 2-9-2q-5-4-2-9l11-17q3-6 9-9l1-11l9 8q28 3 25 57z",
                BASE,
            ],
            details: "M37 34l-2 2M24 52h.1M54 28q12 8 12 36",
        },
        Role::Bishop => Shape {
            parts: &[
                "M42 64q-1 8-8 13h32q-7-5-8-13z",
                "M40 59q-8-6-7-15t17-23q16 14 17 23t-7 15z",
                "M50 22a5 5 0 1 1 .1 0z",
                "M38 59h24a3 3 0 0 1 0 7h-24a3 3 0 0 1 0-7z",
                BASE,
            ],
            details: "M56 35l-7 12",
        },
        Role::Rook => Shape {
            parts: &[
                "M36 41l-3 36h34l-3-36z",
                "M28 18h10v8h7v-8h10v8h7v-8h10v16l-7 7h-30l-7-7z",
                BASE,
            ],
            details: "M40 41h20M39 69h22",
        },
        Role::Queen => Shape {
            parts: &[
                "M31 77l-3-14l-12-31l18 19l-2-29l12 26l6-30l6 30l12-26l-2 29l18-19l-12 31l-3 14z",
                "M16 34a4.5 4.5 0 1 1 .1 0zM32 25a4.5 4.5 0 1 1 .1 0zM50 21a4.5 4.5 0 1 1 .1 0z\
                 M68 25a4.5 4.5 0 1 1 .1 0zM84 34a4.5 4.5 0 1 1 .1 0z",
                BASE,
            ],
            details: "M34 67q16-5 32 0",
        },
        Role::King => Shape {
            parts: &[
                "M47 9h6v6h6v6h-6v13h-6v-13h-6v-6h6z",
                "M50 55q-14-17-6-23q6-4 12 0q8 6-6 23z",
                "M31 77l-2-11q-14-11-11-21q4-10 16-8q11 2 16 14q5-12 16-14q12-2 16 8q3 10-11 21l-2 11z",
                BASE,
            ],
            details: "M50 53v9M35 68q15-5 30 0",
        },
    }
}
