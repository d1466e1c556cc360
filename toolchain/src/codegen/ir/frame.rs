//! Hides stack addresses from instruction selection, which drops a variable added to one.

use super::model::{Call, Function, Instruction, array, derived, value, width};
use crate::codegen::text::split;
use anyhow::{Context, Result, ensure};
use std::collections::HashMap;

/// The stack's own alignment. For more, the backend realigns through d0 and destroys an argument.
const STACK_ALIGNMENT: u32 = 2;

/// Passes the address of every stack slot and `byval` argument through an empty `asm`.
pub fn launder(function: &mut Function) -> Result<()> {
    let hide =
        |name: &str, raw: &str| Instruction::new(name, format!(r#"call ptr asm "", "=a,0"(ptr {raw})"#));
    let (mut slots, mut aliases, mut rest) = (Vec::new(), Vec::new(), Vec::new());
    let mut raw_names = HashMap::new();

    for argument in function.signature.arguments.iter_mut().filter(|text| text.contains(" byval(")) {
        let name = value(argument).to_owned();
        let raw = derived(&name, "raw");
        *argument = format!("{}{raw}", &argument[..argument.len() - name.len()]);
        aliases.push(hide(&name, &raw));
    }

    let mut in_entry_block = true;
    for instruction in function.body.drain(1..) {
        in_entry_block &= !instruction.text.ends_with(':');
        let (Some(name), "alloca") = (&instruction.result, instruction.opcode()) else {
            rest.push(instruction);
            continue;
        };
        ensure!(in_entry_block, "{name} is allocated outside the entry block");
        let (contents, alignment) = slot(&instruction)?;
        // MIR can't quote a slot's name, so it gets a plain one.
        let raw = format!("%raw.slot.{}", slots.len());
        if alignment <= STACK_ALIGNMENT {
            slots.push(Instruction::new(&raw, format!("alloca {contents}, align {alignment}")));
            aliases.push(hide(name, &raw));
        } else {
            let (start, inside) = (derived(name, "start"), derived(name, "inside"));
            slots.push(Instruction::new(
                &raw,
                format!("alloca <{{ {contents}, [{alignment} x i8] }}>, align 2"),
            ));
            aliases.extend([
                hide(&start, &raw),
                Instruction::new(&inside, format!("getelementptr i8, ptr {start}, i32 {}", alignment - 1)),
                Instruction::new(
                    name,
                    format!("call ptr @llvm.ptrmask.p0.i32(ptr {inside}, i32 -{alignment})"),
                ),
            ]);
        }
        raw_names.insert(name.clone(), raw);
    }

    // Lifetime markers stay on the slots themselves, so that slots can still share memory.
    for instruction in &mut rest {
        if let Some(mut call) = instruction.call().filter(|call| call.name.starts_with("@llvm.lifetime."))
            && let Some(pointer) = call.arguments.last_mut()
            && let Some(raw) = raw_names.get(value(pointer))
        {
            *pointer = format!("ptr {raw}");
            instruction.text = call.to_string();
        }
    }
    function.body.extend(slots.into_iter().chain(aliases).chain(rest));
    Ok(())
}

/// The type and alignment of an `alloca`.
fn slot(instruction: &Instruction) -> Result<(String, u32)> {
    let operands = instruction.operands();
    let mut contents = operands[0].trim_start_matches("alloca ").to_owned();
    let mut alignment = STACK_ALIGNMENT;
    for operand in operands[1..].iter().filter(|operand| !operand.starts_with('!')) {
        let number = value(operand).parse().context("a stack slot's size must be constant")?;
        if operand.starts_with("align ") {
            alignment = number;
        } else {
            contents = format!("[{number} x {contents}]");
        }
    }
    Ok((contents, alignment))
}

/// A function pops an `sret` pointer itself, by moving its return address. As a plain argument it
/// costs less, and leaves the stack pointer in its place.
pub fn plain_result_pointers(module: &str) -> String {
    let without = |line: &str| match line
        .split_once(" sret(")
        .and_then(|(before, rest)| Some((before, rest.split_once(')')?.1)))
    {
        Some((before, after)) if !line.starts_with('@') => format!("{before}{after}\n"),
        _ => format!("{line}\n"),
    };
    module.lines().map(without).collect()
}

/// A result that doesn't fit d0 and d1 travels through a hidden pointer. Under `fastcc`, caller and
/// callee disagree on that pointer's register, so such functions get the C convention. The slot it
/// points to can't be laundered, so the result is copied to one that can.
pub fn route_wide_results(function: &mut Function) {
    fn drop_fastcc_if_wide(call: &mut Call) -> bool {
        let wide = registers(call.result_type()) > 2;
        call.prefix.retain(|word| !(wide && word == "fastcc"));
        wide
    }
    drop_fastcc_if_wide(&mut function.signature);
    let mut slots = Vec::new();
    for instruction in std::mem::take(&mut function.body) {
        if let (Some(name), Some(mut call)) = (&instruction.result, instruction.call())
            && !call.name.starts_with("@llvm.")
            && drop_fastcc_if_wide(&mut call)
        {
            let (wide, slot, contents) = (derived(name, "wide"), derived(name, "slot"), call.result_type());
            slots.push(Instruction::new(&slot, format!("alloca {contents}, align 2")));
            function.body.extend([
                Instruction::new(&wide, call.to_string()),
                Instruction::without_result(format!("store volatile {contents} {wide}, ptr {slot}, align 2")),
                Instruction::new(name, format!("load volatile {contents}, ptr {slot}, align 2")),
            ]);
        } else {
            function.body.push(instruction);
        }
    }
    function.body.splice(1..1, slots);
}

/// How many registers a value of that type takes. Unknown types count as many.
fn registers(name: &str) -> u32 {
    if let Some(fields) = name.strip_prefix('{').and_then(|rest| rest.strip_suffix('}')) {
        return split(fields, ',').into_iter().map(registers).sum();
    }
    match (name, width(name), array(name)) {
        ("void", ..) => 0,
        ("ptr" | "float" | "half", ..) => 1,
        ("double", ..) => 2,
        (_, Some(bits), _) => bits.next_power_of_two().div_ceil(32),
        (.., Some((length, element))) => length * registers(element),
        _ => 3,
    }
}
