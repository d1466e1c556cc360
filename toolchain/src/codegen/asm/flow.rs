//! A function's flow of control, and ways to shorten it.

use super::check::{self, Surroundings};
use super::effects::Effects;
use super::liveness::live_after;
use super::model::{Instruction, Op, Operand};
use anyhow::Result;
use std::collections::{HashMap, HashSet};

fn labels(code: &[Instruction]) -> HashMap<&str, usize> {
    let labels = code.iter().enumerate().filter(|(_, instruction)| instruction.op == Op::Label);
    labels.filter_map(|(at, instruction)| Some((instruction.label()?, at))).collect()
}

/// Where each instruction goes on: at the next one, and at a branch's target.
pub fn successors(code: &[Instruction]) -> Vec<[Option<usize>; 2]> {
    let labels = labels(code);
    let of = |(at, instruction): (usize, &Instruction)| {
        let target = instruction.label().filter(|_| instruction.op != Op::Label);
        [
            (at + 1 < code.len() && !instruction.ends_flow()).then_some(at + 1),
            target.and_then(|name| labels.get(name).copied()),
        ]
    };
    code.iter().enumerate().map(of).collect()
}

/// How many loops each instruction seems to stand in.
pub fn depths(code: &[Instruction]) -> Vec<u32> {
    let back = successors(code)
        .into_iter()
        .enumerate()
        .filter_map(|(at, [_, target])| Some((target.filter(|&top| top <= at)?, at)));
    let mut depths = vec![0; code.len()];
    for (top, bottom) in back.collect::<HashMap<_, _>>() {
        depths[top..=bottom].iter_mut().for_each(|depth| *depth += 1);
    }
    depths
}

/// Sends each branch to where it ends up, and drops what nothing leads to.
pub fn straighten(old: &[Instruction]) -> Result<Vec<Instruction>> {
    let mut code = old.to_vec();
    let next = successors(&code);
    for at in 0..code.len() {
        let Some(mut target) = next[at][1] else { continue };
        // The bound ends a loop of nothing but jumps.
        for _ in 0..20 {
            match code.get(target + 1).map(|following| following.op) {
                Some(Op::Label) => target += 1,
                Some(Op::Jump) => target = next[target + 1][1].unwrap_or(target),
                _ => break,
            }
        }
        code[at].operands = code[target].operands.clone();
        if let (Op::Jump, Some(end)) = (code[at].op, code.get(target + 1).filter(|it| it.op == Op::Return)) {
            code[at] = end.clone();
        }
    }
    let code = without_unreached(code);
    check::same_paths(old, &code)?;
    Ok(code)
}

/// A label stays only if something branches to it, or if it is the function's own.
fn without_unreached(code: Vec<Instruction>) -> Vec<Instruction> {
    let (next, mut waiting) = (successors(&code), vec![0]);
    let (mut reached, mut targets) = (HashSet::new(), HashSet::from([0]));
    while let Some(at) = waiting.pop() {
        if reached.insert(at) {
            waiting.extend(next[at].iter().flatten());
            targets.extend(next[at][1]);
        }
    }
    let stays = |(at, instruction): &(usize, Instruction)| {
        if instruction.op == Op::Label { targets.contains(at) } else { reached.contains(at) }
    };
    code.into_iter().enumerate().filter(stays).map(|(_, instruction)| instruction).collect()
}

/// A copy that stands before a branch, and is of no use where that leads, goes behind it.
pub fn sink_copies(mut code: Vec<Instruction>) -> Result<Vec<Instruction>> {
    let (next, live) = (successors(&code), live_after(&code));
    for (branch, [_, target]) in next.into_iter().enumerate() {
        let (Op::Branch(_), Some(target)) = (code[branch].op, target) else { continue };
        let is_for_here = |copy: &&Instruction| {
            let effects = Effects::of(copy);
            copy.op == Op::Copy && !effects.stores && !effects.loads && !effects.writes.meets(live[target])
        };
        let count = code[..branch].iter().rev().take_while(is_for_here).count();
        if count > 0 {
            let run = &mut code[branch - count..=branch];
            let old = run.to_vec();
            run.rotate_right(1);
            let around = Surroundings {
                live: live[branch],
                live_at_label: Some(live[target]),
                ..Surroundings::default()
            };
            check::rewrite(&old, run, &around)?;
        }
    }
    Ok(code)
}

/// Where a jump and the way into its label end in the same instructions, they are kept once.
pub fn merge_tails(old: &[Instruction]) -> Result<Vec<Instruction>> {
    let mut code = old.to_vec();
    let name = code[0].label().unwrap_or_default().to_owned();
    for number in 0.. {
        let Some((jump, end, length)) = longest_common_tail(&code) else { break };
        let label = Operand::Absolute(format!(".L{name}.tail{number}"));
        code[jump].operands = vec![label.clone()];
        let moved = usize::from(end <= jump);
        code.insert(end - length, Instruction::long(Op::Label, [&label]));
        code.drain(jump + moved - length..jump + moved);
    }
    check::same_paths(old, &code)?;
    Ok(code)
}

/// A jump, the place before which its last instructions stand too, and how many they are.
fn longest_common_tail(code: &[Instruction]) -> Option<(usize, usize, usize)> {
    let next = successors(code);
    let jumps =
        || (0..code.len()).filter(|&at| code[at].op == Op::Jump).filter_map(|at| Some((at, next[at][1]?)));
    let candidates = jumps().flat_map(|(jump, label)| {
        let earlier =
            jumps().filter(move |&(other, same)| same == label && other < jump).map(|(other, _)| other);
        [label].into_iter().chain(earlier).map(move |end| {
            let is_same = |(one, other): &(&Instruction, &Instruction)| {
                one == other && one.op != Op::Label && !one.ends_flow()
            };
            let length = code[..jump].iter().rev().zip(code[..end].iter().rev()).take_while(is_same).count();
            // A jump to another jump takes time, which one instruction doesn't pay for.
            (jump, end, if end == label || length > 1 { length } else { 0 })
        })
    });
    candidates.filter(|&(.., length)| length > 0).max_by_key(|&(.., length)| length)
}
