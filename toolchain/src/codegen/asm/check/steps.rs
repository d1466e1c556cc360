//! Shows that a sum which has moved up has been done as often as before, wherever its register is read.

use crate::codegen::asm::effects::{Effects, Set};
use crate::codegen::asm::flow::successors;
use crate::codegen::asm::liveness::{live_after, live_before};
use crate::codegen::asm::model::Instruction;
use anyhow::{Result, ensure};
use std::collections::HashSet;

/// What stood at `from` in `old` stands at `to` in `new`.
pub fn moved_step(old: &[Instruction], new: &[Instruction], from: usize, to: usize) -> Result<()> {
    let wrong = format!("the optimiser wrongly moves `{}`", old[from].text());
    let both = [&old[..to], &old[from..=from], &old[to..]].concat();
    let (early, late, written) = (to, from + 1, Effects::of(&old[from]).writes);
    ensure!(new == [&both[..late], &both[late + 1..]].concat() && !written.meets(Set::FLAGS), wrong);

    // Along each path, by how many sums the new code is ahead.
    let (successors, live) = (successors(&both), live_after(&both));
    let (mut waiting, mut seen) = (vec![(0, 0i32)], HashSet::new());
    while let Some((at, mut lead)) = waiting.pop() {
        if !live_before(&both[at], live[at]).meets(written) {
            lead = 0;
        } else if at == early || at == late {
            lead += if at == early { 1 } else { -1 };
        } else {
            ensure!(lead == 0 || !Effects::of(&both[at]).reads.meets(written), wrong);
        }
        ensure!(lead.abs() <= 1, wrong);
        waiting.extend(
            successors[at].into_iter().flatten().map(|next| (next, lead)).filter(|&it| seen.insert(it)),
        );
    }
    Ok(())
}
