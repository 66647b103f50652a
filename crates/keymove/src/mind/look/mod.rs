//! PERCEIVER's first look at a position.

mod svg;

use keymove_formats::{
    diagram::{Diagram, TextStyle},
    fen,
};
use keymove_mind::{
    perceiver::{Fixation, Gaze, GazeError, scan},
    relations::{Relation, density},
};
use serde::{Serialize, Serializer};
use shakmaty::{Bitboard, Chess, Position, Square};

use crate::words::count;

/// The result of [`look`]. It serialises to the object that `mind look --json` prints.
#[derive(Clone, Debug)]
pub struct Look {
    /// The position.
    pub position: Chess,
    /// A name for it.
    pub id: Option<String>,
    /// The settings.
    pub gaze: Gaze,
    /// The scan path.
    pub fixations: Vec<Fixation>,
}

/// One man's bearing on another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bearing {
    /// The man that attacks or defends.
    pub from: Square,
    /// The man that is attacked or defended.
    pub to: Square,
    /// [`Relation::Attacks`] or [`Relation::Defends`].
    pub kind: Relation,
    /// Whether the eye noticed it, from either end.
    pub noticed: bool,
}

/// Moves PERCEIVER's eye over a position.
///
/// ```
/// use keymove::{formats::parse_position, mind::{Gaze, look}};
///
/// let position = parse_position("r1b2qrk/pp3p1p/4pPpQ/8/8/5N2/P4PPP/3R2KR w")?;
/// let seen = look(&position, &Gaze::default())?;
/// assert_eq!(serde_json::to_value(&seen)?["fixations"][0], "e6");
/// # Ok::<_, Box<dyn std::error::Error>>(())
/// ```
pub fn look(position: &Chess, gaze: &Gaze) -> Result<Look, GazeError> {
    Ok(Look {
        position: position.clone(),
        id: None,
        gaze: gaze.clone(),
        fixations: scan(position.board(), gaze)?,
    })
}

impl Look {
    /// The number of fixations on each square, from a1 to h8.
    pub fn heat(&self) -> [usize; 64] {
        let mut heat = [0; 64];
        for fixation in &self.fixations {
            heat[fixation.square as usize] += 1;
        }
        heat
    }

    fn fixated(&self) -> Bitboard {
        self.fixations.iter().map(|it| it.square).collect()
    }

    /// Every attack and defence in the position.
    pub fn relations(&self) -> Vec<Bearing> {
        let (board, fixated) = (self.position.board(), self.fixated());
        let notices = |square, kind| fixated.contains(square) && self.gaze.notice.contains(&kind);
        let kinds = [
            (Relation::Attacks, Relation::AttackedBy),
            (Relation::Defends, Relation::DefendedBy),
        ];
        let mut all = Vec::new();
        for from in board.occupied() {
            for (kind, converse) in kinds {
                all.extend(kind.of(board, from).into_iter().map(|to| Bearing {
                    from,
                    to,
                    kind,
                    noticed: notices(from, kind) || notices(to, converse),
                }));
            }
        }
        all
    }

    /// How much the eye took in, in a sentence.
    pub fn headline(&self) -> String {
        let relations = self.relations();
        format!(
            "{} on {} of the {} men, noticing {} of {}.",
            count(self.fixations.len() as u64, "fixation"),
            self.fixated().count(),
            self.position.board().occupied().count(),
            relations.iter().filter(|relation| relation.noticed).count(),
            count(relations.len() as u64, "relation"),
        )
    }

    /// The squares of the scan path, with a bar before each jump.
    pub fn path(&self) -> String {
        let words = self.fixations.iter().map(|it| match it.along {
            Some(_) => format!(" {}", it.square),
            None => format!(" | {}", it.square),
        });
        words
            .collect::<String>()
            .trim_start_matches([' ', '|'])
            .to_owned()
    }

    /// The board beside its heat map, and then each fixation with the relation that led to it.
    pub fn text(&self, style: TextStyle) -> String {
        let (board, heat) = (self.position.board(), self.heat());
        let diagram = Diagram::new(board).with_highlights(self.fixated());
        let mut text = format!("{:33}Fixations\n", "");
        let ranks = Square::ALL.chunks(8).rev().map(Some).chain([None]);
        for (row, rank) in diagram.text(style).lines().zip(ranks) {
            let cell = |&square: &Square| match heat[square as usize] {
                0 => "   .".to_owned(),
                fixations => format!(" {fixations:>3}"),
            };
            let files = || ('a'..='h').map(|file| format!("{file:>4}")).collect();
            let cells: String = rank.map_or_else(files, |rank| rank.iter().map(cell).collect());
            text += &format!("{row:26}    {cells}\n");
        }
        text += &format!("\n{}\n\n", self.headline());
        let man = |square: Square| {
            format!(
                "{}{square}",
                board.piece_at(square).map_or(' ', |it| it.char())
            )
        };
        for (place, fixation) in self.fixations.iter().enumerate() {
            let how = match (fixation.along, place.checked_sub(1)) {
                (_, None) => "the start".to_owned(),
                (None, _) => "a jump".to_owned(),
                (Some(along), Some(before)) => {
                    let verb = ["attacks", "defends", "is attacked by", "is defended by"];
                    format!(
                        "{} {} it",
                        man(self.fixations[before].square),
                        verb[along as usize]
                    )
                }
            };
            let relations = count(density(board, fixation.square) as u64, "relation");
            text += &format!(
                "{:>3}  {}  {how:22} {relations}\n",
                place + 1,
                man(fixation.square)
            );
        }
        text
    }
}

#[derive(Serialize)]
struct Fields<'a> {
    fen: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    id: Option<&'a str>,
    seed: u64,
    fixations: Vec<String>,
    along: Vec<Option<&'static str>>,
    relations: Vec<RelationFields>,
}

#[derive(Serialize)]
struct RelationFields {
    from: String,
    to: String,
    kind: &'static str,
    noticed: bool,
}

impl Serialize for Look {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let relations = self.relations().into_iter().map(|it| RelationFields {
            from: it.from.to_string(),
            to: it.to.to_string(),
            kind: it.kind.name(),
            noticed: it.noticed,
        });
        let path = self.fixations.iter();
        let fields = Fields {
            fen: fen(&self.position),
            id: self.id.as_deref(),
            seed: self.gaze.seed,
            fixations: path.clone().map(|it| it.square.to_string()).collect(),
            along: path.map(|it| it.along.map(Relation::name)).collect(),
            relations: relations.collect(),
        };
        fields.serialize(serializer)
    }
}
