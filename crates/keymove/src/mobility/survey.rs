//! Each measure against the results of a stream of games.

use std::{io, marker::PhantomData};

use keymove_formats::{
    ReadError,
    pgn::{Games, RawGame},
};
use serde::{Serialize, Serializer};

use super::{Denial, Measure, Phase, Relation, sample::Sample, statistics::Sums};
use crate::batch::{Batch, Job, Share};

/// The result of [`survey`].
#[derive(Clone, Debug, Serialize)]
pub struct Survey {
    /// Games with a result.
    pub games: u64,
    /// Games left out for having none.
    pub unfinished: u64,
    /// Games that could not be read.
    pub bad: u64,
    /// False if the survey was stopped before the end of the input.
    pub complete: bool,
    /// Whether undenied mobility is by swap-off analysis.
    pub swap_off: bool,
    /// In the order of [`Phase::EACH`].
    pub phases: [PhaseSurvey; Phase::EACH.len()],
}

/// What the positions of one phase show.
#[derive(Clone, Debug, Serialize)]
pub struct PhaseSurvey {
    /// The phase.
    pub phase: Phase,
    /// Games with a position taken. Each has the same weight, shared among its positions.
    pub games: u64,
    /// Positions taken.
    pub positions: u64,
    #[serde(serialize_with = "by_name")]
    measures: [Sums; Measure::ALL.len()],
}

impl PhaseSurvey {
    /// None with fewer than [`LEAST_GAMES`](super::LEAST_GAMES), or if nothing varies.
    pub fn relation(&self, measure: Measure) -> Option<Relation> {
        self.measures[measure as usize].relation()
    }
}

fn by_name<S: Serializer>(sums: &[Sums], serializer: S) -> Result<S::Ok, S::Error> {
    let names = Measure::ALL.map(Measure::name).into_iter();
    serializer.collect_map(names.zip(sums.iter().map(Sums::relation)))
}

impl Survey {
    fn new(denial: Denial) -> Survey {
        Survey {
            games: 0,
            unfinished: 0,
            bad: 0,
            complete: false,
            swap_off: denial == Denial::SwapOff,
            phases: Phase::EACH.map(|phase| PhaseSurvey {
                phase,
                games: 0,
                positions: 0,
                measures: Default::default(),
            }),
        }
    }

    fn add(&mut self, sample: &Sample) {
        self.games += 1;
        let phases = self.phases.iter_mut().zip(&sample.phases);
        for (phase, leads) in phases.filter(|(_, leads)| leads.positions > 0) {
            phase.games += 1;
            phase.positions += leads.positions;
            let mean = |sum| sum / leads.positions as f64;
            for (index, sums) in phase.measures.iter_mut().enumerate() {
                sums.add(
                    mean(leads.sums[index]),
                    mean(leads.squares[index]),
                    sample.score,
                );
            }
        }
    }
}

/// Relates each measure to the results of games, in positions with level material.
///
/// Memory is constant, and the result is the same on any number of threads. `each` is called for
/// every game in input order, with its fault if it is bad; the rest go on.
///
/// ```
/// use keymove::{batch::Batch, formats::pgn::Games, mobility::{Denial, survey}};
///
/// let games = Games::new(&b"1. e4 e5 2. Nf3 Nc6 3. Bc4 Bc5 4. c3 Nf6 5. d3 d6 6. O-O a6 1-0"[..])?;
/// let batch = Batch { threads: 2, live: false, stop: &Default::default() };
/// let found = survey(games, Denial::SwapOff, batch, |_| Ok::<_, std::io::Error>(()))?;
/// assert_eq!((found.games, found.phases[0].positions), (1, 2));
/// # Ok::<_, Box<dyn std::error::Error>>(())
/// ```
pub fn survey<E: From<io::Error> + Send>(
    games: Games,
    denial: Denial,
    batch: Batch,
    mut each: impl FnMut(Option<ReadError>) -> Result<(), E> + Send,
) -> Result<Survey, E> {
    let mut survey = Survey::new(denial);
    survey.complete = batch.run(games, &Sampling(denial, PhantomData), |sampled| {
        match &sampled {
            Ok(Some(sample)) => survey.add(sample),
            Ok(None) => survey.unfinished += 1,
            Err(_) => survey.bad += 1,
        }
        each(sampled.err())
    })?;
    Ok(survey)
}

struct Sampling<E>(Denial, PhantomData<fn() -> E>);

impl<E: From<io::Error> + Send> Job<Result<RawGame, ReadError>> for Sampling<E> {
    type Worker = ();
    type Output = Result<Option<Sample>, ReadError>;
    type Error = E;

    fn worker(&self, _: Share) -> Result<(), E> {
        Ok(())
    }

    fn work(&self, (): &mut (), _: Share, raw: Result<RawGame, ReadError>) -> Self::Output {
        Ok(Sample::of(&raw?.parse()?, self.0))
    }
}
