//! Pawn endings as combinatorial games: who has the last spare move when the kings are locked.
//!
//! ```
//! use keymove::{formats::parse_position, tempo::Analyser};
//!
//! let schweda_sika = parse_position("8/1p5p/p7/4k3/4Pp2/5K1P/PP6/8 w")?;
//! let tempo = Analyser::new(16, Default::default()).analyse(&schweda_sika, None)?;
//! let json = serde_json::to_value(&tempo)?;
//! assert_eq!(json["sum"], "down*");
//! assert_eq!(json["winning_moves"][0], "h3h4");
//! assert!(tempo.svg().contains("↓∗"));
//! # Ok::<_, Box<dyn std::error::Error>>(())
//! ```

mod check;
mod estimate;
mod json;
mod lesson;
mod picture;
mod zugzwang;

use keymove_formats::{Record, play};
use keymove_prover::{Limits, OutOfMemory, TableSources};
use keymove_tempo::{Analyst, Ending, Lock, Refusal, Stake, Step, is_pawn_ending};
use shakmaty::{ByColor, Chess, Color, Move, Position, Role, uci::UciMove};

use self::check::Checker;
pub use self::{
    check::{Check, DEFAULT_NODES, Finding, GameResult, Method},
    zugzwang::Zugzwang,
};
pub use keymove_tempo as theory;

/// The result of [`Analyser::analyse`].
#[derive(Clone, Debug)]
pub struct Tempo {
    /// The position.
    pub position: Chess,
    /// The locked core and the fight for spare moves, or why the method does not apply.
    pub ending: Result<Ending, Refusal>,
    /// What tables or a search say of the game, unless they were not asked.
    pub check: Option<Check>,
    /// For a position that [`Analyser::find`] met, the half-moves played before it.
    pub ply: Option<usize>,
    /// For such a position, its record's name: a game's players, or a puzzle's id.
    pub id: Option<String>,
}

impl Tempo {
    /// Who has the last spare move, with the side to move starting.
    pub fn fight_won_by(&self) -> Option<Color> {
        let ending = self.ending.as_ref().ok()?;
        Some(ending.fight.outcome.winner(self.position.turn()))
    }

    /// The winner of the fight, if that should win the game and the check firmly agrees.
    pub fn game_won_by(&self) -> Option<Color> {
        let (winner, ending) = (self.fight_won_by()?, self.ending.as_ref().ok()?);
        let finding = self.check.as_ref()?.findings[self.position.turn()]?;
        let is_confirmed = finding.result == GameResult::won_by(winner) && finding.is_firm();
        (ending.lock.is_fatal(!winner) && is_confirmed).then_some(winner)
    }

    /// Whether having the move changes the result.
    pub fn zugzwang(&self) -> Zugzwang {
        Zugzwang::of(self)
    }

    /// The moves with which the side to move wins the fight.
    pub fn winning_moves(&self) -> Vec<Move> {
        let steps = self.winning_steps(self.position.turn()).iter();
        steps
            .filter_map(|&step| legal(&self.position, step))
            .collect()
    }

    /// One way for the fight to go, with right play by its winner.
    pub fn line(&self) -> Vec<Move> {
        line(
            &self.position,
            self.ending.as_ref().ok(),
            self.position.turn(),
        )
    }

    fn winning_steps(&self, side: Color) -> &[Step] {
        let ending = self.ending.as_ref();
        ending.map_or(&[], |ending| &ending.fight.winning_moves[side])
    }
}

/// The fight's line when this side starts.
fn line(position: &Chess, ending: Option<&Ending>, starter: Color) -> Vec<Move> {
    let Some((ending, mut position)) = ending.zip(with_turn(position, starter)) else {
        return Vec::new();
    };
    let played = |&step| legal(&position, step).inspect(|&mv| position.play_unchecked(mv));
    ending.lines[starter]
        .steps
        .iter()
        .map_while(played)
        .collect()
}

fn legal(position: &Chess, step: Step) -> Option<Move> {
    let (Step { from, to }, promotion) = (step, step.is_promotion().then_some(Role::Queen));
    UciMove::Normal {
        from,
        to,
        promotion,
    }
    .to_move(position)
    .ok()
}

