//! Which men are on the board.

use std::{fmt, str::FromStr};

use shakmaty::{Board, Color, Piece, Role};

use crate::Error;

/// The most men, kings included, that a table can have.
pub const MAX_MEN: usize = 5;

const STRONGEST_FIRST: [Role; 5] = [
    Role::Queen,
    Role::Rook,
    Role::Bishop,
    Role::Knight,
    Role::Pawn,
];
pub(crate) const PROMOTIONS: [Role; 4] = [Role::Queen, Role::Rook, Role::Bishop, Role::Knight];

const COUNT_BITS: u32 = 3;
const SIDE_BITS: u32 = 5 * COUNT_BITS;

/// The two kings and up to three other men, each with its colour.
///
/// ```
/// use keymove_tables::Material;
///
/// let material: Material = "k-kbn".parse()?;
/// assert_eq!(material.to_string(), "KvKBN");
/// assert_eq!(material.stronger_first(), "KBNK".parse()?);
/// # Ok::<(), keymove_tables::Error>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Material(u32);

impl Material {
    pub(crate) const BARE_KINGS: Material = Material(0);

    /// The material on a board, or `None` with more than [`MAX_MEN`] men or without one king a side.
    #[inline]
    pub fn of(board: &Board) -> Option<Material> {
        board.king_of(Color::White)?;
        board.king_of(Color::Black)?;
        let mut material = Material::BARE_KINGS;
        for (others, square) in (board.occupied() ^ board.kings()).into_iter().enumerate() {
            if others == MAX_MEN - 2 {
                return None;
            }
            material = material.with(board.piece_at(square)?);
        }
        Some(material)
    }

    /// Every material of three to `men` men, stronger side first, each after all that it converts into.
    pub fn up_to(men: usize) -> Result<Vec<Material>, Error> {
        if men > MAX_MEN {
            return Err(Error::too_many_men(men));
        }
        let mut all = vec![Material::BARE_KINGS];
        for _ in 2..men {
            let larger = all.iter().flat_map(|material| {
                let kinds = Color::ALL
                    .into_iter()
                    .flat_map(|color| STRONGEST_FIRST.map(|role| role.of(color)));
                kinds.map(|piece| material.with(piece).stronger_first())
            });
            all = in_build_order(larger.chain(all.iter().copied()).collect());
        }
        Ok(all.split_off(1))
    }

    /// The number of men, kings included.
    pub fn men(self) -> usize {
        2 + self.pieces().count()
    }

    /// The number of pawns of both sides.
    pub fn pawns(self) -> usize {
        self.count(Color::White.pawn()) + self.count(Color::Black.pawn())
    }

    /// The same men with White as the stronger side. One table serves both colourings.
    pub fn stronger_first(self) -> Material {
        let strength = |material: Material| (material.side(Color::White).count(), material.0);
        std::cmp::max_by_key(self, self.swapped(), |&material| strength(material))
    }

    /// The same men with their colours exchanged.
    #[must_use]
    pub fn swapped(self) -> Material {
        Material((self.0 >> SIDE_BITS) | ((self.0 & ((1 << SIDE_BITS) - 1)) << SIDE_BITS))
    }

    /// The men other than kings: White's, then Black's, strongest first.
    pub fn pieces(self) -> impl Iterator<Item = Piece> {
        self.side(Color::White).chain(self.side(Color::Black))
    }

    fn side(self, color: Color) -> impl Iterator<Item = Piece> {
        STRONGEST_FIRST
            .into_iter()
            .flat_map(move |role| std::iter::repeat_n(role.of(color), self.count(role.of(color))))
    }

    #[inline]
    fn shift(piece: Piece) -> u32 {
        piece.color.fold_wb(SIDE_BITS, 0) + (piece.role as u32 - 1) * COUNT_BITS
    }

    fn count(self, piece: Piece) -> usize {
        ((self.0 >> Self::shift(piece)) & ((1 << COUNT_BITS) - 1)) as usize
    }

    #[inline]
    pub(crate) fn with(self, piece: Piece) -> Material {
        Material(self.0 + (1 << Self::shift(piece)))
    }

    pub(crate) fn without(self, piece: Piece) -> Material {
        Material(self.0 - (1 << Self::shift(piece)))
    }

