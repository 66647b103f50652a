//! PERCEIVER: an eye that moves from man to man along the lines of attack and defence.
//!
//! ```
//! use keymove_mind::perceiver::{Gaze, scan};
//! use shakmaty::Board;
//!
//! let fixations = scan(&Board::new(), &Gaze::default())?;
//! assert_eq!(fixations.len(), 20);
//! assert!(fixations.iter().all(|fixation| Board::new().occupied().contains(fixation.square)));
//! # Ok::<(), keymove_mind::perceiver::GazeError>(())
//! ```

use fastrand::Rng;
use shakmaty::{Bitboard, Board, Square};

use crate::relations::Relation;

/// The most fixations that can be asked for, which are some forty minutes of looking.
pub const MAX_FIXATIONS: usize = 10_000;

/// PERCEIVER's settings.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Gaze {
    /// How many fixations to make. Twenty fill five seconds.
    pub fixations: usize,
    /// The first man to be fixated; by default the most central that has a relation.
    pub start: Option<Square>,
    /// The relations that the eye notices.
    pub notice: Vec<Relation>,
    /// Decides which relation the eye follows.
    pub seed: u64,
}

impl Default for Gaze {
    fn default() -> Gaze {
        Gaze {
            fixations: 20,
            start: None,
            notice: Relation::ALL.into(),
            seed: 0,
        }
    }
}

/// Settings that do not suit the position, or any.
#[derive(Debug, thiserror::Error)]
pub enum GazeError {
    /// The eye rests only on men.
    #[error("the eye cannot start on {0}, where no man stands")]
    EmptyStart(Square),
    /// Past [`MAX_FIXATIONS`].
    #[error("{0} fixations are past the limit of {MAX_FIXATIONS}")]
    TooLong(usize),
}

/// One rest of the eye.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fixation {
    /// Where.
    pub square: Square,
    /// How the man fixated before stands to this one; none at the start and after a jump.
    pub along: Option<Relation>,
}

/// The fixations, in order. An empty board gets none.
///
/// The eye follows one of the fixated man's relations at random, but turns straight back only if
/// it must. Once it has fixated every man that it has noticed, it jumps to a fresh one.
pub fn scan(board: &Board, gaze: &Gaze) -> Result<Vec<Fixation>, GazeError> {
    if let Some(start) = gaze
        .start
        .filter(|&start| !board.occupied().contains(start))
    {
        return Err(GazeError::EmptyStart(start));
    }
    if gaze.fixations > MAX_FIXATIONS {
        return Err(GazeError::TooLong(gaze.fixations));
    }
    // Were the position left out, every scan of one seed would make the same run of choices.
    let mut random =
        Rng::with_seed(Rng::with_seed(gaze.seed).u64(..) ^ u64::from(board.occupied()));
    let noticed = Relation::ALL
        .into_iter()
        .filter(|kind| gaze.notice.contains(kind));
    let ways = |from: Square| -> Vec<Fixation> {
        let along = |kind: Relation| {
            let men = kind.of(board, from).into_iter();
            men.map(move |square| Fixation {
                square,
                along: Some(kind),
            })
        };
        noticed.clone().flat_map(along).collect()
    };
    let men = board.occupied();
    let related: Bitboard = men
        .into_iter()
        .filter(|&man| !ways(man).is_empty())
        .collect();
    let jump_to = |choices: &[Bitboard], random: &mut Rng| {
        let men = choices.iter().find(|men| men.any())?;
        let square = men
            .into_iter()
            .min_by_key(|&man| (off_centre(man), random.u32(..)))?;
        Some(Fixation {
            square,
            along: None,
        })
    };

    let mut fixations: Vec<Fixation> = Vec::with_capacity(gaze.fixations);
    let (mut fixated, mut glimpsed) = (Bitboard::EMPTY, Bitboard::EMPTY);
    let mut next = jump_to(
        &[gaze.start.into_iter().collect(), related, men],
        &mut random,
    );
    while let Some(fixation) = next.filter(|_| fixations.len() < gaze.fixations) {
        let (here, before) = (fixation.square, fixations.last().map(|it| it.square));
        fixations.push(fixation);
        let mut ways = ways(here);
        fixated.add(here);
        glimpsed.extend(ways.iter().map(|way| way.square));
        if ways.iter().any(|way| Some(way.square) != before) {
            ways.retain(|way| Some(way.square) != before);
        }
        let fresh = related & !fixated;
        next = if ways.is_empty() || glimpsed.is_subset(fixated) && fresh.any() {
            let elsewhere = [related, men].map(|men| men.without(here));
            jump_to(
                &[fresh, elsewhere[0], men & !fixated, elsewhere[1], men],
                &mut random,
            )
        } else {
            random.choice(ways)
        };
    }
    Ok(fixations)
}

/// The square of the distance from the middle of the board, in half squares.
fn off_centre(square: Square) -> i32 {
    let [file, rank] = [square.file().to_u32(), square.rank().to_u32()].map(|at| 2 * at as i32 - 7);
    file * file + rank * rank
}
