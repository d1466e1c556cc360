//! Repairs and shortens LLVM's assembly, on a model of instructions, flags and control flow.
//!
//! LLVM believes that its register copies leave the flags alone. The parser takes it at its word
//! and reads every move as [`model::Op::Copy`], which does. Lowering then makes that true.

mod allocate;
mod bits;
mod callees;
mod check;
mod effects;
mod flow;
mod frame;
mod legalize;
mod liveness;
mod lower;
mod model;
mod parse;
mod passing;
mod peephole;
mod print;
mod redundant;
mod steps;
mod switches;
mod verify;

use super::mir::{Interfaces, Run};
use crate::assembly::{is_in_name, words};
use anyhow::{Context, Result, ensure};
use callees::Callees;
use frame::Frame;
use model::Instruction;
use std::collections::{HashSet, VecDeque};

/// How often the registers are given out. Each time lays more copies bare.
const ROUNDS: usize = 2;

/// LLVM's assembly to source for GNU `as`. `spills` are its runs of `movem`s, in order.
pub fn repair(
    source: &str,
    mut spills: VecDeque<Run>,
    interfaces: &Interfaces,
    peepholes: bool,
) -> Result<String> {
    // What stands before each function, and after the last.
    let (mut texts, mut functions, mut frames) = (vec![String::new()], Vec::new(), Vec::new());
    let mut lines = source.lines().map(str::trim).filter(|line| !line.is_empty() && !line.starts_with(';'));
    while let Some(line) = lines.next() {
        texts[functions.len()].extend([directive(line), "\n"]);
        if let Some(name) = line.strip_prefix(".type\t").and_then(|rest| rest.strip_suffix(",@function")) {
            let body: Vec<&str> = lines.by_ref().take_while(|line| !line.starts_with(".Lfunc_end")).collect();
            let code =
                read(name, &body, &mut spills, interfaces).with_context(|| format!("in function {name}"))?;
            let stripped = frame::strip(&code, interfaces.outgoing.get(name).copied().unwrap_or(0));
            let (body, frame) =
                stripped.filter(|_| peepholes && !interfaces.with_argument_addresses.contains(name)).unzip();
            functions.push((name, body.unwrap_or(code)));
            frames.push(frame);
            texts.push(String::new());
        }
    }
    ensure!(spills.is_empty(), "the assembly lacks spills that the backend announced");

    if peepholes {
        let private = private(source);
        // What a function no longer passes on, it may no longer need from its own caller.
        for _ in 0..2 {
            passing::narrow(&mut functions, &private);
        }
    }
    let mut callees = Callees::default();
    for number in callees::order(&functions) {
        let (name, mut code) = std::mem::take(&mut functions[number]);
        if peepholes {
            callees.tell(&mut code);
        }
        let code =
            finish(code, frames[number].take(), peepholes).with_context(|| format!("in function {name}"))?;
        callees.learn(name, &code);
        texts[number].extend(code.iter().map(|instruction| format!("{instruction}\n")));
    }
    let constants = texts.pop().unwrap_or_default();
    Ok(format!("{}.text\n{}:\n{constants}", texts.concat(), super::CONSTANTS[0]))
}

fn read(
    name: &str,
    body: &[&str],
    spills: &mut VecDeque<Run>,
    interfaces: &Interfaces,
) -> Result<Vec<Instruction>> {
    let mut code = legalize::legalize(parse::function(body)?, spills)?;
    verify::verify(&code)?;
    passing::list_registers(&mut code, name, interfaces);
    Ok(code)
}

/// The functions that are named nowhere but in their own definition and in calls.
fn private(source: &str) -> HashSet<&str> {
    let is_harmless = |line: &str| {
        line.ends_with(':')
            || ["jsr", ".type", ".size", ".section"].iter().any(|start| line.starts_with(start))
    };
    let lines = || source.lines().map(str::trim);
    let named: HashSet<&str> = lines().filter(|line| !is_harmless(line)).flat_map(words).collect();
    lines()
        .filter_map(|line| line.strip_suffix(':'))
        .filter(|name| name.chars().all(is_in_name) && !named.contains(name))
        .collect()
}

/// Optimises a function and lowers it. Only one whose `frame` has been taken off gets every pass.
fn finish(mut code: Vec<Instruction>, frame: Option<Frame>, peepholes: bool) -> Result<Vec<Instruction>> {
    let arguments = frame.as_ref().map(|frame| frame.arguments(&code));
    if let Some(frame) = frame {
        code = optimise(code, &frame)?;
    } else if peepholes {
        code = peephole::before_lowering(code)?;
    }
    code = lower::lower(&code)?;
    verify::scratch(&code)?;
    if peepholes {
        code = peephole::after_lowering(code)?;
    }
    if let Some(arguments) = arguments {
        check::frame(&code, &arguments)?;
    }
    Ok(code)
}

/// From a body without a frame to one with a new frame.
fn optimise(mut code: Vec<Instruction>, frame: &Frame) -> Result<Vec<Instruction>> {
    for _ in 0..ROUNDS {
        code = flow::straighten(&code)?;
        code = flow::sink_copies(code)?;
        code = peephole::before_allocation(code)?;
        code = allocate::allocate(&code)?;
        code = frame.promote(&code)?;
    }
    code = allocate::allocate(&code)?;
    code = flow::sink_copies(code)?;
    code = redundant::drop_copies(&code)?;
    code = steps::hoist(code)?;
    code = peephole::before_lowering(code)?;
    code = flow::straighten(&frame.restore(code))?;
    code = flow::merge_tails(&code)?;
    code = flow::straighten(&code)?;
    peephole::of_branches(code)
}

/// Constants join the code, where the assembler can reach them relative to the program counter.
fn directive(line: &str) -> &str {
    match line.split_once('\t') {
        Some((".section", name))
            if [".text", ".rodata"].iter().any(|kind| name.trim_matches('"').starts_with(kind)) =>
        {
            ".text"
        }
        Some((".size" | ".file" | ".ident", _)) => "",
        _ if line.starts_with(".cfi_") => "",
        _ => line,
    }
}
