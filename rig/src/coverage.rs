//! Which of a program's instructions have run.

use std::collections::BTreeSet;
use std::sync::{Arc, Mutex, PoisonError};

/// The offsets in the code that have run. Machines share it, and add theirs when they are dropped.
#[derive(Clone, Default)]
pub struct Coverage(Arc<Mutex<BTreeSet<u32>>>);

impl Coverage {
    pub(crate) fn add(&self, profile: &[u64]) {
        let run = (0..).step_by(2).zip(profile).filter(|(_, cycles)| **cycles > 0).map(|(offset, _)| offset);
        self.0.lock().unwrap_or_else(PoisonError::into_inner).extend(run);
    }

    /// The offset of each instruction that has run.
    pub fn offsets(&self) -> BTreeSet<u32> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }
}
