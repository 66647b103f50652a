//! The group laws, the usual names, and agreement with the `cgt` crate.

use std::cmp::Ordering;

use cgt::short::partizan::canonical_form::CanonicalForm;
use fastrand::Rng;
use keymove_tempo::games::{Game, Games, Notation, Number, Outcome};
use shakmaty::Color;

const CASES: usize = 400;
const DEPTH: u32 = 3;

/// The same random game in both libraries.
fn random(games: &mut Games, rng: &mut Rng, depth: u32) -> (Game, CanonicalForm) {
    if depth == 0 {
        let number = rng.i32(-1..=1) * rng.i32(0..=2);
        return (
            games.number(Number::whole(number)),
            CanonicalForm::new_integer(number.into()),
        );
    }
    let mut options = || -> (Vec<_>, Vec<_>) {
        let count = rng.usize(0..=2) + usize::from(rng.bool());
        let each = (0..count).map(|_| {
            let depth = rng.u32(0..depth).max(rng.u32(0..depth));
            random(games, rng, depth)
        });
        each.unzip()
    };
    let (white, black) = (options(), options());
    (
        games.game(&white.0, &black.0),
        CanonicalForm::new_from_moves(white.1, black.1),
    )
}

/// Whether the two have the very same tree, and not only the same value.
fn is_identical(games: &mut Games, game: Game, oracle: &CanonicalForm) -> bool {
    let left: Vec<CanonicalForm> = oracle.left_moves().map(|to| to.into_owned()).collect();
    let right = oracle.right_moves().map(|to| to.into_owned()).collect();
    [(Color::White, left), (Color::Black, right)]
        .into_iter()
        .all(|(side, expected)| {
            let found = games.options(game, side);
            found.len() == expected.len()
                && found
                    .iter()
                    .all(|&to| expected.iter().any(|twin| is_identical(games, to, twin)))
        })
}

#[test]
fn forms_sums_and_order_match_the_cgt_crate() {
    let (mut games, mut rng) = (Games::new(), Rng::with_seed(1));
    for _ in 0..CASES {
        let [(a, oracle_a), (b, oracle_b)] = [(); 2].map(|()| random(&mut games, &mut rng, DEPTH));
        let (sum, negative) = (games.sum(a, b), games.negative(a));
        assert!(is_identical(&mut games, a, &oracle_a), "{oracle_a}");
        assert!(
            is_identical(&mut games, negative, &-&oracle_a),
            "{oracle_a}"
        );
        assert!(
            is_identical(&mut games, sum, &(&oracle_a + &oracle_b)),
            "{oracle_a} + {oracle_b}"
        );
        assert_eq!(games.compare(a, b), oracle_a.partial_cmp(&oracle_b));
    }
}

#[test]
fn games_are_an_ordered_abelian_group() {
    let (mut games, mut rng) = (Games::new(), Rng::with_seed(2));
    for _ in 0..CASES {
        let [a, b, c] = [(); 3].map(|()| random(&mut games, &mut rng, DEPTH).0);
        let (ab, bc, ac, minus_a) = (
            games.sum(a, b),
            games.sum(b, c),
            games.sum(a, c),
            games.negative(a),
        );
        assert_eq!(games.sum(ab, c), games.sum(a, bc));
        assert_eq!(games.sum(b, a), ab);
        assert_eq!(games.sum(a, Games::ZERO), a);
        assert_eq!(games.sum(a, minus_a), Games::ZERO);
        assert_eq!(games.sum(ab, minus_a), b);
        assert_eq!(games.compare(ac, bc), games.compare(a, b));
        assert_eq!(games.compare(a, b) == Some(Ordering::Equal), a == b);
        let by_order = match games.compare(a, Games::ZERO) {
            Some(Ordering::Greater) => Outcome::White,
            Some(Ordering::Less) => Outcome::Black,
            Some(Ordering::Equal) => Outcome::Second,
            None => Outcome::First,
        };
        assert_eq!(games.outcome(a), by_order);
    }
}

#[test]
fn different_games_have_different_names() {
    let (mut games, mut rng) = (Games::new(), Rng::with_seed(3));
    let mut named = std::collections::HashMap::new();
    for _ in 0..CASES {
        let [a, b] = [(); 2].map(|()| random(&mut games, &mut rng, DEPTH).0);
        for game in [a, b, games.sum(a, b)] {
            for notation in [Notation::Ascii, Notation::Unicode] {
                let name = games.name(game, notation);
                assert_eq!(*named.entry(name.clone()).or_insert(game), game, "{name}");
            }
        }
    }
}

#[test]
fn values_have_their_usual_names() {
    let mut games = Games::new();
    let [minus_one, zero, one] = [-1, 0, 1].map(|number| games.number(Number::whole(number)));
    let (half, star) = (games.game(&[zero], &[one]), games.game(&[zero], &[zero]));
    let (up, threat) = (
        games.game(&[zero], &[star]),
        games.game(&[zero], &[minus_one]),
    );
    let (down, tiny) = (games.negative(up), games.game(&[zero], &[threat]));
    let star_two = games.game(&[zero, star], &[zero, star]);
    let (switch, three_quarters) = (
        games.game(&[one], &[minus_one]),
        games.game(&[half], &[one]),
    );
    for (terms, ascii, unicode) in [
        (&[star, star][..], "0", "0"),
        (&[three_quarters, minus_one, minus_one], "-5/4", "-5/4"),
        (&[half, star], "1/2*", "1/2∗"),
        (&[star_two, star], "*3", "∗3"),
        (&[up, star], "up*", "↑∗"),
        (&[down, down, star], "2down*", "⇓∗"),
        (&[up, up, up, star_two], "3up*2", "3↑∗2"),
        (&[one, one, up], "2+up", "2+↑"),
        (&[switch], "{1|-1}", "±1"),
        (&[threat, one], "{1|0}", "{1|0}"),
        (&[tiny], "tiny(1)", "⧾1"),
        (&[games.negative(tiny), one], "1+miny(1)", "1+⧿1"),
    ] {
        let sum = terms.iter().fold(zero, |sum, &term| games.sum(sum, term));
        assert_eq!(games.name(sum, Notation::Ascii), ascii);
        assert_eq!(games.name(sum, Notation::Unicode), unicode);
    }
}
