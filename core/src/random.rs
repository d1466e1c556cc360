//! The one source of chance. The same seed gives the same game on every machine.

use rand_core::{RngCore, impls};

/// A counter that is scrambled on the way out, so that every seed is a good one.
#[derive(Clone, Copy)]
pub struct Random(u32);

impl Random {
    pub const fn new(seed: u32) -> Self {
        Self(seed)
    }

    /// The seed that goes on from here.
    pub fn state(self) -> u32 {
        self.0
    }

    /// A number below `limit`, each equally likely. A limit of 0 gives 0.
    pub fn below(&mut self, limit: u32) -> u32 {
        below(self, limit)
    }

    pub fn shuffle(&mut self, items: &mut [u8]) {
        for last in 1..items.len() {
            items.swap(last, self.below(last as u32 + 1) as usize);
        }
    }
}

/// The same from any source of chance.
pub fn below(random: &mut impl RngCore, limit: u32) -> u32 {
    let mut mask = 0;
    while mask < limit.saturating_sub(1) {
        mask = mask * 2 + 1;
    }
    loop {
        let candidate = random.next_u32() & mask;
        if candidate < limit.max(1) {
            return candidate;
        }
    }
}

impl RngCore for Random {
    fn next_u32(&mut self) -> u32 {
        self.0 = self.0.wrapping_add(0x9E37_79B9);
        let value = (self.0 ^ self.0 >> 16).wrapping_mul(0x85EB_CA6B);
        let value = (value ^ value >> 13).wrapping_mul(0xC2B2_AE35);
        value ^ value >> 16
    }

    fn next_u64(&mut self) -> u64 {
        impls::next_u64_via_u32(self)
    }

    fn fill_bytes(&mut self, bytes: &mut [u8]) {
        impls::fill_bytes_via_next(self, bytes);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::collections::HashMap;

    #[test]
    fn neighbouring_seeds_give_every_order_equally_often() {
        let mut counts = HashMap::new();
        for seed in 0..24_000 {
            let mut items = [0, 1, 2, 3];
            Random::new(seed).shuffle(&mut items);
            *counts.entry(items).or_insert(0) += 1;
        }
        assert_eq!(counts.len(), 24);
        assert!(counts.values().all(|count| (880..1120).contains(count)), "{counts:?}");
    }
}