    /// The materials, stronger side first, that one capture or promotion can reach.
    pub fn conversions(self) -> Vec<Material> {
        let mut reached: Vec<_> = self.pieces().map(|victim| self.without(victim)).collect();
        for pawn in self.pieces().filter(|piece| piece.role == Role::Pawn) {
            for role in PROMOTIONS {
                let promoted = self.without(pawn).with(role.of(pawn.color));
                let victims = self
                    .side(!pawn.color)
                    .filter(|piece| piece.role != Role::Pawn);
                reached.push(promoted);
                reached.extend(victims.map(|victim| promoted.without(victim)));
            }
        }
        in_build_order(reached.into_iter().map(Material::stronger_first).collect())
    }

    /// This table and every one that play can reach from it, in the order of building.
    pub(crate) fn family(self) -> Vec<Material> {
        with_ancestry(&[self], |_| true)
    }
}

/// `wanted`, and the conversions of every table reached for which `descend` holds, in the order of building.
pub(crate) fn with_ancestry(
    wanted: &[Material],
    mut descend: impl FnMut(Material) -> bool,
) -> Vec<Material> {
    let mut waiting: Vec<_> = wanted
        .iter()
        .map(|material| material.stronger_first())
        .collect();
    let mut found = Vec::new();
    while let Some(material) = waiting.pop() {
        if !found.contains(&material) {
            found.push(material);
            if descend(material) {
                waiting.extend(material.conversions());
            }
        }
    }
    in_build_order(found)
}

fn in_build_order(mut materials: Vec<Material>) -> Vec<Material> {
    materials.sort_by_cached_key(|material| {
        (
            material.men(),
            material.pawns(),
            std::cmp::Reverse(material.0),
        )
    });
    materials.dedup();
    materials
}

impl fmt::Display for Material {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let letters = |color| {
            self.side(color)
                .map(|piece| piece.role.upper_char())
                .collect::<String>()
        };
        f.pad(&format!(
            "K{}vK{}",
            letters(Color::White),
            letters(Color::Black)
        ))
    }
}

impl fmt::Debug for Material {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl FromStr for Material {
    type Err = Error;

    /// Reads `KBNvK`, `KBNK`, `kbn-k` or `KBN vs K`, in either case.
    fn from_str(text: &str) -> Result<Material, Error> {
        let refuse = |cause: String| Error::Misspelt {
            text: text.to_owned(),
            cause,
        };
        let letters: String = text.to_uppercase().split_whitespace().collect();
        let kings = "each side begins with its one king";
        let rest = letters
            .strip_prefix('K')
            .ok_or_else(|| refuse(kings.into()))?;
        let (white, black) = rest.split_once('K').ok_or_else(|| refuse(kings.into()))?;
        let white = ["VS", "V", "-"]
            .iter()
            .find_map(|mark| white.strip_suffix(mark))
            .unwrap_or(white);
        let mut pieces = Vec::new();
        for (color, side) in [(Color::White, white), (Color::Black, black)] {
            for letter in side.chars() {
                match Role::from_char(letter) {
                    Some(Role::King) => return Err(refuse(kings.into())),
                    Some(role) => pieces.push(role.of(color)),
                    None => {
                        return Err(refuse(format!("{letter:?} is not one of Q, R, B, N and P")));
                    }
                }
            }
        }
        match pieces.len() + 2 {
            2 => Err(refuse(
                "bare kings are always a draw and have no table".into(),
            )),
            men if men > MAX_MEN => Err(Error::too_many_men(men)),
            _ => Ok(pieces
                .into_iter()
                .fold(Material::BARE_KINGS, Material::with)),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn spellings_agree() {
        for text in ["KBNvK", "KBNK", "kbn-k", "KNBVK", " kbn vs k "] {
            assert_eq!(text.parse::<Material>().unwrap().to_string(), "KBNvK");
        }
    }

    #[test]
    fn misspellings_and_six_men_are_refused() {
        for text in [
            "", "BNvK", "KBN", "KXvK", "KvKvK", "KvK", "KQvvK", "KQKv", "KéK",
        ] {
            assert!(
                matches!(text.parse::<Material>(), Err(Error::Misspelt { .. })),
                "{text}"
            );
        }
        assert!(matches!(
            "KRPvKRP".parse::<Material>(),
            Err(Error::TooManyMen { men: 6, .. })
        ));
    }

    #[test]
    fn there_are_145_materials_and_each_follows_its_conversions() {
        assert_eq!(Material::up_to(4).unwrap().len(), 35);
        let all = Material::up_to(5).unwrap();
        assert_eq!(all.len(), 145);
        for (place, material) in all.iter().enumerate() {
            let known = |smaller: &Material| smaller.men() == 2 || all[..place].contains(smaller);
            assert!(material.conversions().iter().all(known));
        }
    }
}