/// The position with this side to move, unless that would leave a king in check.
fn with_turn(position: &Chess, turn: Color) -> Option<Chess> {
    if position.turn() == turn {
        Some(position.clone())
    } else {
        position.clone().swap_turn().ok()
    }
}

/// Analyses positions. Keep one for many, since it remembers the components that it has valued.
pub struct Analyser {
    analyst: Analyst,
    checker: Checker,
}

impl Analyser {
    /// An analyser whose checks may use this much memory for a search, and these tables.
    pub fn new(megabytes: usize, sources: TableSources) -> Analyser {
        Analyser {
            analyst: Analyst::new(),
            checker: Checker::new(megabytes, sources),
        }
    }

    /// Finds the locked core and adds up the other pawns. With `check`, it also asks the tables or a
    /// search about the game; limits with neither time nor nodes stand for [`DEFAULT_NODES`].
    pub fn analyse(
        &mut self,
        position: &Chess,
        check: Option<&Limits>,
    ) -> Result<Tempo, OutOfMemory> {
        let mut ending = self.analyst.analyse(position);
        let lines = ByColor::new_with(|starter| line(position, ending.as_ref().ok(), starter));
        let check = check
            .map(|limits| self.checker.check(position, &lines, limits))
            .transpose()?;
        if let Some(lock) = check.as_ref().and_then(exact_lock)
            && is_pawn_ending(position)
        {
            // Where the whole position is the core, the tables know better than the duel.
            let has_spare_moves = ending.as_ref().is_ok_and(Ending::has_spare_moves);
            ending = match ending {
                Err(_) if lock.holds() => Ok(Ending::whole(position, lock)),
                Ok(_) if !has_spare_moves && !lock.holds() => Err(Refusal::NoZugzwang),
                Ok(ending) if !has_spare_moves => Ok(Ending { lock, ..ending }),
                unchanged => unchanged,
            };
        }
        Ok(Tempo {
            position: position.clone(),
            ending,
            check,
            ply: None,
            id: None,
        })
    }

    /// The positions of a record to which the method applies. A game is searched from start to end,
    /// and gives the first position of each lock that it passes through.
    pub fn find(
        &mut self,
        record: &Record,
        check: Option<&Limits>,
    ) -> Result<Vec<Tempo>, OutOfMemory> {
        let (mut found, mut cores) = (Vec::new(), Vec::new());
        for (ply, position) in pawn_endings(record) {
            let core = self
                .analyst
                .analyse(&position)
                .ok()
                .map(|ending| ending.core);
            if core.is_some() && !cores.contains(&core) {
                cores.push(core);
                let (tempo, id) = (self.analyse(&position, check)?, record.id.clone());
                found.extend(tempo.ending.is_ok().then_some(Tempo { ply, id, ..tempo }));
            }
        }
        Ok(found)
    }
}

/// Every pawn ending in a record: a game's with their half-moves, or else the record's own position.
pub fn pawn_endings(record: &Record) -> Vec<(Option<usize>, Chess)> {
    let Some(game) = record.game() else {
        let position = Some(&record.position).filter(|position| is_pawn_ending(position));
        return Vec::from_iter(position.map(|position| (None, position.clone())));
    };
    // Only a promotion leads out of a pawn ending and leaves a piece, so most games need no replay.
    let board = game.end.board();
    let ends_with_pieces = board.occupied() != board.pawns() | board.kings();
    if ends_with_pieces && !game.moves.iter().flatten().any(|mv| mv.is_promotion()) {
        return Vec::new();
    }
    let (mut position, mut endings) = (game.start.clone(), Vec::new());
    for ply in 0..=game.moves.len() {
        if is_pawn_ending(&position) {
            endings.push((Some(ply), position.clone()));
        }
        if let Some(&step) = game.moves.get(ply) {
            play(&mut position, step);
        }
    }
    endings
}

/// The result with each side to move, if the tables know both.
fn exact_lock(check: &Check) -> Option<Lock> {
    let winner = |turn| {
        let finding = check.findings[turn].as_ref();
        Some(
            finding
                .filter(|_| check.method == Method::Tables)?
                .result
                .winner(),
        )
    };
    Some(Lock {
        winner: ByColor {
            white: winner(Color::White)?,
            black: winner(Color::Black)?,
        },
        stake: Stake::Game,
    })
}
