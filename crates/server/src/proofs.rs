//! The latest proofs, kept for browsing and downloading.

use std::{
    collections::VecDeque,
    sync::{Arc, Mutex, MutexGuard, PoisonError},
};

use keymove::Solution;

use crate::{failure::Failure, limits};

/// The least recently used comes first.
#[derive(Default)]
pub struct Proofs(Mutex<VecDeque<(u32, Arc<Solution>)>>);

impl Proofs {
    /// Keeps a solution and gives its number, which is random so that a page left open from an
    /// earlier run is not shown another proof.
    pub fn keep(&self, solution: Arc<Solution>) -> u32 {
        let (mut kept, number) = (self.lock(), fastrand::u32(..));
        kept.push_back((number, solution));
        while kept.len() > limits::PROOFS
            || kept.iter().map(|(_, it)| it.proof_bytes()).sum::<usize>() > limits::PROOF_BYTES
        {
            kept.pop_front();
        }
        number
    }

    pub fn get(&self, number: u32) -> Result<Arc<Solution>, Failure> {
        let mut kept = self.lock();
        let place = kept.iter().position(|entry| entry.0 == number);
        let (_, solution) = (place.and_then(|place| kept.remove(place))).ok_or_else(|| {
            Failure::not_found("that proof is no longer kept; solve the position again")
        })?;
        kept.push_back((number, Arc::clone(&solution)));
        Ok(solution)
    }

    fn lock(&self) -> MutexGuard<'_, VecDeque<(u32, Arc<Solution>)>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
