//! Moves the step of a pointer up past branches, to the access that can do it as `(a0)+`.

use super::check;
use super::effects::{Effects, Set};
use super::flow::successors;
use super::liveness::live_after;
use super::model::{Instruction, Op, Operand, Register, Size};
use Operand::{Based, Direct, Number};
use anyhow::Result;

pub fn hoist(mut code: Vec<Instruction>) -> Result<Vec<Instruction>> {
    for step in 0..code.len() {
        if let Some(access) = access_for(step, &code) {
            let old = code.clone();
            code[access + 1..=step].rotate_right(1);
            check::moved_step(&old, &code, step, access + 1)?;
        }
    }
    Ok(code)
}

/// The pointer's last use before its step, if every turn that needs the pointer runs both.
fn access_for(step: usize, code: &[Instruction]) -> Option<usize> {
    let (Op::Add, Size::Long, &[Number(by), Direct(pointer)]) = code[step].parts() else { return None };
    if pointer.is_data() || pointer == Register::STACK {
        return None;
    }
    let is_apart = |it: &Instruction| {
        let effects = Effects::of(it);
        !(effects.reads | effects.writes).meets(Set::whole(pointer))
    };
    let access = code[..step].iter().rposition(|it| !is_apart(it))?;
    let between = access + 1..step;
    let fits = code[access].size.bytes() == by
        && code[access].operands.contains(&Based(0, pointer))
        && !matches!(code[access].op, Op::Call | Op::Lea)
        && code[between.clone()].iter().any(|it| it.label().is_some());
    if !fits {
        return None;
    }
    let live = live_after(code);
    let is_harmless = |(from, [_, to]): (usize, [Option<usize>; 2])| match to {
        Some(to) if between.contains(&to) => between.contains(&from),
        Some(to) => !between.contains(&from) || !live[to].meets(Set::whole(pointer)),
        None => true,
    };
    successors(code).into_iter().enumerate().all(is_harmless).then_some(access)
}
